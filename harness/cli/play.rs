//! `judgecall play`: a game with a person in it.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Exit, Global};
use crate::data::Catalog;
use crate::deck;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Recording};
use crate::player::{Kind, Lineup, SeatArgs, play_out};
use crate::terminal::{BOLD, printable, stdout};
use judgecall_engine::Variant;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two to six deck files or built-in decks (unearth, powerstones, ascend, meld); the first is yours
    #[arg(value_name = "DECK", required_unless_present = "resume")]
    decks: Vec<PathBuf>,
    /// Record the game, so that it can be resumed and replayed
    #[arg(short, long, value_name = "LOG")]
    output: Option<PathBuf>,
    /// Overwrite LOG if it exists
    #[arg(long)]
    force: bool,
    /// Decides the shuffles and all other chance [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Your opponents, or every seat: random, greedy, human or exec:COMMAND [default: greedy]
    #[arg(long, value_name = "KIND,KIND")]
    players: Option<Lineup>,
    /// free-for-all, or two-headed-giant: the first half of the seats against the second
    #[arg(long, value_name = "VARIANT", default_value = "free-for-all", value_parser = super::parse_variant)]
    variant: Variant,
    /// Go on with an unfinished game, adding to its log
    #[arg(long, value_name = "LOG", conflicts_with_all = ["output", "seed", "decks", "variant"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    seating: SeatArgs,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let (mut game, kinds) = match &args.resume {
        Some(log) => resume(log, args, &catalog)?,
        None => begin(args, &catalog)?,
    };
    let seats = game.header().players.iter().zip(&kinds).map(|(seat, kind)| format!("{} ({})", seat.name, kind.name()));
    let seats = seats.collect::<Vec<_>>().join(", ");
    writeln!(stdout(), "{BOLD}{}{BOLD:#}, with seed {}", printable(&seats), game.header().seed)?;

    let ending = play_out(&mut game, &kinds, &args.seating, &catalog)?;
    let last_word = match (&ending, game.path()) {
        (Some(Ending::Won(winner)), _) => format!("{} won.", game.log().player(*winner)),
        (Some(Ending::TeamWon(first)), _) => format!("{}'s team won.", game.log().player(*first)),
        (Some(Ending::Fault { message, .. }), _) => format!("The engine failed: {message}"),
        (Some(Ending::TurnLimit(turns)), _) => format!("The game was given up after {turns} turns."),
        (Some(_), _) => "The game was a draw.".into(),
        (None, Some(log)) => format!("The game is unfinished: `judgecall play --resume {}` goes on.", log.display()),
        (None, None) => "The game is unfinished. With -o LOG, a game can be resumed.".into(),
    };
    writeln!(stdout(), "{BOLD}{}{BOLD:#}", printable(&last_word))?;
    Ok(if matches!(ending, Some(Ending::Fault { .. })) { Exit::Failed } else { Exit::Held })
}

fn begin(args: &Args, catalog: &Catalog) -> Result<(Recording, Vec<Kind>)> {
    let decks = deck::load(&args.decks, catalog)?;
    let lineup = args.players.clone().unwrap_or(Kind::Greedy.into());
    let kinds = lineup.seats_with_person(decks.len()).map_err(Error::new)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let mut game =
        Recording::new(args.variant, &decks, &kinds.iter().map(|kind| kind.name().into()).collect::<Vec<_>>(), seed)?;
    if let Some(log) = &args.output {
        game.write_to(log, Existing::forced_if(args.force));
    }
    Ok((game, kinds))
}

/// The players are those of the log, unless `--players` names others.
fn resume(log: &Path, args: &Args, catalog: &Catalog) -> Result<(Recording, Vec<Kind>)> {
    let game = Recording::resume(log, catalog)?;
    let seats = &game.header().players;
    let kinds = match &args.players {
        Some(lineup) => lineup.seats_with_person(seats.len()).map_err(Error::new)?,
        None => seats.iter().map(|seat| seat.kind.parse()).collect::<Result<_, _>>().map_err(|_| {
            Error::in_file(log, "a log does not hold its programs' commands: name every seat with --players")
        })?,
    };
    Ok((game, kinds))
}
