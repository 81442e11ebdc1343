//! How long an effect lasts (611.2).

use super::anaphora::Note;
use super::build::*;
use super::parser::Parser;

impl Parser<'_> {
    pub fn duration(&mut self) -> Option<Duration> {
        require(!self.context.is_static())?;
        let yours = !self.context.other_actor;
        let table = [
            ("until end of turn", Duration::EndOfTurn),
            ("this turn", Duration::EndOfTurn),
            ("until end of combat", Duration::EndOfCombat),
            ("this combat", Duration::EndOfCombat),
            ("for the rest of the game", Duration::Forever),
            (if yours { "until your next turn" } else { "until their next turn" }, Duration::NextTurn),
            (
                if yours { "until the end of your next turn" } else { "until the end of their next turn" },
                Duration::EndOfNextTurn,
            ),
            (
                if yours { "until the? beginning? of? your next upkeep" } else { "until their next upkeep" },
                Duration::NextUpkeep,
            ),
            (if yours { "until your next end step" } else { "until their next end step" }, Duration::NextEndStep),
        ];
        if self.eat("until this card is cast from exile") {
            // Casting is the only way out of exile that no spell or ability causes.
            let leaves = event(On::Moves { from: Zone::Exile.into(), to: Zones::EMPTY }, THIS);
            let is_moved = happened(Pattern { other: !Filter::Player, ..leaves.clone() });
            return Some(Duration::While(!both([happened(leaves), !is_moved])));
        }
        if !self.sentence_had("exile|exiles|phase|phases")
            && self
                .after("until", |p| {
                    p.aside(Self::this).filter(|it| it.select == Select::This && p.eat("leaves the battlefield"))
                })
                .is_some()
        {
            // Unlike "for as long as it remains", this outlasts its phasing out.
            return Some(Duration::While(!happened(event(
                On::Moves { from: Zones::BATTLEFIELD, to: Zones::EMPTY },
                THIS,
            ))));
        }
        self.pick(&table).or_else(|| {
            self.after("for as long as", |p| {
                let read_event = std::mem::take(&mut p.found.read_event);
                let condition = p.aside(Self::condition)?;
                p.found.lasting |= p.found.read_event;
                p.found.read_event |= read_event;
                Some(Duration::While(condition))
            })
        })
    }

    /// Reads a duration that stands before or inside the phrase that it is for, if there is one.
    pub fn early_duration(&mut self) -> bool {
        let Some(duration) = self.attempt(Self::duration) else { return false };
        self.found.duration = Some(self.notes.len());
        self.notes.push(Note::Duration(duration));
        true
    }

    /// The duration that comes next, or else the one that came early.
    pub fn stated_duration(&mut self) -> Option<Duration> {
        self.attempt(Self::duration).or_else(|| {
            let Note::Duration(duration) = self.notes.get(self.found.duration?)? else { return None };
            self.found.duration_used = true;
            Some(duration.clone())
        })
    }

    /// Reads something that may have a duration anywhere in it, and gives that too.
    pub fn with_duration<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<(T, Option<Duration>)> {
        let outer = self.found.duration;
        let result = rule(self)?;
        let duration = self.stated_duration();
        self.found.duration = outer;
        Some((result, duration))
    }

    /// Makes instructions of continuous effects.
    pub fn start_effects(&mut self, effects: Vec<Continuous>, duration: &Duration) -> Effect {
        self.found.lasting |= effects.iter().any(|effect| !matches!(effect, Continuous::Modify(..)));
        sequence(effects.into_iter().map(|effect| apply(effect, duration.clone())))
    }

    /// 116.2c: looks ahead to the last sentence, "You may pay {W} to end this effect".
    pub fn until_paid(&mut self) -> Option<Duration> {
        let mana = self.ahead(self.distance_to("you may pay")?, Self::offer_to_end)?;
        let duration = Duration::UntilPaid(vec![CostPart::Mana(mana)]);
        self.notes.push(Note::Duration(duration.clone()));
        Some(duration)
    }

    pub fn offer_to_end(&mut self) -> Option<ManaCost> {
        self.after("you may pay", |p| {
            p.mana_cost().filter(|it| it.x == 0 && p.eat("to end this effect") && p.rest().len() <= 1)
        })
    }
}
