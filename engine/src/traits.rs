//! What a card's definition says about the positions that it can be part of.

use judgecall_language::{Effect, Node, Stat, Value};

use crate::Card;

fn nodes(card: Card) -> impl Iterator<Item = Node<'static>> {
    let abilities = card.0.faces.iter().flat_map(|face| &face.abilities);
    abilities.flat_map(|ability| Node::Ability(ability).descendants())
}

/// The kinds of token that a card can make, other than copies.
pub fn tokens_of(card: Card) -> Vec<Card> {
    let token = |node| match node {
        Node::Effect(Effect::Create(_, token)) if token.copy_of.is_none() => Some(token.card()),
        _ => None,
    };
    nodes(card).filter_map(token).collect()
}

/// Whether a card asks about earlier turns or the start of the game, of which a position says nothing.
pub fn asks_about_the_past(card: Card) -> bool {
    use Stat::{LifeLostLastTurn, SpellsLastTurn, StartingLife, Turns};
    let is_of_the_past = |stat: &Stat| matches!(stat, Turns | SpellsLastTurn | LifeLostLastTurn | StartingLife);
    nodes(card).any(
        |node| matches!(node, Node::Value(Value::Stat(stat, _) | Value::Greatest(stat, _)) if is_of_the_past(stat)),
    )
}
