//! Finding the cards and tokens that a setup places.

use judgecall_model::{CardText, FaceText, Layout, Subtype, Word};

use super::binder::{Binder, strip_suffix_in_any_case};
use crate::place::Place;
use crate::problem::{Problem, Result, nearest};
use crate::syntax::OwnCard;
use crate::{CardIndex, CardSource, Cards, Found, NoCard, Script};

/// The most cards that a scenario may define.
const MAX_OWN_CARDS: usize = 200;

pub(super) fn own_cards(cards: &[OwnCard], known: &dyn Cards) -> Result<Vec<CardText>> {
    let mut texts: Vec<CardText> = Vec::new();
    for (index, card) in cards.iter().enumerate() {
        let invalid = |message: String| Err(Problem::invalid(message).at(Place::field("cards").item(index)));
        if index == MAX_OWN_CARDS {
            return invalid(format!("the scenario defines more than the limit of {MAX_OWN_CARDS} cards"));
        }
        if card.name.trim().is_empty() || card.type_line.trim().is_empty() {
            return invalid("a card needs a `name` and a `type_line`".to_owned());
        }
        if cards[..index].iter().any(|earlier| known.fold(&earlier.name) == known.fold(&card.name)) {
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

fn front(card: CardIndex) -> Found<CardIndex> {
    Found { card, face: 0, melded_with: None }
}

impl Binder<'_> {
    pub(super) fn own_card(&self, name: &str) -> Option<&CardText> {
        let folded = (!self.own_cards.is_empty()).then(|| self.cards.fold(name))?;
        self.own_cards.iter().find(|text| text.faces.iter().any(|face| self.cards.fold(&face.name) == folded))
    }

    /// A card's place in the position's list, to which it is added if it is new.
    pub(super) fn enlist(&mut self, card: CardSource) -> Result<CardIndex, NoCard> {
        let Script { position, outlines, .. } = &mut self.script;
        if let Some(known) = position.cards.iter().position(|known| *known == card) {
            return Ok(CardIndex(known));
        }
        outlines.push(self.cards.outline(&card)?);
        position.cards.push(card);
        Ok(CardIndex(position.cards.len() - 1))
    }

    pub(super) fn card(&mut self, name: &str) -> Result<Found<CardIndex>> {
        self.look_up(name).map_err(|error| {
            let own = self.own_cards.iter().flat_map(|text| &text.faces).map(|face| face.name.as_str());
            match (error, nearest(name, own), strip_suffix_in_any_case(name, " token")) {
                (NoCard::Unknown(_) | NoCard::Misspelt(_), near @ Some(_), _) => Problem::misspelt("card", name, near),
                (NoCard::Unknown(_), None, Some(bare)) => self.unknown_token(bare),
                (error, ..) => Problem::from(error).on(name),
            }
        })
    }

    fn look_up(&mut self, name: &str) -> Result<Found<CardIndex>, NoCard> {
        if let Some(text) = self.own_card(name) {
            return self.enlist(CardSource::MadeUp(text.clone())).map(front);
        }
        let Found { card, face, melded_with } = self.cards.find(name)?;
        let mut enlist = |name| self.enlist(CardSource::Named(name));
        Ok(Found { card: enlist(card)?, face, melded_with: melded_with.map(enlist).transpose()? })
    }

    /// Whether a name where a card is expected is that of a token, such as `Treasure Token`.
    pub(super) fn is_token_name(&self, name: &str) -> bool {
        let bare = strip_suffix_in_any_case(name, " token");
        bare.is_some_and(|bare| Subtype::parse(bare).is_some()) && self.own_card(name).is_none()
    }

    pub(super) fn token(&mut self, description: &str) -> Result<Found<CardIndex>> {
        let bare = strip_suffix_in_any_case(description, " token").unwrap_or(description);
        self.enlist(CardSource::Token(bare.to_owned())).map(front).map_err(|unsupported| {
            if (bare.contains(' ') || Subtype::parse(bare).is_some()) && self.role(bare).is_none() {
                Problem::from(unsupported).on(description)
            } else {
                self.unknown_token(bare)
            }
        })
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
        Some(format!("{name} Role")).filter(|role| self.cards.outline(&CardSource::Token(role.clone())).is_ok())
    }
}
