//! The parser's state, and backtracking.
//!
//! Every rule of the grammar is a method of [`Parser`] that returns `None` if the text is not what it reads. A rule
//! that fails may leave the parser anywhere, so a caller that has something else to try goes through
//! [`Parser::attempt`], which also takes back the targets, variables and mentions of the failed reading.
//!
//! The [`Cursor`] says where reading is, the [`Context`] is what a rule tells the rules that it calls, and the
//! [`Findings`] are what a rule leaves for those that come after it.

mod context;
mod cursor;
mod findings;

pub use context::{Bearer, Context, Setting, VerbForm};
pub use cursor::unquoted;
pub use findings::{SourceOfX, Vars, WorksIn};

use super::anaphora::Note;
use super::faces::Source;
use super::lexer::Token;
use cursor::Cursor;
use findings::Findings;
use judgecall_language::Target;
use judgecall_model::limits;

pub type Reader<'a, T> = fn(&mut Parser<'a>) -> Option<T>;

pub struct Parser<'a> {
    pub source: &'a Source,
    pub cursor: Cursor<'a>,
    pub context: Context,
    pub found: Findings,
    pub targets: Vec<Target>,
    /// What has been said so far. A rule may change or drop only the notes that were added since it began.
    pub notes: Vec<Note>,
    effort: Effort,
}

/// What all readings of a line have cost and reached, which is the only state that outlasts a failed one.
#[derive(Clone, Copy)]
struct Effort {
    furthest: usize,
    fuel: u32,
    depth: u32,
}

/// A state of the parser to go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint<'a> {
    cursor: Cursor<'a>,
    context: Context,
    pub found: Findings,
    pub targets: usize,
    pub notes: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, tokens: &'a [Token]) -> Self {
        Self {
            source,
            cursor: Cursor::new(tokens),
            context: Context::default(),
            found: Findings::default(),
            targets: Vec::new(),
            notes: Vec::new(),
            effort: Effort { furthest: 0, fuel: limits::READINGS, depth: 0 },
        }
    }

    /// Reads all of the next `length` tokens as a text of their own, such as a quoted ability.
    pub fn nested<T>(&mut self, length: usize, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.cursor.at;
        let mut inner = Self::new(self.source, self.cursor.tokens.get(start..start + length)?);
        inner.effort = Effort { furthest: 0, ..self.effort };
        inner.context.bearer = if self.context.is_quoted() { Bearer::Another } else { Bearer::Card };
        let result = inner.attempt(|p| rule(p).filter(|_| p.at_end()));
        self.effort = Effort { furthest: self.effort.furthest.max(start + inner.effort.furthest), ..inner.effort };
        self.cursor.at += length;
        result
    }

    /// Reads something in another context, which ends with it.
    pub fn within<T>(&mut self, context: Context, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = rule(self);
        self.context = outer;
        result
    }

    // This and `restore` name every field, so that a new one does not compile until backtracking knows of it.
    pub fn checkpoint(&self) -> Checkpoint<'a> {
        let Self { source: _, cursor, context, found, targets, notes, effort: _ } = self;
        Checkpoint { cursor: *cursor, context: *context, found: *found, targets: targets.len(), notes: notes.len() }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint<'a>) {
        let Checkpoint { cursor, context, found, targets, notes } = checkpoint;
        (self.cursor, self.context, self.found) = (cursor, context, found);
        self.targets.truncate(targets);
        self.notes.truncate(notes);
    }

    /// Whether a rule would succeed here. It reads nothing.
    pub fn could_read<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let start = self.checkpoint();
        let succeeds = rule(self).is_some();
        self.restore(start);
        succeeds
    }

    /// Tries a rule, and undoes what it did if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.effort.depth >= limits::READING_DEPTH {
            self.effort.fuel = 0;
        }
        self.effort.fuel = self.effort.fuel.checked_sub(1)?;
        let checkpoint = self.checkpoint();
        self.effort.depth += 1;
        let result = rule(self).filter(|_| self.effort.fuel > 0);
        self.effort.depth -= 1;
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

    /// Tries a rule after each of the phrases in turn.
    pub fn first_after<T>(&mut self, phrases: &[&str], mut rule: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        phrases.iter().find_map(|phrase| self.after(phrase, &mut rule))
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
}
