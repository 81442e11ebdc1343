//! Whole abilities, and their modes.

use judgecall_model::{Type, Types, Zones};

use super::NothingKnown;
use super::changes::Onset;
use super::english::{Clause, Person, Phrase, capitalized, list, run_on, sentence, spaced, times, when};
use super::events::any_of;
use super::nouns::{Article, Sort};
use super::referents::{Parties, Reader};
use crate::{
    Ability, AbilityKind, Activated, Batching, Body, Fires, Mode, ModeChoice, Period, Select, Static, Triggered,
};

/// What a card of these types calls itself, after "this".
pub fn noun_for(types: Types) -> String {
    match types.iter().last() {
        Some(Type::Instant | Type::Sorcery) => "spell".into(),
        Some(kind) => super::qualities::type_noun(kind),
        None => "object".into(),
    }
}

/// Abilities that another object has or gets, which calls itself `this`.
pub fn quoted(abilities: &[Ability], this: &str) -> String {
    list(abilities.iter().map(|ability| Reader::new(&NothingKnown, this).mention(ability)), "and")
}

impl Reader<'_> {
    pub fn ability(&mut self, ability: &Ability) -> String {
        capitalized(&self.labelled(ability))
    }

    /// As it stands after "has".
    fn mention(&mut self, ability: &Ability) -> String {
        let words = self.labelled(ability);
        if ability.keyword.is_some() { words } else { format!("\"{}\"", capitalized(&words)) }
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
            AbilityKind::Spell(body) => self.body(body),
            AbilityKind::Activated(it) => self.activated(it),
            AbilityKind::Triggered(it) => self.triggered(it, "whenever"),
            AbilityKind::Static(it) => self.static_ability(it),
            AbilityKind::Casting(it) => self.casting_cost(it),
            AbilityKind::CastOnly(condition) => {
                format!("cast {} only if {}", self.things(&Select::This), self.holds(condition))
            }
            AbilityKind::Timebound => {
                format!("{} transforms as day and night change, and only so", self.things(&Select::This))
            }
            AbilityKind::OpeningHand => {
                format!(
                    "if {} is in your opening hand, you may begin with it on the battlefield",
                    self.things(&Select::This)
                )
            }
            AbilityKind::OpeningReveal(effect) => {
                let this = self.things(&Select::This);
                format!("if {this} is in your opening hand, you may {}", self.effect(effect).instruction())
            }
        };
        if name.is_empty() { sentence(&meaning) } else { format!("{name} ({})", sentence(&meaning)) }
    }

    /// Its instructions, after a choice of any targets that those do not mention.
    fn mode_steps(&mut self, mode: &Mode) -> Vec<Clause> {
        let Mode { targets, effect, cost } = mode;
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
        let Body { modes, choose } = body;
        let Some(choice) = choose else { return run_on(modes.iter().map(|mode| self.mode(mode))) };
        let ModeChoice { count, repeat, fresh, escalation } = &**choice;
        let count = Some(self.quantity(count).0).filter(|count| !count.is_empty()).unwrap_or_else(|| "1".into());
        let fresh = fresh.map(|period| match period {
            Period::Turn => "not yet chosen this turn",
            Period::Ever => "not yet chosen",
        });
        let escalation =
            (!escalation.is_empty()).then(|| format!("(for each beyond the first, {})", self.payment(escalation)));
        let terms = [fresh.unwrap_or_default(), when(*repeat, "(repeats allowed)"), &escalation.unwrap_or_default()];
        let modes: Vec<_> = modes.iter().map(|mode| format!("• {}", sentence(&self.mode(mode)))).collect();
        let modes = modes.join(" ");
        spaced(["choose", count.trim_end_matches(" of"), &spaced(terms), ":", modes.trim_end_matches('.')])
    }

    /// The body of a trigger that this ability makes.
    pub fn inner_body(&mut self, body: &Body) -> String {
        sentence(&self.body(body))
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
            mana: _,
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
        let by =
            by.as_ref().map(|who| format!("it is for {} to activate", self.described(who, Sort::Player, Article::A)));
        let discount =
            discount.as_ref().map(|(mana, count)| format!("it costs {mana} times {} less", self.term(count)));
        run_on([Some(text), limits, by, discount].into_iter().flatten())
    }

    pub fn triggered(&mut self, trigger: &Triggered, whenever: &str) -> String {
        let Triggered { on, state, condition, body, zones, batching, once_each_turn, acts_once_each_turn, at_once } =
            trigger;
        let mut parties = None;
        let mut causes = Vec::new();
        for pattern in on {
            let (event, its_parties) = self.event_and_parties(pattern, Article::A);
            causes
                .push(spaced([&event.statement(), when(pattern.singly && *batching != Batching::Each, "(each time)")]));
            parties = Some(parties.map_or(its_parties.clone(), |earlier| common(earlier, its_parties)));
        }
        causes.extend(state.as_ref().map(|state| self.holds(state)));
        let parties = parties.unwrap_or_default();
        let per = |party: &Option<_>, or: &str| {
            format!(
                "(once for each {})",
                party.as_ref().map_or(or, |it: &Phrase| it.text.trim_start_matches("that ").trim_start_matches("the "))
            )
        };
        let batching = match batching {
            Batching::Each => String::new(),
            Batching::Once => "(once for all at a time)".into(),
            Batching::PerSubject => per(&parties.subject, "object").replace("each this", "all to this"),
            Batching::PerOther => per(&parties.other, "source").replace("each this", "all from this"),
            Batching::PerPlayer => "(once for each player)".into(),
        };
        let (condition, body) =
            self.with_parties(parties, |reader| (reader.proviso(", if", condition), reader.body(body)));
        let text =
            spaced([if *at_once { "as" } else { whenever }, &list(causes, "or"), &batching, &condition, ",", &body]);
        let limit = when(*once_each_turn, "this triggers only once each turn");
        let done = when(*acts_once_each_turn, "once that is done, this doesn't trigger again that turn");
        run_on([text, works_in(*zones), limit.into(), done.into()])
    }

    pub fn delayed(&mut self, trigger: &Triggered, fires: &Fires) -> Clause {
        let (whenever, period) = match fires {
            Fires::Once => ("the next time", String::new()),
            Fires::OnceWithin(duration) => ("the next time", self.duration(duration)),
            Fires::EachTimeWithin(duration) => ("whenever", self.duration(duration)),
        };
        let trigger = sentence(&self.triggered(trigger, whenever));
        Clause::plain(spaced(["a delayed trigger waits", &period, &format!(": \"{trigger}\"")]))
    }

    pub fn fires(&mut self, fires: &Fires) -> String {
        match fires {
            Fires::Once => "once".into(),
            Fires::OnceWithin(duration) => format!("once, {}", self.duration(duration)),
            Fires::EachTimeWithin(duration) => format!("each time, {}", self.duration(duration)),
        }
    }

    fn static_ability(&mut self, ability: &Static) -> String {
        let Static { effect, condition, zones, defining } = ability;
        let condition = self.proviso("as long as", condition);
        let effect = self.continuous(effect, Onset::Standing).statement();
        let text = spaced([&condition, when(!condition.is_empty(), ","), &effect]);
        run_on([text, if *defining { "this defines it in every zone".into() } else { works_in(*zones) }])
    }
}

fn works_in(zones: Zones) -> String {
    match zones {
        _ if zones.is_empty() || zones == Zones::BATTLEFIELD => String::new(),
        _ if zones == Zones::ALL => "this works from every zone".into(),
        _ => format!("this works from {}", any_of(zones)),
    }
}

/// What the parties are called when either of two events may have happened.
fn common(one: Parties, other: Parties) -> Parties {
    let either = |one: Option<Phrase>, other: Option<Phrase>| match (one, other) {
        (Some(one), Some(other)) if one.text != other.text => {
            Some(Phrase { text: format!("{one} (or {other})"), ..one })
        }
        (one, other) => one.or(other),
    };
    Parties {
        subject: either(one.subject, other.subject),
        other: either(one.other, other.other),
        player: either(one.player, other.player),
        amount: one.amount,
    }
}
