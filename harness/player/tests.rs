use std::path::PathBuf;

use judgecall_engine::{
    Action, Answer, Card, CardText, Decider, Deck, FaceText, Game, Halt, Journal, Layout, Outcome, Placement, PlayerId,
    PlayerSetup, Question, Setup, Zone,
};

use super::*;
use crate::data::Catalog;
use crate::deck;

const ALICE: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

fn decks(names: [&str; 2]) -> Vec<Deck> {
    deck::load(&names.map(PathBuf::from), &Catalog::builtin(), deck::Unplayable::Refused).unwrap()
}

fn card(name: &str) -> Card {
    Catalog::builtin().card(name).unwrap()
}

/// Alice's main phase, with these cards and some spare lands at the bottom of each library.
fn position(cards: &[(PlayerId, Zone, &[&str])]) -> Game {
    let mut setup = Setup::default();
    setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
    let spare: [(_, _, &[&str]); 2] = [(ALICE, Zone::Library, &["Plains"; 9]), (BOB, Zone::Library, &["Plains"; 9])];
    for (player, zone, names) in cards.iter().chain(&spare) {
        setup.objects.extend(names.iter().map(|name| Placement::new(card(name), *player, *zone)));
    }
    let mut game = Game::from_setup(&setup).unwrap();
    game.set_journal(Journal::Events);
    game
}

/// Plays the first turn between greedy players.
fn greedy_turn(mut game: Game) -> Game {
    let mut bots = Bots::new(&[Kind::Greedy, Kind::Greedy], 0).unwrap();
    let turn = game.turn();
    while game.turn() == turn && game.outcome().is_none() {
        game.step(&mut bots).unwrap();
    }
    game
}

fn names_in(game: &Game, player: PlayerId, zone: Zone) -> Vec<String> {
    let objects = game.view().objects.into_iter().filter(|it| it.zone == zone && it.controller == player);
    objects.map(|it| it.name.into_owned()).collect()
}

#[test]
fn greedy_beats_random_in_mirror_games() {
    let mut wins = 0;
    for (seed, name) in (0..20).zip(["unearth", "powerstones", "ascend", "meld"].into_iter().cycle()) {
        let greedy = PlayerId((seed / 4 % 2) as u8);
        let kinds = [ALICE, BOB].map(|seat| if seat == greedy { Kind::Greedy } else { Kind::Random });
        let mut game = Game::from_decks(&decks([name, name]), seed).unwrap();
        wins += u32::from(game.play(&mut Bots::new(&kinds, seed).unwrap()).unwrap() == Outcome::Won(greedy));
    }
    assert!(wins >= 18, "{wins} of 20");
}

#[test]
fn greedy_plays_a_land_and_kills_the_best_creature() {
    let game = greedy_turn(position(&[
        (ALICE, Zone::Hand, &["Murder", "Swamp"]),
        (ALICE, Zone::Battlefield, &["Swamp", "Swamp", "Gravedigger"]),
        (BOB, Zone::Battlefield, &["Llanowar Elves", "Rust Goliath"]),
    ]));
    assert_eq!(names_in(&game, BOB, Zone::Graveyard), ["Rust Goliath"]);
    assert_eq!(game.player(BOB).life, 18);
}

#[test]
fn greedy_neither_attacks_into_a_bigger_creature_nor_wastes_burn() {
    let game = greedy_turn(position(&[
        (ALICE, Zone::Hand, &["Shock"]),
        (ALICE, Zone::Battlefield, &["Mountain", "Dregscape Zombie"]),
        (BOB, Zone::Battlefield, &["Rust Goliath"]),
    ]));
    assert_eq!(names_in(&game, ALICE, Zone::Graveyard), [""; 0]);
}

/// Stops at the first answer.
struct FirstAnswer(Bots, Option<Answer>);

impl Decider for FirstAnswer {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.1 = Some(self.0.decide(game, question)?);
        Err(Halt::Stopped)
    }
}

#[test]
fn greedy_does_the_same_whatever_is_hidden() {
    let first_answer = |hidden: &[&str]| {
        let mut game = position(&[
            (ALICE, Zone::Hand, &["Night's Whisper", "Dregscape Zombie", "Wall of Omens"]),
            (ALICE, Zone::Battlefield, &["Swamp", "Plains"]),
            (ALICE, Zone::Library, hidden),
            (BOB, Zone::Battlefield, &["Mountain"]),
            (BOB, Zone::Hand, hidden),
        ]);
        let mut first = FirstAnswer(Bots::new(&[Kind::Greedy, Kind::Greedy], 0).unwrap(), None);
        assert_eq!(game.play(&mut first), Err(Halt::Stopped));
        first.1.unwrap()
    };
    let answer = first_answer(&["Swamp", "Swamp"]);
    assert!(matches!(answer, Answer::Act(Action::Cast { .. })));
    assert_eq!(first_answer(&["Rust Goliath", "Lightning Bolt"]), answer);
}

#[test]
fn greedy_does_not_know_what_a_reveal_would_find() {
    let mut face = FaceText::default();
    (face.name, face.mana_cost, face.type_line) = ("Long Shot".into(), "{0}".into(), "Sorcery".into());
    face.text =
        "Reveal the top card of your library. If it's a land card, you gain 9 life. Otherwise, you lose 9 life.".into();
    let long_shot = Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap();
    let first_answer = |library: [&str; 2]| {
        let mut setup = Setup::default();
        setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
        setup.objects =
            vec![Placement::new(long_shot, ALICE, Zone::Hand), Placement::new(card("Plains"), BOB, Zone::Library)];
        setup.objects.extend(library.map(|name| Placement::new(card(name), ALICE, Zone::Library)));
        let mut first = FirstAnswer(Bots::new(&[Kind::Greedy, Kind::Greedy], 0).unwrap(), None);
        assert_eq!(Game::from_setup(&setup).unwrap().play(&mut first), Err(Halt::Stopped));
        first.1.unwrap()
    };
    assert_eq!(first_answer(["Swamp", "Murder"]), first_answer(["Murder", "Swamp"]));
}

#[test]
fn cloned_bots_play_on_identically() {
    let mut game = Game::from_decks(&decks(["unearth", "meld"]), 3).unwrap();
    let mut bots = Bots::new(&[Kind::Random, Kind::Greedy], 3).unwrap();
    (0..60).for_each(|_| game.step(&mut bots).unwrap());
    let mut twin = game.clone();
    twin.play(&mut bots.clone()).unwrap();
    game.play(&mut bots).unwrap();
    assert_eq!(twin.view(), game.view());
}
