//! Replacement and prevention effects (614 to 616).

use smallvec::SmallVec;

use super::builtin::Builtin;
use super::creating::merge_creations;
use super::{Aftermath, Batch, How, Move, Proposal, ProposedEvent};
use crate::card::{Characteristics, Has};
use crate::interface::{Answer, Ask, Cause, Description, Entity, Quote};
use crate::language::{
    AbilityKind, Continuous, Effect, Kinds, Node, On, Pattern, Replace, Replacement, Rule, Select, Stat, Value,
};
use crate::query::{Ghost, Scope};
use crate::rules::asking::At;
use crate::rules::{Flow, Io};
use crate::state::{Game, Gather, Happening, InForce, Nature, Object, Origin, Ref, ReplacementId, Thing};
use crate::vocabulary::{Keyword, Mana, Zone, Zones};

/// An effect that could apply to an event.
pub(super) struct Candidate {
    pub id: ReplacementId,
    pub effect: Applicable,
}

pub(super) enum Applicable {
    /// With the event as the effect's pattern saw it.
    Written(&'static Replacement, InForce, Happening),
    Builtin(Builtin),
}

impl Candidate {
    fn is_worded_as(&self, other: &Self) -> bool {
        match (&self.effect, &other.effect) {
            (Applicable::Written(own, ..), Applicable::Written(theirs, ..)) => own == theirs,
            _ => false,
        }
    }

    /// 615.1a, given that the event is damage.
    fn is_prevention(&self) -> bool {
        match &self.effect {
            Applicable::Written(it, ..) => {
                matches!(it.with, Replace::PreventAll | Replace::Prevent(_) | Replace::Shield(_))
            }
            Applicable::Builtin(_) => true,
        }
    }

    /// What it is called, if it can keep another effect of its source from applying.
    fn rival_name(&self) -> Option<Description> {
        let keyword = match &self.effect {
            Applicable::Written(it, ..) if matches!(it.on.on, On::Damage { .. }) && it.then != Effect::Nothing => {
                return Some(Description::Text(Quote::of(&it.then)));
            }
            Applicable::Written(Replacement { with: Replace::ProducesType(kind), .. }, ..) => {
                return Some(Description::Words(format!("make it {}", Mana::of(*kind, 1)).into()));
            }
            Applicable::Builtin(Builtin::Protection) => Keyword::Protection,
            Applicable::Builtin(Builtin::Buyback) => Keyword::Buyback,
            Applicable::Builtin(Builtin::Rebound) => Keyword::Rebound,
            _ => return None,
        };
        Some(Description::Words(keyword.to_string().into()))
    }

    /// 616.1b to 616.1d: effects on who controls an entering permanent come first, then those that make it a copy, and
    /// then those that put its back face up.
    fn rank(&self) -> u8 {
        let copying = |effect: &Effect| matches!(effect, Effect::EnterAsCopy(..));
        let turning = |effect: &Effect| matches!(effect, Effect::Enter(entry) if entry.transformed);
        match &self.effect {
            // 616.1g: an effect on the number of cards drawn comes before those on one draw.
            Applicable::Written(it, ..) if it.on.on == On::Draws && it.reads_amount() => 0,
            Applicable::Written(Replacement { with: Replace::Controller(_), .. }, ..) => 0,
            Applicable::Written(Replacement { with: Replace::Entering(effect), .. }, ..)
                if effect.contains(&copying) =>
            {
                1
            }
            Applicable::Written(Replacement { with: Replace::Entering(effect), .. }, ..)
                if effect.contains(&turning) =>
            {
                2
            }
            _ => ORDINARY,
        }
    }
}

const ORDINARY: u8 = 3;

impl Game {
    /// Takes each proposal through its replacements, and leaves in the batch what will be committed.
    #[inline]
    pub(super) fn replace_all(&mut self, io: Io, batch: &mut Batch, after: &mut Aftermath) -> Flow {
        // 613.7m: permanents that enter together get their timestamps in that order too.
        if batch.len() > 1
            && (self.index.replaces != 0
                || matches!(batch[0].event, ProposedEvent::Move(Move { to: Zone::Battlefield, .. }))
                || batch.iter().filter(|proposal| self.builtins_need_a_choice(&proposal.event)).nth(1).is_some())
        {
            batch.sort_by_key(|proposal| self.apnap_rank(self.affected_player(&proposal.event)));
            // 614.12: what enters goes by the game as it was before anything was paid for another that enters with it.
            if batch.iter().any(|proposal| self.asks_about_life(proposal)) {
                batch.sort_by_key(|proposal| !self.asks_about_life(proposal));
            }
        }
        if batch.len() > 1 && self.index.replaces & (On::Damage { combat: None }).kinds() != 0 {
            self.share_shields(io, batch, after)?;
        }
        if batch.len() > 1 {
            merge_creations(batch);
        }
        let earlier = self.progress.entering.len();
        if batch.len() > 1 {
            self.progress.entering.extend(batch.iter().filter_map(|proposal| match &proposal.event {
                ProposedEvent::Move(change) if change.to == Zone::Battlefield => Some(change.what),
                _ => None,
            }));
        }
        let (mut place, mut kept) = (0, 0);
        while let Some(proposal) = batch.get_mut(place) {
            match self.settle(io, proposal, after)? {
                false => {}
                true if matches!(proposal.event, ProposedEvent::Create(_)) => self.cast_tokens(batch, place)?,
                true if kept == place => kept += 1,
                true => {
                    batch.swap(kept, place);
                    kept += 1;
                }
            }
            place += 1;
            if let Some(rarities) = after.rarities.as_mut().filter(|it| !it.redirected.is_empty()) {
                batch.extend(rarities.redirected.drain(..));
            }
        }
        self.progress.entering.truncate(earlier);
        if kept < place {
            batch.truncate(kept);
        }
        Ok(())
    }

    /// Whether it is the entering of a permanent whose own way of entering depends on a life total.
    fn asks_about_life(&self, proposal: &Proposal) -> bool {
        let ProposedEvent::Move(Move { what, to: Zone::Battlefield, .. }) = proposal.event else { return false };
        let own = self
            .chars(what.id)
            .abilities()
            .filter(|held| matches!(&held.ability.kind, AbilityKind::Static(it) if it.is_own()));
        own.flat_map(|held| Node::Ability(held.ability).descendants())
            .any(|node| matches!(node, Node::Value(Value::Stat(Stat::Life, _))))
    }

    /// Says whether the event still happens.
    #[inline(always)]
    fn settle(&mut self, io: Io, proposal: &mut Proposal, after: &mut Aftermath) -> Flow<bool> {
        loop {
            if !self.is_possible(&proposal.event) {
                return Ok(false);
            }
            if self.may_be_modified(&proposal.event) && !self.modify(io, proposal, after)? {
                return Ok(false);
            }
            match proposal.event {
                ProposedEvent::Destroy { what, .. } => {
                    proposal.event =
                        ProposedEvent::Move(Move::new(what, Zone::Graveyard, How::Destroy, self[what.id].controller));
                }
                ProposedEvent::Move(ref mut change) if change.to == Zone::Battlefield => {
                    return self.finish_arrival(io, change);
                }
                _ => return Ok(true),
            }
        }
    }

    /// Whether it is worth looking for effects that forbid or replace it.
    #[inline(always)]
    pub(super) fn may_be_modified(&self, proposed: &ProposedEvent) -> bool {
        let in_force = self.index.replaces | self.index.forbids;
        let is_met = match proposed {
            _ if !self.takes_shortcuts() => return true,
            ProposedEvent::Tap(..) | ProposedEvent::RemoveCounters { .. } => return false,
            ProposedEvent::Move(change) if self.moves_specially(change) => return true,
            _ => in_force != 0 && in_force & self.kinds_of(proposed) != 0,
        };
        is_met || (self.may_have_builtins(proposed) && !self.builtins(proposed).is_empty())
    }

    /// The kinds of event that a proposal can be replaced or forbidden as.
    fn kinds_of(&self, proposed: &ProposedEvent) -> Kinds {
        match proposed {
            ProposedEvent::Move(change) if change.to == Zone::Battlefield => {
                On::Moves { from: Zones::EMPTY, to: Zones::BATTLEFIELD }.kinds() | On::CountersPut(None).kinds()
            }
            ProposedEvent::Move(change) => {
                On::Moves { from: Zones::EMPTY, to: change.to.into() }.kinds() | On::Discards.kinds()
            }
            _ => self.foresee(proposed, None).map_or(0, |event| event.on.kinds()),
        }
    }

    #[inline]
    fn moves_specially(&self, change: &Move) -> bool {
        let has_own = |chars: &Characteristics| chars.roles.has.contains(Has::OWN_REPLACEMENT);
        has_own(self.chars(change.what.id))
            || change.arrival.as_ref().is_some_and(|arrival| {
                has_own(self.arriving_as(change.what.id, arrival))
                    || !self.index.reach.is_empty() && self.grants_replacements()
            })
    }

    /// Applies effects one at a time until none is left (616.1f). It says whether the event still happens.
    #[inline(never)]
    fn modify(&mut self, io: Io, proposal: &mut Proposal, after: &mut Aftermath) -> Flow<bool> {
        loop {
            let Some(mut candidates) = self.candidates(proposal, after.cause) else { return Ok(false) };
            // The ranks tell nothing but which comes first, unless there are starting counters to come before.
            let is_ranked = candidates.len() > 1 || matches!(proposal.event, ProposedEvent::Move(_));
            let ranks: SmallVec<[u8; 8]> = candidates.iter().take_while(|_| is_ranked).map(Candidate::rank).gather();
            if let Some(&rank) = ranks.iter().min().filter(|&&rank| rank < ORDINARY) {
                let mut ranks = ranks.iter();
                candidates.retain(|_| ranks.next() == Some(&rank));
            } else if let ProposedEvent::Move(change) = &mut proposal.event
                && self.add_starting_counters(change)
            {
                continue;
            }
            if candidates.is_empty() {
                return Ok(true);
            }
            let chosen = candidates.swap_remove(self.choose_within_batch(io, proposal, &candidates, after)?);
            if !self.apply_candidate(io, proposal, after, chosen)? || !self.is_possible(&proposal.event) {
                return Ok(false);
            }
        }
    }

    /// It says whether anything is left of the event.
    pub(super) fn apply_candidate(
        &mut self,
        io: Io,
        proposal: &mut Proposal,
        after: &mut Aftermath,
        chosen: Candidate,
    ) -> Flow<bool> {
        proposal.applied.push(chosen.id);
        let is_damage = matches!(proposal.event, ProposedEvent::Damage { .. });
        if is_damage {
            after.rare().meddling.get_or_insert_default();
        }
        let threat = if is_damage && chosen.is_prevention() { self.foresee(&proposal.event, None) } else { None };
        let goes_on = match chosen.effect {
            Applicable::Written(replacement, origin, event) => {
                self.apply_replacement(io, proposal, after, (replacement, &origin, event))
            }
            Applicable::Builtin(builtin) => self.apply_builtin(io, proposal, after, builtin),
        }?;
        if let (Some(threat), &ProposedEvent::Damage { amount, combat, .. }) = (threat, &proposal.event)
            && let Some(prevented @ 1..) = threat.amount.unsigned_abs().checked_sub(amount)
        {
            let event = Happening { on: On::Prevented { combat: Some(combat) }, ..threat }.of(prevented);
            after.rare().meddling.get_or_insert_default().note_prevention(chosen.id, event);
        }
        Ok(goes_on)
    }

    /// The effects that apply to the event as it now stands, or `None` if it is forbidden.
    pub(super) fn candidates(&self, proposal: &Proposal, cause: Option<Ref>) -> Option<Vec<Candidate>> {
        let mut events: SmallVec<[Happening; 2]> = self.foresee(&proposal.event, cause).into_iter().gather();
        let outer = self.scope_of(None, self.turn.active);
        if let ProposedEvent::Move(change) = &proposal.event {
            if change.how == How::Discard && change.to == Zone::Graveyard {
                events.extend(events.first().map(|&event| Happening { on: On::Discards, ..event }));
            }
            if let Some(arrival) = change.arrival.as_ref().filter(|_| change.to == Zone::Battlefield) {
                let counters = arrival.counters.iter().map(|&(kind, count)| {
                    Happening::new(
                        On::CountersPut(Some(kind)),
                        arrival.counters_by.unwrap_or(arrival.controller),
                        change.what,
                    )
                    .with(change.what)
                    .of(count)
                });
                events.extend(counters);
                return self.judge_ahead(change.what, arrival, |ghost, probe| {
                    self.candidates_for(proposal, &events, Scope { ghost: Some(ghost), probe, ..outer })
                });
            }
        }
        self.candidates_for(proposal, &events, outer)
    }

    /// The same, given the events that patterns see in the proposal.
    fn candidates_for(&self, proposal: &Proposal, events: &[Happening], outer: Scope<'_>) -> Option<Vec<Candidate>> {
        let (mut own, kinds) = (SmallVec::<[InForce; 2]>::new(), events.iter().fold(0, |all, it| all | it.on.kinds()));
        let may_be_barred = self.index.forbids & kinds != 0;
        if may_be_barred && events.first().is_some_and(|event| self.is_barred(&proposal.event, event, &outer)) {
            return None;
        }
        if let ProposedEvent::Move(change) = &proposal.event {
            let facts = outer.facts(change.what);
            for held in facts.chars.abilities() {
                let AbilityKind::Static(fixed) = &held.ability.kind else { continue };
                let (source, you) = (Some(change.what), facts.object.controller);
                let origin = InForce { effect: &fixed.effect, source, you, origin: Origin::Static(held) };
                if fixed.is_own() && self.scope_in_force(&origin).beside(&outer).holds(&fixed.condition) {
                    own.push(origin);
                }
            }
        }
        let written = own.iter().chain(&self.index.in_force).filter_map(|origin| {
            let Continuous::Replace(replacement) = origin.effect else { return None };
            let id = ReplacementId(origin.source, origin.key());
            if (replacement.on.on.kinds() & kinds == 0 && self.takes_shortcuts()) || proposal.applied.contains(&id) {
                return None;
            }
            let scope = self.scope_in_force(origin).beside(&outer);
            // With nothing chosen to take the damage, there is no such effect.
            if matches!(&replacement.with, Replace::Redirect(to @ Select::Var(_)) if scope.known(to).is_empty()) {
                return None;
            }
            if replacement.with == Replace::Regenerate && !self.can_regenerate(&proposal.event) {
                return None;
            }
            let event = match &proposal.event {
                ProposedEvent::Create(creation) => scope.sees_creation(&replacement.on, creation)?,
                _ => *events.iter().find(|event| {
                    scope.sees(&replacement.on, event) || self.sees_merged_cards(&scope, replacement, &proposal.event)
                })?,
            };
            if matches!(replacement.with, Replace::Redirect(_) | Replace::RedirectNext(..))
                && self.forbids(&Happening { on: On::Redirected, ..event })
            {
                return None;
            }
            let effect = Applicable::Written(replacement, origin.clone(), event);
            Some(Candidate { id, effect })
        });
        let mut all: Vec<_> = written.chain(self.builtins(&proposal.event)).collect();
        all.retain(|found| !proposal.applied.contains(&found.id) && !self.progress.replacing.contains(&found.id));
        Some(all)
    }

    /// 730.3e: whether an effect would send a merged token elsewhere if that were a card, as some of it is.
    pub(super) fn sees_merged_cards(&self, scope: &Scope<'_>, effect: &Replacement, proposed: &ProposedEvent) -> bool {
        let (ProposedEvent::Move(change), Replace::GoesTo(_)) = (proposed, &effect.with) else { return false };
        let (what, object) = (change.what, &self[change.what.id]);
        if object.nature != Nature::Token
            || change.token_goes_to.is_some()
            || self.components_of(what).iter().all(|it| it.nature == Nature::Token)
        {
            return false;
        }
        let object = &Object { nature: Nature::Card, ..*object };
        let ghost = Ghost::new(what, object, self.chars(what.id));
        let event = self.foresee_move(change, None);
        !scope.sees(&effect.on, &event) && Scope { ghost: Some(&ghost), ..*scope }.sees(&effect.on, &event)
    }

    /// 614.17d. A ban on entering from some zones is about the card that is there, as it is turned before it moves.
    fn is_barred(&self, proposed: &ProposedEvent, event: &Happening, outer: &Scope<'_>) -> bool {
        let ProposedEvent::Move(Move { what, to: Zone::Battlefield, how, arrival: Some(arrival), .. }) = proposed
        else {
            return outer.forbids(event);
        };
        let is_turned = arrival.face_down.is_some() || *how == How::PlayLand;
        let chars = if is_turned { self.arriving_as(what.id, arrival) } else { self.chars(what.id) };
        let in_place = Ghost::new(*what, &self[what.id], chars);
        outer.rules().any(|(rule, scope)| match rule {
            Rule::Forbid(on @ Pattern { on: On::Moves { from, .. }, .. }) if !from.is_empty() => {
                Scope { ghost: Some(&in_place), ..scope }.sees(on, event)
            }
            Rule::Forbid(on) => scope.sees(on, event),
            _ => false,
        })
    }

    /// What a source deals at one time is not split between like redirections, so one choice holds for all of it.
    fn choose_within_batch(
        &self,
        io: Io,
        proposal: &Proposal,
        candidates: &[Candidate],
        after: &mut Aftermath,
    ) -> Flow<usize> {
        let rivals = candidates.iter().map(|it| match it.effect {
            Applicable::Written(effect @ Replacement { with: Replace::Redirect(_), .. }, ..) => Some(effect),
            _ => None,
        });
        let are_alike = || rivals.clone().reduce(|one, other| one.filter(|_| one == other)).flatten().is_some();
        let source = match proposal.event {
            ProposedEvent::Damage { source, .. } if candidates.len() > 1 && are_alike() => source,
            _ => return self.choose_replacement(io, proposal, candidates),
        };
        let picked = &mut after.rare().meddling.get_or_insert_default().redirections;
        if let Some(place) = picked.iter().find_map(|it| candidates.iter().position(|other| *it == (source, other.id)))
        {
            return Ok(place);
        }
        self.choose_replacement(io, proposal, candidates).inspect(|&place| picked.push((source, candidates[place].id)))
    }

    /// 616.1: the affected player, or the affected object's controller, picks the next effect.
    pub(super) fn choose_replacement(&self, io: Io, proposal: &Proposal, candidates: &[Candidate]) -> Flow<usize> {
        if candidates.len() == 1 {
            return Ok(0);
        }
        if let (Some(wanted), ProposedEvent::AddMana { .. }) = (&self.progress.wanted, &proposal.event) {
            // The first effect that leads to as much of that mana as any does.
            let most = |place: &usize| {
                let outcomes = self.mana_after(proposal, &candidates[*place], candidates);
                outcomes.iter().filter(|mana| mana.minus(wanted.own()).is_empty()).map(|mana| mana.total()).max()
            };
            return Ok((0..candidates.len()).rev().max_by_key(most).unwrap_or(0));
        }
        let player = self.affected_player(&proposal.event);
        let source = |candidate: &Candidate| candidate.id.0.map_or(player.into(), Thing::from);
        let mut options: Vec<Entity> = Vec::new();
        for entity in candidates.iter().map(|candidate| source(candidate).entity()) {
            if !options.contains(&entity) {
                options.push(entity);
            }
        }
        let same =
            |other: &Candidate| other.id.0 == candidates[0].id.0 || self.alike(source(&candidates[0]), source(other));
        let forced = (options.len() == 1 || candidates.iter().all(same)).then(|| Answer::Entities(vec![options[0]]));
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(0),
            Answer::Entities(named) => {
                let place = candidates.iter().position(|candidate| named[..] == [source(candidate).entity()]);
                place.ok_or(Cause::NotApplicable)
            }
            _ => Err(Cause::WrongKindOfAnswer),
        };
        let at = At(player, Some(self.affected(&proposal.event).entity()));
        let say = |&place: &usize| Answer::Entities(vec![source(&candidates[place]).entity()]);
        let chosen = self.ask(io, at, (Ask::Apply(options), forced), judge, say)?;
        // An answer names only the source, which may have two effects with different results.
        let rivals = (0..candidates.len()).filter(|&place| candidates[place].id.0 == candidates[chosen].id.0);
        let rivals: Vec<_> = rivals.filter_map(|place| Some((place, candidates[place].rival_name()?))).collect();
        let is_built_in = |(place, _): &(usize, _)| matches!(candidates[*place].effect, Applicable::Builtin(_));
        let can_differ = rivals.iter().any(is_built_in) || matches!(proposal.event, ProposedEvent::AddMana { .. });
        if rivals.len() < 2 || !can_differ || rivals.iter().all(|(place, _)| *place != chosen) {
            return Ok(chosen);
        }
        let (places, names): (Vec<_>, Vec<_>) = rivals.into_iter().unzip();
        Ok(places[self.pick_option(io, at, (0..).zip(names).collect())?])
    }

    /// Every amount of mana that a production can end as, in any order of its replacements (106.7).
    pub(crate) fn mana_outcomes(&self, proposal: &Proposal) -> Vec<Mana> {
        let ProposedEvent::AddMana { mana, .. } = proposal.event else { return Vec::new() };
        if !self.may_be_modified(&proposal.event) {
            return vec![mana];
        }
        let mut outcomes = Vec::new();
        let candidates = self.candidates(proposal, None).unwrap_or_default();
        for (place, candidate) in candidates.iter().enumerate() {
            // The order of equal effects makes no difference.
            let is_repeat = candidates[..place].iter().any(|earlier| earlier.is_worded_as(candidate));
            if !is_repeat {
                outcomes.extend(self.mana_after(proposal, candidate, &candidates));
            }
        }
        outcomes.sort();
        outcomes.dedup();
        if outcomes.is_empty() { vec![mana] } else { outcomes }
    }

    fn mana_after(&self, proposal: &Proposal, candidate: &Candidate, all: &[Candidate]) -> Vec<Mana> {
        let mut next = proposal.clone();
        next.applied.push(candidate.id);
        // Equal effects that say what the mana is come to no more than one of them does.
        if let Applicable::Written(Replacement { with: Replace::Produces(_) | Replace::ProducesType(_), .. }, ..) =
            candidate.effect
        {
            next.applied.extend(all.iter().filter(|other| other.is_worded_as(candidate)).map(|other| other.id));
        }
        if let (ProposedEvent::AddMana { mana, .. }, Applicable::Written(replacement, origin, event)) =
            (&mut next.event, &candidate.effect)
        {
            *mana =
                replaced_mana(&replacement.with, *mana, &Scope { event: Some(event), ..self.scope_in_force(origin) });
        }
        self.mana_outcomes(&next)
    }

    /// Applies the effects that replace something which is not a proposal, such as a step. It says whether it happens.
    #[inline(never)]
    pub(crate) fn survives_replacement(&mut self, io: Io, event: &Happening) -> Flow<bool> {
        for origin in self.index.in_force.clone() {
            let Continuous::Replace(replacement) = origin.effect else { continue };
            let cx = self.replacement_context(&origin, event);
            if self.scope_in_force(&origin).sees(&replacement.on, event)
                && (!replacement.optional || self.confirm(io, cx.at(cx.you), Ask::May(Description::Skip))?)
            {
                if replacement.once {
                    self.wear_shield(&origin, 0);
                }
                match &replacement.then {
                    Effect::Nothing => {}
                    Effect::SkipCombat => self.skip_combat(),
                    sequel => self.progress.after_skipping.push((sequel, cx)),
                }
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub(super) fn replaced_mana(with: &Replace, mana: Mana, scope: &Scope<'_>) -> Mana {
    match with {
        Replace::Nothing => Mana::NONE,
        Replace::Produces(instead) => *instead,
        Replace::ProducesType(kind) => Mana::of(*kind, mana.total()),
        Replace::Amount(new) => mana.times(scope.amount(new).checked_div(mana.total()).unwrap_or(0)),
        _ => mana,
    }
}
