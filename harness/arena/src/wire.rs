//! The parts of Arena's messages that are read. Whatever is zero, false or empty is usually left out of them.

use std::fmt;

use judgecall_model::{Color, ManaType, Step, Subtype, Type, Zone};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::words;

/// Arena's number for an object while it stays in one zone. The players have those of their seats.
pub(crate) type Instance = u32;

macro_rules! message {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(crate) struct $name { $($(#[$field_meta])* pub $field: $type,)* }
    )*};
}

message! {
    struct Record {
        timestamp: serde_json::Value,
        gre_to_client_event: Batch,
        match_game_room_state_changed_event: Option<RoomEvent>,
    }
    struct Batch {
        gre_to_client_messages: Vec<Message>,
    }
    struct Message {
        system_seat_ids: Vec<u32>,
        game_state_message: Option<State>,
    }

    struct RoomEvent {
        game_room_info: Room,
    }
    struct Room {
        game_room_config: RoomConfig,
        final_match_result: MatchResult,
    }
    struct RoomConfig {
        match_id: String,
        reserved_players: Vec<Reservation>,
    }
    struct Reservation {
        system_seat_id: u32,
        player_name: String,
    }
    struct MatchResult {
        result_list: Vec<Score>,
    }
    struct Score {
        scope: String,
        winning_team_id: u32,
        reason: String,
    }

    /// The whole table, or the parts of it that have changed.
    struct State {
        #[serde(rename = "type")]
        kind: String,
        update: String,
        game_state_id: u32,
        prev_game_state_id: Option<u32>,
        game_info: Option<GameInfo>,
        turn_info: Option<TurnInfo>,
        players: Vec<Player>,
        zones: Vec<Pile>,
        game_objects: Vec<Object>,
        annotations: Vec<Annotation>,
        persistent_annotations: Vec<Annotation>,
        diff_deleted_instance_ids: Vec<Instance>,
        diff_deleted_persistent_annotation_ids: Vec<u32>,
    }
    struct GameInfo {
        #[serde(rename = "matchID")]
        match_id: String,
        game_number: usize,
        stage: String,
        results: Vec<Score>,
    }
    struct TurnInfo {
        turn_number: u32,
        phase: Phase,
        step: StepName,
        active_player: u32,
        priority_player: u32,
    }
    struct Player {
        system_seat_number: u32,
        team_id: u32,
        life_total: i32,
        mulligan_count: u32,
        mana_pool: Vec<Unit>,
    }
    struct Unit {
        mana_id: i64,
        color: ManaName,
        src_instance_id: Instance,
        count: u32,
    }
    /// A zone. Libraries, graveyards and the stack are listed from the top.
    struct Pile {
        zone_id: u32,
        #[serde(rename = "type")]
        place: PlaceName,
        owner_seat_id: u32,
        object_instance_ids: Vec<Instance>,
    }
    struct Object {
        instance_id: Instance,
        /// The printing, which for a card that shows another face is that face.
        grp_id: u32,
        /// What it copies, or else the same.
        overlay_grp_id: u32,
        otherside_grp_id: u32,
        object_source_grp_id: u32,
        #[serde(rename = "type")]
        nature: Nature,
        /// The number of its name among Arena's texts.
        name: i64,
        zone_id: u32,
        owner_seat_id: u32,
        controller_seat_id: u32,
        parent_id: Instance,
        super_types: Vec<TypeName>,
        card_types: Vec<TypeName>,
        subtypes: Vec<SubtypeName>,
        color: Vec<ColorName>,
        power: Option<Number>,
        toughness: Option<Number>,
        damage: u32,
        is_tapped: bool,
        is_facedown: bool,
        is_copy: bool,
        has_summoning_sickness: bool,
        attack_state: Fighting,
        attack_info: AttackInfo,
        block_state: Fighting,
        block_info: BlockInfo,
        unique_abilities: Vec<Ability>,
        /// What older logs have in place of `unique_abilities`.
        abilities: Vec<u32>,
    }
    struct Number {
        value: i32,
    }
    struct AttackInfo {
        target_id: Instance,
    }
    struct BlockInfo {
        attacker_ids: Vec<Instance>,
    }
    struct Ability {
        grp_id: u32,
    }
    /// An event or, if it is persistent, a fact.
    struct Annotation {
        id: u32,
        affector_id: Instance,
        affected_ids: Vec<Instance>,
        #[serde(rename = "type")]
        kinds: Vec<String>,
        details: Vec<Detail>,
    }
    struct Detail {
        key: String,
        #[serde(alias = "valueUint32")]
        value_int32: Vec<i64>,
        value_string: Vec<String>,
    }
}

/// Reads a word such as `Phase_Main1` by what follows its prefix.
struct Suffix<T>(fn(&str) -> T);

impl<T> Visitor<'_> for Suffix<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a word")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
        Ok(self.0(suffix(word)))
    }

    /// A value that is newer than the client has no name.
    fn visit_u64<E: de::Error>(self, _: u64) -> Result<T, E> {
        Ok(self.0(""))
    }
}

pub(crate) fn suffix(word: &str) -> &str {
    word.split_once('_').map_or(word, |(_, suffix)| suffix)
}

macro_rules! read_by_suffix {
    ($($name:ident: $read:expr;)*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
                json.deserialize_any(Suffix($read))
            }
        }
    )*};
}

#[derive(Default)]
pub(crate) struct Phase(pub Option<Step>);
#[derive(Default)]
pub(crate) struct StepName(pub Option<Step>);
#[derive(Default)]
pub(crate) struct ManaName(pub Option<ManaType>);
#[derive(Default)]
pub(crate) struct PlaceName(pub Option<Place>);
pub(crate) struct TypeName(pub Option<Type>);
pub(crate) struct ColorName(pub Option<Color>);

pub(crate) enum SubtypeName {
    One(Subtype),
    EveryCreatureType,
    Unknown,
}

/// One of Arena's zones that holds something of the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    In(Zone),
    PhasedOut,
    /// Triggers wait here to go on the stack.
    Pending,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Nature {
    #[default]
    Card,
    Token,
    Emblem,
    Ability,
    /// It stands for a delayed triggered ability.
    TriggerHolder,
    /// A picture of a card that is elsewhere.
    Revealed,
    /// A half, an adventure or another face of its parent.
    Facet,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Fighting {
    #[default]
    No,
    /// Picked for a declaration that is not yet complete.
    Picked,
    Yes,
}

read_by_suffix! {
    Phase: |word| Self(words::phase_named(word));
    StepName: |word| Self(words::step_named(word));
    ManaName: |word| Self(words::mana_named(word));
    TypeName: |word| Self(words::named(if word == "Tribal" { "Kindred" } else { word }));
    ColorName: |word| Self(words::named(word));
    SubtypeName: |word| match word {
        "AllCreatureTypes" => Self::EveryCreatureType,
        _ => words::named(word).map_or(Self::Unknown, Self::One),
    };
    PlaceName: |word| Self(match word {
        "PhasedOut" => Some(Place::PhasedOut),
        "Pending" => Some(Place::Pending),
        "Command" => Some(Place::In(Zone::Command)),
        "Sideboard" => Some(Place::In(Zone::Outside)),
        _ => words::named(word).map(Place::In),
    });
    Nature: |word| match word {
        "Card" | "SplitCard" => Self::Card,
        "Token" => Self::Token,
        "Emblem" | "Boon" => Self::Emblem,
        "Ability" => Self::Ability,
        "TriggerHolder" => Self::TriggerHolder,
        "RevealedCard" => Self::Revealed,
        _ => Self::Facet,
    };
    Fighting: |word| match word {
        "Declared" => Self::Picked,
        "Attacking" | "Blocking" => Self::Yes,
        _ => Self::No,
    };
}

impl State {
    pub fn is_full(&self) -> bool {
        suffix(&self.kind) == "Full"
    }

    pub fn is_undo(&self) -> bool {
        suffix(&self.update) == "Undo"
    }

    pub fn events<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Annotation> {
        self.annotations.iter().filter(move |event| event.kind() == kind)
    }
}

impl TurnInfo {
    pub fn step(&self) -> Step {
        self.step.0.or(self.phase.0).unwrap_or(Step::Untap)
    }
}

impl Annotation {
    /// An event has one kind.
    pub fn kind(&self) -> &str {
        self.kinds.first().map_or("", |kind| suffix(kind))
    }

    /// A fact may have several.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| suffix(own) == kind)
    }

    /// The first of what it affects.
    pub fn subject(&self) -> Instance {
        self.affected_ids.first().copied().unwrap_or(0)
    }

    pub fn numbers(&self, key: &str) -> &[i64] {
        self.details.iter().find(|detail| detail.key == key).map_or(&[], |detail| &detail.value_int32)
    }

    pub fn signed(&self, key: &str) -> i32 {
        self.numbers(key).first().map_or(0, |&number| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    pub fn number(&self, key: &str) -> u32 {
        self.signed(key).max(0) as u32
    }

    pub fn text(&self, key: &str) -> &str {
        let detail = self.details.iter().find(|detail| detail.key == key);
        detail.and_then(|detail| detail.value_string.first()).map_or("", String::as_str)
    }
}
