//! The card language: what the grammar produces and the rules interpret.
//!
//! It is private to the engine and never appears in a file that users keep. There is one [`Filter`], one [`Value`],
//! one [`Condition`], one [`Cost`], one [`Duration`] and one [`Pattern`] of events, and they are used everywhere.

mod ability;
mod continuous;
mod cost;
mod definition;
mod effect;
mod pattern;
mod query;
mod tree;
mod walk;

pub(crate) use ability::*;
pub(crate) use continuous::*;
pub(crate) use cost::*;
pub(crate) use definition::*;
pub(crate) use effect::*;
pub(crate) use pattern::*;
pub(crate) use query::*;
pub(crate) use tree::Node;

/// Declares a struct of the language, stored without the fields that have their default value.
macro_rules! record {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[derive(derive_visitor::Drive, derive_visitor::DriveMut)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "crate::is_default")] pub $field: $type,)*
        }
    };
}

use record;
