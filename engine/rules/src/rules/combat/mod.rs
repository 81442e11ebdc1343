//! Combat (506 to 511).

mod altering;
mod attacking;
mod banding;
mod blocking;
mod damage;
mod requirements;

use self::requirements::Pair;
use super::casting::{Bill, Outlay, Price};
use super::mana::Claim;
use super::{Denied, Why};
use crate::interface::{Cause, PlayerId};
use crate::language::{On, Rule};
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
            // A creature is paid for once, however many it blocks.
            let mut last = None;
            for event in declarations
                .iter()
                .filter(|event| scope.sees(on, event) && last.replace(event.subject) != Some(event.subject))
            {
                bill.add(cost, &Scope { event: Some(event), ..scope });
            }
        }
        bill.reserved.claims.extend(tapping.map(|object| (object.id, Claim::Tap)));
        bill
    }

    /// Whether the player can pay the cost of these declarations. A refusal is about the first source of a cost.
    fn check_tax(&self, player: PlayerId, declarations: &[Happening], tax: &Bill) -> Result<(), Denied> {
        let taxes = |rule: &Rule, scope: &Scope<'_>| match rule {
            Rule::Tax(on, _) => declarations.iter().any(|event| scope.sees(on, event)),
            _ => false,
        };
        let blame = |why| self.source_of_rule(taxes).into_iter().map(|source| source.id).fold(why, Why::about);
        self.scope_of(None, player).must_pay(tax).map_err(|denied| denied.map(blame))
    }

    /// 508.1d, 509.1c: names a requirement that the events of a better declaration obey, and those given do not.
    #[cold]
    fn disobeyed(&self, given: &[Happening], better: &[Happening]) -> Why {
        let is_same =
            |a: &Happening, b: &Happening| a.subject == b.subject && (a.on != On::Blocks || a.other == b.other);
        let required = self.rules().find_map(|(rule, scope)| {
            let Rule::Require(on) = rule else { return None };
            let is_obeyed = |event| given.iter().any(|own| is_same(own, event) && scope.sees(on, own));
            better.iter().find(|event| scope.sees(on, event) && !is_obeyed(event)).map(|event| (event, scope.granter()))
        });
        let (event, source) = required.unwrap_or((&better[0], None));
        let cause = match event.on {
            On::Attacks => Cause::MustAttack,
            On::BecomesBlocked => Cause::MustBeBlocked,
            _ => Cause::MustBlock,
        };
        let why = event.subject.iter().map(|it| it.entity()).fold(Why::from(cause).because_of(source), Why::about);
        event.other.iter().map(|it| it.entity()).fold(why, Why::with)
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
