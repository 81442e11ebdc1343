//! Replacing a whole instruction, such as to draw several cards or to scry, before any event of it (616.1g).

use crate::interface::Purpose;
use crate::language::Continuous;
use crate::rules::asking::At;
use crate::rules::{Flow, Io};
use crate::state::{Game, Happening, ReplacementId, Thing, Things};

impl Game {
    /// Does what an effect has in its place, if one does, and says so.
    #[inline]
    pub(crate) fn is_replaced(&mut self, io: Io, instruction: &Happening) -> Flow<bool> {
        if self.index.replaces & instruction.on.kinds() == 0 {
            Ok(false)
        } else {
            self.replace_instruction(io, instruction)
        }
    }

    #[inline(never)]
    fn replace_instruction(&mut self, io: Io, instruction: &Happening) -> Flow<bool> {
        let (mut candidates, mut sources) = (Vec::new(), Things::new());
        for origin in &self.index.in_force {
            let id = ReplacementId(origin.source, origin.key());
            if let Continuous::Replace(replacement) = origin.effect
                && self.scope_in_force(origin).sees(&replacement.on, instruction)
                && !self.progress.replacing.contains(&id)
            {
                candidates.push((id, replacement, self.replacement_context(origin, instruction)));
                sources.extend(origin.source.map(Thing::from).filter(|source| !sources.contains(source)));
            }
        }
        let Some(player) = instruction.player.filter(|_| !candidates.is_empty()) else { return Ok(false) };
        let chosen = self.choose_one(io, At(player, None), Purpose::Effect, &sources)?.and_then(Thing::object);
        let place = candidates.iter().position(|(id, ..)| id.0 == chosen).unwrap_or(0);
        let (id, replacement, mut cx) = candidates.swap_remove(place);
        self.nested(vec![id], |game| game.run(io, &replacement.then, &mut cx)).map(|_| true)
    }
}
