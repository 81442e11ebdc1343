//! Answers that are worth offering for a question. Which of them are legal is for the game to say.
//!
//! Where options combine, there is one answer that leads with each, and not one for every combination.

use judgecall_model::{Answer, Ask, Color, Entity, NameKind, Purpose, Question, Share, Subtype, Subtypes};
use judgecall_model::{TargetGroup, Type, Types, Word};

use super::describe::MAX_LISTED;
use super::lines::MAX_NAMED;
use super::table::Table;

impl Table<'_> {
    pub(super) fn candidate_answers(&self, question: &Question) -> Vec<Answer> {
        let mut answers: Vec<Answer> = match &question.ask {
            Ask::Order(all) | Ask::Piles(all) if all.len() > MAX_NAMED => Vec::new(),
            Ask::Offer { actions, .. } => {
                let plays = actions.iter().take(MAX_LISTED - 1).cloned().map(Answer::Act);
                plays.chain([Answer::YesNo(false)]).collect()
            }
            Ask::May(_) | Ask::MayPay(_) | Ask::Mulligan | Ask::Flip => vec![Answer::YesNo(true), Answer::YesNo(false)],
            Ask::Targets(groups) => self.target_answers(groups),
            Ask::Modes { min, options, .. } => {
                let modes = options.iter().map(|(mode, _)| *mode);
                let from = |first| modes.clone().cycle().skip(first).take((*min).max(1).into()).collect();
                (0..options.len()).map(from).chain((*min == 0).then(Vec::new)).map(Answer::Modes).collect()
            }
            Ask::Choose { purpose, min, max, options } => {
                let can_be_named = |option: &Entity| *purpose != Purpose::Search || !self.is_filler(*option);
                let options: Vec<_> = options.iter().copied().filter(can_be_named).collect();
                self.sets(&options, *min, *max).into_iter().map(Answer::Entities).collect()
            }
            Ask::Piles(options) => {
                let rest = |pile: &[Entity]| options.iter().copied().filter(|it| !pile.contains(it)).collect();
                let piles = self.selections(options, 0, 1).into_iter();
                piles.map(|pile| Answer::Piles(vec![rest(&pile), pile])).collect()
            }
            Ask::Name(kind) => self.name_answers(*kind),
            Ask::X { min, max } | Ask::Number { min, max } => numbers(*min, *max),
            Ask::Roll(sides) => numbers(1, *sides),
            Ask::Mana(options) => options.iter().copied().map(Answer::Mana).collect(),
            Ask::Order(options) => self.orders(options).into_iter().map(Answer::Entities).collect(),
            Ask::Random { count, options } => self.entity_answers(options, *count),
            Ask::Apply(options) => self.entity_answers(options, 1),
            Ask::Divide { total, among } => {
                let lethal_first = among.iter().any(|share| share.lethal.is_some()).then_some(Answer::Auto);
                let favored = (0..among.len().min(MAX_LISTED)).map(|favored| division(*total, among, favored));
                favored.chain(lethal_first).collect()
            }
            _ => Vec::new(),
        };
        answers.truncate(MAX_LISTED);
        answers
    }

    /// The first of each sort of thing.
    pub(super) fn different(&self, things: &[Entity], same: impl Fn(Entity, Entity) -> bool) -> Vec<Entity> {
        let mut different: Vec<Entity> = Vec::new();
        for &thing in things {
            if different.len() < MAX_LISTED && !different.iter().any(|&other| same(thing, other)) {
                different.push(thing);
            }
        }
        different
    }

    /// As few as will do with each option leading in turn, then none, then as many as may be.
    fn selections(&self, options: &[Entity], min: u32, max: u32) -> Vec<Vec<Entity>> {
        let mut options = options.to_vec();
        options.sort_by_key(|&option| self.is_filler(option));
        let led_by = |first: Entity| {
            let others = options.iter().copied().filter(|&other| other != first);
            [first].into_iter().chain(others).take(min.max(1).min(max) as usize).collect()
        };
        let leaders = self.different(&options, |a, b| self.is_as_good(a, b));
        let most = (max > min.max(1)).then(|| options.iter().copied().take(max as usize).collect());
        leaders.into_iter().take(MAX_LISTED - 2).map(led_by).chain((min == 0).then(Vec::new)).chain(most).collect()
    }

    /// The selections, where their order makes no difference.
    fn sets(&self, options: &[Entity], min: u32, max: u32) -> Vec<Vec<Entity>> {
        let mut sets = Vec::new();
        for mut set in self.selections(options, min, max) {
            set.sort_unstable();
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }

    /// Each sort of thing on top in turn. Where triggers differ only in their causes, one more order shows those.
    fn orders(&self, options: &[Entity]) -> Vec<Vec<Entity>> {
        let mut oldest_first = options.to_vec();
        oldest_first.sort_unstable();
        let led_by = |first: Entity| {
            let (top, rest): (Vec<_>, Vec<_>) = oldest_first.iter().partition(|&&other| self.alike(first, other));
            [top, rest].concat()
        };
        let sorts = self.different(&oldest_first, |a, b| self.alike(a, b));
        let has_causes = self.different(options, |a, b| self.is_as_good(a, b)).len() > sorts.len();
        sorts.into_iter().map(led_by).chain(has_causes.then(|| oldest_first.iter().rev().copied().collect())).collect()
    }

    fn entity_answers(&self, options: &[Entity], count: u32) -> Vec<Answer> {
        self.selections(options, count, count).into_iter().map(Answer::Entities).collect()
    }

    /// Each selection for one group, with the other groups' first that shares no target with it.
    fn target_answers(&self, groups: &[TargetGroup]) -> Vec<Answer> {
        let all: Vec<_> = groups.iter().map(|group| self.sets(&group.options, group.min, group.max)).collect();
        let mut answers = Vec::new();
        for (varied, selections) in all.iter().enumerate() {
            for selection in selections {
                let mut targets = vec![Vec::new(); groups.len()];
                targets[varied].clone_from(selection);
                for other in (0..groups.len()).filter(|&other| other != varied) {
                    let is_apart = |choice: &&Vec<Entity>| !targets.iter().flatten().any(|it| choice.contains(it));
                    targets[other] =
                        all[other].iter().find(is_apart).or(all[other].first()).cloned().unwrap_or_default();
                }
                let answer = Answer::Targets(targets);
                if !answers.contains(&answer) {
                    answers.push(answer);
                }
            }
        }
        answers
    }

    /// Where a list of words is long, those that something in the game has.
    fn name_answers(&self, kind: NameKind) -> Vec<Answer> {
        let named = self.game.object_ids().into_iter().filter(|&id| !self.is_filler(id.into()));
        let objects = named.filter_map(|id| self.game.object(id));
        let words: Vec<&str> = match kind {
            NameKind::Color | NameKind::ColorBut(_) => Color::all().map(Word::name).collect(),
            NameKind::BasicLandType | NameKind::LandType => {
                Subtype::BASIC_LANDS.iter().map(|(subtype, _)| subtype.name()).collect()
            }
            NameKind::CardType => Type::all().filter(|it| !Types::SUPERTYPES.contains(*it)).map(Word::name).collect(),
            NameKind::NonbasicLandType => vec!["Desert", "Gate"],
            NameKind::CreatureType | NameKind::CreatureTypeBut(_) => {
                let present = objects.fold(Subtypes::EMPTY, |all, object| all | object.subtypes);
                (present & Subtypes::of(Type::Creature)).iter().map(Word::name).collect()
            }
            _ => {
                let cards = objects.filter(|object| !object.token && !object.emblem);
                let faces = cards.filter_map(|object| self.game.card_of(object.id)).flat_map(|card| card.faces);
                let mut faces: Vec<_> = faces.collect();
                faces.sort_by(|a, b| a.name.cmp(&b.name));
                faces.dedup();
                return faces.into_iter().map(|face| Answer::CardName(face.name.into_owned(), face.types)).collect();
            }
        };
        words.into_iter().map(|word| Answer::Name(word.to_owned())).collect()
    }
}

/// A range or, if it is long, its start and its end.
fn numbers(min: u32, max: u32) -> Vec<Answer> {
    (min..max).take(MAX_LISTED - 1).chain([max]).map(Answer::Number).collect()
}

/// The least for each, and all the rest for one.
fn division(total: u32, among: &[Share], favored: usize) -> Answer {
    let spare = total.saturating_sub(among.iter().map(|share| share.min).sum());
    let share = |(place, share): (usize, &Share)| (share.to, share.min + if place == favored { spare } else { 0 });
    Answer::Divide(among.iter().enumerate().map(share).collect())
}
