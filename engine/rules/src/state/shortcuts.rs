//! The one switch for every shortcut and cache.
//!
//! Most shortcuts ask a summary whether there could be anything to do, and a summary may always err towards "yes". So
//! with the switch off each summary says yes to everything, which costs nothing while it is on. Any other shortcut asks
//! [`Game::takes_shortcuts`].

use super::{Bending, Game, Index, Reads, Seats, Sway};
use crate::card::{Characteristics, Has, Roles, Sorts, Watched};
use crate::language::{Kinds, On};
use crate::vocabulary::{ManaTypes, Zone, Zones};

/// Whether a game takes shortcuts. It must play the same either way, so a difference is a fault in one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shortcuts {
    /// It keeps what it has worked out, and skips what cannot matter.
    #[default]
    On,
    /// It works everything out from scratch and in full, which is many times slower.
    Off,
}

const EVERY_EVENT: Watched = Watched { all: Kinds::MAX, of_others: Kinds::MAX, beforehand: Kinds::MAX };

static EVERY_ROLE: Roles = Roles {
    triggers: EVERY_EVENT,
    statics: Zones::ALL.with_index(Zone::Outside as usize),
    watches: Zones::ALL,
    activates: Zones::ALL,
    taps_for: ManaTypes::ALL,
    has: Has::all(),
};

impl Game {
    #[inline(always)]
    pub(crate) fn takes_shortcuts(&self) -> bool {
        self.shortcuts == Shortcuts::On
    }

    /// The roles for which it is worth going through an object's abilities.
    #[inline(always)]
    pub(crate) fn possible_roles<'a>(&self, chars: &'a Characteristics) -> &'a Roles {
        if self.takes_shortcuts() { &chars.roles } else { &EVERY_ROLE }
    }
}

impl Index {
    /// Makes every summary allow for anything, and any change make the whole index stale.
    #[cold]
    pub(crate) fn rule_nothing_out(&mut self) {
        self.expect(&EVERY_ROLE);
        (self.reads, self.reach) = (Reads::all(), Zones::ALL);
        (self.readers.of_all, self.readers.are_entangled) = (Reads::all(), true);
        (self.has_set_aside, self.has_flip_cards, self.stolen) = (true, true, true);
        // A ban on activating changes which of several equal payments is made, so that one is always known exactly.
        (self.forbids, self.bends_casting) = (self.forbids | !On::Activates.kinds(), true);
        (self.adds_ways_to_pay, self.shows_hands) = (true, true);
        (self.watched, self.state_triggers, self.controls_players) = (EVERY_EVENT, true, true);
        (self.permissions.zones, self.permissions.whole_zones) = (Zones::ALL | Zone::Outside.into(), Zones::ALL);
        (self.sorts, self.has_altered_cards) = (Sorts::all(), true);
        (self.permissions.holders, self.permissions.is_for_cards_of_others) = (Seats::EVERYBODY, true);
        self.sway = Sway { writes: Reads::all(), on_entering: true, hastens: true, cheapens: true };
        let all = Seats::EVERYBODY;
        self.on_spells = Bending { priced: all, hastened: all, discounted: all, discount: u32::MAX };
        self.on_abilities = self.on_spells;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Action, Answer, Card, Decider, Halt, ObjectId, Placement, PlayerId, PlayerSetup, Question, Setup, Zone,
    };

    struct Passive;

    impl Decider for Passive {
        fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
            Ok(Answer::Auto)
        }
    }

    #[test]
    fn a_change_that_the_caches_missed_is_noticed_only_without_shortcuts() {
        for (shortcuts, zone) in [(Shortcuts::On, Some(Zone::Battlefield)), (Shortcuts::Off, Some(Zone::Graveyard))] {
            let mut setup =
                Setup { players: vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")], ..Setup::default() };
            let soldier = Card::token("1/1 white Soldier creature").unwrap();
            setup.objects.push(Placement::new(soldier, PlayerId(0), Zone::Battlefield));
            let mut game = Game::from_setup(&setup).unwrap();
            game.set_shortcuts(shortcuts);
            game.start(&mut Passive).unwrap();
            game.object_mut(ObjectId(0)).damage = 1;
            (0..2).for_each(|seat| game.act(PlayerId(seat), &Action::Pass, &mut Passive).unwrap());
            assert_eq!(game.zone_of(ObjectId(0)), zone);
        }
    }
}
