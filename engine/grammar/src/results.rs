//! The results of instructions: how they are bound, and what "this way", "that much" and "the rest" read of them.

use super::anaphora::{Note, Outcome};
use super::build::*;
use super::nouns::{Description, Noun, Thing};
use super::parser::Parser;
use super::words::Number;

/// The participles of the instructions that can be said to put something into a zone.
const MOVES: [&str; 7] =
    ["put", "put onto the battlefield", "returned", "milled", "destroyed", "discarded", "sacrificed"];

impl Outcome {
    /// Its objects as a noun means them: "creature exiled this way" is the permanent, and "creature card" the card.
    pub fn meant_by(&self, described: &Description) -> Select {
        // What a cost has tapped may have left since.
        let has_left =
            described.implied.is_some() && (self.noun.zone != described.implied || self.select == Select::Paid);
        if has_left { Select::Formerly(Box::new(self.select.clone())) } else { self.select.clone() }
    }
}

impl Parser<'_> {
    /// What the latest instruction with this participle acted on.
    pub fn outcome(&mut self, how: &str) -> Option<Outcome> {
        let outcome = self.recall(|note| match note {
            Note::Outcome(outcome) if outcome.how == how => Some(outcome.clone()),
            _ => None,
        })?;
        self.use_select(&outcome.select);
        Some(outcome)
    }

    /// What all of the instructions with this participle acted on, as in "the chosen cards".
    pub fn outcomes(&mut self, how: &str) -> Option<Outcome> {
        let latest = self.outcome(how)?;
        let mut selects: Vec<Select> = Vec::new();
        for note in &self.notes {
            if let Note::Outcome(outcome) = note
                && outcome.how == how
                && outcome.noun.object == latest.noun.object
                && !selects.contains(&outcome.select)
            {
                selects.push(outcome.select.clone());
            }
        }
        let select = union(selects);
        self.use_select(&select);
        Some(Outcome { select, ..latest })
    }

    /// Whether the text has exiled something, and has just returned it to the battlefield.
    pub fn has_blinked(&self) -> bool {
        let mut outcomes =
            self.notes.iter().rev().filter_map(|it| if let Note::Outcome(done) = it { Some(done) } else { None });
        outcomes.next().is_some_and(|done| done.how == "returned" && done.noun.zone == Some(Zone::Battlefield))
            && outcomes.any(|done| done.how == "exiled")
    }

    /// What the instructions so far have put into a zone.
    pub fn arrivals(&mut self, zone: Zone) -> Option<Outcome> {
        let arrived = |note: &Note| match note {
            Note::Outcome(done) if done.noun.object && done.noun.zone == Some(zone) && MOVES.contains(&done.how) => {
                Some(done.clone())
            }
            _ => None,
        };
        let latest = self.recall(arrived)?;
        let select = union(
            self.notes.iter().filter_map(arrived).map(|done| done.select).filter(|it| *it != Select::Paid).collect(),
        );
        self.use_select(&select);
        require(latest.select != Select::Paid).map(|()| Outcome { select, ..latest })
    }

    /// Takes a participle such as "destroyed" or "put into a graveyard", and finds the instruction.
    pub fn participle(&mut self) -> Option<Outcome> {
        let how = self.pick(&[("put onto the battlefield", "put onto the battlefield"), ("dealt damage", "damaged")]);
        let how = how.or_else(|| self.take(Some))?;
        self.outcomes(how)
    }

    /// The amount of the latest instruction with this participle.
    pub fn outcome_amount(&mut self, how: &str) -> Option<Value> {
        if let Select::Var(var) = self.outcome(how)?.select { Some(Value::Var(var)) } else { None }
    }

    /// "That much" or "that many".
    pub fn that_amount(&mut self) -> Option<Value> {
        let value = self.recall(|note| if let Note::Amount(value) = note { Some(value.clone()) } else { None })?;
        match value {
            Value::Var(var) => drop(self.read(var)),
            _ => self.found.read_event = true,
        }
        Some(value)
    }

    /// "If you do".
    pub fn did(&mut self) -> Option<Condition> {
        let var = self.recall(|note| if let Note::Action(var) = note { Some(*var) } else { None })??;
        Some(Condition::Did(self.read(var)))
    }

    /// The cards being sorted out that no instruction has dealt with yet.
    pub fn rest_of_pool(&mut self) -> Option<(Filter, Noun)> {
        let place = self.notes.iter().rposition(|note| matches!(note, Note::Pool(..)))?;
        let Note::Pool(pool, noun) = self.notes[place] else { return None };
        require(!self.notes[place..].iter().any(|note| matches!(note, Note::Shuffle)))?;
        self.reach(place);
        let mut parts = vec![Filter::Is(Select::Var(self.read(pool)))];
        for at in place + 1..self.notes.len() {
            if let Note::Outcome(Outcome { select: Select::Var(var), noun: Noun { object: true, .. }, .. }) =
                self.notes[at]
            {
                parts.push(!Filter::Is(Select::Var(self.read(var))));
            }
        }
        Some((and(parts), noun))
    }

    /// Binds an instruction's result, so that later words can refer to what it did.
    pub fn record(&mut self, how: &'static str, noun: Noun, effect: Effect) -> Option<(Var, Effect)> {
        let var = self.new_var()?;
        self.notes.push(Note::Outcome(Outcome { how, select: Select::Var(var), noun }));
        Some((var, bind(var, effect)))
    }

    /// Makes an instruction's amount what "that many" means. A fixed amount gives way to one that can vary.
    pub fn offer_amount(&mut self, var: Var, fixed: bool) {
        // After one "that many", a second means the same.
        if !(fixed || self.sentence_had("many|much")) || !self.notes.iter().any(|note| matches!(note, Note::Amount(_)))
        {
            self.notes.push(Note::Amount(Value::Var(var)));
        }
    }

    /// Builds an instruction that acts on a thing. `zone` is where that takes it, if it moves.
    pub fn act(
        &mut self,
        how: &'static str,
        thing: &Thing,
        zone: Option<Zone>,
        make: impl FnOnce(Select) -> Effect,
    ) -> Option<Effect> {
        let effect = self.distribute(thing, make);
        let noun = zone.map_or(thing.noun, |zone| thing.noun.moved_to(zone));
        let whole_pool =
            self.notes.iter().any(|note| matches!(note, Note::Pool(var, _) if thing.select == Select::Var(*var)));
        if let (true, None, Select::Var(pool)) = (whole_pool, zone, &thing.select) {
            // Showing all of the cards sets none of them aside.
            let (_, effect) = self.record(how, noun, effect)?;
            self.notes.push(Note::Pool(*pool, noun));
            return Some(effect);
        }
        let (var, effect) = self.record(how, noun, effect)?;
        let number = if thing.each.is_some() { Number::Many } else { thing.number };
        let select = match &thing.select {
            // "They" are also those that could not be destroyed.
            Select::All(_) if zone.is_none() || how == "destroyed" => Select::Var(self.pin(thing.select.clone())?),
            Select::All(_) | Select::Chosen(_) | Select::Top(..) | Select::Bottom(..) => Select::Var(var),
            Select::Union(parts) if parts.iter().any(|part| matches!(part, Select::All(_) | Select::Chosen(_))) => {
                Select::Var(var)
            }
            named => named.clone(),
        };
        // A description gives way to the things that were found for it.
        let unnamed = |note: &Note| matches!(note, Note::Mention(m) if m.select.is_none() && m.noun == thing.noun);
        if let Some(note) = thing.note.and_then(|place| self.notes.get_mut(place)).filter(|note| unnamed(note)) {
            *note = Note::Spent;
        }
        if number != Number::One {
            let fixed = matches!(&thing.select, Select::Chosen(c) if matches!(c.count, Quantity::Exactly(Value::N(_))));
            self.offer_amount(var, fixed);
        }
        if matches!(thing.select, Select::Top(..)) {
            self.notes.push(Note::Pool(var, noun));
        }
        self.mention(select, noun, number);
        Some(effect)
    }

    /// The instruction for all of the things at once, or for one at a time if "each ..." was followed by "its".
    pub fn distribute(&mut self, thing: &Thing, make: impl FnOnce(Select) -> Effect) -> Effect {
        match thing.each.filter(|var| self.is_read(*var)) {
            Some(var) => {
                Effect::Together(vec![Effect::ForEach(var, thing.select.clone(), Box::new(make(Select::Var(var))))])
            }
            None => make(thing.select.clone()),
        }
    }

    /// A variable that holds what is selected just before the instruction that is being read.
    pub fn pin(&mut self, select: Select) -> Option<Var> {
        require(!self.context.is_static())?;
        let var = self.new_var()?;
        self.notes.push(Note::Binding(var, Box::new(Effect::Pick(select))));
        Some(var)
    }

    /// As [`Self::pin`], for a variable that is sure to be read.
    pub fn pinned(&mut self, select: Select) -> Option<Select> {
        self.pin(select).map(|var| Select::Var(self.read(var)))
    }

    /// Takes the bindings that have been asked for since a place in the notes.
    pub fn bindings_since(&mut self, place: usize) -> Vec<Effect> {
        let pending = self.notes.iter_mut().skip(place).filter(|note| matches!(note, Note::Binding(..)));
        let taken = pending.map(|note| std::mem::replace(note, Note::Spent));
        taken
            .filter_map(|note| if let Note::Binding(var, effect) = note { Some(bind(var, *effect)) } else { None })
            .collect()
    }
}
