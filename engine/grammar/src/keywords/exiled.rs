//! Keywords that tie a card in exile to a permanent: cipher, haunt and craft.

use crate::build::*;
use crate::nouns::Description;
use crate::parser::Parser;
use crate::words::Number;

/// Exiles this card, which then bears a mark together with the creature for as long as it stays there.
fn exile_marked(creature: Select, mark: Mark) -> Effect {
    let marks = Continuous::Rule(Rule::Marks(Select::Union(vec![creature, Select::Var(0)]), mark));
    let stays = Duration::While(Condition::Is(Select::Var(0), Filter::In(Zone::Exile)));
    sequence([bind(0, move_to(Select::This, Zone::Exile)), apply(marks, stays)])
}

/// 702.99a: what the spell does last, and what the card does in exile.
pub fn cipher() -> (Effect, AbilityKind) {
    let creature = bind(1, Effect::Pick(chosen(Select::You, your_creature(), Quantity::default())));
    let encode = may(Select::You, sequence([creature, exile_marked(Select::Var(1), Mark::Encoded)]));
    let offer = Offer { cards: Select::Var(0), most: Some(1), free: true, ..Offer::default() };
    let recast =
        may(Select::You, sequence([bind(0, Effect::CopyCard(Select::Granter)), Effect::Play(Box::new(offer))]));
    let hit = Pattern { other: THIS, ..event(On::Damage { combat: Some(true) }, Filter::Player) };
    let bearer = all(and([ON_BATTLEFIELD, related(Relation::Marked(Mark::Encoded), THIS)]));
    let grant = Continuous::Modify(bearer, vec![Change::Grant(plain(trigger(hit, recast)))]);
    (
        when(Condition::Is(Select::This, Filter::Card), encode),
        Static { zones: Zone::Exile.into(), ..grant.into() }.into(),
    )
}

/// 702.55a
pub(super) fn haunt(from: On) -> Triggered {
    let target = Target { filter: creature(), ..Target::default() };
    let body = Body::new(vec![target], exile_marked(Select::Target(0), Mark::Haunted));
    Triggered { on: vec![event(from, THIS)], body, ..Triggered::default() }
}

/// 702.55a: only a spell that resolves haunts, so its last instruction sets the trigger up.
pub fn haunting_spell() -> Effect {
    let leaves = haunt(On::Moves { from: Zone::Stack.into(), to: Zones::EMPTY });
    let condition = Condition::Exists(and([THIS, Filter::In(Zone::Graveyard)]));
    Effect::Delayed {
        trigger: Box::new(Triggered { condition, ..leaves }),
        fires: Fires::OnceWithin(Duration::EndOfTurn),
    }
}

impl Parser<'_> {
    /// 702.167a
    pub(super) fn craft(&mut self) -> Option<Activated> {
        let mut materials = self.after("with", Self::materials)?;
        let places = or([and([ON_BATTLEFIELD, controlled_by(Filter::You)]), cards_in(Zone::Graveyard, Filter::You)]);
        (materials.by, materials.from) = (Select::You, and([places, !THIS, materials.from]));
        let exiled =
            [Select::This, Select::Chosen(Box::new(materials))].map(|it| CostPart::Do(move_to(it, Zone::Exile)));
        let entry = Entry {
            transformed: true,
            controller: Some(owner_of(Select::Candidate)),
            crafted_with: Some(all(and([Filter::Is(Select::Paid), Filter::Card, !THIS]))),
            ..Entry::default()
        };
        let back =
            move_to(found_in(Select::This, Some(Zone::Exile)), Destination { entry, ..Zone::Battlefield.into() });
        let cost = [self.keyword_cost()?, exiled.into()].concat();
        Some(Activated { cost, body: Body::new(Vec::new(), back), sorcery_speed: true, ..Activated::default() })
    }

    /// "Artifact", "two creatures", "one or more", "a Dinosaur and a Pirate".
    fn materials(&mut self) -> Option<Choice> {
        // 702.167b: with the word "card", the filter leaves no permanent but what it says.
        let filter = |kind: Description| {
            if kind.noun.card { and([Filter::In(Zone::Graveyard), kind.filter]) } else { kind.filter }
        };
        if let Some(kinds) = self.attempt(|p| p.list("and", |p| p.after("a|an", Self::description))) {
            let slots: Vec<_> = kinds.into_iter().map(filter).collect();
            let count = Quantity::Exactly(Value::N(slots.len() as i32));
            return Some(Choice { from: or(slots.clone()), count, slots, ..Choice::default() });
        }
        let Some(number) = self.cardinal().map(Value::N) else {
            let kind = self.description().filter(|kind| kind.number != Number::Many)?;
            return Some(Choice { from: filter(kind), ..Choice::default() });
        };
        let count = if self.eat("or more") { Quantity::AtLeast(number) } else { Quantity::Exactly(number) };
        Some(Choice { from: self.attempt(Self::description).map_or(Filter::Any, filter), count, ..Choice::default() })
    }
}
