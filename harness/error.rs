//! What stops a command: bad input, bad usage, or a file that cannot be read or written.

use std::fmt;
use std::io;
use std::path::Path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or usage. The command line prints it and exits with 2.
///
/// Any standard error converts to it with `?`, which is why it is not a [`std::error::Error`] itself.
#[derive(Debug)]
pub(crate) enum Error {
    /// The cause, in plain words.
    Message(String),
    /// Whoever was reading the output has gone, so there is nothing to say.
    ClosedPipe,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self::Message(message.to_string())
    }

    /// `path: cause`.
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Message(format!("{}: {cause}", path.display()))
    }
}

/// Why a file from a later release is refused. `what` is such as `the log`.
pub(crate) fn newer_format(what: &str, theirs: u64, ours: u64) -> String {
    format!("{what} has format {theirs}, from a newer judgecall; this one reads up to {ours}")
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let any: &dyn std::error::Error = &error;
        let kind = any.downcast_ref::<io::Error>().map(io::Error::kind);
        let kind = kind.or_else(|| any.downcast_ref::<serde_json::Error>()?.io_error_kind());
        if kind == Some(io::ErrorKind::BrokenPipe) { Self::ClosedPipe } else { Self::new(error) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Message(message) => message,
            Self::ClosedPipe => "the output was closed",
        })
    }
}
