//! Scryfall's cards, which have one object for each printing, and its rulings.

use std::collections::BTreeMap;

use judgecall_engine::{CardText, FaceText, Layout};
use serde::Deserialize;

use super::json::FILE_DATE;
use super::{EXPECTED, REVERSIBLE, colors, is_card, is_legal_somewhere, layout};
use crate::data::pool::Pool;
use crate::data::record::{Record, RulingList};

/// The kind of a file of rulings.
pub(crate) const SCRYFALL_RULINGS: &str = "Scryfall rulings";

/// A card, a face of one, or a ruling.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Scryfall card or ruling")]
pub(super) struct Object {
    #[serde(deserialize_with = "super::read_word")]
    object: String,
    oracle_id: Option<String>,

    name: String,
    printed_name: Option<String>,
    flavor_name: Option<String>,
    lang: Option<String>,
    #[serde(deserialize_with = "super::read_word")]
    layout: String,
    mana_cost: Option<String>,
    type_line: Option<String>,
    oracle_text: Option<String>,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    defense: Option<String>,
    color_indicator: Option<Vec<String>>,
    card_faces: Option<Vec<Object>>,
    all_parts: Option<Vec<Part>>,
    arena_id: Option<u32>,
    edhrec_rank: Option<u32>,
    legalities: Option<BTreeMap<String, String>>,
    pub set: Option<String>,
    pub set_name: Option<String>,
    #[serde(deserialize_with = "super::read_word")]
    set_type: String,
    promo_types: Option<Vec<String>>,

    #[serde(deserialize_with = "super::read_word")]
    source: String,
    published_at: String,
    comment: Option<String>,
}

#[derive(Deserialize)]
struct Part {
    component: String,
    name: String,
}

impl Object {
    /// Adds it, and says what kind of file has such objects.
    pub(super) fn add_to(self, pool: &mut Pool) -> Result<&'static str, String> {
        match self.object.as_str() {
            "card" if self.name.is_empty() => Err("the card that ends here has no `name`".to_owned()),
            "card" => {
                pool.arena_ids.extend(self.arena_id.map(|id| (id, super::arena_name(&self.name, &self.layout))));
                self.record().into_iter().for_each(|record| pool.add_card(record));
                Ok("Scryfall cards")
            }
            "ruling" => {
                let ruling = self.oracle_id.filter(|id| !id.is_empty()).zip(self.comment);
                let (card, text) = ruling.ok_or("the ruling that ends here lacks its `oracle_id` or `comment`")?;
                // Scryfall's own notes are not official rulings.
                if self.source != "scryfall" {
                    let id = pool.add_ruling(self.published_at, text);
                    let empty = || RulingList { date: FILE_DATE.to_owned(), ids: Vec::new() };
                    pool.waiting.entry(card).or_insert_with(empty).extend(id);
                }
                Ok(SCRYFALL_RULINGS)
            }
            _ => Err(format!("the entry that ends here is not a card or a ruling; {EXPECTED}")),
        }
    }

    fn record(&self) -> Option<Record> {
        let mut faces =
            self.card_faces.as_deref().filter(|faces| !faces.is_empty()).unwrap_or(std::slice::from_ref(self));
        // A reversible card is a printing of some other card on each of its sides. Only a plain one can be told whole.
        let reversible = self.layout == REVERSIBLE;
        if reversible {
            faces = faces.iter().all(|face| face.name == faces[0].name).then(|| &faces[..1])?;
        }
        let layout = layout(if reversible { &faces[0].layout } else { &self.layout })?;
        if !is_card(faces[0].type_line.as_deref()?) || (reversible && layout != Layout::Normal) {
            return None;
        }
        // A printing that is not the usual English one has no date, so it gives way to any other text of the card.
        let usual = !reversible && self.lang.as_deref().is_none_or(|language| super::word(language) == "en");
        let mut record = Record {
            text: CardText::new(layout, faces.iter().map(Self::text).collect()),
            date: if usual { FILE_DATE } else { "" }.to_owned(),
            oracle_id: self.oracle_id.clone().or_else(|| faces[0].oracle_id.clone()).unwrap_or_default(),
            joke: self.set_type == "funny" || self.promo_types.iter().flatten().any(|kind| kind == "playtest"),
            legal: is_legal_somewhere(self.legalities.as_ref()),
            rank: self.edhrec_rank,
            printings: self.set.iter().map(|code| code.to_uppercase()).collect(),
            ..Record::default()
        };
        let back = self.all_parts.iter().flatten().find(|part| part.component == "meld_result");
        if let Some(back) = back.filter(|back| layout == Layout::Meld && back.name != self.name) {
            record.melds_into.clone_from(&back.name);
        }
        for name_of in [|face: &Self| face.printed_name.clone(), |face: &Self| face.flavor_name.clone()] {
            let names: Vec<_> = faces.iter().map(|face| name_of(face).unwrap_or_default()).collect();
            names.iter().enumerate().for_each(|(number, name)| record.add_foreign(number, name));
            if names.iter().all(|name| !name.is_empty()) {
                record.add_foreign(0, &names.join(" // "));
            }
            name_of(self).iter().for_each(|whole| record.add_foreign(0, whole));
        }
        Some(record)
    }

    fn text(&self) -> FaceText {
        let field = |value: &Option<String>| value.clone().unwrap_or_default();
        let mut text = FaceText::default();
        text.name.clone_from(&self.name);
        text.mana_cost = field(&self.mana_cost);
        text.type_line = field(&self.type_line);
        text.text = field(&self.oracle_text);
        text.power = field(&self.power);
        text.toughness = field(&self.toughness);
        text.loyalty = field(&self.loyalty);
        text.defense = field(&self.defense);
        text.color_indicator = self.color_indicator.as_deref().map(colors).unwrap_or_default();
        text
    }
}
