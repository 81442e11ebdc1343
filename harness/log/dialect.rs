//! What each version of the log format knows of `View` and `Event`.
//!
//! To add a field or a kind of event: raise [`FORMAT`], add an [`Addition`] to [`ADDITIONS`], and put a new field at
//! the end of its table in `change.rs`. A test fails until that is done. Older logs then replay without it.

use judgecall_engine::{Event, EventKind, View};

/// The version of the format that this program writes.
pub(crate) const FORMAT: u32 = 1;

/// What one version of the format added.
pub(super) struct Addition {
    pub format: u32,
    /// Puts the new fields back to their defaults.
    pub clear_fields: fn(&mut View),
    /// Whether an event is of one of the new kinds.
    pub is_new_event: fn(&EventKind) -> bool,
}

/// One for each version after the first.
const ADDITIONS: &[Addition] = &[];

/// The game as one version of the format sees it.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub format: u32,
    pub additions: &'static [Addition],
}

impl Dialect {
    pub fn of(format: u32) -> Self {
        Self { format, additions: ADDITIONS }
    }

    fn newer(self) -> impl Iterator<Item = &'static Addition> {
        self.additions.iter().filter(move |addition| addition.format > self.format)
    }

    /// The `View` without the fields that are newer than this version.
    pub fn view(self, mut view: View) -> View {
        self.newer().for_each(|addition| (addition.clear_fields)(&mut view));
        view
    }

    /// Whether this version has the event's kind.
    pub fn has(self, event: &Event) -> bool {
        !self.newer().any(|addition| (addition.is_new_event)(&event.kind))
    }
}
