//! The parts of the turn: "at the beginning of your upkeep", "during combat".

use super::Event;
use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    fn step(&mut self) -> Option<Step> {
        self.pick(&[
            ("upkeep|upkeeps step?", Step::Upkeep),
            ("draw step", Step::Draw),
            ("first|precombat main phase", Step::Main1),
            ("postcombat main phase|phases", Step::Main2),
            ("combat", Step::BeginCombat),
            ("declare attackers step", Step::DeclareAttackers),
            ("declare blockers step", Step::DeclareBlockers),
            ("end step|steps", Step::End),
            ("cleanup step", Step::Cleanup),
            ("untap step", Step::Untap),
        ])
    }

    /// Whose turn it is, before the name of a step.
    fn whose_turn(&mut self) -> Option<Filter> {
        self.pick(&[
            ("each of your", Filter::You),
            ("each player 's", Filter::Any),
            ("each|an opponent 's", Filter::Opponent),
            ("each other player 's", and([Filter::Player, !Filter::You])),
        ])
        .or_else(|| self.after("each of", |p| p.aside(Self::possessive_filter)))
        .or_else(|| self.attempt(|p| p.aside(Self::possessive_filter)))
        .or_else(|| self.eat("each|the").then_some(Filter::Any))
    }

    /// What follows "at" in a triggered ability.
    pub fn step_event(&mut self) -> Option<Event> {
        if self.eat("the beginning of your second main phase") {
            // Any later main phase is the same step, but not the second (505.1b).
            let main = player_event(On::Begins(Step::Main2), Filter::You);
            let only = !at_least(Value::TimesBefore(Box::new(main.clone())), 1);
            self.cursor.clause += 1;
            return Some(Event { patterns: vec![Pattern { only, ..main }], ..Event::default() });
        }
        if self.eat("the beginning of each of your main phases") {
            self.cursor.clause += 1;
            return Some(Event { patterns: your_main_phases(), ..Event::default() });
        }
        if self.eat("the end of the first combat phase on your turn") {
            self.cursor.clause += 1;
            let on = Pattern { only: first_combat(), ..player_event(On::Begins(Step::EndCombat), Filter::You) };
            return Some(Event { patterns: vec![on], ..Event::default() });
        }
        let mut only = Condition::Always;
        let (step, player) = if self.eat("the? end of combat") {
            (Step::EndCombat, if self.eat("on your turn") { Filter::You } else { Filter::Any })
        } else {
            self.expect("the beginning of")?;
            if self.eat("combat on") {
                (Step::BeginCombat, self.whose_turn().filter(|_| self.eat("turn"))?)
            } else if let Some((step, player)) = self.after("the", |p| p.step().zip(p.after("of", Self::player))) {
                (step, player.filter()?)
            } else {
                let player = self.whose_turn()?;
                if self.eat("first upkeep each turn") {
                    only = !at_least(Value::TimesBefore(Box::new(event(On::Begins(Step::Upkeep), Filter::Any))), 1);
                    (Step::Upkeep, player)
                } else {
                    (self.step()?, player)
                }
            }
        };
        let on = Pattern { only, ..player_event(On::Begins(step), player) };
        if on.is_step_of_host() {
            self.rename_mentions(&Select::Host, &Select::Subject);
        }
        self.cursor.clause += 1;
        if on.player != Filter::You {
            self.mention(Select::EventPlayer, Noun::player(), Number::One);
        }
        self.cursor.clause += 1;
        Some(Event { patterns: vec![on], ..Event::default() })
    }

    /// "At the beginning of the next end step", "at end of combat": the event of a delayed trigger.
    pub fn next_step(&mut self) -> Option<Pattern> {
        if self.eat("at the? end of combat") {
            return Some(player_event(On::Begins(Step::EndCombat), Filter::Any));
        }
        self.expect("at the beginning of")?;
        if let Some(only) = self.attempt(Self::added_part) {
            let step = if self.saw("turn", 1) { self.after("'s", Self::step)? } else { Step::BeginCombat };
            return Some(Pattern { only, ..event(On::Begins(step), Filter::Any) });
        }
        let player = self.pick(&[("the next", Filter::Any), ("your next", Filter::You)])?;
        if player == Filter::Any && self.eat("turn 's upkeep") {
            // An upkeep that is added to this turn is not the next turn's.
            let upkeep = player_event(On::Begins(Step::Upkeep), player);
            return Some(Pattern { only: !at_least(Value::TimesBefore(Box::new(upkeep.clone())), 1), ..upkeep });
        }
        Some(player_event(On::Begins(self.step().filter(|step| *step != Step::Main1)?), player))
    }

    /// What follows "during".
    pub fn period(&mut self) -> Option<Condition> {
        if self.eat("turns other than yours") {
            return Some(!your_turn());
        }
        if self.eat("extra turns") {
            return Some(happened(event(On::BeginsExtraTurn, Filter::Any)));
        }
        if self.eat("combat") {
            let turn = self.after("on", |p| p.period().filter(|_| p.previous_word() == "turn"));
            return Some(both([Condition::During(Step::BeginCombat, Step::EndCombat)].into_iter().chain(turn)));
        }
        let player = if self.eat("any") { Filter::Any } else { self.whose_turn()? };
        let turn = match player {
            Filter::Any => Condition::Always,
            Filter::You => your_turn(),
            player => Condition::Exists(and([Filter::Player, player, Filter::Status(Status::Active)])),
        };
        let part = if self.eat("turn|turns") {
            require(turn != Condition::Always)?;
            let early = self.eat(", before attackers are declared");
            if early { until_first(Step::BeginCombat) } else { Condition::Always }
        } else if self.eat("combat phase") {
            Condition::During(Step::BeginCombat, Step::EndCombat)
        } else if self.eat("main phase") {
            either([Step::Main1, Step::Main2].map(|step| Condition::During(step, step)))
        } else {
            let step = self.step().filter(|step| *step != Step::BeginCombat)?;
            let turn = self.after("on", |p| p.period().filter(|_| p.previous_word() == "turn"));
            both([Condition::During(step, step)].into_iter().chain(turn))
        };
        Some(both([turn, part]))
    }
}
