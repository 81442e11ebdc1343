//! Statements about the game.

use judgecall_model::Word;

use super::english::{Person, Phrase, Sense, list, present, times};
use super::events::step_noun;
use super::nouns::{Article, Sort};
use super::numbers::how_many;
use super::referents::Reader;
use super::shapes::{all_of, tests_of};
use crate::{Compare, Condition, Filter, Pattern, Select, Stat, Status, Value};

impl Reader<'_> {
    pub fn holds(&mut self, condition: &Condition) -> String {
        self.condition(condition, Sense::Holds)
    }

    /// The condition after its conjunction, or no words if it always holds.
    pub fn proviso(&mut self, conjunction: &str, condition: &Condition) -> String {
        if *condition == Condition::Always { String::new() } else { format!("{conjunction} {}", self.holds(condition)) }
    }

    pub fn condition(&mut self, condition: &Condition, sense: Sense) -> String {
        let it_is = |what: &str| format!("it {} {what}", present("be", Person::One, sense));
        match condition {
            Condition::Always => it_is("any time"),
            Condition::Not(inner) => self.condition(inner, sense.opposite()),
            Condition::And(all) => self.several(all, sense, sense.pick("and", "or")),
            Condition::Or(all) => self.several(all, sense, sense.pick("or", "and")),
            Condition::Compare(left, compare, right) => self.comparison(left, *compare, right, sense),
            Condition::Exists(filter)
                if let [player @ (Filter::You | Filter::Opponent | Filter::Player), Filter::Where(test)] =
                    filter.conjuncts() =>
            {
                self.some_player(player, test, sense)
            }
            Condition::Exists(filter)
                if let Some(select @ (Select::This | Select::Subject | Select::Host)) = filter.anchor() =>
            {
                let rest = tests_of(filter).into_iter().filter(|test| *test != Filter::Is(select.clone()));
                self.condition(&Condition::Is(select.clone(), all_of(rest)), sense)
            }
            Condition::Exists(filter) => {
                self.there_is(filter, sense.pick(Article::OneOf, Article::Counted("no", Person::One)))
            }
            Condition::Is(who, Filter::Status(Status::Active)) => {
                it_is(&self.things_as(who, Article::A).owning("turn"))
            }
            Condition::Is(select, filter) => match self.things_as(select, Article::All) {
                all if all.person == Person::Many => {
                    let any = sense.pick("any", "none");
                    format!("{any} of {all} {}", self.predicate(filter, Person::One, Sense::Holds))
                }
                one => format!("{one} {}", self.predicate(filter, one.person, sense)),
            },
            Condition::Prime(value) => format!("{} {} prime", self.number(value), present("be", Person::One, sense)),
            Condition::CausedBy(pattern) => format!(
                "its cause {} that {}",
                present("be", Person::One, sense),
                self.event(pattern, Article::A).statement()
            ),
            Condition::Did(var) => self.success_of(*var, sense),
            Condition::Within(var) => it_is(&self.things(&Select::Var(*var)).text),
            Condition::During(first, last) if first == last => it_is(&format!("the {}", step_noun(*first))),
            Condition::During(first, last) => {
                it_is(&format!("the {} through the {}", step_noun(*first), step_noun(*last)))
            }
            Condition::Named(word) => format!("{word} {} chosen", present("was", Person::One, sense)),
            Condition::Daytime(Some(time)) => it_is(time.name()),
            Condition::Daytime(None) => sense.pick("it is neither day nor night", "it is day or night").into(),
            Condition::AddedNamedColor => {
                format!("{} mana of {} was added", sense.pick("some", "no"), self.named("color"))
            }
            Condition::Allowed(on, who) => {
                let pattern = Pattern { on: *on, player: Filter::Is(who.clone()), ..Pattern::default() };
                self.event(&pattern, Article::All).modal(sense.pick("can", "can't"))
            }
        }
    }

    fn several(&mut self, all: &[Condition], sense: Sense, conjunction: &str) -> String {
        let each = all.iter().map(|part| {
            let words = self.condition(part, sense);
            let inner = if let Condition::Not(inner) = part { inner } else { part };
            if matches!(inner, Condition::And(_) | Condition::Or(_)) { format!("({words})") } else { words }
        });
        list(each, conjunction)
    }

    /// "An opponent controls an Island".
    fn some_player(&mut self, player: &Filter, test: &Condition, sense: Sense) -> String {
        let any = self.described(player, Sort::Player, Article::A);
        if *player == Filter::You {
            return self.with_candidate(any, |reader| reader.condition(test, sense));
        }
        let same = Phrase::one(format!("the same {}", any.head), &any.head);
        let words = self.with_candidate(same.clone(), |reader| reader.holds(test));
        let any = sense.pick(any.text, format!("no {}", any.head));
        match words.strip_prefix(&same.text) {
            Some(rest) if !matches!(test, Condition::And(_) | Condition::Or(_)) => format!("{any}{rest}"),
            Some(_) | None => format!("for {any}, {words}"),
        }
    }

    /// "You control an artifact", or "there are 7 or more cards in your graveyard".
    fn there_is(&mut self, filter: &Filter, article: Article) -> String {
        let mut tests = tests_of(filter);
        let is_one_controller =
            |test: &Filter| matches!(test, Filter::ControlledBy(who) if matches!(**who, Filter::You | Filter::Is(_)));
        if let Some(Filter::ControlledBy(who)) =
            tests.iter().position(is_one_controller).map(|place| tests.remove(place))
        {
            let who = self.described(&who, Sort::Player, Article::All);
            return who.does("control", self.described(&all_of(tests), Sort::Anything, article)).statement();
        }
        let things = self.described(filter, Sort::Anything, article);
        format!("there {} {things}", present("be", things.person, Sense::Holds))
    }

    fn comparison(&mut self, left: &Value, compare: Compare, right: &Value, sense: Sense) -> String {
        match (left, compare, right, sense) {
            (Value::Times(pattern), Compare::AtLeast, Value::N(1), _) => {
                let event = self.event(pattern, Article::A);
                format!("{} this turn", sense.pick(event.past(), event.past_denied()))
            }
            (Value::Times(pattern), Compare::AtLeast, Value::N(least), _) => {
                let bound = sense.pick("at least", "less than");
                format!("{} {bound} {} this turn", self.event(pattern, Article::A).past(), times(*least))
            }
            (Value::Stat(stat @ Stat::Counters(_), of), Compare::AtLeast, Value::N(_), _)
                if !matches!(of, Select::All(_) | Select::Union(_)) =>
            {
                self.things(of).does("have", self.having(*stat, compare, right)).in_sense(sense)
            }
            (_, Compare::Equal, _, Sense::Fails) => {
                format!("{} is not {}", self.number(left), self.bound_by(compare, right))
            }
            (_, Compare::Less, _, Sense::Fails) => self.comparison(left, Compare::AtLeast, right, Sense::Holds),
            (_, Compare::AtMost, _, Sense::Fails) => self.comparison(left, Compare::Greater, right, Sense::Holds),
            (_, Compare::AtLeast, _, Sense::Fails) => self.comparison(left, Compare::Less, right, Sense::Holds),
            (_, Compare::Greater, _, Sense::Fails) => self.comparison(left, Compare::AtMost, right, Sense::Holds),
            (Value::Count(Select::All(filter)), _, Value::N(count), Sense::Holds) => {
                let count = how_many(compare, *count);
                self.there_is(filter, Article::Counted(&count, Person::Many))
            }
            (_, _, _, Sense::Holds) => format!("{} is {}", self.number(left), self.bound_by(compare, right)),
        }
    }
}
