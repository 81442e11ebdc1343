//! A scenario as it is written. Nothing here knows a card or a rule: that is for [`crate::Script`].

use std::fmt;
use std::marker::PhantomData;

use judgecall_model::{Daytime, Reason, Step, Zone};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};

use super::word;

/// A scenario as it is written.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub(super) format: Option<u32>,
    /// The outcome that it shows.
    pub title: String,
    /// Each is a card or token, and a ruling's id.
    #[serde(default)]
    pub rulings: Vec<(String, String)>,
    /// The numbers of the rules that it cites.
    #[serde(default)]
    pub rules: Vec<String>,
    /// Words to select it by.
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub(super) cards: Vec<OwnCard>,
    pub(super) setup: Setup,
    #[serde(default)]
    pub(super) actions: Vec<Entry>,
    #[serde(default)]
    pub(super) expect: Vec<Check>,
    #[serde(default)]
    pub(super) seed: u64,
    /// Why it is expected to fail.
    pub known_failure: Option<String>,
    /// The failure that `known_failure` excuses.
    #[serde(default)]
    pub fails_with: Vec<String>,
    /// Why its checks hold even without what it is about.
    pub holds_without_card: Option<String>,
}

impl Scenario {
    /// The cards and tokens that it cites or places, as they are written.
    pub fn card_names(&self) -> impl Iterator<Item = &str> {
        let placed = self.setup.players.iter().flat_map(Player::zones).flat_map(|(_, _, cards)| cards);
        let placed = placed.filter_map(|card| match card {
            TextOr::Text(name) => Some(name),
            TextOr::Fields(card) => card.card.as_ref().or(card.token.as_ref()).or(card.copy_of.as_ref()),
        });
        let emblems = self.setup.players.iter().flat_map(|player| &player.emblems);
        let names = self.rulings.iter().map(|(card, _)| card).chain(placed).chain(emblems);
        names.map(|name| split_count(name.trim()).map_or(name.as_str(), |(_, name)| name))
    }
}

/// The number and the name in `3x Forest` or `3 Forest`.
pub fn split_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix(['x', 'X', '×']).unwrap_or(rest);
    let is_count = !digits.is_empty() && rest.starts_with(char::is_whitespace);
    is_count.then(|| (digits.parse().unwrap_or(u32::MAX), rest.trim_start()))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Card")]
pub(super) struct OwnCard {
    pub name: String,
    pub mana_cost: String,
    pub type_line: String,
    pub text: String,
    pub power: String,
    pub toughness: String,
    pub loyalty: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    pub active: Option<String>,
    #[serde(default, deserialize_with = "word::any_case")]
    pub step: Step,
    #[serde(default, deserialize_with = "word::optional")]
    pub daytime: Option<Daytime>,
    pub players: Vec<Player>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Player {
    pub name: String,
    pub life: Option<i32>,
    pub poison: u32,
    pub counters: Counters,
    pub battlefield: Vec<TextOr<Card>>,
    pub hand: Vec<TextOr<Card>>,
    pub graveyard: Vec<TextOr<Card>>,
    pub exile: Vec<TextOr<Card>>,
    pub library: Vec<TextOr<Card>>,
    pub command: Vec<TextOr<Card>>,
    pub filler: Option<u32>,
    pub pool: String,
    pub citys_blessing: bool,
    pub monarch: bool,
    pub initiative: bool,
    pub speed: u8,
    pub room: Option<String>,
    pub emblems: Vec<String>,
    pub lands_played: u32,
}

impl Player {
    /// Each list of cards, with the name of its field.
    pub fn zones(&self) -> [(&'static str, Zone, &[TextOr<Card>]); 6] {
        [
            ("battlefield", Zone::Battlefield, &self.battlefield),
            ("hand", Zone::Hand, &self.hand),
            ("graveyard", Zone::Graveyard, &self.graveyard),
            ("exile", Zone::Exile, &self.exile),
            ("library", Zone::Library, &self.library),
            ("command", Zone::Command, &self.command),
        ]
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Card {
    pub card: Option<String>,
    pub token: Option<String>,
    pub copy_of: Option<String>,
    pub label: Option<String>,
    pub tapped: bool,
    pub counters: Option<Counters>,
    pub damage: u32,
    pub attached_to: Option<Reference>,
    pub chosen: Option<String>,
    pub owner: Option<String>,
    pub face: Option<String>,
    pub face_down: bool,
    pub summoning_sick: bool,
    pub exiled_with: Option<Reference>,
    pub commander: bool,
}

pub(super) type Reference = TextOr<Pattern>;
type References = Vec<Reference>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Entry {
    Cast {
        by: String,
        card: Reference,
        targets: Option<References>,
        modes: Option<Vec<u8>>,
        x: Option<i64>,
        #[serde(default)]
        with: Vec<String>,
        face: Option<String>,
        pay: Option<References>,
        about: Option<Reference>,
    },
    Activate {
        by: String,
        card: Reference,
        ability: Option<Ability>,
        targets: Option<References>,
        modes: Option<Vec<u8>>,
        x: Option<i64>,
        pay: Option<References>,
    },
    PlayLand {
        by: String,
        card: Reference,
        face: Option<String>,
        about: Option<Reference>,
    },
    Special {
        by: String,
        card: Reference,
        action: String,
        x: Option<i64>,
        pay: Option<References>,
    },
    Attack {
        by: String,
        with: References,
        at: Option<Reference>,
        pay: Option<References>,
    },
    Block {
        by: String,
        blocks: Vec<(Reference, Reference)>,
        pay: Option<References>,
    },
    Resolve,
    ResolveAll,
    AdvanceTo {
        #[serde(deserialize_with = "word::any_case")]
        step: Step,
        of: Option<String>,
    },
    Concede {
        by: String,
    },
    Label(String, Reference),
    Expect(Vec<Check>),
    Illegal(#[serde(deserialize_with = "word::any_case")] Reason, Box<Entry>),
    Yes {
        by: String,
        pay: Option<References>,
        about: Option<Reference>,
    },
    No {
        by: String,
        about: Option<Reference>,
    },
    Target {
        by: String,
        targets: References,
        about: Option<Reference>,
    },
    Modes {
        by: String,
        modes: Vec<u8>,
        about: Option<Reference>,
    },
    Choose {
        by: String,
        objects: References,
        options: Option<References>,
        about: Option<Reference>,
    },
    Piles {
        by: String,
        piles: Vec<References>,
        about: Option<Reference>,
    },
    Name {
        by: String,
        name: String,
        about: Option<Reference>,
    },
    Number {
        by: String,
        number: i64,
        about: Option<Reference>,
    },
    Mana {
        by: String,
        mana: String,
        about: Option<Reference>,
    },
    Order {
        by: String,
        objects: References,
        about: Option<Reference>,
    },
    Divide {
        by: String,
        amounts: Vec<(Reference, u32)>,
        about: Option<Reference>,
    },
    Apply {
        by: String,
        effect: Reference,
        about: Option<Reference>,
    },
    Flip {
        by: String,
        won: bool,
        about: Option<Reference>,
    },
    Roll {
        by: String,
        result: u32,
        about: Option<Reference>,
    },
    Random {
        objects: References,
        about: Option<Reference>,
    },
    Shuffle {
        by: String,
        top: References,
        about: Option<Reference>,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Check {
    Is(Reference, Box<Pattern>),
    Count(u32, Box<Pattern>),
    Player(String, Box<PlayerPattern>),
    Stack(References),
    Turn {
        #[serde(default, deserialize_with = "word::optional")]
        step: Option<Step>,
        active: Option<String>,
        priority: Option<String>,
        #[serde(default, deserialize_with = "word::optional")]
        daytime: Option<Daytime>,
    },
    Happened(u32, Event),
}

#[derive(Debug, Deserialize)]
pub(super) enum Event {
    Dies(Reference),
    Enters(Reference),
    Leaves(Reference),
    Cast(Reference),
    Triggers(Reference),
    Sacrifices(Reference),
    Discards(Reference),
    Reveals(Reference),
    Draws(Reference),
    GainsLife(Reference),
    Damaged(Reference),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PlayerPattern {
    pub life: Option<i32>,
    pub poison: Option<u32>,
    pub counters: Counters,
    pub hand: Option<References>,
    pub graveyard: Option<References>,
    pub exile: Option<References>,
    pub hand_size: Option<usize>,
    pub library_size: Option<usize>,
    pub library_top: References,
    pub pool: Option<String>,
    pub citys_blessing: Option<bool>,
    pub monarch: Option<bool>,
    pub initiative: Option<bool>,
    pub room: Option<String>,
    pub dungeons_completed: Option<usize>,
    pub speed: Option<u8>,
    pub lost: Option<bool>,
    pub won: Option<bool>,
    pub drew: Option<bool>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Pattern {
    pub name: Option<String>,
    #[serde(deserialize_with = "word::optional")]
    pub zone: Option<Zone>,
    pub controller: Option<String>,
    pub owner: Option<String>,
    pub token: Option<bool>,
    pub tapped: Option<bool>,
    pub attacking: Option<bool>,
    pub blocking: Option<bool>,
    pub power: Option<i32>,
    pub toughness: Option<i32>,
    pub mana_value: Option<u32>,
    pub colors: Option<String>,
    pub color_identity: Option<String>,
    pub types: Vec<String>,
    pub not_types: Vec<String>,
    pub has: Vec<String>,
    pub lacks: Vec<String>,
    pub counters: Counters,
    pub damage: Option<u32>,
    pub attached_to: Option<Reference>,
    pub face_down: Option<bool>,
    pub phased_out: Option<bool>,
}

/// A string or a struct. Serde's `untagged` would lose the place of an error inside the struct.
#[derive(Debug)]
pub(super) enum TextOr<T> {
    Text(String),
    Fields(Box<T>),
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for Either<T> {
            type Value = TextOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name in double quotes, or fields in parentheses")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(TextOr::Text(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Fields)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// Which activated ability is meant.
#[derive(Debug)]
pub(super) enum Ability {
    Keyword(String),
    Position(u64),
}

impl<'de> Deserialize<'de> for Ability {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl Visitor<'_> for Either {
            type Value = Ability;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a keyword in double quotes, or a position from 1")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Ability, E> {
                Ok(text.parse().map_or_else(|_| Ability::Keyword(text.to_owned()), Ability::Position))
            }

            fn visit_u64<E: de::Error>(self, position: u64) -> Result<Ability, E> {
                Ok(Ability::Position(position))
            }
        }

        deserializer.deserialize_any(Either)
    }
}

/// Kinds of counter with their numbers. A map would hide a kind that is given twice.
#[derive(Debug, Default)]
pub(super) struct Counters(pub Vec<(String, u32)>);

impl<'de> Deserialize<'de> for Counters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs;

        impl<'de> Visitor<'de> for Pairs {
            type Value = Counters;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("counters such as {\"+1/+1\": 2}")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Counters, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Counters)
            }
        }

        deserializer.deserialize_map(Pairs)
    }
}
