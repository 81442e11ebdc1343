//! Turning an author's words into players, labels, names and vocabulary.

use judgecall_model::{CardText, Colors, Counter, Keyword, Mana, Name, PlayerId, Subtype, Word};

use super::Script;
use crate::place::Place;
use crate::problem::{Problem, Result, nearest};
use crate::syntax::{Amounts, Scenario, split_count};
use crate::{Capability, CardIndex, Cards, GameState, Position};

/// The most objects in a setup, and the most references in all of a scenario's lists.
const MAX_ITEMS: u32 = 20_000;

/// The most bytes in a name or reference.
const MAX_NAME: usize = 2_000;

/// A name that is right only if something in the game turns out to bear it, such as a token that a card names.
#[derive(Debug)]
pub(crate) struct Doubt {
    pub name: Name,
    pub place: Place,
    /// What is wrong if nothing does. With none, the name is misspelt.
    pub otherwise: Option<&'static str>,
}

/// A [`Script`] in the making.
pub(super) struct Binder<'a> {
    pub cards: &'a dyn Cards,
    /// The cards that the scenario defines for itself.
    pub own_cards: Vec<CardText>,
    pub script: Script,
    /// What is being read.
    pub place: Place,
    /// The different cards and tokens of the setup.
    pub placed: Vec<CardIndex>,
    items: u32,
}

impl<'a> Binder<'a> {
    pub fn new(scenario: &Scenario, cards: &'a dyn Cards) -> Result<Self> {
        let script = Script {
            position: Position::default(),
            cited: Vec::new(),
            outlines: Vec::new(),
            first_filler: u32::MAX,
            labels: Vec::new(),
            entries: Vec::with_capacity(scenario.actions.len()),
            expect: Vec::new(),
            doubts: Vec::new(),
            needs: Vec::new(),
        };
        let own_cards = super::cards::own_cards(&scenario.cards, cards)?;
        Ok(Self { cards, own_cards, script, place: Place::FILE, placed: Vec::new(), items: 0 })
    }

    /// Reads one part of the scenario, and gives its place to whatever goes wrong there.
    pub fn within<T>(&mut self, place: Place, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.place = place;
        read(self).map_err(|problem| problem.at(place))
    }

    /// Notes that what is being read is unsupported on an engine that lacks something.
    pub fn need(&mut self, capability: Capability) {
        if self.script.needs.iter().all(|(known, _)| *known != capability) {
            self.script.needs.push((capability, self.place));
        }
    }

    pub fn citations(&mut self, scenario: &Scenario) -> Result<()> {
        for (index, (card, id)) in scenario.rulings.iter().enumerate() {
            self.within(Place::field("rulings").item(index), |binder| {
                if id.trim().len() != 12 || !id.trim().bytes().all(|byte| byte.is_ascii_hexdigit()) {
                    let problem = Problem::invalid(format!("{id:?} is not a ruling id, which is 12 hex digits"));
                    return Err(problem.on(id).help(format!("`judgecall card {card:?}` lists the ids")));
                }
                let name = binder.name(card)?;
                binder.doubt(&name, "is cited, but takes no part in the scenario");
                binder.script.cited.push(name);
                Ok(())
            })?;
        }
        match scenario.rules.iter().position(|number| !is_rule_number(number)) {
            Some(index) => {
                let message = format!("{:?} is not a rule number such as 702.84a", scenario.rules[index]);
                Err(Problem::invalid(message).at(Place::field("rules").item(index)))
            }
            None => Ok(()),
        }
    }

    pub fn find_player(&self, name: &str) -> Option<PlayerId> {
        let is_named = |known: &str| known.eq_ignore_ascii_case(name.trim());
        let is_folded =
            |known: &str| !(known.is_ascii() && name.is_ascii()) && self.cards.fold(known) == self.cards.fold(name);
        let players = &self.script.position.players;
        let seat = players.iter().position(|player| is_named(&player.name));
        let seat = seat.or_else(|| players.iter().position(|player| is_folded(&player.name)));
        seat.map(|seat| PlayerId(seat as u8))
    }

    pub fn player(&self, name: &str) -> Result<PlayerId> {
        let known = self.script.position.players.iter().map(|player| player.name.as_str());
        self.find_player(name).ok_or_else(|| Problem::misspelt("player", name, known))
    }

    pub fn optional_player(&self, name: Option<&String>) -> Result<Option<PlayerId>> {
        name.map(|name| self.player(name)).transpose()
    }

    pub fn label(&self, name: &str) -> Result<usize> {
        let mut known = self.script.labels.iter().map(|(label, _)| label.as_str());
        let suggestions = known.clone();
        known
            .position(|label| label.eq_ignore_ascii_case(name))
            .ok_or_else(|| Problem::misspelt("label", name, suggestions))
    }

    pub fn define_label(&mut self, name: &str) -> Result<usize> {
        let name = name.trim().trim_start_matches('@');
        if self.script.labels.iter().any(|(label, _)| label.eq_ignore_ascii_case(name)) {
            return Err(Problem::invalid(format!("the label {name:?} is already in use")).on(name));
        }
        self.script.labels.push((name.to_owned(), None));
        Ok(self.script.labels.len() - 1)
    }

    /// Splits `3x Forest` or `3 Forest` into the number and the rest, and counts that many towards the limit.
    pub fn counted<'t>(&mut self, text: &'t str) -> Result<(u32, &'t str)> {
        let text = bounded(text)?;
        let is_a_name = || self.own_card(text).is_some() || self.cards.knows(text) || self.find_player(text).is_some();
        let (count, rest) = split_count(text).filter(|_| !is_a_name()).unwrap_or((1, text));
        if count == 0 {
            return Err(Problem::invalid(format!("{text:?} stands for nothing; leave it out")).on(text));
        }
        self.spend(count).map_err(|problem| problem.on(text))?;
        Ok((count, rest))
    }

    pub fn spend(&mut self, items: u32) -> Result<()> {
        self.items = self.items.saturating_add(items);
        if self.items > MAX_ITEMS {
            return Err(Problem::invalid(format!(
                "the scenario lists more than the limit of {MAX_ITEMS} cards and references"
            )));
        }
        Ok(())
    }

    /// The English name of a card's face or of a token.
    pub fn name(&mut self, text: &str) -> Result<Name> {
        let text = bounded(text)?;
        let placed = self.placed_names().find(|name| name.eq_ignore_ascii_case(text));
        if let Some(name) = placed {
            return Ok(name.clone());
        }
        if let Some((own, face)) = self.own_card(text) {
            return Ok(own.faces[face].name.clone().into());
        }
        let bare = strip_suffix_in_any_case(text, " token");
        if let Some(name) = bare.and_then(token_name) {
            return Ok(name.into());
        }
        if self.cards.knows(text) {
            return Ok(self.cards.identify(text)?.name.into());
        }
        if let Some(name) = token_name(text) {
            return Ok(name.into());
        }
        let name = Name::from(text.to_owned());
        self.script.doubts.push(Doubt { name: name.clone(), place: self.place, otherwise: None });
        Ok(name)
    }

    /// Demands that a name belongs to something in the scenario.
    pub fn doubt(&mut self, name: &Name, otherwise: &'static str) {
        if !self.placed_names().any(|placed| placed == name) {
            self.script.doubts.push(Doubt { name: name.clone(), place: self.place, otherwise: Some(otherwise) });
        }
    }

    fn placed_names(&self) -> impl Iterator<Item = &Name> {
        self.placed.iter().flat_map(|&card| &self.script.outline(card).faces).map(|face| &face.name)
    }
}

impl Doubt {
    /// The problem, given that nothing in the game bore the name.
    pub fn problem(&self, script: &Script, game: &dyn GameState, cards: &dyn Cards) -> Problem {
        let name = &*self.name;
        let problem = match self.otherwise {
            Some(otherwise) => Problem::invalid(format!("{name:?} {otherwise}")).on(name),
            None => {
                let players = script.position.players.iter().map(|player| player.name.as_str());
                let tokens: Vec<_> = Subtype::all().map(|subtype| format!("{subtype} Token")).collect();
                let tokens = tokens.iter().map(String::as_str).filter(|_| name.to_lowercase().contains(" tok"));
                let faces = script.placed().flat_map(|card| script.outline(card).face_names());
                let near = nearest(name, players.chain(faces).chain(tokens));
                let near = token_meant(name, game).or(near);
                match (near, cards.identify(name)) {
                    (None, Err(unknown)) => Problem::from(unknown).on(name),
                    (near, _) => Problem::unknown("name", name, near),
                }
            }
        };
        problem.at(self.place)
    }
}

/// A name or reference, trimmed.
fn bounded(text: &str) -> Result<&str> {
    let too_long = || Problem::invalid(format!("this name is longer than the limit of {MAX_NAME} bytes"));
    Some(text.trim()).filter(|text| text.len() <= MAX_NAME).ok_or_else(too_long)
}

/// 111.4: a token that is given a name has only that. This finds one to which an author has added "Token" or "Role".
pub(crate) fn token_meant<'g>(written: &str, game: &'g dyn GameState) -> Option<&'g str> {
    let without = |text, word| strip_suffix_in_any_case(text, word).unwrap_or(text);
    let bare = Some(without(without(written, " token"), " role")).filter(|bare| *bare != written)?;
    game.object_ids().into_iter().map(|id| game.name_of(id)).find(|name| name.eq_ignore_ascii_case(bare))
}

/// 111.4: a token that is given no name is named for its subtypes.
fn token_name(subtypes: &str) -> Option<String> {
    let words = subtypes.split_whitespace().map(|word| Subtype::parse(word).map(Word::name));
    let words: Vec<_> = Subtype::parse(subtypes).map(|one| vec![one.name()]).or_else(|| words.collect())?;
    (!words.is_empty()).then(|| words.join(" ") + " Token")
}

fn is_rule_number(typed: &str) -> bool {
    let number = typed.trim().trim_end_matches('.');
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match number.split_once('.') {
        Some((section, rule)) => digits(section) && digits(rule.trim_end_matches(|c: char| c.is_ascii_alphabetic())),
        None => digits(number),
    }
}

pub(super) fn strip_prefix_in_any_case<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn strip_suffix_in_any_case<'t>(text: &'t str, suffix: &str) -> Option<&'t str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

pub(super) fn keyword(text: &str) -> Result<Keyword> {
    Keyword::parse(text.trim()).ok_or_else(|| {
        let problem = Problem::misspelt("keyword", text, Keyword::all().map(Word::name));
        match Keyword::all().find(|keyword| strip_prefix_in_any_case(text, &format!("{keyword} ")).is_some()) {
            Some(bare) => problem.help(format!("give the keyword alone: {:?}", bare.name())),
            None => problem,
        }
    })
}

pub(super) fn mana(text: &str) -> Result<Mana> {
    text.parse().map_err(|error| Problem::invalid(format!("{error}")).on(text))
}

pub(super) fn colors(letters: &str) -> Result<Colors> {
    Colors::from_letters(letters.trim()).ok_or_else(|| {
        Problem::invalid(format!("{letters:?} is not a set of colors"))
            .on(letters)
            .help("use letters of WUBRG, or \"\" for colorless")
    })
}

pub(super) fn counter(text: &str) -> Result<Counter> {
    Counter::parse(text.trim()).ok_or_else(|| Problem::misspelt("kind of counter", text, Counter::names()))
}

pub(super) fn counters(listed: &Amounts) -> Result<Vec<(Counter, u32)>> {
    let mut counters: Vec<(Counter, u32)> = Vec::new();
    for (text, count) in &listed.0 {
        let kind = counter(text)?;
        if counters.iter().any(|(earlier, _)| *earlier == kind) {
            return Err(Problem::invalid(format!("the kind of counter {text:?} is given twice")).on(text));
        }
        counters.push((kind, *count));
    }
    Ok(counters)
}
