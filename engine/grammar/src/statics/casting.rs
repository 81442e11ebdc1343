//! What changes how spells are cast: costs, timing and zones.

use crate::build::*;
use crate::keywords::{is_activated, with_variants, works_on_the_stack};
use crate::nouns::{Description, Determiner, Noun};
use crate::parser::{Parser, SourceOfX};
use crate::words::Number;

impl Parser<'_> {
    /// "Costs {1} less to cast for each ...", for the events of a pattern.
    fn cost_difference(&mut self, on: Pattern) -> Option<Continuous> {
        self.expect("cost|costs")?;
        if let Some(life) =
            self.after("an additional", |p| p.cardinal().filter(|_| on.on == On::Casts && p.eat("life to cast")))
        {
            return Some(Continuous::Rule(Rule::Tax(on, vec![CostPart::Life(Value::N(life))])));
        }
        let mana = self.mana_cost()?;
        let make = self.pick::<fn(_, _, _) -> _>(&[("less", Rule::CostsLess), ("more", Rule::CostsMore)])?;
        require(self.eat(if on.on == On::Casts { "to cast" } else { "to activate" }) || self.sentence_had("pay"))?;
        let mut on = on;
        if self.eat("except during its controller 's turn") {
            on.player = and([on.player, !Filter::Status(Status::Active)]);
        }
        let (mana, factor) = match mana.x {
            0 => (mana, self.for_each(ONE)),
            1 if mana.mana_value() == 0 => (ManaCost::generic(1), self.x()?),
            _ => return None,
        };
        Some(Continuous::Rule(match make(on, mana, factor) {
            Rule::CostsLess(on, mana, factor)
                if mana.pips.is_empty()
                    && let Some(least) = self.next_sentence(Self::floor) =>
            {
                Rule::CostsLessDownTo { on, by: times(Value::N(mana.generic.try_into().ok()?), factor), least }
            }
            Rule::CostsLess(on, mana, Value::N(1))
                if mana.generic == 0
                    && self
                        .next_sentence(|p| p.expect("this effect reduces only the amount of colored mana you pay"))
                        .is_some() =>
            {
                Rule::CostsLessColored(on, mana)
            }
            rule => rule,
        }))
    }

    /// "This effect can't reduce the mana in that cost to less than one mana".
    fn floor(&mut self) -> Option<u8> {
        self.expect("this effect can't reduce the mana in that ability? 's? activation? cost to less than")?;
        self.small_number().filter(|_| self.eat("mana"))
    }

    /// "Each spell that would cost less than three mana to cast costs three mana to cast".
    fn least_cost(&mut self) -> Option<Continuous> {
        let least = self.after("each spell that would cost less than", Self::small_number)?;
        require(self.after("mana to cast costs", Self::small_number)? == least && self.eat("mana to cast"))?;
        Some(Continuous::Rule(Rule::CostsAtLeast(event(On::Casts, Filter::Any), least)))
    }

    /// "This spell costs {2} less to cast if ...", "This spell can't be countered".
    pub(super) fn own_cost_change(&mut self) -> Option<Vec<Static>> {
        let leading = self.leading_condition();
        if let Some(condition) = leading.clone().filter(|_| self.eat("you may cast this spell as though it had flash"))
        {
            return Some(vec![Static {
                condition,
                ..Continuous::Rule(Rule::AsThoughFlash(event(On::Casts, THIS))).into()
            }]);
        }
        require(self.this()?.select == Select::This)?;
        if let Some(on) = self.pick(&[("can't be countered", On::Countered), ("can't be copied", On::Copies)]) {
            let (zones, condition) = (Zone::Stack.into(), leading.unwrap_or_default());
            let is_sure = self.source.is_spell() && self.eat("and the damage can't be prevented");
            let sure = is_sure.then(|| Pattern { other: THIS, ..event(On::Prevented { combat: None }, Filter::Any) });
            let ban = |on| Static { zones, condition: condition.clone(), ..forbid(on).into() };
            return Some([event(on, THIS)].into_iter().chain(sure).map(ban).collect());
        }
        if self.eat("has flash") {
            // The first lets it be cast early, and the second is what others see of it on the stack.
            let early = Continuous::Rule(Rule::AsThoughFlash(event(On::Casts, THIS)));
            let shown = Continuous::Modify(Select::This, vec![Change::Grant(keyword(Keyword::Flash))]);
            let condition = leading.unwrap_or_default();
            let shown = Static { zones: Zone::Stack.into(), condition: condition.clone(), ..shown.into() };
            return Some(vec![Static { condition, ..early.into() }, shown]);
        }
        let effect = self.cost_difference(event(On::Casts, THIS))?;
        if leading.is_none()
            && (self.sentence_has("and") || self.line_has(". it also costs"))
            && let Some(pair) = self.attempt(|p| p.two_reductions(&effect))
        {
            return Some(pair);
        }
        Some(vec![Static { condition: leading.unwrap_or_default(), ..effect.into() }])
    }

    /// "If you control an Ox and {1} less to cast if you control a Crab", after the first of the two reductions.
    fn two_reductions(&mut self, first: &Continuous) -> Option<Vec<Static>> {
        let condition = self.after("if", Self::condition).filter(|_| self.eat_any(&["and", ". it also costs"]))?;
        let mana = self.mana_cost().filter(|mana| mana.x == 0 && self.eat("less to cast if"))?;
        let second = Continuous::Rule(Rule::CostsLess(event(On::Casts, THIS), mana, ONE));
        Some(vec![
            Static { condition, ..first.clone().into() },
            Static { condition: self.condition()?, ..second.into() },
        ])
    }

    /// The end of "Creature spells you cast have convoke", or "can't be countered".
    fn property_of_spells(&mut self, kind: &Filter) -> Option<Continuous> {
        let spells = and([Filter::In(Zone::Stack), Filter::WasCast(None), controlled_by(Filter::You), kind.clone()]);
        if self.eat("can't be countered") {
            return Some(forbid(event(On::Countered, spells)));
        }
        let abilities = self.after("have|has", Self::granted_abilities).filter(|all| {
            self.context.is_static() && all.iter().all(|it| it.keyword.is_some_and(works_on_the_stack))
        })?;
        Some(Continuous::Modify(all(spells), abilities.into_iter().map(Change::Grant).collect()))
    }

    /// The name of a keyword that is an activated ability, as a test of abilities.
    pub fn keyword_ability_class(&mut self) -> Option<Filter> {
        if self.eat("loyalty") {
            return Some(Filter::Ability(AbilityClass::Loyalty));
        }
        let keyword = self.keyword_name().filter(|keyword| is_activated(*keyword))?;
        Some(or(with_variants(keyword).map(|keyword| Filter::Ability(AbilityClass::Keyword(keyword)))))
    }

    /// "Equip abilities you activate that target this creature", "exhaust abilities of other permanents".
    fn keyword_activations(&mut self) -> Option<Pattern> {
        let class = self.keyword_ability_class()?;
        let player = self.pick(&[
            ("abilities you activate", Filter::You),
            ("costs you pay", Filter::You),
            ("abilities", Filter::Any),
        ])?;
        let source = self.after("of", Self::related_thing).unwrap_or_default();
        let aim = self.after("that", Self::relative_clause).unwrap_or_default();
        Some(Pattern { other: and([class, aim]), player, ..event(On::Activates, source) })
    }

    /// "Dash costs you pay". These costs take the place of the mana cost, so it is the spell's cost that changes.
    fn keyword_castings(&mut self) -> Option<Pattern> {
        let keyword =
            self.keyword_name().filter(|it| matches!(it, Keyword::Blitz | Keyword::Dash | Keyword::Flashback))?;
        let player = self.after("costs", Self::player_filter).filter(|_| self.eat("pay"))?;
        Some(Pattern { player, ..event(On::Casts, Filter::Paid(Way::Keyword(keyword))) })
    }

    /// "Creature spells you cast cost {1} less to cast".
    pub(super) fn cost_change(&mut self) -> Option<Vec<Continuous>> {
        if let Some(source) = self.after("activated abilities of", Self::related_thing) {
            return Some(vec![self.cost_difference(event(On::Activates, source))?]);
        }
        if self.sees("activated abilities cost") && self.eat("activated abilities") {
            let other = if self.sentence_has("unless they're mana abilities") {
                !Filter::Ability(AbilityClass::Mana)
            } else {
                Filter::Any
            };
            let change = self.cost_difference(Pattern { other, ..event(On::Activates, Filter::Any) })?;
            self.eat("unless they're mana abilities");
            return Some(vec![change]);
        }
        if let Some(rule) = self.attempt(Self::least_cost) {
            return Some(vec![rule]);
        }
        if let Some(source) =
            self.attempt(|p| p.named_object().filter(|_| p.eat("'s activated abilities") && p.sees("cost")))
        {
            return Some(vec![self.cost_difference(event(On::Activates, source.filter()?))?]);
        }
        if let Some(player) = self.after("abilities", |p| p.player_filter().filter(|_| p.eat("activate"))) {
            let spared = "unless they're mana abilities";
            let spares_mana = self.eat("that aren't mana abilities") || self.sentence_has(spared);
            let class = spares_mana.then(|| !Filter::Ability(AbilityClass::Mana));
            let other = and(class.into_iter().chain(self.after("that", Self::relative_clause)));
            let change = self.cost_difference(Pattern { other, ..player_event(On::Activates, player) })?;
            self.eat(spared);
            return Some(vec![change]);
        }
        if let Some(on) = self.attempt(|p| {
            let source = p.this().filter(|_| p.eat("'s"))?.filter()?;
            let other = p.keyword_ability_class().filter(|_| p.eat("ability|abilities"))?;
            Some(Pattern { other, ..event(On::Activates, source) })
        }) {
            let mut change = self.cost_difference(on)?;
            if let Continuous::Rule(Rule::CostsLess(on, ..)) = &mut change
                && let Some(aim) =
                    self.after("if it", |p| require(p.sees("targets")).and_then(|()| p.relative_clause()))
            {
                on.other = and([on.other.clone(), aim]);
            }
            return Some(vec![change]);
        }
        if let Some(on) = self.first(&[Self::keyword_activations, Self::keyword_castings]) {
            return Some(vec![self.cost_difference(on)?]);
        }
        let nth = self.after("the", Self::ordinal);
        let determiner = if self.eat("each") { Determiner::Each } else { Determiner::Plain };
        let kinds =
            self.list("and", |p| p.description_after(determiner).filter(|kind| kind.implied == Some(Zone::Stack)))?;
        let mut spells =
            Description { filter: or(kinds.iter().map(|kind| kind.filter.clone())), ..kinds.first()?.clone() };
        let player = self.attempt(|p| p.player_filter().filter(|_| p.eat("cast|casts"))).unwrap_or_default();
        if player == Filter::You && self.eat("but don't own") {
            spells.narrow(!owned_by(Filter::You));
        }
        self.qualifiers(&mut spells);
        let mut on = Pattern { player, ..event(On::Casts, spells.filter) };
        if let Some(nth) = nth {
            require(on.player == Filter::You && (self.eat("each turn") || self.sees("during each of your turns")))?;
            on.only = match nth {
                1 => !happened(on.clone()),
                _ => Condition::Compare(Value::Times(Box::new(on.clone())), Compare::Equal, Value::N(nth - 1)),
            };
        }
        if let Some(period) = self.after("during", Self::period) {
            on.only = both([on.only, period]);
        }
        self.early_duration();
        if let Some(offer) = self.attempt(|p| p.offered_keyword(&on)) {
            return Some(vec![offer]);
        }
        if on.only == Condition::Always
            && on.player == Filter::You
            && let Some(effect) = self.attempt(|p| p.property_of_spells(&on.subject))
        {
            return Some(vec![effect]);
        }
        if nth == Some(1) && self.sees("has") {
            // It stays the first once it has been cast, so later spells do not count.
            let own_casting = event(On::Casts, Filter::Is(Select::Candidate));
            let earlier = Pattern {
                player: Filter::You,
                only: !at_least(Value::TimesBefore(Box::new(own_casting)), 1),
                ..event(On::Casts, and([on.subject.clone(), !Filter::Is(Select::Candidate)]))
            };
            require(!self.sees("has rebound") && !self.sentence_had("during"))?;
            return Some(vec![self.property_of_spells(&and([on.subject, such_that(!happened(earlier))]))?]);
        }
        if on.player == Filter::Any && self.sentence_has("its controller controls") {
            self.mention(Select::Subject, spells.noun, Number::One);
        }
        if on.player == Filter::Player {
            self.mention(Select::EventPlayer, Noun::player(), Number::One);
        }
        let read_event = self.found.read_event;
        let change = self.cost_difference(on.clone())?;
        self.found.read_event = read_event;
        let is_plain = on.only == Condition::Always && on.player == Filter::You;
        let further = self.after("and", |p| require(is_plain).and_then(|()| p.property_of_spells(&on.subject)));
        Some([change].into_iter().chain(further).collect())
    }

    /// The sentences that say how this card itself is cast.
    pub fn casting_ability(&mut self) -> Option<AbilityKind> {
        if self
            .after("as an additional cost to cast", |p| {
                require((p.eat("this spell") || p.own_name().is_some()) && p.eat(","))
            })
            .is_some()
        {
            let kind = if self.eat("you may") { CastingKind::Optional } else { CastingKind::Required };
            self.found.x = SourceOfX::Announced;
            let mut cost = self.cost();
            if let Some(cost) = &mut cost {
                cost.extend(self.attempt(|p| p.rebate_for_each(&cost.clone())));
            }
            self.found.x = SourceOfX::announced_if(self.source.has_x);
            return Some(CastingCost { kind, cost: cost?, ..CastingCost::default() }.into());
        }
        if self.eat("if this card is in your opening hand , you may begin the game with it on the battlefield") {
            return Some(AbilityKind::OpeningHand);
        }
        if self.eat("any time you could mulligan and this card is in your hand ,") {
            let body = self.nested(self.rest().len(), Self::body)?;
            let [Mode { targets, effect: effect @ Effect::May(..), .. }] = &body.modes[..] else { return None };
            return targets.is_empty().then(|| AbilityKind::BeforeMulligan(effect.clone()));
        }
        if self.eat("you may reveal this card from your opening hand . if you do , at the beginning of") {
            let whose = self.pick(&[("the first", Filter::Any), ("your first", Filter::You)])?;
            let step = self.pick(&[("upkeep ,", Step::Upkeep), ("main phase of? the? game? ,", Step::Main1)])?;
            let length = self.rest().len();
            let body = self.nested(length, Self::body)?;
            let later = Triggered { on: vec![player_event(On::Begins(step), whose)], body, ..Triggered::default() };
            let reveal = sequence([Effect::Reveal(Select::This), next_time(later)]);
            return Some(AbilityKind::OpeningReveal(may(Select::You, reveal)));
        }
        if self
            .after("you can't cast", |p| p.this().filter(|it| it.select == Select::This && p.eat("unless")))
            .is_some()
        {
            return self.aside(Self::condition).map(AbilityKind::CastOnly);
        }
        if let Some(turns) = self.after("you can't cast", |p| {
            require(p.this()?.select == Select::This && p.eat("during your"))?;
            p.list("or", Self::ordinal).filter(|_| p.eat("turn|turns of the game"))
        }) {
            let is_turn =
                |nth| Condition::Compare(Value::Stat(Stat::Turns, Select::You), Compare::Equal, Value::N(nth));
            return Some(AbilityKind::CastOnly(!both([your_turn(), either(turns.into_iter().map(is_turn))])));
        }
        if self.eat("cast this spell only") {
            return self.restrictions().map(AbilityKind::CastOnly);
        }
        let start = self.notes.len();
        let leading = self.leading_condition();
        let announced = self.eat("rather than pay this spell 's mana cost ,");
        self.expect("you may")?;
        let free = !announced && self.eat("cast this spell without paying its mana cost");
        let cost = if free {
            Cost::new()
        } else {
            self.cost().filter(|_| announced || self.eat("rather than pay this spell 's mana cost"))?
        };
        let condition = leading.or_else(|| self.after("if", Self::condition)).unwrap_or_default();
        self.notes.truncate(start);
        Some(CastingCost { kind: CastingKind::Alternative, cost, condition }.into())
    }

    /// "This spell costs {2} less to cast for each card exiled this way", after the cost that takes them.
    fn rebate_for_each(&mut self, cost: &Cost) -> Option<CostPart> {
        let mana =
            self.after(". this spell costs", Self::mana_cost).filter(|it| *it == ManaCost::generic(it.generic))?;
        self.expect("less to cast for each card|permanent|creature|artifact")?;
        require(self.participle()?.select == Select::Paid && self.eat("this way") && cost.len() == 1)?;
        Some(CostPart::Rebate(Rebate::ForEach(mana.generic.try_into().ok()?)))
    }

    /// 601.3c: "You may cast this spell as though it had flash if you pay {2} more to cast it".
    pub fn flash_for_a_price(&mut self) -> Option<Vec<Ability>> {
        require(self.after("you may cast", Self::this)?.select == Select::This && !self.context.is_quoted())?;
        self.expect("as though it had flash if you")?;
        let mana = self.after("pay", |p| p.mana_cost().filter(|mana| mana.x == 0 && p.eat("more")));
        let cost = match mana {
            Some(mana) => vec![CostPart::Mana(mana)],
            None => self.cost().filter(|_| self.eat("as an additional cost"))?,
        };
        require(self.eat("to cast it .?") && self.at_end())?;
        let only = Condition::Is(Select::Subject, Filter::Paid(Way::Additional));
        Some(vec![
            plain(CastingCost { kind: CastingKind::Optional, cost, ..CastingCost::default() }),
            plain(Continuous::Rule(Rule::AsThoughFlash(Pattern { only, ..event(On::Casts, THIS) }))),
        ])
    }

    /// "You may cast this spell as though it had flash", at the price of losing the permanent in the next cleanup step.
    pub fn flash_for_a_turn(&mut self) -> Option<Vec<Ability>> {
        require(self.after("you may cast", Self::this)?.select == Select::This && !self.context.is_quoted())?;
        self.expect("as though it had flash . if you cast it any time a sorcery couldn't have been cast ,")?;
        let cleanup = self.after("the controller of the permanent it becomes sacrifices it", Self::next_step)?;
        require(self.eat(".?") && self.at_end())?;
        let doom = delayed(cleanup, each(controller_of(Select::This), Effect::Sacrifice(Select::This)));
        let on = event(enters(), and([THIS, Filter::CastEarly]));
        Some(vec![
            plain(Continuous::Rule(Rule::AsThoughFlash(event(On::Casts, THIS)))),
            plain(Triggered { at_once: true, ..trigger(on, doom) }),
        ])
    }

    /// "During your turn and only if ...".
    pub fn restrictions(&mut self) -> Option<Condition> {
        let mut all = vec![self.restriction_of_use()?];
        all.extend(self.after("and only", Self::restriction_of_use));
        Some(both(all))
    }

    pub fn restriction_of_use(&mut self) -> Option<Condition> {
        if self.eat("during an opponent 's turn after their upkeep step") {
            let is_theirs = Condition::Exists(and([Filter::Opponent, Filter::Status(Status::Active)]));
            return Some(both([is_theirs, Condition::During(Step::Draw, Step::Cleanup)]));
        }
        if self.eat("before blockers are declared") {
            return Some(until_first(Step::DeclareAttackers));
        }
        if self.eat("before the end of combat step") {
            return Some(until_first(Step::CombatDamage));
        }
        if self.eat("before the combat damage step") {
            return Some(until_first(Step::DeclareBlockers));
        }
        if self.eat("during combat after blockers are declared") {
            // 506.7f: without attackers, that moment never comes.
            let declared =
                Value::TimesSince(Step::BeginCombat, Box::new(event(On::Begins(Step::DeclareBlockers), Filter::Any)));
            return Some(both([Condition::During(Step::DeclareBlockers, Step::EndCombat), at_least(declared, 1)]));
        }
        let timing = self.pick(&[
            ("during combat before blockers are declared", (Step::BeginCombat, Step::DeclareAttackers)),
            ("during the end of combat step", (Step::EndCombat, Step::EndCombat)),
        ]);
        let timing = timing.map(|(first, last)| Condition::During(first, last));
        timing.or_else(|| self.after("if", |p| p.aside(Self::condition))).or_else(|| self.after("during", Self::period))
    }
}
