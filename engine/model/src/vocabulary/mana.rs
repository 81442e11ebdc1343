//! Colors (105) and amounts of mana (106).

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use super::{ManaCost, ManaError, PipKind, Set, Word, stored_as_text, words};

words! {
    /// One of the five colors.
    pub enum Color: "color" { White = "white", Blue = "blue", Black = "black", Red = "red", Green = "green", }
}

words! {
    /// One of the six types of mana, named by its symbol's letter.
    pub enum ManaType: "type of mana" { White = "W", Blue = "U", Black = "B", Red = "R", Green = "G", Colorless = "C", }
}

/// A set of colors.
pub type Colors = Set<Color, 1>;
#[doc(hidden)]
pub type ManaTypes = Set<ManaType, 1>;

impl From<Color> for ManaType {
    fn from(color: Color) -> Self {
        Self::from_index(color.index())
    }
}

impl Colors {
    /// Reads letters of `WUBRG`, in any order and letter case.
    pub fn from_letters(letters: &str) -> Option<Self> {
        letters.chars().map(|letter| "WUBRG".find(letter.to_ascii_uppercase()).map(Color::from_index)).collect()
    }

    /// The colors as letters, in the order `WUBRG`.
    pub fn letters(self) -> String {
        self.iter().map(|color| ManaType::from(color).name()).collect()
    }

    #[doc(hidden)]
    pub fn mana_types(self) -> ManaTypes {
        self.iter().map(ManaType::from).collect()
    }
}

impl ManaTypes {
    #[doc(hidden)]
    pub const COLORS: Self = Self::span(0, Color::COUNT);
    #[doc(hidden)]
    pub const ALL: Self = Self::span(0, ManaType::COUNT);

    #[doc(hidden)]
    pub fn colors(self) -> Colors {
        (self & Self::COLORS).iter().map(|kind| Color::from_index(kind.index())).collect()
    }
}

/// An amount of mana of each type, written as symbols.
///
/// ```
/// use judgecall_engine::{Mana, ManaType};
///
/// let mana: Mana = "{c}{G}{G}".parse().unwrap();
/// assert_eq!(mana[ManaType::Green], 2);
/// assert_eq!(mana.to_string(), "{G}{G}{C}");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mana([u32; 6]);

impl Mana {
    /// No mana.
    pub const NONE: Self = Self([0; 6]);

    /// So much mana of one type.
    pub const fn of(kind: ManaType, amount: u32) -> Self {
        let mut mana = Self::NONE;
        mana.0[kind as usize] = amount;
        mana
    }

    /// How much there is, of all types together.
    pub fn total(&self) -> u32 {
        self.0.iter().fold(0, |sum, amount| sum.saturating_add(*amount))
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// Each type that is present, with its amount.
    pub fn iter(&self) -> impl Iterator<Item = (ManaType, u32)> + use<> {
        let mana = *self;
        self.types().iter().map(move |kind| (kind, mana[kind]))
    }

    #[doc(hidden)]
    pub fn types(&self) -> ManaTypes {
        ManaTypes::from_bits(self.0.iter().rev().fold(0, |bits, &amount| bits << 1 | u8::from(amount > 0)))
    }

    #[doc(hidden)]
    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i].saturating_add(other.0[i])))
    }

    #[doc(hidden)]
    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i].saturating_sub(other.0[i])))
    }

    #[doc(hidden)]
    pub fn times(self, factor: u32) -> Self {
        Self(self.0.map(|amount| amount.saturating_mul(factor)))
    }
}

impl Index<ManaType> for Mana {
    type Output = u32;
    fn index(&self, kind: ManaType) -> &u32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<ManaType> for Mana {
    fn index_mut(&mut self, kind: ManaType) -> &mut u32 {
        &mut self.0[kind as usize]
    }
}

/// Past this amount of one type, mana is written as `{G*200}`.
const MOST_REPEATED: u32 = 99;

impl FromStr for Mana {
    type Err = ManaError;

    fn from_str(text: &str) -> Result<Self, ManaError> {
        let mut mana = Self::NONE;
        for symbol in text.trim().split_inclusive('}') {
            let not_mana = || ManaError::NotMana(symbol.trim().to_owned());
            let (cost, amount): (ManaCost, u32) = match symbol.strip_suffix('}').and_then(|s| s.split_once('*')) {
                Some((one, amount)) => (format!("{one}}}").parse()?, amount.parse().map_err(|_| not_mana())?),
                None => (symbol.parse()?, 1),
            };
            match cost.pips[..] {
                [pip] if pip.kind == PipKind::Plain && pip.types().len() == 1 => {
                    mana = pip.types().iter().fold(mana, |mana, kind| mana.plus(Self::of(kind, amount)));
                }
                _ => return Err(not_mana()),
            }
        }
        Ok(mana)
    }
}

impl fmt::Display for Mana {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(kind, amount)| match amount {
            ..=MOST_REPEATED => (0..amount).try_for_each(|_| write!(f, "{{{kind}}}")),
            _ => write!(f, "{{{kind}*{amount}}}"),
        })
    }
}

impl fmt::Debug for Mana {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mana({self})")
    }
}

stored_as_text!(Mana, "list of mana symbols", |text: &str| text.parse().ok());
