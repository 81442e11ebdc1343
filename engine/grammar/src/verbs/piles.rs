//! Separating objects into piles (700.3), and the words for those piles.

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// The later words say who picks a pile, which is done at once. "The other" is then the pile that was not picked.
    pub(super) fn separate(&mut self) -> Option<Effect> {
        let objects = self.things().filter(|them| !them.noun.player && them.number != Number::One)?;
        let one_face_up = self.says_rather_than("into a face-down pile and a face-up pile", "into two piles")?;
        let chooser = if self.eat(". an opponent chooses one of those piles")
            || self.line_has("the pile of an opponent 's choice")
        {
            self.pinned(chosen(Select::You, Filter::Opponent, Quantity::default()))?
        } else {
            require(self.line_has("put one pile") || self.line_has("the pile of your choice")).map(|()| Select::You)?
        };
        let ((chosen, pile), (other, _), noun) = (self.variable()?, self.variable()?, objects.noun);
        self.notes.extend([Note::Outcome(Outcome { how: "picked", select: pile, noun }), Note::Pool(other, noun)]);
        Some(Effect::Piles { splitter: self.actor(), objects: objects.settled()?, chooser, chosen, other, one_face_up })
    }

    /// The pile that was picked.
    pub fn picked_pile(&mut self) -> Option<Thing> {
        require(self.eat_any(&[
            "that|one pile",
            "all? cards? from? the pile of your choice",
            "the pile of an opponent 's choice",
        ]))?;
        let pile = self.outcome("picked")?;
        Some(Thing::new(pile.select, pile.noun, Number::Many))
    }

    /// "Each player chooses a number of lands they control equal to the number that the player with the fewest has,
    /// then sacrifices the rest", and the same for other things.
    pub fn levelling(&mut self) -> Option<Effect> {
        let kind = self.after("each player chooses a number of", |p| p.nested(1, Self::description))?.located()?;
        let again = self.after("they control equal to the number of", |p| p.nested(1, Self::description))?.located()?;
        require(
            again == kind && self.eat("controlled by the player who controls the fewest , then sacrifices the rest"),
        )?;
        let others = self.first_after(&[". players", ". each player"], |p| {
            let one = |p: &mut Self| match p.eat("discard|discards cards") {
                true => Some(Filter::In(Zone::Hand)),
                false => p.after("sacrifice|sacrifices", |p| p.nested(1, Self::description))?.located(),
            };
            p.list("and", one).filter(|_| p.eat("the same way"))
        });
        let mut rounds = Vec::new();
        for kind in [kind].into_iter().chain(others.into_iter().flatten()) {
            let of = |player| and([kind.clone(), controlled_by(Filter::Is(player))]);
            let fewest = negative(Value::Most(all(Filter::Player), Box::new(negative(count(of(Select::Candidate))))));
            let (var, kept) = self.variable()?;
            let rest = all(and([of(Select::Actor), !Filter::Is(kept)]));
            let lose = if kind == Filter::In(Zone::Hand) { Effect::Discard(rest) } else { Effect::Sacrifice(rest) };
            let keep = bind(var, Effect::Pick(chosen(Select::Actor, of(Select::Actor), Quantity::Exactly(fewest))));
            rounds.push(each(all(Filter::Player), sequence([keep, lose])));
        }
        Some(sequence(rounds))
    }

    /// 701.12d: "your hand and graveyard".
    pub(super) fn exchange_zones(&mut self) -> Option<Effect> {
        let (first, second) = self.after("your", |p| p.zone_word().zip(p.after("and", Self::zone_word)))?;
        require(first != second && !self.context.other_actor)?;
        let send = |from, zone| {
            // A library's order has to be settled by a shuffle.
            let to = Destination { random_order: zone == Zone::Library, ..Destination::from(zone) };
            move_to(all(cards_in(from, Filter::You)), to)
        };
        require(![first, second].contains(&Zone::Library) || self.sees(",|. then shuffle"))?;
        self.mention(None, Noun::card(first), Number::Many);
        Some(Effect::Together(vec![send(first, second), send(second, first)]))
    }
}
