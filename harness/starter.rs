//! The first draft of a scenario: the citation, the card where it is played from, lands to pay for it and a target.

use std::collections::BTreeMap;

use crate::data::Catalog;
use crate::own_engine::OwnEngine;
use crate::scenario::{self, Mode, Status};

/// The keywords that use a card from a graveyard for mana alone, and whether they cast it.
const FROM_GRAVEYARD: [(&str, bool); 6] = [
    ("unearth", false),
    ("embalm", false),
    ("eternalize", false),
    ("encore", false),
    ("scavenge", false),
    ("flashback", true),
];

/// Something to target, and where it is.
#[derive(Clone, Copy)]
enum Prop {
    Opponent,
    Theirs(&'static str),
    Own(&'static str),
}

/// What a draft tries as the targets of its spell, in order.
const TARGETS: [&[Prop]; 8] = [
    &[],
    &[Prop::Theirs("Grizzly Bears")],
    &[Prop::Own("Grizzly Bears")],
    &[Prop::Opponent],
    &[Prop::Theirs("Ornithopter")],
    &[Prop::Theirs("Glorious Anthem")],
    &[Prop::Theirs("Darksteel Citadel")],
    &[Prop::Own("Hill Giant"), Prop::Theirs("Grizzly Bears")],
];

const FALSE_CHECK: &str = r#"// This check fails on purpose. Replace it with what the ruling demands.
        Count(99, (controller: "Bob")),"#;

/// How the draft brings its subject into the game.
#[derive(Debug, PartialEq)]
pub(crate) enum Opening {
    /// Cast from the hand for this mana cost, naming the face if it has to.
    Cast {
        cost: String,
        face: Option<String>,
    },
    PlayLand,
    /// Used from the graveyard with a keyword.
    Graveyard {
        keyword: &'static str,
        casts: bool,
        cost: String,
    },
    /// Already on the battlefield, showing this face if it is not the first.
    Placed {
        face: Option<String>,
    },
    Token,
}

impl Opening {
    /// The use from a graveyard that a card's text offers and a ruling is about, if there is one.
    pub fn from_graveyard(text: &str, ruling: &str) -> Option<Self> {
        let (text, ruling) = (text.to_lowercase(), ruling.to_lowercase());
        FROM_GRAVEYARD.into_iter().filter(|(keyword, _)| ruling.contains(keyword)).find_map(|(keyword, casts)| {
            let cost =
                text.lines().find_map(|line| line.strip_prefix(keyword)?.strip_prefix(' ')?.split(' ').next())?;
            Some(Self::Graveyard { keyword, casts, cost: cost.to_uppercase() })
        })
    }
}

/// The text of the draft. Its one check is false, so it fails until the author writes the real ones.
pub(crate) fn draft(name: &str, ruling: Option<&str>, opening: &Opening, catalog: &Catalog) -> String {
    let plays_through = |targets: &&[Prop]| {
        let trial = text(name, None, opening, targets, "", r#"Turn(active: "Alice")"#);
        scenario::judge(&trial, catalog, &mut OwnEngine::new(catalog), Mode::Strict).status == Status::Passed
    };
    let advice =
        "        // The card needs more than this, such as a target or an answer. `judgecall run` says what.\n";
    let (targets, advice) = TARGETS.into_iter().find(plays_through).map_or((TARGETS[0], advice), |found| (found, ""));
    text(name, ruling, opening, targets, advice, FALSE_CHECK)
}

fn text(name: &str, ruling: Option<&str>, opening: &Opening, props: &[Prop], advice: &str, check: &str) -> String {
    let (mut own, mut theirs, mut targets) = (Vec::new(), Vec::new(), Vec::new());
    for prop in props {
        let (side, name) = match *prop {
            Prop::Opponent => (None, "Bob"),
            Prop::Theirs(name) => (Some(&mut theirs), name),
            Prop::Own(name) => (Some(&mut own), name),
        };
        side.into_iter().for_each(|side| side.push(quoted(name)));
        targets.push(quoted(name));
    }
    let (card, targets) = (quoted(name), field("targets", &targets));
    let face =
        |face: &Option<String>| face.as_deref().map(|face| format!(", face: {}", quoted(face))).unwrap_or_default();
    let (battlefield, zone, action) = match opening {
        Opening::Cast { cost, face: name } => {
            (lands(cost), Some("hand"), Some(format!("Cast(by: \"Alice\", card: {card}{}{targets})", face(name))))
        }
        Opening::PlayLand => (Vec::new(), Some("hand"), Some(format!("PlayLand(by: \"Alice\", card: {card})"))),
        Opening::Graveyard { keyword, casts, cost } => {
            let action = match casts {
                true => format!("Cast(by: \"Alice\", card: {card}, with: [\"{keyword}\"]{targets})"),
                false => format!("Activate(by: \"Alice\", card: {card}, ability: \"{keyword}\"{targets})"),
            };
            (lands(cost), Some("graveyard"), Some(action))
        }
        Opening::Placed { face: None } => (vec![card.clone()], None, None),
        Opening::Placed { face: name } => (vec![format!("(card: {card}{})", face(name))], None, None),
        Opening::Token => (vec![format!("(token: {card})")], None, None),
    };
    let citation = ruling.map(|id| format!("({card}, \"{id}\")")).unwrap_or_default();
    let zone = zone.map(|zone| format!(", {zone}: [{card}]")).unwrap_or_default();
    let resolve = if *opening == Opening::PlayLand { "" } else { "        ResolveAll,\n" };
    let actions = action.map(|action| format!("        {action},\n{resolve}")).unwrap_or_default();
    let (battlefield, theirs) = ([battlefield, own].concat().join(", "), field("battlefield", &theirs));
    format!(
        r#"Scenario(
    title: "Say in one sentence what must happen",
    rulings: [{citation}],
    rules: [],
    setup: (players: [
        (name: "Alice", battlefield: [{battlefield}]{zone}),
        (name: "Bob"{theirs}),
    ]),
    actions: [
{advice}{actions}    ],
    expect: [
        {check}
    ],
)
"#
    )
}

/// A further field that holds a list, or nothing if the list is empty.
fn field(name: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!(", {name}: [{}]", items.join(", ")) }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Basic lands that pay a mana cost, with 2 for X.
fn lands(cost: &str) -> Vec<String> {
    let land = |letter| match letter {
        'W' => Some("Plains"),
        'U' => Some("Island"),
        'B' => Some("Swamp"),
        'R' => Some("Mountain"),
        'G' => Some("Forest"),
        'C' => Some("Wastes"),
        'S' => Some("Snow-Covered Island"),
        _ => None,
    };
    let (mut lands, mut generic) = (BTreeMap::new(), 0);
    for symbol in cost.split(['{', '}']).filter(|symbol| !symbol.is_empty()) {
        match symbol.chars().find_map(land) {
            Some(land) => *lands.entry(land).or_insert(0_u64) += 1,
            None => generic += symbol.parse::<u32>().map_or(2, u64::from),
        }
    }
    if generic > 0 {
        *lands.entry(lands.keys().next().unwrap_or(&"Wastes")).or_default() += generic;
    }
    lands
        .into_iter()
        .map(|(land, count)| if count == 1 { quoted(land) } else { format!("\"{count}x {land}\"") })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lands_pay_every_kind_of_symbol() {
        assert_eq!(lands("{2}{G}{W/U}"), [r#""3x Forest""#, r#""Plains""#]);
        assert_eq!(lands("{X}{3}"), [r#""5x Wastes""#]);
        assert_eq!(lands("{2/B}{B/P}{C}"), [r#""2x Swamp""#, r#""Wastes""#]);
        assert!(lands("{0}").is_empty());
    }

    #[test]
    fn a_ruling_about_unearth_starts_in_the_graveyard() {
        let text = "Flying\nUnearth {1}{B} (reminder)";
        let unearthed = Opening::Graveyard { keyword: "unearth", casts: false, cost: "{1}{B}".into() };
        assert_eq!(Opening::from_graveyard(text, "Unearth is not a spell."), Some(unearthed));
        assert_eq!(Opening::from_graveyard(text, "It flies."), None);
    }
}
