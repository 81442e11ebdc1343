//! Cutting scenarios out of a game on Arena, by way of how our engine plays its turns.

use judgecall_engine::Subject::{Ability, Object};
use judgecall_engine::{
    Answer, Decider, Entity, Event, EventKind, Game, Halt, Noted, ObjectView, PlayerId, Question, View, Word, Zone,
};

use super::cards::Cards;
use super::draft::Draft;
use super::names::Names;
use super::script::Scripted;
use super::text::{first_face, list, quoted};
use super::{Care, Extract, Request, Search, expect, starts};
use crate::data::Catalog;
use crate::judging::{Judged, Line, Made, Verdict, verdicts};
use crate::log::{Log, Move, Trace, is_at_rest};
use crate::own_engine::OwnEngine;
use crate::scenario::{self, CardSource, Mode, Status};
use crate::{panics, shrink};

/// The scenario for an entry of an imported log, if its turn agrees that far.
pub(crate) fn extract_imported(log: &Log, request: &Request, catalog: &Catalog) -> Result<Extract, String> {
    let (n, turn) = (request.n, log.view_after(request.n).turn);
    let judged = verdicts(log, catalog).into_iter().find(|judged| judged.turn == turn);
    let line = match judged.ok_or_else(|| format!("entry {n} comes before the first turn"))? {
        Judged { verdict: Verdict::NotJudged { why }, .. } => return Err(format!("turn {turn} is not judged: {why}")),
        Judged { verdict: Verdict::Differs { entry, .. }, .. } if entry <= n => {
            return Err(format!(
                "turn {turn} differs at entry {entry}; `arena judge -o DIR` writes that as a scenario"
            ));
        }
        Judged { line, .. } => line.ok_or("the turn has not been played")?,
    };
    let objects = request.objects.iter().filter_map(|id| line.id(*id)).collect();
    let (trace, cards) = (trace(&line, n), cards(log, &line, catalog));
    let search = Search { request: &Request { n, from: request.from, objects }, trace: &trace, cards: &cards };
    let extract = search.run(&format!("Entry {n} of a game on Arena, in turn {turn}"))?;
    Ok(Extract { from_turn: extract.from_turn + log.view_after(line.start().1).turn - 1, ..extract })
}

/// A small scenario that expects Arena's table after the entry in which the line ends, and so fails.
pub(crate) fn extract_difference(log: &Log, line: &Line, n: usize, catalog: &Catalog) -> Result<String, String> {
    let (trace, cards) = (trace(line, n), cards(log, line, catalog));
    let title = format!("Entry {n} of a game on Arena ends as it did there");
    let tables = tables(log.view_after(n), line, &trace.game);
    let checks = |side: usize| {
        let tables = &tables;
        move |scripted: &Scripted, _: &[PlayerId], names: &mut Names| {
            // After a refusal there is no table to tell from Arena's, and it is enough that the script fits.
            if scripted.fault.is_some() {
                let name = names.player(&scripted.game, scripted.game.active_player());
                return vec![expect::line(format!("Player({name}, (lost: false))"))];
            }
            let mut both = tables.each_ref().map(|table| facts(table, &tables[1], &scripted.game, names));
            let (mut own, others) = (std::mem::take(&mut both[side]), std::mem::take(&mut both[1 - side]));
            own.retain(|fact| !others.contains(fact));
            let View { step, active, outcome, .. } = &tables[side];
            let turn = format!("Turn(step: {step:?}, active: {})", names.player(&scripted.game, *active));
            own.extend(outcome.is_none().then(|| expect::line(turn)));
            own
        }
    };
    let verdict = |text: &str| scenario::judge(text, catalog, &mut OwnEngine::new(catalog), Mode::Strict);
    let first = trace.moves.iter().position(|made| made.decisions_before + 1 == n).unwrap_or(0);
    let starts = starts(&trace.moves, first + 1);
    let mut tries = starts.iter().flat_map(|start| Care::IN_TURN.map(|care| (start, care)));
    let found = tries.find_map(|((start, moves), care)| {
        let [arena, ours] = [0, 1].map(|side| Draft::new(&cards, start, moves, care, &checks(side)));
        let (text, passing) = (arena.text(&title), ours.text(&title));
        let failure = verdict(&text).problems.into_iter().next().filter(|it| it.status == Status::Failed)?;
        if let Some(fault) = &arena.scripted.fault {
            let shrunk = || shrink::keeping_verdict(&text, &[], catalog).ok().map(|shrunk| shrunk.text);
            // The words name objects in ways that depend on their namesakes, so a refusal goes by its rule.
            let rule = fault.rsplit_once(" (").map_or(&fault[..], |(_, rule)| rule);
            // An answer that our engine does not even offer fails as one that nothing has asked for.
            let is_last = failure.place().and_then(|place| place.item_of("actions")) == arena.actions().checked_sub(1);
            return (is_last || failure.message.contains(rule)).then(shrunk).flatten();
        }
        // A failing check would go on failing with everything taken away. So it is our own result that shrinking keeps.
        verdict(&passing).problems.is_empty().then_some(())?;
        let events: Vec<_> = line.events.iter().map(|event| Noted { event: event.clone(), object: None }).collect();
        let shrunk = shrink::keeping_events(&passing, &events, &sources(log, n), catalog).ok()?.text;
        let checks_start = |text: &str| text.rfind("    expect: [");
        let small = format!("{}{}", &shrunk[..checks_start(&shrunk)?], &text[checks_start(&text)?..]);
        let fails_alike = verdict(&small).problems.first().is_some_and(|it| it.message == failure.message);
        Some(if fails_alike { small } else { text })
    });
    found.ok_or_else(|| "a scenario cannot show this difference".into())
}

/// The names of the cards that do something in an entry, other than make mana.
fn sources(log: &Log, n: usize) -> Vec<&str> {
    let source = |event: &Event| match &event.kind {
        EventKind::Resolved { what: Object(source) | Ability(Some(source)) }
        | EventKind::Triggered { source: Some(source), .. }
        | EventKind::Damage { source, .. } => Some(source.0),
        EventKind::AddedMana { .. } | EventKind::Tapped { .. } => None,
        _ => event.cause.as_ref().map(|cause| cause.0),
    };
    log.entries[n].events.iter().filter_map(source).filter_map(|id| log.card(id)).map(first_face).collect()
}

/// Arena's table in the ids and the names of our game, and ours.
fn tables(mut arena: View, line: &Line, game: &Game) -> [View; 2] {
    let ours = game.view();
    for object in &mut arena.objects {
        let own = line.id(object.id).and_then(|id| Some((id, game.card_of(id)?)));
        object.id = own.map_or(judgecall_engine::Viewer::HIDDEN, |(id, _)| id);
        match own {
            Some((id, _)) if object.token || object.name.contains(" // ") => object.name = game.name_of(id).into(),
            Some((_, card)) if object.zone != Zone::Battlefield => object.card = Some(card.name().into()),
            _ => {}
        }
    }
    // Where only Arena's record of the damage differs, its table is taken to follow from that.
    match line.excess.map(|(whose, excess)| (whose, i32::try_from(excess).unwrap_or(0))) {
        Some((Entity::Player(seat), excess)) => {
            let (own, theirs) = (ours.players.get(seat.index()), arena.players.get_mut(seat.index()));
            theirs
                .filter(|it| own.is_some_and(|own| own.life == it.life))
                .into_iter()
                .for_each(|it| it.life = it.life.saturating_sub(excess));
        }
        Some((Entity::Object(id), excess)) => {
            let is_same =
                |it: &&mut ObjectView| it.id == id && ours.object(id).is_some_and(|own| own.damage == it.damage);
            arena.objects.iter_mut().filter(is_same).for_each(|it| it.damage = it.damage.saturating_add_signed(excess));
        }
        _ => {}
    }
    [arena, ours]
}

/// A table as checks that each say one thing. `ours` is that of `game`.
fn facts(table: &View, ours: &View, game: &Game, names: &mut Names) -> Vec<String> {
    let mut facts = Vec::new();
    for (seat, player) in (0..).map(PlayerId).zip(&table.players) {
        let fields = [("life", player.life.to_string()), ("library_size", player.library.len().to_string())];
        let name = quoted(&player.name);
        facts.extend(fields.iter().map(|(field, value)| expect::line(format!("Player({name}, ({field}: {value}))"))));
        facts.extend(expect::player(table, seat).into_iter().skip(1));
        facts.extend(expect::permanents(table, seat).into_iter().map(expect::line));
    }
    facts.extend(table.outcome.is_none().then(|| expect::line(format!("Count({}, (zone: Stack))", table.stack.len()))));
    let is_permanent = |it: &&ObjectView| it.zone == Zone::Battlefield;
    let words = |words: Vec<&str>| list(&words.into_iter().map(quoted).collect::<Vec<_>>());
    let nature = |it: &ObjectView| {
        let types = words(it.types.iter().map(Word::name).collect());
        let (attached, attacking) = (it.attached_to.is_some(), it.attacking.is_some());
        format!(
            "types: {types}, colors: {}, attached: {attached}, attacking: {attacking}",
            quoted(&it.colors.letters())
        )
    };
    for object in table.objects.iter().filter(is_permanent) {
        let Some(own) = ours.object(object.id).filter(is_permanent) else { continue };
        let lacking = object.keywords - own.keywords;
        let has = (!lacking.is_empty()).then(|| format!("has: {}", words(lacking.iter().map(Word::name).collect())));
        let fields: Vec<_> = has.into_iter().chain(Some(nature(object)).filter(|it| *it != nature(own))).collect();
        if !fields.is_empty() {
            facts.push(expect::line(format!(
                "Is({}, ({}))",
                names.anywhere(game, object.id.into()),
                fields.join(", ")
            )));
        }
    }
    facts
}

fn cards<'a>(log: &Log, line: &Line, catalog: &'a Catalog) -> Cards<'a> {
    let names = std::collections::BTreeSet::from_iter(log.seen_cards().iter().map(|(_, name)| name));
    let named = names.into_iter().filter(|name| catalog.knows(name)).map(|name| CardSource::Named(name.clone().into()));
    Cards::new(
        catalog,
        line.stand_ins().iter().cloned().map(CardSource::MadeUp).chain(named).collect(),
        std::iter::empty(),
    )
}

/// The line's moves through an entry. The last may be one that fails.
fn trace(line: &Line, n: usize) -> Trace {
    let (mut game, mut through) = (line.start().0.clone(), line.start().1);
    let mut moves = Vec::new();
    for Made { entry, by, action, answers } in line.moves().into_iter().filter(|made| made.entry <= n) {
        let mut after = game.clone();
        let fails = panics::catch(|| after.act(*by, action, &mut Tape(answers.iter()))) != Ok(Ok(()));
        let told = answers.iter().filter(|(_, is_forced)| fails || !is_forced);
        moves.push(Move {
            before: is_at_rest(&game).then(|| Box::new(game.clone())),
            by: *by,
            action: action.clone(),
            answers: told.map(|(answer, _)| answer.clone()).collect(),
            has_forced: fails,
            decisions_before: entry - 1,
        });
        if !fails {
            (game, through) = (after, *entry);
        }
    }
    Trace { moves, game, through, exact: through == n, held_back: false, unfinished: None }
}

struct Tape<'a>(std::slice::Iter<'a, (Answer, bool)>);

impl Decider for Tape<'_> {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        self.0.next().map(|(answer, _)| answer.clone()).ok_or(Halt::Stopped)
    }

    fn wants_forced(&self) -> bool {
        true
    }
}
