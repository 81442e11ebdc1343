//! Whether a whole cost can be paid, when its parts and its mana compete for the same objects (601.2g, 601.2h).

use super::costs::{Bill, acted_on, choice_in};
use super::feasibility::Doing;
use crate::interface::Cause;
use crate::language::{Choice, Compare, CostPart, Effect, Rebate, Select};
use crate::limits::{self, Limit};
use crate::query::{Scope, Searchable};
use crate::rules::choosing::Verb;
use crate::rules::mana::{Claim, Demand, Reserved, Sacrifices, Unattended};
use crate::rules::{Denied, Fuel, Why, is_legal};
use crate::state::{Context, Game, Nature, Thing, Things};
use crate::vocabulary::Zone;

impl Bill {
    /// 601.2h: the bill with its choice of cards in a graveyard put off until all else is paid, if the cards that the
    /// payment itself puts there may be wanted for that.
    #[inline]
    pub(super) fn deferring(&self, scope: &Scope<'_>) -> Option<Self> {
        let (place, choice) = self.parts.iter().enumerate().rev().find_map(|(place, part)| match choice_in(part)? {
            (_, choice, Verb::Move) if choice.from.domain().zones() == Zone::Graveyard.into() => Some((place, choice)),
            _ => None,
        })?;
        let mut owed = scope.worth_needed(choice)?;
        let is_at_hand = owed == 0
            || scope.any(&choice.from, |card| {
                owed = owed.saturating_sub(scope.worth(choice, card));
                owed == 0
            });
        let is_wanted = !is_at_hand || self.parts[..place].iter().any(|part| scope.may_bury(part));
        (self.late.is_none() && is_wanted).then(|| {
            let mut bill = self.clone();
            bill.late = Some(bill.parts.remove(place));
            bill
        })
    }
}

impl Scope<'_> {
    pub(crate) fn can_pay(&self, bill: &Bill) -> Result<(), Denied> {
        self.can_pay_as_listed(bill)?;
        if bill.is_abridged { Err(limits::REPEATED_COST.into()) } else { Ok(()) }
    }

    #[inline]
    fn can_pay_as_listed(&self, bill: &Bill) -> Result<(), Denied> {
        if bill.parts.is_empty() && !bill.is_unpayable {
            return self.can_pay_mana(bill, &bill.reserved);
        }
        if let [CostPart::Do(effect)] = bill.parts[..]
            && bill.mana.is_zero()
            && !bill.is_unpayable
            && bill.reserved.claims.is_empty()
            && bill.reserved.draws.is_empty()
        {
            return Ok(self.can_do(effect, Doing::AsCost).then_some(()).ok_or(Cause::TooLittleToPayWith)?);
        }
        if let Some(branches) = bill.branches(self) {
            let mut result = Err(Cause::TooLittleToPayWith.into());
            for (_, bill) in &branches {
                match is_legal(self.can_pay(bill)) {
                    Ok(true) => return Ok(()),
                    Ok(false) => {}
                    Err(limit) => result = Err(limit.into()),
                }
            }
            return result;
        }
        let deferring = bill.deferring(self);
        let bill = deferring.as_ref().unwrap_or(bill);
        match self.choice_apart(bill) {
            Some(apart) => Ok(apart.map(drop)?),
            None => self.arrange(bill, &mut Vec::new()),
        }
    }

    /// What the rest of a bill takes, if it calls for one choice and no way to make that can make the rest harder to
    /// pay. It is an error if the bill cannot be paid.
    pub(super) fn choice_apart(&self, bill: &Bill) -> Option<Result<Reserved, Why>> {
        let mut choices = bill.choices();
        let (_, choice, verb) = choices.next()?;
        let is_simple = choice.is_by_count() && Claim::of(verb) == Some(Claim::Take) && bill.late.is_none();
        // With delve or convoke, the choice may take what would have stood in for mana.
        if !is_simple || choices.next().is_some() || bill.has_rebate() || self.is_helped(bill.outlay) {
            return None;
        }
        let reserved = self.reserve(bill, &[]).ok()?;
        let has_mana = self.counts_up_to(bill, &reserved, Sacrifices::Barred)?;
        let is_free = |thing: Thing| thing.object().is_some_and(|it| !reserved.has(it.id, Claim::Take));
        let is_enough =
            self.has_enough(choice, self.bounds(&choice.count).0, |it| is_free(it) && verb.allows(self, it));
        Some(match (is_enough, has_mana) {
            (false, _) => Err(Cause::TooLittleToPayWith.into()),
            (_, false) => Err(Cause::TooLittleMana.into()),
            _ => Ok(reserved),
        })
    }

    /// Completes `picks`, the objects for each part that chooses some, in a way that leaves the mana payable.
    pub(super) fn arrange(&self, bill: &Bill, picks: &mut Vec<Things>) -> Result<(), Denied> {
        let given = picks.len();
        match self.pick_the_first(bill, picks) {
            Err(Denied::Illegal(why)) if given < bill.choices().count() => {
                picks.truncate(given);
                if bill.parts.iter().any(|part| matches!(part, CostPart::Rebate(Rebate::ForEach(_))))
                    && self.give_up_more(bill, picks)?
                {
                    return Ok(());
                }
                let search = Arrangement { scope: self, bill, fuel: Fuel::new(limits::COST_OBJECTS) };
                Ok(search.next_part(picks)?.then_some(()).ok_or(why)?)
            }
            result => result,
        }
    }

    /// Completes `picks` with the first objects that suit each part, which nearly always works.
    fn pick_the_first(&self, bill: &Bill, picks: &mut Vec<Things>) -> Result<(), Denied> {
        for (effect, choice, verb) in bill.choices().skip(picks.len()) {
            let options = self.plain_first(self.cost_options(effect, choice, verb, &self.reserve(bill, picks)?));
            let plain = options.partition_point(|&thing| !self.game.makes_mana(thing));
            let first = (plain..=options.len()).find_map(|end| self.least_choice(choice, &options[..end]));
            picks.push(first.ok_or(Cause::TooLittleToPayWith)?);
        }
        self.can_pay_with(bill, picks)
    }

    /// Makes the last choice of a bill ever larger, since each object takes something off the mana. What has to be
    /// sacrificed for its own mana goes last.
    fn give_up_more(&self, bill: &Bill, picks: &mut Vec<Things>) -> Result<bool, Limit> {
        let [(effect, choice, verb)] = bill.choices().skip(picks.len()).collect::<Vec<_>>()[..] else {
            return Ok(false);
        };
        let Ok(reserved) = self.reserve(bill, picks) else { return Ok(false) };
        let mut options = self.cost_options(effect, choice, verb, &reserved);
        let just_taps =
            |thing: Thing| thing.object().is_some_and(|it| !self.game.chars(it.id).roles.taps_for.is_empty());
        options.sort_by_key(|&thing| (self.game.makes_mana(thing), !just_taps(thing)));
        for size in 1..=options.len().min(self.bounds(&choice.count).1 as usize) {
            picks.push(options[..size].into());
            if is_legal(self.can_pay_with(bill, picks))? {
                return Ok(true);
            }
            picks.pop();
        }
        Ok(false)
    }

    /// What makes no mana is tried first.
    fn plain_first(&self, mut options: Things) -> Things {
        options.sort_by_key(|&thing| self.game.makes_mana(thing));
        options
    }

    /// Whether a bill can be paid with these objects for all of its parts.
    fn can_pay_with(&self, bill: &Bill, picks: &[Things]) -> Result<(), Denied> {
        if picks.len() > 1 && self.spoils_a_pick(bill, picks) {
            return Err(Cause::TooLittleToPayWith.into());
        }
        let (reserved, rebated) = (self.reserve_all(bill, picks)?, bill.rebated(self, picks));
        let paid = self.can_pay_mana(rebated.as_ref().unwrap_or(bill), &reserved);
        // With no mana to pay, what is missing is an object for the part that is put off.
        paid.map_err(|denied| {
            denied.map(|why| if bill.mana.is_zero() { Cause::TooLittleToPayWith.into() } else { why })
        })
    }

    /// 601.2h: whether an object, by giving up counters for one part, stops being what another part has to take.
    #[cold]
    fn spoils_a_pick(&self, bill: &Bill, picks: &[Things]) -> bool {
        let parts = || bill.parts.iter().filter_map(|&part| Some((part, choice_in(part)?))).zip(picks);
        let mut removals = parts().filter(|((_, (effect, ..)), _)| matches!(effect, Effect::RemoveCounters(..)));
        removals.any(|((removal, _), drained)| {
            let mut takers = parts().filter(|((_, (.., verb)), _)| Claim::of(*verb) == Some(Claim::Take));
            takers.any(|((_, (_, choice, _)), taken)| {
                // With counters of several kinds, the player may have a harmless one to give.
                let mut both = taken.iter().filter(|it| drained.contains(it) && self.counters(**it).len() == 1);
                both.any(|&it| {
                    let trial = self.after_paying(&[removal], vec![drained.clone()]);
                    trial.is_some_and(|trial| !Scope { game: &trial, ..*self }.matches(&choice.from, it))
                })
            })
        })
    }

    /// A copy of the game in which some parts of a cost have been paid.
    fn after_paying(&self, parts: &[&'static CostPart], picks: Vec<Things>) -> Option<Game> {
        let (Self { this, you, actor, grant, .. }, mut trial) = (*self, self.game.sketch());
        let mut cx = Context { this, you, actor, grant, x: Some(self.x), ..self.context.clone() };
        trial.pay_parts(&mut Unattended, &mut cx, parts, picks).is_ok().then_some(trial)
    }

    /// What the parts and their objects take, with what must be left or found for a part that is put off.
    pub(super) fn reserve_all(&self, bill: &Bill, picks: &[Things]) -> Result<Reserved, Why> {
        let mut reserved = self.reserve(bill, picks)?;
        if let Some((effect, choice, verb)) = bill.late.and_then(choice_in) {
            let mut present = self.cost_options(effect, choice, verb, &reserved);
            present.sort_by_key(|&card| std::cmp::Reverse(self.worth(choice, card)));
            let mut owed = self.worth_needed(choice).unwrap_or(0).saturating_sub(self.buried_for(choice, bill, picks));
            let mut count = 0;
            for worth in present.iter().map(|&card| self.worth(choice, card)).filter(|&worth| worth > 0) {
                (count, owed) = (count + usize::from(owed > 0), owed.saturating_sub(worth));
            }
            // Where a total is to be reached, one card is not as good as another.
            present.truncate(if choice.total.is_some() { count } else { usize::MAX });
            reserved.demands.push(Demand::among(present, Claim::Take, count as u32));
            reserved.lacking = (owed > 0).then_some((choice, owed));
        }
        Ok(reserved)
    }

    /// What a card counts for in a choice: one, or what it adds to the total.
    pub(crate) fn worth(&self, choice: &Choice, card: Thing) -> u32 {
        choice.total.as_ref().map_or(1, |(stat, ..)| self.stat(*stat, card).max(0).unsigned_abs())
    }

    /// What the cards of a choice must be worth together, if that is all that it asks of them.
    pub(super) fn worth_needed(&self, choice: &Choice) -> Option<u32> {
        match (&choice.total, self.bounds(&choice.count)) {
            (Some((_, Compare::AtLeast, total)), (0, u32::MAX)) => Some(self.amount(total)),
            (_, (least, _)) => choice.is_by_count().then_some(least),
        }
    }

    /// Whether paying a part could put a card into a graveyard for another part to take.
    fn may_bury(&self, part: &CostPart) -> bool {
        let CostPart::Do(effect) = part else { return false };
        let is_card = |thing: Thing| thing.object().is_some_and(|it| self.game[it.id].nature == Nature::Card);
        match acted_on(effect) {
            Some((Select::Chosen(choice), Verb::Sacrifice | Verb::Discard)) => self.any(&choice.from, is_card),
            Some((what, Verb::Sacrifice | Verb::Discard)) => self.current(what).into_iter().any(is_card),
            // 601.2h: what comes from a library is paid last, too late for another part.
            _ => false,
        }
    }

    /// The worth that a choice gains as the parts of a bill are paid, in a copy of the game.
    fn buried_for(&self, choice: &Choice, bill: &Bill, picks: &[Things]) -> u32 {
        if !bill.parts.iter().any(|part| self.may_bury(part)) {
            return 0;
        }
        let Some(trial) = self.after_paying(&bill.parts, picks.to_vec()) else { return 0 };
        let after = Scope { game: &trial, ..*self };
        let is_new = |card: &Thing| card.object().is_some_and(|it| it.stamp > self.game.progress.clock);
        after.options(choice, Verb::Move).into_iter().filter(is_new).map(|card| after.worth(choice, card)).sum()
    }
}

/// The search for the objects of a cost.
struct Arrangement<'a> {
    scope: &'a Scope<'a>,
    bill: &'a Bill,
    fuel: Fuel,
}

impl Arrangement<'_> {
    fn next_part(&self, picks: &mut Vec<Things>) -> Result<bool, Limit> {
        let Self { scope, bill, .. } = *self;
        let Some((effect, choice, verb)) = bill.choices().nth(picks.len()) else {
            return is_legal(scope.can_pay_with(bill, picks));
        };
        let Ok(reserved) = scope.reserve(bill, picks) else { return Ok(false) };
        let options = scope.plain_first(scope.cost_options(effect, choice, verb, &reserved));
        picks.push(Things::new());
        let found = self.extend((choice, verb), picks, &options)?;
        if !found {
            picks.pop();
        }
        Ok(found)
    }

    /// Adds some of the open options to the last pick. Of options that are alike, only the first need be left out.
    fn extend(&self, part: (&Choice, Verb), picks: &mut Vec<Things>, open: &[Thing]) -> Result<bool, Limit> {
        self.fuel.burn()?;
        let (scope, last, (min, max)) = (self.scope, picks.len() - 1, self.scope.bounds(&part.0.count));
        let size = picks[last].len() as u32;
        if size >= min && scope.within_total(part.0, &picks[last]).is_ok() {
            return self.next_part(picks);
        }
        if size >= max || !self.has_hope(part, picks, open) {
            return Ok(false);
        }
        for (place, &option) in open.iter().enumerate() {
            if open[..place].iter().all(|&earlier| !scope.game.alike(earlier, option)) {
                picks[last].push(option);
                if self.extend(part, picks, &open[place + 1..])? {
                    return Ok(true);
                }
                picks[last].pop();
            }
        }
        Ok(false)
    }

    /// Whether the mana can be paid so as to leave enough objects for what is still to be chosen. Where parts only
    /// count their objects, that keeps the search from ever going far down a wrong way.
    fn has_hope(&self, (choice, verb): (&Choice, Verb), picks: &[Things], open: &[Thing]) -> bool {
        let (Self { scope, bill, .. }, chosen) = (self, &picks[picks.len() - 1]);
        let is_bounded = choice.total.as_ref().is_some_and(|(_, compare, _)| *compare != Compare::Equal)
            && choice.slots.is_empty()
            && choice.distinct.is_none()
            && choice.shared.is_none();
        if is_bounded && scope.least_choice(choice, &[&chosen[..], open].concat()).is_none() {
            return false;
        }
        let Ok(mut reserved) = scope.reserve(bill, picks) else { return false };
        let missing = scope.bounds(&choice.count).0.saturating_sub(chosen.len() as u32);
        let later = bill.choices().skip(picks.len()).map(|(effect, choice, verb)| {
            (scope.cost_options(effect, choice, verb, &reserved), verb, scope.bounds(&choice.count).0)
        });
        let parts = [(open.into(), verb, missing)].into_iter().chain(later);
        let demands: Vec<_> =
            parts.filter_map(|(options, verb, count)| Some(Demand::among(options, Claim::of(verb)?, count))).collect();
        reserved.demands.extend(demands);
        if bill.has_rebate() {
            return Demand::can_all_be_met(&reserved.demands);
        }
        // Not knowing is no reason to give up hope.
        is_legal(scope.can_pay_mana(bill, &reserved)) != Ok(false)
    }
}
