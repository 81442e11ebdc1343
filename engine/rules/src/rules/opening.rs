//! Starting a game from decks (103).

use super::asking::At;
use super::events::{Batch, How, Move, ProposedEvent};
use super::{Flow, Io};
use crate::interface::{Ask, Description, EventKind, PlayerId, Purpose};
use crate::language::{AbilityKind, Position};
use crate::state::{Context, Game, Thing, Things};
use crate::vocabulary::Zone;

const HAND_SIZE: u32 = 7;

impl Game {
    pub(crate) fn begin(&mut self, io: Io) -> Flow {
        self.progress.started = true;
        self.discard_index();
        if self.turn.number == 0 {
            self.open(io)?;
            self.advance(io)?;
        } else {
            self.publish(io, &mut [])?;
        }
        self.give_priority(io, self.turn.active)
    }

    /// All that comes before the first turn.
    pub(super) fn open(&mut self, io: Io) -> Flow {
        self.reveal_companions(io)?;
        self.deal_opening_hands(io)?;
        self.take_opening_actions(io)
    }

    /// 103.5: the London mulligan. Those still deciding declare in turn, and then all take it together.
    fn deal_opening_hands(&mut self, io: Io) -> Flow {
        let mut deciding = self.apnap();
        // 103.5c.
        let free = u32::from(self.players.len() > 2);
        for taken in 0u32.. {
            let owed = taken.saturating_sub(free);
            for &player in &deciding {
                self.draw_new_hand(io, player)?;
                let hand: Things = self.seat(player).hand.iter().map(|&id| self.refer(id).into()).collect();
                if owed > 0 {
                    let chosen = self.choose(io, At(player, None), Purpose::Bottom, &hand, (owed, owed))?;
                    // One at a time, so that the order in which they were chosen stands.
                    for card in chosen.into_iter().filter_map(Thing::object) {
                        self.perform_one(
                            io,
                            Move { position: Position::Bottom, ..Move::new(card, Zone::Library, How::Put, player) },
                            None,
                        )?;
                    }
                }
            }
            let mut again = smallvec::SmallVec::new();
            for &player in deciding.iter().filter(|_| owed < HAND_SIZE) {
                self.act_before_mulligan(io, player)?;
                if self.confirm(io, At(player, None), Ask::Mulligan)? {
                    self.report(None, |_| EventKind::Mulligan { player });
                    again.push(player);
                }
            }
            deciding = again;
            if deciding.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// 103.5b: the new hand may hold another such card.
    fn act_before_mulligan(&mut self, io: Io, player: PlayerId) -> Flow {
        let mut offered = Vec::new();
        loop {
            let offer = |&id| {
                self.chars(id).abilities().find_map(|held| match &held.ability.kind {
                    AbilityKind::BeforeMulligan(effect) if !offered.contains(&id) => Some((id, effect)),
                    _ => None,
                })
            };
            let Some((id, effect)) = self.seat(player).hand.iter().find_map(offer) else { return Ok(()) };
            offered.push(id);
            self.run(io, effect, &mut Context::new(Some(self.refer(id)), player))?;
        }
    }

    /// 103.6a, 103.6b.
    fn take_opening_actions(&mut self, io: Io) -> Flow {
        for player in self.apnap() {
            for id in self.seat(player).hand.clone() {
                let can_begin =
                    self.chars(id).abilities().any(|held| matches!(held.ability.kind, AbilityKind::OpeningHand));
                if can_begin && self.confirm(io, At(player, Some(id.into())), Ask::May(Description::BeginWith))? {
                    self.perform_one(io, Move::new(self.refer(id), Zone::Battlefield, How::Put, player), None)?;
                }
                let reveal = self.chars(id).abilities().find_map(|held| match &held.ability.kind {
                    AbilityKind::OpeningReveal(effect) => Some(effect),
                    _ => None,
                });
                if let Some(effect) = reveal {
                    self.run(io, effect, &mut Context::new(Some(self.refer(id)), player))?;
                }
            }
        }
        Ok(())
    }

    fn draw_new_hand(&mut self, io: Io, player: PlayerId) -> Flow {
        let back = |&id| {
            Move { position: Position::Shuffled, ..Move::new(self.refer(id), Zone::Library, How::Put, player) }.into()
        };
        let batch: Batch = self.seat(player).hand.iter().map(back).collect();
        if batch.is_empty() {
            self.shuffle(io, player, None)?
        } else {
            drop(self.perform(io, batch, None)?)
        }
        self.perform(io, (0..HAND_SIZE).map(|_| ProposedEvent::Draw(player).into()).collect(), None).map(drop)
    }
}
