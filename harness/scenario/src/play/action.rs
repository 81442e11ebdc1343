//! From a script's `Cast`, `Activate`, `PlayLand` or `Special` to the action that the engine takes.

use judgecall_model::{AbilityView, Action, Cause, Entity, Keyword, Layout, Name, ObjectId, PlayerId, Type, Way, Zone};

use super::guide::Played;
use super::loose::unsupported;
use super::pick::Wanted;
use super::table::Table;
use super::{Stop, Stopping};
use crate::problem::Problem;
use crate::script::{Ability, How, Play, Reference, variants_of};

/// The cards that a resolving effect offers, and the legal ways to play them.
pub(super) type Offer<'a> = (&'a [ObjectId], &'a [Action]);

impl Table<'_> {
    pub(super) fn action(&self, play: &Play, offer: Option<Offer>) -> Stopping<Action> {
        self.action_with(play, self.card_to_play(play, offer)?, offer)
    }

    /// The action that is most like the one that the reference engine took, for one that may not tell what is legal.
    pub(super) fn action_like(&self, ours: &Played, play: &Play) -> Stopping<Action> {
        let is_the_same = |&id: &ObjectId| {
            id.index() < self.script.position.objects.len()
                && self.game.zone_of(id) == ours.zone
                && self.fit(&play.card, id.into()).is_some()
        };
        let card = ours.action.object().filter(is_the_same).map_or_else(|| self.card_to_play(play, None), Ok)?;
        Ok(match ours.action.clone() {
            Action::Cast { face, with, .. } => Action::Cast { card, face, with },
            Action::PlayLand { face, .. } => Action::PlayLand { card, face },
            Action::Activate { ability, .. } => {
                Action::Activate { source: card, ability: self.ability_like(card, &ours.abilities, ability.into())? }
            }
            _ => self.action_with(play, card, None)?,
        })
    }

    /// Engines list abilities in different orders, so one goes by its place among those of its sort.
    fn ability_like(&self, source: ObjectId, ours: &[AbilityView], place: usize) -> Stopping<u16> {
        let theirs = self.game.activated_abilities(source);
        let sort = |ability: &AbilityView| (ability.mana, ability.keyword.map(Keyword::family));
        let of_its_sort = |all: &[AbilityView]| -> Vec<usize> {
            (0..all.len()).filter(|&other| sort(&all[other]) == sort(&ours[place])).collect()
        };
        let (our_sort, their_sort) = (of_its_sort(ours), of_its_sort(&theirs));
        let name = self.name(source.into());
        match our_sort.iter().zip(&their_sort).find(|(ours, _)| **ours == place) {
            Some((_, theirs)) if our_sort.len() == their_sort.len() => Ok(*theirs as u16),
            _ if ours.len() == 1 && theirs.len() == 1 => Ok(0),
            _ if their_sort.is_empty() && theirs.len() < ours.len() => {
                Err(Stop::refused(Cause::NoSuchAbility, Some(&name)))
            }
            _ => Err(Stop::NoVerdict(unsupported(format!("the engine lists the abilities of {name} in another way")))),
        }
    }

    fn card_to_play(&self, play: &Play, offer: Option<Offer>) -> Stopping<ObjectId> {
        let legal = |entity| match (entity, offer) {
            (Entity::Object(id), Some((cards, _))) => cards.contains(&id),
            (Entity::Object(id), None) => match self.action_with(play, id, None) {
                Ok(action) => self.game.may_be_legal(play.by, &action),
                Err(stop) => matches!(stop, Stop::Problem(_)),
            },
            _ => false,
        };
        let home = match play.how {
            How::Cast { .. } | How::PlayLand { .. } => Zone::Hand,
            _ => Zone::Battlefield,
        };
        match self.pick(&play.card, &Wanted { home, whose: Some(play.by), ..Wanted::when(&legal) })? {
            Entity::Object(id) => Ok(id),
            _ => Err(Problem::invalid("`card` must name a card or permanent").into()),
        }
    }

    fn action_with(&self, play: &Play, card: ObjectId, offer: Option<Offer>) -> Stopping<Action> {
        Ok(match &play.how {
            How::Cast { face, with } => {
                let with = self.ways(card, with);
                let is_legal = |face| match offer {
                    Some((_, actions)) => actions.iter().any(
                        |action| matches!(action, Action::Cast { card: c, face: f, .. } if (*c, *f) == (card, face)),
                    ),
                    None => self.game.may_be_legal(play.by, &Action::Cast { card, face, with: with.clone() }),
                };
                let is_fused = with.contains(&Way::Keyword(Keyword::Fuse));
                let face = if is_fused { 0 } else { self.face(play, card, face.as_ref(), &is_legal)? };
                Action::Cast { card, face, with }
            }
            How::PlayLand { face } => {
                let outline = self.game.card_of(card);
                let faces = outline.as_ref().map_or(&[][..], |card| &card.faces);
                let is_land =
                    |face: u8| faces.get(usize::from(face)).is_some_and(|face| face.types.contains(Type::Land));
                let named = self.face(play, card, face.as_ref(), &is_land)?;
                // A card may go by its first face, though only its back is a land.
                let is_modal = outline.as_ref().is_some_and(|card| card.layout == Layout::Modal);
                let means_back = is_modal && face.is_none() && !is_land(named) && is_land(1);
                Action::PlayLand { card, face: if means_back { 1 } else { named } }
            }
            How::Activate(ability) => {
                Action::Activate { source: card, ability: self.ability(play.by, card, *ability)? }
            }
            How::Special(action) => Action::Special { card, action: *action },
        })
    }

    /// The costs, each by the form of its keyword that the card has: `kicker` will do for multikicker.
    fn ways(&self, card: ObjectId, with: &[Way]) -> Vec<Way> {
        let printed = |keyword: &Keyword| {
            self.game.card_of(card).is_some_and(|card| card.faces.iter().any(|face| face.keywords.contains(*keyword)))
        };
        let as_printed = |way: &Way| match *way {
            Way::Keyword(keyword) => {
                // A card with a variant has the plain keyword too.
                let variant = variants_of(keyword).iter().find(|variant| *variant != keyword && printed(variant));
                Way::Keyword(variant.unwrap_or(keyword))
            }
            other => other,
        };
        with.iter().map(as_printed).collect()
    }

    /// The face that `face` names, or else the one that the card goes by.
    fn face(&self, play: &Play, id: ObjectId, face: Option<&Name>, is_legal: &dyn Fn(u8) -> bool) -> Stopping<u8> {
        let Some(card) = self.game.card_of(id) else { return Ok(0) };
        let place = |name: &Name| card.face_names().position(|face| face == name).map(|place| place as u8);
        if let Some(name) = face {
            let faces = card.face_names();
            return Ok(place(name).ok_or_else(|| Problem::misspelt(&format!("face of {}:", card.name), name, faces))?);
        }
        let named = if let Reference::Name(name) = &play.card { place(name) } else { None };
        Ok(match (card.layout, named) {
            // How it is cast decides whether a transforming card is cast transformed.
            (Layout::Transform, Some(0) | None) => (!is_legal(0) && is_legal(1)).into(),
            (Layout::Split, None) if is_legal(0) && is_legal(1) => {
                let problem = Problem::invalid(format!("either half of {} can be cast", card.name));
                return Err(problem.help("say which, with `face`").into());
            }
            (Layout::Split, None) | (Layout::Preparation, _) => is_legal(1).into(),
            (_, named) => named.unwrap_or(0),
        })
    }

    fn ability(&self, by: PlayerId, source: ObjectId, wanted: Option<Ability>) -> Stopping<u16> {
        let abilities = self.game.activated_abilities(source);
        let is_meant = |place: &usize| match wanted {
            Some(Ability::Position(position)) => *place == position,
            Some(Ability::Keyword(keyword)) => {
                abilities[*place].keyword.is_some_and(|k| variants_of(keyword).contains(k))
            }
            None => true,
        };
        let mut meant: Vec<_> = (0..abilities.len()).filter(is_meant).collect();
        let action = |place: usize| Action::Activate { source, ability: place as u16 };
        let mut narrow = |keep: &dyn Fn(usize) -> bool| {
            let kept: Vec<_> =
                if meant.len() > 1 { meant.iter().copied().filter(|&place| keep(place)).collect() } else { Vec::new() };
            if !kept.is_empty() {
                meant = kept;
            }
        };
        narrow(&|place| matches!(wanted, Some(Ability::Keyword(keyword)) if abilities[place].keyword == Some(keyword)));
        narrow(&|place| !self.game.is_forbidden(by, &action(place)));
        narrow(&|place| wanted.is_some() && self.game.may_be_legal(by, &action(place)));
        let name = || self.name(source.into());
        match meant[..] {
            [] => Err(Stop::refused(Cause::NoSuchAbility, Some(&name()))),
            [first, ..] if meant.iter().all(|&other| abilities[other] == abilities[first]) => Ok(first as u16),
            [first, ..] if meant.iter().all(|&other| self.game.is_forbidden(by, &action(other))) => Ok(first as u16),
            _ => {
                let problem = Problem::invalid(format!("{} has several activated abilities", name()));
                let listed =
                    meant.iter().map(|&place| format!("ability: {} is {}", place + 1, abilities[place].summary));
                Err(listed.fold(problem, Problem::note).help("say which, with `ability`").into())
            }
        }
    }
}
