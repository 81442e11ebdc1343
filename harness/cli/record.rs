//! `judgecall record`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::deck;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Recording};
use crate::player::{Lineup, SeatArgs, play_out};
use crate::terminal::{self, printable};
use judgecall_engine::Variant;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two to six deck files or built-in decks (unearth, powerstones, ascend, meld), in turn order
    #[arg(value_name = "DECK", required = true)]
    decks: Vec<PathBuf>,
    /// The log to write
    #[arg(short, long, value_name = "LOG")]
    output: PathBuf,
    /// Overwrite LOG if it exists
    #[arg(long)]
    force: bool,
    /// Decides the shuffles, all other chance, and what random players do
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// random, greedy, human or exec:COMMAND: one for each seat, or one for all
    #[arg(long, value_name = "KIND,KIND", default_value = "greedy")]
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
    let decks = deck::load(&args.decks, &catalog)?;
    let kinds = args.players.seats(decks.len()).map_err(Error::new)?;
    let mut game = Recording::new(
        args.variant,
        &decks,
        &kinds.iter().map(|kind| kind.name().into()).collect::<Vec<_>>(),
        args.seed,
    )?;
    game.write_to(&args.output, Existing::forced_if(args.force));
    game.shortcuts = global.shortcuts();
    if args.check {
        game.check();
    }
    let ending = play_out(&mut game, &kinds, &args.seating, &catalog)?;

    let (log, path) = (game.log(), args.output.display().to_string());
    let (entries, turns) = (log.last(), log.turns());
    let line = match args.format {
        Format::Json => json!({"log": path, "result": ending, "entries": entries, "turns": turns}).to_string(),
        Format::Human => {
            let result = log.ending_words(ending.as_ref());
            printable(&format!("{path}: {result} (turn {turns}, {entries} entries)")).into_owned()
        }
    };
    writeln!(terminal::stdout(), "{line}")?;
    Ok(if matches!(ending, Some(Ending::Fault { .. })) { Exit::Failed } else { Exit::Held })
}
