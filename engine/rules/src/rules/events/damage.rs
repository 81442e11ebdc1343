//! Damage and its results (120), and preventing it (615).

use super::{Aftermath, Batch, Proposal, ProposedEvent};
use crate::card::Characteristics;
use crate::interface::{EventKind, PlayerId};
use crate::language::{AbilityKind, DamageResult, On, Rule};
use crate::state::{Flags, Game, Gauge, Happening, Ref, Thing};
use crate::vocabulary::{Counter, Keyword, Type};

impl Game {
    /// 120.1.
    pub(crate) fn can_be_damaged(&self, thing: Thing) -> bool {
        match thing {
            Thing::Object(what) => {
                let chars = self.chars(what.id);
                self.is_permanent(what)
                    && (chars.is(Type::Creature) || chars.is(Type::Planeswalker) || chars.is(Type::Battle))
            }
            _ => thing.player().is_some() && self.exists(thing),
        }
    }

    /// 615.12.
    pub(super) fn can_be_prevented(&self, proposed: &ProposedEvent) -> bool {
        let (&ProposedEvent::Damage { combat, .. }, Some(event)) = (proposed, self.foresee(proposed, None)) else {
            return false;
        };
        !self.forbids(&Happening { on: On::Prevented { combat: Some(combat) }, ..event })
    }

    /// Prevents up to so much of the damage, if it can be prevented, and says how much.
    pub(super) fn prevent(&mut self, proposed: &mut ProposedEvent, most: u32, cause: Option<Ref>) -> u32 {
        let most = if self.can_be_prevented(proposed) { most } else { 0 };
        let ProposedEvent::Damage { to, amount, .. } = proposed else { return 0 };
        let prevented = most.min(*amount);
        if prevented == 0 {
            return 0;
        }
        *amount -= prevented;
        self.report(cause, |game| EventKind::Prevented { to: game.subject(*to), amount: prevented });
        prevented
    }

    /// Deals the damage, and adds its results (120.3) to `results`.
    pub(super) fn deal_damage(&mut self, proposal: &Proposal, after: &mut Aftermath, results: &mut Batch) {
        let ProposedEvent::Damage { source, to, amount, combat } = proposal.event else { return };
        self.report_about(to.object(), after.cause, |game| EventKind::Damage {
            source: game.named(source),
            to: game.subject(to),
            amount,
            combat,
        });
        after.events.extend(self.foresee(&proposal.event, None));
        after.credit(proposal, to, amount);
        let facts = self.facts(source);
        let (by, keywords, is_commander) =
            (facts.object.controller, facts.chars.keywords, facts.object.is(Flags::COMMANDER));
        let (mut keywords, mut costs_life) = (keywords, true);
        for (rule, scope) in self.rules() {
            if let Rule::DamageResult(on, result) = rule
                && self.foresee(&proposal.event, None).is_some_and(|event| scope.sees(on, &event))
            {
                match result {
                    DamageResult::AsWith(keyword) => keywords.insert(*keyword),
                    DamageResult::NoLossOfLife => costs_life = false,
                }
            }
        }
        let mut follow = |proposed| add_result(results, proposed);
        match to {
            Thing::Player(player) => {
                let toxic = if combat && keywords.contains(Keyword::Toxic) { toxicity(facts.chars) } else { 0 };
                if keywords.contains(Keyword::Infect) {
                    follow(ProposedEvent::PutCounters {
                        on: to,
                        kind: Counter::POISON,
                        amount: amount.saturating_add(toxic),
                        by,
                    });
                } else {
                    if costs_life {
                        follow(ProposedEvent::LoseLife { player, amount });
                    }
                    if toxic > 0 {
                        follow(ProposedEvent::PutCounters { on: to, kind: Counter::POISON, amount: toxic, by });
                    }
                }
                if combat && is_commander {
                    self.tally_commander_damage(player, source, amount);
                }
            }
            Thing::Object(what) => {
                if self.chars(what.id).is(Type::Planeswalker) {
                    follow(ProposedEvent::RemoveCounters { on: to, kind: Counter::LOYALTY, amount });
                }
                if self.chars(what.id).is(Type::Battle) {
                    follow(ProposedEvent::RemoveCounters { on: to, kind: Counter::DEFENSE, amount });
                }
                if self.chars(what.id).is(Type::Creature) {
                    if keywords.contains(Keyword::Infect) || keywords.contains(Keyword::Wither) {
                        follow(ProposedEvent::PutCounters { on: to, kind: Counter::MINUS_ONE, amount, by });
                    } else {
                        self.set_damage(what.id, self[what.id].damage.saturating_add(amount));
                    }
                    if keywords.contains(Keyword::Deathtouch) {
                        self.add_flags(what.id, Flags::DEATHTOUCHED);
                    }
                }
            }
            Thing::Ability(_) => {}
        }
        if keywords.contains(Keyword::Lifelink) {
            follow(ProposedEvent::GainLife { player: by, amount, source: Some(source) });
        }
        self.progress.unchecked = true;
    }

    /// 120.4c: limits the life that damage takes. Life that the same event gives is counted first.
    pub(super) fn keep_life_floors(&self, results: &mut Batch) {
        if results.is_empty() {
            return;
        }
        for (rule, scope) in self.rules() {
            let Rule::LifeFloor(who, floor) = rule else { continue };
            for kept in scope.all(who).into_iter().filter_map(Thing::player) {
                self.consult(|| Gauge::of_life(kept));
                let Ok(spare) = u32::try_from(self.seat(kept).life.saturating_sub(*floor)) else { continue };
                let mut spare = results.iter().fold(spare, |spare, result| match result.event {
                    ProposedEvent::GainLife { player, amount, .. } if self.same_team(player, kept) => {
                        spare.saturating_add(amount)
                    }
                    _ => spare,
                });
                for result in results.iter_mut() {
                    if let ProposedEvent::LoseLife { player, amount } = &mut result.event
                        && self.same_team(*player, kept)
                    {
                        *amount = spare.min(*amount);
                        spare -= *amount;
                    }
                }
            }
        }
    }

    pub(crate) fn tally_commander_damage(&mut self, player: PlayerId, source: Ref, amount: u32) {
        let commander = self.commander_card(source);
        let tallies = &mut self.seat_mut(player).commander_damage;
        match tallies.iter_mut().find(|(from, _)| *from == commander) {
            Some((_, tally)) => *tally = tally.saturating_add(amount),
            None => tallies.push((commander, amount)),
        }
    }
}

/// 702.164b.
fn toxicity(chars: &Characteristics) -> u32 {
    let value = |kind: &AbilityKind| if let AbilityKind::Toxic(value) = kind { u32::from(*value) } else { 0 };
    chars.abilities().map(|held| value(&held.ability.kind)).sum()
}

/// Life is lost and counters change once for all the damage dealt at one time. Life is gained for each source (702.15e).
fn add_result(results: &mut Batch, proposed: ProposedEvent) {
    let merged = results.iter_mut().any(|earlier| match (&mut earlier.event, &proposed) {
        (ProposedEvent::LoseLife { player, amount }, ProposedEvent::LoseLife { player: same, amount: more })
            if player == same =>
        {
            *amount = amount.saturating_add(*more);
            true
        }
        (
            ProposedEvent::GainLife { source, amount, .. },
            ProposedEvent::GainLife { source: same, amount: more, .. },
        ) if source == same => {
            *amount = amount.saturating_add(*more);
            true
        }
        (
            ProposedEvent::PutCounters { on, kind, by, amount },
            ProposedEvent::PutCounters { on: at, kind: of, by: who, amount: more },
        ) if (*on, *kind, *by) == (*at, *of, *who) => {
            *amount = amount.saturating_add(*more);
            true
        }
        (
            ProposedEvent::RemoveCounters { on, kind, amount },
            ProposedEvent::RemoveCounters { on: at, kind: of, amount: more },
        ) if (*on, *kind) == (*at, *of) => {
            *amount = amount.saturating_add(*more);
            true
        }
        _ => false,
    });
    if !merged {
        results.push(Proposal { counts: false, ..proposed.into() });
    }
}
