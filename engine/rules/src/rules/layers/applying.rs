//! Applying one layer of one effect to its objects.

use super::tallies::Tallies;
use super::{Applying, Layer, Layered, Source, limiting};
use crate::Keyword;
use crate::card::{Grant, Held, Key};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{AbilityKind, Change, Node};
use crate::query::Scope;
use crate::state::{AbilityTag, Game, LastingEffect, Reads, Ref};
use crate::vocabulary::Zone;
use std::cell::Cell;
use std::num::NonZeroU32;

impl Game {
    pub(super) fn apply_effect(&mut self, effect: &Applying, layer: Layer, reads: &Cell<Reads>, tallies: &mut Tallies) {
        let Some(affected) = effect.affected.as_deref().filter(|affected| !affected.is_empty()) else { return };
        let is_bare =
            |change: &Change| !matches!(change, Change::Grant(it) if !matches!(it.kind, AbilityKind::Keyword));
        let (by, color) = match effect.origin {
            _ if layer != Layer::Ability || effect.changes.iter().all(is_bare) => (None, None),
            Source::Static { of, held, .. } => (Some(of), self.scope_held(of, held).named_color()),
            Source::Lasting(place) => {
                let context = &self.lasting[place].context;
                (context.this, self.scope(context).named_color())
            }
            Source::KeywordCounter => (None, None),
        };
        let grant = Grant { by, timestamp: effect.timestamp, lent: None, color };
        for (place, change) in effect.changes.iter().enumerate().filter(|(_, change)| change.layer() == layer) {
            self.track(Node::Change(change), || true);
            let mut lent = None;
            for &id in affected {
                let input = match effect.origin {
                    Source::Static { of, held, .. } => {
                        change.printed_input().unwrap_or_else(|| self.input_for(id, (of, held), change, reads, tallies))
                    }
                    Source::Lasting(lasting) => match &self.lasting[lasting].effect {
                        LastingEffect::Modify { fixed, .. } => fixed[place],
                        _ => [0; 2],
                    },
                    Source::KeywordCounter => [0; 2],
                };
                if change.lenders().is_some()
                    && let Source::Static { of, held, .. } = effect.origin
                {
                    let scope = Scope { probe: Some(reads), ..self.scope_held(of, held) };
                    let lent = lent.get_or_insert_with(|| lent_by(&scope, change));
                    // 602.5c: each lender's ability is one of its own, with its own limits.
                    for &mut (lender, held) in lent {
                        let grant = Some(Grant { lent: NonZeroU32::new(lender.stamp), ..grant });
                        self.derive(id).grant(Held { grant, ..held });
                    }
                } else if let (Change::CreatureTypesOf(_), Ok(model)) = (change, u32::try_from(input[0])) {
                    reads.set(reads.get() | Reads::TYPES | Reads::ANYWHERE);
                    let subtypes = self.chars(ObjectId(model)).subtypes;
                    self.derive(id).take_creature_types(subtypes);
                } else if let (Change::LoseThisAbility, Source::Lasting(place)) = (change, effect.origin) {
                    if let Key::Ability { address, .. } = self.lasting[place].context.key {
                        self.derive(id).lose_where(|ability| std::ptr::from_ref(ability).addr() == address);
                    }
                } else if layer != Layer::Control {
                    change.apply(self.derive(id), input, grant);
                } else if let Some(player) = u8::try_from(input[0]).ok().map(PlayerId).filter(|&p| !self.seat(p).lost) {
                    self.derive_controller(id, player);
                }
            }
        }
    }

    /// What a change of a static ability comes to for one object.
    pub(super) fn input_for(
        &self,
        id: ObjectId,
        (of, held): (Ref, Held),
        change: &'static Change,
        reads: &Cell<Reads>,
        tallies: &mut Tallies,
    ) -> [i32; 2] {
        let scope = Scope { probe: Some(reads), ..self.scope_held(of, held).about(self.refer(id)) };
        let mut input = || match change {
            Change::SetPower(value) | Change::SetToughness(value) => [tallies.value(&scope, value), 0],
            Change::Pump(power, toughness) => [tallies.value(&scope, power), tallies.value(&scope, toughness)],
            _ => change.input(&scope),
        };
        let is_card_size = change.layer() >= Layer::SetSize && self[id].zone != Some(Zone::Battlefield);
        if is_card_size { self.work_out_size(id, input) } else { input() }
    }
}

/// The abilities that a change takes from other objects, as those have them now.
pub(crate) fn lent_by(scope: &Scope<'_>, change: &Change) -> Vec<(Ref, Held)> {
    let Some(lenders) = change.lenders() else {
        return Vec::new();
    };
    let is_lent = |held: &Held| match change {
        Change::GainVariantsOf(Keyword::Hexproof, _) if held.ability.keyword == Some(Keyword::HexproofFrom) => true,
        Change::GainVariantsOf(keyword, _) => held.ability.keywords().any(|own| own == *keyword),
        Change::GainAbilitiesOf(class, ..) => AbilityTag::of(held.ability).is_some_and(|tag| tag.is(*class)),
        _ => matches!(held.ability.kind, AbilityKind::Activated(_)),
    };
    let as_lent = |held: Held| match change {
        Change::GainAbilitiesOf(.., Some(period)) => Held { ability: limiting::once_in(*period, held.ability), ..held },
        _ => held,
    };
    let of =
        |lender: Ref| scope.game.chars(lender.id).abilities().filter(is_lent).map(move |held| (lender, as_lent(held)));
    // 401.5: the next card of a library lends nothing until it is revealed.
    let is_seen = |it: &Ref| scope.game[it.id].zone != Some(Zone::Library) || !scope.game.is_casting_from_library();
    scope.objects(lenders).into_iter().filter(is_seen).flat_map(of).collect()
}
