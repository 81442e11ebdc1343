//! What each change does to characteristics.

use crate::state::{Naming, Reads, Ref, Sway, Thing};
use easy_ext::ext;

use crate::card::{Characteristics, Grant, Held};
use crate::language::{AbilityKind, Change, Continuous, Value};
use crate::query::{Ghost, Scope};
use crate::vocabulary::{Colors, Keyword, Subtype, Subtypes, Type, Types, Word};

/// 613.1 and 613.4. Defining abilities (7a) are those of `SetSize` that go first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Layer {
    Copy,
    Control,
    Type,
    Color,
    Ability,
    SetSize,
    ChangeSize,
    Switch,
}

impl Layer {
    /// What the effects of this layer change.
    pub(super) fn writes(self) -> Reads {
        match self {
            Self::Copy => Reads::all(),
            Self::Control => Reads::CONTROL,
            Self::Type => Reads::TYPES,
            Self::Color => Reads::COLORS,
            Self::Ability => Reads::ABILITIES,
            Self::SetSize | Self::ChangeSize | Self::Switch => Reads::SIZE,
        }
    }

    /// What is not final until after this layer.
    pub(super) fn settled_later(self) -> Reads {
        let later = [Self::Type, Self::Color, Self::Ability, Self::Switch].into_iter().filter(|layer| *layer > self);
        later.map(Self::writes).collect()
    }
}

/// In the input of a change, something that was never named or is gone.
const NOTHING: i32 = -1;

#[ext(Layered)]
pub(crate) impl Change {
    fn layer(&self) -> Layer {
        match self {
            Self::Copy(..)
            | Self::NoManaCost
            | Self::StartingLoyalty(_)
            | Self::KeepThisAbility
            | Self::KeepOwnColors
            | Self::OnlyIf(..) => Layer::Copy,
            // Nothing between layer 3 and this one reads a name.
            Self::Name(_) => Layer::Type,
            Self::Control(_) => Layer::Control,
            Self::AddTypes(_)
            | Self::SetTypes(_)
            | Self::RemoveTypes(_)
            | Self::AddSubtypes(_)
            | Self::SetSubtypes(_)
            | Self::RemoveSubtypes(_)
            | Self::AllCreatureTypes
            | Self::AddNamedType
            | Self::CreatureTypesOf(_)
            | Self::SetNamedType => Layer::Type,
            Self::AddColors(_) | Self::SetColors(_) | Self::AddNamedColor | Self::SetNamedColor => Layer::Color,
            Self::Grant(_)
            | Self::Lose(_)
            | Self::LoseThisAbility
            | Self::Bar(_)
            | Self::LoseAllAbilities
            | Self::LoseAllButManaAbilities
            | Self::GainActivatedOf(_)
            | Self::GainAbilitiesOf(..)
            | Self::GainVariantsOf(..) => Layer::Ability,
            Self::SetPower(_) | Self::SetToughness(_) => Layer::SetSize,
            Self::Pump(..) => Layer::ChangeSize,
            Self::Switch => Layer::Switch,
        }
    }

    /// Whether it can end the effect of another ability (613.8a).
    fn can_remove_abilities(&self) -> bool {
        matches!(
            self,
            Self::Lose(_)
                | Self::Bar(_)
                | Self::LoseAllAbilities
                | Self::LoseAllButManaAbilities
                | Self::SetSubtypes(_)
                | Self::SetNamedType
        )
    }

    /// What it changes.
    fn writes(&self) -> Reads {
        match self {
            Self::AddSubtypes(_)
            | Self::RemoveSubtypes(_)
            | Self::SetSubtypes(_)
            | Self::AllCreatureTypes
            | Self::CreatureTypesOf(_) => Reads::SUBTYPES,
            _ => self.layer().writes(),
        }
    }

    /// Adds what it might do to an object that it comes to apply to.
    fn add_to(&self, sway: &mut Sway) {
        let (kind, keyword) = if let Self::Grant(it) = self { (Some(&it.kind), it.keyword) } else { (None, None) };
        let gives_a_rule =
            matches!(kind, Some(AbilityKind::Static(_) | AbilityKind::Casting(_) | AbilityKind::Enchant(_)));
        sway.writes |= self.writes();
        let is_for_entering = match kind {
            Some(AbilityKind::Static(fixed)) => fixed.is_own() || matches!(fixed.effect, Continuous::Modify(..)),
            _ => gives_a_rule,
        };
        sway.on_entering |= is_for_entering || self.can_remove_abilities() || self.layer() == Layer::Control;
        sway.hastens |= gives_a_rule || keyword == Some(Keyword::Flash) || self.writes().contains(Reads::CARD_TYPES);
        sway.cheapens |=
            gives_a_rule || matches!(keyword, Some(Keyword::Convoke | Keyword::Delve | Keyword::Improvise));
    }

    /// What [`Layered::input`] is for a static ability, if the game has no part in that.
    #[inline]
    fn printed_input(&self) -> Option<[i32; 2]> {
        match *self {
            Self::Grant(_) => Some([0; 2]),
            Self::Pump(Value::N(power), Value::N(toughness)) => Some([power, toughness]),
            _ => None,
        }
    }

    /// What it needs from the game, as two numbers.
    fn input(&self, scope: &Scope<'_>) -> [i32; 2] {
        let place = |index: Option<usize>| index.map_or(NOTHING, |index| index as i32);
        match self {
            Self::Control(who) => [place(scope.player(who).map(|player| player.index())), 0],
            Self::AddNamedColor | Self::SetNamedColor => {
                [scope.named_colors().iter().map(|it| 1 << it.index()).sum(), 0]
            }
            Self::AddNamedType | Self::SetNamedType => {
                let named = scope.namings().find_map(|naming| match naming {
                    Naming::Subtype(subtype) => Some([subtype.index() as i32, NOTHING]),
                    Naming::Type(kind) => Some([NOTHING, kind.index() as i32]),
                    _ => None,
                });
                named.unwrap_or([NOTHING; 2])
            }
            // 113.11: an effect that could not give the keyword as it began never does.
            Self::Grant(ability) => {
                let is_barred =
                    |it: Ref| ability.keywords().any(|keyword| scope.facts(it).chars.barred.contains(keyword));
                [if scope.candidate.and_then(Thing::object).is_some_and(is_barred) { NOTHING } else { 0 }, 0]
            }
            Self::CreatureTypesOf(model) => [place(scope.objects(model).first().map(|it| it.id.index())), 0],
            Self::SetPower(value) | Self::SetToughness(value) => [scope.value(value), 0],
            Self::Pump(power, toughness) => [scope.value(power), scope.value(toughness)],
            _ => [0; 2],
        }
    }

    fn apply(&'static self, chars: &mut Characteristics, [first, second]: [i32; 2], grant: Grant) {
        match self {
            // These need more of the game than two numbers, and are applied by those who have it.
            Self::Copy(..)
            | Self::Control(_)
            | Self::KeepOwnColors
            | Self::OnlyIf(..)
            | Self::LoseThisAbility
            | Self::KeepThisAbility
            | Self::GainActivatedOf(_)
            | Self::GainAbilitiesOf(..)
            | Self::GainVariantsOf(..)
            | Self::CreatureTypesOf(_) => {}
            Self::LoseAllButManaAbilities => {
                chars.lose_where(|ability| match &ability.kind {
                    AbilityKind::Activated(activated) => !activated.is_mana(),
                    AbilityKind::Triggered(triggered) => !triggered.is_mana(),
                    _ => true,
                });
                chars.keywords = Default::default();
            }
            Self::Name(name) => chars.name = name,
            Self::StartingLoyalty(loyalty) => chars.loyalty = Some((*loyalty).into()),
            Self::NoManaCost => (chars.cost, chars.mana_value) = (None, 0),
            Self::AddTypes(types) => chars.types |= *types,
            Self::SetTypes(types) => chars.set_types(*types),
            Self::RemoveTypes(types) => {
                chars.types = chars.types - *types;
                chars.settle_types();
            }
            Self::AddSubtypes(subtypes) => chars.add_subtypes(*subtypes),
            Self::SetSubtypes(subtypes) => chars.set_subtypes(*subtypes),
            Self::RemoveSubtypes(subtypes) => {
                chars.subtypes = chars.subtypes - subtypes.with_unlisted();
                chars.settle_types();
            }
            Self::AllCreatureTypes => chars.add_subtypes(Subtypes::of(Type::Creature)),
            Self::AddNamedType => match word::<Subtype>(first) {
                Some(subtype) => chars.add_subtypes(subtype.into()),
                None => chars.types |= word::<Type>(second).into_iter().collect(),
            },
            Self::SetNamedType => match (word::<Subtype>(first), word::<Type>(second)) {
                (Some(subtype), _) => chars.set_subtypes(subtype.into()),
                (None, Some(kind)) => chars.set_types(kind.into()),
                (None, None) => {}
            },
            Self::AddColors(colors) => chars.colors |= *colors,
            Self::SetColors(colors) => chars.colors = *colors,
            Self::AddNamedColor => chars.colors |= Colors::from_bits(first as u8),
            Self::SetNamedColor if first == 0 => {}
            Self::SetNamedColor => chars.colors = Colors::from_bits(first as u8),
            Self::Grant(ability) if first == NOTHING || ability.keywords().any(|it| chars.barred.contains(it)) => {}
            Self::Grant(ability) => chars.grant(Held { ability, grant: Some(grant) }),
            Self::Lose(keyword) => chars.lose(*keyword),
            Self::Bar(keyword) => {
                chars.lose(*keyword);
                chars.barred.insert(*keyword);
            }
            Self::LoseAllAbilities => chars.lose_all_abilities(),
            Self::SetPower(_) => chars.power = Some(first),
            Self::SetToughness(_) => chars.toughness = Some(first),
            Self::Pump(..) => chars.pump(first, second),
            Self::Switch => {
                chars.base_power = chars.base_power.or(chars.power);
                std::mem::swap(&mut chars.power, &mut chars.toughness)
            }
        }
    }
}

fn word<W: Word>(input: i32) -> Option<W> {
    usize::try_from(input).ok().map(W::from_index)
}

impl Characteristics {
    pub(super) fn pump(&mut self, power: i32, toughness: i32) {
        if self.power.is_some() || self.is(Type::Creature) {
            let (had_power, had_toughness) = self.size();
            self.base_power.get_or_insert(had_power);
            (self.power, self.toughness) =
                (Some(had_power.saturating_add(power)), Some(had_toughness.saturating_add(toughness)));
        }
    }

    pub(super) fn take_creature_types(&mut self, model: Subtypes) {
        let family = Subtypes::of(Type::Creature);
        self.subtypes = self.subtypes - family;
        self.add_subtypes(model & family);
    }

    /// 205.1a: supertypes stay, and so does being an instant or sorcery.
    fn set_types(&mut self, types: Types) {
        let kept = Types::SUPERTYPES | Type::Instant.into() | Type::Sorcery.into();
        self.types = (self.types & kept) | types;
        self.settle_types();
    }

    fn set_subtypes(&mut self, subtypes: Subtypes) {
        self.subtypes = self.subtypes - subtypes.whole_families();
        // 305.7: it loses the abilities of its text. Those that effects grant come in a later layer.
        if self.is(Type::Land) && subtypes.intersects(Subtypes::BASIC_LANDS) {
            self.lose_all_abilities();
        }
        self.add_subtypes(subtypes);
    }

    fn add_subtypes(&mut self, subtypes: Subtypes) {
        self.subtypes |= subtypes;
        self.settle_types();
    }

    /// 707.9: these copiable values, with the exceptions that a copy effect makes.
    pub(crate) fn except(&self, changes: &'static [Change], scope: &Scope<'_>) -> Self {
        let mut values = self.clone();
        for change in changes {
            // 707.9d: an ability that defines what the exception sets is not copied.
            if matches!(change, Change::SetPower(_) | Change::SetColors(_) | Change::KeepOwnColors) {
                let layer = if *change == Change::KeepOwnColors { Layer::Color } else { change.layer() };
                values.lose_where(|ability| match &ability.kind {
                    AbilityKind::Static(fixed) if fixed.defining => {
                        matches!(&fixed.effect, Continuous::Modify(_, all) if all.iter().any(|c| c.layer() == layer))
                    }
                    _ => false,
                });
            }
            if matches!(change, Change::SetColors(_)) {
                values.lose(Keyword::Devoid);
            }
            if *change == Change::KeepThisAbility
                && let Some(this) = scope.this
            {
                let found = scope.facts(this).chars.abilities().find(|held| held.key() == scope.context.key);
                found.into_iter().for_each(|held| values.grant(held));
            }
            match (change, scope.this) {
                (Change::KeepOwnColors, Some(this)) => {
                    let entering = scope.context.arrival.as_ref().and_then(|it| it.blueprint.as_deref());
                    values.colors = entering.unwrap_or_else(|| scope.game.copiable(this)).colors;
                }
                (Change::OnlyIf(test, changes), Some(what)) => {
                    let ghost = Ghost::new(what, scope.facts(what).object, &values);
                    if (Scope { ghost: Some(&ghost), ..*scope }).matches(test, what.into()) {
                        values = values.except(changes, scope);
                    }
                }
                _ => {}
            }
            change.apply(&mut values, change.input(scope), Grant { by: scope.this, ..Grant::default() });
        }
        // 208.3: what is no creature cannot be given a size as part of the copying.
        if self.power.is_none() && !values.is(Type::Creature) {
            (values.power, values.toughness) = (None, None);
        }
        values
    }
}
