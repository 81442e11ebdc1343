//! The position that a scenario starts from, with its cards by name.

use judgecall_model::{CardText, Counter, Daytime, Entity, Mana, Name, ObjectId, PlayerId, Step, Zone};

/// A position in a game that is under way.
#[derive(Clone, Debug, Default)]
pub struct Position {
    /// The cards that it is made of, each listed once.
    pub cards: Vec<CardSource>,
    /// Two or more, in turn order.
    pub players: Vec<Seat>,
    /// Whose turn it is.
    pub active: PlayerId,
    /// The step, whose turn-based actions and triggers are past.
    pub step: Step,
    /// Day or night, if it is either.
    pub daytime: Option<Daytime>,
    /// Decides the chance that a script leaves open.
    pub seed: u64,
    /// Every object, oldest first, and each library from the top. The entry at index `i` becomes `ObjectId(i)`.
    pub objects: Vec<Placed>,
}

/// What says which card or token is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CardSource {
    /// A card's whole English name.
    Named(Name),
    /// A predefined token (`Treasure`) or a described one (`1/1 green Saproling creature`).
    Token(String),
    /// The text of a card that the scenario makes up.
    MadeUp(CardText),
    /// The basic land that lies under every library, and so must be there whatever card data is.
    Filler,
}

impl CardSource {
    /// The name of [`CardSource::Filler`].
    pub const FILLER: &str = "Wastes";
}

/// A place in [`Position::cards`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardIndex(pub usize);

/// A player in a [`Position`].
#[derive(Clone, Debug, Default)]
pub struct Seat {
    /// The player's name.
    pub name: String,
    /// The life total.
    pub life: i32,
    /// Poison, energy and other counters.
    pub counters: Vec<(Counter, u32)>,
    /// Unspent mana.
    pub pool: Mana,
    /// Whether the player has the city's blessing.
    pub citys_blessing: bool,
    /// Whether the player is the monarch.
    pub monarch: bool,
    /// Whether the player has the initiative.
    pub initiative: bool,
    /// The name of the dungeon's room that the player's venture marker is in.
    pub room: Option<String>,
    /// The player's speed, or 0 if they have none.
    pub speed: u8,
    /// Lands played this turn.
    pub lands_played: u32,
    /// The combat damage that each commander has dealt to the player.
    pub commander_damage: Vec<(ObjectId, u32)>,
    /// The cards whose emblems the player has.
    pub emblems: Vec<CardIndex>,
}

/// An object in a [`Position`].
#[derive(Clone, Debug, Default)]
pub struct Placed {
    /// The card or token.
    pub card: CardIndex,
    /// Where it is, which is never the stack.
    pub zone: Zone,
    /// Its controller.
    pub controller: PlayerId,
    /// Its owner.
    pub owner: PlayerId,
    /// Whether it is a token. With a card, that makes it a token copy.
    pub token: bool,
    /// Whether it is its owner's commander.
    pub commander: bool,
    /// How often it has been cast from the command zone, if it is a commander.
    pub commander_casts: u8,
    /// Whether it is monstrous.
    pub monstrous: bool,
    /// Whether it is renowned.
    pub renowned: bool,
    /// Whether it is solved.
    pub solved: bool,
    /// The level that it has gained as a Class.
    pub level: Option<u8>,
    /// Which face is up, from 0.
    pub face: u8,
    /// Makes it a melded permanent of `card` and this card. The two cards get ids after all the entries.
    pub melded_with: Option<CardIndex>,
    /// Whether it is tapped.
    pub tapped: bool,
    /// Whether it is face down.
    pub face_down: bool,
    /// Whether it has just come under its controller's control.
    pub summoning_sick: bool,
    /// The damage marked on it.
    pub damage: u32,
    /// Its counters. With `None`, a planeswalker or Saga has its starting ones.
    pub counters: Option<Vec<(Counter, u32)>>,
    /// What it is attached to.
    pub attached_to: Option<Entity>,
    /// What was chosen as it entered: a color, a type, a player's name or a card's English name.
    pub chosen: Option<String>,
    /// The permanent that exiled it. If that exiles only until it leaves, the card returns then.
    pub exiled_with: Option<ObjectId>,
}

impl Placed {
    /// A plain card in a zone of a player's.
    pub(crate) fn new(card: CardIndex, player: PlayerId, zone: Zone) -> Self {
        Self { card, zone, controller: player, owner: player, ..Self::default() }
    }
}
