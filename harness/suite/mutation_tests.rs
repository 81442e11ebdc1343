//! A snapshot catches every change: when one word of a made-up card changes the game, it changes the snapshot too.
//!
//! A snapshot begins by quoting the made-up cards, which alone would show every change. So a changed rules text goes only
//! to the engine, as if that had misread the card, and the quotation stays as it was.

use std::ops::ControlFlow;

use judgecall_engine::{
    Action, Answer, FaceText, Journal, PlayerId, Question, Refusal, Subtype, Subtypes, Type, View, Word, Zone,
};

use crate::data::Catalog;
use crate::own_engine::OwnEngine;
use crate::prose::Detail;
use crate::scenario::{
    Capabilities, CardSource, Engine, GameState, Mode, Players, Position, Rejection, Reply, Scenario,
};

/// Each word gives way to the next of its kind, and the last to the first.
const KINDS: &[&[&str]] = &[
    &["white", "blue", "black", "red", "green"],
    &["{W}", "{U}", "{B}", "{R}", "{G}", "{C}"],
    &["creature", "artifact", "enchantment", "land", "planeswalker"],
    &["Creature", "Artifact", "Enchantment", "Land"],
    &["instant", "sorcery"],
    &["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    &["flying", "reach", "trample", "haste", "vigilance", "lifelink", "deathtouch", "menace", "defender", "flash"],
    &["first strike", "double strike", "hexproof", "shroud", "indestructible", "infect", "wither", "changeling"],
    &["until end of turn", "until your next turn", "until end of combat"],
    &["this turn", "until your next turn"],
    &["end step", "upkeep"],
];

/// Where a word stands in a text, with what takes its place.
type Edit = (std::ops::Range<usize>, String);

fn edits(text: &str) -> Vec<Edit> {
    let lower = text.to_ascii_lowercase();
    let mut edits = Vec::new();
    let mut replace = |within: &str, old: &str, new: &str| {
        for (start, _) in within.match_indices(old) {
            let span = start..start + old.len();
            let goes_on = |rest: &str| rest.starts_with(char::is_alphabetic) && !rest.starts_with('s');
            if !goes_on(&text[span.end..]) || old.starts_with('{') {
                edits.push((span, new.to_owned()));
            }
        }
    };
    for kind in KINDS {
        for (old, new) in kind.iter().zip(kind.iter().cycle().skip(1)) {
            replace(if old.contains(char::is_uppercase) { text } else { &lower }, old, new);
        }
    }
    let words = text.split(|c: char| !c.is_alphabetic());
    let mut subtypes: Vec<_> =
        words.filter_map(|word| Subtype::parse(word).or(Subtype::parse(word.strip_suffix('s')?))).collect();
    subtypes.sort_unstable();
    subtypes.dedup();
    for old in subtypes {
        replace(text, old.name(), another_subtype(old).name());
    }
    for (start, digit) in text.match_indices(|c: char| c.is_ascii_digit()) {
        edits.push((start..start + 1, ((digit.parse::<u8>().unwrap() + 1) % 10).to_string()));
    }
    edits.sort_by_key(|(span, new)| (span.start, new.to_lowercase()));
    edits.dedup_by_key(|(span, new)| (span.start, new.to_lowercase()));
    edits
}

fn another_subtype(old: Subtype) -> Subtype {
    let basics: Subtypes = Subtype::BASIC_LANDS.iter().map(|(kind, _)| *kind).collect();
    let mut families = [basics].into_iter().chain(Type::all().map(Subtypes::of));
    let family = families.find(|family| family.contains(old)).unwrap();
    family.iter().find(|other| *other != old).unwrap_or(old)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Text,
    ManaCost,
    TypeLine,
    Power,
    Toughness,
    Loyalty,
}

impl Field {
    const ALL: [Self; 6] = [Self::Text, Self::ManaCost, Self::TypeLine, Self::Power, Self::Toughness, Self::Loyalty];

    fn of(self, face: &mut FaceText) -> &mut String {
        match self {
            Self::Text => &mut face.text,
            Self::ManaCost => &mut face.mana_cost,
            Self::TypeLine => &mut face.type_line,
            Self::Power => &mut face.power,
            Self::Toughness => &mut face.toughness,
            Self::Loyalty => &mut face.loyalty,
        }
    }
}

/// One changed word, in one of a position's made-up faces.
#[derive(Debug)]
struct Mutation {
    face: usize,
    field: Field,
    text: String,
}

fn made_up(position: &mut Position) -> impl Iterator<Item = &mut FaceText> {
    position
        .cards
        .iter_mut()
        .flat_map(|card| if let CardSource::MadeUp(text) = card { &mut text.faces[..] } else { &mut [] })
}

fn mutations(mut position: Position) -> Vec<Mutation> {
    let mut all = Vec::new();
    for (face, printed) in made_up(&mut position).enumerate() {
        for field in Field::ALL {
            let old = &*field.of(printed);
            let edited = |(span, new): Edit| [&old[..span.start], &new, &old[span.end..]].concat();
            all.extend(edits(old).into_iter().map(|edit| Mutation { face, field, text: edited(edit) }));
        }
    }
    all
}

impl Mutation {
    fn apply(&self, position: &mut Position) {
        self.field.of(made_up(position).nth(self.face).unwrap()).clone_from(&self.text);
    }
}

/// The table at every question and every priority, if it is wanted.
struct States {
    views: Option<Vec<View>>,
    /// How many there were at each save. What is only tried is no state of the game.
    saved: Vec<usize>,
}

impl States {
    fn save(&mut self) {
        self.saved.push(self.views.as_ref().map_or(0, Vec::len));
    }

    fn restore(&mut self) {
        let length = self.saved.pop().unwrap();
        self.views.iter_mut().for_each(|views| views.truncate(length));
    }

    fn add(&mut self, game: &dyn GameState) {
        let Some(states) = &mut self.views else { return };
        let mut view = game.view();
        // These restate the text, whether or not it does anything, as the types that changeling gives a card do. What an
        // effect makes of them is in `altered`.
        for object in &mut view.objects {
            (object.keywords, object.color_identity) = Default::default();
            if object.zone != Zone::Battlefield {
                (object.subtypes, object.all_creature_types) = Default::default();
            }
        }
        states.push(view);
    }
}

/// Our engine, which reads one word otherwise.
struct Misreader<'a> {
    engine: OwnEngine<'a>,
    mutation: Option<&'a Mutation>,
    states: States,
}

impl Engine for Misreader<'_> {
    fn capabilities(&self) -> Capabilities {
        self.engine.capabilities()
    }

    fn set_up(&mut self, position: &Position, journal: Journal) -> Result<(), Rejection> {
        let mut position = position.clone();
        self.mutation.iter().for_each(|mutation| mutation.apply(&mut position));
        self.engine.set_up(&position, journal)
    }

    fn start(&mut self, players: &mut dyn Players) -> Reply {
        let reply = self.engine.start(&mut Watcher(players, &mut self.states));
        self.states.add(self.engine.state());
        reply
    }

    fn act(&mut self, player: PlayerId, action: &Action, players: &mut dyn Players) -> Reply {
        let reply = self.engine.act(player, action, &mut Watcher(players, &mut self.states));
        self.states.add(self.engine.state());
        reply
    }

    fn state(&self) -> &dyn GameState {
        self.engine.state()
    }

    fn save(&mut self) {
        self.states.save();
        self.engine.save();
    }

    fn restore(&mut self) {
        self.states.restore();
        self.engine.restore();
    }

    fn forget(&mut self) {
        self.states.saved.pop();
        self.engine.forget();
    }
}

struct Watcher<'a>(&'a mut dyn Players, &'a mut States);

impl Players for Watcher<'_> {
    fn answer(&mut self, game: &dyn GameState, question: &Question) -> ControlFlow<(), Answer> {
        self.1.add(game);
        self.0.answer(game, question)
    }

    fn refused(&mut self, game: &dyn GameState, question: &Question, refusal: Refusal) -> ControlFlow<()> {
        self.0.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &dyn GameState, question: &Question, answer: &Answer) {
        self.0.accepted(game, question, answer);
    }
}

/// A scenario with a mutation or none.
struct Trial<'a> {
    scenario: &'a Scenario,
    catalog: &'a Catalog,
    mutation: Option<&'a Mutation>,
}

impl Trial<'_> {
    fn engine(&self, views: Option<Vec<View>>) -> Misreader<'_> {
        let states = States { views, saved: Vec::new() };
        Misreader { engine: OwnEngine::new(self.catalog), mutation: self.mutation, states }
    }

    /// The snapshot and the position, unless the changed card is unsupported or the setup has become impossible.
    fn snapshot(&self) -> Option<(String, Position)> {
        let mut verdict = self.scenario.judge(self.catalog, &mut self.engine(None), Mode::Strict);
        let position = &mut verdict.played.as_mut()?.0.position;
        self.mutation.iter().filter(|it| it.field != Field::Text).for_each(|mutation| mutation.apply(position));
        let position = position.clone();
        Some((verdict.transcript(Detail::Brief)?, position))
    }

    fn states(&self) -> Vec<View> {
        let mut engine = self.engine(Some(Vec::new()));
        self.scenario.judge(self.catalog, &mut engine, Mode::Strict);
        let mut views = engine.states.views.unwrap();
        // A question more or less is no difference of state.
        views.dedup();
        views
    }
}

#[test]
#[ignore = "it plays some thousands of games"]
fn a_changed_word_that_changes_the_game_changes_the_snapshot() {
    let (mut cases, catalog) = (super::sample(3), Catalog::builtin());
    cases.retain(|case| case.text().unwrap().contains(" text:"));
    let (mut played, mut caught, mut caught_in_text, mut missed) = (0, 0, 0, Vec::new());
    for case in &cases {
        let scenario = &Scenario::parse(&case.text().unwrap()).unwrap();
        let original = Trial { scenario, catalog: &catalog, mutation: None };
        let ((snapshot, position), states) =
            (original.snapshot().unwrap(), std::cell::LazyCell::new(|| original.states()));
        for mutation in &mutations(position) {
            let mutant = Trial { mutation: Some(mutation), ..original };
            let Some((changed, _)) = mutant.snapshot() else { continue };
            played += 1;
            if changed != snapshot {
                caught += 1;
                caught_in_text += usize::from(mutation.field == Field::Text);
            } else if mutant.states() != *states {
                missed.push(format!("{}: {mutation:?}", case.name));
            }
        }
    }
    println!("{played} changes played, {caught} of them changed the snapshot, {caught_in_text} through rules text");
    assert!(missed.is_empty(), "the game differs and the snapshot does not:\n{}", missed.join("\n"));
    assert!(caught_in_text > cases.len() / 2, "too few changes had any effect");
}
