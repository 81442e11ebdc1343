//! The one scenario that `shrink` and `play --from` take.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::scenario::Problem;
use crate::suite::{self, Outcome};

/// The text of a file, or of the built-in scenario with this name.
pub(super) fn read(path: &Path) -> Result<Cow<'static, str>> {
    match &suite::find_some(&[path.into()], None)?[..] {
        [case] if !path.is_dir() => case.text(),
        _ => Err(Error::in_file(path, "this is a folder, and the command takes one scenario")),
    }
}

/// Shows on standard error why it cannot be used.
pub(super) fn report(path: &Path, source: Cow<'static, str>, problem: Problem, catalog: &Catalog) -> Result<()> {
    let mut outcome = Outcome::new(path.into(), source);
    outcome.add(problem);
    Ok(write!(anstream::stderr(), "{}", outcome.draw(catalog))?)
}
