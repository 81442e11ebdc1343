//! What a seat is given never names or identifies a card that is hidden from it.
//!
//! The [`Spy`] works out what is hidden from what happens. It never reads what the engine says of who may look.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{
    Answer, Ask, Card, CardText, Decider, Event, EventKind, FaceText, Game, Halt, Journal, Layout, ObjectId,
    ObjectView, Placement, PlayerId, PlayerSetup, Purpose, Question, Random, Refusal, Setup, Subject, View, Viewer,
    Zone,
};

use super::{Bots, Kind};

const SEATS: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];
const DECISIONS: usize = 30;
/// Each card's name is this and a number, so that a text can be searched for all of them at once.
const MARK: &str = "Relic";
const HIDEAWAY: &str = "Hideaway 2";
const CREATURE: &str = "Creature — Ox";

const DECK: [(&str, &str); 16] = [
    (CREATURE, "Morph {2}"),
    (CREATURE, "Megamorph {2}"),
    (CREATURE, "Disguise {2}"),
    (CREATURE, HIDEAWAY),
    (CREATURE, "Foretell {1}"),
    ("Sorcery", "Manifest the top card of your library."),
    ("Sorcery", "Manifest dread."),
    ("Sorcery", "Manifest a card from your hand."),
    ("Sorcery", "Look at the top card of target opponent's library, then exile it face down."),
    ("Sorcery", "Exile the top card of your library face down. Draw a card."),
    ("Sorcery", "Gain control of target creature."),
    ("Instant", "Return target creature to its owner's hand."),
    ("Instant", "Target creature's owner shuffles it into their library. Draw a card."),
    ("Sorcery", "Look at target player's hand. Scry 2."),
    ("Sorcery", "Target opponent reveals their hand. You choose a card from it. That player discards that card."),
    ("Sorcery", "Search your library for a card, put that card into your hand, then shuffle."),
];

fn card(name: &str, mana_cost: &str, (type_line, text): (&str, &str)) -> Card {
    let mut face = FaceText::default();
    (face.name, face.mana_cost, face.type_line, face.text) =
        (name.into(), mana_cost.into(), type_line.into(), text.into());
    if type_line == CREATURE {
        (face.power, face.toughness) = ("1".into(), "3".into());
    }
    Card::compile(&CardText::new(Layout::Normal, vec![face])).unwrap()
}

/// Both decks, and then a land.
fn cards() -> Vec<Card> {
    let spells = DECK.iter().chain(&DECK).enumerate().map(|(n, text)| card(&format!("{MARK}{n:02}"), "{1}", *text));
    spells.chain([card("Well", "", ("Land", "{T}: Add {C}{C}{C}."))]).collect()
}

/// A seeded deal, with the number in the name of each object.
fn deal(cards: &[Card], seed: u64) -> (Game, Vec<usize>) {
    let (mut setup, mut numbers) = (Setup::default(), Vec::from_iter(0..2 * DECK.len()));
    (setup.players, setup.seed) = (vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")], seed);
    for (seat, deck) in SEATS.into_iter().zip(numbers.chunks_mut(DECK.len())) {
        Random::new(seed, 9 + u64::from(seat.0)).shuffle(deck);
        let zone = |place| if place < 6 { Zone::Hand } else { Zone::Library };
        setup.objects.extend(deck.iter().enumerate().map(|(place, n)| Placement::new(cards[*n], seat, zone(place))));
    }
    let land = |seat| Placement::new(cards[2 * DECK.len()], seat, Zone::Battlefield);
    setup.objects.extend([SEATS, SEATS].concat().into_iter().map(land));
    let mut game = Game::from_setup(&setup).unwrap();
    game.set_journal(Journal::Events);
    (game, numbers)
}

/// The numbers of the cards that a text names.
fn named_in(text: &str) -> impl Iterator<Item = usize> {
    text.split(MARK).skip(1).map(|rest| rest[..2].parse().unwrap())
}

/// A fault put in on purpose.
#[derive(Clone, Copy, PartialEq)]
enum Leak {
    EventsAsTheyAre,
    OwnersSeeIntoExile,
    LastingIds,
}

/// One seat, and what the rules have let it see. A card is the number in its name.
struct Spy {
    viewer: Viewer,
    ever_seen: BTreeSet<usize>,
    /// Looked at or revealed in this resolution.
    shown: BTreeSet<usize>,
    /// Face down in exile, where the seat may look at it.
    entitled: BTreeSet<usize>,
    /// The id under which the seat was last given each card's name.
    ids: BTreeMap<usize, ObjectId>,
    /// The ids of cards that have since been mixed into a hand or a library.
    spent_ids: BTreeSet<ObjectId>,
}

impl Spy {
    fn learn(&mut self, event: &Event, numbers: &[usize]) {
        let me = self.viewer.player();
        let number = |id: ObjectId| numbers.get(id.0 as usize).copied();
        match &event.kind {
            EventKind::Resolved { .. } => self.shown.clear(),
            EventKind::Looked { player, .. } | EventKind::Drew { player, .. } if *player != me => {}
            EventKind::Looked { object, .. } | EventKind::Revealed { object, .. } => {
                self.shown.extend(number(object.0))
            }
            EventKind::Moved { object, player, to: Zone::Exile, .. } => {
                let is_foretold = *player == me && event.cause.as_ref().is_some_and(|cause| cause.0 == object.0);
                self.entitled.extend(number(object.0).filter(|card| is_foretold || self.shown.contains(card)));
            }
            EventKind::Moved { player, to: Zone::Hand, .. } if *player != me => {}
            EventKind::Moved { to: Zone::Library, .. } => {}
            EventKind::Drew { object, .. }
            | EventKind::Discarded { object, .. }
            | EventKind::Cast { object, .. }
            | EventKind::Moved { object, .. }
            | EventKind::Changed { subject: Subject::Object(object), .. } => self.ever_seen.extend(named_in(&object.1)),
            _ => {}
        }
        self.ever_seen.extend(&self.shown);
    }

    /// The cards of the table that the seat may look at.
    fn visible(&mut self, table: &View, numbers: &[usize]) -> BTreeSet<usize> {
        let me = self.viewer.player();
        let mut visible = BTreeSet::new();
        for (object, &card) in table.objects.iter().filter_map(|it| Some((it, numbers.get(it.id.0 as usize)?))) {
            let hider = object.exiled_with.filter(|by| DECK[numbers[by.0 as usize] % DECK.len()].1 == HIDEAWAY);
            if hider.and_then(|by| table.object(by)).is_some_and(|by| by.controller == me) {
                self.entitled.insert(card);
            }
            let may_look = match object.zone {
                Zone::Hand => object.owner == me,
                Zone::Exile => self.entitled.contains(&card),
                _ => !object.face_down || object.controller == me,
            };
            if may_look || self.shown.contains(&card) {
                visible.insert(card);
            } else if object.zone == Zone::Hand {
                self.spent_ids.extend(self.ids.remove(&card));
            }
        }
        self.ever_seen.extend(&visible);
        visible
    }

    fn check_names(&self, given: &impl serde::Serialize) -> Result<(), String> {
        let text = serde_json::to_string(given).unwrap();
        let leaked = named_in(&text).find(|card| !self.ever_seen.contains(card));
        leaked.map_or(Ok(()), |card| Err(format!("an unseen card, {card}, is named in {text}")))
    }

    fn check_table(&mut self, given: &[ObjectView], visible: &BTreeSet<usize>, objects: usize) -> Result<(), String> {
        for object in given.iter().filter(|object| object.id != Viewer::HIDDEN) {
            if (object.id.0 as usize) < objects || self.spent_ids.contains(&object.id) {
                return Err(format!("an id can be followed: {object:?}"));
            }
            for card in named_in(object.card.as_ref().unwrap_or(&object.name)) {
                if !visible.contains(&card) {
                    return Err(format!("a hidden face is shown: {object:?}"));
                }
                self.ids.insert(card, object.id);
            }
        }
        Ok(())
    }
}

struct Watch {
    bots: Bots,
    spies: [Spy; 2],
    numbers: Vec<usize>,
    leak: Option<Leak>,
    heard: usize,
    decisions: usize,
    found: Result<(), String>,
    /// The kinds of hiding that have come up.
    met: BTreeSet<String>,
}

impl Watch {
    fn check(&mut self, game: &Game, question: &Question) -> Result<(), String> {
        let mut table = game.view();
        for card in table.objects.iter_mut().filter(|object| object.face_down) {
            let text = DECK[self.numbers[card.exiled_with.unwrap_or(card.id).0 as usize] % DECK.len()].1;
            self.met.insert(format!("{:?}: {text}", card.zone));
            if self.leak == Some(Leak::OwnersSeeIntoExile) {
                card.seen_by.iter_mut().for_each(|players| players.push(card.owner));
            }
        }
        for spy in &mut self.spies {
            for event in game.journal()[self.heard..].iter().map(|noted| &noted.event) {
                spy.learn(event, &self.numbers);
                let given = spy.viewer.event(event);
                spy.check_names(if self.leak == Some(Leak::EventsAsTheyAre) { event } else { &given })?;
                if let EventKind::Shuffled { player } = event.kind {
                    let library = game.player(player).library.into_iter().map(|id| self.numbers[id.0 as usize]);
                    spy.spent_ids.extend(library.filter_map(|card| spy.ids.remove(&card)));
                }
            }
            let is_asked = question.player == spy.viewer.player();
            match &question.ask {
                Ask::Priority(_) => spy.shown.clear(),
                Ask::Choose { purpose: Purpose::Search, .. } if is_asked => {
                    let library = &table.players[question.player.index()].library;
                    spy.ever_seen.extend(library.iter().map(|id| self.numbers[id.0 as usize]));
                }
                _ => {}
            }
            let visible = spy.visible(&table, &self.numbers);
            spy.viewer.observe(&table);
            let mut view = spy.viewer.view(&table);
            if self.leak == Some(Leak::LastingIds) {
                view.objects = table.objects.iter().map(|object| object.as_seen_by(spy.viewer.player())).collect();
                view.objects.retain(|object| !object.name.is_empty() || object.face_down);
                view.objects.iter_mut().for_each(|object| object.id.0 += 1000);
            }
            spy.check_table(&view.objects, &visible, game.object_ids().count())?;
            let faces = view.objects.iter().flat_map(|object| named_in(object.card.as_ref().unwrap_or(&object.name)));
            if matches!(question.ask, Ask::Priority(_)) && faces.collect::<BTreeSet<_>>() != visible {
                return Err(format!("a card of {visible:?} is missing from {view:?}"));
            }
            spy.check_names(&view.stack)?;
            if is_asked && !matches!(question.ask, Ask::Pay(_)) && !question.ask.is_chance() {
                let prompt = spy.viewer.prompt(game, question);
                spy.check_names(&(&prompt.view, &prompt.shown, &prompt.question))?;
            }
        }
        self.heard = game.journal().len();
        Ok(())
    }
}

impl Decider for Watch {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        (self.found, self.decisions) = (self.check(game, question), self.decisions + 1);
        if self.found.is_err() || self.decisions == DECISIONS {
            Err(Halt::Stopped)
        } else {
            self.bots.decide(game, question)
        }
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.bots.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.bots.accepted(game, question, answer);
    }
}

/// The kinds of hiding in so many games, or the first leak.
fn watch(games: u64, leak: Option<Leak>) -> Result<BTreeSet<String>, String> {
    let (cards, mut met) = (cards(), BTreeSet::new());
    for seed in 0..games {
        let (mut game, numbers) = deal(&cards, seed);
        let spies = SEATS.map(|seat| {
            let dealt = numbers.chunks(DECK.len()).nth(seat.index()).unwrap()[..6].iter().copied().collect();
            let (shown, entitled, ids, spent_ids) = Default::default();
            Spy { viewer: Viewer::new(seat), ever_seen: dealt, shown, entitled, ids, spent_ids }
        });
        let bots = Bots::new(&[Kind::Random, Kind::Random], seed).unwrap();
        let mut watch = Watch { bots, spies, numbers, leak, heard: 0, decisions: 0, found: Ok(()), met };
        assert!(matches!(game.play(&mut watch), Ok(_) | Err(Halt::Stopped)), "game {seed}");
        watch.found.map_err(|leak| format!("game {seed}: {leak}"))?;
        met = watch.met;
    }
    Ok(met)
}

#[test]
fn no_seat_learns_a_hidden_card_in_a_thousand_games() {
    let met = watch(1000, None).unwrap();
    let manifested = "Battlefield: Manifest dread.";
    let exiled = ["Exile: Foretell {1}", "Exile: Hideaway 2", "Exile: Morph {2}"];
    for kind in ["Stack: Morph {2}", "Stack: Disguise {2}", manifested].into_iter().chain(exiled) {
        assert!(met.contains(kind), "{kind} never came up");
    }
}

#[test]
fn a_seeded_leak_is_found() {
    for (leak, sign) in [
        (Leak::EventsAsTheyAre, "an unseen card"),
        (Leak::OwnersSeeIntoExile, "a hidden face is shown"),
        (Leak::LastingIds, "an id can be followed"),
    ] {
        let found = watch(200, Some(leak)).unwrap_err();
        assert!(found.contains(sign), "{found}");
    }
}
