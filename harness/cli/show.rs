//! `judgecall show`.

use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use judgecall_engine::{PlayerId, View};
use serde_json::json;

use super::parting::when;
use super::report::is_log;
use super::{Exit, Format};
use crate::deck::stand_in;
use crate::error::{Error, Result};
use crate::log::{Line, Log, Reporter, Sought, Start, Told};
use crate::prose::{Detail, and_list, table};
use crate::suite;
use crate::terminal::{self, BOLD, printable, printable_lines, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The log, or a scenario such as `search` lists
    #[arg(value_name = "FILE")]
    log: PathBuf,
    /// Show the table after this entry (0 is before the first)
    #[arg(long, value_name = "N", conflicts_with = "turn")]
    at: Option<usize>,
    /// Show the table at the first decision of this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Tell only the entries that involve this card or token (repeatable)
    #[arg(long, value_name = "NAME", conflicts_with_all = ["at", "turn"])]
    card: Vec<String>,
    /// Tell the game from this entry on
    #[arg(long, value_name = "N", conflicts_with_all = ["at", "turn"])]
    from: Option<usize>,
    /// Tell the game up to this entry
    #[arg(long, value_name = "N", conflicts_with_all = ["at", "turn"])]
    to: Option<usize>,
    /// Show only what this player could see: a name, or a seat from 1
    #[arg(long = "as", value_name = "PLAYER")]
    viewer: Option<String>,
    /// Tell every decision and event, passes and mana included
    #[arg(long, short)]
    verbose: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    fn selects(&self) -> bool {
        !self.card.is_empty() || self.from.is_some() || self.to.is_some()
    }
}

/// The entries to tell.
struct Selection<'a> {
    range: RangeInclusive<usize>,
    cards: Vec<Sought<'a>>,
}

impl<'a> Selection<'a> {
    fn new(args: &Args, log: &'a Log) -> Result<Self, String> {
        let (from, to) = (log.require_entry(args.from.unwrap_or(0))?, args.to.unwrap_or(usize::MAX));
        if from > to {
            return Err(format!("--from {from} is after --to {to}"));
        }
        Ok(Self { range: from..=to, cards: args.card.iter().map(|name| log.seek(name)).collect::<Result<_, _>>()? })
    }

    /// A card counts where it is told of, so not for being tapped for mana unless all is told.
    fn holds(&self, told: &Told) -> bool {
        let mut mentions = self.cards.iter().flat_map(|card| card.mentions(told.decision.as_ref(), &told.events));
        let is_told =
            |name: &str| told.lines.iter().any(|line| matches!(line, Line::Text(text) if text.contains(name)));
        self.range.contains(&told.n) && (self.cards.is_empty() || mentions.any(|named| is_told(&named.1)))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if let Some(text) = scenario_text(&args.log)? {
        return write_scenario(args, &text);
    }
    let log = Log::read_and_warn(&args.log)?;
    let in_file = |cause: String| Error::in_file(&args.log, cause);
    let viewer = args.viewer.as_deref().map(|name| seat(&log, name)).transpose().map_err(in_file)?;
    let at = match (args.at, args.turn) {
        (Some(n), _) => Some(log.require_entry(n).map_err(in_file)?),
        (_, Some(turn)) => Some(first_entry_of(&log, turn).map_err(in_file)?),
        _ => None,
    };
    let selection = args.selects().then(|| Selection::new(args, &log)).transpose().map_err(in_file)?;
    let reporter = Reporter::new(&log, viewer, if args.verbose { Detail::Full } else { Detail::Brief });
    let mut out = BufWriter::new(terminal::stdout());
    match (at, args.format) {
        (Some(n), format) => write_table(&mut out, &log, n, reporter, format)?,
        (None, Format::Human) => write_report(&mut out, &log, reporter, selection.as_ref())?,
        (None, Format::Json) => write_json(&mut out, &log, reporter, selection.as_ref())?,
    }
    out.flush()?;
    let trusted = log.damage.as_ref().is_none_or(|damage| at.is_some_and(|n| n < damage.entry));
    Ok(if trusted { Exit::Held } else { Exit::Failed })
}

/// The text of the scenario that a path names, if it names one. A log may have been saved under any name.
fn scenario_text(path: &Path) -> Result<Option<String>> {
    let is_own = path.is_file() && suite::is_scenario(path) && !is_log(path);
    let case = if is_own { suite::find(&[path.into()], None)?.pop() } else { suite::built_in_named(path, None)? };
    case.map(|case| Ok(case.text()?.into_owned())).transpose()
}

fn write_scenario(args: &Args, text: &str) -> Result<Exit> {
    if args.at.is_some() || args.turn.is_some() || args.viewer.is_some() || args.selects() {
        let cause = "this is a scenario, and --at, --turn, --as, --card, --from and --to need a log, which `run --record` writes";
        return Err(Error::in_file(&args.log, cause));
    }
    let mut out = terminal::stdout();
    match args.format {
        Format::Human => writeln!(out, "{}", printable_lines(text.trim_end()))?,
        Format::Json => writeln!(out, "{}", json!({ "scenario": args.log.to_string_lossy(), "text": text }))?,
    }
    Ok(Exit::Held)
}

pub(super) fn seat(log: &Log, name: &str) -> Result<PlayerId, String> {
    let names = || log.header.players.iter().map(|seat| seat.name.as_str());
    let by_name = names()
        .position(|known| known == name)
        .or_else(|| names().position(|known| known.to_lowercase() == name.to_lowercase()));
    let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|seat| *seat < names().len());
    let seat = by_name.or_else(by_number).and_then(|seat| u8::try_from(seat).ok());
    seat.map(PlayerId).ok_or_else(|| format!("there is no player {name:?}: the players are {}", and_list(names())))
}

fn first_entry_of(log: &Log, turn: u32) -> Result<usize, String> {
    let mut turns = log.entries.iter().map(|entry| entry.change.turn.unwrap_or(0)).enumerate();
    let found = turns.find(|(_, reached)| *reached >= turn);
    let (n, reached) = found.ok_or_else(|| format!("there is no turn {turn}: the log ends in turn {}", log.turns()))?;
    if reached > turn {
        warn(format_args!("nothing was decided in turn {turn}, so this is the table in turn {reached}"));
    }
    Ok(n)
}

fn write_table(out: &mut impl Write, log: &Log, n: usize, mut reporter: Reporter, format: Format) -> Result<()> {
    let mut view = View::default();
    // A player's ids for the objects come from all that they have seen.
    for earlier in &log.entries[..n] {
        earlier.change.apply(&mut view);
        if reporter.viewer().is_some() {
            reporter.entry(earlier, &view);
        }
    }
    log.entries[n].change.apply(&mut view);
    let told = reporter.entry(&log.entries[n], &view);
    let (view, commanders) = (reporter.view(view), log.commanders_after(n));
    if format == Format::Json {
        return Ok(writeln!(
            out,
            "{}",
            json!({"entry": n, "decision": told.decision, "events": told.events, "view": view, "commanders": commanders.list()})
        )?);
    }
    let of_all = if reporter.viewer().is_none() { format!(" of {}", log.last()) } else { String::new() };
    writeln!(out, "{BOLD}After entry {n}{of_all}{BOLD:#} ({})", printable(&when(log, &view)))?;
    let decision = told.decision.map(|decision| log.decision(&decision));
    let story = log.narrator().story(&told.events, reporter.detail());
    decision.iter().chain(&story).try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
    Ok(write!(out, "\n{}{}", table(&view), commanders.text(&view))?)
}

fn write_report(out: &mut impl Write, log: &Log, mut reporter: Reporter, selection: Option<&Selection>) -> Result<()> {
    let seats = log.header.players.iter().map(|seat| format!("{} ({})", seat.name, seat.kind));
    let title = match &log.header.start {
        Start::Position(position) => position.title.clone(),
        Start::Arena(_) => format!("{}, on Arena", and_list(log.header.players.iter().map(|seat| &seat.name))),
        // The seed would tell the order of the libraries.
        Start::Decks(_) if reporter.viewer().is_some() => and_list(seats),
        Start::Decks(_) => format!("{}, seed {}", and_list(seats), log.header.seed),
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(&title))?;
    write!(out, "{}", stand_in::notice(&log.header.stand_ins()))?;
    if let (Start::Position(_), None) = (&log.header.start, selection) {
        let (mut opening, view) = (Reporter::new(log, reporter.viewer(), reporter.detail()), log.view_after(0));
        opening.entry(&log.entries[0], &view);
        let commanders = log.commanders_after(0).text(&view);
        write!(out, "\n{}{commanders}", table(&opening.view(view)))?;
    }
    let told = write_story(out, log, &mut reporter, selection)?;
    if selection.is_some() {
        return Ok(writeln!(out, "\n{told} {} told", if told == 1 { "entry is" } else { "entries are" })?);
    }
    let view = log.view_after(log.last());
    let result = printable(&log.ending_words(reporter.ending().as_ref())).into_owned();
    let lives = view.players.iter().map(|player| format!("{} {}", player.name, player.life)).collect::<Vec<_>>();
    writeln!(out, "\n{BOLD}Result: {result}{BOLD:#}")?;
    let entries = if reporter.viewer().is_none() { format!(", {} entries", log.last()) } else { String::new() };
    Ok(writeln!(out, "Turn {}{entries}. Life: {}", view.turn, printable(&lives.join(", ")))?)
}

/// Tells the entries under their turns, and counts those that it has said something of.
fn write_story(
    out: &mut impl Write,
    log: &Log,
    reporter: &mut Reporter,
    selection: Option<&Selection>,
) -> Result<usize> {
    // The log's numbers would tell a player where others had a choice.
    let is_numbered = reporter.viewer().is_none();
    let width = if is_numbered { log.last().to_string().len() + 2 } else { 0 };
    let (mut heading, mut count) = (Some(String::new()), 0);
    reporter.walk(|told, _| {
        let is_told = selection.is_none_or(|selection| selection.holds(&told));
        let mut number = if is_numbered { told.n.to_string() } else { String::new() };
        count += usize::from(is_told && told.lines.iter().any(|line| matches!(line, Line::Text(_))));
        for line in &told.lines {
            if let Line::Heading(turn) = line {
                heading = Some(format!("\n{BOLD}{}{BOLD:#}", printable(turn)));
            }
            if is_told && (selection.is_none() || matches!(line, Line::Text(_))) {
                heading.take().map_or(Ok(()), |heading| writeln!(out, "{heading}"))?;
            }
            if let (Line::Text(text), true) = (line, is_told) {
                writeln!(out, "{:>width$}  {}", std::mem::take(&mut number), printable(text))?;
            }
        }
        Ok::<_, Error>(())
    })?;
    Ok(count)
}

fn write_json(out: &mut impl Write, log: &Log, mut reporter: Reporter, selection: Option<&Selection>) -> Result<()> {
    let header = &log.header;
    let seed = reporter.viewer().is_none().then_some(header.seed);
    let game = json!({"format": header.format, "program": header.program, "seed": seed, "players": header.players, "stand_ins": header.stand_ins()});
    writeln!(out, "{}", json!({"game": game}))?;
    let mut count = 0usize;
    reporter.walk(|told, view| {
        let entry = count;
        count += 1;
        if !selection.is_none_or(|selection| selection.holds(&told)) {
            return Ok(());
        }
        let text: Vec<_> = told.lines.iter().map(|(Line::Heading(text) | Line::Text(text))| text).collect();
        let line =
            json!({"entry": entry, "turn": view.turn, "decision": told.decision, "events": told.events, "text": text});
        writeln!(out, "{line}")
    })?;
    Ok(writeln!(out, "{}", json!({"result": reporter.ending(), "entries": count.saturating_sub(1)}))?)
}
