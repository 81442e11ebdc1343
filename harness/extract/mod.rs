//! Cutting a moment out of a log as a scenario.
//!
//! A draft starts from the latest position that a setup can describe, and scripts the way from there. No draft is
//! trusted: it is run, and kept only if it passes and ends at the log's table. Otherwise a more exact one is tried, and
//! then an earlier start, which takes care of whatever the turn's history adds to a position.

mod answers;
mod expect;
mod names;
mod script;
mod setup;
mod text;

use judgecall_engine::{Card, FaceText, Game, PlayerId};

use self::names::Names;
use self::setup::SetupWriter;
use self::text::quoted;
use crate::data::Catalog;
use crate::log::{Declaring, Log, Move, Origin, Trace};
use crate::own_engine::{OwnEngine, State};
use crate::scenario::{self, Engine, Mode, likeness};

/// How many starts are tried. The latest come first, then fewer and fewer of the earlier ones, and the earliest last.
const LATEST_STARTS: usize = 12;

/// A scenario that has been seen to pass.
pub(crate) struct Extract {
    pub text: String,
    /// How many entries its `actions` has.
    pub actions: usize,
    /// The turn of the game in which it starts.
    pub from_turn: u32,
    /// The last entry whose decision it holds.
    pub through: usize,
    /// Whether it ends where the entry does. If the entry ends with a question open, it goes on to the next priority.
    pub exact: bool,
}

/// How much a draft spells out. Each is harder to read than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Care {
    Plain,
    /// It says what pays for everything.
    Payments,
    /// It also keeps permanents in order of age, and tells all namesakes apart.
    Exact,
}

/// The scenario for entry `n`, given today's version of the log's cards.
pub(crate) fn extract(log: &Log, cards: &[Card], n: usize, catalog: &Catalog) -> Result<Extract, String> {
    let trace = log.trace(cards, n, Declaring::Nothing)?;
    match follow(log, n, &trace, catalog) {
        // Some creature must attack or block, or something comes of its not doing so.
        Err(_) if trace.held_back => follow(log, n, &log.trace(cards, n, Declaring::AsLogged)?, catalog),
        result => result,
    }
}

/// The plainest scenario that ends where the trace does.
fn follow(log: &Log, n: usize, trace: &Trace, catalog: &Catalog) -> Result<Extract, String> {
    let writer = Writer { log, n, trace, catalog, quotations: quotations(log, catalog) };
    // The entry's own decision is what somebody wants to look at, so the script holds it if it can.
    let last = trace.moves.iter().rposition(|made| made.decisions_before < n).unwrap_or(0);
    let starts = trace.moves.iter().enumerate().take(last + 1).rev();
    let starts: Vec<_> =
        starts.filter_map(|(place, made)| Some((&**made.before.as_ref()?, &trace.moves[place..]))).collect();
    let worth_trying =
        |tried: usize| tried < LATEST_STARTS || tried.is_multiple_of(LATEST_STARTS) || tried + 1 == starts.len();
    let starts = starts.iter().enumerate().filter(|(tried, _)| worth_trying(*tried)).map(|(_, start)| *start);
    // The first upkeep is not plain, because a draw is skipped after it, but nothing comes before it to start from.
    let at_the_end = (trace.game.is_plain() || trace.game.turn() == 1).then_some((&trace.game, &[][..]));

    let mut first_failure = None;
    for (start, moves) in starts.chain(at_the_end) {
        for care in [Care::Plain, Care::Payments, Care::Exact] {
            match writer.draft(start, moves, care).and_then(|draft| writer.verify(start, draft)) {
                Ok(extract) => return Ok(extract),
                Err(failure) if care == Care::Exact => _ = first_failure.get_or_insert(failure),
                Err(_) => {}
            }
        }
    }
    let why = first_failure.unwrap_or_else(|| "no position before it is one that a setup can describe".into());
    Err(format!("no scenario reaches entry {n}: {why}"))
}

fn all_seats(game: &Game) -> impl Iterator<Item = PlayerId> {
    (0..).map(PlayerId).take(game.player_count())
}

/// A scenario leaves out the players who have left the game before it starts.
fn seated(start: &Game) -> Vec<PlayerId> {
    all_seats(start).filter(|seat| !start.player(*seat).lost).collect()
}

/// All that stands in quotation marks on the log's cards and tokens, as far as their text is at hand.
fn quotations(log: &Log, catalog: &Catalog) -> Vec<String> {
    let texts = log.header.cards.iter().flat_map(|used| {
        let card = match &used.from {
            Origin::Token => return vec![used.name.clone()],
            Origin::Own(card) => Some(card.clone()),
            Origin::Data => catalog.entry(&used.name).ok().and_then(|entry| Some(entry.record?.text)),
        };
        card.into_iter().flat_map(|card| card.faces).map(|face| face.text).collect()
    });
    texts.flat_map(|text| text.split('"').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>()).collect()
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
    ];
    let given = fields.iter().filter(|(_, value)| !value.is_empty());
    given.map(|(field, value)| format!("{field}: {}", quoted(value))).collect::<Vec<_>>().join(", ")
}

struct Writer<'a> {
    log: &'a Log,
    n: usize,
    trace: &'a Trace,
    catalog: &'a Catalog,
    quotations: Vec<String>,
}

impl Writer<'_> {
    fn draft(&self, start: &Game, moves: &[Move], care: Care) -> Result<Extract, String> {
        let mut names = Names::new(start, care == Care::Exact);
        let body = |names: &mut Names| -> Result<(String, usize), String> {
            let (catalog, quotations) = (self.catalog, &self.quotations[..]);
            let mut text =
                SetupWriter { game: start, names, catalog, quotations, by_age: care == Care::Exact }.write()?;
            let (actions, end) = script::write(start, moves, names, care >= Care::Payments)?;
            if !actions.is_empty() {
                let lines: String = actions.iter().map(|action| format!("        {action},\n")).collect();
                text.extend(["    actions: [\n", &lines, "    ],\n"]);
            }
            text.extend(["    expect: [\n", &expect::write(&end, &seated(start), names), "    ],\n"]);
            Ok((text, actions.len()))
        };
        body(&mut names)?;
        names.settle();
        let (body, actions) = body(&mut names)?;
        let text = format!("Scenario(\n    title: {},\n{}{body})\n", quoted(&self.title()), self.own_cards());
        Ok(Extract { text, actions, from_turn: start.turn(), through: self.trace.through, exact: self.trace.exact })
    }

    fn title(&self) -> String {
        let decision = self.log.entries[self.n].decision.as_ref().filter(|decision| !decision.asked.is_automatic());
        let decision = decision.map(|decision| format!(", where {}", self.log.decision(decision))).unwrap_or_default();
        format!("Entry {} of the game with seed {}{decision}", self.n, self.log.header.seed)
    }

    /// The cards that the log's scenario made up.
    fn own_cards(&self) -> String {
        let mut text = String::new();
        for used in &self.log.header.cards {
            let Origin::Own(card) = &used.from else { continue };
            let mut fields = face_fields(&card.faces[0]);
            if let Some(back) = card.faces.get(1) {
                fields += &format!(", layout: {:?}, back: ({})", card.layout, face_fields(back));
            }
            text.extend(["        (", &fields, "),\n"]);
        }
        if text.is_empty() { text } else { format!("    cards: [\n{text}    ],\n") }
    }

    fn verify(&self, start: &Game, draft: Extract) -> Result<Extract, String> {
        let mut engine = OwnEngine::new(self.catalog);
        let verdict = scenario::judge(&draft.text, self.catalog, &mut engine, Mode::Strict);
        if let Some(problem) = verdict.problems.first() {
            return Err(problem.message.clone());
        }
        if likeness(engine.state(), &all_seats(engine.game()).collect::<Vec<_>>())
            != likeness(&State(&self.trace.game), &seated(start))
        {
            return Err("the scenario ends at another table than the game does".into());
        }
        Ok(draft)
    }
}
