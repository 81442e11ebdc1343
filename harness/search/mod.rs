//! Finding rulings, rules, cards and scenarios by their words.

mod quotes;
mod words;

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;
use serde::Serialize;

use self::quotes::Quotes;
pub(crate) use self::words::Fit;
use self::words::Words;
use crate::data::{Catalog, Entry, Gist, Rule, Ruling, fold_name};
use crate::error::{Error, Result};
use crate::scenario::split_count;
use crate::suite::Case;
use crate::terminal::warn;
use crate::threads;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    #[value(name = "rulings", alias = "ruling")]
    Ruling,
    #[value(name = "rules", alias = "rule")]
    Rule,
    #[value(name = "cards", alias = "card")]
    Card,
    #[value(name = "scenarios", alias = "scenario")]
    Scenario,
}

/// Something that was found.
#[derive(Serialize)]
pub(crate) struct Match {
    pub kind: Kind,
    /// A ruling's id, a rule's number, a card's name or a scenario's path.
    pub id: String,
    /// For a scenario, its title.
    pub text: String,
    #[serde(skip)]
    pub fit: Fit,
    /// The cards that carry a ruling, the most played first.
    #[serde(skip)]
    pub cards: Vec<String>,
    /// How little its card is played.
    #[serde(skip)]
    rank: u32,
}

impl Match {
    fn new(kind: Kind, id: String, text: String, fit: Fit) -> Self {
        Self { kind, id, text, fit, cards: Vec::new(), rank: u32::MAX }
    }
}

/// A card that every match must involve.
struct Involved {
    entry: Entry,
    /// Its whole name and those of its faces.
    names: Vec<String>,
}

impl Involved {
    fn new(entry: Entry) -> Self {
        let faces = entry.outline().faces.into_iter().map(|(name, _)| name);
        Self { names: faces.chain([entry.name.clone()]).collect(), entry }
    }

    /// Letter case counts here, since many a card is named like an ordinary word.
    fn is_named_in(&self, text: &str) -> bool {
        let stands_alone = |(at, name): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        };
        self.names.iter().any(|name| text.match_indices(name).any(stands_alone))
    }

    fn is_among(&self, quotes: &Quotes) -> bool {
        let names: Vec<_> = self.names.iter().map(|name| fold_name(name)).collect();
        quotes.all.iter().any(|quote| names.contains(&fold_name(split_count(quote).map_or(quote, |(_, name)| name))))
    }
}

/// What to look for.
pub(crate) struct Search<'a> {
    words: Words,
    involved: Vec<Involved>,
    catalog: &'a Catalog,
}

impl<'a> Search<'a> {
    pub fn new(words: &str, cards: &[String], catalog: &'a Catalog) -> Result<Self> {
        let involved = cards.iter().map(|name| Ok(Involved::new(catalog.entry(name)?)));
        let search = Self { words: Words::new(words), involved: involved.collect::<Result<_>>()?, catalog };
        if search.words.is_empty() && search.involved.is_empty() {
            return Err(Error::new("give a word to search for, or --card NAME"));
        }
        Ok(search)
    }

    /// Every match of these kinds. What the words are the id of comes first. Then comes each kind, with the matches
    /// that have the words side by side before the others, and much played cards before the rest.
    pub fn run(&self, kinds: &[Kind], suite: &[Case]) -> Result<Vec<Match>> {
        let wants = |kind| kinds.contains(&kind);
        let mut found = threads::pool(None, usize::MAX)?.install(|| {
            let mut found = if wants(Kind::Ruling) { self.rulings()? } else { Vec::new() };
            if wants(Kind::Card) || !found.is_empty() {
                let gists = self.catalog.gists()?;
                name_carriers(&mut found, &gists);
                found.par_extend(gists.par_iter().filter(|_| wants(Kind::Card)).filter_map(|gist| self.card(gist)));
            }
            if wants(Kind::Rule) {
                found.extend(self.catalog.rules()?.unwrap_or_default().list.into_iter().filter_map(|it| self.rule(it)));
            }
            found.par_extend(suite.par_iter().filter(|_| wants(Kind::Scenario)).filter_map(|it| self.scenario(it)));
            Ok::<_, Error>(found)
        })?;
        found.sort_by_key(|it| (it.fit != Fit::Id, it.kind, it.fit, it.rank));
        Ok(found)
    }

    fn rulings(&self) -> Result<Vec<Match>> {
        let matching = |Ruling { id, text, .. }| {
            let involves = |card: &Involved| card.entry.ruling_ids().contains(&id) || card.is_named_in(&text);
            let fit = self.words.fit(&id, &text).filter(|_| self.involved.iter().all(involves))?;
            Some(Match::new(Kind::Ruling, id, text, fit))
        };
        Ok(self.catalog.all_rulings()?.into_par_iter().filter_map(matching).collect())
    }

    fn rule(&self, Rule { number, text }: Rule) -> Option<Match> {
        let fit = self.words.fit(&number, &format!("{number} {text}"))?;
        self.involved.iter().all(|card| card.is_named_in(&text)).then(|| Match::new(Kind::Rule, number, text, fit))
    }

    fn card(&self, gist: &Gist) -> Option<Match> {
        let (name, text) = (gist.text.name(), gist.printed());
        let involves = |card: &Involved| card.entry.name == name || card.is_named_in(&text);
        let fit = self.words.fit(&name, &text).filter(|_| self.involved.iter().all(involves))?;
        Some(Match { rank: gist.rank.unwrap_or(u32::MAX), ..Match::new(Kind::Card, name, text, fit) })
    }

    fn scenario(&self, case: &Case) -> Option<Match> {
        let (path, text) = (case.path.display().to_string(), case.text().map_err(warn).ok()?);
        let quotes = Quotes::of(&text);
        let fit = self.words.fit(&path, &format!("{}\n{}", case.name, quotes.all.join("\n")))?;
        let involves_all = self.involved.iter().all(|card| card.is_among(&quotes));
        involves_all.then(|| Match::new(Kind::Scenario, path, quotes.title(), fit))
    }
}

fn name_carriers(rulings: &mut [Match], gists: &[Gist]) {
    let mut by_id: HashMap<String, &mut Match> = rulings.iter_mut().map(|it| (it.id.clone(), it)).collect();
    let mut gists: Vec<_> = gists.iter().map(|gist| (gist.rank.unwrap_or(u32::MAX), gist)).collect();
    gists.sort_by_key(|(rank, _)| *rank);
    for (rank, gist) in gists {
        for id in gist.rulings.iter().flat_map(|list| &list.ids) {
            if let Some(ruling) = by_id.get_mut(id) {
                ruling.rank = ruling.rank.min(rank);
                ruling.cards.push(gist.text.name());
            }
        }
    }
}

/// The paths of the scenarios that cite each of these rulings.
pub(crate) fn citing<'a>(ids: &HashSet<&'a str>, suite: &[Case]) -> HashMap<&'a str, Vec<String>> {
    let cited = |case: &Case| {
        let text = case.text().unwrap_or_default();
        let cited: HashSet<_> = Quotes::of(&text).all.into_iter().filter_map(|quote| ids.get(quote).copied()).collect();
        cited.into_iter().map(|id| (id, case.path.display().to_string())).collect::<Vec<_>>()
    };
    let mut paths: HashMap<_, Vec<_>> = HashMap::new();
    for (id, path) in suite.iter().take_while(|_| !ids.is_empty()).flat_map(cited) {
        paths.entry(id).or_default().push(path);
    }
    paths
}
