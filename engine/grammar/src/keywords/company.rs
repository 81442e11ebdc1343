//! Keywords that involve another permanent or player as a permanent enters.

use super::{Kinds, search_for_hand};
use crate::build::*;
use crate::parser::Parser;

/// 702.95a. The pair lasts for as long as both are creatures of yours, which is all that 702.95e asks.
fn soulbond() -> Kinds {
    let yours = your_creature();
    let single = and([yours.clone(), !marked(Mark::Paired)]);
    let is_single = |one: Select| Condition::Exists(and([Filter::Is(one), single.clone()]));
    let pair = |other: Select| {
        let both = Select::Union(vec![Select::This, other]);
        let intact = at_least(count(and([Filter::Is(both.clone()), yours.clone()])), 2);
        apply(Continuous::Rule(Rule::Marks(both, Mark::Paired)), Duration::While(intact))
    };
    let others = and([single.clone(), !THIS]);
    let pick = bind(0, Effect::Pick(chosen(Select::You, others.clone(), Quantity::default())));
    let arrives = trigger(event(enters(), THIS), may(Select::You, sequence([pick, pair(Select::Var(0))])));
    let newcomer = event(enters(), and([Filter::Type(Type::Creature), controlled_by(Filter::You), !THIS]));
    let joined = trigger(newcomer, may(Select::You, pair(Select::Subject)));
    vec![
        Triggered { condition: both([is_single(Select::This), Condition::Exists(others)]), ..arrives }.into(),
        Triggered { condition: both([is_single(Select::This), is_single(Select::Subject)]), ..joined }.into(),
    ]
}

/// 702.104a. The creature remembers 1 if tribute was paid.
fn tribute(counters: i32) -> Kinds {
    let counters = with_counters(Counter::PLUS_ONE, Value::N(counters));
    let effect = sequence([
        bind(0, Effect::Pick(chosen(Select::You, Filter::Opponent, Quantity::default()))),
        bind(1, may(Select::Var(0), counters)),
        when(Condition::Did(1), Effect::Remember(ONE)),
    ]);
    vec![as_this_enters(effect)]
}

/// 702.72a
fn champion(kind: Filter) -> Kinds {
    let other = chosen(Select::You, and([kind, controlled_by(Filter::You), !THIS]), Quantity::default());
    let exile = bind(0, may(Select::You, move_to(other, Zone::Exile)));
    let entry = Entry { controller: Some(owner_of(Select::Candidate)), ..Entry::default() };
    let back = move_to(Select::ExiledWith, Destination { entry, ..Zone::Battlefield.into() });
    vec![
        trigger(event(enters(), THIS), sequence([exile, when(!Condition::Did(0), Effect::Sacrifice(Select::This))]))
            .into(),
        trigger(event(On::Moves { from: Zones::BATTLEFIELD, to: Zones::EMPTY }, THIS), back).into(),
    ]
}

impl Parser<'_> {
    pub(super) fn company_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        Some(match keyword {
            Keyword::Soulbond => soulbond(),
            Keyword::Tribute => tribute(self.cardinal()?),
            Keyword::Champion => champion(self.after("a|an", Self::description)?.located()?),
            Keyword::Gift if !self.source.is_spell() => {
                let (cost, gift) = self.gift()?;
                let given = Triggered { condition: was_paid(keyword), ..trigger(event(enters(), THIS), gift) };
                vec![offered(CastingKind::Optional, cost), given.into()]
            }
            _ => return None,
        })
    }

    /// 702.174: what follows "gift", as the cost of promising it and the instruction that gives it.
    pub fn gift(&mut self) -> Option<(Cost, Effect)> {
        let words = self.pick(&[
            ("a card", "draws a card"),
            ("a food", "creates a Food token"),
            ("a treasure", "creates a Treasure token"),
            ("a tapped fish", "creates a tapped 1/1 blue Fish creature token"),
            ("an octopus", "creates an 8/8 blue Octopus creature token"),
            ("an extra turn", "takes an extra turn after this one"),
        ])?;
        let gift = match self.expand_effect(&format!("each opponent {words}"))? {
            Effect::Each(_, gift) => Effect::Each(Select::NamedPlayer, gift),
            Effect::Draw(_, cards) => Effect::Draw(Select::NamedPlayer, cards),
            _ => return None,
        };
        Some((vec![CostPart::Do(Effect::Name(Select::You, NameKind::Opponent, NamedFor::LinkedAbilities))], gift))
    }

    /// 702.124i. The label matters only to a deck, and older cards have nothing else.
    pub(super) fn labelled_partner(&mut self) -> Option<(Keyword, Kinds)> {
        require(self.eat("partner —") || self.sees("friends forever"))?;
        require(self.eat_any(&["character select", "father & son", "friends forever", "survivors"]))?;
        Some((Keyword::Partner, vec![AbilityKind::Keyword]))
    }

    /// 702.124j
    pub(super) fn partner_with(&mut self) -> Option<(Keyword, Kinds)> {
        let name = self.after("partner with", |p| p.card_name(&["and", "&"])).filter(|_| self.at_end())?;
        let fetch = search_for_hand(Select::Actor, Filter::Named(name));
        let body =
            Body::new(vec![Target { filter: Filter::Player, ..Target::default() }], may(Select::Target(0), fetch));
        Some((
            Keyword::Partner,
            vec![Triggered { on: vec![event(enters(), THIS)], body, ..Triggered::default() }.into()],
        ))
    }
}
