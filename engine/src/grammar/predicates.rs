//! What is said of objects: "gets +1/+1", "has flying", "becomes a 2/2 creature", "deals 2 damage".

use super::anaphora::Note;
use super::build::*;
use super::nouns::Thing;
use super::parser::Parser;
use super::words::Number;
use super::words::card_type;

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
            (Lasting::Changes(more), Some(Continuous::Modify(_, changes))) => changes.extend(more),
            (Lasting::Changes(changes), _) => effects.push(Continuous::Modify(subject.clone(), changes)),
            (Lasting::Rules(rules), _) => effects.extend(rules),
        }
    }
    effects
}

impl Parser<'_> {
    /// The verbs of a clause in a resolving ability.
    pub fn object_predicates(&mut self, subject: &Thing) -> Option<Effect> {
        let mut subject = subject.clone();
        if subject.is_choice() {
            subject.select = Select::Var(self.pin(subject.select).map(|var| self.read(var))?);
        }
        let one = |p: &mut Self| {
            p.attempt(|p| p.choice_of_abilities(&subject))
                .or_else(|| p.attempt(|p| p.lasting_run(&subject)))
                .or_else(|| p.attempt(|p| p.deed(&subject)))
        };
        let mut effects = vec![one(self)?];
        while let Some(next) = self.after(",? and", one).or_else(|| self.after(", then", one)) {
            effects.push(next);
        }
        Some(sequence(effects))
    }

    /// Something that objects do at once.
    fn deed(&mut self, subject: &Thing) -> Option<Effect> {
        if self.eat("deals|deal") {
            self.deal_damage(subject)
        } else if self.eat("fights|fight") {
            self.fight(subject)
        } else if self.eat("explores") {
            self.explore(subject)
        } else if self.eat("connives") {
            self.connive(subject)
        } else if self.eat("phases|phase out") {
            self.act("phased", subject, None, Effect::PhaseOut)
        } else {
            self.expect("doesn't|don't untap during")?;
            let yours = self.pick(&[("your", true), ("its|their controller|controllers 's", false)])?;
            self.expect("next untap step|steps")?;
            let (var, one) = self.variable()?;
            let (player, owner) = if yours { (Filter::You, Select::You) } else { (Filter::Any, one.clone()) };
            let rule = forbid(Pattern { player, ..event(On::UntapsInUntapStep, Filter::Is(one)) });
            Some(Effect::ForEach(var, subject.select.clone(), Box::new(apply(rule, Duration::NextUntapStep(owner)))))
        }
    }

    /// Verbs that share one duration.
    fn lasting_run(&mut self, subject: &Thing) -> Option<Effect> {
        let outer = self.scope.duration;
        let mut parts = vec![self.lasting_predicate(subject)?];
        while self.scope.duration == outer
            && let Some(next) = self.first_after(&[",? and", ","], |p| p.lasting_predicate(subject))
        {
            parts.push(next);
        }
        let mut duration = self.stated_duration();
        self.scope.duration = outer;
        if let (Some(Lasting::Changes(changes)), true) = (parts.last_mut(), self.sees("for each")) {
            let [Change::Pump(power, toughness)] = &mut changes[..] else { return None };
            let factor = self.after("for each", Self::counted)?;
            (*power, *toughness) = (times(power.clone(), factor.clone()), times(toughness.clone(), factor));
        }
        self.still_a_land(&parts);
        // A creature that has died is the wrong antecedent for a bonus.
        require(subject.noun.zone != Some(Zone::Graveyard) || !self.sentence_had("gets|get"))?;
        // An ability or a type can be given for good, but a bonus or a ban without a duration is a misreading.
        let may_last = |part: &Lasting| matches!(part, Lasting::Changes(changes) if !changes.iter().any(|c| matches!(c, Change::Pump(..))));
        if duration.is_none() && parts.iter().all(may_last) && !self.sentence_has("until|this") {
            duration = Some(Duration::Forever);
        }
        let duration = duration?;
        self.scope.lasting |= parts.iter().any(|part| matches!(part, Lasting::Rules(_)));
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

    pub fn first_after<T>(&mut self, phrases: &[&str], mut rule: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        phrases.iter().find_map(|phrase| self.after(phrase, &mut rule))
    }

    /// Takes "It's still a land", which the change of type has already looked ahead to.
    pub fn still_a_land(&mut self, parts: &[Lasting]) {
        let adds = |part: &Lasting| matches!(part, Lasting::Changes(changes) if changes.iter().any(|c| matches!(c, Change::AddTypes(_))));
        if parts.iter().any(adds) {
            self.first_after(
                &[". it 's still a|an", ". they're still", "that 's|are still a|an?", ". he|she 's still a"],
                |p| p.take(card_type),
            );
        }
    }

    fn choice_of_abilities(&mut self, subject: &Thing) -> Option<Effect> {
        self.expect("gains|gain your choice of")?;
        let options = self.list("or", Self::granted_abilities)?;
        let (duration, select) = (self.stated_duration()?, subject.clone().settled()?);
        let grant = |abilities: Vec<Ability>| {
            apply(
                Continuous::Modify(select.clone(), abilities.into_iter().map(Change::Grant).collect()),
                duration.clone(),
            )
        };
        Some(Effect::OneOf(self.actor(), options.into_iter().map(grant).collect()))
    }

    pub fn lasting_predicate(&mut self, subject: &Thing) -> Option<Lasting> {
        if subject.number != Number::One && subject.each.is_none() && self.sentence_has("for each other") {
            // Each of them counts the others.
            require(self.scope.is_static)?;
            self.mention(Select::Candidate, subject.noun, Number::One);
        }
        let copied = if self.sees("becomes|become a copy of it|that") { subject.aliases() } else { Vec::new() };
        let changes = self.apart_from(&copied, Self::changes).map(Lasting::Changes);
        changes.or_else(|| self.attempt(|p| p.testing(|p| p.rule_predicate(subject.filter()?))).map(Lasting::Rules))
    }

    pub fn changes(&mut self) -> Option<Vec<Change>> {
        if self.eat("gets|get") {
            self.eat("an additional");
            let (power, toughness) = self.size(true)?;
            let factor = self.for_each(ONE);
            return Some(vec![Change::Pump(times(power, factor.clone()), times(toughness, factor))]);
        }
        if self.eat("has|have|gains|gain") {
            return self.endowments();
        }
        if self.eat("loses|lose") {
            return self.losses();
        }
        require(self.eat_any(&["becomes|become|is|are|'s|they're also?"]))?;
        self.first(&[Self::new_copy, Self::named_quality, Self::new_kind])
    }

    /// What follows "has" or "with": abilities, a base size, all creature types.
    pub fn endowments(&mut self) -> Option<Vec<Change>> {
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
                let (power, toughness) = each.or_else(|| p.size(false))?;
                return Some(vec![Change::SetPower(power), Change::SetToughness(toughness)]);
            }
            if let Some(power) = p.after("base power", Self::number) {
                return Some(vec![Change::SetPower(power)]);
            }
            if p.scope.is_static && p.eat("all activated abilities of") {
                return Some(vec![Change::GainActivatedOf(p.aside(Self::thing)?.settled()?)]);
            }
            if p.eat("all creature types") {
                return Some(vec![Change::AllCreatureTypes]);
            }
            Some(p.granted_abilities()?.into_iter().map(Change::Grant).collect())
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
        if self.eat("all abilities") {
            return Some(vec![Change::LoseAllAbilities]);
        }
        if self.eat("all creature types") {
            return Some(vec![Change::RemoveSubtypes(Subtypes::of(Type::Creature))]);
        }
        let lost = self.list("and", Self::keyword_name)?;
        let hexproof_from = lost.contains(&Keyword::Hexproof).then_some(Keyword::HexproofFrom);
        Some(lost.into_iter().chain(hexproof_from).map(Change::Lose).collect())
    }

    fn new_copy(&mut self) -> Option<Vec<Change>> {
        require(!self.scope.is_static && self.eat("a copy of"))?;
        let original = self.aside(Self::named_object).filter(Thing::is_single)?.select;
        self.early_duration();
        Some(vec![Change::Copy(original, self.after(",? except", Self::copy_exceptions).unwrap_or_default())])
    }

    /// "The chosen type", "the color of your choice".
    fn named_quality(&mut self) -> Option<Vec<Change>> {
        if self.eat("every creature type") {
            return Some(vec![Change::AllCreatureTypes]);
        }
        let color = match self.pick(&[("the chosen color", true), ("the chosen type", false), ("that type", false)]) {
            Some(color) => require(self.source.names_one_thing).map(|()| color)?,
            None => self.named_by_choice()? == NameKind::Color,
        };
        let sets = !self.eat("in addition to its|their other types|colors");
        Some(vec![if color { Change::NamedColor(sets) } else { Change::NamedType(sets) }])
    }

    /// "The color of your choice", which has the actor name one first.
    pub fn named_by_choice(&mut self) -> Option<NameKind> {
        require(!self.scope.is_static && self.eat("the"))?;
        let kind = self.name_kind().filter(|_| self.eat("of your choice"))?;
        let var = self.new_var()?;
        self.notes.push(Note::Binding(var, Box::new(Effect::Name(Select::You, kind, false))));
        Some(kind)
    }

    pub fn kind(&mut self) -> Option<Kind> {
        let mut kind = Kind::default();
        let supertype =
            |p: &mut Self| p.take(|word| Type::parse(word).filter(|kind| Types::SUPERTYPES.contains(*kind)));
        kind.types |= std::iter::from_fn(|| supertype(self)).collect();
        kind.size = self.attempt(|p| p.size(false));
        kind.colors = self.attempt(Self::colors);
        kind.types |= std::iter::from_fn(|| supertype(self)).collect();
        while let Some((subtype, _)) =
            self.attempt(|p| p.subtype().filter(|(subtype, _)| !kind.subtypes.contains(subtype)))
        {
            kind.subtypes.push(subtype);
        }
        if kind.subtypes.last().is_some_and(|last| Subtypes::BASIC_LANDS.contains(*last)) {
            let basic =
                |p: &mut Self| p.subtype().map(|(kind, _)| kind).filter(|kind| Subtypes::BASIC_LANDS.contains(*kind));
            kind.subtypes.extend(self.rest_of_list("and", basic).into_iter().flatten());
        }
        kind.types |= std::iter::from_fn(|| self.take(card_type).map(|(kind, _)| kind)).collect();
        (kind != Kind::default()).then_some(kind)
    }

    /// 205.1: the end of "becomes a 4/4 red Dragon creature with flying".
    fn new_kind(&mut self) -> Option<Vec<Change>> {
        self.eat("a|an");
        let kind = self.kind()?;
        let endowments = self.after("with", Self::endowments).unwrap_or_default();
        let (mut keeps_types, mut keeps_colors) = (self.says_still(), false);
        if self.eat("in addition to its|their other") {
            let kept = [
                ("colors and types", (true, true)),
                ("creature|land? types", (true, false)),
                ("colors", (false, true)),
            ];
            (keeps_types, keeps_colors) = self.pick(&kept)?;
        }
        let mut changes = Vec::new();
        let (card_types, supertypes) = (kind.types - Types::SUPERTYPES, kind.types & Types::SUPERTYPES);
        let artifact_creature = card_types == [Type::Artifact, Type::Creature].into_iter().collect();
        let stripped = self.eat(",? and it? loses all other card types and abilities")
            || self.eat(",? and it? loses all other abilities , card types , and creature types");
        changes.extend(stripped.then_some(Change::LoseAllAbilities));
        changes.extend(self.eat(",? and it? loses all other abilities").then_some(Change::LoseAllAbilities));
        if !card_types.is_empty() {
            let adds = (keeps_types || artifact_creature) && !stripped;
            changes.push(if adds { Change::AddTypes(card_types) } else { Change::SetTypes(card_types) });
        }
        changes.extend((!supertypes.is_empty()).then_some(Change::AddTypes(supertypes)));
        if !kind.subtypes.is_empty() {
            let subtypes = kind.subtypes.into_iter().collect();
            changes.push(if keeps_types { Change::AddSubtypes(subtypes) } else { Change::SetSubtypes(subtypes) });
        }
        changes.extend(kind.colors.map(if keeps_colors { Change::AddColors } else { Change::SetColors }));
        changes.extend(
            kind.size
                .into_iter()
                .flat_map(|(power, toughness)| [Change::SetPower(power), Change::SetToughness(toughness)]),
        );
        changes.extend(endowments);
        Some(changes)
    }

    /// Whether this sentence or the next says that the object is "still" what it was.
    fn says_still(&self) -> bool {
        let rest = self.rest();
        let mut stops = 0;
        super::parser::unquoted(rest).any(|at| {
            stops += usize::from(rest[at].word == ".");
            stops < 2 && rest[at].word == "still"
        })
    }

    /// 707.9: what follows "except" in a copy effect.
    pub fn copy_exceptions(&mut self) -> Option<Vec<Change>> {
        let one = |p: &mut Self| {
            let legendary = Change::RemoveTypes(Type::Legendary.into());
            if p.eat_any(&[
                "the? it|token|copy isn't legendary",
                "it|token 's|is not legendary",
                "they're not legendary",
                "the tokens aren't legendary",
                "isn't legendary",
            ]) {
                p.eat("if the|that spell|creature is legendary");
                return Some(vec![legendary]);
            }
            if let Some(name) = p.after("its name is", |p| p.card_name(&[])) {
                return Some(vec![Change::Name(name)]);
            }
            if !p.scope.entering && !p.source.is_spell() && p.eat("it|he|she has this ability") {
                return Some(vec![Change::KeepThisAbility]);
            }
            p.eat_any(&["it|they", "the token|copy"]);
            let outer = std::mem::replace(&mut p.scope.quoted, true);
            let changes =
                p.changes().filter(|changes| !changes.iter().any(|c| matches!(c, Change::Pump(..) | Change::Copy(..))));
            p.scope.quoted = outer;
            changes
        };
        let mut changes = self.list("and", one)?.concat();
        if self.scope.entering
            && self.eat(",? and its power and toughness are equal to this creature 's power and toughness")
        {
            let own = |stat| Value::Stat(stat, Select::This);
            changes.extend([Change::SetPower(own(Stat::Power)), Change::SetToughness(own(Stat::Toughness))]);
        }
        Some(changes)
    }
}
