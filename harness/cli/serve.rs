//! `judgecall serve`.

use std::io;

use super::{Exit, Global};
use crate::data::Catalog;
use crate::error::Result;
use crate::own_engine::OwnEngine;
use crate::scenario::{Capabilities, Capability};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Do without these capabilities, as a lesser engine would
    #[arg(long, value_name = "CAPABILITY", value_delimiter = ',', value_parser = capability)]
    without: Vec<Capability>,
    /// Do without all of them
    #[arg(long, conflicts_with = "without")]
    minimal: bool,
}

fn capability(name: &str) -> Result<Capability, String> {
    let known = || Vec::from_iter(Capability::ALL.iter().map(|capability| capability.name())).join(", ");
    Capability::parse(name).ok_or_else(|| format!("the capabilities are {}", known()))
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let all = if args.minimal { Capabilities::NONE } else { Capabilities::ALL };
    let can = args.without.iter().copied().fold(all, Capabilities::without);
    let engine = OwnEngine::new(&catalog).with_shortcuts(global.shortcuts());
    crate::protocol::serve(engine, can, &mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Held)
}
