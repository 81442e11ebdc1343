//! What a play through the reference engine shows of a script, for playing it through one that asks in another way.

use judgecall_model::{AbilityView, Action, Ask, Entity, Mana, ObjectId, PlayerId, Question, Step, Zone};

use crate::GameState;

/// What the script takes for granted.
#[derive(Debug, Default)]
pub(super) struct Guide {
    /// The entries that answered a question.
    pub uses: Vec<Use>,
    /// The entries that were taken as actions with a card.
    pub plays: Vec<Played>,
    /// The entries that picked among things which are alike, as with a label. An engine need not ask that.
    pub tie_breaks: Vec<usize>,
    /// Where attackers or blockers had to be declared in one way, which a script may leave out.
    pub forced_declarations: Vec<When>,
    /// What there was to pay with after each action, by its entry.
    pub means: Vec<(usize, Means)>,
    /// The sources of mana that were picked for want of a `pay`.
    pub picked_to_pay: Vec<ObjectId>,
}

/// The question that an entry answered.
#[derive(Debug)]
pub(super) struct Use {
    pub entry: usize,
    pub when: When,
    pub source: Option<ObjectId>,
    pub ask: Ask,
    /// Whether the script could have left the answer out.
    pub was_forced: bool,
}

/// The action that an entry came to.
#[derive(Debug)]
pub(super) struct Played {
    pub entry: usize,
    pub action: Action,
    /// Where its card was.
    pub zone: Option<Zone>,
    /// For an activation, all the activated abilities of the card.
    pub abilities: Vec<AbilityView>,
}

impl Played {
    pub fn new(entry: usize, action: &Action, game: &dyn GameState) -> Self {
        let abilities =
            if let Action::Activate { source, .. } = action { game.activated_abilities(*source) } else { Vec::new() };
        Self { entry, action: action.clone(), zone: action.object().and_then(|card| game.zone_of(card)), abilities }
    }
}

/// A step, in terms that do not depend on how an engine numbers its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct When {
    pub action: Option<usize>,
    /// How many turns have begun during that action.
    pub turns: u32,
    pub step: Step,
}

/// The untapped permanents, and each player's mana.
#[derive(Debug)]
pub(super) struct Means {
    untapped: Vec<ObjectId>,
    pools: Vec<Mana>,
}

impl Guide {
    pub fn use_of(&self, entry: usize) -> Option<&Use> {
        self.uses.iter().find(|it| it.entry == entry)
    }

    /// Notes that an entry has answered a question, if that makes it a tie break.
    pub fn note_tie(&mut self, entry: usize, question: &Question) {
        let has_several = match &question.ask {
            Ask::Choose { min, options, .. } => options.len() > *min as usize,
            Ask::Targets(groups) => groups.iter().any(|group| group.options.len() > group.min as usize),
            Ask::Order(options) | Ask::Apply(options) => options.len() > 1,
            _ => false,
        };
        self.tie_breaks.extend((has_several && question.forced.is_some()).then_some(entry));
    }

    pub fn play_of(&self, entry: usize) -> Option<&Played> {
        self.plays.iter().find(|it| it.entry == entry)
    }

    /// Whether an engine has been left with other things to pay with, and not just with more or fewer.
    pub fn was_paid_otherwise(&self, entry: usize, theirs: &Means) -> bool {
        let Some((_, ours)) = self.means.iter().find(|(after, _)| *after == entry) else { return false };
        let spared_one =
            theirs.untapped.iter().any(|id| !ours.untapped.contains(id) && self.picked_to_pay.contains(id));
        let took_another = ours.untapped.iter().any(|id| !theirs.untapped.contains(id));
        spared_one && took_another
    }

    /// Whether an engine has left as much mana in each pool, but of other types.
    pub fn was_spent_otherwise(&self, entry: usize, theirs: &Means) -> bool {
        self.means.iter().find(|(after, _)| *after == entry).is_some_and(|(_, ours)| {
            ours.pools != theirs.pools && ours.pools.iter().zip(&theirs.pools).all(|(a, b)| a.total() == b.total())
        })
    }
}

impl Means {
    pub fn of(game: &dyn GameState, players: usize) -> Self {
        let is_untapped = |&id: &ObjectId| {
            game.zone_of(id) == Some(Zone::Battlefield) && game.object(id).is_some_and(|object| !object.tapped)
        };
        Self {
            untapped: game.object_ids().into_iter().filter(is_untapped).collect(),
            pools: (0..players as u8).map(|seat| game.player(PlayerId(seat)).pool).collect(),
        }
    }
}

/// The object that a question is about, or whose ability it is about.
pub(super) fn source_of(game: &dyn GameState, question: &Question) -> Option<ObjectId> {
    match question.about? {
        Entity::Object(id) => Some(id),
        Entity::Ability(id) => Some(game.ability(id)?.source?.0),
        Entity::Player(_) => None,
    }
}
