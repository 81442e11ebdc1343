//! Which card a name means, among all the sources of a [`Catalog`].

use std::sync::{Arc, OnceLock, PoisonError};

use judgecall_engine::Card;
use judgecall_engine::builtin::{Builtin, Naming};

use super::{CardError, Catalog};
use crate::data::entry::Entry;
use crate::data::fold_name;
use crate::data::record::Record;
use crate::data::spelling::Spellings;
use crate::data::standing::{self, Claim};
use crate::error::Result;
use crate::scenario::Found;
use crate::terminal::warn;

/// What looking a name up gave.
#[derive(Clone)]
pub(super) enum Lookup {
    Nothing,
    One(Arc<Named>),
    /// The English names of the cards that have as good a claim to it as each other.
    Several(Vec<String>),
}

impl Lookup {
    pub fn into_one(self) -> Option<Arc<Named>> {
        if let Self::One(named) = self { Some(named) } else { None }
    }
}

pub(super) struct Named {
    pub entry: Entry,
    pub face: usize,
    pub found: OnceLock<Result<Found<Card>, CardError>>,
}

/// A card that a name may mean.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    /// The card's whole English name.
    pub card: String,
    /// Whether the name is the English one of the card or of a face.
    pub is_english: bool,
}

impl Catalog {
    /// The best cards that have this name in English, and then the best that have it in another language.
    pub fn meanings(&self, name: &str) -> Result<Vec<Meaning>> {
        let (english, other): (Vec<_>, Vec<_>) =
            self.claims(&fold_name(name))?.into_iter().partition(Claim::is_english);
        let best = standing::best(&english).iter().chain(standing::best(&other));
        Ok(best.map(|claim| Meaning { card: claim.card.clone(), is_english: claim.is_english() }).collect())
    }

    pub(super) fn named(&self, name: &str) -> Result<Arc<Named>, CardError> {
        match self.look_up(name)? {
            Lookup::One(named) => Ok(named),
            Lookup::Several(cards) => Err(CardError::Ambiguous { name: name.to_owned(), cards }),
            Lookup::Nothing => Err(CardError::Unknown {
                name: name.to_owned(),
                suggestion: self.suggest(name),
                imported: self.store.as_ref().is_some_and(|store| store.contents.cards.count > 0),
            }),
        }
    }

    pub(super) fn look_up(&self, name: &str) -> Result<Lookup> {
        if let Some(known) = self.named.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return Ok(known.clone());
        }
        let lookup = match standing::best(&self.claims(&fold_name(name))?) {
            [] => Lookup::Nothing,
            [claim] => self.entry_of(&fold_name(&claim.card))?.map_or(Lookup::Nothing, |entry| {
                Lookup::One(Arc::new(Named { entry, face: claim.face.into(), found: OnceLock::new() }))
            }),
            several => Lookup::Several(several.iter().map(|claim| claim.card.clone()).collect()),
        };
        let mut known = self.named.write().unwrap_or_else(PoisonError::into_inner);
        Ok(known.entry(name.to_owned()).or_insert(lookup).clone())
    }

    /// The claims of all cards to a folded name, the best first.
    fn claims(&self, folded: &str) -> Result<Vec<Claim>> {
        let mut claims = self.extra_names.get(folded).cloned().unwrap_or_default();
        claims.extend(self.imported(folded)?.iter().map(|(record, naming, face)| record.claim(*naming, *face)));
        for (card, naming, face) in self.built_in(folded) {
            if !claims.iter().any(|claim| claim.card == card.name() && claim.naming <= naming) {
                claims.push(Claim { card: card.name().to_owned(), naming, face, standing: card.standing() });
            }
        }
        // A reversible printing is listed by both its sides, as in "A // A" and "A // B // A".
        if let ([], Some((first, rest))) = (&claims[..], folded.split_once('/'))
            && rest.split('/').any(|side| side == first)
        {
            return self.claims(first);
        }
        Ok(standing::sorted(claims))
    }

    /// The card with this folded English name, from the best source for it.
    fn entry_of(&self, key: &str) -> Result<Option<Entry>> {
        let extra = self.extra.cards.get(key).cloned();
        let imported = self.imported(key)?.into_iter().find(|found| found.1 == Naming::English).map(|found| found.0);
        if let (Some(extra), Some(imported)) = (&extra, &imported)
            && extra.is_same_card(imported)
            && extra.date < imported.date
            && extra.text != imported.text
        {
            warn(format_args!(
                "--data gives {} an older text than the one imported, of {}",
                extra.name(),
                imported.date
            ));
        }
        Ok(Entry::choose(extra, imported, Builtin::find(key).filter(|_| !self.without_builtin)))
    }

    fn imported(&self, folded: &str) -> Result<Vec<(Record, Naming, u8)>> {
        self.store.as_ref().map_or(Ok(Vec::new()), |store| store.named(folded))
    }

    fn built_in(&self, folded: &str) -> impl Iterator<Item = (Builtin, Naming, u8)> {
        Builtin::named(folded).filter(|_| !self.without_builtin)
    }

    fn suggest(&self, name: &str) -> Option<String> {
        let spellings = self.spellings.get_or_init(|| {
            let mut names = self.store.as_ref().and_then(|store| store.names().ok()).unwrap_or_default();
            names.extend(self.extra.cards.values().flat_map(|card| &card.text.faces).map(|face| face.name.clone()));
            names.extend(self.builtin_cards().flat_map(|card| card.name().split(" // ")).map(str::to_owned));
            Spellings::new(names)
        });
        spellings.nearest(name)
    }
}
