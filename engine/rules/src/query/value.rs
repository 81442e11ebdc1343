//! Working out numbers and conditions.

use super::{Scope, Tense};
use crate::card::{Card, Layout, ReadDefinition};
use crate::interface::{PlayerId, Way};
use crate::language::{Aspect, Condition, Filter, Node, On, Pattern, Period, Quantity, Rule, Select, Stat, Value};
use crate::state::{Flags, Happening, Naming, Nature, Note, Reads, Ref, Thing, Use, is_kicker};
use crate::vocabulary::{Colors, Counter, Keyword, Subtype, Subtypes, Type, Types, Zone};

fn signed(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

/// 700.8b: each creature fills at most one role, in the way that fills the most.
fn party_size(creatures: impl Iterator<Item = Subtypes>) -> usize {
    const ROLES: [Subtype; 4] =
        [Subtype::known("Cleric"), Subtype::known("Rogue"), Subtype::known("Warrior"), Subtype::known("Wizard")];
    // Each set of roles that can be filled so far, as four bits.
    let mut filled = vec![0u8];
    for subtypes in creatures {
        let fits = || (0..ROLES.len()).filter(|&role| subtypes.contains(ROLES[role]));
        let more: Vec<u8> = filled.iter().flat_map(|set| fits().map(move |role| set | 1 << role)).collect();
        filled.extend(more);
        filled.sort_unstable();
        filled.dedup();
    }
    filled.into_iter().map(|set| set.count_ones() as usize).max().unwrap_or(0)
}

impl Scope<'_> {
    #[inline]
    pub fn holds(&self, condition: &Condition) -> bool {
        matches!(condition, Condition::Always) || self.test(condition)
    }

    fn test(&self, condition: &Condition) -> bool {
        let holds = match condition {
            Condition::Always => true,
            Condition::Not(condition) => !self.test(condition),
            Condition::And(all) => all.iter().all(|condition| self.test(condition)),
            Condition::Or(all) => all.iter().any(|condition| self.test(condition)),
            Condition::Compare(left, compare, right)
                if self.game.progress.consulted.is_some() && self.is_past_threshold(left, *compare, right) =>
            {
                compare.holds(self.work_out_value(left), self.value(right))
            }
            Condition::Compare(left, compare, right) => compare.holds(self.value(left), self.value(right)),
            Condition::Exists(filter) => self.any(filter, |_| true) || !self.departed(filter).is_empty(),
            // Where something is, is asked of the present.
            Condition::Is(select, filter @ Filter::In(_)) => {
                self.current(select).into_iter().any(|thing| self.matches(filter, thing))
            }
            // Only what a permanent has become is spoken of as a card.
            Condition::Is(select @ (Select::Subject | Select::Other), filter)
                if !self.context.moved.is_empty() && filter.conjuncts().contains(&Filter::Card) =>
            {
                self.traced(select).into_iter().any(|it| Scope { tense: Tense::Past, ..*self }.matches(filter, it))
            }
            Condition::Is(select, filter) => self.known(select).into_iter().any(|thing| {
                // Only an object that the ability has seen leave is still spoken of as being where it was.
                let (was, thing) = (thing, self.as_revealed(thing));
                let seen = thing != was || self.context.moved.iter().any(|(old, _)| thing == (*old).into());
                let of_event = matches!(select, Select::Subject | Select::Other);
                Scope { tense: if seen || of_event { Tense::Past } else { self.tense }, ..*self }.matches(filter, thing)
            }),
            Condition::Did(var) => self.context.vars.get(usize::from(*var)).is_some_and(|done| done.did),
            Condition::Allowed(on, who) => {
                self.read(Reads::STATE);
                self.players(who).into_iter().all(|player| !self.game.forbids(&Happening::by(*on, player)))
            }
            Condition::Named(word) => {
                self.namings().find_map(|it| if let Naming::Word(last) = it { Some(last == word) } else { None })
                    == Some(true)
            }
            Condition::Prime(value) => {
                let number = self.amount(value);
                number > 1 && (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor))
            }
            Condition::CausedBy(pattern) => self.is_caused_by(pattern),
            Condition::AddedNamedColor => {
                self.named_color().is_some_and(|color| self.event_mana().contains(color.into()))
            }
            Condition::Daytime(daytime) => self.game.daytime == *daytime,
            Condition::Within(var) => {
                self.read(Reads::STATE);
                self.game.progress.step_watch.trip();
                let added = self.context.vars.get(usize::from(*var)).map(|done| done.amount.cast_unsigned());
                let additions = &self.game.turn.additions;
                added.is_some() && (added == additions.turn || added == additions.combat)
            }
            Condition::During(first, last) => {
                self.read(Reads::STATE);
                self.game.progress.step_watch.trip();
                (*first..=*last).contains(&self.game.turn.step)
            }
        };
        self.game.track_test(Node::Condition(condition), holds)
    }

    /// A number that cannot be negative (107.1b).
    pub fn amount(&self, value: &Value) -> u32 {
        self.value(value).try_into().unwrap_or(0)
    }

    /// The fewest and the most.
    pub fn bounds(&self, quantity: &Quantity) -> (u32, u32) {
        match quantity {
            Quantity::Exactly(count) => {
                let count = self.amount(count);
                (count, count)
            }
            Quantity::UpTo(most) => (0, self.amount(most)),
            Quantity::AtLeast(least) => (self.amount(least), u32::MAX),
            Quantity::Between(least, most) => (self.amount(least), self.amount(most)),
        }
    }

    #[inline]
    pub fn value(&self, value: &Value) -> i32 {
        if let Value::N(number) = value {
            return *number;
        }
        self.game.consult(|| self.gauges_of(value));
        self.work_out_value(value)
    }

    pub(super) fn work_out_value<'v>(&self, value: &'v Value) -> i32 {
        let each = |all: &'v [Value]| all.iter().map(|value| self.value(value));
        let stats = |stat: Stat, of: &Select| self.known(of).into_iter().map(move |thing| self.stat(stat, thing));
        let history = &self.game.history[..];
        let number = match value {
            Value::N(number) => return *number,
            Value::X => signed(self.x),
            Value::Var(var) => self.context.vars.get(usize::from(*var)).map_or(0, |done| done.amount),
            Value::EventAmount => self.event.map_or(self.context.trigger_event.amount, |event| event.amount),
            Value::Count(Select::All(filter)) if let Some(count) = self.count_own_cards(filter) => signed(count),
            Value::Count(Select::All(filter)) => signed(self.count(filter) + self.departed(filter).len()),
            Value::Count(select) => signed(self.named(select).len()),
            // 810.10a: the counters of a team count once.
            Value::Stat(stat @ Stat::Counters(Some(Counter::POISON)), of) if self.game.has_teams() => {
                let mut players = self.players(of);
                players.dedup_by(|a, b| self.game.same_team(*a, *b));
                players.into_iter().map(|player| self.stat(*stat, player.into())).sum()
            }
            Value::Stat(stat @ (Stat::Power | Stat::Toughness), of @ (Select::Var(_) | Select::Target(_))) => {
                let sizes = self.known(of).into_iter().map(|thing| self.stat(*stat, self.before_hiding(thing)));
                sizes.fold(0, i32::saturating_add)
            }
            Value::Stat(stat, Select::This) if self.context.moved.is_empty() && self.tense != Tense::Strict => {
                self.this.map_or(0, |this| self.stat(*stat, this.into()))
            }
            Value::Stat(stat, of) => stats(*stat, of).fold(0, i32::saturating_add),
            // An attacker that has left is no longer among those to compare, unless its leaving was the event.
            Value::Greatest(stat, of @ Select::Subject) if self.event.is_none() && self.context.moved.is_empty() => {
                let has_left = |it: Ref| !self.game.is_live(it) && self.facts(it).object.is(Flags::ATTACKING);
                let staying = self.known(of).into_iter().filter(|it| !it.object().is_some_and(has_left));
                staying.map(|thing| self.stat(*stat, thing)).max().unwrap_or(0)
            }
            Value::Greatest(stat, of) => stats(*stat, of).max().unwrap_or(0),
            Value::Least(stat, of) => stats(*stat, of).min().unwrap_or(0),
            Value::Most(of, value) => {
                self.contenders(of, value).into_iter().map(|it| self.about(it).value(value)).max().unwrap_or(0)
            }
            Value::ManaFrom(sources, spell) => signed(self.mana_from(sources, spell)),
            Value::Distinct(aspect, of) => signed(self.distinct(*aspect, &self.known(of))),
            Value::Sum(all) => each(all).fold(0, i32::saturating_add),
            Value::Product(all) => each(all).fold(1, i32::saturating_mul),
            Value::Max(all) => each(all).max().unwrap_or(0),
            Value::Min(all) => each(all).min().unwrap_or(0),
            Value::Quotient(value, divisor) => self.value(value).checked_div_euclid(*divisor).unwrap_or(0),
            Value::Share(value, among) => {
                self.value(value).checked_div_euclid(signed(self.current(among).len())).unwrap_or(0)
            }
            Value::If(condition, yes, no) => self.value(if self.holds(condition) { yes } else { no }),
            Value::Times(pattern) => self.tally(pattern, history, |_| 1),
            Value::Total(pattern) => self.tally(pattern, history, |event| event.amount),
            Value::TimesBefore(pattern) => {
                let before = self.event.map_or(self.context.trigger_event.after, |event| event.after);
                self.tally(pattern, history.get(..before as usize).unwrap_or(history), |_| 1)
            }
            Value::TimesSince(step, pattern) => {
                self.read(Reads::STATE);
                let earlier = self.event.and_then(|event| history.get(..event.after as usize)).unwrap_or(history);
                let start = earlier.iter().rposition(|event| event.on == On::Begins(*step));
                self.tally(pattern, &earlier[start.unwrap_or(0)..], |_| 1)
            }
            Value::TimesPaid(way) => signed(self.this.map_or(0, |this| self.times_paid(this, *way))),
            Value::Remembered => {
                let number = |note: &Note| if let Note::Number(number) = note { Some(*number) } else { None };
                self.this.and_then(|this| self.game.notes_on(this).find_map(number)).unwrap_or(0)
            }
            Value::TimesActivated => {
                self.read(Reads::STATE);
                signed(self.this.map_or(0, |this| self.game.uses(this, self.context.key, Use::Started, Period::Turn)))
            }
            Value::Losers => {
                self.read(Reads::STATE);
                signed(self.game.players.iter().filter(|it| it.lost).count())
            }
            Value::Commonest(aspect, of) => signed(self.commonest(*aspect, &self.known(of))),
            Value::TimesResolved => {
                self.read(Reads::STATE);
                signed(self.this.map_or(0, |this| self.game.uses(this, self.context.key, Use::Resolved, Period::Turn)))
            }
        };
        self.game.track(Node::Value(value), || number != 0);
        number
    }

    fn tally(&self, pattern: &Pattern, events: &[Happening], worth: fn(&Happening) -> i32) -> i32 {
        self.read(Reads::of_events(pattern.on.kinds()));
        if matches!(pattern.on, On::Begins(_)) {
            self.game.progress.step_watch.trip();
        }
        events.iter().filter(|event| self.recalls(pattern, event)).map(worth).fold(0, i32::saturating_add)
    }

    pub(super) fn times_paid(&self, object: Ref, way: Way) -> usize {
        let is_way = |paid: &&Way| **paid == way || (way == Way::Keyword(Keyword::Kicker) && is_kicker(**paid));
        self.casting(object).map_or(0, |casting| casting.ways.iter().filter(is_way).count())
    }

    pub fn stat(&self, stat: Stat, thing: Thing) -> i32 {
        match (stat, thing) {
            (Stat::Targets, _) => signed(self.targets_of(thing).len()),
            (Stat::Counters(Some(kind)), _) if thing.object().is_none_or(|it| self.game.is_live(it)) => {
                self.read(Reads::COUNTERS);
                signed(self.game.counters.count(thing.entity(), kind))
            }
            (Stat::Counters(kind), _) => {
                let counted = self.counters(thing).into_iter().filter(|(had, _)| kind.is_none_or(|kind| kind == *had));
                counted.fold(0, |sum: i32, (_, count)| sum.saturating_add(signed(count)))
            }
            (_, Thing::Object(object)) => self.object_stat(stat, object),
            (Stat::LethalDamage, Thing::Player(_)) => i32::MAX,
            (_, Thing::Player(player)) => self.player_stat(stat, player),
            (_, Thing::Ability(_)) => 0,
        }
    }

    /// The counters that something has, or last had.
    pub fn counters(&self, thing: Thing) -> smallvec::SmallVec<[(Counter, u32); 2]> {
        self.read(Reads::COUNTERS);
        match thing.object().map(|object| self.game.facts(object)) {
            Some(facts) if !facts.live => facts.detail.map(|detail| detail.counters[..].into()).unwrap_or_default(),
            _ => self.game.counters.on(thing.entity()).collect(),
        }
    }

    fn object_stat(&self, stat: Stat, object: Ref) -> i32 {
        let object = self.as_revealed(object.into()).object().unwrap_or(object);
        let facts = self.facts(object);
        // No threshold is known for a size that is worked out aside: see `Game::work_out_size`.
        let is_card_size = || matches!(stat, Stat::Power | Stat::Toughness) && !facts.object.on_battlefield();
        self.game.consult(|| is_card_size().then(|| self.stat_gauges(stat, object.into())).into_iter().flatten());
        let chars = facts.chars;
        match stat {
            Stat::Power | Stat::Toughness => {
                self.read(Reads::SIZE | Reads::TYPES);
                let has_size = chars.is(Type::Creature) || facts.object.zone != Some(Zone::Battlefield);
                if stat == Stat::Power { chars.power } else { chars.toughness }.filter(|_| has_size).unwrap_or(0)
            }
            Stat::CrewPower | Stat::SaddlePower => {
                let by_toughness = self.game.rules().any(|(rule, scope)| match rule {
                    Rule::CrewsByToughness { of, saddles } => {
                        (*saddles || stat == Stat::CrewPower) && scope.matches(of, object.into())
                    }
                    _ => false,
                });
                // Its power does not count then, however great it seems.
                if by_toughness {
                    return self.object_stat(Stat::Toughness, object);
                }
                self.game.rules().fold(self.object_stat(Stat::Power, object), |power, (rule, scope)| match rule {
                    Rule::CrewsAsStronger { of, more, saddles }
                        if (*saddles || stat == Stat::CrewPower) && scope.matches(of, object.into()) =>
                    {
                        power.saturating_add((*more).into())
                    }
                    _ => power,
                })
            }
            Stat::BasePower => {
                let power = self.object_stat(Stat::Power, object);
                chars.base_power.filter(|_| chars.is(Type::Creature)).unwrap_or(power)
            }
            Stat::LethalDamage => {
                self.read(Reads::STATE);
                let by_toughness =
                    self.object_stat(Stat::Toughness, object).saturating_sub_unsigned(facts.object.damage);
                let left = if self.game.is_permanent(object) {
                    signed(self.game.damage_to_kill(object.id))
                } else {
                    by_toughness
                };
                let loyalty = self.stat(Stat::Counters(Some(Counter::LOYALTY)), object.into());
                let defense = self.stat(Stat::Counters(Some(Counter::DEFENSE)), object.into());
                let limits =
                    [(Type::Creature, left), (Type::Planeswalker, loyalty), (Type::Battle, defense)].into_iter();
                limits.filter(|(kind, _)| chars.is(*kind)).map(|(_, most)| most.max(0)).min().unwrap_or(i32::MAX)
            }
            Stat::Arrival => signed(object.stamp),
            Stat::NamedSymbols => {
                self.named_color().map_or(0, |color| self.object_stat(Stat::Symbols(color.into()), object))
            }
            Stat::ManaValue => signed(self.mana_value(object)),
            Stat::Symbols(colors) => {
                signed(chars.cost.map_or(0, |cost| cost.pips.iter().filter(|p| p.colors().intersects(colors)).count()))
            }
            Stat::ManaSpent(kind) => {
                signed(self.casting(object).map_or(0, |cast| kind.map_or(cast.spent.total(), |kind| cast.spent[kind])))
            }
            Stat::ColorSpent(color) => self.object_stat(Stat::ManaSpent(Some(color.into())), object),
            Stat::CommanderCasts => {
                self.read(Reads::STATE);
                signed(self.game.seat(facts.object.owner).commander_casts.iter().filter(|&&id| id == object.id).count())
            }
            Stat::X => {
                self.read(Reads::STATE);
                signed(self.casting(object).and_then(|casting| casting.x).unwrap_or(0))
            }
            Stat::Loyalty => {
                self.read(Reads::TYPES);
                match facts.object.zone {
                    _ if !chars.is(Type::Planeswalker) => 0,
                    Some(Zone::Battlefield) => self.stat(Stat::Counters(Some(Counter::LOYALTY)), object.into()),
                    _ => chars.loyalty.unwrap_or(0),
                }
            }
            Stat::Mutations => self.game.components_of(object).len().saturating_sub(1) as i32,
            Stat::Level => {
                let level = |note: &Note| if let Note::Level(level) = note { Some(*level) } else { None };
                self.game.notes_on(object).find_map(level).unwrap_or(1).into()
            }
            _ => 0,
        }
    }

    /// 202.3e: X counts only on the stack.
    pub fn mana_value(&self, object: Ref) -> u32 {
        let facts = self.facts(object);
        let is_own_back = facts.object.face == 1
            && matches!(facts.object.nature, Nature::Card | Nature::Melded)
            && facts.object.blueprint.is_none()
            && !facts.object.is(Flags::FACE_DOWN)
            && (!facts.live
                || self.ghost.is_some_and(|g| g.what == object)
                || std::ptr::eq(self.game.copiable(object), facts.object.base)
                || !self.game.components_of(object).is_empty())
            && facts.chars.name == facts.object.base.name;
        // 202.3b, 202.3c: a back face has the mana value of its front or fronts. A copy of it does not, even one that has
        // both faces.
        let front = |card: Card| card.0.face(0).mana_value;
        match is_own_back.then(|| self.game.parts_of(object)).flatten() {
            Some(parts) => return parts.into_iter().map(|part| front(self.game[part].card)).sum(),
            None if is_own_back && facts.object.card.layout() == Layout::Transform => return front(facts.object.card),
            None => {}
        }
        let xs = facts.chars.cost.map_or(0, |cost| cost.x);
        let x = match self.ghost {
            _ if xs == 0 || facts.object.zone != Some(Zone::Stack) => 0,
            Some(ghost) if ghost.what == object => ghost.x,
            _ => self.casting(object).and_then(|casting| casting.x).unwrap_or(0),
        };
        facts.chars.mana_value.saturating_add(x.saturating_mul(xs))
    }

    fn player_stat(&self, stat: Stat, player: PlayerId) -> i32 {
        self.read(match stat {
            Stat::Life => Reads::LIFE,
            Stat::Turns | Stat::StartingLife | Stat::LifeLostLastTurn | Stat::SpellsLastTurn => Reads::TURN,
            _ => Reads::STATE,
        });
        match stat {
            Stat::Life => self.game.seat(player).life,
            Stat::Turns => signed(self.game.seat(player).turns),
            Stat::Dungeons => {
                signed(self.game.completed_dungeons(player).collect::<std::collections::BTreeSet<_>>().len())
            }
            Stat::CommanderCasts => signed(self.game.seat(player).commander_casts.len()),
            Stat::Unspent(kind) => {
                let mana = self.game.seat(player).mana();
                signed(kind.map_or(mana.total(), |kind| mana[kind]))
            }
            Stat::Speed => self.game.seat(player).speed.into(),
            Stat::Temptations => self.game.seat(player).temptations.into(),
            Stat::StartingLife => self.game.starting_life,
            Stat::LifeLostLastTurn => self.game.seat(player).life_lost_last_turn,
            Stat::SpellsLastTurn => signed(self.game.seat(player).spells_last_turn),
            _ => 0,
        }
    }

    pub fn distinct(&self, aspect: Aspect, things: &[Thing]) -> usize {
        fn different<T: Ord>(all: impl Iterator<Item = T>) -> usize {
            all.collect::<std::collections::BTreeSet<_>>().len()
        }
        self.read(Reads::TYPES | Reads::COLORS);
        let objects = things.iter().filter_map(|thing| thing.object());
        let chars = objects.clone().map(|object| self.facts(object).chars);
        match aspect {
            Aspect::Colors => chars.fold(Colors::EMPTY, |all, chars| all | chars.colors).len(),
            Aspect::CardTypes => (chars.fold(Types::EMPTY, |all, chars| all | chars.types) - Types::SUPERTYPES).len(),
            Aspect::PermanentTypes => {
                (chars.fold(Types::EMPTY, |all, chars| all | chars.types) & Types::PERMANENT).len()
            }
            Aspect::IdentityColors => self.identity_of(things).len(),
            Aspect::BasicLandTypes => {
                (chars.fold(Subtypes::EMPTY, |all, chars| all | chars.subtypes) & Subtypes::BASIC_LANDS).len()
            }
            Aspect::Names => different(chars.map(|chars| chars.name).filter(|name| !name.is_empty())),
            Aspect::CreatureTypes => (chars.fold(Subtypes::EMPTY, |all, chars| all | chars.subtypes)
                & Subtypes::of(Type::Creature).listed())
            .len(),
            Aspect::CounterKinds => self.counter_kinds(things).len(),
            Aspect::ColorPairs => {
                different(chars.filter(|chars| chars.colors.len() == 2).map(|chars| chars.colors.letters()))
            }
            Aspect::PartyRoles => party_size(chars.map(|chars| chars.subtypes)),
            Aspect::Powers => different(objects.map(|object| self.object_stat(Stat::Power, object))),
            Aspect::ManaValues => different(objects.map(|object| self.mana_value(object))),
            Aspect::ColorsSpent => {
                let spent = objects.filter_map(|object| self.casting(object));
                spent.fold(Colors::EMPTY, |all, casting| all | casting.spent.types().colors()).len()
            }
        }
    }

    /// 903.4.
    pub(super) fn identity_of(&self, cards: &[Thing]) -> Colors {
        cards
            .iter()
            .filter_map(|it| it.object())
            .fold(Colors::EMPTY, |all, it| all | self.game[it.id].card.color_identity())
    }

    /// The kinds of counter that are on some things, each once.
    pub fn counter_kinds(&self, things: &[Thing]) -> Vec<Counter> {
        let mut kinds = Vec::new();
        for (kind, _) in things.iter().flat_map(|&it| self.counters(it)) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        kinds
    }

    /// See [`Value::Commonest`].
    fn commonest(&self, aspect: Aspect, things: &[Thing]) -> usize {
        self.read(Reads::TYPES | Reads::COLORS);
        let all = things.iter().filter_map(|it| it.object()).map(|it| self.facts(it).chars);
        let most = if aspect == Aspect::Colors {
            let colors = all.clone().fold(Colors::EMPTY, |colors, it| colors | it.colors);
            colors.iter().map(|color| all.clone().filter(|it| it.colors.contains(color)).count()).max()
        } else {
            let kinds =
                all.clone().fold(Subtypes::EMPTY, |kinds, it| kinds | it.subtypes) & Subtypes::of(Type::Creature);
            kinds.iter().map(|kind| all.clone().filter(|it| it.subtypes.contains(kind)).count()).max()
        };
        most.unwrap_or(0)
    }
}
