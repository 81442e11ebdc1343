//! Verbs about spells: counter, copy, change targets.

use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// Spells or abilities on the stack.
    pub(super) fn spells(&mut self) -> Option<Thing> {
        if self.eat("it") {
            return self.it_that(|m| m.noun.spell);
        }
        if self.eat("all abilities your opponents control") {
            let abilities = or([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability));
            return Some(self.unfound(
                all(and([abilities, controlled_by(Filter::Opponent)])),
                Noun::card(Zone::Stack),
                Number::Many,
            ));
        }
        self.thing().filter(|thing| thing.select == Select::This || thing.noun.zone == Some(Zone::Stack))
    }

    pub(super) fn counter(&mut self) -> Option<Effect> {
        let spells = self.spells()?;
        // The sentence that sends the spell elsewhere comes after any "unless", so it is read ahead and skipped later.
        let end = self.rest().iter().position(|token| token.word == ".").unwrap_or(0);
        let destination = self.ahead(end, |p| p.after(".", Self::countered_destination));
        self.cursor.read_ahead = destination.is_some().then_some(self.cursor.at + end + 1);
        let actor = self.actor();
        let is_exiled = matches!(destination.as_deref(), Some([to]) if to.zone == Zone::Exile);
        let effect = self.act("countered", &spells, None, |select| {
            let to = |place| Effect::Counter(select.clone(), Some(Box::new(place)));
            match destination.as_deref() {
                None => Effect::Counter(select, None),
                Some([place]) => to(place.clone()),
                Some(places) => Effect::OneOf(actor, places.iter().cloned().map(to).collect()),
            }
        })?;
        if is_exiled && self.line_has(". you may cast that card") {
            let card = self.outcome("countered")?.select;
            self.cursor.clause += 1;
            self.mention(card, Noun::card(Zone::Exile), Number::One);
        }
        Some(effect)
    }

    /// The places among which the actor picks.
    pub fn countered_destination(&mut self) -> Option<Vec<Destination>> {
        self.expect("if that|the spell is countered this way ,")?;
        let places = if self.eat("exile it") {
            let counters = self.after("with", Self::entry_counters).unwrap_or_default();
            vec![Destination { entry: Entry { counters, ..Entry::default() }, ..Zone::Exile.into() }]
        } else if self.eat("put that card on your choice of the top or bottom of its owner 's library") {
            [Position::Top, Position::Bottom].map(in_library).into()
        } else {
            vec![self.after("put it", Self::destination)?]
        };
        self.expect("instead of putting? it? into")?;
        require(self.owners_zone()? == Zone::Graveyard && places[0].zone != Zone::Battlefield).map(|()| places)
    }

    pub(super) fn copy(&mut self) -> Option<Effect> {
        if let Some(cards) = self.attempt(|p| {
            p.thing().filter(|thing| thing.noun.card && !thing.noun.spell && thing.noun.zone != Some(Zone::Battlefield))
        }) {
            let noun = Noun { token: true, ..cards.noun };
            let (copy, number) = match self.repetitions() {
                Value::N(1) => (Effect::CopyCard(cards.select), cards.number),
                times => (Effect::Repeat(times, Box::new(Effect::CopyCard(cards.settled()?))), Number::Many),
            };
            let (var, effect) = self.record("copied", noun, copy)?;
            self.cursor.clause += 1;
            self.mention(Select::Var(var), noun, number);
            return Some(effect);
        }
        let spells = self.spells()?;
        if let Some(aimed) = self.attempt(|p| p.aimed_copies(&spells)) {
            return Some(aimed);
        }
        let copies = self.repetitions();
        let exceptions = self.after(",? except", Self::copy_exceptions).unwrap_or_default();
        let retarget = self.eat_any(&[
            ". you may choose new targets for the|that copy|copies",
            "and may choose a new target for the|that copy",
            ",? and you? may choose new targets for the|that copy",
            ". you may choose a new target for the copy",
        ]) || self.context.other_actor
            && self.eat(". that player may choose new targets for the|that copy");
        let var = self.new_var()?;
        let mut effect = bind(var, Effect::CopySpell(spells.settled()?, exceptions));
        if retarget {
            effect = sequence([effect, may(self.actor(), Effect::Retarget(Select::Var(self.read(var))))]);
        }
        self.cursor.clause += 1;
        let single = copies == ONE;
        self.mention(
            single.then_some(Select::Var(var)),
            Noun { token: true, ..Noun::card(Zone::Stack) },
            Number::Either,
        );
        Some(if single { effect } else { Effect::Repeat(copies, Box::new(effect)) })
    }

    pub(super) fn choose_new_targets(&mut self) -> Option<Effect> {
        self.expect("new targets for")?;
        Some(Effect::Retarget(self.spells()?.select))
    }

    pub(super) fn change_target(&mut self) -> Option<Effect> {
        if let Some(spell) = self.after("any targets of", Self::spells) {
            return Some(Effect::Retarget(spell.select));
        }
        if self.sentence_had("only") && self.eat("that spell 's target to another") {
            let spell = self.it_that(|m| m.noun.spell)?;
            return Some(Effect::AimAt(spell.select, self.aside(Self::description)?.located()?));
        }
        let spell = self.after("the target of", Self::spells)?;
        if self.sentence_had("only") {
            return self.new_aim().map(|new| Effect::AimAt(spell.select, new));
        }
        self.saw("a single target", 3).then_some(Effect::ChangeTarget(spell.select))
    }

    /// 612: "the text of target permanent by replacing all instances of one color word with another".
    pub(super) fn change_text(&mut self) -> Option<Effect> {
        let object = self.after("the text of", Self::target).filter(|thing| !thing.noun.player)?;
        self.expect("by replacing all instances of")?;
        let kinds = self.list("or", |p| {
            p.pick(&[
                ("one color word with another", NameKind::Color),
                ("one basic land type with another", NameKind::BasicLandType),
                ("one creature type with another", NameKind::CreatureType),
            ])
        })?;
        let duration = self.stated_duration().unwrap_or_default();
        let barred = self.after(". the new creature type can't be", Self::subtype).map(|(subtype, _)| subtype);
        let mut options: Vec<_> = kinds
            .into_iter()
            .map(|kind| Effect::Reword(object.select.clone(), kind, duration.clone(), barred))
            .collect();
        if options.len() == 1 { options.pop() } else { Some(Effect::OneOf(self.actor(), options)) }
    }

    /// "A target of target spell to this creature".
    pub(super) fn change_target_to(&mut self) -> Option<Effect> {
        let spell = self.after("a|the target of", Self::spells)?;
        let new = self.after("to", Self::this)?;
        require(!self.sentence_had("only")).and(Some(Effect::ChangeTargetTo(spell.settled()?, new.select)))
    }
}
