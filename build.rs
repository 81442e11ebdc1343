//! Embeds the scenarios and their snapshots, so that an installed binary can run them anywhere.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let (scenarios, snapshots) = (root.join("scenarios"), root.join("snapshots"));
    println!("cargo::rerun-if-changed=build.rs");
    // Naming a folder that is not there would make every build a rebuild.
    for folder in [&scenarios, &snapshots].into_iter().filter(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    let include = |path: &Path| format!("include_str!({:?})", path.to_string_lossy());
    let mut code = "&[\n".to_owned();
    for entry in WalkDir::new(&scenarios).sort_by_file_name().into_iter().filter(|_| scenarios.is_dir()) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            let inner = path.strip_prefix(&scenarios)?;
            let snapshot = snapshots.join(inner).with_extension("snap");
            let snapshot = if snapshot.is_file() { format!("Some({})", include(&snapshot)) } else { "None".to_owned() };
            let name = inner.to_string_lossy().replace('\\', "/");
            writeln!(code, "Embedded {{ name: {name:?}, text: {}, snapshot: {snapshot} }},", include(&path))?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("suite.rs"), code + "]\n")?)
}
