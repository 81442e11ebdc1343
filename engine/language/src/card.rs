//! The handle by which programs and games hold a compiled card.

use std::fmt;

use judgecall_model::{CardText, Colors, Keywords, Layout, ManaCost, Subtypes, Type, Types, Unsupported};

use crate::{Ability, AbilityKind, Continuous, Definition, Effect, Face, Filter, Node, Replace, Token};

/// What lets [`Card::compile`] reach a grammar that lies above this crate, so that the rules need not depend on it.
/// The grammar has the only implementation, and so a caller never names `G`.
pub trait CompiledBy<G> {
    fn definition(text: &CardText) -> Result<Definition, Unsupported>;
    fn token_definition(description: &str) -> Result<Definition, Unsupported>;
}

/// A card, or a kind of token, that the engine can play.
///
/// It is a cheap handle. The definition behind it stays in memory until the program ends, so that games can share it
/// without counting references: compile each card once and keep the handle.
#[derive(Clone, Copy)]
pub struct Card(#[doc(hidden)] pub &'static Definition);

/// The printed characteristics of one face of a [`Card`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Printed {
    /// The face's name.
    pub name: &'static str,
    /// Its mana cost, if it has one.
    pub mana_cost: Option<&'static ManaCost>,
    /// Its supertypes and card types.
    pub types: Types,
    /// Its subtypes.
    pub subtypes: Subtypes,
    /// Its keyword abilities.
    pub keywords: Keywords,
}

impl Card {
    #[doc(hidden)]
    pub fn new(definition: Definition) -> Self {
        Self(Box::leak(Box::new(definition)))
    }

    /// One that the rules supply, with only a name and abilities.
    #[doc(hidden)]
    pub fn of_the_rules(name: &str, abilities: Vec<Ability>) -> Self {
        let face = Face { name: name.into(), abilities, ..Default::default() };
        Self::new(Definition { name: name.into(), faces: vec![face], ..Definition::default() })
    }

    /// 702.139: whether it has a companion ability.
    pub fn has_companion(self) -> bool {
        self.printed_abilities().any(|ability| matches!(ability.kind, AbilityKind::Companion(_)))
    }

    /// Whether it can bring in a card from outside the game.
    pub fn reaches_outside(self) -> bool {
        let mut nodes = self.printed_abilities().flat_map(|ability| Node::Ability(ability).descendants());
        nodes.any(|node| matches!(node, Node::Filter(Filter::In(judgecall_model::Zone::Outside))))
    }

    fn printed_abilities(self) -> impl Iterator<Item = &'static Ability> {
        self.0.faces.iter().flat_map(|face| &face.abilities)
    }

    /// 712.1: whether it has a face on each side.
    pub fn is_double_faced(self) -> bool {
        matches!(self.0.layout, Layout::Transform | Layout::Modal | Layout::Meld)
    }

    /// Compiles a card from its text. It fails unless every word is understood.
    pub fn compile<G>(text: &CardText) -> Result<Self, Unsupported>
    where
        Self: CompiledBy<G>,
    {
        Self::definition(text).map(Self::new)
    }

    /// Tells whether a card would compile, without keeping anything in memory. `Ok(true)` means that its definition is
    /// written by hand.
    pub fn check<G>(text: &CardText) -> Result<bool, Unsupported>
    where
        Self: CompiledBy<G>,
    {
        Self::definition(text).map(|definition| definition.hand_written)
    }

    /// A predefined token (`Treasure`) or a described one (`1/1 green Saproling creature`), in any letter case.
    pub fn token<G>(description: &str) -> Result<Self, Unsupported>
    where
        Self: CompiledBy<G>,
    {
        Self::token_definition(description).map(Self::new)
    }

    /// The full name, as in [`CardText::name`].
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// How its faces relate.
    #[inline]
    pub fn layout(self) -> Layout {
        self.0.layout
    }

    /// Its faces, the front first.
    pub fn faces(self) -> impl Iterator<Item = Printed> {
        self.0.printed_faces().iter().map(|face| Printed {
            name: &face.name,
            mana_cost: face.cost.as_ref(),
            types: face.types,
            subtypes: face.all_subtypes(),
            keywords: face.keywords(),
        })
    }

    /// The words that it has its controller choose between as it enters, such as anchor words (614.12c).
    pub fn words_to_choose(self) -> impl Iterator<Item = &'static str> {
        let words = self.0.faces.iter().flat_map(|face| &face.abilities).flat_map(|ability| match &ability.kind {
            AbilityKind::Static(fixed)
                if let Continuous::Replace(replacement) = &fixed.effect
                    && let Replace::Entering(Effect::NameOneOf(words, _)) = &replacement.with =>
            {
                &words[..]
            }
            _ => &[],
        });
        words.map(String::as_str)
    }

    /// Its color identity (903.4).
    #[inline]
    pub fn color_identity(self) -> Colors {
        self.0.identity
    }

    /// The [`CardText::fingerprint`] of the text that it was compiled from.
    pub fn fingerprint(self) -> u64 {
        self.0.fingerprint
    }

    /// Whether it has no printed ability, apart from a land's tapping for one mana.
    pub fn is_vanilla(self) -> bool {
        self.0.faces.iter().all(|face| {
            let is_land = face.types.contains(Type::Land);
            let is_plain = |kind: &AbilityKind| matches!(kind, AbilityKind::Activated(it) if it.taps_for().is_some());
            face.abilities.iter().all(|ability| is_land && is_plain(&ability.kind))
        })
    }

    /// The same card with no abilities on any face, for finding out whether a test depends on them.
    #[must_use]
    pub fn without_abilities(self) -> Self {
        let mut definition = self.0.clone();
        if definition.layout == Layout::Prototype {
            definition.layout = Layout::Normal;
            definition.faces.truncate(1);
        }
        definition.faces.iter_mut().for_each(|face| face.abilities.clear());
        Self::new(definition)
    }
}

impl Token {
    /// The definition of the tokens that this describes.
    pub fn card(&'static self) -> Card {
        let face = &self.face;
        Card(self.made.cell.get_or_init(|| {
            Box::new(Definition {
                name: face.name.clone(),
                identity: face.colors,
                faces: [face].into_iter().chain(self.back.as_deref()).cloned().collect(),
                layout: if self.back.is_some() { Layout::Transform } else { Layout::Normal },
                ..Definition::default()
            })
        }))
    }
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || (self.0.fingerprint == other.0.fingerprint && self.0 == other.0)
    }
}

impl Eq for Card {}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Card({:?})", self.name())
    }
}
