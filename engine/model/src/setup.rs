//! The players and objects of a position. `Card` is whatever stands for a card: a scenario has names, and an engine has
//! definitions. As JSON, they leave out what is `false`, 0 or empty, so that an engine can refuse any field that it lacks.

use serde::{Deserialize, Serialize};

use crate::interface::{Entity, ObjectId, PlayerId};
use crate::vocabulary::{Counter, Mana, Zone};

/// A player in a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerSetup<Card> {
    /// The player's name.
    pub name: String,
    /// The life total.
    pub life: i32,
    /// Poison, energy and other counters.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub counters: Vec<(Counter, u32)>,
    /// Unspent mana.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub pool: Mana,
    /// Whether the player has the city's blessing.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub citys_blessing: bool,
    /// Whether the player is the monarch.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub monarch: bool,
    /// Whether the player has the initiative.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub initiative: bool,
    /// The name of the dungeon's room that the player's venture marker is in.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub room: Option<String>,
    /// The player's speed, or 0 if they have none.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub speed: u8,
    /// Lands played this turn.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub lands_played: u32,
    /// The combat damage that each commander has dealt to the player.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub commander_damage: Vec<(ObjectId, u32)>,
    /// The cards whose emblems the player has.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub emblems: Vec<Card>,
}

impl<Card> PlayerSetup<Card> {
    /// A player with 20 life and nothing else.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            life: 20,
            counters: Vec::new(),
            pool: Mana::NONE,
            citys_blessing: false,
            monarch: false,
            initiative: false,
            room: None,
            speed: 0,
            lands_played: 0,
            commander_damage: Vec::new(),
            emblems: Vec::new(),
        }
    }

    /// The same with its cards named in another way.
    pub fn map<Other>(self, find: impl FnMut(Card) -> Other) -> PlayerSetup<Other> {
        PlayerSetup {
            name: self.name,
            life: self.life,
            counters: self.counters,
            pool: self.pool,
            citys_blessing: self.citys_blessing,
            monarch: self.monarch,
            initiative: self.initiative,
            room: self.room,
            speed: self.speed,
            lands_played: self.lands_played,
            commander_damage: self.commander_damage,
            emblems: self.emblems.into_iter().map(find).collect(),
        }
    }
}

/// An object in a position.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement<Card> {
    /// The card, or the token's definition.
    pub card: Card,
    /// Where it is. The stack is not allowed.
    pub zone: Zone,
    /// Its controller.
    pub controller: PlayerId,
    /// Its owner.
    pub owner: PlayerId,
    /// Whether it is a token. With a card's definition, that makes it a token copy.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub token: bool,
    /// Whether it is its owner's commander.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub commander: bool,
    /// How often it has been cast from the command zone, if it is a commander.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub commander_casts: u8,
    /// Whether it has been revealed as its owner's companion, if it is outside the game.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub companion: bool,
    /// Whether it is monstrous.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub monstrous: bool,
    /// Whether it is renowned.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub renowned: bool,
    /// Whether it is solved.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub solved: bool,
    /// The level that it has gained as a Class.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub level: Option<u8>,
    /// Which face is up, from 0.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub face: u8,
    /// Makes this entry a melded permanent of `card` and this card. The two cards get ids after all the entries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub melded_with: Option<Card>,
    /// Whether it is tapped.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub tapped: bool,
    /// Whether it is face down.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub face_down: bool,
    /// Whether it has just come under its controller's control.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub summoning_sick: bool,
    /// The damage marked on it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub damage: u32,
    /// Its counters. With `None`, a planeswalker or Saga has its starting ones.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub counters: Option<Vec<(Counter, u32)>>,
    /// What it is attached to.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attached_to: Option<Entity>,
    /// What was chosen as it entered: a color, a type, a player's name or a card's English name.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub chosen: Option<String>,
    /// The permanent that exiled it. If that exiles only until it leaves, the card returns then.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub exiled_with: Option<ObjectId>,
}

impl<Card> Placement<Card> {
    /// A plain card in a zone of a player's.
    pub fn new(card: Card, player: PlayerId, zone: Zone) -> Self {
        Self {
            card,
            zone,
            controller: player,
            owner: player,
            token: false,
            commander: false,
            commander_casts: 0,
            companion: false,
            monstrous: false,
            renowned: false,
            solved: false,
            level: None,
            face: 0,
            melded_with: None,
            tapped: false,
            face_down: false,
            summoning_sick: false,
            damage: 0,
            counters: None,
            attached_to: None,
            chosen: None,
            exiled_with: None,
        }
    }

    /// The same with its cards named in another way.
    pub fn map<Other>(self, mut find: impl FnMut(Card) -> Other) -> Placement<Other> {
        Placement {
            card: find(self.card),
            zone: self.zone,
            controller: self.controller,
            owner: self.owner,
            token: self.token,
            commander: self.commander,
            commander_casts: self.commander_casts,
            companion: self.companion,
            monstrous: self.monstrous,
            renowned: self.renowned,
            solved: self.solved,
            level: self.level,
            face: self.face,
            melded_with: self.melded_with.map(find),
            tapped: self.tapped,
            face_down: self.face_down,
            summoning_sick: self.summoning_sick,
            damage: self.damage,
            counters: self.counters,
            attached_to: self.attached_to,
            chosen: self.chosen,
            exiled_with: self.exiled_with,
        }
    }
}
