//! Finding scenarios that prove nothing: those whose checks hold even if the cited card has no abilities.

use judgecall_engine::{Card, EventKind, Setup};

use super::place::Place;
use super::play::{Mode, Run};
use super::problem::Problem;
use super::script::Script;
use super::syntax::Scenario;
use crate::panics;

impl Scenario {
    /// What is wrong with the evidence of a scenario that passes.
    pub fn gaps_in_proof(&self, script: &Script, run: &Run) -> Vec<Problem> {
        let firsts = script.cited.iter().enumerate().filter(|(index, name)| !script.cited[..*index].contains(name));
        let unproven: Vec<_> = firsts.filter(|(_, name)| holds_without(script, &bearers(script, run, name))).collect();
        if self.holds_without_card.is_some() {
            let problem = Problem::failed(if script.cited.is_empty() {
                "`holds_without_card` is not needed: the scenario cites no card"
            } else {
                "`holds_without_card` is not needed: the scenario does depend on the cited card"
            });
            let needless =
                unproven.is_empty().then(|| problem.at(Place::field("holds_without_card")).help("remove it"));
            return Vec::from_iter(needless);
        }
        let problem = |(index, name)| {
            Problem::failed(format!("this proves nothing about {name}: every check holds when it has no abilities"))
                .at(Place::field("rulings").item(index))
                .help("check what the card does, with `Expect([…])` among the actions if that is over by the end.\nWhere the ruling says that nothing happens, also show the case where something does.\nFailing that, add `holds_without_card: \"why\"`")
        };
        unproven.into_iter().map(problem).collect()
    }
}

/// The cards of the setup that have a name or, if none has, those that made a token with it.
fn bearers(script: &Script, run: &Run, name: &str) -> Vec<Card> {
    let mut cards: Vec<_> = script.cards().filter(|card| card.faces().any(|face| face.name == name)).collect();
    if cards.is_empty() {
        cards.extend(run.events.iter().filter_map(|noted| match &noted.event.kind {
            EventKind::Moved { object, from: None, .. } if object.1 == name => {
                run.game.card_of(noted.event.cause.as_ref()?.0)
            }
            _ => None,
        }));
    }
    cards.dedup();
    cards
}

fn holds_without(script: &Script, cards: &[Card]) -> bool {
    let blanks: Vec<_> = cards.iter().map(|card| (*card, card.without_abilities())).collect();
    let blank =
        |card: &mut Card| *card = blanks.iter().find(|(real, _)| real == card).map_or(*card, |(_, blank)| *blank);
    let mut setup: Setup = script.setup.clone();
    for object in &mut setup.objects {
        blank(&mut object.card);
        object.melded_with.iter_mut().for_each(blank);
    }
    setup.players.iter_mut().flat_map(|player| &mut player.emblems).for_each(blank);
    // A position that is impossible without the abilities depends on them too.
    let run = panics::catch(|| script.play(&setup, Mode::Probe));
    !cards.is_empty() && matches!(run, Ok(Ok(run)) if run.problems.is_empty())
}
