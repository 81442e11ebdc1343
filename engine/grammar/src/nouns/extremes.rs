//! Qualifiers that compare an object with others, or with how it was: "with the greatest power", "with the same controller".

use super::Description;
use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// With no "among", it is compared with all that the words before describe.
    pub(super) fn superlative(&mut self, described: &Description) -> Option<Filter> {
        let is_greatest = self.says_rather_than("with the greatest|highest", "with the least|lowest")?;
        let stat = self.stat().filter(|_| {
            !self.sees("among|or") && self.sentence_had("target|each") && !self.sentence_had("sacrifices")
        })?;
        let rivals = all(described.located()?);
        let extreme = if is_greatest { Value::Greatest(stat, rivals) } else { Value::Least(stat, rivals) };
        Some(such_that(Condition::Compare(Value::Stat(stat, Select::Candidate), Compare::Equal, extreme)))
    }

    /// It goes by the latest target, or by what that is attached to if it is an Aura.
    pub(super) fn same_controller(&mut self) -> Option<Filter> {
        self.expect("with the same controller")?;
        let model =
            self.aside(|p| p.refer(|m| matches!(m.select, Some(Select::Target(_))) && m.number == Number::One))?;
        require(!model.noun.subtypes.contains(Subtype::AURA))
            .map(|()| controlled_by(Filter::Is(controller_of(model.select))))
    }

    /// 302.6
    pub(super) fn long_controlled(&mut self) -> Option<Filter> {
        self.expect("the active player has controlled continuously since the beginning of the turn")?;
        Some(and([controlled_by(Filter::Status(Status::Active)), !Filter::Status(Status::NewlyControlled)]))
    }
}
