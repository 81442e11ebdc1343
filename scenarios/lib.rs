//! Carries the scenarios to the build script of `judgecall`. With their snapshots they would outgrow one package.

/// Where the files are while the build runs.
pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
