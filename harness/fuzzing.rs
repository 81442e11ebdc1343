//! What each target in `fuzz/` does with its input. None of it is part of the API.
//!
//! A function returns for any text, and panics where it finds a fault.

use std::collections::HashMap;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judgecall_engine::{
    Answer, Card, CardText, Colors, Counter, FaceText, Game, Layout, Mana, ManaCost, PlayerId, Shortcuts, Stepper,
};

use crate::data::Catalog;
use crate::deck::{self, DeckList};
use crate::extract::{Request, extract};
use crate::log::{Cause, Ending, Log, Reporter};
use crate::own_engine::OwnEngine;
use crate::player::{Bots, Kind, parse_reply};
use crate::prose::{Detail, table};
use crate::report::Page;
use crate::scenario::{Mode, judge};
use crate::suite::Outcome;
use crate::text::with_line_feeds;

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::builtin);

/// Faces between form feeds, each `name|mana cost|type line|power|toughness|loyalty|text`. Other text is a token.
pub fn card_text(input: &str) {
    if !input.contains('|') {
        return drop(Card::token(input));
    }
    let face = |written: &str| {
        let mut face = FaceText::default();
        let FaceText { name, mana_cost, type_line, power, toughness, loyalty, text, .. } = &mut face;
        let fields = [name, mana_cost, type_line, power, toughness, loyalty, text];
        fields.into_iter().zip(written.splitn(7, '|')).for_each(|(field, value)| *field = value.into());
        face
    };
    let faces: Vec<_> = input.split('\u{c}').map(face).collect();
    let of_two = [Layout::Split, Layout::Flip, Layout::Transform, Layout::Modal, Layout::Meld, Layout::Adventure];
    let layout = if faces.len() == 1 { Layout::Normal } else { of_two[input.len() % of_two.len()] };
    if let Err(unsupported) = Card::check(&CardText::new(layout, faces)) {
        assert!(!unsupported.lines.is_empty(), "a refusal names no line");
    }
}

/// Mana costs, and the other short notations: mana, colors and counters. What is read can be written and read again.
pub fn mana_cost(input: &str) {
    if let Ok(cost) = input.parse::<ManaCost>() {
        let again: ManaCost = cost.to_string().parse().expect("a written cost is read");
        assert_eq!((again.mana_value(), again.colors()), (cost.mana_value(), cost.colors()));
        assert_eq!(again, cost);
    }
    if let Ok(mana) = input.parse::<Mana>() {
        assert_eq!(mana.to_string().parse::<Mana>().ok(), Some(mana));
        assert_eq!(mana.total() == 0, mana.is_empty());
    }
    if let Some(colors) = Colors::from_letters(input) {
        assert_eq!(Colors::from_letters(&colors.letters()), Some(colors));
    }
    if let Some(counter) = Counter::parse(input) {
        assert_eq!(Counter::parse(&counter.to_string()), Some(counter));
    }
}

/// A pattern in brackets, or the text of a reference. It is used as a target, in a list and in checks.
pub fn reference(input: &str) {
    let it = if input.starts_with('(') { input.to_owned() } else { format!("{input:?}") };
    scenario(&format!(
        r#"Scenario(title: "A reference", setup: (players: [
            (name: "Alice", battlefield: ["2x Mountain", (card: "Llanowar Elves", label: "elf")], hand: ["2x Shock"]),
            (name: "Bob", battlefield: ["Gravedigger", (token: "Treasure")], graveyard: ["Murder"]),
        ]), actions: [
            Cast(by: "Alice", card: "Shock", targets: ["Bob"]),
            Cast(by: "Alice", card: "Shock", targets: [{it}]),
        ], expect: [Is({it}, (tapped: false)), Stack([{it}])])"#
    ));
}

/// A scenario is played, and its result is worded in every way.
pub fn scenario(input: &str) {
    let mut verdict = judge(input, &*CATALOG, &mut OwnEngine::new(&CATALOG), Mode::Record);
    verdict.transcript(Detail::Full);
    verdict.last_events(usize::MAX);
    let mut outcome = Outcome::new("fuzz.ron".into(), input.to_owned().into());
    for problem in verdict.problems.drain(..) {
        assert_no_panic(&problem.message);
        outcome.add(problem);
    }
    outcome.line_and_message();
    outcome.draw(&CATALOG);
}

/// A deck list in any format.
pub fn deck(input: &str) {
    let read = DeckList::parse(Path::new("deck"), &with_line_feeds(input.into()), &CATALOG);
    if let Ok(deck) = read.and_then(|list| list.to_deck(&CATALOG, "Alice", deck::Unplayable::StoodInFor)) {
        assert!((1..=deck::MAX_CARDS as usize).contains(&(deck.cards.len() + deck.commanders.len())));
    }
}

/// A log is written again, shown, compared, replayed and cut. Its checksums are ignored, since anyone can mend them.
pub fn log(input: &str) {
    let Ok(mut log) = Log::parse(input) else { return };
    log.damage = None;
    let again = Log::parse(&log.text()).expect("a written log is read");
    assert_eq!((&again.header, &again.entries), (&log.header, &log.entries));

    for viewer in [None, Some(PlayerId(0))] {
        let game = crate::report::Game { title: String::new(), log: &log, catalog: &CATALOG, viewer };
        Page::Game { game }.write(&mut std::io::sink()).expect("a page is plain data");
    }
    let (first, last) = (log.view_after(0), log.view_after(log.last()));
    log.entries.iter().for_each(|entry| drop(Reporter::new(&log, None, Detail::Full).entry(entry, &last)));
    let mut seat = Reporter::new(&log, Some(PlayerId(0)), Detail::Full);
    log.entries.iter().for_each(|entry| drop(seat.entry(entry, &last)));
    table(&last);
    table(&seat.view(last.clone()));
    log.differences(&first, &last);

    let Ok(cards) = log.header.find_cards(&CATALOG) else { return };
    if let Ok(Some(divergence)) = log.replay(&cards, Shortcuts::On)
        && let Cause::Ending(Some(Ending::Fault { message, .. })) | Cause::SameFault(Ending::Fault { message, .. }) =
            divergence.cause
    {
        assert_no_panic(&message);
    }
    let request = Request { n: log.last(), from: log.last(), objects: Default::default() };
    drop(extract(&log, &cards, &request, &CATALOG));
}

/// A line from an `exec` player, as the answer to a question of every kind that the built-in decks raise.
pub fn bot_reply(input: &str) {
    thread_local! {
        static OPEN: Vec<Stepper> = open_questions();
    }
    let Ok(answer) = parse_reply(input) else { return };
    OPEN.with(|open| {
        for mut stepper in open.iter().cloned() {
            if stepper.answer(answer.clone()).is_ok() {
                stepper.game().view();
            }
        }
    });
}

/// The last question of each kind in two games.
fn open_questions() -> Vec<Stepper> {
    let mut open = Vec::new();
    for names in [["unearth", "powerstones"], ["ascend", "meld"]] {
        let decks =
            deck::load(&names.map(PathBuf::from), &CATALOG, deck::Unplayable::Refused).expect("the decks are built in");
        let mut bots = Bots::new(&[Kind::Random, Kind::Random], 1).expect("both are bots");
        let mut stepper = Stepper::new(Game::from_decks(&decks, 1).expect("the decks are legal")).expect("it starts");
        let mut places = HashMap::new();
        while let Some(question) = stepper.question() {
            let place = *places.entry(discriminant(&question.ask)).or_insert(open.len());
            open.splice(place..open.len().min(place + 1), [stepper.clone()]);
            let answer = judgecall_engine::Decider::decide(&mut bots, stepper.game(), question);
            let answered = answer.and_then(|answer| stepper.answer(answer));
            answered.or_else(|_| stepper.answer(Answer::Auto)).expect("`Auto` is always legal");
        }
    }
    open
}

/// The harness turns a panic into a message, which the fuzzer would not notice.
fn assert_no_panic(message: &str) {
    assert!(!message.starts_with(&crate::panics::describe("")), "{message}");
}

/// Inputs that once found a fault, and a sound one for each target.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_takes_a_sound_input_and_an_empty_one() {
        let sound = [
            (card_text as fn(&str), "Tin Cup|{1}|Artifact||||{T}: Draw a card."),
            (mana_cost, "{X}{2}{G/U}"),
            (reference, "@elf"),
            (scenario, include_str!("../tests/golden/scenarios/melded.ron")),
            (deck, "4 Forest"),
            (log, include_str!("../tests/golden/melded.ronl")),
            (bot_reply, r#"{"Act": "Pass"}"#),
        ];
        sound.iter().for_each(|(target, input)| [input, ""].into_iter().for_each(target));
    }

    #[test]
    fn the_largest_cost_can_be_taken_off_another() {
        let text = r#"Scenario(title: "An offering", cards: [
            (name: "Idol", mana_cost: "{4294967295}{G}", type_line: "Artifact"),
            (name: "Patron", mana_cost: "{5}", type_line: "Artifact", text: "Artifact offering"),
        ], setup: (players: [(name: "Alice", battlefield: ["Idol"], hand: ["Patron"]), (name: "Bob")]),
        actions: [Cast(by: "Alice", card: "Patron", with: ["offering"])], expect: [Stack(["Patron"])])"#;
        let verdict = judge(text, &*CATALOG, &mut OwnEngine::new(&CATALOG), Mode::Strict);
        assert!(verdict.problems.is_empty(), "{:?}", verdict.problems);
    }
}
