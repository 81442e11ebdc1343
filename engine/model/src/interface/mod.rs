//! What goes into a game and what comes out: plain data with no engine internals in it.

mod answer;
mod event;
mod identity;
#[doc(hidden)]
pub mod mentions;
mod phrases;
mod question;
mod secrecy;
mod view;

pub use answer::{Action, Answer, Payment, Reason, Refusal, SpecialAction, Way};
pub use event::{Announced, Event, EventKind, Journal, Noted, Subject};
pub use identity::{AbilityId, Entity, Name, Named, ObjectId, PlayerId};
pub use phrases::{Chosen, Defeat, Fizzle, Transition};
pub use question::{Ask, Halt, NameKind, Purpose, Question, Share, TargetGroup};
pub use secrecy::{Secrecy, Secret};
pub use view::{AbilityView, ObjectView, Outcome, PlayerView, StackKind, StackView, View};
