//! Prompts, numbered lists, and the commands that work at any prompt.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::RangeInclusive;

use anstyle::Style;

use crate::data::Catalog;
use crate::terminal::{BAD, BOLD, is_closed, printable, stdout};

/// The most bytes that are read as one line.
const LONGEST_LINE: u64 = 4096;

const HELP: &str = "\
Type the number of a choice. Where several are allowed, type them with spaces between, or `all`.
  Enter      pass, choose nothing, or take the default
  turn       pass for the rest of the turn, stopping for combat and for opponents' spells
  undo       take back your last decision
  table      show the table again
  card NAME  show a card's text
  stops      switch between stopping at the usual moments and whenever you can act
  concede    lose the game
  quit       leave the game unfinished";

/// Something other than the answer that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    /// Leaves the whole question to the game.
    Auto,
    EndTurn,
    Undo,
    Table,
    Stops,
    Concede,
    /// Also the end of the input or of the output.
    Quit,
}

pub(super) struct Console<'a> {
    pub catalog: &'a Catalog,
    closed: bool,
}

impl<'a> Console<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, closed: false }
    }

    pub fn say(&mut self, style: Style, text: &str) {
        self.closed |= writeln!(stdout(), "{style}{}{style:#}", printable(text)).is_err();
    }

    /// Says a text of several lines.
    pub fn say_lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.say(Style::new(), line));
    }

    /// Asks until `read` accepts a line. It says what is wrong with any other.
    pub fn ask<T>(&mut self, hint: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Interrupt> {
        loop {
            let line = self.read_line(hint).ok_or(Interrupt::Quit)?;
            let line = line.trim();
            match line.to_ascii_lowercase().as_str() {
                "help" | "h" | "?" => self.say_lines(HELP),
                "turn" | "end" | "e" => return Err(Interrupt::EndTurn),
                "undo" | "u" => return Err(Interrupt::Undo),
                "table" | "t" => return Err(Interrupt::Table),
                "stops" => return Err(Interrupt::Stops),
                "concede" => return Err(Interrupt::Concede),
                "quit" | "q" | "exit" => return Err(Interrupt::Quit),
                lower if lower.starts_with("card ") => self.show_card(&line["card ".len()..]),
                _ => match read(line) {
                    Ok(answer) => return Ok(answer),
                    Err(why) => self.say(BAD, &format!("{why} Type ? for help.")),
                },
            }
        }
    }

    /// Lists options from 1, and returns the places of those picked. Enter picks none, or is [`Interrupt::Auto`].
    pub fn pick(
        &mut self,
        title: &str,
        options: &[String],
        count: RangeInclusive<u32>,
    ) -> Result<Vec<usize>, Interrupt> {
        let (min, max) = (*count.start() as usize, options.len().min(*count.end() as usize));
        let hint = match (min, max) {
            (0, 1) => "a number, or Enter for none".to_owned(),
            (1, 1) => "a number, or Enter for the first".to_owned(),
            (0, _) if max == options.len() => "numbers, all, or Enter for none".to_owned(),
            _ if min == max => format!("{min} numbers"),
            _ => format!("{min} to {max} numbers"),
        };
        self.list(title, options);
        self.pick_listed(&hint, options.len(), min..=max)
    }

    /// [`Self::pick`] from a list that has been shown.
    pub fn pick_listed(
        &mut self,
        hint: &str,
        options: usize,
        count: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, Interrupt> {
        let picked = self.ask(hint, |line| picks(line, options, count.clone()))?;
        if picked.len() < *count.start() { Err(Interrupt::Auto) } else { Ok(picked) }
    }

    pub fn list(&mut self, title: &str, options: &[String]) {
        self.say(BOLD, title);
        for (number, option) in (1..).zip(options) {
            self.say(Style::new(), &format!("{number:>3}. {option}"));
        }
    }

    pub fn number(&mut self, title: &str, range: RangeInclusive<u32>) -> Result<u32, Interrupt> {
        self.say(BOLD, title);
        let hint = format!("{} to {}", range.start(), range.end());
        self.ask(&hint, |line| match line.parse() {
            _ if line.is_empty() => Ok(*range.start()),
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(format!("Type a number from {hint}.")),
        })
    }

    pub fn yes_or_no(&mut self, title: &str) -> Result<bool, Interrupt> {
        self.list(title, &["No".into(), "Yes".into()]);
        self.ask("y, or Enter for no", |line| match line.to_ascii_lowercase().as_str() {
            "y" | "yes" | "2" => Ok(true),
            "" | "n" | "no" | "0" | "1" => Ok(false),
            _ => Err("Type y or n.".into()),
        })
    }

    fn read_line(&mut self, hint: &str) -> Option<String> {
        let mut out = stdout();
        write!(out, "[{hint}] > ").and_then(|()| out.flush()).ok().filter(|()| !self.closed && !is_closed())?;
        let mut bytes = Vec::new();
        let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok()?;
        let line = String::from_utf8_lossy(&bytes).into_owned();
        if length == 0 || !io::stdin().is_terminal() {
            writeln!(out, "{}", printable(line.trim_end())).ok()?;
        }
        (length > 0 && (length as u64) < LONGEST_LINE).then_some(line)
    }

    fn show_card(&mut self, name: &str) {
        let faces = match self.catalog.entry(name.trim()) {
            Ok(entry) => self.catalog.faces_to_show(&entry),
            Err(error) => return self.say(BAD, &error.to_string()),
        };
        if faces.is_empty() {
            self.say(BAD, "That card is unsupported, and has no text until `judgecall data import` adds it.");
        }
        for face in faces {
            self.say(BOLD, &format!("{} {}", face.name, face.mana_cost));
            let size = if face.power.is_empty() { face.loyalty } else { format!("{}/{}", face.power, face.toughness) };
            self.say_lines(format!("{} {size}\n{}", face.type_line, face.text).trim_end());
        }
    }
}

/// Reads numbers from 1 as places from 0. An empty line is none, whatever the least count.
fn picks(line: &str, options: usize, count: RangeInclusive<usize>) -> Result<Vec<usize>, String> {
    let place = |word: &str| word.parse::<usize>().ok().filter(|n| (1..=options).contains(n)).map(|number| number - 1);
    let picked: Vec<usize> = match line.to_ascii_lowercase().as_str() {
        "" | "0" | "none" | "pass" | "p" => return Ok(Vec::new()),
        "all" | "a" => (0..options).collect(),
        _ => (line.split([' ', ',', '\t']).filter(|word| !word.is_empty()))
            .map(|word| place(word).ok_or_else(|| format!("{word:?} is not a number from 1 to {options}.")))
            .collect::<Result<_, _>>()?,
    };
    if (1..picked.len()).any(|end| picked[..end].contains(&picked[end])) {
        Err("Type each number once.".into())
    } else if count.contains(&picked.len()) {
        Ok(picked)
    } else if picked.len() > *count.end() {
        Err(format!("Choose at most {}.", count.end()))
    } else {
        Err(format!("Choose at least {}.", count.start()))
    }
}

#[cfg(test)]
mod tests {
    use super::picks;

    #[test]
    fn picks_are_checked_against_the_list() {
        assert_eq!(picks("3, 1", 3, 0..=2), Ok(vec![2, 0]));
        assert_eq!(picks("ALL", 2, 0..=2), Ok(vec![0, 1]));
        assert_eq!(picks("4", 3, 0..=2), Err("\"4\" is not a number from 1 to 3.".into()));
        assert_eq!(picks("1 1", 3, 0..=2), Err("Type each number once.".into()));
        assert_eq!(picks("all", 3, 0..=2), Err("Choose at most 2.".into()));
        assert_eq!(picks("1", 3, 2..=2), Err("Choose at least 2.".into()));
    }
}
