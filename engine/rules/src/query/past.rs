//! Things as they were: last known information (608.2h), and effects that look back in time (608.2i).

use std::collections::BTreeSet;

use super::{Ghost, Scope, Tense};
use crate::PlayerId;
use crate::language::{Compare, Condition, Filter, On, Pattern, Relation, Select, Value};
use crate::state::{Flags, Happening, Reads, Ref, Thing, Things, Unmasked};
use crate::vocabulary::Zone;

/// Whether it counts this turn's events.
fn is_tally(value: &Value) -> bool {
    matches!(value, Value::Times(_) | Value::TimesSince(..) | Value::Total(_))
}

impl Scope<'_> {
    /// Whether an earlier event fits, as its chief party was then. The filters still speak of the scope's own event.
    #[inline]
    pub(super) fn recalls(&self, pattern: &Pattern, event: &Happening) -> bool {
        pattern.on.kinds() & event.on.kinds() != 0
            && self.kind_fits(pattern.on, event)
            && self.recalls_parties(pattern, event)
    }

    fn recalls_parties(&self, pattern: &Pattern, event: &Happening) -> bool {
        if pattern.on == On::Casts && self.is_own_casting(pattern, event) {
            return false;
        }
        let describes_a_party = !matches!((&pattern.subject, &pattern.other), (Filter::Any, Filter::Any));
        let Some(then) = describes_a_party.then(|| self.game.witness_of(event)).flatten() else {
            return self.parties_fit(pattern, event, self.event);
        };
        let spell = (then.object.zone == Some(Zone::Stack)).then(|| self.last_on_stack(then.what.into())).flatten();
        let picks = spell.map_or(&[][..], |spell| &spell.picks);
        let x = spell.and_then(|_| self.game.casting_of(then.what)?.x).unwrap_or(0);
        let ghost = Ghost { what: then.what, object: &then.object, chars: then.chars(), casting: None, x, picks };
        Scope { ghost: Some(&ghost), ..*self }.parties_fit(pattern, event, self.event)
    }

    /// To a permanent, the spell that it was is not "another spell".
    fn is_own_casting(&self, pattern: &Pattern, event: &Happening) -> bool {
        let Some(this) = self.this else { return false };
        let is_of_this_card = |it: &Happening| {
            it.subject.and_then(Thing::object).is_some_and(|spell| spell.id == this.id && spell.stamp < this.stamp)
        };
        let last_casting = || self.game.history.iter().rfind(|it| it.on == On::Casts && is_of_this_card(it));
        is_of_this_card(event)
            && pattern.subject.conjuncts().contains(&!Filter::Is(Select::This))
            && self.facts(this).object.zone == Some(Zone::Battlefield)
            && self.game.casting_of(this).is_some()
            && last_casting().is_some_and(|last| last.subject == event.subject)
    }

    /// See [`Select::Earlier`].
    pub(super) fn earlier_parties(&self, pattern: &Pattern, party: fn(&Happening) -> Option<Thing>) -> Things {
        self.read(Reads::of_events(pattern.on.kinds()));
        let mut seen = BTreeSet::new();
        let events = self.game.history.iter().filter(|event| self.recalls(pattern, event));
        events.filter_map(party).filter(|&party| seen.insert(party)).collect()
    }

    /// See [`Select::Formerly`].
    pub(super) fn formerly(&self, select: &Select) -> Things {
        let was_in_play = |it: Ref| matches!(self.facts(it).object.zone, Some(Zone::Battlefield | Zone::Stack));
        let before = |thing: Thing| {
            let now = thing.object().filter(|&now| !was_in_play(now))?;
            self.context.moved.iter().find(|&&(old, new)| new == now && was_in_play(old)).map(|&(old, _)| old.into())
        };
        let mut things: Things = self.named(select).into_iter().map(|thing| before(thing).unwrap_or(thing)).collect();
        things.dedup();
        things
    }

    /// 608.2h: a card that the ability has moved from a graveyard to a hidden zone is read as it was in the graveyard.
    pub(super) fn before_hiding(&self, thing: Thing) -> Thing {
        let zone = |it: Ref| self.facts(it).object.zone;
        let hid_it = |&&(old, new): &&(Ref, Ref)| {
            thing == new.into()
                && zone(old) == Some(Zone::Graveyard)
                && matches!(zone(new), Some(Zone::Hand | Zone::Library))
        };
        self.context.moved.iter().find(hid_it).map_or(thing, |&(old, _)| old.into())
    }

    /// 708.12: a face-down permanent that the ability has revealed is read as its card.
    #[inline]
    pub(super) fn as_revealed(&self, thing: Thing) -> Thing {
        let mut revealed = self.game.sight.unmasked.iter().filter(|it| it.by == self.this && self.probe.is_none());
        let is_it = |it: &&Unmasked| thing == it.permanent.into() && self.game.flagged(it.permanent, Flags::FACE_DOWN);
        revealed.find(is_it).map_or(thing, |it| it.card.into())
    }

    /// Calls `visit` on those of the anchor's things that matched the rest of the filter, as [`Scope::any`] does.
    pub(super) fn search_the_past(
        &self,
        filter: &Filter,
        anchor: &Select,
        visit: &mut dyn FnMut(Thing) -> bool,
    ) -> bool {
        let past = Scope { tense: Tense::Past, ..*self };
        let tests = filter.conjuncts().iter().filter(|test| !matches!(test, Filter::Is(it) if it == anchor));
        self.named(anchor).into_iter().any(|thing| tests.clone().all(|test| past.matches(test, thing)) && visit(thing))
    }

    /// What was attached to a permanent as it left. For one that is still there, nothing.
    pub(super) fn last_attached_to(&self, host: Thing) -> &[Ref] {
        host.object().and_then(|host| self.game.facts(host).detail).map_or(&[], |detail| &detail.attached)
    }

    /// Whether the filter names a permanent that has left with this attached to it.
    pub(super) fn was_attached(&self, object: Ref, host: &Filter) -> bool {
        let Filter::Is(hosts) = host else { return false };
        self.known(hosts).into_iter().any(|host| self.last_attached_to(host).contains(&object))
    }

    /// The things to copy, by last known information. An Aura that has outlasted its host last enchanted nothing.
    pub fn originals(&self, of: &Select) -> Things {
        let aura = self.this.filter(|_| *of == Select::Host).and_then(|this| self.game.facts(this).detail);
        if aura.is_some_and(|last| last.outlasted_host && last.host.is_some_and(|host| !self.context.mentions(host))) {
            return Things::new();
        }
        self.known(of)
    }

    /// The things among which the greatest value is looked for.
    pub(super) fn contenders(&self, of: &Select, value: &Value) -> Things {
        let mut things = self.known(of);
        if let Select::All(filter) = of
            && matches!(filter.conjuncts(), [Filter::Player | Filter::Opponent, ..])
            && is_tally(value)
        {
            things.extend(self.losers(filter));
        }
        things
    }

    /// The things that are gone and still count as matching.
    pub fn departed(&self, filter: &Filter) -> Things {
        match filter.conjuncts() {
            [Filter::Player | Filter::Opponent, tests @ ..] => self.departed_players(filter, tests),
            _ => self.departed_attachments(filter),
        }
    }

    /// 800.4i: what has happened to a player this turn counts after they have left the game.
    fn departed_players(&self, filter: &Filter, tests: &[Filter]) -> Things {
        let is_history = |test: &Filter| match test {
            Filter::Where(it) => matches!(&**it, Condition::Compare(value, Compare::AtLeast, _) if is_tally(value)),
            _ => false,
        };
        if tests.iter().any(is_history) { self.losers(filter) } else { Things::new() }
    }

    /// The players that match and have left the game.
    fn losers(&self, filter: &Filter) -> Things {
        let seats = (0..self.game.players.len() as u8).map(PlayerId);
        seats.filter(|&it| self.game.seat(it).lost && self.player_matches(filter, it)).map(Thing::from).collect()
    }

    /// For a filter such as "Aura attached to it": those that matched as that permanent left, and have left too.
    fn departed_attachments(&self, filter: &Filter) -> Things {
        let hosts = filter.conjuncts().iter().find_map(|test| match test {
            Filter::Related(Relation::AttachedTo, host) if let Filter::Is(hosts) = &**host => Some(hosts),
            _ => None,
        });
        let Some(hosts) = hosts else { return Things::new() };
        let past = Scope { tense: Tense::Past, ..*self };
        let attached = self.known(hosts).into_iter().flat_map(|host| self.last_attached_to(host));
        attached.filter(|&&it| !self.game.is_live(it) && past.matches(filter, it.into())).map(|&it| it.into()).collect()
    }

    /// See [`Condition::CausedBy`].
    pub(super) fn is_caused_by(&self, pattern: &Pattern) -> bool {
        let Some(item) = self.named(&Select::Subject).first().and_then(|&it| self.game.stack_item(it)) else {
            return false;
        };
        let (cause, watched) = (&item.context.trigger_event, item.trigger.map_or(&[][..], |it| &it.on));
        let is_cause = |event: &&Happening| {
            watched.iter().any(|on| self.kind_fits(on.on, event))
                && [event.subject, event.arrived.map(Thing::from)]
                    .iter()
                    .flatten()
                    .any(|it| cause.subjects.contains(it))
        };
        self.game.history.iter().skip(cause.after as usize).filter(is_cause).any(|event| self.recalls(pattern, event))
    }
}
