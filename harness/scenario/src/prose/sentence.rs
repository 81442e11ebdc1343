//! Words with gaps for players and objects. What to call an object depends on which others the reader hears of.

use std::fmt::Write;

use judgecall_model::{Mana, Named, ObjectId, PlayerId, Subject, Wording};

/// Text, and what goes into it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sentence {
    pub(super) text: String,
    /// Each with its offset in the text, in order.
    pub(super) gaps: Vec<(usize, Gap)>,
    /// The objects that are copies of spells or cards at this point of a story, though they may end as tokens.
    pub(super) copies: Vec<ObjectId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Gap {
    Player(PlayerId),
    Object(Named, Setting),
    /// `a, 2x b and c`.
    List(Vec<Sentence>),
}

/// What the words around an object already say of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Alone,
    /// That it is this player's, unless it is said to be another's.
    Beside(PlayerId),
    /// All but which of its twins it is: it is an entry of the table.
    Listed,
}

/// Makes a [`Sentence`] of its parts.
macro_rules! say {
    ($($part:expr),* $(,)?) => {{
        let mut sentence = $crate::prose::Sentence::default();
        $($crate::prose::Part::add_to($part, &mut sentence);)*
        sentence
    }};
}

pub(crate) use say;

impl Sentence {
    pub(crate) fn add(&mut self, part: impl Part) {
        part.add_to(self);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.gaps.is_empty()
    }

    /// With a capital, unless it begins with a name.
    pub(super) fn capitalized(mut self) -> Self {
        if self.gaps.first().is_none_or(|(offset, _)| *offset > 0) {
            self.text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        self
    }
}

/// Anything that can go into a sentence.
pub(crate) trait Part {
    fn add_to(self, sentence: &mut Sentence);
}

/// An object where the sentence has just named a player, who goes without saying as its owner.
pub(crate) fn own(player: PlayerId, object: &Named) -> Gap {
    Gap::Object(object.clone(), Setting::Beside(player))
}

/// The items as a list, or `none` if there are none.
pub(crate) fn list(items: impl IntoIterator<Item = impl Part>, none: &str) -> Sentence {
    let items: Vec<_> = items.into_iter().map(|item| say![item]).collect();
    if items.is_empty() { say![none] } else { say![Gap::List(items)] }
}

/// The part between two pieces of text, or nothing if it is empty.
pub(crate) fn between(before: &str, part: impl Part, after: &str) -> Sentence {
    let inner = say![part];
    if inner.is_empty() { inner } else { say![before, inner, after] }
}

impl Part for &str {
    fn add_to(self, sentence: &mut Sentence) {
        sentence.text += self;
    }
}

impl Part for String {
    fn add_to(self, sentence: &mut Sentence) {
        sentence.text += &self;
    }
}

macro_rules! printed_parts {
    ($($type:ty),*) => {$(
        impl Part for $type {
            fn add_to(self, sentence: &mut Sentence) {
                let _ = write!(sentence.text, "{self}");
            }
        }
    )*};
}

printed_parts!(u32, i32, usize, Mana, std::fmt::Arguments<'_>);

impl Part for Gap {
    fn add_to(self, sentence: &mut Sentence) {
        sentence.gaps.push((sentence.text.len(), self));
    }
}

impl Part for PlayerId {
    fn add_to(self, sentence: &mut Sentence) {
        sentence.add(Gap::Player(self));
    }
}

impl Part for &Named {
    fn add_to(self, sentence: &mut Sentence) {
        sentence.add(Gap::Object(self.clone(), Setting::Alone));
    }
}

impl Part for &Subject {
    fn add_to(self, sentence: &mut Sentence) {
        match self {
            Subject::Player(player) => sentence.add(*player),
            Subject::Object(object) => sentence.add(object),
            Subject::Ability(Some(source)) => sentence.add(say!["the ability of ", source]),
            _ => sentence.add("a trigger of the game"),
        }
    }
}

impl Part for &Wording {
    fn add_to(self, sentence: &mut Sentence) {
        for (text, name) in self.pieces() {
            sentence.add(text);
            sentence.add(name);
        }
    }
}

impl Part for Sentence {
    fn add_to(self, sentence: &mut Sentence) {
        if sentence.is_empty() {
            return *sentence = self;
        }
        let start = sentence.text.len();
        sentence.text += &self.text;
        sentence.gaps.extend(self.gaps.into_iter().map(|(offset, gap)| (start + offset, gap)));
    }
}

impl<P: Part> Part for Option<P> {
    fn add_to(self, sentence: &mut Sentence) {
        self.into_iter().for_each(|part| part.add_to(sentence));
    }
}
