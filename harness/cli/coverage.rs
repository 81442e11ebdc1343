//! `judgecall coverage`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde_json::json;

use super::{Exit, Format, Global};
use crate::coverage::{Coverage, Exemption, Exemptions, Extent, Item, Shown, Standing, Tally, by_section};
use crate::data::{Catalog, Entry, Rule, in_sets, set_codes};
use crate::error::{Error, Result};
use crate::terminal::{self, BOLD, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenario files and folders [default: ./scenarios, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the cards printed in this set, and their rulings (repeatable)
    #[arg(long, value_name = "CODE")]
    set: Vec<String>,
    /// Only this card and its rulings (repeatable)
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Only this rule and those under it (repeatable)
    #[arg(long, value_name = "PREFIX")]
    rule: Vec<String>,
    /// List what is neither covered nor exempt
    #[arg(long)]
    missing: bool,
    /// Exit with 1 if less than this is covered of the chosen rulings, or with --rule of the chosen rules
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min: Option<f64>,
    /// A list of exemptions (repeatable) [default: exemptions.ron beside the folder `scenarios`]
    #[arg(long, value_name = "FILE")]
    exemptions: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').replace(',', ".").parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("write a number from 0 to 100")
}

impl Args {
    /// With `--rule` alone, the question is not about cards.
    fn asks_about_cards(&self) -> bool {
        self.rule.is_empty() || !self.set.is_empty() || !self.card.is_empty()
    }
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let all = catalog.entries()?;
    let extent = Extent::new(&catalog, &all);
    let (cards, rules) = (chosen_cards(args, all, &catalog)?, chosen_rules(args, &catalog)?);
    let lack = if args.asks_about_cards() { lack_of_data(args, &cards, &extent, &catalog) } else { None };
    if let Some(cause) = &lack {
        if args.min.is_some() {
            return Err(Error::new(cause));
        }
        warn(cause);
    }
    let exemptions = if args.exemptions.is_empty() {
        Exemptions::of_suite(&args.paths)?
    } else {
        Exemptions::read(&args.exemptions)?
    };
    warn_of_stale(&exemptions, &catalog)?;
    let coverage = Coverage { shown: Shown::by(&args.paths, &catalog)?, exemptions };
    let (rulings, rules, card_items) = (coverage.rulings(&cards), coverage.rules(&rules), coverage.cards(&cards));

    // Each kind, and whether the options ask about it.
    let kinds = [
        ("rulings", &rulings, args.asks_about_cards()),
        ("rules", &rules, !args.rule.is_empty() || (args.set.is_empty() && args.card.is_empty())),
        ("cards", &card_items, args.asks_about_cards()),
    ];
    let mut out = BufWriter::new(terminal::stdout());
    if args.format == Format::Json {
        let mut report = json!({});
        for (kind, items, _) in kinds {
            report[kind] = json!(Tally::of(items));
            if args.missing {
                report["missing"][kind] = missing(items).map(|item| item.key.as_str()).collect();
            }
        }
        if let Some(cause) = &lack {
            report["incomplete"] = json!(cause);
        }
        writeln!(out, "{report}")?;
    } else {
        for (kind, items, _) in kinds.iter().filter(|kind| args.missing && kind.2) {
            write_missing(&mut out, kind, items, &catalog)?;
        }
        writeln!(out, "{BOLD}{:14} {:>7} {:>7} {:>7} {:>7}{BOLD:#}", "", "total", "covered", "exempt", "share")?;
        for (kind, items, _) in kinds.iter().filter(|kind| kind.2) {
            let share = if lack.is_some() && *kind != "rules" { |_| "unknown".to_owned() } else { share };
            let mut write_row = |label: &str, tally: Tally| {
                let Tally { total, covered, exempt } = tally;
                writeln!(out, "{:14} {total:7} {covered:7} {exempt:7} {:>7}", printable(label), share(tally))
            };
            write_row(kind, Tally::of(*items))?;
            if *kind == "rulings" && args.set.len() > 1 {
                for set in &args.set {
                    let cards = in_sets(cards.clone(), std::slice::from_ref(set))?;
                    write_row(&format!("  {}", set.to_uppercase()), Tally::of(&coverage.rulings(&cards)))?;
                }
            } else if *kind == "rules" && !args.rule.is_empty() && by_section(items).len() > 1 {
                by_section(items).into_iter().try_for_each(|(at, tally)| write_row(&format!("  {at}"), tally))?;
            }
        }
    }
    out.flush()?;

    let mut exit = if coverage.shown.any_invalid { Exit::BadInput } else { Exit::Held };
    let held_to_minimum = [("rulings", &rulings, args.asks_about_cards()), ("rules", &rules, !args.rule.is_empty())];
    for (kind, items, _) in held_to_minimum.into_iter().filter(|kind| kind.2) {
        let tally = Tally::of(items);
        if let Some(min) = args.min.filter(|min| tally.percent() < *min) {
            warn(format_args!("{} of the {kind} are covered, which is under the minimum of {min}%", share(tally)));
            exit = exit.max(Exit::Failed);
        }
    }
    Ok(exit)
}

fn chosen_cards(args: &Args, all: Vec<Entry>, catalog: &Catalog) -> Result<Vec<Entry>> {
    let mut cards = args.card.iter().map(|name| Ok(catalog.entry(name)?)).collect::<Result<Vec<_>>>()?;
    cards.sort_by(|a, b| a.name.cmp(&b.name));
    cards.dedup_by(|a, b| a.name == b.name);
    in_sets(if args.card.is_empty() { all } else { cards }, &args.set)
}

/// Why the share of the chosen cards' rulings cannot be known, if it cannot.
fn lack_of_data(args: &Args, cards: &[Entry], extent: &Extent, catalog: &Catalog) -> Option<String> {
    if !catalog.has_rulings() {
        let lack = "no rulings are imported, so there are none to measure; `judgecall data import` adds them";
        return Some(lack.to_owned());
    }
    let lack_of_set = |set: &String| extent.lack_of_set(set, cards.iter().filter(|card| card.is_in(set)));
    match (&args.card[..], &args.set[..]) {
        ([], []) => extent.lack_of_pool(cards),
        ([], sets) => set_codes(sets).iter().find_map(lack_of_set),
        _ => extent.lack_of_rulings(cards.iter()),
    }
}

fn chosen_rules(args: &Args, catalog: &Catalog) -> Result<Vec<Rule>> {
    let mut rules = catalog.rules()?.unwrap_or_default().list;
    let prefixes: Vec<_> = args.rule.iter().map(|prefix| Rule::tidy_number(prefix)).collect();
    if let Some(prefix) = prefixes.iter().find(|prefix| !rules.iter().any(|rule| Rule::is_under(&rule.number, prefix)))
    {
        let hint = if rules.is_empty() { "; `judgecall data import` adds the Comprehensive Rules" } else { "" };
        return Err(Error::new(format_args!("no known rule has the number {prefix:?}{hint}")));
    }
    rules.retain(|rule| prefixes.is_empty() || prefixes.iter().any(|prefix| Rule::is_under(&rule.number, prefix)));
    Ok(rules)
}

/// Points out the exemptions that name something that the data should have and does not.
fn warn_of_stale(exemptions: &Exemptions, catalog: &Catalog) -> Result<()> {
    for exemption in &exemptions.0 {
        let stale = match exemption {
            Exemption::Ruling { card, id, .. } => {
                let has_rulings = catalog.knows(card) && !catalog.rulings(card)?.is_empty();
                (has_rulings && catalog.ruling(id)?.is_none()).then(|| (format!("{id} of {card}"), "ruling"))
            }
            Exemption::Rule { number, .. } => {
                let is_chapter = number.len() == 1;
                (!is_chapter && catalog.has_rules() && catalog.rule(number)?.is_none())
                    .then(|| (number.clone(), "rule"))
            }
        };
        if let Some((which, kind)) = stale {
            warn(format_args!("{kind} {which} is exempt, but there is no such {kind}"));
        }
    }
    Ok(())
}

fn missing(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| item.standing == Standing::Missing)
}

fn write_missing(out: &mut impl Write, kind: &str, items: &[Item], catalog: &Catalog) -> Result<()> {
    writeln!(out, "{BOLD}Missing {kind}: {}{BOLD:#}", missing(items).count())?;
    for Item { key, card, .. } in missing(items) {
        let line = match card {
            Some(card) => {
                format!("{key}  {card}: {}", catalog.ruling(key)?.map(|ruling| ruling.text).unwrap_or_default())
            }
            None => key.clone(),
        };
        writeln!(out, "  {}", printable(&line))?;
    }
    Ok(writeln!(out)?)
}

/// Rounded down, so that 100% means all.
fn share(tally: Tally) -> String {
    if tally.total == 0 { "-".to_owned() } else { format!("{:.1}%", (tally.percent() * 10.0).floor() / 10.0) }
}
