//! Verbs that give or take a permanent's designation: suspect, harness, prepare, lock and unlock.

use crate::build::*;
use crate::nouns::Thing;
use crate::parser::Parser;

impl Parser<'_> {
    /// 701.60a
    pub(super) fn suspect(&mut self) -> Option<Effect> {
        let creatures = self.permanents()?;
        self.act("suspected", &creatures, None, |them| Effect::Designate(them, Status::Suspected))
    }

    /// 701.64a
    pub(super) fn harness(&mut self) -> Option<Effect> {
        Some(Effect::Designate(self.this()?.select, Status::Harnessed))
    }

    /// "Becomes prepared", "is no longer suspected".
    pub fn change_of_designation(&mut self, subject: &Thing) -> Option<Effect> {
        if self.eat("becomes saddled until end of turn") {
            let saddled = Rule::Marks(subject.clone().settled().filter(|_| subject.is_single())?, Mark::Saddled);
            return Some(apply(Continuous::Rule(saddled), Duration::EndOfTurn));
        }
        let (make, status) = self.pick::<(fn(Select, Status) -> Effect, _)>(&[
            ("becomes|become prepared", (Effect::Designate, Status::Prepared)),
            ("becomes|become unprepared", (Effect::Undesignate, Status::Prepared)),
            ("is|are|'s|they're|becomes|become no longer suspected", (Effect::Undesignate, Status::Suspected)),
        ])?;
        self.act("designated", subject, None, |them| make(them, status))
    }

    /// 709.5f
    pub(super) fn unlock(&mut self) -> Option<Effect> {
        self.turn_a_key(&[Effect::Designate])
    }

    /// 709.5g
    pub(super) fn lock(&mut self) -> Option<Effect> {
        let may_unlock = self.eat("or unlock");
        self.turn_a_key(if may_unlock { &[Effect::Undesignate, Effect::Designate] } else { &[Effect::Undesignate] })
    }

    /// "A locked door of a Room you control": one of these is done to one door.
    fn turn_a_key(&mut self, ways: &[fn(Select, Status) -> Effect]) -> Option<Effect> {
        let is_locked = self.says_rather_than("a locked door of", "a door of")?;
        let mut room = self.permanents().filter(Thing::is_single)?.select;
        if let Select::Chosen(choice) = &mut room {
            let locked = or(Door::BOTH.map(|door| !Filter::Status(Status::Unlocked(door))));
            choice.from = and([choice.from.clone()].into_iter().chain(is_locked.then_some(locked)));
            room = self.pinned(room)?;
        }
        let options = ways.iter().flat_map(|way| Door::BOTH.map(|door| way(room.clone(), Status::Unlocked(door))));
        Some(Effect::OneOf(self.actor(), options.collect()))
    }
}
