//! The built-in cards, read back in English.

use judgecall_engine::Card;
use judgecall_engine::builtin::{Builtin, fold_name};
use judgecall_language::{Ability, Words};

fn cards() -> impl Iterator<Item = Card> {
    Builtin::all().filter_map(|card| card.card().ok())
}

fn text(name: &str) -> String {
    let card = Builtin::find(&fold_name(name)).unwrap().card().unwrap();
    card.read_back().into_iter().map(|face| face.text).collect::<Vec<_>>().join("\n")
}

/// What looks like a piece of the language, or of a sentence that was put together wrongly.
fn flaw(line: &str) -> Option<&'static str> {
    let count = |letter| line.matches(letter).count();
    let letters = || line.chars().zip(line.chars().skip(1));
    let scraps = ["  ", " ,", ",,", "()", "[]", "::", "may may", "the the ", " a the "];
    match () {
        () if line.is_empty() => Some("no words"),
        () if letters().any(|(one, next)| one.is_alphanumeric() && next == '(') => Some("a call"),
        () if count('(') != count(')') || count('[') != count(']') => Some("an open bracket"),
        () => scraps.into_iter().find(|scrap| line.contains(scrap)),
    }
}

#[test]
fn every_ability_is_a_line_of_plain_words() {
    let (mut lines, mut flawed) = (0, Vec::new());
    for face in cards().flat_map(|card| card.0.printed_faces()) {
        for line in face.reads_as() {
            lines += 1;
            flawed.extend(flaw(&line).map(|flaw| format!("{}: {flaw:?} in {line}", face.name)));
        }
    }
    assert!(lines > 40_000, "only {lines} lines");
    assert!(flawed.is_empty(), "{}", flawed.join("\n"));
}

/// Changes to a stored ability, each of which makes it play differently.
const CHANGES: [(&str, &str); 16] = [
    ("N(1)", "N(17)"),
    ("N(2)", "N(17)"),
    ("\"red\"", "\"blue\""),
    ("\"Creature\"", "\"Battle\""),
    ("\"Artifact\"", "\"Planeswalker\""),
    ("\"Goblin\"", "\"Ox\""),
    ("\"flying\"", "\"fear\""),
    ("\"+1/+1\"", "\"stun\""),
    ("EndOfTurn", "EndOfCombat"),
    ("Graveyard", "Command"),
    ("Hand", "Command"),
    ("ControlledBy(You)", "ControlledBy(Opponent)"),
    ("player:You", "player:Opponent"),
    ("(This", "(Granter"),
    ("AtLeast,", "Less,"),
    ("tapped:true", "tapped:false"),
];

/// How much of a stored ability comes before what the rules supply and no card can vary, which is only named: the Ring's
/// abilities, the meaning of a keyword that is granted, and a test of a printed number against 0.
fn own_length(stored: &str) -> usize {
    let is_spelled_out = |at: &usize| stored[*at..].split_once(')').is_some_and(|(_, rest)| rest.starts_with(",kind"));
    let granted = stored.match_indices("(keyword:").map(|(at, _)| at).filter(|at| *at > 0).filter(is_spelled_out);
    granted.chain(stored.find("TheRing(")).chain(stored.find("If(Compare(N(")).min().unwrap_or(stored.len())
}

#[test]
fn a_changed_ability_reads_differently() {
    let (mut tried, mut unnoticed) = ([0; CHANGES.len()], Vec::new());
    let sample = Builtin::all().step_by(7).filter_map(|card| card.card().ok());
    for (card, ability) in sample.flat_map(|card| card.0.faces[0].abilities.iter().map(move |it| (card, it))) {
        let (stored, words) = (ron::to_string(ability).unwrap(), ability.words());
        for ((old, new), tried) in CHANGES.iter().zip(&mut tried) {
            for (at, _) in stored.match_indices(old).filter(|(at, _)| *at < own_length(&stored)) {
                let changed = [&stored[..at], new, &stored[at + old.len()..]].concat();
                let Ok(changed) = ron::from_str::<Ability>(&changed) else { continue };
                *tried += 1;
                if changed.words() == words {
                    unnoticed.push(format!("{}: {old} at {at} of {stored}", card.name()));
                }
            }
        }
    }
    assert!(tried.iter().all(|count| *count > 0), "{tried:?}");
    assert!(unnoticed.is_empty(), "{}", unnoticed.join("\n"));
}

#[test]
fn a_second_mention_says_what_it_means() {
    assert_eq!(
        text("Wild Instincts"),
        "Target creature you control gets +2/+2 until end of turn. The first targeted creature fights target creature \
         an opponent controls."
    );
}

#[test]
fn a_keyword_comes_with_what_it_stands_for() {
    assert_eq!(
        text("Ronin Cavekeeper"),
        "Bushido (Whenever this creature blocks or becomes blocked, this creature gets +2/+2 until end of turn.)"
    );
}
