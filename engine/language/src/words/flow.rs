//! Instructions that hold others: sequences, branches, loops and options.

use super::english::{Clause, Person, Phrase, list, spaced, times};
use super::referents::{Outcome, Parties, Reader, Success};
use crate::{Condition, CostPart, Effect, Select, Value, Var};

impl Reader<'_> {
    pub fn effect(&mut self, effect: &Effect) -> Clause {
        Clause::joined(self.steps(effect), ", then")
    }

    /// A clause for each instruction, in order.
    pub fn steps(&mut self, effect: &Effect) -> Vec<Clause> {
        match effect {
            Effect::Nothing => Vec::new(),
            Effect::Sequence(all) => all.iter().flat_map(|step| self.steps(step)).collect(),
            Effect::Let(var, inner)
                if let Effect::Compute(value) = &**inner
                    && let Some(letter) = self.letter_of(*var) =>
            {
                vec![self.compute(value, Some(letter))]
            }
            Effect::Let(var, inner) => {
                let steps = self.steps(inner);
                self.bind(*var, self.outcome.clone());
                steps
            }
            Effect::Pick(select) if self.has_a_name(select) => {
                self.outcome = Outcome::same_as(self.things(select));
                Vec::new()
            }
            Effect::If(Condition::Compare(Value::N(left), compare, Value::N(right)), yes, no) => {
                self.steps(if compare.holds(*left, *right) { yes } else { no })
            }
            Effect::If(Condition::Always, yes, _) => self.steps(yes),
            Effect::ForEach(var, one, inner)
                if self.has_a_name(one)
                    && self.things_of_each_player(one).is_none()
                    && let one = self.things(one)
                    && one.person != Person::Many =>
            {
                self.bind(*var, Outcome::same_as(one));
                self.steps(inner)
            }
            Effect::Repeat(Value::N(1), inner) => self.steps(inner),
            Effect::Each(who, inner) if **inner == Effect::Nothing && self.has_a_name(who) => Vec::new(),
            Effect::Each(Select::You, inner) => self.acting(&Select::You, &self.you(), |reader| reader.steps(inner)),
            other => {
                self.outcome = Outcome::unremarkable();
                self.instructions += 1;
                vec![self.instruction(other)]
            }
        }
    }

    /// Whether the things can be mentioned later in the same words as now.
    fn has_a_name(&self, select: &Select) -> bool {
        match select {
            Select::Target(group) => self.targets.get(usize::from(*group)).is_none_or(|it| it.first.is_none()),
            Select::ControllerOf(of) | Select::OwnerOf(of) => self.has_a_name(of),
            Select::All(_) | Select::Chosen(_) | Select::Top(..) | Select::Bottom(..) | Select::Union(_) => false,
            _ => true,
        }
    }

    /// Gives a number a letter, which is a new one unless its variable has had one.
    pub fn compute(&mut self, value: &Value, letter: Option<String>) -> Clause {
        let (number, letter) = (self.number(value), letter.unwrap_or_else(|| self.letter()));
        self.outcome = Outcome::unremarkable().amounting_to(&letter).succeeding_if(Success::Set(letter.clone()));
        Clause::plain(format!("let {letter} be {number}"))
    }

    /// One way that a branch can go. If that is only to pick something, it has to be said.
    fn arm(&mut self, effect: &Effect) -> Clause {
        match effect {
            Effect::Pick(things) if self.has_a_name(things) => self.instruction(effect),
            _ => self.effect(effect),
        }
    }

    pub fn together(&mut self, all: &[Effect]) -> Clause {
        let clauses: Vec<_> = all.iter().map(|effect| self.effect(effect)).collect();
        let open = clauses.last().is_some_and(|last| last.open);
        Clause { open, ..Clause::joined(clauses, "and at the same time") }
    }

    /// What the players do, each as the actor.
    pub fn each(&mut self, who: &Select, read: impl FnOnce(&mut Self) -> Clause) -> Clause {
        let players = super::things::as_players(self.things(who)).severally();
        let known = self.variables_so_far();
        let (actor, clause) = self.acting(who, &players, |reader| (reader.actor(), read(reader)));
        if players.is_each() {
            self.share_out(known);
        }
        match clause.lead {
            Some((subject, verb)) if subject.text == actor.text => Clause { lead: Some((players, verb)), ..clause },
            Some(_) | None if players.text == actor.text => clause,
            Some(_) | None => Clause::open(format!("for {players}: {}", clause.instruction())),
        }
    }

    pub fn for_each(&mut self, var: Var, things: &Select, inner: &Effect) -> Clause {
        let things = self.things_of_each_player(things).unwrap_or_else(|| self.things(things));
        if let Effect::Let(last, pick) = inner
            && **pick == Effect::Pick(Select::Var(var))
        {
            self.bind(*last, Outcome::of("last", &things.head, Person::One));
            return self.actor().does("note", format!("the last of {things}"));
        }
        self.bind(var, Outcome::of("current", &things.head, Person::One));
        let each = if things.is_each() { things.clone() } else { things.clone().severally() };
        let steps = self.steps(inner);
        // A loop that only sorts things into variables has no instruction to tell.
        let clause = if steps.is_empty() {
            self.actor().does("note", format!("{each} in turn"))
        } else {
            Clause::open(format!("for {each}, {}", Clause::joined(steps, ", then").instruction()))
        };
        self.outcome = self.outcome.clone().repeated();
        if let Some(Success::Took { player, .. }) = &mut self.outcome.success
            && matches!(things.head.as_str(), "player" | "opponent")
        {
            *player = Phrase::new("any one of them", Person::One, "player");
        }
        clause
    }

    pub fn repeat(&mut self, count: &Value, inner: &Effect) -> Clause {
        let count = self.constant(count).map_or_else(|| format!("{} times", self.term(count)), times);
        Clause::open(format!("do this {count}: {}", self.effect(inner).instruction()))
    }

    pub fn branch(&mut self, condition: &Condition, yes: &Effect, no: &Effect) -> Clause {
        if let (Condition::Did(_), Effect::Reflexive(body), Effect::Nothing) = (condition, yes, no) {
            return Clause::open(format!("when {}, {}", self.holds(condition), self.inner_body(body)));
        }
        let (condition, first) = (self.holds(condition), self.arm(yes));
        if *no == Effect::Nothing {
            return Clause::open(format!("if {condition}, {}", first.instruction()));
        }
        let has_branch = yes.contains(&|part| matches!(part, Effect::If(..)));
        let first = if has_branch { first.closed() } else { first.instruction() };
        let (offered, otherwise) = (self.outcome.clone(), self.arm(no));
        // Where one branch offers what the other simply does, "if you do" is about that.
        if matches!(yes, Effect::May(..)) {
            self.outcome = offered;
        }
        Clause::open(format!("if {condition}, {first}; otherwise, {}", otherwise.instruction()))
    }

    /// An option of the actor's, which "if you do" may then be about.
    fn option(&mut self, deed: String) -> Clause {
        self.options += 1;
        let success = Success::Took { player: self.actor(), option: self.options, deed: deed.clone() };
        self.outcome = self.outcome.clone().succeeding_if(success);
        self.actor().does("may", deed)
    }

    pub fn may(&mut self, inner: &Effect) -> Clause {
        let actor = self.actor();
        let mut steps = match inner {
            Effect::Pick(things) => vec![actor.clone().does("choose", self.acts_on("chosen", things))],
            inner => self.steps(inner),
        };
        // The actor's later steps are part of the option, so they go on from "may" too.
        for step in steps.iter_mut().skip(1).filter(|_| actor.person != Person::You) {
            if let Some(deed) = step.deed_of(&actor) {
                *step = Clause { lead: None, rest: deed, open: step.open };
            }
        }
        let clause = Clause::joined(steps, ", then");
        let deed = match &clause.lead {
            _ if let Some(deed) = clause.deed_of(&actor) => deed,

            Some((subject, verb)) if *verb != "may" => spaced(["have", &subject.text, verb, &clause.rest]),
            Some(_) | None => format!("do this: {}", clause.instruction()),
        };
        Clause { open: clause.open, ..self.option(deed) }
    }

    pub fn may_pay(&mut self, cost: &[CostPart]) -> Clause {
        let deed = self.payment(cost);
        self.outcome = Outcome::of("paid", "object", Person::Many);
        self.option(deed)
    }

    pub fn one_of(&mut self, all: &[Effect]) -> Clause {
        let each: Vec<_> = all.iter().map(|effect| self.effect(effect)).collect();
        let actor = self.actor();
        let deed = |it: Clause| match (it.deed_of(&actor), it.open) {
            (Some(deed), false) => format!("to {deed}"),
            (Some(deed), true) => format!("to [{deed}]"),
            (None, _) => format!("that [{}]", it.statement()),
        };
        let each = list(each.into_iter().map(deed), "or");
        actor.does("choose", format!("either {each}"))
    }

    pub fn divided(&mut self, group: u8, inner: &Effect) -> Clause {
        let amount = self.targets.get(usize::from(group)).and_then(|targets| targets.divided.clone());
        let (subject, amount) = (self.things(&Select::Target(group)), amount.unwrap_or_else(|| "that amount".into()));
        let parties = Parties { subject: Some(subject), amount: Some(amount), ..self.parties.clone() };
        self.with_parties(parties, |reader| reader.effect(inner)).followed_by("(divided among them)")
    }
}
