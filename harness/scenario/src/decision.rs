//! A decision as a log stores it and a story tells it: the answer, with a name beside each identity.

#![expect(missing_docs, reason = "the variants are those of `Ask` and `Answer`")]

use judgecall_model::{
    AbilityId, Action, Answer, Ask, Entity, Mana, Name, Named, ObjectId, Payment, PlayerId, Purpose, Question,
    SpecialAction, Types, Way, is_default,
};
use serde::{Deserialize, Serialize};

/// Gives the name that an object or an ability's source has now.
pub type Names<'a> = &'a dyn Fn(Entity) -> Name;

/// One decision of a player's, or one outcome of chance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// Who decided, or whom chance decided for.
    pub by: PlayerId,
    pub asked: Asked,
    /// The spell, ability or object that the question came from.
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    pub about: Option<Thing>,
    pub answer: Choice,
    /// The engine's words for what was offered or which modes were chosen. They are for people, and never compared.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub words: String,
}

/// The kind of a question. It has a variant for each of [`Ask`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Asked {
    Priority,
    Offer,
    Mulligan,
    May,
    MayPay,
    Targets,
    Modes,
    Choose(Purpose),
    Piles,
    Name,
    X,
    Number,
    Mana,
    Order,
    Divide,
    Apply,
    Attackers,
    Blockers,
    Pay,
    Flip,
    Roll,
    Random,
    Shuffle,
}

/// A player, or an object or ability with the name that it or its source had then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    Player(PlayerId),
    Object(ObjectId, Name),
    Ability(AbilityId, Name),
}

/// An [`Answer`] with names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Pass,
    Concede,
    Cast {
        card: Named,
        #[serde(default, skip_serializing_if = "is_default")]
        face: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        with: Vec<Way>,
    },
    Activate {
        source: Named,
        ability: u16,
    },
    PlayLand {
        card: Named,
        #[serde(default, skip_serializing_if = "is_default")]
        face: u8,
    },
    Special {
        card: Named,
        action: SpecialAction,
    },
    Yes,
    No,
    Targets(Vec<Vec<Thing>>),
    Modes(Vec<u8>),
    Things(Vec<Thing>),
    Piles(Vec<Vec<Thing>>),
    Name(String),
    CardName(String, Types),
    Number(u32),
    Mana(Mana),
    Divide(Vec<(Thing, u32)>),
    Attack(Vec<(Named, Thing)>),
    Block(Vec<(Named, Named)>),
    Pay {
        sources: Vec<Named>,
        #[serde(default, skip_serializing_if = "is_default")]
        life: u32,
    },
    /// Left to the game. Only the last decision before a fault can be this.
    Auto,
}

impl Decision {
    /// The decision that this answer to this question is, in the game as it stands.
    pub fn new(names: Names, question: &Question, answer: &Answer) -> Self {
        let words = match (&question.ask, answer) {
            (Ask::May(words) | Ask::MayPay(words), _) => words.to_string(),
            (Ask::Modes { options, .. }, Answer::Modes(modes)) => {
                let chosen = modes.iter().filter_map(|mode| options.iter().find(|(number, _)| number == mode));
                chosen.map(|(_, words)| words.to_string()).collect::<Vec<_>>().join("; ")
            }
            _ => String::new(),
        };
        let about = question.about.map(|about| Thing::new(names, about));
        let (asked, answer) = (Asked::of(&question.ask), Choice::new(names, answer));
        Self { by: question.player, asked, about, answer, words }
    }

    /// Whether both are the same answer to the same question, however the engine worded it.
    pub fn same_as(&self, other: &Self) -> bool {
        (self.by, self.asked, &self.about, &self.answer) == (other.by, other.asked, &other.about, &other.answer)
    }
}

impl Asked {
    pub fn of(ask: &Ask) -> Self {
        match ask {
            Ask::Priority(_) => Self::Priority,
            Ask::Offer { .. } => Self::Offer,
            Ask::Mulligan => Self::Mulligan,
            Ask::May(_) => Self::May,
            Ask::MayPay(_) => Self::MayPay,
            Ask::Targets(_) => Self::Targets,
            Ask::Modes { .. } => Self::Modes,
            Ask::Choose { purpose, .. } => Self::Choose(*purpose),
            Ask::Piles(_) => Self::Piles,
            Ask::Name(_) => Self::Name,
            Ask::X { .. } => Self::X,
            Ask::Number { .. } => Self::Number,
            Ask::Mana(_) => Self::Mana,
            Ask::Order(_) => Self::Order,
            Ask::Divide { .. } => Self::Divide,
            Ask::Apply(_) => Self::Apply,
            Ask::Attackers(_) => Self::Attackers,
            Ask::Blockers(_) => Self::Blockers,
            Ask::Pay(_) => Self::Pay,
            Ask::Flip => Self::Flip,
            Ask::Roll(_) => Self::Roll,
            Ask::Random { .. } => Self::Random,
            Ask::Shuffle => Self::Shuffle,
            _ => unreachable!("the log format has no name for the question {ask:?}"),
        }
    }

    /// Whether the game answers it for the player: chance, and paying mana.
    pub fn is_automatic(self) -> bool {
        matches!(self, Self::Pay | Self::Flip | Self::Roll | Self::Random | Self::Shuffle)
    }
}

impl Thing {
    fn new(names: Names, entity: Entity) -> Self {
        match entity {
            Entity::Player(player) => Self::Player(player),
            Entity::Object(id) => Self::Object(id, names(entity)),
            Entity::Ability(id) => Self::Ability(id, names(entity)),
        }
    }

    pub fn entity(&self) -> Entity {
        match self {
            Self::Player(player) => Entity::Player(*player),
            Self::Object(id, _) => Entity::Object(*id),
            Self::Ability(id, _) => Entity::Ability(*id),
        }
    }
}

fn each<T, U>(items: &[T], convert: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(convert).collect()
}

impl Choice {
    pub fn new(names: Names, answer: &Answer) -> Self {
        let named = |id: &ObjectId| Named(*id, names((*id).into()));
        let thing = |entity: &Entity| Thing::new(names, *entity);
        match answer {
            Answer::Auto => Self::Auto,
            Answer::Act(Action::Pass) => Self::Pass,
            Answer::Act(Action::Concede) => Self::Concede,
            Answer::Act(Action::Cast { card, face, with }) => {
                Self::Cast { card: named(card), face: *face, with: with.clone() }
            }
            Answer::Act(Action::Activate { source, ability }) => {
                Self::Activate { source: named(source), ability: *ability }
            }
            Answer::Act(Action::PlayLand { card, face }) => Self::PlayLand { card: named(card), face: *face },
            Answer::Act(Action::Special { card, action }) => Self::Special { card: named(card), action: *action },
            Answer::YesNo(true) => Self::Yes,
            Answer::YesNo(false) => Self::No,
            Answer::Targets(groups) => Self::Targets(each(groups, |group| each(group, thing))),
            Answer::Modes(modes) => Self::Modes(modes.clone()),
            Answer::Entities(entities) => Self::Things(each(entities, thing)),
            Answer::Piles(piles) => Self::Piles(each(piles, |pile| each(pile, thing))),
            Answer::Name(name) => Self::Name(name.clone()),
            Answer::CardName(name, types) => Self::CardName(name.clone(), *types),
            Answer::Number(number) => Self::Number(*number),
            Answer::Mana(mana) => Self::Mana(*mana),
            Answer::Divide(shares) => Self::Divide(each(shares, |(to, amount)| (thing(to), *amount))),
            Answer::Attack(attacks) => Self::Attack(each(attacks, |(with, at)| (named(with), thing(at)))),
            Answer::Block(blocks) => Self::Block(each(blocks, |(with, attacker)| (named(with), named(attacker)))),
            Answer::Pay(payment) => Self::Pay { sources: each(&payment.sources, named), life: payment.life },
            _ => unreachable!("the log format has no name for the answer {answer:?}"),
        }
    }

    /// The answer for the engine, without the names.
    pub fn answer(&self) -> Answer {
        let groups = |groups: &[Vec<Thing>]| each(groups, |group| each(group, Thing::entity));
        match self {
            Self::Auto => Answer::Auto,
            Self::Pass => Answer::Act(Action::Pass),
            Self::Concede => Answer::Act(Action::Concede),
            Self::Cast { card, face, with } => {
                Answer::Act(Action::Cast { card: card.0, face: *face, with: with.clone() })
            }
            Self::Activate { source, ability } => Answer::Act(Action::Activate { source: source.0, ability: *ability }),
            Self::PlayLand { card, face } => Answer::Act(Action::PlayLand { card: card.0, face: *face }),
            Self::Special { card, action } => Answer::Act(Action::Special { card: card.0, action: *action }),
            Self::Yes => Answer::YesNo(true),
            Self::No => Answer::YesNo(false),
            Self::Targets(targets) => Answer::Targets(groups(targets)),
            Self::Modes(modes) => Answer::Modes(modes.clone()),
            Self::Things(things) => Answer::Entities(each(things, Thing::entity)),
            Self::Piles(piles) => Answer::Piles(groups(piles)),
            Self::Name(name) => Answer::Name(name.clone()),
            Self::CardName(name, types) => Answer::CardName(name.clone(), *types),
            Self::Number(number) => Answer::Number(*number),
            Self::Mana(mana) => Answer::Mana(*mana),
            Self::Divide(shares) => Answer::Divide(each(shares, |(to, amount)| (to.entity(), *amount))),
            Self::Attack(attacks) => Answer::Attack(each(attacks, |(with, at)| (with.0, at.entity()))),
            Self::Block(blocks) => Answer::Block(each(blocks, |(with, attacker)| (with.0, attacker.0))),
            Self::Pay { sources, life } => Answer::Pay(Payment::new(each(sources, |source| source.0), *life)),
        }
    }

    /// Everything that it names, in order.
    pub fn things(&self) -> Vec<Thing> {
        let object = |Named(id, name): &Named| Thing::Object(*id, name.clone());
        match self {
            Self::Cast { card, .. } | Self::PlayLand { card, .. } | Self::Special { card, .. } => vec![object(card)],
            Self::Activate { source, .. } => vec![object(source)],
            Self::Targets(groups) | Self::Piles(groups) => groups.concat(),
            Self::Things(things) => things.clone(),
            Self::Divide(shares) => each(shares, |(to, _)| to.clone()),
            Self::Attack(attacks) => attacks.iter().flat_map(|(with, at)| [object(with), at.clone()]).collect(),
            Self::Block(blocks) => blocks.iter().flat_map(|(with, attacker)| [with, attacker]).map(object).collect(),
            Self::Pay { sources, .. } => each(sources, object),
            _ => Vec::new(),
        }
    }
}

/// Stores an optional field as its value, with no `Some` around it. The field is left out for `None`.
pub mod present {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(value: &Option<T>, serializer: S) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
        T::deserialize(from).map(Some)
    }
}
