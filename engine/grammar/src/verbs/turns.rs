//! Adding, skipping and ending parts of the game, and controlling a player for a turn.

use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::Parser;
use crate::words::Number;

const TURN_ADDED: &str = "added a turn";
const COMBAT_ADDED: &str = "added a combat phase";

fn repeat(times: Value, effect: Effect) -> Effect {
    if times == ONE { effect } else { Effect::Repeat(times, Box::new(effect)) }
}

impl Parser<'_> {
    pub(super) fn turn_instruction(&mut self) -> Option<Effect> {
        self.first(&[
            |p| p.pick(&[("end the turn", Effect::EndTheTurn), ("end the combat phase", Effect::EndTheCombatPhase)]),
            Self::extra_turn,
            Self::extra_phase,
            Self::skip,
            Self::control_player,
            Self::restart,
        ])
    }

    /// Lets "that turn" or "that combat" mean what a single instruction adds.
    fn adding(&mut self, how: &'static str, times: Value, effect: Effect) -> Option<Effect> {
        if times == ONE { Some(self.record(how, Noun::default(), effect)?.1) } else { Some(repeat(times, effect)) }
    }

    /// "That turn" or "that combat phase", as the condition that it is under way.
    pub fn added_part(&mut self) -> Option<Condition> {
        let how = self.pick(&[("that turn", TURN_ADDED), ("that combat phase?", COMBAT_ADDED)])?;
        let Value::Var(var) = self.outcome_amount(how)? else { return None };
        Some(Condition::Within(var))
    }

    /// "During that turn, damage can't be prevented", "Only Elves can attack during that combat phase".
    pub fn during_added_part(&mut self) -> Option<Effect> {
        let (ban, within, duration) = if let Some(within) = self.after("during", Self::added_part) {
            let [Continuous::Rule(Rule::Forbid(ban))] = &self.after(",", Self::rule_statement)?[..] else {
                return None;
            };
            (ban.clone(), within, Duration::Forever)
        } else {
            let allowed = self.after("only", Self::thing)?.filter()?;
            let within = self.after("can attack during", Self::added_part).filter(|_| !self.saw("turn", 1))?;
            (event(On::Attacks, !allowed), within, Duration::EndOfTurn)
        };
        Some(apply(forbid(Pattern { only: both([ban.only.clone(), within]), ..ban }), duration))
    }

    /// 500.7
    fn extra_turn(&mut self) -> Option<Effect> {
        let turns =
            self.verb("take").and_then(|()| self.number()).filter(|_| self.eat("extra turn|turns after this one"))?;
        let turns = self.for_each(turns);
        self.adding(TURN_ADDED, turns, Effect::ExtraTurn(self.actor()))
    }

    /// 500.8, 500.9: "After this phase, there is an additional combat phase".
    fn extra_phase(&mut self) -> Option<Effect> {
        let leading = self.eat("after this main|combat? phase ,");
        // 505.1: "this main phase" needs one, so the effect does nothing in another phase.
        let needs_main = leading && self.saw("main", 3);
        let times = self.after("there is|'s|are", Self::number).filter(|_| self.eat("additional"))?;
        if !leading && self.eat("end step after this step") {
            return Some(repeat(times, Effect::Extra(TurnPart::Step(Step::End))));
        }
        let is_combat = self.says_rather_than("combat phase|phases", "beginning phase|phases")?;
        require(leading || self.eat("after this phase"))?;
        let part = match is_combat {
            true if self.eat(",? followed by an additional main phase") => TurnPart::CombatAndMainPhase,
            true => TurnPart::CombatPhase,
            false => TurnPart::BeginningPhase,
        };
        let in_main = either([Step::Main1, Step::Main2].map(|step| Condition::During(step, step)));
        let extra = if needs_main { when(in_main, Effect::Extra(part)) } else { Effect::Extra(part) };
        if is_combat { self.adding(COMBAT_ADDED, times, extra) } else { Some(repeat(times, extra)) }
    }

    /// 500.10, 500.10a: "You get an additional upkeep step after this phase", which needs it to be your turn.
    pub(super) fn additional_upkeep(&mut self) -> Option<Effect> {
        let times = self.number().filter(|_| self.eat("additional upkeep step|steps after this"))?;
        let part = self.pick(&[("step", TurnPart::Step(Step::Upkeep)), ("phase", TurnPart::UpkeepAlone)])?;
        Some(when(Condition::Is(self.actor(), Filter::Status(Status::Active)), repeat(times, Effect::Extra(part))))
    }

    /// 614.10
    fn skip(&mut self) -> Option<Effect> {
        self.verb("skip")?;
        let turns = |p: &mut Self| Some(p.attempt(Self::number).unwrap_or(ONE)).filter(|_| p.eat("turn|turns"));
        if let Some(turns) = self.after("your|their next", turns) {
            return Some(repeat(turns, Effect::SkipTurn(self.actor())));
        }
        let steps = [("draw step", Step::Draw), ("untap step", Step::Untap), ("combat phase", Step::BeginCombat)];
        let every = self.eat("all combat phases of your|their next turn");
        let (step, only, duration) = if every {
            (Step::BeginCombat, Condition::Always, Duration::DuringNextTurn)
        } else if let Some(step) = self.after("the", |p| p.pick(&steps)) {
            (step, self.after("of", Self::added_part)?, Duration::Forever)
        } else {
            let is_next = self.says_rather_than("your|their next", "your|their")?;
            let (step, this_turn) = (self.pick(&steps)?, self.eat("this turn"));
            require(is_next || this_turn)?;
            (step, Condition::Always, if this_turn { Duration::EndOfTurn } else { Duration::Forever })
        };
        let on = Pattern { only, ..player_event(On::Begins(step), is(self.actor())) };
        let then = if step == Step::BeginCombat { Effect::SkipCombat } else { Effect::Nothing };
        let skip = Continuous::Replace(Replacement { on, then, once: !every, ..Replacement::default() });
        Some(self.start_effects(vec![skip], &duration))
    }

    /// 723.1: "Control target player during that player's next turn".
    pub(super) fn control_player(&mut self) -> Option<Effect> {
        require(!self.context.other_actor && self.eat("control of?"))?;
        let player = self.player().filter(Thing::is_single)?.select;
        require(self.eat_any(&["during that player 's next turn", "during their next turn"]))?;
        let control =
            apply(Continuous::Rule(Rule::ControlsPlayers(Filter::Is(Select::Actor))), Duration::DuringNextTurn);
        if !self.eat(". after that turn , that player takes an extra turn") {
            return Some(each(player, control));
        }
        // The extra turn is added as the other begins, so that it follows that one however many are skipped.
        let (var, controlled) = self.variable()?;
        let begins = player_event(On::BeginsTurn, Filter::Is(controlled.clone()));
        let follow_up = Triggered { at_once: true, ..trigger(begins, Effect::ExtraTurn(controlled.clone())) };
        Some(sequence([bind(var, Effect::Pick(player)), each(controlled, control), next_time(follow_up)]))
    }

    /// 727.5
    fn restart(&mut self) -> Option<Effect> {
        let exempt = self.after("restart the game , leaving in exile", Self::thing)?;
        require(exempt.noun.zone == Some(Zone::Exile))?;
        let (noun, exempt) = (exempt.noun, exempt.settled()?);
        let (var, effect) = self.record("left", noun, Effect::Restart(exempt))?;
        self.cursor.clause += 1;
        self.mention(Select::Var(var), noun, Number::Many);
        Some(effect)
    }
}
