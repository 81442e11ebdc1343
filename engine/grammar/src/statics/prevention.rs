//! Preventing and redirecting damage (615).

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::Noun;
use crate::parser::{Context, Parser};
use crate::words::Number;

impl Parser<'_> {
    /// "A red source of your choice", which is chosen as the effect is made (609.7).
    fn chosen_source(&mut self) -> Option<Filter> {
        let mut kind = self.after("a|an", Self::description).filter(|_| self.eat("of your choice"))?;
        if self.sees("of|with") || self.sees("that shares") {
            self.qualifiers(&mut kind);
        }
        let places = Filter::Is(Select::Sources);
        let var = self.pin(chosen(Select::You, and([places, kind.anywhere()]), Quantity::default()))?;
        Some(and([Filter::Is(Select::Var(self.read(var))), kind.filter]))
    }

    pub(super) fn damage_parties(&mut self) -> Option<Filter> {
        let participants = self.list("and|and/or", |p| {
            p.first(&[
                Self::chosen_source,
                |p| p.target()?.filter(),
                |p| p.named_object()?.filter(),
                |p| p.participant().filter(|it| it.at_least.is_none_or(|least| least == 1)).map(|it| it.located()),
            ])
        });
        participants.map(or)
    }

    /// "Combat damage that would be dealt to you by creatures this turn", as one pattern or two.
    fn described_damage(&mut self) -> Option<Vec<Pattern>> {
        let mut pattern = event(On::Damage { combat: self.damage_kind()? }, Filter::Any);
        if !self.eat("that would be dealt") {
            pattern.other = self.after("that?", Self::damage_parties).filter(|_| self.eat("would deal"))?;
        }
        self.early_duration();
        if let Some(participant) = self.after("to and dealt? by", Self::damage_parties) {
            return Some(vec![
                Pattern { subject: participant.clone(), ..pattern.clone() },
                Pattern { other: participant, ..pattern },
            ]);
        }
        pattern.subject = self.after("to", Self::damage_parties).unwrap_or_default();
        self.early_duration();
        if pattern.other == Filter::Any {
            pattern.other = self.after("by", Self::damage_parties).unwrap_or_default();
        }
        if self.sees("this turn is dealt") {
            self.early_duration();
        }
        Some(vec![pattern])
    }

    pub(super) fn prevention(&mut self) -> Option<Vec<Continuous>> {
        if self.eat("double all") {
            let doubled = Replace::Amount(times(Value::N(2), Value::EventAmount));
            return Some(self.described_damage()?.into_iter().map(|on| replace(on, doubled.clone())).collect());
        }
        if self.eat("all") {
            let patterns = self.described_damage()?;
            let to = self.after("is dealt to", Self::new_recipient)?;
            return Some(patterns.into_iter().map(|on| replace(on, Replace::Redirect(to.clone()))).collect());
        }
        if let Some(amount) =
            self.after("the next", |p| p.number().filter(|_| p.sees("damage") && !p.context.is_static()))
        {
            let [on] = <[_; 1]>::try_from(self.described_damage()?).ok()?;
            self.early_duration();
            return Some(vec![replace(
                on,
                Replace::RedirectNext(amount, self.after("is dealt to", Self::new_recipient)?),
            )]);
        }
        if self.eat("the next time") {
            let (other, combat) = (self.damage_parties().filter(|_| self.eat("would deal"))?, self.damage_kind()?);
            let on = Pattern {
                other,
                ..event(On::Damage { combat }, self.after("to", Self::damage_parties).unwrap_or_default())
            };
            require(self.early_duration() && self.eat(","))?;
            let (with, then) = if self.eat("prevent that damage") {
                (Replace::PreventAll, self.after_prevention()?)
            } else {
                (self.attempt(Self::prevent_that).or_else(|| self.redirection())?, Effect::Nothing)
            };
            return Some(vec![Continuous::Replace(Replacement {
                on,
                then,
                with,
                once: true,
                ..Replacement::default()
            })]);
        }
        self.expect("prevent")?;
        let with =
            if self.eat("all") { Replace::PreventAll } else { Replace::Shield(self.after("the next", Self::number)?) };
        let patterns = self.described_damage()?;
        if let Replace::Shield(_) = with {
            // One shield for several recipients would be shared, where each should have its own.
            let single = |on: &Pattern| matches!(on.subject, Filter::You | Filter::Is(_));
            let is_shared =
                self.sentence_had("and/or") || patterns.iter().all(|on| on.subject == Filter::Any && on.other == THIS);
            require(!self.context.is_static() && patterns.len() == 1 && (is_shared || patterns.iter().all(single)))?;
        }
        self.early_duration();
        let known = self.targets.len();
        let then = self.after_prevention()?;
        let for_all_sources = self.targets.len() > known;
        let effect =
            |on| Replacement { on, for_all_sources, with: with.clone(), then: then.clone(), ..Replacement::default() };
        Some(patterns.into_iter().map(effect).map(Continuous::Replace).collect())
    }

    /// "Prevent that damage", "prevent 1 of that damage", after "if ... would deal damage".
    pub(super) fn prevent_that(&mut self) -> Option<Replace> {
        self.expect("prevent")?;
        self.notes.push(Note::Outcome(Outcome { how: "prevented", select: Select::This, noun: Noun::default() }));
        if self.eat("that damage") {
            return Some(Replace::PreventAll);
        }
        if self.eat("half that damage") {
            return self.halved(Value::EventAmount).map(Replace::Prevent);
        }
        let all_but = self.eat("all but");
        let amount = self.number().filter(|_| self.eat("of that damage"))?;
        Some(Replace::Prevent(if all_but { sum(vec![Value::EventAmount, negative(amount)]) } else { amount }))
    }

    /// 615.5: the sentences about the damage "prevented this way", which are a part of the prevention effect.
    pub(super) fn after_prevention(&mut self) -> Option<Effect> {
        let (start, targets, found) = (self.notes.len(), self.targets.len(), self.found);
        let mut effects = Vec::new();
        while self.sees(".") && self.ahead(1, |p| p.sentence_has("prevented this way")) {
            self.advance(1);
            self.found.duration = None;
            self.notes.push(Note::Outcome(Outcome { how: "prevented", select: Select::This, noun: Noun::default() }));
            self.notes.push(Note::Amount(Value::EventAmount));
            let context = Context { testing: false, ..self.context.for_instructions() };
            effects.push(self.within(context, Self::prevention_rider)?);
        }
        self.notes.truncate(start);
        (self.found.duration, self.found.read_event) = (found.duration, found.read_event);
        require(self.targets.len() == targets || !self.context.is_static()).map(|()| sequence(effects))
    }

    fn prevention_rider(&mut self) -> Option<Effect> {
        let some = at_least(Value::EventAmount, 1);
        let is_trigger = self.eat("when|whenever damage");
        if !is_trigger && !self.eat("if damage") {
            return Some(when(some, self.first(&[Self::for_each_clause, Self::clauses])?));
        }
        let source = self.after("from a|an", Self::description).map(|kind| Condition::Is(Select::Other, kind.filter));
        require(self.eat_any(&["is prevented this way ,", "is prevented this way this turn ,"]))?;
        self.cursor.clause += 1;
        let is_creature = self.sentence_has("that creature");
        self.mention_obliquely(
            Select::Other,
            if is_creature { Noun::permanent(Type::Creature.into()) } else { Noun::object() },
            Number::One,
        );
        Some(when(both([some].into_iter().chain(source)), if is_trigger { self.reflexive()? } else { self.clauses()? }))
    }

    /// "That damage is dealt to you instead", "it deals that damage to its controller instead".
    pub(super) fn redirection(&mut self) -> Option<Replace> {
        require(self.eat_any(&[
            "that damage is dealt to",
            "have that damage dealt to",
            "it deals that damage to",
            "that source|spell|creature deals that damage to",
        ]))?;
        if self.saw("deals", 4) && self.eat("itself instead") {
            return Some(Replace::Redirect(Select::Other));
        }
        let is_own =
            self.saw("deals", 4) && self.eat("its controller instead") || self.eat("that source 's controller instead");
        Some(Replace::Redirect(if is_own { controller_of(Select::Other) } else { self.new_recipient()? }))
    }

    /// "Target creature instead", "you instead".
    fn new_recipient(&mut self) -> Option<Select> {
        let recipient =
            self.first(&[Self::player, Self::named_object]).filter(|it| it.is_single() && self.eat("instead"))?;
        Some(recipient.select)
    }

    /// What follows "prevent" where each recipient gets a shield of its own: "the next 1 damage that would be dealt to each
    /// creature this turn", "... this turn to any number of targets, divided as you choose".
    pub fn raise_shields(&mut self) -> Option<Effect> {
        let amount = self.after("the next", Self::number)?;
        let combat = self.damage_kind().filter(|_| self.eat("that would be dealt"))?;
        let (var, one) = self.variable()?;
        let shield = |size| {
            apply(replace(event(On::Damage { combat }, Filter::Is(one)), Replace::Shield(size)), Duration::EndOfTurn)
        };
        if self.eat("this turn to") {
            let group = self.divided_among(amount).filter(|_| self.eat(", divided as you choose"))?;
            return Some(Effect::Divided(
                group,
                Box::new(sequence([bind(var, Effect::Pick(Select::Subject)), shield(Value::EventAmount)])),
            ));
        }
        require(self.sees("to each") || self.sentence_has("and each") || self.sentence_had("may"))?;
        let guarded =
            self.after("to", |p| p.list("and", |p| p.first(&[Self::thing, Self::player, Self::target])?.settled()))?;
        self.expect("this turn").map(|()| Effect::ForEach(var, union(guarded), Box::new(shield(amount))))
    }
}
