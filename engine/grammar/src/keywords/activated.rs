//! Keywords that are activated abilities.

use super::{Kinds, search_for_hand};
use crate::build::*;
use crate::parser::Parser;
use crate::words::subtype;

fn from_zone(zone: Zone, mut cost: Cost, payment: Effect, effect: Effect) -> Activated {
    cost.push(CostPart::Do(payment));
    Activated { cost, body: Body::new(Vec::new(), effect), zones: zone.into(), ..Activated::default() }
}

fn discarding(cost: Cost, effect: Effect) -> Activated {
    from_zone(Zone::Hand, cost, Effect::Discard(Select::This), effect)
}

fn exiling(cost: Cost, effect: Effect) -> Activated {
    as_sorcery(from_zone(Zone::Graveyard, cost, move_to(Select::This, Zone::Exile), effect))
}

fn as_sorcery(ability: Activated) -> Activated {
    Activated { sorcery_speed: true, ..ability }
}

fn on_battlefield(cost: Cost, effect: Effect) -> Activated {
    Activated { cost, body: Body::new(Vec::new(), effect), ..Activated::default() }
}

fn targeting(filter: Filter, mut ability: Activated) -> Activated {
    ability
        .body
        .modes
        .iter_mut()
        .for_each(|mode| mode.targets = vec![Target { filter: filter.clone(), ..Target::default() }]);
    ability
}

/// 702.84a. The exile is the game's to do, so it happens even if the permanent loses its abilities.
fn unearth() -> Effect {
    let returned = Select::Var(0);
    let elsewhere = On::Moves { from: Zones::BATTLEFIELD, to: Zones::ALL - Zone::Exile.into() };
    let exile_instead =
        replace(event(elsewhere, Filter::Is(returned.clone())), Replace::GoesTo(Box::new(Zone::Exile.into())));
    let riders = sequence([
        apply(Continuous::Modify(returned.clone(), vec![gains_haste()]), Duration::Forever),
        delayed(player_event(On::Begins(Step::End), Filter::Any), move_to(returned, Zone::Exile)),
        apply(exile_instead, Duration::Forever),
    ]);
    sequence([bind(0, move_to(Select::This, Zone::Battlefield)), when(Condition::Did(0), riders)])
}

/// 702.128a, 702.129a
fn zombie_copy(color: Color, size: Option<i32>) -> Option<Effect> {
    let mut except =
        vec![Change::SetColors(color.into()), Change::NoManaCost, Change::AddSubtypes(subtype("zombie")?.0.into())];
    except.extend(
        size.into_iter().flat_map(|size| [Change::SetPower(Value::N(size)), Change::SetToughness(Value::N(size))]),
    );
    Some(Effect::Create(ONE, Box::new(Token { copy_of: Some(Select::This), except, ..Token::default() })))
}

/// 702.122a, 702.171a: tapping other creatures with so much power between them.
pub(super) fn crew(stat: Stat, power: i32) -> Cost {
    let from = and([your_creature(), !THIS, !Filter::Status(Status::Tapped)]);
    let total = Some((stat, Compare::AtLeast, Value::N(power)));
    let crew = Choice { by: Select::You, from, count: Quantity::AtLeast(Value::N(0)), total, ..Choice::default() };
    vec![CostPart::Do(Effect::Tap(Select::Chosen(Box::new(crew))))]
}

/// 702.151
fn reconfigure(cost: Cost) -> Kinds {
    let attach = as_sorcery(on_battlefield(cost.clone(), Effect::Attach(Select::This, Select::Target(0))));
    let condition = Condition::Is(Select::This, related(Relation::AttachedTo, Filter::Any));
    let unattach =
        Activated { condition: condition.clone(), ..as_sorcery(on_battlefield(cost, Effect::Unattach(Select::This))) };
    let inert = Continuous::Modify(Select::This, vec![Change::RemoveTypes(Type::Creature.into())]);
    vec![
        targeting(and([your_creature(), !THIS]), attach).into(),
        unattach.into(),
        Static { condition, ..inert.into() }.into(),
    ]
}

/// 702.65, 701.12d. This one goes only if the other could take its place.
fn aura_swap() -> Effect {
    let auras = and([cards_in(Zone::Hand, Filter::You), Filter::Subtype(Subtype::AURA)]);
    let fitting = and([auras, related(Relation::CanBeAttachedTo, Filter::Is(Select::Host))]);
    let entry = Entry { attached_to: Some(Select::Host), ..Entry::default() };
    let swap = sequence([
        bind(0, Effect::Pick(chosen(Select::You, fitting, Quantity::default()))),
        Effect::Together(vec![
            move_to(Select::This, Zone::Hand),
            move_to(Select::Var(0), Destination { entry, ..Zone::Battlefield.into() }),
        ]),
    ]);
    when(Condition::Exists(and([THIS, ON_BATTLEFIELD, owned_by(Filter::You)])), may(Select::You, swap))
}

/// 702.141a
fn encore() -> Effect {
    let entry = Entry { against: Some(Select::Var(0)), ..Entry::default() };
    let copy = Effect::Create(ONE, Box::new(Token { copy_of: Some(Select::This), entry, ..Token::default() }));
    sequence([
        bind(1, Effect::Together(vec![Effect::ForEach(0, all(Filter::Opponent), Box::new(copy))])),
        apply(Continuous::Modify(Select::Var(1), vec![gains_haste()]), Duration::Forever),
        delayed(player_event(On::Begins(Step::End), Filter::Any), Effect::Sacrifice(Select::Var(1))),
    ])
}

impl Parser<'_> {
    pub(super) fn activated_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        use Keyword::*;
        let yours = your_creature();
        let mut ability = match keyword {
            Equip => {
                let quality = self.attempt(Self::description).map_or(Filter::Any, |kind| kind.filter);
                require(quality != Filter::Type(Type::Planeswalker))?;
                targeting(
                    and([yours, quality]),
                    as_sorcery(on_battlefield(self.keyword_cost()?, Effect::Attach(Select::This, Select::Target(0)))),
                )
            }
            Fortify => targeting(
                and([ON_BATTLEFIELD, Filter::Type(Type::Land), controlled_by(Filter::You)]),
                as_sorcery(on_battlefield(self.keyword_cost()?, Effect::Attach(Select::This, Select::Target(0)))),
            ),
            Craft => self.craft()?,
            AuraSwap => on_battlefield(self.keyword_cost()?, aura_swap()),
            Transfigure => {
                let search = "search your library for a creature card with the same mana value as ~, put it onto the \
                              battlefield, then shuffle";
                let cost = [self.keyword_cost()?, vec![CostPart::Do(Effect::Sacrifice(Select::This))]].concat();
                as_sorcery(on_battlefield(cost, self.expand_effect(search)?))
            }
            Cycling => discarding(self.keyword_cost()?, Effect::Draw(Select::You, ONE)),
            Unearth => as_sorcery(Activated {
                zones: Zone::Graveyard.into(),
                ..on_battlefield(self.keyword_cost()?, unearth())
            }),
            Crew => on_battlefield(
                crew(Stat::CrewPower, self.cardinal()?),
                sequence([
                    self.expand_effect("~ becomes an artifact creature this turn")?,
                    Effect::Performed(KeywordAction::Crew, Some(Select::This)),
                ]),
            ),
            Saddle => {
                let saddled = apply(Continuous::Rule(Rule::Marks(Select::This, Mark::Saddled)), Duration::EndOfTurn);
                as_sorcery(on_battlefield(crew(Stat::SaddlePower, self.cardinal()?), saddled))
            }
            Station => {
                let helper = chosen(Select::You, and([yours, !THIS]), Quantity::default());
                let charge = Effect::PutCounters(
                    Select::This,
                    Counter::parse("charge")?,
                    Value::Stat(Stat::Power, Select::Paid),
                );
                as_sorcery(on_battlefield(vec![CostPart::Do(Effect::Tap(helper))], charge))
            }
            Reconfigure => return Some(reconfigure(self.keyword_cost()?)),
            Encore => exiling(self.keyword_cost()?, encore()),
            Forecast => {
                let ability = self.after("—", |p| p.nested(p.rest().len(), Self::activated))?;
                require(ability.zones == Zone::Hand.into())?;
                let upkeep = [your_turn(), Condition::During(Step::Upkeep, Step::Upkeep), ability.condition.clone()];
                Activated { limit: Some((1, Period::Turn)), condition: both(upkeep), ..ability }
            }
            LevelUp => as_sorcery(on_battlefield(
                self.keyword_cost()?,
                Effect::PutCounters(Select::This, Counter::parse("level")?, ONE),
            )),
            Outlast => as_sorcery(on_battlefield(
                [self.keyword_cost()?, vec![CostPart::Tap]].concat(),
                put_plus_ones(Select::This, ONE),
            )),
            Scavenge => targeting(
                creature(),
                exiling(
                    self.keyword_cost()?,
                    put_plus_ones(
                        Select::Target(0),
                        Value::Stat(Stat::Power, Select::Formerly(Box::new(Select::This))),
                    ),
                ),
            ),
            Embalm => exiling(self.keyword_cost()?, zombie_copy(Color::White, None)?),
            Eternalize => exiling(self.keyword_cost()?, zombie_copy(Color::Black, Some(4))?),
            Reinforce => {
                let amount = if self.eat("x") { Value::X } else { Value::N(self.cardinal()?) };
                targeting(creature(), discarding(self.keyword_cost()?, put_plus_ones(Select::Target(0), amount)))
            }
            Transmute => {
                let same = Condition::Compare(
                    Value::Stat(Stat::ManaValue, Select::Candidate),
                    Compare::Equal,
                    Value::Stat(Stat::ManaValue, Select::This),
                );
                as_sorcery(discarding(self.keyword_cost()?, search_for_hand(Select::You, such_that(same))))
            }
            Ninjutsu => {
                let unblocked =
                    chosen(Select::You, and([yours, Filter::Status(Status::Unblocked)]), Quantity::default());
                let entry =
                    Entry { tapped: true, attacking: true, in_place_of: Some(Select::Paid), ..Entry::default() };
                let arrive = move_to(Select::This, Destination { entry, ..Zone::Battlefield.into() });
                let mut cost = self.keyword_cost()?;
                cost.push(CostPart::Do(move_to(unblocked, Zone::Hand)));
                from_zone(Zone::Hand, cost, Effect::Reveal(Select::This), arrive)
            }
            Exhaust | Boast => {
                self.expect("—")?;
                let mut ability = self.nested(self.rest().len(), Self::activated)?;
                ability.limit = Some((1, if keyword == Boast { Period::Turn } else { Period::Ever }));
                ability.condition = both(
                    [ability.condition]
                        .into_iter()
                        .chain((keyword == Boast).then(|| happened(event(On::Attacks, THIS)))),
                );
                ability
            }
            _ => return None,
        };
        if self.previous_word() != "”" && (self.sees(". activate") || self.sees(". this ability costs")) {
            self.advance(1);
            self.rule_of_activation(&mut ability)?;
        }
        Some(vec![ability.into()])
    }

    /// 702.49d
    pub(super) fn commander_ninjutsu(&mut self) -> Option<(Keyword, Kinds)> {
        let mut kinds = self.after("commander ninjutsu", |p| p.activated_keyword(Keyword::Ninjutsu))?;
        let [AbilityKind::Activated(ability)] = &mut kinds[..] else { return None };
        ability.zones.insert(Zone::Command);
        Some((Keyword::Ninjutsu, kinds))
    }

    /// 702.29e
    pub(super) fn typecycling(&mut self) -> Option<(Keyword, Kinds)> {
        let kind = if self.eat("basic landcycling") {
            and([Filter::Type(Type::Basic), Filter::Type(Type::Land)])
        } else if self.eat("artifact landcycling") {
            and([Filter::Type(Type::Artifact), Filter::Type(Type::Land)])
        } else {
            self.take(|word| subtype(word.strip_suffix("cycling")?)).map(|(kind, _)| Filter::Subtype(kind))?
        };
        let cost = vec![CostPart::Mana(self.mana_cost()?)];
        Some((Keyword::Typecycling, vec![discarding(cost, search_for_hand(Select::You, kind)).into()]))
    }
}
