//! `judgecall cards`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use judgecall_engine::UnsupportedLine;
use rayon::prelude::*;
use serde::Serialize;

use super::{Exit, Format, Global};
use crate::data::{CardError, Catalog, Entry, in_sets};
use crate::deck::{self, DeckList, Section};
use crate::error::Result;
use crate::terminal::{self, BAD, BOLD, GOOD, printable};
use crate::threads;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only the cards printed in this set (repeatable)
    #[arg(long, value_name = "CODE")]
    set: Vec<String>,
    /// Only the cards of this deck: a file, or the name of a built-in deck
    #[arg(long, value_name = "FILE")]
    deck: Option<PathBuf>,
    /// Only the cards that the engine cannot play
    #[arg(long)]
    unsupported: bool,
    /// Rank the phrases that are not understood by the cards that they hold back
    #[arg(long)]
    blockers: bool,
    /// Say how the engine reads each card
    #[arg(long, conflicts_with_all = ["unsupported", "blockers"])]
    reads_as: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// The copies of a card in a deck.
#[derive(Clone, Copy, Default, Serialize)]
struct Copies {
    /// In the main deck and among the commanders.
    count: u64,
    /// The companion included.
    sideboard: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    commander: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    companion: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<u64>,
}

impl Copies {
    fn add(&mut self, entry: &deck::Entry) {
        *match entry.section {
            Section::Main | Section::Commander => &mut self.count,
            Section::Sideboard | Section::Companion => &mut self.sideboard,
            Section::LeftOut => self.left_out.get_or_insert(0),
        } += u64::from(entry.count);
        self.commander |= entry.section == Section::Commander;
        self.companion |= entry.section == Section::Companion;
    }

    fn in_deck(self) -> u64 {
        self.count + self.sideboard
    }
}

#[derive(Serialize)]
struct Row {
    name: String,
    supported: bool,
    #[serde(serialize_with = "texts")]
    unsupported: Vec<UnsupportedLine>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hand_written: bool,
    /// For each face, if it is asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    reads_as: Option<Vec<String>>,
    #[serde(flatten)]
    copies: Option<Copies>,
    #[serde(skip)]
    weight: f64,
}

fn texts<S: serde::Serializer>(lines: &[UnsupportedLine], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lines.iter().map(|line| &line.text))
}

impl Row {
    fn new(catalog: &Catalog, entry: Entry, copies: Option<Copies>) -> Result<Self> {
        let (supported, hand_written, unsupported) = match catalog.support(&entry) {
            Ok(hand_written) => (true, hand_written, Vec::new()),
            Err(CardError::Unsupported(card)) => (false, false, card.lines),
            Err(other) => return Err(other.into()),
        };
        // The most played card weighs 10, the thousandth 5.5, and one that nobody plays 1.
        let by_play = 1.0 + entry.rank().map_or(0.0, |rank| 9000.0 / (f64::from(rank) + 999.0));
        let weight = copies.map_or(by_play, |copies| copies.in_deck() as f64);
        Ok(Self { name: entry.name, supported, unsupported, hand_written, reads_as: None, copies, weight })
    }
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let deck = args.deck.as_ref().map(|deck| DeckList::read(deck, &catalog)).transpose()?;
    let mut copies: BTreeMap<&str, Copies> = BTreeMap::new();
    let is_one_card = |entry: &&deck::Entry| catalog.knows(&entry.name) && catalog.identify(&entry.name).is_ok();
    for entry in deck.iter().flat_map(|deck| &deck.entries).filter(is_one_card) {
        copies.entry(&entry.name).or_default().add(entry);
    }
    let entries = match deck {
        Some(_) => copies.keys().map(|name| catalog.entry(name)).collect::<Result<_, _>>()?,
        None => catalog.entries()?,
    };
    let row = |entry: Entry| {
        let copies = copies.get(entry.name.as_str()).copied();
        let reads_as = args.reads_as.then(|| catalog.read_back(&entry).into_iter().map(|face| face.text).collect());
        Ok(Row { reads_as, ..Row::new(&catalog, entry, copies)? })
    };
    let entries = in_sets(entries, &args.set)?;
    let rows =
        threads::pool(None, entries.len())?.install(|| entries.into_par_iter().map(row).collect::<Result<Vec<_>>>())?;

    let (rows, left_out): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.copies.is_none_or(|it| it.in_deck() > 0));
    let mut out = BufWriter::new(terminal::stdout());
    let shown = rows.iter().filter(|row| !(args.unsupported && row.supported));
    let is_all = !args.unsupported && args.set.is_empty();
    match (&deck, args.format) {
        _ if args.blockers => write_blockers(&mut out, &rows, args.format)?,
        (_, Format::Json) => {
            for row in shown.chain(left_out.iter().filter(|_| is_all)) {
                writeln!(out, "{}", serde_json::to_string(row)?)?;
            }
        }
        (Some(deck), Format::Human) => {
            let entries = deck.entries.iter().filter(|entry| is_all || entry.section != Section::LeftOut);
            write_deck(&mut out, &entries.cloned().collect::<Vec<_>>(), &shown.collect::<Vec<_>>())?;
        }
        (None, Format::Human) => shown.into_iter().try_for_each(|row| write_row(&mut out, row, ""))?,
    }
    if args.format == Format::Human {
        let count = |holds: fn(&Row) -> bool| rows.iter().filter(|row| holds(row)).count();
        let (supported, by_hand, total) = (count(|row| row.supported), count(|row| row.hand_written), rows.len());
        let share = 100.0 * supported as f64 / total.max(1) as f64;
        writeln!(
            out,
            "\n{BOLD}{supported} of {total} cards supported{BOLD:#} ({share:.1}%), {by_hand} written by hand"
        )?;
    }
    out.flush()?;
    deck.iter().try_for_each(|deck| deck.require_known(&catalog))?;
    Ok(Exit::Held)
}

/// Each section under its name, with those of its cards that have a row.
fn write_deck(out: &mut impl Write, entries: &[deck::Entry], rows: &[&Row]) -> Result<()> {
    let rows: BTreeMap<&str, &Row> = rows.iter().map(|row| (row.name.as_str(), *row)).collect();
    let mut sections: BTreeMap<Section, BTreeMap<&str, u32>> = BTreeMap::new();
    for entry in entries {
        *sections.entry(entry.section).or_default().entry(&entry.name).or_default() += entry.count;
    }
    for (place, (section, cards)) in sections.into_iter().enumerate() {
        let title = match section {
            Section::Commander => "Commanders",
            Section::Companion => "Companion",
            Section::Main => "Library",
            Section::Sideboard => "Sideboard",
            Section::LeftOut => "Left out",
        };
        let gap = if place == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{BOLD}{title}: {}{BOLD:#}", deck::count(entries, section))?;
        for (name, count) in cards {
            match rows.get(name) {
                _ if section == Section::LeftOut => writeln!(out, "{:13}{} ({count})", "", printable(name))?,
                Some(row) => write_row(out, row, &format!(" ({count})"))?,
                None => {}
            }
        }
    }
    Ok(())
}

fn write_row(out: &mut impl Write, row: &Row, copies: &str) -> Result<()> {
    let (style, status) = if row.supported { (GOOD, "supported") } else { (BAD, "unsupported") };
    writeln!(out, "{style}{status:<11}{style:#}  {}{copies}", printable(&row.name))?;
    for line in row.reads_as.iter().flatten().flat_map(|face| face.lines()) {
        writeln!(out, "{:15}{}", "", printable(line))?;
    }
    for line in &row.unsupported {
        writeln!(out, "{:15}{}", "", terminal::printable_lines(&line.text).replace('\n', &format!("\n{:15}", "")))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Blocker<'a> {
    phrase: &'a str,
    /// How many cards it holds back.
    cards: usize,
    /// How many of those nothing else is known to hold back.
    alone: usize,
    /// The cards again, counted by how much they are played.
    weight: u64,
    /// The weightiest of them.
    examples: Vec<&'a str>,
}

fn write_blockers(out: &mut impl Write, rows: &[Row], format: Format) -> Result<()> {
    let mut held_back: BTreeMap<&str, Vec<(&Row, bool)>> = BTreeMap::new();
    for row in rows {
        let phrases: BTreeSet<&str> = row.unsupported.iter().map(|line| line.blocker.as_str()).collect();
        for phrase in &phrases {
            held_back.entry(phrase).or_default().push((row, phrases.len() == 1));
        }
    }
    let mut blockers = Vec::new();
    for (phrase, mut cards) in held_back {
        cards.sort_by(|a, b| b.0.weight.total_cmp(&a.0.weight));
        blockers.push(Blocker {
            phrase,
            cards: cards.len(),
            alone: cards.iter().filter(|card| card.1).count(),
            weight: cards.iter().map(|card| card.0.weight).sum::<f64>().round() as u64,
            examples: cards.iter().take(3).map(|card| card.0.name.as_str()).collect(),
        });
    }
    blockers.sort_by_key(|blocker| std::cmp::Reverse((blocker.weight, blocker.cards)));
    if format == Format::Human && !blockers.is_empty() {
        writeln!(out, "{BOLD}weight  cards  alone  phrase (such as on){BOLD:#}")?;
    }
    for blocker in &blockers {
        let Blocker { phrase, cards, alone, weight, examples } = blocker;
        let (phrase, examples) = (printable(phrase), examples.join("; "));
        match format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(blocker)?)?,
            Format::Human => writeln!(out, "{weight:6} {cards:6} {alone:6}  {phrase}  ({})", printable(&examples))?,
        }
    }
    Ok(())
}
