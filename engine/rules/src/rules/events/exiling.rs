//! What ties an exiled card to whatever exiled it: linked abilities (607.2a), and exile with a duration (610.3).

use super::{How, Move};
use crate::language::{AbilityKind, CostPart, Destination, Effect};
use crate::rules::{Flow, Io};
use crate::state::{Context, Game, Link, Note, Ref};
use crate::vocabulary::Zone;

/// Whether this very destination is written in the cost.
fn is_part_of(cost: &[CostPart], destination: &Destination) -> bool {
    let sends_there = |effect: &Effect| matches!(effect, Effect::Move(_, to) if std::ptr::eq(&**to, destination));
    cost.iter().any(|part| match part {
        CostPart::Do(effect) => effect.contains(&sends_there),
        CostPart::OneOf(sides) => sides.iter().any(|side| is_part_of(side, destination)),
        CostPart::Times(_, cost) => is_part_of(cost, destination),
        _ => false,
    })
}

impl Move {
    /// An object that an ability exiles by its own name is not one of the cards that are exiled with it.
    pub(crate) fn unlink(&mut self) {
        if let Some(arrival) = &mut self.arrival {
            arrival.notes.retain(|note| !matches!(note, Note::ExiledWith(_)));
        }
    }
}

impl Game {
    /// The abilities that can later find what the instruction with this destination exiles.
    pub(super) fn link_for_exile(&self, cx: &Context, destination: &Destination) -> Option<Link> {
        let this = cx.this?;
        if self.progress.paying && self[this.id].zone == Some(Zone::Stack) {
            // 607.2q: a spell's total cost has parts from anywhere, and only those printed on it are linked.
            let mut printed = self[this.id].base.printed().iter().map(|ability| &ability.kind);
            printed.find(|kind| matches!(kind, AbilityKind::Casting(it) if is_part_of(&it.cost, destination)))?;
        }
        Some(Link::new(this, cx.grant))
    }

    /// 610.3: the cards that were exiled until a permanent left go back where they came from, now that it has.
    pub(crate) fn end_temporary_exiles(&mut self, io: Io) -> Flow {
        if !self.phased_out.is_empty() {
            self.end_temporary_phasing(io)?;
        }
        let due = |(card, note): &(Ref, Note)| match *note {
            Note::ExiledUntilGone(by, from) if !self.is_live(by) => Some((*card, by, from)),
            _ => None,
        };
        let Some((_, cause, _)) = self.notes.iter().find_map(due) else { return Ok(()) };
        let due: Vec<_> = self.notes.iter().filter_map(due).collect();
        let cause = due.iter().all(|(_, by, _)| *by == cause).then_some(cause);
        self.keep_notes(
            |_, (card, note)| !matches!(*note, Note::ExiledUntilGone(by, from) if due.contains(&(*card, by, from))),
        );
        let back = |(card, _, from): (Ref, Ref, Zone)| Move::new(card, from, How::Put, self[card.id].owner).into();
        self.perform(io, due.into_iter().map(back).collect(), cause).map(drop)
    }
}
