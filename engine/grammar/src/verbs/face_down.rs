//! Putting cards onto the battlefield face down: manifest (701.40, 701.62) and cloak (701.58).

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::tokens;
use crate::words::Number;

fn manifested(listed: Option<Face>) -> Destination {
    let entry = Entry { face_down: true, manifested: true, listed: listed.map(Box::new), ..Entry::default() };
    Destination { entry, ..Zone::Battlefield.into() }
}

impl Parser<'_> {
    pub(super) fn manifest(&mut self) -> Option<Effect> {
        if !self.eat("dread") {
            return self.put_face_down("manifested", manifested(None));
        }
        let ((pair, seen), noun) = (self.variable()?, Noun::permanent(Type::Creature.into()));
        let one = chosen(self.actor(), Filter::Is(seen.clone()), Quantity::default());
        let (var, manifest) = self.record("manifested", noun, move_to(one, manifested(None)))?;
        let rest = all(and([Filter::Is(seen), Filter::In(Zone::Library)]));
        let once = sequence([
            bind(pair, Effect::Look(top(self.actor(), Value::N(2)))),
            manifest,
            move_to(rest, Zone::Graveyard),
        ]);
        let effect = self.repeated(once);
        self.mention((!matches!(effect, Effect::Repeat(..))).then_some(Select::Var(var)), noun, Number::One);
        Some(effect)
    }

    pub(super) fn cloak(&mut self) -> Option<Effect> {
        let face = tokens::described("2/2 creature with ward {2}").ok()?;
        self.put_face_down("cloaked", manifested(Some(Face { name: String::new(), ..face })))
    }

    /// 701.40e, 701.58e: several cards go one at a time.
    fn put_face_down(&mut self, how: &'static str, destination: Destination) -> Option<Effect> {
        let cards = self.thing().filter(|thing| thing.noun.card && thing.each.is_none())?;
        if cards.is_single() {
            return self.send(how, &cards, destination);
        }
        let (var, card) = self.variable()?;
        let one_by_one = |cards| Effect::ForEach(var, cards, Box::new(move_to(card, destination)));
        self.act(how, &cards, Some(Zone::Battlefield), one_by_one)
    }
}
