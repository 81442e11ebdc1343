//! The part of `judgecall check` that is about citations: reporting them, and dealing with those that have changed.

use crate::data::changes::Fate;
use crate::data::{Catalog, Rule};
use crate::error::{Error, Result};
use crate::files::{Existing, write_whole};
use crate::scenario::{Place, Problem, Scenario};
use crate::suite::{Case, Drift, Ledger, Outcome};
use crate::terminal::{self, printable};

/// What is wrong with the citations of a scenario.
pub(super) fn problems(case: &Case, scenario: &Scenario, ledger: &Ledger, catalog: &Catalog) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for (index, (card, id)) in scenario.rulings.iter().enumerate().filter(|_| catalog.has_rulings()) {
        if catalog.ruling(id)?.is_none() {
            let problem = Problem::failed(format!("unknown ruling {id}: it may have been reworded or withdrawn"));
            let help = format!("`judgecall card {card:?}` lists its rulings");
            problems.push(problem.at(Place::field("rulings").item(index)).on(id).help(help));
        }
    }
    for (index, typed) in scenario.rules.iter().enumerate().filter(|_| catalog.has_rules()) {
        let number = Rule::tidy_number(typed);
        let problem = match (ledger.drift(case, &scenario.title, &number), ledger.current(&number)) {
            (Some(drift), _) => of_drift(&number, &drift),
            (None, None) => Problem::failed(format!("unknown rule {typed}: it may have been renumbered")),
            (None, Some(_)) => continue,
        };
        problems.push(problem.at(Place::field("rules").item(index)));
    }
    Ok(problems)
}

fn of_drift(number: &str, drift: &Drift) -> Problem {
    let (what, help) = match (drift.fate, drift.successor) {
        (Fate::Renumbered, Some(rule)) => (
            format!("was renumbered, and is now {}", rule.number),
            "`judgecall check --renumber` rewrites the citation",
        ),
        (_, Some(_)) => {
            ("was reworded".to_owned(), "if the scenario still tests it, run `judgecall check --accept` on it")
        }
        (_, None) => ("was withdrawn".to_owned(), "cite another rule, or remove the scenario"),
    };
    let words = match (drift.old_text, drift.successor) {
        (Some(old), Some(rule)) if old == rule.text => String::new(),
        (Some(old), Some(rule)) => format!(": {}", word_difference(old, &rule.text)),
        (Some(old), None) => format!("; it said: {old}"),
        (None, Some(rule)) => format!("; it says: {}", rule.text),
        (None, None) => String::new(),
    };
    Problem::failed(format!("rule {number} {what}{}", words.replace('\n', " "))).help(help)
}

/// What to do about the citations that have changed.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct Remedies {
    /// Rewrite the citations of rules that have been renumbered
    #[arg(long)]
    renumber: bool,
    /// Record in citations.lock that the scenarios fit the present text of the rules that they cite
    #[arg(long)]
    accept: bool,
}

impl Remedies {
    pub fn apply(self, cases: &[Case], ledger: &mut Ledger, catalog: &Catalog) -> Result<()> {
        if !self.renumber && !self.accept {
            return Ok(());
        }
        if !catalog.has_rules() || cases.iter().any(Case::is_built_in) {
            let cause =
                "--accept and --renumber need scenarios of your own, and the rules (see `judgecall data import`)";
            return Err(Error::new(cause));
        }
        // Every file that has been rewritten must get into the lock, or its new numbers would be taken for old ones.
        let applied = cases.iter().try_for_each(|case| self.apply_to(case, ledger));
        ledger.save().and(applied)
    }

    fn apply_to(self, case: &Case, ledger: &mut Ledger) -> Result<()> {
        // The check itself reports a scenario that cannot be read.
        let Ok(text) = case.text() else { return Ok(()) };
        let Ok(scenario) = Scenario::parse(&text) else { return Ok(()) };
        let path = printable(&case.path.to_string_lossy()).into_owned();
        let (mut citations, mut moves) = (Vec::new(), Vec::new());
        for (index, typed) in scenario.rules.iter().enumerate() {
            let mut number = Rule::tidy_number(typed);
            let drift = ledger.drift(case, &scenario.title, &number);
            let moved = drift.as_ref().filter(|drift| drift.fate == Fate::Renumbered).and_then(|drift| drift.successor);
            if let Some(rule) = moved.filter(|_| self.renumber) {
                terminal::note(format_args!("{path}: {number} is now {}", rule.number));
                number.clone_from(&rule.number);
                moves.push((index, number.clone()));
            }
            // Accepting must not turn the citation of a rule that has moved, word for word, into one of another rule.
            let has_only_moved =
                moved.is_some_and(|rule| drift.as_ref().map(|drift| drift.cited) == ledger.current(&rule.number));
            let cited = drift.as_ref().filter(|_| !self.accept || has_only_moved).map(|drift| drift.cited);
            if drift.is_some() && cited.is_none() && ledger.current(&number).is_some() {
                terminal::note(format_args!("{path}: accepted the new text of {number}"));
            }
            citations.extend(cited.or(ledger.current(&number)).map(|cited| (number, cited)));
        }
        if !moves.is_empty() {
            write_whole(&case.path, renumbered(case, &text, &moves), Existing::Replace)?;
        }
        if self.accept || !moves.is_empty() {
            ledger.record(case, citations);
        }
        Ok(())
    }
}

/// The text of a scenario with other numbers at these places of its `rules`. The file's own line ends stay.
fn renumbered(case: &Case, text: &str, moves: &[(usize, String)]) -> String {
    let mut text = text.to_owned();
    for (index, number) in moves {
        text.replace_range(Place::field("rules").item(*index).span(&text), &format!("{number:?}"));
    }
    let has_crlf = std::fs::read(&case.path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    if has_crlf { text.replace('\n', "\r\n") } else { text }
}

pub(super) fn warn_of_unchecked<'a>(mut outcomes: impl Iterator<Item = &'a Outcome> + Clone, catalog: &Catalog) {
    if !catalog.has_rulings() && outcomes.clone().any(|outcome| !outcome.rulings.is_empty()) {
        terminal::warn("ruling ids were not checked, since no rulings are imported (see `judgecall data import`)");
    }
    if !catalog.has_rules() && outcomes.any(|outcome| !outcome.rules.is_empty()) {
        terminal::warn(
            "rule numbers and keywords were not checked, since the rules are not imported (see `judgecall data import`)",
        );
    }
}

/// The new text with what has changed marked, as `[-gone-]` and `{+new+}`.
fn word_difference(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let pieces = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new).into_iter().map(|change| {
        let (tag, gone, added) = change.as_tag_tuple();
        let (gone, added) = (old[gone].join(" "), new[added].join(" "));
        match tag {
            similar::DiffTag::Equal => added,
            similar::DiffTag::Delete => format!("[-{gone}-]"),
            similar::DiffTag::Insert => format!("{{+{added}+}}"),
            similar::DiffTag::Replace => format!("[-{gone}-] {{+{added}+}}"),
        }
    });
    pieces.collect::<Vec<_>>().join(" ")
}
