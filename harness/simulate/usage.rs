//! Which cards and abilities the games of a sweep got round to.

use std::collections::BTreeSet;

use judgecall_engine::{Action, Answer, Decider, Game, Halt, PrintedAbility, Question, Refusal};

use super::CROWD_LIMIT;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    played: BTreeSet<&'static str>,
    fired: BTreeSet<(&'static str, usize)>,
}

fn key(ability: PrintedAbility) -> (&'static str, usize) {
    (ability.card().name(), ability.number())
}

impl Usage {
    /// Whether the card was cast, or played as a land.
    pub fn played(&self, name: &str) -> bool {
        self.played.contains(name)
    }

    pub fn fired(&self, ability: PrintedAbility) -> bool {
        self.fired.contains(&key(ability))
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.played.extend(other.played);
        self.fired.extend(other.fired);
    }

    /// A decider that answers as `players` do up to the [`CROWD_LIMIT`], and takes note of what they use.
    pub(super) fn watching<'a>(&'a mut self, players: &'a mut dyn Decider) -> impl Decider + 'a {
        Watch { usage: self, players }
    }
}

/// It looks at the top of the stack as that resolves, and as a player responds to it.
struct Watch<'a> {
    usage: &'a mut Usage,
    players: &'a mut dyn Decider,
}

impl Decider for Watch<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        if game.permanent_count() > CROWD_LIMIT {
            return Err(Halt::Stopped);
        }
        self.players.decide(game, question)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.players.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if let Answer::Act(Action::Cast { card, .. } | Action::PlayLand { card, .. }) = answer {
            self.usage.played.extend(game.card_of(*card).map(|card| card.name()));
        }
        if matches!(answer, Answer::Act(action) if *action != Action::Pass) {
            self.resolving(game);
        }
        self.players.accepted(game, question, answer);
    }

    fn resolving(&mut self, game: &Game) {
        self.usage.fired.extend(game.printed_ability_on_top().map(key));
    }
}
