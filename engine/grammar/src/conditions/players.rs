//! Statements about players: "you control an Island", "an opponent has no cards in hand".

use super::enough;
use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::{Determiner, Noun, Thing};
use crate::parser::{Parser, Setting};
use crate::words::Polarity::{Affirmed, Denied};
use crate::words::{Number, Polarity, card_type};

impl Parser<'_> {
    pub fn player_statement(&mut self) -> Option<Condition> {
        if let Some(condition) = self.attempt(Self::control_as_cast) {
            return Some(condition);
        }
        if self.sees("you're") {
            return self.player_state(&Thing::player(Select::You));
        }
        let states = |p: &mut Self, player: &Thing| {
            let mut states = p.list("and", |p| p.player_state(player))?;
            if states.len() == 1
                && let Some(other) = p.after("or", |p| p.player_state(player))
            {
                return Some(either([states.pop()?, other]));
            }
            Some(both(states))
        };
        let candidate = Thing::player(Select::Candidate);
        let some = [
            ("an|any opponent", (Filter::Opponent, Affirmed)),
            ("a|any player", (Filter::Player, Affirmed)),
            ("no opponent", (Filter::Opponent, Denied)),
            ("no player", (Filter::Player, Denied)),
            ("another player", (and([Filter::Player, !Filter::You]), Affirmed)),
        ];
        if let Some((players, polarity)) = self.pick(&some) {
            let state = self.testing(|p| states(p, &candidate))?;
            self.mention(None, candidate.noun, Number::One);
            return Some(polarity.of(Condition::Exists(and([players, such_that(state)]))));
        }
        if let Some(players) = self.pick(&[("each opponent", Filter::Opponent), ("each player", Filter::Player)]) {
            return Some(!Condition::Exists(and([players, such_that(!self.testing(|p| states(p, &candidate))?)])));
        }
        let start = self.notes.len();
        let player = self.player()?;
        self.close_each(start);
        states(self, &player)
    }

    /// What is said of a player: "controls an Island", "has no cards in hand".
    pub fn player_state(&mut self, player: &Thing) -> Option<Condition> {
        let select = player.select.clone();
        if select == Select::You
            && let Some((compare, bound)) = self.after("have", |p| p.how_many().filter(|_| p.eat("opponents")))
        {
            return Some(Condition::Compare(count(Filter::Opponent), compare, bound));
        }
        let polarity = if self.eat("don't|doesn't") { Denied } else { Affirmed };
        if self.eat("control|controls") {
            return Some(polarity.of(self.controls(&select)?));
        }
        require(player.is_single())?;
        if let Some(cards) = self.after("own|owns a|an", |p| p.aside(Self::description)) {
            return Some(polarity.of(Condition::Exists(and([cards.located()?, owned_by(is(select))]))));
        }
        if let Some(object) = self.after("controlled", Self::named_object) {
            return Some(polarity.of(Condition::Is(object.settled()?, controlled_by(is(select)))));
        }
        if select == Select::You && !self.source.is_spell() && self.eat("didn't cast") {
            let spell = self.named_object()?.settled()?;
            let origin = self.after("from", Self::cast_origin).unwrap_or(Filter::WasCast(None));
            return Some(!Condition::Is(spell, origin));
        }
        if polarity == Affirmed && select == Select::You && self.eat("cast") {
            let spell = self.named_object()?.settled()?;
            let origin = self.after("from", Self::cast_origin).unwrap_or(Filter::WasCast(None));
            // A permanent enters in the phase in which it was cast.
            let is_in_time =
                self.source.is_spell() || self.sees("during your main phase") && self.sentence_had("enters");
            let timing = is_in_time.then(|| self.after("during", Self::period)).flatten();
            return Some(both(
                [Condition::Is(spell, and([origin, Filter::CastBy(Select::You)]))].into_iter().chain(timing),
            ));
        }
        if polarity == Affirmed && self.eat("is|are|you're the monarch") {
            return Some(Condition::Is(select, Filter::Status(Status::Monarch)));
        }
        if polarity == Affirmed && select == Select::Candidate && self.eat("lost life this turn") {
            return Some(happened(player_event(On::LosesLife, is(select))));
        }
        if polarity == Affirmed && self.eat("lost life last turn") {
            return Some(at_least(Value::Stat(Stat::LifeLostLastTurn, select), 1));
        }
        if polarity == Affirmed
            && select == Select::Candidate
            && let Some(spell) = self.after("has cast a|an", Self::description)
        {
            require(spell.implied == Some(Zone::Stack) && self.eat("this turn"))?;
            return Some(happened(Pattern { player: is(select), ..event(On::Casts, spell.filter) }));
        }
        if polarity == Affirmed && self.eat("attacked you during their last turn") {
            return Some(Condition::Is(select, related(Relation::AttackedLastTurn, Filter::You)));
        }
        if polarity == Affirmed && self.eat("is you") {
            return Some(Condition::Is(select, Filter::You));
        }

        if polarity == Affirmed && self.eat("is poisoned") {
            return Some(at_least(counters_on(select, Counter::POISON), 1));
        }
        self.expect("have|has")?;
        self.possessions(select, polarity)
    }

    /// What follows "has": "no cards in hand", "more life than you".
    pub fn possessions(&mut self, select: Select, polarity: Polarity) -> Option<Condition> {
        if let Some(title) =
            self.pick(&[("the city 's blessing", Status::CitysBlessing), ("the initiative", Status::Initiative)])
        {
            return Some(polarity.of(Condition::Is(select, Filter::Status(title))));
        }
        if self.eat("max speed") {
            return Some(polarity.of(at_least(Value::Stat(Stat::Speed, select), 4)));
        }
        let margin = self.margin();
        let more = self.attempt(|p| {
            p.pick(&[("more", Compare::Greater), ("less|fewer", Compare::Less)]).filter(|_| !p.sees("than"))
        });
        let stated = if more.is_none() { Some(self.how_many()?) } else { None };
        if let Some((compare, bound)) = &stated
            && select == Select::You
            && !self.sees("card|cards")
            && let Some(cards) = self.attempt(|p| p.description().filter(|kind| kind.placed && kind.noun.card))
        {
            return Some(polarity.of(enough(cards.filter, *compare, bound.clone())));
        }
        let measure: Box<dyn Fn(Select) -> Value> = if stated.is_some()
            && self.eat("life more than your|their starting life total")
        {
            Box::new(|player| {
                sum(vec![Value::Stat(Stat::Life, player.clone()), negative(Value::Stat(Stat::StartingLife, player))])
            })
        } else if self.eat("life") {
            Box::new(|player| Value::Stat(Stat::Life, player))
        } else if let Some(kind) = self.counter_kind() {
            Box::new(move |player| counters_on(player, kind))
        } else {
            self.expect("card|cards in your|their?")?;
            let zone = self.zone_word()?;
            Box::new(move |player| count(cards_in(zone, is(player))))
        };
        let state = match (more, stated) {
            (Some(compare), _) => self.compared_with_player((compare, margin), &select, measure)?,
            (None, stated) => stated.map(|(compare, bound)| Condition::Compare(measure(select), compare, bound))?,
        };
        Some(polarity.of(state))
    }

    /// The end of "more lands than you".
    fn compared_with_player(
        &mut self,
        (compare, margin): (Compare, i32),
        select: &Select,
        measure: impl Fn(Select) -> Value,
    ) -> Option<Condition> {
        self.expect("than")?;
        let raised = |value| if margin == 0 { value } else { sum(vec![value, Value::N(margin)]) };
        let versus = |other| Condition::Compare(measure(select.clone()), compare, raised(measure(other)));
        if compare == Compare::Greater && self.eat("each other player") {
            let others = all(and([Filter::Player, !is(select.clone())]));
            return Some(Condition::Compare(
                measure(select.clone()),
                compare,
                raised(Value::Most(others, Box::new(measure(Select::Candidate)))),
            ));
        }
        if *select != Select::Candidate
            && let Some(polarity) = self.pick(&[("each opponent", Denied), ("an opponent", Affirmed)])
        {
            // It holds for each opponent if there is none for whom it fails.
            let test = polarity.of(versus(Select::Candidate));
            return Some(polarity.of(Condition::Exists(and([Filter::Opponent, such_that(test)]))));
        }
        let other = self.player().filter(|it| it.is_single() || self.saw("attacking player", 2))?;
        self.eat("do|does");
        Some(versus(other.select))
    }

    fn controls(&mut self, player: &Select) -> Option<Condition> {
        let theirs = |filter: Filter, player: Select| and([filter, controlled_by(is(player))]);
        if let Some(kind) = self.after("a prime number of", Self::description) {
            let number = count(theirs(kind.located()?, player.clone()));
            self.notes.push(Note::Amount(number.clone()));
            return Some(Condition::Prime(number));
        }
        if self.sees("each")
            && let Some(group) = self.aside(Self::thing)
        {
            return Some(!Condition::Exists(and([group.filter()?, !controlled_by(is(player.clone()))])));
        }
        if let Some(best) = self.after("the|a|an", Self::with_the_greatest) {
            return Some(Condition::Exists(theirs(best, player.clone())));
        }
        if let Some(object) = self.attempt(Self::named_object) {
            return Some(Condition::Is(object.settled()?, theirs(ON_BATTLEFIELD, player.clone())));
        }
        if let Some(sign) = self.pick(&[("the most", 1), ("the fewest", -1)]) {
            let kind = self.description()?.located()?;
            require(*player == Select::Candidate && self.sentence_had("each") || self.eat("or is tied for the most"))?;
            let held = |player| times(Value::N(sign), count(theirs(kind.clone(), player)));
            let record = Value::Most(all(Filter::Player), Box::new(held(Select::Candidate)));
            return Some(Condition::Compare(held(player.clone()), Compare::AtLeast, record));
        }
        let margin = self.margin();
        if !self.sees("more|fewer than")
            && let Some(compare) = self.pick(&[("more", Compare::Greater), ("fewer", Compare::Less)])
        {
            let kind = self.description()?.located()?;
            return self.compared_with_player((compare, margin), player, |player| count(theirs(kind.clone(), player)));
        }
        let one = |p: &mut Self| {
            let determiner = p.another();
            let (compare, bound) = if determiner == Determiner::Another {
                (Compare::AtLeast, ONE)
            } else if p.eat("your") {
                require(p.sees("commander")).map(|()| (Compare::AtLeast, ONE))?
            } else {
                p.how_many()?
            };
            let owned = if p.previous_word() == "your" { owned_by(Filter::You) } else { Filter::Any };
            let kind = theirs(and([p.aside(|p| p.other_description(determiner))?.located()?, owned]), player.clone());
            require(
                !p.sees_predicate() || *player == Select::Candidate && p.sentence_had("who") && !p.sentence_had("and"),
            )?;
            if compare == Compare::AtLeast
                && (p.eat("with the same name as one another")
                    || !p.sees("with the same name as") && p.eat("with the same name"))
            {
                let namesakes =
                    count(and([kind.clone(), related(Relation::SharesName, Filter::Is(Select::Candidate))]));
                return Some(Condition::Exists(and([kind, such_that(Condition::Compare(namesakes, compare, bound))])));
            }
            if p.eat("that share a creature type") {
                return Some(Condition::Compare(Value::Commonest(Aspect::CreatureTypes, all(kind)), compare, bound));
            }
            if bound == ONE
                && let Some(aspect) =
                    p.pick(&[("of each basic land type", Aspect::BasicLandTypes), ("of each color", Aspect::Colors)])
            {
                return Some(at_least(Value::Distinct(aspect, all(kind)), 5));
            }
            if (compare, &bound) == (Compare::Equal, &ONE) && p.sees(", that creature") && p.context.is_static() {
                p.mention_obliquely(all(kind.clone()), Noun::permanent(Type::Creature.into()), Number::One);
            }
            Some(match p.pick(&[("with different names", Aspect::Names), ("with different powers", Aspect::Powers)]) {
                Some(aspect) => Condition::Compare(Value::Distinct(aspect, all(kind)), compare, bound),
                None => enough(kind, compare, bound),
            })
        };
        let each_named = |p: &mut Self| {
            let kind = p.take(card_type).filter(|(_, number)| *number == Number::Many && p.eat("named"))?.0;
            let names = p.card_name(&["and"])?;
            let (first, second) = names.split_once(" and ")?;
            let named = |name: &str| {
                Condition::Exists(theirs(
                    and([ON_BATTLEFIELD, Filter::Type(kind), Filter::Named(name.into())]),
                    player.clone(),
                ))
            };
            Some(both([named(first), named(second)]))
        };
        if let Some(total) = self.attempt(each_named).or_else(|| self.attempt(|p| p.total_of(player))) {
            return Some(total);
        }
        let alternatives = self.attempt(|p| p.list("or", one).filter(|list| list.len() > 1));
        alternatives.map(either).or_else(|| self.list("and", one).map(both))
    }

    /// "Creatures with total power 8 or greater".
    fn total_of(&mut self, player: &Select) -> Option<Condition> {
        let kind = and([self.description()?.located()?, controlled_by(is(player.clone()))]);
        let stat = self.after("with total", Self::stat)?;
        let (compare, bound) = self.comparison()?;
        Some(Condition::Compare(Value::Stat(stat, all(kind)), compare, bound))
    }

    /// "Creature with the greatest power or tied for the greatest power".
    fn with_the_greatest(&mut self) -> Option<Filter> {
        let kind = and([ON_BATTLEFIELD, Filter::Type(self.take(card_type)?.0)]);
        let stat = self.after("with the greatest|highest", Self::stat)?;
        require(self.after("or tied for the? greatest|highest", Self::stat)? == stat)?;
        let greatest = Value::Greatest(stat, all(kind.clone()));
        Some(and([kind, such_that(Condition::Compare(Value::Stat(stat, Select::Candidate), Compare::Equal, greatest))]))
    }

    /// By how much "at least four more" goes beyond just "more".
    fn margin(&mut self) -> i32 {
        self.after("at least", |p| p.cardinal().filter(|_| p.sees("more"))).map_or(0, |least| least - 1)
    }

    /// "You controlled a Faerie as you cast this spell", "you revealed a Dragon card or controlled a Dragon as ...".
    fn control_as_cast(&mut self) -> Option<Condition> {
        require(
            self.source.is_spell()
                && self.context.setting == Setting::Plain
                && !self.context.is_quoted()
                && self.eat("you"),
        )?;
        require(
            !self.notes.iter().any(|note| matches!(note, Note::AsCast(_)))
                && !self.line_has("•")
                && !self.sentence_had("•"),
        )?;
        let revealed = self.after("revealed a|an", |p| p.subtype().filter(|_| p.eat("card or")));
        let kind = self.after("controlled a|an", |p| p.aside(Self::description))?.located()?;
        self.expect("as you cast this spell")?;
        self.notes.push(Note::AsCast(Condition::Exists(and([kind, controlled_by(Filter::You)]))));
        let paid = revealed.map(|_| Condition::Is(Select::This, Filter::Paid(Way::Additional)));
        Some(either(paid.into_iter().chain([at_least(Value::Remembered, 1)])))
    }
}
