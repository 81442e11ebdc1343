//! What things are worth, on a scale where a card in hand is 8.

use judgecall_engine::{Entity, Game, Glance, Keyword, ObjectId, Outcome, PlayerId, Type, Zone};

const CARD_IN_HAND: i64 = 8;
const LAND: i64 = 11;
/// A permanent that came from a hidden zone. It is just above a land, so that trading one for a search is a gain.
const UNKNOWN_PERMANENT: i64 = 12;
const GAME: i64 = 1_000_000;
const KEYWORDS: [(Keyword, i64); 11] = [
    (Keyword::Flying, 5),
    (Keyword::DoubleStrike, 6),
    (Keyword::Indestructible, 6),
    (Keyword::Deathtouch, 4),
    (Keyword::FirstStrike, 3),
    (Keyword::Lifelink, 3),
    (Keyword::Hexproof, 2),
    (Keyword::Menace, 2),
    (Keyword::Trample, 2),
    (Keyword::Vigilance, 1),
    (Keyword::Defender, -4),
];

/// Judges later positions for one player, without learning what the cards that are now hidden turn out to be.
pub(super) struct Appraiser {
    me: PlayerId,
    /// By id.
    is_hidden: Vec<bool>,
}

impl Appraiser {
    pub fn new(present: &Game, me: PlayerId) -> Self {
        let is_hidden = |id: ObjectId| present.zone_of(id).is_some_and(Zone::is_hidden) && !present.may_look(me, id);
        Self { me, is_hidden: present.object_ids().map(is_hidden).collect() }
    }

    /// What the player has, less what the others have.
    pub fn standing(&self, game: &Game) -> i64 {
        match game.outcome() {
            Some(Outcome::Draw) => return -GAME / 2,
            Some(_) => return if game.has_won(self.me) { GAME } else { -GAME },
            None => {}
        }
        let signed = |player: PlayerId, worth: i64| if game.same_team(player, self.me) { worth } else { -worth };
        let players = (0..game.player_count() as u8).map(PlayerId).map(|id| signed(id, player(game, id)));
        let objects = game.glance_at_permanents().map(|it| signed(it.controller, self.object(game, &it)));
        players.chain(objects).sum()
    }

    fn object(&self, game: &Game, object: &Glance) -> i64 {
        if self.is_hidden.get(object.id.index()) == Some(&true) {
            return UNKNOWN_PERMANENT;
        }
        // An Aura on an opponent's permanent is taken to hinder it.
        let host = if let Some(Entity::Object(host)) = object.attached_to { game.glance(host) } else { None };
        permanent(object)
            + host.filter(|host| !game.same_team(host.controller, object.controller)).map_or(0, |it| permanent(&it) / 3)
    }
}

/// Each point of life counts for more as it runs out, and so do the last cards of the library.
fn player(game: &Game, id: PlayerId) -> i64 {
    let player = game.glance_at_player(id);
    if player.lost {
        return -GAME / 10;
    }
    let (poison, hand) = (i64::from(player.poison), CARD_IN_HAND * player.hand.len() as i64);
    let life = i64::from(player.life);
    let library = 9 * player.library.len().min(6) as i64;
    life + life.min(25) + 2 * life.min(10) + 3 * life.min(5) - 5 * poison
        + hand
        + library
        + 12 * i64::from(player.monarch)
}

/// What a permanent is worth, or a card would be as one.
pub(super) fn permanent(object: &Glance) -> i64 {
    let size = |number: i32| i64::from(number.clamp(0, 20));
    let cost = i64::from(object.mana_value.min(20));
    if object.types.contains(Type::Creature) {
        let keywords = KEYWORDS.iter().filter(|(keyword, _)| object.keywords.contains(*keyword));
        8 + 4 * size(object.power) + 3 * size(object.toughness) + cost + keywords.map(|(_, worth)| worth).sum::<i64>()
    } else if object.types.contains(Type::Land) {
        LAND
    } else if object.token {
        4
    } else {
        9 + 2 * cost + 3 * i64::from(object.loyalty.min(20))
    }
}
