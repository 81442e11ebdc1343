//! Card data: reading other people's exports, the store that keeps them, and finding cards, rulings and rules.
//!
//! Files are [`read`] into a [`pool::Pool`], which the [`store`] keeps on disk with an index. Everything else asks a
//! [`Catalog`], which parses only the records that it is asked for.

mod catalog;
pub(crate) mod changes;
mod compiled;
mod entry;
mod gist;
pub(crate) mod import;
#[cfg(test)]
mod perturbation;
pub(crate) mod pin;
mod pool;
mod read;
mod record;
mod replaced;
mod spelling;
mod standing;
pub(crate) mod store;
pub(crate) mod subset;
mod successors;

pub(crate) use catalog::{ArenaCards, CardError, Catalog, Meaning, outline};
pub(crate) use entry::{Entry, in_sets, set_codes};
pub(crate) use gist::{Gist, printed};
pub(crate) use judgecall_engine::builtin::fold_name;
pub(crate) use read::{SCRYFALL_RULINGS, SUBSET, unpacked};
pub(crate) use record::{Rule, Ruling};
pub(crate) use spelling::file_stem;
