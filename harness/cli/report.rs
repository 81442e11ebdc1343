//! `judgecall report`.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::show::seat;
use super::{Exit, Format, Global};
use crate::coverage::{Coverage, Exemptions, Shown};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::{Existing, has_extension, write_whole_with};
use crate::log::Log;
use crate::report::{Game, Page, Scoreboard, Suite};
use crate::suite::{self, Snapshots};
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A log, scenario files and folders, or files from `run --format json` [default: ./scenarios if it exists, else the built-in suite]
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
    /// Put only what this player could see into the page: a name, or a seat from 1
    #[arg(long = "as", value_name = "PLAYER")]
    viewer: Option<String>,
    /// Show the coverage of this set (repeatable) [default: every set]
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
    let catalog = &Catalog::open(&global.data)?;
    if args.viewer.is_some() && (args.diff || !matches!(&args.paths[..], [path] if is_log(path))) {
        return Err(Error::new("--as takes one log"));
    }
    match (&args.paths[..], args.diff) {
        ([a, b], true) => {
            let logs = [(a, &Log::read_and_warn(a)?), (b, &Log::read_and_warn(b)?)];
            let games =
                logs.map(|(path, log)| Game { title: path.to_string_lossy().into(), log, catalog, viewer: None });
            write(args, &Page::of_two_games(games))
        }
        (_, true) => Err(Error::new("--diff takes two logs")),
        ([path], _) if is_log(path) => {
            let log = &Log::read_and_warn(path)?;
            let viewer = args.viewer.as_deref().map(|name| seat(log, name)).transpose();
            let viewer = viewer.map_err(|cause| Error::in_file(path, cause))?;
            let title = path.file_name().unwrap_or_default().to_string_lossy().into();
            write(args, &Page::Game { game: Game { title, log, catalog, viewer } })
        }
        (paths @ [_, ..], _) if paths.iter().all(|path| is_results(path)) => {
            write(args, &Page::Scoreboard { scoreboard: Scoreboard::read(paths, catalog)? })
        }
        (paths, _) if paths.iter().any(|path| is_log(path) || is_results(path)) => {
            Err(Error::new("a page shows one log, two logs with --diff, scenarios, or the JSON results of runs"))
        }
        _ => write_suite(args, catalog),
    }
}

fn write(args: &Args, page: &Page) -> Result<Exit> {
    write_whole_with(&args.output, &|file| page.write(file), Existing::forced_if(args.force))?;
    let (path, bytes) = (args.output.to_string_lossy(), args.output.metadata()?.len());
    let line = match args.format {
        Format::Json => json!({"page": path, "bytes": bytes}).to_string(),
        Format::Human => format!("Wrote {} ({} kB)", printable(&path), bytes.div_ceil(1000)),
    };
    writeln!(terminal::stdout(), "{line}")?;
    Ok(Exit::Held)
}

/// An invalid scenario is on the page like any other, and sets the exit.
fn write_suite(args: &Args, catalog: &Catalog) -> Result<Exit> {
    if let Some(missing) = args.paths.iter().find(|path| !path.exists()) {
        return Err(Error::in_file(missing, "there is no such file or folder"));
    }
    let cases = suite::find_some(&args.paths, args.snapshots.as_deref())?;
    let shown = Shown::by(&cases, catalog)?;
    let exit = if shown.any_invalid { Exit::BadInput } else { Exit::Held };
    let coverage = Coverage { shown, exemptions: Exemptions::of_suite(&args.paths)? };
    let snapshots = if args.no_snapshots { Snapshots::Ignore } else { Snapshots::Compare };
    write(args, &Page::Suite { suite: Suite::new(&cases, snapshots, &coverage, &args.set, catalog)? }).map(|_| exit)
}

/// A log is known by its extension, or under any other name by how it starts.
pub(super) fn is_log(path: &Path) -> bool {
    has_extension(path, "ronl") || starts_with(path, b"Header(")
}

/// The same for the output of `run --format json`.
fn is_results(path: &Path) -> bool {
    has_extension(path, "json") || has_extension(path, "jsonl") || starts_with(path, b"{\"")
}

fn starts_with(path: &Path, expected: &[u8]) -> bool {
    let mut start = vec![0; expected.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == expected
}
