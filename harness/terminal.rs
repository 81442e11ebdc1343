//! Standard output and error, styles, and keeping users' text from acting on a terminal.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const WARN: Style = AnsiColor::Yellow.on_default();

/// The width past which prose is hard to read.
pub(crate) const WIDTH: usize = 100;

static CLOSED: AtomicBool = AtomicBool::new(false);

/// Standard output. It drops styles when color is off.
///
/// It drops everything once its reader has gone, so that a closed pipe is quiet and leaves the exit code what it would
/// have been. Write to it with `writeln!(out, …)?`, never `println!`.
pub(crate) fn stdout() -> impl Write {
    Unheeded(anstream::stdout().lock())
}

/// Whether the reader of [`stdout`] has gone. A command that would wait for input or for changes ends then.
pub(crate) fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

struct Unheeded<W>(W);

impl<W: Write> Write for Unheeded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).or_else(note_closed).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(note_closed)
    }
}

fn note_closed(error: io::Error) -> io::Result<()> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(error);
    }
    CLOSED.store(true, Ordering::Relaxed);
    Ok(())
}

/// Prints a line on standard error.
pub(crate) fn note(line: impl fmt::Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Prints a warning on standard error.
pub(crate) fn warn(message: impl fmt::Display) {
    note(format_args!("{WARN}warning{WARN:#}: {}", printable(&message.to_string())));
}

/// Prints an error on standard error.
pub(crate) fn error(message: impl fmt::Display) {
    note(format_args!("{BAD}error{BAD:#}: {}", printable_lines(&message.to_string())));
}

/// The text on one line, with control characters spelt out as escapes. Tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, &['\t'])
}

/// [`printable`] for text whose line breaks are ours.
pub(crate) fn printable_lines(text: &str) -> Cow<'_, str> {
    escaped(text, &['\t', '\n'])
}

fn escaped<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') || kept.contains(&byte.into())) {
        return text.into();
    }
    let acts = |c: char| {
        let breaks_or_reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        breaks_or_reorders || (c.is_control() && !kept.contains(&c))
    };
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Prose for standard output, made [`printable`] and indented. Only a terminal gets it wrapped, so that `grep` finds
/// whole sentences.
pub(crate) fn paragraph(text: &str, indent: &str) -> String {
    let width = if io::stdout().is_terminal() { textwrap::termwidth().min(WIDTH) } else { usize::MAX };
    textwrap::fill(
        &printable_lines(text),
        textwrap::Options::new(width).initial_indent(indent).subsequent_indent(indent),
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_what_would_act_on_a_terminal() {
        assert_eq!(super::printable("é\x1b[2J\r\u{202e}\n"), "é\\u{1b}[2J\\r\\u{202e}\\n");
        assert_eq!(super::printable_lines("a\u{2028}\n"), "a\\u{2028}\n");
    }
}
