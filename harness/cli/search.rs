//! `judgecall search`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::Result;
use crate::prose::{and_list, counted};
use crate::search::{Kind, Match, Search, citing};
use crate::suite::{self, Case};
use crate::terminal::{self, BOLD, GOOD, WARN, paragraph, printable, warn};

/// How many matches of each kind a person is shown, unless they ask for all.
const SHOWN: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Words that must all be there, each at the start of a word; or a ruling's id, or a rule's number
    #[arg(value_name = "WORD", required_unless_present = "card")]
    words: Vec<String>,
    /// Look only here (repeatable)
    #[arg(long = "in", value_name = "KIND", value_enum, value_delimiter = ',', ignore_case = true)]
    kinds: Vec<Kind>,
    /// Only what involves this card; repeated, all of them
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Show every match, and not just the best ten of each kind. JSON always has them all
    #[arg(long)]
    all: bool,
    /// The scenarios to look in (repeatable) [default: ./scenarios and the built-in suite]
    #[arg(long, value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let kinds = if args.kinds.is_empty() { Kind::value_variants() } else { &args.kinds };
    let suite = suite::in_sight(&args.scenarios)?;
    let found = Search::new(&args.words.join(" "), &args.card, &catalog)?.run(kinds, &suite)?;
    warn_of_lacking(kinds, &catalog);

    let mut out = BufWriter::new(terminal::stdout());
    match args.format {
        Format::Json => {
            for found in &found {
                writeln!(out, "{}", serde_json::to_string(found)?)?;
            }
        }
        Format::Human if found.is_empty() => writeln!(out, "Nothing has all of that. Try fewer or shorter words.")?,
        Format::Human => {
            let mut order = Vec::new();
            for kind in found.iter().map(|it| it.kind) {
                order.extend(Some(kind).filter(|kind| !order.contains(kind)));
            }
            for kind in order {
                let of_kind: Vec<_> = found.iter().filter(|it| it.kind == kind).collect();
                let shown = &of_kind[..if args.all { of_kind.len() } else { of_kind.len().min(SHOWN) }];
                write_kind(&mut out, kind, shown, of_kind.len(), &suite, &catalog)?;
            }
        }
    }
    out.flush()?;
    Ok(Exit::Held)
}

fn warn_of_lacking(kinds: &[Kind], catalog: &Catalog) {
    let sources = [
        (Kind::Ruling, catalog.has_rulings(), "rulings"),
        (Kind::Rule, catalog.has_rules(), "rules"),
        (Kind::Card, catalog.files().any(|file| file.cards > 0), "card texts"),
    ];
    let lacking: Vec<_> = sources.iter().filter(|it| kinds.contains(&it.0) && !it.1).map(|it| it.2).collect();
    if !lacking.is_empty() {
        warn(format_args!("{} were not searched; `judgecall data import` adds them", and_list(lacking)));
    }
}

fn write_kind(
    out: &mut impl Write,
    kind: Kind,
    shown: &[&Match],
    total: usize,
    suite: &[Case],
    catalog: &Catalog,
) -> Result<()> {
    let (noun, advice) = match kind {
        Kind::Ruling => ("ruling", "; `judgecall new CARD ID` starts a scenario for one"),
        Kind::Rule => ("rule", ""),
        Kind::Card => ("card", ""),
        Kind::Scenario => ("scenario", "; `judgecall show NAME` prints one, and `judgecall run NAME` plays it"),
    };
    writeln!(out, "{BOLD}{}{BOLD:#}{advice}", counted(total, noun))?;
    let citing = citing(&shown.iter().filter(|_| kind == Kind::Ruling).map(|it| it.id.as_str()).collect(), suite);
    for Match { id, text, cards, .. } in shown {
        let (heading, text) = match kind {
            Kind::Ruling => (format!("{id}  {}", carriers(cards, catalog)?), text.as_str()),
            Kind::Card => text.split_once('\n').map_or((id.clone(), ""), |(first, rest)| (first.to_owned(), rest)),
            Kind::Rule | Kind::Scenario => (id.clone(), text.as_str()),
        };
        writeln!(out, "  {BOLD}{}{BOLD:#}\n{}", printable(heading.trim_end()), paragraph(text, "    "))?;
        match citing.get(id.as_str()).map(Vec::as_slice) {
            Some([first, others @ ..]) => {
                let others = if others.is_empty() { String::new() } else { format!(", and {} more", others.len()) };
                writeln!(out, "    {GOOD}cited by{GOOD:#} {}{others}", printable(first))?;
            }
            _ if kind == Kind::Ruling => writeln!(out, "    {WARN}no scenario yet{WARN:#}")?,
            _ => {}
        }
    }
    if total > shown.len() {
        writeln!(out, "  … and {} more, which --all shows", total - shown.len())?;
    }
    Ok(writeln!(out)?)
}

/// The most played of a ruling's cards that is supported, if any is, and how many others there are.
fn carriers(cards: &[String], catalog: &Catalog) -> Result<String> {
    let mut named = cards.first().map(|card| format!("{card} (unsupported)")).unwrap_or_default();
    for card in cards {
        if catalog.is_supported(&catalog.entry(card)?) {
            named.clone_from(card);
            break;
        }
    }
    Ok(if cards.len() > 1 { format!("{named}, and {}", counted(cards.len() - 1, "other card")) } else { named })
}
