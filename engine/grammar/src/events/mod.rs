//! Events, as triggers ("a creature dies"), replacements ("would die") and conditions ("died this turn") name them.

mod earlier;
mod indirect;
mod objects;
mod players;
mod steps;

pub use earlier::happened_often;

use super::anaphora::Note;
use super::build::*;
use super::nouns::{Description, Noun};
use super::parser::Parser;
use super::words::Number;
use crate::parser::WorksIn;

/// Someone or something that takes part in an event.
#[derive(Clone, Debug)]
pub struct Participant {
    pub described: Description,
    /// Set if the text means one particular thing, such as this object.
    pub particular: Option<Select>,
    /// The number in "one or more" or "three or more".
    pub at_least: Option<i32>,
}

impl Participant {
    /// The filter for an event whose kind says where the participant is.
    pub fn bare(&self) -> Filter {
        self.described.filter.clone()
    }

    /// Whether it is any one player, as in "an opponent".
    fn is_some_player(&self) -> bool {
        let Description { noun, number, .. } = self.described;
        noun.player && !noun.object && number == Number::One && self.particular.is_none() && self.at_least.is_none()
    }

    pub fn located(&self) -> Filter {
        self.described.anywhere()
    }
}

/// What one verb says of its subject.
#[derive(Clone, Debug)]
struct Happening {
    pattern: Pattern,
    /// Which participant in the event the verb's subject is.
    role: Select,
    /// The verb's object, and which participant it is.
    object: Option<(Participant, Select)>,
    batching: Batching,
    has_amount: bool,
    /// Where the event leaves the objects that it is about.
    zone: Option<Zone>,
}

impl Happening {
    fn new(pattern: Pattern, role: Select) -> Self {
        Self { pattern, role, object: None, batching: Batching::Each, has_amount: false, zone: None }
    }
}

/// Whether an event happens, or only "would".
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Actual,
    Would,
}

/// Which pronouns can refer to a participant.
#[derive(Clone, Copy, PartialEq)]
enum Prominence {
    Main,
    /// "That ..." can, and "it" cannot.
    Oblique,
}

/// The events that a clause names.
#[derive(Clone, Debug, Default)]
pub struct Event {
    pub patterns: Vec<Pattern>,
    pub batching: Batching,
    /// How many of them the text asks for, as in "two or more spells".
    pub at_least: Option<i32>,
}

impl Event {
    pub fn single(mut self) -> Option<Pattern> {
        self.patterns.pop().filter(|_| self.patterns.is_empty())
    }
}

impl Parser<'_> {
    /// "This creature or another Ally", "a player", "one or more cards". It leaves no mention.
    pub fn participant(&mut self) -> Option<Participant> {
        let mut participants =
            self.aside(|p| p.list(if p.sentence_had("would") { "or" } else { "or|and/or" }, Self::one_participant))?;
        if participants.len() == 1 {
            return participants.pop();
        }
        let mut whole = participants.last()?.clone();
        whole.particular = None;
        whole.described.noun = participants.iter().map(|it| it.described.noun).reduce(Noun::or)?;
        let implied = whole.described.implied;
        // Beside a spell, this object is one too only where the event is casting.
        let is_with_them = implied != Some(Zone::Stack) || self.sentence_had("cast|casts");
        let is_there = |participant: &Participant| {
            participant.described.implied == implied || (is_with_them && participant.particular == Some(Select::This))
        };
        if participants.iter().all(is_there) {
            whole.described.filter = or(participants.iter().map(Participant::bare));
        } else {
            whole.described.filter = or(participants.iter().map(Participant::located));
            (whole.described.implied, whole.described.placed) = (None, true);
        }
        Some(whole)
    }

    fn one_participant(&mut self) -> Option<Participant> {
        let particular = |p: &mut Self| {
            let thing = p.first(&[Self::player, Self::named_object]).filter(|_| !p.sees("'s"))?;
            let (noun, number) = (thing.noun, thing.number);
            let described =
                Description { filter: thing.filter()?, noun, number, placed: true, ..Description::default() };
            let particular = thing.each.is_none().then_some(thing.select);
            Some(Participant { described, particular, at_least: None })
        };
        if let Some(participant) = self.attempt(particular) {
            return Some(participant);
        }
        if let Some(filter) = self.attempt(|p| p.player_filter().filter(|_| !p.sees("'s"))) {
            let filter = if self.eat("or battle") {
                or([filter, and([ON_BATTLEFIELD, Filter::Type(Type::Battle)])])
            } else {
                filter
            };
            let described = Description { filter, noun: Noun::player(), placed: true, ..Description::default() };
            let mixed =
                self.attempt(|p| p.expect("or").and_then(|()| p.description()).filter(|d| d.number == Number::One));
            let described = match mixed {
                Some(other) => {
                    let filter = or([described.filter, other.located()?]);
                    Description { filter, noun: described.noun.or(other.noun), ..described }
                }
                None => described,
            };
            return Some(Participant { described, particular: None, at_least: None });
        }
        if self.eat("the player with the most life or tied for most life") {
            let described =
                Description { filter: leading_in_life(), noun: Noun::player(), placed: true, ..Description::default() };
            return Some(Participant { described, particular: None, at_least: None });
        }
        if self.eat_any(&["the creature it haunts", "the creature this card haunts"]) {
            // 702.55c
            self.found.works_in = WorksIn::BattlefieldOr(Zone::Exile);
            let filter = and([related(Relation::Marked(Mark::Haunted), THIS), !THIS]);
            let (noun, implied) = (Noun::permanent(Type::Creature.into()), Some(Zone::Battlefield));
            let described = Description { filter, noun, implied, ..Description::default() };
            return Some(Participant { described, particular: None, at_least: None });
        }
        if self.eat("your commander") {
            let (filter, noun) = (your_commander(), Noun::permanent(Types::EMPTY));
            let described = Description { filter, noun, implied: Some(Zone::Battlefield), ..Description::default() };
            return self.sees("enters|attacks|deals|dies").then_some(Participant {
                described,
                particular: None,
                at_least: None,
            });
        }
        let at_least = self.first(&[
            |p| p.cardinal().filter(|_| p.eat("or more")),
            |p| p.after("at least", Self::cardinal),
            |p| Some(p.after("more than", Self::cardinal)? + 1).filter(|_| p.context.looking_back),
        ]);
        let other = self.eat("another|other");
        let article = other || at_least.is_some() || self.eat("a|an|any|each");
        let mut described = self.target_description()?;
        require(article || described.number != Number::One)?;
        if other {
            described.narrow(self.other_than(described.noun).or(Some(!THIS).filter(|_| self.targets.is_empty()))?);
        }
        Some(Participant { described, particular: None, at_least })
    }

    /// A subject and one or more verbs.
    pub fn event(&mut self, mood: Mood) -> Option<Event> {
        let hostile = |p: &mut Self| {
            require(mood == Mood::Actual).and_then(|()| p.first(&[Self::hostile_event, Self::passive_event]))
        };
        if let Some(special) = self.attempt(|p| p.counters_event(mood)).or_else(|| self.attempt(hostile)) {
            return Some(special);
        }
        let subject =
            self.first(&[|p| p.after("you've|you're", |p| Some(p.you_as_participant())), Self::participant])?;
        require(self.eat("would") == (mood == Mood::Would))?;
        if self.context.looking_back {
            self.eat(if subject.particular == Some(Select::You) { "didn't|haven't|have" } else { "has|have" });
        }
        let is_player = subject.described.noun.player && !subject.described.noun.object;
        let happenings =
            self.list("or", |p| if is_player { p.player_verb(&subject) } else { p.object_verb(&subject) })?;
        self.conclude(&subject, happenings.concat(), mood)
    }

    fn you_as_participant(&self) -> Participant {
        let described =
            Description { filter: Filter::You, noun: Noun::player(), placed: true, ..Description::default() };
        Participant { described, particular: Some(Select::You), at_least: None }
    }

    /// Gathers what the verbs said, and notes the participants for the pronouns that follow.
    fn conclude(&mut self, subject: &Participant, mut happenings: Vec<Happening>, mood: Mood) -> Option<Event> {
        let last = happenings.last()?.clone();
        let same_role = happenings.iter().all(|happening| happening.role == last.role);
        let object_counted = last.object.as_ref().and_then(|(it, _)| it.at_least);
        // Only one of the two counts is kept, so the other must be no limit at all.
        require(subject.at_least.is_none() || object_counted.is_none_or(|least| least == 1))?;
        let at_least = subject.at_least.or(object_counted);
        // The batching follows the last verb, so an earlier one cannot ask for more.
        let counts_objects = |it: &Happening| it.object.as_ref().is_some_and(|(it, _)| it.at_least.is_some());
        require(at_least.is_some() || self.context.looking_back || !happenings.iter().any(counts_objects))?;
        let batching = match (subject.at_least, &last.pattern.on) {
            (Some(_), On::Damage { .. })
                if last.role == Select::Other && object_counted.is_none() && last.object.is_some() =>
            {
                Batching::PerSubject
            }
            (None, _) if object_counted.is_some() && last.role == Select::Other => Batching::PerOther,
            (None, _) if object_counted.is_some() && last.role == Select::Subject => Batching::PerSubject,
            (Some(_), On::Attacks) if last.object.as_ref().is_some_and(|(it, _)| it.is_some_player()) => {
                Batching::PerOther
            }
            _ if at_least.is_some() => Batching::Once,
            _ => happenings.iter().map(|h| h.batching).find(|batching| *batching != Batching::Each).unwrap_or_default(),
        };
        let batching =
            if batching == Batching::Once && subject.is_some_player() { Batching::PerPlayer } else { batching };
        // In "discards a card or mills one or more cards", only the last verb takes its objects together.
        for happening in happenings.iter_mut().filter(|_| subject.at_least.is_none() && object_counted.is_some()) {
            happening.pattern.singly = happening.object.as_ref().is_some_and(|(it, _)| it.at_least.is_none());
        }
        // One batching serves all the verbs, which is sound only for one object.
        require(
            subject.particular.is_some() || happenings.iter().all(|happening| happening.batching == last.batching),
        )?;
        let zone = last.zone.filter(|_| mood == Mood::Actual);
        self.cursor.clause += 1;
        let role = match &subject.particular {
            Some(Select::Host | Select::BroughtWith) if same_role => Some(last.role.clone()),
            Some(select) => Some(select.clone()),
            None => same_role.then(|| last.role.clone()),
        };
        self.present(subject, role, zone, Prominence::Main);
        if let Some((object, its_role)) = &last.object {
            let same = happenings.iter().all(|h| h.object.as_ref().is_some_and(|(_, role)| role == its_role));
            let role = object.particular.clone().filter(|own| *own != Select::Host).or(same.then(|| its_role.clone()));
            let oblique = subject.described.noun.object && object.described.noun.object && mood == Mood::Actual;
            self.cursor.clause += u16::from(mood == Mood::Actual);
            self.present(object, role, zone, if oblique { Prominence::Oblique } else { Prominence::Main });
        }
        if happenings.iter().all(|happening| happening.has_amount) || at_least.is_some() {
            self.notes.push(Note::Amount(Value::EventAmount));
        }
        self.cursor.clause += 1;
        Some(Event {
            patterns: happenings.into_iter().map(|happening| happening.pattern).collect(),
            batching,
            at_least,
        })
    }

    fn present(
        &mut self,
        participant: &Participant,
        select: Option<Select>,
        zone: Option<Zone>,
        prominence: Prominence,
    ) {
        let mut described = participant.described.clone();
        if described.noun.object {
            described.noun = zone.map_or(described.noun, |zone| described.noun.moved_to(zone));
            described.noun.card |= described.noun.spell;
        }
        let number = if participant.at_least.is_some() { Number::Many } else { Number::One };
        match select {
            Some(Select::You) => {}
            Some(select) if prominence == Prominence::Oblique => {
                if described.controller && described.noun.spell {
                    self.mention(controller_of(select.clone()), Noun::player(), Number::One);
                }
                self.mention_obliquely(select, described.noun, number);
            }
            Some(select) => drop(self.introduce(select, &described, number)),
            None => self.mention(None, described.noun, number),
        }
    }

    /// "One or more +1/+1 counters are put on this creature".
    fn counters_event(&mut self, mood: Mood) -> Option<Event> {
        if let Some(removal) =
            self.attempt(|p| p.removal_of_counters().filter(|_| mood == Mood::Actual && !p.context.looking_back))
        {
            return Some(removal);
        }
        let yours = self.eat(if mood == Mood::Would { "you would put" } else { "you put" })
            || self.context.looking_back && self.eat("you've put");
        let theirs = mood == Mood::Would && self.eat("an opponent would put");
        let yours = yours || theirs;
        let last = !yours && self.eat("the last");
        let nth = if mood == Mood::Actual { self.after("the", Self::ordinal) } else { None };
        let singly = mood == Mood::Actual && self.eat("a|an");
        require(last || nth.is_some() || singly || self.eat("one or more"))?;
        let kind = self.any_counter_kind()?;
        require(yours || self.eat("would") == (mood == Mood::Would))?;
        self.expect(match (yours, last) {
            (true, _) => "on",
            (_, true) => "is removed from",
            _ if self.context.looking_back => "was|were put on",
            _ => "is|are|be put on",
        })?;
        let mut holder = self.participant()?;
        if yours && !theirs && self.eat("or on yourself") {
            let (filter, noun) = (or([holder.located(), Filter::You]), holder.described.noun.or(Noun::player()));
            holder.described = Description { filter, noun, placed: true, ..Description::default() };
        }
        let mut pattern = event(if last { On::CountersRemoved(kind) } else { On::CountersPut(kind) }, holder.located());
        if self.context.looking_back && self.eat("under your control") {
            pattern.subject = and([pattern.subject, controlled_by(Filter::You)]);
        }
        if yours {
            pattern.player = if theirs { Filter::Opponent } else { Filter::You };
        }
        if let Some(nth) = nth {
            // 122.7
            let now = Value::Stat(Stat::Counters(kind), Select::Subject);
            let before = sum(vec![now.clone(), negative(Value::EventAmount)]);
            pattern.only = both([at_least(now, nth), !at_least(before, nth)]);
        }
        if last {
            pattern.only = !at_least(Value::Stat(Stat::Counters(kind), Select::Subject), 1);
        }
        let batching = if singly && !self.context.looking_back { Batching::PerUnit } else { Batching::Each };
        let happening = Happening { has_amount: !singly, batching, ..Happening::new(pattern, Select::Subject) };
        self.conclude(&holder, vec![happening], mood)
    }

    /// "A spell or ability an opponent controls destroys a land you control".
    fn hostile_event(&mut self) -> Option<Event> {
        self.expect("a spell or ability an opponent controls")?;
        let on =
            self.pick(&[("destroys", On::Destroyed), ("causes you to discard", On::Discards), ("causes", dies())])?;
        let mut victim = self.participant().filter(|it| it.at_least.is_none() && !it.described.noun.player)?;
        if on == dies() {
            self.expect("to be put into your graveyard from the battlefield")?;
            victim.described.narrow(owned_by(Filter::You));
        }
        let player = if on == On::Discards { Filter::You } else { Filter::Any };
        let pattern = Pattern { player, other: controlled_by(Filter::Opponent), ..event(on, victim.bare()) };
        self.mention(controller_of(Select::Other), Noun::player(), Number::One);
        self.conclude(
            &victim,
            vec![Happening { zone: Some(Zone::Graveyard), ..Happening::new(pattern, Select::Subject) }],
            Mood::Actual,
        )
    }

    /// Events whose wording does not begin with their subject or their player.
    fn passive_event(&mut self) -> Option<Event> {
        if !self.context.looking_back
            && let Some(combat) = self.damage_kind()
        {
            let is_dealt = self.says_rather_than("is dealt to", "that would be dealt to")?;
            let recipient =
                self.participant().filter(|it| it.at_least.is_none() && (is_dealt || self.eat("is prevented")))?;
            let (on, batching) = if is_dealt {
                (On::Damage { combat }, Batching::PerSubject)
            } else {
                (On::Prevented { combat }, Batching::Each)
            };
            let happening = Happening {
                batching,
                has_amount: true,
                ..Happening::new(event(on, recipient.located()), Select::Subject)
            };
            return self.conclude(&recipient, vec![happening], Mood::Actual);
        }
        if let Some(source) = self.after("an ability of", Self::participant) {
            self.expect("is activated")?;
            let other = if self.eat(", if it isn't a mana ability") {
                !Filter::Ability(AbilityClass::Mana)
            } else {
                Filter::Any
            };
            self.cursor.clause += 1;
            self.mention(Select::Other, Noun::card(Zone::Stack), Number::One);
            return Some(Event {
                patterns: vec![Pattern { other, ..event(On::Activates, source.located()) }],
                ..Event::default()
            });
        }
        let patterns = vec![self.pick(&[
            (
                "a spell or ability you control counters a spell",
                Pattern { player: Filter::You, ..event(On::Countered, Filter::In(Zone::Stack)) },
            ),
            (
                "a spell you've cast is countered",
                event(
                    On::Countered,
                    such_that(happened(Pattern {
                        player: Filter::You,
                        ..event(On::Casts, Filter::Is(Select::Candidate))
                    })),
                ),
            ),
        ])?];
        Some(Event { patterns, ..Event::default() })
    }

    /// After "a spell that targets one or more permanents", "those permanents" are its targets.
    fn mention_targets(&mut self, spell: &Filter) {
        let parts = if let Filter::And(parts) = spell { parts } else { std::slice::from_ref(spell) };
        if let Some(Filter::Related(Relation::Targets, kind)) = parts.last()
            && self.sentence_had("more")
        {
            let targeted = Condition::Is(Select::Subject, related(Relation::Targets, Filter::Is(Select::Candidate)));
            let targets = all(and([ON_BATTLEFIELD, (**kind).clone(), such_that(targeted)]));
            self.mention_obliquely(targets, Noun::permanent(Types::EMPTY), Number::Many);
        }
    }

    /// What follows "when" or "whenever".
    pub fn trigger_event(&mut self) -> Option<Event> {
        let start = self.notes.len();
        let mut whole = if self.saw("at", 1) { self.step_event()? } else { self.timed_event()? };

        let mut several = false;
        while let Some(mut more) = self.first(&[
            |p| p.after("and|or when|whenever", Self::timed_event),
            |p| p.after("and at", Self::step_event),
            |p| p.after(",? or", Self::timed_event),
        ]) {
            match (whole.batching, more.batching) {
                (first, second) if first == second => {}
                (Batching::Each, batching) => {
                    whole.patterns.iter_mut().for_each(|it| it.singly = true);
                    whole.batching = batching;
                }
                (_, Batching::Each) => more.patterns.iter_mut().for_each(|it| it.singly = true),
                _ => return None,
            }
            whole.patterns.extend(more.patterns);
            several = true;
        }
        if several {
            // The events may have different participants, so only this object is safe to refer to.
            for note in &mut self.notes[start..] {
                match note {
                    Note::Mention(mention) => mention.select.take_if(|select| *select != Select::This).map_or((), drop),
                    _ => *note = Note::Spent,
                }
            }
        }
        Some(whole)
    }

    /// An event with what narrows it: "during your turn", "for the first time each turn".
    fn timed_event(&mut self) -> Option<Event> {
        let lone = self.pick(&[
            ("day becomes night or night becomes day", event(On::DaytimeChanges, Filter::Any)),
            ("the ring tempts you", player_event(On::Performs(KeywordAction::Temptation), Filter::You)),
        ]);
        let door = self.source.door.filter(|_| !self.context.is_quoted() && self.eat("you unlock this door"));
        if let Some(pattern) = lone.or(door.map(|door| event(On::Becomes(Status::Unlocked(door)), THIS))) {
            return Some(Event { patterns: vec![pattern], ..Event::default() });
        }
        if let Some(event) = self.attempt(Self::indirect_event) {
            return Some(event);
        }
        self.found.named_this = false;
        let mut event = self.event(Mood::Actual)?;
        let about_spells = event.patterns.iter().all(|one| one.on == On::Casts && one.subject != THIS);
        if about_spells && self.found.named_this {
            // After "a spell that targets this creature", "it" is the creature.
            self.mention(Select::This, self.source.noun(), Number::One);
            self.cursor.clause += 1;
        }
        if let [spell] = &event.patterns[..]
            && about_spells
        {
            self.mention_targets(&spell.subject);
        }
        // In "A or B while C", it is not clear that A depends on C.
        require(!self.sees("while") || event.patterns.iter().all(|one| one.subject == event.patterns[0].subject))?;
        if let Some(least) = event.at_least.filter(|least| *least > 1) {
            let [pattern] = &mut event.patterns[..] else { return None };
            require(
                pattern.on == On::Attacks && (pattern.other == Filter::Any || event.batching == Batching::PerOther),
            )?;
            let attacking = if pattern.other == Filter::Any {
                Filter::Status(Status::Attacking)
            } else {
                related(Relation::Attacks, Filter::Is(Select::Other))
            };
            let attackers = and([pattern.subject.clone(), attacking]);
            pattern.only = at_least(count(attackers), least);
        }
        let saddled =
            |p: &mut Self| p.eat("while saddled").then(|| Condition::Is(Select::Subject, marked(Mark::Saddled)));
        if let Some(condition) = self.first(&[
            saddled,
            |p| p.after("during", Self::period),
            |p| p.after("while", |p| p.aside(Self::condition)),
        ]) {
            event
                .patterns
                .iter_mut()
                .for_each(|pattern| pattern.only = both([pattern.only.clone(), condition.clone()]));
        }
        let in_their_turn = self.eat("for the first time during each of their|your turns");
        if in_their_turn || self.eat("for the first time each turn") {
            let [pattern] = &mut event.patterns[..] else { return None };
            let is_yours =
                pattern.player == Filter::You || pattern.subject.conjuncts().contains(&owned_by(Filter::You));
            require(pattern.subject == THIS || pattern.other == THIS || is_yours || in_their_turn)?;
            if in_their_turn && self.saw("your turns", 2) {
                require(is_yours || pattern.subject == THIS)?;
                pattern.only = both([pattern.only.clone(), your_turn()]);
            } else if in_their_turn {
                pattern.player = and([pattern.player.clone(), Filter::Status(Status::Active)]);
            }
            // Only the first of several simultaneous events would match.
            require(event.at_least.is_none() || !self.sentence_has("that|those|them|they|their"))?;
            let before = Value::TimesBefore(Box::new(pattern.clone()));
            pattern.only = both([pattern.only.clone(), !at_least(before, 1)]);
        }
        Some(event)
    }

    /// "A time counter is removed from this card while it's exiled".
    fn removal_of_counters(&mut self) -> Option<Event> {
        let singly = self.says_rather_than("a|an", "one or more")?;
        let kind = self.any_counter_kind()?;
        let holder = self.after("is|are removed from", Self::participant)?;
        if holder.particular == Some(Select::This) && self.eat("while it 's exiled") {
            self.found.works_in = WorksIn::Only(Zone::Exile);
        }
        let batching = if singly { Batching::PerUnit } else { Batching::Each };
        let removal = Happening::new(event(On::CountersRemoved(kind), holder.located()), Select::Subject);
        self.conclude(&holder, vec![Happening { has_amount: !singly, batching, ..removal }], Mood::Actual)
    }
}
