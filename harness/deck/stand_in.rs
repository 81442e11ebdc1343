//! Blanks, which a deck may play in place of the cards that the engine cannot.

use judgecall_engine::{Card, CardText, FaceText, Layout, Type, Types};

use crate::data::Catalog;
use crate::error::Result;

/// What a blank's name ends in, so that nobody takes it for the card.
const MARK: &str = " (stand-in)";

/// What becomes of a deck's unsupported cards.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unplayable {
    Refused,
    StoodInFor,
}

impl Unplayable {
    /// What a command's `--stand-in` asks for.
    pub fn stood_in_for_if(stand_in: bool) -> Self {
        if stand_in { Self::StoodInFor } else { Self::Refused }
    }
}

/// A blank keeps no cost or size, since a card without its drawback is another card.
fn text(name: String, types: Types) -> CardText {
    let (type_line, text) = if types.contains(Type::Land) { ("Land", "{T}: Add {C}.") } else { ("Sorcery", "") };
    let mut face = FaceText::default();
    (face.name, face.type_line, face.text) = (name, type_line.into(), text.into());
    CardText::new(Layout::Normal, vec![face])
}

/// The blank for the card with this name.
pub(super) fn blank(name: &str, catalog: &Catalog) -> Result<Card> {
    let front = catalog.identify(name)?;
    Ok(catalog.compile(&text(front.name + MARK, front.types))?)
}

/// The text of a card, if it is a blank.
pub(crate) fn text_of(card: Card) -> Option<CardText> {
    let face = card.faces().next().filter(|face| face.name.ends_with(MARK))?;
    Some(text(face.name.into(), face.types))
}

/// Each card that a blank among these names stands in for, in order of name.
pub(crate) fn replaced<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let names: std::collections::BTreeSet<_> = names.into_iter().filter_map(|name| name.strip_suffix(MARK)).collect();
    names.into_iter().collect()
}

/// The line by which a report names those cards, if there are any.
pub(crate) fn notice(replaced: &[&str]) -> String {
    let line = format!("Blanks stand in for: {}", replaced.join("; "));
    if replaced.is_empty() { String::new() } else { format!("{}\n", crate::prose::printable(&line)) }
}
