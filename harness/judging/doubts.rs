//! Why our engine may be right, though no play of an entry agrees with Arena.

use judgecall_engine::Subject::{Ability, Object};
use judgecall_engine::{Defeat, Event, EventKind, Halt, Named, ObjectId, View, Zone};

use super::Beat;
use super::hindsight::Hindsight;
use super::search::Play;

/// The doubt that there is about the play that comes nearest, if any.
pub(super) fn doubt(play: &Play, beat: &Beat, hindsight: &Hindsight) -> Option<String> {
    let (lacks, told) = (play.line.lacks, &beat.entry.events);
    let is_commander_damage = |it: &Event| matches!(it.kind, EventKind::Lost { why: Defeat::CommanderDamage, .. });
    let leaves_exile = |it: &Event| {
        matches!(it.kind, EventKind::Cast { from: Zone::Exile, .. } | EventKind::Moved { from: Some(Zone::Exile), .. })
    };
    let doubts = [
        (matches!(play.halt, Some(Halt::Undecided(_) | Halt::Exhausted(_))), "our engine reaches a limit"),
        (play.events.iter().any(is_commander_damage), "Brawl has no rule on commander damage"),
        (has_parts(&play.table), "the log does not say what a merged or melded permanent is made of"),
        (lacks.effects, "an effect of an earlier turn may be missing from the position"),
        (hindsight.may_be_changed_for_good(beat.entry.n), "a digital card may have changed other cards for good"),
        (lacks.history && told.iter().any(leaves_exile), "the position does not say how a card was exiled"),
        (lacks.choices, "the log does not say what was chosen for a card"),
        (play.mismatches.iter().all(|it| it.is_minor), "the log does not give every answer"),
        (pays_in_its_own_way(told), "our engine chooses how to pay during a resolution"),
    ];
    let plain = doubts.into_iter().find(|(holds, _)| *holds).map(|(_, words)| words.to_owned());
    plain.or_else(|| history(play, beat, hindsight)).or_else(|| stand_in(play, beat, hindsight))
}

fn has_parts(table: &View) -> bool {
    table.objects.iter().any(|object| !object.parts.is_empty())
}

/// Whether mana is made during a resolution by something that hurts. A player may take that damage without need.
fn pays_in_its_own_way(events: &[Event]) -> bool {
    let is_mana = |event: &&Event| matches!(event.kind, EventKind::AddedMana { .. });
    let sources: Vec<&Named> = events.iter().filter(is_mana).flat_map(|event| &event.cause).collect();
    let hurts = |event: &Event| {
        matches!(event.kind, EventKind::LostLife { .. }) && event.cause.as_ref().is_some_and(|it| sources.contains(&it))
    };
    events.iter().any(|event| matches!(event.kind, EventKind::Resolved { .. })) && events.iter().any(hurts)
}

/// A card that has to do with the mismatch, and asks about what a position does not say.
fn history(play: &Play, beat: &Beat, hindsight: &Hindsight) -> Option<String> {
    let is_involved = |card: &str| {
        let resolves = |event: &Event| match &event.kind {
            EventKind::Resolved { what: Object(it) | Ability(Some(it)) } => hindsight.name(it.0) == Some(card),
            _ => false,
        };
        let is_named = |face: &str| play.mismatches.iter().any(|it| it.words.contains(face));
        card.split(" // ").any(is_named) || beat.entry.events.iter().any(resolves)
    };
    let matters = |card: &&str| !hindsight.has_usual_life || (play.line.lacks.history && is_involved(card));
    hindsight
        .historians(&beat.view)
        .find(matters)
        .map(|card| format!("{card} asks about turns that the position lacks"))
}

/// A card that is shown or moved in either game, and is not played as itself.
fn stand_in(play: &Play, beat: &Beat, hindsight: &Hindsight) -> Option<String> {
    let cards = |events: &[Event]| -> Vec<ObjectId> {
        let card = |event: &Event| match &event.kind {
            EventKind::Moved { object, from: Some(from), .. } if *from != Zone::Battlefield => Some(object.0),
            EventKind::Revealed { object, .. } | EventKind::Cast { object, .. } => Some(object.0),
            _ => None,
        };
        events.iter().filter_map(card).collect()
    };
    let ours = cards(&play.events).into_iter().filter_map(|id| play.line.pairs.theirs(id));
    let is_card = |id: &ObjectId| beat.view.object(*id).is_none_or(|it| !(it.token || it.copy));
    cards(&beat.entry.events).into_iter().chain(ours).filter(is_card).find_map(|id| hindsight.lack(id))
}
