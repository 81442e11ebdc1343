//! Keywords that are ways of casting a spell.

use super::Kinds;
use super::triggered::copies;
use crate::grammar::build::*;
use crate::grammar::parser::Parser;

fn offered(kind: CastingKind, cost: Cost) -> AbilityKind {
    CastingCost { kind, cost, ..CastingCost::default() }.into()
}

fn offered_if(condition: Condition, cost: Cost) -> AbilityKind {
    CastingCost { kind: CastingKind::Alternative, cost, condition }.into()
}

fn if_paid(keyword: Keyword, on: On, effect: Effect) -> AbilityKind {
    Triggered { condition: was_paid(keyword), ..trigger(event(on, THIS), effect) }.into()
}

fn discard(kind: Filter) -> CostPart {
    CostPart::Do(Effect::Discard(chosen(
        Select::You,
        and([cards_in(Zone::Hand, Filter::You), kind]),
        Quantity::default(),
    )))
}

fn sacrifice(kind: Filter) -> Cost {
    vec![CostPart::Do(Effect::Sacrifice(chosen(
        Select::You,
        and([ON_BATTLEFIELD, controlled_by(Filter::You), kind]),
        Quantity::default(),
    )))]
}

fn cast_this(keyword: Option<Keyword>) -> Effect {
    Effect::Play(Box::new(Offer {
        cards: Select::This,
        most: Some(1),
        free: keyword.is_none(),
        keyword,
        ..Offer::default()
    }))
}

/// Dash and blitz: haste, and something at the next end step.
fn hasty(keyword: Keyword, cost: Cost, mut abilities: Kinds, at_end: Effect) -> Kinds {
    abilities.insert(0, AbilityKind::Keyword);
    let grants = abilities
        .into_iter()
        .enumerate()
        .map(|(at, kind)| Change::Grant(Ability { keyword: (at == 0).then_some(Keyword::Haste), kind }));
    let later = delayed(player_event(On::Begins(Step::End), Filter::Any), at_end);
    let effect = Continuous::Replace(Replacement {
        on: event(enters(), THIS),
        with: Replace::Entering(Effect::Nothing),
        then: when(was_paid(keyword), later),
        ..Replacement::default()
    });
    let haste = Static { condition: was_paid(keyword), ..Continuous::Modify(Select::This, grants.collect()).into() };
    vec![offered(CastingKind::Alternative, cost), haste.into(), effect.into()]
}

/// 702.62a
fn suspend(counters: u8, cost: Cost) -> Option<Kinds> {
    let (time, zones) = (Counter::parse("time")?, Zone::Exile.into());
    let waiting = at_least(counters_on(Select::This, time), 1);
    let tick = trigger(
        player_event(On::Begins(Step::Upkeep), Filter::You),
        Effect::RemoveCounters(Select::This, Some(time), Some(ONE)),
    );
    let haste = Continuous::Modify(Select::Var(0), vec![Change::Grant(keyword(Keyword::Haste))]);
    let is_creature = Condition::Is(Select::Var(0), Filter::Type(Type::Creature));
    let haste =
        when(is_creature, apply(haste, Duration::While(Condition::Is(Select::Var(0), controlled_by(Filter::You)))));
    let last = Pattern { only: !waiting.clone(), ..event(On::CountersRemoved(Some(time)), THIS) };
    let cast = Triggered {
        zones,
        condition: Condition::Is(Select::This, Filter::In(Zone::Exile)),
        ..trigger(last, sequence([bind(0, cast_this(None)), haste]))
    };
    Some(vec![
        offered(CastingKind::Suspend(counters), cost),
        Triggered { zones, condition: waiting, ..tick }.into(),
        cast.into(),
    ])
}

/// 702.35a
fn madness(cost: Cost) -> Kinds {
    let on = event(On::Discards, THIS);
    let to_exile = Static {
        zones: Zone::Hand.into(),
        ..replace(on.clone(), Replace::GoesTo(Box::new(Zone::Exile.into()))).into()
    };
    let otherwise = when(!Condition::Did(0), move_to(Select::This, Zone::Graveyard));
    let exiled = Pattern { only: Condition::Is(Select::This, Filter::In(Zone::Exile)), ..on };
    let offer = trigger(exiled, sequence([bind(0, cast_this(Some(Keyword::Madness))), otherwise]));
    vec![offered(CastingKind::WhenOffered, cost), to_exile.into(), offer.into()]
}

impl Parser<'_> {
    pub(super) fn casting_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        use CastingKind as Kind;
        use Keyword::*;
        let graveyard = Kind::From(Zone::Graveyard);
        let simple = match keyword {
            Kicker | Buyback | Entwine => Some(Kind::Optional),
            Multikicker => Some(Kind::Repeatable),
            Flashback | Escape | Disturb => Some(graveyard),
            Morph | Megamorph | Disguise => Some(Kind::FaceDown),
            Plot => Some(Kind::Plot),
            Foretell => Some(Kind::Foretell),
            _ => None,
        };
        if let Some(kind) = simple {
            return Some(vec![offered(kind, self.keyword_cost()?)]);
        }
        Some(match keyword {
            JumpStart => vec![offered(graveyard, vec![CostPart::OwnManaCost, discard(Filter::Any)])],
            Retrace => vec![offered(graveyard, vec![CostPart::OwnManaCost, discard(Filter::Type(Type::Land))])],
            Aftermath => {
                let from_graveyard = or([Filter::WasCast(Some(Zone::Graveyard)), Filter::In(Zone::Graveyard)]);
                vec![
                    offered(graveyard, vec![CostPart::OwnManaCost]),
                    AbilityKind::CastOnly(Condition::Is(Select::This, from_graveyard)),
                ]
            }
            Madness => madness(self.keyword_cost()?),
            Suspend => suspend(self.small_number()?, self.keyword_cost()?)?,
            Overload if self.source.is_spell() => vec![offered(Kind::Alternative, self.keyword_cost()?)],
            Evoke => {
                let sacrifice = each(controller_of(Select::This), Effect::Sacrifice(Select::This));
                vec![offered(Kind::Alternative, self.keyword_cost()?), if_paid(keyword, enters(), sacrifice)]
            }
            Dash => hasty(keyword, self.keyword_cost()?, Vec::new(), move_to(Select::This, Zone::Hand)),
            Blitz => hasty(
                keyword,
                self.keyword_cost()?,
                self.expand("when ~ dies, draw a card")?,
                Effect::Sacrifice(Select::This),
            ),
            Spectacle => {
                vec![offered_if(happened(player_event(On::LosesLife, Filter::Opponent)), self.keyword_cost()?)]
            }
            Surge => vec![offered_if(happened(player_event(On::Casts, Filter::You)), self.keyword_cost()?)],
            Bargain => vec![offered(
                Kind::Optional,
                sacrifice(or([Filter::Type(Type::Artifact), Filter::Type(Type::Enchantment), Filter::Token])),
            )],
            Casualty => {
                let strong = such_that(at_least(Value::Stat(Stat::Power, Select::Candidate), self.cardinal()?));
                vec![
                    offered(Kind::Optional, sacrifice(and([Filter::Type(Type::Creature), strong]))),
                    if_paid(keyword, On::Casts, copies(ONE)),
                ]
            }
            Replicate => vec![
                offered(Kind::Repeatable, self.keyword_cost()?),
                if_paid(keyword, On::Casts, copies(Value::TimesPaid(Way::Keyword(keyword)))),
            ],
            Squad | Offspring => {
                let except =
                    if keyword == Squad { Vec::new() } else { vec![Change::SetPower(ONE), Change::SetToughness(ONE)] };
                let token = Token { copy_of: Some(Select::This), except, ..Token::default() };
                let (kind, count) = if keyword == Squad {
                    (Kind::Repeatable, Value::TimesPaid(Way::Keyword(keyword)))
                } else {
                    (Kind::Optional, ONE)
                };
                vec![
                    offered(kind, self.keyword_cost()?),
                    if_paid(keyword, enters(), Effect::Create(count, Box::new(token))),
                ]
            }
            _ => return None,
        })
    }
}
