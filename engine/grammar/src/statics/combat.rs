//! What objects can't, must or may do, mostly in combat.

use crate::build::*;
use crate::nouns::Thing;
use crate::parser::Parser;
use crate::words::Polarity::{Affirmed, Denied};

fn rules(rules: impl IntoIterator<Item = Rule>) -> Vec<Continuous> {
    rules.into_iter().map(Continuous::Rule).collect()
}

fn blocks(blocker: Filter, attacker: Filter) -> Pattern {
    Pattern { other: attacker, ..event(On::Blocks, blocker) }
}

/// 701.15b
pub fn goaded(subject: &Filter) -> Vec<Continuous> {
    let attacks = |other| Rule::Require(Pattern { other, ..event(On::Attacks, subject.clone()) });
    rules([attacks(Filter::Any), attacks(Filter::Opponent)])
}

impl Parser<'_> {
    pub fn rule_predicate(&mut self, subject: Filter) -> Option<Vec<Continuous>> {
        if self.eat("can't") {
            return self.prohibition(subject).map(rules);
        }
        if let Some(kinds) = self.attempt(|p| {
            p.list("or", |p| p.pick(&[("attacks|attack", On::Attacks), ("blocks|block", On::DeclaredBlocker)]))
        }) {
            if kinds == [On::Attacks] {
                if self.eat("each combat if able and attack|attacks a player other than you if able") {
                    return Some(goaded(&subject));
                }
                if let Some(other) = self.attempt(Self::defender_filter) {
                    require(self.has_a_time() && self.eat("if able"))?;
                    return Some(rules([Rule::Require(Pattern { other, ..event(On::Attacks, subject) })]));
                }
            }
            let attacker = if kinds == [On::DeclaredBlocker] {
                self.apart_from(std::slice::from_ref(&subject), Self::named_object)
            } else {
                None
            };
            require(self.has_a_time() && self.eat("if able"))?;
            if let Some(attacker) = attacker {
                return Some(rules([Rule::Require(blocks(subject, attacker.filter()?))]));
            }
            return Some(rules(kinds.into_iter().map(|on| Rule::Require(event(on, subject.clone())))));
        }
        if (self.context.is_static() || self.sees("is|are|'s goaded for")) && self.eat("is|are|'s goaded") {
            let mark = Continuous::Rule(Rule::Marks(all(subject.clone()), Mark::Goaded));
            return Some(goaded(&subject).into_iter().chain([mark]).collect());
        }
        if let Some(rule) = self.after("can block", |p| p.block_as_though(&subject)) {
            return Some(rules([rule]));
        }

        let rule = if let Some(hosts) = self.after("can be attached only to", Self::related_thing) {
            Rule::Forbid(Pattern { other: !hosts, ..event(On::Attached, subject) })
        } else if self.eat("must be blocked") {
            self.eat("each combat");
            self.early_duration();
            let blocker = self.after("by a|an", Self::description).map_or(Some(Filter::Any), |kind| kind.located())?;
            self.expect("if able")
                .map(|()| Rule::Require(Pattern { other: blocker, ..event(On::BecomesBlocked, subject) }))?
        } else if self.eat("can attack") {
            self.early_duration();
            if self.eat("as though it|they had haste") {
                Rule::AttacksAsThoughHaste(subject)
            } else {
                self.expect("as though it|they didn't have defender").map(|()| Rule::AttacksDespiteDefender(subject))?
            }
        } else if self.eat("can boast twice during each of your turns rather than once") {
            let yours = and([subject, such_that(your_turn())]);
            Rule::ActivationsEachTurn(yours, AbilityClass::Keyword(Keyword::Boast), 2)
        } else if let Some(attackers) = self.after("can block only", Self::participant) {
            Rule::Forbid(blocks(subject, !attackers.located()))
        } else if self.eat("can block any number of creatures") {
            Rule::ExtraBlocks(subject, None)
        } else if let Some(more) = self.after("can block", Self::additional_attackers) {
            self.eat("each combat");
            Rule::ExtraBlocks(subject, Some(more))
        } else if self.eat("assigns|assign no combat damage") {
            Rule::NoCombatDamage(subject)
        } else if let Some(saddles) = self.says_rather_than("saddles mounts and crews vehicles", "crews vehicles") {
            if self.eat("using its toughness rather than its power") {
                Rule::CrewsByToughness { of: subject, saddles }
            } else {
                let more =
                    self.after("as though its power were", Self::small_number).filter(|_| self.eat("greater"))?;
                Rule::CrewsAsStronger { of: subject, more, saddles }
            }
        } else if self.eat("assigns|assign combat damage equal to its|their toughness rather than its|their power") {
            Rule::DamageByToughness(subject)
        } else {
            require(self.context.is_static() || self.sentence_has("for as long as"))?;
            self.expect("doesn't|don't untap during")?;
            let player = self.pick(&[("your", Filter::You), ("its|their controller|controllers 's", Filter::Any)])?;
            self.expect("untap step|steps")?;
            Rule::Forbid(Pattern { player, ..event(On::UntapsInUntapStep, subject) })
        };
        Some(rules([rule]))
    }

    /// What follows "can't".
    fn prohibition(&mut self, subject: Filter) -> Option<Vec<Rule>> {
        let mut all = self.list("or", |p| p.forbidden_deed(&subject))?;
        // In "can't block or be blocked by Spirits", the noun is for both.
        if let [Rule::Forbid(blocking @ Pattern { on: On::Blocks, other: Filter::Any, .. }), Rule::Forbid(blocked)] =
            &mut all[..]
            && (blocked.on, &blocked.other) == (On::Blocks, &subject)
        {
            blocking.other = blocked.subject.clone();
        }
        if self.eat("alone") {
            let alone = |rule| match rule {
                Rule::Forbid(Pattern { on: On::Attacks, other: Filter::Any, subject, .. }) => {
                    Some(Rule::CantAttackAlone(subject))
                }
                Rule::Forbid(Pattern { on: On::Blocks, other: Filter::Any, subject, .. }) => {
                    Some(Rule::CantBlockAlone(subject))
                }
                _ => None,
            };
            return all.into_iter().map(alone).collect();
        }
        if let Some(cost) = self.attempt(|p| p.toll(&subject)) {
            let tax = |rule| match rule {
                Rule::Forbid(on @ Pattern { on: On::Attacks, .. }) => Some(Rule::Tax(on, cost.clone())),
                Rule::Forbid(on @ Pattern { on: On::Blocks, other: Filter::Any, .. }) => {
                    Some(Rule::Tax(Pattern { on: On::DeclaredBlocker, ..on }, cost.clone()))
                }
                Rule::Forbid(on @ Pattern { on: On::Blocks, .. }) => Some(Rule::Tax(on, cost.clone())),
                _ => None,
            };
            return all.into_iter().map(tax).collect();
        }
        if let [Rule::Forbid(pattern)] = &mut all[..] {
            let defender = Thing::player(if pattern.on == On::Attacks {
                Select::DefendingPlayer
            } else {
                controller_of(Select::Subject)
            });
            let about_defender = [
                ("unless defending player", Denied),
                ("if defending player", Affirmed),
                ("as long as defending player", Affirmed),
            ];
            if let Some(polarity) = self.pick(&about_defender) {
                pattern.only = polarity.of(self.player_state(&defender)?);
            }
        }
        if self.eat(", and its|their activated abilities with {t} in their costs can't be activated") {
            all.push(Rule::Forbid(Pattern {
                other: Filter::Ability(AbilityClass::Tapping),
                ..event(On::Activates, subject)
            }));
            return Some(all);
        }
        if self.eat(",? and its|their activated abilities can't be activated") {
            all.push(Rule::Forbid(self.activation(subject)));
        }
        Some(all)
    }

    /// Activating an object's abilities, with any exception for mana abilities.
    pub(super) fn activation(&mut self, source: Filter) -> Pattern {
        self.early_duration();
        let other =
            if self.eat("unless they're mana abilities") { !Filter::Ability(AbilityClass::Mana) } else { Filter::Any };
        Pattern { other, ..event(On::Activates, source) }
    }

    fn forbidden_deed(&mut self, subject: &Filter) -> Option<Rule> {
        let subject = subject.clone();
        if self.eat("attack a player it has already attacked this turn") {
            let before =
                Pattern { other: Filter::Is(Select::Other), ..event(On::Attacks, Filter::Is(Select::Subject)) };
            return Some(Rule::Forbid(Pattern {
                other: Filter::Player,
                only: happened(before),
                ..event(On::Attacks, subject)
            }));
        }
        if let Some(most) = self.after("have more than", Self::small_number) {
            return Some(Rule::MostCounters(subject, self.counter_kind().filter(|_| self.eat("on it"))?, most));
        }
        if self.eat("be attacked") {
            return Some(Rule::Forbid(Pattern { other: subject, ..event(On::Attacks, Filter::Any) }));
        }
        if self.eat("attack") {
            let other = self.attempt(Self::defender_filter).unwrap_or_default();
            return Some(Rule::Forbid(Pattern { other, ..event(On::Attacks, subject) }));
        }
        if self.context.is_static() && self.sees("block it") && self.sentence_had("than") && self.found.named_this {
            // In "creatures with power less than this creature's power can't block it", nothing else is single.
            self.advance(2);
            return Some(Rule::Forbid(blocks(subject, THIS)));
        }
        if self.eat("crew vehicles") {
            return Some(Rule::Forbid(event(On::TapsFor(Keyword::Crew), subject)));
        }
        if self.eat("block") {
            let attackers = self.apart_from(std::slice::from_ref(&subject), Self::related_thing).unwrap_or_default();
            return Some(Rule::Forbid(blocks(subject, attackers)));
        }
        if self.eat("be the target|targets of spells or abilities") {
            let player = if self.eat("your opponents control") { Filter::Opponent } else { Filter::Any };
            return Some(Rule::Forbid(Pattern { player, ..event(On::Targeted, subject) }));
        }
        if self.eat("be the target|targets of abilities your opponents control") {
            let other = or([AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability));
            return Some(Rule::Forbid(Pattern { other, player: Filter::Opponent, ..event(On::Targeted, subject) }));
        }
        let aura = Filter::Subtype(Subtype::AURA);
        if let Some(attachment) = self.pick(&[
            ("be enchanted by other auras", and([aura.clone(), !THIS])),
            ("be enchanted", aura),
            ("be equipped", Filter::Subtype(Subtype::EQUIPMENT)),
        ]) {
            return Some(Rule::Forbid(Pattern { other: subject, ..event(On::Attached, attachment) }));
        }
        if let Some(sources) = self.after("be the target|targets of", Self::spells_and_sources) {
            return Some(Rule::Untargetable(subject, sources));
        }

        if let Some(kind) = self.after("have", |p| p.any_counter_kind().filter(|_| p.eat("put on it|them"))) {
            return Some(Rule::Forbid(event(On::CountersPut(kind), subject)));
        }
        if let Some(spells) = self.after("be the target|targets of", Self::description) {
            require(spells.implied == Some(Zone::Stack) && !self.sees("or|and"))?;
            return Some(Rule::Forbid(Pattern { other: spells.located()?, ..event(On::Targeted, subject) }));
        }
        if self.eat("be blocked") {
            self.early_duration();
            if let Some(most) = self.after("by more than", |p| p.small_number().filter(|_| p.eat("creature|creatures")))
            {
                return Some(Rule::MostBlockers(subject, most));
            }
            if let Some(least) = self.after("except by", |p| p.small_number().filter(|_| p.eat("or more creatures"))) {
                return Some(Rule::LeastBlockers(subject, least));
            }
            let blockers = |p: &mut Self| {
                let kinds = p.list("and/or", |p| p.participant().filter(|it| it.at_least.is_none()))?;
                Some(or(kinds.iter().map(|kind| kind.located())))
            };
            let blockers =
                self.after("by", blockers).or_else(|| self.after("except by", blockers).map(|allowed| !allowed));
            return Some(Rule::Forbid(blocks(blockers.unwrap_or_default(), subject)));
        }
        let on = self.pick(&[
            ("be regenerated", On::Regenerates),
            ("transform", On::Transforms),
            ("become untapped", On::Untaps),
            ("be turned face up", On::TurnedFaceUp),
            ("phase in", On::PhasesIn),
            ("phase out", On::PhasesOut),
            ("be sacrificed", On::Sacrifices),
            ("be countered", On::Countered),
            ("be copied", On::Copies),
            ("become suspected", On::Becomes(Status::Suspected)),
        ])?;
        require(on != On::Countered || subject != THIS)?;
        Some(Rule::Forbid(event(on, subject)))
    }

    /// Rules whose sentences have neither a player nor objects as the subject.
    pub(super) fn general_rule(&mut self) -> Option<Vec<Continuous>> {
        if let Some(rule) = self.first(&[Self::damage_result, Self::choice_of_blocks, Self::slipping_by]) {
            return Some(rules([rule]));
        }
        if let Some(piercing) = self.first(&[Self::despite_hexproof, Self::sure_damage]) {
            return Some(rules(piercing));
        }
        let rule = if let Some(blockers) = self.after("all", |p| p.description().filter(|_| p.eat("able to block"))) {
            let attackers = or(self.list("or", |p| p.named_object()?.filter())?);
            self.early_duration();
            self.expect("do so").and(Some(Rule::Require(blocks(blockers.located()?, attackers))))?
        } else if let Some(kind) =
            self.after("creatures with", |p| p.keyword_name().filter(|it| it.family() == Keyword::Landwalk))
        {
            self.expect("abilities? can be blocked as though they didn't have")?;
            require(self.eat("those abilities") || self.keyword_name()? == kind)
                .map(|()| Rule::IgnoresLandwalk(kind))?
        } else if self.eat("counters can't be put on") {
            Rule::Forbid(event(On::CountersPut(None), self.related_thing()?))
        } else if let Some(source) =
            self.after("activated abilities of", |p| p.related_thing().filter(|_| p.eat("can't be activated")))
        {
            Rule::Forbid(self.activation(source))
        } else if let Some(combat) = self.attempt(|p| p.damage_kind().filter(|_| p.sentence_has("can't be prevented")))
        {
            let other = self.after("that would be dealt by", Self::related_thing).unwrap_or_default();
            self.expect("can't be prevented")?;
            Rule::Forbid(Pattern { other, ..event(On::Prevented { combat }, Filter::Any) })
        } else if let Some(most) =
            self.after("no more than", |p| p.small_number().filter(|_| p.eat("creature|creatures can")))
        {
            let in_all = [
                ("attack each combat", Rule::MostAttackersInAll(most)),
                ("block each combat", Rule::MostBlockersInAll(most)),
            ];
            self.pick(&in_all).or_else(|| {
                let defender = self.after("attack", Self::participant).filter(|_| self.eat("each combat"))?;
                defender.particular.map(|one| Rule::MostAttackers(is(one), most))
            })?
        } else if let Some(floor) = self.attempt(Self::life_floor) {
            floor
        } else if self.eat("the “ legend rule ” doesn't apply") {
            Rule::NoLegendRule(self.after("to", Self::related_thing).unwrap_or_default())
        } else if let Some(kind) =
            self.after("untap", |p| p.thing()?.filter().filter(|_| p.eat("during each other player 's untap step")))
        {
            Rule::UntapsEachUntapStep(kind)
        } else if let Some(muting) = self.attempt(Self::muted_triggers) {
            return Some(rules(muting));
        } else if let Some(spell) = self.after("if you casting or copying", Self::participant) {
            let source = self.after("causes a triggered ability of", Self::related_thing)?;
            self.expect("to trigger , that ability triggers an additional time")?;
            let cause = |on| Pattern { player: Filter::You, ..event(on, spell.bare()) };
            return Some(rules([On::Casts, On::Copies].map(|on| Rule::TriggersAgain(source.clone(), Some(cause(on))))));
        } else if self.eat("if") {
            let causes = self.attempt(|p| p.causes().filter(|_| p.eat("causes")));
            let source = self.after("a triggered ability of", |p| p.list("or", Self::related_thing)).map(or)?;
            self.expect(if causes.is_some() { "to trigger" } else { "triggers" })?;
            let source = and([source].into_iter().chain(self.after("while", Self::condition).map(such_that)));
            self.expect(", that? it|ability triggers an additional time")?;
            let causes = causes.map_or(vec![None], |all| all.into_iter().map(Some).collect());
            return Some(rules(causes.into_iter().map(|cause| Rule::TriggersAgain(source.clone(), cause))));
        } else {
            let source = if self.eat("its") { self.it()? } else { self.named_object().filter(|_| self.eat("'s"))? };
            self.expect("activated abilities can't be activated")?;
            Rule::Forbid(self.activation(source.filter()?))
        };
        Some(rules([rule]))
    }

    /// "Creatures entering don't cause abilities to trigger".
    fn muted_triggers(&mut self) -> Option<Vec<Rule>> {
        let causes = self.causes().filter(|_| self.eat("don't cause abilities"))?;
        let sources = self.after("of", Self::related_thing);
        self.expect("to trigger")
            .map(|()| causes.into_iter().map(|on| Rule::TriggersNothing(on, sources.clone())).collect())
    }

    /// "Damage that would reduce your life total to less than 1 reduces it to 1 instead".
    fn life_floor(&mut self) -> Option<Rule> {
        let only = self.after("if", |p| p.condition().filter(|_| p.context.is_static() && p.eat(",")));
        let floor = self.after("damage that would reduce your life total to less than", Self::cardinal)?;
        require(self.after("reduces it to", Self::cardinal)? == floor && self.eat("instead"))?;
        Some(Rule::LifeFloor(and([Filter::You, only.map_or(Filter::Any, such_that)]), floor))
    }

    /// Whether the text says when a requirement holds, here or at the start of its sentence.
    fn has_a_time(&mut self) -> bool {
        self.eat("each combat|turn") | self.early_duration()
            || self.sentence_had("during") && self.found.duration.is_some()
    }

    /// "An additional creature", "up to two additional creatures".
    fn additional_attackers(&mut self) -> Option<u8> {
        if self.eat("an additional creature") {
            return Some(1);
        }
        self.first_after(&["an additional", "up to"], |p| p.small_number().filter(|_| p.eat("additional? creatures")))
    }

    /// "Unless its controller pays {2}": the cost for each creature that attacks or blocks.
    fn toll(&mut self, subject: &Filter) -> Option<Cost> {
        if let Some(mana) = self.after("unless defending player pays", Self::mana_cost) {
            return require(mana.x == 0 && self.eat("for each creature they control that 's blocking it"))
                .map(|()| vec![CostPart::Mana(mana)]);
        }
        if *subject == THIS && self.sees("unless you sacrifice|return") && self.saw("can't attack", 2) {
            return self.after("unless you", |p| p.rest_of_sentence(Self::cost));
        }
        require(self.eat("unless their|its controller pays") || *subject == THIS && self.eat("unless you pay"))?;
        let is_one = matches!(subject, Filter::Is(Select::This | Select::Host));
        let cost = match self.mana_cost() {
            Some(mana) if mana.x == 0 && is_one && self.sees("for each") => {
                CostPart::ManaTimes(mana, self.after("for each", Self::counted)?)
            }
            Some(mana) if mana.x == 0 => CostPart::Mana(mana),
            Some(mana) => CostPart::ManaTimes(
                ManaCost::generic(1),
                self.x().filter(|_| {
                    mana.x == 1 && mana.mana_value() == 0 && (self.context.is_static() || !self.sentence_has("where"))
                })?,
            ),
            None => CostPart::Life(Value::N(self.cardinal().filter(|_| self.eat("life"))?)),
        };
        let each_one = if self.sentence_had("attack") {
            "for each attacking creature they control"
        } else {
            "for each blocking creature they control"
        };
        let for_each =
            ["for each creature they control that 's attacking you", "for each of those creatures", each_one];
        if self.sentence_had("planeswalkers")
            && !self.sentence_had("or")
            && self.eat("for each creature they control that 's attacking a planeswalker you control")
        {
            return Some(vec![cost]);
        }
        require(is_one || self.eat_any(&for_each)).map(|()| vec![cost])
    }

    /// "Black spells or abilities from black sources", as a test of the spell or the source.
    fn spells_and_sources(&mut self) -> Option<Filter> {
        let spells = self.description().filter(|it| it.implied == Some(Zone::Stack))?.filter;
        self.after("or abilities from", Self::description)
            .map(|sources| sources.filter)
            .filter(|sources| *sources == spells)
    }

    /// "Creatures your opponents control can be the targets of spells and abilities as though they didn't have hexproof".
    fn despite_hexproof(&mut self) -> Option<Vec<Rule>> {
        require(self.sentence_has("didn't have hexproof"))?;
        let players = self.eat("your opponents and").then_some(Filter::Opponent);
        let objects =
            self.description()?.located().filter(|_| self.eat("can be the targets of spells and abilities"))?;
        let by = if self.eat("you control") { Filter::You } else { Filter::Player };
        self.expect("as though they didn't have hexproof")?;
        let silence = self
            .eat(". ward abilities of those creatures don't trigger")
            .then(|| Rule::Silences(objects.clone(), Keyword::Ward));
        Some([Rule::IgnoresHexproof(or(players.into_iter().chain([objects])), by)].into_iter().chain(silence).collect())
    }
}
