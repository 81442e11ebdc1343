//! What mana an ability adds, would add, and could add (106.3 to 106.7, 106.12).

use crate::state::{Context, Done, Flags, Game, Gather, Happening, Naming, Ref, Thing, Unit};
use crate::vocabulary::{Color, Mana, ManaCost, ManaType, ManaTypes, Type, Word};
use smallvec::{SmallVec, smallvec};

use super::Harm;
use crate::card::Has;
use crate::interface::{Answer, Ask, Cause, NameKind, ObjectId, PlayerId};
use crate::language::{
    AbilityKind, AnyMana, Effect, Filter, On, Palette, Pattern, Production, Select, Triggered, Value,
};
use crate::limits;
use crate::query::Scope;
use crate::rules::casting::Activation;
use crate::rules::events::{Proposal, ProposedEvent};
use crate::rules::{Flow, Io};

/// So many mana, each of which can be any one of some types.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub unit: Unit,
    pub types: ManaTypes,
    pub amount: u32,
}

/// All that one activation makes.
pub(super) type Lots = SmallVec<[Lot; 1]>;

/// The ways in which mana can come out.
#[derive(Clone, Default)]
pub(super) struct Ways {
    pub listed: SmallVec<[Lots; 1]>,
    /// There are more, in none of which there is more mana than in the best of those listed.
    pub is_partial: bool,
}

impl Ways {
    fn of(ways: impl IntoIterator<Item = Lots>) -> Self {
        let mut ways = ways.into_iter();
        let listed = ways.by_ref().take(limits::MANA_MIXES.tries as usize).gather();
        Self { listed, is_partial: ways.next().is_some() }
    }

    fn no_mana() -> Self {
        Self { listed: SmallVec::from_buf([Lots::new()]), is_partial: false }
    }

    /// The same from another source.
    pub fn made_by(&self, source: Ref, snow: bool) -> Self {
        let lot = |lot: &Lot| Lot { unit: Unit { source: Some(source), snow, ..lot.unit }, ..*lot };
        Self { listed: self.listed.iter().map(|lots| lots.iter().map(lot).gather()).gather(), ..*self }
    }

    /// Each of these together with each of those.
    fn cross(mut self, mut other: Self) -> Self {
        if let ([only], [more]) = (&mut self.listed[..], &mut other.listed[..]) {
            only.append(more);
            return Self { is_partial: self.is_partial || other.is_partial, ..self };
        }
        let with = |a: &Lots, b: &Lots| a.iter().chain(b).copied().collect();
        let pairs = Self::of(self.listed.iter().flat_map(|a| other.listed.iter().map(move |b| with(a, b))));
        Self { is_partial: pairs.is_partial || self.is_partial || other.is_partial, ..pairs }
    }
}

impl Scope<'_> {
    /// The choices for one use of a palette. `asking` holds the permanents whose own answer depends on this (106.7).
    pub(super) fn palette(&self, palette: &Palette, asking: &mut Vec<ObjectId>) -> SmallVec<[Mana; 6]> {
        match palette {
            Palette::OneOf(all) => all[..].into(),
            Palette::Either(all) => all.iter().flat_map(|one| self.palette(one, asking)).collect(),
            Palette::CostOf(of) => {
                let costs = self.known(of).into_iter().filter_map(|it| self.facts(it.object()?).chars.cost);
                costs.flat_map(mana_of_cost).collect()
            }
            Palette::EachColorOf(of) => {
                let each = self.palette(&Palette::ColorOf(of.clone()), asking);
                smallvec![each.into_iter().fold(Mana::NONE, Mana::plus)]
            }
            _ => self
                .one_mana_of(palette, asking)
                .iter()
                .flat_map(ManaTypes::iter)
                .map(|kind| Mana::of(kind, 1))
                .gather(),
        }
    }

    /// The types to choose from, if each choice of a palette is one mana.
    pub(super) fn one_mana_of(&self, palette: &Palette, asking: &mut Vec<ObjectId>) -> Option<ManaTypes> {
        let game = self.game;
        Some(match palette {
            Palette::OneOf(all) => {
                all.iter().try_fold(ManaTypes::EMPTY, |types, it| (it.total() == 1).then(|| types | it.types()))?
            }
            Palette::Types(types) => *types,
            Palette::Either(all) => {
                all.iter().try_fold(ManaTypes::EMPTY, |types, it| Some(types | self.one_mana_of(it, asking)?))?
            }
            Palette::EachColorOf(_) | Palette::CostOf(_) => return None,
            Palette::Named => self.named_color().map(ManaType::from).into_iter().collect(),
            Palette::ColorOf(of) => {
                let objects = self.known(of).into_iter().filter_map(Thing::object);
                objects.fold(ManaTypes::EMPTY, |all, object| all | self.facts(object).chars.colors.mana_types())
            }
            Palette::CouldProduce(filter, any) => {
                let (mut types, is_outermost) = (ManaTypes::EMPTY, asking.is_empty());
                self.any(filter, |permanent| {
                    types |= permanent.object().map_or(ManaTypes::EMPTY, |it| game.could_produce(it.id, asking));
                    types & ManaTypes::COLORS == ManaTypes::COLORS && *any == AnyMana::Color && is_outermost
                });
                match any {
                    AnyMana::Color => types & ManaTypes::COLORS,
                    AnyMana::Type => types,
                }
            }
            Palette::Produced => self.event_mana(),
            Palette::CommanderIdentity => {
                let commanders = game
                    .commanders
                    .iter()
                    .map(|&id| &game[id])
                    .filter(|object| object.is(Flags::COMMANDER) && object.owner == self.actor);
                commanders.fold(ManaTypes::EMPTY, |all, commander| all | commander.card.color_identity().mana_types())
            }
        })
    }

    /// Every amount of mana that a production can be. There is none if its type is undefined (106.5).
    fn amounts(&self, production: &Production, asking: &mut Vec<ObjectId>) -> Vec<Mana> {
        let (palette, times) = (self.palette(&production.palette, asking), self.amount(&production.amount));
        let mut all: Vec<Mana> = palette.iter().map(|mana| mana.times(times)).collect();
        if production.mixed && (2..=limits::MIXED_MANA_OFFERED).contains(&times) {
            all = (0..times).fold(vec![Mana::NONE], |so_far, _| {
                let mut next: Vec<Mana> =
                    so_far.iter().flat_map(|sum| palette.iter().map(|one| sum.plus(*one))).collect();
                next.sort_unstable_by(|a, b| b.cmp(a));
                next.dedup();
                next
            });
        }
        all.dedup();
        all.retain(|mana| !mana.is_empty());
        all
    }

    /// Visits the productions that an effect would make if it ran now, and returns the harm that it would do besides.
    /// `open` says that a color is still to be named.
    pub(super) fn productions(
        &self,
        effect: &'static Effect,
        open: &mut bool,
        visit: &mut dyn FnMut(Option<PlayerId>, &'static Production, bool),
    ) -> u32 {
        match effect {
            Effect::AddMana(who, production) => visit(self.player(who), production, *open),
            Effect::Each(who, inner) => {
                return self
                    .players(who)
                    .into_iter()
                    .map(|actor| Scope { actor, ..*self }.productions(inner, open, visit))
                    .sum();
            }
            Effect::Name(_, NameKind::Color, _) => *open = true,
            Effect::If(condition, yes, no) => {
                return self.productions(if self.holds(condition) { yes } else { no }, open, visit);
            }
            Effect::Sequence(all) | Effect::Together(all) => {
                return all.iter().map(|part| self.productions(part, open, visit)).sum();
            }
            Effect::Let(_, inner) => return self.productions(inner, open, visit),
            Effect::Repeat(times, inner) => {
                return (0..self.amount(times)).map(|_| self.productions(inner, open, visit)).sum();
            }
            Effect::ForEach(_, over, inner) => {
                return self.known(over).iter().map(|_| self.productions(inner, open, visit)).sum();
            }
            Effect::Damage { amount, .. } | Effect::LoseLife(_, amount) => {
                return self.amount(amount).min(99) * Harm::LIFE;
            }
            Effect::Sacrifice(_) => return Harm::LOSS,
            Effect::Nothing => {}
            _ => return Harm::NUISANCE,
        }
        0
    }

    #[inline]
    pub(super) fn is_triggered(&self, trigger: &Triggered, event: &Happening) -> bool {
        let is_of_another = |pattern: &Pattern| {
            matches!(pattern.subject, Filter::Is(Select::Host))
                && self.context.moved.is_empty()
                && self.this.and_then(|this| self.host_of(this)) != event.subject
        };
        trigger.on.iter().any(|pattern| !is_of_another(pattern) && self.sees(pattern, event))
            && Scope { event: Some(event), ..*self }.holds(&trigger.condition)
    }

    fn foreseen_amounts(&self, production: &Production, open: bool, asking: &mut Vec<ObjectId>) -> Vec<Mana> {
        if open && production.palette == Palette::Named {
            // The amount may depend on the color.
            let of_color = |color| {
                let context = Context { named: Some(Naming::Color(color)), ..self.context.clone() };
                Scope { context: &context, ..*self }.amounts(production, asking)
            };
            return Color::all().flat_map(of_color).collect();
        }
        self.amounts(production, asking)
    }
}

fn tapping(player: PlayerId, mana: Mana, tapped: Option<Ref>) -> Proposal {
    ProposedEvent::AddMana { player, mana, production: None, tapped }.into()
}

impl Game {
    /// 106.7: the types that its abilities would make if they resolved now, with replacements in any order.
    fn could_produce(&self, id: ObjectId, asking: &mut Vec<ObjectId>) -> ManaTypes {
        let roles = self.possible_roles(self.chars(id));
        let is_replaced = self.index.replaces & On::AddsMana.kinds() != 0;
        if !roles.has.intersects(Has::OTHER_MANA | Has::INCIDENTAL_MANA) && !is_replaced {
            return roles.taps_for;
        }
        // Each permanent is looked at once, so that those which look at each other come to an end.
        if asking.contains(&id) {
            return ManaTypes::EMPTY;
        }
        asking.push(id);
        let (source, mut types) = (self.refer(id), ManaTypes::EMPTY);
        for held in self.chars(id).abilities() {
            let (body, tapped) = match &held.ability.kind {
                AbilityKind::Activated(it) => (&it.body, (it.is_mana() && it.taps()).then_some(source)),
                AbilityKind::Triggered(it) => (&it.body, None),
                _ => continue,
            };
            let scope = self.scope_held(source, held);
            for mode in body.modes.iter().filter(|_| body.adds_mana()) {
                scope.productions(&mode.effect, &mut false, &mut |_, production, open| {
                    let is_plain = !open && production.amount == Value::N(1) && !is_replaced;
                    if let Some(more) = is_plain.then(|| scope.one_mana_of(&production.palette, asking)).flatten() {
                        return types |= more;
                    }
                    for mana in scope.foreseen_amounts(production, open, asking) {
                        types = self
                            .mana_outcomes(&tapping(scope.you, mana, tapped))
                            .iter()
                            .fold(types, |all, mana| all | mana.types());
                    }
                });
            }
        }
        types
    }

    /// How the instructions of a mana ability can turn out, with replacements and triggered mana, and the harm that
    /// they do.
    pub(super) fn foresee_mana(
        &self,
        activation: &Activation,
        scope: &Scope<'_>,
        instructions: &'static [Effect],
    ) -> (Ways, u32) {
        let mut tapped = activation.ability.taps().then_some(activation.source).filter(|_| self.is_mana_modified());
        let (mut ways, mut harm, mut is_color_open) = (Ways::no_mana(), 0, false);
        for effect in instructions {
            harm += scope.productions(effect, &mut is_color_open, &mut |who, production, open| {
                if who == Some(activation.player) {
                    ways = std::mem::take(&mut ways).cross(self.foresee_production(
                        scope,
                        (production, open),
                        tapped.take(),
                    ));
                }
            });
        }
        ways.listed.retain(|lots| !lots.is_empty());
        (ways, harm)
    }

    fn foresee_production(
        &self,
        scope: &Scope<'_>,
        (production, open): (&'static Production, bool),
        tapped: Option<Ref>,
    ) -> Ways {
        let snow = scope.this.is_some_and(|source| self.facts(source).chars.is(Type::Snow));
        let unit = Unit {
            source: scope.this,
            snow,
            restriction: production.restriction.as_ref(),
            ..Unit::plain(ManaType::Colorless)
        };
        let lots = |mana: Mana| {
            mana.iter().map(|(kind, amount)| Lot { unit, types: kind.into(), amount }).gather::<[Lot; 1]>()
        };
        let amounts = scope.foreseen_amounts(production, open, &mut Vec::new());
        let Some(first) = amounts.first() else { return Ways::no_mana() };
        let event = |source: Ref, mana: Mana| Happening {
            mana: mana.types(),
            ..Happening::new(On::TappedForMana(None), scope.you, source).of(mana.total())
        };
        let is_left_alone = |source: Ref, mana: Mana| {
            self.mana_outcomes(&tapping(scope.you, mana, tapped)) == [mana]
                && self.foresee_extras(&event(source, mana)).listed.iter().all(|lots| lots.is_empty())
        };
        let mut is_partial =
            production.mixed && amounts.len() > 1 && scope.amount(&production.amount) > limits::MIXED_MANA_OFFERED;
        let is_modified = |&source: &Ref| !is_partial || !amounts.iter().all(|&mana| is_left_alone(source, mana));
        let Some(source) = tapped.filter(is_modified) else {
            let is_flexible = amounts.iter().all(|mana| mana.total() == 1)
                || (production.mixed && first.total() == scope.amount(&production.amount));
            let types = amounts.iter().fold(ManaTypes::EMPTY, |all, mana| all | mana.types());
            return if is_flexible {
                Ways::of([smallvec![Lot { unit, types, amount: first.total() }]])
            } else {
                Ways::of(amounts.into_iter().map(lots))
            };
        };
        let mut outcomes: Vec<Mana> =
            amounts.iter().flat_map(|&mana| self.mana_outcomes(&tapping(scope.you, mana, tapped))).collect();
        outcomes.dedup();
        let with_extras = |mana: Mana| {
            let event = event(source, mana);
            let ways = if mana.is_empty() {
                Ways::no_mana()
            } else {
                Ways::of([lots(mana)]).cross(self.foresee_extras(&event))
            };
            is_partial |= ways.is_partial;
            ways.listed
        };
        let ways = Ways::of(outcomes.into_iter().flat_map(with_extras));
        Ways { is_partial: is_partial || ways.is_partial, ..ways }
    }

    /// Visits the triggered mana abilities that there are (605.1b).
    pub(super) fn each_mana_trigger<'a>(&'a self, mut visit: impl FnMut(&'static Triggered, Scope<'a>)) {
        let may_have = |id: &&ObjectId| self.possible_roles(self.chars(**id)).triggers.all & On::AddsMana.kinds() != 0;
        for source in self.index.watchers.iter().filter(may_have).map(|&id| self.refer(id)) {
            for (_, held, trigger) in self.chars(source.id).triggered() {
                if trigger.is_mana() && self.works_here(source, trigger) {
                    visit(trigger, self.scope_held(source, held));
                }
            }
        }
        self.delayed.iter().filter(|it| it.trigger.is_mana()).for_each(|it| visit(it.trigger, self.scope(&it.context)));
    }

    /// The mana that triggered mana abilities would add for the player who taps.
    fn foresee_extras(&self, event: &Happening) -> Ways {
        let mut ways = Ways::no_mana();
        self.each_mana_trigger(|trigger, scope| {
            let scope = Scope { event: Some(event), ..scope };
            if scope.is_triggered(trigger, event) {
                scope.productions(&trigger.body.modes[0].effect, &mut false, &mut |who, production, open| {
                    if who == event.player {
                        ways =
                            std::mem::take(&mut ways).cross(self.foresee_production(&scope, (production, open), None));
                    }
                });
            }
        });
        ways
    }

    /// During an automatic payment, the color to name so as to make the mana that it needs.
    pub(crate) fn wanted_color(&self) -> Option<Color> {
        self.progress.wanted.as_ref().map(|wanted| wanted.own().types().colors().iter().next().unwrap_or(Color::White))
    }

    pub(crate) fn add_mana(
        &mut self,
        io: Io,
        cx: &mut Context,
        player: PlayerId,
        production: &'static Production,
    ) -> Flow<Done> {
        let scope = Scope { actor: player, ..self.scope(cx) };
        let options = scope.amounts(production, &mut Vec::new());
        let Some(&first) = options.first() else { return Ok(Done::default()) };
        let types = options.iter().fold(ManaTypes::EMPTY, |all, mana| all | mana.types());
        let is_option = |mana: &Mana| {
            options.contains(mana)
                || (production.mixed && mana.total() == first.total() && (mana.types() - types).is_empty())
        };
        let tapped = cx.this.filter(|_| cx.tapping_for_mana);
        let mana = match self.progress.wanted.as_ref().map(|wanted| wanted.of(cx.this)) {
            Some(_) if options.len() == 1 && !production.mixed => first,
            Some(wanted) => {
                let fits = |&mana: &Mana| {
                    self.mana_outcomes(&tapping(player, mana, tapped)).iter().any(|made| made.minus(wanted).is_empty())
                };
                // What was paid before it may have made the amount larger than was foreseen.
                let covering = || options.iter().copied().find(|&mana| wanted.minus(mana).is_empty());
                let mut choices = [wanted].into_iter().filter(is_option).chain(options.iter().copied());
                choices.find(fits).or_else(covering).unwrap_or(first)
            }
            None => {
                let judge = |answer: &Answer| match answer {
                    Answer::Auto => Ok(first),
                    Answer::Mana(mana) if is_option(mana) => Ok(*mana),
                    Answer::Mana(_) => Err(Cause::WrongMana),
                    _ => Err(Cause::WrongKindOfAnswer),
                };
                let question = (Ask::Mana(options.clone()), (options.len() == 1).then_some(Answer::Mana(first)));
                self.ask(io, cx.at(player), question, judge, |&mana| Answer::Mana(mana))?
            }
        };
        cx.tapping_for_mana = false;
        let proposed = ProposedEvent::AddMana { player, mana, production: Some(production), tapped };
        self.perform_for(io, smallvec![proposed.into()], cx)
    }
}

/// 106.8 to 106.11: each way to add the mana that a cost stands for.
fn mana_of_cost(cost: &ManaCost) -> Vec<Mana> {
    use judgecall_model::PipKind;
    let colorless = |amount| Mana::of(ManaType::Colorless, amount);
    cost.pips.iter().fold(vec![colorless(cost.generic)], |so_far, pip| {
        let mut halves: Vec<Mana> = pip.types().iter().map(|kind| Mana::of(kind, 1)).collect();
        match pip.kind {
            PipKind::Snow => halves = vec![colorless(1)],
            PipKind::OrTwo => halves.push(colorless(2)),
            PipKind::Plain | PipKind::Phyrexian => {}
        }
        let mut sums: Vec<Mana> = so_far.iter().flat_map(|sum| halves.iter().map(|half| sum.plus(*half))).collect();
        sums.sort_unstable();
        sums.dedup();
        sums
    })
}
