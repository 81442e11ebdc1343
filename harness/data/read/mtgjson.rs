//! MTGJSON's cards, which have one object for each face.

use std::collections::BTreeMap;

use judgecall_engine::{CardText, FaceText, Layout};
use serde::Deserialize;

use super::json::FILE_DATE;
use super::{colors, is_card, layout};
use crate::data::pool::Pool;
use crate::data::record::{Record, RulingList};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an MTGJSON card")]
pub(super) struct Face {
    name: String,
    face_name: Option<String>,
    side: Option<String>,
    layout: String,
    mana_cost: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    color_indicator: Option<Vec<String>>,
    edhrec_rank: Option<u32>,
    is_funny: bool,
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

/// Adds the cards that these faces make up. A set lists a face once for each printing.
pub(super) fn add(faces: Vec<Face>, pool: &mut Pool) -> Result<(), String> {
    let mut sided: BTreeMap<String, BTreeMap<String, Face>> = BTreeMap::new();
    for face in faces {
        if face.name.is_empty() || face.type_line.is_none() {
            return Err(format!("the card {:?} that ends here lacks its `name` or `type`", face.name));
        }
        // A reversible card is a printing of some other card on each of its sides.
        if face.layout == "reversible_card" {
            continue;
        }
        match face.side.clone().filter(|_| face.layout != "meld") {
            Some(side) => drop(sided.entry(face.name.clone()).or_default().entry(side).or_insert(face)),
            None => add_card(vec![face], pool),
        }
    }
    sided.into_values().for_each(|sides| add_card(sides.into_values().collect(), pool));
    Ok(())
}

fn add_card(faces: Vec<Face>, pool: &mut Pool) {
    let first = &faces[0];
    let Some(layout) = layout(&first.layout).filter(|_| first.type_line.as_deref().is_some_and(is_card)) else {
        return;
    };
    let names: Vec<&str> = first.name.split(" // ").collect();
    let mut record = Record {
        text: CardText::new(layout, faces.iter().enumerate().map(|(at, face)| face.text(names.get(at))).collect()),
        date: FILE_DATE.to_owned(),
        oracle_id: first.identifiers.scryfall_oracle_id.clone(),
        joke: first.is_funny,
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
    for (number, face) in faces.into_iter().enumerate() {
        for foreign in face.foreign_data {
            let whole = foreign.name.filter(|name| name.contains("//") || foreign.face_name.is_none());
            whole.iter().chain(&foreign.face_name).for_each(|name| record.add_foreign(number, name));
        }
        face.rulings.into_iter().for_each(|ruling| rulings.add(pool.add_ruling(ruling.date, ruling.text)));
    }
    pool.add_card(Record { rulings: Some(rulings), ..record });
}

impl Face {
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
        text.color_indicator = self.color_indicator.as_deref().map(colors).unwrap_or_default();
        text
    }
}
