//! Styles, and keeping users' text from acting on a terminal.

use std::borrow::Cow;
use std::fmt;
use std::io::{IsTerminal, Write};

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const WARN: Style = AnsiColor::Yellow.on_default();

/// The width past which prose is hard to read.
pub(crate) const WIDTH: usize = 100;

/// Standard output. It drops styles when color is off. Write with `writeln!(out, …)?`, never `println!`, so that a
/// closed pipe ends the command quietly.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// Prints a warning on standard error.
pub(crate) fn warn(message: impl fmt::Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{WARN}warning{WARN:#}: {}", printable(&message.to_string()));
}

/// The text with control characters spelt out as escapes. Line feeds and tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders || (c.is_control() && c != '\n' && c != '\t')
    };
    if !text.contains(acts) {
        return text.into();
    }
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Prose for standard output, made [`printable`] and indented. Only a terminal gets it wrapped, so that `grep` finds
/// whole sentences.
pub(crate) fn paragraph(text: &str, indent: &str) -> String {
    let width = if std::io::stdout().is_terminal() { textwrap::termwidth().min(WIDTH) } else { usize::MAX };
    textwrap::fill(&printable(text), textwrap::Options::new(width).initial_indent(indent).subsequent_indent(indent))
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_what_would_act_on_a_terminal() {
        assert_eq!(super::printable("é\x1b[2J\r\u{202e}\n"), "é\\u{1b}[2J\\r\\u{202e}\n");
    }
}
