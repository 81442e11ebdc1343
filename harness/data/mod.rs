//! Card data: reading other people's exports, the store that keeps them, and finding cards, rulings and rules.
//!
//! Files are [`read`] into a [`pool::Pool`], which the [`store`] keeps on disk with an index. Everything else asks a
//! [`Catalog`], which parses only the records that it is asked for.

mod catalog;
pub(crate) mod changes;
mod compiled;
mod entry;
pub(crate) mod import;
pub(crate) mod pool;
pub(crate) mod read;
pub(crate) mod record;
pub(crate) mod store;

pub(crate) use catalog::{CardError, Catalog, Found, Identity};
pub(crate) use entry::{Entry, in_sets};
pub(crate) use judgecall_engine::builtin::fold_name;
pub(crate) use record::{Rule, Ruling};
