//! Finding the cards and tokens that a setup places.

use std::sync::OnceLock;

use judgecall_engine::{Card, CardText, FaceText, Layout, Subtype, Word};

use super::binder::{Binder, strip_suffix_in_any_case};
use crate::data::{CardError, Found, fold_name};
use crate::scenario::place::Place;
use crate::scenario::problem::{Problem, Result, Status};
use crate::scenario::syntax::OwnCard;

/// The most cards that a scenario may define.
const MAX_OWN_CARDS: usize = 200;

pub(super) fn own_cards(cards: &[OwnCard]) -> Result<Vec<CardText>> {
    let mut texts: Vec<CardText> = Vec::new();
    for (index, card) in cards.iter().enumerate() {
        let invalid = |message: String| Err(Problem::invalid(message).at(Place::field("cards").item(index)));
        if index == MAX_OWN_CARDS {
            return invalid(format!("the scenario defines more than the limit of {MAX_OWN_CARDS} cards"));
        }
        if card.name.trim().is_empty() || card.type_line.trim().is_empty() {
            return invalid("a card needs a `name` and a `type_line`".to_owned());
        }
        if cards[..index].iter().any(|earlier| fold_name(&earlier.name) == fold_name(&card.name)) {
            return invalid(format!("the card {:?} is defined twice", card.name));
        }
        let mut face = FaceText::default();
        face.name = card.name.trim().to_owned();
        face.mana_cost = card.mana_cost.clone();
        face.type_line = card.type_line.clone();
        face.text = card.text.replace("\r\n", "\n");
        face.power = card.power.clone();
        face.toughness = card.toughness.clone();
        face.loyalty = card.loyalty.clone();
        texts.push(CardText::new(Layout::Normal, vec![face]));
    }
    Ok(texts)
}

pub(super) const FILLER: &str = "Wastes";

/// The land that lies under every library. It is made here so that it is there whatever data is.
pub(super) fn filler() -> Result<Card> {
    static CARD: OnceLock<std::result::Result<Card, CardError>> = OnceLock::new();
    let compile = || {
        let mut face = FaceText::default();
        (face.name, face.type_line, face.text) = (FILLER.into(), "Basic Land".into(), "{T}: Add {C}.".into());
        Ok(Card::compile(&CardText::new(Layout::Normal, vec![face]))?)
    };
    CARD.get_or_init(compile).clone().map_err(card_problem)
}

pub(super) fn card_problem(error: CardError) -> Problem {
    let status = if matches!(error, CardError::Unsupported(_)) { Status::Unsupported } else { Status::Invalid };
    Problem::new(status, error.to_string())
}

fn front(card: Card) -> Found {
    Found { card, face: 0, melded_with: None }
}

impl Binder<'_> {
    pub(super) fn own_card(&self, name: &str) -> Option<&CardText> {
        let own = &self.script.own_cards;
        let folded = (!own.is_empty()).then(|| fold_name(name))?;
        own.iter().find(|text| text.faces.iter().any(|face| fold_name(&face.name) == folded))
    }

    pub(super) fn card(&self, name: &str) -> Result<Found> {
        let found = match self.own_card(name) {
            Some(text) => self.catalog.compile(text).map(front).map_err(CardError::from),
            None => self.catalog.find(name),
        };
        found.map_err(|error| {
            let own = self.script.own_cards.iter().flat_map(|text| &text.faces).map(|face| face.name.as_str());
            match (&error, crate::scenario::problem::nearest(name, own)) {
                (CardError::Unknown { .. }, near @ Some(_)) => Problem::misspelt("card", name, near),
                (CardError::Unknown { suggestion: None, .. }, None) => strip_suffix_in_any_case(name, " token")
                    .map_or_else(|| card_problem(error).on(name), |bare| self.unknown_token(bare)),
                _ => card_problem(error).on(name),
            }
        })
    }

    /// Whether a name where a card is expected is that of a token, such as `Treasure Token`.
    pub(super) fn is_token_name(&self, name: &str) -> bool {
        let bare = strip_suffix_in_any_case(name, " token");
        bare.is_some_and(|bare| Subtype::parse(bare).is_some()) && self.own_card(name).is_none()
    }

    pub(super) fn token(&mut self, description: &str) -> Result<Found> {
        let bare = strip_suffix_in_any_case(description, " token").unwrap_or(description);
        let card = self.catalog.token(bare).map_err(|unsupported| {
            if (bare.contains(' ') || Subtype::parse(bare).is_some()) && self.role(bare).is_none() {
                card_problem(unsupported.into()).on(description)
            } else {
                self.unknown_token(bare)
            }
        })?;
        if !self.script.tokens.iter().any(|(_, known)| known == bare) {
            self.script.tokens.push((card, bare.to_owned()));
        }
        Ok(front(card))
    }

    fn unknown_token(&self, name: &str) -> Problem {
        match self.role(name) {
            Some(role) => {
                Problem::invalid(format!("unknown token {name:?}; did you mean `(token: {role:?})`?")).on(name)
            }
            None => Problem::misspelt("token", name, Subtype::all().map(Word::name))
                .help(r#"name a predefined token, or describe one like `(token: "1/1 green Saproling creature")`"#),
        }
    }

    /// The predefined Role token that has this name (111.10).
    fn role(&self, name: &str) -> Option<String> {
        Some(format!("{name} Role")).filter(|role| self.catalog.token(role).is_ok())
    }
}
