//! Damage, fighting and life.

use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// What follows "deals".
    pub fn deal_damage(&mut self, source: &Thing) -> Option<Effect> {
        require(!source.is_choice())?;
        let mut parts = self.list("and", |p| p.damage_part(source))?;
        let fixed = parts.iter().all(|part| matches!(part, Effect::Damage { amount: Value::N(_), .. }));
        if let Some(var) = source.each.filter(|var| self.is_read(*var)) {
            for part in &mut parts {
                let Effect::Damage { source, .. } = part else { return None };
                *source = Select::Var(var);
            }
        }
        let lethal = if self.line_has("excess damage was? dealt") { Some(self.lethal_damage(&parts)?) } else { None };
        // In one sentence with the damage, "that much" is the number that it states, whatever is dealt.
        let stated = match &parts[..] {
            [Effect::Damage { amount, .. }] if self.sees("and you gain that much") => Some(amount.clone()),
            _ => None,
        };
        if self.next_sentence(|p| p.expect("excess damage is dealt to that creature 's controller instead")).is_some() {
            parts = self.spill_over(&parts)?;
        }
        let effect = self.distribute(source, |_| together(parts));
        // A spell deals no other damage.
        let is_sure = source.select == Select::This
            && self.source.is_spell()
            && !self.line_has("deals")
            && self.eat(". the damage can't be prevented");
        let sure = is_sure.then(|| {
            apply(
                forbid(Pattern { other: THIS, ..event(On::Prevented { combat: None }, Filter::Any) }),
                Duration::EndOfTurn,
            )
        });
        let effect = sequence(sure.into_iter().chain([effect]));
        let (var, effect) = self.record("damaged", Noun { zone: Some(Zone::Battlefield), ..Noun::object() }, effect)?;
        if let Some(stated) = stated {
            let (number, compute) = self.record("stated", Noun::default(), Effect::Compute(stated))?;
            self.offer_amount(number, fixed);
            return Some(sequence([compute, effect]));
        }
        self.offer_amount(var, fixed);
        let Some(lethal) = lethal else { return Some(effect) };
        let (before, _) = self.variable()?;
        let excess = Value::Max(vec![Value::N(0), sum(vec![Value::Var(self.read(var)), negative(Value::Var(before))])]);
        let (_, excess) = self.record("in excess", Noun::default(), Effect::Compute(excess))?;
        Some(sequence([bind(before, Effect::Compute(lethal)), effect, excess]))
    }

    /// 120.4a: the damage to one target, split into what is lethal and the excess for its controller.
    fn spill_over(&self, parts: &[Effect]) -> Option<Vec<Effect>> {
        let [Effect::Damage { source, to, amount }] = parts else { return None };
        let lethal = self.lethal_damage(parts)?;
        let shares = [
            (to.clone(), Value::Min(vec![amount.clone(), lethal.clone()])),
            (controller_of(to.clone()), sum(vec![amount.clone(), negative(lethal)])),
        ];
        Some(shares.map(|(to, amount)| Effect::Damage { source: source.clone(), to, amount }).into())
    }

    /// 120.10: how much of the damage to one target can be dealt with none in excess.
    fn lethal_damage(&self, parts: &[Effect]) -> Option<Value> {
        let [Effect::Damage { source, to: to @ Select::Target(group), .. }] = parts else { return None };
        require(matches!(self.targets.get(usize::from(*group))?.count, Quantity::Exactly(ONE) | Quantity::UpTo(ONE)))?;
        let lethal = Value::Stat(Stat::LethalDamage, to.clone());
        let is_deadly = both([
            Condition::Is(source.clone(), Filter::Keyword(Keyword::Deathtouch)),
            Condition::Is(to.clone(), Filter::Type(Type::Creature)),
        ]);
        Some(Value::If(Box::new(is_deadly), Box::new(Value::Min(vec![ONE, lethal.clone()])), Box::new(lethal)))
    }

    fn damage_part(&mut self, source: &Thing) -> Option<Effect> {
        let damage = |to, amount| Effect::Damage { source: source.select.clone(), to, amount };
        let half = self.after("half", |p| {
            let whole = p.number().filter(|_| p.sees("damage , rounded") && p.eat("damage"))?;
            p.halved(whole).filter(|_| p.eat(","))
        });
        let stated = half.or_else(|| self.attempt(|p| p.amount_of("damage")));
        require(stated.is_some() || self.eat("damage"))?;
        if self.eat("divided as you choose among") {
            let group = self.divided_among(stated?)?;
            return Some(Effect::Divided(group, Box::new(damage(Select::Subject, Value::EventAmount))));
        }
        if self.eat("divided evenly , rounded down , among") {
            let to = self.first(&[Self::target, Self::thing])?.settled()?;
            return Some(damage(to.clone(), Value::Share(Box::new(stated?), to)));
        }
        if !self.sees("to") || self.eat("to each of those permanents and/or players") {
            require(self.context.replacing)?;
            let to = self.recall(|note| if let Note::Damage(_, to) = note { Some(to.clone()) } else { None })?;
            return Some(damage(to, stated?));
        }
        self.expect("to")?;
        let each = self.after("each of", |p| p.list("and/or", Self::target).filter(|all| all.len() > 2));
        let mut recipients = each.or_else(|| self.list("and", |p| p.recipient(source)))?;
        let to = if recipients.len() == 1 { recipients.pop()? } else { self.join(recipients)? };
        let amount = match stated {
            Some(amount) => self.for_each(amount),
            None => self.after("equal to", Self::value)?,
        };
        self.notes.push(Note::Damage(source.select.clone(), to.select.clone()));
        let effect = self.distribute(&to, |select| damage(select, amount));
        if matches!(to.select, Select::All(_)) && to.noun.object {
            let var = self.pin(to.select.clone())?;
            self.mention(Select::Var(var), to.noun, Number::Many);
        }
        Some(effect)
    }

    fn recipient(&mut self, source: &Thing) -> Option<Thing> {
        if self.eat("itself|himself|herself") {
            let each = source.each.map(|var| Select::Var(self.read(var)));
            return Some(Thing::new(each.unwrap_or(source.select.clone()), source.noun, Number::One));
        }
        if self.sees("that player or a planeswalker that player controls") {
            let player = self.after("that player", Self::that_player)?.settled()?;
            self.advance(6);
            return Some(Thing::new(
                chosen(Select::You, is(with_planeswalkers(player)), Quantity::default()),
                Noun::player().or(Noun::object()),
                Number::One,
            ));
        }
        if self.sees("it|that")
            && let Some(other) = self.apart_from(&source.aliases(), |p| p.named_object().filter(|_| !p.sees("'s")))
        {
            return Some(other).filter(|other| {
                other.noun.zone.is_none_or(|zone| zone == Zone::Battlefield) && !self.sees_predicate()
            });
        }
        if self.eat_any(&[
            "the player or planeswalker it 's|is attacking",
            "the player or planeswalker that creature is attacking",
        ]) {
            let pronoun = self.saw("it", 3);
            let attacker = self
                .attempt(|p| p.refer(|m| m.select == Some(Select::Subject)))
                .or_else(|| self.it_that(|_| pronoun))?;
            let attacked =
                such_that(Condition::Is(attacker.select, related(Relation::Attacks, Filter::Is(Select::Candidate))));
            let select =
                all(and([or([Filter::Player, and([ON_BATTLEFIELD, Filter::Type(Type::Planeswalker)])]), attacked]));
            return Some(Thing::new(select, Noun::player().or(Noun::object()), Number::One));
        }
        let recipient = self.first(&[
            |p| p.thing().filter(|thing| !p.sees("'s") && thing.noun.zone.is_none_or(|zone| zone == Zone::Battlefield)),
            Self::player,
        ])?;
        let is_subject = self.sees_predicate() || self.sees("draw|draws|lose|discard|discards|may|create|creates|mill|mills|put|scry|sacrifice|sacrifices|return|exile|tap");
        if recipient.each.is_some() && recipient.noun.player && self.sees("and each") {
            self.mention(recipient.select.clone(), Noun::player(), Number::Many);
        }
        let is_source = recipient.is_single() && source.aliases().contains(&is(recipient.select.clone()));
        (!is_subject && !is_source).then_some(recipient)
    }

    /// What follows "fights".
    pub fn fight(&mut self, fighter: &Thing) -> Option<Effect> {
        if self.eat("each other") {
            let targets: Vec<_> = (0..self.targets.len() as u8).map(Select::Target).collect();
            let [first, second] = &targets[..] else { return None };
            require(fighter.select == Select::Union(targets.clone()))?;
            return Some(Effect::Fight(first.clone(), second.clone()));
        }
        let foe = if self.sees("it|that") { self.apart_from(&fighter.aliases(), Self::thing)? } else { self.thing()? };
        require(fighter.is_single() && foe.is_single()).map(|()| Effect::Fight(fighter.select.clone(), foe.select))
    }

    /// "3 life", "life equal to ...", "half your life, rounded up".
    pub fn life_amount(&mut self) -> Option<Value> {
        if self.eat("half your|their life") {
            return self.halved(Value::Stat(Stat::Life, self.actor()));
        }
        if let Some(parts) = self.attempt(|p| p.fraction().filter(|_| p.eat("your|their life , rounded up"))) {
            return Some(part_rounded_up(Value::Stat(Stat::Life, self.actor()), parts));
        }
        if let Some(kept) = self.after("all but", |p| p.cardinal().filter(|_| p.eat("life"))) {
            return Some(sum(vec![Value::Stat(Stat::Life, self.actor()), Value::N(-kept)]));
        }
        self.amount_of("life")
    }

    fn change_life(&mut self, how: &'static str, make: fn(Select, Value) -> Effect) -> Option<Effect> {
        let amount = self.life_amount()?;
        let fixed = matches!(amount, Value::N(_));
        let (var, effect) = self.record(how, Noun::default(), make(self.actor(), amount))?;
        self.offer_amount(var, fixed);
        Some(effect)
    }

    pub(super) fn gain_life(&mut self) -> Option<Effect> {
        self.change_life("gained", Effect::GainLife)
    }

    pub(super) fn lose(&mut self) -> Option<Effect> {
        if self.eat("the game") {
            return Some(Effect::Lose(self.actor()));
        }
        if let Some(kind) = self.after("all", Self::any_counter_kind) {
            let (var, effect) =
                self.record("removed", Noun::default(), Effect::RemoveCounters(self.actor(), kind, None))?;
            self.notes.push(Note::Amount(Value::Var(var)));
            return Some(effect);
        }
        self.change_life("lost", Effect::LoseLife)
    }
}
