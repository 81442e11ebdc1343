//! A log as one of its players knew the game. What they could see is the engine's word, which the log stores.

use std::borrow::Cow;

use judgecall_engine::{Event, Named, ObjectId, PlayerId, Purpose, View, Viewer};

use super::{Asked, Choice, Decision, Entry, Header, Thing, unmarked};

/// The first format that says who may look at each card.
const MARKED: u32 = 2;

impl Header {
    /// A table of this log, in which each hidden object says who may look at it.
    pub fn marked<'v>(&self, view: &'v View) -> Cow<'v, View> {
        marked(self.format, view)
    }
}

fn marked(format: u32, view: &View) -> Cow<'_, View> {
    let mut view = Cow::Borrowed(view);
    if format < MARKED {
        unmarked::mark_table(view.to_mut());
    }
    view
}

/// Follows the entries of a log, which it must be given in order.
pub(crate) struct Witness {
    format: u32,
    pub viewer: Viewer,
}

impl Witness {
    pub fn new(header: &Header, player: PlayerId) -> Self {
        Self { format: header.format, viewer: Viewer::new(player) }
    }

    /// What the player sees of an entry, given the table after it.
    pub fn events(&mut self, entry: &Entry, view: &View) -> Vec<Event> {
        let view = marked(self.format, view);
        let events: Cow<[Event]> =
            if self.format < MARKED { unmarked::marked_events(entry, &view).into() } else { (&entry.events).into() };
        let events = events.iter().map(|event| self.viewer.event(event)).collect();
        self.viewer.observe(&view);
        events
    }

    /// What the player sees of the table after the last entry.
    pub fn view(&self, view: &View) -> View {
        self.viewer.view(&marked(self.format, view))
    }

    /// The decision of the next entry, if the player knows of it. Another player's pass is hidden too: it is stored
    /// only if they could have done something else.
    pub fn decision(&self, decision: &Decision) -> Option<Decision> {
        let is_own = decision.by == self.viewer.player();
        let is_known = match decision.asked {
            Asked::Shuffle | Asked::Random => false,
            Asked::Mulligan | Asked::Modes | Asked::X | Asked::Number | Asked::Attackers | Asked::Blockers => true,
            _ => is_own,
        };
        let mut decision = is_known.then(|| decision.clone())?;
        if let Some(Thing::Object(id, _)) = &mut decision.about {
            *id = self.viewer.alias(*id);
        }
        decision.about.take_if(|about| !is_own && matches!(about, Thing::Object(Viewer::HIDDEN, _)));
        // 701.23a: a search shows cards that no event has told of.
        let is_search = decision.asked == Asked::Choose(Purpose::Search);
        for (id, name) in objects(&mut decision.answer) {
            *id = self.viewer.alias(*id);
            if *id == Viewer::HIDDEN && !is_search {
                *name = "".into();
            }
        }
        Some(decision)
    }
}

type Mention<'a> = (&'a mut ObjectId, &'a mut judgecall_engine::Name);

fn objects(choice: &mut Choice) -> Vec<Mention<'_>> {
    fn named(Named(id, name): &mut Named) -> Option<Mention<'_>> {
        Some((id, name))
    }
    fn thing(thing: &mut Thing) -> Option<Mention<'_>> {
        if let Thing::Object(id, name) = thing { Some((id, name)) } else { None }
    }
    match choice {
        Choice::Cast { card, .. } | Choice::PlayLand { card, .. } | Choice::Special { card, .. } => {
            Vec::from_iter(named(card))
        }
        Choice::Activate { source, .. } => Vec::from_iter(named(source)),
        Choice::Targets(groups) | Choice::Piles(groups) => groups.iter_mut().flatten().filter_map(thing).collect(),
        Choice::Things(things) => things.iter_mut().filter_map(thing).collect(),
        Choice::Divide(shares) => shares.iter_mut().filter_map(|(to, _)| thing(to)).collect(),
        Choice::Attack(all) => all.iter_mut().flat_map(|(with, at)| [named(with), thing(at)]).flatten().collect(),
        Choice::Block(all) => all.iter_mut().flat_map(|(with, attacker)| [with, attacker]).filter_map(named).collect(),
        Choice::Pay { sources, .. } => sources.iter_mut().filter_map(named).collect(),
        Choice::Pass | Choice::Concede | Choice::Yes | Choice::No | Choice::Auto | Choice::Modes(_) => Vec::new(),
        Choice::Name(_) | Choice::CardName(..) | Choice::Number(_) | Choice::Mana(_) => Vec::new(),
    }
}
