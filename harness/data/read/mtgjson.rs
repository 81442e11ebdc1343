//! MTGJSON's cards, which have one object for each face.

use std::collections::BTreeMap;

use judgecall_engine::{CardText, FaceText, Layout};
use serde::Deserialize;

use super::json::FILE_DATE;
use super::{REVERSIBLE, colors, is_card, is_legal_somewhere, layout};
use crate::data::pool::Pool;
use crate::data::record::{Record, RulingList};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an MTGJSON card")]
pub(super) struct Face {
    name: String,
    face_name: Option<String>,
    side: Option<String>,
    #[serde(deserialize_with = "super::read_word")]
    layout: String,
    mana_cost: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    defense: Option<String>,
    color_indicator: Option<Vec<String>>,
    edhrec_rank: Option<u32>,
    is_funny: bool,
    promo_types: Vec<String>,
    legalities: Option<BTreeMap<String, String>>,
    printed_name: Option<String>,
    face_printed_name: Option<String>,
    flavor_name: Option<String>,
    face_flavor_name: Option<String>,
    identifiers: Identifiers,
    printings: Vec<String>,
    set_code: Option<String>,
    foreign_data: Vec<Foreign>,
    rulings: Vec<Ruling>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Identifiers {
    scryfall_oracle_id: String,
    mtg_arena_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Foreign {
    name: Option<String>,
    face_name: Option<String>,
}

#[derive(Deserialize)]
struct Ruling {
    #[serde(default)]
    date: String,
    text: String,
}

/// Adds the cards that these faces make up. A set lists a face once for each printing, and different cards may have
/// one name.
pub(super) fn add(faces: Vec<Face>, pool: &mut Pool) -> Result<(), String> {
    let mut cards: BTreeMap<(String, String, bool), Vec<Face>> = BTreeMap::new();
    for face in faces {
        if face.name.is_empty() || face.type_line.is_none() {
            return Err(format!("the card {:?} that ends here lacks its `name` or `type`", face.name));
        }
        pool.arena_ids.extend(face.arena_id());
        if face.layout == REVERSIBLE {
            add_reversible(face, pool);
        } else if face.side.is_none() || face.layout == "meld" {
            add_card(&[face], FILE_DATE, pool);
        } else {
            let card = (face.name.clone(), face.identifiers.scryfall_oracle_id.clone(), face.is_funny);
            cards.entry(card).or_default().push(face);
        }
    }
    for printings in cards.values_mut() {
        printings.sort_by(|a, b| a.side.cmp(&b.side));
        add_card(printings, FILE_DATE, pool);
    }
    Ok(())
}

/// A reversible card is a printing of some other card on each of its sides. Only a plain one can be told whole, and it
/// has no date, so that it gives way to any other text of the card.
fn add_reversible(mut face: Face, pool: &mut Pool) {
    if let Some((name, _)) = face.name.split_once(" // ").filter(|(front, back)| front == back) {
        (face.name, face.layout) = (name.to_owned(), String::new());
        add_card(&[face], "", pool);
    }
}

/// `printings` are those of one card, in the order of their sides.
fn add_card(printings: &[Face], date: &str, pool: &mut Pool) {
    let sides: Vec<&[Face]> = printings.chunk_by(|a, b| a.side == b.side).collect();
    let faces: Vec<&Face> = sides.iter().map(|side| &side[0]).collect();
    let first = faces[0];
    let Some(layout) = layout(&first.layout).filter(|_| first.type_line.as_deref().is_some_and(is_card)) else {
        return;
    };
    let names: Vec<&str> = first.name.split(" // ").collect();
    let mut record = Record {
        text: CardText::new(layout, faces.iter().enumerate().map(|(at, face)| face.text(names.get(at))).collect()),
        date: date.to_owned(),
        oracle_id: first.identifiers.scryfall_oracle_id.clone(),
        joke: first.is_funny || first.promo_types.iter().any(|kind| kind == "playtest"),
        legal: is_legal_somewhere(first.legalities.as_ref()),
        rank: first.edhrec_rank,
        printings: first.printings.iter().chain(&first.set_code).map(|code| code.to_uppercase()).collect(),
        ..Record::default()
    };
    if layout == Layout::Meld {
        record.melds_into = names.get(1).filter(|back| **back != record.name()).unwrap_or(&"").to_string();
    } else if names.len() != faces.len() {
        // Playing a card that has lost a face would give wrong answers.
        record.text.layout = Layout::Other;
    }
    let mut rulings = RulingList { date: FILE_DATE.to_owned(), ids: Vec::new() };
    for (number, face) in sides.iter().enumerate().flat_map(|(number, side)| side.iter().map(move |it| (number, it))) {
        let foreign = face.foreign_data.iter().map(|foreign| (&foreign.name, &foreign.face_name));
        let printed = [(&face.printed_name, &face.face_printed_name), (&face.flavor_name, &face.face_flavor_name)];
        for (whole, of_face) in foreign.chain(printed) {
            let whole = whole.as_ref().filter(|name| name.contains("//") || of_face.is_none());
            whole.into_iter().chain(of_face).for_each(|name| record.add_foreign(number, name));
        }
        for Ruling { date, text } in &face.rulings {
            rulings.extend(pool.add_ruling(date.clone(), text.clone()));
        }
    }
    pool.add_card(Record { rulings: Some(rulings), ..record });
}

impl Face {
    /// A back face carries the id of its front.
    fn arena_id(&self) -> Option<(u32, String)> {
        let id = self.identifiers.mtg_arena_id.as_ref()?.parse().ok()?;
        let is_front = self.layout == "meld" || self.side.as_deref().is_none_or(|side| side == "a");
        let name = self.face_name.as_ref().filter(|_| self.layout == "meld").unwrap_or(&self.name);
        is_front.then(|| (id, super::arena_name(name, &self.layout)))
    }

    fn text(&self, name: Option<&&str>) -> FaceText {
        let field = |value: &Option<String>| value.clone().unwrap_or_default();
        let mut text = FaceText::default();
        text.name = self.face_name.as_deref().or(name.copied()).unwrap_or(&self.name).to_owned();
        text.mana_cost = field(&self.mana_cost);
        text.type_line = field(&self.type_line);
        text.text = field(&self.text);
        text.power = field(&self.power);
        text.toughness = field(&self.toughness);
        text.loyalty = field(&self.loyalty);
        text.defense = field(&self.defense);
        text.color_indicator = self.color_indicator.as_deref().map(colors).unwrap_or_default();
        text
    }
}
