//! `judgecall simulate --random-decks --hunt`.

use std::io::Write;
use std::time::Instant;

use indicatif::ProgressBar;
use judgecall_engine::Card;
use serde::Serialize;

use super::{Args, MOST_LISTED, MOST_THREADS, write_rest};
use crate::cli::{Exit, Format, Shard};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::prose::counted;
use crate::simulate::{Bag, Hunt, Sweep};
use crate::terminal::{self, BAD, GOOD, printable};
use crate::threads;

/// The most games for a card, unless `--games` says otherwise.
const GAMES: u64 = 50;

#[derive(Serialize)]
struct Report {
    parts: u64,
    worked: u64,
    seconds: f64,
    #[serde(flatten)]
    bag: Bag,
}

pub(super) fn run(args: &Args, catalog: &Catalog) -> Result<Exit> {
    let sweep = Sweep::new(catalog, &args.source.set)?;
    let named: Vec<Card> = args.card.iter().map(|name| catalog.card(name)).collect::<Result<_, _>>()?;
    let Shard { index, count } = args.shard;
    let all = if named.is_empty() { sweep.cards() } else { &named };
    let cards: Vec<Card> = (0..).zip(all).filter(|(place, _)| place % count == index - 1).map(|(_, it)| *it).collect();
    let hunt = Hunt { company: sweep.cards(), games: args.games.unwrap_or(GAMES), seed: args.seed };
    if cards.is_empty() || hunt.games == 0 {
        return Err(Error::new("there is no game to play"));
    }

    let threads = threads::pool(args.jobs, cards.len().min(MOST_THREADS as usize))?;
    let (progress, started) = (ProgressBar::new(cards.len() as u64), Instant::now());
    let mut bag = threads.install(|| hunt.run(&cards, || progress.inc(1)));
    progress.finish_and_clear();
    bag.rank();

    let total = bag.total();
    let report = Report { parts: total.parts, worked: total.worked, seconds: started.elapsed().as_secs_f64(), bag };
    let mut out = terminal::stdout();
    match args.format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
        Format::Human => report.write(&mut out)?,
    }
    Ok(if report.bag.faults.is_empty() { Exit::Held } else { Exit::Failed })
}

impl Report {
    fn write(&self, out: &mut impl Write) -> Result<()> {
        let Self { parts, worked, seconds, bag } = self;
        let (games, cards) = (counted(bag.games as usize, "game"), counted(bag.cards as usize, "card"));
        writeln!(out, "{games} for {cards} in {seconds:.2} s")?;
        writeln!(out, "{worked} of {parts} parts worked, and {} of the others are flagged", bag.flagged.len())?;
        for group in bag.flagged[..bag.flagged.len().min(MOST_LISTED)].chunk_by(|a, b| a.shape == b.shape) {
            let (name, shape) = (&group[0].shape, bag.shapes[&group[0].shape]);
            writeln!(out, "  {} ({} of {} worked)", printable(name), shape.worked, shape.parts)?;
            for it in group {
                let tried = counted(it.tried as usize, "time");
                writeln!(out, "    {}, tried {tried}: {}", printable(it.card), printable(&it.part))?;
            }
        }
        write_rest(out, bag.flagged.len())?;
        if bag.faults.is_empty() {
            return Ok(writeln!(out, "{GOOD}No faults{GOOD:#}")?);
        }
        writeln!(out, "{BAD}{} had a fault{BAD:#}", counted(bag.faults.len(), "card"))?;
        for fault in bag.faults.iter().take(MOST_LISTED) {
            writeln!(out, "  {}: {}", printable(fault.card), printable(&fault.message))?;
        }
        write_rest(out, bag.faults.len())
    }
}
