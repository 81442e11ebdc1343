//! Single words and symbols: numbers, types, colors, counters, mana and names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::build::*;
use super::lexer::{Token, written};
use super::parser::Parser;

/// Grammatical number. Some nouns, such as Merfolk, do not show it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Number {
    #[default]
    One,
    Many,
    Either,
}

impl Number {
    pub fn agrees(self, other: Self) -> bool {
        self == other || self == Self::Either || other == Self::Either
    }
}

/// Whether the text says that something is so, or that it is not.
#[derive(Clone, Copy, PartialEq)]
pub enum Polarity {
    Affirmed,
    Denied,
}

impl Polarity {
    /// The condition or filter, or its negation.
    pub fn of<T: std::ops::Not<Output = T>>(self, claim: T) -> T {
        match self {
            Self::Affirmed => claim,
            Self::Denied => !claim,
        }
    }
}

const CARDINALS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
];

pub fn cardinal(word: &str) -> Option<i32> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return word.replace(',', "").parse().ok().filter(|number| *number <= judgecall_model::limits::NUMBER);
    }
    let small = |word| CARDINALS.iter().zip(0..).find(|(name, _)| **name == word).map(|(_, number)| number);
    let tens = |word| TENS.iter().zip(2..).find(|(name, _)| **name == word).map(|(_, number)| number * 10);
    match word.split_once('-') {
        Some((first, second)) => Some(tens(first)? + small(second).filter(|units| (1..10).contains(units))?),
        None => small(word).or_else(|| tens(word)),
    }
}

/// A run of `{P}`, as a number.
pub fn pawprints(word: &str) -> Option<u8> {
    word.strip_prefix("{p}")?.split("{p}").all(str::is_empty).then(|| (word.len() / 3).try_into().ok())?
}

pub fn card_type(word: &str) -> Option<(Type, Number)> {
    let singular = if word == "sorceries" { Some("sorcery") } else { word.strip_suffix('s') };
    let (name, number) = singular.map_or((word, Number::One), |name| (name, Number::Many));
    let kind = if name == "tribal" { Type::Kindred } else { Type::parse(name)? };
    Some((kind, number))
}

fn plural(name: &str) -> String {
    match irregular_plural(name) {
        Some(plural) => plural.into(),
        None if name.ends_with("lf") || name.ends_with("rf") => format!("{}ves", &name[..name.len() - 1]),
        None if name.ends_with('y') && !name.ends_with("ey") => format!("{}ies", &name[..name.len() - 1]),
        None if ["s", "x", "ch", "sh"].iter().any(|end| name.ends_with(end)) => format!("{name}es"),
        None => format!("{name}s"),
    }
}

pub fn subtype(word: &str) -> Option<(Subtype, Number)> {
    const UNCHANGING: &str = "equipment plains eldrazi kithkin samurai djinn efreet myr kor kavu elk sheep aetherborn \
                              zubera vedalken naga ninja spawn thalakos soltari dauthi astartes spacecraft squid";
    static FORMS: LazyLock<BTreeMap<String, (Subtype, Number)>> = LazyLock::new(|| {
        let mut forms = BTreeMap::new();
        for subtype in Subtype::all().filter(|subtype| subtype.is_listed()) {
            let name = subtype.name().to_lowercase();
            let unchanging =
                name.ends_with("folk") || name.ends_with("fish") || UNCHANGING.split(' ').any(|word| word == name);
            forms.entry(plural(&name)).or_insert((subtype, Number::Many));
            forms.insert(name, (subtype, if unchanging { Number::Either } else { Number::One }));
        }
        forms
    });
    FORMS.get(word).copied()
}

impl Parser<'_> {
    pub fn cardinal(&mut self) -> Option<i32> {
        self.take(cardinal)
    }

    pub fn small_number(&mut self) -> Option<u8> {
        self.take(|word| cardinal(word)?.try_into().ok())
    }

    /// "First" is 1.
    pub fn ordinal(&mut self) -> Option<i32> {
        self.take(|word| ORDINALS.iter().zip(1..).find(|(name, _)| **name == word).map(|(_, number)| number))
    }

    pub fn color(&mut self) -> Option<Color> {
        self.take(Color::parse)
    }

    /// "Red", "red and green" or "colorless".
    pub fn colors(&mut self) -> Option<Colors> {
        self.pick(&[("colorless", Colors::EMPTY), ("all colors", Color::all().collect())])
            .or_else(|| Some(self.list("and", Self::color)?.into_iter().collect()))
    }

    /// Subtypes are capitalized, which tells a Wall from a wall.
    pub fn subtype(&mut self) -> Option<(Subtype, Number)> {
        require(self.rest().first()?.is_capitalized() || !self.source.is_card)?;
        for (phrase, name) in [("urza 's", "urza's"), ("time lord", "time lord")] {
            if self.eat(phrase) {
                return subtype(name);
            }
        }
        let own = &self.source.new_subtypes;
        self.take(|word| {
            let forms = own.iter().flat_map(|&own| {
                let name = own.name().to_lowercase();
                [(plural(&name), (own, Number::Many)), (name, (own, Number::One))]
            });
            subtype(word).or_else(|| forms.into_iter().find(|(form, _)| form == word).map(|(_, found)| found))
        })
    }

    /// A kind of counter, with the word "counter" after it.
    pub fn counter_kind(&mut self) -> Option<Counter> {
        self.attempt(|p| p.counter_name().filter(|_| p.eat("counter|counters")))
    }

    pub fn counter_name(&mut self) -> Option<Counter> {
        let strike = self.pick(&[("first strike", "first strike"), ("double strike", "double strike")]);
        let kind = strike.map_or_else(|| self.take(Counter::parse), Counter::parse)?;
        // The rules do not give these their built-in effects.
        require(!["decayed", "exalted"].contains(&kind.to_string().as_str())).map(|()| kind)
    }

    /// As [`Self::counter_kind`], but a bare "counter" is any kind.
    pub fn any_counter_kind(&mut self) -> Option<Option<Counter>> {
        if self.eat("counter|counters") { Some(None) } else { self.counter_kind().map(Some) }
    }

    pub fn mana_cost(&mut self) -> Option<ManaCost> {
        self.take(|word| word.starts_with('{').then(|| word.parse().ok()).flatten())
    }

    pub fn mana(&mut self) -> Option<Mana> {
        self.take(|word| (word.starts_with('{') && !word.contains('*')).then(|| word.parse().ok()).flatten())
    }

    pub fn mana_type(&mut self) -> Option<ManaType> {
        self.take(|word| ManaType::parse(word.strip_prefix('{')?.strip_suffix('}')?))
    }

    /// A run of `{E}`, as a number.
    pub fn energy(&mut self) -> Option<Value> {
        self.take(|word| word.split_terminator("{e}").all(str::is_empty).then_some(Value::N(word.len() as i32 / 3)))
    }

    /// The card's own name, whole or shortened (201.5c).
    pub fn own_name(&mut self) -> Option<()> {
        if self.eat("~|cardname") {
            return Some(());
        }
        let rest = self.rest();
        let length = self.source.names.iter().find(|name| starts_with(rest, name))?.len();
        let goes_on = rest.get(length).is_some_and(Token::is_capitalized);
        require(!goes_on).map(|()| self.advance(length))
    }

    /// The name of a card or token. `joiners` are the small words that it may have in it.
    pub fn card_name(&mut self, joiners: &[&str]) -> Option<String> {
        let rest = self.rest();
        let own = self.source.names.first().filter(|name| starts_with(rest, name)).map_or(0, Vec::len);
        let is_joiner = |token: &Token| {
            ["of", "the", "'s", ",", "to", "in"].iter().chain(joiners).any(|joiner| *joiner == token.word)
        };
        require(rest.first()?.is_capitalized())?;
        let run = rest.iter().take_while(|token| token.is_capitalized() || is_joiner(token)).count();
        let length = own.max(rest[..run].iter().rposition(Token::is_capitalized)? + 1);
        // In "named A, B, and C" or "named A or B" there is no telling where a name ends.
        let after = &rest[length..];
        let conjunction = after.iter().position(|token| token.word != ",").map_or(&[][..], |at| &after[at..]);
        require(
            !matches!(conjunction, [word, next, ..] if ["and", "or"].contains(&&*word.word) && next.is_capitalized()),
        )?;
        self.advance(length);
        Some(written(&rest[..length]))
    }
}

fn starts_with(tokens: &[Token], name: &[Token]) -> bool {
    tokens.len() >= name.len() && tokens.iter().zip(name).all(|(a, b)| a.written == b.written)
}

/// The card types that a subtype implies.
pub fn types_with(subtype: Subtype) -> Types {
    Type::all().filter(|kind| *kind != Type::Kindred && Subtypes::of(*kind).contains(subtype)).collect()
}
