//! The decks that come with the engine.

/// The name of each built-in deck, and its list in lines such as `4 Forest`. All their cards are built in.
///
/// ```
/// let (name, list) = judgecall_engine::BUILT_IN_DECKS[0];
/// let counts = list.lines().filter_map(|line| line.split(' ').next()?.parse::<u32>().ok());
/// assert_eq!((name, counts.sum()), ("unearth", 60));
/// ```
pub const BUILT_IN_DECKS: &[(&str, &str)] = &[
    ("unearth", include_str!("../decks/unearth.txt")),
    ("powerstones", include_str!("../decks/powerstones.txt")),
    ("ascend", include_str!("../decks/ascend.txt")),
    ("meld", include_str!("../decks/meld.txt")),
];
