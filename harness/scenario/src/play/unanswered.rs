//! What the director does about a question that the script does not answer.

use std::ops::ControlFlow;

use judgecall_model::{Answer, Ask, Entity, Question, Refusal};

use super::OpenQuestion;
use super::director::Director;
use super::lines::MAX_NAMED;
use super::progress::Unspoken;
use super::replay::{Asked, Purpose};
use crate::GameState;
use crate::place::Place;
use crate::problem::Problem;
use crate::script::Kind;

impl Director<'_> {
    pub fn unanswered(&mut self, game: &dyn GameState, question: &Question) -> Problem {
        let asked = self.table(game).question(question);
        let next = self
            .window()
            .next()
            .filter(|(_, entry)| matches!(entry.kind, Kind::Reply(_)) || entry.suits(&question.ask));
        let problem = match next {
            None => {
                Problem::failed(format!("a question has no answer: {asked}")).at(self.place_of(self.progress.action))
            }
            Some((index, entry)) => {
                let message = match (entry.speaker_and_topic(), &entry.kind) {
                    (_, Kind::Reply(reply)) if !entry.suits(&question.ask) => {
                        format!("a question has no answer: {asked}, but the next entry is `{}`", reply.says.word())
                    }
                    ((Some(by), _), _) if by != question.player => {
                        format!("the wrong player answers: {asked}, but {} answers", self.script.player_name(by))
                    }
                    _ => format!("a question has no answer: {asked}, but the next entry is about something else"),
                };
                Problem::failed(message).at(Place::action(index))
            }
        };
        self.stop_at(game, question, self.progress.next, "");
        self.advise(problem, game, question)
    }

    /// The failure of declaring no attacker or blocker where the rules demand one.
    pub fn undeclared(&mut self, game: &dyn GameState, question: &Question, refusal: &Refusal) -> Problem {
        let (asked, now) = (self.table(game).question(question), game.moment());
        if let (Ask::Attackers(_) | Ask::Blockers(_), Some(action)) = (&question.ask, self.progress.action) {
            // A declaration is an action, which goes before the one that passed it by and stays within its turn.
            let active = self.script.player_name(now.active);
            let way_there =
                (now.turn != self.progress.turn).then(|| format!("AdvanceTo(step: BeginCombat, of: {active:?}), "));
            self.stop_at(game, question, action, &way_there.unwrap_or_default());
        }
        self.advise(Problem::failed(format!("a question has no answer: {asked}, and {refusal}")), game, question)
    }

    fn stop_at(&mut self, game: &dyn GameState, question: &Question, after_entries: usize, lead: &str) {
        let table = self.table(game);
        let lines = self.lines(game, question).iter().map(|line| [lead, line].concat()).collect();
        let (asked, options) = (table.question(question), table.options_in_words(question));
        self.open = Some(OpenQuestion { number: self.findings.questions, asked, options, lines, after_entries });
    }

    /// Adds a question's options, and a line that would answer it.
    pub fn advise(&mut self, problem: Problem, game: &dyn GameState, question: &Question) -> Problem {
        let table = self.table(game);
        let options = table.options_in_words(question).into_iter();
        let problem = options.fold(problem, |problem, options| problem.note(format!("options: {options}")));
        let (candidates, orders_triggers) = (table.candidate_answers(question), waiting_triggers(question).is_some());
        self.findings.asked = Some(Asked { number: self.findings.questions, candidates, orders_triggers });
        let lines = self.open.as_ref().map_or_else(|| self.lines(game, question), |open| open.lines.clone());
        let Some(line) = lines.first() else { return problem };
        let earlier = problem.help.as_ref().map(|help| format!("{help}; if not,\n")).unwrap_or_default();
        problem.help(format!("{earlier}answer it with a line such as this, changed to what you mean:\n{line},"))
    }

    /// The plan's answers as entries. Each comes after any left-out answer whose question would otherwise use it up.
    fn lines(&self, game: &dyn GameState, question: &Question) -> Vec<String> {
        let Purpose::Offer(answers) = &self.plan.purpose else { return Vec::new() };
        let (table, mut lines) = (self.table(game), Vec::new());
        for answer in answers {
            let Some(line) = table.line(question, answer) else { continue };
            let is_same_kind = |other: &str| other.split('(').next() == line.split('(').next();
            let earlier = self.progress.unspoken.iter().filter(|it| {
                let agrees = || it.line == line || table.same_answer(&it.answer, answer);
                it.before == self.progress.next && is_same_kind(&it.line) && (it.takes_any || agrees())
            });
            let whole = earlier.map(|it| &*it.line).chain([&*line]).collect::<Vec<_>>().join(", ");
            if !lines.contains(&whole) {
                lines.push(whole);
            }
        }
        lines
    }

    /// Notes an answer that the script need not give.
    pub fn leave_out(&mut self, game: &dyn GameState, question: &Question, answer: Answer) -> Answer {
        if let Purpose::Offer(_) = self.plan.purpose
            && let Some(line) = self.table(game).line(question, &answer)
        {
            let (before, takes_any) = (self.progress.next, question.forced.is_none());
            self.progress.unspoken.retain(|earlier| earlier.before == before);
            self.progress.unspoken.push(Unspoken { before, answer: answer.clone(), line, takes_any });
        }
        answer
    }

    /// An order for triggers that the script gives none, if the plan leaves this one open.
    pub fn open_order(&mut self, game: &dyn GameState, question: &Question) -> Option<Answer> {
        let mut left = waiting_triggers(question)?.to_vec();
        if self.findings.orders == self.plan.open_orders {
            return None;
        }
        self.findings.orders += 1;
        let mut order = Vec::with_capacity(left.len());
        while !left.is_empty() {
            let table = self.table(game);
            let different = table.different(&left, |a, b| table.alike(a, b));
            let next = different[self.plan.forks.get(self.findings.forks.len()).copied().unwrap_or(0)];
            self.findings.forks.push(different.len());
            left.retain(|&trigger| trigger != next);
            order.push(next);
        }
        Some(self.leave_out(game, question, Answer::Entities(order)))
    }

    /// Counts a question. The one that the plan samples gets the plan's answer, and any later one stops the game. A
    /// payment that follows at once is still made, since the script's `pay` may not do for that answer.
    pub fn count_question(&mut self, ask: &Ask) -> Option<ControlFlow<(), Answer>> {
        self.findings.questions += 1;
        let Purpose::Sample { question, answer } = &self.plan.purpose else { return None };
        match self.findings.questions.checked_sub(*question)? {
            0 => Some(ControlFlow::Continue(answer.clone())),
            1 if matches!(ask, Ask::Pay(_)) => None,
            _ => Some(ControlFlow::Break(())),
        }
    }

    pub fn has_sampled(&self) -> bool {
        matches!(self.plan.purpose, Purpose::Sample { question, .. } if self.findings.questions >= question)
    }
}

/// The triggers that are to be put in order, if they are few enough for the orders to be tried.
fn waiting_triggers(question: &Question) -> Option<&[Entity]> {
    let Ask::Order(options) = &question.ask else { return None };
    (options.len() <= MAX_NAMED && options.iter().all(|option| matches!(option, Entity::Ability(_)))).then_some(options)
}
