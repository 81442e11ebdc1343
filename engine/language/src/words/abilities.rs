//! Whole abilities, and their modes.

use judgecall_model::{Keyword, Subtype, Types, Zone, Zones};

use super::NothingKnown;
use super::changes::Onset;
use super::english::{Clause, Person, Phrase, capitalized, list, run_on, sentence, spaced, times, when};
use super::events::any_of;
use super::nouns::{Article, Sort};
use super::qualities::type_noun;
use super::referents::Reader;
use crate::{
    Ability, AbilityKind, Activated, Body, Continuous, Face, Filter, Mode, ModeChoice, On, Period, Select, Static,
};

/// What an object calls itself in an ability that does not work on the battlefield, after "this".
pub fn noun_elsewhere(ability: &Ability) -> Option<&'static str> {
    let zones = match &ability.kind {
        AbilityKind::Activated(it) => it.zones,
        AbilityKind::Triggered(it) if it.on.iter().any(|on| on.on == On::Casts && on.is_about_this()) => {
            Zone::Stack.into()
        }
        AbilityKind::Triggered(it) => it.zones,
        AbilityKind::Static(it) if it.is_own() && matches!(it.effect, Continuous::Rule(_)) => Zone::Stack.into(),
        AbilityKind::Static(it) => it.zones,
        AbilityKind::Spell(_) | AbilityKind::Casting(_) | AbilityKind::CastOnly(_) => Zone::Stack.into(),
        _ => Zones::EMPTY,
    };
    match zones.only() {
        Some(Zone::Stack) => Some("spell"),
        _ => (!zones.is_empty() && !zones.contains(Zone::Battlefield)).then_some("card"),
    }
}

/// What a card calls itself in this ability, after "this".
pub fn noun_for(face: &Face, ability: &Ability) -> String {
    let subtype = [Subtype::AURA, Subtype::EQUIPMENT, Subtype::SAGA].into_iter().find(|it| face.subtypes.contains(*it));
    match ((face.types & Types::PERMANENT).iter().last(), subtype) {
        _ if let Some(noun) = noun_elsewhere(ability) => noun.into(),
        (None, _) => "card".into(),
        (Some(_), Some(subtype)) => subtype.to_string(),
        (Some(kind), None) => type_noun(kind),
    }
}

/// What a card calls the thing that it is attached to.
pub fn host_of(face: &Face) -> Phrase {
    let enchants =
        face.abilities.iter().find_map(|it| if let AbilityKind::Enchant(what) = &it.kind { Some(what) } else { None });
    match enchants {
        Some(what) => {
            let head = Reader::new(&NothingKnown, "this").described(what, Sort::Anything, Article::A).head;
            Phrase::the("enchanted", &head, Person::One)
        }
        None if face.keywords().contains(Keyword::Bestow) => Phrase::the("enchanted", "creature", Person::One),
        None if face.subtypes.contains(Subtype::EQUIPMENT) => Phrase::the("equipped", "creature", Person::One),
        None => Phrase::the("attached", "permanent", Person::One),
    }
}

/// Keywords that always stand for the same abilities, so that their name says all.
const INVARIABLE: [Keyword; 27] = {
    use Keyword::*;
    [
        BattleCry,
        Cascade,
        Conspire,
        Decayed,
        Demonstrate,
        Dethrone,
        Evolve,
        Exalted,
        Exploit,
        Extort,
        Flanking,
        Forestwalk,
        Islandwalk,
        Melee,
        Mentor,
        Mountainwalk,
        Myriad,
        Persist,
        Plainswalk,
        Provoke,
        Prowess,
        Riot,
        Storm,
        Swampwalk,
        Training,
        Undying,
        Unleash,
    ]
};

/// What the rules themselves make of a cost that is paid for this keyword.
fn consequence(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Flashback | Keyword::JumpStart | Keyword::Harmonize | Keyword::Aftermath => {
            "it is then exiled as it leaves the stack"
        }
        Keyword::Buyback => "it then returns to its owner's hand as it resolves",
        Keyword::Entwine => "all its modes are then chosen",
        Keyword::Disturb => "it is then cast transformed",
        Keyword::Megamorph => "paying that puts a +1/+1 counter on it",
        Keyword::Disguise => "face down, it has ward {2}",
        _ => "",
    }
}

impl Reader<'_> {
    pub fn ability(&mut self, ability: &Ability) -> String {
        capitalized(&self.labelled(ability))
    }

    /// Abilities that another object has or gets, which calls itself `this`.
    pub fn quoted(&self, abilities: &[Ability], this: &str) -> String {
        let mention = |ability: &Ability| match ability.keyword {
            Some(keyword) if INVARIABLE.contains(&keyword) => keyword.to_string(),
            Some(Keyword::Enchant) => self.apart_with_variables(this).labelled(ability),
            Some(_) => self.apart(this).labelled(ability),
            None => format!("\"{}\"", self.apart(this).ability(ability)),
        };
        let mut each: Vec<_> = abilities.iter().map(mention).collect();
        each.dedup();
        list(each, "and")
    }

    /// A keyword comes with what it stands for, unless the rules read the keyword itself.
    fn labelled(&mut self, ability: &Ability) -> String {
        let Ability { keyword, kind } = ability;
        let name = keyword.map(|keyword| keyword.to_string()).unwrap_or_default();
        let meaning = match kind {
            AbilityKind::Keyword => return name,
            AbilityKind::Enchant(what) => {
                return format!("enchant {}", self.described(what, Sort::Anything, Article::Counted("", Person::One)));
            }
            AbilityKind::Protection(from) => {
                return format!("protection from {}", self.described(from, Sort::Source, Article::All));
            }
            AbilityKind::HexproofFrom(from) => {
                return format!("hexproof from {}", self.described(from, Sort::Source, Article::All));
            }
            AbilityKind::Toxic(amount) => return format!("toxic {amount}"),
            AbilityKind::BandsWithOther(quality) => {
                return format!("bands with other {}", self.described(quality, Sort::Creature, Article::All));
            }
            AbilityKind::Spell(body) => self.body(body),
            AbilityKind::Cleaved(body) => format!("if its cleave cost was paid, instead: {}", self.body(body)),
            AbilityKind::Activated(it) => self.activated(it),
            AbilityKind::Triggered(it) => self.triggered(it),
            AbilityKind::Static(it) => self.static_ability(it),
            AbilityKind::Casting(it) => run_on([self.casting_cost(it), keyword.map_or("", consequence).into()]),
            AbilityKind::CastOnly(condition) => {
                format!("cast {} only if {}", self.things(&Select::This), self.holds(condition))
            }
            AbilityKind::KeepsCounters => "counters stay on it as it moves to any zone but a hand or library".into(),
            AbilityKind::Timebound => {
                format!("{} transforms as day and night change, and only so", self.things(&Select::This))
            }
            AbilityKind::OpeningHand => {
                format!(
                    "if {} is in your opening hand, you may begin with it on the battlefield",
                    self.things(&Select::This)
                )
            }
            AbilityKind::Companion(condition) => {
                format!("before the game, you may reveal it from outside the game if {}", self.holds(condition))
            }
            AbilityKind::BeforeMulligan(effect) => {
                format!(
                    "whenever you could mulligan with {} in hand, {}",
                    self.things(&Select::This),
                    self.effect(effect).instruction()
                )
            }
            AbilityKind::OpeningReveal(effect) => {
                let this = self.things(&Select::This);
                format!("if {this} is in your opening hand, {}", self.effect(effect).instruction())
            }
        };
        if name.is_empty() { sentence(&meaning) } else { format!("{name} ({})", sentence(&meaning)) }
    }

    /// Its instructions, after a choice of any targets that those do not mention.
    fn mode_steps(&mut self, mode: &Mode) -> Vec<Clause> {
        let Mode { targets, effect, cost, worth: _ } = mode;
        let outer = (!targets.is_empty()).then(|| std::mem::take(&mut self.targets));
        if outer.is_some() {
            self.take_targets(targets);
        }
        let cost = (!cost.is_empty()).then(|| Clause::plain(format!("as an additional cost, {}", self.payment(cost))));
        let steps = self.steps(effect);
        let own = outer.map(|outer| std::mem::replace(&mut self.targets, outer)).unwrap_or_default();
        let unmentioned = own.into_iter().filter_map(|target| Some(self.you().does("choose", target.first?)));
        cost.into_iter().chain(unmentioned).chain(steps).collect()
    }

    pub fn mode_in_one_clause(&mut self, mode: &Mode) -> Clause {
        Clause::joined(self.mode_steps(mode), ", then")
    }

    fn mode(&mut self, mode: &Mode) -> String {
        let steps = self.mode_steps(mode);
        if steps.is_empty() { "nothing happens".into() } else { run_on(steps.iter().map(Clause::instruction)) }
    }

    pub fn body(&mut self, body: &Body) -> String {
        let Body { modes, choose, appended: _, mana: _ } = body;
        let Some(choice) = choose else { return run_on(modes.iter().map(|mode| self.mode(mode))) };
        let ModeChoice { count, repeat, fresh, escalation, most_worth, by_opponent, targets_differ } = &**choice;
        let count = Some(self.quantity(count).0).filter(|count| !count.is_empty()).unwrap_or_else(|| "one".into());
        let fresh = fresh.map(|period| match period {
            Period::Turn => "not yet chosen this turn",
            Period::Ever => "not yet chosen",
        });
        let escalation =
            (!escalation.is_empty()).then(|| format!("(for each beyond the first, {})", self.payment(escalation)));
        let worth = most_worth.map(|most| format!("(worth at most {most} in all)"));
        let terms = [
            fresh.unwrap_or_default(),
            &worth.unwrap_or_default(),
            when(*repeat, "(repeats allowed)"),
            when(*by_opponent, "(an opponent picks)"),
            when(*targets_differ, "(each with a different target)"),
            &escalation.unwrap_or_default(),
        ];
        let bullets = (0..).map(|place| if place < body.own_modes() { "•" } else { "Then:" });
        let modes: Vec<_> = modes
            .iter()
            .zip(bullets)
            .map(|(mode, bullet)| {
                spaced([bullet, when(mode.worth > 0, &format!("(worth {})", mode.worth)), &sentence(&self.mode(mode))])
            })
            .collect();
        let modes = modes.join(" ");
        spaced(["choose", count.trim_end_matches(" of"), &spaced(terms), ":", modes.trim_end_matches('.')])
    }

    /// The body of a trigger that this ability makes.
    pub fn inner_body(&mut self, body: &Body) -> String {
        match body {
            Body { modes, choose: None, appended: _, mana: _ } if let [mode] = &modes[..] => {
                self.mode_in_one_clause(mode).instruction()
            }
            modal => format!("[{}]", self.body(modal)),
        }
    }

    fn activated(&mut self, ability: &Activated) -> String {
        let Activated {
            cost,
            body,
            zones,
            sorcery_speed,
            instant_speed,
            condition,
            limit,
            by,
            discount,
            least_x,
            outline: _,
        } = ability;
        let text = format!("{}: {}", self.cost(cost), capitalized(&self.body(body)));
        let limits = [
            (!zones.is_empty() && *zones != Zones::BATTLEFIELD).then(|| format!("from {}", any_of(*zones))),
            sorcery_speed.then(|| "as a sorcery".into()),
            instant_speed.then(|| "as an instant".into()),
            Some(self.proviso("if", condition)).filter(|words| !words.is_empty()),
            limit.map(|(count, period)| match period {
                Period::Turn => format!("{} each turn", times(count)),
                Period::Ever => times(count),
            }),
            (*least_x > 0).then(|| format!("with X at least {least_x}")),
        ];
        let limits: Vec<_> = limits.into_iter().flatten().collect();
        let limits = (!limits.is_empty()).then(|| format!("activate only {}", list(limits, "and only")));
        let by = by.as_ref().map(|who| match who {
            Filter::Any | Filter::Player => "any player may activate it".into(),
            who => format!("only {} may activate it", self.described(who, Sort::Player, Article::A)),
        });
        let discount =
            discount.as_ref().map(|(mana, count)| spaced([&format!("it costs {mana} less"), &self.multiplied(count)]));
        run_on([Some(text), limits, by, discount].into_iter().flatten())
    }

    fn static_ability(&mut self, ability: &Static) -> String {
        let Static { effect, condition, zones, defining } = ability;
        let condition = self.proviso("as long as", condition);
        let effect = self.continuous(effect, Onset::Standing).statement();
        let text = spaced([&condition, when(!condition.is_empty(), ","), &effect]);
        run_on([text, if *defining { "this defines it in every zone".into() } else { works_in(*zones) }])
    }
}

pub fn works_in(zones: Zones) -> String {
    match zones {
        _ if zones.is_empty() || zones == Zones::BATTLEFIELD => String::new(),
        _ if zones == Zones::ALL => "this works from every zone".into(),
        _ => format!("this works from {}", any_of(zones)),
    }
}
