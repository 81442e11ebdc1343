//! What each version of the log format knows of `View` and `Event`.
//!
//! To add a field or a kind of event: add an [`Addition`] to [`ADDITIONS`], raising [`FORMAT`] if that has been
//! released, and put a new field at the end of its table in `change.rs`. A test fails until that is done. Older logs
//! then replay without it.

use judgecall_engine::{Event, EventKind, Secrecy, StackKind, View};

/// The version of the format that this program writes.
pub(crate) const FORMAT: u32 = 2;

/// What one version of the format added.
pub(super) struct Addition {
    pub format: u32,
    /// Puts the new fields back to their defaults.
    pub clear_fields: fn(&mut View),
    /// An event without its new fields, or none if it is of a new kind.
    pub older_event: fn(Event) -> Option<Event>,
}

const ADDITIONS: &[Addition] = &[
    // Who may look at each hidden card, and what a face-down one used to be.
    Addition {
        format: 2,
        clear_fields: |view| {
            view.objects.iter_mut().for_each(|object| (object.seen_by, object.formerly_in) = (None, Vec::new()))
        },
        older_event: |mut event| {
            event.secrecy = Secrecy::default();
            Some(event)
        },
    },
    // Who controls a player.
    Addition {
        format: 2,
        clear_fields: |view| view.players.iter_mut().for_each(|player| player.controlled_by = None),
        older_event: Some,
    },
    // What effects do and make of objects, and reflexive triggers apart from delayed ones.
    Addition {
        format: 2,
        clear_fields: |view| {
            view.objects.iter_mut().for_each(|object| object.altered = None);
            view.stack.iter_mut().for_each(|entry| count_as_delayed(&mut entry.kind));
        },
        older_event: |mut event| {
            match &mut event.kind {
                EventKind::Delayed { .. } | EventKind::Altered { .. } | EventKind::Restored { .. } => return None,
                EventKind::Triggered { kind, .. } => count_as_delayed(kind),
                _ => {}
            }
            event.gloss = None;
            Some(event)
        },
    },
    // Teams.
    Addition {
        format: 2,
        clear_fields: |view| view.players.iter_mut().for_each(|player| player.teammates.clear()),
        older_event: Some,
    },
];

fn count_as_delayed(kind: &mut StackKind) {
    if *kind == StackKind::Reflexive {
        *kind = StackKind::Delayed;
    }
}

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

    /// The event as this version has it, if it has its kind.
    pub fn event(self, event: &Event) -> Option<Event> {
        self.newer().try_fold(event.clone(), |event, addition| (addition.older_event)(event))
    }

    /// Whether a change holds only the part of the stack that is new, and not all of it.
    pub fn restacks(self) -> bool {
        self.format >= 2
    }
}
