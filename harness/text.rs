//! Reading text files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};

/// The size of the largest file that has no limit of its own, in MiB.
pub(crate) const MAX_MIB: u64 = 16;

pub(crate) const OTHER_ENCODING: &str =
    "this is not UTF-8 text: its encoding is another, such as Windows-1252 or Mac Roman; save the file as UTF-8";

/// Reads a text file of at most 16 MiB: UTF-8, or UTF-16 with a byte order mark. Every line end becomes `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_up_to(path, MAX_MIB)
}

/// [`read_text`] with another limit, in MiB.
pub(crate) fn read_text_up_to(path: &Path, mib: u64) -> Result<String> {
    let bytes = read_bytes(path, mib << 20)
        .map_err(|error| Error::in_file(path, format_args!("cannot read the file: {error}")))?
        .ok_or_else(|| Error::in_file(path, format_args!("the file is larger than the limit of {mib} MiB")))?;
    decode(path, &bytes)
}

/// The text in a file's bytes, as [`read_text`] gives it.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = with_line_feeds(text.into_owned());
    let bad = if malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
    if let Some(at) = bad {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Error::at_line(path, line, OTHER_ENCODING));
    }
    Ok(text)
}

/// [`read_text_up_to`] for RON that people write. A web page indents with no-break spaces, which RON does not skip.
pub(crate) fn read_ron_up_to(path: &Path, mib: u64) -> Result<String> {
    read_text_up_to(path, mib).map(|text| text.replace('\u{a0}', " "))
}

pub(crate) fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// `None` if there are more than `limit`. A pipe has no length, so the reading is bounded too.
fn read_bytes(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    let read = file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((read as u64 <= limit).then_some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deck.txt");
        std::fs::write(&path, bytes).unwrap();
        read_text_up_to(&path, 1).map_err(|error| error.to_string())
    }

    #[test]
    fn a_byte_order_mark_chooses_the_encoding() {
        for bytes in [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\x00", b"\xfe\xff\x00\xe9"] {
            assert_eq!(read(bytes).unwrap(), "é");
        }
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        assert_eq!(read(b"a\r\nb\rc\n\r\n").unwrap(), "a\nb\nc\n\n");
    }

    #[test]
    fn refusals_name_the_file_and_the_cause() {
        assert!(read(b"a\n\xe9").unwrap_err().contains("deck.txt:2: this is not UTF-8"));
        assert!(read(b"a\0b\0").unwrap_err().contains("deck.txt:1: this is not UTF-8"));
        assert!(read(&vec![b' '; (1 << 20) + 1]).unwrap_err().contains("deck.txt: the file is larger"));
    }
}
