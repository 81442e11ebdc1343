//! Every line that is offered for a question of the suite can be pasted as it is.

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

use super::OwnEngine;
use crate::data::Catalog;
use crate::scenario::{ANSWERS, Mode, Status, Verdict, judge};
use crate::suite::{self, Case};

/// The parts of a scenario that decide its game, as they are written.
#[derive(Deserialize)]
struct Scenario<'t> {
    #[serde(borrow)]
    cards: Option<&'t RawValue>,
    setup: &'t RawValue,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    actions: Vec<&'t RawValue>,
}

/// What takes an entry's place so that the game has to ask: nothing for an answer or a declaration, and for a spell or
/// ability the same without its choices. A shuffle needs no answer.
fn unanswered(entry: &str) -> Option<String> {
    if entry.split_once('(').is_some_and(|(word, _)| word != "Shuffle" && ANSWERS.contains(&word)) {
        return Some(String::new());
    }
    if entry.starts_with("Attack(") || entry.starts_with("Block(") {
        return Some("AdvanceTo(step: End)".to_owned());
    }
    let choices = [", targets:", ", modes:", ", x:"].iter().filter_map(|field| entry.find(field)).min()?;
    // Which of several like lands `pay` means is an open question once one of them is the target.
    let choices = entry[..choices].find(", pay:").unwrap_or(choices);
    (entry.starts_with("Cast(") || entry.starts_with("Activate(")).then(|| format!("{})", &entry[..choices]))
}

/// How many lines were pasted, and each that did not answer its question.
fn paste_all(case: &Case, catalog: &Catalog) -> (usize, Vec<String>) {
    let source = case.text().unwrap();
    let reader = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let Scenario { cards, setup, seed, actions } = reader.from_str(&source).unwrap();
    let kept = format!("cards: {}, setup: {setup}, seed: {seed},", cards.map_or("[]", RawValue::get_ron));
    let entries: Vec<_> = actions.iter().map(|entry| entry.trim().get_ron()).collect();
    let play = |actions: &[&str], mode| -> Verdict {
        let check = "Count(0, (zone: Command, power: 999))";
        let text = format!("Scenario(title: \"A\", {kept} actions: [{}], expect: [{check}])", actions.join(",\n"));
        judge(&text, catalog, &mut OwnEngine::new(catalog), mode)
    };
    let (mut pasted, mut wrong) = (0, Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let Some(stand_in) = unanswered(entry) else { continue };
        let actions: Vec<_> =
            entries[..index].iter().copied().chain([&*stand_in]).filter(|it| !it.is_empty()).collect();
        let verdict = play(&actions, Mode::Try);
        let Some(open) = verdict.open_question() else { continue };
        if open.lines.is_empty() {
            wrong.push(format!("{}: no line is offered when {}", case.name, open.asked));
        }
        for line in &open.lines {
            let (before, after) = actions.split_at(open.after_entries);
            let verdict = play(&[before, &[line.as_str()], after].concat(), Mode::Strict);
            let is_taken = match verdict.open_question() {
                Some(next) => next.after_entries > open.after_entries && next.number > open.number,
                None => verdict.status == Status::Passed,
            };
            if !is_taken {
                wrong.push(format!("{}: {line}: {}", case.name, verdict.problems[0].message));
            }
            pasted += 1;
        }
    }
    (pasted, wrong)
}

#[test]
fn the_lines_offered_in_a_sample_of_the_suite_can_be_pasted() {
    paste_in_one_of(200);
}

#[test]
#[ignore = "plays a tenth of the suite some fifteen times over"]
fn the_lines_offered_in_a_tenth_of_the_suite_can_be_pasted() {
    paste_in_one_of(10);
}

fn paste_in_one_of(scenarios: u64) {
    let cases = suite::sample(scenarios);
    let catalog = Catalog::builtin();
    let results = suite::each(&cases, None, |case| Some(paste_all(case, &catalog)), |_| false).unwrap();
    let pasted: usize = results.iter().map(|(pasted, _)| pasted).sum();
    let wrong: Vec<_> = results.into_iter().flat_map(|(_, wrong)| wrong).collect();
    assert!(wrong.is_empty(), "{} of {pasted} lines:\n{}", wrong.len(), wrong.join("\n"));
    assert!(pasted > cases.len(), "only {pasted} lines were offered");
}
