//! What is said of objects: "gets +1/+1", "has flying", "becomes a 2/2 creature", "deals 2 damage".

use super::build::*;
use super::keywords::{can_be_granted, with_variants};
use super::nouns::Thing;
use super::parser::Parser;
use super::words::{Number, card_type};
use crate::parser::Setting;

/// What one verb says that lasts.
pub enum Lasting {
    Changes(Vec<Change>),
    Rules(Vec<Continuous>),
}

/// The words of "a legendary 2/2 green Elf artifact creature".
#[derive(Default, PartialEq)]
pub struct Kind {
    pub size: Option<(Value, Value)>,
    pub colors: Option<Colors>,
    pub types: Types,
    pub subtypes: Vec<Subtype>,
}

/// The continuous effects of several verbs. Changes in a row are one effect, with one timestamp (613.6).
pub fn continuous(subject: &Select, parts: Vec<Lasting>) -> Vec<Continuous> {
    let mut effects = Vec::new();
    for part in parts {
        match (part, effects.last_mut()) {
            // "And loses all other abilities" spares those that the same effect gives.
            (Lasting::Changes(more), Some(Continuous::Modify(_, changes)))
                if more == [Change::LoseAllAbilities] && changes.iter().any(|it| matches!(it, Change::Grant(_))) =>
            {
                changes.insert(0, Change::LoseAllAbilities)
            }
            (Lasting::Changes(more), Some(Continuous::Modify(_, changes))) => changes.extend(more),
            (Lasting::Changes(changes), _) => effects.push(Continuous::Modify(subject.clone(), changes)),
            (Lasting::Rules(rules), _) => effects.extend(rules),
        }
    }
    effects
}

fn adds_types(part: &Lasting) -> bool {
    matches!(part, Lasting::Changes(changes) if changes.iter().any(|change| matches!(change, Change::AddTypes(_))))
}

impl Parser<'_> {
    /// The verbs of a clause in a resolving ability.
    pub fn object_predicates(&mut self, subject: &Thing) -> Option<Effect> {
        let mut subject = subject.clone();
        if subject.is_choice() {
            subject.select = self.pinned(subject.select)?;
        }
        let one = |p: &mut Self| {
            p.attempt(|p| p.choice_of_changes(&subject))
                .or_else(|| p.attempt(|p| p.gain_chosen_keyword(&subject)))
                .or_else(|| p.attempt(|p| p.choice_of_protection(&subject)))
                .or_else(|| p.granting(&subject.select, |p| p.lasting_run(&subject)))
                .or_else(|| p.attempt(|p| p.object_action(&subject)))
        };
        let mut effects = vec![one(self)?];
        while let Some(next) = self.after(",? and", one).or_else(|| self.after(", then", one)) {
            effects.push(next);
        }
        Some(sequence(effects))
    }

    /// Something that objects do at once.
    fn object_action(&mut self, subject: &Thing) -> Option<Effect> {
        if self.eat("deals|deal") {
            self.deal_damage(subject)
        } else if self.eat("fights|fight") {
            self.fight(subject)
        } else if self.eat("can't attack during its controller 's next turn") {
            let (var, one) = self.variable()?;
            let ban = each(
                controller_of(one.clone()),
                apply(forbid(event(On::Attacks, Filter::Is(one))), Duration::DuringNextTurn),
            );
            Some(Effect::ForEach(var, subject.select.clone(), Box::new(ban)))
        } else if self.eat("becomes|become blocked") {
            self.act("blocked", subject, None, Effect::BecomeBlocked)
        } else if self.eat("explores|explore") {
            self.one_by_one(subject, Self::explore)
        } else if self.eat("endures") {
            self.endure(subject)
        } else if let Some(effect) = self.attempt(|p| p.change_of_designation(subject)) {
            Some(effect)
        } else if self.eat("connives|connive") {
            self.one_by_one(subject, Self::connive)
        } else if self.eat("phases|phase out") {
            if self.after("until", |p| p.aside(Self::this).filter(|_| p.eat("leaves the battlefield"))).is_some() {
                let returns_tapped = self.eat(". tap that creature as it phases in this way");
                return self
                    .act("phased", subject, None, |what| Effect::PhaseOutUntilThisLeaves { what, returns_tapped });
            }
            self.act("phased", subject, None, Effect::PhaseOut)
        } else {
            self.expect("doesn't|don't untap during")?;
            if !self.sees("your|its")
                && let Some(player) =
                    self.attempt(|p| p.possessive().filter(|it| it.is_single() && p.eat("next untap step")))
            {
                let stays = Pattern { player: player.filter()?, ..event(On::UntapsInUntapStep, subject.filter()?) };
                self.found.lasting = true;
                return Some(apply(forbid(stays), Duration::NextUntapStep(player.select)));
            }
            let yours = self.says_rather_than("your", "its|their controller|controllers 's")?;
            self.expect("next untap step|steps")?;
            // 611.2c: this changes a rule, so it also covers what comes to match later.
            if let (true, Select::All(matching)) = (yours, &subject.select) {
                let stays = Pattern { player: Filter::You, ..event(On::UntapsInUntapStep, (**matching).clone()) };
                return Some(apply(forbid(stays), Duration::NextUntapStep(Select::You)));
            }
            let (var, one) = self.variable()?;
            let (player, owner) = if yours { (Filter::You, Select::You) } else { (Filter::Any, one.clone()) };
            let rule = forbid(Pattern { player, ..event(On::UntapsInUntapStep, Filter::Is(one)) });
            Some(Effect::ForEach(var, subject.select.clone(), Box::new(apply(rule, Duration::NextUntapStep(owner)))))
        }
    }

    /// Verbs that share one duration.
    fn lasting_run(&mut self, subject: &Thing) -> Option<Effect> {
        let outer = self.found.duration;
        let mut parts = vec![self.lasting_predicate(subject)?];
        while self.found.duration == outer
            && let Some(next) = self.first_after(&[",? and", ","], |p| p.lasting_predicate(subject))
        {
            parts.push(next);
        }
        let mut duration = self.stated_duration();
        self.found.duration = outer;
        if let (Some(Lasting::Changes(changes)), true) = (parts.last_mut(), self.sees("for each")) {
            let [Change::Pump(power, toughness)] = &mut changes[..] else { return None };
            let factor = self.after("for each", Self::counted)?;
            (*power, *toughness) = (times(power.clone(), factor.clone()), times(toughness.clone(), factor));
        }
        if self.sees(", where x is") && parts.iter().any(adds_types) {
            self.x_definition();
        }
        self.still_a_land(&parts);
        // A creature that has died is the wrong antecedent for a bonus.
        require(subject.noun.zone != Some(Zone::Graveyard) || !self.sentence_had("gets|get"))?;
        // An ability or a type can be given for good, but a bonus or a ban without a duration is a misreading.
        let may_last = |part: &Lasting| match part {
            Lasting::Changes(changes) => !changes.iter().any(|it| matches!(it, Change::Pump(..))),
            _ => false,
        };
        if duration.is_none()
            && parts.iter().any(|part| matches!(part, Lasting::Changes(all) if all.contains(&Change::LoseThisAbility)))
        {
            duration = Some(self.until_paid()?);
        }
        // In "A get +2/+0 and B get +0/+2 until end of turn", the duration is for both.
        if duration.is_none()
            && !parts.iter().all(may_last)
            && self.sees("and")
            && self.sentence_has("get|gets")
            && self.sentence_has("until end of turn .")
        {
            duration = Some(Duration::EndOfTurn);
        }
        if duration.is_none() && parts.iter().all(may_last) && !self.sentence_has("until|this") {
            duration = Some(Duration::Forever);
        }
        let duration = duration?;
        self.found.lasting |= parts.iter().any(|part| matches!(part, Lasting::Rules(_)));
        // Rules are about whatever matches at the time, and changes about what matches now (611.2c).
        require(
            subject.each.is_none_or(|var| !self.is_read(var))
                || parts.iter().all(|part| matches!(part, Lasting::Changes(_))),
        )?;
        let start = |select: Select| {
            sequence(continuous(&select, parts).into_iter().map(|effect| apply(effect, duration.clone())))
        };
        self.act("changed", subject, None, start)
    }

    /// Takes "It's still a land", which the change of type has already looked ahead to.
    pub fn still_a_land(&mut self, parts: &[Lasting]) {
        if parts.iter().any(adds_types) {
            self.first_after(
                &[". it 's still a|an", ". they're still", "that 's|are still a|an?", ". he|she 's still a"],
                |p| {
                    p.attempt(Self::subtype);
                    p.take(card_type)
                },
            );
        }
    }

    /// "Gains your choice of flying or haste", "gets +1/-1 or -1/+1".
    fn choice_of_changes(&mut self, subject: &Thing) -> Option<Effect> {
        let bonus = self
            .after("gets|get", |p| p.size_change().filter(|_| p.sees("and gains|gain your choice") && p.eat("and")));
        let bonus = bonus.map(|(power, toughness)| Change::Pump(power, toughness));
        let options: Vec<Vec<_>> = if self.eat("gets|get") {
            self.list("or", |p| p.size_change().map(|(power, toughness)| vec![Change::Pump(power, toughness)]))?
        } else if self.eat("becomes your? choice? of?") {
            self.list("or", |p| require(p.sees("a|an")).and_then(|()| p.new_kind()))?
        } else if self.eat("has") {
            self.list("or", |p| require(p.sees("base")).and_then(|()| p.things_gained()))?
        } else if self.eat("loses your? choice? of?") {
            self.list("or", |p| {
                Some(vec![Change::Lose(p.keyword_name().filter(|it| with_variants(*it).count() == 1)?)])
            })?
        } else {
            self.expect("gains|gain your choice of")?;
            self.list("or", |p| Some(p.granted_abilities()?.into_iter().map(Change::Grant).collect()))?
        };
        require(options.len() > 1)?;
        let (duration, select) = (self.stated_duration()?, subject.clone().settled()?);
        let start = |changes: Vec<_>| {
            apply(Continuous::Modify(select.clone(), bonus.iter().cloned().chain(changes).collect()), duration.clone())
        };
        Some(Effect::OneOf(self.actor(), options.into_iter().map(start).collect()))
    }

    pub fn lasting_predicate(&mut self, subject: &Thing) -> Option<Lasting> {
        if subject.number != Number::One && subject.each.is_none() && self.sentence_has("for each other") {
            // Each of them counts the others.
            require(self.context.is_static())?;
            self.mention(Select::Candidate, subject.noun, Number::One);
        }
        let copied = if self.sees("becomes|become a? copy|copies of it|that") { subject.aliases() } else { Vec::new() };
        let changes = self.apart_from(&copied, Self::changes).map(Lasting::Changes);
        changes.or_else(|| self.attempt(|p| p.testing(|p| p.rule_predicate(subject.filter()?))).map(Lasting::Rules))
    }

    pub fn changes(&mut self) -> Option<Vec<Change>> {
        if self.eat("gets|get") {
            self.eat("an additional");
            let multiple = Value::N(if self.eat("twice") { 2 } else { 1 });
            let (power, toughness) = self.size_change()?;
            let factor = self.for_each(multiple);
            let more = self.after("and", |p| p.size_change().zip(p.after("for each", Self::counted)));
            let bonuses = [((power, toughness), factor)].into_iter().chain(more);
            return Some(
                bonuses
                    .map(|((power, toughness), factor)| {
                        Change::Pump(times(power, factor.clone()), times(toughness, factor))
                    })
                    .collect(),
            );
        }
        if self.eat("has|have|gains|gain") {
            return self.things_gained();
        }
        let removed = [
            ("isn't a creature", Type::Creature),
            ("isn't an artifact", Type::Artifact),
            ("isn't snow", Type::Snow),
            ("isn't legendary", Type::Legendary),
            ("is|are no longer snow", Type::Snow),
        ];
        if let Some(kind) = self.pick(&removed) {
            return Some(vec![Change::RemoveTypes(kind.into())]);
        }
        if let Some((kind, _)) = self.after("isn't a|an", Self::subtype) {
            return Some(vec![Change::RemoveSubtypes(kind.into())]);
        }
        if let Some(kinds) = self.after("is also a|an", |p| p.list("and", Self::subtype).filter(|all| all.len() > 1)) {
            return Some(vec![Change::AddSubtypes(kinds.into_iter().map(|(kind, _)| kind).collect())]);
        }
        if self.eat("loses|lose") {
            return self.losses();
        }
        require(self.eat_any(&["becomes|become|is|are|'s|they're also?"]))?;
        self.first(&[Self::new_copy, Self::named_quality, Self::new_kind])
    }

    /// What follows "has" or "with": abilities, a base size, all creature types.
    pub fn things_gained(&mut self) -> Option<Vec<Change>> {
        let one = |p: &mut Self| {
            if p.eat("base? power and base? toughness") {
                if let Some(model) =
                    p.after("equal to", |p| p.aside(Self::named_object).filter(|_| p.eat("'s power and toughness")))
                {
                    let stat = |stat| Value::Stat(stat, model.select.clone());
                    return Some(vec![
                        Change::SetPower(stat(Stat::Power)),
                        Change::SetToughness(stat(Stat::Toughness)),
                    ]);
                }
                let each = p.after("each equal to", Self::value).map(|value| (value.clone(), value));
                let (power, toughness) = each.or_else(|| p.size())?;
                return Some(vec![Change::SetPower(power), Change::SetToughness(toughness)]);
            }
            if let Some(toughness) = p.after("base toughness", Self::number) {
                return Some(vec![Change::SetToughness(toughness)]);
            }
            if let Some(power) = p.after("base power", Self::number) {
                return Some(vec![Change::SetPower(power)]);
            }
            if let Some(changes) = p.attempt(Self::borrowed_abilities) {
                return Some(changes);
            }
            if p.eat("no abilities") {
                return Some(vec![Change::LoseAllAbilities]);
            }
            if p.source.names_one_thing && p.eat("the chosen creature type in addition to its other types") {
                return Some(vec![Change::AddNamedType]);
            }
            if p.context.is_static()
                && (p.sentence_has("as long as") || p.sentence_had("long"))
                && !p.sees("protection from")
                && let Some(family) = p.pick(&[("protection", Keyword::Protection), ("landwalk", Keyword::Landwalk)])
            {
                // It stands for the variants that the condition finds: see `pass_on_variants`.
                return Some(vec![Change::Grant(keyword(family))]);
            }
            if p.eat("all creature types") {
                return Some(vec![Change::AllCreatureTypes]);
            }
            if p.eat("all basic land types") {
                return Some(vec![Change::AddSubtypes(Subtypes::BASIC_LANDS)]);
            }
            let mut abilities =
                p.granted_abilities().filter(|all| all.iter().filter_map(|it| it.keyword).all(can_be_granted))?;
            // 702.16n. The rules do not let the exception cover what the Aura targets.
            if p.context.is_static() && p.eat(". this effect doesn't remove this aura") {
                let [Ability { kind: AbilityKind::Protection(from), .. }] = &mut abilities[..] else { return None };
                *from = and([from.clone(), !Filter::Is(Select::Granter)]);
            }
            Some(abilities.into_iter().map(Change::Grant).collect())
        };
        let mut changes = self.list("and", one)?.concat();
        if self.previous_word() == "”" || self.sees(", and “") {
            changes.extend(self.after(", and", one).into_iter().flatten());
        }
        Some(changes)
    }

    fn losses(&mut self) -> Option<Vec<Change>> {
        if self.eat("all abilities except mana abilities") {
            return Some(vec![Change::LoseAllButManaAbilities]);
        }
        if self.context.setting == Setting::AbilityResolving && self.eat("this ability") {
            return Some(vec![Change::LoseThisAbility]);
        }
        if self.eat("all land types and abilities") {
            return Some(vec![Change::RemoveSubtypes(Subtypes::of(Type::Land).listed()), Change::LoseAllAbilities]);
        }
        if self.eat("all abilities") || self.sentence_had("has|have|gains") && self.eat("all other abilities") {
            return Some(vec![Change::LoseAllAbilities]);
        }
        if self.eat("all landwalk abilities") {
            return Some(with_variants(Keyword::Landwalk).map(Change::Lose).collect());
        }
        if self.eat("all creature types") {
            return Some(vec![Change::RemoveSubtypes(Subtypes::of(Type::Creature).listed())]);
        }
        let keyword = |p: &mut Self| {
            p.pick(&[("all “ bands with other ” abilities", Keyword::BandsWithOther)]).or_else(|| p.keyword_name())
        };
        let lost = self.list("and", keyword)?;
        if let Some(barred) =
            self.first_after(&["and can't have or gain", "and can't have"], |p| p.list("or", Self::keyword_name))
        {
            return (barred == lost).then(|| barred.into_iter().flat_map(with_variants).map(Change::Bar).collect());
        }
        let hexproof_from = lost.contains(&Keyword::Hexproof).then_some(Keyword::HexproofFrom);
        Some(lost.into_iter().chain(hexproof_from).map(Change::Lose).collect())
    }

    /// "All activated and triggered abilities of the exiled card", with any limit that the next sentence puts on them.
    fn borrowed_abilities(&mut self) -> Option<Vec<Change>> {
        use AbilityClass::{Activated, Loyalty, Triggered};
        require(self.context.is_static() && self.eat("all|each"))?;
        let classes =
            self.list("and", |p| p.pick(&[("activated", Activated), ("triggered", Triggered), ("loyalty", Loyalty)]))?;
        let lenders = self.after("ability|abilities of", |p| p.aside(Self::thing))?.settled()?;
        let limit = self.eat(". you may activate each of those abilities only once each turn").then_some(Period::Turn);
        let borrow = |class| match (class, limit) {
            (Activated, None) => Change::GainActivatedOf(lenders.clone()),
            _ => Change::GainAbilitiesOf(class, lenders.clone(), limit),
        };
        Some(classes.into_iter().map(borrow).collect())
    }
}
