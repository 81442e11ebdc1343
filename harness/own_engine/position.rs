//! From a position with cards by name to the setup that a game starts from.
//!
//! Each part is taken apart with no `..`, so that a field cannot be added to it and go unplayed.

use judgecall_engine::{Card, Placement, PlayerSetup, Setup};

use crate::scenario::{Placed, Position, Seat};

/// `cards` has the card for each of [`Position::cards`].
pub(crate) fn setup(position: &Position, cards: &[Card]) -> Setup {
    let Position { cards: _, players, active, step, daytime, seed, objects } = position;
    let mut setup = Setup::default();
    (setup.active, setup.step, setup.daytime, setup.seed) = (*active, *step, *daytime, *seed);
    setup.players = players.iter().map(|seat| player(seat.clone(), cards)).collect();
    setup.objects = objects.iter().map(|placed| placement(placed.clone(), cards)).collect();
    setup
}

fn player(seat: Seat, cards: &[Card]) -> PlayerSetup {
    let Seat {
        name,
        life,
        counters,
        pool,
        citys_blessing,
        monarch,
        initiative,
        room,
        speed,
        lands_played,
        commander_damage,
        emblems,
    } = seat;
    let mut player = PlayerSetup::new(name);
    player.life = life;
    player.counters = counters;
    player.pool = pool;
    player.citys_blessing = citys_blessing;
    player.monarch = monarch;
    player.initiative = initiative;
    player.room = room;
    player.speed = speed;
    player.lands_played = lands_played;
    player.commander_damage = commander_damage;
    player.emblems = emblems.iter().map(|card| cards[card.0]).collect();
    player
}

fn placement(placed: Placed, cards: &[Card]) -> Placement {
    let Placed {
        card,
        controller,
        zone,
        melded_with,
        owner,
        token,
        commander,
        commander_casts,
        monstrous,
        renowned,
        solved,
        level,
        face,
        tapped,
        face_down,
        summoning_sick,
        damage,
        counters,
        attached_to,
        chosen,
        exiled_with,
    } = placed;
    let mut object = Placement::new(cards[card.0], controller, zone);
    object.melded_with = melded_with.map(|card| cards[card.0]);
    object.owner = owner;
    object.token = token;
    object.commander = commander;
    object.commander_casts = commander_casts;
    object.monstrous = monstrous;
    object.renowned = renowned;
    object.solved = solved;
    object.level = level;
    object.face = face;
    object.tapped = tapped;
    object.face_down = face_down;
    object.summoning_sick = summoning_sick;
    object.damage = damage;
    object.counters = counters;
    object.attached_to = attached_to;
    object.chosen = chosen;
    object.exiled_with = exiled_with;
    object
}
