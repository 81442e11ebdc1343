//! Each kind of question as one or more numbered lists.

use std::ops::RangeInclusive;

use judgecall_engine::{
    Action, Answer, Ask, Description, Entity, Game, NameKind, ObjectId, Purpose, Question, Share, TargetGroup, View,
};

use super::console::{Console, Interrupt};
use super::label;
use crate::terminal::BOLD;

type Reply<T> = Result<T, Interrupt>;

/// One question, as it is put to a person.
pub(super) struct Menu<'a, 'c> {
    pub console: &'a mut Console<'c>,
    pub game: &'a Game,
    pub view: &'a View,
    pub question: &'a Question,
}

impl Menu<'_, '_> {
    pub fn answer(&mut self) -> Reply<Answer> {
        Ok(match &self.question.ask {
            Ask::Priority(actions) => Answer::Act(self.action("what do you do?", actions)?.unwrap_or(Action::Pass)),
            Ask::Offer { actions, .. } => {
                self.action("you may play one of these.", actions)?.map_or(Answer::YesNo(false), Answer::Act)
            }
            Ask::Mulligan => self.yes_or_no("take a mulligan?")?,
            Ask::May(words) => self.yes_or_no(&format!("{words}?"))?,
            Ask::MayPay(words) => self.yes_or_no(&format!("pay this cost: {words}?"))?,
            Ask::Targets(groups) => Answer::Targets(self.targets(groups)?),
            Ask::Modes { min, max, repeat, options } => Answer::Modes(self.modes(*min..=*max, *repeat, options)?),
            Ask::Choose { purpose, min, max, options } => {
                Answer::Entities(self.entities(purpose_in_words(*purpose), options, *min..=*max)?)
            }
            Ask::Piles(all) => {
                let first = self.entities("choose the first pile. The rest are the second.", all, 0..=u32::MAX)?;
                let second = all.iter().copied().filter(|it| !first.contains(it)).collect();
                Answer::Piles(vec![first, second])
            }
            Ask::Name(kind) => self.name(*kind)?,
            Ask::X { min, max } => Answer::Number(self.number("choose X.", *min..=*max)?),
            Ask::Number { min, max } => Answer::Number(self.number("choose a number.", *min..=*max)?),
            Ask::Mana(options) => {
                let labels: Vec<_> = options.iter().map(ToString::to_string).collect();
                Answer::Mana(options[self.pick("choose the mana to add.", &labels, 1..=1)?[0]])
            }
            Ask::Order(all) => {
                let count = all.len() as u32;
                Answer::Entities(self.entities("put these in order, top first.", all, count..=count)?)
            }
            Ask::Apply(sources) => Answer::Entities(self.entities("whose effect applies first?", sources, 1..=1)?),
            Ask::Divide { total, among } => Answer::Divide(self.divide(*total, among)?),
            Ask::Attackers(able) => Answer::Attack(self.attack(able)?),
            Ask::Blockers(able) => Answer::Block(self.block(able)?),
            _ => Answer::Auto,
        })
    }

    /// Actions that read the same, such as playing either of two Forests, are listed once. Lands come first.
    fn action(&mut self, words: &str, actions: &[Action]) -> Reply<Option<Action>> {
        let (mut labels, mut listed) = (Vec::new(), Vec::new());
        let mut actions: Vec<_> = actions.iter().filter(|action| **action != Action::Pass).collect();
        actions.sort_by_key(|it| (!matches!(it, Action::PlayLand { .. }), !matches!(it, Action::Cast { .. })));
        for action in actions {
            let label = label::action(self.game, self.view, self.question.player, action);
            if !labels.contains(&label) {
                labels.push(label);
                listed.push(action);
            }
        }
        let title = self.title(words);
        self.console.list(&title, &labels);
        let place = self.console.pick_listed("a number, Enter to pass, ? for help", labels.len(), 0..=1)?;
        Ok(place.first().map(|place| listed[*place].clone()))
    }

    fn targets(&mut self, groups: &[TargetGroup]) -> Reply<Vec<Vec<Entity>>> {
        let targets = (1..).zip(groups).map(|(number, group)| {
            let what = if group.max == 1 { "a target" } else { "targets" };
            let part = if groups.len() > 1 { format!(" ({number} of {})", groups.len()) } else { String::new() };
            self.entities(&format!("choose {what}{part}."), &group.options, group.min..=group.max)
        });
        targets.collect()
    }

    fn modes(&mut self, count: RangeInclusive<u8>, repeat: bool, options: &[(u8, Description)]) -> Reply<Vec<u8>> {
        let labels: Vec<_> = options.iter().map(|(_, words)| words.to_string()).collect();
        let (min, max) = (u32::from(*count.start()), u32::from(*count.end()));
        let mut places = Vec::new();
        if repeat {
            for number in 1..=max {
                places.extend(self.pick(&format!("choose mode {number}."), &labels, u32::from(number <= min)..=1)?);
            }
        } else {
            places = self.pick("choose.", &labels, min..=max)?;
        }
        places.sort_unstable();
        Ok(places.into_iter().map(|place| options[place].0).collect())
    }

    fn name(&mut self, kind: NameKind) -> Reply<Answer> {
        let word = match kind {
            NameKind::Color | NameKind::ColorBut(_) => Some("a color"),
            NameKind::CreatureType => Some("a creature type"),
            NameKind::BasicLandType => Some("a basic land type"),
            NameKind::LandType => Some("a land type"),
            NameKind::CardType => Some("a card type"),
            _ => None,
        };
        let (title, catalog) = (self.title(&format!("name {}.", word.unwrap_or("a card"))), self.console.catalog);
        self.console.say(BOLD, &title);
        self.console.ask("a name", |line| match word {
            _ if line.is_empty() => Ok(Answer::Auto),
            Some(_) => Ok(Answer::Name(line.into())),
            None => catalog.identify(line).map(|it| Answer::CardName(it.name, it.types)).map_err(|e| e.to_string()),
        })
    }

    fn divide(&mut self, total: u32, among: &[Share]) -> Reply<Vec<(Entity, u32)>> {
        let lethal = |share: &Share| share.lethal.map(|lethal| format!(": {lethal} is lethal")).unwrap_or_default();
        let labels: Vec<_> = among.iter().map(|share| self.label(share.to) + &lethal(share)).collect();
        let title = self.title(&format!("divide {total} among these."));
        self.console.list(&title, &labels);
        let amounts = self.console.ask("an amount for each, in order", |line| {
            let amounts = line.split([' ', ',']).filter(|word| !word.is_empty()).map(str::parse);
            let amounts: Option<Vec<u32>> = amounts.collect::<Result<_, _>>().ok();
            let fitting = amounts.filter(|amounts| amounts.is_empty() || amounts.len() == among.len());
            fitting.ok_or_else(|| format!("Type {} numbers that add up to {total}.", among.len()))
        })?;
        or_auto(among.iter().map(|share| share.to).zip(amounts).filter(|(_, amount)| *amount > 0).collect())
    }

    fn attack(&mut self, able: &[(ObjectId, Vec<Entity>)]) -> Reply<Vec<(ObjectId, Entity)>> {
        let labels: Vec<_> = able.iter().map(|(id, _)| self.label((*id).into())).collect();
        let mut attacks = Vec::new();
        for place in self.pick("choose attackers.", &labels, 0..=u32::MAX)? {
            let (attacker, defenders) = &able[place];
            let defender = match defenders[..] {
                [only] => only,
                _ => self.entities(&format!("what does {} attack?", labels[place]), defenders, 1..=1)?[0],
            };
            attacks.push((*attacker, defender));
        }
        or_auto(attacks)
    }

    fn block(&mut self, able: &[(ObjectId, Vec<ObjectId>)]) -> Reply<Vec<(ObjectId, ObjectId)>> {
        let labels: Vec<_> = able.iter().map(|(id, _)| self.label((*id).into())).collect();
        let mut blocks = Vec::new();
        for place in self.pick("choose blockers.", &labels, 0..=u32::MAX)? {
            let (blocker, attackers) = &able[place];
            let foes: Vec<_> = attackers.iter().map(|id| self.label((*id).into())).collect();
            let blocked = match foes.len() {
                1 => vec![0],
                _ => self.pick(&format!("what does {} block?", labels[place]), &foes, 1..=u32::MAX)?,
            };
            blocks.extend(blocked.into_iter().map(|foe| (*blocker, attackers[foe])));
        }
        or_auto(blocks)
    }

    fn entities(&mut self, words: &str, options: &[Entity], count: RangeInclusive<u32>) -> Reply<Vec<Entity>> {
        let labels: Vec<_> = options.iter().map(|option| self.label(*option)).collect();
        Ok(self.pick(words, &labels, count)?.into_iter().map(|place| options[place]).collect())
    }

    fn pick(&mut self, words: &str, labels: &[String], count: RangeInclusive<u32>) -> Reply<Vec<usize>> {
        let title = self.title(words);
        self.console.pick(&title, labels, count)
    }

    fn number(&mut self, words: &str, range: RangeInclusive<u32>) -> Reply<u32> {
        let title = self.title(words);
        self.console.number(&title, range)
    }

    fn yes_or_no(&mut self, words: &str) -> Reply<Answer> {
        let title = self.title(words);
        self.console.yes_or_no(&title).map(Answer::YesNo)
    }

    fn title(&self, words: &str) -> String {
        let source = self.question.about.and_then(|about| label::source(self.game, about));
        let source = source.map(|name| format!(" for {name}:")).unwrap_or_default();
        format!("{},{source} {words}", self.game.player(self.question.player).name)
    }

    fn label(&self, entity: Entity) -> String {
        label::entity(self.game, self.view, self.question.player, entity)
    }
}

/// Choosing nothing is left to the game, which then does the least that the rules require.
fn or_auto<T>(chosen: Vec<T>) -> Reply<Vec<T>> {
    if chosen.is_empty() { Err(Interrupt::Auto) } else { Ok(chosen) }
}

fn purpose_in_words(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Sacrifice => "choose what to sacrifice.",
        Purpose::Discard => "choose what to discard.",
        Purpose::Search => "choose what to find.",
        Purpose::Keep => "choose which to keep.",
        Purpose::Bottom => "choose what goes to the bottom of the library.",
        Purpose::Graveyard => "choose what goes to the graveyard.",
        Purpose::Cost => "choose what to pay with.",
        Purpose::Protector => "choose who protects the battle.",
        Purpose::Band => "choose attackers for one band, or none.",
        Purpose::Splice => "choose the cards to splice, in order.",
        _ => "choose.",
    }
}
