//! The tests of a filter that turn most objects away, in a form that takes a few instructions for each.

use super::Scope;
use crate::interface::ObjectId;
use crate::language::{Filter, Select};
use crate::state::{Game, Listed, Nature, Reads, Seats};
use crate::vocabulary::{Colors, Subtype, Types};

pub(super) struct Sieve {
    /// An object has one of these types, unless there are none.
    types: Types,
    /// It has none of these.
    barred: Types,
    /// It has all of these.
    colors: Colors,
    subtype: Option<Subtype>,
    /// One bit for each that it may have.
    natures: u8,
    except: ObjectId,
    controllers: Seats,
    owners: Seats,
    /// The tests that it leaves to others, one bit each. The last bit stands for all the rest.
    others: u32,
}

const NO_OBJECT: ObjectId = ObjectId(u32::MAX);
const LAST: usize = u32::BITS as usize - 1;

const fn bit(nature: Nature) -> u8 {
    1 << nature as u8
}

impl Sieve {
    #[inline(always)]
    pub fn passes_listed(&self, permanent: &Listed) -> bool {
        self.controllers.has(permanent.controller) && self.passes_types(permanent.types)
    }

    #[inline(always)]
    pub fn passes(&self, game: &Game, id: ObjectId) -> bool {
        let object = &game[id];
        if !self.controllers.has(object.controller) {
            return false;
        }
        let chars = game.chars(id);
        self.passes_types(chars.types)
            && self.subtype.is_none_or(|subtype| chars.subtypes.contains(subtype))
            && (self.colors - chars.colors).is_empty()
            && self.owners.has(object.owner)
            && self.natures & bit(object.nature) != 0
            && id != self.except
    }

    #[inline(always)]
    fn passes_types(&self, types: Types) -> bool {
        (types.intersects(self.types) || self.types.is_empty()) && !types.intersects(self.barred)
    }

    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.others == 0
    }

    /// Whether all the tests pass that it leaves to others.
    #[inline(always)]
    pub fn others_pass(&self, tests: &[Filter], passes: impl Fn(&Filter) -> bool) -> bool {
        let mut bits = self.others;
        while bits != 0 {
            let place = bits.trailing_zeros() as usize;
            if !tests[place..if place == LAST { tests.len() } else { place + 1 }].iter().all(&passes) {
                return false;
            }
            bits &= bits - 1;
        }
        true
    }
}

/// The card types, if all that a filter asks for is one of them.
#[inline(always)]
fn as_types(any: &[Filter]) -> Option<Types> {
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
        let (all, none) = (Seats::EVERYBODY, Types::EMPTY);
        let mut sieve = Sieve {
            types: none,
            barred: none,
            colors: Colors::EMPTY,
            subtype: None,
            natures: u8::MAX,
            except: NO_OBJECT,
            controllers: all,
            owners: all,
            others: 0,
        };
        // A hunt has to see each test made in its turn.
        let (is_hunt, mut reads) = (self.game.tracked.is_some(), Reads::empty());
        for (place, test) in tests.iter().enumerate() {
            match test {
                _ if place >= LAST
                    || (is_hunt
                        && (place > 0 || !matches!(test, Filter::Type(_) | Filter::Or(_) | Filter::Subtype(_)))) =>
                {
                    sieve.others |= 1 << place.min(LAST)
                }
                Filter::Type(kind) if sieve.types.is_empty() => {
                    (sieve.types, reads) = ((*kind).into(), reads | Reads::CARD_TYPES)
                }
                Filter::Or(any)
                    if sieve.types.is_empty()
                        && let Some(types) = as_types(any) =>
                {
                    (sieve.types, reads) = (types, reads | Reads::CARD_TYPES)
                }
                Filter::ControlledBy(who)
                    if sieve.controllers == all
                        && let Some(seats) = self.seats(who) =>
                {
                    (sieve.controllers, reads) = (seats, reads | Reads::CONTROL)
                }
                Filter::OwnedBy(who)
                    if sieve.owners == all
                        && let Some(seats) = self.seats(who) =>
                {
                    sieve.owners = seats
                }
                Filter::Subtype(subtype) if sieve.subtype.is_none() => {
                    (sieve.subtype, reads) = (Some(*subtype), reads | Reads::SUBTYPES)
                }
                Filter::Color(color) => (sieve.colors, reads) = (sieve.colors | (*color).into(), reads | Reads::COLORS),
                Filter::Card => sieve.natures &= bit(Nature::Card) | bit(Nature::Melded),
                Filter::Token => sieve.natures &= bit(Nature::Token),
                Filter::Not(inner) => match **inner {
                    Filter::Type(kind) => {
                        (sieve.barred, reads) = (sieve.barred | kind.into(), reads | Reads::CARD_TYPES)
                    }
                    Filter::Token => sieve.natures &= !bit(Nature::Token),
                    Filter::Is(Select::This) if self.context.moved.is_empty() => {
                        sieve.except =
                            self.this.filter(|&this| self.game.is_live(this)).map_or(NO_OBJECT, |this| this.id);
                    }
                    _ => sieve.others |= 1 << place,
                },
                _ => sieve.others |= 1 << place,
            }
        }
        self.read(reads);
        sieve
    }
}
