//! A card as it is printed: the input of the grammar, and why that may refuse it.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::vocabulary::{Colors, Subtype, Word};

/// How a card's faces relate to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// One face. Sagas, Classes and levelers have this layout too.
    #[default]
    Normal,
    /// Two halves, aftermath cards included (709).
    Split,
    /// A flip card (710).
    Flip,
    /// A nonmodal double-faced card (712.2).
    Transform,
    /// A modal double-faced card (712.3).
    Modal,
    /// A meld card, whose second face is the combined back face (712.4).
    Meld,
    /// An adventurer or omen card (715, 720).
    Adventure,
    /// A card with prototype (718). Its text has one face, and the grammar finds the layout.
    Prototype,
    /// A preparation card, whose second face is its prepare spell (722). The grammar also tells one by its text.
    Preparation,
    /// A layout that the engine does not know. Such a card is unsupported.
    Other,
}

/// A card's printed text, before it is compiled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CardText {
    /// How the faces relate.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub layout: Layout,
    /// The front first.
    pub faces: Vec<FaceText>,
}

/// One face of a [`CardText`]. What the face does not have is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FaceText {
    /// The English name.
    pub name: String,
    /// Symbols such as `{2}{G}`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub mana_cost: String,
    /// Such as `Legendary Creature — Elf`.
    pub type_line: String,
    /// Oracle text, one ability a line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The printed power.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub power: String,
    /// The printed toughness.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub toughness: String,
    /// The printed loyalty.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub loyalty: String,
    /// The printed defense of a battle.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub defense: String,
    /// The color indicator.
    #[serde(skip_serializing_if = "Colors::is_empty")]
    pub color_indicator: Colors,
}

impl FaceText {
    /// The words after the dash of its type line that this release does not list as subtypes.
    #[doc(hidden)]
    pub fn new_subtypes(&self) -> impl Iterator<Item = &str> {
        let subtypes = self.type_line.split_once('—').map_or("", |(_, subtypes)| subtypes);
        let words = subtypes.split("Time Lord").flat_map(str::split_whitespace);
        words.filter(|word| !Subtype::parse(word).is_some_and(Subtype::is_listed))
    }
}

impl CardText {
    /// A card with these faces.
    pub fn new(layout: Layout, faces: Vec<FaceText>) -> Self {
        Self { layout, faces }
    }

    /// The full name: the faces' names joined by ` // `, or for a meld card the name of its front.
    pub fn name(&self) -> String {
        let named = if self.layout == Layout::Meld { 1 } else { self.faces.len() };
        self.faces.iter().take(named).map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // ")
    }

    /// An XXH3-64 hash of everything printed on the card but its defense, reminder text, white space and the brackets
    /// of loyalty costs, on which sources differ. It is the same in every release, so it can be stored.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = XxHash3_64::new();
        for face in &self.faces {
            let indicator = face.color_indicator.letters();
            let FaceText { name, mana_cost, type_line, text, power, toughness, loyalty, .. } = face;
            for field in [name, mana_cost, type_line, text, power, toughness, loyalty, &indicator] {
                let mut kept = without_reminders(field);
                kept.retain(|c| !c.is_whitespace() && c != '[' && c != ']');
                hasher.write(kept.as_bytes());
                hasher.write(&[0]);
            }
        }
        hasher.finish()
    }
}

/// The reason that a card cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} is not supported: {}", .lines.iter().map(UnsupportedLine::told).collect::<Vec<_>>().join(", "))]
pub struct Unsupported {
    /// The card's name.
    pub name: String,
    /// Every line that is not understood.
    pub lines: Vec<UnsupportedLine>,
}

/// A line of a card that the grammar does not understand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsupportedLine {
    /// The line as printed. It may also be the type line, the mana cost or the size. Where no text is at hand, it is a
    /// remark in parentheses, and so is the blocker.
    pub text: String,
    /// The few words at which reading stopped, in a form that is the same on every card with that trouble.
    pub blocker: String,
}

impl UnsupportedLine {
    /// The text in quotation marks, or the remark without its parentheses.
    fn told(&self) -> String {
        let remark = self.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        remark.filter(|_| self.text == self.blocker).map_or_else(|| format!("{:?}", self.text), str::to_owned)
    }
}

/// 207.2a: drops whatever stands in parentheses. An unclosed one is kept, so that no word is lost.
#[doc(hidden)]
pub fn without_reminders(text: &str) -> String {
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, inside)) = rest.split_once('(') {
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        };
        let Some(end) = inside.find(closes) else { break };
        kept.push_str(before.trim_end_matches(' '));
        rest = &inside[end + 1..];
    }
    kept + rest
}
