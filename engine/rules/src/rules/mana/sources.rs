//! Finding all that a player could pay mana with.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::fodder::Fodder;
use super::market::{Class, Market, Means, Reach};
use super::production::{Lot, Lots};
use super::rehearsal::{Outcome, Rehearsal};
use super::solver::Yield;
use super::uses::Use;
use super::{Claim, Demand, Harm, Stock};
use crate::card::{Has, Sorts};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Activated, CostPart, Effect, On};
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::Fuel;
use crate::rules::casting::{Activation, Outlay, Price};
use crate::rules::mana::uses::AsManaAbility;
use crate::state::{Flags, Game, Gather, Listed, Reads, Thing, Unit};
use crate::vocabulary::{Keyword, ManaType, PipKind, Type, Zone};

/// How much of a permanent's [`Stock::Service`] there is: enough for every use.
const SERVICE: u32 = 1 << 16;

/// The ways to use one ability, and the limit that kept any others from being found.
struct Uses {
    found: SmallVec<[(Rc<Use>, Outcome); 1]>,
    beyond: Option<Limit>,
}

impl Game {
    /// Whether anything changes or adds to the mana that tapping a permanent makes.
    pub(super) fn is_mana_modified(&self) -> bool {
        self.index.replaces & On::TappedForMana(None).kinds() != 0 || self.is_watched(On::TappedForMana(None))
    }

    /// The abilities of an object that can be activated during a payment.
    pub(super) fn mana_abilities(&self, player: PlayerId, id: ObjectId) -> impl Iterator<Item = Activation> {
        let abilities = self.chars(id).activated().filter(|(_, ability)| ability.works_while_paying());
        abilities.map(move |(held, ability)| Activation { player, source: self.refer(id), held, ability })
    }

    /// Those of the permanents that do more than tap for one mana, and which a player controls or might use.
    fn intricate_mana(&self, player: PlayerId) -> impl Iterator<Item = Activation> {
        let sources = self.listed_for(player, Sorts::INTRICATE_MANA).chain(self.shared_sources(player));
        sources.flat_map(move |id| self.mana_abilities(player, id))
    }

    /// Whether a player has a mana ability that another could make possible, or change the mana of.
    pub(super) fn has_changeable_mana(&self, player: PlayerId) -> bool {
        let of_cards = self.mana_cards(player).flat_map(|id| self.mana_abilities(player, id));
        self.intricate_mana(player).chain(of_cards).any(|it| it.ability.is_changeable())
    }

    /// What is on offer must not give away hidden cards, so only a payment that is under way may count on them.
    pub(super) fn is_under_way(&self) -> bool {
        self.progress.acting || self.progress.is_scripted || self.turn.priority.is_none()
    }

    /// Whether a player's mana may depend on a card's leaving a zone to be cast (601.2a).
    pub(crate) fn does_mana_look_at(&self, player: PlayerId, from: Zone) -> bool {
        if !self.index.ever_has.contains(Has::OTHER_MANA) {
            return false;
        }
        let is_usable = |it: &&Listed| it.controller == player && !self.is_spent_for_mana(it);
        let looks = |activation: Activation| {
            let (reads, ability) = (Cell::new(Reads::empty()), activation.ability);
            let scope = Scope { probe: Some(&reads), ..activation.scope(self) };
            ability.outline().looks_far && {
                scope.holds(&ability.condition);
                scope.output_of(ability);
                reads.get().intersects(Reads::of_zone(from) | Reads::of_zone(Zone::Stack))
                    || ability.outline().takes_thought
            }
        };
        let has_one = |id| !self.has_steady_mana(id) && self.mana_abilities(player, id).any(looks);
        self.listed(Sorts::INTRICATE_MANA).filter(is_usable).any(|it| has_one(it.id))
            || self.shared_sources(player).any(has_one)
    }
}

impl Market<'_> {
    pub(super) fn add_sources(&mut self) {
        let (game, player) = (self.order.scope.game, self.order.scope.actor);
        let is_helped = self.order.bill.waterbend > 0 || self.order.scope.is_helped(self.order.bill.outlay);
        game.note_read(if is_helped { Reads::HELPERS } else { Reads::empty() });
        let is_of_use = |it: &Listed| is_helped || (it.sorts.contains(Sorts::MANA) && !game.is_spent_for_mana(it));
        let own = game.index.permanents.iter().filter(|it| it.controller == player && is_of_use(it));
        own.for_each(|it| self.add_object(it.id));
        game.shared_sources(player).for_each(|id| self.add_object(id));
        for id in game.mana_cards(player) {
            if game[id].zone == Some(Zone::Hand) || self.reaches_far() {
                self.add_object(id);
            }
        }
        self.add_substitutes();
    }

    /// Whether to add something that only the full reach has.
    fn reaches_far(&mut self) -> bool {
        self.has_more |= self.reach != Reach::Full;
        self.reach == Reach::Full
    }

    /// The card that is being cast. While that is only being considered it is still in its zone, but cannot help to pay.
    fn spell(&self) -> Option<ObjectId> {
        if let Outlay::Cast(spell) = self.order.bill.outlay { Some(spell.id) } else { None }
    }

    fn spell_has(&self, keyword: Keyword) -> bool {
        matches!(self.order.bill.outlay, Outlay::Cast(spell) if self.order.scope.facts(spell).chars.has(keyword))
    }

    fn may_use(&self, id: ObjectId) -> bool {
        self.order.limit.is_none_or(|limit| limit.sources.contains(&id)) && self.spell() != Some(id)
    }

    fn add_object(&mut self, id: ObjectId) {
        let (game, player) = (self.order.scope.game, self.order.scope.actor);
        if !self.may_use(id) {
            return;
        }
        let (chars, first) = (game.chars(id), self.means.len());
        let can_tap =
            game[id].on_battlefield() && !game[id].is(Flags::TAPPED) && !self.order.reserved.has(id, Claim::Tap);
        self.source += 1;
        let mut others = SmallVec::<[Activation; 1]>::new();
        if chars.roles.has.contains(Has::OTHER_MANA) || self.is_tapping_bent {
            for activation in game.mana_abilities(player, id) {
                match activation.ability.taps() {
                    true if can_tap => {
                        let uses = self.uses_of(&activation);
                        self.add_once(&uses);
                    }
                    true => {}
                    false => others.push(activation),
                }
            }
        } else if can_tap && !chars.roles.taps_for.is_empty() && !game.is_too_new_to_tap(id) {
            let unit =
                Unit { source: Some(game.refer(id)), snow: chars.is(Type::Snow), ..Unit::plain(ManaType::Colorless) };
            self.supply(Means::TapFor(id), (&[Lot { unit, types: chars.roles.taps_for, amount: 1 }], &[]), 0);
        }
        let mut is_taken_up = self.means.len() > first;
        if can_tap && game[id].controller == player {
            self.add_helper(id);
        }
        for activation in others {
            let uses = self.uses_of(&activation);
            // Being sacrificed is an alternative to convoking, but can follow being tapped for mana.
            let is_given_up = uses.found.iter().all(|(usage, _)| usage.claims.contains(&(id, Claim::Take)));
            if is_given_up && !is_taken_up {
                self.add_once(&uses);
            } else {
                self.add_repeatedly(&activation, &uses);
            }
            is_taken_up = true;
        }
    }

    /// 701.67a, 702.51a, 702.126a: a permanent can be tapped in place of mana.
    fn add_helper(&mut self, id: ObjectId) {
        let chars = self.order.scope.game.chars(id);
        let convokes = self.spell_has(Keyword::Convoke) && chars.is(Type::Creature);
        if convokes || (self.spell_has(Keyword::Improvise) && chars.is(Type::Artifact)) {
            let colored = self.order.mana.pips.iter().filter(|pip| convokes && pip.colors().intersects(chars.colors));
            let pays = colored.fold(self.generic_bits(), |pays, &pip| pays | self.bit(Class::Cost(Some(pip))));
            self.supply(Means::Tap(id), (&[], &[Yield { pays, amount: 1 }]), Harm::NUISANCE);
        } else if self.order.bill.waterbend > 0 && (chars.is(Type::Artifact) || chars.is(Type::Creature)) {
            let pays = self.bit(Class::Waterbend);
            self.supply(Means::Tap(id), (&[], &[Yield { pays, amount: 1 }]), Harm::NUISANCE);
        }
    }

    fn uses_of(&mut self, activation: &Activation) -> Uses {
        let (scope, game, ability) = (self.order.scope, self.order.scope.game, activation.ability);
        let mut uses = Uses { found: SmallVec::new(), beyond: None };
        if game.may_activate(activation).is_err()
            || (ability.outline().takes_thought
                && (!self.reaches_far() || (ability.is_blind() && !game.is_under_way())))
        {
            return uses;
        }
        let outline = ability.outline();
        if outline.only_taps && outline.toll.is_some() && !game.index.on_abilities.priced.has(scope.actor) {
            for usage in Use::all(game, activation, None, self.order.reserved) {
                let outcome = Outcome::foreseen(game, &usage);
                uses.found.push((Rc::new(usage), outcome));
            }
            return uses;
        }
        let mut reserved = self.order.reserved.clone();
        reserved.claims.extend(self.spell().map(|spell| (spell, Claim::Take)));
        let fills_graveyard =
            (reserved.lacking.is_some() || self.spell_has(Keyword::Delve)) && !ability.outline().has_routine_cost;
        let is_rehearsed = (fills_graveyard || ability.outline().needs_rehearsal) && self.reaches_far();
        let mut rehearsal =
            Rehearsal { scope, reserved: &reserved, fuel: Fuel::new(limits::MANA_CHOICES), found: Vec::new() };
        let mut x = ability.outline().has_x.then_some(u32::from(ability.least_x));
        let explored = loop {
            let all = Use::all(game, activation, x, &reserved);
            if all.is_empty() || all[0].input.generic > self.most_mana(&all[0]) {
                break Ok(());
            }
            if ability.outline().is_unforeseeable
                || all.iter().any(|it| it.input.pips.iter().any(|pip| pip.is_optional()))
            {
                break Err(limits::UNFORESEEN_MANA);
            }
            let explored = rehearsal.fuel.burn().and_then(|()| {
                all.into_iter().try_for_each(|mut usage| {
                    usage.harm += x.unwrap_or(0) * Harm::NUISANCE;
                    if is_rehearsed {
                        return rehearsal.explore(&usage);
                    }
                    let outcome = Outcome::foreseen(game, &usage);
                    rehearsal.found.push((usage, outcome));
                    Ok(())
                })
            });
            match &mut x {
                Some(x) if explored.is_ok() => *x += 1,
                _ => break explored,
            }
        };
        uses.beyond = explored.err();
        for (usage, outcome) in rehearsal.found {
            if usage.input.is_zero() && usage.fodder.is_empty() {
                uses.found.push((Rc::new(usage), outcome));
                continue;
            }
            let timed = self.around_converters(usage);
            uses.found.extend(timed.into_iter().map(|usage| (Rc::new(usage), outcome.clone())));
        }
        uses
    }

    /// No less than the mana that it could be worth putting into a use.
    fn most_mana(&self, usage: &Use) -> u32 {
        if usage.x.is_some_and(|x| x > 0) { self.appetite().0 } else { u32::MAX }
    }

    /// Converters, the abilities that cost mana, are activated after the others, and their sources must still be there.
    /// So a use that could give one up either spares them all, or comes after them, or gives up one that is not needed.
    /// The source of a use that comes after them has to be spared in the same way.
    fn around_converters(&mut self, mut usage: Use) -> SmallVec<[Use; 1]> {
        let (game, Activation { player, source, .. }) = (self.order.scope.game, usage.activation);
        let service = |id, amount| Demand { from: [(Stock::Service(id), SERVICE)].into(), amount };
        if !usage.input.is_zero() {
            usage.draws.push(service(source.id, 1));
            return [usage].into();
        }
        let Some(place) = usage.fodder.iter().position(Fodder::takes) else { return [usage].into() };
        let is_ready = |it: &Activation| !(it.ability.taps() && game[it.source.id].is(Flags::TAPPED));
        let abilities: Vec<_> = game.intricate_mana(player).filter(is_ready).collect();
        let has_converter = abilities.iter().any(|it| costs_mana(it.ability));
        let may_wait = |it: &Activation| costs_mana(it.ability) || (has_converter && it.ability.takes_objects());
        let is_converter = |thing: &Thing| abilities.iter().any(|it| Thing::from(it.source) == *thing && may_wait(it));
        if !usage.fodder[place].options.iter().any(is_converter) {
            return [usage].into();
        }
        let mut last = Use { comes_last: true, ..usage.clone() };
        last.draws.push(service(source.id, 1));
        let mut sparing = usage.clone();
        sparing.fodder[place].options.retain(|option| !is_converter(option));
        let mut uses: SmallVec<[Use; 1]> = [sparing, last].into_iter().collect();
        let converters: Vec<_> = usage.fodder[place].options.iter().copied().filter(is_converter).collect();
        if usage.fodder[place].count == 1 && self.reaches_far() {
            for converter in converters.into_iter().filter_map(Thing::object) {
                let mut one = usage.clone();
                one.fodder[place].options = [converter.into()].into_iter().collect();
                one.draws.push(service(converter.id, SERVICE));
                uses.push(one);
            }
        }
        uses
    }

    /// Adds the uses to the current source.
    fn add_once(&mut self, uses: &Uses) {
        uses.found.iter().for_each(|(usage, outcome)| self.add_use(usage, outcome));
        if let Some(limit) = uses.beyond {
            self.supply_unknown(limit, u32::MAX);
        }
    }

    fn add_use(&mut self, usage: &Rc<Use>, outcome: &Outcome) {
        let delve = if self.spell_has(Keyword::Delve) { self.generic_bits() } else { 0 };
        // A card that is worth several units to the rest of the cost is still only one to delve.
        let either = self.bit(Class::Card) | if outcome.worth == outcome.fitting { delve } else { 0 };
        let cards = [(either, outcome.worth), (delve, outcome.buried - outcome.fitting)];
        let cards = cards.into_iter().filter(|&(pays, amount)| pays != 0 && amount > 0);
        let cards: SmallVec<[Yield; 2]> = cards.map(|(pays, amount)| Yield { pays, amount }).gather();
        for lots in &outcome.ways.listed {
            let harm = usage.harm.saturating_add(outcome.harm);
            self.supply(Means::Ability(Rc::clone(usage)), (lots, &cards), harm).life = usage.life;
        }
        if outcome.ways.is_partial {
            self.supply_unknown(limits::MANA_MIXES, most_in(&outcome.ways.listed));
        }
    }

    /// Adds an ability that has no {T}. It is a source of its own for each time that it can be used.
    fn add_repeatedly(&mut self, activation: &Activation, uses: &Uses) {
        if uses.found.is_empty() && uses.beyond.is_none() {
            return;
        }
        let game = self.order.scope.game;
        let left = activation.ability.limit.map(|(most, period)| {
            let used = game.uses(activation.source, activation.held.key(), crate::state::Use::Started, period);
            u32::from(most).saturating_sub(used as u32)
        });
        let is_repeatable = uses.found.iter().all(|(usage, _)| usage.is_repeatable());
        if !is_repeatable || left.is_some() || uses.beyond.is_some() {
            for _ in 0..left.filter(|_| is_repeatable).unwrap_or(1) {
                self.source += 1;
                self.add_once(uses);
            }
            return;
        }
        let (mana, conversions) = self.appetite();
        for (usage, outcome) in &uses.found {
            let gains = most_in(&outcome.ways.listed) > usage.input.mana_value();
            let times = usage.most_times(self.problem.life).min(if gains { mana } else { conversions });
            for _ in 0..times.min(limits::MANA_REPEATS.tries) {
                self.source += 1;
                self.add_use(usage, outcome);
            }
            if let Some(more @ 1..) = times.checked_sub(limits::MANA_REPEATS.tries) {
                self.source += 1;
                self.supply_unknown(limits::MANA_REPEATS, more.saturating_mul(most_in(&outcome.ways.listed)));
            }
        }
    }

    /// The most mana that the payment could have a use for, with what it takes to convert it, and the most times that it
    /// could need mana turned into other mana.
    fn appetite(&self) -> (u32, u32) {
        let (game, player, cost) = (self.order.scope.game, self.order.scope.actor, self.order.mana);
        let abilities: SmallVec<[_; 4]> = game.intricate_mana(player).map(|it| it.ability).collect();
        let inputs = || abilities.iter().map(|ability| (ability.taps(), Price::of(&ability.cost).mana));
        let restricts = |effect: &Effect| matches!(effect, Effect::AddMana(_, it) if it.restriction.is_some());
        let has_restricted = game.seat(player).pool.iter().any(|(unit, _)| unit.restriction.is_some())
            || abilities.iter().any(|ability| ability.body.modes[0].effect.contains(&restricts));
        // Only restricted mana is worth converting for a generic cost.
        let own = if has_restricted { cost.mana_value() } else { cost.pips.len() as u32 };
        let conversions = inputs().map(|(_, input)| input.pips.len() as u32).fold(own, u32::saturating_add);
        let converting = inputs().map(|(taps, it)| it.mana_value().saturating_mul(if taps { 1 } else { conversions }));
        let cards = self.order.reserved.lacking.map(|(_, count)| count);
        (converting.chain(cards).fold(cost.mana_value(), u32::saturating_add), conversions)
    }

    /// Delve, life for Phyrexian symbols, and two mana for symbols such as {2/W}.
    fn add_substitutes(&mut self) {
        let (scope, cost, reserved) = (self.order.scope, self.order.mana, self.order.reserved);
        let one = |pays| [Yield { pays, amount: 1 }];
        if self.spell_has(Keyword::Delve) {
            for &id in &scope.game.seat(scope.actor).graveyard {
                if self.may_use(id) && !reserved.bars(id, Claim::Take) {
                    self.source += 1;
                    self.supply(Means::Delve(id), (&[], &one(self.generic_bits())), Harm::NUISANCE);
                }
            }
        }
        let mut life = self.order.limit.map_or(u32::MAX, |limit| limit.life);
        for &pip in cost.pips.iter().filter(|pip| pip.is_optional()) {
            self.source += 1;
            if pip.kind == PipKind::OrTwo {
                let generic = self.bit(Class::Cost(None)).trailing_zeros() as u8;
                self.supply(Means::Generic, (&[], &one(self.bit(Class::Cost(Some(pip))))), 0).input.push((generic, 2));
            } else if life >= 2 {
                // Any of the symbols may be the one that is paid with life.
                let phyrexian = cost.pips.iter().filter(|pip| pip.kind == PipKind::Phyrexian);
                let pays = phyrexian.fold(0, |pays, &pip| pays | self.bit(Class::Cost(Some(pip))));
                life -= 2;
                self.supply(Means::Life, (&[], &one(pays)), 2 * Harm::LIFE).life = 2;
            }
        }
    }
}

fn costs_mana(ability: &Activated) -> bool {
    ability.cost.iter().any(|part| matches!(part, CostPart::Mana(mana) if !mana.is_zero()))
}

/// The most mana in any of the ways.
fn most_in(ways: &[Lots]) -> u32 {
    ways.iter().map(|lots| lots.iter().fold(0u32, |sum, lot| sum.saturating_add(lot.amount))).max().unwrap_or(0)
}
