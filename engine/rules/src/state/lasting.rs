//! What resolved spells and abilities have left behind: continuous effects (611.2) and delayed triggers (603.7).

use std::sync::Arc;

use super::{Context, Game, InForce, News, Reads, Ref, Thing};
use crate::card::{Characteristics, Key, Swap, Watches};
use crate::interface::PlayerId;
use crate::language::{Change, Condition, Continuous, Cost, On, Triggered};
use crate::state::Seats;

#[derive(Clone, Debug)]
pub(crate) struct Lasting {
    pub effect: LastingEffect,
    pub context: Arc<Context>,
    /// Also its identity.
    pub timestamp: u32,
    pub expiry: Expiry,
}

#[derive(Clone, Debug)]
pub(crate) enum LastingEffect {
    Copy {
        objects: Vec<Ref>,
        values: Arc<Characteristics>,
    },
    /// 730.2a. The layers work the values out anew from the components.
    Merge {
        permanent: Ref,
        values: Arc<Characteristics>,
    },
    /// `fixed` has the numbers and players of the changes, two for each, as they were on resolution.
    Modify {
        objects: Vec<Ref>,
        changes: &'static [Change],
        fixed: Vec<[i32; 2]>,
    },
    /// A rule or a replacement. A prevention shield has so much left, and a permission so many uses.
    Other {
        effect: &'static Continuous,
        left: u32,
    },
    Reword {
        objects: Vec<Ref>,
        swap: Swap,
    },
    /// 701.19a.
    Regeneration(Ref),
}

/// When something ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Expiry {
    Never,
    EndOfTurn,
    EndOfCombat,
    TurnOf(PlayerId),
    /// It becomes `EndOfTurn` when that player's next turn begins.
    EndOfTurnOf(PlayerId),
    /// Like `EndOfTurnOf`, but it has no effect until then.
    Dormant(PlayerId),
    UpkeepOf(PlayerId),
    EndStepOf(PlayerId),
    UntapStepOf(Thing),
    While(&'static Condition),
    /// 116.2c.
    Paid(&'static Cost),
}

#[derive(Clone, Debug)]
pub(crate) struct Delayed {
    pub trigger: &'static Triggered,
    pub context: Arc<Context>,
    /// Also its identity.
    pub timestamp: u32,
    pub expiry: Expiry,
    pub fires: Firing,
}

/// 603.7b: how often a delayed trigger triggers before it expires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Firing {
    Once,
    EachTime,
}

impl LastingEffect {
    /// The objects that it is fixed to.
    pub fn objects(&self) -> &[Ref] {
        match self {
            Self::Copy { objects, .. } | Self::Modify { objects, .. } | Self::Reword { objects, .. } => objects,
            Self::Regeneration(object) | Self::Merge { permanent: object, .. } => std::slice::from_ref(object),
            Self::Other { .. } => &[],
        }
    }
}

impl Game {
    pub(crate) fn push_lasting(&mut self, lasting: Lasting) {
        self.take_in(&lasting);
        self.lasting.0.push(lasting);
    }

    pub(crate) fn remove_lasting_if(&mut self, is_over: impl Fn(&Self, &Lasting) -> bool) {
        let mut lasting = std::mem::take(&mut self.lasting.0);
        lasting.retain(|it| {
            !is_over(self, it) || {
                self.take_in(it);
                false
            }
        });
        self.lasting.0 = lasting;
    }

    /// Tells the index of an effect that begins or ends.
    fn take_in(&mut self, lasting: &Lasting) {
        match &lasting.effect {
            LastingEffect::Modify { objects, .. } => {
                for &object in objects {
                    if self.is_live(object) {
                        self.unsettle(object.id);
                    }
                }
            }
            LastingEffect::Other { .. } => {
                self.unsettle_rules();
                self.touched_in(Reads::RULES);
            }
            LastingEffect::Regeneration(_) => self.touched(),
            LastingEffect::Copy { .. } | LastingEffect::Merge { .. } | LastingEffect::Reword { .. } => self.changed(),
        }
        if matches!(lasting.expiry, Expiry::While(_)) {
            self.unsettle_rules();
        }
    }

    pub(crate) fn take_lasting(&mut self, place: usize) -> Lasting {
        let lasting = self.lasting.0.remove(place);
        self.take_in(&lasting);
        lasting
    }

    pub(crate) fn lasting_mut(&mut self, place: usize) -> &mut Lasting {
        // The index shares the contexts, and must take a new one.
        self.index.in_force.clear();
        self.index.are_rules_spoilt = true;
        self.changed();
        &mut self.lasting.0[place]
    }

    /// Ends the effect or delayed trigger with this timestamp at once, even for the rest of a batch of events.
    pub(crate) fn end_effect(&mut self, timestamp: u32) {
        self.remove_lasting_if(|_, lasting| lasting.timestamp == timestamp);
        self.remove_delayed_if(|_, delayed| delayed.timestamp == timestamp);
        if let Some(place) = self.index.in_force.iter().position(|other| other.key() == Key::Lasting(timestamp)) {
            self.index.in_force.remove(place);
            self.index.are_rules_spoilt = true;
        }
    }

    /// How much a prevention shield has left, which the index does not keep.
    pub(crate) fn shield_left(&mut self, origin: &InForce) -> Option<&mut u32> {
        self.lasting.0.iter_mut().find_map(|lasting| match &mut lasting.effect {
            LastingEffect::Other { left, .. } if Key::Lasting(lasting.timestamp) == origin.key() => Some(left),
            _ => None,
        })
    }

    /// As a player's turn begins, what was waiting for it comes to last until it ends.
    pub(crate) fn start_expiring(&mut self, player: PlayerId) {
        let team: Seats = self.team(player).collect();
        let mut has_woken = false;
        let expiries = self
            .lasting
            .0
            .iter_mut()
            .map(|it| &mut it.expiry)
            .chain(self.delayed.0.iter_mut().map(|it| &mut it.expiry));
        for expiry in
            expiries.filter(|it| matches!(it, Expiry::EndOfTurnOf(whose) | Expiry::Dormant(whose) if team.has(*whose)))
        {
            has_woken |= matches!(expiry, Expiry::Dormant(_));
            *expiry = Expiry::EndOfTurn;
        }
        if has_woken {
            self.unsettle_rules();
            self.changed();
        }
    }

    pub(crate) fn push_delayed(&mut self, delayed: Delayed) {
        let watched = delayed.trigger.watched();
        self.index.watched.add(watched);
        self.index.ever_watches.add(watched);
        if matches!(delayed.expiry, Expiry::While(_)) {
            self.index.readers.of_rules |= Reads::STATE;
            self.sum_up_reads();
        }
        if watched.all & On::AddsMana.kinds() != 0 {
            self.progress.news = News::ALL;
        }
        self.delayed.0.push(delayed);
    }

    /// The index may go on expecting what they watched. It says whether there were any.
    pub(crate) fn remove_delayed_if(&mut self, is_over: impl Fn(&Self, &Delayed) -> bool) -> bool {
        let mut delayed = std::mem::take(&mut self.delayed.0);
        let removed = delayed.extract_if(.., |it| is_over(self, it)).count();
        self.delayed.0 = delayed;
        if removed > 0 && self.index.watched.all & On::AddsMana.kinds() != 0 {
            self.progress.news = News::ALL;
        }
        removed > 0
    }
}
