//! Kinds of counter (122).

use std::fmt;

use super::counter_list::NAMES;
use super::set::place_of;
use super::{Keyword, Word, stored_as_text};

/// A kind of counter, such as `+1/+1`, `flying` or `loyalty`.
///
/// ```
/// use judgecall_engine::Counter;
///
/// assert_eq!(Counter::parse("+1/+1"), Some(Counter::PLUS_ONE));
/// assert_eq!(Counter::parse("loyality"), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter(Kind);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Size(i8, i8),
    Keyword(Keyword),
    Named(u16),
}

/// 122.1b: the keywords that a counter can grant.
const KEYWORDS: [Keyword; 15] = {
    use Keyword::*;
    [
        Flying,
        FirstStrike,
        DoubleStrike,
        Deathtouch,
        Decayed,
        Exalted,
        Haste,
        Hexproof,
        Indestructible,
        Lifelink,
        Menace,
        Reach,
        Shadow,
        Trample,
        Vigilance,
    ]
};

impl Counter {
    /// The +1/+1 counter.
    pub const PLUS_ONE: Self = Self(Kind::Size(1, 1));
    /// The -1/-1 counter.
    pub const MINUS_ONE: Self = Self(Kind::Size(-1, -1));
    /// A planeswalker's counter.
    pub const LOYALTY: Self = Self::known("loyalty");
    /// The counter of which ten lose the game.
    pub const POISON: Self = Self::known("poison");
    #[doc(hidden)]
    pub const DEFENSE: Self = Self::known("defense");
    #[doc(hidden)]
    pub const RAD: Self = Self::known("rad");
    #[doc(hidden)]
    pub const LORE: Self = Self::known("lore");
    #[doc(hidden)]
    pub const TIME: Self = Self::known("time");
    #[doc(hidden)]
    pub const STUN: Self = Self::known("stun");
    #[doc(hidden)]
    pub const SHIELD: Self = Self::known("shield");
    #[doc(hidden)]
    pub const FINALITY: Self = Self::known("finality");

    /// A counter that the rules refer to, for use in a constant.
    #[doc(hidden)]
    pub const fn known(name: &str) -> Self {
        Self(Kind::Named(place_of(NAMES, name) as u16))
    }

    /// Reads a kind of counter, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((power, toughness)) = text.split_once('/') {
            let signed = |part: &str| part.starts_with(['+', '-']).then(|| part.parse().ok()).flatten();
            return Some(Self(Kind::Size(signed(power)?, signed(toughness)?)));
        }
        let named = NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
        let keyword = || KEYWORDS.into_iter().find(|keyword| keyword.name().eq_ignore_ascii_case(text));
        named.map(|place| Kind::Named(place as u16)).or_else(|| keyword().map(Kind::Keyword)).map(Self)
    }

    /// The names of the known kinds, for suggestions.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["+1/+1", "-1/-1"].into_iter().chain(NAMES.iter().copied()).chain(KEYWORDS.map(Keyword::name))
    }

    /// 122.1a: what one of these adds to power and toughness.
    #[doc(hidden)]
    pub fn size(self) -> Option<(i32, i32)> {
        if let Kind::Size(power, toughness) = self.0 { Some((power.into(), toughness.into())) } else { None }
    }

    #[doc(hidden)]
    pub fn keyword(self) -> Option<Keyword> {
        if let Kind::Keyword(keyword) = self.0 { Some(keyword) } else { None }
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Size(power, toughness) if power <= 0 && toughness <= 0 => {
                write!(f, "-{}/-{}", power.unsigned_abs(), toughness.unsigned_abs())
            }
            Kind::Size(power, toughness) => write!(f, "{power:+}/{toughness:+}"),
            Kind::Keyword(keyword) => keyword.fmt(f),
            Kind::Named(place) => f.write_str(NAMES[usize::from(place)]),
        }
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

stored_as_text!(Counter, "kind of counter", Counter::parse);
