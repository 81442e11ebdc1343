//! `judgecall record`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::decks::DeckArgs;
use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::deck::stand_in;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Recording};
use crate::player::{Kind, Lineup, SeatArgs, play_out};
use crate::terminal::{self, printable};
use judgecall_engine::Variant;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    source: DeckArgs,
    /// The log to write
    #[arg(short, long, value_name = "LOG")]
    output: PathBuf,
    /// Overwrite LOG if it exists
    #[arg(long)]
    force: bool,
    /// Decides the shuffles, all other chance, and what random players do
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// random, greedy, human or exec:COMMAND: one for each seat, or one for all [default: greedy; with random decks, random]
    #[arg(
        long,
        value_name = "KIND,KIND",
        default_value = "greedy",
        default_value_if("random_decks", "true", "random"),
        hide_default_value = true
    )]
    players: Lineup,
    /// free-for-all, or two-headed-giant: the first half of the seats against the second
    #[arg(long, value_name = "VARIANT", default_value = "free-for-all", value_parser = super::parse_variant)]
    variant: Variant,
    /// Verify the engine's invariants at every decision
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    seating: SeatArgs,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let decks = args.source.load(&catalog)?;
    let decks = decks.of_game(args.source.seats(), args.seed);
    let kinds = args.players.seats(decks.len()).map_err(Error::new)?;
    let mut game = Recording::new(args.variant, &decks, &Kind::names(&kinds), args.seed)?;
    game.write_to(&args.output, Existing::forced_if(args.force));
    game.shortcuts = global.shortcuts();
    if args.check {
        game.check();
    }
    let ending = play_out(&mut game, &kinds, &args.seating, &catalog)?;

    let (log, path) = (game.log(), args.output.display().to_string());
    let (entries, turns, stand_ins) = (log.last(), log.turns(), log.header.stand_ins());
    let line = match args.format {
        Format::Json => {
            json!({"log": path, "result": ending, "entries": entries, "turns": turns, "stand_ins": stand_ins})
                .to_string()
        }
        Format::Human => {
            let result = log.ending_words(ending.as_ref());
            stand_in::notice(&stand_ins) + &printable(&format!("{path}: {result} (turn {turns}, {entries} entries)"))
        }
    };
    writeln!(terminal::stdout(), "{line}")?;
    Ok(if matches!(ending, Some(Ending::Fault { .. })) { Exit::Failed } else { Exit::Held })
}
