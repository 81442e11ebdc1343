//! Replacing the creation of tokens.

use crate::anaphora::Note;
use crate::build::*;
use crate::loops;
use crate::parser::Parser;
use crate::tidy::core_of;
use crate::tokens;

/// Whether all that it does is to create tokens, after any choices.
fn only_creates(effect: &Effect) -> bool {
    let parts = core_of(effect);
    !parts.is_empty()
        && parts.into_iter().all(|part| match part {
            Effect::Together(all) | Effect::OneOf(_, all) => all.iter().all(only_creates),
            other => matches!(other, Effect::Create(..)),
        })
}

impl Parser<'_> {
    /// "One or more creature tokens would be created under your control", "you would create a Food token".
    pub(super) fn creation(&mut self) -> Option<Pattern> {
        let by_you = self.eat("you would create");
        let is_active = by_you || self.eat("an effect would create");
        require(self.eat_any(&["one or more", "a|an"]))?;
        let kind = self.aside(Self::description).filter(|kind| kind.noun.token)?;
        require(is_active || self.eat("would be created"))?;
        let player = if by_you || self.eat("under your control") { Filter::You } else { Filter::Any };
        self.notes.push(Note::Amount(Value::EventAmount));
        let subject = if kind.filter == Filter::Token { Filter::Any } else { kind.filter };
        Some(Pattern { player, ..event(On::CreatesTokens, subject) })
    }

    /// "The first time you would create one or more tokens each turn".
    pub(super) fn first_creation(&mut self) -> Option<Pattern> {
        let on = self.after("the first time", Self::creation).filter(|on| on.player == Filter::You)?;
        let period = if self.eat("each turn") { Condition::Always } else { self.after("during", Self::period)? };
        Some(Pattern { only: both([period, !happened(on.clone())]), ..on })
    }

    /// "Those tokens plus a Food token are created", "create that many 2/2 Cats", "create one of each".
    pub(super) fn other_tokens(&mut self, on: &Pattern) -> Option<Replace> {
        // What is said of "a token" holds for each one.
        let is_for_each = !self.sentence_had("more");
        if self.eat("create one of each") {
            return self.one_of_each_kind(&on.subject).filter(|_| is_for_each).map(Replace::CreatesInstead);
        }
        let is_active = self.sees("create|choose");
        let (make, mut effect): (fn(_) -> _, _) = match self.after("create? those tokens plus", Self::create) {
            Some(more) => (Replace::AlsoCreates, more),
            None => (Replace::CreatesInstead, if is_active { self.clauses()? } else { self.create()? }),
        };
        require(only_creates(&effect) && (is_active || self.eat("are created")))?;
        if is_for_each {
            loops::multiply(&mut effect, &Value::EventAmount)?;
        }
        Some(make(effect))
    }

    /// As many tokens as would have been created, of each predefined kind that the filter names.
    fn one_of_each_kind(&self, kinds: &Filter) -> Option<Effect> {
        let Filter::Or(kinds) = kinds else { return None };
        let create = |kind: &Filter| {
            let [Filter::Subtype(name), Filter::Token] = kind.conjuncts() else { return None };
            let token = Token::by_rule(tokens::predefined(&name.name().to_lowercase())?);
            Some(Effect::Create(Value::EventAmount, Box::new(token)))
        };
        kinds.iter().map(create).collect::<Option<_>>().map(together)
    }
}
