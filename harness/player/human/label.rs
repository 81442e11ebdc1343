//! Options in words.

use judgecall_engine::{Action, Entity, Game, ObjectId, ObjectView, PlayerId, SpecialAction, Type, View, Word, Zone};

use crate::prose::{self, and_list};

/// A player, object or ability, with what tells it from its like.
pub(super) fn entity(game: &Game, view: &View, viewer: PlayerId, entity: Entity) -> String {
    let whose =
        |player: PlayerId| if player == viewer { "your".into() } else { format!("{}'s", game.player(player).name) };
    match entity {
        Entity::Player(id) => {
            let player = game.player(id);
            format!("{}{}, at {} life", player.name, if id == viewer { " (you)" } else { "" }, player.life)
        }
        Entity::Object(id) => {
            let Some(object) = seen(game, viewer, id) else { return game.name_of(id).into() };
            match object.zone {
                Zone::Battlefield => format!("{} {}", whose(object.controller), prose::object(view, &object)),
                Zone::Stack => format!("{} spell {}", whose(object.controller), card(&object)),
                zone => format!("{}, in {} {}", card(&object), whose(object.owner), zone.name()),
            }
        }
        Entity::Ability(id) => match game.ability(id).and_then(|ability| Some((ability.source?, ability.keyword))) {
            Some((source, Some(keyword))) => format!("the {keyword} ability of {}", source.1),
            Some((source, None)) => format!("the ability of {}", source.1),
            None => "an ability".into(),
        },
    }
}

/// The name of what a question comes from.
pub(super) fn source(game: &Game, about: Entity) -> Option<String> {
    let name = match about {
        Entity::Player(_) => return None,
        Entity::Object(id) => game.name_of(id).into(),
        Entity::Ability(id) => game.ability(id)?.source?.1,
    };
    Some(name.into_owned()).filter(|name| !name.is_empty())
}

pub(super) fn action(game: &Game, view: &View, viewer: PlayerId, action: &Action) -> String {
    let playing = |card: &ObjectId, face: &u8| playing(game, viewer, *card, *face);
    match action {
        Action::Cast { card, face, with } if with.is_empty() => format!("Cast {}", playing(card, face)),
        Action::Cast { card, face, with } => {
            format!("Cast {} with {}", playing(card, face), and_list(with.iter().map(ToString::to_string)))
        }
        Action::PlayLand { card, face } => format!("Play {}", playing(card, face)),
        Action::Activate { source, ability } => {
            let object = seen(game, viewer, *source).unwrap_or_default();
            let ability = game.activated_abilities(*source).into_iter().nth(usize::from(*ability));
            let summary = ability.map_or_else(String::new, |it| match (it.keyword, it.summary.split_once(": ")) {
                (Some(keyword), Some((cost, _))) => format!("{keyword} for {cost}"),
                _ => it.summary,
            });
            format!("Activate {}{}: {summary}", prose::object(view, &object), origin(&object))
        }
        Action::Special { card, action: SpecialAction::Companion } => {
            format!(
                "Put {} into your hand for {{3}}",
                prose::object(view, &seen(game, viewer, *card).unwrap_or_default())
            )
        }
        Action::Special { card, action } => {
            format!("{}: {}", prose::object(view, &seen(game, viewer, *card).unwrap_or_default()), action.name())
        }
        other => format!("{other:?}"),
    }
}

/// The face that is played, and where from.
fn playing(game: &Game, viewer: PlayerId, id: ObjectId, face: u8) -> String {
    let object = seen(game, viewer, id).unwrap_or_default();
    let printed = game.card_of(id).filter(|_| game.may_look(viewer, id)).and_then(|card| card.faces().nth(face.into()));
    let name = match printed.filter(|printed| printed.name != object.name) {
        Some(face) => format!("{}{}", face.name, face.mana_cost.map(|cost| format!(" {cost}")).unwrap_or_default()),
        None => card(&object),
    };
    name + &origin(&object)
}

fn seen(game: &Game, viewer: PlayerId, id: ObjectId) -> Option<ObjectView> {
    game.object(id).map(|object| object.as_seen_by(viewer))
}

fn origin(object: &ObjectView) -> String {
    match object.zone {
        Zone::Hand | Zone::Battlefield => String::new(),
        zone => format!(" from {}", zone.name()),
    }
}

/// A card's name, cost and size.
fn card(object: &ObjectView) -> String {
    let name = match (&*object.name, &object.card) {
        ("", Some(card)) => format!("face-down {card}"),
        ("", None) => if object.face_down { "a face-down card" } else { "a hidden card" }.into(),
        (name, _) => name.into(),
    };
    let cost = object.mana_cost.as_ref().map(|cost| format!(" {cost}")).unwrap_or_default();
    let size = object.power.zip(object.toughness).filter(|_| object.types.contains(Type::Creature));
    format!("{name}{cost}{}", size.map(|(power, toughness)| format!(" {power}/{toughness}")).unwrap_or_default())
}
