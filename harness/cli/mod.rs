//! The command line. Each command is a file with an `Args` and a `run`. Several share [`outcomes`] and [`parting`].

mod arena;
mod card;
mod cards;
mod check;
mod citations;
mod completions;
mod coverage;
mod data;
mod decks;
mod diff;
mod export;
mod extract;
mod new;
mod one_scenario;
mod outcomes;
mod parting;
mod play;
mod record;
mod replay;
mod report;
mod review;
mod rule;
mod run;
mod search;
mod serve;
mod show;
mod shrink;
mod simulate;
mod trying;

use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use clap::{ColorChoice, Parser, Subcommand, ValueEnum};
use judgecall_engine::Shortcuts;

use crate::error::Result;
use crate::suite::{self, Case};
use crate::{terminal, threads};

/// Tests Magic: The Gathering rulings against a rules engine, and records, replays and compares games.
#[derive(Parser)]
#[command(name = "judgecall", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

const EXIT_CODES: &str = "Exit codes: 0 all held; 1 something failed, diverged or differs; 2 bad input or usage.";

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
struct Global {
    /// When to use color
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Add a card file for this call (repeatable)
    #[arg(long, global = true, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Turn off the engine's shortcuts and caches in run, check, simulate, record and replay. No result should change
    #[arg(long, global = true)]
    no_shortcuts: bool,
}

impl Global {
    fn shortcuts(&self) -> Shortcuts {
        if self.no_shortcuts { Shortcuts::Off } else { Shortcuts::On }
    }
}

/// Where the scenarios of `run`, `check` and `review` are, and their snapshots.
#[derive(clap::Args)]
struct SuiteArgs {
    /// Scenario files and folders [default: ./scenarios if it exists, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Keep snapshots in this folder [default: `snapshots`, beside a folder named `scenarios`]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
}

impl SuiteArgs {
    /// The scenarios, of which there is at least one.
    fn find(&self) -> Result<Vec<Case>> {
        suite::find_some(&self.paths, self.snapshots.as_deref())
    }

    /// Whether the snapshots of these scenarios are inside the program, where they cannot be changed.
    fn is_read_only(&self, cases: &[Case]) -> bool {
        self.snapshots.is_none() && cases.iter().any(Case::is_built_in)
    }
}

#[derive(Subcommand)]
enum Command {
    // Conformance.
    /// Run scenario files and folders
    Run(run::Args),
    /// Offer judgecall's own engine over the protocol that `run --engine` speaks
    Serve(serve::Args),
    /// Print scenarios as JSON, for a runner of your own
    Export(export::Args),
    /// Step through changed snapshots: accept, reject or skip
    Review(review::Args),
    /// Validate scenarios and citations, and find scenarios that prove nothing
    Check(check::Args),
    /// Write one self-contained web page for a suite, a log or two logs
    Report(report::Args),

    // Authoring.
    /// Find rulings, rules, cards and scenarios by their words
    Search(search::Args),
    /// Show which rulings, rules and cards have a passing scenario
    Coverage(coverage::Args),
    /// Show a card, whether it is supported, and its rulings with their ids
    Card(card::Args),
    /// Show a rule and the scenarios that cite it
    Rule(rule::Args),
    /// Start a scenario for a ruling
    New(new::Args),
    /// Play a scenario to see what happens, up to the first question that it does not answer
    Try(trying::Args),
    /// List the known cards, and whether the engine can play them
    Cards(cards::Args),
    /// Import and inspect card data, rulings and rules
    #[command(subcommand)]
    Data(data::Command),

    // Games.
    /// Play a game at the terminal
    Play(play::Args),
    /// Play one game from the shuffle to the end, and write its log
    Record(record::Args),
    /// Play logs through today's engine, and report the first divergence
    Replay(replay::Args),
    /// Tell a logged game, show the table at one moment, or print a scenario
    Show(show::Args),
    /// Find the first entry at which two logs part
    Diff(diff::Args),
    /// Cut a moment out of a log as a scenario
    Extract(extract::Args),
    /// Make a scenario, or a log's fault, as small as its verdict allows
    Shrink(shrink::Args),
    /// Play many games between bots, and look for faults
    Simulate(simulate::Args),
    /// Import the games of an MTG Arena log, and hold the engine against them
    #[command(subcommand)]
    Arena(arena::Command),

    /// Print shell completions
    Completions(completions::Args),
}

impl Command {
    fn run(&self, global: &Global) -> Result<Exit> {
        match self {
            // Conformance.
            Self::Run(args) => run::run(args, global),
            Self::Serve(args) => serve::run(args, global),
            Self::Export(args) => export::run(args, global),
            Self::Review(args) => review::run(args, global),
            Self::Check(args) => check::run(args, global),
            Self::Report(args) => report::run(args, global),

            // Authoring.
            Self::Search(args) => search::run(args, global),
            Self::Coverage(args) => coverage::run(args, global),
            Self::Card(args) => card::run(args, global),
            Self::Rule(args) => rule::run(args, global),
            Self::New(args) => new::run(args, global),
            Self::Try(args) => trying::run(args, global),
            Self::Cards(args) => cards::run(args, global),
            Self::Data(command) => command.run(global),

            // Games.
            Self::Play(args) => play::run(args, global),
            Self::Record(args) => record::run(args, global),
            Self::Replay(args) => replay::run(args, global),
            Self::Show(args) => show::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Extract(args) => extract::run(args, global),
            Self::Shrink(args) => shrink::run(args, global),
            Self::Simulate(args) => simulate::run(args, global),
            Self::Arena(command) => command.run(global),

            Self::Completions(args) => completions::run(args),
        }
    }
}

/// How a command that ran to its end came out. The worse of two is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    /// All held.
    Held = 0,
    /// Something failed, diverged or differs.
    Failed = 1,
    /// Some input was bad, which has been reported.
    BadInput = 2,
}

/// How a command reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For people
    #[default]
    Human,
    /// For programs
    Json,
}

/// One of several equal parts of the work, written `I/N` and counted from 1.
#[derive(Clone, Copy, Debug)]
struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Whether the piece of work with this number falls in this part.
    fn holds(self, number: u64) -> bool {
        number % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write I/N with I from 1 to N, such as 2/4"),
        }
    }
}

/// Runs the `judgecall` command with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.global.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let exit = threads::with_deep_stack(|| cli.command.run(&cli.global)).unwrap_or_else(|error| {
        terminal::error(error);
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

fn parse_variant(name: &str) -> std::result::Result<judgecall_engine::Variant, String> {
    use judgecall_engine::Word;
    Word::parse(name).ok_or_else(|| "write free-for-all or two-headed-giant".to_owned())
}
