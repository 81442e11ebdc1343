//! Writing a log: whole, or line by line as the game goes. Neither writes more than can be read.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Log;
use super::line::{End, Ending, Entry, Header, write_line};
use super::size::Size;
use crate::error::{Error, Result};
use crate::files::{Existing, write_whole};

/// The bytes that entries leave free for the line that gives a game up.
const ROOM_FOR_THE_END: u64 = 128;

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

    /// Writes the file whole or not at all.
    pub fn write(&self, path: &Path, existing: Existing) -> Result<()> {
        LogFile::new(path, existing).replace(self)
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

/// Why an entry is not in the file.
pub(super) enum Unwritten {
    /// It would take the log past a limit, which the words name.
    Full(String),
    Failed(Error),
}

/// A file that grows by one write for each line, so that a crash can tear only the last.
pub(super) struct LogFile {
    path: PathBuf,
    existing: Existing,
    file: Option<File>,
    /// The lines so far, while an old file keeps its place because the game has not begun.
    held_back: Option<String>,
    size: Size,
    pub limit: Size,
}

impl LogFile {
    /// The file is made when its header is ready, or replaced at [`Self::begin`].
    pub fn new(path: &Path, existing: Existing) -> Self {
        let held_back = (existing == Existing::Replace && path.exists()).then(String::new);
        Self { path: path.into(), existing, file: None, held_back, size: Size::default(), limit: Size::LIMIT }
    }

    /// Where the game is, once it is anywhere.
    pub fn path(&self) -> Option<&Path> {
        self.held_back.is_none().then_some(&self.path)
    }

    /// Lets the log take the place of an old file.
    pub fn begin(&mut self) -> Result<()> {
        self.held_back.take().filter(|lines| !lines.is_empty()).map_or(Ok(()), |lines| self.append(&lines))
    }

    /// Replaces the whole file at once, and goes on from its end.
    pub fn replace(&mut self, log: &Log) -> Result<()> {
        let text = log.text();
        let size = log.entries.iter().fold(Size::default().with_text(&text), Size::with_changes);
        self.size = size.within(self.limit).map_err(|passed| self.too_large(&passed))?;
        (self.file, self.held_back) = (None, None);
        self.append(&text)
    }

    pub fn entry(&mut self, header: &Header, entry: &Entry) -> Result<(), Unwritten> {
        let mut line = String::new();
        write_entry(&mut line, header, entry);
        let limit = Size { bytes: self.limit.bytes - ROOM_FOR_THE_END, ..self.limit };
        self.size =
            self.size.with_text(&line).with_changes(entry).within(limit).map_err(|passed| match entry.decision {
                Some(_) => Unwritten::Full(passed),
                None => Unwritten::Failed(self.too_large(&passed)),
            })?;
        self.append(&line).map_err(Unwritten::Failed)
    }

    pub fn end(&mut self, entries: usize, ending: &Ending) -> Result<()> {
        let mut line = String::new();
        write_end(&mut line, entries, ending);
        self.size = self.size.with_text(&line).within(self.limit).map_err(|passed| self.too_large(&passed))?;
        self.begin()?;
        self.append(&line)
    }

    fn append(&mut self, text: &str) -> Result<()> {
        if let Some(lines) = &mut self.held_back {
            lines.push_str(text);
            return Ok(());
        }
        if let Some(file) = &mut self.file {
            return file.write_all(text.as_bytes()).map_err(|error| self.failure(error));
        }
        write_whole(&self.path, text, self.existing)?;
        self.existing = Existing::Replace;
        self.file = Some(File::options().append(true).open(&self.path).map_err(|error| self.failure(error))?);
        Ok(())
    }

    fn too_large(&self, passed: &str) -> Error {
        self.failure(format_args!("it would have {passed}"))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.path, format_args!("cannot write the log: {cause}"))
    }
}
