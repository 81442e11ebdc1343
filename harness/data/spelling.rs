//! Suggesting a name for a misspelt one, and making a file's name from a card's.

use super::fold_name;

/// English names, folded and as printed.
pub(super) struct Spellings(Vec<(String, String)>);

impl Spellings {
    pub fn new(names: Vec<String>) -> Self {
        Self(names.into_iter().map(|name| (fold_name(&name), name)).collect())
    }

    /// The name nearest to a misspelt one, or else one that starts with it.
    pub fn nearest(&self, name: &str) -> Option<String> {
        let Self(spellings) = self;
        let typed = fold_name(name);
        let typed = typed.split('/').next().filter(|typed| !typed.is_empty())?;
        let allowed = (typed.len() / 4).clamp(1, 4);
        // Each edit adds or removes at most one letter, which rules out most names cheaply.
        let letters = |name: &str| name.bytes().fold(0_u32, |letters, byte| letters | 1 << (byte % 32));
        let typed_letters = letters(typed);
        let near = spellings
            .iter()
            .filter(|(known, _)| known.len().abs_diff(typed.len()) <= allowed)
            .filter(|(known, _)| (typed_letters & !letters(known)).count_ones() as usize <= allowed)
            .map(|(known, name)| (strsim::osa_distance(known, typed), name))
            .filter(|&(distance, _)| distance <= allowed);
        let longer = || spellings.iter().filter(|(known, _)| known.starts_with(typed)).map(|(_, name)| name).min();
        near.min().map(|(_, name)| name).or_else(longer).cloned()
    }
}

/// A name in lower-case letters, digits and hyphens, which every file system takes.
pub(crate) fn file_stem(name: &str) -> String {
    let folded = fold_name(name).replace('\'', "");
    let words: Vec<_> = folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "card".to_owned() } else { words.join("-") }
}
