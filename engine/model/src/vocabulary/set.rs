//! Bit sets over the closed lists of words.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A member of a closed list of names, such as the card types.
pub trait Word: Copy + 'static {
    /// What the list is called in a message.
    const WHAT: &'static str;
    /// The length of the list.
    const COUNT: usize;

    /// The place in the list. It may change between releases, so store the name.
    fn index(self) -> usize;

    /// The word at a place below [`Word::COUNT`].
    fn from_index(index: usize) -> Self;

    /// The name, as cards print it.
    fn name(self) -> &'static str;

    /// Whether its place has a word. Only subtypes keep some places free.
    #[doc(hidden)]
    fn exists(self) -> bool {
        true
    }

    /// The whole list.
    fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index).filter(|word| word.exists())
    }

    /// Finds a word by its name, in any letter case.
    fn parse(name: &str) -> Option<Self> {
        if name.contains('’') {
            return Self::parse(&name.replace('’', "'"));
        }
        Self::named(name)
    }

    /// The same for a name with plain apostrophes. A long list has a quicker way.
    #[doc(hidden)]
    fn named(name: &str) -> Option<Self> {
        Self::all().find(|word| word.name().eq_ignore_ascii_case(name))
    }
}

/// A set of words, stored as a list of their names. Name it by an alias such as [`crate::Colors`], since `N`, its size
/// in bytes, grows with the list.
///
/// ```
/// use judgecall_engine::{Color, Colors};
///
/// let colors: Colors = [Color::Red, Color::Green].into_iter().collect();
/// assert!(colors.contains(Color::Red));
/// assert_eq!(colors.len(), 2);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<W, const N: usize>([u8; N], PhantomData<W>);

impl<W: Word, const N: usize> Set<W, N> {
    /// The set with nothing in it.
    pub const EMPTY: Self = {
        assert!(W::COUNT <= N * 8);
        Self([0; N], PhantomData)
    };

    /// The words at the places `start..end`.
    #[doc(hidden)]
    pub const fn span(mut start: usize, end: usize) -> Self {
        let mut set = Self::EMPTY;
        while start < end {
            set = set.with_index(start);
            start += 1;
        }
        set
    }

    #[doc(hidden)]
    pub const fn with_index(mut self, index: usize) -> Self {
        self.0[index / 8] |= 1 << (index % 8);
        self
    }

    /// Whether the word is in the set.
    pub fn contains(&self, word: W) -> bool {
        self.0[word.index() / 8] >> (word.index() % 8) & 1 == 1
    }

    /// Adds a word.
    pub fn insert(&mut self, word: W) {
        self.0[word.index() / 8] |= 1 << (word.index() % 8);
    }

    /// Takes a word out.
    pub fn remove(&mut self, word: W) {
        self.0[word.index() / 8] &= !(1 << (word.index() % 8));
    }

    /// Whether the set has no words.
    pub fn is_empty(&self) -> bool {
        self.0 == [0; N]
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Whether the sets have a word in common.
    pub fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    /// The words, in the order of their list.
    pub fn iter(&self) -> impl Iterator<Item = W> + use<W, N> {
        let (mut bits, mut block) = (self.0, 0);
        std::iter::from_fn(move || {
            while *bits.get(block)? == 0 {
                block += 1;
            }
            let index = block * 8 + bits[block].trailing_zeros() as usize;
            bits[block] &= bits[block] - 1;
            Some(W::from_index(index))
        })
        .filter(|word| word.exists())
    }

    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let mut bits = self.0;
        for (mine, theirs) in bits.iter_mut().zip(&other.0) {
            *mine = combine(*mine, *theirs);
        }
        Self(bits, PhantomData)
    }
}

impl<W: Word> Set<W, 1> {
    /// The words whose places are the bits that are set.
    #[doc(hidden)]
    pub fn from_bits(bits: u8) -> Self {
        Self([bits], PhantomData)
    }

    #[doc(hidden)]
    pub fn bits(self) -> u8 {
        self.0[0]
    }

    /// The word, if there is exactly one.
    #[doc(hidden)]
    #[inline]
    pub fn only(self) -> Option<W> {
        self.0[0].is_power_of_two().then(|| W::from_index(self.0[0].trailing_zeros() as usize))
    }

    /// Every subset but the empty one.
    #[doc(hidden)]
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let [all] = self.0;
        std::iter::successors(Some(all), move |bits| Some(bits.wrapping_sub(1) & all))
            .take_while(|bits| *bits != 0)
            .map(|bits| Self([bits], PhantomData))
    }
}

impl<W: Word, const N: usize> Default for Set<W, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<W: Word, const N: usize> From<W> for Set<W, N> {
    fn from(word: W) -> Self {
        Self::EMPTY.with_index(word.index())
    }
}

impl<W: Word, const N: usize> FromIterator<W> for Set<W, N> {
    fn from_iter<I: IntoIterator<Item = W>>(words: I) -> Self {
        words.into_iter().fold(Self::EMPTY, |set, word| set.with_index(word.index()))
    }
}

impl<W: Word, const N: usize> BitOr for Set<W, N> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<W: Word, const N: usize> BitOrAssign for Set<W, N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<W: Word, const N: usize> BitAnd for Set<W, N> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<W: Word, const N: usize> Sub for Set<W, N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<W: Word, const N: usize> fmt::Debug for Set<W, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(W::name)).finish()
    }
}

impl<W: Word + Serialize, const N: usize> Serialize for Set<W, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, W: Word + Deserialize<'de>, const N: usize> Deserialize<'de> for Set<W, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<W>::deserialize(deserializer)?.into_iter().collect())
    }
}

/// The place of a name in a list, for constants. It fails to compile if the name is missing.
pub(super) const fn place_of(list: &[&str], name: &str) -> usize {
    let mut place = 0;
    while !list[place].as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        place += 1;
    }
    place
}
