//! `judgecall simulate`.

mod hunt;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use indicatif::ProgressBar;
use judgecall_engine::{PrintedAbility, Variant};
use rayon::prelude::*;
use serde::Serialize;

use super::decks::DeckArgs;
use super::{Exit, Format, Global, Shard};
use crate::data::Catalog;
use crate::deck::{PLAYERS, stand_in};
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::player::{Kind, Lineup, SeatArgs};
use crate::prose::counted;
use crate::referee::TURN_LIMIT;
use crate::simulate::{CROWD_LIMIT, Decks, Fault, Simulation, Tally};
use crate::terminal::{self, BAD, GOOD, printable};
use crate::threads;

/// How many kinds of fault and unused cards or abilities a person is shown. JSON has them all.
const MOST_LISTED: usize = 30;

/// How many games are played, unless `--games` says otherwise.
const GAMES: u64 = 1000;

/// More would only cost memory.
const MOST_THREADS: u64 = 256;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    source: DeckArgs,
    /// How many games to play [default: 1000; in a hunt, at most 50 for each card]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Decides every game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// random, greedy or exec:COMMAND: one for each seat, or one for all
    #[arg(long, value_name = "KIND,KIND", default_value = "random")]
    players: Lineup,
    /// free-for-all, or two-headed-giant: the first half of the seats against the second
    #[arg(long, value_name = "VARIANT", default_value = "free-for-all", value_parser = super::parse_variant, conflicts_with = "hunt")]
    variant: Variant,
    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Verify the engine's invariants at every decision
    #[arg(long)]
    check: bool,
    /// Write a log of each game that has a fault into this folder
    #[arg(long, value_name = "DIR")]
    keep_faults: Option<PathBuf>,
    /// Write a log of every game into this folder
    #[arg(long, value_name = "DIR")]
    keep_logs: Option<PathBuf>,
    /// Overwrite logs that are already in those folders
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    seating: SeatArgs,
    /// Stage short games for each card instead, and report the parts of it that never do anything
    #[arg(long, requires = "random_decks", conflicts_with_all = ["decks", "players", "check", "keep_faults", "keep_logs", "seats"])]
    hunt: bool,
    /// Hunt only this card (repeatable)
    #[arg(long, value_name = "NAME", requires = "hunt", conflicts_with = "decks")]
    card: Vec<String>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    games: u64,
    wins: &'a [u64],
    draws: u64,
    faults: u64,
    turns: u64,
    decisions: u64,
    seconds: f64,
    digest: String,
    turn_limit: u64,
    fault_kinds: Vec<&'a Fault>,
    stand_ins: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unused: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    abilities: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfired: Option<Vec<Unfired>>,
}

#[derive(Serialize)]
struct Unfired {
    card: &'static str,
    ability: String,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    if args.hunt {
        return hunt::run(args, &catalog);
    }
    let decks = args.source.load(&catalog)?;
    let players = args.players.seats(args.source.seats()).map_err(Error::new)?;
    let simulation = Simulation {
        variant: args.variant,
        decks: &decks,
        players: &players,
        seating: &args.seating,
        catalog: &catalog,
        seed: args.seed,
        check: args.check,
        shortcuts: global.shortcuts(),
        keep_faults: args.keep_faults.clone(),
        keep_logs: args.keep_logs.clone(),
        existing: Existing::forced_if(args.force),
    };
    simulation.validate()?;

    let Shard { index, count } = args.shard;
    let games = args.games.unwrap_or(GAMES).saturating_sub(index - 1).div_ceil(count);
    if games == 0 {
        return Err(Error::new("there is no game to play"));
    }
    let numbers = (0..games).into_par_iter().map(|place| place * count + index - 1);
    let threads = threads::pool(args.jobs, games.min(MOST_THREADS) as usize)?;
    let (progress, started) = (ProgressBar::new(games), Instant::now());
    let visible = !progress.is_hidden();
    let tally = threads.install(|| {
        simulation.run(numbers, || {
            if visible {
                progress.inc(1)
            }
        })
    });
    progress.finish_and_clear();
    let tally = tally?;

    let report = Report::new(&tally, started.elapsed().as_secs_f64(), &decks);
    let mut out = terminal::stdout();
    match args.format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
        Format::Human => report.write(&mut out, args, &players)?,
    }
    Ok(if report.faults == 0 { Exit::Held } else { Exit::Failed })
}

impl<'a> Report<'a> {
    fn new(tally: &'a Tally, seconds: f64, decks: &Decks) -> Self {
        let (pool, fixed) = match decks {
            Decks::Random(sweep) => (Some(sweep.cards()), &[][..]),
            Decks::Fixed(decks) => (None, &decks[..]),
        };
        let listed = fixed.iter().flat_map(|deck| deck.cards.iter().chain(&deck.commanders));
        let abilities = pool.map(|pool| pool.par_iter().flat_map_iter(|card| card.stack_abilities()));
        let describe = |it: PrintedAbility| Unfired { card: it.card().name(), ability: it.summary() };
        let fault_kinds = tally.faults();
        Self {
            games: tally.games,
            wins: &tally.wins,
            draws: tally.draws,
            faults: fault_kinds.iter().map(|fault| fault.count).sum(),
            turns: tally.turns,
            decisions: tally.decisions,
            seconds,
            digest: format!("{:016x}", tally.digest),
            turn_limit: tally.turn_limit,
            fault_kinds,
            stand_ins: stand_in::replaced(listed.map(|card| card.name())),
            cards: pool.map(<[_]>::len),
            unused: pool.map(|pool| pool.iter().map(|card| card.name()).filter(|it| !tally.usage.played(it)).collect()),
            abilities: abilities.clone().map(ParallelIterator::count),
            unfired: abilities.map(|all| all.filter(|it| !tally.usage.fired(*it)).map(describe).collect()),
        }
    }

    fn write(&self, out: &mut impl Write, args: &Args, players: &[Kind]) -> Result<()> {
        let Self { games, seconds, digest, .. } = self;
        write!(out, "{}", stand_in::notice(&self.stand_ins))?;
        let each = |total: u64| total as f64 / *games as f64;
        writeln!(
            out,
            "{} in {seconds:.2} s ({:.0} a second)",
            counted(*games as usize, "game"),
            *games as f64 / seconds
        )?;
        for (seat, (wins, kind)) in self.wins.iter().zip(players).enumerate() {
            let deck = args.source.decks.get(seat).map_or("random decks".into(), |deck| deck.display().to_string());
            writeln!(
                out,
                "  {} ({}, {}) won {wins} ({:.1}%)",
                PLAYERS[seat],
                kind.name(),
                printable(&deck),
                100. * each(*wins)
            )?;
        }
        write!(out, "  {}", counted(self.draws as usize, "draw"))?;
        if self.turn_limit > 0 {
            let crowd = self.cards.map(|_| format!(" or {CROWD_LIMIT} permanents")).unwrap_or_default();
            write!(out, ", {} of them at the limit of {TURN_LIMIT} turns{crowd}", self.turn_limit)?;
        }
        writeln!(out, "\n  {:.1} turns and {:.1} decisions a game", each(self.turns), each(self.decisions))?;
        writeln!(out, "  digest {digest}")?;
        if let (Some(cards), Some(unused)) = (self.cards, &self.unused) {
            writeln!(out, "{} of {cards} cards were never cast or played", unused.len())?;
            unused.iter().take(MOST_LISTED).try_for_each(|name| writeln!(out, "  {}", printable(name)))?;
            write_rest(out, unused.len())?;
        }
        if let (Some(abilities), Some(unfired)) = (self.abilities, &self.unfired) {
            writeln!(out, "{} of {abilities} abilities were never activated or triggered", unfired.len())?;
            for Unfired { card, ability } in unfired.iter().take(MOST_LISTED) {
                writeln!(out, "  {} ({})", printable(card), printable(ability))?;
            }
            write_rest(out, unfired.len())?;
        }
        if self.faults == 0 {
            return Ok(writeln!(out, "{GOOD}No faults{GOOD:#}")?);
        }
        writeln!(out, "{BAD}{}{BAD:#}", counted(self.faults as usize, "fault"))?;
        for Fault { game, seed, message, log, count } in self.fault_kinds.iter().take(MOST_LISTED) {
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            writeln!(out, "  game {game}{more}: {}", printable(message))?;
            match log {
                Some(log) => {
                    let log = log.display().to_string();
                    writeln!(out, "    judgecall replay {0}\n    judgecall shrink {0} -o fault.ron", printable(&log))?
                }
                None => {
                    writeln!(out, "    to play it alone and keep its log: --seed {seed} --games 1 --keep-faults DIR")?
                }
            }
        }
        write_rest(out, self.fault_kinds.len())
    }
}

fn write_rest(out: &mut impl Write, total: usize) -> Result<()> {
    if total > MOST_LISTED {
        writeln!(out, "  and {} more, which --format json lists", total - MOST_LISTED)?;
    }
    Ok(())
}
