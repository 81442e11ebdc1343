//! Finding a card in a log by the name that somebody has typed. It needs no card data.

use std::collections::BTreeSet;

use judgecall_engine::{Event, EventKind, Named, ObjectId, View};

use super::{Asked, Decision, Log, Origin, Thing};
use crate::data::fold_name;
use crate::prose::and_list;

/// How many names an error lists.
const MOST_NAMES: usize = 8;

/// A card or token of one game.
pub(crate) struct Sought<'a> {
    log: &'a Log,
    /// Its whole name, and that of each face.
    names: BTreeSet<String>,
}

fn with_faces(name: &str) -> impl Iterator<Item = &str> {
    name.split(" // ").chain([name])
}

fn named_in(event: &Event) -> Vec<Named> {
    event.clone().mentions().into_iter().map(|(_, named)| named.clone()).collect()
}

impl Log {
    /// The card or token with this name, in any letter case, or else the only one whose name holds these words.
    pub fn seek(&self, typed: &str) -> Result<Sought<'_>, String> {
        let objects = self.entries.iter().flat_map(|entry| &entry.change.objects);
        let mut known: BTreeSet<&str> = objects.filter_map(|(_, change)| change.name.as_deref()).collect();
        let cards = self.header.cards.iter().filter(|card| card.from != Origin::Token);
        for card in cards.map(|card| card.name.as_str()) {
            with_faces(card).for_each(|face| _ = known.remove(face));
            known.insert(card);
        }
        known.remove("");
        let wanted = fold_name(typed);
        let with = |fits: &dyn Fn(&str) -> bool| -> Vec<&str> {
            known.iter().copied().filter(|name| with_faces(name).any(|face| fits(&fold_name(face)))).collect()
        };
        let mut found = with(&|name| name == wanted);
        if found.is_empty() && !wanted.is_empty() {
            found = with(&|name| format!(" {name}").contains(&format!(" {wanted}")));
        }
        match found[..] {
            [name] => Ok(Sought { log: self, names: with_faces(name).map(str::to_owned).collect() }),
            [] => {
                let nearness = |name: &&str| strsim::osa_distance(&fold_name(name), &wanted);
                let near = known.iter().copied().min_by_key(nearness).filter(|name| nearness(name) <= name.len() / 3);
                let guess = near.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
                Err(format!("nothing in this game is named {typed:?}{guess}"))
            }
            _ => {
                let more = (found.len() > MOST_NAMES).then(|| format!("{} more", found.len() - MOST_NAMES));
                let names = found.iter().take(MOST_NAMES).map(|name| format!("{name:?}")).chain(more);
                Err(format!("{typed:?} fits {}: write the whole name", and_list(names)))
            }
        }
    }
}

impl Sought<'_> {
    /// A card is still itself while it is face down or copies another.
    fn is(&self, Named(id, name): &Named) -> bool {
        self.names.contains(&**name) || self.log.card(*id).is_some_and(|card| self.names.contains(card))
    }

    /// Each mention of it in a decision and its events. A shuffle names a whole library, and so counts for none.
    pub fn mentions(&self, decision: Option<&Decision>, events: &[Event]) -> Vec<Named> {
        let decision = decision.filter(|decision| decision.asked != Asked::Shuffle);
        let things = decision.into_iter().flat_map(|it| it.answer.things().into_iter().chain(it.about.clone()));
        let chosen =
            things.filter_map(|it| if let Thing::Object(id, name) = it { Some(Named(id, name)) } else { None });
        chosen.chain(events.iter().flat_map(named_in)).filter(|named| self.is(named)).collect()
    }

    /// The copies of it that entry `n` is about: those that leave the battlefield, else those that it names, else all
    /// that are outside the libraries.
    pub fn objects_at(&self, n: usize) -> BTreeSet<ObjectId> {
        let entry = &self.log.entries[n];
        let leaving = entry.events.iter().filter_map(|event| match &event.kind {
            EventKind::Moved { object, from: Some(judgecall_engine::Zone::Battlefield), .. } => Some(object.clone()),
            _ => None,
        });
        let View { objects, .. } = self.log.view_after(n);
        let present = objects.into_iter().map(|object| Named(object.id, object.name));
        let tiers = [leaving.collect(), self.mentions(entry.decision.as_ref(), &entry.events), present.collect()];
        let ids = tiers.map(|tier: Vec<Named>| tier.iter().filter(|it| self.is(it)).map(|it| it.0).collect());
        ids.into_iter().find(|ids: &BTreeSet<_>| !ids.is_empty()).unwrap_or_default()
    }
}
