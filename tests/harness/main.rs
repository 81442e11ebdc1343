//! The scenario language, and the commands that run it, on made-up cards.

mod actions;
mod answers;
mod check;
mod checks;
mod files;
mod refusals;
mod run;
mod snapshots;
mod support;
