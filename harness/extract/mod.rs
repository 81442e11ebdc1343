//! Cutting a moment out of a log as a scenario.
//!
//! A draft starts from the latest position at which the game was at rest, and scripts the way from there. No draft is
//! trusted: it is run, and its table is compared with the log's. If they differ, a more exact one is tried, and then an
//! earlier start, which takes care of whatever a setup cannot say.

mod answers;
mod arena;
mod cards;
mod draft;
mod expect;
mod fault;
mod names;
mod script;
mod setup;
mod text;

use std::cell::LazyCell;
use std::collections::BTreeSet;

use judgecall_engine::{Action, Card, Game, ObjectId, PlayerId};

pub(crate) use self::arena::{extract_difference, extract_imported};
use self::cards::Cards;
use self::draft::Draft;
pub(crate) use self::fault::extract_fault;
use self::names::Names;
use self::script::Scripted;
use self::setup::SetupWriter;
pub(crate) use self::text::{WIDTH, counted, quoted, wrapped};
use crate::data::Catalog;
use crate::log::{Declaring, Log, Move, Trace};
use crate::scenario::{Run, Script};

/// How many of the latest starts are each tried. Before those, the gaps grow.
const LATEST_STARTS: usize = 8;

/// A scenario has up to so many actions for the sake of effects that make no difference to its table.
const SHORT: usize = 20;

/// Nobody reads a script with more actions than this, so it is written with all care at once.
const LONG: usize = 60;

/// What to cut out.
pub(crate) struct Request {
    /// The entry to reach.
    pub n: usize,
    /// The first entry whose decision must be in it.
    pub from: usize,
    /// What to check, or none for the whole table.
    pub objects: BTreeSet<ObjectId>,
}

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
    /// Whether it stops at the log's last priority, for want of a later one.
    pub is_cut_short: bool,
    /// What its table differs in from the game's. It checks none of that.
    pub differs: Vec<String>,
    /// Whether the game had something at its start that no setup can say, such as an effect that lasts.
    pub leaves_out_effects: bool,
}

/// How much a draft spells out. Each is harder to read than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Care {
    /// It leaves out even what was chosen for permanents, which a setup may refuse.
    Bare,
    Plain,
    /// It says what pays for everything.
    Payments,
    /// It also keeps permanents in order of age, and tells all namesakes apart.
    Exact,
}

impl Care {
    const IN_TURN: [Self; 3] = [Self::Plain, Self::Payments, Self::Exact];
}

/// A position, and the moves from there on.
type Start<'a> = (&'a Game, &'a [Move]);

/// The scenario for an entry, given today's version of the log's cards.
pub(crate) fn extract(log: &Log, cards: &[Card], request: &Request, catalog: &Catalog) -> Result<Extract, String> {
    let words = Cards::of_log(catalog, log);
    let follow = |declaring| {
        let trace = log.trace(cards, request.from..=request.n, declaring)?;
        Ok::<_, String>((Search { request, trace: &trace, cards: &words }.run(&title(log, request.n)), trace.held_back))
    };
    match follow(Declaring::Nothing)? {
        // Some creature must attack or block, or something comes of its not doing so.
        (Err(_), true) => follow(Declaring::AsLogged)?.0,
        (result, _) => result,
    }
}

/// The field `setup` for the game that a script has led to, with the script's labels.
pub(crate) fn setup_of(game: &Game, script: &Script, run: &Run, catalog: &Catalog) -> String {
    let cards = Cards::new(catalog, script.position.cards.clone(), run.events.iter().map(|noted| &noted.event));
    let mut names = Names::new(game, Care::Plain);
    script.labelled().for_each(|(id, label)| names.give_label(id, label));
    SetupWriter::new(game, &mut names, &cards, Care::Plain).write();
    names.settle(game);
    SetupWriter::new(game, &mut names, &cards, Care::Plain).write()
}

fn title(log: &Log, n: usize) -> String {
    let decision = log.entries[n].decision.as_ref().filter(|decision| !decision.asked.is_automatic());
    let decision = decision.map(|decision| format!(", where {}", log.decision(decision))).unwrap_or_default();
    format!("Entry {n} of the game with seed {}{decision}", log.header.seed)
}

/// A scenario leaves out the players who have left the game before it starts, unless it is over.
fn seated(start: &Game) -> Vec<PlayerId> {
    let all = (0..).map(PlayerId).take(start.player_count());
    all.filter(|seat| !start.player(*seat).lost || start.outcome().is_some()).collect()
}

/// The starts among the first `count` moves that are worth trying, the latest first.
fn starts(moves: &[Move], count: usize) -> Vec<Start<'_>> {
    let all = moves.iter().enumerate().take(count).rev();
    let all: Vec<_> = all.filter_map(|(place, made)| Some((made.before.as_deref()?, &moves[place..]))).collect();
    let (mut worthwhile, mut next, mut was_plain) = (Vec::new(), 0, true);
    for (place, start) in all.iter().enumerate() {
        // The last start before something that no setup can say is the likeliest of the early ones.
        let is_last_plain = !std::mem::replace(&mut was_plain, start.0.is_plain()) && was_plain;
        if place == next || is_last_plain || place + 1 == all.len() {
            worthwhile.push(*start);
            next = place + if place < LATEST_STARTS { 1 } else { place / 3 };
        }
    }
    worthwhile
}

struct Search<'a> {
    request: &'a Request,
    trace: &'a Trace,
    cards: &'a Cards<'a>,
}

/// The drafts that have not been good enough.
#[derive(Default)]
struct Rejects<'a> {
    /// The one that passes and is most like the game.
    nearest: Option<Draft<'a>>,
    first_failure: Option<String>,
    /// What they have got wrong because their setups did. A start that gets one of those wrong is not played from.
    beyond_a_setup: BTreeSet<String>,
}

impl<'a> Search<'a> {
    fn run(&self, title: &str) -> Result<Extract, String> {
        let Trace { moves, game, through, exact, held_back, .. } = self.trace;
        // The entry's own decision is what somebody wants to look at, so the script holds it if it can.
        let count = moves.iter().rposition(|made| made.decisions_before < self.request.from).unwrap_or(0) + 1;
        let (starts, mut rejects) = (starts(moves, count), Rejects::default());
        let found = starts.iter().enumerate().find_map(|(place, start)| {
            let draft = self.draft(*start, &mut rejects)?;
            let is_short = |start: &&Start| self.unverified(**start, Care::Plain).actions() <= SHORT;
            let plain = starts[place + 1..].iter().find(|start| start.0.is_plain());
            let plain = plain.filter(|_| !start.0.is_plain()).filter(is_short);
            Some(plain.and_then(|start| self.draft(*start, &mut rejects)).unwrap_or(draft))
        });
        let mut still = || self.draft((game, &[]), &mut rejects);
        let found = found.or_else(|| if *held_back && !starts.is_empty() { None } else { still() });
        let bare = || self.unverified((game, &[]), Care::Bare).verify().ok();
        let found = found.or_else(|| if *held_back { None } else { rejects.nearest.take().or_else(bare) });
        let Some(draft) = found else {
            let why = rejects.first_failure.unwrap_or_else(|| "each ends at another table than the game".into());
            return Err(format!("no scenario reaches entry {}: {why}", self.request.n));
        };
        Ok(Extract {
            text: draft.text(title),
            actions: draft.actions(),
            from_turn: draft.start.turn(),
            through: *through,
            exact: *exact,
            is_cut_short: self.trace.unfinished.is_some(),
            leaves_out_effects: !draft.start.is_plain() && draft.start.turn() > 1,
            differs: draft.differs,
        })
    }

    fn unverified(&self, (start, moves): Start<'a>, care: Care) -> Draft<'a> {
        let checks = |scripted: &Scripted, seats: &[PlayerId], names: &mut Names| {
            let own: Vec<_> =
                self.request.objects.iter().flat_map(|id| expect::of_object(scripted, *id, names)).collect();
            if own.is_empty() { expect::of_table(&scripted.game, seats, names) } else { own }
        };
        Draft::new(self.cards, start, moves, care, &checks)
    }

    /// The plainest draft from this start that ends as the game does, in all that is to be checked.
    fn draft(&self, start: Start<'a>, rejects: &mut Rejects<'a>) -> Option<Draft<'a>> {
        let flaws = LazyCell::new(|| self.flaws_of(start.0));
        if !rejects.beyond_a_setup.is_empty() && !flaws.is_disjoint(&rejects.beyond_a_setup) {
            return None;
        }
        let is_long =
            start.1.iter().map(|made| usize::from(made.action != Action::Pass) + made.answers.len()).sum::<usize>()
                > LONG;
        for care in Care::IN_TURN.into_iter().filter(|care| !is_long || *care == Care::Exact) {
            let draft = self.unverified(start, care);
            if draft.scripted.fault.is_some() {
                return None;
            }
            let draft = match draft.verify() {
                Ok(draft) if !draft.is_weakened && self.wrong_in(&draft).next().is_none() => return Some(draft),
                Ok(draft) => draft,
                Err(failure) => {
                    rejects.first_failure = rejects.first_failure.take().or((care == Care::Exact).then_some(failure));
                    continue;
                }
            };
            let inherited: Vec<_> = self.wrong_in(&draft).filter(|name| flaws.contains(*name)).cloned().collect();
            let is_hopeless = !inherited.is_empty();
            rejects.beyond_a_setup.extend(inherited);
            if rejects.nearest.as_ref().is_none_or(|nearest| draft.differs.len() < nearest.differs.len()) {
                rejects.nearest = Some(draft);
            }
            if is_hopeless {
                break;
            }
        }
        None
    }

    /// What even the most careful setup gets wrong about a position.
    fn flaws_of(&self, position: &'a Game) -> BTreeSet<String> {
        let any_check = |Scripted { game, .. }: &Scripted, _: &[PlayerId], _: &mut Names| {
            vec![format!("Turn(step: {:?})", game.current_step())]
        };
        let draft = Draft::new(self.cards, position, &[], Care::Exact, &any_check);
        draft.verify().map(|draft| draft.differs.into_iter().collect()).unwrap_or_default()
    }

    /// What is to be checked, and is not in a draft as it is in the game.
    fn wrong_in<'d>(&'d self, draft: &'d Draft) -> impl Iterator<Item = &'d String> {
        let (game, objects) = (&draft.scripted.game, &self.request.objects);
        draft.differs.iter().filter(move |name| {
            let is_it =
                |id: &ObjectId| game.name_of(*id) == *name || game.card_of(*id).is_some_and(|it| it.name() == *name);
            objects.is_empty() || objects.iter().any(is_it)
        })
    }
}
