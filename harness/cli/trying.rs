//! `judgecall try`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::prose::Detail;
use crate::scenario::{Mode, OpenQuestion, Place, Scenario, Status};
use crate::suite::{self, Outcome, Runner};
use crate::terminal::{self, BOLD, WARN, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario, which needs no title and no checks
    file: PathBuf,
    /// Tell every event, and not only those that a snapshot would
    #[arg(long)]
    trace: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// How far a scenario has got.
struct Tried {
    outcome: Outcome,
    /// The events and the table, if the game began.
    story: Option<String>,
    /// The question at which it stopped, and the line on which the entry before its answer ends.
    open: Option<(OpenQuestion, Option<usize>)>,
    leaves_a_stack: bool,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    if args.file.is_dir() {
        return Err(Error::in_file(&args.file, "this is a folder, and `try` plays one scenario"));
    }
    let catalog = Catalog::open(&global.data)?;
    let runner = Runner { shortcuts: global.shortcuts(), ..Runner::new(&catalog) };
    let cases = suite::find_some(std::slice::from_ref(&args.file), None)?;
    let (outcome, scenario) = runner.read(&cases[0]).expect("with no selection, every scenario is read");
    let mut tried = Tried { outcome, story: None, open: None, leaves_a_stack: false };
    if let Some(scenario) = scenario {
        tried.play(&scenario, &runner, if args.trace { Detail::Full } else { Detail::Brief });
    }
    let out = &mut terminal::stdout();
    match args.format {
        Format::Human => tried.tell(out, &catalog)?,
        Format::Json => writeln!(out, "{}", tried.json())?,
    }
    Ok(match tried.outcome.status {
        Status::Invalid => Exit::BadInput,
        Status::Passed => Exit::Held,
        _ if tried.open.is_some() => Exit::Held,
        _ => Exit::Failed,
    })
}

impl Tried {
    fn play(&mut self, scenario: &Scenario, runner: &Runner, detail: Detail) {
        let verdict = scenario.judge(runner.catalog, &mut runner.engine(), Mode::Try);
        let line_before = |open: &OpenQuestion| {
            let entry = Place::field("actions").item(open.after_entries.checked_sub(1)?);
            Some(self.outcome.last_line_of(entry))
        };
        self.open = verdict.open_question().map(|open| (open.clone(), line_before(open)));
        (self.story, self.leaves_a_stack) = (verdict.transcript(detail), verdict.leaves_a_stack());
        (self.outcome.status, self.outcome.problems) = (verdict.status, verdict.problems);
    }

    fn tell(&self, out: &mut impl Write, catalog: &Catalog) -> Result<()> {
        write!(out, "{}", self.story.as_deref().unwrap_or_default())?;
        match (&self.open, self.outcome.status) {
            (Some((open, line)), _) => {
                for problem in &self.outcome.problems {
                    writeln!(out, "\n{WARN}stopped{WARN:#}: {BOLD}{}{BOLD:#}", printable(&problem.message))?;
                }
                for options in &open.options {
                    writeln!(out, "options: {}", printable(options))?;
                }
                let place = line.map_or("at the start of `actions`".to_owned(), |line| {
                    format!("into `actions`, after entry {} (line {line})", open.after_entries)
                });
                if !open.lines.is_empty() {
                    writeln!(out, "Paste one of these {place}, or change it to what you mean:")?;
                }
                open.lines.iter().try_for_each(|line| writeln!(out, "    {},", printable(line)))?;
            }
            (None, Status::Passed) if self.leaves_a_stack => {
                writeln!(out, "\nThe stack is not empty. To go on, add `Resolve` or `ResolveAll` to `actions`.")?;
            }
            (None, Status::Passed) => {}
            (None, _) => write!(out, "{}{}", if self.story.is_some() { "\n" } else { "" }, self.outcome.draw(catalog))?,
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let status = match (&self.open, self.outcome.status) {
            (Some(_), _) => "stopped".to_owned(),
            (None, Status::Passed) => "finished".to_owned(),
            (None, status) => status.to_string(),
        };
        let question = self.open.as_ref().map(|(OpenQuestion { asked, options, lines, after_entries, .. }, line)| {
            json!({"asked": asked, "options": options, "lines": lines, "after_entries": after_entries, "after_line": line})
        });
        let (line, message) = self.outcome.line_and_message();
        json!({
            "scenario": self.outcome.path.to_string_lossy(),
            "status": status,
            "story": self.story,
            "question": question,
            "message": message,
            "line": line,
        })
    }
}
