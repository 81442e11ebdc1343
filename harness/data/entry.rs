//! One card as the catalog lists it, from whichever source has the best text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use judgecall_engine::builtin::{Builtin, Outline, Standing};
use judgecall_engine::{Card, CardText, FaceText, Unsupported, UnsupportedLine};

use super::compiled;
use super::record::{Record, RulingList};
use crate::error::{Error, Result};

/// What is known about one card. It has a record, or is built in, or both.
#[derive(Clone)]
pub(crate) struct Entry {
    /// The whole English name.
    pub name: String,
    pub record: Option<Record>,
    builtin: Option<Builtin>,
    /// Whether the built-in card is the one to play with.
    plays_builtin: bool,
    /// If it has no record, what a file of rulings has for it.
    rulings_apart: Option<RulingList>,
}

/// Whether a built-in card was compiled from another text than a record's. An unsupported one has no text to compare.
pub(super) fn has_other_text(builtin: Builtin, record: &Record) -> bool {
    builtin.fingerprint().is_some_and(|fingerprint| fingerprint != record.text.fingerprint())
}

/// A real card beats a joke, and otherwise the newer text wins. Earlier releases imported battles with no defense.
fn beats(builtin: Builtin, imported: &Record) -> bool {
    let lacks_defense = |face: &FaceText| face.defense.is_empty() && face.type_line.contains("Battle");
    (builtin.fingerprint().is_some() && imported.text.faces.iter().any(lacks_defense))
        || (imported.standing() == Standing::Joke && builtin.standing() != Standing::Joke)
        || (*builtin.date() > *imported.date
            && has_other_text(builtin, imported)
            && (builtin.standing() != Standing::Joke || imported.standing() == Standing::Joke))
}

impl Entry {
    /// A `--data` file comes first, and then the imported card, unless the built-in one [`beats`] it.
    pub(super) fn choose(extra: Option<Record>, imported: Option<Record>, builtin: Option<Builtin>) -> Option<Self> {
        let plays_builtin =
            extra.is_none() && builtin.is_some_and(|it| imported.as_ref().is_none_or(|record| beats(it, record)));
        let record = match (extra, imported) {
            (Some(extra), Some(mut imported)) if extra.is_same_card(&imported) => {
                imported.date.clear();
                imported.rulings.take_if(|_| extra.rulings.is_some());
                imported.absorb(extra);
                Some(imported)
            }
            (Some(extra), Some(imported)) if imported.legal == Some(true) && extra.standing() < Standing::Unknown => {
                Some(imported)
            }
            (extra, imported) => extra.or(imported),
        };
        let name = record.as_ref().map(Record::name).or_else(|| Some(builtin?.name().to_owned()))?;
        Some(Self { name, record, builtin, plays_builtin, rulings_apart: None })
    }

    /// Takes its own out of some lists of rulings by Oracle id, if they have any for it.
    pub(super) fn take_rulings(&mut self, lists: &BTreeMap<String, RulingList>) {
        let starting_with = |start: &str| {
            let (id, list) = lists.range::<str, _>((Bound::Included(start), Bound::Unbounded)).next()?;
            id.starts_with(start).then_some(list)
        };
        let list = match &self.record {
            _ if lists.is_empty() => None,
            Some(record) => lists.get(&record.oracle_id),
            None => self.builtin.and_then(Builtin::oracle_id_start).and_then(starting_with),
        };
        match (list.cloned(), &mut self.record) {
            (None, _) => {}
            (list, Some(record)) => record.rulings = list,
            (list, None) => self.rulings_apart = list,
        }
    }

    /// The text to play with. A built-in card has none.
    pub fn text(&self) -> Option<&CardText> {
        self.record.as_ref().filter(|_| !self.plays_builtin).map(|record| &record.text)
    }

    /// `None` if no file has said which rulings it has.
    pub fn rulings(&self) -> Option<&RulingList> {
        self.record.as_ref().map_or(&self.rulings_apart, |record| &record.rulings).as_ref()
    }

    pub fn ruling_ids(&self) -> &[String] {
        self.rulings().map_or(&[], |list| &list.ids)
    }

    /// The codes of the sets that it is known to be printed in.
    pub fn sets(&self) -> BTreeSet<&str> {
        let mut sets: BTreeSet<&str> = self.record.iter().flat_map(|it| &it.printings).map(String::as_str).collect();
        self.builtin.into_iter().flat_map(Builtin::sets).for_each(|set| _ = sets.insert(set));
        sets
    }

    /// Whether it is known to be printed in the set with this code.
    pub fn is_in(&self, set: &str) -> bool {
        self.is_in_any(&[set])
    }

    fn is_in_any(&self, sets: &[impl AsRef<str>]) -> bool {
        self.record.as_ref().is_some_and(|card| sets.iter().any(|set| card.printings.contains(set.as_ref())))
            || self.builtin.is_some_and(|card| card.sets().any(|code| sets.iter().any(|set| set.as_ref() == code)))
    }

    /// Its place among the most played on EDHREC, from 1.
    pub fn rank(&self) -> Option<u32> {
        self.record.as_ref().and_then(|record| record.rank).or_else(|| self.builtin?.rank())
    }

    pub fn is_built_in(&self) -> bool {
        self.builtin.is_some()
    }

    /// Whether it is built in and supported, with the text that it has here.
    pub(super) fn is_pinned(&self) -> bool {
        let pinned = self.builtin.and_then(Builtin::fingerprint);
        pinned.is_some_and(|pinned| self.text().is_none_or(|text| text.fingerprint() == pinned))
    }

    pub fn outline(&self) -> Outline {
        match (self.played_builtin(), &self.record) {
            (Some(builtin), _) => builtin.outline(),
            (None, record) => record.as_ref().map(Record::outline).unwrap_or_default(),
        }
    }

    /// Few new subtypes can be learnt, so none is spent on a joke.
    fn refuse_joke_types(&self) -> Result<(), Unsupported> {
        let joke = self.text().filter(|_| self.record.as_ref().is_some_and(|it| it.standing() == Standing::Joke));
        let Some(face) = joke.into_iter().flat_map(|text| &text.faces).find(|it| it.new_subtypes().next().is_some())
        else {
            return Ok(());
        };
        let line = UnsupportedLine { text: face.type_line.clone(), blocker: "(type line)".into() };
        Err(Unsupported { name: self.name.clone(), lines: vec![line] })
    }

    pub(super) fn compile(&self) -> Result<Card, Unsupported> {
        self.refuse_joke_types()?;
        let from_text = || compiled::card(self.text().unwrap_or(&CardText::default()));
        // A pin loads faster than its text compiles. A debug build compiles, so that work on the grammar shows at once.
        let pin = self.builtin.filter(|_| !cfg!(debug_assertions) && self.is_pinned());
        self.played_builtin().or(pin).map_or_else(from_text, Builtin::card)
    }

    /// The card, if it is supported and no combined back face. A text that was pinned is not compiled again.
    pub fn into_card(self) -> Option<Card> {
        let is_of_its_date = |it: &Builtin| self.record.as_ref().is_none_or(|record| record.date == it.date());
        match self.builtin {
            Some(builtin) if self.is_pinned() => builtin.card().ok(),
            Some(builtin) if builtin.fingerprint().is_none() && is_of_its_date(&builtin) => None,
            _ => self.outline().melded_from.is_empty().then(|| self.compile().ok())?,
        }
    }

    /// Whether it would compile, as [`Card::check`] tells it.
    pub(super) fn check(&self) -> Result<bool, Unsupported> {
        self.refuse_joke_types()?;
        let from_text = || Card::check(self.text().unwrap_or(&CardText::default()));
        self.played_builtin().map_or_else(from_text, Builtin::check)
    }

    fn played_builtin(&self) -> Option<Builtin> {
        self.builtin.filter(|_| self.plays_builtin)
    }
}

/// Set codes as people type them, in the form in which they are stored.
pub(crate) fn set_codes(typed: &[String]) -> Vec<String> {
    typed.iter().flat_map(|codes| codes.split(',')).map(|code| code.trim().to_uppercase()).collect()
}

/// The cards that are printed in any of these sets, or all of them if no set is given.
pub(crate) fn in_sets(mut entries: Vec<Entry>, sets: &[String]) -> Result<Vec<Entry>> {
    let sets = set_codes(sets);
    entries.retain(|entry| sets.is_empty() || entry.is_in_any(&sets));
    if let Some(set) = sets.iter().find(|set| !entries.iter().any(|entry| entry.is_in(set))) {
        return Err(Error::new(format_args!(
            "none of these cards is known to be in the set {set:?}; check the code, or add the set with `data import`"
        )));
    }
    Ok(entries)
}
