//! Finding the server's records among the lines of a log. Headers differ between releases, so it goes by the keys.

use std::io::{self, BufRead, Read};

use memchr::memmem::Finder;

use crate::wire::Record;

/// The longest record, in MiB. A longer line is passed over.
const MAX_RECORD_MIB: usize = 16;
/// The most that a file may hold, in GiB.
const MAX_GIB: u64 = 4;
/// How many troubles are kept.
const MOST_TROUBLES: usize = 10;

/// What a reader has noticed besides games.
#[derive(Debug, Default)]
pub struct Remarks {
    /// Whether the log says that detailed logs are turned off.
    pub details_are_off: bool,
    /// Whether it says that they are on.
    pub details_are_on: bool,
    /// The first few, each with its line.
    pub troubles: Vec<(usize, Trouble)>,
    /// Why the file could not be read to its end.
    pub failure: Option<io::Error>,
}

/// A part of a log that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A record that is cut short or damaged.
    Unreadable,
    /// States of a game whose beginning is not in the file.
    NoBeginning,
}

impl Remarks {
    pub(crate) fn add(&mut self, line: usize, trouble: Trouble) {
        if self.troubles.len() < MOST_TROUBLES {
            self.troubles.push((line, trouble));
        }
    }
}

pub(crate) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    /// A value that is spread over several lines, as far as it has been read.
    indented: Vec<u8>,
    keys: [Finder<'static>; 2],
    read: u64,
    /// The number of the last line read, and its length.
    pub number: usize,
    pub length: usize,
    pub remarks: Remarks,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        let keys = ["\"greToClientEvent\"", "\"matchGameRoomStateChangedEvent\""].map(Finder::new);
        let (line, indented, remarks) = Default::default();
        Self { input, line, indented, keys, read: 0, number: 0, length: 0, remarks }
    }

    pub fn next_record(&mut self) -> Option<Record> {
        while self.remarks.failure.is_none() {
            match self.read_line() {
                Ok(0) => break,
                Ok(_) => {}
                Err(error) => self.remarks.failure = Some(error),
            }
            if let Some(record) = self.take_line() {
                return Some(record);
            }
        }
        None
    }

    /// Keeps the start of a line that is too long.
    fn read_line(&mut self) -> io::Result<usize> {
        self.line.clear();
        self.number += 1;
        let (mut read, limit) = (0, (MAX_RECORD_MIB << 20) as u64);
        loop {
            self.line.truncate(1 << 12);
            let more = (&mut self.input).take(limit).read_until(b'\n', &mut self.line)?;
            (read, self.read) = (read + more, self.read + more as u64);
            if self.read > MAX_GIB << 30 {
                return Err(io::Error::other(format!("it holds more than the limit of {MAX_GIB} GiB")));
            }
            if more == 0 || self.line.ends_with(b"\n") || (more as u64) < limit {
                return Ok(read);
            }
        }
    }

    fn take_line(&mut self) -> Option<Record> {
        let line = self.line.trim_ascii_end();
        let goes_on = !self.indented.is_empty() && self.indented.len() < MAX_RECORD_MIB << 20;
        let text = match line {
            b"{" => {
                self.indented = line.to_vec();
                return None;
            }
            [] | [b' ' | b'\t', ..] if goes_on => {
                self.indented.extend(line);
                return None;
            }
            b"}" if goes_on => {
                self.indented.extend(line);
                &self.indented[..]
            }
            _ => line,
        };
        self.remarks.details_are_off |= text.ends_with(b"DETAILED LOGS: DISABLED");
        self.remarks.details_are_on |= text.ends_with(b"DETAILED LOGS: ENABLED");
        self.length = text.len();
        let is_wanted = self.keys.iter().any(|key| key.find(text).is_some());
        let json = memchr::memchr(b'{', text).filter(|_| is_wanted).map(|start| &text[start..]);
        // Whatever another thread has written after the value is passed over.
        let record = json.and_then(|json| serde_json::Deserializer::from_slice(json).into_iter().next());
        self.indented.clear();
        record?.inspect_err(|_| self.remarks.add(self.number, Trouble::Unreadable)).ok()
    }
}
