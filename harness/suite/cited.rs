//! What the scenarios of a suite cite and use.

use std::path::PathBuf;

use super::{Case, each, find, in_sight};
use crate::data::{Catalog, Rule};
use crate::error::{Error, Result};
use crate::own_engine::OwnEngine;
use crate::scenario::{Problem, Scenario, Script, Status};
use crate::terminal::warn;

/// The citations of one scenario.
pub(crate) struct Cited {
    pub path: String,
    /// Its absolute path, unless it is built in.
    pub file: Option<String>,
    pub title: String,
    /// Each is a card's whole English name, or else the name as typed, and a ruling's id.
    pub rulings: Vec<(String, String)>,
    pub rules: Vec<String>,
}

impl Cited {
    pub fn new(case: &Case, scenario: &Scenario, catalog: &Catalog) -> Self {
        let ruling = |(card, id): &(String, String)| {
            let known = catalog.knows(card).then(|| catalog.identify(card).ok()).flatten();
            (known.map_or_else(|| card.clone(), |known| known.card), id.trim().to_ascii_lowercase())
        };
        Self {
            path: case.path.display().to_string(),
            file: (!case.is_built_in()).then(|| case.absolute_path()),
            title: scenario.title.clone(),
            rulings: scenario.rulings.iter().map(ruling).collect(),
            rules: scenario.rules.iter().map(|number| Rule::tidy_number(number)).collect(),
        }
    }

    /// Those of each scenario at these paths, without running any. One that cannot be read is an error if it was named
    /// itself, and is otherwise left out with a warning.
    pub fn all(paths: &[PathBuf], catalog: &Catalog) -> Result<Vec<Self>> {
        Self::of(&find(paths, None)?, paths, catalog)
    }

    /// The same for the scenarios that are [`in_sight`]. A built-in one is read only if it has one of the clues in it.
    pub fn in_sight(paths: &[PathBuf], clues: &[&str], catalog: &Catalog) -> Result<Vec<Self>> {
        let has_clue = |case: &Case| case.text().is_ok_and(|text| clues.iter().any(|clue| text.contains(clue)));
        let mut cases = in_sight(paths)?;
        cases.retain(|case| !case.is_built_in() || has_clue(case));
        Self::of(&cases, paths, catalog)
    }

    fn of(cases: &[Case], paths: &[PathBuf], catalog: &Catalog) -> Result<Vec<Self>> {
        let cite = |case: &Case| Some(parse(case).map(|scenario| Self::new(case, &scenario, catalog)));
        let mut all = Vec::new();
        for (case, cited) in cases.iter().zip(each(cases, None, cite, |_| false)?) {
            match cited {
                Ok(cited) => all.push(cited),
                Err(error) if paths.contains(&case.path) => return Err(error),
                Err(error) => warn(error),
            }
        }
        Ok(all)
    }

    pub fn cites_ruling(&self, id: &str) -> bool {
        self.rulings.iter().any(|(_, cited)| cited == id)
    }
}

fn parse(case: &Case) -> Result<Scenario> {
    let text = case.text()?;
    Scenario::parse(&text).map_err(|problem| in_case(case, &problem))
}

fn in_case(case: &Case, problem: &Problem) -> Error {
    let text = case.text().unwrap_or_default();
    let line = problem.span(&text).map(|span| format!(":{}", text[..span.start].matches('\n').count() + 1));
    Error::new(format_args!("{}{}: {}", case.path.display(), line.unwrap_or_default(), problem.message))
}

/// Looks up every card that these scenarios name, so that [`Catalog::consulted`] has them, and gives their citations.
/// It fails if any is invalid, since the cards of that one are not all known.
pub(crate) fn consult(paths: &[PathBuf], catalog: &Catalog) -> Result<Vec<Cited>> {
    let validate = |case: &Case| {
        let scenario = parse(case)?;
        // Validation stops at the first unsupported card.
        scenario.card_names().for_each(|name| _ = catalog.knows(name));
        match Script::new(&scenario, catalog, &mut OwnEngine::new(catalog)) {
            Err(problem) if problem.status != Status::Unsupported => Err(in_case(case, &problem)),
            _ => Ok(Cited::new(case, &scenario, catalog)),
        }
    };
    let results = each(&find(paths, None)?, None, |case| Some(validate(case)), |_| false)?;
    let faults: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).map(Error::to_string).collect();
    if faults.is_empty() { results.into_iter().collect() } else { Err(Error::new(faults.join("\n"))) }
}
