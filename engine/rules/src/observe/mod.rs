//! Looking at a game from outside: views, short descriptions, and checks of the engine's own consistency.

mod abilities;
mod digest;
mod glance;
mod hunting;
mod invariants;
mod seen;
mod supposing;
mod view;
mod viewer;
#[cfg(test)]
mod viewer_tests;

pub use glance::{Glance, PlayerGlance};
pub use seen::Seen;
pub use viewer::{Prompt, Viewer};
