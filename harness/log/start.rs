//! How a logged game starts: decks or a position, with cards by name.

use judgecall_engine::{
    Audience, Card, CardText, Counter, Deck, Entity, Game, Mana, ObjectId, Placement, PlayerId, PlayerSetup, Setup,
    Shortcuts, Step, Variant, Zone,
};
use serde::{Deserialize, Serialize};

use super::commanders::Commander;
use super::dialect::FORMAT;
use super::imported::{Imported, NOT_REPLAYED};
use super::line::{Hash, Header, Seat, is_default, present};
use crate::data::Catalog;
use crate::deck::stand_in;

/// The most cards that the decks of a log may hold together.
const MOST_CARDS: u64 = 100_000;

/// A card that the game starts with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UsedCard {
    /// Its full English name, or a token's description.
    pub name: String,
    /// The fingerprint of the text that the game was played with.
    pub fingerprint: Hash,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Origin,
}

/// Where the text of a card comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Origin {
    /// The built-in or imported cards.
    #[default]
    Data,
    /// It is a token, which its description defines.
    Token,
    /// A scenario made it up.
    Own(CardText),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Start {
    /// One for each player.
    Decks(Vec<StoredDeck>),
    Position(Position),
    Arena(Imported),
}

/// The cards in order of id, with neighbors of one name counted together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredDeck {
    pub cards: Vec<(u32, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commanders: Vec<(u32, String)>,
    /// These have their ids after all the decks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sideboard: Vec<(u32, String)>,
}

/// A scenario's [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Position {
    /// The scenario's title.
    pub title: String,
    active: PlayerId,
    step: Step,
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    daytime: Option<judgecall_engine::Daytime>,
    players: Vec<StoredPlayer>,
    objects: Vec<StoredObject>,
}

/// Declares the stored form of a part of a [`Setup`]. The fields after `and` hold cards, and are converted by hand.
macro_rules! stored {
    ($name:ident of $live:ident { $($field:ident: $type:ty,)* } and { $($(#[$meta:meta])* $other:ident: $other_type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "is_default")] $other: $other_type,)*
            $(#[serde(skip_serializing_if = "is_default")] $field: $type,)*
        }

        impl $name {
            fn of(live: &$live, $($other: $other_type,)*) -> Self {
                Self { $($other,)* $($field: Clone::clone(&live.$field),)* }
            }

            fn fill(&self, mut live: $live) -> $live {
                $(live.$field = Clone::clone(&self.$field);)*
                live
            }
        }
    };
}

stored!(StoredPlayer of PlayerSetup {
    life: i32,
    counters: Vec<(Counter, u32)>,
    pool: Mana,
    citys_blessing: bool,
    monarch: bool,
    initiative: bool,
    room: Option<String>,
    speed: u8,
    lands_played: u32,
    commander_damage: Vec<(ObjectId, u32)>,
} and {
    emblems: Vec<String>,
});

stored!(StoredObject of Placement {
    zone: Zone,
    controller: PlayerId,
    owner: PlayerId,
    token: bool,
    commander: bool,
    face: u8,
    tapped: bool,
    face_down: bool,
    summoning_sick: bool,
    damage: u32,
    counters: Option<Vec<(Counter, u32)>>,
    attached_to: Option<Entity>,
    chosen: Option<String>,
    exiled_with: Option<ObjectId>,
    commander_casts: u8,
    companion: bool,
    monstrous: bool,
    renowned: bool,
    solved: bool,
    level: Option<u8>,
} and {
    card: String,
    #[serde(with = "present")]
    melded_with: Option<String>,
});

impl Start {
    /// The commanders, with what a position says they have done.
    pub(super) fn commanders(&self) -> Vec<Commander> {
        let mut all = Vec::new();
        match self {
            Self::Arena(_) => {}
            Self::Position(Position { players, objects, .. }) => {
                for (id, object) in (0..).map(ObjectId).zip(objects).filter(|(_, object)| object.commander) {
                    let taken = |player: &StoredPlayer| {
                        player.commander_damage.iter().find(|it| it.0 == id).map_or(0, |it| it.1)
                    };
                    let (tax, damage) = (2 * u32::from(object.commander_casts), players.iter().map(taken).collect());
                    all.push(Commander { id, name: object.card.clone(), owner: object.owner, tax, damage });
                }
            }
            Self::Decks(decks) => {
                let mut next = 0u32;
                for (owner, deck) in (0..=u8::MAX).map(PlayerId).zip(decks) {
                    next = deck.cards.iter().fold(next, |next, (count, _)| next.saturating_add(*count));
                    let names = deck.commanders.iter().flat_map(|(count, name)| (0..*count).map(move |_| name));
                    for name in names.take(MOST_CARDS.saturating_sub(next.into()) as usize) {
                        all.push(Commander {
                            id: ObjectId(next),
                            name: name.clone(),
                            owner,
                            tax: 0,
                            damage: vec![0; decks.len()],
                        });
                        next += 1;
                    }
                }
            }
        }
        all
    }

    /// The name of the card that has this id from the start.
    pub(super) fn card(&self, id: ObjectId) -> Option<&str> {
        match self {
            Self::Position(position) => position.objects.get(id.0 as usize).map(|object| object.card.as_str()),
            Self::Arena(Imported { cards, .. }) => cards.iter().find(|card| card.0 == id).map(|card| card.1.as_str()),
            Self::Decks(decks) => {
                let mut passed = 0;
                let found = StoredDeck::runs(decks).find(|(count, _)| {
                    passed += u64::from(*count);
                    u64::from(id.0) < passed
                });
                found.map(|(_, name)| name.as_str())
            }
        }
    }
}

impl StoredDeck {
    /// In order of id.
    fn runs(decks: &[Self]) -> impl Iterator<Item = &(u32, String)> {
        let played = decks.iter().flat_map(|deck| deck.cards.iter().chain(&deck.commanders));
        played.chain(decks.iter().flat_map(|deck| &deck.sideboard))
    }
}

/// The cards of a header that is being made.
#[derive(Default)]
struct Used {
    cards: Vec<Card>,
    stored: Vec<UsedCard>,
}

impl Used {
    fn name(&mut self, card: Card, origin: impl FnOnce(Card) -> (String, Origin)) -> String {
        let place = self.cards.iter().position(|known| *known == card).unwrap_or_else(|| {
            let (name, from) = origin(card);
            self.cards.push(card);
            self.stored.push(UsedCard { name, fingerprint: Hash(card.fingerprint()), from });
            self.cards.len() - 1
        });
        self.stored[place].name.clone()
    }

    fn header(self, (variant, seed): (Variant, u64), players: Vec<Seat>, start: Start) -> (Header, Vec<Card>) {
        let program = env!("CARGO_PKG_VERSION").into();
        (
            Header { format: FORMAT, program, seed, players, variant, cards: self.stored, start, opening: None },
            self.cards,
        )
    }
}

impl Header {
    /// The header of a game between decks, and its cards in the order of [`Header::cards`].
    pub(super) fn of_decks(variant: Variant, decks: &[Deck], kinds: &[String], seed: u64) -> (Self, Vec<Card>) {
        let mut used = Used::default();
        let mut runs = |cards: &[Card]| -> Vec<(u32, String)> {
            let origin =
                |card: Card| (card.name().to_owned(), stand_in::text_of(card).map_or(Origin::Data, Origin::Own));
            cards.chunk_by(|a, b| a == b).map(|run| (run.len() as u32, used.name(run[0], origin))).collect()
        };
        let stored = decks.iter().map(|deck| StoredDeck {
            cards: runs(&deck.cards),
            commanders: runs(&deck.commanders),
            sideboard: runs(&deck.sideboard),
        });
        let start = Start::Decks(stored.collect());
        let seats = decks.iter().zip(kinds).map(|(deck, kind)| Seat { name: deck.player.clone(), kind: kind.clone() });
        used.header((variant, seed), seats.collect(), start)
    }

    /// The same for a scenario. `origin` says what to call each card, and where its text comes from.
    pub(super) fn of_position(
        title: &str,
        setup: &Setup,
        origin: &dyn Fn(Card) -> (String, Origin),
    ) -> (Self, Vec<Card>) {
        let mut used = Used::default();
        let mut name = |card| used.name(card, origin);
        let player =
            |player: &PlayerSetup| StoredPlayer::of(player, player.emblems.iter().copied().map(&mut name).collect());
        let players = setup.players.iter().map(player).collect();
        let object =
            |object: &Placement| StoredObject::of(object, name(object.card), object.melded_with.map(&mut name));
        let objects = setup.objects.iter().map(object).collect();
        let position = Position {
            title: title.into(),
            active: setup.active,
            step: setup.step,
            daytime: setup.daytime,
            players,
            objects,
        };
        let seats = setup.players.iter().map(|player| Seat { name: player.name.clone(), kind: "script".into() });
        used.header((setup.variant, setup.seed), seats.collect(), Start::Position(position))
    }

    /// The cards that blanks stand in for.
    pub fn stand_ins(&self) -> Vec<&str> {
        stand_in::replaced(self.cards.iter().map(|used| used.name.as_str()))
    }

    /// Today's version of each of [`Header::cards`]. The error lists every card that cannot be had.
    pub fn find_cards(&self, catalog: &Catalog) -> Result<Vec<Card>, String> {
        if let Start::Arena(_) = self.start {
            return Err(NOT_REPLAYED.into());
        }
        let (mut cards, mut missing) = (Vec::new(), Vec::new());
        for used in &self.cards {
            let found = match &used.from {
                Origin::Data => catalog.card(&used.name).map_err(|error| error.to_string()),
                Origin::Token => catalog.token(&used.name).map_err(|error| error.to_string()),
                Origin::Own(text) => catalog.compile(text).map_err(|error| error.to_string()),
            };
            found.map_or_else(|error| missing.push(error), |card| cards.push(card));
        }
        if missing.is_empty() {
            Ok(cards)
        } else {
            Err(format!("cards of this game are missing: {}", missing.join("; ")))
        }
    }

    /// The game before it starts, given today's version of each of [`Header::cards`].
    pub fn game(&self, cards: &[Card], shortcuts: Shortcuts) -> Result<Game, String> {
        let card = |name: &String| {
            let found = self.cards.iter().zip(cards).find(|(used, _)| used.name == *name);
            found.map(|(_, card)| *card).ok_or_else(|| format!("{name:?} is not among the header's cards"))
        };
        let game = match &self.start {
            Start::Decks(decks) => Game::from_decks_in(self.variant, &self.decks(decks, &card)?, self.seed),
            Start::Position(position) => Game::from_setup(&self.setup(position, &card)?),
            Start::Arena(_) => return Err(NOT_REPLAYED.into()),
        };
        let mut game = game.map_err(|error| error.to_string())?;
        game.set_shortcuts(shortcuts);
        // A log has an entry for each question that was asked, and format 1 put them all as to a judge.
        if self.format == 1 || matches!(self.start, Start::Position(_)) {
            game.set_audience(Audience::Judge);
        }
        Ok(game)
    }

    fn decks(&self, stored: &[StoredDeck], card: &Lookup) -> Result<Vec<Deck>, String> {
        if StoredDeck::runs(stored).map(|(count, _)| u64::from(*count)).sum::<u64>() > MOST_CARDS {
            return Err(format!("the decks have more than {MOST_CARDS} cards"));
        }
        let expand = |runs: &[(u32, String)]| -> Result<Vec<Card>, String> {
            let runs = runs.iter().map(|(count, name)| Ok(vec![card(name)?; *count as usize]));
            Ok(runs.collect::<Result<Vec<_>, String>>()?.concat())
        };
        let deck = |(seat, stored): (&Seat, &StoredDeck)| {
            let mut deck = Deck::new(&seat.name, expand(&stored.cards)?);
            deck.commanders = expand(&stored.commanders)?;
            deck.sideboard = expand(&stored.sideboard)?;
            Ok(deck)
        };
        self.players.iter().zip(stored).map(deck).collect()
    }

    fn setup(&self, position: &Position, card: &Lookup) -> Result<Setup, String> {
        let mut setup = Setup::default();
        (setup.active, setup.step, setup.seed) = (position.active, position.step, self.seed);
        (setup.variant, setup.daytime) = (self.variant, position.daytime);
        for (seat, stored) in self.players.iter().zip(&position.players) {
            let mut player = stored.fill(PlayerSetup::new(&seat.name));
            player.emblems = stored.emblems.iter().map(card).collect::<Result<_, _>>()?;
            setup.players.push(player);
        }
        for stored in &position.objects {
            let mut object = stored.fill(Placement::new(card(&stored.card)?, stored.controller, stored.zone));
            object.melded_with = stored.melded_with.as_ref().map(card).transpose()?;
            setup.objects.push(object);
        }
        Ok(setup)
    }
}

type Lookup<'a> = dyn Fn(&String) -> Result<Card, String> + 'a;
