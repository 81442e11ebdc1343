//! What mana (106.6) or a permission does to, or because of, the spell that it is used for.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::{Parser, unquoted};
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
            let effect = if is_trigger {
                Effect::Reflexive(Box::new(p.body()?))
            } else {
                p.effect_on_spell(&["it", "that spell|creature"])?
            };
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

    /// The next sentence, if it tells what comes of using a permission for these cards: "If you do, it enters tapped".
    pub fn rider_of_permission(&mut self, cards: &Select) -> Option<Box<Rider>> {
        let subjects = ["it", "that spell|creature|artifact", "this creature"];
        let subjects = &subjects[..if *cards == Select::This { 3 } else { 2 }];
        let rider = |p: &mut Self| {
            let is_trigger = p.says_rather_than("when", "if")?;
            let spell = if p.eat_any(&["you do", "you play a card this way"]) {
                Filter::Any
            } else {
                let spell = p.after("you cast", Self::spell_paid_for).filter(|_| p.eat("this way"))?;
                and([Filter::In(Zone::Stack), spell])
            };
            p.expect(",")?;
            let effect = if is_trigger { Effect::Reflexive(Box::new(p.body()?)) } else { p.effect_on_spell(subjects)? };
            Some(Box::new(Rider { spell, effect }))
        };
        self.next_sentence(|p| {
            let rest = p.rest();
            p.nested(unquoted(rest).find(|&at| rest[at].word == ".").unwrap_or(rest.len()), rider)
        })
    }

    /// What holds for the spell, or for the permanent that it becomes.
    fn effect_on_spell(&mut self, subjects: &[&str]) -> Option<Effect> {
        require(self.eat_any(subjects))?;
        let entering = |entry| {
            apply(replace(event(enters(), Filter::Is(SPELL)), Replace::Entering(enter(entry))), Duration::EndOfTurn)
        };
        let predicate = |p: &mut Self| {
            if p.eat("can't be countered") {
                return Some(cannot_be_countered());
            }
            if let Some((subtype, _)) =
                p.after("is a|an", |p| p.subtype().filter(|_| p.eat("in addition to its other types")))
            {
                let changes = vec![Change::AddSubtypes(subtype.into())];
                return Some(apply(Continuous::Modify(SPELL, changes), Duration::Forever));
            }
            let Some(changes) = p.after("gains", Self::things_gained) else { return p.way_of_entering().map(entering) };
            let (duration, is_quoted) = (p.attempt(Self::duration), p.previous_word() == "”");
            Some(match duration {
                // 400.7i: it may be a land, which is never a spell.
                None if is_quoted => entering(Entry { changes, ..Entry::default() }),
                _ => apply(Continuous::Modify(SPELL, changes), duration.unwrap_or_default()),
            })
        };
        self.list("and", predicate).map(sequence)
    }

    /// "If {G} was spent to cast this spell, that creature enters with an additional +1/+1 counter on it", which amends
    /// the sentence that puts it onto the battlefield.
    pub fn further_counters(&mut self, earlier: &Effect) -> Option<Effect> {
        fn entry_of(effect: &mut Effect) -> Option<&mut Entry> {
            match effect {
                Effect::Let(_, inner) => entry_of(inner),
                Effect::Move(Select::Target(_), to) if to.zone == Zone::Battlefield => Some(&mut to.entry),
                _ => None,
            }
        }
        require(self.sentence_has(", that creature enters with"))?;
        let condition = self.aside(Self::leading_condition).filter(|_| !self.sentence_had("that|it|way|do"))?;
        let counters = self.after("that creature enters with", Self::entry_counters)?;
        let due = |(kind, amount)| (kind, Value::If(Box::new(condition.clone()), Box::new(amount), Box::default()));
        let mut amended = earlier.clone();
        entry_of(&mut amended)?.counters.extend(counters.into_iter().map(due));
        Some(amended)
    }
}
