//! Keyword actions that make something of a land, a card in exile or a token: earthbend, airbend and incubate.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::tokens::described;
use crate::words::Number;

/// 702.113a, 701.66a: the land becomes a 0/0 creature with haste, as well as what it is.
pub fn animate(land: &Select, subtypes: Subtypes) -> Effect {
    let mut changes = vec![Change::AddTypes(Type::Creature.into())];
    changes.extend((!subtypes.is_empty()).then_some(Change::AddSubtypes(subtypes)));
    changes.extend([Change::SetPower(Value::N(0)), Change::SetToughness(Value::N(0)), gains_haste()]);
    apply(Continuous::Modify(land.clone(), changes), Duration::Forever)
}

impl Parser<'_> {
    /// 701.66a
    pub(super) fn earthbend(&mut self) -> Option<Effect> {
        require(!self.context.other_actor && !self.context.is_static())?;
        let (amount, (var, land)) = (self.number()?, self.variable()?);
        // The text does not name the land, so "that creature" in the definition of X is another.
        self.x_definition();
        let target = Select::Target(self.targets.len() as u8);
        let filter = and([ON_BATTLEFIELD, Filter::Type(Type::Land), controlled_by(Filter::You)]);
        self.targets.push(Target { filter, ..Target::default() });
        self.mention(target.clone(), Noun::permanent([Type::Land, Type::Creature].into_iter().collect()), Number::One);
        let gone = On::Moves { from: Zones::BATTLEFIELD, to: [Zone::Graveyard, Zone::Exile].into_iter().collect() };
        let tapped = Destination { entry: Entry { tapped: true, ..Entry::default() }, ..Zone::Battlefield.into() };
        let bent = sequence([
            animate(&land, Subtypes::EMPTY),
            put_plus_ones(land.clone(), amount),
            delayed(event(gone, Filter::Is(land)), move_to(Select::Subject, tapped)),
            Effect::Performed(KeywordAction::Earthbend, None),
        ]);
        Some(sequence([bind(var, Effect::Pick(target)), when(Condition::Did(var), bent)]))
    }

    /// 701.65a
    pub(super) fn airbend(&mut self) -> Option<Effect> {
        let objects = self.things().filter(|them| !them.noun.player && them.each.is_none())?;
        let ((exiled, cards), (var, card)) = (self.variable()?, self.variable()?);
        let leave = Permission {
            who: Filter::Is(owner_of(card.clone())),
            what: and([Filter::Is(card), Filter::In(Zone::Exile)]),
            cost: Some(vec![CostPart::Mana(ManaCost::generic(2))]),
            ..Permission::default()
        };
        let allow = apply(Continuous::Rule(Rule::MayPlay(leave)), Duration::Forever);
        let exile = self.act("airbent", &objects, Some(Zone::Exile), |them| move_to(them, Zone::Exile))?;
        let bent = when(Condition::Did(exiled), Effect::Performed(KeywordAction::Airbend, None));
        Some(sequence([bind(exiled, exile), Effect::ForEach(var, cards, Box::new(allow)), bent]))
    }

    /// 701.53
    pub(super) fn incubate(&mut self) -> Option<Effect> {
        let token = Token {
            face: described(r#"Incubator artifact with "{2}: transform ~""#).ok()?,
            back: Some(Box::new(described("0/0 colorless Phyrexian artifact creature").ok()?)),
            entry: Entry { counters: vec![(Counter::PLUS_ONE, self.number()?)], ..Entry::default() },
            ..Token::default()
        };
        Some(self.repeated(Effect::Create(ONE, Box::new(token))))
    }
}
