//! What stops a command: bad input, bad usage, or a file that cannot be read or written.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

pub(crate) use crate::prose::newer_format;
use crate::terminal::printable;

/// The most characters of a message that are shown. Only a mistake in the input makes one longer.
const MAX_MESSAGE: usize = 2000;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or usage. The command line prints it and exits with 2.
///
/// Any standard error converts to it with `?`, which is why it is not a [`std::error::Error`] itself.
#[derive(Debug)]
pub(crate) struct Error(String);

impl Error {
    /// The message has a line for each cause.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().split('\n').map(clipped).collect::<Vec<_>>().join("\n"))
    }

    /// `path: cause`.
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(printable(&format!("{}: {cause}", path.display())))
    }

    /// `path:line: cause`.
    pub fn at_line(path: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self::new(printable(&format!("{}:{line}: {cause}", path.display())))
    }
}

/// The start of a message that quotes more of the input than anyone would read.
pub(crate) fn clipped(message: &str) -> Cow<'_, str> {
    message.char_indices().nth(MAX_MESSAGE).map_or(message.into(), |(end, _)| format!("{}…", &message[..end]).into())
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
