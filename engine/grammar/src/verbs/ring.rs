//! The Ring tempting a player (701.54).

use crate::build::*;
use crate::parser::Parser;

const TEMPTATIONS: Value = Value::Stat(Stat::Temptations, Select::You);

/// 701.54c
fn emblem() -> Vec<Ability> {
    let bearer = and([ON_BATTLEFIELD, marked(Mark::RingBearer), controlled_by(Filter::You)]);
    let power = |of| Value::Stat(Stat::Power, of);
    let blocked = Pattern { other: bearer.clone(), ..event(On::Blocks, Filter::Any) };
    let stronger = Condition::Compare(power(Select::Subject), Compare::Greater, power(Select::Other));
    let from =
        |times, on: Pattern, effect| plain(trigger(Pattern { only: at_least(TEMPTATIONS, times), ..on }, effect));

    let card = chosen(Select::You, cards_in(Zone::Hand, Filter::You), Quantity::default());
    let sacrifice = each(controller_of(Select::Var(0)), Effect::Sacrifice(Select::Var(0)));
    let doom = delayed(player_event(On::Begins(Step::EndCombat), Filter::Any), sacrifice);
    let hit = Pattern { other: bearer.clone(), ..event(On::Damage { combat: Some(true) }, Filter::Player) };
    vec![
        plain(Continuous::Modify(all(bearer.clone()), vec![Change::AddTypes(Type::Legendary.into())])),
        plain(forbid(Pattern { only: stronger, ..blocked })),
        from(2, event(On::Attacks, bearer.clone()), sequence([Effect::Draw(Select::You, ONE), Effect::Discard(card)])),
        from(3, event(On::BlockedBy, bearer), sequence([bind(0, Effect::Pick(Select::Other)), doom])),
        from(4, hit, Effect::LoseLife(all(Filter::Opponent), Value::N(3))),
    ]
}

impl Parser<'_> {
    /// A creature bears the Ring until the next temptation, or until another player controls it.
    pub(super) fn temptation(&mut self) -> Option<Effect> {
        require(!self.context.other_actor && self.eat("the ring tempts you"))?;
        let ((count, _), (var, bearer)) = (self.variable()?, self.variable()?);
        let candidate = chosen(Select::You, your_creature(), Quantity::default());
        let holds = both([
            Condition::Compare(TEMPTATIONS, Compare::Equal, Value::Var(count)),
            !Condition::Is(bearer.clone(), controlled_by(Filter::Opponent)),
        ]);
        let bears = apply(Continuous::Rule(Rule::Marks(bearer, Mark::RingBearer)), Duration::While(holds));
        Some(sequence([
            when(!at_least(TEMPTATIONS, 1), Effect::TheRing(emblem())),
            bind(var, Effect::Pick(candidate)),
            bind(count, Effect::CountTemptation),
            when(Condition::Did(var), bears),
            Effect::Performed(KeywordAction::Temptation, None),
        ]))
    }
}
