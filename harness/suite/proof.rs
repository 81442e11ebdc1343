//! Finding scenarios that prove nothing: those whose checks hold even without what they are about.

use judgecall_engine::{Card, CardText, EventKind, Word};

use super::Runner;
use crate::data::Rule;
use crate::error::Result;
use crate::prose::and_list;
use crate::scenario::{CardSource, Mode, Place, Problem, Run, Scenario, Script};

/// The sections of the rules in which each heading is a keyword: actions and abilities.
const KEYWORD_SECTIONS: [&str; 2] = ["701", "702"];

/// The chapters that hold for cards whatever their abilities: parts of a card, card types and turn structure.
const PLAIN_CHAPTERS: [&str; 3] = ["2", "3", "5"];

const HELP: &str = "check what it does, with `Expect([…])` among the actions if that is over by the end.
Where the point is that nothing happens, also show the case where something does.
Failing that, add `holds_without_card: \"why\"`";

/// A scenario that passes, and what it takes to play it again in other ways.
struct Evidence<'a> {
    scenario: &'a Scenario,
    script: &'a Script,
    runner: &'a Runner<'a>,
    /// Every card that the setup places, filler aside.
    placed: Vec<Card>,
}

impl Runner<'_> {
    /// What is wrong with the evidence of a scenario that passes.
    pub fn gaps_in_proof(&self, scenario: &Scenario, script: &Script, run: &Run) -> Result<Vec<Problem>> {
        let cards = self.catalog.cards_of(&script.position)?;
        let placed = script.placed().map(|card| cards[card.0]).collect();
        Evidence { scenario, script, runner: self, placed }.gaps(run)
    }
}

impl Evidence<'_> {
    fn gaps(&self, run: &Run) -> Result<Vec<Problem>> {
        let Self { scenario, script, .. } = self;
        let gaps = if script.cited.is_empty() { self.unproven_rules()? } else { self.unproven_rulings(run) };
        if scenario.holds_without_card.is_none() {
            return Ok(gaps.into_iter().map(|gap| gap.help(HELP)).collect());
        }
        // Without the rules, there is no telling whether it is needed for a keyword.
        let is_fully_tried =
            !script.cited.is_empty() || self.runner.catalog.has_rules() || self.keyword_rules().next().is_none();
        let needless = Problem::failed(if script.cited.is_empty() && scenario.rules.is_empty() {
            "`holds_without_card` is not needed: the scenario cites nothing"
        } else {
            "`holds_without_card` is not needed: the scenario does depend on what it is about"
        });
        let needless = needless.at(Place::field("holds_without_card")).help("remove it");
        Ok(Vec::from_iter((gaps.is_empty() && is_fully_tried).then_some(needless)))
    }

    /// A rule about a keyword is about the cards that have or mention it. Any other is about the cards with abilities
    /// or, if it needs none, about what the game does.
    fn unproven_rules(&self) -> Result<Vec<Problem>> {
        if self.scenario.rules.is_empty() {
            return Ok(Vec::new());
        }
        let mut cards: Vec<Card> = Vec::new();
        for card in self.placed.iter().copied().filter(|card| !card.is_vanilla()) {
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
            let Some(Rule { text: keyword, .. }) = self.runner.catalog.rule(&heading)? else { continue };
            let about: Vec<_> = cards.iter().copied().filter(|&card| self.mentions(card, &keyword)).collect();
            if !about.is_empty() && !tried.contains(&about) {
                if self.holds_without_any(&about) {
                    gaps.push(gap(&keyword.to_lowercase(), &about).at(Place::field("rules").item(index)));
                }
                tried.push(about);
            }
        }
        let is_plain = |number: &String| PLAIN_CHAPTERS.iter().any(|it| Rule::is_under(&Rule::tidy_number(number), it));
        let needs_no_ability = cards.is_empty() || self.scenario.rules.iter().all(is_plain);
        if tried.is_empty()
            && !(needs_no_ability && self.script.tests_the_game(&mut self.runner.engine()))
            && self.holds_without_any(&cards)
        {
            let idle = "this proves nothing about its rules: every check holds in the setup, before anything happens";
            let gap = if needs_no_ability { Problem::failed(idle) } else { gap("its rules", &cards) };
            gaps.push(gap.at(Place::field("rules")));
        }
        Ok(gaps)
    }

    /// For each cited rule about a keyword, its place in the list and the number of its heading.
    fn keyword_rules(&self) -> impl Iterator<Item = (usize, String)> {
        let numbers = self.scenario.rules.iter().map(|number| Rule::tidy_number(number)).enumerate();
        numbers
            .filter(|(_, number)| {
                number.split_once('.').is_some_and(|(section, _)| KEYWORD_SECTIONS.contains(&section))
            })
            .map(|(index, number)| (index, number.trim_end_matches(char::is_alphabetic).to_owned()))
    }

    fn unproven_rulings(&self, run: &Run) -> Vec<Problem> {
        let cited = &self.script.cited;
        let firsts = cited.iter().enumerate().filter(|(index, name)| !cited[..*index].contains(name));
        let gap = |(index, name)| {
            Problem::failed(format!("this proves nothing about {name}: every check holds when it has no abilities"))
                .at(Place::field("rulings").item(index))
        };
        firsts.filter(|(_, name)| self.holds_without(&self.bearers(run, name))).map(gap).collect()
    }

    /// Whether a card has a keyword, or names it in its text as one does that grants it or makes a token with it.
    fn mentions(&self, card: Card, keyword: &str) -> bool {
        let keyword = keyword.to_lowercase();
        let is_in = |text: &str| text.to_lowercase().contains(&keyword);
        let says_it = |text: &CardText| text.faces.iter().any(|face| is_in(&face.text));
        let own = self.script.position.cards.iter().find_map(|source| match source {
            CardSource::MadeUp(text) if text.fingerprint() == card.fingerprint() => Some(text),
            _ => None,
        });
        let imported = || self.runner.catalog.entry(card.name()).ok()?.record;
        card.faces().any(|face| face.keywords.iter().any(|has| is_in(has.name())))
            || own.map_or_else(|| imported().is_some_and(|record| says_it(&record.text)), says_it)
    }

    /// The cards of the setup that have a name or, if none has, those that made a token with it.
    fn bearers(&self, run: &Run, name: &str) -> Vec<Card> {
        let bears_it = |card: &Card| card.faces().any(|face| face.name == name);
        let mut cards: Vec<_> = self.placed.iter().copied().filter(bears_it).collect();
        let mut engine = self.runner.engine();
        // Only the game knows what card a maker was, so it is played again.
        if cards.is_empty() && self.script.holds(&mut engine, Mode::Strict) {
            cards.extend(run.events.iter().filter_map(|noted| match &noted.event.kind {
                EventKind::Moved { object, from: None, .. } if object.1 == name => {
                    engine.game().card_of(noted.event.cause.as_ref()?.0)
                }
                _ => None,
            }));
        }
        cards.dedup();
        cards
    }

    /// Whether the checks hold without all of these cards' abilities, and without each one's. Two may cancel out, as a
    /// counterspell and a spell that can't be countered do.
    fn holds_without_any(&self, cards: &[Card]) -> bool {
        cards.is_empty()
            || (self.holds_without(cards)
                && (cards.len() == 1 || cards.iter().all(|&card| self.holds_without(&[card]))))
    }

    fn holds_without(&self, cards: &[Card]) -> bool {
        !cards.is_empty() && self.script.holds(&mut self.runner.engine().without_abilities_of(cards), Mode::Probe)
    }
}
