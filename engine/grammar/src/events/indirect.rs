//! Events that come of other events: an ability triggers, control changes, a creature regenerates.

use super::Event;
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Parser, Setting};
use crate::words::Number;

impl Parser<'_> {
    /// "A creature entering or dying", "turning a permanent face up", as what makes abilities trigger.
    pub fn causes(&mut self) -> Option<Vec<Pattern>> {
        if self.eat("turning a face-down? permanent face up") {
            return Some(vec![event(On::TurnedFaceUp, Filter::Any)]);
        }
        let subject = self.participant()?.bare();
        let leaves = On::Moves { from: Zones::BATTLEFIELD, to: Zones::EMPTY };
        let verbs = [
            ("entering the? battlefield?", enters()),
            ("leaving the battlefield", leaves),
            ("dying", dies()),
            ("attacking", On::Attacks),
        ];
        let kinds = self.list("or", |p| p.pick(&verbs))?;
        let player = if self.eat("under an opponent 's control") { Filter::Opponent } else { Filter::Any };
        Some(kinds.into_iter().map(|on| Pattern { player: player.clone(), ..event(on, subject.clone()) }).collect())
    }

    pub(super) fn indirect_event(&mut self) -> Option<Event> {
        let patterns = self.first(&[Self::triggering, Self::change_of_control])?;
        Some(Event { patterns, ..Event::default() })
    }

    /// "A permanent entering causes a triggered ability to trigger".
    fn triggering(&mut self) -> Option<Vec<Pattern>> {
        let [mut cause] = self.causes().filter(|_| self.eat("causes a triggered ability"))?.try_into().ok()?;
        if self.eat("of that creature") {
            cause.subject = and([cause.subject, Filter::Is(Select::Other)]);
        }
        self.expect("to trigger")?;
        self.cursor.clause += 1;
        self.mention_obliquely(Select::Subject, Noun::object().moved_to(Zone::Stack), Number::One);
        Some(vec![Pattern { only: Condition::CausedBy(Box::new(cause)), ..event(On::Triggers, Filter::Any) }])
    }

    fn change_of_control(&mut self) -> Option<Vec<Pattern>> {
        // What leaves the battlefield is lost too. It is for a delayed trigger, which needs no looking back.
        if self.context.setting == Setting::AbilityResolving || self.source.is_spell() {
            let lost = self
                .after("you lose control of", |p| p.first(&[Self::demonstrative, Self::this]))
                .filter(Thing::is_single)?
                .filter()?;
            let leaves = event(On::Moves { from: Zones::BATTLEFIELD, to: Zones::EMPTY }, lost.clone());
            return Some(vec![
                Pattern { other: Filter::You, ..event(On::ControlChanges, lost) },
                Pattern { player: Filter::You, ..leaves },
            ]);
        }
        let player = self.aside(Self::player_filter).filter(|_| self.eat("gain|gains control of"))?;
        let subject = self.related_thing()?;
        let other = self.after("from", |p| p.aside(Self::player_filter))?;
        Some(vec![Pattern { player, other, ..event(On::ControlChanges, subject) }])
    }

    /// "When it regenerates this way, ...".
    pub fn when_it_regenerates(&mut self) -> Option<Effect> {
        self.expect("when it regenerates this way ,")?;
        let only = Condition::Compare(Value::EventAmount, Compare::Equal, self.outcome_amount("regenerated")?);
        let effect = self.clauses().filter(|_| self.targets.is_empty())?;
        let trigger = Box::new(trigger(Pattern { only, ..event(On::Regenerates, Filter::Any) }, effect));
        Some(Effect::Delayed { trigger, fires: Fires::OnceWithin(Duration::EndOfTurn) })
    }

    /// An "if" after an event that is settled as the event happens, and so needs no second look.
    pub fn circumstance(&mut self, on: &Pattern) -> Option<Condition> {
        let condition = match on.on {
            On::Performs(KeywordAction::Temptation) => {
                self.after("if you chose a creature other than", Self::this)
                    .filter(|_| self.eat("as your ring-bearer"))?;
                Condition::Exists(and([your_ring_bearer(), !THIS]))
            }
            On::CountersPut(kind) => {
                require(
                    self.after("if it 's the first time", Self::any_counter_kind)? == kind
                        && self.eat("have been put on that creature|permanent this turn"),
                )?;
                !at_least(Value::TimesBefore(Box::new(event(on.on, Filter::Is(Select::Subject)))), 1)
            }
            _ => return None,
        };
        self.expect(",").map(|()| condition)
    }
}
