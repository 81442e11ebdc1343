//! The compiler lets a crate's modules import each other in a circle. This does not.

use std::fs;
use std::path::Path;

/// Each folder may name only those before it.
const LAYERS: [&str; 3] = ["state", "query", "rules"];

#[test]
fn nothing_imports_upwards() {
    for (place, layer) in LAYERS[..LAYERS.len() - 1].iter().enumerate() {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)).unwrap() {
            let path = entry.unwrap().path();
            for line in fs::read_to_string(&path).unwrap().lines().filter(|line| !line.trim().starts_with("//")) {
                for above in LAYERS[place + 1..].iter().chain(&["observe"]) {
                    let names_it = line.contains(&format!("{above}::")) || line.contains(&format!("crate::{above}"));
                    assert!(!names_it, "{} imports from `{above}`: {line}", path.display());
                }
            }
        }
    }
}
