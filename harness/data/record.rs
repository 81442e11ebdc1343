//! What is kept about a card, a ruling and a rule. The store and subset files hold these as JSON.

use std::collections::BTreeSet;

use judgecall_engine::builtin::{Key, Naming, Outline, Standing, fold_name};
use judgecall_engine::{CardText, Layout};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::standing::Claim;

/// One card. Dates are written `2026-01-03`, so they compare as text, and an empty one is older than any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub text: CardText,
    /// The date of the file that gave the text.
    pub date: String,
    /// Scryfall's id, which tells two cards of one name apart, and by which its rulings name their card.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub oracle_id: String,
    /// A playtest or joke card, which gives way to a real card of the same name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub joke: bool,
    /// Whether any format lists it. `None` if no file has said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<bool>,
    /// For a meld card, the name of the combined back face.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub melds_into: String,
    /// For a combined back face, the cards that meld into it.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub melded_from: BTreeSet<String>,
    /// Its other printed names, in other languages or in a flavorful reprint, each with the number of its face.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub foreign: BTreeSet<(u8, String)>,
    /// Set codes, in upper case.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub printings: BTreeSet<String>,
    /// The card's place among the most played on EDHREC, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
    /// `None` if no file has said which rulings it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulings: Option<RulingList>,
}

/// The rulings that one file gave a card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RulingList {
    /// The date of that file.
    pub date: String,
    pub ids: Vec<String>,
}

impl Extend<String> for RulingList {
    fn extend<I: IntoIterator<Item = String>>(&mut self, ids: I) {
        for id in ids {
            if !self.ids.contains(&id) {
                self.ids.push(id);
            }
        }
    }
}

impl Record {
    /// The whole English name.
    pub fn name(&self) -> String {
        self.text.name()
    }

    pub fn ruling_ids(&self) -> &[String] {
        self.rulings.as_ref().map_or(&[], |list| &list.ids)
    }

    pub fn outline(&self) -> Outline {
        Outline {
            faces: self.text.faces.iter().map(|face| (face.name.clone(), face.type_line.clone())).collect(),
            melded_from: self.melded_from.iter().cloned().collect(),
            companion: self.text.faces.iter().flat_map(|face| face.text.lines()).any(|it| it.starts_with("Companion")),
        }
    }

    /// Every name that the card answers to, once each, the best first. A combined back face has a record of its own.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = vec![(fold_name(&self.name()), Naming::English, 0)];
        if self.text.layout == Layout::Meld {
            if !self.melds_into.is_empty() {
                keys.push((fold_name(&format!("{}/{}", self.name(), self.melds_into)), Naming::Front, 0));
            }
        } else {
            for (number, face) in (0..=u8::MAX).zip(&self.text.faces) {
                keys.push((fold_name(&face.name), if number == 0 { Naming::Front } else { Naming::Back }, number));
            }
        }
        for (number, name) in &self.foreign {
            keys.push((fold_name(name), if *number == 0 { Naming::Foreign } else { Naming::ForeignBack }, *number));
        }
        let mut seen = BTreeSet::new();
        keys.retain(|key| !key.0.is_empty() && seen.insert(key.0.clone()));
        keys
    }

    /// Adds a name as printed in another language: that of one face, or those of all with ` // ` between them.
    pub fn add_foreign(&mut self, face: usize, name: &str) {
        let (faces, parts) = (self.text.faces.len(), name.split("//").map(str::trim));
        if name.contains("//") {
            self.foreign.insert((0, name.to_owned()));
            self.foreign.extend((0..=u8::MAX).zip(parts.take(faces).map(str::to_owned)));
        } else if let Ok(face) = u8::try_from(face)
            && !name.is_empty()
        {
            self.foreign.insert((face, name.to_owned()));
        }
    }

    pub(super) fn standing(&self) -> Standing {
        match self.legal {
            Some(true) => Standing::Legal,
            _ if self.joke => Standing::Joke,
            Some(false) => Standing::LegalNowhere,
            None => Standing::Unknown,
        }
    }

    pub(super) fn claim(&self, naming: Naming, face: u8) -> Claim {
        Claim { card: self.name(), naming, face, standing: self.standing() }
    }

    /// Whether a record of the same name is of this very card.
    pub fn is_same_card(&self, other: &Self) -> bool {
        if self.oracle_id.is_empty() || other.oracle_id.is_empty() {
            self.joke == other.joke
        } else {
            self.oracle_id == other.oracle_id
        }
    }

    /// Takes in a record of the same name that was read later. Names and printings add up. The newer text wins, and
    /// so does the newer list of rulings; on the same day, the one read later. Of two different cards, one stays whole.
    pub fn absorb(&mut self, mut other: Self) {
        if !self.is_same_card(&other) {
            if (other.standing(), &other.date) >= (self.standing(), &self.date) {
                *self = other;
            }
            return;
        }
        if other.date >= self.date {
            std::mem::swap(self, &mut other);
            if other.rulings.as_ref().map(|list| &list.date) > self.rulings.as_ref().map(|list| &list.date) {
                self.rulings = other.rulings;
            }
        } else if let Some(list) = other.rulings {
            self.offer_rulings(list);
        }
        for (mine, theirs) in [(&mut self.oracle_id, other.oracle_id), (&mut self.melds_into, other.melds_into)] {
            if mine.is_empty() {
                *mine = theirs;
            }
        }
        self.joke &= other.joke;
        self.legal = self.legal.max(other.legal);
        self.rank = self.rank.or(other.rank);
        self.foreign.append(&mut other.foreign);
        self.printings.append(&mut other.printings);
        self.melded_from.append(&mut other.melded_from);
    }

    /// Takes these rulings in place of its own, unless those are newer.
    pub fn offer_rulings(&mut self, list: RulingList) {
        if self.rulings.as_ref().is_none_or(|mine| mine.date <= list.date) {
            self.rulings = Some(list);
        }
    }
}

/// An official ruling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub id: String,
    /// When it was published.
    pub date: String,
    pub text: String,
}

impl Ruling {
    pub fn new(date: String, text: String) -> Self {
        let digest = Sha256::digest(essence(&text.nfc().collect::<String>()));
        Self { id: digest[..6].iter().map(|byte| format!("{byte:02x}")).collect(), date, text }
    }
}

/// What is left of a text without its letter case, spacing and punctuation. Two texts with one essence are the same.
pub(crate) fn essence(text: &str) -> String {
    let mut kept = text.to_lowercase();
    kept.retain(|c| matches!(c, 'a'..='z' | '0'..='9' | '+'));
    kept
}

/// A numbered paragraph of the Comprehensive Rules, with its examples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rule {
    /// Such as `702`, `702.84` or `702.84a`.
    pub number: String,
    pub text: String,
}

impl Rule {
    /// Whether it is only the title of the rules under it, such as the name of a keyword.
    pub fn is_heading(&self) -> bool {
        let is_title = self.text.len() < 60 && !self.text.trim_end_matches(['”', '"', ')']).ends_with(['.', ':']);
        !self.number.contains('.') || (is_title && self.number.ends_with(|c: char| c.is_ascii_digit()))
    }

    /// A rule's number as people type it, in the form in which it is stored.
    pub fn tidy_number(typed: &str) -> String {
        typed.trim().trim_end_matches('.').to_ascii_lowercase()
    }

    /// Whether a number is that of the prefix or of a rule under it: `702.8` has `702.8a` under it, but not `702.84`.
    /// A prefix of one digit is a chapter.
    pub fn is_under(number: &str, prefix: &str) -> bool {
        let Some(rest) = number.strip_prefix(prefix) else { return false };
        let goes_on = |kind: fn(char) -> bool| prefix.ends_with(kind) && rest.starts_with(kind);
        !prefix.contains('.') || !(goes_on(|c| c.is_ascii_digit()) || goes_on(|c| c.is_ascii_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ruling_id_is_the_start_of_the_hash_of_its_essence() {
        // The SHA-256 of "abc" is the first test vector of FIPS 180.
        assert_eq!(Ruling::new(String::new(), "A, b — “C”.".into()).id, "ba7816bf8f01");
        assert_eq!(Ruling::new(String::new(), "abce\u{301}".into()).id, "ba7816bf8f01");
        assert_eq!(essence("Gets +1/+1."), "gets+1+1");
    }

    #[test]
    fn a_prefix_ends_between_the_parts_of_a_number() {
        for (number, prefix) in [("702.8a", "702.8"), ("702.8", "702.8"), ("702.84", "702"), ("702.1", "7")] {
            assert!(Rule::is_under(number, prefix), "{number} {prefix}");
        }
        for (number, prefix) in [("702.84", "702.8"), ("704.5aa", "704.5a"), ("701.1", "702")] {
            assert!(!Rule::is_under(number, prefix), "{number} {prefix}");
        }
    }
}
