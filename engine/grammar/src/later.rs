//! Triggers that a resolving ability sets up: delayed (603.7) and reflexive (603.12).

use super::anaphora::{Note, Targets};
use super::build::*;
use super::events::Event;
use super::parser::{Parser, SourceOfX};
use super::sentences::Script;
use super::tidy::core_of;
use super::words::Number;

/// Whether the last thing that a sentence does, or lets a player do, is to create a single token.
fn creates_one_token(sentence: &Effect) -> bool {
    match core_of(sentence).last() {
        Some(Effect::May(_, option) | Effect::If(_, option, _)) => creates_one_token(option),
        last => matches!(last, Some(Effect::Create(Value::N(1), _))),
    }
}

/// Whether a sentence has a player act on any number of things, which is done even if the number is zero.
fn cannot_fail(sentence: &Effect) -> bool {
    use Effect::{Discard, Reveal, Sacrifice, Tap};
    matches!(core_of(sentence)[..], [Tap(things) | Reveal(things) | Discard(things) | Sacrifice(things)]
        if matches!(things, Select::Chosen(choice) if choice.count == Quantity::AtLeast(Value::N(0))))
}

/// The condition on which all of the instructions depend.
fn sole_condition(effect: &Effect) -> Option<Condition> {
    match core_of(effect)[..] {
        [Effect::If(condition, _, otherwise)] if **otherwise == Effect::Nothing => Some(condition.clone()),
        _ => None,
    }
}

impl Parser<'_> {
    pub fn reflexive_condition(&mut self, action: Option<&Effect>) -> Option<Condition> {
        if self.sees("when you discard|sacrifice|exile|mill|reveal") && self.sentence_has("this way ,") {
            // It would trigger for each of several.
            let is_of_one = |part: &&Effect| !matches!(part, Effect::Mill(..)) && !part.contains(&chooses_several);
            require(self.sentence_has("one or more") || core_of(action?).iter().all(is_of_one))?;
            return self.after("when", Self::outcome_statement).filter(|_| self.eat(","));
        }
        if self.saw("any number of times .", 5) && self.eat("when you pay this cost one or more times ,") {
            return Some(at_least(Value::X, 1));
        }
        self.expect("when you|they do ,")?;
        if let Some([Effect::Mill(_, Value::N(cards @ 2..))]) = action.map(core_of).as_deref() {
            return Some(at_least(self.outcome_amount("milled")?, *cards));
        }
        if action.is_some_and(cannot_fail) { Some(Condition::Always) } else { self.did() }
    }

    /// 603.12a: "create a token. When you do" triggers for each token, should an effect make more of them. An action
    /// with a larger number in it happens only once, however much is added to it.
    pub fn reflexive_after(&mut self, action: Option<&Effect>) -> Option<Effect> {
        if !action.is_some_and(creates_one_token) {
            return self.reflexive();
        }
        let Select::Var(token) = self.outcome("created")?.select else { return None };
        Some(Effect::ForEach(token, Select::Var(token), Box::new(self.reflexive()?)))
    }

    /// 603.12: the rest of the paragraph is a trigger of its own.
    pub fn reflexive(&mut self) -> Option<Effect> {
        if let Some(modal) = self.attempt(Self::reflexive_modes) {
            return Some(modal);
        }
        let has_intervening_if = self.sees("if");
        let (kept, body) = self.later_body(Self::rest_of_paragraph)?;
        // 603.4: it must hold as the ability triggers, too.
        let condition = if has_intervening_if { Some(sole_condition(&body.modes.first()?.effect)?) } else { None };
        let trigger = Effect::Reflexive(Box::new(body));
        let trigger = match condition {
            Some(condition) => when(condition, trigger),
            None => trigger,
        };
        Some(sequence(kept.into_iter().chain([trigger])))
    }

    /// "When you do, choose one —".
    fn reflexive_modes(&mut self) -> Option<Effect> {
        require(self.sees("choose") && self.sentence_has("•"))?;
        let body = self.nested(self.rest().len(), Self::body)?;
        Some(Effect::Reflexive(Box::new(body)))
    }

    /// "The next spell you cast this turn can't be countered".
    pub fn next_spell_rule(&mut self) -> Option<Effect> {
        if self.sees("target spell can't be countered") {
            let spell = self.target().filter(|_| self.eat("can't be countered"))?.filter()?;
            return Some(apply(forbid(event(On::Countered, spell)), Duration::EndOfTurn));
        }
        let kind = self.after("the next", Self::description).filter(|kind| kind.implied == Some(Zone::Stack))?;
        self.expect("you cast this turn")?;

        if !self.eat("can't be countered") {
            return self.ease_next_spell(kind.filter);
        }
        let (var, spell) = self.variable()?;
        let protect = apply(forbid(event(On::Countered, Filter::Is(spell))), Duration::EndOfTurn);
        let on = Pattern { player: Filter::You, ..event(On::Casts, kind.filter) };
        let watch =
            Triggered { at_once: true, ..trigger(on, sequence([bind(var, Effect::Pick(Select::Subject)), protect])) };
        Some(Effect::Delayed { trigger: Box::new(watch), fires: Fires::OnceWithin(Duration::EndOfTurn) })
    }

    /// "Costs {2} less to cast", "can be cast as though it had flash": a rule for as long as no such spell is cast.
    fn ease_next_spell(&mut self, kind: Filter) -> Option<Effect> {
        let (casts, (var, _)) = (Pattern { player: Filter::You, ..event(On::Casts, kind) }, self.variable()?);
        let so_far = Value::Times(Box::new(casts.clone()));
        let next = Pattern { only: Condition::Compare(so_far.clone(), Compare::Equal, Value::Var(var)), ..casts };
        if self.sees("has cascade|storm|affinity|convoke|delve|improvise") {
            let spells = and([Filter::In(Zone::Stack), controlled_by(Filter::You), next.subject, such_that(next.only)]);
            let rule = Rule::SpellsGain(spells, self.after("has", Self::keyword_abilities)?.pop()?);
            return Some(sequence([
                bind(var, Effect::Compute(so_far)),
                apply(Continuous::Rule(rule), Duration::EndOfTurn),
            ]));
        }
        let mut effects = vec![bind(var, Effect::Compute(so_far))];
        let rule = if self.eat("costs {x} less to cast") {
            let (amount, (var, _)) = (self.x()?, self.variable()?);
            self.x_definition();
            self.eat("as this ability resolves");
            effects.push(bind(var, Effect::Compute(amount)));
            Rule::CostsLess(next, ManaCost::generic(1), Value::Var(var))
        } else if let Some(mana) = self.after("costs", Self::mana_cost) {
            require(mana.x == 0 && self.eat("less to cast")).map(|()| Rule::CostsLess(next, mana, ONE))?
        } else {
            self.expect("can be cast as though it had flash").map(|()| Rule::AsThoughFlash(next))?
        };
        effects.push(apply(Continuous::Rule(rule), Duration::EndOfTurn));
        Some(sequence(effects))
    }

    pub fn rest_of_paragraph(&mut self) -> Option<Effect> {
        self.finish_paragraph(Script::default())
    }

    /// The same, with a first sentence that has been read.
    pub fn rest_of_paragraph_after(&mut self, first: Effect) -> Option<Effect> {
        self.finish_paragraph(Script::beginning_with(first))
    }

    fn finish_paragraph(&mut self, mut script: Script) -> Option<Effect> {
        self.extend_script(&mut script)?;
        // The caller reads the end of the sentence.
        self.cursor.at -= usize::from(self.previous_word() == ".");
        Some(script.into_effect())
    }

    /// Reads the body of a trigger that this ability sets up, which has targets of its own.
    fn later_body(&mut self, rule: impl FnOnce(&mut Self) -> Option<Effect>) -> Option<(Vec<Effect>, Body)> {
        let start = self.notes.len();
        let outer = std::mem::take(&mut self.targets);
        let x = self.found.x;
        if x == SourceOfX::Payment {
            // The payment comes before the trigger's targets are chosen.
            self.found.x = SourceOfX::Announced;
        }
        let settled = self.found.settled;
        let result = self.detached(Targets::Own, |p| {
            p.found.settled = !u64::MAX.unbounded_shl(p.found.next_var.into());
            rule(p)
        });
        (self.found.x, self.found.settled) = (x, settled);
        let targets = std::mem::replace(&mut self.targets, outer);
        self.forget_since(start);
        result.map(|(kept, effect)| (kept, Body::new(targets, effect)))
    }

    /// "At the beginning of the next end step, ...", "Whenever a creature dies this turn, ...".
    pub fn delayed_trigger(&mut self) -> Option<Effect> {
        let main_phases = [Step::Main1, Step::Main2];
        if let Some(steps) = self.pick::<&[Step]>(&[
            ("at this turn 's next end of combat ,", &[Step::EndCombat]),
            ("at the beginning of the next main phase this turn ,", &main_phases),
        ]) {
            let (kept, body) = self.later_body(Self::conditional_clauses)?;
            let trigger = Box::new(Triggered {
                on: steps.iter().map(|&step| event(On::Begins(step), Filter::Any)).collect(),
                body,
                ..Triggered::default()
            });
            return Some(sequence(
                kept.into_iter().chain([Effect::Delayed { trigger, fires: Fires::OnceWithin(Duration::EndOfTurn) }]),
            ));
        }
        let main_phase = self.eat("at the beginning of your next main phase").then(your_main_phases);
        if let Some(on) = main_phase.or_else(|| self.attempt(Self::next_step).map(|on| vec![on])) {
            self.expect(",")?;
            // An "if you don't" after a payment is part of the same trigger.
            let rule = if self.sees("you? may? pay")
                || self.line_has(". if you do|lose|win")
                || self.line_has(". if it entered")
            {
                Self::rest_of_paragraph
            } else {
                Self::conditional_clauses
            };
            let (kept, body) = self.later_body(rule)?;
            let trigger = Triggered { on, body, ..Triggered::default() };
            return Some(sequence(kept.into_iter().chain([next_time(trigger)])));
        }
        let is_step = self.sees("at the beginning of each");
        let once = !is_step && self.says_rather_than("when", "whenever")?;
        let start = self.notes.len();
        let (mut kept, (event, duration)) = self.detached(Targets::Shared, |p| {
            p.with_duration(|p| {
                if is_step {
                    p.after("at", Self::step_event)
                } else {
                    p.first(&[Self::next_spell, Self::next_attack, Self::trigger_event])
                }
            })
        })?;
        self.expect(",")?;
        // The participants that are in the notes now are those of the delayed trigger's own event.
        let outer = std::mem::take(&mut self.targets);
        let has_targets = !outer.is_empty();
        let hidden: Vec<_> = self.notes[..start].to_vec();
        self.forget_outer_event(start);
        let goes_on = self.distance_to(".").is_some_and(|end| {
            self.ahead(end + 1, |p| {
                p.sees("sacrifice|exile it|them at")
                    || p.sees("until the end of your next turn , you may play")
                    || p.sees("you may play|cast it|the")
                    || p.sees("it|they gain|gains")
            })
        });
        self.found.duration = None;
        let effect = if goes_on { self.rest_of_paragraph() } else { self.conditional_clauses() };
        self.notes.splice(..start, hidden);
        let targets = std::mem::replace(&mut self.targets, outer);
        require(targets.is_empty() || !has_targets)?;
        self.forget_since(start);
        let body = Body::new(targets, effect?);
        let is_loss = event.patterns.iter().any(|it| it.on == On::ControlChanges);
        // Waiting for one permanent to leave needs no duration.
        let is_departure = matches!(&event.patterns[..], [one] if is_one_departure(one));
        require(duration.is_some() || (once && (is_departure || is_loss)))?;
        require(event.batching != Batching::PerUnit)?;
        let trigger = Triggered { on: event.patterns, batching: event.batching, body, ..Triggered::default() };
        let fires = match duration {
            None => Fires::Once,
            Some(duration) if once => Fires::OnceWithin(duration),
            Some(duration) => Fires::EachTimeWithin(duration),
        };
        kept.push(Effect::Delayed { trigger: Box::new(trigger), fires });
        Some(sequence(kept))
    }

    fn forget_outer_event(&mut self, end: usize) {
        for note in &mut self.notes[..end] {
            match note {
                Note::Mention(mention) => drop(
                    mention
                        .select
                        .take_if(|select| !matches!(select, Select::This | Select::Var(_) | Select::Target(_))),
                ),
                Note::Amount(Value::EventAmount) => *note = Note::Spent,
                _ => {}
            }
        }
    }

    /// "You next cast an instant spell".
    fn next_spell(&mut self) -> Option<Event> {
        let spell = self
            .after("you next cast", |p| Some(p.participant()?.described))
            .or_else(|| self.after("you cast your next", Self::description))?;
        self.cursor.clause += 1;
        self.mention(Select::Subject, spell.noun, Number::One);
        let patterns = vec![Pattern { player: Filter::You, ..event(On::Casts, spell.filter) }];
        Some(Event { patterns, ..Default::default() })
    }

    fn next_attack(&mut self) -> Option<Event> {
        let patterns = vec![player_event(On::Attacks, Filter::You)];
        self.expect("you next attack").map(|()| Event { patterns, batching: Batching::Once, at_least: None })
    }

    fn conditional_clauses(&mut self) -> Option<Effect> {
        self.found.duration = None;
        self.cursor.clause += 1;
        self.clauses()
    }

    /// "Exile that token when this creature leaves the battlefield".
    pub fn until_it_leaves(&mut self) -> Option<Effect> {
        require(!self.sees("when") && self.sentence_has("when") && !self.saw(",", 1))?;
        let start = self.notes.len();
        let (mut kept, (effect, event)) = self.detached(Targets::Shared, |p| {
            let effect = p.clause()?;
            p.notes.truncate(start);
            Some((effect, p.after("when", Self::trigger_event)?))
        })?;
        self.notes.truncate(start);
        self.notes.push(Note::Action(None));
        require(matches!(&event.patterns[..], [one] if is_one_departure(one)))?;
        kept.push(delayed(event.single()?, effect));
        Some(sequence(kept))
    }
}
