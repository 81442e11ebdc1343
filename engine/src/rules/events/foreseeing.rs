//! Proposed events as patterns see them.

use super::{Deed, Move};
use crate::interface::PlayerId;
use crate::language::On;
use crate::state::{Game, Happening, Ref, Thing};
use crate::vocabulary::Zone;

impl Game {
    pub(super) fn affected(&self, deed: &Deed) -> Thing {
        match *deed {
            Deed::Move(Move { what, .. }) | Deed::Destroy { what, .. } | Deed::Tap(what) | Deed::Untap(what) => {
                what.into()
            }
            Deed::Damage { to: on, .. } | Deed::PutCounters { on, .. } | Deed::RemoveCounters { on, .. } => on,
            Deed::Create { ref mold, .. } => mold.owner.into(),
            Deed::Draw(player)
            | Deed::GainLife { player, .. }
            | Deed::LoseLife { player, .. }
            | Deed::AddMana { player, .. }
            | Deed::LoseGame { player, .. } => player.into(),
        }
    }

    pub(super) fn affected_player(&self, deed: &Deed) -> PlayerId {
        match deed {
            Deed::Move(Move { arrival: Some(arrival), to: Zone::Battlefield, .. }) => arrival.controller,
            _ => self.controller_of(self.affected(deed)).unwrap_or(self.turn.active),
        }
    }

    /// The event as patterns see it before it happens.
    pub(super) fn foresee(&self, deed: &Deed, cause: Option<Ref>) -> Option<Happening> {
        let (player, subject) = (self.affected_player(deed), self.affected(deed));
        let about = |on| Happening::new(on, player, subject);
        Some(match *deed {
            Deed::Move(Move { what, to, .. }) => {
                let from = self[what.id].zone.into_iter().collect();
                Happening { other: cause.map(Thing::from), ..about(On::Moves { from, to: to.into() }) }
            }
            Deed::Destroy { .. } => about(On::Destroyed),
            Deed::Draw(_) => Happening::by(On::Draws, player),
            Deed::Create { count, .. } => Happening::by(On::CreatesTokens, player).of(count),
            Deed::Damage { source, to, amount, combat } => {
                let dealer = self.facts(source).object.controller;
                Happening::new(On::Damage { combat: Some(combat) }, dealer, to).with(source).of(amount)
            }
            Deed::GainLife { amount, source, .. } => {
                Happening { subject: source.map(Thing::from), ..Happening::by(On::GainsLife, player).of(amount) }
            }
            Deed::LoseLife { amount, .. } => Happening::by(On::LosesLife, player).of(amount),
            Deed::PutCounters { on, kind, amount, by } => {
                let other = cause.filter(|_| !self.progress.paying).map(Thing::from);
                Happening { other, ..Happening::new(On::CountersPut(Some(kind)), by, on).of(amount) }
            }
            Deed::RemoveCounters { kind, amount, .. } => about(On::CountersRemoved(Some(kind))).of(amount),
            Deed::Tap(_) => about(On::Taps),
            Deed::Untap(_) => about(On::Untaps),
            Deed::AddMana { mana, tapped, .. } => Happening {
                mana: mana.types(),
                ..Happening::new(On::TappedForMana(None), player, tapped?).of(mana.total())
            },
            Deed::LoseGame { .. } => Happening::by(On::LosesGame, player),
        })
    }
}
