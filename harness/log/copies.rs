//! Telling when two logs part only over which of several equal cards is used.

use std::collections::BTreeSet;

use judgecall_engine::{ObjectId, ObjectView};

use super::{Log, Thing};
use crate::prose::and_list;

impl Log {
    /// A sentence that says so, if entry `n` has the same decision in both but for which of some equal cards it names.
    pub fn other_copy(&self, other: &Self, n: usize) -> Option<String> {
        let (one, two) = (self.entries.get(n)?.decision.as_ref()?, other.entries.get(n)?.decision.as_ref()?);
        let before = self.view_after(n - 1);
        let look = |id: ObjectId| {
            before.object(id).map(|object| ObjectView { id: ObjectId::default(), arrived: 0, ..object.clone() })
        };
        let is_involved =
            |id: ObjectId| {
                before.objects.iter().any(|it| {
                    it.attached_to == Some(id.into()) || it.blocks.contains(&id) || it.exiled_with == Some(id)
                }) || before.stack.iter().any(|entry| entry.targets.contains(&id.into()))
            };
        let (mut answer, mut names) = (one.answer.answer(), BTreeSet::new());
        let mut swaps = Vec::new();
        for pair in one.answer.things().into_iter().zip(two.answer.things()) {
            let (Thing::Object(id, name), Thing::Object(other_id, other_name)) = pair else { continue };
            if id != other_id
                && (name != other_name || look(id) != look(other_id) || is_involved(id) || is_involved(other_id))
            {
                return None;
            }
            names.extend((id != other_id).then_some(name));
            swaps.push(other_id);
        }
        answer.mentions().into_iter().zip(swaps).for_each(|(id, other_id)| *id = other_id);
        let is_alike =
            (one.by, one.asked, &one.about) == (two.by, two.asked, &two.about) && answer == two.answer.answer();
        (is_alike && !names.is_empty()).then(|| {
            let copies =
                if names.len() == 1 { "another copy of the same card" } else { "other copies of the same cards" };
            format!("{} only uses {copies}: {}", self.player(one.by), and_list(names.iter().map(|name| &**name)))
        })
    }
}
