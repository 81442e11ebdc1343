//! Text-changing effects (612), which are layer 3.

use crate::card::Swap;
use crate::interface::ObjectId;
use crate::state::{Game, LastingEffect};

impl Game {
    pub(super) fn apply_text_changes(&mut self) {
        let mut changed: Vec<(ObjectId, Vec<Swap>)> = Vec::new();
        for lasting in &self.lasting {
            let LastingEffect::Reword { objects, swap } = &lasting.effect else { continue };
            for object in objects.iter().filter(|&&it| self.exists(it.into())) {
                match changed.iter_mut().find(|(id, _)| *id == object.id) {
                    Some((_, swaps)) => swaps.push(*swap),
                    None => changed.push((object.id, vec![*swap])),
                }
            }
        }
        for (id, swaps) in changed {
            let mut chars = self.chars(id).clone();
            swaps.iter().for_each(|swap| swap.in_subtypes(&mut chars.subtypes));
            chars.change_text(|printed| self.reworded(printed, &swaps));
            *self.derive(id) = chars;
        }
    }
}
