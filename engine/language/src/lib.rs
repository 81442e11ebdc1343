//! The card language: what the grammar produces and the rules interpret.
//!
//! It may change in any release and never appears in a file that users keep: programs get [`Card`] from
//! `judgecall-engine`. There is one [`Filter`], one [`Value`],
//! one [`Condition`], one [`Cost`], one [`Duration`] and one [`Pattern`] of events, and they are used everywhere.

#![expect(missing_docs, reason = "most variants and fields say what they are")]

mod ability;
mod card;
mod continuous;
mod convert;
mod cost;
mod definition;
mod effect;
mod pattern;
mod printed;
mod properties;
mod query;
mod tree;
mod walk;
mod words;

pub use ability::*;
pub use card::{Card, CompiledBy, Printed};
pub use continuous::*;
pub use cost::*;
pub use definition::*;
pub use effect::*;
pub use pattern::*;
pub use printed::PrintedAbility;
pub use properties::or_battlefield;
pub use query::*;
pub use tree::Node;
pub use words::{Known, NextTime, Words, irregular_plural};

/// Declares a struct of the language, stored without the fields that have their default value.
macro_rules! record {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[derive(derive_visitor::Drive, derive_visitor::DriveMut)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$field_meta])* #[serde(skip_serializing_if = "judgecall_model::is_default")] pub $field: $type,)*
        }
    };
}

use record;
