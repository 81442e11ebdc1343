//! The limits that keep a game finite. Past one, the game stops with [`crate::Halt::Exhausted`].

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
