//! What changes how spells are cast: costs, timing and zones.

use crate::grammar::build::*;
use crate::grammar::nouns::Description;
use crate::grammar::parser::Parser;

impl Parser<'_> {
    /// "Costs {1} less to cast for each ...", for the events of a pattern.
    fn cost_difference(&mut self, on: Pattern) -> Option<Continuous> {
        self.expect("cost|costs")?;
        let mana = self.mana_cost()?;
        let make = self.pick::<fn(_, _, _) -> _>(&[("less", Rule::CostsLess), ("more", Rule::CostsMore)])?;
        self.expect(if on.on == On::Casts { "to cast" } else { "to activate" })?;
        let (mana, factor) = match mana.x {
            0 => (mana, self.for_each(ONE)),
            1 if mana.mana_value() == 0 => (ManaCost::generic(1), self.x()?),
            _ => return None,
        };
        Some(Continuous::Rule(make(on, mana, factor)))
    }

    /// "This spell costs {2} less to cast if ...", "This spell can't be countered".
    pub(super) fn own_cost_change(&mut self) -> Option<Vec<Static>> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        require(self.this()?.select == Select::This)?;
        if self.eat("can't be countered") {
            let (zones, condition) = (Zone::Stack.into(), leading.unwrap_or_default());
            return Some(vec![Static { zones, condition, ..forbid(event(On::Countered, THIS)).into() }]);
        }
        let effect = if self.eat("has flash") {
            Continuous::Rule(Rule::AsThoughFlash(event(On::Casts, THIS)))
        } else {
            self.cost_difference(event(On::Casts, THIS))?
        };
        Some(vec![Static { condition: leading.unwrap_or_default(), ..effect.into() }])
    }

    /// "Creature spells you cast cost {1} less to cast".
    pub(super) fn cost_change(&mut self) -> Option<Vec<Continuous>> {
        if let Some(source) = self.after("activated abilities of", Self::related_thing) {
            return Some(vec![self.cost_difference(event(On::Activates, source))?]);
        }
        if self.eat("equip abilities you activate") || self.eat("equip costs you pay") {
            let equip = Pattern {
                other: Filter::Ability(AbilityClass::Keyword(Keyword::Equip)),
                ..player_event(On::Activates, Filter::You)
            };
            return Some(vec![self.cost_difference(equip)?]);
        }
        let first = self.eat("the first");
        self.eat("each");
        let kinds = self.list("and", |p| p.description().filter(|kind| kind.implied == Some(Zone::Stack)))?;
        let mut spells =
            Description { filter: or(kinds.iter().map(|kind| kind.filter.clone())), ..kinds.first()?.clone() };
        let player = self.attempt(|p| p.player_filter().filter(|_| p.eat("cast|casts"))).unwrap_or_default();
        self.qualifiers(&mut spells);
        let mut on = Pattern { player, ..event(On::Casts, spells.filter) };
        if first {
            require(on.player == Filter::You && self.eat("each turn"))?;
            on.only = !happened(on.clone());
        }
        self.early_duration();
        if on.player == Filter::Player {
            self.mention(
                Select::EventPlayer,
                crate::grammar::nouns::Noun::player(),
                crate::grammar::words::Number::One,
            );
        }
        let read_event = self.scope.read_event;
        self.cost_difference(on).map(|effect| vec![effect]).inspect(|_| self.scope.read_event = read_event)
    }

    /// "You may cast creature spells as though they had flash", "You may play lands from your graveyard".
    pub(super) fn casting_rule(&mut self) -> Option<Vec<Continuous>> {
        if let Some(spells) = self.attempt(|p| {
            p.party().filter(|party| party.particular.is_none() && party.described.noun.spell && p.eat("can't be cast"))
        }) {
            return Some(vec![forbid(event(On::Casts, spells.bare()))]);
        }
        let in_your_turns = self.eat("once during each of your turns ,");
        let once_each_turn = in_your_turns || self.eat("once each turn ,");
        let who = and([Filter::You, if in_your_turns { Filter::Status(Status::Active) } else { Filter::Any }]);
        self.expect("you may")?;
        if self.scope.is_static && !once_each_turn && self.source.exiles && self.eat("play cards exiled with") {
            require(self.this()?.select == Select::This && !self.scope.quoted)?;
            let permission =
                Permission { who, what: Filter::Is(Select::ExiledWith), lands: true, ..Permission::default() };
            return Some(vec![Continuous::Rule(Rule::MayPlay(permission))]);
        }
        self.scope.playing = true;
        let kinds = self.list("and|or", |p| {
            let lands = p.pick(&[("play", true), ("cast", false)])?;
            if p.attempt(|p| p.this().filter(|this| this.select == Select::This)).is_some() {
                return Some((lands, THIS));
            }
            let kind = p.party().filter(|party| party.at_least.is_none() && party.particular.is_none())?;
            require(if lands {
                kind.described.noun.types == Type::Land.into()
            } else {
                kind.described.implied == Some(Zone::Stack)
            })?;
            Some((lands, if lands { kind.bare() } else { and([kind.bare(), !Filter::Type(Type::Land)]) }))
        });
        self.scope.playing = false;
        let kinds = kinds?;
        let (lands, what) = (kinds.iter().any(|(lands, _)| *lands), or(kinds.into_iter().map(|(_, filter)| filter)));
        let own = what == and([THIS]);
        self.early_duration();
        if !lands && !once_each_turn && self.eat("as though it|they had flash") {
            return Some(vec![Continuous::Rule(Rule::AsThoughFlash(Pattern {
                player: Filter::You,
                ..event(On::Casts, what)
            }))]);
        }
        self.expect("from")?;
        let places = self.list("or", |p| {
            if p.eat("the top of your library") {
                return Some(Filter::Is(top(Select::You, ONE)));
            }
            let (zone, owner) = p.zone()?;
            if own {
                p.scope.own_zone = Some(zone);
            }
            Some(cards_in(zone, owner))
        });
        let place = or(places.filter(|places| !own || places.len() == 1)?);
        self.early_duration();
        let cost = self.eat("without paying its|their mana cost|costs").then(Cost::new);
        let permission =
            Permission { terms: Terms::default(), who, what: and([place, what]), lands, cost, once_each_turn };
        Some(vec![Continuous::Rule(Rule::MayPlay(permission))])
    }

    /// The sentences that say how this card itself is cast.
    pub fn casting_ability(&mut self) -> Option<AbilityKind> {
        if self.eat("as an additional cost to cast this spell ,") {
            let kind = if self.eat("you may") { CastingKind::Optional } else { CastingKind::Required };
            self.scope.has_x = true;
            let cost = self.cost();
            self.scope.has_x = self.source.has_x;
            return Some(CastingCost { kind, cost: cost?, ..CastingCost::default() }.into());
        }
        if self.eat("if this card is in your opening hand , you may begin the game with it on the battlefield") {
            return Some(AbilityKind::OpeningHand);
        }
        if self.eat("you may reveal this card from your opening hand . if you do , at the beginning of") {
            let whose = self.pick(&[("the first", Filter::Any), ("your first", Filter::You)])?;
            let step = self.pick(&[("upkeep ,", Step::Upkeep), ("main phase of? the? game? ,", Step::Main1)])?;
            let length = self.rest().len();
            let body = self.nested(length, Self::body)?;
            let later = Triggered { on: vec![player_event(On::Begins(step), whose)], body, ..Triggered::default() };
            let reveal = sequence([Effect::Reveal(Select::This), Effect::Delayed(Box::new(later), None, true)]);
            return Some(AbilityKind::OpeningReveal(may(Select::You, reveal)));
        }
        if self.eat("cast this spell only") {
            return self.restrictions().map(AbilityKind::CastOnly);
        }
        let start = self.notes.len();
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        self.expect("you may")?;
        let free = self.eat("cast this spell without paying its mana cost");
        let cost = if free {
            Cost::new()
        } else {
            self.cost().filter(|_| self.eat("rather than pay this spell 's mana cost"))?
        };
        let condition = leading.or_else(|| self.after("if", Self::condition)).unwrap_or_default();
        self.notes.truncate(start);
        Some(CastingCost { kind: CastingKind::Alternative, cost, condition }.into())
    }

    /// "During your turn and only if ...".
    pub fn restrictions(&mut self) -> Option<Condition> {
        let mut all = vec![self.restriction_of_use()?];
        all.extend(self.after("and only", Self::restriction_of_use));
        Some(both(all))
    }

    pub fn restriction_of_use(&mut self) -> Option<Condition> {
        let timing = self.pick(&[
            ("during combat before blockers are declared", (Step::BeginCombat, Step::DeclareAttackers)),
            ("during combat after blockers are declared", (Step::DeclareBlockers, Step::EndCombat)),
        ]);
        let timing = timing.map(|(first, last)| Condition::During(first, last));
        timing.or_else(|| self.after("if", |p| p.aside(Self::condition))).or_else(|| self.after("during", Self::period))
    }
}
