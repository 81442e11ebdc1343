//! Keywords by which a spell comes back on each of its controller's turns.

use crate::build::*;

/// 702.50a: what the spell does last.
pub fn epic() -> Effect {
    let copy = Effect::CopySpell(Select::This, vec![Change::Lose(Keyword::Epic)]);
    let again = sequence([bind(0, copy), may(Select::You, Effect::Retarget(Select::Var(0)))]);
    let trigger = Box::new(trigger(player_event(On::Begins(Step::Upkeep), Filter::You), again));
    let lasting = sequence([
        apply(forbid(player_event(On::Casts, Filter::You)), Duration::Forever),
        Effect::Delayed { trigger, fires: Fires::EachTimeWithin(Duration::Forever) },
    ]);
    when(Condition::Is(Select::This, Filter::Keyword(Keyword::Epic)), lasting)
}

/// 702.192a: what the spell does last.
pub fn paradigm() -> Effect {
    let copy = Effect::CopyCard(Select::Formerly(Box::new(Select::This)));
    let offer = Offer { cards: Select::Var(0), most: Some(1), free: true, ..Offer::default() };
    let again = sequence([bind(0, copy), Effect::Play(Box::new(offer))]);
    let trigger = Box::new(trigger(player_event(On::Begins(Step::Main1), Filter::You), again));
    sequence([Effect::Delayed { trigger, fires: Fires::EachTimeUnlessWaiting }, move_to(Select::This, Zone::Exile)])
}
