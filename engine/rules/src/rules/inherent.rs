//! Abilities and characteristics that the rules themselves define.

use std::sync::LazyLock;

use crate::card::{Characteristics, ReadFace};
use crate::language::{
    Ability, AbilityKind, Batching, Body, Change, Compare, Condition, Continuous, CostPart, Effect, Face, Filter,
    Fires, KeywordAction, Offer, On, Pattern, Rule, Select, Stat, Status, Target, Triggered, Value, Venturing,
};
use crate::vocabulary::{Counter, Keyword, ManaCost, Step, Subtype, Type, Word, Zone};

fn trigger(on: Pattern, effect: Effect) -> Triggered {
    Triggered { on: vec![on], body: Body::new(Vec::new(), effect), ..Triggered::default() }
}

fn at_the_beginning_of(step: Step, whose: Filter) -> Pattern {
    Pattern { on: On::Begins(step), player: whose, ..Pattern::default() }
}

/// What a face-down spell or permanent is: a nameless 2/2.
#[derive(Clone, Copy)]
pub(crate) enum FaceDown {
    /// 708.2a: it has no text.
    Plain,
    /// 702.168a: it has ward {2}.
    Disguised,
}

pub(crate) fn face_down(how: FaceDown) -> &'static Characteristics {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        let plain = Face { types: Type::Creature.into(), power: Some(2), toughness: Some(2), ..Face::default() };
        let targeted = Pattern {
            on: On::Targeted,
            subject: Filter::Is(Select::This),
            player: Filter::Opponent,
            ..Pattern::default()
        };
        let pay = Effect::Pay(Select::EventPlayer, vec![CostPart::Mana(ManaCost::generic(2))]);
        let counter = Effect::If(Condition::Did(0), Box::default(), Box::new(Effect::Counter(Select::Other, None)));
        let ward = trigger(targeted, Effect::Sequence(vec![Effect::Let(0, Box::new(pay)), counter]));
        let ward = Ability { keyword: Some(Keyword::Ward), kind: AbilityKind::Triggered(Box::new(ward)) };
        [plain.clone(), Face { abilities: vec![ward], ..plain }]
    });
    FACES[how as usize].characteristics()
}

pub(crate) fn blank() -> &'static Characteristics {
    static BLANK: LazyLock<Characteristics> = LazyLock::new(Characteristics::default);
    &BLANK
}

pub(crate) static NO_ACTIVATIONS: LazyLock<Continuous> =
    LazyLock::new(|| Continuous::Rule(Rule::Forbid(Pattern { on: On::Activates, ..Pattern::default() })));

/// The change that gives a keyword which the rules read by themselves.
pub(crate) fn granting(keyword: Keyword) -> &'static [Change] {
    static GRANTS: LazyLock<Vec<Change>> = LazyLock::new(|| {
        Keyword::all()
            .map(|keyword| Change::Grant(Ability { keyword: Some(keyword), kind: AbilityKind::Keyword }))
            .collect()
    });
    std::slice::from_ref(&GRANTS[keyword.index()])
}

/// 702.88a.
pub(crate) static REBOUND: LazyLock<Effect> = LazyLock::new(|| {
    let offer = Offer { cards: Select::This, free: true, ..Offer::default() };
    let trigger = trigger(at_the_beginning_of(Step::Upkeep, Filter::You), Effect::Play(Box::new(offer)));
    Effect::Delayed { trigger: Box::new(trigger), fires: Fires::Once }
});

/// 122.1c.
pub(crate) static SHED_SHIELD: Effect = Effect::RemoveCounters(Select::This, Some(Counter::SHIELD), Some(Value::N(1)));

/// 725.2: the monarch draws at their end step, and combat damage takes the crown.
pub(crate) static MONARCH: LazyLock<[Triggered; 2]> = LazyLock::new(|| {
    let hit = Pattern { on: On::Damage { combat: Some(true) }, subject: Filter::You, ..Pattern::default() };
    [
        trigger(at_the_beginning_of(Step::End, Filter::You), Effect::Draw(Select::You, Value::N(1))),
        trigger(hit, Effect::Designate(Select::ControllerOf(Box::new(Select::Other)), Status::Monarch)),
    ]
});

/// 726.2: whoever has the initiative ventures in their upkeep and on taking it, and combat damage takes it away.
pub(crate) static INITIATIVE: LazyLock<[Triggered; 3]> = LazyLock::new(|| {
    let hit = Pattern { on: On::Damage { combat: Some(true) }, subject: Filter::You, ..Pattern::default() };
    let taken = Pattern { on: On::Becomes(Status::Initiative), ..Pattern::default() };
    [
        trigger(at_the_beginning_of(Step::Upkeep, Filter::You), Effect::Venture(Venturing::Undercity)),
        Triggered {
            batching: Batching::PerPlayer,
            ..trigger(hit, Effect::Designate(Select::EventPlayer, Status::Initiative))
        },
        trigger(taken, Effect::Venture(Venturing::Undercity)),
    ]
});

/// 702.179d. It has no source to remember that it has triggered this turn, so it leaves an event instead.
pub(crate) static SPEED: LazyLock<Triggered> = LazyLock::new(|| {
    let is_slow = Condition::Compare(Value::Stat(Stat::Speed, Select::You), Compare::Less, Value::N(4));
    let triggered = Pattern { on: On::Performs(KeywordAction::Acceleration), ..Pattern::default() };
    let only = Condition::And(vec![
        is_slow.clone(),
        Condition::Is(Select::You, Filter::Status(Status::Active)),
        Condition::Compare(Value::Times(Box::new(triggered)), Compare::Equal, Value::N(0)),
    ]);
    let faster = Body::new(Vec::new(), Effect::If(is_slow, Box::new(Effect::SpeedUp), Box::default()));
    let effect = Effect::Sequence(vec![
        Effect::Performed(KeywordAction::Acceleration, None),
        Effect::Reflexive(Box::new(faster)),
    ]);
    let loss = Pattern { on: On::LosesLife, player: Filter::Opponent, only, ..Pattern::default() };
    Triggered { at_once: true, batching: Batching::Once, ..trigger(loss, effect) }
});

/// 728.1.
pub(crate) static RADIATION: LazyLock<Triggered> = LazyLock::new(|| {
    let rads = Value::Stat(Stat::Counters(Some(Counter::RAD)), Select::You);
    let nonlands = Filter::And(vec![Filter::Is(Select::Var(0)), !Filter::Type(Type::Land)]);
    let effect = Effect::Sequence(vec![
        Effect::Let(0, Box::new(Effect::Mill(Select::You, rads.clone()))),
        Effect::Let(1, Box::new(Effect::Compute(Value::Count(Select::All(Box::new(nonlands)))))),
        Effect::Together(vec![
            Effect::LoseLife(Select::You, Value::Var(1)),
            Effect::RemoveCounters(Select::You, Some(Counter::RAD), Some(Value::Var(1))),
        ]),
    ]);
    let condition = Condition::Compare(rads, Compare::AtLeast, Value::N(1));
    Triggered { condition, ..trigger(at_the_beginning_of(Step::Main1, Filter::You), effect) }
});

/// 701.60c.
pub(crate) static SUSPECTED: LazyLock<[Change; 2]> = LazyLock::new(|| {
    let blocks = Pattern { on: On::Blocks, subject: Filter::Is(Select::This), ..Pattern::default() };
    let cannot_block = Ability { keyword: None, kind: Continuous::Rule(Rule::Forbid(blocks)).into() };
    [granting(Keyword::Menace)[0].clone(), Change::Grant(cannot_block)]
});

/// 702.140a: what a mutating creature spell targets.
pub(crate) static MUTATING: LazyLock<Body> = LazyLock::new(|| {
    let filter = Filter::And(vec![
        Filter::In(Zone::Battlefield),
        Filter::Type(Type::Creature),
        !Filter::Subtype(Subtype::known("Human")),
        Filter::OwnedBy(Box::new(Filter::Is(Select::OwnerOf(Box::new(Select::This))))),
    ]);
    Body::new(vec![Target { filter, ..Target::default() }], Effect::Nothing)
});

/// 702.103b: what a spell that is cast bestowed targets.
pub(crate) static BESTOWED: LazyLock<Body> = LazyLock::new(|| {
    let filter = Filter::And(vec![Filter::In(Zone::Battlefield), Filter::Type(Type::Creature)]);
    Body::new(vec![Target { filter, ..Target::default() }], Effect::Nothing)
});
