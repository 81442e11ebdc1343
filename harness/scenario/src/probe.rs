//! Playing a script to learn what its checks depend on, and not for a verdict.

use crate::script::{Check, Kind, Script, Stat, Test};
use crate::{Engine, Mode, panics};

impl Script {
    /// Whether it does more than read its own setup back.
    pub fn tests_the_game(&self, engine: &mut dyn Engine) -> bool {
        let is_idle = self.entries.iter().all(|entry| matches!(entry.kind, Kind::Expect(_) | Kind::Label(..)));
        self.entries.iter().any(|entry| entry.trial.is_some())
            || (is_idle && self.checks().any(Check::reads_a_characteristic))
            || !self.holds(engine, Mode::Still)
    }

    /// Whether every check holds. A position that is impossible does not count as holding.
    pub fn holds(&self, engine: &mut dyn Engine, mode: Mode) -> bool {
        matches!(panics::catch(|| self.play(engine, mode)), Ok(Ok(run)) if run.problems.is_empty())
    }
}

impl Check {
    /// Whether it looks at something that the game works out from a card, and that a setup cannot state.
    fn reads_a_characteristic(&self) -> bool {
        let (Self::Is(_, pattern) | Self::Count(_, pattern)) = self else { return false };
        pattern.0.iter().any(|test| match test {
            Test::Stat(stat, _) => !matches!(stat, Stat::Damage | Stat::Level),
            Test::Name(_) => matches!(self, Self::Is(..)),
            Test::Colors(_) | Test::ColorIdentity(_) | Test::Type(..) | Test::Subtype(..) | Test::Keyword(..) => true,
            Test::HasAbilities(_) | Test::SeenBy(_) => true,
            Test::Attacks(_) | Test::Blocks(_) | Test::CommanderTax(_) => false,
            Test::Zone(_) | Test::Controller(_) | Test::Owner(_) => false,
            Test::Flag(..) | Test::Counters(..) | Test::AttachedTo(_) => false,
        })
    }
}
