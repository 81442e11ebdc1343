//! The scenario language.

mod actions;
mod answers;
mod checks;
mod events;
mod files;
mod legal;
mod orders;
mod references;
mod refusals;
mod setup;
