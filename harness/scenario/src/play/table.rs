//! Whether a reference or a pattern matches something in a game.

use judgecall_model::{Entity, Layout, ObjectId, ObjectView, PlayerId, StackKind, StackView, Subtypes, Type, Zone};

use crate::script::{AbilityKind, Designation, Flag, Pattern, Reference, Script, Stat, Test, variants_of};
use crate::{GameState, Outline};

/// The id that an ability has while it is dressed as an object.
const NO_OBJECT: ObjectId = ObjectId(u32::MAX);

/// A game, as a scenario's references see it.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(super) game: &'a dyn GameState,
    pub(super) script: &'a Script,
    pub(super) labels: &'a [Option<Entity>],
}

/// How well a reference matches. A looser match counts only when there is no better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    /// By a name that the card is printed with and does not show, or by a controller that it has only in name.
    Loose,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a dyn GameState, script: &'a Script, labels: &'a [Option<Entity>]) -> Self {
        Self { game, script, labels }
    }

    pub(super) fn is_filler(&self, entity: Entity) -> bool {
        let filler = self.script.first_filler..self.script.position.objects.len() as u32;
        matches!(entity, Entity::Object(id) if filler.contains(&id.0) && self.game.zone_of(id) == Some(Zone::Library))
    }

    /// What a label stands for now: its card, or the melded permanent that the card is part of.
    pub(super) fn labelled(&self, label: usize) -> Option<Entity> {
        match self.labels[label]? {
            Entity::Object(id) => Some(self.melded_into(id).unwrap_or(id).into()),
            other => Some(other),
        }
    }

    /// The melded permanent that a card is part of. The card is in no zone meanwhile.
    fn melded_into(&self, card: ObjectId) -> Option<ObjectId> {
        if self.game.zone_of(card).is_some() || self.game.card_of(card)?.layout != Layout::Meld {
            return None;
        }
        let permanents =
            self.game.object_ids().into_iter().filter(|&id| self.game.zone_of(id) == Some(Zone::Battlefield));
        let mut permanents = permanents.filter_map(|id| self.game.object(id));
        permanents.find(|whole| whole.parts.iter().any(|part| part.0 == card)).map(|whole| whole.id)
    }

    /// An object, or an ability dressed as one so that patterns apply to it.
    pub(super) fn view(&self, entity: Entity) -> Option<ObjectView> {
        match entity {
            Entity::Object(id) => self.game.object(id),
            Entity::Ability(id) => self.game.ability(id).map(|ability| {
                let mut view = ObjectView { id: NO_OBJECT, ..ObjectView::default() };
                (view.zone, view.controller, view.owner) = (Zone::Stack, ability.controller, ability.controller);
                view
            }),
            Entity::Player(_) => None,
        }
    }

    pub(super) fn fit(&self, reference: &Reference, entity: Entity) -> Option<Fit> {
        let exact = |holds: bool| holds.then_some(Fit::Exact);
        match (reference, entity) {
            (Reference::Player(player), _) => exact(entity == (*player).into()),
            (Reference::Label(label), _) => {
                exact(self.labels[*label] == Some(entity) || self.labelled(*label) == Some(entity))
            }
            (Reference::Name(name), Entity::Object(id)) => self.fit_name(name, id),
            (Reference::Nth(name, place), Entity::Object(id)) => {
                exact(self.fit_name(name, id).is_some() && self.namesakes(name).nth(*place as usize - 1) == Some(id))
            }
            (Reference::Caused { trigger, by }, Entity::Ability(id)) => {
                let fit = self.fit(trigger, entity)?;
                let cause = self.game.causes(id).into_iter().enumerate();
                // The first party is the one that the event is about.
                let cause = cause
                    .filter_map(|(place, it)| self.fit(by, it).map(|fit| if place == 0 { fit } else { Fit::Loose }));
                Some(fit.max(cause.min()?))
            }
            (Reference::Pattern(pattern), Entity::Object(id)) => {
                let object = self.matching(pattern, id)?;
                // 108.4: elsewhere a card has no controller, and its owner stands in.
                let is_controlled = matches!(object.zone, Zone::Battlefield | Zone::Stack);
                let asks_controller = pattern.0.iter().any(|test| matches!(test, Test::Controller(_)));
                Some(if asks_controller && !is_controlled { Fit::Loose } else { Fit::Exact })
            }
            (Reference::Pattern(pattern), Entity::Ability(_)) => {
                exact(pattern.zone() == Some(Zone::Stack) && self.matches(pattern, &self.view(entity)?))
            }
            (Reference::Ability(kind, source), Entity::Ability(id)) => {
                let ability = self.game.ability(id).filter(|ability| kind.covers(ability.kind))?;
                self.fit_source(source, &ability)
            }
            (Reference::Copy(original), Entity::Object(id)) => self.fit_copy(original, &self.game.object(id)?),
            _ => None,
        }
    }

    /// Every object that has a name or had it when it ceased to exist: those of the setup, then those made since.
    pub(super) fn namesakes(&self, name: &str) -> impl Iterator<Item = ObjectId> {
        let all = (0..).map(ObjectId).take_while(|&id| self.game.card_of(id).is_some());
        all.filter(move |&id| self.fit_name(name, id).is_some())
    }

    fn fit_name(&self, name: &str, id: ObjectId) -> Option<Fit> {
        let now = self.game.name_of(id);
        if now == name {
            return Some(Fit::Exact);
        }
        let card = self.game.card_of(id)?;
        let is_printed = |name: &str| card.name == name || card.has_face(name);
        let melds = card.layout == Layout::Meld;
        if is_printed(name) {
            return Some(if !melds && is_printed(now) { Fit::Exact } else { Fit::Loose });
        }
        (melds && self.game.object(id)?.parts.iter().any(|part| part.1 == name)).then_some(Fit::Loose)
    }

    /// How well a reference matches the source of an ability, which may have changed or gone since.
    pub(super) fn fit_source(&self, reference: &Reference, ability: &StackView) -> Option<Fit> {
        let Some(source) = &ability.source else { return (*reference == Reference::Game).then_some(Fit::Exact) };
        let by_name = matches!(reference, Reference::Name(name) if *name == source.1).then_some(Fit::Exact);
        by_name.or_else(|| self.fit(reference, source.0.into()))
    }

    pub(super) fn fit_copy(&self, original: &Reference, object: &ObjectView) -> Option<Fit> {
        let is_alike = match original {
            Reference::Label(label) => match self.labelled(*label)? {
                Entity::Object(id) => {
                    let is_face = |card: Outline| card.has_face(&object.name);
                    id != object.id
                        && (self.game.name_of(id) == object.name || self.game.card_of(id).is_some_and(is_face))
                }
                _ => false,
            },
            Reference::Name(name) => *name == object.name || self.fit_name(name, object.id) == Some(Fit::Exact),
            Reference::Nth(..) => self.fit(original, object.id.into()).is_some(),
            _ => false,
        };
        let is_other_card = object.card.as_ref().is_some_and(|card| !card.contains(&*object.name));
        match (is_alike, object.copy) {
            (true, true) => Some(Fit::Exact),
            (true, false) if object.token || (is_other_card && object.parts.is_empty()) => Some(Fit::Loose),
            _ => None,
        }
    }

    /// The object, if it matches. The cheap tests come first, since most objects fail them.
    pub(super) fn matching(&self, pattern: &Pattern, id: ObjectId) -> Option<ObjectView> {
        let could_hold = |test: &Test| match test {
            Test::Zone(zone) => self.game.zone_of(id) == Some(*zone),
            Test::Name(name) => is_named(self.game.name_of(id), name),
            _ => true,
        };
        pattern.0.iter().all(could_hold).then(|| self.game.object(id))?.filter(|object| self.matches(pattern, object))
    }

    pub(super) fn matches(&self, pattern: &Pattern, object: &ObjectView) -> bool {
        !is_out_of_sight(pattern, object) && pattern.0.iter().all(|test| self.holds(test, object))
    }

    pub(super) fn holds(&self, test: &Test, object: &ObjectView) -> bool {
        match test {
            Test::Name(name) => is_named(&object.name, name),
            Test::Zone(zone) => object.zone == *zone,
            Test::Controller(player) => object.controller == *player,
            Test::Owner(player) => object.owner == *player,
            Test::Flag(flag, value) => flag.of(object) == *value,
            Test::Stat(stat, value) => stat.of(object) == Some(*value),
            Test::Colors(colors) => object.colors == *colors,
            Test::ColorIdentity(colors) => object.color_identity == *colors,
            Test::Type(kind, wanted) => object.types.contains(*kind) == *wanted,
            Test::Subtype(kind, wanted) => {
                let as_changeling = object.all_creature_types && Subtypes::of(Type::Creature).contains(*kind);
                (as_changeling || object.subtypes.contains(*kind)) == *wanted
            }
            Test::Keyword(keyword, wanted) => object.keywords.intersects(variants_of(*keyword)) == *wanted,
            Test::Counters(kind, count) => count_of(&object.counters, *kind) == *count,
            Test::AttachedTo(host) => object.attached_to.is_some_and(|to| self.fit(host, to).is_some()),
            Test::Attacks(defender) => object.attacking.is_some_and(|it| self.fit(defender, it).is_some()),
            Test::Blocks(attackers) => {
                self.covers(attackers, &object.blocks.iter().copied().map(Entity::from).collect::<Vec<_>>())
            }
            Test::HasAbilities(value) => self.has_abilities(object) == *value,
            Test::SeenBy(players) => self.seers(object).eq(players.iter().copied()),
            Test::CommanderTax(tax) => self.commander_tax(object) == *tax,
        }
    }

    pub(super) fn has_abilities(&self, object: &ObjectView) -> bool {
        object.id != NO_OBJECT && self.game.has_abilities(object.id)
    }

    pub(super) fn commander_tax(&self, object: &ObjectView) -> u32 {
        if object.id == NO_OBJECT { 0 } else { self.game.commander_tax(object.id) }
    }

    pub(super) fn seers(&self, object: &ObjectView) -> impl Iterator<Item = PlayerId> {
        (0..self.script.position.players.len() as u8).map(PlayerId).filter(|&player| object.is_seen_by(player))
    }
}

/// 709.4: a split card has the names of both its halves.
pub(super) fn is_named(current: &str, name: &str) -> bool {
    current == name
        || (current.len() > name.len() && current.contains('/') && current.split(" // ").any(|half| half == name))
}

/// 702.26b: a phased-out permanent is treated as not existing, unless the pattern asks for one.
pub(super) fn is_out_of_sight(pattern: &Pattern, object: &ObjectView) -> bool {
    object.phased_out && !pattern.0.contains(&Test::Flag(Flag::PhasedOut, true))
}

pub(super) fn count_of(counters: &[(judgecall_model::Counter, u32)], kind: judgecall_model::Counter) -> u32 {
    counters.iter().find(|(other, _)| *other == kind).map_or(0, |(_, count)| *count)
}

impl AbilityKind {
    pub(super) fn covers(self, kind: StackKind) -> bool {
        match (self, kind) {
            (Self::Printed(wanted), StackKind::Triggered(place)) => wanted == place,
            (Self::Activated, StackKind::Activated)
            | (Self::Triggered, StackKind::Triggered(_))
            | (Self::Triggered | Self::Delayed, StackKind::Delayed | StackKind::Reflexive) => true,
            _ => false,
        }
    }
}

impl Flag {
    pub(super) fn of(self, object: &ObjectView) -> bool {
        match self {
            Self::Token => object.token,
            Self::Tapped => object.tapped,
            Self::Attacking => object.attacking.is_some(),
            Self::Blocking => object.blocking,
            Self::FaceDown => object.face_down,
            Self::PhasedOut => object.phased_out,
            Self::Attached => object.attached_to.is_some(),
            Self::Commander => object.commander,
            Self::Designated(designation) => object.designations.iter().any(|it| it == designation.in_a_view()),
        }
    }
}

impl Designation {
    fn in_a_view(self) -> &'static str {
        match self {
            Self::Monstrous => "monstrous",
            Self::Renowned => "renowned",
            Self::Solved => "solved",
            Self::Suspected => "suspected",
            Self::Prepared => "prepared",
            Self::Saddled => "saddled",
            Self::Paired => "paired",
            Self::Goaded => "goaded",
            Self::RingBearer => "Ring-bearer",
        }
    }
}

impl Stat {
    pub(super) fn of(self, object: &ObjectView) -> Option<i64> {
        match self {
            Self::Power => object.power.map(i64::from),
            Self::Toughness => object.toughness.map(i64::from),
            Self::ManaValue => Some(object.mana_value.into()),
            Self::Damage => Some(object.damage.into()),
            // 716.2d: a permanent that has no level counts as being at level 1.
            Self::Level => (object.zone == Zone::Battlefield).then(|| {
                object.designations.iter().find_map(|it| it.strip_prefix("level ")?.parse().ok()).unwrap_or(1)
            }),
        }
    }
}
