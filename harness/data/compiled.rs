//! Compiling each text once. A definition is never freed, so the process remembers what it has compiled.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use judgecall_engine::{Card, CardText, Unsupported};

type Compiled = Result<Card, Unsupported>;

pub(super) fn card(text: &CardText) -> Compiled {
    static CARDS: Mutex<BTreeMap<String, Vec<(CardText, Compiled)>>> = Mutex::new(BTreeMap::new());
    let mut cards = CARDS.lock().unwrap_or_else(PoisonError::into_inner);
    let namesakes = cards.entry(text.name()).or_default();
    if let Some((_, compiled)) = namesakes.iter().find(|(known, _)| known == text) {
        return compiled.clone();
    }
    let compiled = Card::compile(text);
    namesakes.push((text.clone(), compiled.clone()));
    compiled
}

pub(super) fn token(description: &str) -> Compiled {
    static TOKENS: Mutex<BTreeMap<String, Compiled>> = Mutex::new(BTreeMap::new());
    let mut tokens = TOKENS.lock().unwrap_or_else(PoisonError::into_inner);
    tokens.entry(description.to_owned()).or_insert_with(|| Card::token(description)).clone()
}
