//! The tests of a filter that turn most objects away, in a form that takes a few instructions for each.

use super::Scope;
use crate::card::Characteristics;
use crate::language::{Filter, Select};
use crate::state::{Object, Reads, Seats};
use crate::vocabulary::{Subtype, Types};

pub(super) struct Sieve {
    /// An object has one of these types, unless there are none.
    types: Types,
    subtype: Option<Subtype>,
    controllers: Seats,
    owners: Seats,
    /// The places of the tests that it leaves to others.
    others: smallvec::SmallVec<[u16; 8]>,
}

impl Sieve {
    #[inline(always)]
    pub fn passes_players(&self, object: &Object) -> bool {
        self.controllers.has(object.controller) && self.owners.has(object.owner)
    }

    #[inline(always)]
    pub fn passes_types(&self, chars: &Characteristics) -> bool {
        (chars.types.intersects(self.types) || self.types.is_empty())
            && self.subtype.is_none_or(|subtype| chars.subtypes.contains(subtype))
    }

    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = usize> {
        self.others.iter().map(|&place| place.into())
    }
}

/// The card types, if all that a filter asks for is one of them.
#[inline(always)]
fn as_types(filter: &Filter) -> Option<Types> {
    let any = if let Filter::Or(any) = filter { any } else { std::slice::from_ref(filter) };
    let add = |all: Types, one: &Filter| if let Filter::Type(kind) = one { Some(all | (*kind).into()) } else { None };
    any.iter().try_fold(Types::EMPTY, add).filter(|types| !types.is_empty())
}

impl Scope<'_> {
    /// The players whom a filter plainly names.
    #[inline(always)]
    fn seats(&self, who: &Filter) -> Option<Seats> {
        match who {
            Filter::You => Some(self.you.into()),
            Filter::Is(Select::Actor) => Some(self.actor.into()),
            Filter::Opponent if !self.game.has_teams() => Some(Seats::all_but(self.you)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn sieve(&self, tests: &[Filter]) -> Sieve {
        let (all, others) = (Seats::EVERYBODY, Default::default());
        let mut sieve = Sieve { types: Types::EMPTY, subtype: None, controllers: all, owners: all, others };
        // A hunt has to see each test made in its turn.
        let is_hunt = self.game.tracked.is_some();
        for (place, test) in (0..).zip(tests) {
            match test {
                _ if is_hunt && place > 0 => sieve.others.push(place),
                Filter::ControlledBy(who)
                    if !is_hunt
                        && sieve.controllers == all
                        && let Some(seats) = self.seats(who) =>
                {
                    self.read(Reads::CONTROL);
                    sieve.controllers = seats;
                }
                Filter::OwnedBy(who)
                    if !is_hunt
                        && sieve.owners == all
                        && let Some(seats) = self.seats(who) =>
                {
                    sieve.owners = seats
                }
                Filter::Subtype(subtype) if sieve.subtype.is_none() => {
                    self.read(Reads::SUBTYPES);
                    sieve.subtype = Some(*subtype);
                }
                _ if sieve.types.is_empty()
                    && let Some(types) = as_types(test) =>
                {
                    self.read(Reads::CARD_TYPES);
                    sieve.types = types;
                }
                _ => sieve.others.push(place),
            }
        }
        sieve
    }
}
