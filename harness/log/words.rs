//! Decisions and endings in plain words.

use judgecall_engine::{Named, Purpose};

use super::{Asked, Choice, Decision, Ending, Log, Thing};
use crate::prose::{Narrator, and_list, folded};

fn name(name: &str) -> &str {
    if name.is_empty() { "a face-down card" } else { name }
}

impl Asked {
    /// What the question wants, to follow "asks Alice".
    pub fn words(self) -> &'static str {
        match self {
            Self::Priority => "what to do with priority",
            Self::Offer => "whether to play a card on offer",
            Self::Mulligan => "whether to take a mulligan",
            Self::May => "whether to do something optional",
            Self::MayPay => "whether to pay a cost",
            Self::Targets => "for targets",
            Self::Modes => "for modes",
            Self::Choose(_) => "to choose objects",
            Self::Piles => "for piles",
            Self::Name => "for a name",
            Self::X => "for the value of X",
            Self::Number => "for a number",
            Self::Mana => "which mana to add",
            Self::Order => "for an order",
            Self::Divide => "for a division",
            Self::Apply => "which effect applies next",
            Self::Attackers => "for attackers",
            Self::Blockers => "for blockers",
            Self::Pay => "to pay mana",
            Self::Flip => "to flip a coin",
            Self::Roll => "to roll a die",
            Self::Random => "to pick at random",
            Self::Shuffle => "to shuffle",
        }
    }
}

impl Log {
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::of_players(self.header.players.iter().map(|seat| seat.name.as_str()))
    }

    pub fn thing(&self, thing: &Thing) -> String {
        match thing {
            Thing::Player(player) => self.player(*player).into(),
            Thing::Object(_, object) => name(object).into(),
            Thing::Ability(_, source) if source.is_empty() => "an ability".into(),
            Thing::Ability(_, source) => format!("the ability of {source}"),
        }
    }

    /// One sentence with no full stop, and the card that asked in brackets.
    pub fn decision(&self, decision: &Decision) -> String {
        let about = decision.about.as_ref().map(|about| match about {
            Thing::Ability(_, source) if !source.is_empty() => format!(" [{source}]"),
            other => format!(" [{}]", self.thing(other)),
        });
        format!("{} {}{}", self.player(decision.by), self.choice(decision), about.unwrap_or_default())
    }

    fn things(&self, things: &[Thing]) -> String {
        list(things.iter().map(|thing| self.thing(thing)), "nothing")
    }

    fn choice(&self, Decision { asked, answer, words, .. }: &Decision) -> String {
        match (asked, answer) {
            (_, Choice::Pass) => "passes".into(),
            (_, Choice::Concede) => "concedes".into(),
            (_, Choice::Cast { card, with, .. }) => {
                let ways: String = with.iter().map(|way| format!(" ({way})")).collect();
                format!("begins to cast {}{ways}", name(&card.1))
            }
            (_, Choice::Activate { source, ability }) => {
                format!("begins to activate ability {} of {}", u32::from(*ability) + 1, name(&source.1))
            }
            (_, Choice::PlayLand { card, .. }) => format!("chooses to play {}", name(&card.1)),
            (_, Choice::Special { card, action }) => format!("chooses to {}: {}", action.name(), name(&card.1)),
            (Asked::Mulligan, Choice::Yes) => "chooses to mulligan".into(),
            (Asked::Mulligan, Choice::No) => "keeps the hand".into(),
            (Asked::Flip, Choice::Yes) => "wins the flip".into(),
            (Asked::Flip, Choice::No) => "loses the flip".into(),
            (Asked::Offer, Choice::No) => "declines to play a card".into(),
            (Asked::MayPay, Choice::Yes) => format!("agrees to pay: {words}"),
            (Asked::MayPay, Choice::No) => format!("declines to pay: {words}"),
            (_, Choice::Yes) => format!("accepts: {words}"),
            (_, Choice::No) => format!("declines: {words}"),
            (_, Choice::Targets(groups)) => format!("targets {}", self.things(&groups.concat())),
            (_, Choice::Modes(modes)) => {
                let numbers = list(modes.iter().map(|mode| format!("option {}", u32::from(*mode) + 1)), "no option");
                if words.is_empty() { format!("chooses {numbers}") } else { format!("chooses {numbers}: {words}") }
            }
            (Asked::Shuffle, Choice::Things(cards)) => {
                format!("shuffles, leaving on top {}", self.things(&cards[..cards.len().min(3)]))
            }
            (Asked::Random, Choice::Things(things)) => format!("picks {} at random", self.things(things)),
            (Asked::Order, Choice::Things(things)) => format!("orders {}, top first", self.things(things)),
            (Asked::Apply, Choice::Things(things)) => format!("applies the effect of {} next", self.things(things)),
            (Asked::Choose(purpose), Choice::Things(things)) => {
                format!("chooses {}{}", self.things(things), aim(*purpose))
            }
            (_, Choice::Things(things)) => format!("chooses {}", self.things(things)),
            (_, Choice::Piles(piles)) => {
                format!("makes piles: {}", piles.iter().map(|pile| self.things(pile)).collect::<Vec<_>>().join("; "))
            }
            (_, Choice::Name(name) | Choice::CardName(name, _)) => format!("names {name}"),
            (Asked::X, Choice::Number(x)) => format!("chooses X = {x}"),
            (Asked::Roll, Choice::Number(result)) => format!("rolls {result}"),
            (_, Choice::Number(number)) => format!("chooses {number}"),
            (_, Choice::Mana(mana)) => format!("chooses to add {mana}"),
            (_, Choice::Divide(shares)) => {
                format!("gives {}", list(shares.iter().map(|(to, n)| format!("{n} to {}", self.thing(to))), "nothing"))
            }
            (_, Choice::Attack(attacks)) => {
                let attack = |(with, at): &(Named, Thing)| format!("{} at {}", name(&with.1), self.thing(at));
                format!("attacks with {}", list(attacks.iter().map(attack), "nothing"))
            }
            (_, Choice::Block(blocks)) => {
                let block = |(with, attacker): &(Named, Named)| format!("{} with {}", name(&attacker.1), name(&with.1));
                format!("blocks {}", list(blocks.iter().map(block), "nothing"))
            }
            (_, Choice::Pay { sources, life }) => {
                let life = (*life > 0).then(|| format!("{life} life"));
                format!(
                    "pays with {}",
                    list(sources.iter().map(|source| name(&source.1).into()).chain(life), "the pool")
                )
            }
            (asked, Choice::Auto) => format!("is asked {}", asked.words()),
        }
    }

    /// How a game with these players ends. `None` is a game that is unfinished.
    pub fn ending_words(&self, ending: Option<&Ending>) -> String {
        match ending {
            None => "the game is unfinished".into(),
            Some(Ending::Won(winner)) => format!("{} wins", self.player(*winner)),
            Some(Ending::Draw) => "the game is a draw".into(),
            Some(Ending::TurnLimit(turns)) => format!("the game is given up after {turns} turns"),
            Some(Ending::ScenarioOver) => "the scenario is over".into(),
            Some(Ending::Fault { message, after: None }) => format!("a fault: {message}"),
            Some(Ending::Fault { message, after: Some(last) }) => {
                format!("a fault after {}: {message}", self.decision(last))
            }
        }
    }
}

fn list(items: impl Iterator<Item = String>, none: &str) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { none.into() } else { and_list(folded(&items)) }
}

fn aim(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Sacrifice => " to sacrifice",
        Purpose::Discard => " to discard",
        Purpose::Search => " in a search",
        Purpose::Keep => " to keep",
        Purpose::Bottom => " for the bottom of the library",
        Purpose::Graveyard => " for the graveyard",
        Purpose::Cost => " for a cost",
        _ => "",
    }
}
