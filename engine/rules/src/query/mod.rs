//! Reading the game in the card language's terms. Nothing here changes anything or asks a question.

mod attaching;
mod commanders;
mod control;
mod damage_sources;
mod filter;
mod gauges;
mod lethality;
mod likeness;
mod marks;
mod past;
mod pattern;
mod search;
mod select;
mod sieve;
mod value;

use std::cell::Cell;

pub(crate) use search::Searchable;

use crate::card::{Characteristics, Grant, Held};
use crate::interface::PlayerId;
use crate::language::On;
use crate::state::{
    AbilityTag, Casting, Context, Facts, Game, Happening, InForce, Naming, Note, Object, Origin, PROPOSED_ABILITY,
    Pick, Reads, Ref, Thing, Things,
};
use crate::vocabulary::{Color, Colors, ManaTypes};

/// The point of view from which "you", "this", "target" and the rest are read.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Game,
    pub context: &'a Context,
    pub this: Option<Ref>,
    pub you: PlayerId,
    pub actor: PlayerId,
    pub grant: Option<Grant>,
    pub x: u32,
    pub targets: &'a [Things],
    pub candidate: Option<Thing>,
    /// An event being tested. It hides the event of the context.
    pub event: Option<&'a Happening>,
    pub ghost: Option<&'a Ghost<'a>>,
    pub tense: Tense,
    /// Collects what kinds of information were read.
    pub probe: Option<&'a Cell<Reads>>,
}

/// What a filter has to ask of the rules for targets, which lie above it.
pub(crate) trait Aiming {
    /// Whether one thing could be every target of a spell or ability.
    fn could_target(&self, id: Thing, new: Thing) -> bool;
}

/// How an object that has left its zone is treated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tense {
    /// It has its last known characteristics, but is in no zone.
    Present,
    /// It is just as it was.
    Past,
    /// It is not found at all.
    Strict,
}

/// An object as it would be: on the stack as it is cast (601.2), or on the battlefield as it enters (614.12).
#[derive(Clone, Copy)]
pub(crate) struct Ghost<'a> {
    pub what: Ref,
    pub object: &'a Object,
    pub chars: &'a Characteristics,
    pub casting: Option<&'a Casting>,
    pub x: u32,
    pub picks: &'a [Pick],
}

impl<'a> Ghost<'a> {
    /// One that has not been cast.
    #[inline]
    pub fn new(what: Ref, object: &'a Object, chars: &'a Characteristics) -> Self {
        Self { what, object, chars, casting: None, x: 0, picks: &[] }
    }
}

static NO_CONTEXT: Context = Context::new(None, PlayerId(0));

impl Game {
    #[inline]
    pub(crate) fn scope<'a>(&'a self, context: &'a Context) -> Scope<'a> {
        Scope {
            game: self,
            context,
            this: context.this,
            you: context.you,
            actor: context.actor,
            grant: context.grant,
            x: context.x.unwrap_or(0),
            targets: &context.pick.targets,
            candidate: None,
            event: None,
            ghost: None,
            tense: Tense::Present,
            probe: None,
        }
    }

    /// The scope of an ability that is not resolving.
    #[inline]
    pub(crate) fn scope_of(&self, this: Option<Ref>, you: PlayerId) -> Scope<'_> {
        Scope { this, you, actor: you, ..self.scope(&NO_CONTEXT) }
    }

    #[inline]
    pub(crate) fn scope_held(&self, this: Ref, held: Held) -> Scope<'_> {
        Scope { grant: held.grant, ..self.scope_of(Some(this), self.facts(this).object.controller) }
    }

    pub(crate) fn scope_in_force<'a>(&'a self, effect: &'a InForce) -> Scope<'a> {
        match &effect.origin {
            Origin::Static(held) => Scope { grant: held.grant, ..self.scope_of(effect.source, effect.you) },
            Origin::Lasting(context, _) => self.scope(context),
        }
    }
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub fn facts(&self, object: Ref) -> Facts<'a> {
        match self.ghost {
            Some(ghost) if ghost.what == object => {
                Facts { object: ghost.object, chars: ghost.chars, live: true, detail: None }
            }
            _ => self.game.facts(object),
        }
    }

    #[inline]
    pub fn read(&self, reads: Reads) {
        self.game.note_read(reads);
        if let Some(probe) = self.probe {
            probe.set(probe.get() | reads);
        }
    }

    /// Whether anyone needs to hear of the reads that take work to tell.
    #[inline(always)]
    fn is_probed(&self) -> bool {
        self.probe.is_some() || self.game.progress.is_listing
    }

    /// This scope, seeing the same imagined object and reporting to the same probe as another.
    pub fn beside(self, other: &Scope<'a>) -> Self {
        Self { ghost: other.ghost, probe: other.probe, ..self }
    }

    /// This scope with the variables of the resolved effect that granted an ability, if one did.
    pub fn as_granted(&self, held: Held) -> Self {
        let granter = held.grant.and_then(|grant| self.game.lasting.iter().find(|it| it.timestamp == grant.timestamp));
        Self { context: granter.map_or(self.context, |lasting| &lasting.context), ..*self }
    }

    pub fn about(&self, candidate: impl Into<Thing>) -> Self {
        Self { candidate: Some(candidate.into()), ..*self }
    }

    fn casting(&self, object: Ref) -> Option<&'a Casting> {
        let imagined = self.ghost.filter(|ghost| ghost.what == object).and_then(|ghost| ghost.casting);
        let arrival =
            self.context.arrival.as_ref().filter(|_| self.context.trigger_event.subjects[..] == [object.into()]);
        imagined.or_else(|| arrival?.notes.iter().find_map(Note::casting)).or_else(|| self.game.casting_of(object))
    }

    /// What has been named for this ability: as it resolved, by the effect that granted it, or for its source.
    pub fn namings(&self) -> impl Iterator<Item = Naming> + use<'a> {
        let (game, since) = (self.game, self.context.since);
        let direct = self.context.named.clone().or(self.grant.and_then(|grant| grant.color).map(Naming::Color));
        let sources = [self.this, self.grant.and_then(|grant| grant.by)].into_iter().flatten();
        let sources = sources.take(if direct.is_some() { 0 } else { 2 });
        direct.into_iter().chain(sources.flat_map(move |source| game.namings_of(source, since)))
    }

    pub fn named_color(&self) -> Option<Color> {
        self.namings().find_map(|naming| if let Naming::Color(color) = naming { Some(color) } else { None })
    }

    pub fn named_colors(&self) -> Colors {
        match self.context.named {
            Some(Naming::Colors(colors)) => colors,
            _ => self.named_color().into_iter().collect(),
        }
    }

    pub fn event_mana(&self) -> ManaTypes {
        self.event.map_or(self.context.trigger_event.mana, |event| event.mana)
    }

    fn tag(&self, ability: Thing) -> AbilityTag {
        let on_stack = self.last_on_stack(ability).map(|item| item.tag);
        let is_its_activation = |it: &&Happening| it.on == On::Activates && it.other == Some(ability);
        let earlier = || self.game.history.iter().rfind(is_its_activation).filter(|_| ability != PROPOSED_ABILITY);
        on_stack.or_else(|| earlier().map(|event| event.tag)).or(self.event.map(|event| event.tag)).unwrap_or_default()
    }
}
