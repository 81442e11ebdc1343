//! Every place where an event, a question or an answer names an object.

use super::{Action, Answer, Ask, Entity, Event, EventKind, Named, ObjectId, Subject};

/// The part that an object plays in an event.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Role {
    /// The event happens to it.
    Object,
    /// It is the source of an ability or of damage, and may have gone elsewhere since.
    Source,
    Cause,
}

type Ids<'a> = Vec<&'a mut ObjectId>;

impl Subject {
    fn mention(&mut self) -> Option<(Role, &mut Named)> {
        match self {
            Self::Player(_) => None,
            Self::Object(object) => Some((Role::Object, object)),
            Self::Ability(source) => source.as_mut().map(|source| (Role::Source, source)),
        }
    }
}

impl Event {
    #[doc(hidden)]
    pub fn mentions(&mut self) -> Vec<(Role, &mut Named)> {
        use EventKind::*;
        let mut all = Vec::new();
        match &mut self.kind {
            Cast { object, targets, .. } => {
                all.push((Role::Object, object));
                all.extend(targets.iter_mut().filter_map(Subject::mention));
            }
            Activated { source, targets, .. } => {
                all.push((Role::Source, source));
                all.extend(targets.iter_mut().filter_map(Subject::mention));
            }
            Triggered { source, .. } => all.extend(source.iter_mut().map(|source| (Role::Source, source))),
            Targeted { what, targets } => all.extend([what].into_iter().chain(targets).filter_map(Subject::mention)),
            Resolved { what }
            | Fizzled { what, .. }
            | Countered { what }
            | Copied { what, .. }
            | Prevented { to: what, .. }
            | Replaced { subject: what }
            | Counters { on: what, .. }
            | Changed { subject: what, .. } => all.extend(what.mention()),
            PlayedLand { object, .. }
            | Moved { object, .. }
            | Drew { object, .. }
            | Discarded { object, .. }
            | Sacrificed { object, .. }
            | Destroyed { object }
            | Revealed { object, .. }
            | Looked { object, .. }
            | Arranged { object, .. }
            | Tapped { object }
            | Untapped { object }
            | Altered { object, .. }
            | Restored { object }
            | Attached { object, to: None }
            | ControlChanged { object, .. } => all.push((Role::Object, object)),
            Damage { source, to, .. } => all.extend([(Role::Source, source)].into_iter().chain(to.mention())),
            Attached { object, to: Some(other) } | Attacked { object, defender: other } => {
                all.extend([(Role::Object, object)].into_iter().chain(other.mention()));
            }
            Blocked { object, attacker } => all.extend([(Role::Object, object), (Role::Object, attacker)]),
            EffectBegan { objects } => all.extend(objects.iter_mut().map(|object| (Role::Object, object))),
            Turn { .. } | Step { .. } | Mulligan { .. } | Shuffled { .. } | AddedMana { .. } | SpentMana { .. } => {}
            GainedLife { .. } | LostLife { .. } | Daytime { .. } | Chose { .. } | Flipped { .. } | Rolled { .. } => {}
            Delayed { .. } | Lost { .. } | GameOver { .. } => {}
        }
        all.extend(self.gloss.iter_mut().flat_map(|gloss| &mut gloss.wording.names).filter_map(Subject::mention));
        all.extend(self.cause.iter_mut().map(|cause| (Role::Cause, cause)));
        all
    }
}

#[doc(hidden)]
pub fn objects<'a>(entities: impl IntoIterator<Item = &'a mut Entity>) -> impl Iterator<Item = &'a mut ObjectId> {
    entities.into_iter().filter_map(|entity| if let Entity::Object(id) = entity { Some(id) } else { None })
}

impl Action {
    fn mention(&mut self) -> Option<&mut ObjectId> {
        match self {
            Self::Pass | Self::Concede => None,
            Self::Cast { card, .. } | Self::PlayLand { card, .. } | Self::Special { card, .. } => Some(card),
            Self::Activate { source, .. } => Some(source),
        }
    }
}

fn attacker<'a>(
    id: &'a mut ObjectId,
    defenders: impl IntoIterator<Item = &'a mut Entity>,
) -> impl Iterator<Item = &'a mut ObjectId> {
    [id].into_iter().chain(objects(defenders))
}

impl Ask {
    #[doc(hidden)]
    pub fn mentions(&mut self) -> Ids<'_> {
        match self {
            Self::Priority(actions) => actions.iter_mut().filter_map(Action::mention).collect(),
            Self::Offer { cards, actions } => {
                cards.iter_mut().chain(actions.iter_mut().filter_map(Action::mention)).collect()
            }
            Self::Targets(groups) => objects(groups.iter_mut().flat_map(|group| &mut group.options)).collect(),
            Self::Choose { options, .. }
            | Self::Piles(options)
            | Self::Order(options)
            | Self::Apply(options)
            | Self::Random { options, .. } => objects(options).collect(),
            Self::Divide { among, .. } => objects(among.iter_mut().map(|share| &mut share.to)).collect(),
            Self::Attackers(able) => able.iter_mut().flat_map(|(id, defenders)| attacker(id, defenders)).collect(),
            Self::Blockers(able) => able.iter_mut().flat_map(|(id, foes)| [id].into_iter().chain(foes)).collect(),
            Self::Mulligan | Self::May(_) | Self::MayPay(_) | Self::Modes { .. } | Self::Name(_) => Vec::new(),
            Self::X { .. } | Self::Number { .. } | Self::Mana(_) | Self::Pay(_) => Vec::new(),
            Self::Flip | Self::Roll(_) | Self::Shuffle => Vec::new(),
        }
    }
}

impl Answer {
    #[doc(hidden)]
    pub fn mentions(&mut self) -> Ids<'_> {
        match self {
            Self::Act(action) => action.mention().into_iter().collect(),
            Self::Targets(groups) | Self::Piles(groups) => objects(groups.iter_mut().flatten()).collect(),
            Self::Entities(entities) => objects(entities).collect(),
            Self::Divide(shares) => objects(shares.iter_mut().map(|(to, _)| to)).collect(),
            Self::Attack(attacks) => attacks.iter_mut().flat_map(|(id, defender)| attacker(id, [defender])).collect(),
            Self::Block(blocks) => blocks.iter_mut().flat_map(|(blocker, attacker)| [blocker, attacker]).collect(),
            Self::Pay(payment) => payment.sources.iter_mut().collect(),
            Self::Auto | Self::YesNo(_) | Self::Modes(_) | Self::Name(_) | Self::CardName(..) => Vec::new(),
            Self::Number(_) | Self::Mana(_) => Vec::new(),
        }
    }
}
