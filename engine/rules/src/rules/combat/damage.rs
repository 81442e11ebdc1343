//! Assigning and dealing combat damage (510).

use crate::interface::{Ask, Cause, Description, Share};
use crate::language::Rule;
use crate::rules::asking::At;
use crate::rules::events::{Batch, ProposedEvent};
use crate::rules::{Flow, Io, Why};
use crate::state::{Attack, Flags, Game, Gather, Ref, Thing, Things};
use crate::vocabulary::{Counter, Keyword, Step, Type};

impl Game {
    /// 510.4: notes who has first strike or double strike as combat damage begins, and says whether anyone does.
    pub(crate) fn mark_first_strikers(&mut self) -> bool {
        let mut any = false;
        for place in 0..self.combat.attacks.len() + self.combat.blocks.len() {
            let blocker = || self.combat.blocks[place - self.combat.attacks.len()].0;
            let id = self.combat.attacks.get(place).map_or_else(blocker, |attack| attack.attacker).id;
            let is_quick = || self.chars(id).has(Keyword::FirstStrike) || self.chars(id).has(Keyword::DoubleStrike);
            if self[id].is(Flags::ATTACKING | Flags::BLOCKING) && is_quick() {
                self.add_flags(id, Flags::STRUCK_FIRST);
                any = true;
            }
        }
        any
    }

    /// 510.1a: how much a creature assigns in this step.
    fn combat_damage_of(&self, creature: Ref) -> u32 {
        let (chars, struck_first) = (self.chars(creature.id), self[creature.id].is(Flags::STRUCK_FIRST));
        let strikes = if self.turn.step == Step::FirstStrikeDamage {
            struck_first
        } else {
            !struck_first || chars.has(Keyword::DoubleStrike)
        };
        let by_toughness =
            self.ruled(creature, |rule| if let Rule::DamageByToughness(of) = rule { Some(of) } else { None });
        let amount = if by_toughness { chars.size().1 } else { chars.size().0 };
        let is_idle = self.ruled(creature, |rule| if let Rule::NoCombatDamage(of) = rule { Some(of) } else { None });
        if strikes && !is_idle { amount.try_into().unwrap_or(0) } else { 0 }
    }

    #[inline(never)]
    pub(crate) fn deal_combat_damage(&mut self, io: Io) -> Flow {
        let mut batch = Batch::new();
        // Tramplers go last, since what the others assign counts toward lethal damage (702.19b).
        let tramples = |attack: &Attack| {
            self.chars(attack.attacker.id).has(Keyword::Trample) || self.tramples_over_planeswalkers(attack.attacker)
        };
        for attack in self.attacks().filter(|attack| !tramples(attack)).chain(self.attacks().filter(tramples)) {
            self.assign_for_attacker(io, attack, &mut batch)?;
        }
        let mut blockers = smallvec::SmallVec::<[Ref; 8]>::new();
        self.blocks().for_each(|(blocker, _)| blockers.push(blocker));
        blockers.sort_by_key(|blocker| (self.apnap_rank(self[blocker.id].controller), blocker.stamp));
        blockers.dedup();
        for &blocker in &blockers {
            let attackers: Things =
                self.blocks().filter(|(it, _)| *it == blocker).map(|(_, attacker)| attacker.into()).gather();
            self.assign(io, blocker, (&attackers, None), &mut batch)?;
        }
        self.enact(io, &mut batch, None)
    }

    fn assign_for_attacker(
        &self,
        io: Io,
        Attack { attacker, defender, defending_player }: Attack,
        batch: &mut Batch,
    ) -> Flow {
        let is_walker = |it: Ref| self.facts(it).chars.is(Type::Planeswalker);
        let goes_over = self.tramples_over_planeswalkers(attacker) && defender.object().is_some_and(is_walker);
        // 506.4: a planeswalker that has changed hands is no longer being attacked.
        let defender =
            Some(defender).filter(|&it| self.can_be_damaged(it) && self.defender_of(it) == Some(defending_player));
        let is_blocked = self[attacker.id].is(Flags::BLOCKED);
        let may_slip_by = is_blocked
            && self.combat_damage_of(attacker) > 0
            && self.ruled(attacker, |rule| if let Rule::DamageAsThoughUnblocked(of) = rule { Some(of) } else { None });
        let blockers: Things =
            self.blocks().filter(|(_, it)| *it == attacker).map(|(blocker, _)| blocker.into()).gather();
        let at = || self.assigner(attacker, &blockers);
        let slips_by =
            || self.ruled(attacker, |rule| if let Rule::DamagePastBlockers(of) = rule { Some(of) } else { None });
        let is_unhindered = !is_blocked
            || slips_by()
            || (may_slip_by && self.confirm(io, at(), Ask::May(Description::AssignAsUnblocked))?);
        if goes_over {
            let blockers = if is_unhindered { &[] } else { &blockers[..] };
            return self.assign_over_planeswalker(io, attacker, (blockers, defender, defending_player.into()), batch);
        }
        if is_unhindered {
            return self.assign(io, attacker, (&[], defender), batch);
        }
        self.assign(
            io,
            attacker,
            (&blockers, defender.filter(|_| self.chars(attacker.id).has(Keyword::Trample))),
            batch,
        )
    }

    fn tramples_over_planeswalkers(&self, attacker: Ref) -> bool {
        self.ruled(attacker, |rule| if let Rule::TramplesOverPlaneswalkers(of) = rule { Some(of) } else { None })
    }

    /// 702.19c, 702.19e: to the blockers, then the planeswalker if it is still attacked, and then the player.
    fn assign_over_planeswalker(
        &self,
        io: Io,
        source: Ref,
        (blockers, walker, player): (&[Thing], Option<Thing>, Thing),
        batch: &mut Batch,
    ) -> Flow {
        let Some(walker) = walker else { return self.assign(io, source, (blockers, Some(player)), batch) };
        let assigned = batch.iter().map(|it| match it.event {
            ProposedEvent::Damage { to, amount, .. } if to == walker => amount,
            _ => 0,
        });
        let loyalty = assigned.fold(self.counters.count(walker.entity(), Counter::LOYALTY), u32::saturating_sub);
        let mut lethal: Vec<u32> = blockers.iter().map(|&blocker| self.lethal_damage(source, blocker, batch)).collect();
        lethal.push(loyalty);
        let recipients: Things = blockers.iter().copied().chain([walker, player]).collect();
        self.divide_damage(io, source, (&recipients, &lethal, blockers.len()), batch)
    }

    /// Who is asked how a source assigns its damage to these creatures.
    fn assigner(&self, source: Ref, creatures: &[Thing]) -> At {
        At(self.assigner_by_banding(creatures).unwrap_or(self[source.id].controller), Some(source.id.into()))
    }

    /// 510.1c, 702.19b: divides damage among creatures, and past them once each has lethal damage.
    fn assign(&self, io: Io, source: Ref, (creatures, beyond): (&[Thing], Option<Thing>), batch: &mut Batch) -> Flow {
        let total = self.combat_damage_of(source);
        match (creatures, beyond) {
            _ if total == 0 => return Ok(()),
            ([], None) => return Ok(()),
            (&[only], None) | (&[], Some(only)) => {
                batch.push(ProposedEvent::Damage { source, to: only, amount: total, combat: true }.into());
                return Ok(());
            }
            _ => {}
        }
        let lethal: Vec<u32> = creatures.iter().map(|&creature| self.lethal_damage(source, creature, batch)).collect();
        let recipients: Things = creatures.iter().copied().chain(beyond).collect();
        self.divide_damage(io, source, (&recipients, &lethal, creatures.len()), batch)
    }

    /// So many of the first recipients are creatures. Each one after those needs lethal damage on all before it.
    fn divide_damage(
        &self,
        io: Io,
        source: Ref,
        (recipients, lethal, creatures): (&[Thing], &[u32], usize),
        batch: &mut Batch,
    ) -> Flow {
        let total = self.combat_damage_of(source);
        if total == 0 {
            return Ok(());
        }
        let (mut left, mut amounts) = (total, Vec::new());
        for &lethal in lethal {
            amounts.push(lethal.min(left));
            left -= lethal.min(left);
        }
        if recipients.len() > lethal.len() {
            amounts.push(left)
        } else {
            amounts[0] += left
        }
        let is_forced = match creatures {
            0 => left == 0,
            _ => {
                amounts[creatures..].iter().all(|&it| it == 0)
                    && (creatures == 1 || (total == 1 && self.all_alike(&recipients[..creatures])))
            }
        };
        let shares = recipients.iter().enumerate().map(|(place, to)| Share {
            to: to.entity(),
            min: 0,
            lethal: lethal.get(place).copied(),
        });
        let test = |amounts: &[u32]| {
            let furthest = (creatures..amounts.len()).rfind(|&place| amounts[place] > 0).unwrap_or(0);
            let short = (0..furthest).find(|&place| amounts[place] < lethal[place]);
            short.map_or(Ok(()), |it| {
                Err(Why::from(Cause::NotLethal { lethal: lethal[it] }).with(recipients[it].entity()))
            })
        };
        let at = self.assigner(source, &recipients[..creatures]);
        let amounts = self.divide(io, at, (shares.collect(), amounts, is_forced), test)?;
        batch.extend(
            recipients
                .iter()
                .zip(amounts)
                .map(|(&to, amount)| ProposedEvent::Damage { source, to, amount, combat: true }.into()),
        );
        Ok(())
    }

    /// 702.19b, 702.2c: the least that is lethal, given the damage marked and the damage already assigned.
    fn lethal_damage(&self, source: Ref, creature: Thing, assigned: &Batch) -> u32 {
        let Thing::Object(what) = creature else { return 0 };
        let is_deadly = |source: Ref| self.chars(source.id).has(Keyword::Deathtouch);
        let mut left = self.damage_to_kill(what.id);
        for proposal in assigned {
            if let ProposedEvent::Damage { source, to, amount, .. } = proposal.event
                && to == creature
                && amount > 0
            {
                left = if is_deadly(source) { 0 } else { left.saturating_sub(amount) };
            }
        }
        if is_deadly(source) { left.min(1) } else { left }
    }
}
