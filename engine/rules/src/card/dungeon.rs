//! Dungeons (309). They are in no deck and no card file, so the files of `dungeons/` give them in the card language.

use std::sync::LazyLock;

use ron::extensions::Extensions;
use serde::Deserialize;

use super::Card;
use crate::language::{Ability, AbilityKind, Body, Effect, Filter, On, Pattern, Select, Target, Triggered};
use crate::vocabulary::Zone;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dungeon {
    pub name: String,
    /// 701.49d: it is entered only by an instruction that names it.
    #[serde(default)]
    pub by_name: bool,
    /// The topmost first.
    pub rooms: Vec<Room>,
    #[serde(skip)]
    card: std::sync::OnceLock<Card>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    pub name: String,
    /// The rooms that its arrows point to, from the left, by their place from 0.
    #[serde(default)]
    pub exits: Vec<u8>,
    #[serde(default)]
    targets: Vec<Target>,
    pub effect: Effect,
}

/// In order of name.
pub(crate) static DUNGEONS: LazyLock<[Dungeon; 4]> = LazyLock::new(|| {
    let files = [
        include_str!("../../dungeons/dungeon-of-the-mad-mage.ron"),
        include_str!("../../dungeons/lost-mine-of-phandelver.ron"),
        include_str!("../../dungeons/tomb-of-annihilation.ron"),
        include_str!("../../dungeons/undercity.ron"),
    ];
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    files.map(|file| options.from_str(file).expect("a test reads the dungeons"))
});

impl Dungeon {
    /// 309.4c: its card has one triggered ability for each room.
    pub fn card(&self) -> Card {
        let ability = |(place, room): (u8, &Room)| {
            let on = Pattern { on: On::EntersRoom(place), subject: Filter::Is(Select::This), ..Pattern::default() };
            let body = Body::new(room.targets.clone(), room.effect.clone());
            let trigger = Triggered { on: vec![on], body, zones: Zone::Command.into(), ..Triggered::default() };
            Ability { keyword: None, kind: AbilityKind::Triggered(Box::new(trigger)) }
        };
        *self.card.get_or_init(|| Card::of_the_rules(&self.name, (0..).zip(&self.rooms).map(ability).collect()))
    }
}

#[test]
fn every_room_can_be_reached_and_leads_down_to_the_last() {
    for Dungeon { rooms, .. } in DUNGEONS.iter() {
        for (place, room) in (0..).zip(rooms) {
            assert!(place == 0 || rooms.iter().any(|above| above.exits.contains(&place)), "{}", room.name);
            assert!(room.exits.iter().all(|&exit| exit > place && usize::from(exit) < rooms.len()), "{}", room.name);
            assert_eq!(room.exits.is_empty(), usize::from(place) + 1 == rooms.len(), "{}", room.name);
        }
    }
}
