//! `judgecall arena import`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use judgecall_arena::{Game, Reader, Remarks, Trouble};
use serde_json::json;
use twox_hash::XxHash3_64;

use crate::cli::{Exit, Format, Global};
use crate::data::{ArenaCards, Catalog, unpacked};
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Gap, Log, Naming};
use crate::prose::{and_list, counted};
use crate::terminal::{self, printable, warn};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Player.log files, plain or gzipped
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write the logs to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Call the players by their screen names, and not "Player 1" and "Player 2"
    #[arg(long)]
    names: bool,
    /// Overwrite a log that an earlier import of the same game wrote otherwise
    #[arg(long)]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

const HOW_TO_TURN_ON: &str = "in Arena, open Options, then Account, and tick \"Detailed Logs (Plugin Support)\"; then \
                              restart Arena, and play a game";
/// How many unknown ids are named.
const NAMED: usize = 5;

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let mut importer = Importer {
        args,
        cards: catalog.arena_cards()?,
        written: BTreeSet::new(),
        unknown: BTreeSet::new(),
        exit: Exit::Held,
    };
    for file in &args.files {
        let imported = importer.file(file);
        importer.report(imported);
    }
    if !importer.unknown.is_empty() {
        let more = (importer.unknown.len() > NAMED).then(|| "others".to_owned());
        warn(format_args!(
            "no card data has {} of Arena's ({}), so each is shown as \"Arena card\" and its id. Get 17Lands' cards.csv, \
             Scryfall's default cards or MTGJSON's AllPrintings, run `judgecall data import FILE`, and import again with \
             --force",
            counted(importer.unknown.len(), "id"),
            and_list(importer.unknown.iter().take(NAMED).map(u32::to_string).chain(more)),
        ));
    }
    Ok(importer.exit)
}

struct Importer<'a> {
    args: &'a Args,
    cards: ArenaCards<'a>,
    written: BTreeSet<PathBuf>,
    unknown: BTreeSet<u32>,
    exit: Exit,
}

impl Importer<'_> {
    /// One bad file or game does not stop the others.
    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            terminal::error(error);
            self.exit = Exit::BadInput;
        }
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        let file =
            File::open(path).map_err(|error| Error::in_file(path, format_args!("cannot read the file: {error}")))?;
        let (mut reader, mut games) = (Reader::new(BufReader::with_capacity(1 << 16, unpacked(path, file)?)), 0);
        while let Some(game) = reader.next_game() {
            games += 1;
            let imported =
                game.map_err(|error| Error::at_line(path, error.0, &error)).and_then(|game| self.game(&game));
            self.report(imported);
        }
        let Remarks { details_are_off, details_are_on, troubles, failure } = reader.remarks();
        for (line, trouble) in troubles {
            let what = match trouble {
                Trouble::Unreadable => "this record is cut short or damaged, and is left out",
                Trouble::NoBeginning => {
                    "this game's beginning is not in the file, so it is left out until Arena sends a whole table"
                }
            };
            warn(Error::at_line(path, *line, what));
        }
        match failure {
            Some(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                warn(Error::in_file(path, "the file is cut short"))
            }
            Some(error) => return Err(Error::in_file(path, format_args!("cannot read all of the file: {error}"))),
            None => {}
        }
        let refuse = |cause: &str| Err(Error::in_file(path, format_args!("{cause}: {HOW_TO_TURN_ON}")));
        match (games, details_are_off, *details_are_on || !troubles.is_empty()) {
            (1.., ..) => {}
            (_, true, _) => return refuse("detailed logs were off, so it holds no game. To turn them on"),
            (_, _, false) => return refuse("it holds no game. If it is Arena's Player.log, turn detailed logs on"),
            (_, _, true) => {
                warn(Error::in_file(path, "it holds no game. Arena moves a log to Player-prev.log when it starts"))
            }
        }
        Ok(())
    }

    fn game(&mut self, game: &Game) -> Result<()> {
        let naming = if self.args.names { Naming::ByScreenName } else { Naming::BySeat };
        let (log, unknown) = Log::of_arena(game, &self.cards, naming);
        self.unknown.extend(unknown);
        let path = self.path_for(game);
        let may_replace =
            self.args.force || (path.is_file() && Log::read(&path).is_ok_and(|old| supersedes(&log, &old)));
        log.write(&path, Existing::forced_if(may_replace))?;

        let lives: Vec<_> = log.view_after(log.last()).players.iter().map(|player| player.life).collect();
        let (shown, mut out) = (path.to_string_lossy(), terminal::stdout());
        if self.args.format == Format::Json {
            let winner = if let Some(Ending::Won(winner)) = log.ending { Some(winner) } else { None };
            return Ok(writeln!(
                out,
                "{}",
                json!({"log": shown, "turns": log.turns(), "winner": winner, "life": lives})
            )?);
        }
        let own = game.own_seat.map(|seat| format!(" (you are {})", log.player(seat))).unwrap_or_default();
        let has_gap = log.entries.iter().any(|entry| entry.gap == Some(Gap::Missing));
        let line = format!(
            "{shown}: {}, {}{own}{}",
            counted(log.turns() as usize, "turn"),
            log.ending_words(log.ending.as_ref()),
            if has_gap { "; it has a gap" } else { "" }
        );
        Ok(writeln!(out, "{}", printable(&line))?)
    }

    /// A game has the same name in every import: when it began, in UTC, and a hash of its id.
    fn path_for(&mut self, game: &Game) -> PathBuf {
        let time = game.time.and_then(|seconds| chrono::DateTime::from_timestamp(seconds, 0));
        let time = time.map_or("game".into(), |time| format!("{}-{}", time.date_naive(), time.time()).replace(':', ""));
        let stem =
            format!("{time}-{:04x}", XxHash3_64::oneshot_with_seed(game.key.1 as u64, game.key.0.as_bytes()) as u16);
        let names = std::iter::once(stem.clone()).chain((2..).map(|copy| format!("{stem}-{copy}")));
        let mut paths = names.map(|name| self.args.output.join(name + ".ronl"));
        paths.find(|path| self.written.insert(path.clone())).unwrap_or_default()
    }
}

/// Whether nothing is lost if a log takes the place of an old one: that is the same, or its game was still going on.
fn supersedes(new: &Log, old: &Log) -> bool {
    let is_same = (&old.header, &old.entries, &old.ending) == (&new.header, &new.entries, &new.ending);
    let goes_on = old.ending.is_none() && old.header.players == new.header.players && old.last() <= new.last();
    old.is_imported() && old.damage.is_none() && (is_same || goes_on)
}
