//! One of Arena's tables as a position of our engine's.

use std::rc::Rc;

use judgecall_arena::UNKNOWN_COUNTERS;
use judgecall_engine::{
    Answer, Audience, Card, Decider, Game, Halt, Journal, ObjectId, ObjectView, Placement, PlayerId, PlayerSetup,
    Question, Setup, Zone,
};

use super::Beat;
use super::compare::Comparison;
use super::hindsight::Hindsight;
use super::line::{Lacks, Line, Origin};
use super::pairs::Pairs;

/// The position after an entry, if our engine makes Arena's table of it.
pub(super) fn checked(beat: &Beat, hindsight: &Hindsight) -> Result<Line, String> {
    let line = unchecked(beat, hindsight)?;
    let comparison = Comparison { beat, hindsight, pairs: &line.pairs, ours: &line.game.view() };
    comparison.tables().into_iter().next().map_or(Ok(line), |mismatch| Err(mismatch.words))
}

/// The same, whatever our engine makes of it.
pub(super) fn unchecked(beat: &Beat, hindsight: &Hindsight) -> Result<Line, String> {
    let view = &beat.view;
    if !view.stack.is_empty() {
        return Err("the stack is not empty".into());
    }
    let mut listed: Vec<_> = view.objects.iter().filter(|object| !object.emblem).collect();
    listed.sort_by_key(|object| object.arrived);
    let libraries =
        || (0..).map(PlayerId).zip(&view.players).flat_map(|(seat, it)| it.library.iter().map(move |id| (seat, *id)));
    let mut pairs = Pairs::default();
    let ids = listed.iter().map(|object| object.id).chain(libraries().map(|(_, id)| id));
    ids.zip(0..).for_each(|(id, place)| pairs.insert(hindsight.first_id(id), ObjectId(place)));

    let mut setup = Setup::default();
    (setup.active, setup.step) = (view.active, view.step);
    for object in listed {
        setup.objects.push(placement(object, beat, &pairs, hindsight)?);
    }
    for (seat, id) in libraries() {
        setup.objects.push(Placement::new(
            hindsight.card(id).ok_or("there is no card to fill with")?,
            seat,
            Zone::Library,
        ));
    }
    let mut emblems = Vec::new();
    for (seat, player) in (0..).map(PlayerId).zip(&view.players) {
        let mut seated = PlayerSetup::new(&*player.name);
        (seated.life, seated.speed, seated.pool) = (player.life, player.speed, player.pool);
        seated.counters.clone_from(&player.counters);
        for emblem in view.objects.iter().filter(|object| object.emblem && object.owner == seat) {
            let maker = emblem.card.as_deref().unwrap_or_default();
            seated.emblems.push(hindsight.supported(maker).ok_or_else(|| format!("there is an emblem of {maker}"))?);
            emblems.push(emblem.id);
        }
        setup.players.push(seated);
    }

    let has_words = |it: &Placement| it.zone == Zone::Battlefield && it.card.words_to_choose().next().is_some();
    let mut lacks =
        Lacks { effects: beat.entry.lingers, choices: setup.objects.iter().any(has_words), history: view.turn > 1 };
    let mut game = loop {
        match Game::from_setup(&setup) {
            Ok(game) => break game,
            Err(error) => match error.object.and_then(|id| setup.objects.get_mut(id.index())?.chosen.take()) {
                Some(_) => lacks.choices = true,
                None => return Err(error.message),
            },
        }
    };
    game.set_audience(Audience::Judge);
    game.start(&mut Silent).map_err(|_| "it is not at rest")?;
    let made = game.view().objects.into_iter().filter(|object| object.emblem);
    emblems.into_iter().zip(made).for_each(|(theirs, ours)| pairs.insert(theirs, ours.id));
    let (stand_ins, first_ids) = (hindsight.stand_ins(), Rc::clone(&hindsight.first_ids));
    let origin = Rc::new(Origin { game: game.clone(), entry: beat.entry.n, stand_ins, first_ids });
    game.set_journal(Journal::Events);
    let objects = (0..).take_while(|id| game.card_of(ObjectId(*id)).is_some()).count();
    Ok(Line { game, pairs, objects, unseen: (0, 0), lacks, excess: None, events: Vec::new(), origin, last: None })
}

fn placement(object: &ObjectView, beat: &Beat, pairs: &Pairs, hindsight: &Hindsight) -> Result<Placement, String> {
    let name = object.card.as_ref().unwrap_or(&object.name);
    let card = if object.token { token(object, hindsight) } else { hindsight.card(object.id) };
    let card = card.ok_or_else(|| format!("it is not known what {name} is"))?;
    let mut placed = Placement::new(card, object.controller, object.zone);
    (placed.owner, placed.token, placed.face_down) = (object.owner, object.token, object.face_down);
    (placed.tapped, placed.summoning_sick, placed.damage) = (object.tapped, object.summoning_sick, object.damage);
    placed.commander = object.commander;
    placed.commander_casts = hindsight.commander_casts(object.id, beat.entry.n).try_into().unwrap_or(u8::MAX);
    placed.companion = object.zone == Zone::Outside && card.has_companion();
    placed.counters = Some(object.counters.clone());
    placed.attached_to = object.attached_to.and_then(|host| pairs.entity(host, hindsight));
    placed.exiled_with = object.exiled_with.and_then(|source| pairs.ours(source, hindsight));
    placed.chosen = object.chosen.first().map(ToString::to_string);
    if object.zone == Zone::Battlefield {
        placed.face = object.face;
    }
    for designation in &object.designations {
        match &**designation {
            "right door unlocked" => placed.face = 1,
            counters if counters.starts_with(UNKNOWN_COUNTERS) && object.zone == Zone::Battlefield => {
                return Err(format!("{name} has {counters}"));
            }
            other => placed.level = other.strip_prefix("level ").and_then(|level| level.parse().ok()).or(placed.level),
        }
    }
    match object.designations.iter().filter(|designation| designation.ends_with("door unlocked")).count() {
        0 | 1 => Ok(placed),
        _ => Err(format!("both doors of {name} are unlocked")),
    }
}

/// The kind of token that it is, or the card that it copies.
fn token(object: &ObjectView, hindsight: &Hindsight) -> Option<Card> {
    let name = object.card.as_deref().unwrap_or(&object.name);
    let is_like = |kind: &Card| {
        let Some(face) = kind.faces().next() else { return false };
        face.name == name || (!face.subtypes.is_empty() && face.subtypes == object.subtypes)
    };
    for mut kinds in hindsight.tokens(object.id) {
        kinds.retain(is_like);
        if let Some(first) = kinds.first() {
            return kinds.iter().all(|kind| kind == first).then_some(*first);
        }
    }
    hindsight.supported(name).or_else(|| hindsight.catalog.predefined_token(name).filter(is_like))
}

/// A position at rest raises no question.
struct Silent;

impl Decider for Silent {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Err(Halt::Stopped)
    }
}
