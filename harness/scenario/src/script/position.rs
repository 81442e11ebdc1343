//! From a scenario's `setup` to a [`Position`](crate::Position).

use judgecall_model::{
    Color, Counter, Entity, Journal, Layout, ObjectId, PlayerId, Subtype, Type, Variant, Word, Zone,
};

use super::Script;
use super::binder::{self, Binder};
use super::cards::with_abilities;
use crate::place::Place;
use crate::play::{Table, Wanted};
use crate::problem::{Problem, Result, Status};
use crate::syntax::{self, Scenario, TextOr};
use crate::{Capability, CardIndex, CardSource, Engine, Found, GameState, Placed, Seat};

const MAX_PLAYERS: usize = 16;
const DEFAULT_LIFE: i32 = 20;
/// 810.4, 810.11.
const LIFE_FOR_EACH_HEAD: i32 = 15;
const DEFAULT_FILLER: u32 = 20;

/// A card that is written with fields, and the objects that it stands for.
struct Detailed<'s> {
    fields: &'s syntax::Card,
    place: Place,
    objects: std::ops::Range<usize>,
}

/// What teammates say of something that they share, if any of them does.
fn agreed<T: PartialEq>(field: &str, mut values: impl Iterator<Item = T>) -> Result<Option<T>> {
    let first = values.next();
    if values.any(|other| Some(other) != first) {
        return Err(Problem::invalid(format!("teammates share their `{field}`, so give it for one of them")));
    }
    Ok(first)
}

impl Binder<'_> {
    pub(super) fn position(&mut self, scenario: &Scenario, engine: &mut dyn Engine) -> Result<()> {
        let players = &scenario.setup.players;
        let list = Place::field("setup").inner("players");
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return Err(Problem::invalid(format!("a scenario needs from 2 to {MAX_PLAYERS} players")).at(list));
        }
        let detailed = self.place_cards(players, list)?;
        for (seat, player) in players.iter().enumerate() {
            self.within(list.item(seat), |binder| binder.seat(PlayerId(seat as u8), player))?;
        }
        self.script.position.variant = scenario.setup.variant;
        if scenario.setup.variant != Variant::FreeForAll {
            self.within(list, |binder| binder.share_within_teams(players))?;
        }
        let active = self.optional_player(scenario.setup.active.as_ref());
        let setup = &mut self.script.position;
        setup.active = active.map_err(|problem| problem.at(Place::field("setup").inner("active")))?.unwrap_or_default();
        (setup.step, setup.seed) = (scenario.setup.step, scenario.seed);
        setup.daytime = scenario.setup.daytime;
        for card in &detailed {
            self.within(card.place, |binder| binder.details(card))?;
        }
        self.link(&detailed, players, engine)
    }

    /// Gives each player the life total and the poison counters that are written for anyone on their team.
    fn share_within_teams(&mut self, players: &[syntax::Player]) -> Result<()> {
        self.need(Capability::Teams);
        if players.len() < 4 || players.len() % 2 == 1 {
            return Err(Problem::invalid("Two-Headed Giant takes two equal teams of two or more players"));
        }
        let size = players.len() / 2;
        for (written, seats) in players.chunks(size).zip(self.script.position.players.chunks_mut(size)) {
            let life = agreed("life", written.iter().filter_map(|player| player.life))?;
            let piles = seats.iter().flat_map(|seat| &seat.counters).copied();
            let poison = agreed("poison", piles.filter(|(kind, _)| *kind == Counter::POISON))?;
            for seat in seats {
                seat.life = life.unwrap_or(LIFE_FOR_EACH_HEAD * size as i32);
                seat.counters.retain(|(kind, _)| *kind != Counter::POISON);
                seat.counters.extend(poison);
            }
        }
        Ok(())
    }

    /// Finds every card. An unknown one is reported before an unsupported one, and all the unsupported ones together.
    fn place_cards<'s>(&mut self, players: &'s [syntax::Player], list: Place) -> Result<Vec<Detailed<'s>>> {
        let mut detailed = Vec::new();
        let mut unsupported: Option<Problem> = None;
        let mut set_aside = |result: Result<()>| match (result, unsupported.take()) {
            (Err(problem), _) if problem.status != Status::Unsupported => Err(problem),
            (Err(next), Some(first)) if first.message != next.message && !first.notes.contains(&next.message) => {
                unsupported = Some(first.note(&next.message));
                Ok(())
            }
            (result, first) => {
                unsupported = first.or(result.err());
                Ok(())
            }
        };
        for (seat, player) in players.iter().enumerate() {
            let (id, place) = (PlayerId(seat as u8), list.item(seat));
            self.script.position.players.push(Seat::new(player.name.trim()));
            for (field, zone, cards) in player.zones() {
                for (index, card) in cards.iter().enumerate() {
                    let (place, first) = (place.inner(field).item(index), self.script.position.objects.len());
                    set_aside(self.within(place, |binder| binder.place_card(card, id, zone)))?;
                    if let TextOr::Fields(fields) = card {
                        detailed.push(Detailed { fields, place, objects: first..self.script.position.objects.len() });
                    }
                }
            }
            for emblem in &player.emblems {
                set_aside(self.within(place.inner("emblems"), |binder| {
                    let (count, name) = binder.counted(emblem)?;
                    let card = binder.card(name)?.card;
                    binder.script.position.players[seat].emblems.extend((0..count).map(|_| card));
                    Ok(())
                }))?;
            }
        }
        self.script.first_filler = self.script.position.objects.len() as u32;
        for card in self.script.placed() {
            if !self.placed.contains(&card) {
                self.placed.push(card);
            }
        }
        unsupported.map_or(Ok(detailed), Err)
    }

    fn place_card(&mut self, card: &TextOr<syntax::Card>, player: PlayerId, zone: Zone) -> Result<()> {
        let (names, face, abilities) = match card {
            TextOr::Text(name) => ([Some(name), None, None], None, None),
            TextOr::Fields(card) => {
                ([&card.card, &card.token, &card.copy_of].map(Option::as_ref), card.face.as_ref(), card.text.as_ref())
            }
        };
        let ([Some(text), None, None] | [None, Some(text), None] | [None, None, Some(text)]) = names else {
            return Err(Problem::invalid("a card needs exactly one of `card`, `token` and `copy_of`"));
        };
        let (count, name) = self.counted(text)?;
        let (described, copy) = (names[1].is_some() || self.is_token_name(name), names[2].is_some());
        let mut found = match abilities {
            Some(text) if described => {
                self.need(Capability::MadeUpCards);
                self.token(&with_abilities(name, text))?
            }
            Some(_) => {
                let problem = Problem::invalid("only a `token` can have a `text`");
                return Err(problem.help("make up a card in the scenario's `cards`"));
            }
            None if described => self.token(name)?,
            None => self.card(name)?,
        };
        // Only a permanent can show another face because of the name that it goes by.
        let turns = matches!(
            self.script.outline(found.card).layout,
            Layout::Transform | Layout::Modal | Layout::Flip | Layout::Meld | Layout::Split
        );
        if !(turns && zone == Zone::Battlefield) {
            found.face = 0;
        }
        if let Some(face) = face {
            found = self.face(found, face)?;
        }
        if found.melded_with.is_some() && zone != Zone::Battlefield {
            return Err(Problem::invalid("a melded permanent can only be on the battlefield").on(name));
        }
        if zone == Zone::Outside {
            self.need(Capability::Sideboards);
        }
        let mut placement = Placed::new(found.card, player, zone);
        placement.token = described || copy;
        placement.face = found.face as u8;
        placement.melded_with = found.melded_with.filter(|_| !copy);
        self.script.position.objects.extend(std::iter::repeat_n(placement, count as usize));
        Ok(())
    }

    fn face(&mut self, found: Found<CardIndex>, name: &str) -> Result<Found<CardIndex>> {
        let english = self.cards.identify(name).map_or_else(|_| name.to_owned(), |identity| identity.name);
        let card = self.script.outline(found.card);
        let named = card.face_names().position(|face| face.eq_ignore_ascii_case(&english));
        match named {
            Some(1) if card.layout == Layout::Meld => self.card(name),
            Some(face) => Ok(Found { face, melded_with: None, ..found }),
            None => Err(Problem::misspelt(&format!("face of {}:", card.name), name, card.face_names())),
        }
    }

    fn seat(&mut self, id: PlayerId, player: &syntax::Player) -> Result<()> {
        if player.name.trim().is_empty() {
            return Err(Problem::invalid("a player needs a `name`"));
        }
        if self.find_player(&player.name) != Some(id) {
            return Err(Problem::invalid(format!("two players are named {:?}", player.name)).on(&player.name));
        }
        if player.citys_blessing || player.monarch || player.initiative || player.speed > 0 || player.room.is_some() {
            self.need(Capability::Standings);
        }
        let filler = player.filler.unwrap_or(DEFAULT_FILLER);
        self.spend(filler)?;
        let land = Placed::new(self.enlist(CardSource::Filler)?, id, Zone::Library);
        let setup = &mut self.script.position;
        setup.objects.extend(std::iter::repeat_n(land, filler as usize));
        let seat = &mut setup.players[id.index()];
        seat.life = player.life.unwrap_or(DEFAULT_LIFE);
        seat.counters = binder::counters(&player.counters)?;
        if player.poison > 0 {
            if seat.counters.iter().any(|(kind, _)| *kind == Counter::POISON) {
                return Err(Problem::invalid("poison is given twice"));
            }
            seat.counters.push((Counter::POISON, player.poison));
        }
        seat.pool = binder::mana(&player.pool)?;
        seat.citys_blessing = player.citys_blessing;
        seat.monarch = player.monarch;
        (seat.initiative, seat.speed) = (player.initiative, player.speed);
        seat.room.clone_from(&player.room);
        seat.lands_played = player.lands_played;
        Ok(())
    }

    fn details(&mut self, card: &Detailed) -> Result<()> {
        let fields = card.fields;
        if let Some(label) = &fields.label {
            if card.objects.len() > 1 {
                return Err(Problem::invalid("a label belongs to one card; list the others apart").on(label));
            }
            let label = self.define_label(label)?;
            self.script.labels[label].1 = Some(ObjectId(card.objects.start as u32).into());
        }
        let owner = self.optional_player(fields.owner.as_ref())?;
        let counters = fields.counters.as_ref().map(binder::counters).transpose()?;
        let placed = self.script.position.objects.get(card.objects.start).map(|object| object.card);
        let chosen = fields.chosen.as_deref().map(|text| self.chosen(text.trim(), placed)).transpose()?;
        let commander_casts = self.commander_casts(fields.commander_tax)?;
        if fields.level == Some(0) {
            return Err(Problem::invalid("levels count from 1").on("level"));
        }
        if fields.monstrous || fields.renowned || fields.solved || fields.level.is_some() {
            self.need(Capability::Designations);
        }
        for object in &mut self.script.position.objects[card.objects.clone()] {
            object.owner = owner.unwrap_or(object.owner);
            object.counters.clone_from(&counters);
            object.chosen.clone_from(&chosen);
            object.tapped = fields.tapped;
            object.damage = fields.damage;
            object.face_down = fields.face_down;
            object.summoning_sick = fields.summoning_sick;
            (object.commander, object.commander_casts) = (fields.commander, commander_casts);
            (object.monstrous, object.renowned, object.solved) = (fields.monstrous, fields.renowned, fields.solved);
            object.level = fields.level;
            object.companion = fields.companion;
        }
        Ok(())
    }

    /// 903.8: how many casts lead to a tax.
    fn commander_casts(&mut self, tax: u32) -> Result<u8> {
        if tax > 0 {
            self.need(Capability::Commanders);
        }
        u8::try_from(tax / 2).ok().filter(|_| tax.is_multiple_of(2)).ok_or_else(|| {
            let message = format!("a commander tax is an even number up to {}", 2 * u32::from(u8::MAX));
            Problem::invalid(message).on("commander_tax").help("it is the mana to pay: 2 for each earlier cast")
        })
    }

    fn chosen(&self, text: &str, card: Option<CardIndex>) -> Result<String> {
        let words =
            card.map(|card| self.cards.words_to_choose(&self.script.position.cards[card.0])).unwrap_or_default();
        let offered = words.iter().map(|word| &**word).find(|word| word.eq_ignore_ascii_case(text));
        let word = offered.or_else(|| Color::parse(text).map(Word::name));
        let word = word.or_else(|| Subtype::parse(text).map(Word::name)).or_else(|| Type::parse(text).map(Word::name));
        let player = self.find_player(text).map(|player| self.script.player_name(player));
        if let Some(known) = player.or(word) {
            return Ok(known.to_owned());
        }
        if text.parse::<u32>().is_ok() {
            return Ok(text.to_owned());
        }
        self.card_name(text).map(|(name, _)| name).ok_or_else(|| {
            let words = Color::all().map(Word::name).chain(Subtype::all().map(Word::name));
            Problem::misspelt("color, type, player or card", text, words)
        })
    }

    /// Fills in the fields that hold references, which are matched in the position without them.
    fn link(&mut self, detailed: &[Detailed], players: &[syntax::Player], engine: &mut dyn Engine) -> Result<()> {
        if detailed.iter().all(|card| card.fields.attached_to.is_none() && card.fields.exiled_with.is_none())
            && players.iter().all(|player| player.commander_damage.0.is_empty())
        {
            return Ok(());
        }
        self.script.set_up(engine, Journal::Off)?;
        for (seat, player) in players.iter().enumerate() {
            let place = Place::field("setup").inner("players").item(seat).inner("commander_damage");
            self.script.position.players[seat].commander_damage =
                self.within(place, |binder| binder.damage_by_commander(&player.commander_damage, engine.state()))?;
        }
        self.link_cards(detailed, engine.state())
    }

    fn damage_by_commander(&mut self, written: &syntax::Amounts, game: &dyn GameState) -> Result<Vec<(ObjectId, u32)>> {
        let mut tallies: Vec<(ObjectId, u32)> = Vec::new();
        for (reference, damage) in self.commander_damage(written)? {
            let (labels, objects) = (self.script.first_labels(), &self.script.position.objects);
            let is_commander =
                |entity| matches!(entity, Entity::Object(id) if objects.get(id.index()).is_some_and(|it| it.commander));
            let found = Table::new(game, &self.script, &labels).pick(&reference, &Wanted::when(&is_commander));
            let shown = self.script.show(&reference);
            match found.map_err(|problem| Problem::invalid(problem.message.clone()))? {
                Entity::Object(id) if tallies.iter().any(|(earlier, _)| *earlier == id) => {
                    return Err(Problem::invalid(format!("the damage of {shown:?} is given twice")));
                }
                Entity::Object(id) if is_commander(id.into()) => tallies.push((id, damage)),
                _ => {
                    let problem = Problem::invalid(format!("{shown:?} is not a commander"));
                    return Err(problem.on(shown).help("place it with `commander: true`"));
                }
            }
        }
        Ok(tallies)
    }

    fn link_cards(&mut self, detailed: &[Detailed], game: &dyn GameState) -> Result<()> {
        for card in detailed {
            for (written, attaches) in [(&card.fields.attached_to, true), (&card.fields.exiled_with, false)] {
                let Some(written) = written else { continue };
                let target = self.within(card.place, |binder| {
                    let reference = binder.reference(written)?;
                    let is_host = |entity| match entity {
                        Entity::Object(id) if card.objects.contains(&(id.0 as usize)) => false,
                        Entity::Object(id) => game.zone_of(id) == Some(Zone::Battlefield),
                        _ => true,
                    };
                    let labels = binder.script.first_labels();
                    let found = Table::new(game, &binder.script, &labels).pick(&reference, &Wanted::when(&is_host));
                    found.map_err(|problem| Problem::invalid(problem.message.clone()))
                })?;
                for object in &mut self.script.position.objects[card.objects.clone()] {
                    match target {
                        _ if attaches => object.attached_to = Some(target),
                        Entity::Object(source) => object.exiled_with = Some(source),
                        _ => return Err(Problem::invalid("`exiled_with` must name a permanent").at(card.place)),
                    }
                }
            }
        }
        Ok(())
    }
}

impl Script {
    /// What each label stands for before the first action.
    pub(crate) fn first_labels(&self) -> Vec<Option<Entity>> {
        self.labels.iter().map(|(_, entity)| *entity).collect()
    }
}
