//! What the words so far have introduced, and how each such thing is mentioned again.

use judgecall_model::NameKind;

use super::english::{Person, Phrase, Sense, a, list, ordinal, plural, present, spaced};
use super::{Known, NothingKnown};
use crate::{Filter, Select, Var};

/// Puts one ability, or a piece of one, into words. Its methods are called in the order of the text.
pub struct Reader<'a> {
    pub known: &'a dyn Known,
    pub this: Phrase,
    /// What `this` is attached to.
    pub host: Phrase,
    /// The word that a player has named, if it is known, and what kind of word they were to name.
    pub named: Option<String>,
    pub named_kind: Option<NameKind>,
    /// `None` where the actor is whoever it was at the start.
    pub actor: Option<Phrase>,
    /// Another way in which the definition may refer to the actor.
    actor_is: Option<Select>,
    pub candidate: Phrase,
    pub parties: Parties,
    pub targets: Vec<Mention>,
    /// That of the last instruction.
    pub outcome: Outcome,
    variables: Vec<Binding>,
    /// How many instructions have been read.
    pub instructions: usize,
    /// How many options have been offered.
    pub options: usize,
    /// How many numbers have been given a letter.
    letters: usize,
}

#[derive(Clone)]
struct Binding {
    var: Var,
    /// Several variables may hold the result of one instruction.
    instruction: usize,
    outcome: Outcome,
}

/// The parts of the event that triggers the ability or is replaced.
#[derive(Clone, Default)]
pub struct Parties {
    pub subject: Option<Phrase>,
    pub other: Option<Phrase>,
    pub player: Option<Phrase>,
    pub amount: Option<String>,
}

/// Something that is described in full only once.
pub struct Mention {
    pub first: Option<Phrase>,
    pub again: Phrase,
    pub divided: Option<String>,
}

/// The result of an instruction, as a variable would hold it.
#[derive(Clone)]
pub struct Outcome {
    /// What was done, as in "exiled".
    participle: &'static str,
    things: Phrase,
    /// If it is not the number of the things.
    amount: Option<String>,
    /// What it means that it was carried out, if not that it acted on something.
    pub success: Option<Success>,
    /// Each of several players has a result of their own, so a loop over it has several things.
    is_of_each_player: bool,
}

#[derive(Clone)]
pub enum Success {
    /// The player took an option, which is the so-manieth, and is to do this.
    Took {
        player: Phrase,
        option: usize,
        deed: String,
    },
    WonFlip(Phrase),
    /// The number with this letter was worked out.
    Set(String),
}

impl Outcome {
    pub fn of(participle: &'static str, head: &str, person: Person) -> Self {
        Self {
            participle,
            things: Phrase::the(participle, head, person),
            amount: None,
            success: None,
            is_of_each_player: false,
        }
    }

    pub fn unremarkable() -> Self {
        Self::of("affected", "object", Person::Many)
    }

    /// Things that go on being called what they were.
    pub fn same_as(things: Phrase) -> Self {
        Self { amount: Some(format!("the number of {things}")), things, ..Self::unremarkable() }
    }

    pub fn amounting_to(self, amount: impl Into<String>) -> Self {
        Self { amount: Some(amount.into()), ..self }
    }

    /// That of doing it for each of several.
    pub fn repeated(self) -> Self {
        Self { things: Phrase::the(self.participle, &self.things.head, Person::Many), ..self }
    }

    pub fn succeeding_if(self, success: Success) -> Self {
        Self { success: Some(success), ..self }
    }
}

impl<'a> Reader<'a> {
    pub fn new(known: &'a dyn Known, this: &str) -> Self {
        Self {
            known,
            this: Phrase::one(this, this.strip_prefix("this ").unwrap_or("object")),
            host: Phrase::one("the attached permanent", "permanent"),
            named: known.named(),
            named_kind: None,
            actor: None,
            actor_is: None,
            instructions: 0,
            candidate: Phrase::one("it", "object"),
            parties: Parties::default(),
            targets: Vec::new(),
            outcome: Outcome::unremarkable(),
            variables: Vec::new(),
            options: 0,
            letters: 0,
        }
    }

    /// A reader for another ability, which shares only what has been named.
    pub fn apart(&self, this: &str) -> Reader<'static> {
        let (host, named, named_kind) = (self.host.clone(), self.named.clone(), self.named_kind);
        Reader { host, named, named_kind, ..Reader::new(&NothingKnown, this) }
    }

    /// The same, for an ability that may mention what this one has found.
    pub fn apart_with_variables(&self, this: &str) -> Reader<'static> {
        Reader { variables: self.variables.clone(), ..self.apart(this) }
    }

    /// The names that the caller has for these things.
    pub fn names(&self, select: &Select, head: &str) -> Option<Phrase> {
        let names = self.known.names(select)?;
        Some(Phrase::new(list(&names, "and"), if names.len() > 1 { Person::Many } else { Person::One }, head))
    }

    pub fn you(&self) -> Phrase {
        self.names(&Select::You, "player").unwrap_or_else(|| Phrase::new("you", Person::You, "player"))
    }

    pub fn actor(&self) -> Phrase {
        self.actor.clone().or_else(|| self.names(&Select::Actor, "player")).unwrap_or_else(|| self.you())
    }

    /// "The chosen color", or the color itself if that is known.
    pub fn named(&self, kind: &str) -> String {
        self.named.clone().unwrap_or_else(|| format!("the chosen {kind}"))
    }

    /// Reads with these players as the actor, who is "that player" unless it is you.
    pub fn acting<T>(&mut self, who: &Select, players: &Phrase, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.actor.clone(), self.actor_is.clone(), self.parties.player.clone());
        if players.person == Person::You || players.text == "that player" {
            self.actor = Some(players.clone());
        } else {
            self.parties.player = outer.2.as_ref().map(|player| match player.person {
                Person::You => player.clone(),
                Person::One | Person::Many => Phrase::one("the triggering player", "player"),
            });
            self.actor = Some(Phrase::one("that player", "player"));
        }
        if *who != Select::Actor {
            self.actor_is = (players.number() != Person::Many).then(|| who.clone());
        }
        let words = read(self);
        (self.actor, self.actor_is, self.parties.player) = outer;
        words
    }

    /// The players who carried out a bound effect.
    pub fn doers_of(&self, var: Var) -> Phrase {
        let deed = match self.variables.iter().rfind(|it| it.var == var).map(|it| &it.outcome) {
            Some(Outcome { success: Some(Success::Took { deed, .. }), .. }) => format!("chose to {deed}"),
            Some(Outcome { participle, .. }) if *participle != "affected" => {
                format!("have {participle} something this way")
            }
            _ => "did so".into(),
        };
        Phrase::new(format!("the players who {deed}"), Person::Many, "player")
    }

    /// Reads with another object as `This`.
    pub fn about<T>(&mut self, this: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.this, Phrase::one(this, "object"));
        let known = std::mem::replace(&mut self.known, &NothingKnown);
        let words = read(self);
        (self.this, self.known) = (outer, known);
        words
    }

    pub fn is_actor(&self, who: &Select) -> bool {
        *who == Select::Actor || self.actor_is.as_ref() == Some(who)
    }

    /// Whether the filter matches the actor alone.
    pub fn matches_actor(&self, filter: &Filter) -> bool {
        matches!(filter, Filter::Is(who) if self.is_actor(who))
            || (*filter == Filter::You && self.actor().text == self.you().text)
    }

    pub fn with_candidate<T>(&mut self, candidate: Phrase, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.candidate, candidate);
        let words = read(self);
        self.candidate = outer;
        words
    }

    pub fn with_parties<T>(&mut self, parties: Parties, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.parties, parties);
        let words = read(self);
        self.parties = outer;
        words
    }

    /// Notes that the instruction being read does this to the things.
    pub fn acts_on(&mut self, participle: &'static str, select: &Select) -> Phrase {
        let things = self.things(select);
        self.outcome = Outcome::of(participle, &things.head, things.number());
        things
    }

    /// A letter for a number that is used later.
    pub fn letter(&mut self) -> String {
        self.letters += 1;
        ["N", "M", "K", "J"].get(self.letters - 1).map_or_else(|| format!("N{}", self.letters), |it| (*it).into())
    }

    /// The letter of the number that a variable holds.
    pub fn letter_of(&self, var: Var) -> Option<String> {
        match &self.variables.iter().find(|binding| binding.var == var)?.outcome.success {
            Some(Success::Set(letter)) => Some(letter.clone()),
            Some(Success::Took { .. } | Success::WonFlip(_)) | None => None,
        }
    }

    pub fn variables_so_far(&self) -> usize {
        self.variables.len()
    }

    /// Notes that each of several players has done the last instruction, and filled all but the first `known` variables.
    pub fn share_out(&mut self, known: usize) {
        let bound = self.variables.iter_mut().skip(known).map(|binding| &mut binding.outcome);
        bound.chain([&mut self.outcome]).for_each(|outcome| outcome.is_of_each_player = true);
    }

    /// All that a variable holds, if it is one thing for each of several players.
    pub fn things_of_each_player(&self, select: &Select) -> Option<Phrase> {
        let outcome = &self.variables.iter().find(|binding| *select == Select::Var(binding.var))?.outcome;
        (outcome.is_of_each_player && outcome.things.person == Person::One).then(|| outcome.clone().repeated().things)
    }

    pub fn bind(&mut self, var: Var, outcome: Outcome) {
        // A variable that is filled in either of two branches is still the same thing.
        match self.variables.iter_mut().find(|binding| binding.var == var) {
            Some(binding) => binding.outcome = outcome,
            None => self.variables.push(Binding { var, instruction: self.instructions, outcome }),
        }
    }

    /// What a variable holds, and its place among those that would be called the same, if there are any.
    fn bound(&self, var: Var, name: impl Fn(&Outcome) -> String) -> Option<(&Outcome, Option<String>)> {
        let Binding { var: _, instruction, outcome } = self.variables.iter().find(|binding| binding.var == var)?;
        let is_alike = |other: &Outcome| other.participle == outcome.participle && name(other) == name(outcome);
        let alike = self.variables.iter().filter(|other| is_alike(&other.outcome));
        let mut alike: Vec<_> = alike.map(|other| other.instruction).collect();
        alike.dedup();
        Some((outcome, alike.iter().position(|it| it == instruction).filter(|_| alike.len() > 1).map(ordinal)))
    }

    pub fn things_of(&self, var: Var) -> Option<Phrase> {
        let (Outcome { things, participle, .. }, place) = self.bound(var, |it| it.things.text.clone())?;
        Some(match place {
            Some(place) if things.text.contains(participle) => {
                Phrase::the(&format!("{place} {participle}"), &things.head, things.person)
            }
            Some(_) | None => things.clone(),
        })
    }

    pub fn amount_of(&self, var: Var) -> Option<String> {
        let amount = |it: &Outcome| {
            let count = || format!("the number of {} {} this way", plural(&it.things.head), it.participle);
            it.amount.clone().unwrap_or_else(count)
        };
        let (outcome, place) = self.bound(var, amount)?;
        Some(spaced([&amount(outcome), &place.map(|place| format!("(the {place} time)")).unwrap_or_default()]))
    }

    /// That the instruction which filled the variable was carried out.
    pub fn success_of(&self, var: Var, sense: Sense) -> String {
        let Some((outcome, place)) = self.bound(var, |it| format!("{} {}", it.participle, it.things.head)) else {
            return format!("that {} done", present("was", Person::One, sense));
        };
        match &outcome.success {
            Some(Success::Took { player, option, .. }) if *option == self.options => {
                format!("{player} {}{}", present("do", player.person, Sense::Holds), sense.pick("", "n't"))
            }
            Some(Success::Took { player, deed, .. }) => {
                format!("{player} {} to {deed}", sense.pick("chose", "did not choose"))
            }
            Some(Success::Set(letter)) => format!("{letter} {} set", present("was", Person::One, sense)),
            Some(Success::WonFlip(player)) => player.clone().does(sense.pick("win", "lose"), "the flip").statement(),
            None => {
                let any = sense.pick(a(&outcome.things.head), format!("no {}", outcome.things.head));
                let time = place.map_or_else(|| "this way".into(), |place| format!("the {place} time"));
                format!("{any} was {} {time}", outcome.participle)
            }
        }
    }
}
