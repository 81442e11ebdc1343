//! The text that a spell gains or loses as it is cast: by splice (702.47c) and by cleave (702.148a).

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Characteristics, ReadFace};
use crate::language::{Ability, AbilityKind, Body, Face};

impl Characteristics {
    /// The spell with a card's instructions after its own.
    pub fn spliced_with(&'static self, text: &'static Body) -> &'static Self {
        self.edited(text, |abilities| abilities.push(Ability { keyword: None, kind: AbilityKind::Spell(text.clone()) }))
    }

    /// The spell without the words in square brackets.
    pub fn cleaved(&'static self) -> &'static Self {
        let cleaved = |ability: &'static Ability| match &ability.kind {
            AbilityKind::Cleaved(text) => Some(text),
            _ => None,
        };
        let Some(text) = self.printed().iter().find_map(cleaved) else { return self };
        self.edited(text, |abilities| {
            for ability in abilities.iter_mut().filter(|it| matches!(it.kind, AbilityKind::Spell(_))) {
                ability.kind = AbilityKind::Spell(text.clone());
            }
        })
    }

    /// Like a definition, the result is never freed, and so it is made once for each spell and text.
    fn edited(&'static self, text: &'static Body, edit: impl FnOnce(&mut Vec<Ability>)) -> &'static Self {
        static EDITIONS: Mutex<BTreeMap<(usize, usize), &'static Characteristics>> = Mutex::new(BTreeMap::new());
        let key = (std::ptr::from_ref(self).addr(), std::ptr::from_ref(text).addr());
        EDITIONS.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(|| {
            let (mut edition, mut abilities) = (self.clone(), self.printed().to_vec());
            edit(&mut abilities);
            let face: &'static Face = Box::leak(Box::new(Face { abilities, ..Face::default() }));
            edition.change_text(|_| face.characteristics());
            Box::leak(Box::new(edition))
        })
    }
}
