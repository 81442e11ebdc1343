//! Embeds the scenarios and their snapshots, so that an installed binary can run them anywhere.

#[path = "harness/suite/bundle/pack.rs"]
mod pack;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "suite-from-checkout") {
        return Ok(());
    }
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    // Cargo does not build the other package again when a checkout is moved or copied, so the folder here comes first.
    let scenarios = Some(root.join("scenarios")).filter(|folder| folder.is_dir());
    let (scenarios, snapshots) = (scenarios.unwrap_or(judgecall_suite::FOLDER.into()), root.join("snapshots"));
    for folder in [&scenarios, &snapshots] {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("suite.txt"), pack::pack(&scenarios, &snapshots, &[""])?)?)
}
