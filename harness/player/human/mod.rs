//! The `human` player: a person who reads standard output and types on standard input.

mod console;
mod label;
mod menu;

use judgecall_engine::{Action, Answer, Ask, Event, Game, Outcome, PlayerId, Question, Step, View, Viewer};

use super::{Seat, Stop};
use crate::data::Catalog;
use crate::log::{Commanders, Header};
use crate::prose::{self, Detail, Narrator};
use crate::terminal::{BAD, BOLD};
use anstyle::Style;
use console::{Console, Interrupt};
use menu::Menu;

pub(super) struct Person<'a> {
    console: Console<'a>,
    seat: PlayerId,
    /// What has happened and has not been told, and the players' names.
    news: Vec<Event>,
    names: Vec<String>,
    /// Whether the person has been shown the question that is open.
    asked: bool,
    /// The turn in which only an opponent's spells and abilities are worth stopping for.
    skipped_turn: Option<u32>,
    /// Whether to stop at the next priority in any case, as after an undo.
    stop_next: bool,
    stops_everywhere: bool,
    /// The table as it was last shown.
    shown: String,
}

impl<'a> Person<'a> {
    pub fn new(seat: PlayerId, header: &Header, catalog: &'a Catalog) -> Self {
        Self {
            console: Console::new(catalog),
            seat,
            news: Vec::new(),
            names: header.players.iter().map(|seat| seat.name.clone()).collect(),
            asked: false,
            skipped_turn: None,
            stop_next: false,
            stops_everywhere: false,
            shown: String::new(),
        }
    }

    /// Whether having priority here is a real decision for most people.
    fn stops_at(&self, game: &Game) -> bool {
        let usual = match (game.stack().first(), game.current_step()) {
            (Some(top), _) => top.controller != self.seat,
            _ if self.skipped_turn == Some(game.turn()) => return false,
            (None, Step::DeclareBlockers) => true,
            (None, step) if game.same_team(game.decider(game.active_player()), self.seat) => step.is_main(),
            (None, step) => matches!(step, Step::End | Step::DeclareAttackers),
        };
        usual || self.stop_next || self.stops_everywhere
    }

    fn tell_news(&mut self) {
        let narrator = Narrator::of_players(self.names.iter().map(String::as_str));
        for line in narrator.story(&std::mem::take(&mut self.news), Detail::Brief) {
            let is_heading = line.starts_with("Turn ");
            self.console.say(if is_heading { BOLD } else { Style::new() }, &format!("  {line}"));
        }
    }

    fn show_table(&mut self, view: &View, commanders: &Commanders) {
        let table = prose::table(view) + &commanders.text(view);
        if table != self.shown {
            let (moment, rest) = table.split_once('\n').unwrap_or((&table, ""));
            let heading =
                if view.turn == 0 { "Before the game".into() } else { format!("Turn {}, {moment}", view.turn) };
            self.console.say(Style::new(), "");
            self.console.say(BOLD, &format!("== {heading} =="));
            self.console.say_lines(rest);
            self.shown = table;
        }
    }
}

impl Seat for Person<'_> {
    fn hear(&mut self, events: Vec<Event>) {
        self.news.extend(events);
    }

    fn ask(&mut self, game: &Game, question: &Question, viewer: &mut Viewer) -> Result<Answer, Stop> {
        let has_priority = matches!(question.ask, Ask::Priority(_));
        self.asked = !has_priority || self.stops_at(game);
        if !self.asked {
            return Ok(Answer::Act(Action::Pass));
        }
        self.stop_next = false;
        self.tell_news();
        let (view, seen) = (game.view(), viewer.prompt(game, question).view);
        loop {
            self.show_table(&seen, &Commanders::of_game(game));
            if question.player != self.seat {
                self.console.say(BOLD, &format!("You decide for {}.", self.names[question.player.index()]));
            }
            let interrupt = match (Menu { console: &mut self.console, game, view: &view, question }).answer() {
                Ok(answer) => return Ok(answer),
                Err(interrupt) => interrupt,
            };
            match interrupt {
                Interrupt::Auto => return Ok(Answer::Auto),
                Interrupt::Quit => return Err(Stop::Quit),
                Interrupt::Undo => {
                    (self.skipped_turn, self.stop_next) = (None, true);
                    self.shown.clear();
                    return Err(Stop::Undo(self.seat));
                }
                Interrupt::Table => self.shown.clear(),
                Interrupt::Stops => {
                    self.stops_everywhere = !self.stops_everywhere;
                    let when = if self.stops_everywhere { "whenever you can act" } else { "at the usual moments" };
                    self.console.say(Style::new(), &format!("The game will stop {when}."));
                }
                Interrupt::Concede if has_priority => return Ok(Answer::Act(Action::Concede)),
                Interrupt::EndTurn if has_priority => {
                    self.skipped_turn = Some(game.turn());
                    return Ok(Answer::Act(Action::Pass));
                }
                Interrupt::Concede | Interrupt::EndTurn => self.console.say(BAD, "Answer this question first."),
            }
        }
    }

    fn refused(&mut self, why: &str) {
        self.stop_next = true;
        self.console.say(BAD, &format!("That is not allowed: {why}"));
    }

    fn deliberated(&self) -> bool {
        self.asked
    }

    fn finish(&mut self, _outcome: Option<Outcome>) {
        self.tell_news();
    }
}
