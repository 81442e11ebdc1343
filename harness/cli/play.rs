//! `judgecall play`: a game with a person in it.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::report::is_log;
use super::{Exit, Global, one_scenario};
use crate::data::Catalog;
use crate::deck::{self, Unplayable, stand_in};
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Log, Recording};
use crate::own_engine::OwnEngine;
use crate::player::{Kind, Lineup, SeatArgs, play_out};
use crate::scenario::Scenario;
use crate::terminal::{BOLD, printable, stdout};
use judgecall_engine::Variant;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two to six deck files or built-in decks (unearth, powerstones, ascend, meld); the first is yours
    #[arg(value_name = "DECK", required_unless_present = "earlier")]
    decks: Vec<PathBuf>,
    /// Play with blanks in place of the cards that are not supported
    #[arg(long, conflicts_with = "earlier")]
    stand_in: bool,
    /// Record the game, so that it can be resumed and replayed
    #[arg(short, long, value_name = "LOG")]
    output: Option<PathBuf>,
    /// Overwrite LOG if it exists
    #[arg(long)]
    force: bool,
    /// Decides the shuffles and all other chance [default: a new one, or that of the log or scenario]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Your opponents, or every seat: random, greedy, human or exec:COMMAND [default: greedy]
    #[arg(long, value_name = "KIND,KIND")]
    players: Option<Lineup>,
    /// free-for-all, or two-headed-giant: the first half of the seats against the second
    #[arg(long, value_name = "VARIANT", default_value = "free-for-all", value_parser = super::parse_variant)]
    variant: Variant,
    /// Go on with an unfinished game, adding to its log; with --at or -o, branch off and leave the log as it is
    #[arg(long, value_name = "LOG", group = "earlier", conflicts_with_all = ["decks", "variant"])]
    resume: Option<PathBuf>,
    /// Go on from where a scenario's actions end
    #[arg(long, value_name = "SCENARIO", group = "earlier", conflicts_with_all = ["decks", "variant"])]
    from: Option<PathBuf>,
    /// Branch off after this entry of the log or the scenario (0 is before the first)
    #[arg(long, value_name = "N", requires = "earlier", conflicts_with = "decks")]
    at: Option<usize>,
    #[command(flatten)]
    seating: SeatArgs,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let (mut game, kinds) = match (&args.resume, &args.from) {
        (Some(log), _) if args.at.is_none() && args.output.is_none() => resume(log, args, &catalog)?,
        (Some(path), _) => branch(Log::read(path)?, path, args, &catalog)?,
        (_, Some(path)) => match stage(path, &catalog)? {
            Some(log) => branch(log, path, args, &catalog)?,
            None => return Ok(Exit::BadInput),
        },
        _ => begin(args, &catalog)?,
    };
    write!(stdout(), "{}", stand_in::notice(&game.header().stand_ins()))?;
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
    let decks = deck::load(&args.decks, catalog, Unplayable::stood_in_for_if(args.stand_in))?;
    let lineup = args.players.clone().unwrap_or(Kind::Greedy.into());
    let kinds = lineup.seats_with_person(decks.len()).map_err(Error::new)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let mut game = Recording::new(args.variant, &decks, &Kind::names(&kinds), seed)?;
    if let Some(log) = &args.output {
        game.write_to(log, Existing::forced_if(args.force));
    }
    Ok((game, kinds))
}

/// The players are those of the log, unless `--players` names others.
fn resume(log: &Path, args: &Args, catalog: &Catalog) -> Result<(Recording, Vec<Kind>)> {
    if args.seed.is_some() {
        return Err(Error::new("a game keeps its seed; add -o LOG or --at N to branch off with another"));
    }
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

/// A log's people keep their seats. If it has none, they are as in a new game.
fn branch(log: Log, path: &Path, args: &Args, catalog: &Catalog) -> Result<(Recording, Vec<Kind>)> {
    let refuse = |cause: String| Error::in_file(path, format_args!("the game cannot go on: {cause}"));
    let (n, seats) = (args.at.unwrap_or(log.last()), &log.header.players);
    if log.view_after(log.require_entry(n).map_err(refuse)?).outcome.is_some() {
        return Err(refuse(format!("it is over after entry {n}; give an earlier one with --at")));
    }
    let logged: Option<Vec<Kind>> = seats.iter().map(|seat| seat.kind.parse().ok()).collect();
    let kinds = match (&args.players, logged) {
        (None, Some(kinds)) if kinds.contains(&Kind::Human) => kinds,
        (lineup, _) => {
            lineup.clone().unwrap_or(Kind::Greedy.into()).seats_with_person(seats.len()).map_err(Error::new)?
        }
    };
    let seed = args.seed.unwrap_or(log.header.seed);
    let mut game = Recording::branch(log, n, catalog).map_err(refuse)?;
    game.reseat(Kind::names(&kinds), seed);
    if let Some(output) = &args.output {
        game.copy_to(output, Existing::forced_if(args.force))?;
    }
    Ok((game, kinds))
}

/// The log of a scenario's actions. If they cannot be played, it says why and gives none.
fn stage(path: &Path, catalog: &Catalog) -> Result<Option<Log>> {
    if is_log(path) {
        return Err(Error::in_file(path, "this is a log, which --resume takes"));
    }
    let (source, mut engine) = (one_scenario::read(path)?, OwnEngine::new(catalog));
    match Scenario::parse(&source).and_then(|scenario| Ok((scenario.stage(catalog, &mut engine)?, scenario.title))) {
        Ok(((script, run), title)) => {
            Log::of_scenario(&title, &script, &run, &engine).map(Some).map_err(|cause| Error::in_file(path, cause))
        }
        Err(problem) => one_scenario::report(path, source, problem, catalog).map(|()| None),
    }
}
