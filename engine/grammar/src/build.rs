//! Short ways to write the card language, which keep what they build flat.

pub(super) use judgecall_language::*;
pub(super) use judgecall_model::{
    Color, Colors, Counter, Daytime, Keyword, Mana, ManaCost, ManaType, Step, Subtype, Subtypes, Type, Types, Word,
    Zone, Zones,
};
pub(super) use judgecall_model::{NameKind, Way};

pub const ONE: Value = Value::N(1);
pub const THIS: Filter = Filter::Is(Select::This);
pub const ON_BATTLEFIELD: Filter = Filter::In(Zone::Battlefield);

/// `Some` if the condition holds, for use with `?`.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The one item of a list, or what `join` makes of any other number.
fn one_or<T>(mut items: Vec<T>, join: impl FnOnce(Vec<T>) -> T) -> T {
    if items.len() == 1 { items.remove(0) } else { join(items) }
}

pub fn and(filters: impl IntoIterator<Item = Filter>) -> Filter {
    let mut flat = Vec::new();
    for filter in filters {
        match filter {
            Filter::Any => {}
            Filter::And(inner) => flat.extend(inner),
            filter => flat.push(filter),
        }
    }
    if flat.is_empty() { Filter::Any } else { one_or(flat, Filter::And) }
}

pub fn or(filters: impl IntoIterator<Item = Filter>) -> Filter {
    one_or(filters.into_iter().collect(), Filter::Or)
}

pub fn both(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    let needed: Vec<_> = conditions.into_iter().filter(|condition| *condition != Condition::Always).collect();
    if needed.is_empty() { Condition::Always } else { one_or(needed, Condition::And) }
}

pub fn either(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    one_or(conditions.into_iter().collect(), Condition::Or)
}

pub fn sequence(effects: impl IntoIterator<Item = Effect>) -> Effect {
    let mut flat = Vec::new();
    for effect in effects {
        match effect {
            Effect::Nothing => {}
            Effect::Sequence(inner) => flat.extend(inner),
            // 611.2c: what has become a copy may no longer fit the description, and is still meant.
            Effect::Apply(ref next, ref until)
                if let Continuous::Modify(those @ Select::All(_), more) = &**next
                    && let Some(Effect::Apply(last, as_long)) = flat.last_mut()
                    && let Continuous::Modify(these, changes) = &mut **last
                    && these == those
                    && as_long == until
                    && matches!(changes[..], [Change::Copy(..), ..]) =>
            {
                changes.extend(more.iter().cloned());
            }
            effect => flat.push(effect),
        }
    }
    if flat.is_empty() { Effect::Nothing } else { one_or(flat, Effect::Sequence) }
}

pub fn together(effects: Vec<Effect>) -> Effect {
    one_or(effects, Effect::Together)
}

pub fn union(selects: Vec<Select>) -> Select {
    one_or(selects, Select::Union)
}

pub fn sum(values: Vec<Value>) -> Value {
    one_or(values, Value::Sum)
}

pub fn all(filter: Filter) -> Select {
    Select::All(Box::new(filter))
}

/// The filter that matches what is selected.
pub fn is(select: Select) -> Filter {
    match select {
        Select::All(filter) => *filter,
        Select::You => Filter::You,
        Select::Union(parts) => or(parts.into_iter().map(is)),
        select => Filter::Is(select),
    }
}

/// 400.7j finds an object that has moved, but a zone that the text says it is in must still hold.
pub fn found_in(select: Select, zone: Option<Zone>) -> Select {
    match zone {
        Some(zone) => all(and([is(select), Filter::In(zone)])),
        None => select,
    }
}

pub fn chosen(by: Select, from: Filter, count: Quantity) -> Select {
    Select::Chosen(Box::new(Choice { by, from, count, ..Choice::default() }))
}

pub fn top(player: Select, count: Value) -> Select {
    Select::Top(Box::new(player), Box::new(count))
}

pub fn controller_of(select: Select) -> Select {
    Select::ControllerOf(Box::new(select))
}

pub fn owner_of(select: Select) -> Select {
    Select::OwnerOf(Box::new(select))
}

pub fn controlled_by(player: Filter) -> Filter {
    Filter::ControlledBy(Box::new(player))
}

pub fn targets_of(spell: Select) -> Select {
    Select::TargetsOf(Box::new(spell))
}

pub fn owned_by(player: Filter) -> Filter {
    Filter::OwnedBy(Box::new(player))
}

pub fn related(relation: Relation, other: Filter) -> Filter {
    Filter::Related(relation, Box::new(other))
}

/// Whatever bears a mark of this kind.
pub fn marked(mark: Mark) -> Filter {
    related(Relation::Marked(mark), Filter::Any)
}

pub fn such_that(condition: Condition) -> Filter {
    Filter::Where(Box::new(condition))
}

/// "One or more colors", "a basic land type". It lists none of them, since a change of text would find those (612.2).
pub fn has_some(aspect: Aspect) -> Filter {
    such_that(at_least(Value::Distinct(aspect, Select::Candidate), 1))
}

pub fn creature() -> Filter {
    and([ON_BATTLEFIELD, Filter::Type(Type::Creature)])
}

pub fn your_creature() -> Filter {
    and([creature(), controlled_by(Filter::You)])
}

pub fn your_commander() -> Filter {
    and([Filter::Status(Status::Commander), owned_by(Filter::You)])
}

/// A player, and the planeswalkers that they control.
pub fn with_planeswalkers(player: Select) -> Select {
    let walkers = all(and([ON_BATTLEFIELD, Filter::Type(Type::Planeswalker), controlled_by(is(player.clone()))]));
    Select::Union(vec![player, walkers])
}

/// The cards in a zone that belongs to these players.
pub fn cards_in(zone: Zone, owner: Filter) -> Filter {
    and([Filter::In(zone), Filter::Card, if owner == Filter::Player { Filter::Any } else { owned_by(owner) }])
}

pub fn count(filter: Filter) -> Value {
    Value::Count(all(filter))
}

/// 700.8: how many creatures are in your party.
pub fn party() -> Value {
    Value::Distinct(Aspect::PartyRoles, all(your_creature()))
}

pub fn counters_on(select: Select, kind: Counter) -> Value {
    Value::Stat(Stat::Counters(Some(kind)), select)
}

pub fn times(left: Value, right: Value) -> Value {
    match (left, right) {
        (Value::N(a), Value::N(b)) => Value::N(a.saturating_mul(b)),
        (Value::N(0), _) => Value::N(0),
        (Value::N(1), other) | (other, Value::N(1)) => other,
        (left, right) => Value::Product(vec![left, right]),
    }
}

pub fn negative(value: Value) -> Value {
    times(Value::N(-1), value)
}

pub fn at_least(value: Value, least: i32) -> Condition {
    Condition::Compare(value, Compare::AtLeast, Value::N(least))
}

pub fn happened(pattern: Pattern) -> Condition {
    at_least(Value::Times(Box::new(pattern)), 1)
}

pub fn your_main_phases() -> Vec<Pattern> {
    [Step::Main1, Step::Main2].map(|step| player_event(On::Begins(step), Filter::You)).into()
}

/// No second combat phase has begun this turn.
pub fn first_combat() -> Condition {
    !at_least(Value::Times(Box::new(event(On::Begins(Step::BeginCombat), Filter::Any))), 2)
}

/// 506.7d: up to a step of the turn's first combat.
pub fn until_first(last: Step) -> Condition {
    both([Condition::During(Step::Untap, last), first_combat()])
}

/// The players with the most life.
pub fn leading_in_life() -> Filter {
    let most = Value::Greatest(Stat::Life, all(Filter::Player));
    and([
        Filter::Player,
        such_that(Condition::Compare(Value::Stat(Stat::Life, Select::Candidate), Compare::Equal, most)),
    ])
}

pub fn your_turn() -> Condition {
    Condition::Is(Select::You, Filter::Status(Status::Active))
}

pub fn was_paid(keyword: Keyword) -> Condition {
    Condition::Is(Select::This, Filter::Paid(Way::Keyword(keyword)))
}

pub fn bind(var: Var, effect: Effect) -> Effect {
    Effect::Let(var, Box::new(effect))
}

pub fn branch(condition: Condition, then: Effect, otherwise: Effect) -> Effect {
    Effect::If(condition, Box::new(then), Box::new(otherwise))
}

pub fn when(condition: Condition, then: Effect) -> Effect {
    branch(condition, then, Effect::Nothing)
}

pub fn may(player: Select, effect: Effect) -> Effect {
    Effect::May(player, Box::new(effect))
}

pub fn each(players: Select, effect: Effect) -> Effect {
    Effect::Each(players, Box::new(effect))
}

pub fn move_to(objects: Select, destination: impl Into<Destination>) -> Effect {
    Effect::Move(objects, Box::new(destination.into()))
}

pub fn in_library(position: Position) -> Destination {
    Destination { position, ..Zone::Library.into() }
}

pub fn apply(effect: Continuous, duration: Duration) -> Effect {
    Effect::Apply(Box::new(effect), duration)
}

pub fn enter(entry: Entry) -> Effect {
    Effect::Enter(Box::new(entry))
}

pub fn event(on: On, subject: Filter) -> Pattern {
    Pattern { on, subject, ..Pattern::default() }
}

pub fn player_event(on: On, player: Filter) -> Pattern {
    Pattern { on, player, ..Pattern::default() }
}

pub fn enters() -> On {
    On::Moves { from: Zones::EMPTY, to: Zones::BATTLEFIELD }
}

pub fn dies() -> On {
    On::Moves { from: Zones::BATTLEFIELD, to: Zone::Graveyard.into() }
}

pub fn trigger(on: Pattern, effect: Effect) -> Triggered {
    Triggered { on: vec![on], body: Body::new(Vec::new(), effect), ..Triggered::default() }
}

/// Does something once, the next time that the event happens.
pub fn delayed(on: Pattern, effect: Effect) -> Effect {
    next_time(trigger(on, effect))
}

/// A delayed trigger that triggers once, whenever that is.
pub fn next_time(trigger: Triggered) -> Effect {
    Effect::Delayed { trigger: Box::new(trigger), fires: Fires::Once }
}

/// Puts +1/+1 counters on what is selected.
pub fn put_plus_ones(holder: Select, amount: Value) -> Effect {
    Effect::PutCounters(holder, Counter::PLUS_ONE, amount)
}

pub fn as_this_enters(effect: Effect) -> AbilityKind {
    replace(event(enters(), THIS), Replace::Entering(effect)).into()
}

/// Has the permanent enter with counters.
pub fn with_counters(kind: Counter, amount: Value) -> Effect {
    enter(Entry { counters: vec![(kind, amount)], ..Entry::default() })
}

/// A way to cast this card, or a cost to add.
pub fn offered(kind: CastingKind, cost: Cost) -> AbilityKind {
    CastingCost { kind, cost, ..CastingCost::default() }.into()
}

pub fn replace(on: Pattern, with: Replace) -> Continuous {
    Continuous::Replace(Replacement { on, with, ..Replacement::default() })
}

pub fn forbid(pattern: Pattern) -> Continuous {
    Continuous::Rule(Rule::Forbid(pattern))
}

pub fn keyword(keyword: Keyword) -> Ability {
    Ability { keyword: Some(keyword), kind: AbilityKind::Keyword }
}

pub fn gains_haste() -> Change {
    Change::Grant(keyword(Keyword::Haste))
}

/// An ability that is no keyword.
pub fn plain(kind: impl Into<AbilityKind>) -> Ability {
    Ability { keyword: None, kind: kind.into() }
}

/// 102.4: you and any teammates.
pub fn your_team() -> Filter {
    and([Filter::Player, !Filter::Opponent])
}

/// So great a part of a number, rounded up.
pub fn part_rounded_up(whole: Value, parts: i32) -> Value {
    Value::Quotient(Box::new(sum(vec![whole, Value::N(parts - 1)])), parts)
}

/// How a number compares with the greatest even number that is no greater.
pub fn against_even(value: Value, compare: Compare) -> Condition {
    let even = times(Value::N(2), Value::Quotient(Box::new(value.clone()), 2));
    Condition::Compare(value, compare, even)
}

pub fn your_ring_bearer() -> Filter {
    and([ON_BATTLEFIELD, marked(Mark::RingBearer), controlled_by(Filter::You)])
}

/// Whether it waits for one given permanent to leave the battlefield.
pub fn is_one_departure(pattern: &Pattern) -> bool {
    matches!(pattern.on, On::Moves { from, .. } if from == Zones::BATTLEFIELD)
        && matches!(pattern.subject, Filter::Is(Select::This | Select::Var(_) | Select::Target(_)))
}

/// Whether the instruction acts on a choice of some other number of things than one.
pub fn chooses_several(effect: &Effect) -> bool {
    let (Effect::Discard(what) | Effect::Sacrifice(what) | Effect::Move(what, _)) = effect else { return false };
    matches!(what, Select::Chosen(choice) if choice.count != Quantity::default())
}
