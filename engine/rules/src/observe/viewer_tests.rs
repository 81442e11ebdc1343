//! What the stack shows a seat of a card that has been out of its sight.

use crate::interface::{Action, Answer, Entity, Halt, ObjectId, PlayerId, Question};
use crate::state::Game;
use crate::vocabulary::Zone;
use crate::{Card, CardText, Decider, FaceText, Layout, Placement, PlayerSetup, Setup, Viewer};

const ALICE: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn card(type_line: &str, text: &str, size: &str) -> Card {
    let mut face = FaceText::default();
    (face.name, face.mana_cost, face.type_line, face.text) =
        ("Prop".into(), "{0}".into(), type_line.into(), text.into());
    (face.power, face.toughness) = (size.into(), size.into());
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

struct Defaults;

impl Decider for Defaults {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Ok(Answer::Auto)
    }
}

#[test]
fn a_target_that_has_gone_does_not_point_at_the_face_down_card_that_it_has_become() {
    let escape = "Return target creature to its owner's hand. Manifest a card from your hand.";
    let objects = vec![
        Placement::new(card("Instant", "Destroy target creature.", ""), ALICE, Zone::Hand),
        Placement::new(card("Instant", escape, ""), BOB, Zone::Hand),
        Placement::new(card("Creature — Ox", "", "1"), BOB, Zone::Battlefield),
    ];
    let (players, ox) = (vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")], ObjectId(2));
    let mut game = Game::from_setup(&Setup { players, objects, ..Setup::default() }).unwrap();
    game.start(&mut Defaults).unwrap();
    let cast = |card| Action::Cast { card: ObjectId(card), face: 0, with: Vec::new() };
    for (player, action) in
        [(ALICE, cast(0)), (ALICE, Action::Pass), (BOB, cast(1)), (BOB, Action::Pass), (ALICE, Action::Pass)]
    {
        game.act(player, &action, &mut Defaults).unwrap();
    }
    let table = game.view();
    assert!(table.object(ox).unwrap().face_down);
    let [mut alice, mut bob] = [ALICE, BOB].map(Viewer::new);
    alice.observe(&table);
    bob.observe(&table);

    let seen = alice.view(&table);
    assert_eq!(seen.stack[0].targets, [Entity::Object(Viewer::HIDDEN)]);
    assert_eq!(seen.object(alice.alias(ox)).unwrap().formerly_in, []);
    assert_eq!(bob.view(&table).stack[0].targets, [Entity::Object(bob.alias(ox))]);
}
