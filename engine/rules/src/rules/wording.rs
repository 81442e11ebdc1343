//! Effects and abilities in words for the journal, with the names and numbers that they have in this game.

use std::cell::RefCell;

use crate::interface::{Gloss, Named, Subject, Wording};
use crate::language::{
    Body, Change, Condition, Continuous, Duration, Filter, Fires, Known, NextTime, On, Pattern, Replace, Replacement,
    Rule, Select, Triggered, Value, Words,
};
use crate::query::Scope;
use crate::state::{Context, Game, Move, Note, Pick, Ref, StackItem, Thing};
use crate::vocabulary::{Step, Zone};

/// Collects the players and objects that a text names.
pub(crate) struct Names<'a> {
    game: &'a Game,
    subjects: RefCell<Vec<Subject>>,
}

impl Names<'_> {
    /// What stands for a thing in the text. Every player hears it, so a hidden card goes unnamed, and one that has been
    /// hidden since has only the name that it had in the open.
    pub fn of(&self, thing: Thing) -> String {
        let game = self.game;
        if let Some(object) = thing.object().filter(|object| game.seers(object.id).is_some()) {
            let (Named(_, name), zone) = (game.named(object), game.facts(object).object.zone);
            return match zone {
                Some(Zone::Battlefield) if name.is_empty() => "a face-down permanent".into(),
                Some(zone) if !zone.is_hidden() && !name.is_empty() => name.into_owned(),
                _ => "a hidden card".into(),
            };
        }
        let mut subjects = self.subjects.borrow_mut();
        subjects.push(game.subject(thing));
        Wording::placeholder(subjects.len() - 1)
    }
}

/// When the instructions that are being worded are carried out.
#[derive(Clone, Copy)]
enum Time<'a> {
    /// Now, on these objects, which fixes every number (611.2c).
    Changing(&'a [Ref]),
    /// From now on, with the parties of the event that has triggered the ability.
    Ruling,
    /// At an event that is still to come, and that has parties of its own.
    Later,
    /// The same, and with targets of its own.
    LaterWithTargets,
}

/// What is fixed by now of what an ability speaks of.
struct Fixed<'a> {
    scope: Scope<'a>,
    context: &'a Context,
    names: &'a Names<'a>,
    time: Time<'a>,
    /// The size of a prevention shield, which is worked out as it begins (615.7).
    shield: Option<&'a Value>,
}

impl Fixed<'_> {
    fn is_fixed(&self, select: &Select) -> bool {
        match select {
            Select::This => self.context.this.is_some_and(|this| self.names.game.seers(this.id).is_none()),
            Select::You | Select::Actor | Select::Var(_) | Select::Paid | Select::NamedPlayer | Select::Granter => true,
            Select::Target(_) => !matches!(self.time, Time::LaterWithTargets),
            Select::Subject | Select::Other | Select::EventPlayer | Select::Host => {
                matches!(self.time, Time::Changing(_) | Time::Ruling)
            }
            Select::ControllerOf(of) | Select::OwnerOf(of) => self.is_fixed(of),
            _ => false,
        }
    }
}

impl Known for Fixed<'_> {
    fn number(&self, value: &Value) -> Option<i32> {
        let is_bound = match value {
            Value::X => self.context.x.is_some(),
            Value::Var(var) => self.context.vars.get(usize::from(*var)).is_some_and(|done| done.did),
            _ => self.shield.is_some_and(|size| std::ptr::eq(size, value)),
        };
        let Time::Changing(objects) = self.time else { return is_bound.then(|| self.scope.value(value)) };
        let mut each = objects.iter().map(|&object| self.scope.about(object).value(value));
        each.next().filter(|first| each.all(|other| other == *first))
    }

    fn names(&self, select: &Select) -> Option<Vec<String>> {
        let things = self.is_fixed(select).then(|| self.scope.traced(select)).filter(|things| !things.is_empty())?;
        Some(things.into_iter().map(|thing| self.names.of(thing)).collect())
    }

    fn players_among(&self, select: &Select) -> Option<Vec<String>> {
        let things = self.is_fixed(select).then(|| self.scope.traced(select))?;
        let players: Vec<_> = things.iter().copied().filter(|thing| thing.player().is_some()).collect();
        (1..things.len()).contains(&players.len()).then(|| players.into_iter().map(|it| self.names.of(it)).collect())
    }

    fn is_player(&self, select: &Select) -> bool {
        (*select == Select::Host || self.is_fixed(select)) && Sorted(self.scope).is_player(select)
    }

    fn named(&self) -> Option<String> {
        self.scope.namings().next().map(|naming| self.names.game.naming_text(&naming))
    }
}

/// Knows no names, but knows which of the things that an ability speaks of are players.
struct Sorted<'a>(Scope<'a>);

impl Known for Sorted<'_> {
    fn is_player(&self, select: &Select) -> bool {
        matches!(self.0.known(select)[..], [Thing::Player(_)])
    }
}

/// Whether it only alters how one object enters. That happens once, so the effect's duration is of no account.
fn is_for_one_entry(replacement: &Replacement) -> bool {
    matches!(replacement.with, Replace::Entering(_))
        && matches!(
            replacement.on.subject.anchor(),
            Some(Select::This | Select::Subject | Select::Var(_) | Select::Target(_))
        )
}

impl Game {
    pub(crate) fn wording(&self, write: impl FnOnce(&Names<'_>) -> String) -> Wording {
        let names = Names { game: self, subjects: RefCell::default() };
        let text = write(&names);
        Wording::new(text, names.subjects.into_inner())
    }

    fn fixed<'a>(&'a self, context: &'a Context, names: &'a Names<'a>, time: Time<'a>) -> Fixed<'a> {
        Fixed { scope: self.scope(context), context, names, time, shield: None }
    }

    /// What happens to each of the objects, and for how long.
    pub(crate) fn word_changes(&self, cx: &Context, objects: &[Ref], changes: &[Change], lasts: &Duration) -> Wording {
        self.wording(|names| {
            let changes = changes.words_given(&self.fixed(cx, names, Time::Changing(objects)));
            format!("{changes} {}", self.word_duration(cx, names, lasts))
        })
    }

    /// How long a change to the rules or a replacement effect lasts, and what it does.
    pub(crate) fn word_rule(&self, cx: &Context, effect: &Continuous, lasts: &Duration) -> Wording {
        self.wording(|names| {
            let known = match effect {
                Continuous::Replace(replacement) => {
                    let shield = replacement.with.capacity();
                    Fixed { shield, ..self.fixed(cx, names, Time::Later) }
                }
                Continuous::Rule(Rule::CostsMore(..) | Rule::CostsLess(..) | Rule::Tax(..)) => {
                    self.fixed(cx, names, Time::Later)
                }
                _ => self.fixed(cx, names, Time::Ruling),
            };
            let duration = match (effect, lasts) {
                (Continuous::Replace(it), Duration::EndOfTurn) if is_for_one_entry(it) => "this time".into(),
                _ => self.word_duration(cx, names, lasts),
            };
            match effect {
                Continuous::Rule(Rule::Forbid(event)) if self.concerns_nobody(cx, event) => {
                    format!("{duration}, a restriction applies to nobody")
                }
                _ => format!("{duration}, {}", effect.words_given(&known)),
            }
        })
    }

    /// Whether an event has to be about the results of an earlier instruction, and none of them can take that part.
    fn concerns_nobody(&self, cx: &Context, event: &Pattern) -> bool {
        let results = |party: &Filter| {
            party.anchor().filter(|it| matches!(it, Select::Var(_))).map(|it| self.scope(cx).known(it))
        };
        results(&event.subject).is_some_and(|things| things.is_empty())
            || results(&event.player).is_some_and(|things| things.iter().all(|thing| thing.player().is_none()))
    }

    /// Which main phase begins, if it comes after the turn's second (505.1b).
    pub(crate) fn word_step(&self, step: Step) -> Wording {
        if step != Step::Main2 {
            return Wording::default();
        }
        let earlier = self.history.iter().filter(|it| it.on == On::Begins(step) && it.player == Some(self.turn.active));
        let Some(extra) = earlier.count().checked_sub(1) else { return Wording::default() };
        self.wording(|_| format!("{} main phase", ["third", "fourth", "fifth"].get(extra).unwrap_or(&"another")))
    }

    pub(crate) fn word_duration(&self, cx: &Context, names: &Names<'_>, lasts: &Duration) -> String {
        lasts.words_given(&self.fixed(cx, names, Time::Ruling))
    }

    /// Something that happens at a later event. `body` is what it puts on the stack, if it does.
    pub(crate) fn word_later(&self, cx: &Context, names: &Names<'_>, what: &dyn Words, body: Option<&Body>) -> String {
        let has_targets = body.is_some_and(|body| body.modes.iter().any(|mode| !mode.targets.is_empty()));
        what.words_given(&self.fixed(cx, names, if has_targets { Time::LaterWithTargets } else { Time::Later }))
    }

    /// A delayed trigger and, unless it simply triggers once, how often and for how long it can.
    pub(crate) fn word_delayed(&self, cx: &Context, trigger: &Triggered, fires: &Fires) -> Wording {
        self.wording(|names| {
            let words: &dyn Words = if *fires == Fires::Once { &NextTime(trigger) } else { trigger };
            let text = self.word_later(cx, names, words, Some(&trigger.body));
            match fires {
                Fires::Once => format!("\"{text}\""),
                _ => format!("\"{text}\" ({})", fires.words_given(&self.fixed(cx, names, Time::Ruling))),
            }
        })
    }

    /// The kind of an ability on the stack. One of the game's own has no source to go by, so its text is given too.
    pub(crate) fn gloss_of(&self, item: &StackItem) -> Gloss {
        let mut gloss = Gloss::default();
        gloss.ability = item.id.object().is_none().then_some((item.kind, item.tag.keyword));
        if let (None, Some(trigger)) = (item.context.this, item.trigger) {
            gloss.wording =
                self.wording(|names| format!("\"{}\"", self.word_later(&item.context, names, trigger, None)));
        }
        gloss
    }

    /// Whether a card is exiled face down, and until what.
    pub(crate) fn word_exile(&self, change: &Move) -> Wording {
        let Some(arrival) = change.arrival.as_ref().filter(|_| change.to == Zone::Exile) else {
            return Wording::default();
        };
        self.wording(|names| {
            let until = arrival.notes.iter().filter_map(|note| match note {
                Note::ExiledUntilGone(jailer, _) => {
                    Some(format!("until {} leaves the battlefield", names.of((*jailer).into())))
                }
                _ => None,
            });
            arrival.face_down.map(|_| "face down".to_owned()).into_iter().chain(until).collect::<Vec<_>>().join(", ")
        })
    }

    /// The text of an ability that leaves the stack without a sign of what it would have done.
    pub(crate) fn quote_ability(&self, id: Thing) -> Wording {
        let text = self.stack_item(id).and_then(|item| Some(self.word_body(item.body?, &item.context)));
        self.wording(|_| text.map(|text| format!("it says \"{text}\"")).unwrap_or_default())
    }

    fn word_body(&self, body: &Body, cx: &Context) -> String {
        body.words_given(&Sorted(self.scope(cx)))
    }

    /// 603.4.
    pub(crate) fn word_failed_condition(&self, cx: &Context, condition: &Condition) -> Wording {
        self.wording(|names| format!("it needs that {}", condition.words_given(&self.fixed(cx, names, Time::Later))))
    }

    /// Adds to the beginning of a resolution that nothing came of it. No event says which ability it was, so that is told.
    pub(crate) fn report_idleness(&mut self, ability: Option<&Body>, cx: &Context) {
        let ability = ability.map(|body| self.word_body(body, cx));
        // A draw from an empty library is no event, and yet something has come of it.
        let is_idle = self.players.iter().all(|player| !player.drew_from_nothing);
        let Some(noted) = self.journal.last_mut().filter(|_| is_idle) else { return };
        let text = &mut noted.event.gloss.get_or_insert_default().wording.text;
        *text = match ability {
            _ if !text.is_empty() => format!("{text}, and nothing happens"),
            Some(ability) => format!("nothing comes of \"{ability}\""),
            None => "nothing happens".into(),
        };
    }

    /// 608.2b: what has become of the targets that are no longer legal.
    pub(crate) fn word_illegal_targets(&self, id: Thing, legal: &[Pick]) -> Wording {
        let targets = self.stack_item(id).into_iter().flat_map(StackItem::targets);
        let illegal = targets.filter(|target| Pick::all_targets(legal).all(|other| other != *target));
        self.wording(|names| {
            let fate = |target| if self.exists(target) { "is no longer a legal target" } else { "is gone" };
            illegal.map(|target| format!("{} {}", names.of(target), fate(target))).collect::<Vec<_>>().join(", ")
        })
    }
}
