//! Looking at a game from outside: views, short descriptions, and checks of the engine's own consistency.

mod invariants;
mod summary;
mod view;
