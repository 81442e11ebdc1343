//! Exceptions to how blocks are declared and how damage is dealt, most of them with "as though" (609.4).

use crate::build::*;
use crate::parser::Parser;

impl Parser<'_> {
    /// What follows "can block" in "can block Dragons as though it had reach".
    pub(super) fn block_as_though(&mut self, blocker: &Filter) -> Option<Rule> {
        if self.eat("as though they|it were untapped") {
            return Some(Rule::BlocksAsThough(event(On::Blocks, blocker.clone()), Pretence::BlockerIsUntapped));
        }
        let other = self.aside(Self::participant).filter(|it| it.at_least.is_none())?.located();
        let pretence = self.pick(&[
            ("as though it had reach", Pretence::BlockerHas(Keyword::Reach)),
            ("as though it had shadow", Pretence::BlockerHas(Keyword::Shadow)),
            ("as though they didn't have shadow", Pretence::AttackerLacks(Keyword::Shadow)),
        ])?;
        require(
            pretence != Pretence::BlockerHas(Keyword::Shadow)
                || other.conjuncts().contains(&Filter::Keyword(Keyword::Shadow)),
        )?;
        Some(Rule::BlocksAsThough(Pattern { other, ..event(On::Blocks, blocker.clone()) }, pretence))
    }

    /// "All damage is dealt to you as though its source had infect", "damage doesn't cause you to lose life".
    pub(super) fn damage_result(&mut self) -> Option<Rule> {
        if let Some(creatures) = self.after("lethal damage dealt to", Self::related_thing) {
            return self
                .expect("is determined by their power rather than their toughness")
                .map(|()| Rule::LethalByPower(creatures));
        }
        if self.eat("damage doesn't cause you to lose life") {
            return Some(Rule::DamageResult(
                event(On::Damage { combat: None }, Filter::You),
                DamageResult::NoLossOfLife,
            ));
        }
        let combat = self.after("all", Self::damage_kind).filter(|_| self.eat("is dealt"))?;
        let recipient = self.after("to", Self::damage_parties).unwrap_or_default();
        let keyword = self.after("as though its source had", |p| {
            p.pick(&[("wither", Keyword::Wither), ("infect", Keyword::Infect)])
        })?;
        Some(Rule::DamageResult(event(On::Damage { combat }, recipient), DamageResult::AsWith(keyword)))
    }

    /// "You choose which creatures block this combat and how those creatures block".
    pub(super) fn choice_of_blocks(&mut self) -> Option<Rule> {
        if self.eat("the attacking player chooses how each creature blocks each combat") {
            return Some(Rule::ChoosesBlocks(
                all(and([Filter::Player, Filter::Status(Status::Active)])),
                Filter::Player,
            ));
        }
        self.expect("you choose which creatures block")?;
        self.early_duration();
        self.expect("and how those creatures block").map(|()| Rule::ChoosesBlocks(Select::You, Filter::Player))
    }

    /// "For each creature you control, you may have that creature assign its combat damage as though it weren't blocked".
    pub(super) fn slipping_by(&mut self) -> Option<Rule> {
        let kind = self.after("for each", Self::description)?.located()?;
        require(kind.conjuncts().contains(&controlled_by(Filter::You)))?;
        self.expect(", you may have that creature assign its combat damage as though it weren't blocked")
            .map(|()| Rule::DamageAsThoughUnblocked(kind))
    }

    /// "Damage that would be dealt to that creature this turn can't be prevented or dealt instead to another permanent or player".
    pub(super) fn sure_damage(&mut self) -> Option<Vec<Rule>> {
        let recipient = self.after("damage that would be dealt to", Self::damage_parties)?;
        self.early_duration();
        self.expect("can't be prevented or dealt instead to another permanent or player")?;
        Some(
            [On::Prevented { combat: None }, On::Redirected]
                .map(|on| Rule::Forbid(event(on, recipient.clone())))
                .into(),
        )
    }
}
