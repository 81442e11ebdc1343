//! 614.1c, 614.1d: how permanents enter.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::{Context, Parser, Setting, SourceOfX};
use crate::tidy::core_of;
use crate::words::Number;
use crate::words::Polarity::{Affirmed, Denied};

impl Parser<'_> {
    pub(super) fn entering_ability(&mut self) -> Option<Vec<Static>> {
        // 616.1b
        if self
            .attempt(|p| {
                p.this().filter(|_| p.eat("enters the? battlefield? under the control of an opponent of your choice"))
            })
            .is_some()
        {
            let opponent = chosen(Select::You, Filter::Opponent, Quantity::default());
            return Some(vec![replace(event(enters(), THIS), Replace::Controller(opponent)).into()]);
        }
        let x = std::mem::replace(&mut self.found.x, SourceOfX::announced_if(self.source.has_x));
        let (subject, effect) = self.within(Context { setting: Setting::Entering, ..self.context }, |p| {
            p.first(&[
                Self::as_it_enters,
                Self::enters_as_copy,
                Self::enters_so,
                Self::day_as_it_enters,
                Self::enters_for_a_price,
            ])
        })?;
        self.found.x = x;
        let effect = sequence(self.x_binding().into_iter().chain([effect]));
        require(self.targets.is_empty())
            .map(|()| vec![replace(event(enters(), subject), Replace::Entering(effect)).into()])
    }

    fn as_it_enters(&mut self) -> Option<(Filter, Effect)> {
        require(
            self.after("as", Self::named_object)?.select == Select::This && self.eat("enters the? battlefield? ,"),
        )?;
        if self.eat("you may have it become") {
            let original = self.original()?;
            let duration = self.duration()?;
            let copy = Change::Copy(original, self.after(",? except", Self::copy_exceptions).unwrap_or_default());
            return Some((THIS, may(Select::You, apply(Continuous::Modify(Select::This, vec![copy]), duration))));
        }
        if let Some(forms) = self.attempt(Self::choice_of_forms) {
            return Some((THIS, forms));
        }
        if self.eat("pay any amount of life") {
            let (paid, _) = self.variable()?;
            let payment = bind(paid, Effect::Pay(Select::You, vec![CostPart::Life(Value::X)]));
            return Some((THIS, sequence([payment, when(Condition::Did(paid), Effect::Remember(Value::X))])));
        }
        let condition = self.leading_condition();
        let effect = self.clauses()?;
        let effect = match condition {
            Some(condition) => when(condition, effect),
            None => effect,
        };
        let effect = sequence([effect].into_iter().chain(self.after(". then", Self::clauses)));
        let rider = self.after(". if you", |p| {
            let (polarity, did) = p.pick(&[("do ,", Affirmed), ("don't ,", Denied)]).zip(p.did())?;
            require(p.eat("it") || p.this()?.select == Select::This)?;
            Some(when(polarity.of(did), enter(p.way_of_entering()?)))
        });
        Some((THIS, sequence([effect].into_iter().chain(rider))))
    }

    /// "If this land would enter, sacrifice a Swamp instead. If you do, put this land onto the battlefield. If you don't,
    /// put it into its owner's graveyard".
    fn enters_for_a_price(&mut self) -> Option<(Filter, Effect)> {
        let this = |p: &mut Self| require(p.eat("it") || p.this()?.select == Select::This);
        self.after("if", this).and_then(|()| self.expect("would enter the? battlefield? ,"))?;
        let (early, start) = (self.eat("instead"), self.notes.len());
        let price = self.within(Context { replacing: true, ..self.context }, Self::clause)?;
        if early {
            self.after(", then put", this).and_then(|()| self.expect("onto the battlefield"))?;
            return Some((THIS, price));
        }
        // A part of what it asks for is not enough.
        let paid = match core_of(&price)[..] {
            [Effect::Sacrifice(Select::Chosen(choice))] if let Quantity::Exactly(count) = &choice.count => {
                Condition::Compare(self.outcome_amount("sacrificed")?, Compare::AtLeast, count.clone())
            }
            [Effect::May(..)] => self.did()?,
            _ => return None,
        };
        self.notes.truncate(start);
        self.after("instead . if you do , put", this).and_then(|()| self.expect("onto the battlefield"))?;
        let elsewhere = self.after(". if you don't , put", this).and_then(|()| self.destination())?;
        require(elsewhere.zone != Zone::Battlefield)?;
        Some((THIS, sequence([price, when(!paid, Effect::GoInstead(Box::new(elsewhere)))])))
    }

    /// "Creature cards in graveyards and libraries can't enter the battlefield".
    pub(super) fn ban_on_entering(&mut self) -> Option<Vec<Continuous>> {
        let kind =
            self.description().filter(|kind| kind.number != Number::One && self.eat("can't enter the battlefield"))?;
        if kind.implied == Some(Zone::Battlefield) {
            return Some(vec![forbid(event(enters(), kind.filter))]);
        }
        let (places, rest) = kind.filter.conjuncts().split_first()?;
        let places = if let Filter::Or(all) = places { &all[..] } else { std::slice::from_ref(places) };
        let zone = |place: &Filter| if let Filter::In(zone) = place { Some(*zone) } else { None };
        let from = places.iter().map(zone).collect::<Option<Zones>>()?;
        Some(vec![forbid(event(On::Moves { from, to: Zones::BATTLEFIELD }, and(rest.iter().cloned())))])
    }

    /// "If it's neither day nor night, it becomes day as this creature enters".
    fn day_as_it_enters(&mut self) -> Option<(Filter, Effect)> {
        let condition = self.after("if", Self::condition)?;
        let daytime = self.after(", it becomes", Self::daytime)?;
        require(self.after("as", Self::this)?.select == Select::This && self.eat("enters the? battlefield?"))?;
        Some((THIS, when(condition, Effect::SetDaytime(daytime))))
    }

    /// "A copy of any creature on the battlefield".
    fn original(&mut self) -> Option<Select> {
        let kind = self.after("a copy of a|an|any|another", Self::description)?.located()?;
        Some(chosen(Select::You, and([kind, !THIS]), Quantity::default()))
    }

    fn enters_as_copy(&mut self) -> Option<(Filter, Effect)> {
        let leading = self.leading_condition();
        require(self.after("you may have", Self::this)?.select == Select::This && self.eat("enter the? battlefield?"))?;
        let tapped =
            if self.eat("tapped") { enter(Entry { tapped: true, ..Entry::default() }) } else { Effect::Nothing };
        let original = self.after("as", Self::original)?;
        // 707.9e
        let counters = self.after(", except it enters with", Self::entry_counters).map(|counters| {
            apply(
                replace(event(enters(), THIS), Replace::Entering(enter(Entry { counters, ..Entry::default() }))),
                Duration::EndOfTurn,
            )
        });
        let exceptions =
            self.granting(&Select::This, |p| p.after(",? except", Self::copy_exceptions)).unwrap_or_default();
        let copy = Effect::EnterAsCopy(original, exceptions);
        let option = may(Select::You, sequence([copy, tapped].into_iter().chain(counters)));
        Some((
            THIS,
            match leading {
                Some(condition) => when(condition, option),
                None => option,
            },
        ))
    }

    fn enters_so(&mut self) -> Option<(Filter, Effect)> {
        let leading = self.leading_condition();
        let subject = if self.attempt(|p| p.named_object().filter(|thing| thing.select == Select::This)).is_some() {
            THIS
        } else {
            let kinds =
                self.list("and", |p| p.participant().filter(|it| it.particular.is_none() && it.at_least.is_none()))?;
            // "Artifacts and nonbasic lands your opponents control" is read as one description, or not at all.
            let [kind] = &kinds[..] else { return None };
            // Its own ability does not apply to a permanent that is entering (614.12).
            and([kind.bare(), !THIS])
        };
        if leading.is_none()
            && subject != THIS
            && let Some(original) = self.after("enter|enters as a copy of", |p| p.first(&[Self::this, Self::host]))
        {
            return Some((subject, Effect::EnterAsCopy(original.select, Vec::new())));
        }
        let escapes = self.sees("escapes");
        let kinds =
            |p: &mut Self| p.attempt(Self::one_counter_of_several).or_else(|| p.list("or", Self::some_counters));
        if let Some(options) = self.after("enters|escapes with your choice of", |p| kinds(p).filter(|_| p.eat("on it")))
        {
            let options =
                options.into_iter().map(|counters| enter(Entry { counters: vec![counters], ..Entry::default() }));
            let choice = Effect::OneOf(Select::You, options.collect());
            return leading
                .is_none()
                .then(|| (subject, if escapes { when(was_paid(Keyword::Escape), choice) } else { choice }));
        }
        if subject != THIS && self.sentence_has("spent to cast it|them") {
            self.cursor.clause += 1;
            self.mention(Select::Subject, Noun::card(Zone::Stack), Number::Either);
        }
        let effect = enter(if subject == THIS && self.eat("escapes") {
            let counters = self.after("with", Self::entry_counters)?;
            return Some((THIS, when(was_paid(Keyword::Escape), enter(Entry { counters, ..Entry::default() }))));
        } else {
            self.way_of_entering()?
        });
        let trailing =
            self.first(&[|p| p.after("unless", Self::condition).map(|c| !c), |p| p.after("if", Self::condition)]);
        self.x_definition();
        Some((
            subject,
            match both(leading.into_iter().chain(trailing)) {
                Condition::Always => effect,
                condition => when(condition, effect),
            },
        ))
    }

    pub fn way_of_entering(&mut self) -> Option<Entry> {
        self.expect("enters|enter the? battlefield?")?;
        if self.eat("untapped") {
            return Some(Entry { untapped: true, ..Entry::default() });
        }
        if self.eat("prepared") {
            return Some(Entry { designation: Some(Status::Prepared), ..Entry::default() });
        }
        let tapped = self.eat("tapped");
        let counters = self.after("and? with", Self::entry_counters).unwrap_or_default();
        let changes = if counters.is_empty() { None } else { self.after("and with", Self::things_gained) };
        require(tapped || !counters.is_empty())?;
        Some(Entry { tapped, counters, changes: changes.unwrap_or_default(), ..Entry::default() })
    }

    /// "That creature enters with a +1/+1 counter on it" of a spell, or "Lands enter tapped this turn".
    pub fn entering_clause(&mut self) -> Option<Effect> {
        require(self.sentence_has("enter|enters") && self.context.setting != Setting::Entering)?;
        let ((subject, mut entry), duration) = self.with_duration(|p| {
            let spell = p.attempt(|p| p.first(&[Self::pronoun, Self::demonstrative]));
            let subject = match spell {
                Some(spell) => spell.filter().filter(|_| spell.noun.zone == Some(Zone::Stack))?,
                None => p
                    .participant()
                    .filter(|it| {
                        it.particular.is_none()
                            && it.at_least.is_none()
                            && it.described.implied == Some(Zone::Battlefield)
                    })?
                    .bare(),
            };
            Some((subject, p.way_of_entering()?))
        })?;
        self.x_definition();
        // 608.2h: the numbers are worked out now.
        let mut effects = Vec::new();
        for (_, amount) in entry.counters.iter_mut().filter(|(_, amount)| !matches!(amount, Value::N(_))) {
            let (var, _) = self.variable().filter(|_| matches!(subject, Filter::Is(_)))?;
            effects.push(bind(var, Effect::Compute(std::mem::replace(amount, Value::Var(var)))));
        }
        let duration = duration.or(matches!(subject, Filter::Is(_)).then_some(Duration::EndOfTurn))?;
        effects.push(
            self.start_effects(vec![replace(event(enters(), subject), Replace::Entering(enter(entry)))], &duration),
        );
        Some(sequence(effects))
    }
}
