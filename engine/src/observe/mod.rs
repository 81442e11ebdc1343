//! Looking at a game from outside: views, short descriptions, and checks of the engine's own consistency.

mod abilities;
mod digest;
mod invariants;
mod seen;
mod summary;
mod supposing;
mod view;
mod viewer;

pub use abilities::PrintedAbility;
pub use seen::Seen;
pub use viewer::{Prompt, Viewer};
