//! `judgecall replay`.

use std::collections::BTreeMap;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use judgecall_engine::Shortcuts;
use rayon::prelude::*;
use serde::Serialize;

use super::parting::{Parting, Side, moment};
use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::{self, Existing, has_extension};
use crate::log::{Cause, Divergence, Ending, Log};
use crate::terminal::{self, BAD, BOLD, GOOD, printable, warn};
use crate::threads;

/// How many logs are in memory at once for each thread.
const BATCH: usize = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Logs, or folders of them
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Write today's version of the game, for `diff`
    #[arg(short, long, value_name = "NEW")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    /// How many logs to replay at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Same,
    Diverged,
    /// The log was changed after it was recorded.
    Damaged,
    /// The log ends in a fault, which happens again.
    Fault,
    Invalid,
}

#[derive(Serialize)]
struct Report<'a> {
    log: String,
    status: Status,
    message: String,
    entries: usize,
    /// Where it diverges.
    entry: Option<usize>,
    /// The cards whose text is not what the game was played with.
    changed_cards: Vec<&'a str>,
    #[serde(flatten)]
    parting: Option<Parting<'a>>,
}

struct Replayed {
    log: Log,
    changed_cards: Vec<String>,
    divergence: Option<Divergence>,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let paths = logs_under(&args.logs)?;
    if args.output.is_some() && paths.len() > 1 {
        return Err(Error::new("-o takes one log at a time"));
    }
    let catalog = Catalog::open(&global.data)?;
    let (mut out, mut worst) = (terminal::stdout(), Exit::Held);
    let pool = threads::pool(args.jobs, paths.len())?;
    let (mut counts, mut entries) = (BTreeMap::<Status, usize>::new(), 0);
    for batch in paths.chunks(BATCH * pool.current_num_threads()) {
        let results: Vec<_> =
            pool.install(|| batch.par_iter().map(|path| replay(path, args, &catalog, global.shortcuts())).collect());
        for (path, result) in batch.iter().zip(&results) {
            let report = Report::new(path, result);
            match args.format {
                Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
                Format::Human => report.write(&mut out)?,
            }
            *counts.entry(report.status).or_default() += 1;
            entries += report.entries;
            worst = worst.max(match report.status {
                Status::Same => Exit::Held,
                Status::Invalid => Exit::BadInput,
                Status::Diverged | Status::Damaged | Status::Fault => Exit::Failed,
            });
        }
    }
    if args.format == Format::Human && paths.len() > 1 {
        let counts: Vec<_> =
            counts.iter().map(|(status, count)| format!("{count} {status:?}").to_lowercase()).collect();
        writeln!(out, "\n{BOLD}{} logs with {entries} entries: {}{BOLD:#}", paths.len(), counts.join(", "))?;
    }
    Ok(worst)
}

fn logs_under(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            paths.push(argument.clone());
            continue;
        }
        let before = paths.len();
        paths.extend(files::under(argument)?.into_iter().filter(|file| has_extension(file, "ronl")));
        if paths.len() == before {
            return Err(Error::in_file(argument, "the folder has no .ronl file"));
        }
    }
    Ok(paths)
}

fn replay(path: &Path, args: &Args, catalog: &Catalog, shortcuts: Shortcuts) -> Result<Replayed> {
    let log = Log::read(path)?;
    let in_file = |cause| Error::in_file(path, cause);
    let cards = log.header.find_cards(catalog).map_err(in_file)?;
    let divergence = log.replay(&cards, shortcuts).map_err(in_file)?;
    if let Some(output) = &args.output {
        let today = log.retell(&cards, shortcuts).map_err(in_file)?;
        today.write(output, Existing::forced_if(args.force))?;
        if today.ending.is_none() && today.last() < log.last() {
            warn(format_args!("{} stops after entry {}: the next answer does not fit", output.display(), today.last()));
        }
    }
    let changed_cards = log.changed_cards(&cards).into_iter().map(str::to_owned).collect();
    Ok(Replayed { log, changed_cards, divergence })
}

impl<'a> Report<'a> {
    fn new(path: &Path, result: &'a Result<Replayed>) -> Self {
        let mut report = Self {
            log: path.display().to_string(),
            status: Status::Invalid,
            message: String::new(),
            entries: 0,
            entry: None,
            changed_cards: Vec::new(),
            parting: None,
        };
        match result {
            Err(error) => report.message = error.to_string(),
            Ok(Replayed { log, changed_cards, divergence }) => {
                report.entries = log.last();
                report.changed_cards = changed_cards.iter().map(String::as_str).collect();
                match divergence {
                    Some(divergence) => report.diverged(log, divergence),
                    None => report.held(log),
                }
            }
        }
        report
    }

    fn held(&mut self, log: &Log) {
        let ending = match &log.ending {
            Some(Ending::Fault { .. }) => "the recorded fault no longer happens".into(),
            None if log.torn => "the game is unfinished, and its last line was cut short".into(),
            ending => log.ending_words(ending.as_ref()),
        };
        (self.status, self.message) = (Status::Same, format!("{} entries replay the same; {ending}", log.last()));
    }

    fn diverged(&mut self, log: &'a Log, Divergence { entry, cause }: &'a Divergence) {
        self.entry = Some(*entry);
        let at = moment(log, *entry);
        let mut differences = Vec::new();
        let (what, today) = match cause {
            Cause::Damaged(damage) => {
                (self.status, self.message) =
                    (Status::Damaged, format!("the log was changed after it was recorded: {damage}"));
                return;
            }
            Cause::SameFault(today) => {
                let fault = log.ending_words(Some(today));
                (self.status, self.message) = (Status::Fault, format!("at {at}, there is again {fault}"));
                return;
            }
            Cause::Effects(today) => {
                differences = log.differences(&log.view_after(*entry), &today.1);
                ("something else happens", Side::of_entry(log, &today.0))
            }
            Cause::Question { by, asked, about } => {
                let about = about.as_ref().map(|about| format!(" [{}]", log.thing(about))).unwrap_or_default();
                let asks = format!("(the game asks {} {}{about})", log.player(*by), asked.words());
                ("the game asks something else", Side::saying(asks, None))
            }
            Cause::Renamed { recorded, today } => {
                let renamed = format!("(what the log calls {} is {})", log.thing(recorded), log.thing(today));
                ("the answer names another object", Side::saying(renamed, None))
            }
            Cause::Refused(why) => ("the answer is refused", Side::saying(format!("(refused: {why})"), None)),
            Cause::Ending(None) => ("the game goes on", Side::saying("(the game goes on)".into(), None)),
            Cause::Ending(Some(ending)) => {
                let ends = format!("(the game ends: {})", log.ending_words(Some(ending)));
                ("the game ends otherwise", Side::saying(ends, Some(ending)))
            }
        };
        (self.status, self.message) = (Status::Diverged, format!("diverges at {at}: {what}"));
        self.parting = Some(Parting { a: Side::of_log(log, *entry), b: today, differences });
    }

    fn write(&self, out: &mut impl Write) -> Result<()> {
        let (log, message) = (printable(&self.log), printable(&self.message));
        match self.status {
            Status::Invalid => {
                terminal::error(&self.message);
                return Ok(());
            }
            Status::Same => writeln!(out, "{GOOD}ok{GOOD:#} {log}: {message}")?,
            _ => writeln!(out, "{BAD}FAILED{BAD:#} {log}: {message}")?,
        }
        if !self.changed_cards.is_empty() {
            writeln!(
                out,
                "The text of these cards has changed since the recording: {}",
                printable(&self.changed_cards.join("; "))
            )?;
        } else if self.status == Status::Diverged {
            writeln!(out, "Every card reads as it did, so it is the engine that has changed.")?;
        }
        self.parting.as_ref().map_or(Ok(()), |parting| parting.write(out, ["recorded", "today"]))
    }
}
