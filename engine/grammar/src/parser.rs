//! The cursor over a line's tokens, and backtracking.
//!
//! Every rule of the grammar is a method of [`Parser`] that returns `None` if the text is not what it reads. A rule
//! that fails may leave the parser anywhere, so a caller that has something else to try goes through
//! [`Parser::attempt`], which also takes back the targets, variables and mentions of the failed reading.

use super::anaphora::Note;
use super::build::require;
use super::faces::Source;
use super::lexer::Token;
use judgecall_language::{Target, Var};
use judgecall_model::{Zone, Zones, limits};

pub type Reader<'a, T> = fn(&mut Parser<'a>) -> Option<T>;

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub source: &'a Source,
    pub scope: Scope,
    pub targets: Vec<Target>,
    /// What has been said so far. A rule may change or drop only the notes that were added since it began.
    pub notes: Vec<Note>,
    furthest: usize,
    fuel: u32,
    depth: u32,
}

/// The part of the parser's state that backtracking restores by copying.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub at: usize,
    pub next_var: Var,
    /// A bit for each variable that something reads.
    pub used: u64,
    /// Numbers the clauses, since two things named in one clause are equally good antecedents.
    pub clause: u16,
    /// The latest place in the notes, before the current sentence, that a pronoun of that sentence has reached.
    pub reached: Option<usize>,
    /// The place in the notes at which the current sentence begins.
    pub sentence: usize,
    /// The zone that the text says this card is in, which is where the ability works (113.6m).
    pub own_zone: Option<Zone>,
    /// Nothing is resolving: there are no targets, choices or variables.
    pub is_static: bool,
    /// The text is in quotation marks, so it belongs to another object than the card.
    pub quoted: bool,
    /// The quoted text is an ability that an effect grants.
    pub granted: bool,
    /// What is granted goes to the card itself, so that its name there is whatever has the ability (201.5b).
    pub grants_itself: bool,
    /// A filter is being read in which [`judgecall_language::Select::Candidate`] has a meaning of its own.
    pub testing: bool,
    /// A bit for each variable that stands for "each ..." and so ends with its clause.
    pub each_vars: u64,
    /// The instruction is carried out by a player who may not be "you".
    pub other_actor: bool,
    /// The sentence says "instead", and so may leave out what it shares with the one before.
    pub replacing: bool,
    /// After "may cast", "from your hand" is where a card is, and not where a spell was cast from.
    pub playing: bool,
    /// Where a sentence begins that an earlier verb has already taken into account.
    pub read_ahead: Option<usize>,
    /// Where another such sentence begins and ends, which is then passed over.
    pub taken: Option<(usize, usize)>,
    /// Each of several players carries out the instruction.
    pub several_actors: bool,
    /// The instruction is carried out as this permanent enters, so the permanent remembers what is named.
    pub entering: bool,
    /// The ability works in every zone.
    pub everywhere: bool,
    /// The text has named this object since this was last reset.
    pub named_this: bool,
    /// The text has referred to one of several actors since this was last reset.
    pub read_actor: bool,
    /// How many variables there were when the sentence first used X.
    pub before_x: Option<Var>,
    /// The event is one of earlier this turn, which the text may deny.
    pub looking_back: bool,
    /// Verbs end in -s.
    pub third_person: bool,
    /// After "have", verbs are bare whatever their subject.
    pub causative: bool,
    /// After "by", verbs end in -ing.
    pub gerund: bool,
    /// The cost removes "any number of" counters, which is X.
    pub removes_x: bool,
    /// The ability works on the battlefield as well as in `own_zone`.
    pub also_in_play: bool,
    /// The paragraph says "do this only once each turn", and its option is still to come.
    pub limited: bool,
    /// A cost gives X a value.
    pub has_x: bool,
    /// The costs of activating have been read, so a payment is one that the effect asks for.
    pub resolving: bool,
    /// X has its value from such a payment, which is later than targets are chosen.
    pub x_is_paid: bool,
    /// The variable that holds a defined X, once an instruction has filled it.
    pub x_bound: Option<Var>,
    /// The place in the notes of a duration that began the sentence.
    pub duration: Option<usize>,
    pub duration_used: bool,
    /// The clause has named a party to the triggering event.
    pub read_event: bool,
    /// The clause has made a rule or replacement that outlasts the resolution.
    pub lasting: bool,
}

#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub scope: Scope,
    pub targets: usize,
    pub notes: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, tokens: &'a [Token]) -> Self {
        let (targets, notes) = (Vec::new(), Vec::new());
        Self { tokens, source, scope: Scope::default(), targets, notes, furthest: 0, fuel: limits::READINGS, depth: 0 }
    }

    /// Goes on to another line of the same ability.
    pub fn continue_with(&mut self, tokens: &'a [Token]) {
        (self.tokens, self.scope.at, self.furthest) = (tokens, 0, 0);
    }

    /// Reads all of the next `length` tokens as a text of their own, such as a quoted ability.
    pub fn nested<T>(&mut self, length: usize, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.scope.at;
        let mut inner = Self::new(self.source, self.tokens.get(start..start + length)?);
        (inner.fuel, inner.depth, inner.scope.quoted) = (self.fuel, self.depth, self.scope.quoted);
        let result = inner.attempt(|p| rule(p).filter(|_| p.at_end()));
        (self.fuel, self.furthest) = (inner.fuel, self.furthest.max(start + inner.furthest));
        self.scope.at += length;
        result
    }

    /// Where the ability works, if the text says that this card is somewhere.
    pub fn own_zones(&self) -> Option<Zones> {
        let more = if self.scope.also_in_play { Zones::BATTLEFIELD } else { Zones::EMPTY };
        self.scope.own_zone.map(|zone| more | zone.into())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { scope: self.scope, targets: self.targets.len(), notes: self.notes.len() }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.scope = checkpoint.scope;
        self.targets.truncate(checkpoint.targets);
        self.notes.truncate(checkpoint.notes);
    }

    /// Tries a rule, and undoes what it did if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= limits::READING_DEPTH {
            self.fuel = 0;
        }
        self.fuel = self.fuel.checked_sub(1)?;
        let checkpoint = self.checkpoint();
        self.depth += 1;
        let result = rule(self).filter(|_| self.fuel > 0);
        self.depth -= 1;
        if result.is_none() {
            self.restore(checkpoint);
        }
        result
    }

    /// The result of the first rule that succeeds.
    pub fn first<T>(&mut self, rules: &[Reader<'a, T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(rule))
    }

    /// Tries a rule that follows a phrase.
    pub fn after<T>(&mut self, phrase: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if !self.sees(phrase) {
            return None;
        }
        self.attempt(|p| p.expect(phrase).and_then(|()| rule(p)))
    }

    /// Reads "A", "A and B" or "A, B, and C", with one of the conjunctions given.
    pub fn list<T>(&mut self, conjunction: &str, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        items.extend(self.rest_of_list(conjunction, item).into_iter().flatten());
        Some(items)
    }

    /// The items of a list after its first.
    pub fn rest_of_list<T>(
        &mut self,
        conjunction: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        self.attempt(|p| {
            let mut rest = Vec::new();
            while let Some(next) = p.after(",", &mut item) {
                rest.push(next);
            }
            if !rest.is_empty() {
                p.eat(",");
            }
            p.expect(conjunction)?;
            rest.push(item(p)?);
            Some(rest)
        })
    }

    /// The tokens that have not been read.
    pub fn rest(&self) -> &'a [Token] {
        self.tokens.get(self.scope.at..).unwrap_or_default()
    }

    /// The next word, which is empty at the end of the line.
    pub fn word(&self) -> &'a str {
        self.tokens.get(self.scope.at).map_or("", |token| &token.word)
    }

    pub fn previous_word(&self) -> &'a str {
        self.scope.at.checked_sub(1).and_then(|at| self.tokens.get(at)).map_or("", |token| &token.word)
    }

    pub fn at_end(&self) -> bool {
        self.scope.at >= self.tokens.len()
    }

    pub fn advance(&mut self, count: usize) {
        self.scope.at += count;
        self.furthest = self.furthest.max(self.scope.at);
    }

    /// Takes the next word if the function makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let result = read(&self.tokens.get(self.scope.at)?.word)?;
        self.advance(1);
        Some(result)
    }

    /// Whether the phrase comes next. In a phrase, `a|b` is either word, and `a?` is a word that may be missing.
    pub fn sees(&self, phrase: &str) -> bool {
        phrase_length(self.rest(), phrase).is_some()
    }

    /// Takes the phrase if it comes next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        phrase_length(self.rest(), phrase).map(|length| self.advance(length)).is_some()
    }

    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    pub fn expect(&mut self, phrase: &str) -> Option<()> {
        self.eat(phrase).then_some(())
    }

    /// Takes the first phrase of the table that comes next, and gives its value.
    pub fn pick<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(phrase, _)| self.eat(phrase)).map(|(_, value)| value.clone())
    }

    /// Takes a verb in the form that agrees with the subject.
    pub fn verb(&mut self, stem: &str) -> Option<()> {
        let word = self.word();
        let agrees = match word.strip_prefix(stem) {
            _ if self.scope.gerund => word.strip_suffix("ing") == Some(stem.trim_end_matches('e')),
            _ if !self.scope.third_person => word == stem,
            Some(ending) => ending == "s" || ending == "es",
            None => word.strip_suffix("ies").is_some_and(|root| stem.strip_suffix('y') == Some(root)),
        };
        agrees.then(|| self.advance(1))
    }

    pub fn at_sentence_end(&self) -> bool {
        self.at_end() || self.word() == "."
    }

    pub fn end_sentence(&mut self) -> Option<()> {
        require(self.eat(".") || self.at_end())?;
        if let Some((start, end)) = self.scope.taken.take_if(|(start, _)| *start == self.scope.at) {
            self.advance(end - start);
        }
        Some(())
    }

    /// Reads the whole of the next sentence now, for a word of this one that it explains.
    pub fn next_sentence<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, rest) = (self.scope.at, self.rest());
        let start = at + unquoted(rest).find(|&at| rest[at].word == ".").filter(|_| self.scope.taken.is_none())? + 1;
        self.attempt(|p| {
            p.scope.at = start;
            let result = rule(p).filter(|_| p.end_sentence().is_some())?;
            (p.scope.taken, p.scope.at) = (Some((start, p.scope.at)), at);
            Some(result)
        })
    }

    /// Whether the phrase is in the rest of the sentence, outside quotation marks.
    pub fn sentence_has(&self, phrase: &str) -> bool {
        let rest = self.rest();
        unquoted(rest).take_while(|&at| rest[at].word != ".").any(|at| phrase_length(&rest[at..], phrase).is_some())
    }

    /// Whether one of the words is in the part of the sentence that has been read.
    pub fn sentence_had(&self, words: &str) -> bool {
        let mut read = self.tokens.iter().take(self.scope.at).rev().take_while(|token| token.word != ".");
        read.any(|token| words.split('|').any(|word| word == token.word))
    }

    /// The words at which reading got no further, with numbers and mana made alike.
    pub fn blocker(&self) -> String {
        if self.fuel == 0 {
            return "(too complex)".into();
        }
        let stop = self.furthest.min(self.tokens.len());
        let sentence_ended = self.tokens.get(stop).is_none_or(|token| token.word == ".");
        let after_sentence = stop > 0 && self.tokens[stop - 1].word == ".";
        let start = stop.saturating_sub(if sentence_ended { 3 } else { usize::from(!after_sentence) });
        let words = self.tokens[start..].iter().take(4).take_while(|token| token.word != ".").map(|token| match token
            .word
            .as_str()
        {
            word if word.starts_with('{') => "{M}",
            word if word.contains(|c: char| c.is_ascii_digit()) && word.contains('/') => "N/N",
            word if super::words::cardinal(word).is_some() => "N",
            word => word,
        });
        let words = words.collect::<Vec<_>>().join(" ").replace(" '", "'").replace(" ,", ",");
        if words.is_empty() { "(punctuation)".into() } else { words }
    }
}

/// The places of the tokens that are outside quotation marks.
pub fn unquoted(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        depth += i32::from(tokens[at].word == "“") - i32::from(tokens[at].word == "”");
        depth == 0
    })
}

fn phrase_length(tokens: &[Token], phrase: &str) -> Option<usize> {
    let mut length = 0;
    for part in phrase.as_bytes().split(|&byte| byte == b' ') {
        let (choices, optional) = part.strip_suffix(b"?").map_or((part, false), |choices| (choices, true));
        let word = tokens.get(length).map(|token| token.word.as_bytes());
        if word.is_some_and(|word| choices.split(|&byte| byte == b'|').any(|choice| choice == word)) {
            length += 1;
        } else if !optional {
            return None;
        }
    }
    Some(length)
}
