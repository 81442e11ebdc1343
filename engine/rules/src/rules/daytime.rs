//! Day and night (731), and the permanents that follow them (702.145).

use super::{Flow, Io};
use crate::card::Has;
use crate::interface::EventKind;
use crate::language::On;
use crate::state::{Game, Happening, Ref};
use crate::vocabulary::{Daytime, Keyword};

impl Game {
    /// 731.1. What follows it transforms as part of the same event.
    pub(super) fn set_daytime(&mut self, io: Io, daytime: Daytime, cause: Option<Ref>) -> Flow {
        let was = self.replace_daytime(daytime);
        if was == Some(daytime) {
            return Ok(());
        }
        self.report(cause, |_| EventKind::Daytime { daytime });
        let mut events = self.transform_with_the_time();
        events.extend(was.map(|_| Happening::by(On::DaytimeChanges, self.turn.active)));
        self.publish_transformations(io, &mut events)
    }

    /// 731.2.
    pub(super) fn let_time_pass(&mut self, io: Io) -> Flow {
        match self.team(self.turn.previous).map(|player| self.seat(player).spells_last_turn).max().unwrap_or(0) {
            0 => self.set_daytime(io, Daytime::Night, None),
            1 => Ok(()),
            _ => self.set_daytime(io, Daytime::Day, None),
        }
    }

    /// 702.145c, d, f and g, which hold at all times.
    pub(super) fn keep_time(&mut self, io: Io) -> Flow {
        if !self.index.ever_has.contains(Has::TIMEBOUND) {
            return Ok(());
        }
        let any_has = |keyword| self.battlefield.iter().any(|&id| self.chars(id).has(keyword));
        match self.daytime {
            None if any_has(Keyword::Daybound) => self.set_daytime(io, Daytime::Day, None),
            None if any_has(Keyword::Nightbound) => self.set_daytime(io, Daytime::Night, None),
            None => Ok(()),
            Some(_) => match &mut self.transform_with_the_time()[..] {
                [] => Ok(()),
                events => self.publish_transformations(io, events),
            },
        }
    }

    fn transform_with_the_time(&mut self) -> Vec<Happening> {
        let (keyword, face) =
            if self.daytime == Some(Daytime::Night) { (Keyword::Daybound, 0) } else { (Keyword::Nightbound, 1) };
        let due = self.battlefield.iter().filter(|&&id| self[id].face == face && self.chars(id).has(keyword));
        let mut due: Vec<Ref> = due.map(|&id| self.refer(id)).collect();
        due.retain(|&what| self[what.id].card.is_double_faced() && self.transform(what, None));
        due.into_iter().map(|what| Happening::new(On::Transforms, self[what.id].controller, what)).collect()
    }
}
