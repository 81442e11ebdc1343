//! Writing a log: whole, or line by line as the game goes.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Log;
use super::line::{End, Ending, Entry, Header, write_line};
use crate::error::{Error, Result};
use crate::files::write_whole;

impl Log {
    /// The whole file.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.entries.iter().for_each(|entry| write_entry(&mut text, &self.header, entry));
        if let Some(ending) = &self.ending {
            write_end(&mut text, self.last(), ending);
        }
        text
    }
}

/// The opening is written as part of the header.
fn write_entry(text: &mut String, header: &Header, entry: &Entry) {
    if entry.decision.is_none() {
        write_line(text, "Header", &Header { opening: Some(entry.clone()), ..header.clone() });
    } else {
        write_line(text, "Entry", entry);
    }
}

fn write_end(text: &mut String, entries: usize, ending: &Ending) {
    write_line(text, "End", &End { entries, result: ending.clone() });
}

/// A file that grows by one write for each line, so that a crash can tear only the last.
pub(super) struct LogFile {
    path: PathBuf,
    force: bool,
    file: Option<File>,
    line: String,
}

impl LogFile {
    /// The file is made when its header is ready.
    pub fn new(path: &Path, force: bool) -> Self {
        Self { path: path.into(), force, file: None, line: String::new() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the whole file at once, and goes on from its end.
    pub fn replace(&mut self, text: &str) -> Result<()> {
        self.file = None;
        write_whole(&self.path, text, self.force)?;
        self.force = true;
        self.file = Some(File::options().append(true).open(&self.path).map_err(|error| self.failure(error))?);
        Ok(())
    }

    pub fn entry(&mut self, header: &Header, entry: &Entry) -> Result<()> {
        self.append(|line| write_entry(line, header, entry))
    }

    pub fn end(&mut self, entries: usize, ending: &Ending) -> Result<()> {
        self.append(|line| write_end(line, entries, ending))
    }

    fn append(&mut self, write: impl FnOnce(&mut String)) -> Result<()> {
        self.line.clear();
        write(&mut self.line);
        match &mut self.file {
            Some(file) => file.write_all(self.line.as_bytes()).map_err(|error| self.failure(error)),
            None => self.replace(&self.line.clone()),
        }
    }

    fn failure(&self, error: std::io::Error) -> Error {
        Error::in_file(&self.path, format_args!("cannot write the log: {error}"))
    }
}
