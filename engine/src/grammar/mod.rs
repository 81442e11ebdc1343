//! The grammar from Oracle text to the card language.

use crate::card::{CardText, Unsupported};
use crate::language::Definition;

pub(crate) fn compile(_text: &CardText) -> Result<Definition, Unsupported> {
    todo!()
}

pub(crate) fn token(_description: &str) -> Result<Definition, Unsupported> {
    todo!()
}
