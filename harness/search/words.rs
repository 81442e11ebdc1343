//! Whether a text has some words, however either is typed.

use crate::data::fold_name;

/// What a sentence puts around a word, and is no part of it.
const PUNCTUATION: &[char] = &[',', '.', ';', ':', '?', '!', '(', ')', '"', '\''];

/// A text in lower case, without accents or typographic punctuation.
pub(super) struct Plain(String);

impl Plain {
    pub fn new(text: &str) -> Self {
        let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
            let (other, after) = rest[at..].split_at(rest.ceil_char_boundary(at + 1) - at);
            plain += &rest[..at];
            plain += &if other.trim().is_empty() { " ".to_owned() } else { fold_name(other) };
            rest = after;
        }
        plain += rest;
        plain.make_ascii_lowercase();
        Self(plain)
    }

    /// Whether one of its words starts so. A number must end where it does, or 702.8 would find 702.84.
    fn has(&self, start: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.0.contains(start)
            && self.0.match_indices(start).any(|(at, _)| {
                let (before, after) = (&self.0[..at], &self.0[at + start.len()..]);
                let is_inside_word =
                    before.ends_with(char::is_alphanumeric) && start.starts_with(char::is_alphanumeric);
                let cuts_number = start.ends_with(is_digit) && after.starts_with(is_digit);
                !is_inside_word && !cuts_number
            })
    }
}

/// How well something answers a search, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// The words are its id.
    Id,
    /// It has them side by side, as they were typed.
    Phrase,
    Scattered,
}

/// The words of a search.
pub(super) struct Words {
    each: Vec<String>,
    phrase: String,
}

impl Words {
    pub fn new(typed: &str) -> Self {
        let plain = Plain::new(typed).0;
        let each = plain.split_whitespace().map(|word| word.trim_matches(PUNCTUATION)).filter(|word| !word.is_empty());
        let phrase = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { each: each.map(str::to_owned).collect(), phrase: phrase.trim_matches(PUNCTUATION).to_owned() }
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    /// `None` unless each word is the id, or is in the text.
    pub fn fit(&self, id: &str, text: &str) -> Option<Fit> {
        let text = Plain::new(text);
        if !self.each.iter().all(|word| text.has(word) || word.eq_ignore_ascii_case(id)) {
            None
        } else if Plain::new(id).0.trim_matches(PUNCTUATION) == self.phrase {
            Some(Fit::Id)
        } else {
            Some(if text.has(&self.phrase) { Fit::Phrase } else { Fit::Scattered })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(typed: &str, text: &str) -> Option<Fit> {
        Words::new(typed).fit("abc123", text)
    }

    #[test]
    fn a_word_is_found_at_the_start_of_one() {
        assert_eq!(fit("egg HATCH?", "Eggs never hatched."), Some(Fit::Scattered));
        assert_eq!(fit("“never  hatch”", "Eggs never hatched."), Some(Fit::Phrase));
        assert_eq!(fit("egg atch", "Eggs never hatched."), None);
        assert_eq!(fit("+1/+1 {t}", "{T}: it gets +1/+1"), Some(Fit::Scattered));
    }

    #[test]
    fn accents_and_typography_make_no_difference() {
        assert_eq!(fit("mowe's half-nest", "The Möwe’s\u{a0}half‑nest"), Some(Fit::Phrase));
        assert_eq!(fit("MÖWE’S", "The mowe's nest"), Some(Fit::Phrase));
    }

    #[test]
    fn a_number_is_found_with_the_rules_under_it() {
        assert!(fit("950.1", "See 950.1a.").is_some() && fit("950", "See 950.1a.").is_some());
        assert_eq!(fit("950.1", "See 950.10."), None);
    }

    #[test]
    fn an_id_must_be_whole() {
        assert_eq!((fit("ABC123", "Eggs"), fit("abc", "Eggs")), (Some(Fit::Id), None));
    }
}
