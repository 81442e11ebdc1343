//! `judgecall arena`.

mod import;
mod judge;

use super::{Exit, Global};
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write a log for each game in MTG Arena's Player.log
    Import(import::Args),
    /// Play the turns of imported games through the engine, and compare with Arena
    Judge(judge::Args),
}

impl Command {
    pub(super) fn run(&self, global: &Global) -> Result<Exit> {
        match self {
            Self::Import(args) => import::run(args, global),
            Self::Judge(args) => judge::run(args, global),
        }
    }
}
