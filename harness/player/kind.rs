//! The kinds of player, as `--players` names them.

use std::fmt;
use std::str::FromStr;

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Random,
    Greedy,
    Human,
    /// Another program, started by this command line.
    Exec(String),
}

impl Kind {
    /// What a log calls it. A command is never stored, since it may hold a path or a secret.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Human => "human",
            Self::Exec(_) => "exec",
        }
    }

    /// The same for each seat.
    pub fn names(kinds: &[Self]) -> Vec<String> {
        kinds.iter().map(|kind| kind.name().into()).collect()
    }

    /// Whether it is built in, and needs nothing outside the game.
    pub fn is_bot(&self) -> bool {
        matches!(self, Self::Random | Self::Greedy)
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (word, command) = text.split_once(':').map_or((text, None), |(word, rest)| (word, Some(rest.trim())));
        match (word.trim().to_ascii_lowercase().as_str(), command) {
            ("random", None) => Ok(Self::Random),
            ("greedy", None) => Ok(Self::Greedy),
            ("human", None) => Ok(Self::Human),
            ("exec", None | Some("")) => Err("exec needs a command, as in \"exec:python3 bot.py\"".into()),
            ("exec", Some(command)) => Ok(Self::Exec(command.into())),
            _ => Err(format!("{text:?} is not a kind of player: use random, greedy, human or exec:COMMAND")),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exec(command) => write!(f, "exec:{command}"),
            kind => f.write_str(kind.name()),
        }
    }
}

/// The value of `--players`: kinds with commas between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup(Vec<Kind>);

impl Lineup {
    /// The kind for each of `count` seats. A single kind fills them all.
    pub fn seats(&self, count: usize) -> Result<Vec<Kind>, String> {
        match self.0.as_slice() {
            [kind] => Ok(vec![kind.clone(); count]),
            kinds if kinds.len() == count => Ok(kinds.to_vec()),
            kinds => Err(format!("--players names {} players for {count} decks: name one, or one each", kinds.len())),
        }
    }

    /// The same with a person in the first seat, unless every seat is named.
    pub fn seats_with_person(&self, count: usize) -> Result<Vec<Kind>, String> {
        match self.0.len() {
            named if named == count || (named != 1 && named + 1 != count) => self.seats(count),
            _ => Ok([vec![Kind::Human], self.seats(count - 1)?].concat()),
        }
    }
}

impl From<Kind> for Lineup {
    fn from(kind: Kind) -> Self {
        Self(vec![kind])
    }
}

impl FromStr for Lineup {
    type Err = String;

    /// A comma inside a command stays there, unless what follows it is a kind of player.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut kinds = Vec::new();
        for part in text.split(',') {
            match (part.parse(), kinds.last_mut()) {
                (Ok(kind), _) => kinds.push(kind),
                (Err(_), Some(Kind::Exec(command))) => command.extend([",", part]),
                (Err(error), _) => return Err(error),
            }
        }
        Ok(Self(kinds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seats(text: &str, count: usize) -> Result<Vec<Kind>, String> {
        text.parse::<Lineup>()?.seats(count)
    }

    #[test]
    fn one_kind_fills_every_seat() {
        assert_eq!(seats("Greedy", 3), Ok(vec![Kind::Greedy; 3]));
    }

    #[test]
    fn a_command_keeps_its_commas() {
        assert_eq!(seats("exec:bot --at 1,2, random", 2), Ok(vec![Kind::Exec("bot --at 1,2".into()), Kind::Random]));
    }

    #[test]
    fn a_person_takes_the_seat_that_is_not_named() {
        let seats = |text: &str, count| text.parse::<Lineup>().unwrap().seats_with_person(count).unwrap();
        assert_eq!(seats("random", 3), [Kind::Human, Kind::Random, Kind::Random]);
        assert_eq!(seats("random,greedy", 3), [Kind::Human, Kind::Random, Kind::Greedy]);
        assert_eq!(seats("random,human", 2), [Kind::Random, Kind::Human]);
    }

    #[test]
    fn mistakes_are_named() {
        assert!(seats("random,gredy", 2).unwrap_err().contains("\"gredy\" is not a kind of player"));
        assert!(seats("random,human", 3).unwrap_err().contains("2 players for 3 decks"));
        assert!(seats("exec:", 2).unwrap_err().contains("needs a command"));
    }
}
