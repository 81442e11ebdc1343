//! Deck lists, as deck builders export them and as people type them.
//!
//! The format is told from the content. No card is swapped or dropped without a word: a list that could be read in two
//! ways is refused, and one that is likely but not sure to mean what we take it for gets a warning.

mod cards;
mod columns;
mod draft;
mod heading;
mod json;
mod line;
pub(crate) mod stand_in;
#[cfg(test)]
mod tests;
mod text;
mod unmarked;
mod xml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use judgecall_engine::{BUILT_IN_DECKS, Card, Deck};

use self::cards::Cards;
use self::draft::Draft;
pub(crate) use self::stand_in::Unplayable;
use crate::data::{CardError, Catalog};
use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::terminal::warn;
use crate::text::read_text_up_to;

/// The players of a game, in turn order. There are as many as there may be decks.
pub(crate) const PLAYERS: [&str; 6] = ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank"];
/// The size of the largest file, in MiB.
const MAX_MIB: u64 = 16;
/// The most lines in a list.
const MAX_LINES: usize = 50_000;
/// The most bytes in a line. XML and JSON may be all on one.
const MAX_LINE: usize = 10_000;
/// The most cards in a list, its sideboard included.
pub(crate) const MAX_CARDS: u32 = 10_000;
/// The most unknown cards that an error lists.
const MAX_UNKNOWN: usize = 100;

const LIMITED_DECK: u32 = 40;
const CONSTRUCTED_DECK: u32 = 60;
const COMMANDER_DECK: u32 = 100;

/// A part of a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Commander,
    /// It is a card of the sideboard, and is listed only here.
    Companion,
    Main,
    Sideboard,
    /// In the file and not in the deck, such as a maybeboard or tokens.
    LeftOut,
}

/// Some copies of a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub count: u32,
    /// The card's whole English name or, if it is unknown, the name as typed.
    pub name: String,
    pub section: Section,
    /// Where the file has it, from 1.
    pub line: usize,
    /// The code of its set, in upper case, if the list gives one.
    set: Option<String>,
}

impl Entry {
    fn new(count: u32, name: &str, section: Section, line: usize) -> Self {
        Self { count, name: name.to_owned(), section, line, set: None }
    }

    fn printed_in(self, set: Option<&str>) -> Self {
        Self { set: set.map(str::to_uppercase), ..self }
    }
}

/// How many cards of these are in a section.
pub(crate) fn count(entries: &[Entry], section: Section) -> u32 {
    entries.iter().filter(|entry| entry.section == section).map(|entry| entry.count).sum()
}

/// Whether these make a deck of a usual size.
fn is_whole(entries: &[Entry]) -> bool {
    let commanders = count(entries, Section::Commander);
    match count(entries, Section::Main) + commanders {
        LIMITED_DECK => commanders == 0,
        size => size == CONSTRUCTED_DECK || size == COMMANDER_DECK,
    }
}

/// Why a list cannot be read, or may have been misread.
#[derive(Debug)]
struct Problem {
    line: usize,
    cause: String,
}

impl Problem {
    fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// A list that has been read. Its cards may yet be unknown or unsupported.
#[derive(Clone, Debug)]
pub(crate) struct DeckList {
    /// The file, or the name of a built-in deck.
    source: PathBuf,
    pub entries: Vec<Entry>,
    /// What was guessed, each with its file and line.
    warnings: Vec<String>,
}

impl DeckList {
    /// Reads a `DECK` argument: a file or, if there is no such file, a built-in deck.
    pub fn read(argument: &Path, catalog: &Catalog) -> Result<Self> {
        let built_in = BUILT_IN_DECKS.iter().find(|(name, _)| argument.as_os_str().eq_ignore_ascii_case(name));
        let list = match built_in {
            Some((_, list)) if !argument.is_file() => Self::parse(argument, list, catalog),
            None if !argument.exists() => {
                let names = BUILT_IN_DECKS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                Err(Error::in_file(argument, format_args!("there is no such file or built-in deck ({names})")))
            }
            _ => Self::parse(argument, &read_text_up_to(argument, MAX_MIB)?, catalog),
        }?;
        list.warnings.iter().for_each(warn);
        Ok(list)
    }

    /// Reads the text of a list, whose lines end in `\n`. `source` is for messages.
    pub fn parse(source: &Path, text: &str, catalog: &Catalog) -> Result<Self> {
        let placed = |Problem { line, cause }| Error::at_line(source, line, cause);
        let cards = Cards(catalog);
        let draft = if text.trim_start().starts_with('<') {
            xml::read(text).map(Draft::of)
        } else if text.trim_start().starts_with('{') {
            json::read(text).map(Draft::of)
        } else if let Some(problem) = past_a_limit(text) {
            Err(problem)
        } else if let Some(header) = columns::Header::find(text) {
            header.read(text, cards).map(Draft::of)
        } else {
            text::read(text, cards)
        };
        let draft = draft.map_err(placed)?;
        let mut total = 0;
        for entry in &draft.entries {
            total += entry.count.max(1);
            if total > MAX_CARDS {
                return Err(placed(Problem::at(entry.line, format!("a deck may have at most {MAX_CARDS} cards"))));
            }
        }
        let unmarked::Settled { mut entries, warnings } = draft.settle(cards).map_err(placed)?;
        cards.settle_names(&mut entries)?.map_err(placed)?;
        list_companions_once(&mut entries);
        if entries.iter().all(|entry| entry.section == Section::LeftOut) {
            return Err(Error::in_file(source, "the deck has no cards: write lines such as \"4 Forest\""));
        }
        let warnings = warnings.into_iter().map(|warning| placed(warning).to_string()).collect();
        Ok(Self { source: source.to_owned(), entries, warnings })
    }

    /// Fails with the line of each unknown card, and a suggestion.
    pub fn require_known(&self, catalog: &Catalog) -> Result<()> {
        let kept = self.entries.iter().filter(|entry| entry.section != Section::LeftOut);
        self.refuse(kept.filter(|entry| !catalog.knows(&entry.name)), catalog)
    }

    /// The main deck and the commanders. It fails with every card among them that cannot be played.
    pub fn to_deck(&self, catalog: &Catalog, player: &str, unplayable: Unplayable) -> Result<Deck> {
        let played = || self.entries.iter().filter(|entry| matches!(entry.section, Section::Main | Section::Commander));
        let is_unsupported = |entry: &Entry| matches!(catalog.card(&entry.name), Err(CardError::Unsupported(_)));
        let is_blank = |entry: &Entry| unplayable == Unplayable::StoodInFor && is_unsupported(entry);
        self.refuse(played().filter(|entry| !is_blank(entry)), catalog)?;
        let mut deck = Deck::new(player, Vec::new());
        for entry in played() {
            if catalog.find(&entry.name).is_ok_and(|found| found.melded_with.is_some()) {
                let cause = format_args!("{:?} is two cards melded together: list each of them", entry.name);
                return Err(Error::at_line(&self.source, entry.line, cause));
            }
            let card =
                if is_blank(entry) { stand_in::blank(&entry.name, catalog)? } else { catalog.card(&entry.name)? };
            let pile = if entry.section == Section::Commander { &mut deck.commanders } else { &mut deck.cards };
            pile.extend(std::iter::repeat_n(card, entry.count as usize));
        }
        if deck.cards.is_empty() {
            return Err(Error::in_file(&self.source, "the main deck has no cards"));
        }
        Ok(deck)
    }

    /// The sideboard and the companion, as far as they can come into a game between these decks. A card that could,
    /// but is not supported, is left out with a warning.
    fn sideboard(&self, catalog: &Catalog, decks: &[Deck]) -> Vec<Card> {
        let is_commander_game = decks.iter().any(|deck| !deck.commanders.is_empty());
        let is_reached =
            !is_commander_game && decks.iter().flat_map(|deck| &deck.cards).any(|card| card.reaches_outside());
        let mut entries: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| matches!(entry.section, Section::Companion | Section::Sideboard))
            .collect();
        // The companion that the list names is offered first.
        entries.sort_by_key(|entry| entry.section != Section::Companion);
        entries.retain(|entry| is_reached || Cards(catalog).has_companion(&entry.name));
        let mut cards = Vec::new();
        for entry in entries {
            match catalog.card(&entry.name) {
                Ok(card) => cards.extend(std::iter::repeat_n(card, entry.count as usize)),
                Err(error) => {
                    warn(Error::at_line(&self.source, entry.line, format_args!("left out of the sideboard: {error}")))
                }
            }
        }
        cards
    }

    /// Fails if any of these entries cannot be played, with a line for each such card.
    fn refuse<'a>(&self, entries: impl Iterator<Item = &'a Entry>, catalog: &Catalog) -> Result<()> {
        let (mut seen, mut faults, mut unknown) = (BTreeSet::new(), Vec::new(), 0);
        for entry in entries.filter(|entry| seen.insert(&entry.name)) {
            let Err(error) = catalog.card(&entry.name) else { continue };
            faults.push(format!("{}:{}: {error}", self.source.display(), entry.line));
            unknown += usize::from(matches!(error, CardError::Unknown { .. }));
            if unknown == MAX_UNKNOWN {
                faults.push(format!("{}: stopped after {MAX_UNKNOWN} unknown cards", self.source.display()));
                break;
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(Error::new(faults.join("\n"))) }
    }
}

/// Arena lists a companion in the sideboard too.
fn list_companions_once(entries: &mut Vec<Entry>) {
    let companions: Vec<_> = entries.iter().filter(|entry| entry.section == Section::Companion).cloned().collect();
    for companion in companions {
        let is_twin = |entry: &&mut Entry| entry.section == Section::Sideboard && entry.name == companion.name;
        entries
            .iter_mut()
            .find(is_twin)
            .into_iter()
            .for_each(|twin| twin.count = twin.count.saturating_sub(companion.count));
    }
    entries.retain(|entry| entry.count > 0);
}

fn past_a_limit(text: &str) -> Option<Problem> {
    (1..).zip(text.lines()).find_map(|(number, line)| {
        if number > MAX_LINES {
            return Some(Problem::at(number, format!("the list has more than the limit of {MAX_LINES} lines")));
        }
        (line.len() > MAX_LINE)
            .then(|| Problem::at(number, format!("the line is longer than the limit of {MAX_LINE} bytes")))
    })
}

/// The decks of one game, each with a player. It reports the faults of all of them at once.
pub(crate) fn load(arguments: &[PathBuf], catalog: &Catalog, unplayable: Unplayable) -> Result<Vec<Deck>> {
    if !(2..=PLAYERS.len()).contains(&arguments.len()) {
        return Err(Error::new(format_args!("a game takes 2 to {} decks, not {}", PLAYERS.len(), arguments.len())));
    }
    let (mut lists, mut decks, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut would_blanks_do = false;
    for (argument, player) in arguments.iter().zip(PLAYERS) {
        let with_deck = |list: DeckList| {
            let deck = list.to_deck(catalog, player, unplayable);
            would_blanks_do |= deck.is_err() && list.to_deck(catalog, player, Unplayable::StoodInFor).is_ok();
            Ok((deck?, list))
        };
        match DeckList::read(argument, catalog).and_then(with_deck) {
            Ok((deck, list)) => {
                decks.push(deck);
                lists.push(list);
            }
            Err(error) => faults.push(error.to_string()),
        }
    }
    faults.dedup();
    faults.extend(would_blanks_do.then(|| "--stand-in plays with blanks in place of unsupported cards".to_owned()));
    if !faults.is_empty() {
        return Err(Error::new(faults.join("\n")));
    }
    for (seat, list) in lists.iter().enumerate() {
        decks[seat].sideboard = list.sideboard(catalog, &decks);
    }
    Ok(decks)
}

/// Whether a file has an extension that deck lists have.
pub(crate) fn is_deck_path(path: &Path) -> bool {
    ["txt", "dec", "dek", "cod", "dck", "csv", "tsv", "mwdeck", "o8d"].iter().any(|known| has_extension(path, known))
}

/// A number of copies. A spreadsheet may have written `4` as `4.0`.
fn parse_count(text: &str) -> Result<u32, String> {
    let text = text.trim().trim_end_matches(['x', 'X']);
    let whole = text.split_once(['.', ',']).filter(|(_, zeros)| ["", "0", "00"].contains(zeros));
    let count = whole.map_or(text, |(whole, _)| whole).parse().ok().filter(|count| *count <= MAX_CARDS);
    count.ok_or_else(|| format!("{text:?} is not a number of cards: write a whole number up to {MAX_CARDS}"))
}
