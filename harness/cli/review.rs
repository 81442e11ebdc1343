//! `judgecall review`.

use std::io::{self, BufRead, Read, Write};

use super::{Exit, Global, SuiteArgs};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::prose::counted;
use crate::scenario::Status;
use crate::suite::{self, Runner, Selection, Snapshots, snapshot};
use crate::terminal::{self, BOLD, paragraph, printable};

/// In bytes. Input that is no answer at all must not fill the memory.
const LONGEST_ANSWER: u64 = 1000;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    selection: Selection,
}

enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
}

/// The scenarios are run afresh, so what is accepted is never stale and comes from a failed check only
/// if that is a known failure.
pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let cases = args.suite.find()?;
    if args.suite.is_read_only(&cases) {
        return Err(Error::new("there are no scenarios here; name a folder of them"));
    }
    let catalog = Catalog::open(&global.data)?;
    let runner = Runner { snapshots: Snapshots::Compare, selection: Some(&args.selection), ..Runner::new(&catalog) };
    let outcomes = suite::each(&cases, None, |case| runner.run(case), |_| false)?;
    let (invalid, outcomes): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(|it| it.status == Status::Invalid);
    invalid.iter().for_each(|it| terminal::warn(format_args!("{}: {}", it.path.display(), it.line_and_message().1)));
    let broken = outcomes.iter().filter(|outcome| !outcome.is_ok() && outcome.change.is_none()).count();
    if broken > 0 {
        terminal::warn(format_args!(
            "{} did not pass the checks; `judgecall run` says why",
            counted(broken, "scenario")
        ));
    }
    let changed: Vec<_> = outcomes.iter().filter_map(|outcome| Some((outcome, outcome.change.as_ref()?))).collect();
    let (mut out, mut accepted, mut rejected) = (terminal::stdout(), 0, 0);
    for (index, (outcome, change)) in changed.iter().enumerate() {
        let state = if change.old.is_some() { "changed" } else { "new" };
        let heading = format!("{} ({state}, {} of {})", outcome.path.display(), index + 1, changed.len());
        writeln!(out, "{BOLD}{}\n{}{BOLD:#}", printable(&heading), printable(&outcome.title))?;
        outcome.citations(&catalog).iter().try_for_each(|citation| writeln!(out, "{}", paragraph(citation, "")))?;
        writeln!(out, "\n{}", change.diff())?;
        match ask(&mut out)? {
            Choice::Accept => accepted += change.accept().map(|()| 1)?,
            Choice::Reject => {
                change.path.iter().for_each(|path| snapshot::discard_pending(path));
                rejected += 1;
            }
            Choice::Skip => {}
            Choice::Quit => break,
        }
    }
    match changed.len() {
        0 => writeln!(out, "No snapshot has changed."),
        all => writeln!(out, "{accepted} accepted, {rejected} rejected, {} skipped", all - accepted - rejected),
    }?;
    Ok(if invalid.is_empty() { Exit::Held } else { Exit::BadInput })
}

fn ask(out: &mut impl Write) -> Result<Choice> {
    loop {
        write!(out, "[a]ccept, [r]eject, [s]kip or [q]uit? ")?;
        out.flush()?;
        if terminal::is_closed() {
            return Ok(Choice::Quit);
        }
        let line = io::stdin().lock().take(LONGEST_ANSWER).lines().next().transpose();
        writeln!(out)?;
        let line = line.map_err(|error| Error::new(format_args!("cannot read the answer: {error}")))?;
        match line.map(|line| line.trim().to_lowercase()).as_deref() {
            Some("a" | "accept") => return Ok(Choice::Accept),
            Some("r" | "reject") => return Ok(Choice::Reject),
            Some("s" | "skip") => return Ok(Choice::Skip),
            Some("q" | "quit") | None => return Ok(Choice::Quit),
            Some(other) if other.len() as u64 >= LONGEST_ANSWER => {
                return Err(Error::new("the input is not an answer"));
            }
            Some(_) => {}
        }
    }
}
