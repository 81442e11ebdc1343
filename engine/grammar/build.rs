//! Embeds the files of `handwritten/`, each under the fingerprint of its card.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=handwritten");
    let mut paths = fs::read_dir("handwritten")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort();
    let mut list = String::from("&[\n");
    for path in paths {
        let text = fs::read_to_string(&path)?;
        let fingerprint = text.lines().find_map(|line| line.trim().strip_prefix("fingerprint: "));
        let fingerprint = fingerprint.ok_or_else(|| format!("{} has no line with a fingerprint", path.display()))?;
        writeln!(list, "({fingerprint} {text:?}),")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("handwritten.rs"), list + "]\n")?)
}
