//! What a spell or ability knows: its source, its choices, its trigger event and the results so far.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Arrival, Batch, Pick, Ref, Thing, Things, copied};
use crate::card::{Grant, Held, Key};
use crate::interface::PlayerId;
use crate::vocabulary::{Color, Colors, Counter, ManaTypes, Subtype, Type};

#[derive(Debug)]
pub(crate) struct Context {
    /// The source. The game's own triggers have none.
    pub this: Option<Ref>,
    pub you: PlayerId,
    pub actor: PlayerId,
    pub grant: Option<Grant>,
    /// The [`Held::key`] of the ability.
    pub key: Key,
    pub x: Option<u32>,
    /// The time at which it was activated or triggered.
    pub since: u32,
    /// The mode being carried out, with its legal targets.
    pub pick: Pick,
    pub vars: Vec<Done>,
    pub paid: Things,
    pub trigger_event: TriggerEvent,
    /// 400.7: the zone changes that it can follow, old and new.
    pub moved: SmallVec<[(Ref, Ref); 1]>,
    pub named: Option<Naming>,
    /// 805.9: which player of the active team it means.
    pub singled_out: Option<PlayerId>,
    /// Objects chosen for a cost ahead of paying it, which answer the next choice.
    pub picked: Option<Things>,
    /// How the next coin has fallen, if it was thrown together with others.
    pub thrown: Option<Throw>,
    /// The entry that a replacement effect is modifying.
    pub arrival: Option<Box<Arrival>>,
    /// 101.4: while several players decide on a payment, this one's part waits here to happen along with theirs. So
    /// do the tokens that a replacement effect adds to an event.
    pub held_back: Option<Box<Batch>>,
    /// 106.12: it is a mana ability with {T} in its cost, and has not added mana yet.
    pub tapping_for_mana: bool,
    pub lapses: Lapses,
}

bitflags::bitflags! {
    /// 611.2b: what has stopped being true of an ability's source, if only for a moment, while it waited to resolve.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Lapses: u8 {
        const TAPPED = 1;
        /// The ability's controller controls it.
        const CONTROLLED = 1 << 1;
    }
}

/// The result of an instruction.
#[derive(Debug, Default)]
pub(crate) struct Done {
    pub things: Things,
    pub amount: i32,
    pub did: bool,
    /// The actors who carried it out, one bit each. It is filled in as the result is bound.
    pub doers: u32,
    /// Whether what was done to the things was to reveal them.
    pub is_reveal: bool,
}

/// The parties of the event that triggered an ability, or that is being replaced.
#[derive(Clone, Debug, Default)]
pub(crate) struct TriggerEvent {
    pub subjects: Things,
    pub others: Things,
    pub player: Option<PlayerId>,
    pub amount: i32,
    pub mana: ManaTypes,
    /// How many of the turn's events came before it, or before a spell or ability that has none was put on the stack.
    pub after: u32,
}

/// How a coin has fallen, along with those that an effect adds so that all but one are ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Throw {
    /// All were won or heads, or none was.
    Alike(bool),
    Split,
}

/// Something that a player has named.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Naming {
    Color(Color),
    Colors(Colors),
    Counter(Counter),
    Subtype(Subtype),
    Type(Type),
    Card(Arc<str>),
    Player(PlayerId),
    Word(&'static str),
}

impl Done {
    pub fn things(things: Things) -> Self {
        Self { amount: things.len() as i32, did: !things.is_empty(), things, doers: 0, is_reveal: false }
    }

    pub fn objects(objects: impl IntoIterator<Item = Ref>) -> Self {
        Self::things(objects.into_iter().map(Thing::from).collect())
    }

    pub fn amount(amount: i32) -> Self {
        Self { amount, did: true, ..Self::default() }
    }

    /// It was carried out, and there is no more to tell.
    pub fn carried_out() -> Self {
        Self::amount(1)
    }

    pub fn did(did: bool) -> Self {
        Self { amount: did.into(), did, ..Self::default() }
    }

    pub fn merge(&mut self, other: Self) {
        if !other.things.is_empty() {
            self.is_reveal = other.is_reveal && (self.is_reveal || self.things.is_empty());
        }
        other.things.iter().for_each(|&thing| self.things.push(thing));
        self.amount = self.amount.saturating_add(other.amount);
        self.did |= other.did;
        self.doers |= other.doers;
    }
}

/// Most of its lists are empty, and this is much quicker about those than a derived clone.
impl Clone for Context {
    fn clone(&self) -> Self {
        Self {
            pick: self.pick.clone(),
            vars: if self.vars.is_empty() { Vec::new() } else { self.vars.clone() },
            paid: copied(&self.paid),
            trigger_event: TriggerEvent {
                subjects: copied(&self.trigger_event.subjects),
                others: copied(&self.trigger_event.others),
                ..self.trigger_event
            },
            moved: if self.moved.is_empty() { SmallVec::new() } else { SmallVec::from_slice(&self.moved) },
            named: self.named.clone(),
            picked: self.picked.clone(),
            arrival: self.arrival.clone(),
            held_back: None,
            ..*self
        }
    }
}

impl Clone for Done {
    fn clone(&self) -> Self {
        Self { things: copied(&self.things), ..*self }
    }
}

impl Context {
    pub const fn new(this: Option<Ref>, you: PlayerId) -> Self {
        let trigger_event = TriggerEvent {
            subjects: Things::new_const(),
            others: Things::new_const(),
            player: None,
            amount: 0,
            mana: ManaTypes::EMPTY,
            after: 0,
        };
        Self {
            this,
            you,
            actor: you,
            grant: None,
            key: Key::None,
            x: None,
            since: u32::MAX,
            pick: Pick::new(0),
            vars: Vec::new(),
            paid: Things::new_const(),
            trigger_event,
            moved: SmallVec::new_const(),
            named: None,
            singled_out: None,
            picked: None,
            thrown: None,
            arrival: None,
            held_back: None,
            tapping_for_mana: false,
            lapses: Lapses::empty(),
        }
    }

    pub fn of_ability(this: Ref, you: PlayerId, held: Held) -> Self {
        Self { grant: held.grant, key: held.key(), ..Self::new(Some(this), you) }
    }

    pub fn bind(&mut self, var: u8, mut done: Done) {
        if done.did && done.doers == 0 {
            done.doers = 1 << self.actor.0;
        }
        while self.vars.len() <= var.into() {
            self.vars.push(Done::default());
        }
        self.vars[usize::from(var)] = done;
    }

    /// Whether it refers to this very thing.
    pub fn mentions(&self, thing: Thing) -> bool {
        let is_followed = |object: Ref| {
            self.this == Some(object) || self.moved.iter().any(|&(old, new)| old == object || new == object)
        };
        thing.object().is_some_and(is_followed)
            || [&self.paid, &self.trigger_event.subjects, &self.trigger_event.others]
                .iter()
                .any(|list| list.contains(&thing))
            || self.pick.targets.iter().any(|list| list.contains(&thing))
            || self.vars.iter().any(|done| done.things.contains(&thing))
    }
}
