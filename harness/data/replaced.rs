//! What there is to say when a file that is being imported is older than what is there, or might be.

use std::collections::BTreeSet;

use judgecall_engine::builtin::Builtin;

use super::entry::has_other_text;
use super::pool::Pool;
use super::read::Reading;
use super::record::Record;
use crate::prose::counted;

/// The most cards that a note names.
const NAMED: usize = 5;

const UNDATED: &str = "it gives no date, so it counts as the newest";
const HOW_TO_DATE: &str = "a date in the file's name, such as cards-20260131.json, would say how old it is";

/// The notes on a file, given what is there before it is added.
pub(super) fn notes(pool: &Pool, reading: &Reading) -> Vec<String> {
    let (more, mut notes) = (&reading.pool, Vec::new());
    if let Some((ours, theirs)) = pool.rules.as_ref().zip(more.rules.as_ref())
        && theirs.date < ours.date
    {
        let why = if theirs.date.is_empty() { "it gives no date, and the rules of" } else { "the rules of" };
        notes.push(format!("{why} {} are newer, so they stay", ours.date));
    }
    let dated = || more.cards.iter().filter(|(_, card)| !card.date.is_empty());
    let pairs = || dated().filter_map(|(key, theirs)| Some((pool.cards.get(key)?, theirs)));
    let older = pairs().filter(|(ours, theirs)| theirs.date < ours.date).count();
    if older > 0 {
        notes.push(format!("the text already imported is newer for {older} of its cards, so it stays"));
    }
    if reading.date.is_some() {
        return notes;
    }

    let displaces = |(ours, theirs): &(&Record, &Record)| {
        let mut kept = (*ours).clone();
        kept.absorb((*theirs).clone());
        kept.text.faces.iter().zip(&ours.text.faces).any(|(new, old)| new != old)
    };
    let built_in = dated().filter(|(key, theirs)| {
        !pool.cards.contains_key(*key) && Builtin::find(key).is_some_and(|ours| has_other_text(ours, theirs))
    });
    let carried = pool.cards.values().map(|ours| {
        let theirs = more.card(&ours.name()).and_then(|card| card.rulings.as_ref());
        (ours, theirs.or(more.waiting.get(&ours.oracle_id)))
    });
    let losing = carried
        .filter(|(ours, list)| list.is_some_and(|list| ours.ruling_ids().iter().any(|id| !list.ids.contains(id))));
    let effects: [(&str, BTreeSet<String>); 3] = [
        ("replaces the imported text of", pairs().filter(displaces).map(|(ours, _)| ours.name()).collect()),
        ("replaces the built-in text of", built_in.map(|(_, card)| card.name()).collect()),
        ("takes rulings away from", losing.map(|(ours, _)| ours.name()).collect()),
    ];
    for (effect, cards) in effects.into_iter().filter(|(_, cards)| !cards.is_empty()) {
        let (count, rest) = (counted(cards.len(), "card"), if cards.len() > NAMED { "; …" } else { "" });
        let names = cards.into_iter().take(NAMED).collect::<Vec<_>>().join("; ");
        notes.push(format!("{UNDATED}, and {effect} {count} ({names}{rest}); {HOW_TO_DATE}"));
    }
    notes
}
