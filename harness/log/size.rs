//! How large a log may be. The reader and the writers share these limits, so that what is written can be read.

use judgecall_engine::limits::OBJECTS;

use super::line::Entry;

/// What a log, or a part of one, takes up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub bytes: u64,
    /// Changes to objects and players. One takes a few bytes in the file, and hundreds in memory.
    pub changes: usize,
    /// How many ids it takes to number the objects.
    pub objects: usize,
}

impl Size {
    pub const MAX_MIB: u64 = 128;
    pub const LIMIT: Self = Self { bytes: Self::MAX_MIB << 20, changes: 2_000_000, objects: OBJECTS };

    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self { bytes: self.bytes + text.len() as u64, ..self }
    }

    #[must_use]
    pub fn with_changes(self, Entry { change, .. }: &Entry) -> Self {
        let objects = self.objects.max(change.objects.last().map_or(0, |(id, _)| id.0 as usize + 1));
        Self { changes: self.changes + change.objects.len() + change.players.len(), objects, ..self }
    }

    /// The error names the limit that is passed.
    pub fn within(self, limit: Self) -> Result<Self, String> {
        let passed = if self.bytes > limit.bytes {
            format!("{} MiB", limit.bytes.div_ceil(1 << 20))
        } else if self.changes > limit.changes {
            format!("{} changes to objects and players", limit.changes)
        } else if self.objects > limit.objects {
            format!("{} objects", limit.objects)
        } else {
            return Ok(self);
        };
        Err(format!("more than the limit of {passed}"))
    }
}
