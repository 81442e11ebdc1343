//! Values, and the numbers that things have.

use judgecall_model::Word;

use super::english::{Person, Phrase, a, cardinal, list, when};
use super::nouns::{Article, Sort};
use super::referents::Reader;
use crate::{Aspect, Compare, Condition, Filter, On, Pattern, Select, Stat, Value};

impl Reader<'_> {
    pub fn constant(&self, value: &Value) -> Option<i32> {
        match value {
            Value::N(number) => Some(*number),
            Value::Var(var) if self.amount_of(*var).is_some() => None,
            Value::EventAmount if self.parties.amount.is_some() => None,
            other => self.known.number(other),
        }
    }

    /// A number that can stand before a noun or in a sum.
    pub fn term(&mut self, value: &Value) -> String {
        let number = self.number(value);
        if number.contains(' ') { format!("({number})") } else { number }
    }

    pub fn number(&mut self, value: &Value) -> String {
        if let Some(number) = self.constant(value) {
            return number.to_string();
        }
        match value {
            Value::N(number) => number.to_string(),
            Value::X => "X".into(),
            Value::Var(var) => self.amount_of(*var).unwrap_or_else(|| "that number".into()),
            Value::EventAmount => self.parties.amount.clone().unwrap_or_else(|| "that amount".into()),
            Value::Count(of) => format!("the number of {}", self.things_as(of, Article::Counted("", Person::Many))),
            Value::Stat(stat, Select::Paid) => stat.of(&Phrase { person: Person::Many, ..self.things(&Select::Paid) }),
            Value::Stat(stat, of) => stat.of(&self.things_as(of, Article::All)),
            Value::Greatest(stat, of) => {
                format!("the greatest {} among {}", stat.noun(), self.things_as(of, Article::All))
            }
            Value::Least(stat, of) => format!("the least {} among {}", stat.noun(), self.things_as(of, Article::All)),
            Value::Distinct(Aspect::ColorsSpent, of) => {
                format!("the number of colors of mana spent to cast {}", self.things(of))
            }
            Value::Distinct(aspect, of) => {
                let things = self.things_as(of, Article::All);
                let preposition = if things.person == Person::Many { "among" } else { "of" };
                format!("the number of different {} {preposition} {things}", aspect.noun())
            }
            Value::Most(of, value) => {
                let (things, one) = (self.things_as(of, Article::All), Phrase::new("that one", Person::One, "one"));
                format!(
                    "the most, for any one of {things}, of {}",
                    self.with_candidate(one, |reader| reader.number(value))
                )
            }
            Value::ManaFrom(sources, spell) => {
                let sources = self.described(sources, Sort::Source, Article::All);
                format!("the amount of mana from {sources} spent on {}", self.things(spell))
            }
            Value::Sum(terms) => self.sum(terms),
            Value::Product(factors) => self.product(factors),
            Value::Max(all) => format!("the greater of {}", list(self.terms(all), "and")),
            Value::Min(all) => format!("the lesser of {}", list(self.terms(all), "and")),
            Value::Share(value, among) => format!("an even share of {} among {}", self.term(value), self.things(among)),
            Value::Quotient(value, divisor) => match &**value {
                Value::Sum(terms)
                    if let [value, Value::N(extra)] = &terms[..]
                        && *extra == divisor - 1 =>
                {
                    format!("{} divided by {divisor}, rounded up", self.operand(value))
                }
                value => format!("{} divided by {divisor}, rounded down", self.operand(value)),
            },
            Value::If(condition, yes, no) => {
                let yes = self.operand(yes);
                format!("{yes} if {}, or else {}", self.holds(condition), self.operand(no))
            }
            Value::Times(pattern) => self.how_often(pattern, "this turn"),
            Value::Total(pattern) if let Some(what) = self.life_this_turn(pattern) => what,
            Value::Total(pattern) => {
                format!("the total amount for each time {} this turn", self.event(pattern, Article::A).past())
            }
            Value::TimesBefore(pattern) => self.how_often(pattern, "before that this turn"),
            Value::TimesSince(step, pattern) => {
                self.how_often(pattern, &format!("since the last {} began", step.name()))
            }
            Value::TimesPaid(way) => {
                format!("the number of times {} was paid", self.things(&Select::This).owning(&format!("{way} cost")))
            }
            Value::TimesResolved => "the number of times this ability has resolved this turn".into(),
            Value::TimesActivated => "the number of times this ability has been activated this turn".into(),
            Value::Losers => "the number of players who have lost the game".into(),
            Value::Commonest(aspect, of) => {
                format!("the most of {} that share one of their {}", self.things_as(of, Article::All), aspect.noun())
            }
            Value::Remembered => "the remembered number".into(),
        }
    }

    /// "The life you gained this turn", if the pattern asks no more than who gained or lost it.
    fn life_this_turn(&mut self, pattern: &Pattern) -> Option<String> {
        let Pattern {
            on: on @ (On::GainsLife | On::LosesLife),
            subject: Filter::Any,
            other: Filter::Any,
            player,
            only: Condition::Always,
            singly: _,
        } = pattern
        else {
            return None;
        };
        let players = self.described(player, Sort::Player, Article::All);
        Some(format!("the life {players} {} this turn", if *on == On::GainsLife { "gained" } else { "lost" }))
    }

    fn how_often(&mut self, pattern: &Pattern, period: &str) -> String {
        format!("the number of times {} {period}", self.event(pattern, Article::A).past())
    }

    /// In brackets if it is itself worked out from several numbers.
    fn operand(&mut self, value: &Value) -> String {
        let is_compound = matches!(
            value,
            Value::Sum(_) | Value::Product(_) | Value::Max(_) | Value::Min(_) | Value::Quotient(..) | Value::If(..)
        );
        if is_compound { self.term(value) } else { self.number(value) }
    }

    fn terms(&mut self, values: &[Value]) -> Vec<String> {
        values.iter().map(|value| self.operand(value)).collect()
    }

    fn sum(&mut self, terms: &[Value]) -> String {
        let Some((first, rest)) = terms.split_first() else { return "0".into() };
        rest.iter().fold(self.operand(first), |sum, term| match term {
            Value::N(number @ ..0) => format!("{sum} minus {}", number.unsigned_abs()),
            Value::Product(factors) if let [Value::N(-1), value] = &factors[..] => {
                format!("{sum} minus {}", self.operand(value))
            }
            term => format!("{sum} plus {}", self.operand(term)),
        })
    }

    fn product(&mut self, factors: &[Value]) -> String {
        match factors {
            [Value::N(-1), Value::X] => "-X".into(),
            [Value::N(-1), value] => format!("minus {}", self.operand(value)),
            [Value::N(2), value] | [value, Value::N(2)] => format!("twice {}", self.operand(value)),
            factors => self.terms(factors).join(" times "),
        }
    }

    /// "3 or more", or "less than its power".
    pub fn bound_by(&mut self, compare: Compare, bound: &Value) -> String {
        let bound = self.number(bound);
        match (compare, bound.contains(' ')) {
            (Compare::Less, _) => format!("less than {bound}"),
            (Compare::AtMost, false) => format!("{bound} or less"),
            (Compare::AtMost, true) => format!("at most {bound}"),
            (Compare::Equal, false) => bound,
            (Compare::Equal, true) => format!("equal to {bound}"),
            (Compare::AtLeast, false) => format!("{bound} or more"),
            (Compare::AtLeast, true) => format!("at least {bound}"),
            (Compare::Greater, _) => format!("greater than {bound}"),
        }
    }

    /// What follows "has": "power 2 or less", "a +1/+1 counter".
    pub fn having(&mut self, stat: Stat, compare: Compare, bound: &Value) -> String {
        let noun = stat.noun();
        match (stat, compare, bound, noun.strip_prefix("number of ")) {
            (Stat::Counters(kind), Compare::AtLeast, Value::N(1), _) => a(&counter_noun(kind)),
            (Stat::Targets, Compare::Equal, Value::N(1), _) => "a single target".into(),
            (_, _, Value::N(count), Some(things)) => format!("{} {things}", how_many(compare, *count)),
            _ => format!("{noun} {}", self.bound_by(compare, bound)),
        }
    }
}

/// What stands before a plural: "two or more", "no".
pub fn how_many(compare: Compare, count: i32) -> String {
    match (compare, count, cardinal(count)) {
        (Compare::Less, 1, _) | (Compare::AtMost | Compare::Equal, 0, _) => "no".into(),
        (Compare::Less, _, count) => format!("fewer than {count}"),
        (Compare::AtMost, _, count) => format!("{count} or fewer"),
        (Compare::Equal, _, count) => format!("exactly {count}"),
        (Compare::AtLeast, _, count) => format!("{count} or more"),
        (Compare::Greater, _, count) => format!("more than {count}"),
    }
}

pub fn counter_noun(kind: Option<judgecall_model::Counter>) -> String {
    kind.map_or_else(|| "counter".into(), |kind| format!("{kind} counter"))
}

impl Stat {
    /// The sum over the things.
    fn of(self, things: &Phrase) -> String {
        let noun = self.noun();
        match self {
            Self::Counters(_) => format!("the {noun} on {things}"),
            Self::Symbols(_) => format!("the {noun} in the mana cost of {things}"),
            Self::ManaSpent(_) | Self::ColorSpent(_) => format!("the {noun} to cast {things}"),
            _ => things.owning(&format!("{}{noun}", when(things.person == Person::Many, "total "))),
        }
    }

    pub(super) fn noun(self) -> String {
        match self {
            Self::Power => "power".into(),
            Self::Toughness => "toughness".into(),
            Self::ManaValue => "mana value".into(),
            Self::Counters(kind) => format!("number of {}s", counter_noun(kind)),
            Self::Symbols(colors) => format!("number of {} mana symbols", list(colors.iter(), "or")),
            Self::ManaSpent(None) => "amount of mana spent".into(),
            Self::ManaSpent(Some(kind)) => format!("amount of {{{kind}}} spent"),
            Self::ColorSpent(color) => format!("amount of {color} mana spent"),
            Self::NamedSymbols => "number of mana symbols of the chosen color".into(),
            Self::BasePower => "base power".into(),
            Self::LethalDamage => "lethal damage".into(),
            Self::Arrival => "time of arrival".into(),
            Self::Level => "level".into(),
            Self::Mutations => "number of mutations".into(),
            Self::X => "value of X".into(),
            Self::Loyalty => "loyalty".into(),
            Self::Targets => "number of targets".into(),
            Self::Life => "life total".into(),
            Self::Unspent(None) => "unspent mana".into(),
            Self::Unspent(Some(kind)) => format!("unspent {{{kind}}}"),
            Self::StartingLife => "starting life total".into(),
            Self::SpellsLastTurn => "number of spells cast last turn".into(),
            Self::LifeLostLastTurn => "life lost last turn".into(),
            Self::CrewPower => "crewing power".into(),
            Self::SaddlePower => "saddling power".into(),
            Self::Speed => "speed".into(),
            Self::Temptations => "number of temptations by the Ring".into(),
            Self::Dungeons => "number of different dungeons completed".into(),
            Self::CommanderCasts => "number of commander casts from the command zone".into(),
            Self::Turns => "number of turns begun".into(),
        }
    }
}

impl Aspect {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Colors => "colors",
            Self::CardTypes => "card types",
            Self::PermanentTypes => "permanent types",
            Self::IdentityColors => "colors of color identity",
            Self::BasicLandTypes => "basic land types",
            Self::CreatureTypes => "creature types",
            Self::ColorPairs => "color pairs",
            Self::CounterKinds => "kinds of counter",
            Self::Names => "names",
            Self::Powers => "powers",
            Self::ManaValues => "mana values",
            Self::ColorsSpent => "colors of mana spent",
            Self::PartyRoles => "party roles",
        }
    }
}
