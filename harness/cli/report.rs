//! `judgecall report`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, Format, Global};
use crate::coverage::{Coverage, Exemptions, Shown};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::{Existing, has_extension, write_whole};
use crate::log::Log;
use crate::report::Page;
use crate::suite::{self, Snapshots};
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A log, or scenario files and folders [default: ./scenarios if it exists, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Overwrite the page if it exists
    #[arg(long)]
    force: bool,
    /// Show two logs side by side
    #[arg(long)]
    diff: bool,
    /// Show the coverage of this set (repeatable) [default: the eight where the suite has come furthest]
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    set: Vec<String>,
    /// Do not compare snapshots
    #[arg(long, conflicts_with = "snapshots")]
    no_snapshots: bool,
    /// Find snapshots in this folder [default: `snapshots`, beside a folder named `scenarios`]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let mut exit = Exit::Held;
    let page = match (&args.paths[..], args.diff) {
        ([a, b], true) => {
            let (log_a, log_b) = (Log::read_and_warn(a)?, Log::read_and_warn(b)?);
            Page::of_two_games([(&a.to_string_lossy(), &log_a), (&b.to_string_lossy(), &log_b)], &catalog)
        }
        (_, true) => return Err(Error::new("--diff takes two logs")),
        ([path], _) if is_log(path) => {
            Page::of_game(&path.file_name().unwrap_or_default().to_string_lossy(), &Log::read_and_warn(path)?, &catalog)
        }
        (paths, _) if paths.iter().any(|path| is_log(path)) => {
            return Err(Error::new("a page shows one log, two logs with --diff, or scenarios"));
        }
        _ => suite_page(args, &catalog, &mut exit)?,
    };
    let html = page.html();
    write_whole(&args.output, &html, Existing::forced_if(args.force))?;
    let path = args.output.to_string_lossy();
    let line = match args.format {
        Format::Json => json!({"page": path, "bytes": html.len()}).to_string(),
        Format::Human => format!("Wrote {} ({} kB)", printable(&path), html.len().div_ceil(1000)),
    };
    writeln!(terminal::stdout(), "{line}")?;
    Ok(exit)
}

/// An invalid scenario is on the page like any other, and sets `exit`.
fn suite_page(args: &Args, catalog: &Catalog, exit: &mut Exit) -> Result<Page> {
    if let Some(missing) = args.paths.iter().find(|path| !path.exists()) {
        return Err(Error::in_file(missing, "there is no such file or folder"));
    }
    let cases = suite::find_some(&args.paths, args.snapshots.as_deref())?;
    let shown = Shown::by(&cases, catalog)?;
    if shown.any_invalid {
        *exit = Exit::BadInput;
    }
    let coverage = Coverage { shown, exemptions: Exemptions::of_suite(&args.paths)? };
    let snapshots = if args.no_snapshots { Snapshots::Ignore } else { Snapshots::Compare };
    Page::of_suite(&cases, snapshots, &coverage, &args.set, catalog)
}

/// A log is known by its extension, or under any other name by how it starts.
pub(super) fn is_log(path: &Path) -> bool {
    let mut start = [0; 7];
    has_extension(path, "ronl")
        || (path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"Header(")
}
