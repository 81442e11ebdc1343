//! Copies that are made with given targets, and spells whose one target is changed.

use crate::build::*;
use crate::nouns::Thing;
use crate::parser::Parser;

impl Parser<'_> {
    /// What follows "copy that spell", if that says what the copies target (707.10d, 707.10e).
    pub(super) fn aimed_copies(&mut self, spell: &Thing) -> Option<Effect> {
        let spell = spell.clone().settled()?;
        if let Some(new) = self.after(". the copy targets", Self::named_object).filter(Thing::is_single) {
            // An effect may have made two tokens of one.
            let is_this = new.select == Select::This;
            let one = if is_this { new.select } else { chosen(self.actor(), is(new.select), Quantity::default()) };
            return Some(Effect::CopyFor(spell, one));
        }
        // "Other" is than this object, if that is what the spell was said to target.
        let is_of_this = self.sentence_had("only") && !self.sentence_had("single");
        let first = if is_of_this { THIS } else { Filter::Is(targets_of(spell.clone())) };
        self.expect("for each other")?;
        let length = self.distance_to("that|the spell or? ability? could target")?;
        let words = self.rest()[..length].iter().map(|token| token.word.trim_end_matches('s'));
        let nouns: Vec<_> =
            words.take_while(|word| !matches!(*word, "you" | "they" | "that")).filter(|it| *it != "or").collect();
        let kind = self.aside(Self::target_description)?.located()?;
        require(self.eat("that the spell could target") || self.eat("that|the spell or? ability? could target"))?;
        self.expect(". each copy targets a different one of those")?;
        for noun in nouns {
            self.eat("and");
            self.take(|word| require(word.trim_end_matches('s') == noun))?;
        }
        Some(Effect::CopyFor(spell, all(and([kind, !first]))))
    }

    /// What the target of a spell that "targets only" one thing may be changed to.
    pub(super) fn new_aim(&mut self) -> Option<Filter> {
        if self.eat("to") {
            return self.this()?.filter();
        }
        let kind = self.after(". the new target must be a|an", |p| p.aside(Self::target_description)?.located());
        Some(kind.unwrap_or_default())
    }

    /// "The next spell you cast this turn when you cast it", after "copy".
    pub(super) fn copy_next_spell(&mut self) -> Option<Effect> {
        let kind = self.after("the next", |p| p.aside(Self::description)).filter(|it| it.noun.spell)?;
        self.expect("you cast this turn when you cast it . you may choose new targets for the copy")?;
        let (var, copy) = self.variable()?;
        let effect = sequence([
            bind(var, Effect::CopySpell(Select::Subject, Vec::new())),
            may(Select::You, Effect::Retarget(copy)),
        ]);
        let trigger = Box::new(trigger(Pattern { player: Filter::You, ..event(On::Casts, kind.filter) }, effect));
        Some(Effect::Delayed { trigger, fires: Fires::OnceWithin(Duration::EndOfTurn) })
    }
}
