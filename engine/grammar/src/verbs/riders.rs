//! What mana does to, or because of, the spell that it is spent on (106.6).

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::words::Number;

const SPELL: Select = Select::Var(0);

fn cannot_be_countered() -> Effect {
    apply(forbid(event(On::Countered, Filter::Is(SPELL))), Duration::EndOfTurn)
}

impl Parser<'_> {
    /// What follows the mana and its restriction. It has variables and targets of its own.
    pub(super) fn mana_rider(&mut self, is_restricted: bool) -> Option<Rider> {
        if is_restricted && self.eat(", and that spell can't be countered") {
            return Some(Rider { spell: Filter::Any, effect: cannot_be_countered() });
        }
        require(self.sees(". if|when") && self.eat("."))?;
        let length = self.rest().len() - usize::from(self.rest().last()?.word == ".");
        self.nested(length, |p| {
            let is_trigger = p.says_rather_than("when", "if")?;
            require(
                p.eat_any(&["that|this mana is spent on", "that|this mana is spent to cast"])
                    || p.eat("you spend this mana to cast"),
            )?;
            let spell = p.spell_paid_for().filter(|_| p.eat(","))?;
            let effect = if is_trigger { Effect::Reflexive(Box::new(p.body()?)) } else { p.effect_on_spell()? };
            Some(Rider { spell, effect })
        })
    }

    fn spell_paid_for(&mut self) -> Option<Filter> {
        let (filter, noun) = if self.eat("your commander") {
            (your_commander(), Noun::card(Zone::Stack))
        } else {
            let spell = self.participant().filter(|it| it.described.implied == Some(Zone::Stack))?;
            (spell.bare(), spell.described.noun)
        };
        self.cursor.clause += 1;
        self.mention(Select::Subject, noun, Number::One);
        Some(filter)
    }

    /// What holds for the spell, or for the permanent that it becomes.
    fn effect_on_spell(&mut self) -> Option<Effect> {
        require(self.eat_any(&["it", "that spell|creature"]))?;
        if self.eat("can't be countered") {
            return Some(cannot_be_countered());
        }
        if self.eat("gains haste") {
            let duration = if self.eat("until end of turn") { Duration::EndOfTurn } else { Duration::Forever };
            return Some(apply(Continuous::Modify(SPELL, vec![gains_haste()]), duration));
        }
        let entry = Entry { counters: self.after("enters with", Self::entry_counters)?, ..Entry::default() };
        Some(apply(replace(event(enters(), Filter::Is(SPELL)), Replace::Entering(enter(entry))), Duration::EndOfTurn))
    }
}
