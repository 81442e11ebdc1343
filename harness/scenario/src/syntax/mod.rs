//! A scenario as it is written. Nothing here knows a card or a rule: that is for [`crate::Script`].

mod forms;

use judgecall_model::{Daytime, Reason, Step, Variant, Zone};
use serde::Deserialize;

pub(super) use self::forms::{Ability, Amounts, Combat, TextOr};
use super::word;

/// A scenario as it is written.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub(super) format: Option<u32>,
    /// The outcome that it shows.
    #[serde(default)]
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
    /// Whether it has no card of its own, and no token with a text of its own.
    pub fn has_only_real_cards(&self) -> bool {
        let mut placed = self.setup.players.iter().flat_map(Player::zones).flat_map(|(_, _, cards)| cards);
        self.cards.is_empty() && placed.all(|card| !matches!(card, TextOr::Fields(card) if card.text.is_some()))
    }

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
    pub defense: String,
    pub color_indicator: String,
    pub back: Option<Box<OwnCard>>,
    #[serde(deserialize_with = "word::optional")]
    pub layout: Option<Layout>,
}

/// How the two faces of a made-up card relate.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Layout {
    Transform,
    Modal,
    Split,
    Adventure,
    Flip,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    #[serde(default, deserialize_with = "word::any_case")]
    pub variant: Variant,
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
    pub counters: Amounts,
    pub battlefield: Vec<TextOr<Card>>,
    pub hand: Vec<TextOr<Card>>,
    pub graveyard: Vec<TextOr<Card>>,
    pub exile: Vec<TextOr<Card>>,
    pub library: Vec<TextOr<Card>>,
    pub command: Vec<TextOr<Card>>,
    pub sideboard: Vec<TextOr<Card>>,
    pub filler: Option<u32>,
    pub pool: String,
    pub citys_blessing: bool,
    pub monarch: bool,
    pub initiative: bool,
    pub speed: u8,
    pub room: Option<String>,
    pub emblems: Vec<String>,
    pub lands_played: u32,
    pub commander_damage: Amounts,
}

impl Player {
    /// Each list of cards, with the name of its field.
    pub fn zones(&self) -> [(&'static str, Zone, &[TextOr<Card>]); 7] {
        [
            ("battlefield", Zone::Battlefield, &self.battlefield),
            ("hand", Zone::Hand, &self.hand),
            ("graveyard", Zone::Graveyard, &self.graveyard),
            ("exile", Zone::Exile, &self.exile),
            ("library", Zone::Library, &self.library),
            ("command", Zone::Command, &self.command),
            ("sideboard", Zone::Outside, &self.sideboard),
        ]
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Card {
    pub card: Option<String>,
    pub token: Option<String>,
    pub copy_of: Option<String>,
    pub text: Option<String>,
    pub label: Option<String>,
    pub tapped: bool,
    pub counters: Option<Amounts>,
    pub damage: u32,
    pub attached_to: Option<Reference>,
    pub chosen: Option<String>,
    pub owner: Option<String>,
    pub face: Option<String>,
    pub face_down: bool,
    pub summoning_sick: bool,
    pub exiled_with: Option<Reference>,
    pub commander: bool,
    pub commander_tax: u32,
    pub companion: bool,
    pub monstrous: bool,
    pub renowned: bool,
    pub solved: bool,
    pub level: Option<u8>,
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
    Legal(Box<Entry>),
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
#[serde(deny_unknown_fields)]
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
    LosesLife(Reference),
    Shuffles(Reference),
    Damaged(Reference),
    Moves {
        card: Reference,
        #[serde(default, deserialize_with = "word::optional")]
        from: Option<Zone>,
        #[serde(default, deserialize_with = "word::optional")]
        to: Option<Zone>,
    },
    CountersPut {
        on: Reference,
        kind: Option<String>,
        amount: Option<u32>,
    },
    CountersRemoved {
        from: Reference,
        kind: Option<String>,
        amount: Option<u32>,
    },
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PlayerPattern {
    pub life: Option<i32>,
    pub poison: Option<u32>,
    pub counters: Amounts,
    pub hand: Option<References>,
    pub graveyard: Option<References>,
    pub exile: Option<References>,
    pub hand_size: Option<usize>,
    pub library_size: Option<usize>,
    pub library_top: References,
    pub library_bottom: References,
    pub commander_damage: Amounts,
    pub pool: Option<String>,
    pub citys_blessing: Option<bool>,
    pub monarch: Option<bool>,
    pub controlled_by: Option<String>,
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
    pub attacking: Option<Combat>,
    pub blocking: Option<Combat>,
    pub power: Option<i32>,
    pub toughness: Option<i32>,
    pub mana_value: Option<u32>,
    pub colors: Option<String>,
    pub color_identity: Option<String>,
    pub types: Vec<String>,
    pub not_types: Vec<String>,
    pub has: Vec<String>,
    pub lacks: Vec<String>,
    pub counters: Amounts,
    pub damage: Option<u32>,
    pub attached_to: Option<Reference>,
    pub face_down: Option<bool>,
    pub phased_out: Option<bool>,
    pub attached: Option<bool>,
    pub has_abilities: Option<bool>,
    pub seen_by: Option<Vec<String>>,
    pub commander: Option<bool>,
    pub commander_tax: Option<u32>,
    pub monstrous: Option<bool>,
    pub renowned: Option<bool>,
    pub solved: Option<bool>,
    pub suspected: Option<bool>,
    pub prepared: Option<bool>,
    pub saddled: Option<bool>,
    pub paired: Option<bool>,
    pub goaded: Option<bool>,
    pub ring_bearer: Option<bool>,
    pub level: Option<u8>,
}
