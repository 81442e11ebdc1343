//! A log as the viewer reads it: for each moment, what changed on the table and what happened in words.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{Name, ObjectId, PlayerId, Step, View, Viewer, Word};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::texts::Texts;
use super::{patch, verdicts};
use crate::data::Catalog;
use crate::deck::stand_in;
use crate::log::{Commanders, Ending, Entry, Footing, Line, Log, Moment, Reporter, Start};
use crate::prose::Detail;

/// Its frames are made as they are written, since a long game's would not fit in memory.
pub(crate) struct Game<'a> {
    pub title: String,
    pub log: &'a Log,
    pub catalog: &'a Catalog,
    /// The player of whom the page holds only what they could know.
    pub viewer: Option<PlayerId>,
}

#[derive(Default, Serialize)]
struct Frame {
    /// A JSON merge patch (RFC 7386) from the table before.
    #[serde(skip_serializing_if = "Map::is_empty")]
    change: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<String>,
    /// The lines as each seat saw them, where that is different.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    seen: BTreeMap<u8, Vec<String>>,
    /// The decision, if there are no lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<String>,
    /// Whether its entry goes on in the next frame.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    within: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sketched: bool,
}

impl Serialize for Game<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let frames = Frames { game: self, names: RefCell::default() };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("title", &self.title)?;
        fields.serialize_entry("notes", &self.notes())?;
        fields.serialize_entry("viewer", &self.viewer)?;
        fields.serialize_entry("frames", &frames)?;
        fields.serialize_entry("texts", &Texts::of(&frames.names.take(), self.log, self.catalog))?;
        if self.log.is_imported() && self.log.damage.is_none() {
            fields.serialize_entry("verdicts", &verdicts::of(self))?;
        }
        fields.end()
    }
}

struct Frames<'a> {
    game: &'a Game<'a>,
    /// Those on the tables that have been written.
    names: RefCell<BTreeSet<Name>>,
}

impl Serialize for Frames<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        self.names.replace(self.game.each_frame(&mut |frame| {
            if written.is_ok() {
                written = list.serialize_element(frame);
            }
        }));
        written.and_then(|()| list.end())
    }
}

impl Game<'_> {
    fn notes(&self) -> Vec<String> {
        let log = self.log;
        // A fault's message can name any card, and the seed would tell the order of the libraries.
        let mut notes = vec![match (&log.ending, self.viewer) {
            (Some(Ending::Fault { .. }), Some(_)) => "a fault".into(),
            (ending, _) => log.ending_words(ending.as_ref()),
        }];
        notes.extend(match (self.viewer, &log.header.start) {
            (Some(viewer), _) => Some(format!("as {} saw it", log.player(viewer))),
            (None, Start::Decks(_)) => Some(format!("seed {}", log.header.seed)),
            (None, _) => None,
        });
        let blanks = stand_in::notice(&log.header.stand_ins());
        notes.extend((!blanks.is_empty() && self.viewer.is_none()).then(|| blanks.trim_end().into()));
        notes.extend(log.damage.iter().map(|damage| format!("{damage}; from there on the log cannot be trusted")));
        notes
    }

    /// Gives the names that the tables hold.
    fn each_frame(&self, visit: &mut dyn FnMut(&Frame)) -> BTreeSet<Name> {
        let Self { log, viewer, .. } = *self;
        let reporter = |viewer| Reporter::new(log, viewer, Detail::Brief);
        let seats = (0..=u8::MAX).take(if viewer.is_some() { 0 } else { log.header.players.len() });
        let mut seats: Vec<_> = seats.map(|seat| (seat, reporter(Some(PlayerId(seat))))).collect();
        let (mut teller, mut quiet_step) = (reporter(viewer), None);
        let (mut before, mut names) = (None, BTreeSet::new());
        let (mut commanders, mut commanders_before) = (Commanders::new(&log.header), Vec::new());
        log.walk_moments(self.catalog, &mut |moment| {
            let is_quiet = moment.is_quiet();
            let Moment { mut entry, view, footing } = moment;
            commanders.follow(&entry, view);
            let mut frame = Frame { sketched: footing == Footing::Sketched, ..Frame::default() };
            // Most entries are passes, and telling one takes as long as its table is large.
            if is_quiet && before.is_some() {
                quiet_step = entry.events.pop().or(quiet_step.take());
            } else {
                entry.events.splice(..0, quiet_step.take());
                frame.lines = self.tell(&mut teller, &entry, view);
                let seen = seats.iter_mut().map(|(seat, reporter)| (*seat, self.tell(reporter, &entry, view)));
                frame.seen = seen.filter(|(_, seen)| *seen != frame.lines).collect();
            }
            let table = if viewer.is_none() {
                frame.within = footing != Footing::Logged;
                frame.decision = entry.decision.filter(|_| frame.lines.is_empty()).map(|it| log.decision(&it));
                log.header.marked(view).into_owned()
            } else if frame.lines.is_empty() && before.is_some() {
                // A frame for a pass would tell that its player could have done something else.
                return;
            } else {
                for_sharing(teller.view(view.clone()))
            };
            frame.change = patch::between(before.as_ref(), &table, &mut names);
            if commanders.list() != commanders_before {
                commanders_before = commanders.list().to_vec();
                frame.change.insert("commanders".into(), json!(commanders_before));
            }
            visit(&frame);
            before = Some(table);
        });
        names
    }

    /// What there is to tell, less the steps, which the page takes from the tables.
    fn tell(&self, reporter: &mut Reporter, entry: &Entry, view: &View) -> Vec<String> {
        let is_step = |line: &str| {
            let name = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            name.is_some_and(|name| Step::all().any(|step| step.name() == name))
        };
        let words = |line| match line {
            Line::Heading(_) => Some(format!("{}'s turn begins", self.log.player(view.active))),
            Line::Text(text) => (!is_step(&text)).then_some(text),
        };
        reporter.entry(entry, view).lines.into_iter().filter_map(words).collect()
    }
}

/// A player's table with an id for each hidden card, and without priority, which can tell who had something to play.
fn for_sharing(mut view: View) -> View {
    let hidden = view.objects.iter_mut().rev().take_while(|object| object.id == Viewer::HIDDEN);
    hidden.zip((0..Viewer::HIDDEN.0).rev()).for_each(|(object, id)| object.id = ObjectId(id));
    View { priority: None, ..view }
}
