//! Mana symbols and costs (107.4, 202).

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::{Colors, ManaType, ManaTypes, Word, stored_as_text};

/// Why a text is not mana symbols.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ManaError {
    /// The text is not a symbol at all.
    #[error("{0:?} is not a mana symbol; write symbols in braces, such as {{2}}{{G}}")]
    NotASymbol(String),
    /// The symbol belongs in a cost, and is not one type of mana.
    #[error("{0:?} is not a type of mana; use {{W}}, {{U}}, {{B}}, {{R}}, {{G}} or {{C}}")]
    NotMana(String),
}

/// A symbol that is not generic mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct Pip {
    /// The types that pay for it. They differ in a hybrid symbol.
    halves: [ManaType; 2],
    pub kind: PipKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub enum PipKind {
    Plain,
    /// Two life will do instead.
    Phyrexian,
    /// Two mana of any type will do instead.
    OrTwo,
    Snow,
}

impl Pip {
    pub fn types(self) -> ManaTypes {
        if self.kind == PipKind::Snow {
            ManaTypes::ALL
        } else {
            ManaTypes::from(self.halves[0]) | self.halves[1].into()
        }
    }

    /// Whether something other than its mana will do.
    pub fn is_optional(self) -> bool {
        matches!(self.kind, PipKind::Phyrexian | PipKind::OrTwo)
    }

    pub fn colors(self) -> Colors {
        self.halves.into_iter().collect::<ManaTypes>().colors()
    }

    fn parse(inner: &str) -> Option<Self> {
        let parts: SmallVec<[&str; 3]> = inner.split('/').collect();
        let (first, second, kind) = match parts[..] {
            ["S" | "s"] => ("C", "C", PipKind::Snow),
            [one] => (one, one, PipKind::Plain),
            ["2", one] => (one, one, PipKind::OrTwo),
            [one, "P" | "p"] => (one, one, PipKind::Phyrexian),
            [one, other] => (one, other, PipKind::Plain),
            [one, other, "P" | "p"] => (one, other, PipKind::Phyrexian),
            _ => return None,
        };
        Some(Self { halves: [ManaType::parse(first)?, ManaType::parse(second)?], kind })
    }
}

impl fmt::Display for Pip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, other] = self.halves;
        let life = if self.kind == PipKind::Phyrexian { "/P" } else { "" };
        match self.kind {
            PipKind::Snow => f.write_str("{S}"),
            PipKind::OrTwo => write!(f, "{{2/{one}}}"),
            _ if one == other => write!(f, "{{{one}{life}}}"),
            _ => write!(f, "{{{one}/{other}{life}}}"),
        }
    }
}

/// A mana cost, such as `{X}{2}{G/W}`.
///
/// ```
/// use judgecall_engine::ManaCost;
///
/// let cost: ManaCost = "{X}{2}{G/W}".parse().unwrap();
/// assert_eq!(cost.mana_value(), 3);
/// assert_eq!(cost.colors().letters(), "WG");
/// ```
#[derive(Default, PartialEq, Eq, Hash)]
pub struct ManaCost {
    #[doc(hidden)]
    pub generic: u32,
    /// How many `{X}` it has.
    #[doc(hidden)]
    pub x: u32,
    #[doc(hidden)]
    pub pips: SmallVec<[Pip; 5]>,
}

impl Clone for ManaCost {
    #[inline]
    fn clone(&self) -> Self {
        Self { x: self.x, ..Self::new(self.generic, &self.pips) }
    }
}

impl ManaCost {
    #[inline]
    #[doc(hidden)]
    pub fn new(generic: u32, pips: &[Pip]) -> Self {
        let pips = match *pips {
            [] => SmallVec::new(),
            [first] => SmallVec::from_buf_and_len([first; 5], 1),
            _ => SmallVec::from_slice(pips),
        };
        Self { generic, x: 0, pips }
    }

    #[doc(hidden)]
    pub fn generic(generic: u32) -> Self {
        Self { generic, ..Self::default() }
    }

    /// 202.3: the total amount of mana, with X as 0.
    pub fn mana_value(&self) -> u32 {
        let size = |pip: &Pip| if pip.kind == PipKind::OrTwo { 2 } else { 1 };
        self.generic.saturating_add(self.pips.iter().map(size).sum())
    }

    /// 202.2: the colors of its symbols.
    pub fn colors(&self) -> Colors {
        self.pips.iter().fold(Colors::EMPTY, |colors, pip| colors | pip.colors())
    }

    /// The least mana that could pay it, with X as 0 and life for Phyrexian symbols.
    #[doc(hidden)]
    pub fn least(&self) -> u32 {
        self.generic.saturating_add(self.pips.iter().filter(|pip| pip.kind != PipKind::Phyrexian).count() as u32)
    }

    /// How much mana it asks for, with one for each symbol and X as 0.
    #[doc(hidden)]
    pub fn amount(&self) -> u32 {
        self.generic.saturating_add(self.pips.len() as u32)
    }

    #[doc(hidden)]
    pub fn is_zero(&self) -> bool {
        self.generic == 0 && self.x == 0 && self.pips.is_empty()
    }

    #[doc(hidden)]
    pub fn add(&mut self, other: &Self) {
        self.generic = self.generic.saturating_add(other.generic);
        self.x = self.x.saturating_add(other.x);
        other.pips.iter().for_each(|&pip| self.pips.push(pip));
    }

    /// 118.7: takes off the matching symbols. What has no match comes off the generic part.
    #[doc(hidden)]
    pub fn reduce(&mut self, by: &Self) {
        let mut generic = by.generic;
        for reduction in &by.pips {
            let exact = self.pips.iter().position(|pip| pip.types() == reduction.types());
            let partial = || self.pips.iter().position(|pip| pip.colors().intersects(reduction.colors()));
            match exact.or_else(partial).filter(|_| reduction.kind != PipKind::Snow) {
                Some(place) => drop(self.pips.remove(place)),
                None => generic = generic.saturating_add(if reduction.kind == PipKind::OrTwo { 2 } else { 1 }),
            }
        }
        self.generic = self.generic.saturating_sub(generic);
    }
}

impl FromStr for ManaCost {
    type Err = ManaError;

    fn from_str(text: &str) -> Result<Self, ManaError> {
        let mut cost = Self::default();
        for symbol in text.trim().split_inclusive('}').map(str::trim) {
            let error = || ManaError::NotASymbol(symbol.to_owned());
            let inner = symbol.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).ok_or_else(error)?;
            if inner.eq_ignore_ascii_case("X") {
                cost.x += 1;
            } else if inner.bytes().all(|byte| byte.is_ascii_digit()) {
                cost.generic = inner.parse().ok().and_then(|n| cost.generic.checked_add(n)).ok_or_else(error)?;
            } else {
                cost.pips.push(Pip::parse(inner).ok_or_else(error)?);
            }
        }
        Ok(cost)
    }
}

impl fmt::Display for ManaCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.x).try_for_each(|_| f.write_str("{X}"))?;
        if self.generic > 0 || self.is_zero() {
            write!(f, "{{{}}}", self.generic)?;
        }
        self.pips.iter().try_for_each(|pip| pip.fmt(f))
    }
}

impl fmt::Debug for ManaCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

stored_as_text!(ManaCost, "mana cost", |text: &str| text.parse().ok());
