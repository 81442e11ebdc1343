//! Turning a cost and a player's sources of mana into a problem for the solver.

use smallvec::SmallVec;

use super::production::Lot;
use super::solver::{CLASSES, Problem, Supply, Yield};
use super::terms::Terms;
use super::{Claim, Harm, Reserved};
use crate::card::Has;
use crate::interface::{ObjectId, Payment};
use crate::language::{On, Restriction, Rule, Spending};
use crate::query::Scope;
use crate::rules::casting::{Activation, Bill, Outlay, Price};
use crate::state::{Flags, Game, Things, Unit};
use crate::vocabulary::{Keyword, ManaCost, ManaType, ManaTypes, Pip, PipKind, Type, Zone};

/// A kind of need.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Class {
    /// None for generic mana.
    pip: Option<Pip>,
    /// It is the cost of a mana ability, and not of what is being paid for.
    pub is_input: bool,
}

/// What using a supply means.
#[derive(Clone)]
pub(super) enum Means {
    /// One of a permanent's plain "{T}: Add" abilities.
    TapFor(ObjectId),
    /// With the objects that its cost chooses, if it chooses any.
    Ability(Box<(Activation, Things)>),
    /// Convoke and improvise.
    Tap(ObjectId),
    Delve(ObjectId),
    /// Two life for a Phyrexian symbol.
    Life,
    /// Two generic mana for a symbol such as {2/W}.
    Generic,
}

/// A problem, with what its parts stand for.
pub(super) struct Market<'a> {
    scope: &'a Scope<'a>,
    bill: &'a Bill,
    reserved: &'a Reserved,
    limit: Option<&'a Payment>,
    is_any_color: bool,
    pub classes: SmallVec<[Class; 8]>,
    pub problem: Problem,
    /// By supply.
    pub means: SmallVec<[Means; 12]>,
    /// By yield. There is none for what pays without being mana.
    pub lots: SmallVec<[Option<Lot>; 16]>,
    claims: Vec<(usize, ObjectId, Claim)>,
    sources: u32,
}

/// Past this many uses, a mana ability that can be activated again and again is not considered.
pub(super) const MOST_REPEATS: u32 = 60;

impl Game {
    /// Whether anything changes or adds to the mana that tapping a permanent makes.
    pub(super) fn is_mana_modified(&self) -> bool {
        self.index.replaces & On::TappedForMana(None).kinds() != 0 || self.is_watched(On::TappedForMana(None))
    }
}

impl<'a> Market<'a> {
    pub fn new(scope: &'a Scope<'a>, bill: &'a Bill, reserved: &'a Reserved, limit: Option<&'a Payment>) -> Self {
        let (game, player) = (scope.game, scope.actor);
        let is_any_color = game.rules().any(|(rule, of_rule)| match (rule, bill.outlay) {
            (Rule::SpendAsAnyColor(who, None), _) => of_rule.player_matches(who, player),
            (Rule::SpendAsAnyColor(who, Some(what)), Outlay::Cast(spell)) => {
                of_rule.player_matches(who, player) && of_rule.beside(scope).matches(what, spell.into())
            }
            _ => false,
        });
        let (classes, problem, means, lots) = Default::default();
        let mut market = Self {
            scope,
            bill,
            reserved,
            limit,
            is_any_color,
            classes,
            problem,
            means,
            lots,
            claims: Vec::new(),
            sources: 0,
        };
        market.problem.life = game.life_to_pay(player).saturating_sub(reserved.life);
        for (class, count) in market.classify(&bill.mana, false) {
            market.problem.need[class] += count;
        }
        market.add_pool();
        for id in game.permanents_of(player) {
            market.add_object(id);
        }
        for &id in game.seat(player).hand.iter().filter(|&&id| game.chars(id).roles.has.contains(Has::MANA_ELSEWHERE)) {
            market.add_object(id);
        }
        market.add_substitutes();
        market.finish();
        market
    }

    /// The classes of a cost and how much of each it needs, with generic mana last.
    fn classify(&mut self, cost: &ManaCost, is_input: bool) -> SmallVec<[(usize, u32); 4]> {
        let has_generic = cost.generic > 0 || cost.pips.iter().any(|pip| pip.kind == PipKind::OrTwo);
        let parts = cost.pips.iter().map(|&pip| (Some(pip), 1)).chain(has_generic.then_some((None, cost.generic)));
        let mut place = |class: Class| {
            self.classes.iter().position(|&known| known == class).unwrap_or_else(|| {
                self.classes.push(class);
                self.classes.len() - 1
            })
        };
        parts.map(|(pip, count)| (place(Class { pip, is_input }).min(CLASSES - 1), count)).collect()
    }

    fn class_of(&self, pip: Option<Pip>) -> u16 {
        self.classes
            .iter()
            .position(|&class| class == Class { pip, is_input: false })
            .map_or(0, |place| 1 << place.min(CLASSES - 1))
    }

    /// The card that is being cast. While that is only being considered it is still in its zone, but cannot help to pay.
    fn spell(&self) -> Option<ObjectId> {
        if let Outlay::Cast(spell) = self.bill.outlay { Some(spell.id) } else { None }
    }

    fn may_use(&self, id: ObjectId) -> bool {
        self.limit.is_none_or(|limit| limit.sources.contains(&id))
    }

    /// Restricted mana is spent first, then colorless, then the oldest.
    fn add_pool(&mut self) {
        let mut pool: SmallVec<[_; 8]> = self.scope.game.seat(self.scope.actor).pool[..].into();
        pool.sort_by_key(|(unit, _)| (unit.restriction.is_none(), unit.kind != ManaType::Colorless));
        for (unit, amount) in pool {
            self.lots.push(Some(Lot { unit, types: unit.kind.into(), amount }));
            self.problem.yields.push(Yield { pays: 0, amount });
        }
        self.problem.pooled = self.lots.len() as u16;
    }

    /// Adds a supply to the current source. A yield that is not mana gives its classes itself.
    fn supply(&mut self, means: Means, yields: impl IntoIterator<Item = (Option<Lot>, u16)>, harm: u32) -> &mut Supply {
        let start = self.lots.len() as u16;
        for (lot, pays) in yields {
            self.problem.yields.push(Yield { pays, amount: lot.map_or(1, |lot| lot.amount) });
            self.lots.push(lot);
        }
        self.means.push(means);
        let (source, yields) = (self.sources, start..self.lots.len() as u16);
        self.problem.supplies.push(Supply { source, yields, input: SmallVec::new(), harm, life: 0, claims: 0 });
        self.problem.supplies.last_mut().expect("it has just been added")
    }

    fn add_object(&mut self, id: ObjectId) {
        let (game, player) = (self.scope.game, self.scope.actor);
        let chars = game.chars(id);
        let can_tap = game[id].on_battlefield() && !game[id].is(Flags::TAPPED) && !self.reserved.has(id, Claim::Tap);
        if !self.may_use(id) || self.spell() == Some(id) || self.lots.len() > usize::from(u16::MAX / 2) {
            return;
        }
        self.sources += 1;
        let is_plain = !chars.roles.has.contains(Has::OTHER_MANA) && !game.is_tapping_bent();
        let mut untapping = SmallVec::<[Activation; 1]>::new();
        if is_plain {
            if can_tap && !chars.roles.taps_for.is_empty() && !game.is_too_new_to_tap(id) {
                let unit = Unit {
                    source: Some(game.refer(id)),
                    snow: chars.is(Type::Snow),
                    ..Unit::plain(ManaType::Colorless)
                };
                self.supply(Means::TapFor(id), [(Some(Lot { unit, types: chars.roles.taps_for, amount: 1 }), 0)], 0);
                self.claim(id, Claim::Tap);
            }
        } else {
            for (held, ability) in chars.activated().filter(|(_, ability)| ability.is_automatic()) {
                let activation = Activation { player, source: game.refer(id), held, ability };
                match ability.taps() {
                    true if can_tap => self.add_ability(&activation, false),
                    true => {}
                    false => untapping.push(activation),
                }
            }
        }
        if can_tap {
            self.add_helper(id);
        }
        untapping.iter().for_each(|activation| self.add_ability(activation, true));
    }

    fn claim(&mut self, id: ObjectId, claim: Claim) {
        self.claims.push((self.means.len() - 1, id, claim));
    }

    /// 702.51a, 702.126a: a permanent can be tapped in place of mana.
    fn add_helper(&mut self, id: ObjectId) {
        let Outlay::Cast(spell) = self.bill.outlay else { return };
        let (spell, chars) = (self.scope.facts(spell).chars, self.scope.game.chars(id));
        let convokes = spell.has(Keyword::Convoke) && chars.is(Type::Creature);
        if convokes || (spell.has(Keyword::Improvise) && chars.is(Type::Artifact)) {
            let colored = self.bill.mana.pips.iter().filter(|pip| convokes && pip.colors().intersects(chars.colors));
            let pays = colored.fold(self.class_of(None), |pays, &pip| pays | self.class_of(Some(pip)));
            self.supply(Means::Tap(id), [(None, pays)], Harm::NUISANCE);
            self.claim(id, Claim::Tap);
        }
    }

    /// Adds the ways to use a mana ability. One with no {T} is a source of its own each time that it can be used.
    fn add_ability(&mut self, activation: &Activation, is_own_source: bool) {
        let (game, id) = (self.scope.game, activation.source.id);
        let (scope, price) = (activation.scope(game), Price::of(&activation.ability.cost));
        let mut bill = Bill::new(&price, &scope, Outlay::Activate(activation.source));
        bill.reserved = self.reserved.clone();
        bill.reserved.claims.extend(self.spell().map(|spell| (spell, Claim::Take)));
        let Some(taken) =
            scope.reserve(&bill, &[]).ok().filter(|_| !price.has_x() && game.may_activate(activation).is_ok())
        else {
            return;
        };
        let mut own: SmallVec<[_; 2]> = taken.claims[bill.reserved.claims.len()..].into();
        let Some(terms) =
            Terms::of(&scope, &bill, &taken).filter(|_| !own.iter().any(|&(id, claim)| self.reserved.has(id, claim)))
        else {
            return;
        };
        // A converter is activated last, so it must not have been sacrificed for other mana by then.
        if !bill.mana.is_zero() && !own.contains(&(id, Claim::Take)) && !is_own_source {
            own.push((id, Claim::Take));
        }
        let (lots, side_harm) = game.foresee_mana(activation);
        let mut input: SmallVec<[(u8, u8); 4]> = SmallVec::new();
        input.extend(
            self.classify(&bill.mana, true).into_iter().map(|(class, count)| (class as u8, count.min(255) as u8)),
        );
        let gains = lots.iter().any(|lots| lots.iter().map(|lot| lot.amount).sum::<u32>() > bill.mana.mana_value());
        let useful = if gains { self.bill.mana.mana_value() } else { self.bill.mana.pips.len() as u32 };
        let times = if is_own_source && own.is_empty() { terms.most_uses.min(useful).min(MOST_REPEATS) } else { 1 };
        let times = activation.ability.limit.map_or(times, |_| times.min(1));
        let life = taken.life - self.reserved.life;
        let harm = terms.harm + side_harm + life * Harm::LIFE;
        let uses = match terms.fodder {
            Some((groups, claim)) => groups.into_iter().map(|group| (group, Some(claim))).collect(),
            // Any part of a shared stock will do, so each is an option.
            None if terms.shared.is_some() => {
                vec![(Things::new(), None); terms.most_uses.min(self.bill.mana.mana_value()).min(MOST_REPEATS) as usize]
            }
            None => vec![(Things::new(), None); times as usize],
        };
        let is_repeatable = is_own_source && own.is_empty() && activation.ability.limit.is_none();
        self.sources += u32::from(is_own_source);
        for (number, (fodder, claim)) in (0..).zip(uses) {
            self.sources += u32::from(is_repeatable);
            for lots in &lots {
                let means = Means::Ability(Box::new((*activation, fodder.clone())));
                let supply = self.supply(means, lots.iter().map(|&lot| (Some(lot), 0)), harm);
                (supply.input, supply.life) = (input.clone(), life);
                let eaten = fodder.iter().filter_map(|thing| Some((thing.object()?.id, claim?)));
                let drawn = terms.shared.iter().flat_map(|draw| draw.units(number)).map(|unit| (unit, Claim::Take));
                own.iter().copied().chain(eaten).chain(drawn).for_each(|(id, claim)| self.claim(id, claim));
            }
        }
    }

    /// Delve, life for Phyrexian symbols, and two mana for symbols such as {2/W}.
    fn add_substitutes(&mut self) {
        let (game, bill) = (self.scope.game, self.bill);
        if matches!(bill.outlay, Outlay::Cast(spell) if self.scope.facts(spell).chars.has(Keyword::Delve)) {
            for &id in &game.seat(self.scope.actor).graveyard {
                let is_there = self.scope.facts(game.refer(id)).object.zone == Some(Zone::Graveyard);
                if is_there && self.may_use(id) && !self.reserved.has(id, Claim::Take) {
                    self.sources += 1;
                    self.supply(Means::Delve(id), [(None, self.class_of(None))], Harm::NUISANCE);
                }
            }
        }
        let mut life = self.limit.map_or(u32::MAX, |limit| limit.life);
        for &pip in bill.mana.pips.iter().filter(|pip| matches!(pip.kind, PipKind::Phyrexian | PipKind::OrTwo)) {
            self.sources += 1;
            let pays = [(None, self.class_of(Some(pip)))];
            if pip.kind == PipKind::OrTwo {
                let generic = self.class_of(None).trailing_zeros() as u8;
                self.supply(Means::Generic, pays, 0).input.push((generic, 2));
            } else if life >= 2 {
                // Any of the symbols may be the one that is paid with life.
                let phyrexian = bill.mana.pips.iter().filter(|pip| pip.kind == PipKind::Phyrexian);
                let pays = phyrexian.fold(0, |pays, &pip| pays | self.class_of(Some(pip)));
                life -= 2;
                self.supply(Means::Life, [(None, pays)], 2 * Harm::LIFE).life = 2;
            }
        }
    }

    /// Works out what each yield can pay for, and numbers the resources that several sources compete for.
    fn finish(&mut self) {
        for place in 0..self.lots.len() {
            if let Some(lot) = self.lots[place] {
                self.problem.yields[place].pays = self.pays(&lot);
            }
        }
        if self.means.iter().all(|means| !matches!(means, Means::Ability(_))) {
            return;
        }
        let source = |supply: usize| self.problem.supplies[supply].source;
        self.claims.sort_by_key(|&(supply, id, claim)| (id, claim == Claim::Take, supply));
        let rivals = self.claims.chunk_by(|a, b| (a.1, a.2) == (b.1, b.2));
        let contested: Vec<_> =
            rivals.filter(|rivals| rivals.iter().any(|rival| source(rival.0) != source(rivals[0].0))).collect();
        for (bit, rivals) in contested.into_iter().enumerate() {
            // Past the last bit, all claims share it. That never allows what is impossible.
            rivals.iter().for_each(|rival| self.problem.supplies[rival.0].claims |= 1 << bit.min(127));
        }
    }

    /// The types of a lot that can pay for a class.
    pub fn types_for(&self, lot: &Lot, class: Class) -> ManaTypes {
        match class.pip {
            Some(pip) if pip.kind == PipKind::Snow => {
                if lot.unit.snow {
                    lot.types
                } else {
                    ManaTypes::EMPTY
                }
            }
            Some(pip) if self.bill.any_mana && !class.is_input && !lot.types.intersects(pip.types()) => lot.types,
            Some(pip) if lot.types.intersects(pip.types()) || !self.is_any_color || pip.colors().is_empty() => {
                lot.types & pip.types()
            }
            _ => lot.types,
        }
    }

    fn pays(&self, lot: &Lot) -> u16 {
        let (for_main, for_input) = match lot.unit.restriction {
            None => (true, true),
            Some(restriction) => {
                let converters =
                    self.means.iter().zip(&self.problem.supplies).filter(|(_, supply)| !supply.input.is_empty());
                let mut sources = converters
                    .filter_map(|(means, _)| if let Means::Ability(it) = means { Some(it.0.source) } else { None });
                let allows = |outlay, has_x| self.allows(restriction, &lot.unit, outlay, has_x);
                (
                    allows(self.bill.outlay, self.bill.has_x),
                    sources.all(|source| allows(Outlay::Activate(source), false)),
                )
            }
        };
        let classes = self.classes.iter().take(CLASSES).enumerate();
        let payable = classes.filter(
            |(_, class)| if class.is_input { for_input } else { for_main } && !self.types_for(lot, **class).is_empty(),
        );
        payable.fold(0, |pays, (place, _)| pays | 1 << place)
    }

    /// 106.6.
    fn allows(&self, restriction: &Restriction, unit: &Unit, outlay: Outlay, has_x: bool) -> bool {
        let scope = self.scope.game.scope_of(unit.source, self.scope.actor).beside(self.scope);
        let is = |spending: &Spending| match (spending, outlay) {
            (Spending::Cast(filter), Outlay::Cast(what)) | (Spending::Activate(filter), Outlay::Activate(what)) => {
                scope.matches(filter, what.into())
            }
            (Spending::CostWithX, _) => has_x,
            _ => false,
        };
        match restriction {
            Restriction::Only(uses) => uses.iter().any(is),
            Restriction::Never(spending) => !is(spending),
            Restriction::Carries(_, limit) => limit.as_ref().is_none_or(|it| self.allows(it, unit, outlay, has_x)),
        }
    }
}
