//! Instructions that add, skip or end turns, phases and steps (500.7 to 500.11, 724).

use crate::interface::{PlayerId, Transition};
use crate::language::{Select, TurnPart};
use crate::rules::events::{How, Move};
use crate::rules::{Flow, Io};
use crate::state::{Addition, Context, Done, Game};
use crate::vocabulary::{Step, Zone};

impl Game {
    fn next_addition(&mut self) -> Addition {
        self.turn.additions.latest += 1;
        self.turn.additions.latest
    }

    /// 805.8: the primary player of each team that one of these players is on.
    fn teams_of(&self, cx: &Context, who: &Select) -> Vec<PlayerId> {
        let mut teams: Vec<_> = self.scope(cx).players(who).into_iter().map(|player| self.primary(player)).collect();
        teams.dedup();
        teams
    }

    /// 500.7.
    pub(super) fn give_extra_turns(&mut self, cx: &Context, who: &Select) -> Done {
        let addition = self.next_addition();
        for player in self.teams_of(cx, who) {
            self.turn.extra.push((player, addition));
            self.report_change(cx.this, player.into(), Transition::GetsExtraTurn);
        }
        Done::amount(addition.cast_signed())
    }

    /// 614.10.
    pub(super) fn skip_turns(&mut self, cx: &Context, who: &Select) {
        for player in self.teams_of(cx, who) {
            self.turn.skipping.push(player);
            self.report_change(cx.this, player.into(), Transition::WillSkipTurn);
        }
    }

    pub(crate) fn skip_combat(&mut self) {
        while self.turn.remaining.pop().is_some_and(|step| step != Step::EndCombat) {}
    }

    /// How many of the steps to come belong to this phase.
    fn rest_of_phase(&self) -> usize {
        let mut last = self.turn.step;
        let goes_on = |&&next: &&Step| {
            let is_same_phase = (last < Step::Main1 && next < Step::Main1)
                || (last.is_combat() && next.is_combat())
                || last >= Step::End;
            is_same_phase && next >= std::mem::replace(&mut last, next)
        };
        self.turn.remaining.iter().rev().take_while(goes_on).count()
    }

    /// 500.8 to 500.10: what was added last comes first.
    pub(super) fn add_to_turn(&mut self, cx: &Context, part: TurnPart) -> Done {
        let (first, last, how) = match part {
            TurnPart::CombatPhase => (Step::BeginCombat, Step::EndCombat, Transition::GetsExtraCombat),
            TurnPart::CombatAndMainPhase => (Step::BeginCombat, Step::Main2, Transition::GetsExtraCombat),
            TurnPart::BeginningPhase => (Step::Untap, Step::Draw, Transition::GetsExtraBeginning),
            TurnPart::UpkeepAlone => (Step::Upkeep, Step::Upkeep, Transition::GetsExtraStep),
            TurnPart::Step(step) => (step, step, Transition::GetsExtraStep),
        };
        let before_it = if matches!(part, TurnPart::Step(_)) { 0 } else { self.rest_of_phase() };
        let place = self.turn.remaining.len() - before_it;
        let steps: Vec<_> = Self::steps_after(first).filter(|step| *step <= last).chain([first]).collect();
        self.turn.remaining.insert_from_slice(place, &steps);
        let addition = self.next_addition();
        if first == Step::BeginCombat {
            self.turn.additions.combats.push((place + steps.len() - 1, addition));
        }
        self.report_change(cx.this, self.turn.active.into(), how);
        Done::amount(addition.cast_signed())
    }

    /// 724.1.
    pub(super) fn end_the_turn(&mut self, io: Io, cx: &mut Context) -> Flow {
        self.report_change(cx.this, self.turn.active.into(), Transition::HasTurnEnded);
        self.cut_short(io, cx)?;
        self.turn.remaining = smallvec::smallvec![Step::Cleanup];
        Ok(())
    }

    /// 724.2.
    pub(super) fn end_the_combat_phase(&mut self, io: Io, cx: &mut Context) -> Flow<Done> {
        if !self.turn.step.is_combat() {
            return Ok(Done::default());
        }
        self.report_change(cx.this, self.turn.active.into(), Transition::HasCombatEnded);
        self.cut_short(io, cx)?;
        self.turn.remaining.truncate(self.turn.remaining.len() - self.rest_of_phase());
        Ok(Done::carried_out())
    }

    /// Empties the stack, and nobody gets priority again in this step. Combat ends once the resolution is over.
    fn cut_short(&mut self, io: Io, cx: &mut Context) -> Flow {
        self.waiting.clear();
        self.stack.retain(|item| item.id.object().is_some());
        let spells = self.stack.iter().filter_map(|item| item.id.object());
        let batch = spells.map(|spell| Move::new(spell, Zone::Exile, How::Put, cx.you).into()).collect();
        self.perform_for(io, batch, cx)?;
        self.turn.is_ending = true;
        Ok(())
    }
}
