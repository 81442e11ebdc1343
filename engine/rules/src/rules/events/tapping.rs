//! Tapping and untapping, which are most of a game's events. They take the same steps as any other, but need no batch
//! unless some effect may modify them.

use super::{Aftermath, Batch, ProposedEvent};
use crate::card::Has;
use crate::interface::{ObjectId, PlayerId};
use crate::language::On;
use crate::rules::{Flow, Io};
use crate::state::{Game, Reads, Ref};
use crate::vocabulary::Mana;

impl Game {
    /// Taps or untaps some permanents at once.
    #[inline(always)]
    pub(crate) fn turn_all(&mut self, io: Io, permanents: &[Ref], proposed: impl Fn(Ref) -> ProposedEvent) -> Flow {
        if permanents.is_empty() {
            return Ok(());
        }
        let mut is_modified = false;
        for &what in permanents {
            is_modified |= self.may_be_modified(&proposed(what));
        }
        if is_modified {
            return self.enact(io, &mut permanents.iter().map(|&what| proposed(what).into()).collect(), None);
        }
        self.work(permanents.len() as u32)?;
        let mut after = Aftermath::new(None);
        for &what in permanents {
            self.commit_unmodified(proposed(what), &mut after);
        }
        self.publish_seen(io, &mut after.events, &mut after.sightings)
    }

    /// Taps a permanent, and adds its mana as part of the same event.
    #[inline(never)]
    pub(crate) fn tap_and_add(&mut self, io: Io, source: Ref, player: PlayerId, mana: Mana) -> Flow {
        let add = || ProposedEvent::AddMana { player, mana, production: None, tapped: Some(source) };
        if self.may_be_modified(&add()) {
            return self.enact(
                io,
                &mut Batch::from_iter([ProposedEvent::Tap(source, None).into(), add().into()]),
                Some(source),
            );
        }
        self.work(2)?;
        let mut after = Aftermath::new(Some(source));
        self.commit_unmodified(ProposedEvent::Tap(source, None), &mut after);
        self.commit_unmodified(add(), &mut after);
        self.publish_seen(io, &mut after.events, &mut after.sightings)
    }

    /// Whether tapping for mana sets nothing off, so that it makes no difference if it is all done at once.
    #[inline]
    pub(crate) fn is_tapping_unobserved(&self) -> bool {
        let (index, kinds) = (&self.index, On::Taps.kinds() | On::AddsMana.kinds());
        (index.watched.all & (kinds | On::Activates.kinds())) | ((index.replaces | index.forbids) & kinds) == 0
            && !index.reads.intersects(Reads::TAPPED | Reads::STATE | Reads::of_events(kinds))
            && !(index.stale || index.state_triggers)
    }

    /// [`Game::tap_and_add`] for each of some permanents, where [`Game::is_tapping_unobserved`].
    #[inline]
    pub(crate) fn tap_all_and_add(
        &mut self,
        io: Io,
        player: PlayerId,
        sources: impl Iterator<Item = (ObjectId, Mana)>,
    ) -> Flow {
        let mut after = Aftermath::new(None);
        for (id, mana) in sources {
            let source = self.refer(id);
            self.work(2)?;
            after.cause = Some(source);
            self.commit_unmodified(ProposedEvent::Tap(source, None), &mut after);
            self.commit_unmodified(
                ProposedEvent::AddMana { player, mana, production: None, tapped: Some(source) },
                &mut after,
            );
        }
        self.publish_seen(io, &mut after.events, &mut after.sightings)
    }

    /// 704.5m: an Aura may enchant only what is tapped, or only what is untapped.
    #[inline]
    pub(super) fn recheck_attachments_of(&mut self, host: Ref) {
        if !self.index.ever_has.contains(Has::FUSSY_ENCHANT) {
            return;
        }
        let is_fussy = |aura| self.chars(aura).roles.has.contains(Has::FUSSY_ENCHANT);
        let bears_any = self.attached_to(host.into()).any(is_fussy);
        self.progress.unchecked |= bears_any;
    }

    #[inline(always)]
    fn commit_unmodified(&mut self, proposed: ProposedEvent, after: &mut Aftermath) {
        if self.is_possible(&proposed) {
            self.commit_plain(&proposed.into(), after);
        }
    }
}
