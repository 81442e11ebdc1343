//! Mutating creature spells, which merge with a permanent (702.140, 730).

use std::sync::Arc;

use super::{At, Flow, Io};
use crate::interface::{Description, Transition};
use crate::language::{KeywordAction, On};
use crate::state::{Component, Context, Expiry, Flags, Game, Happening, LastingEffect, Nature, Note, Ref};

impl Game {
    /// 702.140c.
    pub(super) fn mutate(&mut self, io: Io, spell: Ref, permanent: Ref) -> Flow {
        let (player, id) = (self[spell.id].controller, permanent.id);
        let sides = vec![(0, Description::MergeOver), (1, Description::MergeUnder)];
        let is_on_top = self.pick_option(io, At(player, Some(spell.id.into())), sides)? == 0;
        self.report_change(Some(spell), permanent.into(), Transition::Mutates);
        self.remove_from_zones(&[spell.id]);
        // 608.3f.
        if self[spell.id].nature == Nature::Copy {
            self.unplaced(spell.id).nature = Nature::Token;
        }
        let now = self.tick();
        let component =
            |id, since| Component { id, nature: self[id].nature, is_commander: self[id].is(Flags::COMMANDER), since };
        let mut components = self.components_of(permanent).to_vec();
        if components.is_empty() {
            components.push(component(id, 0));
        }
        let new = component(spell.id, now);
        components.insert(if is_on_top { 0 } else { components.len() }, new);
        // 730.2d, 730.2e.
        if is_on_top {
            self.cover_with(id, new.nature);
        }
        if new.is_commander {
            self.add_flags(id, Flags::COMMANDER);
        }
        self.add_note(permanent, Note::Merged(components));
        let values = Arc::new(self.copiable(permanent).clone());
        self.remove_lasting_if(
            |_, it| matches!(it.effect, LastingEffect::Merge { permanent: of, .. } if of == permanent),
        );
        let context = Arc::new(Context::new(None, player));
        self.add_lasting(LastingEffect::Merge { permanent, values }, &context, Expiry::Never);
        // 702.140f.
        self.follow_to_battlefield(spell, permanent);
        self.happen(io, Happening::new(On::Performs(KeywordAction::Mutate), self[id].controller, permanent))
    }
}
