//! "Repeat this process", which is all that the ability has said so far.

use super::anaphora::Note;
use super::build::*;
use super::nouns::{Noun, Thing};
use super::parser::Parser;
use super::words::Number;

impl Parser<'_> {
    /// A sentence that only says how often the process is carried out. It gives all of the repetitions.
    pub fn repetition_of(&mut self, process: &[Effect]) -> Option<Effect> {
        if let Some(times) = self.after("repeat the following process", Self::number) {
            require(process.is_empty() && self.eat("times .") && !self.line_has("target"))?;
            return Some(Effect::Repeat(times, Box::new(self.rest_of_paragraph()?)));
        }
        require(!process.is_empty() && self.sentence_has("repeat this process"))?;
        let once = sequence(process.to_vec());
        let more = if self.eat("you may repeat this process any number of times") {
            let (again, _) = self.variable()?;
            Effect::RepeatWhile(Box::new(bind(again, may(Select::You, once.clone()))), Condition::Did(again))
        } else {
            self.expect("then? repeat this process")?;
            let times = if self.eat("once") { ONE } else { self.number().filter(|_| self.eat("more time|times"))? };
            Effect::Repeat(times, Box::new(once.clone()))
        };
        self.forget_since(0);
        Some(sequence([once, more]))
    }

    /// "Repeat this process" as an instruction, which asks for another round once its sentence is over.
    pub fn repeat(&mut self) -> Option<Effect> {
        require(self.eat("this process") && self.at_sentence_end() && !self.context.other_actor)?;
        let (again, _) = self.variable()?;
        self.notes.push(Note::Again(again));
        Some(bind(again, Effect::Compute(ONE)))
    }

    /// Makes a loop of the sentences, if the last one can ask for another round.
    pub fn close_loop(&mut self, process: &mut Vec<Effect>) -> Option<()> {
        let asked = self.notes.iter().find_map(|note| if let Note::Again(var) = note { Some(*var) } else { None });
        let Some(again) = asked else { return Some(()) };
        // With no condition it would never end, and with no earlier sentence it is no process.
        require(process.len() > 1 && matches!(process.last(), Some(Effect::If(..))))?;
        let round = sequence([bind(again, Effect::Nothing)].into_iter().chain(process.drain(..)));
        process.push(Effect::RepeatWhile(Box::new(round), Condition::Did(again)));
        // The variables hold the results of the last round only.
        self.forget_since(0);
        Some(())
    }

    /// "Starting with you, each player may ...": one player finishes before the next begins.
    pub fn in_turn(&mut self) -> Option<Effect> {
        require(self.eat("starting with you , each player") && self.sees("may put"))?;
        let (start, (var, player)) = (self.notes.len(), self.variable()?);
        self.cursor.clause += 1;
        self.mention(player.clone(), Noun::player(), Number::One);
        let share = self.player_predicates(&Thing::player(player))?;
        self.forget_since(start);
        let round = Effect::ForEach(var, Select::StartingWith(Box::new(Select::You)), Box::new(share));
        if !self.eat(". repeat this process until no one puts a card onto the battlefield") {
            return Some(round);
        }
        let (anyone, _) = self.variable()?;
        Some(Effect::RepeatWhile(Box::new(bind(anyone, round)), Condition::Did(anyone)))
    }
}
