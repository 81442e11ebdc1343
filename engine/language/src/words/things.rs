//! Selectors, choices and targets.

use super::english::{Person, Phrase, a, cardinal, counted, list, ordinal, plural, spaced, when};
use super::nouns::{Article, Sort};
use super::referents::{Mention, Reader};
use super::shapes::{all_of, tests_of};
use crate::{Choice, Compare, Filter, Quantity, Select, Target, Value, Whose};

/// What nothing in the text has introduced.
const UNKNOWN: &str = "that object";

/// The words for things in a place where only a player can stand.
pub fn as_players(things: Phrase) -> Phrase {
    if things.text == UNKNOWN { Phrase::one("that player", "player") } else { things }
}

impl Reader<'_> {
    pub fn things(&mut self, select: &Select) -> Phrase {
        self.things_as(select, Article::Each)
    }

    /// The article is for those that are given by a description.
    pub fn things_as(&mut self, select: &Select, article: Article) -> Phrase {
        let introduced = match select {
            _ if self.is_actor(select) => self.actor.clone(),
            Select::Var(var) => self.things_of(*var),
            Select::Subject => self.parties.subject.clone(),
            Select::Other => self.parties.other.clone(),
            Select::EventPlayer => self.parties.player.clone(),
            _ => None,
        };
        introduced.unwrap_or_else(|| {
            let described = self.unintroduced(select, article);
            self.names(select, &described.head).unwrap_or(described)
        })
    }

    fn unintroduced(&mut self, select: &Select, article: Article) -> Phrase {
        let player = |text: &str| Phrase::one(text, "player");
        match select {
            Select::This => self.this.clone(),
            Select::You => self.you(),
            Select::Actor => self.actor(),
            Select::Target(group) => match self.targets.get_mut(usize::from(*group)) {
                Some(Mention { first, again, divided: _ }) => first.take().unwrap_or_else(|| again.clone()),
                None if *group == 0 => Phrase::one("the target", "object"),
                None => Phrase::one(format!("the {} target", ordinal((*group).into())), "object"),
            },
            Select::Subject if self.known.is_player(select) => player("that player"),
            Select::Host if self.known.is_player(select) => player("the enchanted player"),
            Select::Var(_) | Select::Subject => Phrase::one(UNKNOWN, "object"),
            Select::Paid => Phrase::one("whatever paid the cost", "object"),
            Select::Host => self.host.clone(),
            Select::Granter => Phrase::one("the object that granted this ability", "object"),
            Select::Candidate => self.candidate.clone(),
            Select::Other => Phrase::one("the other object", "object"),
            Select::EventPlayer => player("that player"),
            Select::All(filter) => self.described(filter, Sort::Anything, article),
            Select::Chosen(choice) => self.choice(choice),
            Select::Top(whose, count) => self.end_of_library("top", whose, count),
            Select::Bottom(whose, count) => self.end_of_library("bottom", whose, count),
            Select::Earlier(pattern) => self.subjects_so_far(pattern),
            Select::EarlierOthers(pattern) => Phrase::new(
                format!("the sources of this turn's events ({})", self.event(pattern, Article::A).past()),
                Person::Many,
                "source",
            ),
            Select::Doers(var) => self.doers_of(*var),
            Select::Remembered => Phrase::one("the remembered one", "one"),
            Select::TargetsOf(of) => {
                Phrase::new(format!("the things targeted by {}", self.things(of)), Person::Many, "target")
            }
            Select::Convokers => Phrase::new("the creatures that convoked this", Person::Many, "creature"),
            Select::Sources => Phrase::new("the sources of damage", Person::Many, "source"),
            Select::ControllerOf(of) => player(&self.things(of).owning("controller")),
            Select::OwnerOf(of) => player(&self.things(of).owning("owner")),
            Select::StartingWith(first) => {
                Phrase::new(format!("the players in turn order from {}", self.things(first)), Person::Many, "player")
            }
            Select::DefendingPlayer => player("the defending player"),
            Select::ActivePlayer => player("the active player"),
            Select::AttackingPlayer => player("the attacking player"),
            Select::NamedPlayer => player("the chosen player"),
            Select::BroughtWith => Phrase::new(
                format!("the permanents brought in with {}", self.things(&Select::This)),
                Person::Many,
                "permanent",
            ),
            Select::ExiledWith => {
                Phrase::new(format!("the cards exiled with {}", self.things(&Select::This)), Person::Many, "card")
            }
            Select::Formerly(of) => self.things_as(of, article).followed_by("(by last known information)"),
            Select::Union(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.things_as(part, article)).collect();
                match article {
                    Article::A => Phrase::one(list(&parts, "or"), common_head(&parts)),
                    _ => Phrase::new(list(&parts, "and"), Person::Many, common_head(&parts)),
                }
            }
        }
    }

    fn end_of_library(&mut self, end: &str, whose: &Select, count: &Value) -> Phrase {
        let whose = self.things(whose).severally();
        let library = whose.owning("library");
        match self.constant(count) {
            Some(1) => Phrase::new(
                format!("the {end} card of {library}"),
                if whose.is_each() { Person::Many } else { Person::One },
                "card",
            ),
            _ => Phrase::new(format!("the {end} {} cards of {library}", self.count(count)), Person::Many, "card"),
        }
    }

    /// The words before a noun, and the noun's number. There are none for exactly one.
    pub fn quantity(&mut self, quantity: &Quantity) -> (String, Person) {
        let person = |count: Option<i32>| if count == Some(1) { Person::One } else { Person::Many };
        match quantity {
            Quantity::Exactly(count) if self.constant(count) == Some(1) => (String::new(), Person::One),
            Quantity::Exactly(count) => (self.count(count), Person::Many),
            Quantity::UpTo(most) => (format!("up to {}", self.count(most)), person(self.constant(most))),
            Quantity::AtLeast(Value::N(0)) => ("any number of".into(), Person::Many),
            Quantity::AtLeast(least) => (format!("{} or more", self.count(least)), Person::Many),
            Quantity::Between(Value::N(1), Value::N(2)) => ("one or two".into(), Person::Many),
            Quantity::Between(least, most) => (format!("{} to {}", self.count(least), self.count(most)), Person::Many),
        }
    }

    pub fn choice(&mut self, choice: &Choice) -> Phrase {
        let Choice { by, from, count, per_owner, random, total, slots, distinct, shared } = choice;
        let (count, person) = self.quantity(count);
        let article = if count.is_empty() { Article::OneOf } else { Article::Counted(&count, person) };
        let mut things = self.described(from, Sort::Anything, article).followed_by(when(*per_owner, "for each owner"));
        if *per_owner {
            things.person = Person::Many;
        }
        if let Some((stat, compare, bound)) = total {
            things = things.followed_by(format!("with total {} {}", stat.noun(), self.bound_by(*compare, bound)));
        }
        if !slots.is_empty() {
            let slots: Vec<_> = slots.iter().map(|slot| self.described(slot, Sort::Object, Article::A)).collect();
            things = things.followed_by(format!("(one each at most of: {})", list(slots, "and")));
        }
        if let Some(aspect) = distinct {
            things = things.followed_by(format!("with different {}", aspect.noun()));
        }
        if let Some(kind) = shared {
            things = things.followed_by(format!("that share {} type", a(&kind.to_string().to_lowercase())));
        }
        let chooser = self.things(by);
        match (*random, chooser.text == self.actor().text) {
            (true, _) => things.followed_by("at random"),
            (false, true) => things,
            (false, false) => things.followed_by(format!("(chosen by {chooser})")),
        }
    }

    /// Makes these the targets. Each is described where it is first mentioned.
    pub fn take_targets(&mut self, targets: &[Target]) {
        // A description may mention another group, which must not count as that one's first mention.
        let heads: Vec<_> =
            targets.iter().map(|it| self.described(&it.filter, Sort::Anything, Article::A).head).collect();
        self.targets.clear();
        for (place, (target, head)) in targets.iter().zip(&heads).enumerate() {
            let has_twin = heads.iter().filter(|other| *other == head).count() > 1;
            let place = heads[..place].iter().filter(|other| *other == head).count();
            let adjective = if has_twin { format!("{} targeted", ordinal(place)) } else { "targeted".into() };
            let again = Phrase::the(&adjective, head, self.quantity(&target.count).1);
            self.targets.push(Mention { first: None, again, divided: None });
        }
        let described: Vec<_> = targets.iter().map(|target| self.target(target)).collect();
        for (mention, (first, divided)) in self.targets.iter_mut().zip(described) {
            (mention.first, mention.divided) = (Some(first), divided);
        }
    }

    /// The group, and the amount that is divided among it.
    fn target(&mut self, target: &Target) -> (Phrase, Option<String>) {
        let Target { filter, count, divide, whose, most_in_all, distinct, by, random } = target;
        let (count, person) = self.quantity(count);
        let article = Article::Target(&count, person);
        let mut things = self.described(filter, Sort::Anything, article).followed_by(match whose {
            None => "",
            Some(Whose::OnePlayer) => "(all of one player)",
            Some(Whose::DifferentPlayers) => "(of different players)",
            Some(Whose::EveryPlayer) => "(one for each such player)",
            Some(Whose::EachPlayer) => "(at most one for each such player)",
            Some(Whose::Chooser) => "(the chooser's own)",
        });
        if let Some(aspect) = distinct {
            things = things.followed_by(format!("with different {}", aspect.noun()));
        }
        if *random {
            things = things.followed_by("chosen at random");
        }
        if let Some(by) = by {
            let by = if let Select::All(players) = by {
                self.described(players, Sort::Player, Article::A)
            } else {
                self.things(by)
            };
            things = things.followed_by(format!("of {}", by.owning("choice")));
        }
        if let Some((stat, most)) = most_in_all {
            things = things.followed_by(format!("with total {} {}", stat.noun(), self.bound_by(Compare::AtMost, most)));
        }
        (things, divide.as_ref().map(|amount| self.number(amount)))
    }

    /// The players that a filter allows, as the subject of a rule.
    pub fn players(&mut self, filter: &Filter) -> Phrase {
        self.described(filter, Sort::Player, Article::Each)
    }

    /// A number of things.
    pub fn count(&mut self, count: &Value) -> String {
        self.constant(count).map_or_else(|| self.term(count), cardinal)
    }

    /// What follows something that is had so many times: "for each Elf you control", or "times X".
    pub fn multiplied(&mut self, count: &Value) -> String {
        match (self.constant(count), count) {
            (Some(1), _) => String::new(),
            (None, Value::Count(things @ Select::All(filter))) if filter.anchor().is_none() => {
                format!("for {}", self.things(things))
            }
            _ => format!("times {}", self.term(count)),
        }
    }

    /// The things, without the tests that the verb implies.
    pub fn without(&self, things: &Select, is_implied: impl Fn(&Self, &Filter) -> bool) -> Select {
        let Select::Chosen(choice) = things else { return things.clone() };
        let from = all_of(tests_of(&choice.from).into_iter().filter(|test| !is_implied(self, test)));
        Select::Chosen(Box::new(Choice { from, ..(**choice).clone() }))
    }

    /// "Two cards", or "cards equal to its power".
    pub fn so_many(&mut self, count: &Value, noun: &str) -> String {
        match self.constant(count) {
            Some(count) => counted(count, noun),
            None if self.number_is_that_amount(count) => format!("that many {}", plural(noun)),
            None => self.measured(count, &plural(noun)),
        }
    }

    fn number_is_that_amount(&self, value: &Value) -> bool {
        *value == Value::EventAmount && self.parties.amount.as_deref() == Some("that amount")
    }

    /// "3 life", or "life equal to its power".
    pub fn measured(&mut self, amount: &Value, noun: &str) -> String {
        match self.number(amount) {
            _ if self.number_is_that_amount(amount) => format!("that much {noun}"),
            number if number.contains(' ') => format!("{noun} equal to {number}"),
            number => spaced([&number, noun]),
        }
    }
}

pub fn common_head(phrases: &[Phrase]) -> &str {
    match phrases {
        [first, rest @ ..] if rest.iter().all(|other| other.head == first.head) => &first.head,
        _ if phrases.iter().any(|it| matches!(&*it.head, "player" | "opponent")) => "player or permanent",
        _ => "object",
    }
}
