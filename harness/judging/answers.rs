//! The answers to one of our engine's questions that may be what happened on Arena.

use std::collections::BTreeSet;

use judgecall_engine::{
    Action, Answer, Ask, Color, Entity, EventKind, Game, Mana, NameKind, ObjectId, Payment, PlayerId, Purpose,
    Question, Share, StackView, Subject, TargetGroup, Types, Word, Zone,
};

use super::Beat;
use super::compare::inherits_targets;
use super::hindsight::Hindsight;
use super::pairs::Pairs;
use super::subsets::{MOST, sequences, subsets};

/// How far a search looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// At the answers that the entry points to.
    Likely,
    /// At all that it does not rule out.
    All,
}

pub(super) struct Options {
    pub answers: Vec<Answer>,
    /// Whether there is no other that the entry allows.
    pub are_all: bool,
}

impl Options {
    fn of(answers: impl IntoIterator<Item = Answer>) -> Self {
        let answers: Vec<_> = answers.into_iter().take(MOST).collect();
        Self { are_all: answers.len() < MOST, answers }
    }

    fn guess(answers: impl IntoIterator<Item = Answer>) -> Self {
        Self { are_all: false, ..Self::of(answers) }
    }
}

/// An entry of the log in the ids of our game.
pub(super) struct Clues<'a> {
    pub beat: &'a Beat<'a>,
    pub hindsight: &'a Hindsight<'a>,
    pub pairs: &'a Pairs,
    pub game: &'a Game,
    pub breadth: Breadth,
}

/// It stands for an object of the log that our game lacks, and is an option of no question.
const NOTHING: ObjectId = ObjectId(u32::MAX);

impl Clues<'_> {
    pub fn id(&self, theirs: ObjectId) -> ObjectId {
        self.pairs.ours(theirs, self.hindsight).unwrap_or(NOTHING)
    }

    fn entity(&self, theirs: Option<Entity>) -> Entity {
        theirs.and_then(|it| self.pairs.entity(it, self.hindsight)).unwrap_or(NOTHING.into())
    }

    fn events(&self) -> impl Iterator<Item = &EventKind> {
        self.beat.entry.events.iter().map(|event| &event.kind)
    }

    /// The mana that the entry adds, each with its player and its source.
    pub fn mana(&self) -> impl Iterator<Item = (PlayerId, ObjectId, Mana)> {
        self.beat.entry.events.iter().filter_map(|event| match event.kind {
            EventKind::AddedMana { player, mana } => Some((player, self.id(event.cause.as_ref()?.0), mana)),
            _ => None,
        })
    }

    pub fn options(&self, question: &Question) -> Options {
        let yes_or_no = || [true, false].map(Answer::YesNo);
        match &question.ask {
            Ask::Attackers(_) => Options::of([Answer::Attack(self.attacks())]),
            Ask::Blockers(_) => Options::of([Answer::Block(self.blocks())]),
            Ask::Targets(groups) => self.targets(question, groups),
            Ask::Choose { purpose, min, max, options } => {
                self.choices(*purpose, (*min as usize, *max as usize), options)
            }
            Ask::Order(options) if matches!(options.first(), Some(Entity::Ability(_))) => self.trigger_orders(options),
            Ask::Order(cards) => Options::of([Answer::Entities(self.in_library_order(cards))]),
            Ask::Shuffle => {
                let library: Vec<_> = self.game.player(question.player).library.into_iter().map(Entity::from).collect();
                Options::of([Answer::Entities(self.in_library_order(&library))])
            }
            Ask::Random { count, options } if *count as usize == options.len() => {
                Options::of([Answer::Entities(self.in_library_order(options))])
            }
            Ask::Random { count, options } => {
                self.choices(Purpose::Effect, (*count as usize, *count as usize), options)
            }
            _ if question.forced.is_some() => Options::of(question.forced.clone()),
            Ask::Pay(_) => self.payments(question.player),
            Ask::Mana(options) => self.mana_to_add(question, options),
            Ask::May(_) | Ask::MayPay(_) | Ask::Flip => Options::of(yes_or_no()),
            Ask::Offer { actions, .. } => {
                let played = actions.iter().filter(|action| action.object().is_some_and(|card| self.is_played(card)));
                Options::of(played.cloned().map(Answer::Act).chain([Answer::YesNo(false)]))
            }
            Ask::Modes { min, max, repeat, options } => {
                let modes: Vec<u8> = options.iter().map(|(mode, _)| *mode).collect();
                let later = |start: &[u8]| {
                    let fits = |mode: &u8| start.last().is_none_or(|last| last < mode || (*repeat && last == mode));
                    modes.iter().copied().filter(fits).collect()
                };
                Options::of((*min..=*max).flat_map(|count| sequences(count.into(), later)).map(Answer::Modes))
            }
            Ask::X { min, max } => match self.stacked(question).find_map(|entry| entry.x) {
                Some(x) => Options::of([Answer::Number(x)]),
                None => Options::of((*min..=*max).map(Answer::Number)),
            },
            Ask::Number { min, max } => Options::of((*min..=*max).map(Answer::Number)),
            Ask::Roll(sides) => Options::of((1..=*sides).map(Answer::Number)),
            Ask::Name(kind) => self.names(*kind),
            Ask::Divide { total, among } => self.divisions(question, *total, among),
            Ask::Apply(sources) => {
                let tried = if self.breadth == Breadth::Likely { 1 } else { sources.len() };
                Options::of(sources.iter().take(tried).map(|source| Answer::Entities(vec![*source])))
            }
            Ask::Piles(all) => Options::of(subsets(all, 0, all.len()).into_iter().map(|pile| {
                let rest = all.iter().copied().filter(|it| !pile.contains(it)).collect();
                Answer::Piles(vec![pile, rest])
            })),
            _ => Options::guess([Answer::Auto]),
        }
    }

    pub fn attacks(&self) -> Vec<(ObjectId, Entity)> {
        let attack = |event: &EventKind| match event {
            EventKind::Attacked { object, defender } => Some((self.id(object.0), self.entity(defender.entity()))),
            _ => None,
        };
        self.events().filter_map(attack).collect()
    }

    fn blocks(&self) -> Vec<(ObjectId, ObjectId)> {
        let block = |event: &EventKind| match event {
            EventKind::Blocked { object, attacker } => Some((self.id(object.0), self.id(attacker.0))),
            _ => None,
        };
        self.events().filter_map(block).collect()
    }

    fn is_played(&self, card: ObjectId) -> bool {
        self.events().any(|event| {
            matches!(event, EventKind::Cast { object, .. } | EventKind::PlayedLand { object, .. } if self.id(object.0) == card)
        })
    }

    /// The object that is behind a spell or ability of our game.
    fn source(&self, about: Option<Entity>) -> Option<ObjectId> {
        match about? {
            Entity::Object(id) => Some(id),
            Entity::Ability(id) => self.game.ability(id)?.source.map(|source| source.0),
            Entity::Player(_) => None,
        }
    }

    fn source_on_arena(&self, entry: &StackView) -> Option<ObjectId> {
        entry.source.as_ref().map(|source| self.id(source.0))
    }

    /// The entries of Arena's stack that the question may be about, top first.
    fn stacked(&self, question: &Question) -> impl Iterator<Item = &StackView> {
        let source = self.source(question.about);
        self.beat.view.stack.iter().filter(move |entry| self.source_on_arena(entry) == source)
    }

    fn targets(&self, question: &Question, groups: &[TargetGroup]) -> Options {
        let (arena, ours) = (&self.beat.view.stack, self.game.stack());
        let target = |target: &Entity| match arena.iter().rev().position(|entry| entry.id == *target) {
            Some(height) if matches!(target, Entity::Ability(_)) => {
                ours.iter().rev().nth(height).map_or(NOTHING.into(), |entry| entry.id)
            }
            _ => self.entity(Some(*target)),
        };
        let mut lists: Vec<Vec<Entity>> =
            self.stacked(question).map(|entry| entry.targets.iter().map(target).collect()).collect();
        // Copies are told apart only by their order.
        lists.extend(
            arena
                .iter()
                .filter(|_| lists.is_empty())
                .map(|entry| entry.targets.iter().map(target).collect())
                .collect::<Vec<_>>(),
        );
        let ability = if let Some(Entity::Ability(id)) = question.about { self.game.ability(id) } else { None };
        let may_list_more = ability.as_ref().is_some_and(inherits_targets);
        let mut answers = Vec::new();
        for list in BTreeSet::from_iter(&lists) {
            let fitting = sequences(groups.len(), |given: &[Vec<Entity>]| {
                let (group, mut left) = (&groups[given.len()], list.clone());
                for taken in given.iter().flatten() {
                    left.iter().position(|it| it == taken).into_iter().for_each(|place| _ = left.remove(place));
                }
                if given.len() + 1 == groups.len() && !may_list_more {
                    return vec![left];
                }
                left.retain(|target| group.options.contains(target));
                subsets(&left, group.min as usize, group.max as usize)
            });
            // If none fits, the game says what is wrong with the plainest.
            let plainest = (0..groups.len()).map(|place| list.iter().copied().skip(place).take(1).collect());
            answers.extend(if fitting.is_empty() { vec![plainest.collect()] } else { fitting });
        }
        match answers.is_empty() {
            true => Options::guess([Answer::Auto]),
            false => Options::of(answers.into_iter().map(Answer::Targets)),
        }
    }

    fn choices(&self, purpose: Purpose, (min, max): (usize, usize), options: &[Entity]) -> Options {
        let zones = |card: ObjectId| {
            self.events().filter_map(move |event| match event {
                EventKind::Moved { object, to, .. } if self.id(object.0) == card => Some(*to),
                EventKind::Drew { object, .. } if self.id(object.0) == card => Some(Zone::Hand),
                _ => None,
            })
        };
        let moves = |option: &Entity| matches!(*option, Entity::Object(card) if zones(card).next().is_some());
        let answers = |sets: Vec<Vec<Entity>>| sets.into_iter().map(Answer::Entities);
        let moved: Vec<_> = options.iter().copied().filter(moves).collect();
        let is_a_move = matches!(purpose, Purpose::Sacrifice | Purpose::Discard | Purpose::Graveyard | Purpose::Search);
        if is_a_move && (moved.len() >= min.max(1) || self.breadth == Breadth::Likely) && moved.len() >= min {
            // The largest come first, and are the only likely ones.
            let least = if moved.len() > 6 { moved.len().min(max) } else { min };
            let options = Options::of(answers(subsets(&moved, least, max)));
            return Options { are_all: options.are_all && least == min, ..options };
        }
        let all = subsets(options, min, max);
        if all.len() < MOST {
            return Options::of(answers(all));
        }
        let mentioned = self.mentioned();
        let (touched, others): (Vec<_>, Vec<_>) = options.iter().partition(|it| mentioned.contains(it));
        let on_top = |option: &Entity| {
            self.beat.view.players.iter().filter_map(|it| it.library.first()).any(|top| *option == self.id(*top).into())
        };
        let whole = [moved, touched.clone(), others.clone(), options.iter().copied().filter(on_top).collect()];
        let whole = whole.into_iter().filter(|set| (min..=max).contains(&set.len()));
        let ranked = [touched, others].concat();
        Options::guess(answers(whole.chain(subsets(&ranked, min, max)).collect()))
    }

    /// The objects that something happens to in the entry.
    fn mentioned(&self) -> BTreeSet<Entity> {
        let mut events = self.beat.entry.events.clone();
        events.iter_mut().for_each(|event| event.cause = None);
        events.iter_mut().flat_map(|event| event.mentions()).map(|(_, named)| self.id(named.0).into()).collect()
    }

    /// The cards as they lie after the entry, below those that leave a library after its last shuffle.
    fn in_library_order(&self, cards: &[Entity]) -> Vec<Entity> {
        let events = &self.beat.entry.events;
        let shuffle = events.iter().rposition(|event| matches!(event.kind, EventKind::Shuffled { .. }));
        let taken = events[shuffle.unwrap_or(0)..].iter().filter_map(|event| match &event.kind {
            EventKind::Drew { object, .. } | EventKind::Moved { object, from: Some(Zone::Library), .. } => {
                Some(object.0)
            }
            _ => None,
        });
        let left = self.beat.view.players.iter().flat_map(|player| &player.library).copied();
        // A card that is taken and put back goes by its last place.
        let order: Vec<Entity> = taken.chain(left).map(|id| self.id(id).into()).collect();
        let mut cards = cards.to_vec();
        cards.sort_by_cached_key(|card| order.iter().rposition(|it| it == card).unwrap_or(usize::MAX));
        cards
    }

    /// The orders in which the sources come as on Arena's stack.
    fn trigger_orders(&self, triggers: &[Entity]) -> Options {
        let source = |trigger: &Entity| self.source(Some(*trigger));
        let controller = |trigger: &Entity| match trigger {
            Entity::Ability(id) => self.game.ability(*id).map(|ability| ability.controller),
            _ => None,
        };
        let mut left: Vec<_> = triggers.iter().map(source).collect();
        let mut sources = Vec::new();
        for entry in
            self.beat.view.stack.iter().filter(|it| Some(it.controller) == triggers.first().and_then(controller))
        {
            let own = self.source_on_arena(entry);
            let place = left.iter().position(|it| *it == own).or_else(|| left.iter().position(Option::is_none));
            sources.extend(place.map(|place| left.remove(place)));
        }
        sources.extend(left);
        let orders = sequences(triggers.len(), |start: &[Entity]| {
            let mut next: Vec<Entity> = Vec::new();
            for trigger in triggers.iter().filter(|it| source(it) == sources[start.len()] && !start.contains(it)) {
                if next.iter().all(|other| !self.game.indistinguishable(*other, *trigger)) {
                    next.push(*trigger);
                }
            }
            next
        });
        Options::of(orders.into_iter().map(Answer::Entities))
    }

    fn payments(&self, payer: PlayerId) -> Options {
        let of_mana: BTreeSet<_> =
            self.mana().filter(|(player, ..)| *player == payer).map(|(_, source, _)| source).collect();
        let (mut with_others, mut life) = (of_mana.clone(), 0u32);
        for event in self.events() {
            match event {
                EventKind::Tapped { object } | EventKind::Moved { object, from: Some(Zone::Graveyard), .. } => {
                    with_others.insert(self.id(object.0));
                }
                EventKind::LostLife { player, amount, .. } if *player == payer => life = life.saturating_add(*amount),
                _ => {}
            }
        }
        let limits = BTreeSet::from([of_mana, with_others]).into_iter().map(|mut sources| {
            sources.remove(&NOTHING);
            Answer::Pay(Payment::new(sources.into_iter().collect(), life))
        });
        Options::of(limits)
    }

    fn mana_to_add(&self, question: &Question, options: &[Mana]) -> Options {
        let source = self.source(question.about);
        let added =
            self.mana().filter(|(_, own, _)| Some(*own) == source).fold(Mana::NONE, |all, (.., it)| all.plus(it));
        let likely: Vec<_> = options.iter().filter(|mana| **mana == added).collect();
        let tried = if likely.is_empty() { options.iter().collect() } else { likely };
        Options::of(tried.into_iter().copied().map(Answer::Mana))
    }

    fn names(&self, kind: NameKind) -> Options {
        let told = self.events().filter_map(|event| match event {
            EventKind::Chose { what, .. } => Some(what.to_string()),
            _ => None,
        });
        let answers: Vec<_> = told.filter_map(|name| self.name(kind, name)).collect();
        match kind {
            _ if !answers.is_empty() => Options::of(answers),
            NameKind::Color | NameKind::ColorBut(_) => {
                Options::of(Color::all().map(|it| Answer::Name(it.name().into())))
            }
            _ => Options::guess([Answer::Auto]),
        }
    }

    fn name(&self, kind: NameKind, name: String) -> Option<Answer> {
        if kind.is_card() {
            let known = Some(&name).filter(|name| self.hindsight.catalog.knows(name));
            let types: Types = self.hindsight.catalog.identify(known?).ok()?.types;
            return Some(Answer::CardName(name, types));
        }
        // What the log has only a number for is several words.
        (!name.contains(' ')).then_some(Answer::Name(name))
    }

    fn divisions(&self, question: &Question, total: u32, among: &[Share]) -> Options {
        let source = self.source(question.about);
        let dealt = |share: &Share| {
            let amounts = self.events().filter_map(|event| match event {
                EventKind::Damage { source: from, to, amount, .. } if Some(self.id(from.0)) == source => {
                    (self.entity(Subject::entity(to)) == share.to).then_some(*amount)
                }
                _ => None,
            });
            amounts.fold(0, u32::saturating_add)
        };
        let answer = |amounts: Vec<u32>| {
            Answer::Divide(among.iter().map(|share| share.to).zip(amounts).filter(|(_, amount)| *amount > 0).collect())
        };
        let sum = |amounts: &[u32]| amounts.iter().copied().fold(0, u32::saturating_add);
        let told: Vec<u32> = among.iter().map(dealt).collect();
        if sum(&told) == total && self.breadth == Breadth::Likely {
            return Options::of([answer(told)]);
        }
        let all = sequences(among.len(), |given: &[u32]| {
            let left = total.saturating_sub(sum(given));
            if given.len() + 1 == among.len() { vec![left] } else { (0..=left).take(MOST).collect() }
        });
        Options::of(all.into_iter().map(answer))
    }

    /// The actions of our game that the entry's decision may be. There is at least one.
    pub fn actions(&self, logged: Action) -> Vec<Action> {
        let ours = match logged {
            Action::Cast { card, face, .. } => Action::Cast { card: self.id(card), face, with: Vec::new() },
            Action::PlayLand { card, face } => Action::PlayLand { card: self.id(card), face },
            Action::Special { card, action } => Action::Special { card: self.id(card), action },
            Action::Activate { source, .. } => {
                let source = self.id(source);
                let abilities = (0..).zip(self.game.activated_abilities(source));
                let first = abilities.filter(|(_, it)| !it.mana).map(|(ability, _)| ability).next();
                Action::Activate { source, ability: first.unwrap_or(0) }
            }
            other => other,
        };
        let is_like =
            |it: &Action| it.object() == ours.object() && std::mem::discriminant(it) == std::mem::discriminant(&ours);
        let mut legal = self.game.legal_actions();
        legal.retain(is_like);
        if legal.is_empty() { vec![ours] } else { legal }
    }
}
