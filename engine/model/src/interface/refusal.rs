//! Why a game refuses an action or answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cause, Entity, PlayerId};

/// The kind of rule that an action or answer breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// Priority, the phase, the stack or the number of land drops.
    Timing,
    /// The cost cannot be paid.
    Cost,
    /// A target is not legal, or there is none.
    Target,
    /// The answer is not one of those allowed.
    Choice,
    /// A rule or effect says no, or the card is in the wrong zone.
    Forbidden,
}

/// Why the game refused an action or answer. It names no card that the player may not look at.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// Who was refused.
    pub player: PlayerId,
    /// The kind of rule.
    pub reason: Reason,
    /// The cause, the rule and the cards.
    pub grounds: Box<Grounds>,
    /// The grounds, in plain words.
    pub message: String,
}

impl Refusal {
    /// Refuses a player on these grounds.
    pub fn new(player: PlayerId, grounds: Grounds) -> Self {
        Self { player, reason: grounds.cause.reason(), message: grounds.to_string(), grounds: Box::new(grounds) }
    }
}

/// The cause of a refusal, with the rule and those whom it concerns. It prints as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grounds {
    /// What is wrong.
    pub cause: Cause,
    /// The number of the rule that is broken. There is none where that is just the text of the subject.
    pub rule: Option<&'static str>,
    /// What the action or question is about: the spell, the source of the ability, or the creature that is declared.
    pub subject: Option<Party>,
    /// The target, option, attacker or player that the cause speaks of besides.
    pub other: Option<Party>,
    /// The card whose effect stands in the way.
    pub source: Option<Party>,
}

impl From<Cause> for Grounds {
    fn from(cause: Cause) -> Self {
        Self { rule: cause.rule(), cause, subject: None, other: None, source: None }
    }
}

impl fmt::Display for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject.as_ref().map_or("this", |party| &party.name);
        self.cause.write(f, subject, self.other.as_ref().map_or("that", |party| &party.name))?;
        match &self.source {
            Some(_) if self.source == self.subject => f.write_str(", because of its own text")?,
            Some(source) => write!(f, ", because of {}", source.name)?,
            None => {}
        }
        self.rule.iter().try_for_each(|rule| write!(f, " ({rule})"))
    }
}

/// A player, object or ability, as the player who is refused knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// Which it is, unless it is hidden or has changed zones since.
    pub entity: Option<Entity>,
    /// Its name, or words such as "a hidden card".
    pub name: String,
}
