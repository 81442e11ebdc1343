//! One decision as one sentence.

use judgecall_model::{Named, PlayerId, Purpose, SpecialAction};

use super::sentence::{Part, Sentence, between, list, own, say};
use crate::decision::{Asked, Choice, Decision, Thing};

impl Part for &Thing {
    fn add_to(self, sentence: &mut Sentence) {
        match self {
            Thing::Player(player) => sentence.add(*player),
            Thing::Object(id, name) => sentence.add(&Named(*id, name.clone())),
            Thing::Ability(_, source) if source.is_empty() => sentence.add("a trigger of the game"),
            Thing::Ability(_, source) => sentence.add(say!["the ability of ", &**source]),
        }
    }
}

impl Decision {
    /// Whether a reader would not learn of it from the events that follow.
    pub fn is_news(&self) -> bool {
        let is_empty = self.answer.things().is_empty();
        match self.asked {
            Asked::May | Asked::MayPay | Asked::Modes | Asked::Piles | Asked::Apply | Asked::Divide => true,
            Asked::Mulligan | Asked::Offer => self.answer == Choice::No,
            Asked::Priority => matches!(self.answer, Choice::Special { .. }),
            Asked::Targets | Asked::Blockers => is_empty,
            Asked::Choose(Purpose::Sacrifice | Purpose::Discard | Purpose::Cost) => is_empty,
            Asked::Choose(Purpose::Bottom | Purpose::Graveyard | Purpose::Entering) => is_empty,
            Asked::Choose(_) => true,
            // Where cards go is told, and the triggers of one source would all be called the same.
            Asked::Order => {
                let differ = |pair: &[Thing]| matches!(pair, [Thing::Ability(_, a), Thing::Ability(_, b)] if a != b);
                self.answer.things().windows(2).any(differ)
            }
            Asked::Name | Asked::X | Asked::Number | Asked::Mana | Asked::Attackers | Asked::Pay => false,
            Asked::Flip | Asked::Roll | Asked::Random | Asked::Shuffle => false,
        }
    }
}

/// What asked for a decision, in brackets, unless it goes without saying.
pub(super) fn asker(decision: &Decision, obvious: Option<&Named>) -> Option<Sentence> {
    let asker = match decision.about.as_ref()? {
        Thing::Object(id, _) if obvious.is_some_and(|known| known.0 == *id) => return None,
        Thing::Ability(_, source) if obvious.is_some_and(|known| known.1 == *source) => return None,
        Thing::Ability(_, source) if !source.is_empty() => say![&**source],
        other => say![other],
    };
    Some(say![" [", asker, "]"])
}

/// What there is to say of a decision that had only one legal answer, if anything.
pub(super) fn forced(decision: &Decision) -> Option<Sentence> {
    let Decision { by, words, .. } = decision;
    match (decision.asked, &decision.answer) {
        (Asked::May, Choice::No) => Some(say![*by, " cannot take the option: ", &**words]),
        (Asked::MayPay, Choice::No) => Some(say![*by, " cannot pay: ", &**words]),
        (Asked::Offer, Choice::No) => Some(say![*by, " cannot play any card on offer"]),
        (Asked::Modes | Asked::Choose(Purpose::Search), _) => Some(sentence(decision)),
        _ => None,
    }
}

pub(crate) fn special_action(by: PlayerId, action: SpecialAction, card: impl Part) -> Sentence {
    match action {
        SpecialAction::TurnFaceUp => say![by, " turns ", card, " face up"],
        SpecialAction::UnlockLeft => say![by, " unlocks the left door of ", card],
        SpecialAction::UnlockRight => say![by, " unlocks the right door of ", card],
        SpecialAction::EndEffect => say![by, " pays to end the effect of ", card],
        SpecialAction::Companion => say![by, " takes into hand the companion ", card],
        _ => say![by, " ", action.name(), "s ", card],
    }
}

pub(super) fn sentence(decision: &Decision) -> Sentence {
    match &decision.answer {
        Choice::Special { card, action } => special_action(decision.by, *action, own(decision.by, card)),
        _ => say![decision.by, " ", choice(decision)],
    }
}

fn things(things: &[Thing]) -> Sentence {
    list(things, "nothing")
}

fn choice(Decision { by, asked, answer, words, .. }: &Decision) -> Sentence {
    let words = &**words;
    match (asked, answer) {
        (_, Choice::Pass) => say!["passes"],
        (_, Choice::Concede) => say!["concedes"],
        (_, Choice::Cast { card, with, .. }) => {
            say!["begins to cast ", own(*by, card), with.iter().map(|way| format!(" ({way})")).collect::<String>()]
        }
        (_, Choice::Activate { source, ability }) => {
            say!["begins to activate ability ", u32::from(*ability) + 1, " of ", own(*by, source)]
        }
        (_, Choice::PlayLand { card, .. }) => say!["chooses to play ", own(*by, card)],
        (Asked::Mulligan, Choice::Yes) => say!["chooses to mulligan"],
        (Asked::Mulligan, Choice::No) => say!["keeps the hand"],
        (Asked::Flip, Choice::Yes) => say!["wins the flip"],
        (Asked::Flip, Choice::No) => say!["loses the flip"],
        (Asked::Offer, Choice::No) => say!["declines to play a card"],
        (Asked::MayPay, Choice::Yes) => say!["agrees to pay: ", words],
        (Asked::MayPay, Choice::No) => say!["declines to pay: ", words],
        (_, Choice::Yes) => say!["takes the option: ", words],
        (_, Choice::No) => say!["declines the option: ", words],
        (_, Choice::Targets(groups)) => say!["targets ", things(&groups.concat())],
        (_, Choice::Modes(modes)) => {
            let numbers = list(modes.iter().map(|mode| say!["option ", u32::from(*mode) + 1]), "no option");
            say!["chooses ", numbers, between(": ", words, "")]
        }
        (Asked::Shuffle, Choice::Things(cards)) => {
            say!["shuffles, leaving on top ", things(&cards[..cards.len().min(3)])]
        }
        (Asked::Random, Choice::Things(all)) => say!["picks ", things(all), " at random"],
        (Asked::Order, Choice::Things(all)) => {
            let item = |thing: &Thing| match thing {
                Thing::Ability(_, source) if !source.is_empty() => say!["the trigger of ", &**source],
                other => say![other],
            };
            say!["orders ", list(all.iter().map(item), "nothing"), ", top first"]
        }
        (Asked::Apply, Choice::Things(all)) => say!["applies the effect of ", things(all), " next"],
        (Asked::Choose(Purpose::Search), Choice::Things(all)) => say!["searches, and finds ", things(all)],
        (Asked::Choose(purpose), Choice::Things(all)) => say!["chooses ", things(all), aim(*purpose)],
        (_, Choice::Things(all)) => say!["chooses ", things(all)],
        (_, Choice::Piles(piles)) => {
            say!["makes piles: ", list(piles.iter().map(|pile| say!["(", things(pile), ")"]), "none")]
        }
        (_, Choice::Name(name) | Choice::CardName(name, _)) => say!["names ", &**name],
        (Asked::X, Choice::Number(x)) => say!["chooses X = ", *x],
        (Asked::Roll, Choice::Number(result)) => say!["rolls ", *result],
        (_, Choice::Number(number)) => say!["chooses ", *number],
        (_, Choice::Mana(mana)) => say!["chooses to add ", *mana],
        (_, Choice::Divide(shares)) => {
            say!["assigns ", list(shares.iter().map(|(to, n)| say![*n, " to ", to]), "nothing")]
        }
        (_, Choice::Attack(attacks)) => {
            say!["attacks with ", list(attacks.iter().map(|(with, at)| say![own(*by, with), " at ", at]), "nothing")]
        }
        (_, Choice::Block(blocks)) => {
            let block = |(with, attacker): &(Named, Named)| say![attacker, " with ", own(*by, with)];
            say!["blocks ", list(blocks.iter().map(block), "nothing")]
        }
        (_, Choice::Pay { sources, life }) => {
            let life = (*life > 0).then(|| say![*life, " life"]);
            say!["pays with ", list(sources.iter().map(|source| say![own(*by, source)]).chain(life), "the pool")]
        }
        (asked, Choice::Auto | Choice::Special { .. }) => say!["is asked ", asked.words()],
    }
}

fn aim(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Sacrifice => " to sacrifice",
        Purpose::Discard => " to discard",
        Purpose::Keep => " to keep",
        Purpose::Bottom => " for the bottom of the library",
        Purpose::Graveyard => " for the graveyard",
        Purpose::Cost => " for a cost",
        Purpose::Protector => " as its protector",
        Purpose::Band => " for a band",
        Purpose::Splice => " to splice",
        _ => "",
    }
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
