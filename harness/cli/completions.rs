//! `judgecall completions`.

use std::io::Write;

use clap::CommandFactory;

use super::{Cli, Exit};
use crate::error::Result;
use crate::terminal;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell to write them for
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "judgecall", &mut script);
    terminal::stdout().write_all(&script)?;
    Ok(Exit::Held)
}
