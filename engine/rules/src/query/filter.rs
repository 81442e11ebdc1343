//! Testing things against filters.

use super::{Aiming, Ghost, Scope, Tense};
use crate::card::Characteristics;
use crate::interface::PlayerId;
use crate::language::{Filter, Node, Relation, Select, Status};
use crate::state::{
    AbilityTag, Facts, Flags, Naming, Nature, Note, PROPOSED_ABILITY, Pick, Reads, Ref, SetAsideBy, Thing, Things,
};
use crate::vocabulary::{Keyword, Subtype, Subtypes, Type, Types, Zone};

impl Characteristics {
    pub fn has_abilities(&self) -> bool {
        self.abilities().next().is_some() || !self.keywords.is_empty()
    }

    /// 201.2a, 709.4a: a split card has the names of both halves, and a face-down object has none.
    pub fn is_named(&self, name: &str) -> bool {
        let is_split = |name: &str| name.as_bytes().contains(&b'/');
        let shares_a_half = || self.name.split(" // ").any(|own| name.split(" // ").any(|other| own == other));
        !name.is_empty() && (self.name == name || ((is_split(self.name) || is_split(name)) && shares_a_half()))
    }
}

/// What has to change for a status to. It is nothing for those whose every change makes the index stale.
fn reads_of(status: Status) -> Reads {
    use Status::*;
    match status {
        Tapped => Reads::TAPPED,
        Attacking | Blocking | Blocked | Unblocked => Reads::COMBAT,
        Active => Reads::TURN,
        FaceDown | Transformed | DoubleFaced | Adventurer | Commander | CitysBlessing => Reads::empty(),
        Flipped | Monstrous | Renowned | Solved | Suspected | Harnessed | Prepared | Unlocked(_) => Reads::empty(),
        NewlyControlled | NewSinceLastUpkeep | Entering | Resolved | Foretold | Paying | Searching | Monarch
        | Initiative => Reads::STATE,
    }
}

impl Scope<'_> {
    #[inline]
    pub fn matches(&self, filter: &Filter, thing: Thing) -> bool {
        let matches = match thing {
            _ if matches!(filter, Filter::Any) => return true,
            Thing::Object(object) => {
                let facts = self.facts(object);
                !facts.object.is(Flags::PHASED_OUT) && self.object_matches(filter, object, &facts)
            }
            _ => self.other_matches(filter, thing),
        };
        self.game.track_test(Node::Filter(filter), matches)
    }

    #[inline(always)]
    pub fn player_matches(&self, filter: &Filter, player: PlayerId) -> bool {
        let matches = match filter {
            Filter::You => player == self.you,
            Filter::Is(Select::Actor) => player == self.actor,
            _ => self.other_matches(filter, player.into()),
        };
        self.game.track_test(Node::Filter(filter), matches)
    }

    /// The commonest tests are made on the spot.
    #[inline(always)]
    pub(super) fn object_matches(&self, filter: &Filter, what: Ref, facts: &Facts<'_>) -> bool {
        let (reads, result) = match filter {
            Filter::In(zone) => return facts.object.zone == Some(*zone) && (facts.live || self.tense == Tense::Past),
            Filter::Type(kind) => (Reads::CARD_TYPES, facts.chars.is(*kind)),
            Filter::Card => return matches!(facts.object.nature, Nature::Card | Nature::Melded),
            Filter::Subtype(subtype) => (Reads::SUBTYPES, facts.chars.subtypes.contains(*subtype)),
            Filter::ControlledBy(who) => (Reads::CONTROL, self.player_matches(who, facts.object.controller)),
            Filter::OwnedBy(who) => return self.player_matches(who, facts.object.owner),
            Filter::Is(Select::This) if self.context.moved.is_empty() => return self.this == Some(what),
            _ => return self.examine_object(filter, what, facts),
        };
        self.read(reads);
        result
    }

    fn examine_object(&self, filter: &Filter, what: Ref, facts: &Facts<'_>) -> bool {
        let (object, chars) = (facts.object, facts.chars);
        let reading = |reads, result| {
            self.read(reads);
            result
        };
        match filter {
            Filter::In(_)
            | Filter::Card
            | Filter::Type(_)
            | Filter::Subtype(_)
            | Filter::ControlledBy(_)
            | Filter::OwnedBy(_) => self.object_matches(filter, what, facts),
            Filter::And(all) => all.iter().all(|filter| self.object_matches(filter, what, facts)),
            Filter::Or(all) => {
                all.iter().any(|it| self.game.track_test(Node::Filter(it), self.object_matches(it, what, facts)))
            }
            Filter::Not(filter) => !self.object_matches(filter, what, facts),
            Filter::Token => object.nature == Nature::Token,
            Filter::Color(color) => reading(Reads::COLORS, chars.colors.contains(*color)),
            Filter::Keyword(Keyword::Hexproof) => {
                reading(Reads::ABILITIES, chars.has(Keyword::Hexproof) || chars.has(Keyword::HexproofFrom))
            }
            Filter::Keyword(keyword) => reading(Reads::ABILITIES, chars.has(*keyword)),
            Filter::Named(name) => chars.is_named(name),
            Filter::AsNamed => reading(Reads::TYPES | Reads::COLORS, self.is_as_named(chars)),
            Filter::Status(status) => reading(reads_of(*status), self.has_status(what, facts, *status)),
            Filter::WasCast(zone) => {
                self.casting(what).and_then(|casting| casting.from).is_some_and(|from| zone.is_none_or(|z| z == from))
            }
            Filter::CastBy(who) => {
                self.casting(what).and_then(|casting| casting.by).is_some_and(|by| self.players(who).contains(&by))
            }
            Filter::Paid(way) => self.times_paid(what, *way) > 0,
            Filter::CastEarly => self.casting(what).is_some_and(|casting| casting.is_early),
            Filter::ManaCost(cost) => chars.cost == Some(cost),
            Filter::PaidOwnAlternative => self.casting(what).is_some_and(|casting| casting.for_own_alternative),
            Filter::WithinIdentityOf(cards) => {
                reading(Reads::COLORS, (chars.colors - self.identity_of(&self.known(cards))).is_empty())
            }
            Filter::Has(class) => {
                let taps_for_mana = || AbilityTag { activated: true, mana: true, taps: true, ..AbilityTag::default() };
                let written = chars.abilities().filter_map(|held| AbilityTag::of(held.ability));
                let mut tags = written.chain((!chars.roles.taps_for.is_empty()).then(taps_for_mana));
                reading(Reads::ABILITIES | Reads::TYPES, tags.any(|tag| tag.is(*class)))
            }
            Filter::HasAbilities => reading(Reads::ABILITIES | Reads::TYPES, chars.has_abilities()),
            Filter::HasX => chars.cost.is_some_and(|cost| cost.x > 0),
            Filter::Player | Filter::You | Filter::Opponent | Filter::Ability(_) => false,
            Filter::Where(condition) => self.about(what).holds(condition),
            Filter::Any | Filter::Is(_) | Filter::Related(..) => self.other_matches(filter, what.into()),
        }
    }

    /// The filters that can hold for players and abilities too.
    fn other_matches(&self, filter: &Filter, thing: Thing) -> bool {
        match (filter, thing) {
            (Filter::Any, _) | (Filter::Player, Thing::Player(_)) => true,
            (Filter::You, Thing::Player(player)) => player == self.you,
            (Filter::Opponent, Thing::Player(player)) => !self.game.same_team(player, self.you),
            (Filter::And(all), _) if matches!(all.first(), Some(Filter::In(_))) && thing.object().is_none() => false,
            (Filter::And(all), _) => all.iter().all(|filter| self.other_matches(filter, thing)),
            (Filter::Or(all), _) => {
                all.iter().any(|it| self.game.track_test(Node::Filter(it), self.other_matches(it, thing)))
            }
            (Filter::Not(filter), _) => !self.other_matches(filter, thing),
            (Filter::Is(select), _) => self.is_among(select, thing),
            (Filter::Related(relation, other), _) => self.is_related(thing, *relation, other),
            (Filter::Where(condition), _) => self.about(thing).holds(condition),
            (Filter::Status(status), Thing::Player(player)) => {
                self.read(reads_of(*status));
                match status {
                    Status::Active => self.game.is_active(player),
                    Status::Paying => self.game.progress.paying,
                    Status::CitysBlessing => self.game.seat(player).citys_blessing,
                    Status::Monarch => self.game.monarch == Some(player),
                    Status::Initiative => self.game.initiative == Some(player),
                    Status::Searching => self
                        .game
                        .sight
                        .searching
                        .is_some_and(|search| search.is_of_own_library() && search.searcher == player),
                    _ => false,
                }
            }
            (Filter::ControlledBy(who), Thing::Ability(_)) => {
                self.controller(thing).is_some_and(|player| self.player_matches(who, player))
            }
            (Filter::Ability(class), Thing::Ability(_)) => self.tag(thing).is(*class),
            (Filter::HasX, Thing::Ability(_)) => self.tag(thing).has_x,
            _ => false,
        }
    }

    pub fn is_among(&self, select: &Select, thing: Thing) -> bool {
        match select {
            Select::This if self.context.moved.is_empty() => self.this.map(Thing::from) == Some(thing),
            Select::All(filter) => self.matches(filter, thing),
            Select::Union(all) => all.iter().any(|part| self.is_among(part, thing)),
            _ => self.names(select, thing),
        }
    }

    fn is_as_named(&self, chars: &Characteristics) -> bool {
        self.namings().find_map(|naming| match naming {
            Naming::Color(color) => Some(chars.colors.contains(color)),
            Naming::Subtype(subtype) => Some(chars.subtypes.contains(subtype)),
            Naming::Type(kind) => Some(chars.is(kind)),
            Naming::Card(name) => Some(chars.is_named(&name)),
            Naming::Colors(_) | Naming::Counter(_) | Naming::Player(_) | Naming::Word(_) => None,
        }) == Some(true)
    }

    fn has_status(&self, what: Ref, facts: &Facts<'_>, status: Status) -> bool {
        facts.object.is(match status {
            Status::Tapped => Flags::TAPPED,
            Status::FaceDown => Flags::FACE_DOWN,
            Status::Attacking => Flags::ATTACKING,
            Status::Blocking => Flags::BLOCKING,
            Status::Blocked => Flags::BLOCKED,
            Status::Unblocked => Flags::UNBLOCKED,
            Status::NewlyControlled => Flags::NEWLY_CONTROLLED,
            Status::NewSinceLastUpkeep => Flags::NEW_SINCE_UPKEEP,
            Status::Commander => Flags::COMMANDER,
            Status::Entering => return self.game.progress.entering.contains(&what),
            Status::Resolved => return self.game.progress.resolved == Some(what),
            Status::Flipped => return self.game.is_flipped(what),
            Status::Foretold => {
                let foretold = SetAsideBy::Keyword(Keyword::Foretell);
                return self.game.notes_on(what).any(|note| matches!(note, Note::SetAside(by, ..) if *by == foretold));
            }
            Status::DoubleFaced => return facts.object.has_two_faces() || self.game.faces_of(what).is_some(),
            Status::Adventurer => {
                let is_adventure = |subtypes: Subtypes| subtypes.contains(const { Subtype::known("Adventure") });
                let mut faces = facts.chars.card.into_iter().flat_map(|card| &card.0.faces);
                return !is_adventure(facts.chars.subtypes) && faces.any(|face| is_adventure(face.subtypes));
            }
            Status::Transformed => {
                let object = facts.object;
                return object.face == 1
                    && object.nature != Nature::Melded
                    && object.zone == Some(Zone::Battlefield)
                    && object.card.is_double_faced();
            }
            _ => return self.game.is_designated(what, status),
        })
    }

    pub(super) fn targets_of(&self, thing: Thing) -> Things {
        self.read(Reads::TARGETS | Reads::ANYWHERE);
        let is_proposed = |ghost: &&Ghost<'_>| Thing::from(ghost.what) == thing || thing == PROPOSED_ABILITY;
        match self.ghost.filter(is_proposed) {
            Some(ghost) => Pick::all_targets(ghost.picks).collect(),
            None => self.last_on_stack(thing).map(|item| item.targets().collect()).unwrap_or_default(),
        }
    }

    fn is_related(&self, thing: Thing, relation: Relation, other: &Filter) -> bool {
        let game = self.game;
        let past = Scope { tense: Tense::Past, ..*self };
        let test = |thing: Thing| self.matches(other, thing);
        let shares = |reads, are_akin: &dyn Fn(&Characteristics, &Characteristics) -> bool| {
            self.read(reads);
            let Some(mine) = thing.object().map(|object| self.facts(object).chars) else { return false };
            let shared = |thing: Thing| thing.object().is_some_and(|object| are_akin(mine, self.facts(object).chars));
            match other {
                // 614.12: as it enters, it is what it will be.
                Filter::Is(Select::This)
                    if let Some(foreseen) = self.context.arrival.as_ref().and_then(|it| it.foreseen.as_ref()) =>
                {
                    are_akin(mine, foreseen)
                }
                Filter::Is(select) => self.known(select).into_iter().any(shared),
                _ => self.any(other, shared),
            }
        };
        match relation {
            Relation::Attacks if matches!(other, Filter::You | Filter::Opponent | Filter::Player) => {
                self.read(Reads::COMBAT)
            }
            Relation::Attacks | Relation::Blocks | Relation::BlockedBy => self.read(Reads::STATE),
            _ => {}
        }
        // A creature that has left the battlefield is still known to have been blocking or blocked.
        let in_combat = |object: Ref| game.facts(object).object.is(Flags::IN_COMBAT);
        let blocks =
            || game.combat.blocks.iter().filter(|(blocker, attacker)| in_combat(*blocker) && in_combat(*attacker));
        match relation {
            Relation::AttachedTo => thing
                .object()
                .is_some_and(|object| self.host_of(object).is_some_and(test) || self.was_attached(object, other)),
            Relation::CanBeAttachedTo => {
                thing.object().is_some_and(|it| self.any(other, |host| self.can_attach(it, host)))
            }
            Relation::Bears => {
                self.read(Reads::ATTACHMENTS);
                game.attached_to(thing).any(|id| test(game.refer(id).into()))
                    || self.last_attached_to(thing).iter().any(|&attached| past.matches(other, attached.into()))
            }
            Relation::Attacks => thing
                .object()
                .filter(|&o| in_combat(o))
                .and_then(|o| game.attack_of(o))
                .is_some_and(|a| test(a.defender)),
            Relation::Blocks => blocks().any(|&(blocker, attacker)| thing == blocker.into() && test(attacker.into())),
            Relation::BlockedBy => {
                blocks().any(|&(blocker, attacker)| thing == attacker.into() && test(blocker.into()))
            }
            Relation::Targets => self.targets_of(thing).into_iter().any(test),
            Relation::CouldBeTargetOf => {
                self.read(Reads::all());
                other.anchor().is_some_and(|of| self.known(of).into_iter().any(|it| game.could_target(it, thing)))
            }
            Relation::From => {
                let source = game.stack_item(thing).map(|item| item.context.this.map(Thing::from));
                let source = source.unwrap_or_else(|| self.event.and_then(|event| event.subject));
                matches!(thing, Thing::Ability(_)) && source.is_some_and(|source| past.matches(other, source))
            }
            Relation::ProtectedBy => {
                self.read(Reads::STATE);
                thing
                    .object()
                    .and_then(|battle| self.game.protector_of(battle))
                    .is_some_and(|player| test(player.into()))
            }
            Relation::Marked(mark) => self.marked_with(thing, mark).into_iter().any(test),
            Relation::PaidWith => self.taken_by(thing).any(|taken| past.matches(other, taken)),
            Relation::Above => thing.object().filter(|&card| game.is_live(card)).is_some_and(|card| {
                self.read(Reads::ANYWHERE);
                let pile = &game.seat(game[card.id].owner).graveyard;
                let place = pile.iter().position(|&id| id == card.id).unwrap_or(0);
                pile[..place].iter().any(|&id| test(game.refer(id).into()))
            }),
            Relation::SharesName => shares(Reads::empty(), &|a, b| a.is_named(b.name)),
            Relation::SharesColor => shares(Reads::COLORS, &|a, b| a.colors.intersects(b.colors)),
            Relation::SharesCreatureType => {
                shares(Reads::TYPES, &|a, b| (a.subtypes & b.subtypes).intersects(Subtypes::of(Type::Creature)))
            }
            Relation::SharesPermanentType => {
                shares(Reads::TYPES, &|a, b| (a.types & Types::PERMANENT).intersects(b.types))
            }
            Relation::AttackedLastTurn => thing.player().is_some_and(|player| {
                self.read(Reads::TURN);
                let attacked = game.seat(player).attacked_last_turn;
                game.players_from(player).any(|other| attacked >> other.0 & 1 == 1 && test(other.into()))
            }),
            Relation::OpponentOf => thing.player().is_some_and(|player| {
                // The other may have left the game.
                let mut seats = (0..game.players.len() as u8).map(PlayerId);
                seats.any(|other| !game.same_team(player, other) && test(other.into()))
            }),
            Relation::LeftOf => {
                game.apnap().into_iter().any(|other| thing == game.after(other).into() && test(other.into()))
            }
            Relation::SharesCardType => shares(Reads::TYPES, &|a, b| (a.types - Types::SUPERTYPES).intersects(b.types)),
        }
    }
}
