//! An object's characteristics (109.3), as printed or as the layers leave them.

use crate::language::Face;
use crate::vocabulary::{Keywords, ManaCost, Subtypes, Types};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Characteristics {
    pub name: &'static str,
    pub cost: Option<&'static ManaCost>,
    pub types: Types,
    pub subtypes: Subtypes,
    pub keywords: Keywords,
}

impl Face {
    pub fn characteristics(&'static self) -> &'static Characteristics {
        self.printed.cell.get_or_init(|| {
            let keywords = self.abilities.iter().filter_map(|ability| ability.keyword).collect();
            Box::new(Characteristics {
                name: &self.name,
                cost: self.cost.as_ref(),
                types: self.types,
                subtypes: self.subtypes,
                keywords,
            })
        })
    }
}
