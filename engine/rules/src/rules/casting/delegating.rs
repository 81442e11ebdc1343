//! Targets that another player than the controller chooses (601.7, 602.3), or chance. Each group of such a spell or
//! ability has one target, which depends on no other.

use super::announcing::{Announcement, Fixed, let_stand, unless_illegal};
use super::targets::need_targets;
use crate::Random;
use crate::interface::{Answer, Ask, Cause, PlayerId, Purpose, TargetGroup};
use crate::language::{Target, Whose};
use crate::rules::asking::{At, entities};
use crate::rules::{Flow, Io, Why, need};
use crate::state::{Picks, Thing, Things, one};

/// A group of targets, by the places of its mode among the picks and of itself in that.
#[derive(Clone, Copy)]
struct Slot {
    pick: usize,
    group: usize,
    spec: &'static Target,
}

impl Announcement<'_> {
    /// 601.7b: the controller chooses first.
    pub(super) fn announce_shared_targets(&self, io: Io, modes: &[u8], x: u32) -> Flow<Picks> {
        let fixed = Fixed { modes: Some(modes), x: Some(x) };
        let mut picks = unless_illegal(self.payable_targets(modes, x)).map_err(|why| self.halt(fixed, why))??;
        let slots = modes.iter().enumerate().flat_map(|(pick, &mode)| {
            self.specs(mode).iter().enumerate().map(move |(group, spec)| Slot { pick, group, spec })
        });
        let (own, others): (Vec<_>, Vec<_>) = slots.partition(|slot| slot.spec.by.is_none() && !slot.spec.random);
        if !own.is_empty() {
            picks = self.fill(io, self.scope.you, &own, x, &picks)?;
        }
        for slot in others {
            if slot.spec.random {
                picks[slot.pick].targets[slot.group] = self.draw_lots(io, self.options_of(self.scope.you, slot, x))?;
                continue;
            }
            let chooser = self.chooser_of(io, slot, x)?;
            picks = self.fill(io, chooser, &[slot], x, &picks)?;
        }
        picks.iter_mut().for_each(|pick| self.note_players(pick));
        Ok(picks)
    }

    fn options_of(&self, chooser: PlayerId, slot: Slot, x: u32) -> Things {
        let mut options = self.bound(x, &[], |scope| self.options(scope, slot.spec));
        options.retain(|it| {
            slot.spec.whose != Some(Whose::Chooser) || self.scope.game.controller_of(*it) == Some(chooser)
        });
        options
    }

    /// One of the options at random. An announcement changes nothing, so it draws on a generator that the game's own and
    /// the time give.
    fn draw_lots(&self, io: Io, options: Things) -> Flow<Things> {
        let game = self.scope.game;
        let mut random = Random::new(game.random.clone().below(u32::MAX).into(), game.progress.clock.into());
        let drawn = one(options[random.below(options.len() as u32) as usize]);
        game.ask_for_luck(io, self.at(), options, drawn)
    }

    /// 601.7a, 800.4g.
    fn chooser_of(&self, io: Io, slot: Slot, x: u32) -> Flow<PlayerId> {
        let game = self.scope.game;
        let mut players = slot.spec.by.as_ref().map(|by| self.scope.players(by)).unwrap_or_default();
        if players.is_empty() {
            players.extend(game.apnap().into_iter().filter(|&it| !game.same_team(it, self.scope.you)));
        }
        let able: Things =
            players.into_iter().filter(|&it| !self.options_of(it, slot, x).is_empty()).map(Thing::from).collect();
        Ok(game.choose_one(io, self.at(), Purpose::Effect, &able)?.and_then(Thing::player).unwrap_or(self.scope.you))
    }

    /// Has one player choose the targets of these groups, in place of those that a search found.
    fn fill(&self, io: Io, chooser: PlayerId, slots: &[Slot], x: u32, found: &Picks) -> Flow<Picks> {
        let game = self.scope.game;
        let options: Vec<_> = slots.iter().map(|&slot| self.options_of(chooser, slot, x)).collect();
        let with = |targets: &[Thing]| {
            let mut picks = found.clone();
            slots.iter().zip(targets).for_each(|(slot, &target)| picks[slot.pick].targets[slot.group] = one(target));
            let_stand(self.affords(x, &picks)).map(|()| picks)
        };
        let kept = |slot: &Slot| found[slot.pick].targets[slot.group].first().copied();
        let default = |(slot, options): (&Slot, &Things)| {
            kept(slot).filter(|it| options.contains(it)).or(options.first().copied())
        };
        let first: Things = slots.iter().zip(&options).filter_map(default).collect();
        let judge = |answer: &Answer| -> Result<Picks, Why> {
            let named = match answer {
                Answer::Auto => return with(&first),
                Answer::Targets(named) => named,
                _ => return Err(Cause::WrongKindOfAnswer.into()),
            };
            need(named.len() <= slots.len(), Cause::TooManyGroupsOfTargets)?;
            let mut targets = Things::new();
            for (place, (slot, options)) in slots.iter().zip(&options).enumerate() {
                let group = named.get(place).map_or(&[][..], Vec::as_slice);
                need_targets((1, 1), group.len())?;
                let target = self.bound(x, &[], |scope| {
                    self.legal_target(scope, slot.spec, group[0])
                        .ok_or_else(|| self.explain_target(scope, slot.spec, group[0]))
                })?;
                need(options.contains(&target), Why::from(Cause::TargetsOfWrongPlayers).with(group[0]))?;
                targets.push(target);
            }
            with(&targets)
        };
        let say = |picks: &Picks| {
            Answer::Targets(slots.iter().map(|it| entities(&picks[it.pick].targets[it.group])).collect())
        };
        let groups = options.iter().map(|options| TargetGroup { min: 1, max: 1, options: entities(options) }).collect();
        let forced = options
            .iter()
            .all(|it| game.all_alike(it))
            .then(|| Answer::Targets(first.iter().map(|it| vec![it.entity()]).collect()));
        game.ask(io, At(chooser, self.at().1), (Ask::Targets(groups), forced), judge, say)
    }
}
