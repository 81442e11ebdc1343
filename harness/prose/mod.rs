//! Events and tables in plain words. It reads [`View`] and [`Event`](judgecall_engine::Event), and never a game.

mod sentence;
mod story;
mod table;

use judgecall_engine::{PlayerId, View};

pub(crate) use story::Detail;
pub(crate) use table::{object, table};

/// Tells events, knowing the players' names.
pub(crate) struct Narrator<'a> {
    players: Vec<&'a str>,
}

impl<'a> Narrator<'a> {
    pub fn new(view: &'a View) -> Self {
        Self::of_players(view.players.iter().map(|player| &*player.name))
    }

    /// A narrator for players with these names, in turn order.
    pub fn of_players(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { players: names.into_iter().collect() }
    }

    /// A stored file can name a seat that does not exist, which must not be a panic.
    pub fn player(&self, id: PlayerId) -> &'a str {
        self.players.get(id.index()).copied().unwrap_or("an unknown player")
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn and_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter().peekable();
    let mut text = items.next().map(|first| first.as_ref().to_owned()).unwrap_or_default();
    while let Some(item) = items.next() {
        text += if items.peek().is_some() { ", " } else { " and " };
        text += item.as_ref();
    }
    text
}

/// `1 card` or `2 cards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Folds each run of equal items into one, such as `3x Forest`.
pub(crate) fn folded<T: AsRef<str>>(items: &[T]) -> impl Iterator<Item = String> {
    items.chunk_by(|a, b| a.as_ref() == b.as_ref()).map(|run| match run {
        [one] => one.as_ref().to_owned(),
        _ => format!("{}x {}", run.len(), run[0].as_ref()),
    })
}

/// The new text with what has changed marked, as `[-gone-]` and `{+new+}`.
pub(crate) fn word_difference(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let pieces = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new).into_iter().map(|change| {
        let (tag, gone, added) = change.as_tag_tuple();
        let (gone, added) = (old[gone].join(" "), new[added].join(" "));
        match tag {
            similar::DiffTag::Equal => added,
            similar::DiffTag::Delete => format!("[-{gone}-]"),
            similar::DiffTag::Insert => format!("{{+{added}+}}"),
            similar::DiffTag::Replace => format!("[-{gone}-] {{+{added}+}}"),
        }
    });
    pieces.collect::<Vec<_>>().join(" ")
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
