//! Static abilities (604). The rules and replacements here can also be started by a resolving ability.

mod alternatives;
mod casting;
mod combat;
mod creating;
mod directions;
mod entering;
mod exceptions;
mod offered_costs;
mod permissions;
mod players;
mod prevention;
mod replacements;
mod skipping;

pub(super) use combat::goaded;

use super::build::*;
use super::nouns::{Noun, Thing};
use super::parser::{Bearer, Parser, Setting, WorksIn};
use super::predicates::{Lasting, continuous};
use super::words::Number;

/// The instructions of an unconditional ability about how this object enters.
fn own_entering(ability: &mut Static) -> Option<&mut Effect> {
    match &mut ability.effect {
        Continuous::Replace(Replacement { on, with: Replace::Entering(effect), .. })
            if on.subject == THIS && ability.condition == Condition::Always =>
        {
            Some(effect)
        }
        _ => None,
    }
}

impl Parser<'_> {
    /// A paragraph of static abilities.
    pub fn static_abilities(&mut self) -> Option<Vec<Ability>> {
        self.context.setting = Setting::Static;
        let mut abilities = Vec::new();
        while !self.at_end() {
            self.cursor.clause += 1;
            if let Some(elsewhere) = self.after("the same is true for", Self::spells_and_cards) {
                let Continuous::Modify(Select::All(filter), _) =
                    abilities.last_mut().map(|last: &mut Static| &mut last.effect)?
                else {
                    return None;
                };
                **filter = or([std::mem::take(&mut **filter), elsewhere]);
                self.end_sentence()?;
                continue;
            }
            if let Some(other) = self.attempt(|p| p.other_bonus(abilities.last_mut()?)) {
                abilities.push(other);
                self.end_sentence()?;
                continue;
            }
            let opposite = if self.eat("otherwise ,") {
                Some(
                    !abilities
                        .last()
                        .map(|last: &Static| last.condition.clone())
                        .filter(|c| *c != Condition::Always)?,
                )
            } else {
                None
            };
            let mut more = self.defining_x(Self::static_sentence)?;
            more.iter_mut().for_each(|ability| {
                ability.condition = both(opposite.clone().into_iter().chain([ability.condition.clone()]))
            });
            for mut ability in more {
                // Sentences about how this enters are one ability, since a later one may ask what an earlier one did.
                match abilities.last_mut().and_then(own_entering).zip(own_entering(&mut ability)) {
                    Some((earlier, later)) => *earlier = sequence([std::mem::take(earlier), std::mem::take(later)]),
                    None => abilities.push(ability),
                }
            }
            self.end_sentence()?;
        }
        self.finish_static(&mut abilities)?;
        Some(abilities.into_iter().map(plain).collect())
    }

    /// "Creature spells you control and creature cards you own that aren't on the battlefield".
    fn spells_and_cards(&mut self) -> Option<Filter> {
        let spells = self.description().filter(|kind| kind.implied == Some(Zone::Stack))?.located()?;
        let cards = self.after("and", Self::description).filter(|kind| kind.noun.card)?;
        cards.filter.conjuncts().contains(&!ON_BATTLEFIELD).then(|| or([spells, cards.filter.clone()]))
    }

    fn static_sentence(&mut self) -> Option<Vec<Static>> {
        let mut leading = self.attempt(|p| p.static_condition().filter(|_| p.eat(",")));
        if leading.is_some()
            && let Some(second) = self.first_after(&["as long as", "if"], |p| {
                p.condition().filter(|_| p.eat(",") && !p.sentence_has("instead"))
            })
        {
            leading = Some(both(leading.into_iter().chain([second])));
        }
        self.cursor.clause += 1;
        let mut abilities = self.first(&[
            |p| p.entering_ability().filter(|_| p.at_sentence_end()),
            Self::entering_and_staying,
            Self::keywords_by_condition,
            Self::predicates_by_condition,
            Self::mana_by_land_type,
            Self::size_definition,
            Self::own_cost_change,
            |p| p.statement_list(),
        ])?;
        let trailing = self.testing(|p| {
            p.first(&[
                Self::static_condition,
                |p| p.after("unless", Self::condition).map(|c| !c),
                |p| p.after("if", Self::condition),
            ])
        });
        self.x_definition();
        // Whether a spell may be cast now is settled before it has targets.
        let gives_flash = |it: &Static| matches!(it.effect, Continuous::Rule(Rule::AsThoughFlash(_)));
        let is_about_targets = matches!(trailing, Some(Condition::Is(_, Filter::Related(Relation::Targets, _))));
        require(!(is_about_targets && abilities.iter().any(gives_flash)))?;
        // In "gets +2/+2 and can't be blocked unless ...", the exception is to the ban alone.
        let excuses = trailing.is_some() && self.sentence_had("unless") && self.sentence_had("can't");
        for ability in &mut abilities {
            let trailing = trailing.clone().filter(|_| !excuses || !matches!(ability.effect, Continuous::Modify(..)));
            ability.condition =
                both([Some(ability.condition.clone()), leading.clone(), trailing].into_iter().flatten());
            super::likewise::pass_on_variants(&ability.condition, &mut ability.effect);
            require(!super::likewise::lacks_a_variant(&ability.effect))?;
            ability.defining &= ability.condition == Condition::Always && self.context.bearer != Bearer::Grantee;
            if let Some(zones) = self.found.works_in.zones() {
                ability.zones = zones;
            } else if ability.condition == Condition::Is(Select::This, !ON_BATTLEFIELD) {
                // 113.6c: it works everywhere else.
                ability.zones = (Zones::ALL - Zones::BATTLEFIELD) | Zone::Outside.into();
            }
        }
        Some(abilities)
    }

    /// "This creature enters tapped and doesn't untap during your untap step".
    fn entering_and_staying(&mut self) -> Option<Vec<Static>> {
        let mut abilities = self.entering_ability().filter(|_| self.sees("and doesn't|can't") && self.eat("and"))?;
        own_entering(abilities.first_mut()?)?;
        abilities.extend(self.rule_predicate(THIS)?.into_iter().map(Static::from));
        self.at_sentence_end().then_some(abilities)
    }

    fn static_condition(&mut self) -> Option<Condition> {
        self.after("as long as", Self::condition).or_else(|| self.after("during", Self::period))
    }

    fn statement_list(&mut self) -> Option<Vec<Static>> {
        let statement = |p: &mut Self| p.first(&[Self::rule_statement, Self::replacement, Self::object_static]);
        let mut effects = statement(self)?;
        if let Some(more) = self.after(",? and", statement) {
            // In "A and B as long as C", it is not clear that A depends on C.
            require(self.at_sentence_end())?;
            effects.extend(more);
        }
        let defines = |effect: &Continuous| {
            let quality = |change: &Change| {
                matches!(change, Change::SetColors(_) | Change::AllCreatureTypes | Change::AddSubtypes(_))
            };
            matches!(effect, Continuous::Modify(Select::This, changes) if changes.iter().all(quality))
        };
        Some(effects.into_iter().map(|effect| Static { defining: defines(&effect), ..effect.into() }).collect())
    }

    fn object_static(&mut self) -> Option<Vec<Continuous>> {
        let monarch = all(and([Filter::Player, Filter::Status(Status::Monarch)]));
        if let Some(player) = self.pick(&[("you control", Select::You), ("the monarch controls", monarch)]) {
            let host = self.named_object().filter(|thing| thing.select == Select::Host)?;
            return Some(vec![Continuous::Modify(host.select, vec![Change::Control(player)])]);
        }
        if self.sees("this spell") {
            self.found.works_in = WorksIn::Only(Zone::Stack);
        }
        let subject = if self.eat("all cards that aren't on the battlefield , spells , and permanents") {
            let everywhere = or([Filter::Card, Filter::In(Zone::Stack), ON_BATTLEFIELD]);
            Thing::new(all(everywhere), Noun::object(), Number::Many)
        } else {
            self.subject()?
        };
        if subject.each.is_none() && matches!(subject.select, Select::All(_)) {
            self.mention_obliquely(subject.select.clone(), subject.noun, subject.number);
        }
        self.eat("each|also");
        let mut parts = vec![self.lasting_predicate(&subject)?];
        while let Some(next) = self.first_after(&[",? and", ","], |p| p.lasting_predicate(&subject)) {
            parts.push(next);
        }
        self.still_a_land(&parts);
        let mut select = subject.select.clone();
        // Each one is tested by itself, in the layer of a bonus.
        if subject.each.is_some() && self.eat("as long as it") {
            require(matches!(&parts[..], [Lasting::Changes(all)] if matches!(all[..], [Change::Pump(..)])))?;
            select = all(and([is(select), self.object_state(&subject)?]));
        }
        let effects = continuous(&select, parts);
        require(!effects.iter().any(grants_to_permanent_spells)).map(|()| effects)
    }

    /// 604.3: "This creature's power and toughness are each equal to ...".
    fn size_definition(&mut self) -> Option<Vec<Static>> {
        require(self.this()?.select == Select::This && self.eat("'s"))?;
        let stats = self.pick::<&[Stat]>(&[
            ("power and toughness are each", &[Stat::Power, Stat::Toughness]),
            ("power is", &[Stat::Power]),
            ("toughness is", &[Stat::Toughness]),
        ])?;
        let value = self.after("equal to", Self::value)?;
        let mut changes: Vec<_> =
            stats.contains(&Stat::Power).then(|| Change::SetPower(value.clone())).into_iter().collect();
        if stats.contains(&Stat::Toughness) {
            changes.push(Change::SetToughness(value));
        } else if let Some(more) = self.after("and its toughness is equal to that number plus", Self::cardinal) {
            changes.push(Change::SetToughness(sum(vec![value, Value::N(more)])));
        } else if let Some(other) = self.after("and its toughness is equal to", Self::value) {
            changes.push(Change::SetToughness(other));
        }
        Some(vec![Static { defining: true, ..Continuous::Modify(Select::This, changes).into() }])
    }

    /// A change to the rules that is not said of objects as the subject.
    pub fn rule_statement(&mut self) -> Option<Vec<Continuous>> {
        self.testing(|p| {
            p.first(&[
                Self::cost_change,
                Self::alternative_cost,
                Self::offered_discount,
                Self::offered_in_hand,
                Self::waived_cost,
                Self::special_cost_change,
                Self::player_rule,
                Self::casting_rule,
                Self::ban_on_entering,
                Self::attack_direction,
                Self::general_rule,
            ])
        })
    }

    /// "It gets +3/+1 instead as long as ...", which leaves the earlier bonus for the rest of the time.
    fn other_bonus(&mut self, earlier: &mut Static) -> Option<Static> {
        let Continuous::Modify(who, changes) = &earlier.effect else { return None };
        require(
            matches!(changes[..], [Change::Pump(..)])
                && earlier.condition == Condition::Always
                && self.sentence_has("instead"),
        )?;
        let leading = self.leading_condition();
        require(self.named_object()?.select == *who && self.eat("gets"))?;
        let (power, toughness) = self.size_change().filter(|_| self.eat("instead"))?;
        let condition =
            leading.or_else(|| self.after("as long as", Self::condition)).filter(|_| self.at_sentence_end())?;
        earlier.condition = !condition.clone();
        Some(Static { condition, ..Continuous::Modify(who.clone(), vec![Change::Pump(power, toughness)]).into() })
    }

    /// "Equipped creature has lifelink if you control a Cleric, and haste if you control a Warrior".
    fn keywords_by_condition(&mut self) -> Option<Vec<Static>> {
        let subject = self.named_object().filter(|_| self.eat("has"))?.select;
        let grant = |p: &mut Self| {
            let changes = p.things_gained()?;
            let length =
                p.rest().iter().take_while(|token| !matches!(&*token.word, "," | ".")).count().checked_sub(1)?;
            let condition = p.after("if", |p| p.nested(length, Self::condition))?;
            Some(Static { condition, ..Continuous::Modify(subject.clone(), changes).into() })
        };
        self.list("and", grant).filter(|all| all.len() > 2 && self.at_sentence_end())
    }

    /// "This creature has trample as long as you control a Beast, haste as long as ...", "Each Ox has vigilance if it's white, ...".
    fn predicates_by_condition(&mut self) -> Option<Vec<Static>> {
        let subject = self.subject()?;
        let one = |p: &mut Self| {
            let changes = p.first(&[Self::changes, Self::things_gained])?;
            if subject.each.is_some() {
                let test = p.after("if it 's", Self::adjective)?;
                return Some(Continuous::Modify(all(and([is(subject.select.clone()), test])), changes).into());
            }
            let length =
                p.rest().iter().take_while(|token| !matches!(&*token.word, "," | ".")).count().checked_sub(3)?;
            let condition = p.after("as long as", |p| p.nested(length, Self::condition))?;
            Some(Static { condition, ..Continuous::Modify(subject.select.clone(), changes).into() })
        };
        self.list("and", one).filter(|all| all.len() > 2 && self.at_sentence_end())
    }

    /// "If tapped for mana, Plains produce {R} and Forests produce {B} instead of any other type".
    fn mana_by_land_type(&mut self) -> Option<Vec<Static>> {
        let one = |p: &mut Self| {
            let (lands, kind) = (p.description()?.located()?, p.after("produce", Self::mana_type)?);
            Some(replace(event(On::TappedForMana(None), lands), Replace::ProducesType(kind)).into())
        };
        self.after("if tapped for mana ,", |p| p.list("and", one)).filter(|_| self.eat("instead of any other type"))
    }
}

/// 400.7b: what a static ability grants to a permanent spell may have to stay with the permanent, which the rules do not
/// provide for.
fn grants_to_permanent_spells(effect: &Continuous) -> bool {
    fn is_never_permanent(test: &Filter) -> bool {
        match test {
            Filter::Type(kind) => matches!(kind, Type::Instant | Type::Sorcery),
            Filter::Subtype(subtype) => Subtypes::of(Type::Sorcery).contains(*subtype),
            Filter::Or(all) => all.iter().all(is_never_permanent),
            _ => false,
        }
    }
    let Continuous::Modify(objects, changes) = effect else { return false };
    let takes_in_such_spells = |part: &Select| {
        let Select::All(filter) = part else { return false };
        filter.conjuncts().contains(&Filter::In(Zone::Stack)) && !filter.conjuncts().iter().any(is_never_permanent)
    };
    changes.iter().any(|change| matches!(change, Change::Grant(_))) && objects.parts().iter().any(takes_in_such_spells)
}
