//! Events and tables in plain words. It reads [`View`] and [`Event`](judgecall_model::Event), and never a game.

mod printable;
mod sentence;
mod story;
mod table;

use judgecall_model::{PlayerId, View};

pub use printable::{printable, printable_lines};
pub use story::Detail;
pub use table::{object, table};

/// Tells events, knowing the players' names.
pub struct Narrator<'a> {
    players: Vec<&'a str>,
}

impl<'a> Narrator<'a> {
    /// A narrator for the players of a view.
    pub fn new(view: &'a View) -> Self {
        Self::of_players(view.players.iter().map(|player| &*player.name))
    }

    /// A narrator for players with these names, in turn order.
    pub fn of_players(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { players: names.into_iter().collect() }
    }

    /// A player's name. A stored file can name a seat that does not exist, which must not be a panic.
    pub fn player(&self, id: PlayerId) -> &'a str {
        self.players.get(id.index()).copied().unwrap_or("an unknown player")
    }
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
