//! What a reader needs beyond the bare facts. It is partly in English, so a log stores it and a replay never compares it.

use serde::{Deserialize, Serialize};

use super::{Name, StackKind, Subject};
use crate::is_default;
use crate::vocabulary::{Colors, Keyword, Subtypes, Types};

/// What an event leaves unsaid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Gloss {
    /// What an effect or ability does and for how long, what is copied, or which targets are illegal.
    #[serde(skip_serializing_if = "is_default")]
    pub wording: Wording,
    /// For an event about an ability on the stack: what kind it is, and the keyword that it comes from.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: Option<(StackKind, Option<Keyword>)>,
    /// For a move: whether it is a creature that dies (700.4).
    #[serde(skip_serializing_if = "is_default")]
    pub dies: bool,
    /// For a token that enters and is no copy: what it is.
    #[serde(skip_serializing_if = "is_default")]
    pub token: Option<Alteration>,
}

/// English that names players and objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Wording {
    /// In it, `<0>` stands for the first of the names, `<1>` for the second, and so on.
    pub text: String,
    /// Players, and objects that every player can see.
    #[serde(skip_serializing_if = "is_default")]
    pub names: Vec<Subject>,
}

impl Wording {
    /// A text and what it names.
    pub fn new(text: String, names: Vec<Subject>) -> Self {
        Self { text, names }
    }

    /// What stands in a text for the name at this place.
    pub fn placeholder(place: usize) -> String {
        format!("<{place}>")
    }

    /// Each stretch of the text, with the name that follows it.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Option<&Subject>)> {
        self.text.split_inclusive('>').map(|piece| {
            let named = piece.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
            let named = named.and_then(|(text, place)| Some((text, self.names.get(place.parse::<usize>().ok()?)?)));
            named.map_or((piece, None), |(text, name)| (text, Some(name)))
        })
    }
}

impl From<Wording> for Gloss {
    fn from(wording: Wording) -> Self {
        Self { wording, ..Self::default() }
    }
}

/// How an object's characteristics differ from some others, such as its printed ones. What is the same is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Alteration {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    /// Its mana value, unless that comes with a new name.
    #[serde(skip_serializing_if = "is_default")]
    pub mana_value: Option<u32>,
    /// Its colors.
    #[serde(skip_serializing_if = "is_default")]
    pub colors: Option<Colors>,
    /// Its whole type line.
    #[serde(skip_serializing_if = "is_default")]
    pub type_line: Option<TypeLine>,
    /// Its power and toughness.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<(i32, i32)>,
    /// The abilities that it has gained, in words. Those that come with a copied card or a land type are not listed.
    #[serde(skip_serializing_if = "is_default")]
    pub gained: Vec<Name>,
    /// The abilities that it has lost.
    #[serde(skip_serializing_if = "is_default")]
    pub lost: Option<Loss>,
}

/// Supertypes, card types and subtypes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TypeLine {
    /// The supertypes and card types.
    pub types: Types,
    /// The subtypes. With `all_creature_types`, the creature types are not listed.
    #[serde(skip_serializing_if = "is_default")]
    pub subtypes: Subtypes,
    /// Whether it has every creature type.
    #[serde(skip_serializing_if = "is_default")]
    pub all_creature_types: bool,
}

/// Abilities that an object no longer has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    /// All that it had.
    All,
    /// These, in words.
    Some(Vec<Name>),
}

#[cfg(test)]
mod tests {
    use super::{Subject, Wording};
    use crate::PlayerId;

    #[test]
    fn only_a_placeholder_with_a_name_is_taken_for_one() {
        let bob = Subject::Player(PlayerId(1));
        let wording = Wording::new("<b> and <0> or <1>.".into(), vec![bob.clone()]);
        let pieces: Vec<_> = wording.pieces().collect();
        assert_eq!(pieces, [("<b>", None), (" and ", Some(&bob)), (" or <1>", None), (".", None)]);
    }
}
