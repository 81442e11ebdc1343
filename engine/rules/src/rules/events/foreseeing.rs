//! Proposed events as patterns see them.

use super::{Deed, Move, Shuffle};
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
            | Deed::Shuffle(Shuffle { owner: player, .. })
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
    #[inline(always)]
    pub(super) fn foresee(&self, deed: &Deed, cause: Option<Ref>) -> Option<Happening> {
        let about = |on, what: Thing| Happening::new(on, self.controller_of(what).unwrap_or(self.turn.active), what);
        Some(match *deed {
            Deed::Move(ref change) => self.foresee_move(change, cause),
            Deed::Destroy { what, .. } => about(On::Destroyed, what.into()),
            Deed::Draw(player) => Happening::by(On::Draws, player),
            Deed::Create { count, ref mold } => Happening::by(On::CreatesTokens, mold.owner).of(count),
            Deed::Damage { source, to, amount, combat } => {
                let dealer = self.facts(source).object.controller;
                Happening::new(On::Damage { combat: Some(combat) }, dealer, to).with(source).of(amount)
            }
            Deed::GainLife { player, amount, source } => {
                Happening { subject: source.map(Thing::from), ..Happening::by(On::GainsLife, player).of(amount) }
            }
            Deed::LoseLife { player, amount } => Happening::by(On::LosesLife, player).of(amount),
            Deed::PutCounters { on, kind, amount, by } => {
                let other = cause.filter(|_| !self.progress.paying).map(Thing::from);
                Happening { other, ..Happening::new(On::CountersPut(Some(kind)), by, on).of(amount) }
            }
            Deed::RemoveCounters { on, kind, amount } => about(On::CountersRemoved(Some(kind)), on).of(amount),
            Deed::Tap(what) => about(On::Taps, what.into()),
            Deed::Untap(what) => about(On::Untaps, what.into()),
            Deed::AddMana { player, mana, tapped, .. } => Happening {
                mana: mana.types(),
                ..Happening::new(On::TappedForMana(None), player, tapped?).of(mana.total())
            },
            Deed::Shuffle(_) => return None,
            Deed::LoseGame { player, .. } => Happening::by(On::LosesGame, player),
        })
    }

    #[inline(always)]
    pub(super) fn foresee_move(&self, change: &Move, cause: Option<Ref>) -> Happening {
        let object = &self[change.what.id];
        let arrival = change.arrival.as_ref().filter(|_| change.to == Zone::Battlefield);
        let on = On::Moves { from: object.zone.into_iter().collect(), to: change.to.into() };
        let player = arrival.map_or(object.controller, |arrival| arrival.controller);
        Happening { other: cause.map(Thing::from), ..Happening::new(on, player, change.what) }
    }
}
