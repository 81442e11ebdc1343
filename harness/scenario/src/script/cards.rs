//! Finding the cards and tokens that a setup places.

use judgecall_model::{CardText, FaceText, Layout, Subtype, Word, without_reminders};

use super::binder::{self, Binder, strip_suffix_in_any_case};
use crate::place::Place;
use crate::problem::{Problem, Result, nearest};
use crate::syntax::{self, OwnCard};
use crate::{Capability, CardIndex, CardSource, Cards, Found, NoCard, Script};

/// The most cards that a scenario may define.
const MAX_OWN_CARDS: usize = 200;

pub(super) fn own_cards(cards: &[OwnCard], known: &dyn Cards) -> Result<Vec<CardText>> {
    let (mut texts, mut names) = (Vec::new(), Vec::new());
    for (index, card) in cards.iter().enumerate() {
        let place = Place::field("cards").item(index);
        if index == MAX_OWN_CARDS {
            let message = format!("the scenario defines more than the limit of {MAX_OWN_CARDS} cards");
            return Err(Problem::invalid(message).at(place));
        }
        let text = own_text(card).map_err(|problem| problem.at(place))?;
        for face in &text.faces {
            let name = known.fold(&face.name);
            if names.contains(&name) {
                return Err(Problem::invalid(format!("the card {:?} is defined twice", face.name)).at(place));
            }
            names.push(name);
        }
        texts.push(text);
    }
    Ok(texts)
}

fn own_text(card: &OwnCard) -> Result<CardText> {
    let Some(back) = &card.back else {
        if card.layout.is_some() {
            return Err(Problem::invalid("`layout` needs a second face, which goes in `back`").on("layout"));
        }
        return Ok(CardText::new(Layout::Normal, vec![own_face(card)?]));
    };
    if back.back.is_some() || back.layout.is_some() {
        return Err(Problem::invalid("`back` and `layout` belong to the front face, and a card has at most two"));
    }
    let layout = match card.layout {
        None | Some(syntax::Layout::Transform) => Layout::Transform,
        Some(syntax::Layout::Modal) => Layout::Modal,
        Some(syntax::Layout::Split) => Layout::Split,
        Some(syntax::Layout::Adventure) => Layout::Adventure,
        Some(syntax::Layout::Flip) => Layout::Flip,
    };
    // 712.8e: such a face has no mana cost, so one that has is a mistake about the layout.
    if card.layout.is_none() && !back.mana_cost.trim().is_empty() {
        let problem = Problem::invalid("a card whose second face has a mana cost needs a `layout`");
        return Err(problem.help("add `layout: Modal`, `Split` or `Adventure` to the front face"));
    }
    Ok(CardText::new(layout, vec![own_face(card)?, own_face(back)?]))
}

fn own_face(card: &OwnCard) -> Result<FaceText> {
    if card.name.trim().is_empty() || card.type_line.trim().is_empty() {
        return Err(Problem::invalid("a card needs a `name` and a `type_line`"));
    }
    let mut face = FaceText::default();
    face.name = card.name.trim().to_owned();
    face.mana_cost = card.mana_cost.clone();
    face.type_line = card.type_line.clone();
    face.text = card.text.replace("\r\n", "\n");
    face.power = card.power.clone();
    face.toughness = card.toughness.clone();
    face.loyalty = card.loyalty.clone();
    face.defense = card.defense.clone();
    face.color_indicator = binder::colors(&card.color_indicator)?;
    Ok(face)
}

/// A token's description with the lines of `text` as its abilities, each in quotes as rules text would have it.
pub fn with_abilities(description: &str, text: &str) -> String {
    let quoted = |line: &str| format!("\"{}\"", line.trim().trim_end_matches('.').replace(['"', '“', '”'], "'"));
    let text = without_reminders(text);
    let abilities: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).map(quoted).collect();
    if abilities.is_empty() {
        return description.to_owned();
    }
    let joint = if description.to_lowercase().contains(" with ") { "," } else { " with" };
    format!("{description}{joint} {}", abilities.join(", "))
}

fn front(card: CardIndex) -> Found<CardIndex> {
    Found { card, face: 0, melded_with: None }
}

impl Binder<'_> {
    /// The scenario's own card with this name, and which face has it. A whole name means the first.
    pub(super) fn own_card(&self, name: &str) -> Option<(&CardText, usize)> {
        let folded = (!self.own_cards.is_empty()).then(|| self.cards.fold(name))?;
        self.own_cards.iter().find_map(|text| {
            let is_whole = || text.faces.len() > 1 && self.cards.fold(&text.name()) == folded;
            let face = text.faces.iter().position(|face| self.cards.fold(&face.name) == folded);
            Some((text, face.or_else(|| is_whole().then_some(0))?))
        })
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
        if let Some((text, face)) = self.own_card(name) {
            let card = self.enlist(CardSource::MadeUp(text.clone()))?;
            self.need(Capability::MadeUpCards);
            return Ok(Found { card, face, melded_with: None });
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
