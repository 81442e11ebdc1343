//! The place in a line's tokens, and the ways to look at and take the words around it.

use super::{Parser, VerbForm};
use crate::build::require;
use crate::lexer::Token;
use crate::words::cardinal;

/// Where reading is.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub(super) tokens: &'a [Token],
    pub at: usize,
    /// Numbers the clauses, since two things named in one clause are equally good antecedents.
    pub clause: u16,
    /// The place in the notes at which the current sentence begins.
    pub sentence: usize,
    /// Where a sentence begins that an earlier verb has already taken into account, and that adds no instruction.
    pub read_ahead: Option<usize>,
    /// Where a sentence begins and ends that [`Parser::next_sentence`] has read, and that is passed over.
    taken: Option<(usize, usize)>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0, clause: 0, sentence: 0, read_ahead: None, taken: None }
    }
}

impl<'a> Parser<'a> {
    /// Goes on to another line of the same ability.
    pub fn continue_with(&mut self, tokens: &'a [Token]) {
        (self.cursor.tokens, self.cursor.at, self.effort.furthest) = (tokens, 0, 0);
    }

    /// The tokens that have not been read.
    pub fn rest(&self) -> &'a [Token] {
        self.cursor.tokens.get(self.cursor.at..).unwrap_or_default()
    }

    /// The next word, which is empty at the end of the line.
    pub fn word(&self) -> &'a str {
        self.cursor.tokens.get(self.cursor.at).map_or("", |token| &token.word)
    }

    pub fn previous_word(&self) -> &'a str {
        self.cursor.at.checked_sub(1).and_then(|at| self.cursor.tokens.get(at)).map_or("", |token| &token.word)
    }

    pub fn at_end(&self) -> bool {
        self.cursor.at >= self.cursor.tokens.len()
    }

    pub fn advance(&mut self, count: usize) {
        self.cursor.at += count;
        self.effort.furthest = self.effort.furthest.max(self.cursor.at);
    }

    /// Takes the next word if the function makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let result = read(&self.cursor.tokens.get(self.cursor.at)?.word)?;
        self.advance(1);
        Some(result)
    }

    /// Whether the phrase comes next. In a phrase, `a|b` is either word, and `a?` is a word that may be missing.
    pub fn sees(&self, phrase: &str) -> bool {
        phrase_length(self.rest(), phrase).is_some()
    }

    /// Whether the phrase begins so many places back.
    pub fn saw(&self, phrase: &str, back: usize) -> bool {
        let from = self.cursor.tokens.get(self.cursor.at.saturating_sub(back)..).unwrap_or_default();
        phrase_length(from, phrase).is_some()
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

    /// Takes one of two phrases, and tells whether it was the first.
    pub fn says_rather_than(&mut self, phrase: &str, other: &str) -> Option<bool> {
        let is_first = self.eat(phrase);
        (is_first || self.eat(other)).then_some(is_first)
    }

    /// Takes a verb in the form that agrees with the subject.
    pub fn verb(&mut self, stem: &str) -> Option<()> {
        let word = self.word();
        let agrees = match (self.context.verbs, word.strip_prefix(stem)) {
            (VerbForm::Bare, _) => word == stem,
            (VerbForm::Gerund, _) => word.strip_suffix("ing") == Some(stem.trim_end_matches('e')),
            (VerbForm::ThirdPerson, Some(ending)) => ending == "s" || ending == "es",
            (VerbForm::ThirdPerson, None) => {
                word.strip_suffix("ies").is_some_and(|root| stem.strip_suffix('y') == Some(root))
            }
        };
        agrees.then(|| self.advance(1))
    }

    pub fn at_sentence_end(&self) -> bool {
        self.at_end() || self.word() == "."
    }

    pub fn end_sentence(&mut self) -> Option<()> {
        require(self.eat(".") || self.at_end())?;
        if let Some((start, end)) = self.cursor.taken.take_if(|(start, _)| *start == self.cursor.at) {
            self.advance(end - start);
        }
        Some(())
    }

    /// Reads something that stands so many tokens further on, and comes back.
    pub fn ahead<T>(&mut self, distance: usize, rule: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.cursor.at;
        self.cursor.at += distance;
        let result = rule(self);
        self.cursor.at = at;
        result
    }

    /// Reads all that is left before the next period as a text of its own.
    pub fn rest_of_sentence<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.nested(self.rest().iter().take_while(|token| token.word != ".").count(), rule)
    }

    /// Reads the whole of the next sentence now, for a word of this one that it explains.
    pub fn next_sentence<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, rest) = (self.cursor.at, self.rest());
        let start = at + unquoted(rest).find(|&at| rest[at].word == ".").filter(|_| self.cursor.taken.is_none())? + 1;
        self.attempt(|p| {
            p.cursor.at = start;
            let result = rule(p).filter(|_| p.end_sentence().is_some())?;
            (p.cursor.taken, p.cursor.at) = (Some((start, p.cursor.at)), at);
            Some(result)
        })
    }

    /// Whether the phrase is in the rest of the sentence, outside quotation marks.
    pub fn sentence_has(&self, phrase: &str) -> bool {
        let rest = self.rest();
        unquoted(rest).take_while(|&at| rest[at].word != ".").any(|at| phrase_length(&rest[at..], phrase).is_some())
    }

    /// Whether the phrase is in the rest of the line, outside quotation marks.
    pub fn line_has(&self, phrase: &str) -> bool {
        self.distance_to(phrase).is_some()
    }

    /// How many tokens come before the phrase.
    pub fn distance_to(&self, phrase: &str) -> Option<usize> {
        let rest = self.rest();
        unquoted(rest).find(|&at| phrase_length(&rest[at..], phrase).is_some())
    }

    /// Whether one of the words is in the part of the sentence that has been read.
    pub fn sentence_had(&self, words: &str) -> bool {
        let mut read = self.cursor.tokens.iter().take(self.cursor.at).rev().take_while(|token| token.word != ".");
        read.any(|token| words.split('|').any(|word| word == token.word))
    }

    /// Whether the line begins with the phrase.
    pub fn line_began(&self, phrase: &str) -> bool {
        self.saw(phrase, self.cursor.at)
    }

    /// Whether the phrase begins in the part of the line that has been read.
    pub fn line_had(&self, phrase: &str) -> bool {
        (1..=self.cursor.at).any(|back| self.saw(phrase, back))
    }

    /// The words at which reading got no further, with numbers and mana made alike.
    pub fn blocker(&self) -> String {
        if self.effort.fuel == 0 {
            return "(too complex)".into();
        }
        let stop = self.effort.furthest.min(self.cursor.tokens.len());
        let sentence_ended = self.cursor.tokens.get(stop).is_none_or(|token| token.word == ".");
        let after_sentence = stop > 0 && self.cursor.tokens[stop - 1].word == ".";
        let start = stop.saturating_sub(if sentence_ended { 3 } else { usize::from(!after_sentence) });
        let words = self.cursor.tokens[start..].iter().take(4).take_while(|token| token.word != ".").map(|token| {
            match token.word.as_str() {
                word if word.starts_with('{') => "{M}",
                word if word.contains(|c: char| c.is_ascii_digit()) && word.contains('/') => "N/N",
                word if cardinal(word).is_some() => "N",
                word => word,
            }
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
