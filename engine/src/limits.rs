//! The limits that keep a game finite. Past a [`Limit`] on a search, the game stops with [`crate::Halt::Undecided`], and
//! past one of the others, unless it says otherwise, with [`crate::Halt::Exhausted`].

/// How long a search may go on. It prints as a sentence that says that the search ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search for {seeks} reached its limit of {tries} tries")]
#[non_exhaustive]
pub struct Limit {
    /// What the search looks for.
    pub seeks: &'static str,
    /// How many candidates it may try.
    pub tries: u32,
}

/// The search for targets that are legal together and leave the cost payable.
pub const TARGETS: Limit = Limit { seeks: "legal targets", tries: 50_000 };

/// The search for a value of X with which a spell or ability is legal.
pub const X: Limit = Limit { seeks: "a legal value of X", tries: 10_000 };

/// The highest X that a question offers when any X can be paid. A higher answer is still accepted.
pub const FREE_X_OFFERED: u32 = 40;

/// How often a list of actions offers to pay a cost such as multikicker. An action that pays it more is still accepted.
pub const REPEATS_OFFERED: usize = 3;

/// The most bytes in the text of one face. A card with more is unsupported.
pub const TEXT: usize = 4_000;

/// The most bytes in the description of a token.
pub const TOKEN_DESCRIPTION: usize = 1_000;

/// The most abilities that one face of a card may have. A card with more is unsupported.
pub const ABILITIES: usize = u64::BITS as usize;

/// The most players in a game.
pub const PLAYERS: usize = 32;

/// The most objects in a game, counting every token and copy that it has ever had.
pub const OBJECTS: usize = 100_000;

/// The most events, instructions and passes in one step of a turn.
pub const STEP_BUDGET: u32 = 2_000_000;

/// How deeply the instructions of replacement effects may nest.
pub const NESTING: u32 = 40;

/// How many triggers in a row, each caused by the last, with no option to stop and no player coming nearer to losing,
/// make a mandatory loop. That is a draw (104.4b), not an error.
pub const LOOP: u32 = 200;
