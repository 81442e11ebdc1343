//! Phasing out and in (702.26).

use crate::interface::{ObjectId, Transition};
use crate::language::{On, Select};
use crate::query::{Ghost, Scope};
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Flags, Game, Note, Ref, Thing};

impl Game {
    pub(super) fn phase_all_out(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let objects = self.permanents_for(io, cx, what)?;
        self.phase_these_out(io, cx, &objects)
    }

    fn phase_these_out(&mut self, io: Io, cx: &Context, objects: &[Ref]) -> Flow<Done> {
        self.phase_out(&objects.iter().map(|object| object.id).collect::<Vec<_>>(), cx.this);
        self.take_effect(io, Done::objects(objects.iter().copied()))
    }

    fn may_phase_out(&self, id: ObjectId) -> bool {
        !self.forbids(&self.event_of(On::PhasesOut, self.refer(id)))
    }

    /// 702.26b, 702.26g: whatever is attached phases out along with it.
    pub(crate) fn phase_out(&mut self, permanents: &[ObjectId], cause: Option<Ref>) {
        let mut going: Vec<ObjectId> = permanents.to_vec();
        going.retain(|&id| self.may_phase_out(id));
        let mut place = 0;
        while let Some(&id) = going.get(place) {
            let attached: Vec<_> =
                self.attached_to(self.refer(id).into()).filter(|&it| self[it].on_battlefield()).collect();
            for attached in attached {
                self.add_flags(attached, Flags::INDIRECTLY);
                going.extend((!going.contains(&attached)).then_some(attached));
            }
            place += 1;
        }
        going.iter().for_each(|&id| self.report_change(cause, self.refer(id).into(), Transition::PhasesOut));
        self.set_phased_out(&going);
    }

    /// It is judged as it would be once it is back.
    fn may_phase_in(&self, id: ObjectId) -> bool {
        let (what, mut object) = (self.refer(id), self[id]);
        object.flags -= Flags::PHASED_OUT;
        let ghost = Ghost::new(what, &object, self.chars(id));
        !Scope { ghost: Some(&ghost), ..self.scope_of(None, object.controller) }
            .forbids(&self.event_of(On::PhasesIn, what))
    }

    pub(crate) fn phase_in(&mut self, id: ObjectId) {
        if !self[id].is(Flags::INDIRECTLY) && !self.may_phase_in(id) {
            return;
        }
        self.set_phased_in(id);
        if self.is_active(self[id].controller) {
            self.remove_flags(id, Flags::NEWLY_CONTROLLED);
        }
        self.report_change(None, self.refer(id).into(), Transition::PhasesIn);
        self.tell_later(self.event_of(On::PhasesIn, self.refer(id)));
        self.copy_prepare_spell(self.refer(id));
        // 702.26i, 702.26j, 702.103g: with its host gone it phases in unattached, which triggers nothing.
        let is_gone = |host: Thing| host.object().map_or_else(|| !self.exists(host), |host| !self.is_live(host));
        if self.host(id).is_some_and(is_gone) {
            self.clear_host(id);
        }
        let attached: Vec<_> =
            self.attached_to(self.refer(id).into()).filter(|&it| self[it].is(Flags::INDIRECTLY)).collect();
        attached.into_iter().for_each(|attached| self.phase_in(attached));
    }

    /// 610.4. If the source has left already, nothing phases out.
    pub(super) fn phase_out_until_this_leaves(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        returns_tapped: bool,
    ) -> Flow<Done> {
        let Some(by) = cx.this.filter(|&this| self.is_live(this)) else { return Ok(Done::default()) };
        let objects = self.permanents_for(io, cx, what)?;
        for &permanent in &objects {
            if self.may_phase_out(permanent.id) {
                self.add_note(permanent, Note::PhasedOutUntilGone { by, returns_tapped });
            }
        }
        self.phase_these_out(io, cx, &objects)
    }

    pub(crate) fn end_temporary_phasing(&mut self, io: Io) -> Flow {
        let due = |(what, note): &(Ref, Note)| match *note {
            Note::PhasedOutUntilGone { by, returns_tapped } if !self.is_live(by) => {
                Some((*what, note.clone(), returns_tapped))
            }
            _ => None,
        };
        let due: Vec<_> = self.notes.iter().filter_map(due).collect();
        for (what, note, returns_tapped) in &due {
            self.remove_note(*what, note);
            if self.flagged(*what, Flags::PHASED_OUT) {
                if *returns_tapped {
                    self.add_flags(what.id, Flags::TAPPED);
                }
                self.phase_in(what.id);
            }
        }
        if due.is_empty() { Ok(()) } else { self.publish(io, &mut []) }
    }
}
