//! Playing a game: the push way, in which it calls a [`Decider`].

use crate::Decider;
use crate::interface::{Action, Cause, Halt, Journal, Noted, Outcome, PlayerId};
use crate::rules::{At, Flow, Menus};
use crate::state::{Audience, Game, Shortcuts};
use crate::vocabulary::{Daytime, Step};

/// The end of the game unwinds whatever was going on, and is no error for the call that brought it about.
fn finish(result: Flow) -> Flow {
    if matches!(result, Err(Halt::Over)) { Ok(()) } else { result }
}

impl Game {
    /// Runs to the first priority: shuffles and mulligans for decks; ascend and state-based actions for a position.
    /// It does nothing if the game has started.
    pub fn start(&mut self, decider: &mut dyn Decider) -> Result<(), Halt> {
        if self.progress.started { Ok(()) } else { finish(self.begin(decider)) }
    }

    /// Takes an action, and runs until a player next has priority or the game ends. When the last player passes,
    /// that resolves the top of the stack or moves on through the turn. A refused action leaves no trace.
    pub fn act(&mut self, player: PlayerId, action: &Action, decider: &mut dyn Decider) -> Result<(), Halt> {
        self.start(decider)?;
        let holder = self.turn.priority.ok_or(Halt::Over)?;
        let is_playing = self.players.get(player.index()).is_some_and(|player| !player.lost);
        if !is_playing {
            return Err(self.halt(At(player, None), Cause::NotPlaying));
        }
        if holder != player && *action != Action::Concede {
            return Err(self.halt(At(player, Some(player.into())), Cause::NoPriority));
        }
        let undo = (*action != Action::Pass).then(|| Box::new(self.clone()));
        finish(self.following(decider, |game, io| game.take_action(io, player, action, undo)))
    }

    /// [`Game::act`] for the player with priority. Like [`Game::play`], it keeps no copy to go back to.
    #[doc(hidden)]
    pub fn act_for_good(&mut self, action: &Action, decider: &mut dyn Decider) -> Result<(), Halt> {
        let player = self.turn.priority.ok_or(Halt::Over)?;
        finish(self.following(decider, |game, io| game.take_action(io, player, action, None)))
    }

    /// Runs something for a decider, which follows a script if it wants to hear every question.
    fn following<T>(&mut self, decider: &mut dyn Decider, run: impl FnOnce(&mut Self, &mut dyn Decider) -> T) -> T {
        self.progress.is_scripted = decider.wants_forced();
        let result = run(self, decider);
        self.progress.is_scripted = false;
        result
    }

    /// Asks the player with priority what to do ([`crate::Ask::Priority`]) and does it, like [`Game::act`]. On a game
    /// that has not started, it starts it and no more. `accepted` hears the action before the questions that belong to
    /// it; if the action is refused later on, the game is put back and this returns [`Halt::Refused`].
    pub fn step(&mut self, decider: &mut dyn Decider) -> Result<(), Halt> {
        if !self.progress.started {
            return self.start(decider);
        }
        let player = self.turn.priority.ok_or(Halt::Over)?;
        let question = self.priority_question(player)?;
        let action = self.following(decider, |game, io| game.choose_action(io, &question))?;
        self.act(player, &action, decider)
    }

    /// Steps until the game ends. It keeps no copy to go back to, so after an error the game must not be played on.
    pub fn play(&mut self, decider: &mut dyn Decider) -> Result<Outcome, Halt> {
        self.start(decider)?;
        let (mut menus, wants_forced) = (Menus::new(self), decider.wants_forced());
        while let Some(player) = self.turn.priority {
            let question = menus.of(self, player)?;
            finish(if question.forced.is_some() && !wants_forced {
                self.pass(decider, player)
            } else {
                let action = self.choose_action(decider, question)?;
                self.take_action(decider, player, &action, None)
            })?;
        }
        self.outcome.ok_or(Halt::Stopped)
    }

    /// Who has priority.
    pub fn priority(&self) -> Option<PlayerId> {
        self.turn.priority
    }

    /// The number of the turn, from 1.
    pub fn turn(&self) -> u32 {
        self.turn.number
    }

    /// Whose turn it is.
    pub fn active_player(&self) -> PlayerId {
        self.turn.active
    }

    /// Where the turn is.
    pub fn current_step(&self) -> Step {
        self.turn.step
    }

    /// Day or night, once it is either.
    pub fn daytime(&self) -> Option<Daytime> {
        self.daytime
    }

    /// How many steps have begun, which tells one step from a later one of the same name.
    pub fn steps_begun(&self) -> u32 {
        self.progress.steps
    }

    /// How many spells and abilities have begun to resolve, or left the stack for want of targets.
    pub fn resolutions(&self) -> u32 {
        self.progress.resolutions
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How many players there are, those who have left included.
    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    /// What the player with priority can do, as in [`crate::Ask::Priority`]. The list is never partial: it is empty,
    /// without even a pass, if nobody has priority or if [`Game::step`] would stop with [`Halt::Undecided`].
    pub fn legal_actions(&self) -> Vec<Action> {
        let Some(player) = self.turn.priority else { return Vec::new() };
        let mut actions = vec![Action::Pass];
        self.list_actions(player, &mut actions).map_or(Vec::new(), |()| actions)
    }

    /// Whether the player could take this action now, if they had priority. The error tells an action that is
    /// [`Halt::Refused`] from one that is [`Halt::Undecided`].
    pub fn legality(&self, player: PlayerId, action: &Action) -> Result<(), Halt> {
        if self.outcome.is_some() {
            return Err(Halt::Over);
        }
        if player.index() >= self.players.len() {
            return Err(self.halt(At(player, None), Cause::NotPlaying));
        }
        self.judge_action(player, action).map_err(|denied| self.halt(At(player, None), denied))
    }

    /// Whether [`Game::legality`] finds the action legal.
    pub fn is_legal(&self, player: PlayerId, action: &Action) -> bool {
        self.outcome.is_none() && player.index() < self.players.len() && self.check_action(player, action).is_ok()
    }

    /// Sets how much goes into the journal from now on.
    pub fn set_journal(&mut self, journal: Journal) {
        self.noticed.clear();
        if journal != Journal::Off {
            self.catch_up();
        }
        self.journal_level = journal;
    }

    /// The events since the journal was last taken.
    pub fn journal(&self) -> &[Noted] {
        &self.journal
    }

    /// Takes the events out of the journal.
    pub fn take_journal(&mut self) -> Vec<Noted> {
        std::mem::take(&mut self.journal)
    }

    /// Sets for whom its questions are meant from now on.
    pub fn set_audience(&mut self, audience: Audience) {
        self.audience = audience;
    }

    /// Turns every shortcut and cache on or off from now on.
    pub fn set_shortcuts(&mut self, shortcuts: Shortcuts) {
        if std::mem::replace(&mut self.shortcuts, shortcuts) != shortcuts {
            self.discard_index();
            if self.progress.started {
                self.refresh();
            }
        }
    }
}
