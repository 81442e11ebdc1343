//! Keywords that are ways of casting a spell.

use super::Kinds;
use super::activated::crew;
use super::triggered::copies;
use crate::build::*;
use crate::parser::{Parser, SourceOfX};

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

/// Does something at the next end step, if the permanent's spell had the keyword's cost paid.
fn until_the_end_step(keyword: Keyword, at_end: Effect) -> AbilityKind {
    let later = delayed(player_event(On::Begins(Step::End), Filter::Any), at_end);
    let (on, with) = (event(enters(), THIS), Replace::Entering(Effect::Nothing));
    Continuous::Replace(Replacement { on, with, then: when(was_paid(keyword), later), ..Replacement::default() }).into()
}

/// 702.185a
fn warp(cost: Cost) -> Kinds {
    let exiled =
        happened(event(On::Moves { from: Zones::EMPTY, to: Zone::Exile.into() }, Filter::Is(Select::Candidate)));
    let what = and([Filter::Is(Select::Var(0)), Filter::In(Zone::Exile), such_that(!exiled)]);
    let leave = Rule::MayPlay(Permission { who: Filter::Is(owner_of(Select::Var(0))), what, ..Permission::default() });
    let exile = sequence([
        bind(0, move_to(Select::This, Zone::Exile)),
        when(Condition::Did(0), apply(Continuous::Rule(leave), Duration::Forever)),
    ]);
    vec![
        offered_if(Condition::Is(Select::This, Filter::In(Zone::Hand)), cost),
        until_the_end_step(Keyword::Warp, exile),
    ]
}

/// 702.103. It stops being an Aura the moment that it has nothing to enchant, and then cannot be attached again.
fn bestow(cost: Cost) -> Kinds {
    let enchant = Ability { keyword: Some(Keyword::Enchant), kind: AbilityKind::Enchant(creature()) };
    let changes = vec![
        Change::SetTypes(Type::Enchantment.into()),
        Change::AddSubtypes(Subtype::AURA.into()),
        Change::Grant(enchant),
    ];
    let has_host = or([Filter::In(Zone::Stack), related(Relation::AttachedTo, ON_BATTLEFIELD)]);
    let aura = Static {
        condition: both([was_paid(Keyword::Bestow), Condition::Is(Select::This, has_host)]),
        zones: Zones::BATTLEFIELD | Zone::Stack.into(),
        ..Continuous::Modify(Select::This, changes).into()
    };
    vec![offered(CastingKind::Alternative, cost), aura.into()]
}

/// 702.176a
fn impending(counters: i32, cost: Cost) -> Kinds {
    let paid = was_paid(Keyword::Impending);
    let condition = both([paid.clone(), at_least(counters_on(Select::This, Counter::TIME), 1)]);
    let timed = with_counters(Counter::TIME, Value::N(counters));
    let dormant = Continuous::Modify(Select::This, vec![Change::RemoveTypes(Type::Creature.into())]);
    let tick = Effect::RemoveCounters(Select::This, Some(Counter::TIME), Some(ONE));
    vec![
        offered(CastingKind::Alternative, cost),
        as_this_enters(when(paid, timed)),
        Static { condition: condition.clone(), ..dormant.into() }.into(),
        Triggered { condition, ..trigger(player_event(On::Begins(Step::End), Filter::You), tick) }.into(),
    ]
}

/// 702.94a. An opening hand is drawn before any turn, and so has no first card of a turn.
fn miracle(cost: Cost) -> Kinds {
    let first = !at_least(Value::TimesBefore(Box::new(player_event(On::Draws, Filter::You))), 1);
    let only = both([first, at_least(Value::Stat(Stat::Turns, all(Filter::Player)), 1)]);
    let offer = Effect::Reflexive(Box::new(Body::new(Vec::new(), cast_this(Some(Keyword::Miracle)))));
    let reveal = may(Select::You, sequence([Effect::Reveal(Select::This), offer]));
    let drawn = Triggered { at_once: true, ..trigger(Pattern { only, ..event(On::Draws, THIS) }, reveal) };
    vec![offered(CastingKind::WhenOffered, cost), drawn.into()]
}

/// A player has been dealt combat damage this turn by a matching source of yours.
fn has_connected(source: Filter) -> Condition {
    happened(Pattern { other: source, player: Filter::You, ..event(On::Damage { combat: Some(true) }, Filter::Player) })
}

/// Dash and blitz: haste, and something at the next end step.
fn dash_or_blitz(keyword: Keyword, cost: Cost, mut abilities: Kinds, at_end: Effect) -> Kinds {
    abilities.insert(0, AbilityKind::Keyword);
    let grants = abilities
        .into_iter()
        .enumerate()
        .map(|(at, kind)| Change::Grant(Ability { keyword: (at == 0).then_some(Keyword::Haste), kind }));
    let haste = Static { condition: was_paid(keyword), ..Continuous::Modify(Select::This, grants.collect()).into() };
    vec![offered(CastingKind::Alternative, cost), haste.into(), until_the_end_step(keyword, at_end)]
}

/// 702.62a
fn suspend(kind: CastingKind, cost: Cost) -> Option<Kinds> {
    Some([offered(kind, cost)].into_iter().chain(while_suspended()?).collect())
}

/// The abilities of suspend that work in exile, which are all that a card there needs to gain.
fn while_suspended() -> Option<Kinds> {
    let (time, zones) = (Counter::parse("time")?, Zone::Exile.into());
    let waiting = at_least(counters_on(Select::This, time), 1);
    let tick = trigger(
        player_event(On::Begins(Step::Upkeep), Filter::You),
        Effect::RemoveCounters(Select::This, Some(time), Some(ONE)),
    );
    let haste = Continuous::Modify(Select::Var(0), vec![gains_haste()]);
    let is_creature = Condition::Is(Select::Var(0), Filter::Type(Type::Creature));
    let haste =
        when(is_creature, apply(haste, Duration::While(Condition::Is(Select::Var(0), controlled_by(Filter::You)))));
    let last = Pattern { only: !waiting.clone(), ..event(On::CountersRemoved(Some(time)), THIS) };
    let cast = Triggered {
        zones,
        condition: Condition::Is(Select::This, Filter::In(Zone::Exile)),
        ..trigger(last, sequence([bind(0, cast_this(None)), haste]))
    };
    Some(vec![Triggered { zones, condition: waiting, ..tick }.into(), cast.into()])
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

/// Whether a keyword that asks if its own cost was paid is there twice. A spell does not record which of the two was.
pub fn offers_a_cost_twice(abilities: &[Ability]) -> bool {
    let is_offer =
        |it: &&Ability| matches!(&it.kind, AbilityKind::Casting(cost) if !matches!(cost.kind, CastingKind::From(_)));
    let linked =
        [Keyword::Blitz, Keyword::Casualty, Keyword::Conspire, Keyword::Offspring, Keyword::Replicate, Keyword::Squad];
    linked
        .into_iter()
        .any(|keyword| abilities.iter().filter(is_offer).filter(|it| it.keyword == Some(keyword)).count() > 1)
}

/// The alternative costs that a card may be allowed to use from a graveyard too.
const CAST_FROM_THE_HAND: [Keyword; 4] = [Keyword::Bestow, Keyword::Blitz, Keyword::Mutate, Keyword::Warp];

/// Gives each such permission the cost that stands after its keyword on another line.
pub fn complete_graveyard_costs(abilities: &mut [Ability]) -> Option<()> {
    for keyword in CAST_FROM_THE_HAND {
        let costs = abilities.iter_mut().filter(|it| it.keyword == Some(keyword)).filter_map(|it| match &mut it.kind {
            AbilityKind::Casting(cost) => Some(cost),
            _ => None,
        });
        let (own, further): (Vec<_>, Vec<_>) = costs.partition(|cost| cost.kind == CastingKind::Alternative);
        for permission in further {
            permission.cost.clone_from(&own.first()?.cost);
        }
    }
    Some(())
}

impl Parser<'_> {
    pub(super) fn casting_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        use CastingKind as Kind;
        use Keyword::*;
        let graveyard = Kind::From(Zone::Graveyard);
        let simple = match keyword {
            Kicker | Buyback | Entwine => Some(Kind::Optional),
            Multikicker => Some(Kind::Repeatable),
            Cleave | MoreThanMeetsTheEye | Mutate => Some(Kind::Alternative),
            Flashback | Escape | Disturb => Some(graveyard),
            Morph | Megamorph | Disguise => Some(Kind::FaceDown),
            Plot => Some(Kind::Plot),
            Foretell => Some(Kind::Foretell),
            _ => None,
        };
        if let Some(kind) = simple {
            if kind == graveyard && self.source.has_x {
                self.found.x = SourceOfX::Announced;
            }
            let first = offered(kind, self.keyword_cost()?);
            // 702.33b
            let second = self.after("and/or", Self::mana_cost).map(|mana| offered(kind, vec![CostPart::Mana(mana)]));
            require(second.is_none() || keyword == Kicker)?;
            if keyword == Kicker && self.saw("kicker {x}", 2) && self.eat(". x can't be 0") {
                let only =
                    both([Condition::Is(Select::Subject, Filter::Paid(Way::Keyword(keyword))), !at_least(Value::X, 1)]);
                return Some(vec![first, forbid(Pattern { only, ..event(On::Casts, THIS) }).into()]);
            }
            return Some([first].into_iter().chain(second).chain(self.attempt(|p| p.rebate_for(keyword))).collect());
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
            Harmonize => {
                let helper = chosen(Select::You, your_creature(), Quantity::default());
                let help = vec![CostPart::Do(Effect::Tap(helper)), CostPart::Rebate(Rebate::Power)];
                vec![offered(
                    graveyard,
                    [self.keyword_cost()?, vec![CostPart::OneOf(vec![Cost::new(), help])]].concat(),
                )]
            }
            Mayhem => {
                let condition = happened(Pattern { player: Filter::You, ..event(On::Discards, THIS) });
                vec![CastingCost { kind: graveyard, cost: self.keyword_cost()?, condition }.into()]
            }
            WebSlinging => {
                let tapped = and([your_creature(), Filter::Status(Status::Tapped)]);
                let back = CostPart::Do(move_to(chosen(Select::You, tapped, Quantity::default()), Zone::Hand));
                vec![offered(Kind::Alternative, [self.keyword_cost()?, vec![back]].concat())]
            }
            Bestow => bestow(self.keyword_cost()?),
            Assist => vec![offered(Kind::Optional, Cost::new())],
            Teamwork => vec![offered(Kind::Optional, crew(Stat::Power, self.cardinal()?))],
            Sneak => self.sneak()?,
            Splice if self.source.is_spell() => {
                let condition = Condition::Is(Select::Candidate, self.after("onto", Self::description)?.filter);
                vec![CastingCost { kind: Kind::Splice, cost: self.keyword_cost()?, condition }.into()]
            }
            Emerge => {
                let kind = self.after("from", Self::description).map_or(Filter::Type(Type::Creature), |it| it.filter);
                let cost = [self.keyword_cost()?, sacrifice(kind), vec![CostPart::Rebate(Rebate::ManaValue)]];
                vec![offered(Kind::Alternative, cost.concat())]
            }
            Warp => warp(self.keyword_cost()?),
            Impending => impending(self.cardinal()?, self.keyword_cost()?),
            Miracle => miracle(self.keyword_cost()?),
            Prowl => vec![offered_if(has_connected(related(Relation::SharesCreatureType, THIS)), self.keyword_cost()?)],
            Freerunning => {
                let agent = or([Filter::Subtype(Subtype::parse("Assassin")?), Filter::Status(Status::Commander)]);
                vec![offered_if(has_connected(agent), self.keyword_cost()?)]
            }
            Conspire => {
                let helpers = and([your_creature(), related(Relation::SharesColor, THIS)]);
                let tap = Effect::Tap(chosen(Select::You, helpers, Quantity::Exactly(Value::N(2))));
                vec![offered(Kind::Optional, vec![CostPart::Do(tap)]), if_paid(keyword, On::Casts, copies(ONE))]
            }
            Madness => madness(self.keyword_cost()?),
            Suspend if self.saw("gains|gain suspend", 2) && self.at_sentence_end() => while_suspended()?,
            Suspend if self.eat("x —") => {
                let mana = self.mana_cost().filter(|mana| mana.x > 0 && self.eat(". x can't be 0"))?;
                suspend(Kind::SuspendX, vec![CostPart::Mana(mana)])?
            }
            Suspend => suspend(Kind::Suspend(self.small_number()?), self.keyword_cost()?)?,
            Overload if self.source.is_spell() => vec![offered(Kind::Alternative, self.keyword_cost()?)],
            Evoke => {
                let sacrifice = each(controller_of(Select::This), Effect::Sacrifice(Select::This));
                vec![offered(Kind::Alternative, self.keyword_cost()?), if_paid(keyword, enters(), sacrifice)]
            }
            Dash => dash_or_blitz(keyword, self.keyword_cost()?, Vec::new(), move_to(Select::This, Zone::Hand)),
            Blitz => dash_or_blitz(
                keyword,
                self.keyword_cost()?,
                self.expand("when ~ dies, draw a card")?,
                Effect::Sacrifice(Select::This),
            ),
            Spectacle => {
                vec![offered_if(happened(player_event(On::LosesLife, Filter::Opponent)), self.keyword_cost()?)]
            }
            Surge => vec![offered_if(happened(player_event(On::Casts, your_team())), self.keyword_cost()?)],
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

    /// "This spell costs {X} less to cast this way, where X is ...".
    fn rebate_for(&mut self, keyword: Keyword) -> Option<AbilityKind> {
        let amount = self.after(". this spell costs {x} less to cast this way , where x is", Self::value)?;
        let on = event(On::Casts, THIS);
        let only = Condition::Is(Select::Subject, Filter::Paid(Way::Keyword(keyword)));
        Some(Continuous::Rule(Rule::CostsLess(Pattern { only, ..on }, ManaCost::generic(1), amount)).into())
    }

    /// "You may cast this card from your graveyard using its blitz ability". See [`complete_graveyard_costs`].
    pub fn keyword_from_the_graveyard(&mut self) -> Option<Vec<Ability>> {
        let keyword = self.after("you may cast this card from your graveyard using its", Self::keyword_name)?;
        require(
            CAST_FROM_THE_HAND.contains(&keyword)
                && !self.context.is_quoted()
                && self.eat("ability .?")
                && self.at_end(),
        )?;
        Some(vec![Ability { keyword: Some(keyword), kind: offered(CastingKind::From(Zone::Graveyard), Cost::new()) }])
    }

    /// 702.190
    fn sneak(&mut self) -> Option<Kinds> {
        let unblocked =
            chosen(Select::You, and([your_creature(), Filter::Status(Status::Unblocked)]), Quantity::default());
        let cost = [self.keyword_cost()?, vec![CostPart::Do(move_to(unblocked, Zone::Hand))]].concat();
        let in_time = both([your_turn(), Condition::During(Step::DeclareBlockers, Step::DeclareBlockers)]);
        let only = Condition::Is(Select::Subject, Filter::Paid(Way::Keyword(Keyword::Sneak)));
        let timing = Continuous::Rule(Rule::AsThoughFlash(Pattern { only, ..event(On::Casts, THIS) }));
        let entry = Entry { tapped: true, attacking: true, in_place_of: Some(Select::Paid), ..Entry::default() };
        let arrival = (!self.source.is_spell()).then(|| as_this_enters(when(was_paid(Keyword::Sneak), enter(entry))));
        Some([offered_if(in_time, cost), timing.into()].into_iter().chain(arrival).collect())
    }

    /// 702.48a
    pub(super) fn offering(&mut self) -> Option<(Keyword, Kinds)> {
        let kind = self.description().filter(|kind| kind.implied == Some(Zone::Battlefield) && self.eat("offering"))?;
        let cost = [sacrifice(kind.filter), vec![CostPart::Rebate(Rebate::ManaCost)]].concat();
        let only = Condition::Is(Select::Subject, Filter::Paid(Way::Keyword(Keyword::Offering)));
        let timing = Continuous::Rule(Rule::AsThoughFlash(Pattern { only, ..event(On::Casts, THIS) }));
        Some((Keyword::Offering, vec![offered(CastingKind::Optional, cost), timing.into()]))
    }
}
