//! Finding cards, rulings and rules among `--data` files, imported data and the built-in cards.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use judgecall_engine::builtin::{Builtin, Naming};
use judgecall_engine::{Card, CardText, Subtype, Subtypes, Type, Types, Unsupported, Word};

use super::entry::Entry;
use super::pool::{Pool, Rules};
use super::record::{Record, Rule, Ruling};
use super::spelling::Spellings;
use super::store::{self, Import, Store};
use super::{compiled, fold_name, read};
use crate::error::{Error, Result};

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
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// The imported data cannot be read.
    #[error("{0}")]
    Damaged(String),
}

fn advice(suggestion: Option<&str>, imported: bool) -> String {
    let guess = suggestion.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
    guess + if imported { "" } else { " (`judgecall data import` adds the cards that are not built in)" }
}

impl From<Error> for CardError {
    fn from(error: Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// What a name gives to play with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub card: Card,
    /// The face that was named, from 0. A whole name means the first, and a combined back face is face 1.
    pub face: usize,
    /// If the name is that of a combined back face, the other card of the pair.
    pub melded_with: Option<Card>,
}

/// What a name means, whether or not the card is supported.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity {
    /// The card's whole English name.
    pub card: String,
    /// The English name of the face that was named.
    pub name: String,
    /// That face's supertypes and card types.
    pub types: Types,
    /// That face's subtypes.
    pub subtypes: Subtypes,
}

/// A name that has been looked up.
struct Named {
    entry: Entry,
    face: usize,
    found: OnceLock<Result<Found, CardError>>,
}

/// Every card, ruling and rule that the program knows. It is cheap to open, and parses only what it is asked for.
///
/// A name matches in any letter case and printed language, with or without accents. It may be that of any face.
#[derive(Default)]
pub(crate) struct Catalog {
    /// The `--data` files.
    extra: Pool,
    extra_files: Vec<Import>,
    /// For each folded name in them: how it belongs to a card, the face, and the card's key in `extra`.
    extra_names: HashMap<String, (Naming, u8, String)>,
    store: Option<Store>,
    without_builtin: bool,
    /// By the name as typed.
    named: RwLock<HashMap<String, Option<Arc<Named>>>>,
    spellings: OnceLock<Spellings>,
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
        for (card, record) in &catalog.extra.cards {
            for (key, naming, face) in record.keys() {
                let new = (naming, face, card.clone());
                let best = catalog.extra_names.entry(key).or_insert_with(|| new.clone());
                *best = new.min(best.clone());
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
    pub fn find(&self, name: &str) -> Result<Found, CardError> {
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
        let words = || type_line.split_whitespace().map(|word| if word == "Tribal" { "Kindred" } else { word });
        let (types, subtypes) =
            (words().filter_map(Type::parse).collect(), words().filter_map(Subtype::parse).collect());
        Ok(Identity { name: if name.is_empty() { card.clone() } else { name }, card, types, subtypes })
    }

    /// Whether a card has this name. Unlike the other lookups, it spends no time on a suggestion.
    pub fn knows(&self, name: &str) -> bool {
        matches!(self.look_up(name), Ok(Some(_)))
    }

    /// All that is known about the card of this name.
    pub fn entry(&self, name: &str) -> Result<Entry, CardError> {
        Ok(self.named(name)?.entry.clone())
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

    /// The rulings of the card of this name, in the order of their source.
    pub fn rulings(&self, name: &str) -> Result<Vec<Ruling>, CardError> {
        let named = self.named(name)?;
        let ids = named.entry.record.iter().flat_map(Record::ruling_ids);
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

    /// Every known card, in the order of their names. This one does parse them all.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let mut sources: BTreeMap<String, (_, _, _)> = BTreeMap::new();
        for (key, record) in &self.extra.cards {
            sources.entry(key.clone()).or_default().0 = Some(record.clone());
        }
        for record in self.store.as_ref().map(Store::cards).transpose()?.into_iter().flatten() {
            let key = fold_name(&record.name());
            sources.entry(key).or_default().1 = Some(record);
        }
        for builtin in self.builtin_cards() {
            sources.entry(fold_name(builtin.name)).or_default().2 = Some(builtin);
        }
        let entries = sources.into_values().map(|(extra, imported, builtin)| Entry::choose(extra, imported, builtin));
        Ok(entries.flatten().collect())
    }

    /// Every card that has been looked up so far, in the order of their names. A combined back face brings its pair
    /// along, and a whole pair its back face.
    pub fn consulted(&self) -> Result<Vec<Entry>> {
        let named = self.named.read().unwrap_or_else(PoisonError::into_inner).clone();
        let mut cards = BTreeMap::new();
        for Named { entry, .. } in named.values().flatten().map(Arc::as_ref) {
            for front in entry.outline().melded_from {
                cards.extend(self.look_up(&front)?.map(|named| (front, named.entry.clone())));
            }
            cards.insert(entry.name.clone(), entry.clone());
        }
        let backs: Vec<_> = cards.values().filter_map(|card| Some(card.record.as_ref()?.melds_into.clone())).collect();
        for back in backs.iter().filter(|back| !back.is_empty()) {
            let Some(named) = self.look_up(back)? else { continue };
            if named.entry.outline().melded_from.iter().all(|front| cards.contains_key(front)) {
                cards.insert(named.entry.name.clone(), named.entry.clone());
            }
        }
        Ok(cards.into_values().collect())
    }

    /// Whether a listed card is supported, and if so whether its definition is written by hand. It keeps nothing in
    /// memory. A combined back face is supported if both its fronts are.
    pub fn support(&self, entry: &Entry) -> Result<bool, CardError> {
        let alone = |entry: &Entry| match entry.text() {
            Some(text) => Card::check(text),
            None => entry.compile().map(judgecall_engine::builtin::is_hand_written),
        };
        match &entry.outline().melded_from[..] {
            [first, second] => Ok(alone(&self.named(first)?.entry)? | alone(&self.named(second)?.entry)?),
            _ => Ok(alone(entry)?),
        }
    }

    fn builtin_cards(&self) -> &'static [Builtin] {
        if self.without_builtin { &[] } else { Builtin::all() }
    }

    fn named(&self, name: &str) -> Result<Arc<Named>, CardError> {
        self.look_up(name)?.ok_or_else(|| CardError::Unknown {
            name: name.to_owned(),
            suggestion: self.suggest(name),
            imported: self.store.as_ref().is_some_and(|store| store.contents.cards.count > 0),
        })
    }

    fn look_up(&self, name: &str) -> Result<Option<Arc<Named>>> {
        if let Some(known) = self.named.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return Ok(known.clone());
        }
        let named = self.resolve(&fold_name(name))?.map(Arc::new);
        let mut known = self.named.write().unwrap_or_else(PoisonError::into_inner);
        Ok(known.entry(name.to_owned()).or_insert(named).clone())
    }

    /// Finds the card that has the best claim to a name in any source, and then the best source for that card.
    fn resolve(&self, folded: &str) -> Result<Option<Named>> {
        let in_store = |key: &str| self.store.as_ref().map_or(Ok(None), |store| store.card(key));
        let built_in = |key: &str| Builtin::find(key).filter(|_| !self.without_builtin);
        let imported = in_store(folded)?;
        let claims = [
            self.extra_names.get(folded).cloned(),
            imported.as_ref().map(|(record, naming, face)| (*naming, *face, fold_name(&record.name()))),
            built_in(folded).map(|(card, naming, face)| (naming, face, fold_name(card.name))),
        ];
        let Some((_, face, key)) = claims.into_iter().flatten().min_by_key(|claim| claim.0) else { return Ok(None) };
        let imported = if key == folded { imported } else { in_store(&key)? };
        let entry = Entry::choose(
            self.extra.cards.get(&key).cloned(),
            imported.filter(|found| found.1 == Naming::English).map(|found| found.0),
            built_in(&key).filter(|found| found.1 == Naming::English).map(|found| found.0),
        );
        Ok(entry.map(|entry| Named { entry, face: face.into(), found: OnceLock::new() }))
    }

    fn suggest(&self, name: &str) -> Option<String> {
        let spellings = self.spellings.get_or_init(|| {
            let mut names = self.store.as_ref().and_then(|store| store.names().ok()).unwrap_or_default();
            names.extend(self.extra.cards.values().flat_map(|card| &card.text.faces).map(|face| face.name.clone()));
            names.extend(self.builtin_cards().iter().flat_map(|card| card.name.split(" // ")).map(str::to_owned));
            Spellings::new(names)
        });
        spellings.nearest(name)
    }
}
