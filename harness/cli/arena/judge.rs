//! `judgecall arena judge`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::cli::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::extract::extract_difference;
use crate::files::{self, Existing, has_extension, write_whole};
use crate::judging::{Judged, Verdict, verdicts};
use crate::log::Log;
use crate::terminal::{self, BAD, BOLD, printable, warn};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Logs that `arena import` wrote, or folders of them
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Write each difference to this folder, as a scenario that expects Arena's result
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Overwrite those scenarios if they exist
    #[arg(long, requires = "output")]
    force: bool,
    /// List the turns that agree too, and in JSON add each turn's verdict
    #[arg(long)]
    turns: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Of turns.
#[derive(Default)]
struct Counts {
    agrees: usize,
    differs: usize,
    not_judged: usize,
}

impl Counts {
    fn add(&mut self, judged: &Judged) {
        *match judged.verdict {
            Verdict::Agrees => &mut self.agrees,
            Verdict::Differs { .. } => &mut self.differs,
            Verdict::NotJudged { .. } => &mut self.not_judged,
        } += 1;
    }

    fn words(&self) -> String {
        format!("{} agree, {} differ, {} not judged", self.agrees, self.differs, self.not_judged)
    }
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let (mut paths, mut total, mut exit) = (Vec::new(), Counts::default(), Exit::Held);
    for path in &args.logs {
        let found = if path.is_dir() { files::under(path)? } else { vec![path.clone()] };
        let before = paths.len();
        paths.extend(found.into_iter().filter(|file| file == path || has_extension(file, "ronl")));
        if paths.len() == before {
            return Err(Error::in_file(path, "the folder holds no .ronl log"));
        }
    }
    for path in &paths {
        if let Err(error) = judge(path, args, &catalog, &mut total) {
            terminal::error(error);
            exit = Exit::BadInput;
        }
    }
    if paths.len() > 1 && args.format == Format::Human {
        writeln!(terminal::stdout(), "\n{BOLD}Turns in all: {}{BOLD:#}", total.words())?;
    }
    Ok(if total.differs > 0 { exit.max(Exit::Failed) } else { exit })
}

fn read(path: &Path) -> Result<Log> {
    const HOW: &str = "`arena judge` takes the logs that `arena import` writes";
    let log = Log::read(path).map_err(|error| match path.is_file() && !crate::cli::report::is_log(path) {
        true => Error::in_file(path, format_args!("this is no game log; {HOW}")),
        false => error,
    })?;
    match &log.damage {
        _ if !log.is_imported() => Err(Error::in_file(path, format_args!("this game was not played on Arena; {HOW}"))),
        Some(damage) => Err(Error::in_file(path, damage)),
        None => Ok(log),
    }
}

fn judge(path: &Path, args: &Args, catalog: &Catalog, total: &mut Counts) -> Result<()> {
    let log = read(path)?;
    let (turns, mut counts) = (verdicts(&log, catalog), Counts::default());
    for turn in &turns {
        counts.add(turn);
        total.add(turn);
    }
    let (shown, mut out) = (path.to_string_lossy(), terminal::stdout());
    if args.format == Format::Json {
        let Counts { agrees, differs, not_judged } = counts;
        let mut line = json!({"log": shown, "agrees": agrees, "differs": differs, "not_judged": not_judged});
        if args.turns {
            line["turns"] = turns.iter().map(turn_as_json).collect();
        }
        writeln!(out, "{line}")?;
    } else {
        writeln!(out, "{BOLD}{}{BOLD:#}: {}", printable(&shown), counts.words())?;
        let runs = turns.chunk_by(|a, b| a.verdict == b.verdict);
        runs.filter(|run| args.turns || run[0].verdict != Verdict::Agrees)
            .try_for_each(|run| write_run(&mut out, run))?;
    }
    let Some(folder) = &args.output else { return Ok(()) };
    for Judged { turn, verdict, line } in &turns {
        let (Verdict::Differs { entry, .. }, Some(line)) = (verdict, line) else { continue };
        let file = folder.join(format!("{}-turn-{turn}.ron", path.file_stem().unwrap_or_default().display()));
        match extract_difference(&log, line, *entry, catalog) {
            Ok(text) => {
                write_whole(&file, text, Existing::forced_if(args.force))?;
                terminal::note(format_args!("Wrote {}", printable(&file.to_string_lossy())));
            }
            Err(why) => warn(Error::in_file(path, format_args!("turn {turn}: {why}"))),
        }
    }
    Ok(())
}

fn turn_as_json(Judged { turn, verdict, .. }: &Judged) -> Value {
    let (verdict, entry, reason) = match verdict {
        Verdict::Agrees => ("agrees", None, None),
        Verdict::Differs { entry, how } => ("differs", Some(entry), Some(how)),
        Verdict::NotJudged { why } => ("not_judged", None, Some(why)),
    };
    json!({"turn": turn, "verdict": verdict, "entry": entry, "reason": reason})
}

/// One line for turns in a row that have the same verdict.
fn write_run(out: &mut impl Write, run: &[Judged]) -> std::io::Result<()> {
    let turns = match run {
        [first, .., last] => format!("turns {} to {}", first.turn, last.turn),
        _ => format!("turn {}", run[0].turn),
    };
    match &run[0].verdict {
        Verdict::Agrees => writeln!(out, "  {turns}: agreed"),
        Verdict::Differs { entry, how } => {
            writeln!(out, "  {BAD}{turns} differs{BAD:#} at entry {entry}: {}", printable(how))
        }
        Verdict::NotJudged { why } => writeln!(out, "  {turns} not judged: {}", printable(why)),
    }
}
