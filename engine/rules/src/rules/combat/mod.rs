//! Combat (506 to 511).

mod attacking;
mod blocking;
mod damage;
mod requirements;

use self::requirements::Pair;
use super::casting::{Bill, Outlay, Price};
use super::mana::Claim;
use crate::interface::PlayerId;
use crate::language::Rule;
use crate::query::Scope;
use crate::state::{Game, Happening, Ref};

/// A declaration as its puzzle has it: by places among the options and the foes.
fn places<Foe: PartialEq, Open>(declaration: &[(Ref, Foe)], options: &[(Ref, Open)], foes: &[Foe]) -> Vec<Pair> {
    let place = |(creature, foe): &(Ref, Foe)| {
        options.iter().position(|(it, _)| it == creature).zip(foes.iter().position(|it| it == foe))
    };
    declaration.iter().filter_map(place).collect()
}

impl Game {
    /// 508.1h, 509.1d: the cost of these declarations, which `tapping` cannot help to pay.
    fn combat_tax(&self, player: PlayerId, declarations: &[Happening], tapping: impl Iterator<Item = Ref>) -> Bill {
        let mut bill = Bill::new(&Price::default(), &self.scope_of(None, player), Outlay::Other);
        for (rule, scope) in self.rules() {
            let Rule::Tax(on, cost) = rule else { continue };
            for event in declarations.iter().filter(|event| scope.sees(on, event)) {
                bill.add(cost, &Scope { event: Some(event), ..scope });
            }
        }
        bill.reserved.claims.extend(tapping.map(|object| (object.id, Claim::Tap)));
        bill
    }

    fn is_taxed(&self, declaration: &Happening) -> bool {
        self.rules().any(|(rule, scope)| matches!(rule, Rule::Tax(on, _) if scope.sees(on, declaration)))
    }

    fn has_taxes(&self) -> bool {
        self.rules().any(|(rule, _)| matches!(rule, Rule::Tax(..)))
    }

    /// How many requirements an event would obey.
    fn requirements_met(&self, event: &Happening) -> u32 {
        self.rules().filter(|(rule, scope)| matches!(rule, Rule::Require(on) if scope.sees(on, event))).count() as u32
    }

    fn has_requirements(&self) -> bool {
        self.rules().any(|(rule, _)| matches!(rule, Rule::Require(_)))
    }
}
