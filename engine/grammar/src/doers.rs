//! Which of several players did what they were told or offered: "each opponent who doesn't", "each player who chose war".

use super::anaphora::Note;
use super::build::*;
use super::nouns::Noun;
use super::parser::Parser;

use super::words::Polarity::{Affirmed, Denied};

/// What a later sentence may ask each of the players about.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// The last thing that they were to do.
    Last,
    /// The instruction with this participle.
    Done(&'static str),
    /// To take the option that they were given.
    Opted,
    Chose(String),
}

#[derive(Clone, Debug)]
pub struct Doers {
    deed: Deed,
    /// All who were asked.
    among: Filter,
    /// The variable with the result, or for a word with its players.
    result: Var,
}

const PARTICIPLES: [(&str, &str); 8] = [
    ("drew|draw|draws", "drawn"),
    ("discarded|discard|discards", "discarded"),
    ("sacrificed|sacrifice|sacrifices", "sacrificed"),
    ("milled|mill|mills", "milled"),
    ("revealed|reveal|reveals", "revealed"),
    ("exiled|exile|exiles", "exiled"),
    ("lost|lose|loses", "lost"),
    ("searched|search|searches", "searched"),
];

impl Parser<'_> {
    /// Lets later words ask who did the instructions that are noted from `start` on.
    pub fn note_doers(&mut self, start: usize, among: &Select) {
        let notes = &self.notes[start..];
        let last = notes.iter().rev().find_map(|note| if let Note::Action(var) = note { Some(*var) } else { None });
        let option = notes.iter().find_map(|note| if let Note::Option(var) = note { Some(*var) } else { None });
        let outcomes = notes.iter().filter_map(|note| match note {
            Note::Outcome(done) if done.how == "searched" => Some((Deed::Done(done.how), option?)),
            Note::Outcome(done) if let Select::Var(var) = done.select => Some((Deed::Done(done.how), var)),
            _ => None,
        });
        let general = [last.flatten().map(|var| (Deed::Last, var)), option.map(|var| (Deed::Opted, var))];
        let deeds: Vec<_> = general.into_iter().flatten().chain(outcomes).collect();
        self.notes.extend(
            deeds.into_iter().map(|(deed, result)| Note::Doers(Doers { deed, among: is(among.clone()), result })),
        );
    }

    fn doers(&mut self, deed: &Deed) -> Option<Doers> {
        self.recall(|note| match note {
            Note::Doers(doers) if doers.deed == *deed => Some(doers.clone()),
            _ => None,
        })
    }

    fn those_who_did(&mut self, doers: &Doers) -> Filter {
        let result = self.read(doers.result);
        Filter::Is(if matches!(doers.deed, Deed::Chose(_)) { Select::Var(result) } else { Select::Doers(result) })
    }

    /// What follows "who": "can't", "drew a card this way", "chose war".
    pub fn who_did(&mut self) -> Option<Filter> {
        if let Some(chosen) = self.after("chose", Self::those_who_chose) {
            return Some(chosen);
        }
        let answer = self.pick(&[("do|does", Affirmed), ("don't|doesn't|didn't|can't", Denied)]);
        let (among, did) = self.attempt(Self::deed_this_way).or_else(|| {
            require(answer.is_some() && !self.sees("control|have|own|pay|sacrifice|discard"))?;
            let doers = self.doers(&Deed::Last)?;
            Some((doers.among.clone(), self.those_who_did(&doers)))
        })?;
        // What singled them out may have changed by their doing it.
        let singles_out = among.conjuncts().iter().any(|it| matches!(it, Filter::Where(_)));
        Some(if singles_out && !matches!(answer, Some(Denied)) {
            did
        } else {
            and([among, answer.unwrap_or(Affirmed).of(did)])
        })
    }

    /// Gives all who were to do it, and those who did.
    fn deed_this_way(&mut self) -> Option<(Filter, Filter)> {
        let how = self.pick(&PARTICIPLES)?;
        // If other instructions have done the same, their players count too.
        require(self.notes.iter().filter(|note| matches!(note, Note::Outcome(done) if done.how == how)).count() == 1)?;
        // A player can choose to discard a hand that has no card.
        let opted = self.sees("their hand this way").then(|| self.doers(&Deed::Opted)).flatten();
        let doers = opted.or_else(|| self.doers(&Deed::Done(how)))?;
        let did =
            if self.eat_any(&["a card this way", "life this way", "a|their library this way", "their hand this way"]) {
                self.those_who_did(&doers)
            } else {
                let kind = self.after("a|an", Self::description).filter(|_| self.eat("this way"))?;
                such_that(Condition::Exists(self.share_of_candidate(how, kind.filter)?))
            };
        Some((doers.among, did))
    }

    /// The objects of a kind that the player being tested has acted on, once every player has had their turn at it.
    pub fn share_of_candidate(&mut self, how: &'static str, kind: Filter) -> Option<Filter> {
        let result = self.doers(&Deed::Done(how))?.result;
        let (things, player) = (Select::Var(self.read(result)), Filter::Is(Select::Candidate));
        match how {
            "discarded" | "milled" => Some(and([Filter::Is(things), kind, owned_by(player)])),
            "sacrificed" => Some(and([Filter::Is(Select::Formerly(Box::new(things))), kind, controlled_by(player)])),
            _ => None,
        }
    }

    /// A word that players could choose, as those who chose it.
    pub fn those_who_chose(&mut self) -> Option<Filter> {
        let word = self.take(Some)?;
        let doers = self.doers(&Deed::Chose(word.into()))?;
        Some(self.those_who_did(&doers))
    }

    /// "If they don't, they lose 3 life", after what each of several players may do.
    pub fn for_each_doer(&mut self) -> Option<Effect> {
        let answers = [("if they do ,", Affirmed), ("if they don't ,", Denied), ("if a player does ,", Affirmed)];
        let polarity = self.pick(&answers)?;
        let doers = self.doers(&Deed::Last)?;
        let players = and([doers.among.clone(), polarity.of(self.those_who_did(&doers))]);
        self.for_each_of(Noun::player(), all(players), self.notes.len())
    }

    /// "Each opponent chooses war or peace": words that mean nothing but what the text goes on to make of them.
    pub fn choose_words(&mut self) -> Option<Effect> {
        let (players, by) = self.pick(&[
            ("each opponent chooses", (Filter::Opponent, Select::Actor)),
            ("each player chooses", (Filter::Player, Select::Actor)),
            ("for each player , choose", (Filter::Player, Select::You)),
        ])?;
        let is_plain =
            |word: &str| word != "or" && word.chars().all(char::is_alphabetic) && Type::parse(word).is_none();
        let words = self.list("or", |p| p.take(|word| is_plain(word).then_some(word)))?;
        require(words.len() > 1 && self.at_sentence_end() && words.iter().all(|word| self.line_has(word)))?;
        let note = |word: &str| {
            let result = self.new_var()?;
            self.notes.push(Note::Doers(Doers { deed: Deed::Chose(word.into()), among: players.clone(), result }));
            Some((word.to_owned(), result))
        };
        let words = words.into_iter().map(note).collect::<Option<_>>()?;
        Some(Effect::PickWords(all(players), by, words))
    }
}
