//! Finding cards, rulings and rules among `--data` files, imported data and the built-in cards.

mod arena;
mod for_scenarios;
mod names;
mod reading;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, PoisonError, RwLock};

use judgecall_engine::builtin::{Builtin, types_in};
use judgecall_engine::{Card, CardText, Unsupported};

pub(crate) use self::arena::ArenaCards;
pub(crate) use self::for_scenarios::outline;
use self::names::Lookup;
pub(crate) use self::names::Meaning;
use super::changes::Outdated;
use super::entry::Entry;
use super::gist::Gist;
use super::pool::{Pool, Rules};
use super::record::{Rule, Ruling, RulingList};
use super::spelling::Spellings;
use super::standing::Claim;
use super::store::{self, Import, Store};
use super::{compiled, fold_name, read};
use crate::error::{Error, Result};
use crate::prose::and_list;
use crate::scenario::{Found, Identity};
use crate::terminal::warn;

/// Why a name gives no card to play with.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum CardError {
    #[error("unknown card {name:?}{}", advice(.suggestion.as_deref(), *.imported))]
    Unknown {
        name: String,
        /// The nearest known name, if any is near.
        suggestion: Option<String>,
        /// Whether any cards have been imported.
        imported: bool,
    },
    #[error("{name:?} is a name of {}: write the English name of the one that you mean", and_list(.cards.iter().map(|card| format!("{card:?}"))))]
    Ambiguous { name: String, cards: Vec<String> },
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The imported data cannot be read.
    #[error("{0}")]
    Damaged(String),
}

fn advice(suggestion: Option<&str>, imported: bool) -> String {
    let guess = suggestion.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
    guess + if imported { "" } else { " (`judgecall data import` adds newer cards, and names in other languages)" }
}

impl From<Error> for CardError {
    fn from(error: Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// Every card, ruling and rule that the program knows. It is cheap to open, and parses only what it is asked for.
///
/// A name matches in any letter case and printed language, with or without accents. It may be that of any face.
#[derive(Default)]
pub(crate) struct Catalog {
    /// The `--data` files.
    extra: Pool,
    extra_files: Vec<Import>,
    /// The claims of their cards to each folded name.
    extra_names: HashMap<String, Vec<Claim>>,
    store: Option<Store>,
    without_builtin: bool,
    /// By the name as typed.
    named: RwLock<HashMap<String, Lookup>>,
    spellings: OnceLock<Spellings>,
    /// By Oracle id, the imported rulings of cards that are not imported.
    waiting: OnceLock<BTreeMap<String, RulingList>>,
}

impl Catalog {
    /// The built-in cards alone.
    pub fn builtin() -> Self {
        Self::default()
    }

    /// The built-in cards, whatever is imported in `JUDGECALL_HOME`, and these `--data` files.
    pub fn open(data: &[PathBuf]) -> Result<Self> {
        Self::open_at(store::home().as_deref(), data)
    }

    /// [`Catalog::open`] with another folder of imported data, or none.
    pub fn open_at(home: Option<&Path>, data: &[PathBuf]) -> Result<Self> {
        let mut catalog = Self { store: home.map(Store::open).transpose()?.flatten(), ..Self::builtin() };
        if data.is_empty() {
            return Ok(catalog);
        }
        let new = read::date_for_undated(catalog.store.as_ref());
        for path in data {
            let reading = read::file(path, &new)?;
            catalog.extra_files.push(reading.describe(path));
            catalog.extra.absorb(reading.pool);
        }
        catalog.extra.settle();
        if let Some(store) = &catalog.store {
            let mut waiting = store.waiting()?;
            for record in catalog.extra.cards.values_mut().filter(|record| record.rulings.is_none()) {
                record.rulings = waiting.remove(&record.oracle_id);
            }
            if let Some((rules, date)) = catalog.extra.rules.as_ref().zip(store.contents.rules_date.as_ref())
                && rules.date < *date
            {
                warn(format_args!("--data gives older rules than those imported, of {date}"));
            }
        }
        for record in catalog.extra.cards.values() {
            for (key, naming, face) in record.keys() {
                catalog.extra_names.entry(key).or_default().push(record.claim(naming, face));
            }
        }
        Ok(catalog)
    }

    /// The same catalog with no built-in cards, for writing them anew.
    pub fn without_builtin(self) -> Self {
        Self { without_builtin: true, named: RwLock::default(), spellings: OnceLock::new(), ..self }
    }

    /// The card of this name. That of a combined back face gives one of its pair: [`Catalog::find`] gives both.
    pub fn card(&self, name: &str) -> Result<Card, CardError> {
        self.find(name).map(|found| found.card)
    }

    /// The card of this name, and the face that the name means.
    pub fn find(&self, name: &str) -> Result<Found<Card>, CardError> {
        let named = self.named(name)?;
        let find = || match &named.entry.outline().melded_from[..] {
            [first, second] => {
                let front = |name| Ok::<_, CardError>(self.named(name)?.entry.compile()?);
                Ok(Found { card: front(first)?, face: 1, melded_with: Some(front(second)?) })
            }
            _ => Ok(Found { card: named.entry.compile()?, face: named.face, melded_with: None }),
        };
        named.found.get_or_init(find).clone()
    }

    /// The English name and the types of what a name means. The error is never [`CardError::Unsupported`].
    pub fn identify(&self, name: &str) -> Result<Identity, CardError> {
        let named = self.named(name)?;
        let card = named.entry.name.clone();
        let (name, type_line) = named.entry.outline().faces.into_iter().nth(named.face).unwrap_or_default();
        let (types, subtypes) = types_in(&type_line);
        Ok(Identity { name: if name.is_empty() { card.clone() } else { name }, card, types, subtypes })
    }

    /// Whether some card has this name. Unlike the other lookups, it spends no time on a suggestion.
    pub fn knows(&self, name: &str) -> bool {
        matches!(self.look_up(name), Ok(Lookup::One(_) | Lookup::Several(_)))
    }

    /// All that is known about the card of this name.
    pub fn entry(&self, name: &str) -> Result<Entry, CardError> {
        Ok(self.with_rulings(self.named(name)?.entry.clone())?)
    }

    /// Compiles a card that is in no data, such as a scenario's own. Equal texts are compiled once.
    pub fn compile(&self, text: &CardText) -> Result<Card, Unsupported> {
        compiled::card(text)
    }

    /// A predefined token (`Treasure`) or a described one. Equal descriptions are compiled once.
    pub fn token(&self, description: &str) -> Result<Card, Unsupported> {
        compiled::token(description)
    }

    /// The predefined token that a citation names, as `Treasure` or `Treasure Token`.
    pub fn predefined_token(&self, name: &str) -> Option<Card> {
        let name = fold_name(name);
        self.token(name.strip_suffix(" token").unwrap_or(&name)).ok()
    }

    /// The files that were imported, and then the `--data` files.
    pub fn files(&self) -> impl Iterator<Item = &Import> {
        self.store.iter().flat_map(|store| &store.contents.imports).chain(&self.extra_files)
    }

    /// The names that those give sets, by code.
    pub fn set_names(&self) -> BTreeMap<&str, &str> {
        self.files().flat_map(|file| &file.set_names).map(|(code, name)| (code.as_str(), name.as_str())).collect()
    }

    /// Whether there are any rulings to look up. Without them a citation cannot be checked.
    pub fn has_rulings(&self) -> bool {
        !self.extra.rulings.is_empty() || self.store.as_ref().is_some_and(|store| store.contents.rulings.count > 0)
    }

    /// Whether the Comprehensive Rules are there to look up.
    pub fn has_rules(&self) -> bool {
        self.extra.rules.is_some() || self.store.as_ref().is_some_and(|store| store.contents.rules_date.is_some())
    }

    /// The ruling with this id, whichever cards carry it.
    pub fn ruling(&self, id: &str) -> Result<Option<Ruling>> {
        let id = id.trim().to_ascii_lowercase();
        match (self.extra.rulings.get(&id), &self.store) {
            (None, Some(store)) => store.ruling(&id),
            (ruling, _) => Ok(ruling.cloned()),
        }
    }

    /// Every known ruling.
    pub fn all_rulings(&self) -> Result<Vec<Ruling>> {
        let mut rulings = self.store.as_ref().map(Store::rulings).transpose()?.unwrap_or_default();
        rulings.retain(|ruling| !self.extra.rulings.contains_key(&ruling.id));
        rulings.extend(self.extra.rulings.values().cloned());
        Ok(rulings)
    }

    /// The rulings of the card of this name, in the order of their source.
    pub fn rulings(&self, name: &str) -> Result<Vec<Ruling>, CardError> {
        let entry = self.entry(name)?;
        let ids = entry.ruling_ids().iter();
        Ok(ids.filter_map(|id| self.ruling(id).transpose()).collect::<Result<_>>()?)
    }

    /// The rule with this number, such as `702.84a`.
    pub fn rule(&self, number: &str) -> Result<Option<Rule>> {
        let number = Rule::tidy_number(number);
        match (&self.extra.rules, &self.store) {
            (Some(rules), _) => Ok(rules.list.iter().find(|rule| rule.number == number).cloned()),
            (None, Some(store)) => store.rule(&number),
            (None, None) => Ok(None),
        }
    }

    /// All of the Comprehensive Rules.
    pub fn rules(&self) -> Result<Option<Rules>> {
        match (&self.extra.rules, &self.store) {
            (None, Some(store)) => store.rules(),
            (rules, _) => Ok(rules.clone()),
        }
    }

    /// The imported rules, if a `--data` file gives others in their place.
    pub fn displaced_rules(&self) -> Result<Vec<Rule>> {
        let store = self.store.as_ref().filter(|_| self.extra.rules.is_some());
        Ok(store.map(Store::rules).transpose()?.flatten().unwrap_or_default().list)
    }

    /// What cited rules said before imports changed them.
    pub fn outdated(&self) -> Result<Vec<Outdated>> {
        self.store.as_ref().map_or(Ok(Vec::new()), Store::outdated)
    }

    /// Every known card, in the order of their names. This one does parse them all.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut records: BTreeMap<String, (_, _)> = BTreeMap::new();
        for (key, record) in &self.extra.cards {
            records.entry(key.clone()).or_default().0 = Some(record.clone());
        }
        for record in self.store.as_ref().map(Store::cards).transpose()?.into_iter().flatten() {
            let key = fold_name(&record.name());
            records.entry(key).or_default().1 = Some(record);
        }
        // The built-in cards are in the same order, so the two lists are merged.
        let (mut records, mut entries) = (records.into_iter().peekable(), Vec::new());
        let alone = |(_, (extra, imported))| Entry::choose(extra, imported, None);
        for builtin in self.builtin_cards() {
            let key = records.peek().map(|_| fold_name(builtin.name())).unwrap_or_default();
            entries.extend(std::iter::from_fn(|| records.next_if(|next| next.0 < key)).filter_map(alone));
            let (_, (extra, imported)) = records.next_if(|next| next.0 == key).unwrap_or_default();
            entries.extend(Entry::choose(extra, imported, Some(builtin)));
        }
        entries.into_iter().chain(records.filter_map(alone)).map(|entry| self.with_rulings(entry)).collect()
    }

    /// Every known card, as far as a search reads it.
    pub fn gists(&self) -> Result<Vec<Gist>> {
        let imported = self.store.as_ref().map(Store::gists).transpose()?.unwrap_or_default();
        let mut gists: Vec<_> = self.extra.cards.values().map(Gist::of_record).chain(imported).collect();
        let mut names = HashSet::with_capacity(gists.len());
        gists.retain(|gist| names.insert(gist.text.name()));
        gists.extend(self.builtin_cards().filter(|card| !names.contains(card.name())).map(Gist::of_builtin));
        Ok(gists)
    }

    /// Every card that has been looked up so far, in the order of their names. A combined back face brings its pair
    /// along, and a whole pair its back face.
    pub fn consulted(&self) -> Result<Vec<Entry>> {
        let named = self.named.read().unwrap_or_else(PoisonError::into_inner).clone();
        let mut cards = BTreeMap::new();
        let one = |name: &str| Ok::<_, Error>(self.look_up(name)?.into_one());
        for entry in named.into_values().filter_map(Lookup::into_one).map(|named| named.entry.clone()) {
            for front in entry.outline().melded_from {
                cards.extend(one(&front)?.map(|named| (front, named.entry.clone())));
            }
            cards.insert(entry.name.clone(), entry);
        }
        let backs: Vec<_> = cards.values().filter_map(|card| Some(card.record.as_ref()?.melds_into.clone())).collect();
        for back in backs.iter().filter(|back| !back.is_empty()) {
            let Some(named) = one(back)? else { continue };
            if named.entry.outline().melded_from.iter().all(|front| cards.contains_key(front)) {
                cards.insert(named.entry.name.clone(), named.entry.clone());
            }
        }
        cards.into_values().map(|entry| self.with_rulings(entry)).collect()
    }

    /// Whether a listed card is supported, and if so whether its definition is written by hand. It keeps nothing in
    /// memory. A combined back face is supported if both its fronts are.
    pub fn support(&self, entry: &Entry) -> Result<bool, CardError> {
        match &entry.outline().melded_from[..] {
            [first, second] => Ok(self.named(first)?.entry.check()? | self.named(second)?.entry.check()?),
            _ => Ok(entry.check()?),
        }
    }

    /// Whether a listed card is supported. It compiles no text that is built in as it stands.
    pub fn is_supported(&self, entry: &Entry) -> bool {
        entry.is_pinned() || self.support(entry).is_ok()
    }

    /// Gives a card the rulings that came in a file of their own. Playing it needs none, so a lookup leaves them out.
    fn with_rulings(&self, mut entry: Entry) -> Result<Entry> {
        if let (None, Some(store)) = (&entry.record, &self.store) {
            entry.take_rulings(match self.waiting.get() {
                Some(waiting) => waiting,
                None => store.waiting().map(|waiting| self.waiting.get_or_init(|| waiting))?,
            });
        }
        entry.take_rulings(&self.extra.waiting);
        Ok(entry)
    }

    fn builtin_cards(&self) -> impl Iterator<Item = Builtin> {
        Builtin::all().take_while(|_| !self.without_builtin)
    }
}
