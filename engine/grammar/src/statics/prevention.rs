//! Preventing and redirecting damage (615).

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;

impl Parser<'_> {
    /// "A red source of your choice", which is chosen as the effect is made (609.7).
    fn chosen_source(&mut self) -> Option<Filter> {
        let kind = self.after("a|an", Self::description).filter(|_| self.eat("of your choice"))?;
        let places = Filter::Is(Select::Sources);
        let var = self.pin(chosen(Select::You, and([places, kind.anywhere()]), Quantity::default()))?;
        Some(and([Filter::Is(Select::Var(self.read(var))), kind.filter]))
    }

    fn damage_parties(&mut self) -> Option<Filter> {
        let participants = self.list("and|and/or", |p| {
            p.first(&[
                Self::chosen_source,
                |p| p.target()?.filter(),
                |p| p.named_object()?.filter(),
                |p| p.participant().map(|it| it.located()),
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
        Some(vec![pattern])
    }

    pub(super) fn prevention(&mut self) -> Option<Vec<Continuous>> {
        if self.eat("all") {
            let patterns = self.described_damage()?;
            let to = self
                .after("is dealt to", Self::named_object)
                .filter(|thing| thing.is_single() && self.eat("instead"))?;
            return Some(patterns.into_iter().map(|on| replace(on, Replace::Redirect(to.select.clone()))).collect());
        }
        if self.eat("the next time") {
            let other = self.damage_parties().filter(|_| self.eat("would deal"))?;
            let on = On::Damage { combat: self.damage_kind()? };
            let on = Pattern { other, ..event(on, self.after("to", Self::damage_parties).unwrap_or_default()) };
            require(self.early_duration() && self.eat(", prevent that damage"))?;
            return Some(vec![Continuous::Replace(Replacement {
                on,
                with: Replace::PreventAll,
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
            require(!self.context.is_static() && patterns.len() == 1 && patterns.iter().all(single))?;
        }
        Some(patterns.into_iter().map(|on| replace(on, with.clone())).collect())
    }

    /// "Prevent that damage", "prevent 1 of that damage", after "if ... would deal damage".
    pub(super) fn prevent_that(&mut self) -> Option<Replace> {
        self.expect("prevent")?;
        self.notes.push(Note::Outcome(Outcome { how: "prevented", select: Select::This, noun: Noun::default() }));
        if self.eat("that damage") {
            return Some(Replace::PreventAll);
        }
        let all_but = self.eat("all but");
        let amount = self.number().filter(|_| self.eat("of that damage"))?;
        Some(Replace::Prevent(if all_but { sum(vec![Value::EventAmount, negative(amount)]) } else { amount }))
    }
}
