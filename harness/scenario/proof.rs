//! Finding scenarios that prove nothing: those whose checks hold even without what they are about.

use judgecall_engine::{Card, CardText, EventKind, Setup, Word};

use super::place::Place;
use super::play::{Mode, Run};
use super::problem::Problem;
use super::script::{Check, Kind, Script, Stat, Test};
use super::syntax::Scenario;
use crate::data::{Catalog, Rule};
use crate::error::Result;
use crate::panics;
use crate::prose::and_list;

/// The sections of the rules in which each heading is a keyword: actions and abilities.
const KEYWORD_SECTIONS: [&str; 2] = ["701", "702"];

/// The chapters that hold for cards whatever their abilities: parts of a card, card types and turn structure.
const PLAIN_CHAPTERS: [&str; 3] = ["2", "3", "5"];

const HELP: &str = "check what it does, with `Expect([…])` among the actions if that is over by the end.
Where the point is that nothing happens, also show the case where something does.
Failing that, add `holds_without_card: \"why\"`";

impl Scenario {
    /// What is wrong with the evidence of a scenario that passes.
    pub fn gaps_in_proof(&self, script: &Script, run: &Run, catalog: &Catalog) -> Result<Vec<Problem>> {
        let gaps =
            if script.cited.is_empty() { self.unproven_rules(script, catalog)? } else { unproven_rulings(script, run) };
        if self.holds_without_card.is_none() {
            return Ok(gaps.into_iter().map(|gap| gap.help(HELP)).collect());
        }
        // Without the rules, there is no telling whether it is needed for a keyword.
        let is_fully_tried = !script.cited.is_empty() || catalog.has_rules() || self.keyword_rules().next().is_none();
        let needless = Problem::failed(if script.cited.is_empty() && self.rules.is_empty() {
            "`holds_without_card` is not needed: the scenario cites nothing"
        } else {
            "`holds_without_card` is not needed: the scenario does depend on what it is about"
        });
        let needless = needless.at(Place::field("holds_without_card")).help("remove it");
        Ok(Vec::from_iter((gaps.is_empty() && is_fully_tried).then_some(needless)))
    }

    /// A rule about a keyword is about the cards that have or mention it. Any other is about the cards with abilities
    /// or, if it needs none, about what the game does.
    fn unproven_rules(&self, script: &Script, catalog: &Catalog) -> Result<Vec<Problem>> {
        if self.rules.is_empty() {
            return Ok(Vec::new());
        }
        let mut cards: Vec<Card> = Vec::new();
        for card in script.cards().filter(|card| !card.is_vanilla()) {
            if !cards.contains(&card) {
                cards.push(card);
            }
        }
        let gap = |about: &str, cards: &[Card]| {
            let names = and_list(cards.iter().map(|card| card.name()));
            Problem::failed(format!(
                "this proves nothing about {about}: every check holds without the abilities of {names}"
            ))
        };
        let (mut gaps, mut tried) = (Vec::new(), Vec::new());
        for (index, heading) in self.keyword_rules() {
            let Some(Rule { text: keyword, .. }) = catalog.rule(&heading)? else { continue };
            let about: Vec<_> =
                cards.iter().copied().filter(|&card| script.mentions(card, &keyword, catalog)).collect();
            if !about.is_empty() && !tried.contains(&about) {
                if holds_without_any(script, &about) {
                    gaps.push(gap(&keyword.to_lowercase(), &about).at(Place::field("rules").item(index)));
                }
                tried.push(about);
            }
        }
        let is_plain = |number: &String| PLAIN_CHAPTERS.iter().any(|it| Rule::is_under(&Rule::tidy_number(number), it));
        let needs_no_ability = cards.is_empty() || self.rules.iter().all(is_plain);
        if tried.is_empty() && !(needs_no_ability && script.tests_the_game()) && holds_without_any(script, &cards) {
            let idle = "this proves nothing about its rules: every check holds in the setup, before anything happens";
            let gap = if needs_no_ability { Problem::failed(idle) } else { gap("its rules", &cards) };
            gaps.push(gap.at(Place::field("rules")));
        }
        Ok(gaps)
    }

    /// For each cited rule about a keyword, its place in the list and the number of its heading.
    fn keyword_rules(&self) -> impl Iterator<Item = (usize, String)> {
        let numbers = self.rules.iter().map(|number| Rule::tidy_number(number)).enumerate();
        numbers
            .filter(|(_, number)| {
                number.split_once('.').is_some_and(|(section, _)| KEYWORD_SECTIONS.contains(&section))
            })
            .map(|(index, number)| (index, number.trim_end_matches(char::is_alphabetic).to_owned()))
    }
}

fn unproven_rulings(script: &Script, run: &Run) -> Vec<Problem> {
    let firsts = script.cited.iter().enumerate().filter(|(index, name)| !script.cited[..*index].contains(name));
    let gap = |(index, name)| {
        Problem::failed(format!("this proves nothing about {name}: every check holds when it has no abilities"))
            .at(Place::field("rulings").item(index))
    };
    firsts.filter(|(_, name)| holds_without(script, &bearers(script, run, name))).map(gap).collect()
}

impl Script {
    /// Whether a card has a keyword, or names it in its text as one does that grants it or makes a token with it.
    fn mentions(&self, card: Card, keyword: &str, catalog: &Catalog) -> bool {
        let keyword = keyword.to_lowercase();
        let is_in = |text: &str| text.to_lowercase().contains(&keyword);
        let says_it = |text: &CardText| text.faces.iter().any(|face| is_in(&face.text));
        let own = self.own_cards.iter().find(|text| text.fingerprint() == card.fingerprint());
        let imported = || catalog.entry(card.name()).ok()?.record;
        card.faces().any(|face| face.keywords.iter().any(|has| is_in(has.name())))
            || own.map_or_else(|| imported().is_some_and(|record| says_it(&record.text)), says_it)
    }

    /// Whether it does more than read its own setup back.
    fn tests_the_game(&self) -> bool {
        let is_idle = self.entries.iter().all(|entry| matches!(entry.kind, Kind::Expect(_) | Kind::Label(..)));
        self.entries.iter().any(|entry| entry.illegal.is_some())
            || (is_idle && self.checks().any(Check::reads_a_characteristic))
            || !self.holds(&self.setup, Mode::Still)
    }

    /// A position that is impossible does not count as holding.
    fn holds(&self, setup: &Setup, mode: Mode) -> bool {
        matches!(panics::catch(|| self.play(setup, mode)), Ok(Ok(run)) if run.problems.is_empty())
    }
}

impl Check {
    /// Whether it looks at something that the game works out from a card, and that a setup cannot state.
    fn reads_a_characteristic(&self) -> bool {
        let (Self::Is(_, pattern) | Self::Count(_, pattern)) = self else { return false };
        pattern.0.iter().any(|test| match test {
            Test::Stat(stat, _) => *stat != Stat::Damage,
            Test::Name(_) => matches!(self, Self::Is(..)),
            Test::Colors(_) | Test::ColorIdentity(_) | Test::Type(..) | Test::Subtype(..) | Test::Keyword(..) => true,
            Test::Zone(_) | Test::Controller(_) | Test::Owner(_) => false,
            Test::Flag(..) | Test::Counters(..) | Test::AttachedTo(_) => false,
        })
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

/// Whether the checks hold without all of these cards' abilities, and without each one's. Two may cancel out, as a
/// counterspell and a spell that can't be countered do.
fn holds_without_any(script: &Script, cards: &[Card]) -> bool {
    cards.is_empty()
        || (holds_without(script, cards)
            && (cards.len() == 1 || cards.iter().all(|&card| holds_without(script, &[card]))))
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
    !cards.is_empty() && script.holds(&setup, Mode::Probe)
}
