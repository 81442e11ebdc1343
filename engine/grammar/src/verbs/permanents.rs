//! Verbs that change permanents where they are: tap, counters, attach, control.

use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Parser, Setting, SourceOfX};

impl Parser<'_> {
    fn on_permanents(&mut self, how: &'static str, make: fn(Select) -> Effect) -> Option<Effect> {
        let permanents = self.permanents()?;
        self.act(how, &permanents, None, make)
    }

    pub(super) fn tap(&mut self) -> Option<Effect> {
        if self.eat("or untap") {
            let permanent = self.permanents().filter(Thing::is_single)?.settled()?;
            return Some(Effect::OneOf(self.actor(), vec![Effect::Tap(permanent.clone()), Effect::Untap(permanent)]));
        }
        if self.sees("and goad") {
            return self.and_goad(Effect::Tap);
        }
        let mut permanents = self.permanents()?;
        self.one_for_each(&mut permanents);
        self.act("tapped", &permanents, None, Effect::Tap)
    }

    fn and_goad(&mut self, first: fn(Select) -> Effect) -> Option<Effect> {
        let creatures = self.after("and goad", Self::permanents)?;
        Some(sequence([first(creatures.clone().settled()?), self.goad_these(creatures)?]))
    }

    pub(super) fn untap(&mut self) -> Option<Effect> {
        self.attempt(|p| p.and_goad(Effect::Untap)).or_else(|| self.on_permanents("untapped", Effect::Untap))
    }

    pub(super) fn regenerate(&mut self) -> Option<Effect> {
        // 701.19b: a static ability regenerates at once, which a shield does not.
        require(!self.context.replacing || !self.sentence_had("destroyed"))?;
        self.on_permanents("regenerated", Effect::Regenerate)
    }

    pub(super) fn transform(&mut self) -> Option<Effect> {
        self.on_permanents("transformed", Effect::Transform)
    }

    pub(super) fn turn_over(&mut self) -> Option<Effect> {
        let permanents = self.permanents().filter(|thing| {
            thing.noun.zone == Some(Zone::Battlefield) || thing.noun.zone == Some(Zone::Exile) && self.sees("face up")
        })?;
        if self.eat("face up") {
            return self.act("turned", &permanents, None, Effect::TurnFaceUp);
        }
        self.expect("face down")?;
        let lists = self.eat_any(&[". it 's|is a|an", ". they're", ". they are"]);
        let listed = if lists { Some(Box::new(self.face_down_values()?)) } else { None };
        self.act("turned", &permanents, None, |select| Effect::TurnFaceDown(select, listed))
    }

    /// 708.2: "2/2 Horror creatures", which is all that they are while they stay face down.
    pub(super) fn face_down_values(&mut self) -> Option<Face> {
        let kind = self.kind().filter(|kind| {
            (!kind.subtypes.is_empty() || kind.types.contains(Type::Artifact)) && self.at_sentence_end()
        })?;
        let (Value::N(power), Value::N(toughness)) = kind.size? else { return None };
        Some(Face {
            colors: kind.colors.unwrap_or_default(),
            types: kind.types,
            subtypes: kind.subtypes.into_iter().collect(),
            power: Some(power),
            toughness: Some(toughness),
            ..Face::default()
        })
    }

    pub(super) fn remove_from_combat(&mut self) -> Option<Effect> {
        self.on_permanents("withdrawn", Effect::RemoveFromCombat).filter(|_| self.eat("from combat"))
    }

    pub(super) fn attach(&mut self) -> Option<Effect> {
        let attachment = if self.eat("it") {
            self.it_that(|m| !m.noun.types.contains(Type::Creature) || m.select == Some(Select::This))?
        } else {
            self.thing()?
        };
        self.expect("to")?;
        let own = attachment.select.clone();
        self.cursor.clause += 1;
        let host = if self.eat("it") {
            self.it_that(|m| m.select.as_ref() != Some(&own) && (m.select.is_some() || !attachment.is_choice()))?
        } else if self.sees("a player .") && self.eat("a player") {
            Thing::player(chosen(self.actor(), Filter::Player, Quantity::default()))
        } else {
            self.thing().filter(Thing::is_single)?
        };
        Some(Effect::Attach(attachment.select, host.select))
    }

    /// "A +1/+1 counter", "X charge counters".
    pub fn some_counters(&mut self) -> Option<(Counter, Value)> {
        let measured = |p: &mut Self| p.counter_kind().zip(p.after("equal to", Self::value));
        if let Some(counters) = self.after("a number of", measured) {
            return Some(counters);
        }
        let amount = self
            .after("an additional", Self::number)
            .or_else(|| if self.eat("another") { Some(ONE) } else { self.number() })?;
        self.eat("additional");
        Some((self.counter_kind()?, amount))
    }

    pub(super) fn put_counters(&mut self) -> Option<Effect> {
        if let Some((None, holder)) = self.attempt(|p| p.aside(Self::those_counters)) {
            return Some(Effect::CopyCounters(holder.select, self.after("on", Self::permanents)?.select));
        }
        if self.eat("its counters on")
            || self.sentence_had("if") && self.eat("the same number of each kind of counter on")
        {
            let from = if self.saw("its", 3) {
                self.it()?
            } else {
                self.refer(|m| m.select == Some(Select::This)).filter(|_| self.found.named_this)?
            }
            .select;
            return Some(Effect::CopyCounters(from, self.permanents()?.select));
        }
        if let Some(options) = self.attempt(|p| {
            p.expect("your? choice? of?")?;
            p.attempt(Self::one_counter_of_several)
                .or_else(|| p.list("or", Self::some_counters))
                .filter(|list| list.len() > 1)
        }) {
            let holder = self.after("on", Self::permanents).filter(Thing::is_single)?.settled()?;
            let options = options.into_iter().map(|(kind, amount)| Effect::PutCounters(holder.clone(), kind, amount));
            return Some(Effect::OneOf(self.actor(), options.collect()));
        }
        let placements = self.list("and", |p| {
            let open = p.after("a number of", Self::counter_kind);
            let early = open.and_then(|_| p.after("equal to", Self::value));
            let open = open.or_else(|| p.attempt(|p| p.counter_kind().filter(|_| p.saw("counters", 1))));
            let mut counters =
                open.map_or_else(|| p.list("and", Self::some_counters), |kind| Some(vec![(kind, ONE)]))?;
            let holder = p.after("on", |p| p.things().filter(|thing| !thing.noun.player))?;
            // A creature that has died or is still a spell is the wrong antecedent.
            require(
                holder.select != Select::Subject || !matches!(holder.noun.zone, Some(Zone::Graveyard | Zone::Stack)),
            )?;
            let factor =
                if open.is_some() { early.or_else(|| p.after("equal to", Self::value))? } else { p.for_each(ONE) };
            require(counters.len() == 1 || !holder.is_choice())?;
            let put = |select: Select| {
                together(
                    counters
                        .drain(..)
                        .map(|(kind, amount)| Effect::PutCounters(select.clone(), kind, times(amount, factor.clone())))
                        .collect(),
                )
            };
            p.act("given counters", &holder, None, put)
        });
        placements.map(sequence)
    }

    pub(super) fn distribute_counters(&mut self) -> Option<Effect> {
        let (kind, amount) = self.some_counters()?;
        let group = self.after("among", |p| p.divided_among(amount))?;
        Some(Effect::Divided(group, Box::new(Effect::PutCounters(Select::Subject, kind, Value::EventAmount))))
    }

    /// Targets among which an amount is divided, as their group.
    pub fn divided_among(&mut self, amount: Value) -> Option<u8> {
        let Select::Target(group) = self.target()?.select else { return None };
        require(!matches!(amount, Value::Var(_)))?;
        self.targets.last_mut()?.divide = Some(amount);
        Some(group)
    }

    /// "Two +1/+1 counters from target creature". With no amount, it is all of them.
    fn counters_from(&mut self) -> Option<(Option<Counter>, Thing, Option<Value>)> {
        if let Some((kind, amount)) = self.attempt(|p| require(p.sees("a number of")).and_then(|()| p.some_counters()))
        {
            return Some((Some(kind), self.after("from", Self::thing)?, Some(amount)));
        }
        let quantity = if self.eat("all") { None } else { Some(self.quantity()?) };
        let kind = self.any_counter_kind()?;
        let holder = self.after("from", Self::thing)?;
        let held = Value::Stat(Stat::Counters(kind), holder.select.clone());
        let amount = match quantity {
            None => None,
            Some(Quantity::Exactly(amount)) => {
                Some(if self.sentence_has(":") { amount } else { self.for_each(amount) })
            }
            _ if !holder.is_single() || holder.is_choice() => return None,
            Some(Quantity::AtLeast(Value::N(0 | 1)))
                if self.context.setting != Setting::AbilityResolving
                    && !self.found.has_x()
                    && !self.source.is_spell()
                    && self.sentence_has(":") =>
            {
                self.found.x = SourceOfX::CountersRemoved;
                Some(Value::X)
            }
            Some(Quantity::UpTo(most)) => Some(self.up_to(Value::Min(vec![most, held]))?),
            Some(Quantity::AtLeast(Value::N(0))) => Some(self.up_to(held)?),
            Some(_) => return None,
        };
        Some((kind, holder, amount))
    }

    pub(super) fn move_counters(&mut self) -> Option<Effect> {
        let (kind, from, amount) = self.counters_from().filter(|(_, from, _)| from.is_single())?;
        let to = self.after("onto|to", Self::permanents).filter(Thing::is_single)?;
        Some(Effect::MoveCounters(from.select, to.select, kind, amount))
    }

    pub(super) fn remove_counters(&mut self) -> Option<Effect> {
        let counted = self.attempt(Self::those_counters).map(|(kind, holder)| (kind, holder, None));
        let (kind, holder, amount) = counted.or_else(|| self.counters_from())?;
        let fixed = matches!(amount, Some(Value::N(_)));
        let effect = self.distribute(&holder, |select| Effect::RemoveCounters(select, kind, amount));
        let (var, effect) = self.record("removed", Noun::default(), effect)?;
        self.offer_amount(var, fixed);
        Some(effect)
    }

    pub(super) fn gain_control(&mut self) -> Option<Effect> {
        self.expect("control of")?;
        let permanents = self.things().filter(|thing| !thing.noun.player)?;
        let duration = self.stated_duration().unwrap_or_default();
        let change = vec![Change::Control(self.actor())];
        self.act("taken", &permanents, None, |select| apply(Continuous::Modify(select, change), duration))
    }

    pub(super) fn exchange_control(&mut self) -> Option<Effect> {
        self.expect("control of")?;
        if self.sees("two other? target") {
            let pair = self.target().filter(|pair| pair.noun.zone == Some(Zone::Battlefield))?.select;
            let (find, last, other) = self.tell_apart(pair)?;
            return Some(sequence([find, Effect::ExchangeControl(last, other)]));
        }
        let first = self.named_object().filter(|thing| thing.is_single() && thing.noun.zone != Some(Zone::Stack))?;
        let second = self.after("and", Self::named_object).filter(Thing::is_single)?;
        Some(Effect::ExchangeControl(first.select, second.select))
    }

    /// "Target creature's power" or "the power of target creature", around the given words.
    fn owner_of_stat<T>(&mut self, stat: impl Fn(&mut Self) -> Option<T>) -> Option<(Thing, T)> {
        if let Some(stats) = self.after("the", |p| stat(p).filter(|_| p.eat("of"))) {
            return Some((self.permanents()?, stats));
        }
        let thing = if self.eat("its") { self.it()? } else { self.thing().filter(|_| self.eat("'s"))? };
        Some((thing, stat(self)?))
    }

    pub(super) fn switch(&mut self) -> Option<Effect> {
        let (thing, ()) = self.owner_of_stat(|p| p.expect("power and toughness"))?;
        let duration = self.stated_duration()?;
        self.act("switched", &thing, None, |select| apply(Continuous::Modify(select, vec![Change::Switch]), duration))
    }

    /// 701.10
    pub(super) fn double(&mut self) -> Option<Effect> {
        let var = self.new_var()?;
        let one = Select::Var(self.read(var));
        let for_all = |select, effect| Effect::Together(vec![Effect::ForEach(var, select, Box::new(effect))]);
        if let Some(holder) = self.after("the number of each kind of counter on", Self::permanents) {
            return self
                .act("doubled", &holder, None, |select| for_all(select, Effect::CopyCounters(one.clone(), one)));
        }
        if self.eat("the number of each kind of counter you have") {
            return Some(for_all(Select::You, Effect::CopyCounters(one.clone(), one)));
        }
        if let Some(player) = self.attempt(|p| p.possessive().filter(|_| p.eat("life total"))) {
            let doubled = times(Value::N(2), Value::Stat(Stat::Life, one.clone()));
            return Some(for_all(player.select, Effect::SetLife(one, doubled)));
        }
        if let Some(kind) = self.after("the number of", Self::counter_kind) {
            let holder = self.after("on", Self::permanents)?;
            let effect = Effect::PutCounters(one.clone(), kind, counters_on(one, kind));
            return self.act("doubled", &holder, None, |select| for_all(select, effect));
        }
        let (thing, stats) = self
            .owner_of_stat(|p| p.list("and", |p| p.pick(&[("power", Stat::Power), ("toughness", Stat::Toughness)])))?;
        let bonus = |stat| if stats.contains(&stat) { Value::Stat(stat, one.clone()) } else { Value::N(0) };
        let pump = Change::Pump(bonus(Stat::Power), bonus(Stat::Toughness));
        let times = self.attempt(|p| p.number().filter(|_| p.eat("times")));
        let effect = apply(Continuous::Modify(one, vec![pump]), self.stated_duration()?);
        let effect = times.into_iter().fold(effect, |effect, times| Effect::Repeat(times, Box::new(effect)));
        self.act("doubled", &thing, None, |select| for_all(select, effect))
    }

    /// The counters that the sentence's condition has counted, and what they are on.
    fn those_counters(&mut self) -> Option<(Option<Counter>, Thing)> {
        require(
            (self.eat_any(&["those counters", "all of them"]) || self.saw("remove", 1) && self.eat("them"))
                && self.sentence_had("if"),
        )?;
        self.eat("from it");
        let kind = self.recall(|note| if let Note::Counters(kind) = note { Some(*kind) } else { None })?;
        Some((kind, self.it()?))
    }

    pub(super) fn remove_counters_among(&mut self) -> Option<Effect> {
        let any = |p: &mut Self| {
            p.counters_among().filter(|(.., is_all)| !is_all).map(|(kind, holders, _)| (None, kind, holders))
        };
        let some = |p: &mut Self| {
            let (most, kind) = (p.after("up to", Self::number)?, p.any_counter_kind()?);
            Some((Some(most), kind, p.after("from among", |p| p.aside(Self::permanents))?.settled()?))
        };
        if (self.context.setting == Setting::AbilityResolving || self.source.is_spell())
            && let Some((most, kind, holders)) = self.first(&[any, some])
        {
            let held = Value::Stat(Stat::Counters(kind), holders.clone());
            let amount = self.up_to(most.map_or(held.clone(), |most| Value::Min(vec![most, held])))?;
            let (var, effect) =
                self.record("removed", Noun::default(), Effect::RemoveCountersAmong(holders, kind, amount))?;
            self.offer_amount(var, false);
            return Some(effect);
        }
        let is_open = self.sentence_has(":") && !self.found.has_x() && self.eat("one or more");
        if is_open {
            self.found.x = SourceOfX::CountersRemoved;
        }
        let (amount, kind) = (if is_open { Value::X } else { self.number()? }, self.any_counter_kind()?);
        let holders = self.after("from among", |p| p.aside(Self::permanents))?.settled()?;
        Some(Effect::RemoveCountersAmong(holders, kind, amount))
    }

    pub(super) fn unattach(&mut self) -> Option<Effect> {
        if let Some(kind) = self.after("all", |p| p.description().filter(|_| p.eat("from"))) {
            let hosts = self.named_object()?.filter()?;
            return Some(Effect::Unattach(all(and([kind.located()?, related(Relation::AttachedTo, hosts)]))));
        }
        let is_equipment = |it: &Thing| it.noun.subtypes.contains(Subtype::EQUIPMENT) && it.is_single();
        let attachment = self
            .named_object()
            .filter(|it| matches!(it.select, Select::This | Select::Granter | Select::Host) || is_equipment(it))?;
        Some(Effect::Unattach(attachment.select))
    }

    /// "A flying, lifelink, or +1/+1 counter".
    pub fn one_counter_of_several(&mut self) -> Option<Vec<(Counter, Value)>> {
        if let Some(kinds) = self.after("a counter from among", |p| p.list("and|or", Self::counter_name)) {
            return Some(kinds.into_iter().map(|kind| (kind, ONE)).collect());
        }
        let kinds = self
            .after("a|an", |p| p.list("or", Self::counter_name))
            .filter(|all| all.len() > 1 && self.eat("counter"))?;
        Some(kinds.into_iter().map(|kind| (kind, ONE)).collect())
    }

    /// An instruction after which each of two targets of one group can be named, and their names.
    pub(super) fn tell_apart(&mut self, pair: Select) -> Option<(Effect, Select, Select)> {
        // Each is bound in turn, so the first pass leaves the last of the two in the variable.
        let ((step, current), (var, last)) = (self.variable()?, self.variable()?);
        let other = all(and([Filter::Is(pair.clone()), !Filter::Is(last.clone())]));
        Some((Effect::ForEach(step, pair, Box::new(bind(var, Effect::Pick(current)))), last, other))
    }

    /// "Up to X +1/+0 counters on this creature", with the next sentence's limit on how many it may come to have.
    pub(super) fn wind_up(&mut self) -> Option<Effect> {
        let (most, kind) = (self.after("up to", Self::number)?, self.counter_kind()?);
        let holder = self.after("on", Self::this)?.select;
        let limit = self.next_sentence(|p| {
            require(
                p.after("this ability can't cause the total number of", Self::counter_kind)? == kind
                    && p.after("on", Self::this)?.select == holder,
            )?;
            p.after("to be greater than", Self::cardinal)
        })?;
        let room = sum(vec![Value::N(limit), negative(counters_on(holder.clone(), kind))]);
        Some(Effect::PutCounters(holder, kind, self.up_to(Value::Min(vec![most, room]))?))
    }
}
