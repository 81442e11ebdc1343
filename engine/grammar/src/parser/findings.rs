//! What the text read so far has shown, for the rules that come after.

use judgecall_language::Var;
use judgecall_model::{Zone, Zones};

/// A bit for each variable.
pub type Vars = u64;

#[derive(Clone, Copy, Default)]
pub struct Findings {
    pub next_var: Var,
    /// The variables that something reads.
    pub used: Vars,
    /// The variables that stand for "each ..." and so end with their clause.
    pub each_vars: Vars,
    /// The variables that are filled before the targets being read are chosen.
    pub settled: Vars,
    pub works_in: WorksIn,
    pub x: SourceOfX,
    /// How many variables there were when the sentence first used X.
    pub before_x: Option<Var>,
    /// The variable that holds a defined X, once an instruction has filled it.
    pub x_bound: Option<Var>,
    /// The latest place in the notes, before the current sentence, that a pronoun of that sentence has reached.
    pub reached: Option<usize>,
    /// The place in the notes of a duration that came before what it is for.
    pub duration: Option<usize>,
    /// Something has taken up the duration that began the sentence.
    pub duration_used: bool,
    /// The paragraph says "do this only once each turn", and its option is still to come.
    pub limited: bool,
    /// A rule of activation that stands before the modes has been read.
    pub has_rule_before_modes: bool,
    /// The text has named this object since this was last reset.
    pub named_this: bool,
    /// The text has referred to one of several actors since this was last reset.
    pub read_actor: bool,
    /// The text has referred to what paid the cost since this was last reset.
    pub read_payment: bool,
    /// The clause has named a participant in the triggering event.
    pub read_event: bool,
    /// The clause has made a rule or replacement that outlasts the resolution.
    pub lasting: bool,
}

/// 113.6: where the text says that the ability works.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum WorksIn {
    #[default]
    Unsaid,
    Only(Zone),
    BattlefieldOr(Zone),
    EveryZone,
}

impl WorksIn {
    pub fn zones(self) -> Option<Zones> {
        match self {
            Self::Unsaid => None,
            Self::Only(zone) => Some(zone.into()),
            Self::BattlefieldOr(zone) => Some(Zones::BATTLEFIELD | zone.into()),
            Self::EveryZone => Some(Zones::ALL),
        }
    }
}

/// 107.3: what gives X a value where no "where X is" does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SourceOfX {
    #[default]
    Nothing,
    /// A cost of casting or activating has X.
    Announced,
    /// The cost removes "any number of" counters.
    CountersRemoved,
    /// A payment that the effect asks for, which is later than targets are chosen.
    Payment,
}

impl SourceOfX {
    pub fn announced_if(cost_has_x: bool) -> Self {
        if cost_has_x { Self::Announced } else { Self::Nothing }
    }
}

impl Findings {
    pub fn has_x(self) -> bool {
        self.x != SourceOfX::Nothing
    }
}
