//! Costs whose objects compete with their mana, against brute force, in small seeded positions of made-up cards.

use std::collections::BTreeSet;

use judgecall_engine::{
    Action, Answer, Ask, Card, CardText, Decider, FaceText, Game, Halt, Layout, ObjectId, Placement, PlayerId,
    PlayerSetup, Question, Random, Refusal, Setup, Zone,
};

const ALICE: PlayerId = PlayerId(0);
const NUMBERS: [&str; 3] = ["one", "two", "three"];

/// Alice has an artifact with one ability, some creatures, and perhaps two ways to turn creatures into black mana.
struct Position {
    /// The white, green and generic mana in the cost.
    mana: [u32; 3],
    to_tap: u32,
    to_sacrifice: u32,
    /// The color that each taps for, if any: 0 is white and 1 is green.
    creatures: Vec<Option<usize>>,
    /// It taps two creatures for one mana.
    has_drum: bool,
    /// It sacrifices a creature for one mana.
    has_altar: bool,
}

/// What has been done with some of the creatures.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    colored: [u32; 2],
    drummed: u32,
    offered: u32,
    tapped: u32,
    sacrificed: u32,
}

fn card(type_line: &str, text: &str) -> Card {
    let mut face = FaceText::default();
    (face.name, face.type_line, face.text) = ("Prop".into(), type_line.into(), text.into());
    if type_line.starts_with("Creature") {
        (face.power, face.toughness) = ("1".into(), "1".into());
    }
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

impl Position {
    fn new(random: &mut Random) -> Self {
        Self {
            mana: [random.below(2), random.below(2), 1 + random.below(3)],
            to_tap: random.below(4),
            to_sacrifice: random.below(3),
            creatures: (0..3 + random.below(5)).map(|_| (random.below(3) as usize).checked_sub(1)).collect(),
            has_drum: random.below(2) == 0,
            has_altar: random.below(2) == 0,
        }
    }

    fn game(&self) -> Game {
        let ([white, green, generic], mut setup) = (self.mana, Setup::default());
        let mut cost = format!("{{{generic}}}{}{}", "{W}".repeat(white as usize), "{G}".repeat(green as usize));
        let objects = |count: u32, what| {
            if count == 1 { format!("an {what}") } else { format!("{} {what}s", NUMBERS[count as usize - 1]) }
        };
        if self.to_tap > 0 {
            cost += &format!(", Tap {} you control", objects(self.to_tap, "untapped creature"));
        }
        if self.to_sacrifice > 0 {
            cost += &format!(", Sacrifice {}", objects(self.to_sacrifice, "Ape"));
        }
        let mut cards = vec![card("Artifact", &format!("{cost}: You gain 1 life."))];
        cards.extend(self.has_drum.then(|| card("Artifact", "Tap two untapped creatures you control: Add {B}.")));
        cards.extend(self.has_altar.then(|| card("Artifact", "Sacrifice a creature: Add {B}.")));
        let text = |color: &Option<usize>| color.map_or("", |color| ["{T}: Add {W}.", "{T}: Add {G}."][color]);
        cards.extend(self.creatures.iter().map(|color| card("Creature — Ape", text(color))));
        setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
        setup.objects = cards.into_iter().map(|card| Placement::new(card, ALICE, Zone::Battlefield)).collect();
        Game::from_setup(&setup).unwrap()
    }

    /// Tries each creature in each role. It can be tapped once and sacrificed once, but one that is sacrificed for mana
    /// is gone before the cost could tap it (601.2g).
    fn can_be_paid(&self) -> bool {
        let mut tallies = BTreeSet::from([Tally::default()]);
        for color in &self.creatures {
            let mut next = BTreeSet::new();
            for &tally in &tallies {
                let mut for_mana = tally;
                color.iter().for_each(|&color| for_mana.colored[color] += 1);
                let drumming = Tally { drummed: tally.drummed + u32::from(self.has_drum), ..tally };
                let for_cost = Tally { tapped: tally.tapped + 1, ..tally };
                for it in [tally, for_mana, drumming] {
                    next.insert(Tally { offered: it.offered + u32::from(self.has_altar), ..it });
                }
                for it in [tally, for_mana, drumming, for_cost] {
                    next.extend([it, Tally { sacrificed: it.sacrificed + 1, ..it }]);
                }
            }
            next.retain(|it| it.tapped <= self.to_tap && it.sacrificed <= self.to_sacrifice);
            tallies = next;
        }
        tallies.iter().any(|it| {
            (it.tapped, it.sacrificed) == (self.to_tap, self.to_sacrifice)
                && (0..2).all(|color| it.colored[color] >= self.mana[color])
                && it.colored.iter().sum::<u32>() + it.drummed / 2 + it.offered >= self.mana.iter().sum()
        })
    }
}

/// Picks objects at random until a pick is accepted.
struct Fumbler(Random);

impl Decider for Fumbler {
    fn decide(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        let Ask::Choose { min, options, .. } = &question.ask else { return Ok(Answer::Auto) };
        let mut options = options.clone();
        let picks = (0..*min).map(|_| options.swap_remove(self.0.below(options.len() as u32) as usize)).collect();
        Ok(if self.0.below(8) == 0 { Answer::Auto } else { Answer::Entities(picks) })
    }

    fn refused(&mut self, _: &Game, _: &Question, _: Refusal) -> Result<(), Halt> {
        Ok(())
    }
}

#[test]
fn a_cost_is_offered_exactly_when_it_can_be_paid_and_no_accepted_pick_spoils_it() {
    let (action, mut payable) = (Action::Activate { source: ObjectId(0), ability: 0 }, 0);
    for seed in 0..400 {
        let position = Position::new(&mut Random::new(seed, 1));
        let (mut game, mut player) = (position.game(), Fumbler(Random::new(seed, 2)));
        game.start(&mut player).unwrap();
        let expected = position.can_be_paid();
        assert_eq!(game.legal_actions().contains(&action), expected, "seed {seed}");
        match game.act(ALICE, &action, &mut player) {
            Ok(()) => assert!(expected, "seed {seed}"),
            Err(halt) => assert!(!expected && matches!(halt, Halt::Refused(_)), "seed {seed}: {halt}"),
        }
        payable += u32::from(expected);
    }
    assert!((100..300).contains(&payable), "the positions are too easy or too hard: {payable}");
}

/// Whether Alice is offered a spell, with these cards in her graveyard and on the battlefield.
fn is_offered_a_spell(graveyard: &[Card], battlefield: &[Card]) -> bool {
    let mut setup = Setup::default();
    setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
    for (cards, zone) in [(graveyard, Zone::Graveyard), (battlefield, Zone::Battlefield)] {
        setup.objects.extend(cards.iter().map(|&card| Placement::new(card, ALICE, zone)));
    }
    let mut game = Game::from_setup(&setup).unwrap();
    game.start(&mut Fumbler(Random::new(0, 0))).unwrap();
    game.legal_actions().iter().any(|action| matches!(action, Action::Cast { .. }))
}

/// A card, and so many plain ones.
fn among(others: usize, card_itself: Card) -> Vec<Card> {
    [vec![card_itself], vec![card("Creature — Ape", ""); others]].concat()
}

#[test]
fn mana_that_counts_a_graveyard_does_not_count_the_card_that_would_escape_from_it() {
    let runaway = card("Creature — Ape", "Escape—{3}, Exile two other cards from your graveyard.");
    let tally = card("Artifact", "{T}: Add {B} for each creature card in your graveyard.");
    assert_eq!([2, 3].map(|others| is_offered_a_spell(&among(others, runaway), &[tally])), [false, true]);
}

#[test]
fn delve_does_not_count_the_cards_that_another_cost_exiles() {
    let runaway = card("Creature — Ape", "Delve\nEscape—{3}, Exile two other cards from your graveyard.");
    assert_eq!([4, 5].map(|others| is_offered_a_spell(&among(others, runaway), &[])), [false, true]);
}

#[test]
fn a_power_that_pays_for_a_spell_does_not_count_it_in_the_graveyard() {
    let song = card("Sorcery", "Draw a card.\nHarmonize {4}");
    let singer = card("Creature — Ape", "This creature gets +1/+0 for each card in your graveyard.");
    assert_eq!([2, 3].map(|others| is_offered_a_spell(&among(others, song), &[singer])), [false, true]);
}
