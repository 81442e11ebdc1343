//! The limits that keep a game finite. Past a [`Limit`] on a search, the game stops with [`crate::Halt::Undecided`], and
//! past one of the others, unless it says otherwise, with [`crate::Halt::Exhausted`].

/// How long a search may go on. It prints as a sentence that says that the search ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search for {seeks} reached its limit of {tries} tries")]
pub struct Limit {
    /// What the search looks for.
    pub seeks: &'static str,
    /// How many candidates it may try.
    pub tries: u32,
}

/// The search for targets that are legal together and leave the cost payable.
pub const TARGETS: Limit = Limit { seeks: "legal targets", tries: 50_000 };

/// The search for modes with which a spell or ability is legal.
pub const MODES: Limit = Limit { seeks: "legal modes", tries: 10_000 };

/// The search for a value of X with which a spell or ability is legal.
pub const X: Limit = Limit { seeks: "a legal value of X", tries: 10_000 };

/// The highest X that a question offers when any X can be paid. A higher answer is still accepted.
pub const FREE_X_OFFERED: u32 = 40;

/// An X that can be paid beyond this counts as one for which any value can be.
pub const FREE_X: u32 = 1 << 24;

/// Past this amount, mana "in any combination" is listed only in single types, though any combination is accepted. If an
/// effect modifies such mana, a payment that no listed way makes is undecided, by [`MANA_MIXES`].
pub const MIXED_MANA_OFFERED: u32 = 6;

/// How often a list of actions offers to pay a cost such as multikicker. An action that pays it more is still accepted.
pub const REPEATS_OFFERED: usize = 3;

/// The most bytes in the text of one face. A card with more is unsupported.
pub const TEXT: usize = 4_000;

/// The most bytes in the description of a token.
pub const TOKEN_DESCRIPTION: usize = 1_000;

/// The most abilities that one face of a card may have. A card with more is unsupported.
pub const ABILITIES: usize = u64::BITS as usize;

/// How many readings the grammar may try on one ability. A card that needs more is unsupported.
pub const READINGS: u32 = 200_000;

/// How deeply those readings may nest.
pub const READING_DEPTH: u32 = 60;

/// The largest number that a card may print, and that "choose a number" allows.
pub const NUMBER: i32 = 1_000_000;

/// The search for the sources that pay some mana, and for what each of them pays.
pub const MANA_PAYMENT: Limit = Limit { seeks: "a way to pay mana", tries: 5_000_000 };

/// The search for objects to sacrifice, tap or the like that leave the rest of their cost payable.
pub const COST_OBJECTS: Limit = Limit { seeks: "the objects to pay a cost with", tries: 10_000 };

/// The listing of all that a player's sources could yield in one payment.
pub const MANA_SOURCES: Limit = Limit { seeks: "mana to pay with", tries: 60_000 };

/// The uses of one mana ability in one payment.
pub const MANA_REPEATS: Limit = Limit { seeks: "further uses of one mana ability", tries: 1_000 };

/// The values of X, the objects and the answers that one mana ability is tried with.
pub const MANA_CHOICES: Limit = Limit { seeks: "the choices to activate a mana ability with", tries: 1_000 };

/// The combinations of types that one use of a mana ability can make, with its replacements and triggers.
pub const MANA_MIXES: Limit = Limit { seeks: "the types of mana that one ability should make", tries: 300 };

/// The different symbols in a cost and in the mana abilities that help to pay it.
pub const KINDS_OF_MANA: Limit = Limit { seeks: "mana for each different symbol", tries: 16 };

/// The single activations that are tried where one mana ability enables another, or takes away what it needs. One that
/// costs mana is paid for in only one way, so the search also runs out if another way might have left the right types.
pub const MANA_ORDER: Limit = Limit { seeks: "an order for mana abilities that affect each other", tries: 5_000 };

/// A payment never tries a mana ability whose cost is random or has a Phyrexian or {2/W} symbol, or whose mana is
/// optional. A player can activate it first.
pub const UNFORESEEN_MANA: Limit = Limit { seeks: "mana from an ability that must be activated beforehand", tries: 0 };

/// The costs that reductions can leave, where hybrid symbols give a choice.
pub const REDUCTIONS: Limit = Limit { seeks: "a way to apply cost reductions", tries: 2_000 };

/// The repetitions of a cost, as for cumulative upkeep.
pub const REPEATED_COST: Limit = Limit { seeks: "a payment for each time that a cost is repeated", tries: 1_000 };

/// The search for the attack or block that obeys the most requirements. Each try solves one flow problem.
pub const REQUIREMENTS: Limit = Limit { seeks: "the most combat requirements that can be obeyed", tries: 2_000 };

/// The most players in a game.
pub const PLAYERS: usize = 32;

/// The most objects in a game, counting every token and copy that it has ever had.
pub const OBJECTS: usize = 100_000;

/// The most events, instructions and passes in one step of a turn.
pub const STEP_BUDGET: u32 = 2_000_000;

/// How deeply the instructions of replacement effects may nest.
pub const NESTING: u32 = 40;

/// After how many triggers in a row, each caused by the last and with no player acting, the engine tries to prove that
/// they never end (104.4b). It tries again whenever their number has doubled. Rounds of state-based actions count alike.
pub const LOOP: u32 = 200;

/// How many different states one such proof may take, and how many resolutions in all. Past either, the loop plays on.
#[doc(hidden)]
pub const LOOP_TRIAL_STATES: usize = 64;
#[doc(hidden)]
pub const LOOP_TRIAL_STEPS: u32 = 4_000;

/// How long a loop may go on that is not proved to be endless.
pub const LOOP_LENGTH: Limit = Limit { seeks: "the end of a loop", tries: 51_200 };

/// The same for its length times the number of objects on the battlefield and the stack, since those slow it down.
pub const LOOP_WORK: u32 = 5_000_000;
