//! The players of a hunt's games: random ones who lean towards the hunted card, and towards yes.

use judgecall_engine::hunt::CREATURE_TYPES;
use judgecall_engine::{
    Action, Answer, Ask, Card, Decider, Entity, Game, Halt, NameKind, ObjectId, PlayerId, Question, Random, Refusal,
    Step, Word, Zone,
};

use crate::player::{Bots, Kind};

/// A game ends after this many actions, however few turns it has had.
const MOST_ACTIONS: u32 = 60;
/// The most that is chosen for X, since there is mana for much more.
const LARGEST_X: u32 = 12;

pub(super) struct Actors {
    card: Card,
    bots: Bots,
    random: Random,
    /// Out of 100, how often the player whose turn it is acts in a main phase, and how often anyone acts otherwise.
    eagerness: (u32, u32),
    turns: u32,
    /// The last answer was refused, so the next is left to the bots.
    is_refused: bool,
}

impl Actors {
    pub fn new(card: Card, game: &Game, mut random: Random) -> Self {
        let bots = Bots::new(&vec![Kind::Random; game.player_count()], random.next_u32().into());
        let mut one_of = |options: [u32; 4]| options[random.below(4) as usize];
        let (eagerness, turns) = ((one_of([50, 75, 85, 92]), one_of([2, 6, 15, 35])), one_of([2, 3, 5, 9]));
        Self { card, bots: bots.expect("they are all bots"), random, eagerness, turns, is_refused: false }
    }

    /// Plays a few turns, or until there is nothing left to see.
    pub fn play(&mut self, game: &mut Game, is_done: impl Fn() -> bool) -> Result<(), Halt> {
        game.start(self)?;
        let mut actions = 0;
        while let Some(player) = game.priority().filter(|_| game.turn() <= self.turns && !is_done()) {
            // Listing the actions is most of the work, so whether to pass is decided without the list.
            let action = if self.wants_to_act(game, player) { self.action(game, player) } else { Action::Pass };
            actions += u32::from(action != Action::Pass);
            if actions > MOST_ACTIONS || game.resolutions() > 4 * MOST_ACTIONS {
                break;
            }
            game.act(player, &action, self)?;
        }
        Ok(())
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.below(100) < percent
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.random.below(options.len() as u32) as usize).cloned()
    }

    fn wants_to_act(&mut self, game: &Game, player: PlayerId) -> bool {
        let (in_main, otherwise) = self.eagerness;
        let percent = match game.current_step() {
            _ if !game.is_stack_empty() => otherwise,
            Step::Main1 | Step::Main2 if player == game.active_player() => in_main,
            Step::Main1 | Step::Upkeep | Step::DeclareAttackers | Step::DeclareBlockers => 2 * otherwise + 10,
            _ => otherwise / 2,
        };
        self.chance(percent)
    }

    fn is_hunted(&self, game: &Game, id: ObjectId) -> bool {
        game.card_of(id).is_some_and(|card| card == self.card)
    }

    fn action(&mut self, game: &Game, player: PlayerId) -> Action {
        let mut actions = game.legal_actions();
        // Mana abilities are not listed.
        if self.chance(30) {
            let is_at_hand =
                |id: &ObjectId| matches!(game.zone_of(*id), Some(Zone::Battlefield | Zone::Hand | Zone::Graveyard));
            let sources = game.object_ids().filter(is_at_hand);
            actions.extend(sources.flat_map(|source| game.mana_actions(player, source)));
        }
        let uses_it = |action: &&Action| match **action {
            Action::Cast { card, .. } | Action::PlayLand { card, .. } | Action::Special { card, .. } => {
                self.is_hunted(game, card)
            }
            Action::Activate { source, .. } => self.is_hunted(game, source),
            _ => false,
        };
        let own: Vec<Action> = actions.iter().filter(uses_it).cloned().collect();
        let options = if !own.is_empty() && self.chance(45) { &own } else { &actions[1..] };
        self.pick(options).unwrap_or(Action::Pass)
    }

    /// Narrows some options to the hunted card now and then, if that leaves enough.
    fn lean(&mut self, game: &Game, options: &mut Vec<Entity>, least: u32) {
        let is_it = |entity: &&Entity| matches!(entity, Entity::Object(id) if self.is_hunted(game, *id));
        let hunted: Vec<Entity> = options.iter().filter(is_it).copied().collect();
        if hunted.len() as u32 >= least.max(1) && self.chance(30) {
            *options = hunted;
        }
    }
}

impl Decider for Actors {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        let mut narrowed = question.clone();
        match &mut narrowed.ask {
            _ if self.is_refused => {}
            Ask::May(_) | Ask::MayPay(_) if self.chance(40) => return Ok(Answer::YesNo(true)),
            Ask::X { min, max } => *max = (1 + self.random.below(LARGEST_X)).clamp(*min, *max),
            Ask::Name(NameKind::CreatureType) if self.chance(80) => {
                return Ok(self.pick(&CREATURE_TYPES).map_or(Answer::Auto, |it| Answer::Name(it.name().into())));
            }
            Ask::Targets(groups) => groups.iter_mut().for_each(|group| self.lean(game, &mut group.options, group.min)),
            Ask::Choose { min, options, .. } => self.lean(game, options, *min),
            Ask::Attackers(creatures) if self.chance(40) => {
                let attack = |(id, defenders): &(ObjectId, Vec<Entity>)| Some((*id, *defenders.first()?));
                return Ok(Answer::Attack(creatures.iter().filter_map(attack).collect()));
            }
            // Few creatures may block several, and the game will say so.
            Ask::Blockers(creatures) if self.chance(15) => {
                let (blocker, attackers) = self.pick(creatures).unwrap_or((ObjectId(0), Vec::new()));
                return Ok(Answer::Block(attackers.iter().take(2).map(|&attacker| (blocker, attacker)).collect()));
            }
            Ask::Blockers(_) if self.chance(30) => return Ok(Answer::Auto),
            _ => {}
        }
        self.bots.decide(game, &narrowed)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.is_refused = true;
        self.bots.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.is_refused = false;
        self.bots.accepted(game, question, answer);
    }
}
