//! The results of several runs side by side, from the lines of `run --format json`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::pack::Pack;
use crate::data::{Catalog, Entry, Rule};
use crate::error::{Error, Result};
use crate::scenario::Status;
use crate::suite::{self, Case, FOLDER, Runner};
use crate::terminal::warn;
use crate::text::read_text_up_to;

/// The size of the largest file of results, in MiB.
const MAX_MIB: u64 = 128;

#[derive(Serialize)]
pub(crate) struct Scoreboard {
    runs: Vec<Run>,
    rows: Pack,
    /// The names of sections of the rules, and of sets.
    names: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Run {
    file: String,
    engine: Option<Engine>,
    /// Whether the file goes on to its summary.
    whole: bool,
}

#[derive(Serialize, Deserialize)]
struct Engine {
    name: String,
    #[serde(default)]
    version: String,
}

/// A line of a file of results: a scenario's, or the summary.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a line of `run --format json`")]
struct Line {
    scenario: Option<String>,
    status: Option<Status>,
    message: String,
    line: Option<usize>,
    title: String,
    rules: Vec<String>,
    summary: Option<serde::de::IgnoredAny>,
    engine: Option<Engine>,
}

/// One scenario in all the runs.
#[derive(Serialize)]
struct Row {
    path: String,
    title: String,
    rules: Vec<String>,
    sections: BTreeSet<String>,
    mechanics: BTreeSet<String>,
    /// Those in which a card is printed whose ruling it cites.
    sets: BTreeSet<String>,
    /// For each run, unless it left the scenario out.
    results: Vec<Option<Outcome>>,
    /// If some run did not pass it.
    source: String,
}

#[derive(Clone, Serialize)]
struct Outcome {
    status: Status,
    message: String,
    line: Option<usize>,
}

impl Scoreboard {
    pub fn read(files: &[PathBuf], catalog: &Catalog) -> Result<Self> {
        let rules = catalog.rules()?.unwrap_or_default().list;
        let headings = rules.iter().filter(|rule| rule.is_heading());
        let headings = headings.map(|rule| (rule.number.as_str(), rule.text.as_str())).collect();
        let mut board = Board { rows: BTreeMap::new(), runs: files.len(), headings };
        let runs = files.iter().enumerate().map(|(column, file)| board.read(column, file)).collect::<Result<_>>()?;

        // Results may be somebody else's, so no file is read because they name it.
        for case in suite::in_sight(&[])? {
            board.rows.entry(format!("{FOLDER}/{}", case.name)).and_modify(|row| row.add_from(&case, catalog));
        }
        let sections = board.headings.into_iter().filter(|(number, _)| !number.contains('.'));
        let names = sections.chain(catalog.set_names()).map(|(code, name)| (code.into(), name.into())).collect();
        Ok(Self { runs, rows: Pack::of(&board.rows.into_values().collect::<Vec<_>>())?, names })
    }
}

impl Row {
    /// Adds what only the scenario itself tells.
    fn add_from(&mut self, case: &Case, catalog: &Catalog) {
        if self.results.iter().flatten().any(|it| it.status != Status::Passed) {
            self.source = case.text().unwrap_or_default().into_owned();
        }
        let rulings = Runner::new(catalog).read(case).map(|(outcome, _)| outcome.rulings).unwrap_or_default();
        for (card, _) in rulings.iter().filter(|(card, _)| catalog.knows(card)) {
            self.sets.extend(catalog.entry(card).iter().flat_map(Entry::sets).map(String::from));
        }
    }
}

struct Board<'a> {
    rows: BTreeMap<String, Row>,
    runs: usize,
    /// By number, such as `702` or `702.84`.
    headings: HashMap<&'a str, &'a str>,
}

impl Board<'_> {
    fn read(&mut self, column: usize, file: &Path) -> Result<Run> {
        let text = read_text_up_to(file, MAX_MIB)?;
        let mut run = Run { file: file.to_string_lossy().into(), engine: None, whole: false };
        let mut count = 0usize;
        for (number, text) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let bad = |cause: &str| Error::at_line(file, number, cause);
            let mut line: Line = serde_json::from_str(text)
                .map_err(|error| bad(&format!("this is not a line of `run --format json`: {error}")))?;
            run.whole = line.summary.is_some();
            match (line.scenario.take(), line.status) {
                (Some(path), Some(status)) => {
                    let outcome = Outcome { status, message: std::mem::take(&mut line.message), line: line.line };
                    if self.row(within_suite(&path), line).results[column].replace(outcome).is_some() {
                        return Err(bad(&format!("a second result for {path}; give each run a file of its own")));
                    }
                    count += 1;
                }
                _ if run.whole => run.engine = line.engine,
                _ => return Err(bad("this is not a line of `run --format json`: it lacks `scenario` or `status`")),
            }
        }
        if count == 0 {
            return Err(Error::in_file(file, "the file has no results; `run --format json` writes them"));
        }
        if !run.whole {
            warn(format_args!("{}: the results end without their summary, so some may be missing", file.display()));
        }
        Ok(run)
    }

    fn row(&mut self, path: String, Line { title, rules, .. }: Line) -> &mut Row {
        let Self { rows, runs, headings } = self;
        rows.entry(path).or_insert_with_key(|path| {
            let folder = path.strip_prefix(&format!("{FOLDER}/mechanics/")).and_then(|inner| inner.split_once('/'));
            let rules: Vec<_> = rules.iter().map(|number| Rule::tidy_number(number)).collect();
            // The keyword actions and keyword abilities each have a heading, such as 702.84.
            let keywords = rules.iter().filter(|rule| rule.starts_with("701.") || rule.starts_with("702."));
            let keywords = keywords.filter_map(|rule| headings.get(rule.trim_end_matches(char::is_alphabetic)));
            let mechanics = keywords.copied().chain(folder.map(|(name, _)| name));
            Row {
                sections: rules.iter().filter_map(|rule| rule.split('.').next()).map(String::from).collect(),
                mechanics: mechanics.map(|name| name.to_lowercase().replace('-', " ")).collect(),
                sets: BTreeSet::new(),
                results: vec![None; *runs],
                source: String::new(),
                path: path.clone(),
                title,
                rules,
            }
        })
    }
}

/// A path from its last `scenarios/` on, so that runs from different folders and systems match.
fn within_suite(path: &str) -> String {
    let path = path.replace('\\', "/");
    let start = path.rfind(&format!("/{FOLDER}/")).map_or(0, |slash| slash + 1);
    path[start..].trim_start_matches("./").to_owned()
}
