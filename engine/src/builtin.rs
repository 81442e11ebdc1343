//! The built-in cards: the definitions pinned under `cards/`, each deserialized on first use.
//!
//! What is public here is for the `judgecall` package alone, and may change in any release.

use std::fmt::Write;
use std::sync::OnceLock;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::{Card, CardText, Unsupported, UnsupportedLine};
use judgecall_language::Definition;

include!(concat!(env!("OUT_DIR"), "/cards.rs"));

static LOADED: [OnceLock<Box<Loaded>>; COUNT] = [const { OnceLock::new() }; COUNT];

/// The form in which names are compared: no letter case, accents, ligatures, typographic punctuation, double quotes or
/// extra spaces, and one `/` between faces. Imported data is indexed by it, so a change needs a new store version.
pub fn fold_name(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    let mut gap = false;
    let mut push = |c: char| {
        let mut buffer = [0; 4];
        let piece = match c {
            '\u{300}'..='\u{36f}' | '"' | '“' | '”' | '„' | '\\' | '®' | '\u{200b}' | '\u{feff}' => return,
            c if c.is_whitespace() || c.is_control() => return gap = true,
            '/' if folded.ends_with('/') => return,
            '’' | '‘' | 'ʼ' | '`' => "'",
            '‐'..='—' | '−' => "-",
            'æ' => "ae",
            'œ' => "oe",
            'ß' => "ss",
            '꞉' => ":",
            c => c.encode_utf8(&mut buffer),
        };
        if std::mem::take(&mut gap) && c != '/' && !folded.is_empty() && !folded.ends_with('/') {
            folded.push(' ');
        }
        folded.push_str(piece);
    };
    if name.is_ascii() {
        name.chars().for_each(|c| push(c.to_ascii_lowercase()));
    } else {
        name.replace('´', "'").nfkd().flat_map(char::to_lowercase).for_each(push);
    }
    folded
}

/// How a name belongs to a card. Of several cards that answer to one name, the earliest kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Naming {
    /// The whole English name.
    English,
    /// The English name of the first face.
    Front,
    /// The English name of a later face.
    Back,
    /// The name of the card or its first face in another language.
    Foreign,
    /// The name of a later face in another language.
    ForeignBack,
}

/// A folded name, how it belongs to a card, and the face that it means.
pub type Key = (String, Naming, u8);

/// What is known about a card without its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// The name and type line of each face.
    pub faces: Vec<(String, String)>,
    /// For a combined back face, the two cards that meld into it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub melded_from: Vec<String>,
}

/// The part of a pinned file that the build has not indexed. A card that is only ever named has no definition.
#[derive(Deserialize)]
struct Pinned {
    outline: Outline,
    #[serde(default)]
    definition: Option<Definition>,
}

struct Loaded {
    outline: Outline,
    card: Result<Card, &'static str>,
}

/// A built-in card.
pub struct Builtin {
    number: usize,
    /// The whole English name.
    pub name: &'static str,
    /// The date of the data that it was compiled from.
    pub date: &'static str,
    source: &'static str,
}

impl Builtin {
    /// Every built-in card.
    pub fn all() -> &'static [Self] {
        &CARDS
    }

    /// The card that a folded name means, how the name belongs to it, and which face it names.
    pub fn find(folded: &str) -> Option<(&'static Self, Naming, u8)> {
        let from = KEYS.partition_point(|key| key.0 < folded);
        let &(_, naming, face, number) = KEYS[from..].iter().take_while(|key| key.0 == folded).min()?;
        Some((&CARDS[number as usize], naming, face))
    }

    /// Its faces.
    pub fn outline(&self) -> &'static Outline {
        &self.load().outline
    }

    /// The playable card.
    pub fn card(&self) -> Result<Card, Unsupported> {
        self.load().card.map_err(|why| Unsupported {
            name: self.name.to_owned(),
            lines: vec![UnsupportedLine { text: why.to_owned(), blocker: why.to_owned() }],
        })
    }

    fn load(&self) -> &'static Loaded {
        LOADED[self.number].get_or_init(|| {
            Box::new(match options().from_str::<Pinned>(self.source) {
                Ok(Pinned { outline, definition }) => Loaded {
                    outline,
                    card: definition.map(Card::new).ok_or("only its name is built in; `data import` brings its text"),
                },
                Err(_) => Loaded {
                    outline: Outline { faces: vec![(self.name.to_owned(), String::new())], melded_from: Vec::new() },
                    card: Err("its built-in definition is out of date; `data pin` writes it again"),
                },
            })
        })
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The contents of a card's file under `cards/`. `build.rs` relies on the layout of the name, the date and the keys.
pub fn pin(name: &str, date: &str, keys: &[Key], outline: &Outline, card: Option<Card>) -> Result<String, String> {
    let mut file = format!("(\n    name: {name:?},\n    date: {date:?},\n    keys: [\n");
    for (key, naming, face) in keys {
        let _ = writeln!(file, "        (\"{key}\", {naming:?}, {face}),");
    }
    let _ = writeln!(file, "    ],\n    outline: {},", pretty(outline, 0)?);
    if let Some(card) = card {
        let _ = writeln!(file, "    definition: {},", pretty(card.0, 6)?);
    }
    file.push_str(")\n");
    let read: Pinned =
        options().from_str(&file).map_err(|error| format!("its definition does not read back: {error}"))?;
    if read.definition.as_ref() != card.map(|card| card.0) {
        return Err("its definition reads back as a different one".to_owned());
    }
    Ok(file)
}

/// RON on several lines down to a depth, indented to stand as a field.
fn pretty(value: &impl Serialize, depth: usize) -> Result<String, String> {
    let config = PrettyConfig::new().new_line("\n    ").indentor("  ").depth_limit(depth).compact_arrays(depth == 0);
    options().to_string_pretty(value, config).map_err(|error| error.to_string())
}

/// Whether a card's definition is written by hand.
pub fn is_hand_written(card: Card) -> bool {
    card.0.hand_written
}

/// Whether two texts compile to definitions that play the same, or `None` if either does not compile.
pub fn play_alike(a: &CardText, b: &CardText) -> Option<bool> {
    let compile = |text| Some(Definition { fingerprint: 0, ..judgecall_grammar::compile(text).ok()? });
    let b = compile(b)?;
    Some(compile(a)? == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_fold_alike() {
        for (typed, folded) in [
            ("  Ælfric’s\u{a0} MÖTH ", "aelfric's moth"),
            ("Salt // Pepper", "salt/pepper"),
            ("salt/pepper", "salt/pepper"),
            ("Salt / / Pepper", "salt/pepper"),
            ("Bo, “the Half‑Wit”", "bo, the half-wit"),
            ("Große Ёлка", "grosse елка"),
        ] {
            assert_eq!(fold_name(typed), folded);
        }
        assert_ne!(fold_name("ガ"), fold_name("カ"));
    }

    #[test]
    fn every_builtin_card_loads_and_is_indexed() {
        for builtin in Builtin::all() {
            if let Err(error) = options().from_str::<Pinned>(builtin.source) {
                panic!("{} must be pinned again: {error}", builtin.name);
            }
            let (found, naming, _) = Builtin::find(&fold_name(builtin.name)).unwrap();
            assert_eq!((found.name, naming), (builtin.name, Naming::English));
        }
    }
}
