//! Cards that are exiled to be cast later, or in place of going from the stack to a graveyard.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// "It becomes plotted", "it becomes foretold".
    pub fn new_standing(&mut self) -> Option<Effect> {
        require(self.sentence_has("becomes|become plotted|foretold"))?;
        let things = self.subject().filter(|_| self.eat("becomes|become"))?;
        require(things.noun.zone == Some(Zone::Exile))?;
        let way = if self.says_rather_than("plotted", "foretold")? {
            CastingCost { kind: CastingKind::Plot, ..CastingCost::default() }
        } else {
            let less = self.after(". its foretell cost is its mana cost", Self::reduction)?;
            CastingCost {
                kind: CastingKind::Foretell,
                cost: vec![CostPart::OwnManaCost, less],
                ..CastingCost::default()
            }
        };
        Some(Effect::SetAside(things.settled()?, Box::new(way)))
    }

    /// "That spell instead of putting it into your graveyard as it resolves", after "exile", with any "If you do".
    pub(super) fn exile_as_it_resolves(&mut self) -> Option<Effect> {
        require(self.sentence_has("as it resolves") && self.eat_any(&["it", "that card|spell"]))?;
        let spell = self.it_that(|m| m.noun.spell)?;
        let counters = self.after("with", Self::entry_counters).unwrap_or_default();
        let owner = self.after("instead of putting it into", |p| {
            p.pick(&[("your graveyard", owned_by(Filter::You)), ("a graveyard", Filter::Any)])
        })?;
        self.expect("as it resolves")?;
        let (var, kept) = self.variable()?;
        let start = self.notes.len();
        let then = self.after(". if you do ,", |p| {
            p.cursor.clause += 1;
            p.mention(Select::Subject, Noun { spell: false, ..spell.noun.moved_to(Zone::Exile) }, Number::One);
            p.cursor.clause += 1;
            p.clauses()
        });
        // A further sentence would be about what happens then, too.
        require(self.rest().len() < 2)?;
        self.forget_since(start);
        let leaves = On::Moves { from: Zone::Stack.into(), to: Zone::Graveyard.into() };
        let replacement = Replacement {
            on: event(leaves, and([Filter::Is(kept), Filter::Status(Status::Resolved), owner])),
            with: Replace::GoesTo(Box::new(Destination {
                entry: Entry { counters, ..Entry::default() },
                ..Zone::Exile.into()
            })),
            then: then.unwrap_or_default(),
            ..Replacement::default()
        };
        Some(sequence([
            bind(var, Effect::Pick(spell.select)),
            apply(Continuous::Replace(replacement), Duration::EndOfTurn),
        ]))
    }
}
