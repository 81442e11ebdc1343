//! How names are compared, and which card has the best claim to one.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

/// How real a card is, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Standing {
    /// A playtest or joke card.
    Joke,
    /// No format lists it.
    LegalNowhere,
    /// Its file says nothing of formats.
    Unknown,
    /// Some format lists it, if only as banned.
    Legal,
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
}
