//! What the stack, questions and refusals tell a seat of cards that it may not look at.

use crate::interface::{Action, Answer, Ask, Cause, Entity, Halt, ObjectId, PlayerId, Question, TargetGroup};
use crate::state::Game;
use crate::vocabulary::Zone;
use crate::{Audience, Card, CardText, Decider, FaceText, Layout, Placement, PlayerSetup, Setup, Viewer};

const ALICE: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn card(type_line: &str, text: &str, size: &str) -> Card {
    let mut face = FaceText::default();
    (face.name, face.mana_cost, face.type_line, face.text) =
        ("Prop".into(), "{0}".into(), type_line.into(), text.into());
    (face.power, face.toughness) = (size.into(), size.into());
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

/// Keeps the questions, and gives the answers that it has before it leaves the rest to the game.
#[derive(Default)]
struct Listener {
    asked: Vec<Question>,
    answers: Vec<Answer>,
}

impl Decider for Listener {
    fn decide(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        if !matches!(question.ask, Ask::Targets(_)) {
            return Ok(Answer::Auto);
        }
        self.asked.push(question.clone());
        Ok(self.answers.pop().unwrap_or(Answer::Auto))
    }
}

fn game(objects: Vec<Placement>) -> Game {
    let players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
    let mut game = Game::from_setup(&Setup { players, objects, ..Setup::default() }).unwrap();
    game.start(&mut Listener::default()).unwrap();
    game
}

fn cast(card: u32) -> Action {
    Action::Cast { card: ObjectId(card), face: 0, with: Vec::new() }
}

fn instant(owner: PlayerId, text: &str) -> Placement {
    Placement::new(card("Instant", text, ""), owner, Zone::Hand)
}

fn ox(size: &str, zone: Zone) -> Placement {
    Placement::new(card("Creature — Ox", "", size), BOB, zone)
}

const OX: ObjectId = ObjectId(2);
const DESTROY: &str = "Destroy target creature.";

/// Alice's spell is on the stack, and Bob has taken its target into his hand and then manifested a card. She can copy it.
fn after_escape(other_card: Option<Placement>) -> Game {
    let escape = instant(BOB, "Return target creature to its owner's hand. Manifest a card from your hand.");
    let copy = instant(ALICE, "Copy target instant or sorcery spell. You may choose new targets for the copy.");
    let objects = [instant(ALICE, DESTROY), escape, ox("1", Zone::Battlefield), copy].into_iter().chain(other_card);
    let mut game = game(objects.collect());
    for (player, action) in
        [(ALICE, cast(0)), (ALICE, Action::Pass), (BOB, cast(1)), (BOB, Action::Pass), (ALICE, Action::Pass)]
    {
        game.act(player, &action, &mut Listener::default()).unwrap();
    }
    game
}

#[test]
fn a_target_that_has_gone_does_not_point_at_the_face_down_card_that_it_has_become() {
    let table = after_escape(None).view();
    assert!(table.object(OX).unwrap().face_down);
    let [mut alice, mut bob] = [ALICE, BOB].map(Viewer::new);
    alice.observe(&table);
    bob.observe(&table);

    let seen = alice.view(&table);
    assert_eq!(seen.stack[0].targets, [Entity::Object(Viewer::HIDDEN)]);
    assert_eq!(seen.object(alice.alias(OX)).unwrap().formerly_in, []);
    assert_eq!(bob.view(&table).stack[0].targets, [Entity::Object(bob.alias(OX))]);
}

#[test]
fn new_targets_are_offered_alike_whether_or_not_the_old_one_is_the_face_down_card() {
    /// Says yes to new targets.
    struct Eager(Listener);
    impl Decider for Eager {
        fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
            if matches!(question.ask, Ask::May(_)) { Ok(Answer::YesNo(true)) } else { self.0.decide(game, question) }
        }
    }

    for (other_card, manifested) in [(None, OX), (Some(ox("2", Zone::Hand)), ObjectId(4))] {
        for named in [vec![], vec![manifested.into()]] {
            let mut game = after_escape(other_card.clone());
            let mut eager = Eager(Listener { answers: vec![Answer::Targets(vec![named.clone()])], asked: Vec::new() });
            for (player, action) in [(ALICE, cast(3)), (ALICE, Action::Pass), (BOB, Action::Pass)] {
                game.act(player, &action, &mut eager).unwrap();
            }
            let offered = TargetGroup { min: 0, max: 1, options: vec![manifested.into()] };
            assert_eq!(Vec::from_iter(eager.0.asked.iter().map(|it| &it.ask)), [&Ask::Targets(vec![offered])]);
            for player in [ALICE, BOB] {
                game.act(player, &Action::Pass, &mut eager).unwrap();
            }
            assert_eq!(
                game.zone_of(manifested),
                Some(if named.is_empty() { Zone::Battlefield } else { Zone::Graveyard })
            );
        }
    }
}

#[test]
fn a_choice_between_face_down_cards_is_asked_even_if_they_are_the_same() {
    let times_asked = |chooser: PlayerId, audience: Audience| {
        let mut masked = ox("1", Zone::Battlefield);
        masked.face_down = true;
        let (mut game, mut listener) =
            (game(vec![instant(chooser, DESTROY), masked.clone(), masked]), Listener::default());
        game.set_audience(audience);
        if chooser == BOB {
            game.act(ALICE, &Action::Pass, &mut listener).unwrap();
        }
        game.act(chooser, &cast(0), &mut listener).unwrap();
        listener.asked.iter().filter(|question| question.forced.is_none()).count()
    };
    assert_eq!(times_asked(ALICE, Audience::Players), 1);
    assert_eq!(times_asked(BOB, Audience::Players), 0);
    assert_eq!(times_asked(ALICE, Audience::Judge), 0);
}

#[test]
fn a_refusal_says_the_same_whatever_a_hidden_card_is() {
    let refusal = |hidden: Placement| {
        let mut game =
            game(vec![instant(ALICE, DESTROY), hidden, ox("1", Zone::Battlefield), ox("2", Zone::Battlefield)]);
        let mut listener =
            Listener { answers: vec![Answer::Targets(vec![vec![ObjectId(1).into()]])], asked: Vec::new() };
        let Err(Halt::Refused(refusal)) = game.act(ALICE, &cast(0), &mut listener) else { panic!("it is legal") };
        refusal
    };
    let (creature, other) = (refusal(ox("3", Zone::Hand)), refusal(instant(BOB, DESTROY)));
    assert_eq!(creature, other);
    assert_eq!(creature.grounds.cause, Cause::TargetOutOfReach);
    assert_eq!(creature.message, "Prop cannot target a hidden card where that is (115.2)");
}
