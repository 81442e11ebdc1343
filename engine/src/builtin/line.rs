//! The line of a pinned card. Reading one never fails, so stale pins cannot keep `data pin` from mending them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::outline::Implied;
use super::{Outline, Standing, table};
use crate::{Card, CardText, Unsupported, UnsupportedLine};

/// Stands between the names of a card's faces, and between their type lines.
const BETWEEN_FACES: &str = " // ";

/// How much of an Oracle id is kept: 48 random bits, which is enough to tell all cards apart.
const ID_LENGTH: usize = 13;

/// In the order of [`Pin::line`].
#[derive(Clone, Copy)]
enum Column {
    Name,
    TypeLines,
    Standing,
    Date,
    OracleId,
    Rank,
    Sets,
    Unusual,
    Fingerprint,
    Definition,
}

/// What only a few cards have to say. For the others the column is empty.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Unusual {
    /// If the name and the type lines do not give them, as for a meld card.
    #[serde(skip_serializing_if = "Option::is_none")]
    faces: Option<Vec<(String, String)>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    melded_from: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    companion: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hand_written: bool,
}

fn faces(name: &str, type_lines: &str) -> Vec<(String, String)> {
    let faces = name.split(BETWEEN_FACES).zip(type_lines.split(BETWEEN_FACES));
    faces.map(|(name, type_line)| (name.to_owned(), type_line.to_owned())).collect()
}

/// A card that is to be built in.
pub struct Pin<'a> {
    /// The whole English name.
    pub name: &'a str,
    /// Its faces.
    pub outline: Outline,
    /// How real it is.
    pub standing: Standing,
    /// The place of its date in the list of dates.
    pub date: usize,
    /// Scryfall's id.
    pub oracle_id: &'a str,
    /// Its place among the most played.
    pub rank: Option<u32>,
    /// The codes of its sets.
    pub sets: &'a BTreeSet<String>,
    /// `None` if it is unsupported, or a combined back face.
    pub card: Option<Card>,
}

impl Pin<'_> {
    /// Its line, without the line end.
    pub fn line(&self) -> Result<String, String> {
        let Self { name, outline, standing, date, oracle_id, rank, sets, card } = self;
        let type_lines = outline.faces.iter().map(|face| face.1.as_str()).collect::<Vec<_>>().join(BETWEEN_FACES);
        let unusual = Unusual {
            faces: (faces(name, &type_lines) != outline.faces).then(|| outline.faces.clone()),
            melded_from: outline.melded_from.clone(),
            companion: outline.companion,
            hand_written: card.is_some_and(|card| card.0.hand_written),
        };
        let unusual = (unusual != Unusual::default()).then(|| ron::to_string(&unusual));
        let mut columns = vec![
            name.to_string(),
            type_lines,
            format!("{standing:?}"),
            date.to_string(),
            oracle_id.chars().take(ID_LENGTH).collect(),
            rank.map(|rank| rank.to_string()).unwrap_or_default(),
            sets.iter().map(String::as_str).collect::<Vec<_>>().join(" "),
            unusual.transpose().map_err(|error| error.to_string())?.unwrap_or_default(),
        ];
        if let Some(card) = card {
            let fingerprint = card.fingerprint();
            columns.extend([format!("{fingerprint:x}"), Implied { name, outline, fingerprint }.write(card.0)?]);
        }
        if columns.iter().any(|column| column.contains(['\t', '\r', '\n'])) {
            return Err("a name, type line, id or set has a tab or a line end in it".to_owned());
        }
        Ok(columns.join("\t").trim_end_matches('\t').to_owned())
    }
}

/// A built-in card. Each thing about it is read from its line when it is asked for.
#[derive(Clone, Copy)]
pub struct Builtin(pub(super) &'static str);

impl Builtin {
    fn column(self, column: Column) -> &'static str {
        table::column(self.0, column as usize)
    }

    fn unusual(self) -> Unusual {
        let text = Some(self.column(Column::Unusual)).filter(|text| !text.is_empty());
        text.and_then(|text| ron::from_str(text).ok()).unwrap_or_default()
    }

    /// The whole English name.
    pub fn name(self) -> &'static str {
        self.column(Column::Name)
    }

    /// Its faces.
    pub fn outline(self) -> Outline {
        let Unusual { faces: unusual_faces, melded_from, companion, hand_written: _ } = self.unusual();
        let faces = unusual_faces.unwrap_or_else(|| faces(self.name(), self.column(Column::TypeLines)));
        Outline { faces, melded_from, companion }
    }

    /// How real it is.
    pub fn standing(self) -> Standing {
        ron::from_str(self.column(Column::Standing)).unwrap_or(Standing::Unknown)
    }

    /// The date of the data that it was compiled from.
    pub fn date(self) -> &'static str {
        let place = self.column(Column::Date).parse().ok();
        place.and_then(|place| judgecall_cards::DATES.lines().nth(place)).unwrap_or_default()
    }

    /// How Scryfall's id of it starts.
    pub fn oracle_id_start(self) -> Option<&'static str> {
        Some(self.column(Column::OracleId)).filter(|start| !start.is_empty())
    }

    /// Its place among the most played on EDHREC, from 1.
    pub fn rank(self) -> Option<u32> {
        self.column(Column::Rank).parse().ok()
    }

    /// The codes of the sets that it is printed in.
    pub fn sets(self) -> impl Iterator<Item = &'static str> {
        self.column(Column::Sets).split_terminator(' ')
    }

    /// The fingerprint of the text that it was compiled from, if it is supported.
    pub fn fingerprint(self) -> Option<u64> {
        u64::from_str_radix(self.column(Column::Fingerprint), 16).ok()
    }

    /// Like [`Card::check`], it tells whether the card is supported without loading it.
    pub fn check(self) -> Result<bool, Unsupported> {
        self.fingerprint().map(|_| self.unusual().hand_written).ok_or_else(|| self.not_understood())
    }

    /// The playable card, which is loaded once.
    pub fn card(self) -> Result<Card, Unsupported> {
        static LOADED: Mutex<BTreeMap<&str, Card>> = Mutex::new(BTreeMap::new());
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let (name, fingerprint) = (self.name(), self.fingerprint().ok_or_else(|| self.not_understood())?);
        if let Some(card) = loaded().get(name) {
            return Ok(*card);
        }
        let definition = Implied { name, outline: &self.outline(), fingerprint }.read(self.column(Column::Definition));
        let definition =
            definition.map_err(|_| self.unsupported("its built-in definition is stale; `data pin` writes it again"))?;
        Ok(*loaded().entry(name).or_insert_with(|| Card::new(definition)))
    }

    fn not_understood(self) -> Unsupported {
        self.unsupported("a part of its text is the cause; `judgecall data import` shows which")
    }

    fn unsupported(self, remark: &str) -> Unsupported {
        let remark = format!("({remark})");
        let lines = vec![UnsupportedLine { text: remark.clone(), blocker: remark }];
        Unsupported { name: self.name().to_owned(), lines }
    }
}

/// The line that pins a card, if it is a dungeon.
///
/// # Errors
///
/// If its text is not understood.
pub fn dungeon_line(card: &CardText) -> Option<Result<String, String>> {
    let face = card.faces.first().filter(|face| face.type_line.split(" — ").next() == Some("Dungeon"))?;
    let dungeon = judgecall_grammar::dungeon(face).map_err(|error| error.to_string());
    let definition = dungeon.and_then(|dungeon| ron::to_string(&dungeon).map_err(|error| error.to_string()));
    Some(definition.map(|definition| format!("{}\t{definition}", face.name)))
}
