//! Whether an instruction could be carried out, as a cost or as an option (118.3, 608.2d).

use super::costs::{Bill, Outlay, Price, acted_on};
use crate::language::{Choice, Effect, KeywordAction, On, Select, Stat, Status, Value};
use crate::query::{Ghost, Scope, Searchable};
use crate::rules::choosing::Verb;
use crate::rules::is_legal;
use crate::rules::mana::{Claim, Reserved};
use crate::state::{Flags, Happening, Object, Reads, Ref, Thing, Things};
use crate::vocabulary::{Counter, Keyword, Zone};

/// Why an instruction would be carried out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Doing {
    /// 118.3: it must be possible in full.
    AsCost,
    /// 608.2d: something must come of it.
    AsOption,
}

impl Scope<'_> {
    /// 608.2d: whether an instruction is possible.
    pub(crate) fn can_do(&self, effect: &'static Effect, doing: Doing) -> bool {
        let as_cost = doing == Doing::AsCost;
        if acted_on(effect).is_none_or(|(what, _)| matches!(what, Select::Top(..))) {
            self.game.note_read(Reads::STATE);
        }
        match effect {
            // 701.24d: a library can be shuffled with none of the targets.
            Effect::Sequence(all) if let [Effect::Move(Select::Target(_), _), Effect::Shuffle(_)] = all[..] => true,
            Effect::Sequence(all)
                if !as_cost
                    && let [first, Effect::Shuffle(_)] = &all[..]
                    && first.contains(&|it| matches!(it, Effect::Move(Select::All(_), to) if to.random_order)) =>
            {
                true
            }
            Effect::Sequence(all) => all.first().is_none_or(|first| self.can_do(first, doing)),
            Effect::Let(_, inner) if acted_on(inner).is_none() => self.can_do(inner, doing),
            Effect::OneOf(_, all) | Effect::Together(all) => all.iter().any(|effect| self.can_do(effect, doing)),
            Effect::Each(who, inner) => {
                self.players(who).into_iter().any(|actor| Scope { actor, ..*self }.can_do(inner, doing))
            }
            Effect::Search(whose, choice, _) => {
                self.player(&choice.by).zip(self.player(whose)).is_some_and(|(by, of)| {
                    choice.from.domain().zones() != Zone::Library.into()
                        || !self.game.forbids(&Happening::new(On::Searches, by, of).with(self.you))
                })
            }
            // If that is undecided, paying will say so.
            Effect::Pay(_, cost) => {
                is_legal(self.can_pay(&Bill::new(&Price::of(cost), self, Outlay::Other))) != Ok(false)
            }
            Effect::Mill(who, count) => self
                .players(who)
                .iter()
                .all(|&player| self.game.seat(player).library.len() >= self.amount(count) as usize),
            Effect::GainLife(who, _) => {
                !self.players(who).iter().any(|&player| self.game.forbids(&Happening::by(On::GainsLife, player)))
            }
            Effect::Draw(who, count) => {
                self.players(who).iter().all(|&player| self.game.may_draw(player, self.amount(count)))
            }
            Effect::Designate(what, status @ (Status::Unlocked(_) | Status::Suspected)) => {
                self.objects(what).into_iter().any(|it| self.game.can_be_designated(it, *status))
            }
            Effect::Undesignate(what, status) => {
                self.objects(what).into_iter().any(|it| self.game.is_designated(it, *status))
            }
            // 303.4g.
            Effect::Move(what @ Select::Var(_), to)
                if to.zone == Zone::Battlefield && to.entry == Default::default() =>
            {
                self.current(what).into_iter().any(|thing| Verb::Enter.allows(self, thing))
            }
            // 701.43c.
            Effect::Performed(KeywordAction::Exert, Some(what)) => {
                self.objects(what).into_iter().any(|it| self.game.is_permanent(it))
            }
            Effect::Retarget(what) => self
                .current(what)
                .into_iter()
                .filter_map(|id| self.game.stack_item(id))
                .any(|item| item.targets().next().is_some()),
            Effect::Attach(what, to @ Select::Chosen(_)) => {
                let hosts = self.current(to);
                self.objects(what).into_iter().any(|it| hosts.iter().any(|&host| self.can_attach(it, host)))
            }
            Effect::Transform(what) | Effect::Destroy(what, _) | Effect::Attach(what, _) | Effect::CopyCard(what) => {
                !self.current(what).is_empty()
            }
            // 701.12a. With a target that has become illegal, the player is still asked and nothing comes of it.
            Effect::ExchangeControl(first, second) => {
                [first, second].into_iter().all(|it| matches!(it, Select::Target(_)) || !self.current(it).is_empty())
            }

            Effect::Enter(entry)
                if self.game.index.forbids & On::CountersPut(None).kinds() != 0
                    && let Some(arrival) = &self.context.arrival =>
            {
                let mut entering = self.context.trigger_event.subjects.iter().filter_map(|it| it.object());
                entering.all(|it| entry.counters.iter().all(|(kind, _)| self.game.can_enter_with(it, arrival, *kind)))
            }
            Effect::RemoveCountersAmong(what, kind, amount) => self.counters_among(what, *kind) >= self.amount(amount),
            Effect::Unattach(what) if !matches!(what, Select::Chosen(_)) => {
                self.objects(what).into_iter().any(|it| self.host_of(it).is_some())
            }
            Effect::RemoveCounters(what, kind, amount) if !matches!(what, Select::Chosen(_)) => {
                self.current(what).into_iter().any(|on| self.has_counters(on, *kind, amount.as_ref()))
            }
            _ => match acted_on(effect) {
                Some((Select::Chosen(choice), verb))
                    if choice.total.is_none() && !matches!(verb, Verb::Mark(_) | Verb::Other) =>
                {
                    let needed = self.bounds(&choice.count).0.max((!as_cost).into());
                    self.has_enough(choice, needed, |thing| verb.allows(self, thing))
                }
                Some((Select::Chosen(choice), verb)) if choice.is_by_count() && as_cost => {
                    let (least, most) = self.bounds(&choice.count);
                    least <= most
                        && self.has_enough(choice, least, |it| {
                            verb.allows(self, it) && self.can_pay_with_thing(effect, choice, it)
                        })
                }
                // Enough is reached without a look at the rest.
                Some((Select::Chosen(choice), verb)) if as_cost && let Some(mut owed) = self.total_needed(choice) => {
                    owed == 0
                        || self.any(&choice.from, |it| {
                            if verb.allows(self, it) && self.can_pay_with_thing(effect, choice, it) {
                                owed = owed.saturating_sub(self.worth(choice, it));
                            }
                            owed == 0
                        })
                }
                Some((Select::Chosen(choice), verb)) => {
                    let options = self.cost_options(effect, choice, verb, Reserved::nothing());
                    (as_cost || !options.is_empty()) && self.least_choice(choice, &options).is_some()
                }
                Some((Select::Top(of, count), _)) if as_cost => self
                    .players(of)
                    .iter()
                    .all(|&player| self.game.seat(player).library.len() >= self.amount(count) as usize),
                // "All" of nothing, such as an empty hand, can be discarded.
                Some((Select::All(_), verb)) if as_cost || verb == Verb::Discard => true,
                Some((what, verb)) => self.current(what).into_iter().any(|thing| verb.allows(self, thing)),
                None => true,
            },
        }
    }

    #[inline(always)]
    pub(super) fn has_enough(&self, choice: &Choice, mut needed: u32, counts: impl Fn(Thing) -> bool) -> bool {
        needed == 0
            || self.any(&choice.from, |thing| {
                needed -= u32::from(counts(thing));
                needed == 0
            })
    }

    pub(crate) fn cost_options(&self, effect: &Effect, choice: &Choice, verb: Verb, reserved: &Reserved) -> Things {
        let mut options = self.options(choice, verb);
        if verb == Verb::Untap {
            options.extend(self.tapped_once_used_for_mana(choice));
        }
        options.retain(|thing| {
            self.can_pay_with_thing(effect, choice, *thing)
                && thing.object().zip(Claim::of(verb)).is_none_or(|(object, claim)| !reserved.has(object.id, claim))
        });
        options
    }

    /// 601.2g: the permanents that would fit a choice once they have been tapped for mana, which comes first.
    #[cold]
    fn tapped_once_used_for_mana(&self, choice: &Choice) -> Things {
        let game = self.game;
        let would_fit = |&what: &Ref| {
            let object = &Object { flags: game[what.id].flags | Flags::TAPPED, ..game[what.id] };
            let ghost = Ghost::new(what, object, game.chars(what.id));
            Scope { ghost: Some(&ghost), ..*self }.matches(&choice.from, what.into())
        };
        let sources = game.permanents_of(self.actor).filter(|&id| game.mana_from_tapping(self.actor, id).is_some());
        sources.map(|id| game.refer(id)).filter(would_fit).map(Thing::from).collect()
    }

    #[inline]
    fn can_pay_with_thing(&self, effect: &Effect, choice: &Choice, thing: Thing) -> bool {
        let has_counters = match effect {
            Effect::RemoveCounters(_, kind, amount) => self.has_counters(thing, *kind, amount.as_ref()),
            _ => true,
        };
        let is_crewing = matches!(choice.total, Some((Stat::CrewPower, ..)));
        has_counters && !(is_crewing && self.game.forbids(&Happening::new(On::TapsFor(Keyword::Crew), self.you, thing)))
    }

    fn has_counters(&self, on: Thing, kind: Option<Counter>, amount: Option<&Value>) -> bool {
        amount.is_none_or(|amount| self.stat(Stat::Counters(kind), on) >= self.value(amount))
    }

    /// The total that a choice has to reach, if that is all that it asks.
    fn total_needed(&self, choice: &Choice) -> Option<u32> {
        let is_plain = choice.slots.is_empty() && choice.distinct.is_none() && choice.shared.is_none();
        choice.total.as_ref().filter(|_| is_plain).and_then(|_| self.worth_needed(choice))
    }

    pub(super) fn counters_among(&self, holders: &Select, kind: Option<Counter>) -> u32 {
        let held = self.current(holders).into_iter().map(|on| self.stat(Stat::Counters(kind), on));
        held.map(i32::unsigned_abs).fold(0, u32::saturating_add)
    }
}
