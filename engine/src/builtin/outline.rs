//! What is known about a card without its text, and what that spares its pinned definition from saying.

use judgecall_language::Definition;
use ron::extensions::Extensions;

use crate::{Colors, ManaCost, Subtype, Subtypes, Type, Types, Word};

/// What is known about a card without its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// The name and type line of each face.
    pub faces: Vec<(String, String)>,
    /// For a combined back face, the two cards that meld into it.
    pub melded_from: Vec<String>,
    /// 702.139: whether it has a companion ability.
    pub companion: bool,
}

/// The supertypes and card types that a type line names, and the subtypes.
pub fn types_in(type_line: &str) -> (Types, Subtypes) {
    let words = || type_line.split_whitespace().map(|word| if word == "Tribal" { "Kindred" } else { word });
    (words().filter_map(Type::parse).collect(), words().filter_map(Subtype::parse).collect())
}

/// The rest of a card's line, from which much of its definition follows.
pub(super) struct Implied<'a> {
    pub name: &'a str,
    pub outline: &'a Outline,
    pub fingerprint: u64,
}

impl Implied<'_> {
    /// A definition on one line, without what follows from the rest.
    pub fn write(&self, definition: &Definition) -> Result<String, String> {
        let text = options().to_string(&self.exchange(definition.clone())).map_err(|error| error.to_string())?;
        match self.read(&text) {
            Ok(read) if read == *definition => Ok(text),
            Ok(_) => Err("its definition reads back as a different one".to_owned()),
            Err(error) => Err(format!("its definition does not read back: {error}")),
        }
    }

    pub fn read(&self, text: &str) -> ron::error::SpannedResult<Definition> {
        Ok(self.exchange(options().from_str(text)?))
    }

    /// Swaps each implied value with the default one, which is never written. Doing so again undoes it.
    fn exchange(&self, mut definition: Definition) -> Definition {
        let mut identity = Colors::EMPTY;
        for (face, (name, type_line)) in definition.faces.iter_mut().zip(&self.outline.faces) {
            let (types, subtypes) = types_in(type_line);
            let colors = face.cost.as_ref().map_or(Colors::EMPTY, ManaCost::colors);
            exchange(&mut face.name, name.clone());
            exchange(&mut face.colors, colors);
            exchange(&mut face.types, types);
            exchange(&mut face.subtypes, subtypes);
            identity |= colors;
        }
        exchange(&mut definition.name, self.name.to_owned());
        exchange(&mut definition.identity, identity);
        exchange(&mut definition.fingerprint, self.fingerprint);
        definition
    }
}

fn exchange<T: Default + PartialEq>(field: &mut T, implied: T) {
    if *field == implied {
        *field = T::default();
    } else if *field == T::default() {
        *field = implied;
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
