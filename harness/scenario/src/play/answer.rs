//! From what a script says to the answer that the engine takes.

use std::ops::Range;

use judgecall_model::{
    Answer, Ask, Cause, Color, Colors, Entity, Mana, ManaType, NameKind, ObjectId, Payment, PlayerId,
};
use judgecall_model::{Purpose, Question, TargetGroup, Word, Zone};

use super::pick::{List, Wanted};
use super::table::Table;
use super::{Stop, Stopping};
use crate::problem::{Problem, Result};
use crate::script::{Attack, Block, Pay, Reference, Says};

impl Says {
    /// Whether this is the kind of answer that the question takes.
    pub(super) fn suits(&self, ask: &Ask) -> bool {
        match (self, ask) {
            (Self::Yes(_) | Self::No, Ask::May(_) | Ask::MayPay(_) | Ask::Mulligan)
            | (Self::No, Ask::Offer { .. })
            | (Self::Target(_), Ask::Targets(_))
            | (Self::Modes(_), Ask::Modes { .. })
            | (Self::Choose { .. } | Self::Name { player: Some(_), .. }, Ask::Choose { .. })
            | (Self::Piles(_), Ask::Piles(_))
            | (Self::Name { .. }, Ask::Name(_))
            | (Self::Number(_), Ask::X { .. } | Ask::Number { .. })
            | (Self::Mana(_), Ask::Mana(_))
            | (Self::Order(_), Ask::Order(_))
            | (Self::Divide(..), Ask::Divide { .. })
            | (Self::Apply(_), Ask::Apply(_))
            | (Self::Flip(_), Ask::Flip)
            | (Self::Roll(_), Ask::Roll(_))
            | (Self::Random(_), Ask::Random { .. })
            | (Self::Shuffle(_), Ask::Shuffle) => true,
            // Choosing a color and choosing mana of that color are one decision to a player.
            (Self::Name { text, .. }, Ask::Mana(_)) => color(text).is_some(),
            (Self::Mana(mana), Ask::Name(NameKind::Color | NameKind::ColorBut(_))) => color_of(*mana).is_some(),
            _ => false,
        }
    }
}

fn color(text: &str) -> Option<Color> {
    Color::parse(text).or_else(|| Colors::from_letters(text).filter(|_| text.len() == 1)?.iter().next())
}

fn color_of(mana: Mana) -> Option<Color> {
    Color::all().find(|color| !mana.is_empty() && mana[ManaType::from(*color)] == mana.total())
}

impl Table<'_> {
    /// The answer, given that it [suits](Says::suits) the question.
    pub(super) fn answer(&self, says: &Says, question: &Question) -> Stopping<Answer> {
        let offered = |options| Wanted { whose: Some(question.player), filler: true, ..Wanted::among(options) };
        let refuse = |cause| Err(Stop::refused(cause, question.about.map(|about| self.name(about)).as_deref()));
        Ok(match (says, &question.ask) {
            (Says::Yes(_), _) => Answer::YesNo(true),
            (Says::No, _) => Answer::YesNo(false),
            (Says::Flip(won), _) => Answer::YesNo(*won),
            (Says::Roll(result), _) => Answer::Number(*result),
            (Says::Modes(modes), _) => Answer::Modes(modes.clone()),
            (Says::Number(number), _) if *number < 0 => return refuse(Cause::NegativeNumber),
            (Says::Number(number), _) => Answer::Number(u32::try_from(*number).unwrap_or(u32::MAX)),
            (Says::Target(targets), Ask::Targets(groups)) => Answer::Targets(self.targets(targets, groups)?),
            (Says::Choose { objects, .. }, Ask::Choose { purpose, options, .. }) => {
                let wanted = Wanted { filler: *purpose != Purpose::Search, ..offered(options) };
                Answer::Entities(self.pick_all(objects, &wanted, List::Unordered)?)
            }
            (Says::Name { player: Some(player), .. }, Ask::Choose { .. }) => Answer::Entities(vec![(*player).into()]),
            (Says::Piles(piles), Ask::Piles(options)) => {
                let mut all = self.pick_all(&piles.concat(), &offered(options), List::Ordered)?.into_iter();
                Answer::Piles(piles.iter().map(|pile| all.by_ref().take(pile.len()).collect()).collect())
            }
            (Says::Name { text, .. }, Ask::Mana(options)) => {
                match options.iter().find(|mana| color_of(**mana) == color(text)) {
                    Some(mana) => Answer::Mana(*mana),
                    None => return refuse(Cause::WrongMana),
                }
            }
            (Says::Name { card, text, .. }, Ask::Name(kind)) if kind.is_card() => {
                let Some((name, types)) = card else { return refuse(Cause::NoSuchCard) };
                // The names of two faces together are no card's name, which is for the game to say.
                Answer::CardName(if text.contains(" // ") { text } else { name }.clone(), *types)
            }
            (Says::Name { text, .. }, Ask::Name(NameKind::Color | NameKind::ColorBut(_))) => {
                Answer::Name(color(text).map_or(text.as_str(), |color| color.name()).to_owned())
            }
            (Says::Name { text, .. }, _) => Answer::Name(text.clone()),
            (Says::Mana(mana), Ask::Name(_)) => Answer::Name(color_of(*mana).map_or("", Word::name).to_owned()),
            (Says::Mana(mana), _) => Answer::Mana(*mana),
            (Says::Order(objects), Ask::Order(options)) => {
                let mut order =
                    self.pick_all(objects, &Wanted { by_source: true, ..offered(options) }, List::Ordered)?;
                // Filler need not be named, and goes under the rest.
                let filler: Vec<_> =
                    options.iter().filter(|&&card| self.is_filler(card) && !order.contains(&card)).collect();
                order.extend(filler);
                Answer::Entities(order)
            }
            (Says::Divide(recipients, amounts), Ask::Divide { among, .. }) => {
                let options: Vec<_> = among.iter().map(|share| share.to).collect();
                let list =
                    if amounts.windows(2).all(|pair| pair[0] == pair[1]) { List::Unordered } else { List::Ordered };
                let recipients = self.pick_all(recipients, &Wanted::among(&options), list)?;
                Answer::Divide(recipients.into_iter().zip(amounts.iter().copied()).collect())
            }
            (Says::Apply(effect), Ask::Apply(options)) => {
                let source = if let Reference::Ability(_, source) = effect { source } else { effect };
                Answer::Entities(vec![self.pick(source, &Wanted { by_source: true, ..Wanted::among(options) })?])
            }
            (Says::Random(objects), Ask::Random { options, .. }) => {
                Answer::Entities(self.pick_all(objects, &offered(options), List::Unordered)?)
            }
            (Says::Shuffle(top), _) => {
                let library: Vec<_> = self.game.player(question.player).library.into_iter().map(Entity::from).collect();
                Answer::Entities(self.pick_all(top, &Wanted::among(&library), List::Ordered)?)
            }
            _ => return refuse(Cause::WrongKindOfAnswer),
        })
    }

    /// Checks a `Choose`'s `options`. No reference matches filler, so that need not be listed.
    pub(super) fn check_options(&self, says: &Says, question: &Question) -> Result<()> {
        let (Says::Choose { options: Some(listed), .. }, Ask::Choose { options, .. }) = (says, &question.ask) else {
            return Ok(());
        };
        let named: Vec<_> = options.iter().copied().filter(|&option| !self.is_filler(option)).collect();
        if self.covers(listed, &named) || self.covers(listed, options) {
            return Ok(());
        }
        let (expected, found) = (self.script.show_all(listed), self.names(named));
        Err(Problem::failed(format!("the options differ: expected {expected}, found {found}")).on("options"))
    }

    fn targets(&self, targets: &[Option<Reference>], groups: &[TargetGroup]) -> Result<Vec<Vec<Entity>>> {
        let (mut chosen, mut earlier) = (Vec::new(), Vec::new());
        for (group, range) in groups.iter().zip(spread(targets, groups)) {
            let references: Vec<_> = targets[range].iter().flatten().cloned().collect();
            let picked = self.pick_all(
                &references,
                &Wanted { avoid: &earlier, ..Wanted::among(&group.options) },
                List::Unordered,
            )?;
            earlier.extend(&picked);
            chosen.push(picked);
        }
        Ok(chosen)
    }

    pub(super) fn payment(&self, pay: &Pay, player: PlayerId) -> Result<Answer> {
        let view = |entity| self.view(entity).filter(|object| object.controller == player && !object.tapped);
        let mut sources = Vec::new();
        // Cards pay from the graveyard or the hand only when no such permanent is there to tap.
        for zones in [&[Zone::Battlefield][..], &[Zone::Battlefield, Zone::Graveyard]] {
            let can_pay = |entity| view(entity).is_some_and(|object| zones.contains(&object.zone));
            sources = self.pick_all(
                &pay.sources,
                &Wanted { whose: Some(player), ..Wanted::when(&can_pay) },
                List::Unordered,
            )?;
            if sources.iter().all(|&source| can_pay(source)) {
                break;
            }
        }
        Ok(Answer::Pay(Payment::new(objects(sources)?, pay.life)))
    }

    pub(super) fn attack(&self, attacks: &[&Attack], options: &[(ObjectId, Vec<Entity>)]) -> Stopping<Answer> {
        let able: Vec<_> = options.iter().map(|(attacker, _)| Entity::from(*attacker)).collect();
        let defenders: Vec<_> = options.iter().flat_map(|(_, defenders)| defenders).copied().collect();
        let (mut references, mut attacked) = (Vec::new(), Vec::new());
        for attack in attacks.iter().filter(|attack| !attack.with.is_empty()) {
            let defender = match &attack.at {
                Some(at) => self.pick(at, &Wanted::among(&defenders))?,
                None => self.only_opponent(attack.by)?.into(),
            };
            references.extend(attack.with.iter().cloned());
            attacked.resize(references.len(), defender);
        }
        let list = if attacked.windows(2).all(|pair| pair[0] == pair[1]) { List::Unordered } else { List::Ordered };
        let wanted = Wanted { whose: attacks.first().map(|attack| attack.by), ..Wanted::among(&able) };
        let attackers = objects(self.pick_all(&references, &wanted, list)?)?;
        Ok(Answer::Attack(attackers.into_iter().zip(attacked).collect()))
    }

    fn only_opponent(&self, player: PlayerId) -> Result<PlayerId> {
        let seats = (0..self.script.position.players.len() as u8).map(PlayerId);
        match seats.filter(|&seat| seat != player && !self.game.player(seat).lost).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => Err(Problem::invalid("there are several opponents, so `Attack` needs `at`")),
        }
    }

    pub(super) fn block(&self, blocks: &[&Block], options: &[(ObjectId, Vec<ObjectId>)]) -> Stopping<Answer> {
        let able: Vec<_> = options.iter().map(|(blocker, _)| Entity::from(*blocker)).collect();
        let references: Vec<_> = blocks.iter().flat_map(|block| &block.blockers).cloned().collect();
        let attackers: Vec<_> = blocks.iter().flat_map(|block| &block.attackers).collect();
        let list = if attackers.windows(2).all(|pair| pair[0] == pair[1]) { List::Unordered } else { List::Ordered };
        let wanted = Wanted { whose: blocks.first().map(|block| block.by), ..Wanted::among(&able) };
        let mut pairs = Vec::new();
        for (blocker, attacker) in objects(self.pick_all(&references, &wanted, list)?)?.into_iter().zip(attackers) {
            let blockable = options.iter().filter(|(other, _)| *other == blocker).flat_map(|(_, attackers)| attackers);
            let blockable: Vec<_> = blockable.copied().map(Entity::from).collect();
            let blocked: Vec<_> =
                pairs.iter().filter(|(other, _)| *other == blocker).map(|&(_, id)| Entity::from(id)).collect();
            let wanted =
                Wanted { whose: Some(self.game.moment().active), avoid: &blocked, ..Wanted::among(&blockable) };
            pairs.push((blocker, objects(vec![self.pick(attacker, &wanted)?])?[0]));
        }
        Ok(Answer::Block(pairs))
    }

    /// Whether two answers are the same, counting indistinguishable things as one.
    pub(super) fn same_answer(&self, a: &Answer, b: &Answer) -> bool {
        let things = |a: &[Entity], b: &[Entity]| same_items(a, b, |a, b| self.alike(*a, *b));
        match (a, b) {
            (Answer::Entities(a), Answer::Entities(b)) => things(a, b),
            (Answer::Targets(a), Answer::Targets(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| things(a, b))
            }
            (Answer::Piles(a), Answer::Piles(b)) => same_items(a, b, |a, b| things(a, b)),
            (Answer::Modes(a), Answer::Modes(b)) => same_items(a, b, u8::eq),
            (Answer::Name(a), Answer::Name(b)) => a.eq_ignore_ascii_case(b),
            (Answer::Divide(a), Answer::Divide(b)) => {
                let [a, b] = [a, b].map(|shares| shares.iter().filter(|share| share.1 > 0).collect::<Vec<_>>());
                same_items(&a, &b, |a, b| a.1 == b.1 && self.alike(a.0, b.0))
            }
            _ => a == b,
        }
    }
}

fn same_items<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left: Vec<_> = b.iter().collect();
    a.len() == b.len()
        && a.iter().all(|item| left.iter().position(|other| same(item, other)).map(|at| left.swap_remove(at)).is_some())
}

fn objects(entities: Vec<Entity>) -> Result<Vec<ObjectId>> {
    let object = |entity| match entity {
        Entity::Object(id) => Ok(id),
        _ => Err(Problem::invalid("a player or an ability stands where a permanent or card is needed")),
    };
    entities.into_iter().map(object).collect()
}

/// Which part of a flat list of targets belongs to each group. The last gets any surplus, for the game to refuse.
fn spread<T>(targets: &[Option<T>], groups: &[TargetGroup]) -> Vec<Range<usize>> {
    let mut ranges = Vec::with_capacity(groups.len());
    let mut next = 0;
    for (place, group) in groups.iter().enumerate() {
        let (rest, later) = (&targets[next..], &groups[place + 1..]);
        let (min, max) = (group.min as usize, group.max as usize);
        let length = match rest.iter().position(Option::is_none) {
            _ if later.is_empty() => rest.len(),
            // A dash after a full group is its own, unless it is needed to leave the next group empty.
            Some(dash) if dash < max || (dash == max && later[0].min > 0) => dash + 1,
            Some(_) => max,
            None => {
                let reserved: usize = later.iter().map(|group| group.min as usize).sum();
                rest.len().saturating_sub(reserved).max(min).min(max).min(rest.len())
            }
        };
        ranges.push(next..next + length);
        next += length;
    }
    ranges
}
