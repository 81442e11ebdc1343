//! The `random` player, whose behavior is part of the command line's contract.

use judgecall_engine::{
    Action, Answer, Ask, Color, Entity, Game, Glance, NameKind, ObjectId, Question, Random, Share, Subtypes, Type,
    Word, Zone,
};

/// The most that is picked for a number that has no real bound.
const LARGEST_NUMBER: u32 = 20;

pub(super) fn answer(random: &mut Random, game: &Game, question: &Question) -> Answer {
    match &question.ask {
        Ask::Priority(actions) => action(random, actions).map_or(Answer::Auto, |action| Answer::Act(action.clone())),
        Ask::Offer { actions, .. } => match actions.get(random.below(actions.len() as u32 + 1) as usize) {
            Some(action) => Answer::Act(action.clone()),
            None => Answer::YesNo(false),
        },
        Ask::Mulligan => Answer::YesNo(false),
        Ask::May(_) | Ask::MayPay(_) => Answer::YesNo(coin(random)),
        Ask::Targets(groups) => {
            Answer::Targets(groups.iter().map(|group| some(random, &group.options, group.min, group.max)).collect())
        }
        Ask::Modes { min, max, repeat, options } => {
            let (min, max) = (u32::from(*min), u32::from(*max));
            let modes: Vec<u8> = options.iter().map(|(mode, _)| *mode).collect();
            let mut chosen = match repeat {
                true => (0..between(random, min, max)).filter_map(|_| pick(random, &modes).copied()).collect(),
                false => some(random, &modes, min, max),
            };
            chosen.sort_unstable();
            Answer::Modes(chosen)
        }
        Ask::Choose { min, max, options, .. } => Answer::Entities(some(random, options, *min, *max)),
        Ask::Order(all) => Answer::Entities(some(random, all, all.len() as u32, all.len() as u32)),
        Ask::Apply(sources) => Answer::Entities(some(random, sources, 1, 1)),
        Ask::Piles(all) => {
            let (left, right): (Vec<Entity>, _) = all.iter().partition(|_| coin(random));
            Answer::Piles(vec![left, right])
        }
        Ask::Name(kind) => name(random, game, question, *kind).unwrap_or(Answer::Auto),
        Ask::X { min, max } => Answer::Number(between(random, *min, (*max).min(min.saturating_add(1000)))),
        Ask::Number { min, max } => {
            Answer::Number(between(random, *min, (*max).min(min.saturating_add(LARGEST_NUMBER))))
        }
        Ask::Mana(options) => pick(random, options).map_or(Answer::Auto, |mana| Answer::Mana(*mana)),
        Ask::Divide { total, among } => Answer::Divide(divide(random, *total, among)),
        Ask::Attackers(creatures) => Answer::Attack(
            creatures
                .iter()
                .filter_map(|(id, defenders)| if coin(random) { Some((*id, *pick(random, defenders)?)) } else { None })
                .collect(),
        ),
        Ask::Blockers(creatures) => Answer::Block(
            creatures
                .iter()
                .filter_map(|(id, foes)| Some((*id, *foes.get(random.below(foes.len() as u32 + 1) as usize)?)))
                .collect(),
        ),
        _ => Answer::Auto,
    }
}

/// Each spell is as likely as passing, however many ways there are to cast it.
fn action<'a>(random: &mut Random, actions: &'a [Action]) -> Option<&'a Action> {
    let same_spell = |a: &Action, b: &Action| match (a, b) {
        (Action::Cast { card, face, .. }, Action::Cast { card: other, face: other_face, .. }) => {
            (card, face) == (other, other_face)
        }
        _ => false,
    };
    let repeats = actions.array_windows().filter(|[a, b]| same_spell(a, b)).count();
    let place = random.below((actions.len() - repeats) as u32);
    if repeats == 0 {
        return actions.get(place as usize);
    }
    pick(random, actions.chunk_by(same_spell).nth(place as usize)?)
}

fn name(random: &mut Random, game: &Game, question: &Question, kind: NameKind) -> Option<Answer> {
    let subtypes = |kind| Subtypes::of(kind).listed().iter().map(Word::name).collect();
    let names: Vec<&str> = match kind {
        NameKind::Color => Color::all().map(Word::name).collect(),
        NameKind::ColorBut(barred) => Color::all().filter(|color| *color != barred).map(Word::name).collect(),
        NameKind::CreatureType => subtypes(Type::Creature),
        NameKind::LandType => subtypes(Type::Land),
        NameKind::CreatureTypeBut(barred) => {
            subtypes(Type::Creature).into_iter().filter(|it| *it != barred.name()).collect()
        }
        NameKind::NonbasicLandType => vec!["Desert", "Gate", "Cave", "Locus"],
        NameKind::BasicLandType => vec!["Plains", "Island", "Swamp", "Mountain", "Forest"],
        NameKind::CardType => vec!["Artifact", "Creature", "Enchantment", "Instant", "Land", "Planeswalker", "Sorcery"],
        _ => return pick(random, &nameable(game, question, kind).collect::<Vec<_>>()).map(naming),
    };
    pick(random, &names).map(|name| Answer::Name((*name).into()))
}

fn naming(card: &Glance) -> Answer {
    Answer::CardName(card.name.into(), card.types)
}

/// The cards in the player's sight that could be named.
fn nameable(game: &Game, question: &Question, kind: NameKind) -> impl Iterator<Item = Glance> {
    let in_sight = |id: &ObjectId| game.zone_of(*id) != Some(Zone::Library) && game.may_look(question.player, *id);
    let seen = game.object_ids().filter(in_sight).filter_map(|id| game.glance(id));
    seen.filter(|card| !card.token && !card.name.is_empty())
        .filter(move |card| !kind.is_card() || kind.fits_card(card.types))
}

/// Gives each its least, and the rest in random lots. Trample goes past the blockers only once each has lethal damage.
fn divide(random: &mut Random, total: u32, among: &[Share]) -> Vec<(Entity, u32)> {
    let tramples = among.iter().any(|share| share.lethal.is_some()) && among.iter().any(|share| share.lethal.is_none());
    let mut left = total;
    let mut take = |wanted: u32| {
        let taken = wanted.min(left);
        left -= taken;
        taken
    };
    let least = |share: &Share| share.min.max(share.lethal.filter(|_| tramples).unwrap_or(0));
    let mut shares: Vec<_> = among.iter().map(|share| (share.to, take(least(share)))).collect();
    while left > 0 && !shares.is_empty() {
        let (place, lot) = (random.below(shares.len() as u32), between(random, 1, left));
        shares[place as usize].1 += lot;
        left -= lot;
    }
    shares.retain(|(_, amount)| *amount > 0);
    shares
}

fn coin(random: &mut Random) -> bool {
    random.below(2) == 1
}

fn between(random: &mut Random, min: u32, max: u32) -> u32 {
    if max <= min { min } else { min + random.below((max - min).saturating_add(1)) }
}

fn pick<'a, T>(random: &mut Random, options: &'a [T]) -> Option<&'a T> {
    if options.len() < 2 { options.first() } else { options.get(random.below(options.len() as u32) as usize) }
}

/// Between `min` and `max` of the options, in random order.
fn some<T: Copy>(random: &mut Random, options: &[T], min: u32, max: u32) -> Vec<T> {
    let most = options.len() as u32;
    let count = between(random, min.min(most), max.min(most)) as usize;
    if count <= 1 {
        return (0..count).filter_map(|_| pick(random, options).copied()).collect();
    }
    let mut all = options.to_vec();
    random.shuffle(&mut all);
    all.truncate(count);
    all
}

#[cfg(test)]
mod tests {
    use judgecall_engine::{Keyword, PlayerId, Way};

    use super::*;

    #[test]
    fn a_spell_with_two_ways_is_as_likely_as_passing() {
        let cast = |with| Action::Cast { card: ObjectId(1), face: 0, with };
        let land = Action::PlayLand { card: ObjectId(2), face: 0 };
        let actions = [Action::Pass, cast(vec![]), cast(vec![Way::Keyword(Keyword::Kicker)]), land];
        let (mut random, mut picked) = (Random::new(1, 1), [0_u32; 4]);
        for _ in 0..6000 {
            let chosen = action(&mut random, &actions).unwrap();
            picked[actions.iter().position(|action| action == chosen).unwrap()] += 1;
        }
        for (found, expected) in picked.into_iter().zip([2000, 1000, 1000, 2000]) {
            assert!(found.abs_diff(expected) < 120, "{picked:?}");
        }
    }

    #[test]
    fn some_options_are_distinct_and_within_bounds() {
        let mut random = Random::new(2, 1);
        let sizes = (0..200).map(|_| {
            let chosen = some(&mut random, &[PlayerId(0), PlayerId(1), PlayerId(2)], 1, u32::MAX);
            assert_eq!(chosen.iter().collect::<std::collections::BTreeSet<_>>().len(), chosen.len());
            chosen.len()
        });
        assert_eq!(sizes.collect::<std::collections::BTreeSet<_>>(), [1, 2, 3].into());
    }
}
