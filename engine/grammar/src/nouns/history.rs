//! What follows a noun to say what it has done, or what has happened to it.

use crate::build::*;
use crate::parser::Parser;

impl Parser<'_> {
    /// 702.122b, 702.171c: "crewed it this turn", with the subject left open.
    pub fn boarded(&mut self) -> Option<Pattern> {
        let keyword = self.pick(&[("crewed", Keyword::Crew), ("saddled", Keyword::Saddle)])?;
        // Only the Vehicle or Mount itself asks this.
        self.expect("it this turn").map(|()| Pattern { other: THIS, ..event(On::TapsFor(keyword), Filter::Any) })
    }

    /// What something has done this turn.
    pub fn history(&mut self) -> Option<Filter> {
        let it = Filter::Is(Select::Candidate);
        if let Some(died) =
            self.says_rather_than("put there from the battlefield this turn", "put there from anywhere this turn")
        {
            // A pattern for leaving the battlefield would test the old object, so this rules out the other zones.
            let came = |from| happened(event(On::Moves { from, to: Zone::Graveyard.into() }, it.clone()));
            let elsewhere = died.then(|| !came(Zones::ALL - Zones::BATTLEFIELD));
            require(self.sentence_had("graveyard|graveyards"))?;
            return Some(such_that(both([came(Zones::EMPTY)].into_iter().chain(elsewhere))));
        }
        if let Some(from) = self.pick(&[
            ("put there this turn", Zones::EMPTY),
            ("put there from their|your library this turn", Zone::Library.into()),
            ("put there from anywhere other than the battlefield this turn", Zones::ALL - Zones::BATTLEFIELD),
        ]) {
            let arrived = event(On::Moves { from, to: Zone::Graveyard.into() }, it);
            return self.sentence_had("graveyard|graveyards").then(|| such_that(happened(arrived)));
        }
        if self.eat("you had enter the battlefield under your control this turn") {
            return Some(such_that(happened(Pattern { player: Filter::You, ..event(enters(), it) })));
        }
        if self.saw("was|wasn't", 1) && self.sees("sacrificed ,") {
            self.advance(1);
            return Some(such_that(happened(event(On::Sacrifices, it))));
        }
        if self.eat("turned face up this turn") {
            return Some(such_that(happened(event(On::TurnedFaceUp, it))));
        }
        if self.eat("milled this turn") {
            return Some(such_that(happened(event(On::Mills, it))));
        }
        if self.sees("it blocked this") && self.eat("it blocked") {
            let blocker = self.aside(|p| p.it())?.filter()?;
            return self.lately(vec![Pattern { other: it, ..event(On::Blocks, blocker) }]);
        }
        if let Some(damaged) = self.after("dealt", |p| p.damage_history()) {
            return Some(damaged);
        }
        if let Some(blocking) = self.attempt(Self::blocking_history) {
            return Some(blocking);
        }
        let negated = self.eat("didn't");
        let patterns = self.list("or", |p| {
            p.testing(|p| {
                let passive = p.saw("was|were|wasn't|been", 1);
                if let Some(combat) = p.after(if negated { "deal" } else { "dealt" }, Self::damage_kind) {
                    let damage = On::Damage { combat };
                    return Some(if p.eat("by") {
                        Pattern { other: p.aside(Self::related_thing)?, ..event(damage, it.clone()) }
                    } else if p.eat("to") {
                        Pattern { other: it.clone(), ..event(damage, p.aside(Self::related_thing)?) }
                    } else if passive {
                        event(damage, it.clone())
                    } else {
                        Pattern { other: it.clone(), ..event(damage, Filter::Any) }
                    });
                }
                let on = p.pick(&[
                    (if negated { "enter the? battlefield?" } else { "entered the? battlefield?" }, enters()),
                    (if negated { "attack" } else { "attacked" }, On::Attacks),
                    (if negated { "block" } else { "blocked" }, On::DeclaredBlocker),
                ])?;
                // "That was blocked" is not "that blocked".
                require(!p.saw("was|were", 2))?;
                let player = if on == enters() && p.eat("under your control") { Filter::You } else { Filter::Any };
                Some(Pattern { player, ..event(on, it.clone()) })
            })
        })?;
        // In "if a creature dealt damage by this spell would die this turn", one turn serves for both.
        let is_shared = self.source.is_spell() && (self.sees("would die this turn") || self.sees("dies this turn"));
        let filter =
            if is_shared { such_that(either(patterns.into_iter().map(happened))) } else { self.lately(patterns)? };
        Some(if negated { !filter } else { filter })
    }

    /// "Blocked or was blocked by a Zombie", "was blocked".
    pub(super) fn blocking_history(&mut self) -> Option<Filter> {
        if !self.saw("was|were", 1)
            && !self.sees("blocked this turn|combat")
            && let Some(attacker) = self.after("blocked", |p| p.aside(Self::this))
        {
            return self.lately(vec![Pattern {
                other: attacker.filter()?,
                ..event(On::Blocks, Filter::Is(Select::Candidate))
            }]);
        }
        let either_way = self.eat("blocked or was|were blocked");
        require(either_way || self.saw("was|were", 1) && self.eat("blocked"))?;
        let foe = self.after("by", |p| p.testing(|p| p.aside(Self::related_thing)));
        let it = Filter::Is(Select::Candidate);
        let blocked = match &foe {
            Some(foe) => Pattern { other: foe.clone(), ..event(On::BlockedBy, it.clone()) },
            None => event(On::BecomesBlocked, it.clone()),
        };
        let blocks = either_way.then(|| Pattern { other: foe.unwrap_or_default(), ..event(On::Blocks, it) });
        self.lately(blocks.into_iter().chain([blocked]).collect())
    }

    /// Takes "this turn" or "this combat", in which one of the events has to have happened.
    pub(super) fn lately(&mut self, events: Vec<Pattern>) -> Option<Filter> {
        let in_combat = self.says_rather_than("this combat", "this turn")?;
        let in_time =
            |on| if in_combat { at_least(Value::TimesSince(Step::BeginCombat, Box::new(on)), 1) } else { happened(on) };
        Some(such_that(either(events.into_iter().map(in_time))))
    }

    /// What follows "dealt" in "excess damage this turn" and "damage this turn by a Spider you controlled".
    pub(super) fn damage_history(&mut self) -> Option<Filter> {
        let it = Filter::Is(Select::Candidate);
        if let Some(combat) = self.after("excess", Self::damage_kind) {
            return self.lately(vec![event(On::ExcessDamage { combat }, it)]);
        }
        let on = On::Damage { combat: self.damage_kind()? };
        let source =
            self.after("this turn by a|an", |p| p.aside(Self::description)).filter(|_| self.eat("you controlled"))?;
        Some(such_that(happened(Pattern { other: source.filter, player: Filter::You, ..event(on, it) })))
    }
}
