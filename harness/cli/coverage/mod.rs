//! `judgecall coverage`.

mod missing;

use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde_json::json;

use self::missing::{missing, work_list, write_keys, write_work};
use super::{Exit, Format, Global};
use crate::coverage::{Coverage, Exemption, Exemptions, Extent, Shown, Tally, by_section, most_playable_first};
use crate::data::{Catalog, Entry, Rule, in_sets, set_codes};
use crate::error::{Error, Result};
use crate::prose::{and_list, counted};
use crate::suite::{self, Case};
use crate::terminal::{self, BOLD, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenario files and folders [default: ./scenarios, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Count the built-in suite too
    #[arg(long)]
    with_built_in: bool,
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
    /// List only the rulings that lie on a supported card, and only supported cards
    #[arg(long, requires = "missing")]
    playable: bool,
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

/// Which scenarios were counted.
#[derive(serde::Serialize)]
struct Counted {
    paths: Vec<String>,
    own: usize,
    built_in: usize,
}

impl Counted {
    fn new(paths: &[PathBuf], cases: &[Case]) -> Self {
        let built_in = cases.iter().filter(|case| case.is_built_in()).count();
        let paths = suite::roots(paths).filter(|path| path.exists()).map(|path| path.display().to_string());
        Self { paths: paths.collect(), own: cases.len() - built_in, built_in }
    }

    fn words(&self) -> String {
        let own = format!("{} in {}", counted(self.own, "scenario"), and_list(&self.paths));
        match (self.own, self.built_in) {
            (0, built_in) => format!("{} of the built-in suite", counted(built_in, "scenario")),
            (_, 0) => format!("{own}, and not the built-in suite, which --with-built-in adds"),
            (_, built_in) => format!("{own}, and {built_in} of the built-in suite"),
        }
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
    let mut exemptions = if args.exemptions.is_empty() {
        Exemptions::of_suite(&args.paths)?
    } else {
        Exemptions::read(&args.exemptions)?
    };
    warn_of_stale(&exemptions, &catalog)?;
    let mut cases = suite::find_some(&args.paths, None)?;
    if args.with_built_in {
        (cases, exemptions) = (suite::with_built_in(cases)?, exemptions.with_built_in()?);
    }
    let counted_suite = Counted::new(&args.paths, &cases);
    let coverage = Coverage { shown: Shown::by(&cases, &catalog)?, exemptions };
    let carriers = if args.missing { most_playable_first(&cards, &catalog) } else { cards.iter().collect() };
    let (rulings, rules, card_items) = (coverage.rulings(carriers), coverage.rules(&rules), coverage.cards(&cards));

    let (mut work, mut missing_cards) = (Vec::new(), Vec::new());
    if args.missing {
        work = work_list(&rulings, &cards, &catalog)?;
        missing_cards.extend(missing(&card_items).map(|item| item.key.as_str()));
    }
    if args.playable {
        let supported: HashSet<_> = cards.iter().filter(|it| catalog.is_supported(it)).map(|it| &*it.name).collect();
        work.retain(|work| work.supported);
        missing_cards.retain(|name| supported.contains(name));
    }
    let missing_rules: Vec<_> = missing(&rules).map(|item| item.key.as_str()).collect();

    // Each kind, and whether the options ask about it.
    let kinds = [
        ("rulings", &rulings, args.asks_about_cards()),
        ("rules", &rules, !args.rule.is_empty() || (args.set.is_empty() && args.card.is_empty())),
        ("cards", &card_items, args.asks_about_cards()),
    ];
    let mut out = BufWriter::new(terminal::stdout());
    if args.format == Format::Json {
        let mut report = json!({ "suite": counted_suite });
        for (kind, items, _) in kinds {
            report[kind] = json!(Tally::of(items));
        }
        if args.missing {
            let ids: Vec<_> = work.iter().flat_map(|work| &work.rulings).map(|ruling| &ruling.id).collect();
            report["missing"] = json!({ "rulings": ids, "rules": missing_rules, "cards": missing_cards });
            report["work"] = json!(work);
        }
        if let Some(cause) = &lack {
            report["incomplete"] = json!(cause);
        }
        writeln!(out, "{report}")?;
    } else {
        // The work list is about rulings, so rules and cards follow it only where they are asked for.
        let [asks_rulings, asks_rules, asks_cards] = kinds.map(|kind| args.missing && kind.2);
        if asks_rulings {
            write_work(&mut out, &work)?;
        }
        if asks_rules && !(args.playable && args.rule.is_empty()) {
            write_keys(&mut out, "rules", &missing_rules)?;
        }
        if asks_cards && !args.playable {
            write_keys(&mut out, "cards", &missing_cards)?;
        }
        writeln!(out, "Counted {}.", printable(&counted_suite.words()))?;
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

/// Rounded down, so that 100% means all.
fn share(tally: Tally) -> String {
    if tally.total == 0 { "-".to_owned() } else { format!("{:.1}%", (tally.percent() * 10.0).floor() / 10.0) }
}
