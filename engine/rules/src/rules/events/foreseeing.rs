//! Proposed events as patterns see them.

use super::{Move, ProposedEvent, Shuffle};
use crate::interface::PlayerId;
use crate::language::On;
use crate::state::{Game, Happening, Ref, Thing};
use crate::vocabulary::Zone;

impl Game {
    pub(super) fn affected(&self, proposed: &ProposedEvent) -> Thing {
        match *proposed {
            ProposedEvent::Move(Move { what, .. })
            | ProposedEvent::Destroy { what, .. }
            | ProposedEvent::Tap(what, _)
            | ProposedEvent::Untap(what) => what.into(),
            ProposedEvent::Damage { to: on, .. }
            | ProposedEvent::PutCounters { on, .. }
            | ProposedEvent::RemoveCounters { on, .. } => on,
            ProposedEvent::Create(ref creation) => creation.owner.into(),
            ProposedEvent::Draw(player)
            | ProposedEvent::Shuffle(Shuffle { owner: player, .. })
            | ProposedEvent::GainLife { player, .. }
            | ProposedEvent::LoseLife { player, .. }
            | ProposedEvent::AddMana { player, .. }
            | ProposedEvent::LoseGame { player, .. } => player.into(),
        }
    }

    pub(super) fn affected_player(&self, proposed: &ProposedEvent) -> PlayerId {
        match proposed {
            ProposedEvent::Move(Move { arrival: Some(arrival), to: Zone::Battlefield, .. }) => arrival.controller,
            _ => self.controller_of(self.affected(proposed)).unwrap_or(self.turn.active),
        }
    }

    /// The event as patterns see it before it happens.
    #[inline(always)]
    pub(super) fn foresee(&self, proposed: &ProposedEvent, cause: Option<Ref>) -> Option<Happening> {
        let about = |on, what: Thing| Happening::new(on, self.controller_of(what).unwrap_or(self.turn.active), what);
        Some(match *proposed {
            ProposedEvent::Move(ref change) => self.foresee_move(change, cause),
            ProposedEvent::Destroy { what, .. } => about(On::Destroyed, what.into()),
            ProposedEvent::Draw(player) => Happening::by(On::Draws, player),
            ProposedEvent::Create(ref creation) => {
                Happening::by(On::CreatesTokens, creation.owner).of(creation.count())
            }
            ProposedEvent::Damage { source, to, amount, combat } => {
                let dealer = self.facts(source).object.controller;
                Happening::new(On::Damage { combat: Some(combat) }, dealer, to).with(source).of(amount)
            }
            ProposedEvent::GainLife { player, amount, source } => {
                Happening { subject: source.map(Thing::from), ..Happening::by(On::GainsLife, player).of(amount) }
            }
            ProposedEvent::LoseLife { player, amount } => Happening::by(On::LosesLife, player).of(amount),
            ProposedEvent::PutCounters { on, kind, amount, by } => {
                let other = cause.filter(|_| !self.progress.paying).map(Thing::from);
                Happening { other, ..Happening::new(On::CountersPut(Some(kind)), by, on).of(amount) }
            }
            ProposedEvent::RemoveCounters { on, kind, amount } => about(On::CountersRemoved(Some(kind)), on).of(amount),
            ProposedEvent::Tap(what, by) => Happening { other: by.map(Thing::from), ..about(On::Taps, what.into()) },
            ProposedEvent::Untap(what) => about(On::Untaps, what.into()),
            ProposedEvent::AddMana { player, mana, tapped, .. } => Happening {
                mana: mana.types(),
                ..Happening::new(On::TappedForMana(None), player, tapped?).of(mana.total())
            },
            ProposedEvent::Shuffle(_) => return None,
            ProposedEvent::LoseGame { player, .. } => Happening::by(On::LosesGame, player),
        })
    }

    #[inline(always)]
    pub(super) fn foresee_move(&self, change: &Move, cause: Option<Ref>) -> Happening {
        let object = &self[change.what.id];
        let arrival = change.arrival.as_ref().filter(|_| change.to == Zone::Battlefield);
        let on =
            On::Moves { from: object.zone.into_iter().collect(), to: change.token_goes_to.unwrap_or(change.to).into() };
        let player = arrival.map_or(object.controller, |arrival| arrival.controller);
        Happening { other: cause.map(Thing::from), mover: Some(change.by), ..Happening::new(on, player, change.what) }
    }
}
