//! Counters that go to or come from several things, or whose kind the text leaves open.

use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::Thing;
use crate::parser::Parser;
use crate::tidy::core_of;

impl Parser<'_> {
    /// "Any number of +1/+1 counters from among creatures you control". It also tells whether the text says "all".
    pub(super) fn counters_among(&mut self) -> Option<(Option<Counter>, Select, bool)> {
        let is_all = self.says_rather_than("all", "any number of")?;
        let kind = self.any_counter_kind()?;
        let holders = self.after("from among?", |p| p.aside(Self::permanents)).filter(|it| !it.is_single())?;
        Some((kind, holders.settled()?, is_all))
    }

    /// 122.5
    pub(super) fn gather_counters(&mut self) -> Option<Effect> {
        let (kind, from, is_all) = self.counters_among()?;
        let to = self.after("onto", Self::named_object).filter(Thing::is_single)?.select;
        let held = Value::Stat(Stat::Counters(kind), all(and([is(from.clone()), !is(to.clone())])));
        let amount = if is_all { None } else { Some(self.up_to(held)?) };
        Some(Effect::MoveCounters(from, to, kind, amount))
    }

    /// "Three +1/+1 counters among any number of creatures you control", which are picked as it resolves.
    pub(super) fn distribute_untargeted(&mut self) -> Option<Effect> {
        let (kind, amount) = self.some_counters()?;
        let holders = self.after("among any number of", Self::description)?.located()?;
        let holders = chosen(self.actor(), holders, Quantity::UpTo(amount.clone()));
        Some(Effect::PutCountersAmong(holders, kind, amount))
    }

    /// "Its +1/+1 counters on target creature", "this creature's counters on that token".
    pub(super) fn put_own_counters(&mut self) -> Option<Effect> {
        let from = if self.sees("its counters") {
            None
        } else if self.eat("its") {
            self.it()
        } else {
            self.aside(Self::this).filter(|_| self.eat("'s"))
        }?
        .select;
        let (kind, to) = (self.any_counter_kind()?, self.after("on", Self::named_object)?.select);
        Some(match kind {
            Some(kind) => Effect::PutCounters(to, kind, counters_on(from, kind)),
            None => Effect::CopyCounters(from, to),
        })
    }

    /// "A charge counter on this artifact or remove one from it".
    pub(super) fn put_or_remove(&mut self) -> Option<Effect> {
        let kind = self.after("a|an", Self::counter_kind)?;
        let holder = self
            .after("on", Self::named_object)
            .filter(|it| it.is_single() && self.eat("or remove one from it"))?
            .select;
        let options =
            vec![Effect::PutCounters(holder.clone(), kind, ONE), Effect::RemoveCounters(holder, Some(kind), Some(ONE))];
        Some(Effect::OneOf(self.actor(), options))
    }

    /// What bears counters whose kinds matter.
    fn bearers(&mut self) -> Option<Select> {
        match self.after("a|an", Self::description) {
            Some(any) => any.located().map(all),
            None => self.first(&[Self::target, Self::thing])?.settled(),
        }
    }

    /// "A counter on target permanent", after "choose".
    pub(super) fn choose_counter(&mut self) -> Option<Effect> {
        let bearers = self
            .after("a kind? of? counter on", Self::bearers)
            .filter(|_| self.line_has("of that kind") && !self.line_has("other"))?;
        self.notes.push(Note::CounterKind);
        Some(Effect::NameCounter(bearers))
    }

    /// "For each kind of counter on target permanent, ...".
    pub fn for_each_kind(&mut self) -> Option<Effect> {
        let bearers = self.after("for each kind of counter on", Self::bearers).filter(|_| self.eat(","))?;
        self.notes.push(Note::CounterKind);
        let effect = self.clauses()?;
        let [one] = core_of(&effect)[..] else { return None };
        Some(Effect::ForEachKind(bearers, Box::new(if matches!(one, Effect::May(..)) { effect } else { one.clone() })))
    }

    fn counter_of_that_kind(&mut self) -> Option<()> {
        self.expect("a|an|another additional? counter of that kind")?;
        self.recall(|note| matches!(note, Note::CounterKind).then_some(()))
    }

    pub(super) fn put_named_counter(&mut self) -> Option<Effect> {
        let other = self.after("your choice of", |p| p.some_counters().filter(|_| p.eat("or")));
        self.counter_of_that_kind()?;
        let holder = self.after("on", Self::permanents)?.settled()?;
        let other = other.map(|(kind, amount)| Effect::PutCounters(holder.clone(), kind, amount));
        let removal = self.eat("or remove one from it").then(|| Effect::RemoveNamedCounter(holder.clone()));
        let mut options: Vec<_> = other.into_iter().chain([Effect::PutNamedCounter(holder)]).chain(removal).collect();
        if options.len() == 1 { options.pop() } else { Some(Effect::OneOf(self.actor(), options)) }
    }

    pub(super) fn give_named_counter(&mut self) -> Option<Effect> {
        let holder = self.demonstrative()?.settled()?;
        self.counter_of_that_kind().map(|()| Effect::PutNamedCounter(holder))
    }
}
