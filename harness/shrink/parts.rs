//! The parts of a scenario that can be dropped, and what has to go with them.

use std::collections::BTreeSet;

use super::Size;
use super::tree::{Node, Path, Shape, ZONES};
use crate::scenario::ANSWERS;

/// A kind of part.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Each check, and each `Expect`, `Legal` and `Illegal` entry.
    Check,
    /// One thing that a check looks at.
    Test,
    Player,
    /// The size of a library's filler. Without it, the library needs none of its own cards.
    Filler,
    Action,
    Card,
    /// One of several that an action lists, such as an attacker.
    Item,
    /// Anything else that may be left out, such as `tapped`, `life`, `pay` or a made-up card.
    Detail,
}

impl Part {
    /// Whether the last of these nodes is such a part. Each lies in the one before.
    fn is(self, line: &[&Node]) -> bool {
        let is_in = |node: &Node, field: &str| node.field == field;
        match (self, line) {
            (Self::Check, [top, entry]) => is_in(top, "expect") || (is_in(top, "actions") && is_check(entry)),
            (Self::Check, [_, entry, _, _]) => entry.name() == "Expect",
            (Self::Test, [top, entry, .., parent, test]) => {
                (is_in(top, "expect") || entry.name() == "Expect")
                    && parent.children.len() > 1
                    && !test.field.is_empty()
            }
            (Self::Player, [_, players, _]) => is_in(players, "players"),
            (Self::Filler, [_, players, _, field]) => is_in(players, "players") && is_in(field, "filler"),
            (Self::Action, [top, entry]) => is_in(top, "actions") && !is_check(entry),
            (Self::Card, [top, _, _, zone, _]) => is_in(top, "setup") && ZONES.contains(&&*zone.field),
            (Self::Item, [top, entry, list, _]) => {
                is_in(top, "actions") && !is_check(entry) && list.shape == Shape::List
            }
            (Self::Detail, [top]) => is_in(top, "seed"),
            (Self::Detail, [top, field]) => is_in(top, "cards") || (is_in(top, "setup") && !is_in(field, "players")),
            (Self::Detail, [top, entry, field]) => {
                is_in(top, "actions") && !is_check(entry) && ["pay", "at", "of"].contains(&&*field.field)
            }
            (Self::Detail, [top, _, _, field]) => {
                is_in(top, "setup") && !is_in(field, "name") && !ZONES.contains(&&*field.field)
            }
            (Self::Detail, [top, _, _, _, _, field]) => {
                is_in(top, "setup") && !["card", "token", "copy_of"].contains(&&*field.field)
            }
            _ => false,
        }
    }

    pub fn paths(self, scenario: &Node) -> Vec<Path> {
        scenario.paths(&|line| self.is(line))
    }
}

/// Whether an entry of `actions` is there to be checked.
pub(super) fn is_check(entry: &Node) -> bool {
    matches!(entry.name(), "Expect" | "Legal" | "Illegal")
}

pub(super) fn is_answer(entry: &Node) -> bool {
    ANSWERS.contains(&entry.name())
}

impl Size {
    pub(super) fn of(scenario: &Node) -> Self {
        let count = |part: Part| part.paths(scenario).len();
        Self { players: count(Part::Player), cards: count(Part::Card), actions: scenario.items("actions").len() }
    }
}

/// What references can call the players and cards of the setup.
fn names(scenario: &Node) -> BTreeSet<String> {
    let is_name = |line: &[&Node]| match line {
        [top, _, _, field] => top.field == "setup" && field.field == "name",
        [top, _, _, _, _, field] => top.field == "setup" && ["card", "copy_of", "label"].contains(&&*field.field),
        _ => Part::Card.is(line),
    };
    let name = |node: &Node| Some([if node.field == "label" { "@" } else { "" }, node.text()?].concat());
    scenario.paths(&is_name).iter().filter_map(|path| name(scenario.at(path))).collect()
}

/// The name or label in a reference such as `trigger of Forest #2`.
fn refers_to(reference: &str, name: &str) -> bool {
    let reference = reference.rsplit_once(" #").map_or(reference, |(name, _)| name);
    let before = reference.strip_suffix(name);
    before.is_some_and(|before| {
        ["trigger", "delayed", "ability", "copy"]
            .iter()
            .any(|kind| before.starts_with(kind) && before.ends_with(" of "))
            || before.is_empty()
    })
}

/// The scenario without these parts, and without whatever refers to a player or card that is then gone. Checks stay.
pub(super) fn dropping(scenario: &Node, paths: &[Path]) -> Node {
    let rest = scenario.without(paths);
    let gone = &names(scenario) - &names(&rest);
    let is_gone = |text: &str| gone.iter().any(|name| refers_to(text, name));
    let dangles = |node: &Node| dangles(node, &is_gone);
    let mut rest = rest.without(&rest.paths(&|line| match line {
        [top, _, _, tally, from] if tally.field == "commander_damage" => top.field == "setup" && is_gone(&from.field),
        [top, .., link] if top.field == "setup" => {
            ["active", "owner", "attached_to", "exiled_with"].contains(&&*link.field) && dangles(link)
        }
        [.., item] => Part::Item.is(line) && dangles(item),
        [] => false,
    }));
    if let Some(actions) = rest.get_mut("actions") {
        let is_void = |entry: &Node| {
            matches!(entry.name(), "Attack" | "Block")
                && entry.items("with").is_empty()
                && entry.items("blocks").is_empty()
        };
        actions.children.retain(|entry| is_check(entry) || !(dangles(entry) || is_void(entry)));
    }
    tidy(&mut rest);
    rest
}

fn dangles(node: &Node, is_gone: &dyn Fn(&str) -> bool) -> bool {
    node.text().is_some_and(is_gone) || node.children.iter().any(|child| dangles(child, is_gone))
}

/// Takes empty lists out of the setup, and writes a card with no other field as its name.
fn tidy(scenario: &mut Node) {
    let is_empty = |node: &Node| matches!(node.shape, Shape::List | Shape::Map) && node.children.is_empty();
    scenario.children.retain(|field| !is_empty(field));
    let Some(setup) = scenario.get_mut("setup") else { return };
    setup.edit(&mut |node| {
        // A card with no counters is not one with its starting ones.
        node.children.retain(|field| field.field == "counters" || !is_empty(field));
        if let [only] = &node.children[..]
            && only.field == "card"
        {
            *node = Node { field: String::new(), ..only.clone() };
        }
    });
}

/// The scenario with one labelled card going by its name, for each such card.
pub(super) fn unlabelled(scenario: &Node, place: usize) -> Option<Node> {
    let labels = scenario.paths(&|line| Part::Detail.is(line) && line[line.len() - 1].field == "label");
    let path = labels.get(place)?;
    let (label, card) = (format!("@{}", scenario.at(path).text()?), scenario.at(&path[..path.len() - 1]));
    let name = card.get("card").or(card.get("copy_of")).and_then(Node::text).unwrap_or(&label);
    let mut renamed = scenario.without(std::slice::from_ref(path));
    renamed.edit(&mut |node| {
        if let Shape::Text(text) = &mut node.shape
            && refers_to(text, &label)
        {
            *text = text.replace(&label, name);
        }
    });
    tidy(&mut renamed);
    Some(renamed)
}
