//! Bounds on the mana that one use of an ability makes.

use super::uses::AsManaAbility;
use crate::interface::PlayerId;
use crate::language::{Activated, Effect, Palette, Production, Restriction, Value};
use crate::query::Scope;
use crate::vocabulary::{Mana, ManaTypes};

/// Some mana, of which so many can each be of any of some types.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Amount {
    pub types: ManaTypes,
    pub of_types: u32,
    pub total: u32,
}

impl Amount {
    pub const NONE: Self = Self::of(ManaTypes::EMPTY, 0);
    pub const ENDLESS: Self = Self::of(ManaTypes::ALL, u32::MAX);

    pub const fn of(types: ManaTypes, total: u32) -> Self {
        Self { types, of_types: total, total }
    }

    /// No less than both together.
    pub fn plus(self, other: Self) -> Self {
        let (of_types, total) = (self.of_types.saturating_add(other.of_types), self.total.saturating_add(other.total));
        Self { types: self.types | other.types, of_types, total }
    }

    /// No less than either.
    pub fn or(self, other: Self) -> Self {
        let (of_types, total) = (self.of_types.max(other.of_types), self.total.max(other.total));
        Self { types: self.types | other.types, of_types, total }
    }

    pub fn times(self, times: u32) -> Self {
        Self { of_types: self.of_types.saturating_mul(times), total: self.total.saturating_mul(times), ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Output {
    pub least: Amount,
    pub most: Amount,
    /// What limits the spending of all of it.
    pub restriction: Option<&'static Restriction>,
    /// It is one mana like any other, of the player's choice among `least`.
    pub is_one_plain_mana: bool,
    pub does_harm: bool,
}

impl Output {
    /// Adds so many times one of some options, which have these types among them and from `fewest` to `most` mana each.
    fn add(&mut self, (types, fewest, most): (ManaTypes, u32, u32), times: u32, production: &'static Production) {
        let total = fewest.saturating_mul(times);
        let is_free = types.only().is_some() || (most == 1 && production.mixed);
        let is_first = self.most.total == 0;
        self.is_one_plain_mana =
            is_first && (total, most) == (1, 1) && production.restriction.is_none() && production.lasts.is_none();
        if is_first {
            self.least = Amount { types, of_types: if is_free { total } else { total.min(1) }, total };
            self.restriction = production.restriction.as_ref();
        } else if self.restriction.is_some() {
            (self.least, self.restriction) = (Amount::NONE, None);
        } else if production.restriction.is_none() {
            self.least.total = self.least.total.saturating_add(total);
        }
        self.most = self.most.plus(Amount::of(types, most.saturating_mul(times)));
    }
}

impl Scope<'_> {
    /// What a mana ability makes for the actor, leaving aside replacements and triggers.
    #[inline]
    pub(super) fn output_of(&self, ability: &'static Activated) -> Output {
        let work_out = || self.output_for(self.actor, &ability.body.modes[0].effect);
        ability.outline().printed.as_ref().map_or_else(work_out, |known| *known.get_or_init(work_out))
    }

    fn span_of(&self, palette: &Palette) -> (ManaTypes, u32, u32) {
        if let Some(types) = self.one_mana_of(palette, &mut Vec::new()) {
            let size = u32::from(!types.is_empty());
            return (types, size, size);
        }
        let options = self.palette(palette, &mut Vec::new());
        let (types, sizes) =
            (options.iter().fold(ManaTypes::EMPTY, |all, it| all | it.types()), options.iter().map(Mana::total));
        (types, sizes.clone().min().unwrap_or(0), sizes.max().unwrap_or(0))
    }

    pub(super) fn output_for(&self, player: PlayerId, effect: &'static Effect) -> Output {
        let mut output = Output::default();
        let harm = self.productions(effect, &mut false, &mut |who, production, is_color_open| {
            let times = self.amount(&production.amount);
            match &production.palette {
                _ if who != Some(player) => {}
                Palette::Named if is_color_open => {
                    output.add((ManaTypes::COLORS, 1, 1), times, production);
                    // The amount may depend on the color.
                    if !matches!(production.amount, Value::N(_)) {
                        output = Output { most: Amount::ENDLESS, ..Output::default() };
                    }
                    output.is_one_plain_mana = false;
                }
                palette => output.add(self.span_of(palette), times, production),
            }
        });
        Output { does_harm: harm > 0, ..output }
    }
}
