//! What a story needs besides the events: where each action begins, what was decided, and what was refused.

use judgecall_model::{Action, Entity, Name, Named, PlayerId};

use super::Objection;
use super::pick::Wanted;
use super::table::Table;
use crate::decision::Decision;
use crate::prose::{Rank, Sentence, Story, between, list, own, say, special_action};
use crate::script::{Ability, How, Kind, Play, Reference, Says};

#[derive(Clone, Debug)]
pub(crate) enum Aside {
    /// An action of the script begins.
    Action,
    /// It is this, with this card, unless an event says more.
    Play(Named, Sentence),
    Decision(Decision),
    /// A decision that had only one legal answer.
    Forced(Decision),
    /// Something that was only tried, and why it was refused if it was.
    Trial(Rank, Sentence, Option<Objection>),
}

/// What the game said to a `Legal` or `Illegal` entry.
pub(super) enum Ruling {
    Allowed,
    Refused(Objection, String),
}

impl Ruling {
    pub(super) fn objection(&self) -> Option<Objection> {
        if let Self::Refused(objection, _) = self { Some(*objection) } else { None }
    }
}

impl Aside {
    pub(crate) fn add_to(&self, story: &mut Story) {
        match self {
            Self::Action => {}
            Self::Play(card, sentence) => story.begin_action(card, sentence.clone()),
            Self::Decision(decision) => story.add_decision(decision),
            Self::Forced(decision) => story.add_forced(decision),
            Self::Trial(rank, sentence, _) => story.add(*rank, sentence.clone()),
        }
    }
}

impl Table<'_> {
    /// The name of an object, or of an ability's source.
    pub(super) fn name_in_story(&self, entity: Entity) -> Name {
        match entity {
            Entity::Object(id) => self.game.name_of(id).to_owned().into(),
            Entity::Ability(id) => self.game.ability(id).and_then(|it| it.source).map(|it| it.1).unwrap_or_default(),
            Entity::Player(_) => Name::default(),
        }
    }

    /// The beginning of an action. A mana ability and a special action have no event of their own.
    pub(super) fn beginning(&self, by: PlayerId, action: &Action) -> Option<Aside> {
        let (Action::Cast { card, .. }
        | Action::Activate { source: card, .. }
        | Action::PlayLand { card, .. }
        | Action::Special { card, .. }) = *action
        else {
            return None;
        };
        let card = Named(card, self.name_in_story(card.into()));
        let sentence = match *action {
            Action::Special { action, .. } => special_action(by, action, own(by, &card)),
            Action::Activate { .. } => say![by, " activates ", own(by, &card)],
            _ => say![by, " begins to play ", own(by, &card)],
        };
        Some(Aside::Play(card, sentence))
    }

    /// What a `Legal` or `Illegal` entry tried, and what came of that.
    pub(super) fn trial(&self, entry: usize, ruling: &Ruling) -> Sentence {
        let attempt = match &self.script.entries[entry].kind {
            Kind::Play(play) => self.attempt(play),
            Kind::Attack(attack) => {
                let defender = attack.at.as_ref().map(|at| say![" ", self.meant(at, None)]);
                say![attack.by, " attacks", defender, " with ", self.all_meant(&attack.with, Some(attack.by))]
            }
            Kind::Block(block) => {
                let pair = |(blocker, attacker)| {
                    say![self.meant(attacker, None), " with ", self.meant(blocker, Some(block.by))]
                };
                say![block.by, " blocks ", list(block.blockers.iter().zip(&block.attackers).map(pair), "nothing")]
            }
            Kind::Concede(player) => say![*player, " concedes"],
            Kind::Reply(reply) => {
                say![reply.by.map_or_else(|| say!["chance"], |by| say![by]), " ", self.said(&reply.says)]
            }
            Kind::Resolve | Kind::ResolveAll | Kind::AdvanceTo(..) | Kind::Label(..) | Kind::Expect(_) => say![""],
        };
        match ruling {
            Ruling::Allowed => say!["Allowed, and not done: ", attempt],
            Ruling::Refused(Objection { reason, .. }, why) => {
                say![format_args!("Refused ({reason:?}): "), attempt, " — ", &**why]
            }
        }
    }

    fn attempt(&self, play: &Play) -> Sentence {
        let card = |face: &Option<Name>| {
            face.as_deref().map_or_else(|| self.meant(&play.card, Some(play.by)), |face| say![face])
        };
        let mut attempt = match &play.how {
            How::Cast { face, with } => {
                say![play.by, " casts ", card(face), between(" (", list(with.iter().map(ToString::to_string), ""), ")")]
            }
            How::Activate(ability) => {
                let which = ability.map(|ability| match ability {
                    Ability::Keyword(keyword) => format!(" ({keyword})"),
                    Ability::Position(place) => format!(" (ability {})", place + 1),
                });
                say![play.by, " activates ", card(&None), which]
            }
            How::PlayLand { face } => say![play.by, " plays ", card(face)],
            How::Special(action) => special_action(play.by, *action, card(&None)),
        };
        for says in &play.answers {
            attempt.add(", ");
            attempt.add(match says {
                Says::Number(x) => say![format_args!("with X = {x}")],
                Says::Target(targets) => say!["targeting ", self.all_meant(targets.iter().flatten(), None)],
                other => self.said(other),
            });
        }
        let pay = play.pay.as_ref().map(|pay| {
            let life = (pay.life > 0).then(|| say![pay.life, " life"]);
            let sources = pay.sources.iter().map(|source| self.meant(source, Some(play.by)));
            say![", paying with ", list(sources.chain(life), "the pool")]
        });
        say![attempt, pay]
    }

    fn said(&self, says: &Says) -> Sentence {
        match says {
            Says::Yes(_) => say!["says yes"],
            Says::No => say!["says no"],
            Says::Target(targets) => say!["targets ", self.all_meant(targets.iter().flatten(), None)],
            Says::Modes(modes) => {
                say!["chooses ", list(modes.iter().map(|&mode| say!["option ", u32::from(mode) + 1]), "no option")]
            }
            Says::Choose { objects, .. } | Says::Random(objects) => say!["chooses ", self.all_meant(objects, None)],
            Says::Piles(piles) => {
                say!["makes piles: ", list(piles.iter().map(|pile| say!["(", self.all_meant(pile, None), ")"]), "none")]
            }
            Says::Name { text, .. } => say!["names ", &**text],
            Says::Number(number) => say![format_args!("chooses {number}")],
            Says::Mana(mana) => say!["chooses to add ", *mana],
            Says::Order(objects) | Says::Shuffle(objects) => {
                say!["orders ", self.all_meant(objects, None), ", top first"]
            }
            Says::Divide(among, amounts) => {
                let share = |(to, amount): (_, &u32)| say![*amount, " to ", self.meant(to, None)];
                say!["assigns ", list(among.iter().zip(amounts).map(share), "nothing")]
            }
            Says::Apply(source) => say!["applies the effect of ", self.meant(source, None), " next"],
            Says::Flip(won) => say![if *won { "wins" } else { "loses" }, " the flip"],
            Says::Roll(result) => say!["rolls ", *result],
        }
    }

    fn all_meant<'r>(&self, references: impl IntoIterator<Item = &'r Reference>, by: Option<PlayerId>) -> Sentence {
        list(references.into_iter().map(|reference| self.meant(reference, by)), "nothing")
    }

    /// The object that a reference means. Where only the question could settle that, it stands as written.
    fn meant(&self, reference: &Reference, by: Option<PlayerId>) -> Sentence {
        let picked = self.pick(reference, &Wanted::anything()).ok();
        let Some(Entity::Object(id)) = picked else { return say![self.script.show(reference)] };
        let object = Named(id, self.name_in_story(id.into()));
        match (reference, by) {
            // It may be one face of the card, or one of several twins.
            (Reference::Name(name), _) if *name != object.1 && !object.1.is_empty() => say![&**name],
            (_, Some(by)) => say![own(by, &object)],
            (_, None) => say![&object],
        }
    }
}
