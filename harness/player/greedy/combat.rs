//! Attacks and blocks, judged from sizes and the common keywords.

use std::cmp::Reverse;

use judgecall_engine::{Entity, Game, Glance, Keyword, ObjectId, PlayerId, Type};

use super::worth;

/// Attacks the weakest opponent: with everything if that wins, and otherwise with what is safe and can be spared.
pub(super) fn attack(game: &Game, me: PlayerId, able: &[(ObjectId, Vec<Entity>)]) -> Vec<(ObjectId, Entity)> {
    let players = able.iter().flat_map(|(_, defenders)| defenders).filter_map(|defender| match defender {
        Entity::Player(player) => Some(*player),
        _ => None,
    });
    let Some(foe) = players.min_by_key(|player| game.glance_at_player(*player).life) else { return Vec::new() };
    let creatures = creatures(game);
    let (mine, theirs): (Vec<&Glance>, Vec<&Glance>) =
        creatures.iter().partition(|creature| game.same_team(creature.controller, me));
    let blockers: Vec<_> =
        theirs.iter().copied().filter(|it| game.same_team(it.controller, foe) && !it.tapped).collect();
    let is_able = |it: &Glance| able.iter().any(|(id, defenders)| *id == it.id && defenders.contains(&foe.into()));
    let mut attackers: Vec<_> = mine.iter().copied().filter(|it| is_able(it) && power(it) > 0).collect();

    if unstoppable(&attackers, &blockers) < i64::from(game.glance_at_player(foe).life) {
        let outnumbers = attackers.len() > 2 * blockers.len() + 1;
        attackers.retain(|attacker| outnumbers || !blockers.iter().any(|blocker| punishes(blocker, attacker)));
        let life = i64::from(game.glance_at_player(me).life);
        let is_exposed = |attackers: &[&Glance]| {
            let stays = |it: &&Glance| has(it, Keyword::Vigilance) || !attackers.iter().any(|a| a.id == it.id);
            let guards: Vec<_> = mine.iter().copied().filter(|it| !it.tapped).filter(stays).collect();
            unstoppable(&theirs, &guards) >= life
        };
        // If even holding everything back would not save it, it may as well race.
        if !is_exposed(&[]) {
            while is_exposed(&attackers) {
                attackers.pop();
            }
        }
    }
    attackers.into_iter().map(|attacker| (attacker.id, foe.into())).collect()
}

/// Blocks where it wins or trades evenly, and throws creatures away only to stay alive.
pub(super) fn block(game: &Game, me: PlayerId, able: &[(ObjectId, Vec<ObjectId>)]) -> Vec<(ObjectId, ObjectId)> {
    let creatures = creatures(game);
    let attackers = || {
        creatures.iter().filter(|it| matches!(it.attacking, Some(Entity::Player(player)) if game.same_team(player, me)))
    };
    let may_block = |blocker: &Glance, attacker: &Glance| {
        able.iter().any(|(id, attackers)| *id == blocker.id && attackers.contains(&attacker.id))
    };
    let mut free: Vec<_> = creatures.iter().filter(|it| game.same_team(it.controller, me)).collect();
    free.sort_by_cached_key(|blocker| worth::permanent(blocker));
    let life = i64::from(game.glance_at_player(me).life);
    let mut incoming: i64 = attackers().map(damage).sum();
    let mut blocks: Vec<(ObjectId, ObjectId)> = Vec::new();

    for desperate in [false, true] {
        for attacker in attackers() {
            if blocks.iter().any(|(_, blocked)| *blocked == attacker.id) || (desperate && incoming < life) {
                continue;
            }
            let mut chosen: Vec<_> = free.iter().copied().filter(|it| may_block(it, attacker)).collect();
            chosen.retain(|blocker| {
                desperate || !kills(attacker, blocker) || punishes(blocker, attacker) || trades(blocker, attacker)
            });
            chosen.sort_by_key(|blocker| (kills(attacker, blocker), !kills(blocker, attacker)));
            let needed = 1 + usize::from(has(attacker, Keyword::Menace));
            if chosen.len() < needed {
                continue;
            }
            chosen.truncate(needed);
            let soaked: i64 = chosen.iter().map(|blocker| toughness(blocker)).sum();
            incoming -= if has(attacker, Keyword::Trample) { soaked.min(damage(attacker)) } else { damage(attacker) };
            free.retain(|it| !chosen.iter().any(|blocker| blocker.id == it.id));
            blocks.extend(chosen.iter().map(|blocker| (blocker.id, attacker.id)));
        }
    }
    blocks
}

/// Every creature on the battlefield, the strongest first.
fn creatures(game: &Game) -> Vec<Glance> {
    let mut creatures: Vec<_> = game.glance_at_permanents().filter(|it| it.types.contains(Type::Creature)).collect();
    creatures.sort_by_key(|creature| Reverse(damage(creature)));
    creatures
}

/// The damage that gets through when the strongest attackers are blocked.
fn unstoppable(attackers: &[&Glance], blockers: &[&Glance]) -> i64 {
    let mut free = blockers.to_vec();
    let mut is_blocked = |attacker: &Glance| {
        free.iter().position(|blocker| can_block(blocker, attacker)).map(|place| free.swap_remove(place)).is_some()
    };
    attackers.iter().filter(|it| !has(it, Keyword::Defender) && !is_blocked(it)).map(|it| damage(it)).sum()
}

/// Whether the block would kill the attacker at a profit.
fn punishes(blocker: &Glance, attacker: &Glance) -> bool {
    let is_cheap = worth::permanent(blocker) + 3 < worth::permanent(attacker);
    can_block(blocker, attacker) && kills(blocker, attacker) && (!kills(attacker, blocker) || is_cheap)
}

fn trades(blocker: &Glance, attacker: &Glance) -> bool {
    kills(blocker, attacker) && worth::permanent(blocker) <= worth::permanent(attacker)
}

fn can_block(blocker: &Glance, attacker: &Glance) -> bool {
    !has(attacker, Keyword::Flying) || has(blocker, Keyword::Flying) || has(blocker, Keyword::Reach)
}

fn kills(one: &Glance, other: &Glance) -> bool {
    let strikes_first = |it| has(it, Keyword::FirstStrike) || has(it, Keyword::DoubleStrike);
    let is_lethal = |amount: i64, from, to: &Glance| {
        amount > 0 && !has(to, Keyword::Indestructible) && (amount >= toughness(to) || has(from, Keyword::Deathtouch))
    };
    let dies_first = strikes_first(other) && !strikes_first(one) && is_lethal(power(other), other, one);
    is_lethal(damage(one), one, other) && !dies_first
}

fn has(creature: &Glance, keyword: Keyword) -> bool {
    creature.keywords.contains(keyword)
}

fn power(creature: &Glance) -> i64 {
    creature.power.max(0).into()
}

fn damage(creature: &Glance) -> i64 {
    power(creature) * (1 + i64::from(has(creature, Keyword::DoubleStrike)))
}

/// The damage that it can still take.
fn toughness(creature: &Glance) -> i64 {
    i64::from(creature.toughness) - i64::from(creature.damage)
}
