//! The fault that a log ends in, as a scenario that fails with it.

use judgecall_engine::{Card, PlayerId};

use super::cards::Cards;
use super::draft::Draft;
use super::names::Names;
use super::script::{self, Scripted};
use super::{Care, starts};
use crate::data::Catalog;
use crate::log::{Declaring, Log, Move};
use crate::own_engine::OwnEngine;

/// Whether a message tells of this fault. Its numbers may be ids, which differ from game to game.
fn tells(message: &str, fault: &str) -> bool {
    let [message, fault] = [message, fault].map(|words| words.replace(|c: char| c.is_ascii_digit(), ""));
    message.contains(&fault)
}

/// `message` is that of the log's fault, and `cards` are today's version of its cards.
pub(crate) fn extract_fault(log: &Log, message: &str, cards: &[Card], catalog: &Catalog) -> Result<String, String> {
    let trace = log.trace(cards, log.last()..=log.last() + 1, Declaring::AsLogged)?;
    let last = trace.unfinished.ok_or("the fault no longer happens")?;
    let fault_of = |made: &Move| {
        let mut names = Names::new(&trace.game, Care::Plain);
        let fault = script::write(&trace.game, std::slice::from_ref(made), &mut names, Care::Plain).fault;
        fault.filter(|fault| tells(message, fault))
    };
    // The checks, and a bot that looks ahead, try actions that are never taken.
    let offered = trace.game.legal_actions().into_iter();
    let offered = offered.map(|action| Move { action, answers: Vec::new(), ..last.clone() });
    let (last, fault) = [last.clone()].into_iter().chain(offered).find_map(|made| fault_of(&made).map(|it| (made, it))).ok_or(
        "no action at the log's last priority leads to the fault: it is mended, or only `--check` or a bot's look ahead finds it",
    )?;

    let (cards, by) = (Cards::of_log(catalog, log), last.by);
    let survives = |Scripted { game, .. }: &Scripted, _: &[PlayerId], names: &mut Names| {
        vec![format!("        Player({}, (lost: false)),\n", names.player(game, by))]
    };
    let moves: Vec<_> = trace.moves.into_iter().chain([last]).collect();
    let starts = starts(&moves, moves.len());
    let tries = starts.iter().flat_map(|start| Care::IN_TURN.map(|care| (start, care)));
    let mut drafts = tries.map(|((start, moves), care)| Draft::new(&cards, start, moves, care, &survives));
    let fails_alike = |draft: &Draft| {
        draft
            .judge(&mut OwnEngine::new(catalog))
            .problems
            .first()
            .is_some_and(|problem| tells(&problem.message, &fault))
    };
    let draft = drafts.find(fails_alike).ok_or("no scenario of the game's last moves meets the fault")?;
    Ok(draft.text(&format!("The game with seed {} goes on without a fault", log.header.seed)))
}
