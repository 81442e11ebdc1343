//! Dungeons (309). They are in no deck, so `judgecall data pin` compiles them into `dungeons.tsv`, one to a line.

use std::ops::Deref;
use std::sync::LazyLock;

use super::Card;
pub(crate) use crate::language::Room;
use crate::language::{self, Ability, AbilityKind, Filter, On, Pattern, Select, Triggered};
use crate::vocabulary::Zone;

#[derive(Debug)]
pub(crate) struct Dungeon {
    map: language::Dungeon,
    pub card: Card,
}

/// In order of name.
pub(crate) static DUNGEONS: LazyLock<Vec<Dungeon>> = LazyLock::new(|| {
    let read = |line: &str| {
        line.split_once('\t')
            .and_then(|(_, definition)| ron::from_str(definition).ok())
            .expect("a test reads the dungeons")
    };
    include_str!("../../dungeons.tsv").lines().map(read).map(Dungeon::new).collect()
});

impl Deref for Dungeon {
    type Target = language::Dungeon;

    fn deref(&self) -> &Self::Target {
        &self.map
    }
}

impl Dungeon {
    /// 309.4c: its card has one triggered ability for each room.
    fn new(map: language::Dungeon) -> Self {
        let ability = |(place, room): (u8, &Room)| {
            let on = Pattern { on: On::EntersRoom(place), subject: Filter::Is(Select::This), ..Pattern::default() };
            let body = room.body.clone();
            let trigger = Triggered { on: vec![on], body, zones: Zone::Command.into(), ..Triggered::default() };
            Ability { keyword: None, kind: AbilityKind::Triggered(Box::new(trigger)) }
        };
        Self { card: Card::of_the_rules(&map.name, (0..).zip(&map.rooms).map(ability).collect()), map }
    }
}

#[test]
fn every_room_can_be_reached_and_leads_down_to_the_last() {
    assert!(DUNGEONS.len() >= 4);
    for rooms in DUNGEONS.iter().map(|dungeon| &dungeon.rooms) {
        for (place, room) in (0..).zip(rooms) {
            assert!(place == 0 || rooms.iter().any(|above| above.exits.contains(&place)), "{}", room.name);
            assert!(room.exits.iter().all(|&exit| exit > place && usize::from(exit) < rooms.len()), "{}", room.name);
            assert_eq!(room.exits.is_empty(), usize::from(place) + 1 == rooms.len(), "{}", room.name);
        }
    }
}
