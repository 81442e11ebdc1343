//! Statements in the words of a keyword: "the gift was promised", "you have a full party".

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::{Parser, WorksIn};
use crate::words::Number;

impl Parser<'_> {
    pub(super) fn keyword_statement(&mut self) -> Option<Condition> {
        let paid = |keyword| Filter::Paid(Way::Keyword(keyword));
        if self
            .attempt(|p| {
                p.this().filter(|this| this.select == Select::This && p.eat("is paired with another creature"))
            })
            .is_some()
        {
            let pair = all(and([ON_BATTLEFIELD, related(Relation::Marked(Mark::Paired), THIS)]));
            self.mention(pair, Noun::permanent(Type::Creature.into()), Number::Many);
            return Some(Condition::Is(Select::This, marked(Mark::Paired)));
        }
        if let Some(kicked) = self.attempt(Self::kicker_statement) {
            return Some(kicked);
        }
        if self.sees("this card is suspended") {
            self.advance(3);
            self.found.works_in = WorksIn::Only(Zone::Exile);
            self.mention(Select::This, self.source.noun().moved_to(Zone::Exile), Number::One);
            return Some(Condition::Is(Select::This, self.adjective()?));
        }
        if let Some(protector) = self.attempt(|p| p.player_filter().filter(|_| p.eat("protects"))) {
            return Some(Condition::Is(self.it()?.select, related(Relation::ProtectedBy, protector)));
        }
        if self.sees("you won ,") && self.line_began("whenever you clash") {
            self.advance(2);
            return Some(Condition::Is(Select::Subject, Filter::You));
        }
        if self.sees("you win ,") {
            self.advance(2);
            let Value::Var(won) = self.outcome_amount("clashed")? else { return None };
            return Some(Condition::Did(won));
        }

        if self.eat("one or more permanents were sacrificed to activate it") {
            let ability = self.refer(|m| m.noun.spell && m.select == Some(Select::Other))?.select;
            let sacrificed = such_that(happened(event(On::Sacrifices, Filter::Is(Select::Candidate))));
            return Some(Condition::Is(ability, related(Relation::PaidWith, sacrificed)));
        }
        // 701.4b: the only thing that its text has anyone behold is what its optional cost asks for.
        if self.after("a|an", |p| p.subtype().filter(|_| p.eat("was beheld"))).is_some() {
            return Some(Condition::Is(Select::This, Filter::Paid(Way::Additional)));
        }
        if let Some(result) = self.attempt(Self::vote_result) {
            return Some(result);
        }
        let permanent = or(Types::PERMANENT.iter().map(Filter::Type));
        let descent = event(
            On::Moves { from: Zones::EMPTY, to: Zone::Graveyard.into() },
            and([Filter::Card, owned_by(Filter::You), permanent]),
        );
        let attack = Pattern { other: Filter::You, ..event(On::Attacks, Filter::Any) };
        self.pick(&[
            ("you descended this turn", happened(descent)),
            (
                "you've been attacked this step",
                at_least(Value::TimesSince(Step::DeclareAttackers, Box::new(attack)), 1),
            ),
            ("you're the defending player", Condition::Is(Select::DefendingPlayer, Filter::You)),
            ("the gift was promised", Condition::Is(Select::This, paid(Keyword::Gift))),
            ("the gift wasn't promised", Condition::Is(Select::This, !paid(Keyword::Gift))),
            ("evidence was collected", Condition::Is(Select::This, Filter::Paid(Way::Additional))),
            ("tribute wasn't paid", !at_least(Value::Remembered, 1)),
            ("a spell was warped this turn", happened(event(On::Casts, paid(Keyword::Warp)))),
            ("you've completed a dungeon", at_least(Value::Stat(Stat::Dungeons, Select::You), 1)),
            ("it 's the first combat phase of the|this turn", first_combat()),
            ("it 's the first combat phase of your turn", both([your_turn(), first_combat()])),
            (
                "it 's the first end step of the turn",
                !at_least(Value::Times(Box::new(event(On::Begins(Step::End), Filter::Any))), 2),
            ),
            ("it 's day", Condition::Daytime(Some(Daytime::Day))),
            ("it 's night", Condition::Daytime(Some(Daytime::Night))),
            ("it 's neither day nor night", Condition::Daytime(None)),
            ("you have a full party", at_least(party(), 4)),
        ])
    }

    /// 702.33f: "it was kicked with its {G} kicker", "it was kicked twice".
    fn kicker_statement(&mut self) -> Option<Condition> {
        let [first, second] = self.source.kickers.as_ref()?;
        require(self.named_object()?.select == Select::This && self.eat("was kicked"))?;
        let [in_all, seconds] = [Way::Keyword(Keyword::Kicker), Way::SecondKicker].map(Value::TimesPaid);
        self.pick(&[
            ("twice", at_least(in_all.clone(), 2)),
            (&format!("with its {first} kicker"), Condition::Compare(in_all, Compare::Greater, seconds.clone())),
            (&format!("with its {second} kicker"), at_least(seconds, 1)),
        ])
    }
}
