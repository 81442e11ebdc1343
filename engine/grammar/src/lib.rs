//! The grammar from Oracle text to the card language.
//!
//! It fails closed: a card compiles only if every word of every line is read. From the top down, [`faces`] splits a
//! card into paragraphs, [`abilities`] tells what kind of ability each is, [`sentences`] and [`clauses`] read its
//! instructions, and [`verbs`], [`nouns`], [`amounts`] and [`conditions`] read their parts. [`parser`] has the state
//! that they all share, and [`anaphora`] and [`results`] resolve what refers back.

mod abilities;
mod amounts;
mod anaphora;
mod becoming;
mod build;
mod choices;
mod clauses;
mod companion;
mod conditions;
mod costs;
mod counting;
mod doers;
mod drawing;
mod dungeons;
mod durations;
mod events;
mod faces;
mod handwritten;
mod keywords;
mod later;
mod layouts;
mod lexer;
mod likewise;
mod loops;
mod nouns;
mod parser;
mod predicates;
mod repeating;
mod results;
mod sentences;
mod sizes;
mod spells;
mod statics;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod verbs;
mod words;

use judgecall_language::{Ability, AbilityKind, Card, Change, CompiledBy, Continuous, Definition, Face};
use judgecall_model::{CardText, FaceText, Keyword, Layout, Unsupported, without_reminders};
use judgecall_model::{Colors, ManaCost, Subtype};
use std::borrow::Cow;

pub use dungeons::dungeon;

/// The grammar of Oracle text, as that which [`Card::compile`] uses.
pub struct Oracle;

impl CompiledBy<Oracle> for Card {
    fn definition(text: &CardText) -> Result<Definition, Unsupported> {
        compile(text)
    }

    fn token_definition(description: &str) -> Result<Definition, Unsupported> {
        token(description)
    }
}

/// The definition of a card, if every word of it is understood.
pub fn compile(text: &CardText) -> Result<Definition, Unsupported> {
    let name = text.name();
    let text = &*with_layout(text);
    let expected = if matches!(text.layout, Layout::Normal | Layout::Prototype) { 1 } else { 2 };
    if text.layout == Layout::Other || text.faces.len() != expected {
        return Err(Unsupported { lines: vec![faces::refusal(&name, "(layout)")], name });
    }
    let mut definition =
        Definition { name, layout: text.layout, fingerprint: text.fingerprint(), ..Definition::default() };
    let mut lines = Vec::new();
    let by_hand = handwritten::paragraphs(definition.fingerprint);
    definition.hand_written = !by_hand.is_empty();
    let (back, front): (Vec<_>, Vec<_>) = by_hand.into_iter().partition(|paragraph| paragraph.back);
    for (place, printed) in text.faces.iter().enumerate() {
        match faces::face(text, printed, if place == 0 { &front } else { &back }) {
            Ok((face, None)) => definition.faces.push(face),
            Ok((face, Some(prototype))) if expected == 1 => {
                definition.faces.extend([face, prototype]);
                definition.layout = Layout::Prototype;
            }
            Ok(_) => lines.push(faces::refusal(&printed.name, "(layout)")),
            Err(refused) => lines.extend(refused),
        }
    }
    // 702.146a, 702.162a: these cast the back face.
    let mut abilities = definition.faces.iter().flat_map(|face| &face.abilities);
    let casts_the_back = |it: &Ability| matches!(it.keyword, Some(Keyword::Disturb | Keyword::MoreThanMeetsTheEye));
    if text.layout != Layout::Transform && abilities.any(casts_the_back) {
        lines.push(faces::refusal(&definition.name, "(layout)"));
    }
    if !lines.is_empty() {
        return Err(Unsupported { name: definition.name, lines });
    }
    if let (Layout::Flip, [upright, flipped]) = (text.layout, &mut definition.faces[..]) {
        // 710.1c
        (flipped.cost, flipped.colors) = (upright.cost.clone(), upright.colors);
    }
    if definition.faces.len() == 1 {
        definition.layout = Layout::Normal;
    }
    let counted = if text.layout == Layout::Meld { 1 } else { expected };
    for (printed, face) in text.faces.iter().zip(&definition.faces).take(counted) {
        let lands = Subtype::BASIC_LANDS.iter().filter(|(kind, _)| face.subtypes.contains(*kind));
        let land_mana: judgecall_model::ManaTypes = lands.map(|(_, mana)| *mana).collect();
        definition.identity |= face.colors | defined_colors(face) | symbol_colors(printed) | land_mana.colors();
    }
    Ok(definition)
}

/// 722: a preparation card is told by its text, since stored data has no word for its layout.
fn with_layout(text: &CardText) -> Cow<'_, CardText> {
    match &text.faces[..] {
        [front, _] if text.layout == Layout::Other && front.text.contains("prepared") => {
            Cow::Owned(CardText::new(Layout::Preparation, text.faces.clone()))
        }
        _ => Cow::Borrowed(text),
    }
}

/// 903.4: the colors that a face's characteristic-defining abilities give it.
fn defined_colors(face: &Face) -> Colors {
    let changes = face.abilities.iter().flat_map(|ability| match &ability.kind {
        AbilityKind::Static(fixed)
            if fixed.defining
                && let Continuous::Modify(_, changes) = &fixed.effect =>
        {
            &changes[..]
        }
        _ => &[],
    });
    changes.fold(Colors::EMPTY, |all, change| if let Change::SetColors(colors) = change { all | *colors } else { all })
}

/// 903.4: the colors of the mana symbols in a face's rules text.
fn symbol_colors(face: &FaceText) -> Colors {
    let text = without_reminders(&face.text);
    let symbols = text.split_inclusive('}').filter_map(|piece| piece[piece.rfind('{')?..].parse::<ManaCost>().ok());
    symbols.fold(Colors::EMPTY, |colors, symbol| colors | symbol.colors())
}

fn token(description: &str) -> Result<Definition, Unsupported> {
    let face = if description.len() > judgecall_model::limits::TOKEN_DESCRIPTION {
        Err("(text too long)".into())
    } else {
        tokens::described(description)
    };
    let face = face.map_err(|blocker| Unsupported {
        name: description.to_owned(),
        lines: vec![faces::refusal(description, &blocker)],
    })?;
    Ok(Definition { name: face.name.clone(), identity: face.colors, faces: vec![face], ..Definition::default() })
}
