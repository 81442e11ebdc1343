//! Embeds the files of `cards/`, with a sorted index of their names.
//!
//! `src/builtin.rs` writes those files. It puts the name, the date and each key on a line of its own, in syntax that
//! RON and Rust share, so they are copied here without parsing and a stale definition cannot break the build.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The RON files of a directory, in order.
fn files(directory: &str) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={directory}");
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(directory)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths = files("cards")?;
    let (mut cards, mut keys) = (String::new(), Vec::new());
    for (number, path) in paths.iter().enumerate() {
        let text = fs::read_to_string(path)?;
        let field = |start| {
            let value = text.lines().find_map(|line| line.strip_prefix(start));
            value.ok_or_else(|| format!("{} is damaged: delete it, then pin the cards again", path.display()))
        };
        let (name, date, file) = (field("    name: ")?, field("    date: ")?, path.to_string_lossy());
        let source = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))");
        writeln!(cards, "Builtin {{ number: {number}, name: {name} date: {date} source: {source} }},")?;
        let listed = text.lines().skip_while(|line| *line != "    keys: [").skip(1);
        for line in listed.map_while(|line| line.strip_prefix("        (\"")?.strip_suffix("),")?.split_once('"')) {
            keys.push((line.0.to_owned(), line.1.to_owned(), number));
        }
    }
    keys.sort();

    let mut index = format!("const COUNT: usize = {};\nstatic CARDS: [Builtin; COUNT] = [\n{cards}];\n", paths.len());
    writeln!(index, "static KEYS: &[(&str, Naming, u8, u32)] = &[")?;
    for (key, rest, number) in keys {
        writeln!(index, "({key:?}{}, {number}),", rest.replacen(", ", ", Naming::", 1))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cards.rs"), index + "];\n")?)
}
