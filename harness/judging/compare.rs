//! How our engine's table and events differ from Arena's.

use std::collections::BTreeMap;
use std::fmt::Display;

use judgecall_arena::{KEYWORDS, UNKNOWN_COUNTERS};
use judgecall_engine::{
    Counter, Entity, Event, EventKind, ObjectId, ObjectView, Outcome, PlayerId, Set, StackKind, StackView, Type, View,
    Word, Zone,
};

use super::Beat;
use super::hindsight::Hindsight;
use super::pairs::Pairs;

pub(super) struct Mismatch {
    pub words: String,
    /// Whether it may just as well come of an answer that the log does not give.
    pub is_minor: bool,
    /// For damage or a loss of life: whose it is in our game, and how much more of it there is on Arena.
    pub excess: Option<(Entity, i64)>,
}

pub(super) struct Comparison<'a> {
    pub beat: &'a Beat<'a>,
    pub hindsight: &'a Hindsight<'a>,
    pub pairs: &'a Pairs,
    pub ours: &'a View,
}

impl Mismatch {
    pub fn new(words: String) -> Self {
        Self { words, is_minor: false, excess: None }
    }
}

#[derive(Default)]
struct Found(Vec<Mismatch>);

impl Found {
    fn add(&mut self, what: impl Display, arena: impl Display, ours: impl Display) {
        self.0.push(Mismatch::new(format!("{what}: {arena} on Arena, and {ours} here")));
    }

    fn compare<T: PartialEq>(&mut self, what: impl Fn() -> String, [arena, ours]: [T; 2], say: impl Fn(&T) -> String) {
        if arena != ours {
            self.add(what(), say(&arena), say(&ours));
        }
    }

    fn minor(&mut self, words: String) {
        self.0.push(Mismatch { is_minor: true, ..Mismatch::new(words) });
    }
}

fn or_none(items: impl IntoIterator<Item = String>) -> String {
    Some(Vec::from_iter(items).join(", ")).filter(|list| !list.is_empty()).unwrap_or_else(|| "none".into())
}

fn words<W: Word, const N: usize>(set: &Set<W, N>) -> String {
    or_none(set.iter().map(|word| word.name().to_owned()))
}

fn number(number: &Option<i32>) -> String {
    or_none(number.map(|number| number.to_string()))
}

fn yes_no(holds: &bool) -> String {
    if *holds { "yes" } else { "no" }.into()
}

fn counters(counters: &BTreeMap<Counter, u32>) -> String {
    or_none(counters.iter().map(|(kind, count)| format!("{count} {kind}")))
}

fn by_kind(counters: &[(Counter, u32)]) -> BTreeMap<Counter, u32> {
    counters.iter().copied().filter(|(_, count)| *count > 0).collect()
}

impl Comparison<'_> {
    fn id(&self, theirs: ObjectId) -> Option<ObjectId> {
        self.pairs.ours(theirs, self.hindsight)
    }

    fn entity(&self, theirs: Entity) -> Option<Entity> {
        self.pairs.entity(theirs, self.hindsight)
    }

    fn player(&self, seat: PlayerId) -> String {
        self.beat.view.players.get(seat.index()).map_or("nobody", |player| &player.name).to_owned()
    }

    fn owned(&self, object: &ObjectView) -> String {
        let name = [Some(&object.name), object.card.as_ref()].into_iter().flatten().find(|name| !name.is_empty());
        format!("{}'s {}", self.player(object.owner), name.map_or("hidden card", |name| name))
    }

    /// One of our game's things.
    fn name(&self, entity: Option<Entity>) -> String {
        match entity {
            None => "nothing".into(),
            Some(Entity::Player(seat)) => self.player(seat),
            Some(Entity::Object(id)) => {
                self.ours.object(id).map_or("something that is gone".into(), |it| self.owned(it))
            }
            Some(Entity::Ability(_)) => "an ability".into(),
        }
    }

    pub fn tables(&self) -> Vec<Mismatch> {
        let (mut found, tables) = (Found::default(), [&self.beat.view, self.ours]);
        let result = |outcome: &Option<Outcome>| match outcome {
            Some(Outcome::Won(winner)) => format!("won by {}", self.player(*winner)),
            Some(_) => "a draw".into(),
            None => "not over".into(),
        };
        found.compare(|| "the game".into(), tables.map(|it| it.outcome), result);
        let when = |(active, step): &(PlayerId, _)| format!("{}'s {step}", self.player(*active));
        found.compare(|| "the step".into(), tables.map(|it| (it.active, it.step)), when);
        self.players(&mut found);
        self.objects(&mut found);
        if self.beat.view.outcome.is_none() {
            self.stacks(&mut found);
        }
        found.0
    }

    fn players(&self, found: &mut Found) {
        for (arena, ours) in self.beat.view.players.iter().zip(&self.ours.players) {
            let (both, of) = ([arena, ours], |what: &'static str| move || format!("{}'s {what}", arena.name));
            found.compare(of("life"), both.map(|it| it.life), ToString::to_string);
            found.compare(of("speed"), both.map(|it| it.speed), ToString::to_string);
            found.compare(of("library size"), both.map(|it| it.library.len()), ToString::to_string);
            let mut kinds = both.map(|it| by_kind(&it.counters));
            // The log has no word for most other counters of a player's.
            kinds[1].retain(|kind, _| *kind == Counter::POISON || arena.counters.iter().any(|(own, _)| own == kind));
            found.compare(of("counters"), kinds, counters);
            if self.beat.view.outcome.is_none() {
                found.compare(of("unspent mana"), both.map(|it| it.pool.total()), ToString::to_string);
                if arena.pool != ours.pool {
                    found.minor(format!("{} has other colors of mana left", arena.name));
                }
            }
            if !arena.library.iter().map(|id| self.id(*id)).eq(ours.library.iter().copied().map(Some)) {
                found.minor(format!("{}'s library is in another order", arena.name));
            }
        }
    }

    fn objects(&self, found: &mut Found) {
        let place = |id: Option<ObjectId>, view: &View| match id.and_then(|id| view.object(id)) {
            Some(object) => format!("in the zone {}", object.zone),
            None if view.players.iter().any(|it| id.is_some_and(|id| it.library.contains(&id))) => {
                "in the library".into()
            }
            None => "nowhere".to_owned(),
        };
        let mut paired = Vec::new();
        for arena in &self.beat.view.objects {
            let id = self.id(arena.id);
            paired.extend(id);
            match id.and_then(|id| self.ours.object(id)).filter(|ours| ours.zone == arena.zone) {
                Some(ours) => self.object(found, [arena, ours]),
                // What the rules keep in the command zone, such as a dungeon, is not the same in both.
                None if arena.zone == Zone::Command && !arena.commander => {}
                None if arena.copy && arena.zone != Zone::Stack => {}
                None => found.add(self.owned(arena), place(Some(arena.id), &self.beat.view), place(id, self.ours)),
            }
        }
        paired.sort_unstable();
        // Our game ends before a token that has just died ceases to exist. Arena may not list the copy of a card.
        let has_ceased = |it: &ObjectView| {
            (it.token && it.zone != Zone::Battlefield && self.ours.outcome.is_some())
                || (it.copy && it.zone != Zone::Stack)
        };
        let is_extra =
            |it: &&ObjectView| paired.binary_search(&it.id).is_err() && it.zone != Zone::Command && !has_ceased(it);
        for ours in self.ours.objects.iter().filter(is_extra) {
            let is_in_library = |id: &ObjectId| self.id(*id) == Some(ours.id);
            let is_in_library = self.beat.view.players.iter().any(|it| it.library.iter().any(is_in_library));
            let arena = if is_in_library { "in the library" } else { "nowhere" };
            found.add(self.owned(ours), arena, place(Some(ours.id), self.ours));
        }
    }

    fn object(&self, found: &mut Found, both @ [arena, ours]: [&ObjectView; 2]) {
        let of = |what: &'static str| move || format!("{}, {what}", self.owned(arena));
        let mut kinds = both.map(|it| by_kind(&it.counters));
        if arena.designations.iter().any(|it| it.starts_with(UNKNOWN_COUNTERS)) {
            kinds[1].retain(|kind, _| kind.size().is_some() || arena.counters.iter().any(|(own, _)| own == kind));
        }
        found.compare(of("counters"), kinds, counters);
        if !matches!(arena.zone, Zone::Battlefield | Zone::Stack) {
            return;
        }
        found.compare(of("controller"), both.map(|it| it.controller), |seat| self.player(*seat));
        found.compare(of("face down"), both.map(|it| it.face_down), yes_no);
        if !arena.token && !arena.name.contains(" // ") {
            found.compare(of("name"), both.map(|it| &it.name), ToString::to_string);
        }
        if arena.zone == Zone::Stack {
            return;
        }
        found.compare(of("tapped"), both.map(|it| it.tapped), yes_no);
        found.compare(of("phased out"), both.map(|it| it.phased_out), yes_no);
        found.compare(of("types"), both.map(|it| it.types), words);
        found.compare(of("colors"), both.map(|it| it.colors), words);
        found.compare(of("power"), both.map(|it| it.power), number);
        found.compare(of("toughness"), both.map(|it| it.toughness), number);
        if arena.types.contains(Type::Creature) {
            found.compare(of("damage"), both.map(|it| it.damage), ToString::to_string);
            let keywords = both.map(|it| KEYWORDS.iter().map(|(_, it)| *it).filter(|word| it.keywords.contains(*word)));
            let keywords: [judgecall_engine::Keywords; 2] = keywords.map(Iterator::collect);
            // Arena has other ids for a keyword that comes with a condition or a quality.
            if !(keywords[0] - keywords[1]).is_empty() {
                found.compare(of("keywords"), keywords, words);
            }
        }
        let name = |entity: &Option<Entity>| self.name(*entity);
        found.compare(of("attached to"), [arena.attached_to.and_then(|it| self.entity(it)), ours.attached_to], name);
        found.compare(of("attacking"), both.map(|it| it.attacking.is_some()), yes_no);
        if let (Some(Entity::Player(_)), Some(_)) = (arena.attacking, ours.attacking) {
            found.compare(of("attacking"), both.map(|it| it.attacking), name);
        }
        found.compare(of("blocking"), both.map(|it| it.blocking), yes_no);
    }

    fn stacks(&self, found: &mut Found) {
        let (arena, ours) = (&self.beat.view.stack, &self.ours.stack);
        let is_same = |(arena, ours): (&StackView, &StackView)| {
            let sources = [arena.source.as_ref().and_then(|it| self.id(it.0)), ours.source.as_ref().map(|it| it.0)];
            (arena.kind == StackKind::Spell) == (ours.kind == StackKind::Spell)
                && arena.controller == ours.controller
                // What the rules trigger by themselves has a source in only one of the games.
                && (sources[0] == sources[1] || sources.contains(&None))
        };
        if arena.len() != ours.len() || !arena.iter().zip(ours).all(is_same) {
            let entry = |entry: &StackView| {
                let source = entry.source.as_ref().map_or("the game", |source| &source.1);
                if entry.kind == StackKind::Spell { source.to_owned() } else { format!("an ability of {source}") }
            };
            return found.add("the stack", or_none(arena.iter().map(entry)), or_none(ours.iter().map(entry)));
        }
        let target = |target: &Entity| match arena.iter().position(|entry| entry.id == *target) {
            Some(place) => Some(ours[place].id),
            None => self.entity(*target),
        };
        // A target that has gone is told in different ways.
        let is_there = |target: &Entity| match *target {
            Entity::Player(_) => true,
            Entity::Object(id) => self.ours.object(id).is_some(),
            Entity::Ability(_) => ours.iter().any(|entry| entry.id == *target),
        };
        let is_new = |entry: &StackView| self.beat.entry.events.iter().any(|event| announces(event, entry));
        for (arena, ours) in arena.iter().zip(ours).filter(|(arena, _)| is_new(arena)) {
            let mut targets = [arena.targets.iter().filter_map(target).collect(), ours.targets.clone()];
            for targets in &mut targets {
                targets.retain(is_there);
                targets.sort_unstable();
                targets.dedup();
            }
            if inherits_targets(ours) {
                targets[0].retain(|target| ours.targets.contains(target));
            }
            let what = || format!("the targets of {}", arena.source.as_ref().map_or("a trigger", |source| &source.1));
            found.compare(what, targets, |targets| or_none(targets.iter().map(|it| self.name(Some(*it)))));
        }
    }

    /// Compares the damage and the changes of life, which a table does not always keep.
    pub fn events(&self, ours: &[Event]) -> Vec<Mismatch> {
        // By source and recipient: the name of the source, and the amount on each side.
        let mut damage: BTreeMap<_, (String, [i64; 2])> = BTreeMap::new();
        let mut life: BTreeMap<PlayerId, [i64; 2]> = BTreeMap::new();
        for (side, events) in [&self.beat.entry.events[..], ours].into_iter().enumerate() {
            for event in events {
                match &event.kind {
                    EventKind::Damage { source, to, amount, .. } => {
                        let key = match side {
                            0 => (self.id(source.0), to.entity().and_then(|to| self.entity(to))),
                            _ => (Some(source.0), to.entity()),
                        };
                        damage.entry(key).or_insert_with(|| (source.1.to_string(), [0; 2])).1[side] +=
                            i64::from(*amount);
                    }
                    EventKind::GainedLife { player, amount, .. } => {
                        life.entry(*player).or_default()[side] += i64::from(*amount)
                    }
                    EventKind::LostLife { player, amount, .. } => {
                        life.entry(*player).or_default()[side] -= i64::from(*amount)
                    }
                    _ => {}
                }
            }
        }
        let damage = damage.into_iter().map(|((_, to), (source, [arena, ours]))| {
            (format!("the damage from {source} to {}", self.name(to)), [arena, ours], to.map(|to| (to, arena - ours)))
        });
        let life = life.into_iter().map(|(seat, [arena, ours])| {
            (format!("the change in {}'s life", self.player(seat)), [arena, ours], Some((seat.into(), ours - arena)))
        });
        let mut found = Found::default();
        for (what, [arena, ours], excess) in damage.chain(life).filter(|(_, [arena, ours], _)| arena != ours) {
            found.add(what, arena, ours);
            found.0.last_mut().into_iter().for_each(|last| last.excess = excess);
        }
        found.0
    }
}

/// Whether Arena lists the targets of what made this ability beside its own.
pub(super) fn inherits_targets(ability: &StackView) -> bool {
    matches!(ability.kind, StackKind::Delayed | StackKind::Reflexive)
}

/// Whether the event gives targets to something with this entry's source.
fn announces(event: &Event, entry: &StackView) -> bool {
    use judgecall_engine::Subject::{Ability, Object};
    let source = match &event.kind {
        EventKind::Cast { object: source, .. }
        | EventKind::Activated { source, .. }
        | EventKind::Triggered { source: Some(source), .. }
        | EventKind::Targeted { what: Object(source) | Ability(Some(source)), .. } => source,
        _ => return false,
    };
    entry.source.as_ref().is_some_and(|own| own.0 == source.0)
}
