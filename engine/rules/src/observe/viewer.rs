//! A game as one player knows it.

use std::collections::BTreeMap;

use crate::interface::mentions::{Role, objects};
use crate::interface::{
    Action, Answer, Ask, Event, EventKind, Named, ObjectId, ObjectView, PlayerId, Question, Secret, View, Way,
};
use crate::limits;
use crate::state::Game;
use crate::vocabulary::{Keyword, Zone};

/// Turns events, tables and questions into what one player may know of them. It must be given them in order.
///
/// The game's own ids are places in the deck lists, so it numbers the objects afresh as they come into the player's
/// sight. An object keeps its number for as long as the player can follow it, and has a new one when it comes back.
#[derive(Clone, Debug)]
pub struct Viewer {
    player: PlayerId,
    /// By the game's id.
    followed: BTreeMap<ObjectId, Followed>,
    next_alias: u32,
}

#[derive(Clone, Copy, Debug)]
struct Followed {
    alias: ObjectId,
    /// Where it was last met, unless that was face up in a public zone.
    hidden_in: Option<Zone>,
}

/// A question as its player gets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// The table.
    pub view: View,
    /// The cards of libraries and of other players' hands that the player may look at now, in order of name.
    pub shown: Vec<ObjectView>,
    /// The question.
    pub question: Question,
}

impl Viewer {
    /// Stands in for the id of a card that the player cannot tell from the others in its zone.
    pub const HIDDEN: ObjectId = ObjectId(u32::MAX);

    /// A player who has seen nothing yet.
    pub fn new(player: PlayerId) -> Self {
        // Past the game's own ids, so that neither is ever taken for the other.
        Self { player, followed: BTreeMap::new(), next_alias: limits::OBJECTS as u32 }
    }

    /// Whose eyes these are.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The player's number for an object, or [`Viewer::HIDDEN`] if they are not following it.
    pub fn alias(&self, id: ObjectId) -> ObjectId {
        self.followed.get(&id).map_or(Self::HIDDEN, |followed| followed.alias)
    }

    /// The event as the player witnesses it.
    pub fn event(&mut self, event: &Event) -> Event {
        let mut event = event.clone();
        let secrecy = std::mem::take(&mut event.secrecy);
        let secrets: BTreeMap<_, _> = secrecy.objects.iter().map(|secret| (secret.object, secret)).collect();
        let player = self.player;
        let is_unseen = |id| secrets.get(&id).is_some_and(|secret| !secret.seen_by.contains(&player));
        event.cause.take_if(|cause| secrecy.cause && is_unseen(cause.0) && !cause.1.is_empty());
        if let EventKind::Cast { object, with, .. } = &mut event.kind
            && is_unseen(object.0)
        {
            hide_megamorph(with);
        }
        for (role, Named(id, name)) in event.mentions() {
            *id = match secrets.get(id) {
                None => self.follow(*id, None),
                Some(secret) if !is_unseen(*id) => self.follow(*id, Some(secret.zone)),
                // Everyone knows what the source was, though not which hidden card it has become.
                Some(_) if role != Role::Object && !name.is_empty() => Self::HIDDEN,
                Some(secret) => {
                    *name = "".into();
                    self.follow_back(*id, secret.zone)
                }
            };
        }
        match secrecy.arrival {
            Some(Secret { object, zone, seen_by }) if seen_by.contains(&player) => _ = self.follow(object, Some(zone)),
            Some(Secret { object, .. }) => _ = self.followed.remove(&object),
            None => {}
        }
        // 701.20d.
        if matches!(event.kind, EventKind::Shuffled { .. }) {
            self.followed.retain(|_, followed| followed.hidden_in != Some(Zone::Library));
        }
        event
    }

    /// Takes in the table as it is after the events so far. Call it wherever a player decides something.
    pub fn observe(&mut self, view: &View) {
        // The order of the game's ids must not show in the new ones.
        let mut oldest_first: Vec<_> = view.objects.iter().collect();
        oldest_first.sort_by_key(|object| object.arrived);
        for object in oldest_first {
            if object.is_seen_by(self.player) {
                self.follow(object.id, object.seen_by.as_ref().map(|_| object.zone));
                object.parts.iter().for_each(|part| _ = self.follow(part.0, None));
            } else {
                self.follow_back(object.id, object.zone);
            }
        }
        for player in &view.players {
            for card in &player.library {
                if self.followed.get(card).is_some_and(|followed| followed.hidden_in != Some(Zone::Library)) {
                    self.followed.remove(card);
                }
            }
            if let Some(top) = player.library.first().filter(|_| player.top_seen_by.contains(&self.player)) {
                self.follow(*top, Some(Zone::Library));
            }
        }
    }

    /// The table that was last observed, as the player sees it. Hidden cards are still there to be counted.
    pub fn view(&self, table: &View) -> View {
        let mut view = table.clone();
        for player in &mut view.players {
            let seen = usize::from(player.top_seen_by.contains(&self.player));
            for (depth, card) in player.library.iter_mut().enumerate() {
                *card = if depth < seen { self.alias(*card) } else { Self::HIDDEN };
            }
        }
        for entry in &mut view.stack {
            let entity = entry.id;
            let has_lost = |it: &ObjectView| it.formerly_in.contains(&entity) && !it.is_seen_by(self.player);
            let alias = |id| if table.object(id).is_some_and(has_lost) { Self::HIDDEN } else { self.alias(id) };
            if let Some(Named(id, name)) = &mut entry.source {
                let is_unseen = table.object(*id).is_some_and(|source| !source.is_seen_by(self.player));
                *id = if is_unseen && !name.is_empty() { Self::HIDDEN } else { alias(*id) };
                if is_unseen {
                    hide_megamorph(&mut entry.with);
                }
            }
            objects(entry.targets.iter_mut().chain([&mut entry.id])).for_each(|id| *id = alias(*id));
        }
        view.objects.iter_mut().for_each(|object| *object = self.object(object));
        view.objects.sort_by_key(|object| (object.id, object.owner, object.zone));
        view
    }

    /// Observes the game, and puts a question of its to the player.
    pub fn prompt(&mut self, game: &Game, question: &Question) -> Prompt {
        let table = game.view();
        self.observe(&table);
        let is_shown = |id: &ObjectId| match game[*id].zone {
            Some(Zone::Library) => game.may_look(self.player, *id),
            Some(Zone::Hand) => game[*id].owner != self.player && game.may_look(self.player, *id),
            _ => false,
        };
        let mut shown: Vec<_> = game.object_ids().filter(is_shown).filter_map(|id| game.object(id)).collect();
        shown.sort_by(|a, b| a.name.cmp(&b.name));
        shown.iter().for_each(|card| _ = self.follow(card.id, Some(card.zone)));
        let (view, shown) = (self.view(&table), shown.iter().map(|card| self.object(card)).collect());

        let mut question = question.clone();
        objects(&mut question.about).for_each(|id| *id = self.alias(*id));
        // An option that the player cannot see needs a number too, to be chosen by.
        for id in question.ask.mentions().into_iter().chain(question.forced.iter_mut().flat_map(Answer::mentions)) {
            *id = match self.alias(*id) {
                Self::HIDDEN => self.follow(*id, game.zone_of(*id)),
                alias => alias,
            };
        }
        Prompt { view, shown, question }
    }

    /// The player's answer to the last prompt, in the game's own ids. A number that the player has no use of names
    /// nothing, so that the refusal tells nothing about a hidden card.
    pub fn answer(&self, game: &Game, question: &Question, mut answer: Answer) -> Answer {
        let ids: BTreeMap<_, _> = self.followed.iter().map(|(id, followed)| (followed.alias, *id)).collect();
        answer.mentions().into_iter().for_each(|id| *id = ids.get(id).copied().unwrap_or(Self::HIDDEN));
        if let (Answer::Act(action), Ask::Priority(listed) | Ask::Offer { actions: listed, .. }) =
            (&mut answer, &question.ask)
            && !listed.contains(action)
            && let Action::Cast { card, .. } | Action::PlayLand { card, .. } | Action::Special { card, .. } = action
            && !game.may_look(self.player, *card)
        {
            *card = Self::HIDDEN;
        }
        answer
    }

    fn object(&self, object: &ObjectView) -> ObjectView {
        let mut seen = object.as_seen_by(self.player);
        // In a library, the time of arrival is the place in the deck list.
        if seen.zone == Zone::Library || (seen.zone.is_hidden() && seen.owner != self.player) {
            seen.arrived = 0;
        }
        let ids = [&mut seen.id].into_iter().chain(&mut seen.blocks).chain(&mut seen.exiled_with);
        let ids =
            ids.chain(objects(seen.attached_to.iter_mut().chain(&mut seen.attacking).chain(&mut seen.formerly_in)));
        ids.chain(seen.parts.iter_mut().map(|part| &mut part.0)).for_each(|id| *id = self.alias(*id));
        seen
    }

    fn follow(&mut self, id: ObjectId, hidden_in: Option<Zone>) -> ObjectId {
        let followed = self.followed.entry(id).or_insert_with(|| {
            self.next_alias += 1;
            Followed { alias: ObjectId(self.next_alias - 1), hidden_in }
        });
        followed.hidden_in = hidden_in;
        followed.alias
    }

    /// Meets an object whose face the player does not see. One that is face down can be told from the others (708.6),
    /// but not which card of a hand, a library or exile it was.
    fn follow_back(&mut self, id: ObjectId, zone: Zone) -> ObjectId {
        let was = self.followed.get(&id).and_then(|followed| followed.hidden_in);
        if zone.is_hidden() || was.is_some_and(|was| was != zone && was != Zone::Stack) {
            self.followed.remove(&id);
        }
        if zone.is_hidden() { Self::HIDDEN } else { self.follow(id, Some(zone)) }
    }
}

/// 702.37b: nothing tells a spell that is cast with megamorph from one that is cast with morph.
fn hide_megamorph(ways: &mut [Way]) {
    let megamorphs = ways.iter_mut().filter(|way| **way == Way::Keyword(Keyword::Megamorph));
    megamorphs.for_each(|way| *way = Way::Keyword(Keyword::Morph));
}
