//! A position in which what a card mentions is at hand. Each is different, so that several tries cover "none" as well
//! as "seven or more".

use super::extras::{Extras, Likeness, VEHICLE, pick};
use super::props::props_for;
use crate::{Card, Placement, PlayerSetup, Random, Setup};
use judgecall_language::{Condition, Effect, Filter, Node, On, Palette, Pattern, Rule, Stat, Status, Value};
use judgecall_model::{Counter, Daytime, Mana, ManaType, Step, Subtype, Type, Types, Word, Zone};
use judgecall_model::{Entity, ObjectId, PlayerId};

const HUNTER: PlayerId = PlayerId(0);

/// No more copies of one extra are put in one place, whatever number the card mentions.
const MOST_COPIES: u32 = 20;

/// With it, the mana that the players start with lasts, and they need no lands.
const RESERVOIR: &str = "Shroud\nIndestructible\nPlayers don't lose unspent mana as steps and phases end.";

struct Stage<'a> {
    setup: Setup,
    extras: &'a Extras,
    company: &'a [Card],
    random: &'a mut Random,
    /// The numbers that the card mentions.
    numbers: Vec<u32>,
    /// Out of four, how often something that would be put in is left out.
    sparseness: u32,
}

/// `mentions` are the nodes of the abilities that the position is for.
pub(super) fn position(
    (card, face): (Card, u8),
    mentions: &[Node<'static>],
    (extras, company): (&Extras, &[Card]),
    random: &mut Random,
) -> Setup {
    let number = |node: &Node<'_>| if let Node::Value(Value::N(it)) = node { u32::try_from(*it).ok() } else { None };
    let numbers = mentions.iter().filter_map(number).filter(|number| *number > 1).chain([3]).collect();
    let sparseness = pick(random, &[0, 0, 0, 1, 1, 3]);
    let mut stage = Stage { setup: Setup::default(), extras, company, random, numbers, sparseness };
    stage.seat_players(card);
    stage.add_copies(card, face);
    stage.add_partners(mentions);
    stage.add_props(mentions);
    stage.add_background();
    if mentions.iter().any(|node| is_about_commanders(*node)) {
        stage.add_commander(card);
    }
    if mentions.iter().any(|node| matches!(node, Node::Rule(Rule::CrewsAsStronger { .. }))) {
        let vehicle = Likeness { subtypes: VEHICLE.into(), ..Likeness::default() };
        stage.add_like(&vehicle, HUNTER, Zone::Battlefield, 1);
    }
    // This orders the libraries. Attachments go by place, so they come after it.
    stage.random.shuffle(&mut stage.setup.objects);
    stage.attach(card);
    mentions.iter().for_each(|node| stage.prepare_for(*node, card));
    stage.setup
}

fn is_about_commanders(node: Node<'_>) -> bool {
    match node {
        Node::Filter(filter) => matches!(filter, Filter::In(Zone::Command) | Filter::Status(Status::Commander)),
        Node::Value(value) => matches!(value, Value::Stat(Stat::CommanderCasts, _)),
        Node::Effect(Effect::AddMana(_, production)) => production.palette == Palette::CommanderIdentity,
        _ => false,
    }
}

impl Stage<'_> {
    fn one_in(&mut self, times: u32) -> bool {
        self.random.below(times) == 0
    }

    fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.setup.players.len() as u8).map(PlayerId)
    }

    fn anyone(&mut self) -> PlayerId {
        if self.one_in(2) { HUNTER } else { PlayerId(self.random.below(self.setup.players.len() as u32) as u8) }
    }

    /// A number that the card mentions, or one next to it.
    fn number(&mut self) -> u32 {
        pick(self.random, &self.numbers).saturating_add_signed(pick(self.random, &[-1, 0, 0, 0, 1]))
    }

    fn is_left_out(&mut self) -> bool {
        self.random.below(4) < self.sparseness
    }

    /// Puts a card in a zone, if it can be there.
    fn put(&mut self, card: Card, player: PlayerId, zone: Zone) -> Option<&mut Placement> {
        if zone == Zone::Stack || (zone == Zone::Battlefield && !types(card, 0).intersects(Types::PERMANENT)) {
            return None;
        }
        let mut placement = Placement::new(card, player, zone);
        placement.tapped = zone == Zone::Battlefield && self.one_in(6);
        self.setup.objects.push(placement);
        self.setup.objects.last_mut()
    }

    fn seat_players(&mut self, card: Card) {
        for seat in 1..=pick(self.random, &[2, 2, 2, 3]) {
            let mut player = PlayerSetup::new(format!("Player {seat}"));
            let mentioned = self.number().try_into().unwrap_or(i32::MAX);
            player.life = pick(self.random, &[20, 20, 30, 30, 50, 9, mentioned]);
            // Some cards ask which mana was spent on them.
            let is_narrow = seat == 1 && self.one_in(4);
            for kind in ManaType::all() {
                let is_its = card.color_identity().mana_types().contains(kind);
                player.pool[kind] = if is_narrow && !is_its { self.random.below(2) } else { 15 };
            }
            self.setup.players.push(player);
        }
        let last = PlayerId(self.setup.players.len() as u8 - 1);
        (self.setup.active, self.setup.step) =
            pick(self.random, &[(HUNTER, Step::Main1), (HUNTER, Step::Main1), (last, Step::End), (last, Step::Main1)]);
        self.setup.seed = self.random.next_u32().into();
        if self.one_in(8) {
            // Other cards ask where it came from.
            self.setup.players[0].pool = Mana::NONE;
            for (subtype, _) in Subtype::BASIC_LANDS.repeat(3) {
                let land = Likeness { subtypes: subtype.into(), ..Likeness::of(Type::Snow) };
                self.add_like(&land, HUNTER, Zone::Battlefield, 1);
            }
        }
        let reservoir = self.extras.with_text(Type::Land, RESERVOIR).expect("the grammar reads the reservoir");
        self.put(reservoir, last, Zone::Battlefield);
    }

    fn add_copies(&mut self, card: Card, face: u8) {
        use Zone::*;
        for zone in [Hand, Hand, Graveyard, Library, Library] {
            if !self.is_left_out() {
                self.put(card, HUNTER, zone);
            }
        }
        let shown = types(card, face);
        let is_on_its_back = card.is_double_faced() && shown.intersects(Types::PERMANENT);
        let loyalty =
            shown.contains(Type::Planeswalker).then(|| vec![(Counter::LOYALTY, pick(self.random, &[6, 15, 30]))]);
        let zone = if self.one_in(4) || !types(card, 0).intersects(Types::PERMANENT) { Hand } else { Battlefield };
        if let Some(it) = self.put(card, HUNTER, zone).filter(|_| zone == Battlefield) {
            (it.face, it.counters) = (if is_on_its_back { face } else { 0 }, loyalty);
        }
        if self.one_in(3) {
            self.put(card, HUNTER, Exile);
        }
        if self.one_in(5) {
            self.put(card, PlayerId(1), Hand);
        }
    }

    fn add_commander(&mut self, card: Card) {
        let extra = self.extras.like(&Likeness::of(Type::Creature), self.random);
        let commander = extra.filter(|_| !types(card, 0).contains(Type::Legendary) || self.one_in(2)).unwrap_or(card);
        self.put(commander, HUNTER, Zone::Command).into_iter().for_each(|it| it.commander = true);
    }

    fn add_like(&mut self, likeness: &Likeness, player: PlayerId, zone: Zone, count: u32) {
        for _ in 0..count {
            // Only the real card of that name can meld.
            let named = likeness.name.and_then(|name| self.company.iter().copied().find(|card| card.name() == name));
            let card = named.or_else(|| self.extras.like(likeness, self.random));
            let Some(it) = card.and_then(|card| self.put(card, player, zone)) else { continue };
            it.token = likeness.is_token && zone == Zone::Battlefield;
            it.tapped |= likeness.status == Some(Status::Tapped) && zone == Zone::Battlefield;
            it.face_down = likeness.status == Some(Status::FaceDown) && zone == Zone::Battlefield;
            it.commander = likeness.status == Some(Status::Commander) && !it.token;
        }
    }

    /// Adds extras that fit each description: where it looks for them, and where they can be played from.
    fn add_partners(&mut self, mentions: &[Node<'static>]) {
        let is_combination = |node: &&Node<'_>| matches!(node, Node::Filter(Filter::And(_) | Filter::Or(_)));
        let descriptions = mentions.iter().filter(|node| !is_combination(node)).flat_map(|node| node.children());
        let descriptions: Vec<_> =
            descriptions.filter_map(|node| if let Node::Filter(it) = node { Some(it) } else { None }).collect();
        for &filter in &descriptions {
            let mut likeness = Likeness::default();
            // Two descriptions may be of one object, as in "exile target enchantment. If it was a God".
            if self.one_in(4) {
                likeness.fit(pick(self.random, &descriptions), self.random);
            }
            likeness.fit(filter, self.random);
            if !(likeness.is_particular() || likeness.zone.is_some()) || self.is_left_out() {
                continue;
            }
            for player in [HUNTER, PlayerId(1)] {
                let count = if self.one_in(3) { self.number().min(MOST_COPIES) } else { 1 };
                match likeness.zone {
                    Some(Zone::Stack) => self.add_like(&likeness, player, Zone::Hand, count.max(2)),
                    Some(zone) => self.add_like(&likeness, player, zone, count),
                    None => {
                        self.add_like(&likeness, player, Zone::Battlefield, 1);
                        self.add_like(&likeness, player, Zone::Library, 2);
                    }
                }
                if likeness.is_particular() {
                    let count = 1 + self.random.below(2);
                    self.add_like(&likeness, player, Zone::Hand, count);
                }
            }
        }
    }

    fn add_props(&mut self, mentions: &[Node<'static>]) {
        for props in mentions.iter().map(|node| props_for(*node)).filter(|props| !props.is_empty()) {
            for player in [HUNTER, PlayerId(1)] {
                let prop = &props[self.random.below(props.len() as u32) as usize];
                let Some(card) = prop.card(self.extras, self.random).filter(|_| !self.one_in(3)) else { continue };
                self.put(card, player, Zone::Battlefield);
                self.put(card, player, Zone::Hand);
            }
        }
    }

    fn add_background(&mut self) {
        let (anything, creature) = (Likeness::default(), Likeness::of(Type::Creature));
        let has_company = !self.company.is_empty() && self.one_in(4);
        for player in self.players() {
            let library = pick(self.random, &[12, 12, 12, 12, 12, 25, 2]);
            self.add_like(&anything, player, Zone::Library, library);
            for (likeness, zone, count) in [
                (&creature, Zone::Battlefield, 2),
                (&Likeness::of(Type::Land), Zone::Battlefield, 1),
                (&anything, Zone::Battlefield, 1),
                (&anything, Zone::Hand, 2),
                (&anything, Zone::Graveyard, 3),
            ] {
                if !self.is_left_out() {
                    let count = if self.one_in(8) { self.number().min(MOST_COPIES) } else { count };
                    self.add_like(likeness, player, zone, count);
                }
            }
            for zone in [Zone::Hand, Zone::Hand, Zone::Graveyard].into_iter().filter(|_| has_company) {
                let card = pick(self.random, self.company);
                self.put(card, player, zone);
            }
        }
    }

    /// The places of the permanents with one of these card types.
    fn permanents(&self, types: Types) -> Vec<usize> {
        let fits = |it: &Placement| it.zone == Zone::Battlefield && self::types(it.card, it.face).intersects(types);
        (0..self.setup.objects.len()).filter(|&place| fits(&self.setup.objects[place])).collect()
    }

    /// Puts Auras and Equipment on creatures, by preference on the hunted one. What does not fit falls off again.
    fn attach(&mut self, card: Card) {
        let hosts = self.permanents(Type::Creature.into());
        let hunted = hosts.iter().copied().find(|&place| self.setup.objects[place].card == card);
        for place in self.permanents(Types::from(Type::Artifact) | Type::Enchantment.into()) {
            let subtypes =
                self.setup.objects[place].card.0.faces[usize::from(self.setup.objects[place].face)].all_subtypes();
            if (subtypes.contains(Subtype::AURA) || subtypes.contains(Subtype::EQUIPMENT)) && !hosts.is_empty() {
                let host = hunted.filter(|_| self.one_in(2)).unwrap_or_else(|| pick(self.random, &hosts));
                self.setup.objects[place].attached_to =
                    (host != place).then_some(Entity::Object(ObjectId(host as u32)));
            }
        }
    }

    /// Now and then, gives the players and permanents what a node asks about.
    fn prepare_for(&mut self, node: Node<'static>, card: Card) {
        if self.one_in(3) {
            return;
        }
        let seat = self.anyone().index();
        let player = &mut self.setup.players[seat];
        match node {
            Node::Filter(Filter::Status(Status::Monarch)) => player.monarch = true,
            Node::Filter(Filter::Status(Status::Initiative)) => player.initiative = true,
            Node::Filter(Filter::Status(Status::CitysBlessing)) => player.citys_blessing = true,
            Node::Value(Value::Stat(Stat::Speed, _)) => player.speed = 4,
            Node::Condition(Condition::Daytime(_)) => {
                self.setup.daytime = Some(pick(self.random, &[Daytime::Day, Daytime::Night]));
            }
            Node::Value(Value::Stat(Stat::Counters(kind), _) | Value::Greatest(Stat::Counters(kind), _))
            | Node::Effect(Effect::RemoveCounters(_, kind, _) | Effect::MoveCounters(_, _, kind, _)) => {
                self.scatter(kind.unwrap_or(Counter::PLUS_ONE), card);
            }
            Node::Pattern(Pattern { on: On::Chapter(chapter), .. }) => {
                let sagas = self.setup.objects.iter_mut().filter(|it| it.card == card && it.zone == Zone::Battlefield);
                sagas.for_each(|saga| saga.counters = Some(vec![(Counter::LORE, (chapter - 1).into())]));
            }
            Node::Effect(Effect::Proliferate | Effect::CopyCounters(..)) => self.scatter(Counter::PLUS_ONE, card),
            _ => {}
        }
    }

    /// Puts counters on the hunted card, and on some other permanents and players.
    fn scatter(&mut self, kind: Counter, card: Card) {
        for place in 0..self.setup.objects.len() {
            let Placement { zone, card: other, .. } = self.setup.objects[place];
            if matches!(zone, Zone::Battlefield | Zone::Exile) && (other == card || self.one_in(3)) {
                let count = if self.one_in(3) { 1 } else { self.number() };
                self.setup.objects[place].counters.get_or_insert_default().push((kind, count));
            }
        }
        if kind.size().is_none() {
            for player in self.players() {
                let count = self.number();
                self.setup.players[player.index()].counters = vec![(kind, count)];
            }
        }
    }
}

fn types(card: Card, face: u8) -> Types {
    card.0.faces[usize::from(face)].types
}
