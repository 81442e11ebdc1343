//! What a rule tells the rules that it calls about the text around them.

/// A rule changes it for a part of the text with [`super::Parser::within`].
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub setting: Setting,
    pub bearer: Bearer,
    pub verbs: VerbForm,
    /// The text is something that the card itself gains, so that its name there is whatever has the ability (201.5b).
    pub grants_itself: bool,
    /// The instruction is carried out by a player who may not be "you".
    pub other_actor: bool,
    /// The instruction is, or is a part of, one that each of several players carries out.
    pub several_actors: bool,
    /// After "have", the verbs of the next subject are bare.
    pub causative: bool,
    /// A filter is being read in which [`judgecall_language::Select::Candidate`] has a meaning of its own.
    pub testing: bool,
    /// The sentence says "instead", and so may leave out what it shares with the one before.
    pub replacing: bool,
    /// After "may cast", "from your hand" is where a card is, and not where a spell was cast from.
    pub playing: bool,
    /// The event is one of earlier this turn, which the text may deny.
    pub looking_back: bool,
}

/// When the text has its effect.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Setting {
    /// A cost, a trigger condition, or the instructions of a spell or a replacement effect.
    #[default]
    Plain,
    /// Nothing is resolving: there are no targets, choices or variables.
    Static,
    /// As this permanent enters, so the permanent remembers what is named.
    Entering,
    /// As an activated or triggered ability resolves, so a payment is one that the effect asks for.
    AbilityResolving,
}

/// The object whose text it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Bearer {
    #[default]
    Card,
    /// A token, an emblem or a copy that the card describes.
    Another,
    /// An object that an effect grants the ability to (201.5a).
    Grantee,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum VerbForm {
    #[default]
    Bare,
    /// Ending in -s.
    ThirdPerson,
    /// Ending in -ing, after "by".
    Gerund,
}

impl Context {
    pub fn is_static(self) -> bool {
        self.setting == Setting::Static
    }

    /// Whether the text is quoted for another object than the card.
    pub fn is_quoted(self) -> bool {
        self.bearer != Bearer::Card
    }

    /// The context for costs and instructions, which a static ability may contain too.
    pub fn for_instructions(self) -> Self {
        if self.is_static() { Self { setting: Setting::Plain, ..self } } else { self }
    }
}
