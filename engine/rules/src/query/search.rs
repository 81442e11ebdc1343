//! Finding the things that match a filter.

use super::sieve::Sieve;
use super::{Ghost, Scope};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Filter, Select};
use crate::state::{Facts, Gauge, Reads, Ref, Thing, Things};
use crate::vocabulary::{Word, Zone, Zones};
use easy_ext::ext;

/// Where the things that match a filter can be: a bit for each zone, one for players and one for abilities.
#[derive(Clone, Copy)]
pub(crate) struct Domain(u16);

impl Domain {
    const ZONES: u16 = (1 << Zone::COUNT) - 1;
    const BATTLEFIELD: u16 = 1 << Zone::Battlefield as u16;
    /// The filter has no [`Filter::anchor`].
    const LOOSE: u16 = 1 << 13;
    const PLAYERS: u16 = 1 << 14;
    const ABILITIES: u16 = 1 << 15;

    fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }

    /// 400.11c: only a filter that says so looks outside the game.
    pub fn zones(self) -> Zones {
        let named = self.0 & Self::ZONES;
        if named == Self::ZONES { Zones::ALL } else { Zones::from_bits(named as u8) }
    }
}

#[ext(Searchable)]
pub(crate) impl Filter {
    #[inline(always)]
    fn domain(&self) -> Domain {
        Domain(match self {
            Self::In(zone) => Domain::LOOSE | 1 << *zone as u16,
            Self::Player | Self::You | Self::Opponent => Domain::LOOSE | Domain::PLAYERS,
            Self::Ability(_) => Domain::LOOSE | Domain::ABILITIES,
            Self::Is(_) => !Domain::LOOSE,
            Self::And(all) => Self::common_domain(all),
            Self::Or(all) => Self::joint_domain(all),
            _ => u16::MAX,
        })
    }

    fn common_domain(all: &[Filter]) -> u16 {
        let mut bits = u16::MAX;
        for filter in all {
            bits &= filter.domain().0;
        }
        bits
    }

    fn joint_domain(all: &[Filter]) -> u16 {
        all.iter().fold(Domain::LOOSE, |bits, filter| bits | filter.domain().0)
    }
}

impl Scope<'_> {
    /// Calls `visit` on each thing that matches until it returns true, and says whether it did.
    pub fn any(&self, filter: &Filter, mut visit: impl FnMut(Thing) -> bool) -> bool {
        self.search(filter, &mut visit)
    }

    fn search(&self, filter: &Filter, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let (game, domain) = (self.game, filter.domain());
        if let Some(select) = (!domain.has(Domain::LOOSE)).then(|| filter.anchor()).flatten() {
            if select.is_of_the_past() {
                return self.search_the_past(filter, select, visit);
            }
            let things = if matches!(select, Select::Sources) { self.named(select) } else { self.current(select) };
            return things.iter().any(|&thing| self.matches(filter, thing) && visit(thing));
        }
        if self.is_probed() {
            self.read(if domain.has(Domain::ABILITIES) { Reads::ANYWHERE } else { Reads::of_zones(domain.zones()) });
            if domain.has(Domain::BATTLEFIELD) {
                self.read(Reads::of_search(filter));
            }
            if domain.zones().contains(Zone::Hand) {
                self.read(Reads::HANDS);
            }
        }
        if domain.0 == Domain::LOOSE | Domain::BATTLEFIELD {
            return self.search_among(filter, None, visit);
        }
        game.consult(|| domain.has(Domain::ABILITIES).then_some(Gauge::Stack));
        if domain.has(Domain::PLAYERS) {
            let takes_any = game.tracked.is_none()
                && matches!(filter, Filter::Or(any) if matches!(any.first(), Some(Filter::Player)));
            for player in game.players_from(game.turn.active).map(Thing::from) {
                if (takes_any || self.matches(filter, player)) && visit(player) {
                    return true;
                }
            }
        }
        let mut abilities = game.stack.iter().map(|item| item.id).filter(|id| id.object().is_none());
        let owners = self.sole_owner(filter).map_or(&game.players[..], |owner| std::slice::from_ref(game.seat(owner)));
        let mut test_all =
            |ids: Option<&[ObjectId]>| ids.is_none_or(|ids| !ids.is_empty()) && self.search_among(filter, ids, visit);
        domain.zones().iter().any(|zone| match zone {
            Zone::Battlefield => test_all(None),
            Zone::Hand => owners.iter().any(|player| test_all(Some(&player.hand))),
            Zone::Graveyard => owners.iter().any(|player| test_all(Some(&player.graveyard))),
            Zone::Library => {
                owners.iter().any(|it| test_all(Some(&it.library.iter().rev().copied().collect::<Vec<_>>())))
            }
            Zone::Exile => test_all(Some(&game.exile)),
            Zone::Outside => game.any_in(zone, |id| game.can_be_fetched(id) && test_all(Some(&[id]))),
            _ => game.any_in(zone, |id| test_all(Some(&[id]))),
        }) || (domain.has(Domain::ABILITIES)
            && abilities.any(|ability| self.matches(filter, ability) && visit(ability)))
    }

    /// The one player whose cards can match, if the filter plainly says so.
    #[inline]
    fn sole_owner(&self, filter: &Filter) -> Option<PlayerId> {
        let Filter::And(all) = filter else { return None };
        let [Filter::In(Zone::Hand | Zone::Graveyard | Zone::Library), rest @ ..] = &all[..] else { return None };
        rest.iter().find_map(|test| match test {
            Filter::OwnedBy(who) if matches!(**who, Filter::You) => Some(self.you),
            Filter::OwnedBy(who) if matches!(**who, Filter::Is(Select::Actor)) => Some(self.actor),
            _ => None,
        })
    }

    /// Searches some objects in one zone, or else the battlefield.
    #[inline(never)]
    fn search_among(&self, filter: &Filter, ids: Option<&[ObjectId]>, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let filter = match filter {
            Filter::Or(any) if let [Filter::Player, others] = &any[..] => others,
            _ => filter,
        };
        let all = filter.conjuncts();
        // Everything here is in the zone that is searched, unless it is being imagined somewhere else.
        let rest = if let [Filter::In(_), rest @ ..] = all { rest } else { all };
        let (sieve, game) = (self.sieve(rest), self.game);
        let is_imagined = |it: &&Ghost<'_>| {
            game.is_live(it.what)
                && !(std::ptr::eq(it.object, &game[it.what.id]) && std::ptr::eq(it.chars, game.chars(it.what.id)))
        };
        let imagined = self.ghost.filter(is_imagined).map_or(ObjectId(u32::MAX), |it| it.what.id);
        let mut admit = |id: ObjectId| {
            let what = game.refer(id);
            let matches = if id == imagined {
                self.matches_all(all, what)
            } else {
                sieve.is_whole() || self.passes_others(&sieve, rest, id)
            };
            matches && visit(what.into())
        };
        if ids.is_none() && !game.index.stale && game.takes_shortcuts() {
            // The brief list turns most permanents away with no look at them.
            let mut listed = game.index.permanents.iter();
            listed
                .any(|it| ((sieve.passes_listed(it) && sieve.passes(game, it.id)) || it.id == imagined) && admit(it.id))
        } else {
            ids.unwrap_or(&game.battlefield).iter().any(|&id| (sieve.passes(game, id) || id == imagined) && admit(id))
        }
    }

    #[inline(never)]
    fn passes_others(&self, sieve: &Sieve, tests: &[Filter], id: ObjectId) -> bool {
        let facts = Facts { object: &self.game[id], chars: self.game.chars(id), live: true, detail: None };
        let what = Ref { id, stamp: facts.object.stamp };
        sieve.others_pass(tests, |test| self.object_matches(test, what, &facts))
    }

    #[inline(never)]
    fn matches_all(&self, tests: &[Filter], what: Ref) -> bool {
        let facts = self.facts(what);
        tests.iter().all(|test| self.object_matches(test, what, &facts))
    }

    pub fn all(&self, filter: &Filter) -> Things {
        let mut all = Things::new();
        self.any(filter, |thing| {
            if all.len() == all.inline_size() {
                all.grow(16);
            }
            all.push(thing);
            false
        });
        all
    }

    pub(super) fn count(&self, filter: &Filter) -> usize {
        let mut count = 0;
        self.any(filter, |_| {
            count += 1;
            false
        });
        count
    }

    /// How many cards there are in "your" library, if that is what a filter asks for.
    pub(super) fn count_own_cards(&self, filter: &Filter) -> Option<usize> {
        let is_of_library = |test: &Filter| {
            matches!(test, Filter::In(Zone::Library) | Filter::Card)
                || matches!(test, Filter::OwnedBy(who) if matches!(**who, Filter::You))
        };
        let is_plain = self.ghost.is_none() && self.game.progress.strays.is_empty() && self.game.takes_shortcuts();
        let owner = self.sole_owner(filter).filter(|_| is_plain && filter.conjuncts().iter().all(is_of_library))?;
        self.read(Reads::of_zone(Zone::Library));
        Some(self.game.seat(owner).library.len())
    }
}
