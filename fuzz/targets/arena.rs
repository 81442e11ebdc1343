#![no_main]

use judgecall_arena::{Cards, Face, Known, Reader};

/// Every other id is a card with two faces.
struct TinCups;

impl Cards for TinCups {
    fn by_arena_id(&self, id: u32) -> Option<Known> {
        let faces = ["Tin Cup", "Tin Pot"].map(|name| Face { name: name.into(), mana_cost: None }).into();
        id.is_multiple_of(2).then(|| Known { name: "Tin Cup // Tin Pot".into(), faces, face: (id % 3).try_into().ok() })
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut reader = Reader::new(input);
    while let Some(game) = reader.next_game() {
        let Ok(game) = game else { continue };
        let mut moments = 0;
        game.tell(&TinCups, &mut |moment| {
            assert_eq!(moment.deed.is_none(), moments == 0, "only the opening has no decision");
            assert!(moment.view.objects.is_sorted_by(|a, b| a.id < b.id), "a table is in order of id");
            moments += 1;
        });
        assert!(moments > 0, "a game has an opening");
    }
});
