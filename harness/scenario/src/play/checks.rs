//! Evaluating checks.

use judgecall_model::{Counter, Entity, EventKind, Named, Noted, ObjectView, Outcome};
use judgecall_model::{PlayerId, PlayerView, Subject, Word, Zone};

use super::pick::Wanted;
use super::table::{Table, count_of, is_named, is_out_of_sight};
use crate::place::Place;
use crate::problem::{Problem, Result};
use crate::script::{Check, Happening, Pattern, PlayerTest, Reference, Tally, Test};

/// What a check expected, and what it found instead.
type Difference = (String, String);

fn verdict(subject: impl FnOnce() -> String, differences: Vec<Difference>) -> Result<()> {
    if differences.is_empty() {
        return Ok(());
    }
    let told: Vec<_> =
        differences.iter().map(|(expected, found)| format!("expected {expected}, found {found}")).collect();
    Err(Problem::failed(format!("{}: {}", subject(), told.join("; "))))
}

fn differ<T: PartialEq + std::fmt::Display>(field: &str, expected: T, found: T) -> Option<Difference> {
    (expected != found).then(|| (format!("{field}: {expected}"), found.to_string()))
}

impl Table<'_> {
    /// Every check of a list that fails.
    pub(super) fn failures(&self, checks: &[Check], list: Place, events: &[Noted]) -> Vec<Problem> {
        let numbered = checks.iter().enumerate();
        numbered.filter_map(|(index, check)| Some(self.check(check, events).err()?.at(list.item(index)))).collect()
    }

    fn check(&self, check: &Check, events: &[Noted]) -> Result<()> {
        match check {
            Check::Is(reference, pattern) => {
                let object = self.view(self.pick(reference, &Wanted::anything())?).unwrap_or_default();
                let failing = pattern.0.iter().filter(|test| !self.holds(test, &object));
                let mut differences: Vec<_> =
                    failing.map(|test| (self.script.show_test(test), self.actual(test, &object))).collect();
                if differences.is_empty() && is_out_of_sight(pattern, &object) {
                    differences.push(("phased_out: false".to_owned(), "true".to_owned()));
                }
                verdict(|| self.script.show(reference), differences)
            }
            Check::Count(count, pattern) => {
                let found = self.all_matching(pattern);
                let difference = (found.len() != *count as usize).then(|| match found.len() {
                    0 => (count.to_string(), "0".to_owned()),
                    number => (count.to_string(), format!("{number}: {}", self.describe_all(found))),
                });
                verdict(
                    || format!("objects that match {}", self.script.show_pattern(pattern)),
                    Vec::from_iter(difference),
                )
            }
            Check::Player(id, tests) => {
                let player = self.game.player(*id);
                let differences =
                    tests.iter().filter_map(|test| self.player_difference(test, *id, &player).transpose());
                let differences = differences.collect::<Result<_>>()?;
                verdict(|| player.name.to_string(), differences)
            }
            Check::Stack(references) => {
                let stack: Vec<_> = self.game.stack().into_iter().map(|entry| entry.id).collect();
                verdict(|| "the stack".to_owned(), Vec::from_iter(self.sequence_difference("", references, stack)))
            }
            Check::Turn { step, active, priority, daytime } => {
                let now = self.game.moment();
                let time = now.daytime.map_or("neither".into(), |time| format!("{time:?}"));
                let daytime =
                    daytime.filter(|&it| Some(it) != now.daytime).map(|it| (format!("daytime: {it:?}"), time));
                let step = step
                    .filter(|step| *step != now.step)
                    .map(|step| (format!("step: {step:?}"), format!("{:?}", now.step)));
                let name = |player| self.script.player_name(player);
                let active = active.filter(|&player| !self.script.position.same_team(player, now.active));
                let active = active.and_then(|player| differ("active", name(player), name(now.active)));
                let holder = now.priority.map_or("nobody", name);
                let priority = priority.filter(|&player| Some(player) != now.priority);
                let priority = priority.map(|player| (format!("priority: {}", name(player)), holder.to_owned()));
                verdict(|| "the turn".to_owned(), [step, active, priority, daytime].into_iter().flatten().collect())
            }
            Check::Happened(count, happening, reference) => {
                let found = events.iter().filter(|noted| self.is_instance(noted, *happening, reference)).count();
                let times = |count| crate::prose::counted(count, "time");
                let difference = (found != *count as usize).then(|| (times(*count as usize), times(found)));
                verdict(|| happening.show(&self.script.show(reference)), Vec::from_iter(difference))
            }
        }
    }

    fn all_matching(&self, pattern: &Pattern) -> Vec<Entity> {
        if pattern.zone() == Some(Zone::Stack) {
            let stack = self.game.stack().into_iter().map(|entry| entry.id);
            return stack.filter(|&entry| self.fit(&Reference::Pattern(pattern.clone()), entry).is_some()).collect();
        }
        self.game
            .object_ids()
            .into_iter()
            .filter(|&id| self.matching(pattern, id).is_some())
            .map(Entity::from)
            .collect()
    }

    /// The value that a test looked at.
    fn actual(&self, test: &Test, object: &ObjectView) -> String {
        let words = |words: Vec<&str>| format!("{words:?}");
        match test {
            Test::Name(_) => format!("{:?}", object.name),
            Test::Zone(_) => format!("{:?}", object.zone),
            Test::Controller(_) => format!("{:?}", self.script.player_name(object.controller)),
            Test::Owner(_) => format!("{:?}", self.script.player_name(object.owner)),
            Test::Flag(flag, _) => flag.of(object).to_string(),
            Test::Stat(stat, _) => stat.of(object).map_or("none".to_owned(), |value| value.to_string()),
            Test::Colors(_) => format!("{:?}", object.colors.letters()),
            Test::ColorIdentity(_) => format!("{:?}", object.color_identity.letters()),
            Test::Type(..) | Test::Subtype(..) => {
                let listed = object.types.iter().map(Word::name).chain(object.subtypes.iter().map(Word::name));
                words(listed.chain(object.all_creature_types.then_some("every creature type")).collect())
            }
            Test::Keyword(..) => words(object.keywords.iter().map(Word::name).collect()),
            Test::Counters(kind, _) => count_of(&object.counters, *kind).to_string(),
            Test::AttachedTo(_) => self.describe_all(object.attached_to),
            Test::Attacks(_) => self.describe_all(object.attacking),
            Test::Blocks(_) => self.describe_all(object.blocks.iter().copied().map(Entity::from)),
            Test::HasAbilities(_) => self.has_abilities(object).to_string(),
            Test::SeenBy(_) => self.script.show_players(self.seers(object)),
            Test::CommanderTax(_) => self.commander_tax(object).to_string(),
        }
    }

    fn player_difference(&self, test: &PlayerTest, id: PlayerId, player: &PlayerView) -> Result<Option<Difference>> {
        let cards = |zone| -> Vec<Entity> {
            let there = self.game.object_ids().into_iter().filter(|&card| self.game.zone_of(card) == Some(zone));
            there
                .filter(|&card| self.game.object(card).is_some_and(|card| card.owner == id))
                .map(Entity::from)
                .collect()
        };
        Ok(match test {
            PlayerTest::Life(life) => differ("life", *life, player.life),
            PlayerTest::Counters(kind, count) => differ(&kind.to_string(), *count, count_of(&player.counters, *kind)),
            PlayerTest::Holds(zone, references) => {
                let cards = cards(*zone);
                let expected = || format!("{}: {}", zone.name(), self.script.show_all(references));
                (!self.covers(references, &cards)).then(|| (expected(), self.names(cards)))
            }
            PlayerTest::HandSize(size) => differ("hand_size", *size, cards(Zone::Hand).len()),
            PlayerTest::LibrarySize(size) => differ("library_size", *size, player.library.len()),
            PlayerTest::LibraryTop(references) => {
                let top = player.library.iter().take(references.len()).map(|&card| card.into()).collect();
                self.sequence_difference("library_top: ", references, top)
            }
            PlayerTest::LibraryBottom(references) => {
                let bottom = &player.library[player.library.len().saturating_sub(references.len())..];
                self.sequence_difference("library_bottom: ", references, bottom.iter().map(|&it| it.into()).collect())
            }
            PlayerTest::CommanderDamage(reference, damage) => {
                let is_commander = |entity| self.view(entity).is_some_and(|object| object.commander);
                let from = self.view(self.pick(reference, &Wanted::when(&is_commander))?).unwrap_or_default();
                let field = format!("commander_damage from {}", self.script.show(reference));
                differ(&field, *damage, self.game.commander_damage(id, from.id))
            }
            PlayerTest::Pool(mana) => {
                (*mana != player.pool).then(|| (format!("pool: \"{mana}\""), format!("\"{}\"", player.pool)))
            }
            PlayerTest::CitysBlessing(value) => differ("citys_blessing", *value, player.citys_blessing),
            PlayerTest::Monarch(value) => differ("monarch", *value, player.monarch),
            PlayerTest::Initiative(value) => differ("initiative", *value, player.initiative),
            PlayerTest::Speed(speed) => differ("speed", *speed, player.speed),
            PlayerTest::Room(name) => {
                let room = player.room.as_deref().unwrap_or_default();
                (!room.eq_ignore_ascii_case(name)).then(|| (format!("room: {name:?}"), format!("{room:?}")))
            }
            PlayerTest::DungeonsCompleted(count) => differ("dungeons_completed", *count, player.completed.len()),
            PlayerTest::ControlledBy(other) => {
                let name = |player| self.script.player_name(player);
                differ("controlled_by", name(*other), name(player.controlled_by.unwrap_or(id)))
            }
            PlayerTest::Lost(value) => differ("lost", *value, player.lost),
            PlayerTest::Won(value) => {
                let outcome = self.game.moment().outcome;
                let is_team =
                    matches!(outcome, Some(Outcome::TeamWon(first)) if self.script.position.same_team(first, id));
                differ("won", *value, is_team || outcome == Some(Outcome::Won(id)))
            }
            PlayerTest::Drew(value) => differ("drew", *value, self.game.moment().outcome == Some(Outcome::Draw)),
        })
    }

    fn sequence_difference(&self, field: &str, references: &[Reference], things: Vec<Entity>) -> Option<Difference> {
        let fits = |(reference, thing): (&Reference, &Entity)| self.fit(reference, *thing).is_some();
        let holds = references.len() == things.len() && references.iter().zip(&things).all(fits);
        (!holds).then(|| (format!("{field}{}", self.script.show_all(references)), self.names(things)))
    }

    fn is_instance(&self, noted: &Noted, happening: Happening, reference: &Reference) -> bool {
        use EventKind as E;
        use Happening as H;
        let was = |object: &Named| self.was(reference, object, noted.object.as_deref());
        let is = |player: &PlayerId| *reference == Reference::Player(*player);
        let is_subject = |subject: &Subject| match subject {
            Subject::Player(player) => is(player),
            Subject::Object(object) => was(object),
            _ => false,
        };
        match (happening, &noted.event.kind) {
            (H::Moves { from, to }, kind) => zone_change(kind).is_some_and(|(object, left, arrived)| {
                from.is_none_or(|from| Some(from) == left) && to.is_none_or(|to| to == arrived) && was(object)
            }),
            (H::CountersPut(tally), E::Counters { on, counter, change }) => {
                *change > 0 && tally.covers(*counter, change.unsigned_abs()) && is_subject(on)
            }
            (H::CountersRemoved(tally), E::Counters { on, counter, change }) => {
                *change < 0 && tally.covers(*counter, change.unsigned_abs()) && is_subject(on)
            }
            (H::Damaged, E::Damage { to, .. }) => is_subject(to),
            (H::Dies, E::Moved { object, from: Some(Zone::Battlefield), to: Zone::Graveyard, .. })
            | (H::Enters, E::Moved { object, to: Zone::Battlefield, .. })
            | (H::Leaves, E::Moved { object, from: Some(Zone::Battlefield), .. }) => was(object),
            (H::Cast, E::Cast { player, object, .. })
            | (H::Sacrifices, E::Sacrificed { player, object })
            | (H::Discards, E::Discarded { player, object })
            | (H::Reveals, E::Revealed { player, object }) => is(player) || was(object),
            (H::Draws, E::Drew { player, .. })
            | (H::GainsLife, E::GainedLife { player, .. })
            | (H::LosesLife, E::LostLife { player, .. })
            | (H::Shuffles, E::Shuffled { player }) => is(player),
            (H::Triggers, E::Triggered { source: None, kind, .. }) => {
                matches!(reference, Reference::Ability(wanted, of) if wanted.covers(*kind) && **of == Reference::Game)
            }
            (H::Triggers, E::Triggered { source: Some(source), kind, .. }) => match reference {
                Reference::Ability(wanted, of) => wanted.covers(*kind) && self.was(of, source, noted.object.as_deref()),
                _ => was(source),
            },
            _ => false,
        }
    }

    /// Whether a reference names an object as it was at the time of an event.
    fn was(&self, reference: &Reference, Named(id, name): &Named, then: Option<&ObjectView>) -> bool {
        match reference {
            Reference::Name(wanted) => {
                // A whole name stands for every face.
                let is_whole = || self.game.card_of(*id).is_some_and(|card| card.name == *wanted);
                is_named(name, wanted) || (wanted.contains('/') && is_whole())
            }
            Reference::Label(label) => {
                let parts = then.into_iter().flat_map(|object| &object.parts).map(|part| part.0);
                parts.chain([*id]).any(|id| self.labels[*label] == Some(id.into()))
            }
            Reference::Pattern(pattern) => then.is_some_and(|object| self.matches(pattern, object)),
            Reference::Copy(original) => then.is_some_and(|object| self.fit_copy(original, object).is_some()),
            Reference::Nth(..) => self.fit(reference, (*id).into()).is_some(),
            Reference::Player(_) | Reference::Ability(..) | Reference::Caused { .. } | Reference::Game => false,
        }
    }
}

/// The object that an event moves, and from where to where. Drawing and casting a card move it too (121.1, 601.2a).
fn zone_change(event: &EventKind) -> Option<(&Named, Option<Zone>, Zone)> {
    match event {
        EventKind::Moved { object, from, to, .. } => Some((object, *from, *to)),
        EventKind::Drew { object, .. } => Some((object, Some(Zone::Library), Zone::Hand)),
        EventKind::Cast { object, from, .. } => Some((object, Some(*from), Zone::Stack)),
        _ => None,
    }
}

impl Tally {
    fn covers(self, kind: Counter, amount: u32) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind) && self.amount.is_none_or(|wanted| wanted == amount)
    }
}
