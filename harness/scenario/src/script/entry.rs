//! The entries of `actions`: actions and answers.

use judgecall_model::{Keyword, Mana, Name, PlayerId, Reason, SpecialAction, Step, Type, Types, Way, Word};
use serde::Serialize;

use super::binder::{self, Binder, strip_suffix_in_any_case};
use super::{Check, Reference};
use crate::Capability;
use crate::problem::{Problem, Result};
use crate::syntax::{self, TextOr};

#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    pub kind: Kind,
    /// What must come of it, if it is only tried and then taken back.
    pub trial: Option<Trial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Trial {
    Legal,
    /// It must be refused for this reason.
    Illegal(Reason),
}

impl Entry {
    /// The reason for which it must be refused.
    pub fn illegal(&self) -> Option<Reason> {
        if let Some(Trial::Illegal(reason)) = self.trial { Some(reason) } else { None }
    }
}

#[derive(Debug, Serialize)]
pub(crate) enum Kind {
    Play(Box<Play>),
    Attack(Attack),
    Block(Block),
    Resolve,
    ResolveAll,
    AdvanceTo(Step, Option<PlayerId>),
    Concede(PlayerId),
    Label(usize, Reference),
    Expect(Vec<Check>),
    Reply(Reply),
}

/// Something done with a card, and the answers that come with it.
#[derive(Debug, Serialize)]
pub(crate) struct Play {
    pub by: PlayerId,
    pub card: Reference,
    pub how: How,
    pub about: Option<Reference>,
    /// Its `targets`, `modes` and `x`.
    pub answers: Vec<Says>,
    pub pay: Option<Pay>,
}

#[derive(Debug, Serialize)]
pub(crate) enum How {
    Cast { face: Option<Name>, with: Vec<Way> },
    Activate(Option<Ability>),
    PlayLand { face: Option<Name> },
    Special(SpecialAction),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Ability {
    Keyword(Keyword),
    /// From 0.
    Position(usize),
}

#[derive(Debug, Serialize)]
pub(crate) struct Attack {
    pub by: PlayerId,
    pub with: Vec<Reference>,
    pub at: Option<Reference>,
    pub pay: Option<Pay>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Block {
    pub by: PlayerId,
    pub blockers: Vec<Reference>,
    /// What each of the blockers blocks.
    pub attackers: Vec<Reference>,
    pub pay: Option<Pay>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pay {
    pub sources: Vec<Reference>,
    pub life: u32,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reply {
    /// Chance has no player.
    pub by: Option<PlayerId>,
    pub about: Option<Reference>,
    pub says: Says,
}

#[derive(Debug, Serialize)]
pub(crate) enum Says {
    Yes(Option<Pay>),
    No,
    /// `None` ends a group early.
    Target(Vec<Option<Reference>>),
    /// From 0.
    Modes(Vec<u8>),
    Choose {
        objects: Vec<Reference>,
        options: Option<Vec<Reference>>,
    },
    Piles(Vec<Vec<Reference>>),
    /// The text, and the card or player that it could mean.
    Name {
        text: String,
        card: Option<(String, Types)>,
        player: Option<PlayerId>,
    },
    Number(i64),
    Mana(Mana),
    Order(Vec<Reference>),
    Divide(Vec<Reference>, Vec<u32>),
    Apply(Reference),
    Flip(bool),
    Roll(u32),
    Random(Vec<Reference>),
    Shuffle(Vec<Reference>),
}

/// What the entries of `actions` that answer a question are called.
pub const ANSWERS: [&str; 16] = [
    "Yes", "No", "Target", "Modes", "Choose", "Piles", "Name", "Number", "Mana", "Order", "Divide", "Apply", "Flip",
    "Roll", "Random", "Shuffle",
];

impl Says {
    /// Its word of [`ANSWERS`].
    pub fn word(&self) -> &'static str {
        match self {
            Self::Yes(_) => "Yes",
            Self::No => "No",
            Self::Target(_) => "Target",
            Self::Modes(_) => "Modes",
            Self::Choose { .. } => "Choose",
            Self::Piles(_) => "Piles",
            Self::Name { .. } => "Name",
            Self::Number(_) => "Number",
            Self::Mana(_) => "Mana",
            Self::Order(_) => "Order",
            Self::Divide(..) => "Divide",
            Self::Apply(_) => "Apply",
            Self::Flip(_) => "Flip",
            Self::Roll(_) => "Roll",
            Self::Random(_) => "Random",
            Self::Shuffle(_) => "Shuffle",
        }
    }
}

type Listed = Option<Vec<syntax::Reference>>;

impl Binder<'_> {
    pub(super) fn entry(&mut self, written: &syntax::Entry) -> Result<Entry> {
        let (word, trial, inner) = match written {
            syntax::Entry::Legal(inner) => ("Legal", Trial::Legal, inner),
            syntax::Entry::Illegal(reason, inner) => ("Illegal", Trial::Illegal(*reason), inner),
            _ => return Ok(Entry { kind: self.kind(written)?, trial: None }),
        };
        self.need(Capability::RollingBack);
        if trial != Trial::Legal {
            self.need(Capability::Reasons);
        }
        match self.kind(inner)? {
            Kind::Resolve | Kind::ResolveAll | Kind::AdvanceTo(..) | Kind::Label(..) | Kind::Expect(_) => {
                Err(Problem::invalid(format!("`{word}` needs something that a player does or answers")))
            }
            kind => Ok(Entry { kind, trial: Some(trial) }),
        }
    }

    fn kind(&mut self, written: &syntax::Entry) -> Result<Kind> {
        use syntax::Entry as E;
        if matches!(written, E::Flip { .. } | E::Roll { .. } | E::Random { .. } | E::Shuffle { .. }) {
            self.need(Capability::Chance);
        }
        match written {
            E::Cast { by, card, targets, modes, x, with, face, pay, about } => {
                let how = How::Cast { face: self.face_name(face)?, with: self.ways(with)? };
                let answers = self.own_answers(targets, modes, *x)?;
                self.play(by, card, how, answers, pay, about)
            }
            E::Activate { by, card, ability, targets, modes, x, pay } => {
                let how = How::Activate(ability.as_ref().map(self::ability).transpose()?);
                let answers = self.own_answers(targets, modes, *x)?;
                self.play(by, card, how, answers, pay, &None)
            }
            E::PlayLand { by, card, face, about } => {
                let how = How::PlayLand { face: self.face_name(face)? };
                self.play(by, card, how, Vec::new(), &None, about)
            }
            E::Special { by, card, action, x, pay } => {
                let answers = self.own_answers(&None, &None, *x)?;
                self.play(by, card, How::Special(special(action)?), answers, pay, &None)
            }
            E::Attack { by, with, at, pay } => Ok(Kind::Attack(Attack {
                by: self.player(by)?,
                with: self.references(with)?,
                at: self.optional_reference(at.as_ref())?,
                pay: self.pay(pay)?,
            })),
            E::Block { by, blocks, pay } => {
                let (blockers, attackers) = self.pairs(blocks, Self::reference)?;
                Ok(Kind::Block(Block { by: self.player(by)?, blockers, attackers, pay: self.pay(pay)? }))
            }
            E::Resolve => Ok(Kind::Resolve),
            E::ResolveAll => Ok(Kind::ResolveAll),
            E::AdvanceTo { step, of } => Ok(Kind::AdvanceTo(*step, self.optional_player(of.as_ref())?)),
            E::Concede { by } => self.player(by).map(Kind::Concede),
            E::Label(name, what) => {
                let what = self.reference(what)?;
                Ok(Kind::Label(self.define_label(name)?, what))
            }
            E::Expect(checks) if checks.is_empty() => Err(Problem::invalid("an empty `Expect` cannot fail")),
            E::Expect(checks) => self.checks(checks, self.place.item(0)).map(Kind::Expect),
            E::Legal(_) | E::Illegal(..) => Err(Problem::invalid("`Legal` and `Illegal` cannot stand inside either")),
            E::Yes { by, pay, about } => self.reply(by, about, |binder| binder.pay(pay).map(Says::Yes)),
            E::No { by, about } => self.reply(by, about, |_| Ok(Says::No)),
            E::Target { by, targets, about } => self.reply(by, about, |binder| binder.targets(targets)),
            E::Modes { by, modes: chosen, about } => self.reply(by, about, |_| modes(chosen)),
            E::Choose { by, objects, options, about } => self.reply(by, about, |binder| {
                let options = options.as_deref().map(|options| binder.references(options)).transpose()?;
                Ok(Says::Choose { objects: binder.references(objects)?, options })
            }),
            E::Piles { by, piles, about } => self.reply(by, about, |binder| {
                piles.iter().map(|pile| binder.references(pile)).collect::<Result<_>>().map(Says::Piles)
            }),
            E::Name { by, name, about } => self.reply(by, about, |binder| {
                let text = name.trim();
                Ok(Says::Name { text: text.to_owned(), card: binder.card_name(text), player: binder.find_player(text) })
            }),
            E::Number { by, number, about } => self.reply(by, about, |_| Ok(Says::Number(*number))),
            E::Mana { by, mana, about } => self.reply(by, about, |_| binder::mana(mana).map(Says::Mana)),
            E::Order { by, objects, about } => self.reply(by, about, |b| b.references(objects).map(Says::Order)),
            E::Divide { by, amounts, about } => self.reply(by, about, |binder| {
                let (among, amounts) = binder.pairs(amounts, |_, amount| Ok(*amount))?;
                Ok(Says::Divide(among, amounts))
            }),
            E::Apply { by, effect, about } => self.reply(by, about, |b| b.reference(effect).map(Says::Apply)),
            E::Flip { by, won, about } => self.reply(by, about, |_| Ok(Says::Flip(*won))),
            E::Roll { by, result, about } => self.reply(by, about, |_| Ok(Says::Roll(*result))),
            E::Shuffle { by, top, about } => self.reply(by, about, |b| b.references(top).map(Says::Shuffle)),
            E::Random { objects, about } => {
                let says = Says::Random(self.references(objects)?);
                Ok(Kind::Reply(Reply { by: None, about: self.optional_reference(about.as_ref())?, says }))
            }
        }
    }

    fn play(
        &mut self,
        by: &str,
        card: &syntax::Reference,
        how: How,
        answers: Vec<Says>,
        pay: &Listed,
        about: &Option<syntax::Reference>,
    ) -> Result<Kind> {
        let (by, card, pay) = (self.player(by)?, self.reference(card)?, self.pay(pay)?);
        if matches!(card, Reference::Player(_)) || card.is_ability() {
            return Err(Problem::invalid("`card` must name a card or permanent"));
        }
        Ok(Kind::Play(Box::new(Play { by, card, how, about: self.optional_reference(about.as_ref())?, answers, pay })))
    }

    fn reply(
        &mut self,
        by: &str,
        about: &Option<syntax::Reference>,
        says: impl FnOnce(&mut Self) -> Result<Says>,
    ) -> Result<Kind> {
        let (by, about) = (Some(self.player(by)?), self.optional_reference(about.as_ref())?);
        Ok(Kind::Reply(Reply { by, about, says: says(self)? }))
    }

    fn own_answers(&mut self, targets: &Listed, chosen: &Option<Vec<u8>>, x: Option<i64>) -> Result<Vec<Says>> {
        let targets = targets.as_deref().map(|targets| self.targets(targets));
        [chosen.as_deref().map(modes), x.map(|x| Ok(Says::Number(x))), targets].into_iter().flatten().collect()
    }

    fn targets(&mut self, written: &[syntax::Reference]) -> Result<Says> {
        let mut targets = Vec::new();
        for target in written {
            match target {
                TextOr::Text(text) if text.trim() == "-" => targets.push(None),
                _ => targets.extend(self.repeated(target)?.map(Some)),
            }
        }
        Ok(Says::Target(targets))
    }

    fn pairs<W, T: Clone>(
        &mut self,
        written: &[(syntax::Reference, W)],
        second: impl Fn(&mut Self, &W) -> Result<T>,
    ) -> Result<(Vec<Reference>, Vec<T>)> {
        let mut pairs = (Vec::new(), Vec::new());
        for (first, other) in written {
            let other = second(self, other)?;
            pairs.extend(self.repeated(first)?.map(|first| (first, other.clone())));
        }
        Ok(pairs)
    }

    fn pay(&mut self, written: &Listed) -> Result<Option<Pay>> {
        let Some(written) = written else { return Ok(None) };
        self.need(Capability::Payments);
        let mut pay = Pay { sources: Vec::new(), life: 0 };
        for source in written {
            let text = if let TextOr::Text(text) = source { text.trim() } else { "" };
            match strip_suffix_in_any_case(text, " life").and_then(|amount| amount.parse().ok()) {
                Some(life) => pay.life = pay.life.saturating_add(life),
                None => pay.sources.extend(self.repeated(source)?),
            }
        }
        Ok(Some(pay))
    }

    fn face_name(&mut self, face: &Option<String>) -> Result<Option<Name>> {
        face.as_deref().map(|face| self.name(face)).transpose()
    }

    fn ways(&mut self, written: &[String]) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for text in written {
            let (count, text) = self.counted(text)?;
            let known = Keyword::all().map(Word::name).chain(["free", "alternative", "additional"]);
            let way = Way::parse(text).ok_or_else(|| Problem::misspelt("cost", text, known))?;
            ways.extend((0..count).map(|_| way));
        }
        Ok(ways)
    }

    /// The English name and the types of the card that has this name, if one has.
    pub(super) fn card_name(&self, text: &str) -> Option<(String, Types)> {
        if let Some(face) = self.own_card(text).map(|(card, face)| &card.faces[face]) {
            return Some((face.name.clone(), face.type_line.split_whitespace().filter_map(Type::parse).collect()));
        }
        let identity = self.cards.knows(text).then(|| self.cards.identify(text).ok())??;
        Some((identity.name, identity.types))
    }
}

fn modes(written: &[u8]) -> Result<Says> {
    let modes: Option<_> = written.iter().map(|mode| mode.checked_sub(1)).collect();
    modes.map(Says::Modes).ok_or_else(|| Problem::invalid("modes count from 1"))
}

fn ability(written: &syntax::Ability) -> Result<Ability> {
    match written {
        syntax::Ability::Position(0) => Err(Problem::invalid("abilities count from 1")),
        syntax::Ability::Position(position) => {
            Ok(Ability::Position(usize::try_from(position - 1).unwrap_or(usize::MAX)))
        }
        syntax::Ability::Keyword(text) => {
            let kind = strip_suffix_in_any_case(text.trim(), "cycling").map(|kind| kind.trim().to_ascii_lowercase());
            let is_type = |kind: &str| kind.ends_with("land") || judgecall_model::Subtype::parse(kind).is_some();
            let typecycling = kind.is_some_and(|kind| is_type(&kind)).then_some(Ok(Keyword::Typecycling));
            typecycling.unwrap_or_else(|| binder::keyword(text)).map(Ability::Keyword)
        }
    }
}

fn special(text: &str) -> Result<SpecialAction> {
    let known = SpecialAction::ALL.iter().copied();
    let found = known.clone().find(|action| action.name().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| Problem::misspelt("special action", text, known.map(SpecialAction::name)))
}
