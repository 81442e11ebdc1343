//! Events and tables in plain words. It reads [`View`], [`Event`] and [`Decision`], and never a game.

mod alteration;
mod decision;
mod event;
mod printable;
mod roster;
mod sentence;
mod story;
mod table;

use judgecall_model::{Event, ObjectId, PlayerId, View};

pub(crate) use decision::special_action;
pub use printable::{printable, printable_lines};
pub(crate) use sentence::{Part, Sentence, between, list, own, say};
pub use story::Detail;
pub(crate) use story::{Rank, Story};
pub(crate) use table::Table;
pub use table::{object, table};

use self::roster::Roster;
use self::sentence::Gap;
use crate::decision::{Decision, Thing};

/// Tells events and decisions, knowing what to call the players and objects.
pub struct Narrator<'a> {
    players: Vec<&'a str>,
    pub(crate) roster: Roster,
}

impl<'a> Narrator<'a> {
    /// A narrator who knows the players and objects of a view, and says whose an object is where that is unclear.
    pub fn new(view: &'a View) -> Self {
        Self { roster: Roster::of(view), ..Self::of_players(view.players.iter().map(|player| &*player.name)) }
    }

    /// A narrator for players with these names, in turn order.
    pub fn of_players(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { players: names.into_iter().collect(), roster: Roster::default() }
    }

    /// A player's name. A stored file can name a seat that does not exist, which must not be a panic.
    pub fn player(&self, id: PlayerId) -> &'a str {
        self.players.get(id.index()).copied().unwrap_or("an unknown player")
    }

    /// The event and its cause, with no full stop.
    pub fn event(&self, event: &Event) -> String {
        self.say(&say![event::sentence(event), event::cause(event, None)])
    }

    /// The decision and the card that asked for it, with no full stop.
    pub fn decision(&self, decision: &Decision) -> String {
        self.say(&say![decision::sentence(decision), decision::asker(decision, None)])
    }

    /// What a decision names.
    pub fn thing(&self, thing: &Thing) -> String {
        self.say(&say![thing])
    }

    /// One line for each event worth telling. A cause follows in brackets, unless it is what is resolving.
    pub fn story<'e>(&self, events: impl IntoIterator<Item = &'e Event>, detail: Detail) -> Vec<String> {
        let events: Vec<_> = events.into_iter().collect();
        let lines = Story::new(&events, detail).finish().iter().map(|(_, line)| self.say(line)).collect();
        if detail == Detail::Brief { without_repeats(lines) } else { lines }
    }

    pub(crate) fn say(&self, sentence: &Sentence) -> String {
        self.say_with(sentence, &sentence.copies)
    }

    fn say_with(&self, sentence: &Sentence, copies: &[ObjectId]) -> String {
        let (mut out, mut done) = (String::with_capacity(sentence.text.len() + 24 * sentence.gaps.len()), 0);
        for (offset, gap) in &sentence.gaps {
            out += &sentence.text[std::mem::replace(&mut done, *offset)..*offset];
            match gap {
                Gap::Player(player) => out += self.player(*player),
                Gap::Object(object, setting) => {
                    out.extend(
                        self.roster.whose(object, *setting).into_iter().flat_map(|owner| [self.player(owner), "'s "]),
                    );
                    self.roster.write_name(object, *setting, copies, &mut out);
                }
                Gap::List(items) => {
                    out += &and_list(folded(&items.iter().map(|item| self.say_with(item, copies)).collect::<Vec<_>>()))
                }
            }
        }
        out + &sentence.text[done..]
    }
}

/// Tells each run of equal lines once.
pub(crate) fn without_repeats(mut lines: Vec<String>) -> Vec<String> {
    let once = |run: &mut [String]| match run {
        [line] => std::mem::take(line),
        _ => format!("{} ({} times)", run[0], run.len()),
    };
    lines.chunk_by_mut(|a, b| a == b).map(once).collect()
}

/// `a`, `a and b`, or `a, b and c`.
pub fn and_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter().peekable();
    let mut text = items.next().map(|first| first.as_ref().to_owned()).unwrap_or_default();
    while let Some(item) = items.next() {
        text += if items.peek().is_some() { ", " } else { " and " };
        text += item.as_ref();
    }
    text
}

/// `1 card` or `2 cards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Folds each run of equal items into one, such as `3x Forest`.
pub fn folded<T: AsRef<str>>(items: &[T]) -> impl Iterator<Item = String> {
    items.chunk_by(|a, b| a.as_ref() == b.as_ref()).map(|run| match run {
        [one] => one.as_ref().to_owned(),
        _ => format!("{}x {}", run.len(), run[0].as_ref()),
    })
}

/// Why a file from a later release is refused. `what` is such as `the log`.
pub fn newer_format(what: &str, theirs: u64, ours: u64) -> String {
    format!("{what} has format {theirs}, from a newer judgecall; this one reads up to {ours}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(and_list(["a"]), "a");
        assert_eq!(and_list(folded(&["a", "a", "b", "a"])), "2x a, b and a");
    }
}
