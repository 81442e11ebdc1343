//! Permission to play cards at other times, from other zones or for other costs.

use crate::build::*;
use crate::parser::{Context, Parser, WorksIn};
use crate::words::Number;

impl Parser<'_> {
    /// "You may cast creature spells as though they had flash", "You may play lands from your graveyard".
    pub(super) fn casting_rule(&mut self) -> Option<Vec<Continuous>> {
        if let Some(spells) = self.attempt(|p| {
            p.participant().filter(|it| it.particular.is_none() && it.described.noun.spell && p.eat("can't be cast"))
        }) {
            return Some(vec![forbid(event(On::Casts, spells.bare()))]);
        }
        if let Some(permissions) = self.after("you may", Self::permission_for_each_type) {
            return Some(permissions);
        }
        let in_your_turns = self.eat("once during each of your turns ,");
        let once_each_turn = in_your_turns || self.eat("once each turn ,");
        let who = and([Filter::You, if in_your_turns { Filter::Status(Status::Active) } else { Filter::Any }]);
        let anyone = !once_each_turn && self.eat("any player may");
        require(anyone || self.eat("you may"))?;
        if !once_each_turn && !anyone && self.source.exiles && self.sees("play|cast cards exiled with") {
            let lands = self.says_rather_than("play cards exiled with", "cast cards exiled with")?;
            require(self.this()?.select == Select::This && !self.context.is_quoted())?;
            let (what, cost) = (Filter::Is(Select::ExiledWith), self.stated_cost());
            let permission = Permission { who, what, lands, cost, terms: self.terms(), ..Permission::default() };
            return self.context.is_static().then(|| vec![Continuous::Rule(Rule::MayPlay(permission))]);
        }
        if let Some(kind) = self.after("cast the first", |p| {
            p.description().filter(|it| it.noun.spell && p.eat("you cast each turn as though it had flash"))
        }) {
            let on = Pattern { player: Filter::You, ..event(On::Casts, kind.filter) };
            let rule = Rule::AsThoughFlash(Pattern { only: !happened(on.clone()), ..on });
            return (!anyone && !once_each_turn).then(|| vec![Continuous::Rule(rule)]);
        }
        if !anyone && self.eat("play the top card of your library") {
            let what = Filter::Is(top(Select::You, ONE));
            let permission = Permission { who, what, lands: true, once_each_turn, ..Permission::default() };
            return self.context.is_static().then(|| vec![Continuous::Rule(Rule::MayPlay(permission))]);
        }
        if self.context.is_static()
            && !anyone
            && let Some(cards) = self.after("play", |p| {
                p.description()
                    .filter(|it| it.placed && it.noun.card && it.noun.types.is_empty() && it.number == Number::Many)
            })
        {
            let permission = Permission {
                who,
                what: cards.filter,
                lands: true,
                cost: self.stated_cost(),
                once_each_turn,
                terms: self.terms(),
                ..Permission::default()
            };
            return Some(vec![Continuous::Rule(Rule::MayPlay(permission))]);
        }
        let (mut is_single, mut place_of_lands) = (false, None);
        let mut play = |p: &mut Self| {
            let lands = p.says_rather_than("play", "cast")?;
            if p.attempt(|p| p.this().filter(|this| this.select == Select::This)).is_some() {
                return Some((lands, THIS));
            }
            let kind = p.participant().filter(|it| it.at_least.is_none() && it.particular.is_none())?;
            if lands && kind.bare() == Filter::Card {
                return Some((lands, Filter::Any));
            }
            require(if lands {
                kind.described.noun.types == Type::Land.into()
            } else {
                kind.described.implied == Some(Zone::Stack)
            })?;
            is_single |= kind.described.number == Number::One;
            if lands && let Some((zone, owner)) = p.after("from", |p| p.zone().filter(|_| p.sees("or cast"))) {
                place_of_lands = Some(cards_in(zone, owner));
            }
            Some((lands, if lands { kind.bare() } else { and([kind.bare(), !Filter::Type(Type::Land)]) }))
        };
        let kinds = self.within(Context { playing: true, ..self.context }, |p| p.list("and|or", &mut play))?;
        let kinds_named = kinds.len();
        let (lands, what) = (kinds.iter().any(|(lands, _)| *lands), or(kinds.into_iter().map(|(_, filter)| filter)));
        let own = what == and([THIS]);
        self.early_duration();
        if !lands && !once_each_turn && self.eat("as though it|they had flash") {
            return Some(vec![Continuous::Rule(Rule::AsThoughFlash(Pattern {
                player: if anyone { Filter::Any } else { Filter::You },
                ..event(On::Casts, what)
            }))]);
        }
        require(!anyone)?;
        if !self.eat("from") {
            let cost = self.stated_cost().filter(|cost| !lands && !own && !cost.contains(&CostPart::OwnManaCost))?;
            require(self.context.is_static())?;
            return Some(vec![Continuous::Rule(Rule::Alternative(AlternativeCost {
                who,
                what,
                cost,
                once_each_turn,
            }))]);
        }
        let places = self.list("or", |p| {
            if p.eat("among those cards") {
                return p.refer(|m| m.select == Some(Select::ExiledWith))?.filter();
            }
            if p.sees("among") {
                p.cursor.at -= 1;
                return p.among_cards().map(|cards| cards.filter);
            }
            if p.eat("the top of your library") {
                return Some(Filter::Is(top(Select::You, ONE)));
            }
            p.eat("from");
            let (zone, owner) = p.zone()?;
            if own {
                p.found.works_in =
                    if p.found.works_in == WorksIn::Unsaid { WorksIn::Only(zone) } else { WorksIn::EveryZone };
            }
            Some(cards_in(zone, owner))
        });
        let place = or(places?);
        require(place_of_lands.is_none_or(|it| it == place))?;
        let test = self.first(&[Self::with_qualifier, |p| {
            p.after("if it", |p| require(p.sees("shares")).and_then(|()| p.relative_clause()))
        }]);
        require(test.is_none() || !lands)?;
        let what = and([what].into_iter().chain(test));
        self.early_duration();
        let cost = self.stated_cost();
        // An effect's leave for "a spell" is used up by it, which only a leave for this turn can say.
        let is_used_up = is_single && !self.context.is_static();
        require(!is_used_up || (kinds_named == 1 && (self.sentence_had("turn") || self.sees("this turn"))))?;
        let once_each_turn = once_each_turn || is_used_up;
        let (terms, rider) =
            (self.terms(), self.rider_of_permission(if own { &Select::This } else { &Select::Candidate }));
        let permission =
            Permission { who, what: and([place, what]), lands, cost, once_each_turn, most: None, terms, rider };
        Some(vec![Continuous::Rule(Rule::MayPlay(permission))])
    }

    /// "Play a land and cast a permanent spell of each permanent type from your graveyard", once in each of some turns.
    fn permission_for_each_type(&mut self) -> Option<Vec<Continuous>> {
        let with_land = self.eat("play a land and");
        self.expect("cast a permanent spell of each permanent type from")?;
        let (zone, owner) = self.zone().filter(|_| self.context.is_static() && self.sentence_had("turns"))?;
        let permission = |kind: Type| {
            let lands = kind == Type::Land;
            let spell = if lands { Filter::Any } else { !Filter::Type(Type::Land) };
            Continuous::Rule(Rule::MayPlay(Permission {
                who: Filter::You,
                what: and([cards_in(zone, owner.clone()), Filter::Type(kind), spell]),
                lands,
                once_each_turn: true,
                ..Permission::default()
            }))
        };
        Some(Types::PERMANENT.iter().filter(|kind| with_land || *kind != Type::Land).map(permission).collect())
    }
}
