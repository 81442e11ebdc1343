//! The card language in plain English.
//!
//! Whatever affects play is said, so two definitions that play differently read differently. To keep that so, the
//! function for each type matches it with no wildcard and takes every record apart in full. Shorter wordings for common
//! shapes stand in front of those. Snapshots hold these words, so they tell what a piece means and not how it is built.

mod abilities;
mod changes;
mod conditions;
mod costs;
mod effects;
mod english;
mod events;
mod flow;
mod mana;
mod nouns;
mod numbers;
mod qualities;
mod referents;
mod replacements;
mod rules;
mod shapes;
mod things;
mod triggers;
mod zones;

use judgecall_model::FaceText;

use self::changes::Onset;
pub use self::english::irregular_plural;
use self::english::{Person, Sense};
use self::nouns::{Article, Sort};
use self::referents::Reader;
use crate::*;

/// What a caller knows of the game. The reader asks about each piece, the outermost first, and describes those that get
/// no answer.
pub trait Known {
    fn number(&self, _value: &Value) -> Option<i32> {
        None
    }

    fn names(&self, _things: &Select) -> Option<Vec<String>> {
        None
    }

    /// The names of the players among things of which some are players and some are not.
    fn players_among(&self, _things: &Select) -> Option<Vec<String>> {
        None
    }

    /// Whether a party of the event, or what the source is attached to, is one player.
    fn is_player(&self, _thing: &Select) -> bool {
        false
    }

    /// The color, type or card name that was given to [`Effect::Name`].
    fn named(&self) -> Option<String> {
        None
    }
}

struct NothingKnown;

impl Known for NothingKnown {}

/// A piece of the language that can be put into words. Abilities and their bodies are whole sentences, and the rest have
/// no capital or full stop.
pub trait Words {
    fn words_given(&self, known: &dyn Known) -> String;

    fn words(&self) -> String {
        self.words_given(&NothingKnown)
    }
}

/// A delayed trigger that triggers only the next time that it can.
pub struct NextTime<'a>(pub &'a Triggered);

macro_rules! words {
    ($($piece:ty: |$reader:ident, $it:ident| $words:expr;)*) => {
        $(impl Words for $piece {
            fn words_given(&self, known: &dyn Known) -> String {
                let (mut $reader, $it) = (Reader::new(known, "this"), self);
                $words
            }
        })*
    };
}

/// These print as their words, so that a question or a refusal can hold one as a [`judgecall_model::Quote`].
macro_rules! quotable {
    ($($piece:ty),*) => {
        $(impl std::fmt::Display for $piece {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.words())
            }
        })*
    };
}

quotable!(Condition, CostPart, Effect, Filter, Mode);

words! {
    Ability: |reader, it| reader.ability(it);
    Triggered: |reader, it| english::sentence(&reader.triggered(it));
    NextTime<'_>: |reader, it| english::sentence(&reader.triggered_next_time(it.0));
    Body: |reader, it| english::sentence(&reader.body(it));
    Mode: |reader, it| reader.mode_in_one_clause(it).instruction();
    Effect: |reader, it| match it {
        // By itself, this is an option that is put for each of several things in turn.
        Effect::Pick(crate::Select::Var(_)) => "do so for the next of them".to_owned(),
        _ => reader.effect(it).instruction(),
    };
    Continuous: |reader, it| reader.continuous(it, Onset::Standing).statement();
    Rule: |reader, it| reader.rule(it);
    Replacement: |reader, it| reader.replacement(it);
    Change: |reader, it| reader.changes(std::slice::from_ref(it), Person::One, Onset::Standing);
    [Change]: |reader, it| reader.changes(it, Person::One, Onset::Beginning);
    Duration: |reader, it| reader.duration(it);
    Fires: |reader, it| reader.fires(it);
    CostPart: |reader, it| reader.cost(std::slice::from_ref(it));
    [CostPart]: |reader, it| reader.cost(it);
    Filter: |reader, it| reader.described(it, Sort::Object, Article::A).text;
    Select: |reader, it| reader.things(it).text;
    Choice: |reader, it| reader.choice(it).text;
    Condition: |reader, it| reader.condition(it, Sense::Holds);
    Value: |reader, it| reader.number(it);
    Pattern: |reader, it| reader.event(it, Article::A).statement();
}

impl Card {
    /// Its faces as the engine reads them, with a line of our own words for each ability. The words are for people,
    /// and may change.
    pub fn read_back(self) -> Vec<FaceText> {
        self.0.printed_faces().iter().map(Face::read_back).collect()
    }
}

impl Face {
    /// Each of its abilities in words.
    pub fn reads_as(&self) -> Vec<String> {
        let mut card = Reader::new(&NothingKnown, "this");
        card.host = abilities::host_of(self);
        let read = |ability| {
            let mut reader = card.apart(&format!("this {}", abilities::noun_for(self, ability)));
            let words = reader.ability(ability);
            card.named_kind = reader.named_kind;
            words
        };
        self.abilities.iter().map(read).collect()
    }

    fn read_back(&self) -> FaceText {
        let printed = |number: Option<i32>| number.map(|number| number.to_string()).unwrap_or_default();
        let types = self.types.iter().map(|it| it.to_string());
        let dash = (!self.subtypes.is_empty()).then(|| "—".to_owned());
        let type_line: Vec<_> = types.chain(dash).chain(self.subtypes.iter().map(|it| it.to_string())).collect();
        let mut face = FaceText::default();
        (face.name, face.type_line, face.text) = (self.name.clone(), type_line.join(" "), self.reads_as().join("\n"));
        face.mana_cost = self.cost.as_ref().map(ToString::to_string).unwrap_or_default();
        [face.power, face.toughness, face.loyalty] = [self.power, self.toughness, self.loyalty].map(printed);
        face
    }
}
