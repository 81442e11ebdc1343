//! Rules of thumb, for the questions that get no trial and for every question within one.

use judgecall_engine::{Answer, Ask, Entity, Game, Glance, PlayerId, Purpose, Question, Type, Zone};

use super::{combat, options, worth};

/// With this many lands in play and in hand, it wants no more.
const ENOUGH_LANDS: usize = 6;

pub(super) fn answer(game: &Game, question: &Question) -> Answer {
    let me = question.player;
    match &question.ask {
        Ask::May(_) => Answer::YesNo(true),
        Ask::Targets(groups) => {
            let mut taken = Vec::new();
            let chosen = groups.iter().map(|group| {
                let chosen = options::fill(game, me, group, options::Side::Theirs, Vec::new(), &taken);
                taken.extend(&chosen);
                chosen
            });
            Answer::Targets(chosen.collect())
        }
        Ask::Choose { purpose, min, max, options } => Answer::Entities(choose(game, me, *purpose, *min, *max, options)),
        Ask::X { min, max } => Answer::Number((*max).min(min.saturating_add(20))),
        Ask::Attackers(creatures) => Answer::Attack(combat::attack(game, me, creatures)),
        Ask::Blockers(creatures) => Answer::Block(combat::block(game, me, creatures)),
        _ => Answer::Auto,
    }
}

/// Whether a hand has fewer than two lands or fewer than two spells.
pub(super) fn is_unplayable(game: &Game, me: PlayerId) -> bool {
    let hand = game.glance_at_player(me).hand;
    let lands = hand.iter().filter_map(|id| game.glance(*id)).filter(|card| card.types.contains(Type::Land)).count();
    lands < 2 || hand.len() - lands < 2
}

/// Gives up what it wants least, and takes what it wants most.
fn choose(game: &Game, me: PlayerId, purpose: Purpose, min: u32, max: u32, options: &[Entity]) -> Vec<Entity> {
    let hand = game.glance_at_player(me).hand.iter().filter_map(|id| game.glance(*id));
    let own = hand.chain(game.glance_at_permanents()).filter(|card| card.controller == me);
    let lands = own.filter(|card| card.types.contains(Type::Land)).count();
    let want = |option: &Entity| match option {
        Entity::Object(id) => game.glance(*id).map_or(0, |card| want(&card, lands)),
        player => i64::from(*player != me.into()),
    };
    let mut options = options.to_vec();
    options.sort_by_cached_key(want);
    let count = match purpose {
        Purpose::Bottom | Purpose::Graveyard => options.iter().filter(|option| want(option) <= 0).count() as u32,
        Purpose::Sacrifice | Purpose::Discard | Purpose::Cost
            if options.iter().all(|it| options::is_mine(game, me, *it)) =>
        {
            min
        }
        _ => {
            options.reverse();
            max
        }
    };
    options.truncate(count.min(max).max(min) as usize);
    options
}

/// How much it wants a card, given how many lands it has. A card that it would rather not draw gets 0.
fn want(card: &Glance, lands: usize) -> i64 {
    match card.types.contains(Type::Land) {
        _ if card.zone == Zone::Battlefield => worth::permanent(card),
        true => 12 * ENOUGH_LANDS.saturating_sub(lands) as i64,
        false if card.mana_value as usize > lands + 2 => 0,
        false => worth::permanent(card),
    }
}
