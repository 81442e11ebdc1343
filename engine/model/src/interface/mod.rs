//! What goes into a game and what comes out: plain data with no engine internals in it.

mod answer;
mod cause;
mod description;
mod event;
mod gloss;
mod identity;
#[doc(hidden)]
pub mod mentions;
mod phrases;
mod question;
mod refusal;
mod secrecy;
mod view;

pub use answer::{Action, Answer, Payment, SpecialAction, Way};
pub use cause::{Barrier, Bounds, Cause, Shortfall, Untimely};
pub use description::{Description, Quote};
pub use event::{Announced, Event, EventKind, Journal, Noted, Subject};
pub use gloss::{Alteration, Gloss, Loss, TypeLine, Wording};
pub use identity::{AbilityId, Entity, Name, Named, ObjectId, PlayerId};
pub use phrases::{Chosen, Defeat, Fizzle, Transition};
pub use question::{Ask, Exhaustion, Halt, NameKind, Purpose, Question, Share, TargetGroup};
pub use refusal::{Grounds, Party, Reason, Refusal};
pub use secrecy::{Secrecy, Secret};
pub use view::{AbilityView, ObjectView, Outcome, PlayerView, StackKind, StackView, View};
