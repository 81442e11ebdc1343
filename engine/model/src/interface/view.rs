//! The state of a game as plain data. Fields that have their default value are left out when it is stored.

use serde::{Deserialize, Serialize};

use super::{Alteration, Entity, Name, Named, ObjectId, PlayerId, Way};
use crate::vocabulary::{Colors, Counter, Daytime, Keyword, Keywords, Mana, ManaCost, Step, Subtypes, Types, Zone};

macro_rules! view {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
                pub struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "crate::is_default")] pub $field: $type,)*
        }
    };
}

view! {
    /// The whole table, hidden cards included.
    pub struct View {
        /// The turn, from 1. It is 0 during mulligans.
        pub turn: u32,
        /// Whose turn it is. Of a team, that is the player in its first seat.
        pub active: PlayerId,
        /// Where the turn is.
        pub step: Step,
        /// Who has priority, if anyone does.
        pub priority: Option<PlayerId>,
        /// The players, in turn order.
        pub players: Vec<PlayerView>,
        /// Every object outside the libraries, in order of id.
        pub objects: Vec<ObjectView>,
        /// The stack, top first.
        pub stack: Vec<StackView>,
        /// How the game ended, if it has.
        pub outcome: Option<Outcome>,
        /// Day or night, once it is either.
        pub daytime: Option<Daytime>,
    }
}

impl View {
    /// The object with this id, unless it is in a library or gone.
    pub fn object(&self, id: ObjectId) -> Option<&ObjectView> {
        self.objects.binary_search_by_key(&id, |object| object.id).ok().map(|place| &self.objects[place])
    }
}

view! {
    /// A player.
    pub struct PlayerView {
        /// The player's name.
        pub name: Name,
        /// The life total.
        pub life: i32,
        /// Poison, energy and other counters.
        pub counters: Vec<(Counter, u32)>,
        /// The library, top first.
        pub library: Vec<ObjectId>,
        /// The players who may see the top card of the library.
        pub top_seen_by: Vec<PlayerId>,
        /// Unspent mana.
        pub pool: Mana,
        /// Lands played this turn.
        pub lands_played: u32,
        /// Whether the player has the city's blessing.
        pub citys_blessing: bool,
        /// Whether the player is the monarch.
        pub monarch: bool,
        /// Whether the player has the initiative.
        pub initiative: bool,
        /// The room that the player's venture marker is in. Its dungeon is an object in the command zone.
        pub room: Option<Name>,
        /// The dungeons that the player has completed, in order.
        pub completed: Vec<Name>,
        /// The player's speed, or 0 if they have none.
        pub speed: u8,
        /// Whether the player has lost or left.
        pub lost: bool,
        /// The player who controls this one, and so makes their decisions (723).
        pub controlled_by: Option<PlayerId>,
        /// The other players of their team, with whom they share their turns, life total and poison counters (810).
        pub teammates: Vec<PlayerId>,
    }
}

view! {
    /// An object, with its characteristics as they are now.
    pub struct ObjectView {
        /// Its stable identity.
        pub id: ObjectId,
        /// Its current name, which is empty while it is face down.
        pub name: Name,
        /// The full name of the card, where that differs from `name`.
        pub card: Option<Name>,
        /// The cards that a melded permanent is made of, or the components of a merged one from the top.
        pub parts: Vec<Named>,
        /// Where it is.
        pub zone: Zone,
        /// When it came to this zone: a later arrival has a greater number.
        pub arrived: u32,
        /// Its owner.
        pub owner: PlayerId,
        /// Its controller, or its owner in a zone where it has none.
        pub controller: PlayerId,
        /// Whether it is a token.
        pub token: bool,
        /// Whether it is a copy of a spell or card.
        pub copy: bool,
        /// Whether it is an emblem, in which case `card` names the card that made it.
        pub emblem: bool,
        /// Whether it is a commander.
        pub commander: bool,
        /// Which face is up, from 0.
        pub face: u8,
        /// Its mana cost.
        pub mana_cost: Option<ManaCost>,
        /// Its mana value.
        pub mana_value: u32,
        /// Its colors.
        pub colors: Colors,
        /// Its color identity.
        pub color_identity: Colors,
        /// Its supertypes and card types.
        pub types: Types,
        /// Its subtypes. With `all_creature_types`, the creature types are not listed.
        pub subtypes: Subtypes,
        /// Whether it has every creature type.
        pub all_creature_types: bool,
        /// Its keyword abilities.
        pub keywords: Keywords,
        /// Its power, if it has one.
        pub power: Option<i32>,
        /// Its toughness, if it has one.
        pub toughness: Option<i32>,
        /// Whether it is tapped.
        pub tapped: bool,
        /// Whether it has come under its controller's control since their last turn began, creature or not.
        pub summoning_sick: bool,
        /// Whether it is face down.
        pub face_down: bool,
        /// Whether it is phased out.
        pub phased_out: bool,
        /// The damage marked on it.
        pub damage: u32,
        /// The counters on it.
        pub counters: Vec<(Counter, u32)>,
        /// What it is attached to.
        pub attached_to: Option<Entity>,
        /// What it attacks.
        pub attacking: Option<Entity>,
        /// The attackers that it blocks.
        pub blocks: Vec<ObjectId>,
        /// Whether it is a blocking creature, which it stays after its attackers have gone.
        pub blocking: bool,
        /// The color, type, name or player chosen for it, such as a battle's protector.
        pub chosen: Vec<Name>,
        /// What the rules have marked it as, such as `monstrous`, `goaded`, `Ring-bearer` or `level 2`.
        pub designations: Vec<Name>,
        /// The permanent that exiled it, while that is on the battlefield.
        pub exiled_with: Option<ObjectId>,
        /// The players who may look at its face, unless it lies face up in a public zone.
        pub seen_by: Option<Vec<PlayerId>>,
        /// For a face-down card, the spells and abilities on the stack whose target or source it was before it changed
        /// zones. A player who may not look at it does not know that it is the same card.
        pub formerly_in: Vec<Entity>,
        /// How it differs from its printed face, apart from its name and a permanent's size. It is for people.
        pub altered: Option<Box<Alteration>>,
    }
}

/// What an entry of the stack is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StackKind {
    /// A spell.
    Spell,
    /// An activated ability.
    Activated,
    /// A triggered ability, with its place from 1 among its source's triggered abilities.
    Triggered(u16),
    /// A delayed triggered ability (603.7).
    Delayed,
    /// A reflexive triggered ability (603.12).
    Reflexive,
}

/// A spell or ability on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackView {
    /// The spell's object, or the ability.
    pub id: Entity,
    /// What it is.
    pub kind: StackKind,
    /// The spell itself, or the ability's source. A trigger of the game's own rules has none.
    pub source: Option<Named>,
    /// Its controller.
    pub controller: PlayerId,
    /// The keyword that the ability comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keyword: Option<Keyword>,
    /// The modes chosen, from 0, if it is modal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<u8>,
    /// Its targets, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Entity>,
    /// The value of X, if one was chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub x: Option<u32>,
    /// The optional and alternative costs paid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<Way>,
}

/// An activated ability of an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AbilityView {
    /// The keyword that it comes from.
    pub keyword: Option<Keyword>,
    /// Whether it is a mana ability.
    pub mana: bool,
    /// Its cost and what it does, in a few words.
    pub summary: String,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// One player won.
    Won(PlayerId),
    /// Nobody did.
    Draw,
    /// The team of this player, who has its first seat, won.
    TeamWon(PlayerId),
}
