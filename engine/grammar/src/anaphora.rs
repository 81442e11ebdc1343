//! What "it", "that player", "the rest", "that much" and "this way" refer to.
//!
//! Each noun phrase and instruction leaves a [`Note`]. A pronoun takes the latest one that fits, and fails if that
//! cannot be named in the language or if another in the same clause fits as well.

use super::build::*;
use super::nouns::{Noun, Thing};
use super::parser::{Context, Parser, Vars};
use super::words::Number;

/// How many variables an ability may have.
const VARIABLES: Var = 64;

#[derive(Clone, Debug)]
pub enum Note {
    Mention(Mention),
    /// What an instruction did, for "this way" and "the exiled card".
    Outcome(Outcome),
    /// The kind of counters of which a cost removed all.
    RemovedAll(Option<Counter>),
    /// What "that much" and "that many" stand for.
    Amount(Value),
    /// Cards that are being sorted out, for "from among them" and "the rest".
    Pool(Var, Noun),
    /// The instruction that "if you do" asks about, if it can be asked about.
    Action(Option<Var>),
    /// The source and recipient of damage, which "deals 4 damage instead" leaves out.
    Damage(Select, Select),
    /// What X stands for, and the variables that this reads.
    X(Value, Vars),
    /// The words "where X is", once read.
    Definition(Value, Vars),
    Duration(Duration),
    /// How far apart the two sides of a comparison are, for "the difference".
    Difference(Value),
    /// A word that can be voted for, and the variable with its number of votes.
    Ballot(String, Var),
    /// The keywords among which a player has chosen.
    Keywords(Vec<Keyword>),
    /// A kind of counter has been named, for "a counter of that kind".
    CounterKind,
    /// What "those tokens" are, where another number of them is made instead.
    Made(Box<Token>, Noun),
    /// Whether a player took up a "may".
    Option(Var),
    /// Which of several players did something.
    Doers(super::doers::Doers),
    /// The kind of the counters that a condition has counted, for "those counters".
    Counters(Option<Counter>),
    /// A half is rounded as later words say.
    Halved,
    /// The variable that is filled if the process is to be repeated.
    Again(Var),
    /// What a spell has to remember from when it was cast.
    AsCast(Condition),
    /// What this permanent would meld with.
    Partner(Filter),
    /// A variable to fill just before the instruction that is being read.
    Binding(Var, Box<Effect>),
    /// A library is shuffled, after which "the rest" cannot mean cards in it.
    Shuffle,
    /// Stands where a note has been used up.
    Spent,
}

#[derive(Clone, Debug)]
pub struct Mention {
    /// `None` if the language has no way to name it here.
    pub select: Option<Select>,
    pub noun: Noun,
    pub number: Number,
    pub clause: u16,
    /// Only "that ..." can refer to it, and "it" cannot.
    pub oblique: bool,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The verb's participle, such as "exiled".
    pub how: &'static str,
    pub select: Select,
    pub noun: Noun,
}

/// Whose targets a text that takes effect later has.
#[derive(Clone, Copy, PartialEq)]
pub enum Targets {
    Shared,
    Own,
}

/// Whether the selector means something only within the ability that the event triggered.
fn is_of_event(select: &Select) -> bool {
    match select {
        Select::Subject | Select::Other | Select::EventPlayer | Select::DefendingPlayer | Select::All(_) => true,
        Select::ControllerOf(inner) | Select::OwnerOf(inner) => is_of_event(inner),
        _ => false,
    }
}

fn is_of_target(select: &Select) -> bool {
    match select {
        Select::Target(_) | Select::Paid => true,
        Select::ControllerOf(inner) | Select::OwnerOf(inner) => is_of_target(inner),
        Select::Union(parts) => parts.iter().any(is_of_target),
        _ => false,
    }
}

impl Parser<'_> {
    pub fn new_var(&mut self) -> Option<Var> {
        let var = self.found.next_var;
        self.found.next_var += u8::from(var < VARIABLES);
        (var < VARIABLES).then_some(var)
    }

    pub fn each_var(&mut self) -> Option<Var> {
        self.new_var().inspect(|var| self.found.each_vars |= 1 << var)
    }

    /// Ends the reach of every "each ..." since a place in the notes.
    pub fn close_each(&mut self, place: usize) {
        for note in self.notes.iter_mut().skip(place) {
            if let Note::Mention(mention) = note {
                let mut root = mention.select.as_ref();
                while let Some(Select::ControllerOf(inner) | Select::OwnerOf(inner)) = root {
                    root = Some(inner);
                }
                match root {
                    Some(Select::Var(var)) if self.found.each_vars >> var & 1 == 1 => mention.select = None,
                    Some(Select::Actor) if self.context.several_actors => {}
                    Some(Select::Actor | Select::Candidate) => mention.select = None,
                    _ => {}
                }
            }
        }
    }

    /// Reads a part of a filter or pattern, where "it" cannot be the object that a static ability is changing.
    pub fn testing<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.within(Context { testing: true, ..self.context }, rule)
    }

    /// Records that something reads the variable, so that its `Let` is kept.
    pub fn read(&mut self, var: Var) -> Var {
        self.found.used |= 1 << var;
        var
    }

    pub fn is_read(&self, var: Var) -> bool {
        self.found.used >> var & 1 == 1
    }

    pub fn use_select(&mut self, select: &Select) {
        match select {
            Select::Var(var) => drop(self.read(*var)),
            Select::Actor => self.found.read_actor = true,
            Select::Paid => self.found.read_payment = true,
            Select::ControllerOf(inner) | Select::OwnerOf(inner) => self.use_select(inner),
            Select::Union(parts) => parts.iter().for_each(|part| self.use_select(part)),
            _ => self.found.read_event |= is_of_event(select),
        }
    }

    pub fn reach(&mut self, place: usize) {
        if place < self.cursor.sentence {
            self.found.reached = self.found.reached.max(Some(place));
        }
    }

    pub fn mention(&mut self, select: impl Into<Option<Select>>, noun: Noun, number: Number) {
        let (select, clause) = (select.into(), self.cursor.clause);
        self.notes.push(Note::Mention(Mention { select, noun, number, clause, oblique: false }));
    }

    pub fn mention_obliquely(&mut self, select: Select, noun: Noun, number: Number) {
        let (select, clause) = (Some(select), self.cursor.clause);
        self.notes.push(Note::Mention(Mention { select, noun, number, clause, oblique: true }));
    }

    /// From here on, pronouns know by another name what has been mentioned by the old one.
    pub fn rename_mentions(&mut self, old: &Select, new: &Select) {
        for note in &mut self.notes {
            if let Note::Mention(Mention { select: Some(select), .. }) = note
                && select == old
            {
                *select = new.clone();
            }
        }
    }

    /// The mentions so far, the latest first, with their places in the notes.
    pub fn mentions(&self) -> impl Iterator<Item = (usize, &Mention)> {
        self.notes.iter().enumerate().rev().filter_map(|(place, note)| match note {
            Note::Mention(mention) => Some((place, mention)),
            _ => None,
        })
    }

    /// Resolves a pronoun that can stand for the mentions that fit.
    pub fn refer(&mut self, fits: impl Fn(&Mention) -> bool) -> Option<Thing> {
        // An instant, or an artifact that deals damage, is seldom what the next sentence is about.
        let is_spell = self.source.is_spell() && !self.context.is_quoted();
        let is_minor = |mention: &Mention| {
            mention.select == Some(Select::This) && (is_spell || !mention.noun.may_be(Type::Creature))
        };
        let fitting = || self.mentions().filter(|(_, mention)| fits(mention));
        let (place, latest) =
            fitting().find(|(_, mention)| !(is_spell && is_minor(mention))).or_else(|| fitting().next())?;
        let is_rival = |other: &Mention| {
            other.clause == latest.clause
                && other.select != latest.select
                && other.noun.player == latest.noun.player
                && !is_minor(other)
        };
        require(!fitting().any(|(_, other)| is_rival(other)))?;
        require(!(self.context.testing && latest.select == Some(Select::Candidate)))?;
        let thing = Thing::new(latest.select.clone()?, latest.noun, latest.number);
        // The first mention in its present zone is what tells whether a sentence depends on an earlier, conditional one.
        let introduced = self
            .mentions()
            .filter(|(_, other)| other.select == latest.select && other.noun.zone == latest.noun.zone)
            .last();
        self.reach(introduced.map_or(place, |(place, _)| place));
        self.use_select(&thing.select);
        self.mention(thing.select.clone(), thing.noun, thing.number);
        Some(thing)
    }

    /// "It".
    pub fn it(&mut self) -> Option<Thing> {
        self.it_that(|_| true)
    }

    /// "It", among the objects that fit.
    pub fn it_that(&mut self, fits: impl Fn(&Mention) -> bool) -> Option<Thing> {
        self.refer(|m| m.noun.object && !m.oblique && m.number.agrees(Number::One) && fits(m))
    }

    /// Reads the object of a verb, where no pronoun stands for the verb's own subject.
    pub fn apart_from<T>(&mut self, subject: &[Filter], rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let is_subject = |mention: &Mention| mention.select.clone().is_some_and(|select| subject.contains(&is(select)));
        let places: Vec<_> =
            self.mentions().filter(|(_, mention)| is_subject(mention)).map(|(place, _)| place).collect();
        let hidden: Vec<_> =
            places.iter().map(|&place| std::mem::replace(&mut self.notes[place], Note::Spent)).collect();
        let result = self.attempt(rule);
        places.into_iter().zip(hidden).for_each(|(place, note)| self.notes[place] = note);
        result
    }

    /// "That player", "they" or "their".
    pub fn that_player(&mut self) -> Option<Thing> {
        self.refer(|m| m.noun.player && !m.noun.object)
    }

    /// The latest note that the function makes something of.
    pub fn recall<T>(&mut self, read: impl Fn(&Note) -> Option<T>) -> Option<T> {
        let (place, found) = self.notes.iter().enumerate().rev().find_map(|(at, note)| Some((at, read(note)?)))?;
        self.reach(place);
        Some(found)
    }

    /// Reads text that takes effect later, when the triggering event is no longer at hand, nor these targets if it
    /// has its own. Gives the instructions that keep those in variables, and what the rule made.
    pub fn detached<T>(
        &mut self,
        targets: Targets,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(Vec<Effect>, T)> {
        let mut kept: Vec<(Effect, Var)> = Vec::new();
        let mut copies = self.notes.clone();
        for note in &mut copies {
            let mut keep = |effect: Effect| {
                let var = kept.iter().find(|(known, _)| *known == effect).map(|(_, var)| *var);
                var.or_else(|| self.new_var().inspect(|var| kept.push((effect, *var))))
            };
            match note {
                Note::Mention(Mention { select: Some(select), .. }) | Note::Outcome(Outcome { select, .. })
                    if is_of_event(select) || (targets == Targets::Own && is_of_target(select)) =>
                {
                    *select = Select::Var(keep(Effect::Pick(select.clone()))?);
                }
                Note::Amount(value @ Value::EventAmount) => *value = Value::Var(keep(Effect::Compute(value.clone()))?),
                Note::Binding(..) => *note = Note::Spent,
                _ => {}
            }
        }
        let outer = std::mem::replace(&mut self.notes, copies);
        let result = rule(self);
        let inner = std::mem::replace(&mut self.notes, outer);
        let known = self.notes.len();
        self.notes.extend(inner.into_iter().skip(known));
        Some((kept.into_iter().map(|(effect, var)| bind(var, effect)).collect(), result?))
    }

    /// Reads a phrase whose nouns are not what the text goes on to talk about, such as an amount.
    pub fn aside<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.checkpoint();
        let result = rule(self)?;
        if self.targets.len() == start.targets {
            let mentions = self.notes.iter_mut().skip(start.notes).filter(|note| matches!(note, Note::Mention(_)));
            mentions.for_each(|note| *note = Note::Spent);
        }
        Some(result)
    }
}
