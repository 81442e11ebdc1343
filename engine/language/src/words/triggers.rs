//! Triggered abilities, delayed ones included.

use super::abilities::works_in;
use super::english::{Clause, Phrase, Sense, list, ordinal, present, run_on, spaced, when};
use super::events::{place_in_turn, step_noun};
use super::nouns::{Article, Sort};
use super::referents::{Parties, Reader};
use crate::{Batching, Body, Filter, Fires, On, Pattern, Select, Triggered};

/// Whether a trigger goes on triggering.
#[derive(Clone, Copy, PartialEq)]
enum Recurrence {
    EachTime,
    NextTime,
}

impl Reader<'_> {
    pub fn triggered(&mut self, trigger: &Triggered) -> String {
        run_on(self.trigger(trigger, Recurrence::EachTime, Self::body))
    }

    pub fn triggered_next_time(&mut self, trigger: &Triggered) -> String {
        run_on(self.trigger(trigger, Recurrence::NextTime, Self::body))
    }

    pub fn delayed(&mut self, trigger: &Triggered, fires: &Fires) -> Clause {
        let (recurrence, period) = match fires {
            Fires::Once => (Recurrence::NextTime, None),
            Fires::OnceWithin(duration) => (Recurrence::NextTime, Some(duration)),
            Fires::EachTimeWithin(duration) => (Recurrence::EachTime, Some(duration)),
            Fires::EachTimeUnlessWaiting => (Recurrence::EachTime, None),
        };
        let period = period.map(|duration| format!("{},", self.duration(duration))).unwrap_or_default();
        let sentences = self.trigger(trigger, recurrence, Self::inner_body);
        let proviso = if *fires == Fires::EachTimeUnlessWaiting {
            "unless a spell of this name has set this up for you,"
        } else {
            ""
        };
        Clause::open(spaced([proviso, &period, &sentences.join("; ")]))
    }

    pub fn fires(&mut self, fires: &Fires) -> String {
        match fires {
            Fires::Once => "once".into(),
            Fires::EachTimeUnlessWaiting => "each time".into(),
            Fires::OnceWithin(duration) => format!("once, {}", self.duration(duration)),
            Fires::EachTimeWithin(duration) => format!("each time, {}", self.duration(duration)),
        }
    }

    /// Its main sentence, and then any remarks.
    fn trigger(
        &mut self,
        trigger: &Triggered,
        recurrence: Recurrence,
        read: fn(&mut Self, &Body) -> String,
    ) -> Vec<String> {
        let Triggered { on, state, condition, body, zones, batching, once_each_turn, acts_once_each_turn, at_once } =
            trigger;
        let (events, parties): (Vec<_>, Vec<_>) = on.iter().map(|pattern| self.cause(pattern, *batching)).unzip();
        let mut causes = alternatives(&events);
        causes.extend(state.as_ref().map(|state| self.holds(state)));
        let is_own_move =
            on.iter().all(|it| matches!(it.on, On::Moves { .. }) && it.subject == Filter::Is(Select::This));
        let opening = match (&on[..], recurrence) {
            (_, Recurrence::EachTime) if *at_once => format!("as {}", list(causes, "or")),
            (_, Recurrence::NextTime) if *at_once => format!("just as {} next time", list(causes, "or")),
            ([pattern], _)
                if state.is_none()
                    && let Some(moment) = self.moment(pattern, recurrence) =>
            {
                moment
            }
            (_, Recurrence::NextTime) => format!("the next time {}", list(causes, "or")),
            (_, Recurrence::EachTime) => {
                format!("{} {}", if is_own_move { "when" } else { "whenever" }, list(causes, "or"))
            }
        };
        let mut parties = parties.into_iter().reduce(common).unwrap_or_default();
        if on.iter().any(Pattern::is_step_of_host) {
            parties.subject = Some(Phrase::one(format!("that {}", self.host.head), &self.host.head));
        }
        if trigger.is_only_on_casting() {
            parties.other = Some(Phrase::one("what that spell targeted as it was cast", "object"));
        }
        let (condition, body) =
            self.with_parties(parties, |reader| (reader.proviso(", if", condition), read(reader, body)));
        let limit = when(*once_each_turn, "this triggers only once each turn");
        let done = when(*acts_once_each_turn, "once that is done, this doesn't trigger again that turn");
        let sentences = [spaced([&opening, &condition, ",", &body]), works_in(*zones), limit.into(), done.into()];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect()
    }

    /// "At the beginning of your upkeep", if the pattern is the beginning of a step.
    fn moment(&mut self, pattern: &Pattern, recurrence: Recurrence) -> Option<String> {
        let Pattern { on: On::Begins(step), subject: Filter::Any, other: Filter::Any, player, only, singly: _ } =
            pattern
        else {
            return None;
        };
        let step = step_noun(*step).trim_start_matches("beginning of ");
        let step = spaced([when(recurrence == Recurrence::NextTime, "next"), step]);
        let step = match (player, recurrence) {
            (Filter::Any | Filter::Player, Recurrence::NextTime) => format!("the {step}"),
            (_, Recurrence::NextTime) => self.described(player, Sort::Player, Article::A).owning(&step),
            (_, Recurrence::EachTime) => self.players(player).owning(&step),
        };
        let only = match place_in_turn(pattern) {
            Some(place) => format!("(if it is the {} such of its turn)", ordinal(place)),
            None => self.with_parties(
                Parties { player: Some(Phrase::one("that player", "player")), ..Parties::default() },
                |reader| reader.proviso("while", only),
            ),
        };
        Some(spaced(["at the beginning of", &step, &only]))
    }

    /// An event, with "one or more" for the parties of which several at a time count once.
    fn cause(&mut self, pattern: &Pattern, batching: Batching) -> (Clause, Parties) {
        let (articles, remark) = match if pattern.singly { Batching::Each } else { batching } {
            Batching::Each => ([Article::A, Article::A], ""),
            Batching::Once => ([Article::Several, Article::Several], "(once for all at a time)"),
            Batching::PerSubject => ([Article::A, Article::Several], ""),
            Batching::PerOther => ([Article::Several, Article::A], ""),
            Batching::PerUnit => ([Article::A, Article::A], "(once for each one)"),
            Batching::PerPlayer => ([Article::Several, Article::Several], "(once for each player)"),
        };
        let (event, parties) = self.event_with(pattern, articles);
        let is_plain = batching == Batching::Once && event.statement().contains("one or more");
        (event.followed_by(when(!is_plain, remark)), parties)
    }
}

/// The events as statements, each without its subject if that is the one before's.
fn alternatives(events: &[Clause]) -> Vec<String> {
    let earlier = std::iter::once(None).chain(events.iter().map(Clause::subject));
    let say = |(event, earlier): (&Clause, Option<&str>)| match &event.lead {
        Some((subject, verb)) if earlier == Some(&subject.text) => {
            spaced([&present(verb, subject.person, Sense::Holds), &event.rest])
        }
        Some(_) | None => event.statement(),
    };
    events.iter().zip(earlier).map(say).collect()
}

/// What the parties are called when either of two events may have happened.
fn common(one: Parties, other: Parties) -> Parties {
    let either = |one: Option<Phrase>, other: Option<Phrase>| match (one, other) {
        (Some(one), Some(other)) if one.text != other.text => {
            Some(Phrase { text: format!("{one} (or {other})"), ..one })
        }
        (one, other) => one.or(other),
    };
    Parties {
        subject: either(one.subject, other.subject),
        other: either(one.other, other.other),
        player: either(one.player, other.player),
        amount: one.amount,
    }
}
