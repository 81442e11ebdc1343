//! Saying why something is illegal. A check gives a [`Why`], and only one that is reported becomes a [`Refusal`].

use super::Denied;
use super::asking::At;
use crate::interface::{Ask, Bounds, Cause, Entity, Grounds, Halt, Party, PlayerId, Purpose, Question, Refusal};
use crate::language::{Filter, Rule};
use crate::query::Scope;
use crate::state::{Flags, Game, Happening, Ref, Thing};
use crate::vocabulary::Zone;

/// Why something is illegal. It holds only what a check has at hand, since most are counted and never shown.
#[derive(Clone, Debug)]
pub(crate) struct Why {
    pub cause: Cause,
    /// If there is none, it is whatever the action or question is about.
    subject: Option<Entity>,
    other: Option<Entity>,
    source: Option<Ref>,
}

impl From<Cause> for Why {
    #[inline]
    fn from(cause: Cause) -> Self {
        Self { cause, subject: None, other: None, source: None }
    }
}

impl Why {
    pub fn about(self, subject: impl Into<Entity>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub fn with(self, other: impl Into<Entity>) -> Self {
        Self { other: Some(other.into()), ..self }
    }

    pub fn because_of(self, source: Option<Ref>) -> Self {
        Self { source, ..self }
    }
}

/// Fails unless the condition holds.
#[inline(always)]
pub(super) fn need(holds: bool, why: impl Into<Why>) -> Result<(), Why> {
    if holds { Ok(()) } else { Err(why.into()) }
}

/// A count as a refusal gives it.
pub(super) fn counted(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

/// Fails unless there are from `min` to `max` of something.
pub(super) fn need_count((min, max): (u32, u32), given: usize, cause: fn(Bounds, u32) -> Cause) -> Result<(), Why> {
    let given = counted(given);
    if (min..=max).contains(&given) { Ok(()) } else { Err(cause(Bounds { min, max }, given).into()) }
}

impl Scope<'_> {
    /// Fails if an effect says that the event can't happen (101.2).
    pub(super) fn need_unbanned(&self, event: &Happening, cause: Cause) -> Result<(), Why> {
        self.ban_on(event).map_or(Ok(()), |ban| Err(Why::from(cause).because_of(ban.this)))
    }
}

impl Game {
    /// Fails if an effect says that the event can't happen (101.2).
    #[inline]
    pub(super) fn need_unbanned(&self, event: &Happening, cause: Cause) -> Result<(), Why> {
        need(!self.forbids(event), cause).map_err(|why| why.because_of(self.source_of_ban(event)))
    }

    #[cold]
    pub(super) fn source_of_ban(&self, event: &Happening) -> Option<Ref> {
        self.scope_of(None, PlayerId(0)).ban_on(event)?.this
    }

    /// The source of the first rule in force that passes a test.
    pub(super) fn source_of_rule(&self, test: impl Fn(&'static Rule, &Scope<'_>) -> bool) -> Option<Ref> {
        self.rules().find(|(rule, scope)| test(rule, scope))?.1.this
    }

    /// Fails if a rule that `pick` recognises is in force for a creature.
    pub(super) fn need_unruled(
        &self,
        creature: Ref,
        pick: fn(&'static Rule) -> Option<&'static Filter>,
        cause: Cause,
    ) -> Result<(), Why> {
        let is_it = |rule, scope: &Scope<'_>| pick(rule).is_some_and(|of| scope.matches(of, creature.into()));
        need(!self.ruled(creature, pick), cause)
            .map_err(|why| why.about(creature.id).because_of(self.source_of_rule(is_it)))
    }

    /// What stops a move that cannot be accepted.
    #[cold]
    pub(crate) fn halt(&self, at: At, denied: impl Into<Denied>) -> Halt {
        match denied.into() {
            Denied::Illegal(why) => Halt::Refused(Refusal::new(at.0, self.grounds(at, why))),
            Denied::Undecided(limit) => limit.into(),
        }
    }

    /// The refusal of an answer.
    #[cold]
    pub(super) fn refusal(&self, question: &Question, why: Why) -> Refusal {
        let grounds = self.grounds(At(question.player, question.about), why);
        Refusal::new(question.player, Grounds { rule: grounds.rule.or(rule_that_asks(question)), ..grounds })
    }

    fn grounds(&self, At(player, about): At, why: Why) -> Grounds {
        let party = |entity| self.party(player, self.thing(entity)?);
        Grounds {
            subject: why.subject.or(about).and_then(party),
            other: why.other.and_then(party),
            source: why.source.and_then(|source| self.party(player, source.into())),
            ..why.cause.into()
        }
    }

    fn party(&self, player: PlayerId, thing: Thing) -> Option<Party> {
        let (is_known, name) = match thing {
            Thing::Player(other) => (true, self.names[other.index()].clone()),
            Thing::Ability(_) => {
                let source = self.party(player, self.stack_item(thing)?.context.this?.into())?;
                (true, format!("the ability of {}", source.name))
            }
            Thing::Object(object) if self.is_hidden_from(player, object) => (false, "a hidden card".to_owned()),
            Thing::Object(object) => {
                let is_live = self.is_live(object);
                let name = match self.named(object).1 {
                    name if !name.is_empty() => name.into_owned(),
                    _ if is_live && self.may_look(player, object.id) => {
                        let guise = if self[object.id].is(Flags::FACE_DOWN) { "face-down" } else { "nameless" };
                        format!("the {guise} {}", self[object.id].card.name())
                    }
                    _ => "a face-down card".to_owned(),
                };
                (is_live, name)
            }
        };
        Some(Party { entity: is_known.then(|| thing.entity()), name })
    }

    /// Whether the player knows nothing of an object's characteristics. Those of a face-down spell or permanent are
    /// there for all to see (708.2).
    pub(super) fn is_hidden_from(&self, player: PlayerId, object: Ref) -> bool {
        self.is_live(object)
            && !matches!(self[object.id].zone, Some(Zone::Battlefield | Zone::Stack))
            && !self.may_look(player, object.id)
    }
}

/// The rule that raises a question, where no card's text does.
fn rule_that_asks(question: &Question) -> Option<&'static str> {
    Some(match (&question.ask, question.about) {
        (Ask::Priority(_), _) => "117.1",
        (Ask::Attackers(_), _) => "508.1",
        (Ask::Blockers(_), _) => "509.1",
        (Ask::Apply(_), _) => "616.1",
        (Ask::Pay(_), _) => "118.3",
        (Ask::Choose { purpose: Purpose::Keep, .. }, _) => "704.5j",
        (Ask::Mulligan | Ask::Choose { purpose: Purpose::Bottom, .. }, None) => "103.5",
        (Ask::Choose { purpose: Purpose::Discard, .. }, None) => "514.1",
        (Ask::Order(things), _) if matches!(things.first(), Some(Entity::Ability(_))) => "603.3b",
        _ => return None,
    })
}
