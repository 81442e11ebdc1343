//! The catalog as the scenario runner sees it, and the cards that the runner's names stand for.

use std::sync::LazyLock;

use judgecall_engine::{Card, CardText, FaceText, Layout, Name, Unsupported};

use super::{CardError, Catalog};
use crate::data::fold_name;
use crate::scenario::{CardSource, Cards, Face, Found, Identity, NoCard, Outline, Position};

/// It is made here so that it is there whatever data is.
static FILLER: LazyLock<Result<Card, Unsupported>> = LazyLock::new(|| {
    let mut face = FaceText::default();
    (face.name, face.type_line, face.text) = (CardSource::FILLER.into(), "Basic Land".into(), "{T}: Add {C}.".into());
    Card::compile(&CardText::new(Layout::Normal, vec![face]))
});

impl Catalog {
    /// The card for each of [`Position::cards`].
    pub fn cards_of(&self, position: &Position) -> Result<Vec<Card>, CardError> {
        position.cards.iter().map(|source| self.card_from(source)).collect()
    }

    fn card_from(&self, source: &CardSource) -> Result<Card, CardError> {
        Ok(match source {
            CardSource::Named(name) => self.card(name)?,
            CardSource::Token(description) => self.token(description)?,
            CardSource::MadeUp(text) => self.compile(text)?,
            CardSource::Filler => FILLER.clone()?,
        })
    }
}

impl Cards for Catalog {
    fn fold(&self, name: &str) -> String {
        fold_name(name)
    }

    fn knows(&self, name: &str) -> bool {
        Catalog::knows(self, name)
    }

    fn identify(&self, name: &str) -> Result<Identity, NoCard> {
        Ok(Catalog::identify(self, name)?)
    }

    fn find(&self, name: &str) -> Result<Found<Name>, NoCard> {
        let Found { card, face, melded_with } = Catalog::find(self, name)?;
        Ok(Found { card: card.name().into(), face, melded_with: melded_with.map(|other| other.name().into()) })
    }

    fn outline(&self, card: &CardSource) -> Result<Outline, NoCard> {
        Ok(outline(self.card_from(card)?))
    }

    fn words_to_choose(&self, card: &CardSource) -> Vec<Name> {
        self.card_from(card).into_iter().flat_map(Card::words_to_choose).map(Name::from).collect()
    }
}

pub(crate) fn outline(card: Card) -> Outline {
    let faces = card.faces().map(|face| Face { name: face.name.into(), types: face.types, keywords: face.keywords });
    Outline { name: card.name().into(), layout: card.layout(), faces: faces.collect() }
}

impl From<CardError> for NoCard {
    fn from(error: CardError) -> Self {
        let message = error.to_string();
        match error {
            CardError::Unknown { suggestion: None, .. } => Self::Unknown(message),
            CardError::Unknown { suggestion: Some(_), .. } => Self::Misspelt(message),
            CardError::Unsupported(_) => Self::Unsupported(message),
            CardError::Ambiguous { .. } | CardError::Damaged(_) => Self::Unclear(message),
        }
    }
}
