//! Properties of whole games between the built-in decks, played at random from fixed seeds, and of lists of actions.

use judgecall_engine::builtin::{Builtin, fold_name};
use judgecall_engine::{
    Action, Answer, Ask, BUILT_IN_DECKS, Card, CardText, Decider, Deck, FaceText, Game, Halt, Journal, Layout,
    ObjectId, Placement, PlayerId, PlayerSetup, Question, Random, Setup, Shortcuts, Stepper, Zone, limits,
};

fn game(seed: u64) -> Game {
    let deck = |place: u64| {
        let (name, list) = BUILT_IN_DECKS[place as usize % BUILT_IN_DECKS.len()];
        let cards = list.lines().filter_map(|line| line.split_once(' ')).flat_map(|(count, name)| {
            let card = Builtin::named(&fold_name(name)).next().unwrap().0.card().unwrap();
            std::iter::repeat_n(card, count.parse().unwrap())
        });
        Deck::new(name, cards.collect())
    };
    Game::from_decks(&[deck(seed), deck(seed + 1)], seed).unwrap()
}

/// Takes a random action with priority, attacks with everything, and leaves the rest to the game.
struct Dabbler(Random);

impl Decider for Dabbler {
    fn decide(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        Ok(match &question.ask {
            Ask::Priority(actions) => Answer::Act(actions[self.0.below(actions.len() as u32) as usize].clone()),
            Ask::Attackers(all) => Answer::Attack(all.iter().map(|(id, defenders)| (*id, defenders[0])).collect()),
            _ => Answer::Auto,
        })
    }
}

#[test]
fn an_action_is_refused_exactly_when_it_is_not_legal_and_then_leaves_no_trace() {
    let (mut refused, mut taken) = (0, 0);
    for seed in 0..12 {
        let (mut game, mut player, mut random) = (game(seed), Dabbler(Random::new(seed, 1)), Random::new(seed, 2));
        game.set_journal(Journal::Events);
        game.start(&mut player).unwrap();
        while let Some(holder) = game.priority().filter(|_| game.turn() < 14) {
            game.take_journal();
            let before = game.view();
            let card = before
                .objects
                .get(random.below(before.objects.len() as u32 + 1) as usize)
                .map_or(ObjectId(9_999), |it| it.id);
            let action = match random.below(3) {
                0 => Action::Cast { card, face: 0, with: Vec::new() },
                1 => Action::Activate { source: card, ability: random.below(2) as u16 },
                _ => Action::PlayLand { card, face: 0 },
            };
            let is_legal = game.is_legal(holder, &action);
            match game.act(holder, &action, &mut player) {
                Ok(()) => taken += 1,
                Err(halt) => {
                    assert!(matches!(halt, Halt::Refused(_)) && !is_legal, "seed {seed}: {action:?}: {halt}");
                    assert_eq!((game.view(), game.journal()), (before, &[][..]), "seed {seed}: {action:?}");
                    refused += 1;
                    game.step(&mut player).unwrap();
                    continue;
                }
            }
            assert!(is_legal, "seed {seed}: {action:?} was taken but is not legal");
        }
    }
    assert!(refused > 200 && taken > 10, "{refused} refused and {taken} taken");
}

#[test]
fn pulling_a_game_gives_the_same_game_as_pushing_it() {
    let (mut pushed, mut pulled) = (game(5), Stepper::new(game(5)).unwrap());
    pushed.play(&mut Dabbler(Random::new(5, 1))).unwrap();
    let mut player = Dabbler(Random::new(5, 1));
    while let Some(question) = pulled.question().cloned() {
        assert!(pulled.answer(Answer::Piles(Vec::new())).is_err(), "{question:?} took an answer of the wrong kind");
        pulled.answer(player.decide(pulled.game(), &question).unwrap()).unwrap();
    }
    assert_eq!(pulled.game().view(), pushed.view());
}

#[test]
fn a_game_is_the_same_without_shortcuts() {
    for seed in 0..4 {
        let [quick, slow] = [Shortcuts::On, Shortcuts::Off].map(|shortcuts| {
            let mut game = game(seed);
            game.set_shortcuts(shortcuts);
            game.set_journal(Journal::Events);
            game.play(&mut Dabbler(Random::new(seed, 1))).unwrap();
            (game.take_journal(), game.view())
        });
        assert_eq!(quick, slow, "seed {seed}");
    }
}

/// Alice has a spell in hand, and one permanent, each given as a type line and a text.
fn setup(spell: (&str, &str), permanent: (&str, &str)) -> Setup {
    let mut setup = Setup::default();
    setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
    for ((type_line, text), zone) in [(spell, Zone::Hand), (permanent, Zone::Battlefield)] {
        let mut face = FaceText::default();
        (face.name, face.mana_cost, face.type_line, face.text) =
            (format!("Thing {zone:?}"), "{0}".into(), type_line.into(), text.into());
        if type_line.starts_with("Creature") {
            let size = if text.contains("each equal") { "*" } else { "1" };
            (face.power, face.toughness) = (size.into(), size.into());
        }
        let card = Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap();
        setup.objects.push(Placement::new(card, PlayerId(0), zone));
    }
    setup
}

fn position(spell: (&str, &str), permanent: (&str, &str)) -> Game {
    let mut game = Game::from_setup(&setup(spell, permanent)).unwrap();
    game.start(&mut Checker).unwrap();
    game
}

/// Checks the invariants at every question, forced ones too.
struct Checker;

impl Decider for Checker {
    fn decide(&mut self, game: &Game, _: &Question) -> Result<Answer, Halt> {
        game.check_invariants().map(|()| Answer::Auto).map_err(|broken| Halt::Exhausted(broken.into()))
    }

    fn wants_forced(&self) -> bool {
        true
    }
}

#[test]
fn a_spell_is_not_listed_if_spells_cannot_target_its_only_target() {
    let spell = ("Instant", "Destroy target creature.");
    assert_eq!(position(spell, ("Creature — Ox", "")).legal_actions().len(), 2);
    for text in ["Creatures can't be the targets of spells.", "Protection from instant spells"] {
        assert_eq!(position(spell, ("Creature — Ox", text)).legal_actions(), [Action::Pass], "{text}");
    }
}

#[test]
fn a_game_stops_where_a_search_keeps_its_actions_from_being_listed() {
    let scale = ("Artifact", "Pay X life: Destroy target creature with power X.");
    let mut setup = setup(("Instant", "Draw a card."), scale);
    for (life, listed) in [(20, 2), (2 * limits::X.tries as i32, 0)] {
        setup.players[0].life = life;
        let mut game = Game::from_setup(&setup).unwrap();
        game.start(&mut Checker).unwrap();
        assert_eq!(game.legal_actions().len(), listed);
        assert_eq!(game.step(&mut Checker).err(), (listed == 0).then_some(Halt::Undecided(limits::X)));
    }
}

#[test]
fn a_state_based_action_may_be_due_in_the_middle_of_casting() {
    let frail =
        ("Creature — Ox", "This creature's power and toughness are each equal to the number of cards in your hand.");
    let mut game = position(("Instant", "Target player draws a card."), frail);
    let cast = game.legal_actions()[1].clone();
    game.act(PlayerId(0), &cast, &mut Checker).unwrap();
    assert_eq!(game.zone_of(ObjectId(1)), Some(Zone::Graveyard));
}

#[test]
fn a_spell_is_listed_by_the_targets_that_it_has_once_it_has_left_the_hand() {
    let spell = ("Instant", "Destroy target creature with flying.");
    let fading = ("Creature — Ox", "This creature has flying as long as you have one or more cards in hand.");
    assert_eq!(position(spell, fading).legal_actions(), [Action::Pass]);
    let rising = ("Creature — Ox", "This creature has flying as long as you have no cards in hand.");
    assert_eq!(position(spell, rising).legal_actions().len(), 2);
}
