//! Making a game from a position or from decks.

use super::events::{Arrival, starting_counters};
use super::inherent;
use super::inherent::FaceDown;
use super::naming::{read_naming, word_naming};
use crate::card::{Card, DUNGEONS, Dungeon, Layout, ReadDefinition};
use crate::interface::{Entity, Journal, NameKind, ObjectId, PlayerId};
use crate::language::{Ability, AbilityKind, Body, Continuous, Door, Effect, On, Replace, Replacement, Select, Status};
use crate::query::Searchable;
use crate::rules::effects::is_meld_pair;
use crate::state::{Flags, Game, Happening, Naming, Nature, Note, Player, ReadOnly, Turn, Unit};
use crate::vocabulary::{Counter, Keyword, Step, Subtype, Type, Variant, Word, Zone, Zones};
use crate::{Deck, Placement, PlayerSetup, Random, Setup, SetupError, limits};

fn ensure(holds: bool, object: Option<ObjectId>, message: impl FnOnce() -> String) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(SetupError { object, message: message() }) }
}

/// The life total and the poison counters.
fn shared_by_a_team(player: &PlayerSetup) -> (i32, u64) {
    let poison = player.counters.iter().filter(|(kind, _)| *kind == Counter::POISON);
    (player.life, poison.map(|(_, count)| u64::from(*count)).sum())
}

impl Game {
    pub(super) fn empty(names: Vec<String>, objects: usize, seed: u64) -> Result<Self, SetupError> {
        ensure((2..=limits::PLAYERS).contains(&names.len()), None, || {
            format!("a game has from 2 to {} players", limits::PLAYERS)
        })?;
        ensure(objects <= limits::OBJECTS, None, || format!("a game has at most {} objects", limits::OBJECTS))?;
        Ok(Self {
            players: vec![Player::default(); names.len()],
            names: names.into(),
            objects: ReadOnly::with_capacity(objects + 16),
            battlefield: ReadOnly::with_capacity(32),
            phased_out: ReadOnly::default(),
            exile: Vec::new(),
            command: Vec::new(),
            commanders: Default::default(),
            outside: Vec::new(),
            stack: Vec::new(),
            departed: Vec::new(),
            waiting: Vec::new(),
            counters: ReadOnly::default(),
            attachments: ReadOnly::default(),
            notes: ReadOnly::with_capacity(16),
            blueprints: Vec::new(),
            past: Vec::with_capacity(32),
            lasting: ReadOnly::default(),
            delayed: ReadOnly::default(),
            history: Vec::with_capacity(64),
            witnessed: Vec::with_capacity(16),
            index: Default::default(),
            sight: Default::default(),
            shortcuts: Default::default(),
            audience: Default::default(),
            turn: Turn { step: Step::Untap, ..Turn::default() },
            combat: Default::default(),
            progress: Default::default(),
            monarch: None,
            initiative: None,
            ventures: Vec::new(),
            daytime: None,
            starting_life: 20,
            variant: Variant::FreeForAll,
            outcome: None,
            random: Random::new(seed, 0),
            journal: Vec::new(),
            journal_level: Journal::Off,
            noticed: Default::default(),
            tracked: None,
        })
    }

    /// A game before the shuffle, in which the first deck's player goes first. Call [`Game::start`] next.
    pub fn from_decks(decks: &[Deck], seed: u64) -> Result<Self, SetupError> {
        Self::from_decks_in(Variant::FreeForAll, decks, seed)
    }

    /// Like [`Game::from_decks`]. In Two-Headed Giant, the first half of the decks are one team, which goes first.
    pub fn from_decks_in(variant: Variant, decks: &[Deck], seed: u64) -> Result<Self, SetupError> {
        let cards = decks.iter().map(|deck| deck.cards.len() + deck.commanders.len() + deck.sideboard.len()).sum();
        let mut game = Self::empty(decks.iter().map(|deck| deck.player.clone()).collect(), cards, seed)?;
        game.set_variant(variant, decks.iter().map(|deck| deck.commanders.len()).sum())?;
        for (deck, player) in decks.iter().zip((0..).map(PlayerId)) {
            game.seat_mut(player).life = game.starting_life;
            game.seat_mut(player).library.reserve(deck.cards.len());
            for (cards, zone) in [(&deck.cards, Zone::Library), (&deck.commanders, Zone::Command)] {
                for &card in cards {
                    let id = game.make_object(card, Nature::Card, player).id;
                    game.put_in_zone(id, zone, 0);
                    if zone == Zone::Command {
                        game.make_commander(id);
                    }
                }
            }
        }
        for (deck, player) in decks.iter().zip((0..).map(PlayerId)) {
            for &card in &deck.sideboard {
                let id = game.make_object(card, Nature::Card, player).id;
                game.put_in_zone(id, Zone::Outside, 0);
            }
        }
        Ok(game)
    }

    pub(super) fn make_commander(&mut self, id: ObjectId) {
        self.add_flags(id, Flags::COMMANDER);
        let seat = self.seat_mut(self[id].owner);
        seat.commanders = seat.commanders.saturating_add(1);
    }

    /// A game in a position. Call [`Game::start`] next.
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        let names = setup.players.iter().map(|player| player.name.clone()).collect();
        let mut game = Self::empty(names, setup.objects.len(), setup.seed)?;
        let is_seat = |player: PlayerId| player.index() < setup.players.len();
        ensure(is_seat(setup.active), None, || "the active player is not in the game".into())?;
        game.set_variant(setup.variant, setup.objects.iter().filter(|placement| placement.commander).count())?;
        let (active, step) = (game.primary(setup.active), setup.step);
        game.turn = Turn {
            number: 1,
            active,
            in_order: active,
            step,
            remaining: Self::steps_after(step).collect(),
            ..Turn::default()
        };

        game.team(active).for_each(|player| game.seat_mut(player).turns = 1);
        game.daytime = setup.daytime;
        // The steps that are past count for "first combat phase" and "second main phase".
        let past = [Step::Upkeep, Step::BeginCombat, Step::Main2, Step::End].into_iter().filter(|&past| past <= step);
        game.history.extend(past.map(|past| Happening::by(On::Begins(past), active)));

        for (placement, id) in setup.objects.iter().zip((0..).map(ObjectId)) {
            ensure(is_seat(placement.owner) && is_seat(placement.controller), Some(id), || {
                "its player is not in the game".into()
            })?;
            let nature = match placement.melded_with {
                _ if placement.token => Nature::Token,
                Some(_) => Nature::Melded,
                None => Nature::Card,
            };
            game.make_object(placement.card, nature, placement.owner);
        }
        for (placement, id) in setup.objects.iter().zip((0..).map(ObjectId)) {
            game.place(id, placement)?;
        }
        for (placement, id) in setup.objects.iter().zip((0..).map(ObjectId)) {
            game.link(id, placement)?;
        }
        for (given, player) in setup.players.iter().zip((0..).map(PlayerId)) {
            let seat = game.seat_mut(player);
            (seat.life, seat.lands_played, seat.citys_blessing) =
                (given.life, given.lands_played, given.citys_blessing);
            seat.pool = given.pool.iter().map(|(kind, amount)| (Unit::plain(kind), amount)).collect();
            let primary = game.primary(player);
            ensure(shared_by_a_team(given) == shared_by_a_team(&setup.players[primary.index()]), None, || {
                "teammates have the same life total and poison counters".into()
            })?;
            for &(kind, count) in
                given.counters.iter().filter(|(kind, _)| player == primary || *kind != Counter::POISON)
            {
                game.add_counters(player.into(), kind, count, 0);
            }
            for &(from, damage) in &given.commander_damage {
                let is_commander = setup.objects.get(from.index()).is_some_and(|placement| placement.commander);
                ensure(is_commander, Some(from), || "only a commander can have dealt commander damage".into())?;
                game.tally_commander_damage(player, game.refer(from), damage);
            }
            if given.monarch {
                game.set_monarch(player);
            }
            ensure(given.speed <= 4, None, || "a player's speed is at most 4".into())?;
            if given.speed > 0 {
                game.start_speed(player, given.speed);
            }
            if given.initiative {
                game.give_initiative(player);
            }
            if let Some(name) = &given.room {
                let find = |dungeon: &'static Dungeon| {
                    Some((dungeon, dungeon.rooms.iter().position(|room| room.name.eq_ignore_ascii_case(name))?))
                };
                let unknown = || SetupError { object: None, message: format!("no dungeon has a room named {name:?}") };
                let (dungeon, room) = DUNGEONS.iter().find_map(find).ok_or_else(unknown)?;
                game.begin_dungeon(player, dungeon, room as u8);
            }
            for &card in &given.emblems {
                let abilities = emblem_of(card);
                ensure(abilities.is_some(), None, || format!("{} makes no emblem", card.name()))?;
                game.give_emblem(player, card, abilities.unwrap_or_default());
            }
        }

        // Static abilities have applied all along, so a permanent that one of them has stolen is not new.
        game.apply_layers();
        game.discard_index();
        Ok(game)
    }

    fn place(&mut self, id: ObjectId, placement: &Placement) -> Result<(), SetupError> {
        let (card, zone, name) = (placement.card, placement.zone, placement.card.name());
        let check = |holds: bool, cause: &str| ensure(holds, Some(id), || format!("{name} {cause}"));
        check(zone != Zone::Stack, "cannot start on the stack")?;
        check(usize::from(placement.face) < card.0.faces.len(), "has no such face")?;
        check(zone == Zone::Battlefield || placement.melded_with.is_none(), "can be melded only on the battlefield")?;
        check(zone == Zone::Battlefield || !placement.token, "is a token, which can be only on the battlefield")?;
        let what = self.refer(id);
        if zone == Zone::Battlefield {
            let mut arrival =
                Arrival { tapped: placement.tapped, face: placement.face, ..Arrival::new(placement.controller) };
            if let Some(other) = placement.melded_with.filter(|_| !placement.token) {
                check(is_meld_pair(card, other), "does not meld with that card")?;
                let parts = [card, other].map(|card| self.make_object(card, Nature::Card, placement.owner).id);
                arrival.notes.push(Note::Parts(parts));
            }
            arrival.face |= u8::from(placement.melded_with.is_some());
            // A Room is placed with the door of that face unlocked, as if it had been cast.
            if card.0.has_doors() {
                let door = Door::BOTH[usize::from(std::mem::take(&mut arrival.face))];
                arrival.notes.push(Note::Designated(Status::Unlocked(door)));
            }
            self.unplaced(id).base = card.0.as_permanent(arrival.face);
            if placement.face_down {
                let how = if self[id].base.has(Keyword::Disguise) { FaceDown::Disguised } else { FaceDown::Plain };
                arrival.face_down = Some(inherent::face_down(how));
                if ![Keyword::Morph, Keyword::Disguise].iter().any(|&keyword| self[id].base.has(keyword)) {
                    arrival.notes.push(Note::Manifested);
                }
            }
            let has_side = arrival.face == 0 || !matches!(card.layout(), Layout::Split | Layout::Adventure);
            check(
                placement.face_down || (self[id].base.is_permanent() && has_side),
                "is not a permanent, so it cannot be on the battlefield",
            )?;
            self.land(what, &arrival);
            if !placement.summoning_sick {
                self.remove_flags(id, Flags::NEW);
            }
            self.set_damage(id, placement.damage);
        } else {
            self.put_in_zone(id, zone, usize::MAX);
            if placement.face_down && zone == Zone::Exile {
                self.hide(id);
            }
        }
        if placement.commander {
            self.make_commander(id);
            self.parts_of(what).into_iter().for_each(|[first, _]| self.add_flags(first, Flags::COMMANDER));
            self.add_note(what, Note::CommanderStays);
        }
        if placement.companion {
            check(
                zone == Zone::Outside && card.has_companion(),
                "can be a companion only with that ability, outside the game",
            )?;
            check(self.seat_mut(placement.owner).companion.replace(id).is_none(), "cannot be a second companion")?;
        }
        check(placement.commander || placement.commander_casts == 0, "is no commander, so it has no commander tax")?;
        let casts = std::iter::repeat_n(self.commander_card(what), placement.commander_casts.into());
        self.seat_mut(placement.owner).commander_casts.extend(casts);
        let designations = [
            placement.monstrous.then_some(Note::Designated(Status::Monstrous)),
            placement.renowned.then_some(Note::Designated(Status::Renowned)),
            placement.solved.then_some(Note::Designated(Status::Solved)),
            placement.level.map(Note::Level),
        ];
        for designation in designations.into_iter().flatten() {
            check(zone == Zone::Battlefield, "can have a designation or a level only on the battlefield")?;
            self.add_note(what, designation);
        }
        // 716.4.
        check(
            placement.level.is_none() || Subtype::parse("Class").is_some_and(|it| card.0.face(0).subtypes.contains(it)),
            "is no Class, so it has no level; a creature with level up has level counters",
        )?;
        let starting = starting_counters(self.chars(id)).filter(|_| zone == Zone::Battlefield);
        for (kind, count) in placement.counters.clone().unwrap_or_else(|| starting.into_iter().collect()) {
            self.add_counters(id.into(), kind, count, what.stamp);
        }
        Ok(())
    }

    /// The parts of a placement that refer to other things.
    fn link(&mut self, id: ObjectId, placement: &Placement) -> Result<(), SetupError> {
        let (what, name) = (self.refer(id), placement.card.name());
        let error = |cause: &str| SetupError { object: Some(id), message: format!("{name} {cause}") };
        let find = |entity: Entity| self.thing(entity).filter(|&thing| self.exists(thing) && entity != id.into());
        let host = placement
            .attached_to
            .map(|host| find(host).ok_or_else(|| error("is attached to nothing that it can be")))
            .transpose()?;
        let by = placement.exiled_with.map(|by| {
            find(by.into()).and_then(|by| by.object()).ok_or_else(|| error("was exiled by nothing in the game"))
        });
        if let Some(by) = by.transpose()? {
            self.add_note(what, Note::ExiledWith(self.link_of_text(by)));
            let effects = self.chars(by.id).abilities().flat_map(|held| effects_of(held.ability));
            let from = { effects }.find_map(exiles_for_a_time_from);
            self.note_on_arrival(what, from.map(|from| Note::ExiledUntilGone(by, from)));
        }
        if let Some(host) = host.filter(|_| placement.zone == Zone::Battlefield) {
            self.set_host(id, host);
        }
        if placement.zone == Zone::Battlefield && self.chars(id).is(Type::Battle) {
            let is_chosen = |player: &PlayerId| {
                placement.chosen.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&self.names[player.index()]))
            };
            let possible = self.possible_protectors(self.chars(id), placement.controller);
            let protector = possible.iter().filter_map(|it| it.player()).find(is_chosen);
            self.add_note(what, Note::Protector(protector.ok_or_else(|| error("cannot have that protector"))?));
        } else if let Some(text) = &placement.chosen {
            let naming =
                self.read_chosen(id, text).ok_or_else(|| error(&format!("cannot have {text:?} chosen for it")))?;
            self.add_note(what, Note::Named(naming));
        }
        Ok(())
    }

    fn read_chosen(&self, id: ObjectId, text: &str) -> Option<Naming> {
        let found = std::cell::RefCell::new(None);
        let reads = |effect: &'static Effect| {
            if let Effect::NameOneOf(words, _) = effect {
                *found.borrow_mut() =
                    words.iter().find(|word| word.eq_ignore_ascii_case(text)).map(|word| word_naming(word));
                return found.borrow().is_some();
            }
            let Effect::Name(_, kind, _) = *effect else { return false };
            *found.borrow_mut() = match kind {
                _ if kind.is_card() => Some(Naming::Card(text.into())),
                NameKind::Player | NameKind::Opponent => self
                    .names
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(text))
                    .map(|seat| Naming::Player(PlayerId(seat as u8))),
                _ => read_naming(kind, text),
            };
            found.borrow().is_some()
        };
        let mut effects = self.chars(id).abilities().flat_map(|held| effects_of(held.ability)).peekable();
        // A card with no abilities at all can be told anything, since nothing reads it.
        if self.chars(id).abilities().next().is_none() {
            return Some(Naming::Card(text.into()));
        }
        effects.any(|effect| effect.contains(&reads));
        found.into_inner()
    }
}

/// 610.3: the zone that an ability exiles from until its source leaves, which a position does not record. It is the
/// zone that the ability chooses from, and the battlefield if it targets or takes whatever fits.
fn exiles_for_a_time_from(effect: &Effect) -> Option<Zone> {
    let chooses_in = |zone: Zone| {
        effect.contains(&|part| match part {
            Effect::Pick(Select::Chosen(choice)) | Effect::ExileUntilThisLeaves(Select::Chosen(choice)) => {
                choice.from.domain().zones() == zone.into()
            }
            _ => false,
        })
    };
    let exiles = effect.contains(&|part| matches!(part, Effect::ExileUntilThisLeaves(_)));
    exiles.then(|| Zones::ALL.iter().find(|&zone| chooses_in(zone)).unwrap_or(Zone::Battlefield))
}

/// The instructions of an ability.
fn effects_of(ability: &'static Ability) -> Vec<&'static Effect> {
    let of_body = |body: &'static Body| body.modes.iter().map(|mode| &mode.effect).collect();
    match &ability.kind {
        AbilityKind::Spell(body) => of_body(body),
        AbilityKind::Activated(activated) => of_body(&activated.body),
        AbilityKind::Triggered(triggered) => of_body(&triggered.body),
        AbilityKind::Static(fixed) => match &fixed.effect {
            Continuous::Replace(Replacement { with: Replace::Entering(effect), .. }) => vec![effect],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn emblem_of(card: Card) -> Option<&'static [Ability]> {
    fn within(effect: &'static Effect) -> Option<&'static [Ability]> {
        if let Effect::Emblem(_, abilities) = effect {
            Some(abilities)
        } else {
            effect.parts().iter().find_map(|&part| within(part))
        }
    }
    let mut abilities = card.0.faces.iter().flat_map(|face| &face.abilities).peekable();
    if abilities.peek().is_none() {
        return Some(&[]);
    }
    abilities.flat_map(effects_of).find_map(within)
}
