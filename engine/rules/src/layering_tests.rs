//! The compiler lets a crate's modules use each other in a circle. This does not.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each folder may use only those before it.
const LOWER: [&str; 3] = ["card", "state", "query"];
const TOP: [&str; 2] = ["rules", "observe"];

/// The lines of code in a folder, each with its file.
fn lines(path: PathBuf) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| lines(entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(&path).unwrap();
    let code = text.lines().take_while(|line| *line != "#[cfg(test)]").filter(|line| !line.trim().starts_with("//"));
    code.map(|line| (path.clone(), line.to_owned())).collect()
}

fn lines_of(folders: &[&str]) -> Vec<(PathBuf, String)> {
    folders.iter().flat_map(|folder| lines(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder))).collect()
}

/// The names that follow a prefix in a line.
fn names_after<'a>(line: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(prefix).skip(1).filter_map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next())
}

fn functions_of(folders: &[&str]) -> BTreeSet<String> {
    lines_of(folders).iter().flat_map(|(_, line)| names_after(line, "fn ").map(str::to_owned)).collect()
}

/// Any folder can add methods to `Game`, so a call needs no import.
#[test]
fn nothing_imports_or_calls_upwards() {
    for place in 1..=LOWER.len() {
        let above = [&LOWER[place..], &TOP].concat();
        let out_of_reach = &functions_of(&above) - &functions_of(&LOWER[..place]);
        for (path, line) in lines_of(&LOWER[place - 1..place]) {
            let imported = names_after(&line, "crate::").find(|name| above.contains(name));
            let mut members = names_after(&line, "game.").chain(names_after(&line, "self."));
            let called = members.find(|name| out_of_reach.contains(*name) && line.contains(&format!(".{name}(")));
            assert_eq!(imported.or(called), None, "{} reaches upwards: {line}", path.display());
        }
    }
}
