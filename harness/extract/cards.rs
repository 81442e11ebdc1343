//! The words for what is in no card data: made-up cards, and tokens.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use judgecall_engine::{
    Card, Event, EventKind, FaceText, Game, ObjectId, ObjectView, Placement, PlayerId, PlayerSetup, Setup, Type, Word,
    Zone,
};

use super::text::quoted;
use crate::data::Catalog;
use crate::log::{Log, Origin};
use crate::scenario::{CardSource, with_abilities};

/// The cards that a game began with.
pub(super) struct Cards<'a> {
    pub catalog: &'a Catalog,
    sources: Vec<CardSource>,
    /// The size that each token was made with. The definition of an X/X one does not have it.
    sizes: BTreeMap<ObjectId, (i32, i32)>,
    /// What they say in quotation marks, as far as their text is at hand. A token's abilities come from there.
    quotations: OnceCell<Vec<String>>,
}

/// A token, as a setup's `token` has it.
pub(super) struct Described {
    pub words: String,
    /// Whether that gives it all of its abilities.
    pub is_whole: bool,
}

impl<'a> Cards<'a> {
    /// `events` are all that have happened since.
    pub fn new<'e>(catalog: &'a Catalog, sources: Vec<CardSource>, events: impl Iterator<Item = &'e Event>) -> Self {
        let size = |event: &Event| match &event.kind {
            EventKind::Moved { object, .. } => Some((object.0, event.gloss.as_ref()?.token.as_ref()?.size?)),
            _ => None,
        };
        Self { catalog, sources, sizes: events.filter_map(size).collect(), quotations: OnceCell::new() }
    }

    pub fn of_log(catalog: &'a Catalog, log: &Log) -> Self {
        let sources = log.header.cards.iter().map(|used| match &used.from {
            Origin::Data => CardSource::Named(used.name.clone().into()),
            Origin::Token => CardSource::Token(used.name.clone()),
            Origin::Own(text) => CardSource::MadeUp(text.clone()),
        });
        Self::new(catalog, sources.collect(), log.entries.iter().flat_map(|entry| &entry.events))
    }

    /// The scenario's field `cards`, if it needs one.
    pub fn made_up(&self) -> String {
        let mut text = String::new();
        for source in &self.sources {
            let CardSource::MadeUp(card) = source else { continue };
            let Some(mut fields) = card.faces.first().map(face_fields) else { continue };
            if let Some(back) = card.faces.get(1) {
                fields += &format!(", layout: {:?}, back: ({})", card.layout, face_fields(back));
            }
            text.extend(["        (", &fields, "),\n"]);
        }
        if text.is_empty() { text } else { format!("    cards: [\n{text}    ],\n") }
    }

    fn quotations(&self) -> &[String] {
        let text = |source: &CardSource| match source {
            CardSource::MadeUp(text) => Some(text.clone()),
            CardSource::Named(name) => Some(self.catalog.entry(name).ok()?.record?.text),
            CardSource::Token(_) | CardSource::Filler => None,
        };
        let quoted_in = |line: &str| line.split('"').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
        self.quotations.get_or_init(|| {
            let faces = self.sources.iter().filter_map(text).flat_map(|card| card.faces);
            let groups = faces.flat_map(|face| face.text.lines().map(quoted_in).collect::<Vec<_>>());
            groups.flat_map(|each| [Vec::from_iter((each.len() > 1).then(|| each.join("\n"))), each].concat()).collect()
        })
    }

    /// The shortest words that make such a token, or else those that come nearest.
    pub fn describe(&self, token: Card, id: ObjectId) -> Option<Described> {
        let abilities = |card: Card| card.read_back().into_iter().map(|face| face.text).collect::<Vec<_>>();
        let (plain, wanted) = (descriptions(token, self.sizes.get(&id).copied()), abilities(token));
        let makes_it = |words: &String| {
            self.catalog
                .token(words)
                .is_ok_and(|made| made == token || (made.name() == token.name() && abilities(made) == wanted))
        };
        let with_text = |text: &String| plain.iter().map(|words| with_abilities(words, text)).find(makes_it);
        let given = self.sources.iter().filter_map(|source| match source {
            CardSource::Token(words) if self.catalog.token(words).is_ok_and(|made| made == token) => {
                Some(words.clone())
            }
            _ => None,
        });
        let whole = given.chain(plain.iter().cloned()).find(makes_it);
        let whole = whole.or_else(|| wanted.iter().find_map(with_text));
        match whole.or_else(|| self.quotations().iter().find_map(with_text)) {
            Some(words) => Some(Described { words, is_whole: true }),
            None => {
                let nearest = plain.into_iter().rfind(|words| self.catalog.token(words).is_ok());
                nearest.map(|words| Described { words, is_whole: false })
            }
        }
    }
}

fn face_fields(face: &FaceText) -> String {
    let fields = [
        ("name", &face.name),
        ("mana_cost", &face.mana_cost),
        ("color_indicator", &face.color_indicator.letters()),
        ("type_line", &face.type_line),
        ("text", &face.text),
        ("power", &face.power),
        ("toughness", &face.toughness),
        ("loyalty", &face.loyalty),
        ("defense", &face.defense),
    ];
    let given = fields.iter().filter(|(_, value)| !value.is_empty());
    given.map(|(field, value)| format!("{field}: {}", quoted(value))).collect::<Vec<_>>().join(", ")
}

/// The ways in which the token might be described, shortest first.
fn descriptions(token: Card, made_with: Option<(i32, i32)>) -> Vec<String> {
    let name = token.name().trim_end_matches(" Token");
    let is_role = token.faces().any(|face| face.subtypes.iter().any(|kind| kind.name() == "Role"));
    let predefined = if is_role { format!("{name} Role") } else { name.to_owned() };
    let Some(printed) = alone(token) else { return vec![predefined] };
    let join = |words: Vec<&str>, between| words.join(between);
    let size = size(token, made_with).map(|(power, toughness)| format!("{power}/{toughness}"));
    let colors = join(printed.colors.iter().map(Word::name).collect(), " and ");
    let colors = if colors.is_empty() { "colorless".into() } else { colors };
    let (supertypes, types): (Vec<_>, Vec<_>) = printed.types.iter().partition(|kind| *kind == Type::Legendary);
    let lower = |types: Vec<Type>| join(types.into_iter().map(Word::name).collect(), " ").to_lowercase();
    let (subtypes, named) = match token.name().strip_suffix(" Token") {
        Some(subtypes) => (subtypes.to_owned(), None),
        None => (join(printed.subtypes.iter().map(Word::name).collect(), " "), Some(format!("named {}", token.name()))),
    };
    let keywords = join(printed.keywords.iter().map(Word::name).collect(), " and ");
    let reversed =
        join(printed.keywords.iter().map(Word::name).collect::<Vec<_>>().into_iter().rev().collect(), " and ");
    let base = [Some(lower(supertypes)), size, Some(colors), Some(subtypes), Some(lower(types)), named];
    let base = base.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    vec![predefined, base.clone(), format!("{base} with {keywords}"), format!("{base} with {reversed}")]
}

fn size(token: Card, made_with: Option<(i32, i32)>) -> Option<(i32, i32)> {
    let face = token.read_back().into_iter().next()?;
    let printed = face.power.parse().ok().zip(face.toughness.parse().ok())?;
    made_with.filter(|_| printed == (0, 0)).or(Some(printed))
}

/// The token as it is with no effect on it.
fn alone(token: Card) -> Option<ObjectView> {
    let mut setup = Setup::default();
    setup.players = vec![PlayerSetup::new("A"), PlayerSetup::new("B")];
    setup.objects = vec![Placement::new(token, PlayerId(0), Zone::Battlefield)];
    setup.objects[0].token = true;
    Game::from_setup(&setup).ok()?.object(ObjectId(0))
}
