//! What has happened this turn, as it is counted: "cards put into your graveyard", "who drew two or more cards".

use super::Participant;
use crate::build::*;
use crate::nouns::{Description, Noun};
use crate::parser::{Context, Parser};
use crate::words::Number;

/// How many such events there have been. A creature that attacks in two combats is still one creature.
fn tally(pattern: Pattern, least: i32) -> Value {
    match pattern.on {
        On::Attacks if least > 1 => Value::Count(Select::Earlier(Box::new(pattern))),
        _ => Value::Times(Box::new(pattern)),
    }
}

/// There have been so many of the events. If they are those of "an opponent", all must be of the same one.
pub fn happened_often(mut patterns: Vec<Pattern>, least: i32) -> Option<Condition> {
    let enough = |all: Vec<Pattern>| at_least(sum(all.into_iter().map(|it| tally(it, least)).collect()), least);
    let who = patterns.first()?.player.clone();
    // "Their library": the filters on an earlier event cannot ask for that event's player.
    let is_theirs = |it: &Pattern| it.on == On::Searches && it.subject == Filter::Is(Select::EventPlayer);
    let is_one_player = patterns.iter().all(|it| matches!(it.player, Filter::You | Filter::Any | Filter::Is(_)));
    let name_owners = |patterns: &mut [Pattern]| {
        patterns.iter_mut().filter(|it| is_theirs(it)).for_each(|it| it.subject = it.player.clone());
    };
    if is_one_player || (least == 1 && !patterns.iter().any(is_theirs)) {
        name_owners(&mut patterns);
        return Some(enough(patterns));
    }
    require(matches!(who, Filter::Opponent | Filter::Player) && patterns.iter().all(|it| it.player == who))?;
    patterns.iter_mut().for_each(|it| it.player = Filter::Is(Select::Candidate));
    name_owners(&mut patterns);
    Some(Condition::Exists(and([who, such_that(enough(patterns))])))
}

impl Parser<'_> {
    fn looking_back<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.within(Context { looking_back: true, ..self.context }, |p| p.aside(rule))
    }

    /// What follows a description of objects that have changed zones: "that left the battlefield".
    pub fn earlier_move(&mut self, described: Description) -> Option<Pattern> {
        let subject = Participant { described, particular: None, at_least: None };
        self.eat("that");
        self.looking_back(|p| p.zone_change(&subject)).map(|happening| happening.pattern)
    }

    /// What follows "who": "drew two or more cards this turn", "was dealt damage by an Ox this turn".
    pub fn history_of_player(&mut self) -> Option<Filter> {
        if self.sees("was|were dealt") {
            self.advance(1);
            return self.history();
        }
        let player = Filter::Is(Select::Candidate);
        let (patterns, least) = if let Some(lands) = self.after("had", Self::participant) {
            if self.eat("put into their graveyard from anywhere") {
                let buried = event(
                    On::Moves { from: Zones::EMPTY, to: Zone::Graveyard.into() },
                    and([lands.bare(), owned_by(player)]),
                );
                return self
                    .expect("this turn")
                    .and(happened_often(vec![buried], lands.at_least.unwrap_or(1)))
                    .map(such_that);
            }
            self.expect("enter the? battlefield? under their control")?;
            (vec![Pattern { player, ..event(enters(), lands.bare()) }], lands.at_least)
        } else {
            let described =
                Description { filter: player, noun: Noun::player(), placed: true, ..Description::default() };
            let subject = Participant { described, particular: None, at_least: None };
            self.eat("has|have");
            let happenings = self.looking_back(|p| p.player_verb(&subject))?;
            let least = happenings.last()?.object.as_ref().and_then(|(object, _)| object.at_least);
            (happenings.into_iter().map(|happening| happening.pattern).collect(), least)
        };
        self.expect("this turn").and(happened_often(patterns, least.unwrap_or(1))).map(such_that)
    }

    /// "An opponent was dealt 7 or more damage", "red sources you controlled dealt 4 or more damage".
    pub fn damage_so_far(&mut self) -> Option<Condition> {
        let total = |p: &mut Self, parties: Pattern| {
            let (compare, bound) = p.how_many()?;
            let on = On::Damage { combat: p.damage_kind()? };
            Some(Condition::Compare(Value::Total(Box::new(Pattern { on, ..parties })), compare, bound))
        };
        if let Some(player) = self.attempt(|p| p.player_filter().filter(|_| p.eat("was|were dealt"))) {
            let enough = total(self, Pattern { subject: Filter::Is(Select::Candidate), ..Pattern::default() })?;
            return Some(Condition::Exists(and([Filter::Player, player, such_that(enough)])));
        }
        if let Some(source) = self.attempt(|p| p.named_object()?.filter().filter(|_| p.eat("has dealt"))) {
            let (compare, bound) = self.how_many()?;
            let on = On::Damage { combat: self.damage_kind()? };
            let pattern = Pattern {
                other: source,
                ..event(on, self.after("to", Self::participant).map_or(Filter::Any, |it| it.located()))
            };
            return Some(Condition::Compare(Value::Total(Box::new(pattern)), compare, bound));
        }
        if let Some((compare, bound)) = self.attempt(Self::how_many) {
            let kind = self.description().filter(|_| self.eat("you controlled dealt"))?.filter;
            let size = self.attempt(Self::how_many);
            let dealt =
                Pattern { other: kind, ..player_event(On::Damage { combat: self.damage_kind()? }, Filter::You) };
            let sources = Select::EarlierOthers(Box::new(dealt.clone()));
            let Some(size) = size else { return Some(Condition::Compare(Value::Count(sources), compare, bound)) };
            require((compare, bound, size.0) == (Compare::AtLeast, ONE, Compare::AtLeast))?;
            let total = Value::Total(Box::new(Pattern { other: Filter::Is(Select::Candidate), ..dealt }));
            return Some(Condition::Compare(Value::Most(sources, Box::new(total)), size.0, size.1));
        }
        let sources = self.description().filter(|it| it.number != Number::One)?.anywhere();
        self.expect("you controlled dealt")?;
        total(self, Pattern { other: sources, player: Filter::You, ..Pattern::default() })
    }
}
