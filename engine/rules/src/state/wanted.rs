//! Which mana an activation is to make for a payment, so that its choices need no questions.

use smallvec::SmallVec;

use super::Ref;
use crate::interface::ObjectId;
use crate::vocabulary::{Mana, ManaType};

/// The mana that is still to come from each object: first the ability's own source, and then those whose abilities
/// trigger on it (605.1b). One that has a choice must not make what is expected of one that has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wanted(SmallVec<[(Option<ObjectId>, Mana); 1]>);

impl Wanted {
    pub fn plus(mut self, source: Option<Ref>, mana: Mana) -> Self {
        match self.share_of(source) {
            Some(share) => *share = share.plus(mana),
            None => self.0.push((source.map(|it| it.id), mana)),
        }
        self
    }

    /// Adds one mana.
    #[inline]
    pub fn add(&mut self, source: Option<Ref>, kind: ManaType) {
        match self.share_of(source) {
            Some(share) => share[kind] += 1,
            None => self.0.push((source.map(|it| it.id), Mana::of(kind, 1))),
        }
    }

    fn share_of(&mut self, source: Option<Ref>) -> Option<&mut Mana> {
        self.0.iter_mut().find(|(of, _)| *of == source.map(|it| it.id)).map(|(_, mana)| mana)
    }

    pub fn note_added(&mut self, source: Option<Ref>, mana: Mana) {
        if let Some(share) = self.share_of(source) {
            *share = share.minus(mana);
        }
    }

    pub fn of(&self, source: Option<Ref>) -> Mana {
        self.0.iter().find(|(of, _)| *of == source.map(|it| it.id)).map_or(Mana::NONE, |&(_, mana)| mana)
    }

    /// What the ability itself is to make.
    pub fn own(&self) -> Mana {
        self.0.first().map_or(Mana::NONE, |&(_, mana)| mana)
    }
}
