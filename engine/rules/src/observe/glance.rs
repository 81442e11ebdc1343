//! The few facts that a bot weighs, which cost a small part of what a view does.

use crate::interface::{Entity, ObjectId, PlayerId};
use crate::state::{Flags, Game, Nature, Thing};
use crate::vocabulary::{Counter, Keywords, Types, Zone};

/// An object in brief. Each field means what it does in [`crate::ObjectView`].
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Glance {
    pub id: ObjectId,
    pub name: &'static str,
    pub zone: Zone,
    pub owner: PlayerId,
    pub controller: PlayerId,
    pub token: bool,
    pub mana_value: u32,
    pub types: Types,
    pub keywords: Keywords,
    pub power: i32,
    pub toughness: i32,
    pub damage: u32,
    pub loyalty: u32,
    pub tapped: bool,
    pub attacking: Option<Entity>,
    pub blocking: bool,
    pub attached_to: Option<Entity>,
}

/// A player in brief.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct PlayerGlance<'a> {
    pub life: i32,
    pub poison: u32,
    pub hand: &'a [ObjectId],
    /// The top card is last.
    pub library: &'a [ObjectId],
    pub monarch: bool,
    pub lost: bool,
}

impl Game {
    /// An object that is in a zone, whoever may look at it.
    #[doc(hidden)]
    #[inline]
    pub fn glance(&self, id: ObjectId) -> Option<Glance> {
        let (zone, object, chars, what) = (self.zone_of(id)?, &self[id], self.chars(id), self.refer(id));
        let attack = object.is(Flags::ATTACKING).then(|| self.attack_of(what)).flatten();
        Some(Glance {
            id,
            name: chars.name,
            zone,
            owner: object.owner,
            controller: object.controller,
            token: object.nature == Nature::Token,
            mana_value: self.scope_of(None, self.turn.active).mana_value(what),
            types: chars.types,
            keywords: chars.keywords,
            power: chars.power.unwrap_or(0),
            toughness: chars.toughness.unwrap_or(0),
            damage: object.damage,
            loyalty: self.counters.count(id.into(), Counter::LOYALTY),
            tapped: object.is(Flags::TAPPED),
            attacking: attack.map(|attack| attack.defender.entity()),
            blocking: object.is(Flags::BLOCKING),
            attached_to: self.host(id).map(Thing::entity),
        })
    }

    /// One field of that.
    #[doc(hidden)]
    #[inline]
    pub fn glance_at_controller(&self, id: ObjectId) -> Option<PlayerId> {
        self.zone_of(id).map(|_| self[id].controller)
    }

    /// The permanents that are phased in, oldest first.
    #[doc(hidden)]
    pub fn glance_at_permanents(&self) -> impl Iterator<Item = Glance> {
        self.battlefield.iter().filter_map(|id| self.glance(*id))
    }

    /// How many of those there are.
    #[doc(hidden)]
    pub fn permanent_count(&self) -> usize {
        self.battlefield.len()
    }

    /// One player. It panics if there is no such seat.
    #[doc(hidden)]
    pub fn glance_at_player(&self, id: PlayerId) -> PlayerGlance<'_> {
        let player = self.seat(id);
        PlayerGlance {
            life: player.life,
            poison: self.counters.count(id.into(), Counter::POISON),
            hand: &player.hand,
            library: &player.library,
            monarch: self.monarch == Some(id),
            lost: player.lost,
        }
    }

    /// How many effects of spells and abilities are in force or waiting for their moment.
    #[doc(hidden)]
    pub fn effects_left_behind(&self) -> usize {
        self.lasting.len() + self.delayed.len()
    }
}
