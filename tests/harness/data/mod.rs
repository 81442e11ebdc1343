//! Card data and the author's commands.

mod authoring;
mod builtin;
mod coverage;
pub mod fixtures;
mod import;
mod names;
mod search;
mod sources;
mod subset;
mod upgrading;
