//! Standard output and error, styles, and keeping users' text from acting on a terminal.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};

pub(crate) use crate::prose::{printable, printable_lines};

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

/// Prose for standard output, made [`printable`] and indented. Only a terminal gets it wrapped, so that `grep` finds
/// whole sentences.
pub(crate) fn paragraph(text: &str, indent: &str) -> String {
    let width = if io::stdout().is_terminal() { textwrap::termwidth().min(WIDTH) } else { usize::MAX };
    textwrap::fill(
        &printable_lines(text),
        textwrap::Options::new(width).initial_indent(indent).subsequent_indent(indent),
    )
}
