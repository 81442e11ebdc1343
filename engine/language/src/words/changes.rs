//! Continuous effects, changes to characteristics, and durations.

use judgecall_model::{Subtypes, Type, Types, Zone, Zones};

use super::english::{Clause, Person, Phrase, Sense, a, list, plural, present, spaced, when};
use super::nouns::{Article, Sort};
use super::qualities::type_noun;
use super::referents::{Outcome, Reader};
use super::zones::{colors, type_line};
use crate::{
    AbilityClass, Change, Compare, Condition, Continuous, Duration, Filter, On, Pattern, Period, Rule, Select, Value,
};

/// Whether an effect is told as it begins ("gains") or as it stands ("has").
#[derive(Clone, Copy, PartialEq)]
pub enum Onset {
    Beginning,
    Standing,
}

impl Reader<'_> {
    pub fn lasting(&mut self, effect: &Continuous, duration: &Duration) -> Clause {
        if let (Continuous::Rule(Rule::Forbid(pattern)), Duration::NextUntapStep(of)) = (effect, duration)
            && let Pattern {
                on: On::UntapsInUntapStep,
                subject: subject @ Filter::Is(things),
                other: Filter::Any,
                player,
                only: Condition::Always,
                singly: _,
            } = pattern
            && let Some(whose) = match player {
                Filter::Any if things == of => Some(Phrase::one("its controller", "player")),
                Filter::You if *of == Select::You => Some(self.you()),
                _ => None,
            }
        {
            let things = self.described(subject, Sort::Permanent, Article::All);
            return things.does("skip", format!("untapping in {}", whose.owning("next untap step")));
        }
        let clause = self.continuous(effect, Onset::Beginning);
        let duration = self.duration(duration);
        if clause.lead.is_some() && !clause.rest.contains('.') {
            clause.followed_by(duration)
        } else {
            Clause { lead: None, rest: format!("{duration}, {}", clause.statement()), open: clause.open }
        }
    }

    pub fn continuous(&mut self, effect: &Continuous, onset: Onset) -> Clause {
        match effect {
            Continuous::Modify(things, changes) if let [Change::Control(player)] = &changes[..] => {
                let (player, things) = (self.things(player), self.acts_on("affected", things));
                match onset {
                    Onset::Beginning => player.does("gain", format!("control of {things}")),
                    Onset::Standing => player.does("control", things),
                }
            }
            Continuous::Modify(things, changes) => {
                let things = self.things_as(things, Article::All);
                let (verb, rest) = self.predicates(changes, things.person, onset, &things.head);
                self.outcome = Outcome::of("affected", &things.head, things.person);
                things.does(verb, rest)
            }
            Continuous::Rule(rule) => Clause::plain(self.rule(rule)),
            Continuous::Replace(replacement) => Clause::open(self.replacement(replacement)),
        }
    }

    /// "Gets +1/+1 and has flying".
    pub fn changes(&mut self, changes: &[Change], person: Person, onset: Onset) -> String {
        let (verb, rest) = self.predicates(changes, person, onset, "permanent");
        format!("{} {rest}", present(verb, person, Sense::Holds))
    }

    /// The first verb, and all that follows it. Changes that have the same verb share it.
    fn predicates(&mut self, changes: &[Change], person: Person, onset: Onset, head: &str) -> (&'static str, String) {
        let it = Phrase::one("it", head);
        let mut each = Vec::new();
        self.with_candidate(it, |reader| {
            let mut rest = changes;
            while let [first, others @ ..] = rest {
                let predicate;
                (predicate, rest) = match (first, others) {
                    (Change::SetPower(power), [Change::SetToughness(toughness), others @ ..]) => {
                        (("have", reader.size(power, toughness)), others)
                    }
                    _ => (reader.change(first, person, onset, head), others),
                };
                each.push(predicate);
            }
        });
        each.dedup();
        let groups = each.chunk_by(|one, next| one.0 == next.0).enumerate().map(|(place, group)| {
            let verb = if place == 0 { String::new() } else { present(group[0].0, person, Sense::Holds) };
            spaced([&verb, &list(group.iter().map(|(_, rest)| rest), "and")])
        });
        (each.first().map_or("get", |first| first.0), list(groups, "and"))
    }

    fn change(&mut self, change: &Change, person: Person, onset: Onset, head: &str) -> (&'static str, String) {
        let (be, have) = match onset {
            Onset::Beginning => ("become", "gain"),
            Onset::Standing => ("be", "have"),
        };
        let noun = |words: String| if person == Person::Many { plural(&words) } else { a(&words) };
        let types = |types: &Types| type_line(*types, Subtypes::EMPTY);
        let subtypes = |subtypes: &Subtypes| type_line(Types::EMPTY, *subtypes);
        match change {
            Change::Copy(of, except) => (be, spaced(["a copy of", &self.things(of).text, &self.exceptions(except)])),
            Change::Control(player) => (be, format!("controlled by {}", self.things(player))),
            Change::Name(name) => (be, format!("named {name}")),
            Change::StartingLoyalty(loyalty) => ("have", format!("starting loyalty {loyalty}")),
            Change::NoManaCost => ("have", "no mana cost".into()),
            Change::KeepThisAbility => ("have", "this ability".into()),
            Change::KeepOwnColors => ("keep", "its own colors".into()),
            Change::OnlyIf(test, changes) => {
                let (verb, rest) = self.predicates(changes, person, onset, head);
                (verb, format!("{rest} (only if it {})", self.predicate(test, person, Sense::Holds)))
            }
            Change::LoseThisAbility => ("lose", "this ability".into()),
            Change::AddTypes(added) => (have, format!("the type {}", types(added))),
            Change::SetTypes(new) => (be, format!("{} (and no other card type)", noun(types(new)))),
            Change::RemoveTypes(lost) => ("lose", format!("the type {}", types(lost))),
            Change::AddSubtypes(added) => {
                (have, format!("the type{} {}", when(added.len() > 1, "s"), list(added.iter(), "and")))
            }
            Change::SetSubtypes(new) => (
                be,
                format!("{} (and no other {} type)", noun(subtypes(new)), list(families(*new).map(type_noun), "or")),
            ),
            Change::RemoveSubtypes(lost) => ("lose", lost_subtypes(*lost)),
            Change::CreatureTypesOf(model) => (have, format!("just the creature types of {}", self.things(model))),
            Change::AllCreatureTypes => (have, "every creature type".into()),
            Change::AddNamedType => (be, format!("{} as well", self.named("type"))),
            Change::SetNamedType => (be, format!("{} (and no other such type)", self.named("type"))),
            Change::AddColors(added) => (have, format!("the color {}", colors(*added))),
            Change::SetColors(new) => (be, colors(*new)),
            Change::AddNamedColor => (be, format!("{} as well", self.named("color"))),
            Change::SetNamedColor => (be, self.named("color")),
            Change::Grant(ability) => {
                let head = super::abilities::noun_elsewhere(ability).filter(|_| head == "permanent").unwrap_or(head);
                (have, self.quoted(std::slice::from_ref(ability), &format!("this {head}")))
            }
            Change::Bar(keyword) => ("lose", format!("{keyword} (and can't gain it)")),
            Change::Lose(keyword) => ("lose", keyword.to_string()),
            Change::LoseAllAbilities => ("lose", "all abilities".into()),
            Change::LoseAllButManaAbilities => ("lose", "all abilities but mana abilities".into()),
            Change::GainVariantsOf(keyword, others) => {
                (have, format!("each kind of {keyword} among {}", self.things(others)))
            }
            Change::GainAbilitiesOf(class, others, limit) => {
                let class = match class {
                    AbilityClass::Keyword(keyword) => keyword.to_string(),
                    class => format!("{class:?}").to_lowercase(),
                };
                let limit =
                    limit.map_or("", |it| if it == Period::Turn { " (each once a turn)" } else { " (each once)" });
                (have, format!("the {class} abilities of {}{limit}", self.things(others)))
            }
            Change::GainActivatedOf(others) => (have, format!("the activated abilities of {}", self.things(others))),
            Change::SetPower(power) => ("have", format!("base power {}", self.bound_by(Compare::Equal, power))),
            Change::SetToughness(toughness) => {
                ("have", format!("base toughness {}", self.bound_by(Compare::Equal, toughness)))
            }
            Change::Pump(power, toughness) => ("get", self.bonus(power, toughness)),
            Change::Switch => ("have", "power and toughness switched".into()),
        }
    }

    fn size(&mut self, power: &Value, toughness: &Value) -> String {
        if power == toughness && self.constant(power).is_none() {
            return format!("base power and toughness each equal to {}", self.number(power));
        }
        format!("base power and toughness {}/{}", self.term(power), self.term(toughness))
    }

    /// "+2/+0", or "+1/+1 for each …".
    fn bonus(&mut self, power: &Value, toughness: &Value) -> String {
        let [power, toughness] = [power, toughness].map(|value| match (self.constant(value), value) {
            (Some(number), _) => (number, None),
            (None, Value::Product(factors)) if let [Value::N(number), unit] = &factors[..] => (*number, Some(unit)),
            (None, unit) => (1, Some(unit)),
        });
        let sign = |number: i32, other: i32| if number < 0 || (number == 0 && other < 0) { '-' } else { '+' };
        let (signs, sizes) =
            ([sign(power.0, toughness.0), sign(toughness.0, power.0)], [power.0, toughness.0].map(i32::unsigned_abs));
        let plain = format!("{}{}/{}{}", signs[0], sizes[0], signs[1], sizes[1]);
        match (power, toughness) {
            ((_, None), (_, None)) => plain,
            ((_, Some(unit)), (0, None)) | ((0, None), (_, Some(unit))) => self.scaled(&plain, unit),
            ((_, Some(unit)), (_, Some(same))) if unit == same => self.scaled(&plain, unit),
            _ => {
                let mut side = |(number, unit): (i32, Option<&Value>)| match unit {
                    Some(unit) if number == 1 => format!("+{}", self.term(unit)),
                    Some(unit) => format!("{number:+} times {}", self.term(unit)),
                    None => format!("{number:+}"),
                };
                format!("{} power and {} toughness", side(power), side(toughness))
            }
        }
    }

    fn scaled(&mut self, bonus: &str, unit: &Value) -> String {
        let is_by_one = bonus.split('/').all(|side| matches!(&side[1..], "0" | "1"));
        if *unit == Value::X && is_by_one { bonus.replace('1', "X") } else { spaced([bonus, &self.multiplied(unit)]) }
    }

    pub fn duration(&mut self, duration: &Duration) -> String {
        let next = |what| self.actor().owning(what);
        match duration {
            Duration::Forever => "indefinitely".into(),
            Duration::EndOfTurn => "until end of turn".into(),
            Duration::EndOfCombat => "until end of combat".into(),
            Duration::NextTurn => format!("until {}", next("next turn")),
            Duration::EndOfNextTurn => format!("until the end of {}", next("next turn")),
            Duration::DuringNextTurn => format!("during {}", next("next turn")),
            Duration::NextUpkeep => format!("until {}", next("next upkeep")),
            Duration::NextEndStep => format!("until {}", next("next end step")),
            Duration::NextUntapStep(of) => {
                let is_player = matches!(&*self.things(of).head, "player" | "opponent");
                let player = if is_player { of.clone() } else { Select::ControllerOf(Box::new(of.clone())) };
                format!("through {}", self.things(&player).owning("next untap step"))
            }
            Duration::UntilPaid(cost) => {
                format!("until {} to end it", self.you().does("pay", self.cost(cost)).statement())
            }
            Duration::While(Condition::Not(end)) if let Some(end) = self.ending(end) => format!("until {end}"),
            Duration::While(condition) => format!("for as long as {}", self.holds(condition)),
        }
    }

    /// The event that makes a condition about this turn true. An effect that waits for it does so in every turn.
    fn ending(&mut self, condition: &Condition) -> Option<String> {
        if let Condition::And(both) = condition
            && let [left, Condition::Not(moved)] = &both[..]
        {
            // Casting is the only way out of exile that no spell or ability causes.
            let leaves = event_of(left)?;
            let is_cast = leaves.on == On::Moves { from: Zone::Exile.into(), to: Zones::EMPTY }
                && *event_of(moved)? == Pattern { other: !Filter::Player, ..leaves.clone() };
            return is_cast
                .then(|| format!("{} is cast from exile", self.described(&leaves.subject, Sort::Card, Article::A)));
        }
        event_of(condition).map(|event| self.event(event, Article::A).statement())
    }
}

/// The event, if all that the condition asks is that it has happened.
fn event_of(condition: &Condition) -> Option<&Pattern> {
    match condition {
        Condition::Compare(Value::Times(event), Compare::AtLeast, Value::N(1)) => Some(event),
        _ => None,
    }
}

/// The card types that these subtypes belong to.
fn families(subtypes: Subtypes) -> impl Iterator<Item = Type> {
    let kinds = Types::PERMANENT.iter().chain([Type::Instant]);
    kinds.filter(move |kind| Subtypes::of(*kind).intersects(subtypes))
}

fn lost_subtypes(lost: Subtypes) -> String {
    let lost = lost.with_unlisted();
    let whole: Vec<_> = families(lost).filter(|kind| (Subtypes::of(*kind) - lost).is_empty()).collect();
    let rest = whole.iter().fold(lost, |rest, kind| rest - Subtypes::of(*kind));
    let whole = whole.into_iter().map(|kind| format!("all {} types", type_noun(kind)));
    list(whole.chain(rest.iter().map(|it| format!("the type {it}"))), "and")
}
