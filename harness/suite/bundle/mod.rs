//! The suite that comes with the program.

#[cfg_attr(not(feature = "suite-from-checkout"), expect(dead_code, reason = "the build script does the packing"))]
mod pack;

use crate::error::Result;

/// A scenario of the built-in suite.
pub(super) struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
    pub snapshot: Option<&'static str>,
}

/// In the order of their paths.
pub(super) fn scenarios() -> Result<impl Iterator<Item = Bundled>> {
    let mut parts = bundle()?.split_terminator(pack::END);
    Ok(std::iter::from_fn(move || {
        let (name, text, snapshot) = (parts.next()?, parts.next()?, parts.next()?);
        Some(Bundled { name, text, snapshot: Some(snapshot).filter(|snapshot| !snapshot.is_empty()) })
    }))
}

#[cfg(not(feature = "suite-from-checkout"))]
fn bundle() -> Result<&'static str> {
    static BUNDLE: &str = include_str!(concat!(env!("OUT_DIR"), "/suite.txt"));
    Ok(BUNDLE)
}

/// Most tests keep to a few folders, since an unoptimized build takes seconds to read them all.
#[cfg(feature = "suite-from-checkout")]
fn bundle() -> Result<&'static str> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let within = std::env::var("JUDGECALL_TEST_FOLDERS").unwrap_or_default();
    Ok(pack::pack(&root.join(super::FOLDER), &root.join("snapshots"), &Vec::from_iter(within.split(' ')))?.leak())
}
