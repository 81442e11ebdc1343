//! The scenario language.

mod actions;
mod answers;
mod checks;
mod files;
mod refusals;
