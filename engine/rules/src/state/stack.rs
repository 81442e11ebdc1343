//! Spells and abilities on the stack (405).

use smallvec::SmallVec;

use super::{AbilityTag, Context, Game, Lapses, Ref, Thing, Things, copied};
use crate::interface::{AbilityId, Announced, PlayerId, StackKind};
use crate::language::{Body, Triggered};

/// Stands for an ability that is being considered, and is not on the stack.
pub(crate) const PROPOSED_ABILITY: Thing = Thing::Ability(AbilityId(u32::MAX));

#[derive(Clone, Debug)]
pub(crate) struct StackItem {
    /// The spell's object, or the ability.
    pub id: Thing,
    pub kind: StackKind,
    pub tag: AbilityTag,
    /// None for a permanent spell that is no Aura.
    pub body: Option<&'static Body>,
    pub trigger: Option<&'static Triggered>,
    pub picks: Picks,
    pub context: Box<Context>,
    /// See [`super::Progress::chain`].
    pub chain: u32,
}

/// A chosen mode and its targets.
#[derive(Debug, PartialEq)]
pub(crate) struct Pick {
    pub mode: u8,
    pub targets: SmallVec<[Things; 1]>,
    /// 601.2d: how an amount is divided, by group and target.
    pub shares: Vec<(u8, Thing, u32)>,
    /// Where a group has a target for each player, the player that each was chosen for.
    pub chosen_for: Vec<(u8, Thing, PlayerId)>,
    /// 400.7: the targets that have changed zones during the resolution by some other part of it, with their groups.
    /// They are known as they last were, and no longer found.
    pub strays: Vec<(u8, Thing)>,
}

pub(crate) type Picks = SmallVec<[Pick; 1]>;

impl Clone for Pick {
    #[inline]
    fn clone(&self) -> Self {
        let mut pick = Self::new(self.mode);
        self.targets.iter().for_each(|group| pick.targets.push(copied(group)));
        if !(self.shares.is_empty() && self.chosen_for.is_empty() && self.strays.is_empty()) {
            pick.shares.clone_from(&self.shares);
            pick.chosen_for.clone_from(&self.chosen_for);
            pick.strays.clone_from(&self.strays);
        }
        pick
    }
}

impl Pick {
    pub const fn new(mode: u8) -> Self {
        Self { mode, targets: SmallVec::new_const(), shares: Vec::new(), chosen_for: Vec::new(), strays: Vec::new() }
    }

    /// These modes, before any target is chosen.
    #[inline]
    pub fn untargeted(modes: &[u8]) -> Picks {
        let mut picks = Picks::new();
        modes.iter().for_each(|&mode| picks.push(Self::new(mode)));
        picks
    }

    /// Each target, with the number of its group.
    pub fn grouped(&self) -> impl Iterator<Item = (u8, Thing)> + '_ {
        (0..).zip(&self.targets).flat_map(|(group, targets)| targets.iter().map(move |&target| (group, target)))
    }

    pub fn all_targets(picks: &[Self]) -> impl Iterator<Item = Thing> + '_ {
        picks.iter().flat_map(|pick| &pick.targets).flatten().copied()
    }
}

impl StackItem {
    pub fn new(id: Thing, kind: StackKind, body: Option<&'static Body>, context: impl Into<Box<Context>>) -> Self {
        let (tag, context) = (AbilityTag::default(), context.into());
        Self { id, kind, tag, body, trigger: None, picks: Picks::new(), context, chain: 0 }
    }

    pub fn targets(&self) -> impl Iterator<Item = Thing> + '_ {
        Pick::all_targets(&self.picks)
    }

    pub fn announced(&self) -> Announced {
        let modal = self.body.filter(|body| body.choose.is_some());
        let is_chosen = |mode: &u8| modal.is_some_and(|body| *mode < body.own_modes());
        Announced { modes: self.picks.iter().map(|pick| pick.mode).filter(is_chosen).collect(), x: self.context.x }
    }
}

impl Game {
    /// Tells the abilities of a source that have yet to resolve what is no longer true of it.
    #[inline]
    pub(crate) fn note_lapse(&mut self, source: Ref, lapse: impl Fn(&Context) -> Lapses) {
        for item in self.stack.iter_mut().chain(&mut self.waiting).filter(|item| item.context.this == Some(source)) {
            let lapse = lapse(&item.context);
            item.context.lapses |= lapse;
        }
    }

    /// A spell or ability on the stack, or a trigger that is waiting to go there.
    pub(crate) fn stack_item(&self, id: Thing) -> Option<&StackItem> {
        self.stack.iter().rev().chain(&self.waiting).find(|item| item.id == id)
    }

    pub(crate) fn stack_item_mut(&mut self, id: Thing) -> Option<&mut StackItem> {
        self.stack.iter_mut().rev().find(|item| item.id == id)
    }

    pub(crate) fn next_ability(&mut self) -> Thing {
        self.progress.abilities += 1;
        self.touched_stack();
        Thing::Ability(AbilityId(self.progress.abilities - 1))
    }
}
