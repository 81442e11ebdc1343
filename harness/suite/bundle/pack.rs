//! A whole suite as one text, which compiles as quickly with thousands of scenarios as with one.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

/// Ends each part.
pub const END: char = '\0';

/// The name, the text and the snapshot of each scenario within these folders of the suite, in the order of their paths.
/// A missing snapshot is empty.
pub fn pack(scenarios: &Path, snapshots: &Path, within: &[&str]) -> io::Result<String> {
    let mut bundle = String::new();
    for entry in within.iter().flat_map(|folder| WalkDir::new(scenarios.join(folder)).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "ron") {
            continue;
        }
        let inner = path.strip_prefix(scenarios).map_err(io::Error::other)?;
        let snapshot = snapshots.join(inner).with_extension("snap");
        let snapshot = if snapshot.is_file() { read(&snapshot)? } else { String::new() };
        for part in [inner.to_string_lossy().replace('\\', "/"), read(&path)?, snapshot] {
            bundle.push_str(&part);
            bundle.push(END);
        }
    }
    Ok(bundle)
}

fn read(path: &Path) -> io::Result<String> {
    let text = fs::read_to_string(path)
        .and_then(|text| if text.contains(END) { Err(io::Error::other("it holds a NUL character")) } else { Ok(text) });
    text.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}
