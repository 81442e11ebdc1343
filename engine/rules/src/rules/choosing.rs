//! The choices of objects and players that instructions call for.

use super::asking::At;
use super::{Flow, Io, Why, need};
use crate::interface::{Cause, PlayerId, Purpose};
use crate::language::{Choice, Destination, Filter, On, Select};
use crate::query::Scope;
use crate::state::{Context, Doom, Flags, Game, Gauge, Happening, Note, Reads, Ref, Thing, Things};
use crate::vocabulary::{Counter, Keyword, Subtype, Subtypes, Zone};

/// Whether a player has to choose as many as they are told to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Compulsion {
    AsManyAsPossible,
    /// 701.23b.
    MayFail,
}

/// What is to be done with chosen things, which rules some of them out (608.2d).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    Sacrifice,
    Discard,
    Move,
    /// To be put onto the battlefield, face up.
    Enter,
    Tap,
    Untap,
    Destroy,
    /// To be given counters.
    Mark(Counter),
    Other,
}

impl Verb {
    pub fn of_move(what: &Select, to: &Destination) -> Self {
        let is_plain_entry = to.zone == Zone::Battlefield && to.entry == Default::default();
        if is_plain_entry && matches!(what, Select::Chosen(_)) { Self::Enter } else { Self::Move }
    }

    pub fn purpose(self, otherwise: Purpose) -> Purpose {
        match self {
            Self::Sacrifice => Purpose::Sacrifice,
            Self::Discard => Purpose::Discard,
            _ => otherwise,
        }
    }

    #[inline(always)]
    pub fn allows(self, scope: &Scope<'_>, thing: Thing) -> bool {
        if let Self::Mark(kind) = self {
            return !scope.game.forbids(&Happening::new(On::CountersPut(Some(kind)), scope.actor, thing));
        }
        let Thing::Object(what) = thing else { return self == Self::Other };
        if matches!(self, Self::Tap | Self::Untap) {
            scope.game.note_read(Reads::TAPPED);
        }
        let object = scope.facts(what).object;
        let dooms = || scope.game.progress.doomed.iter().filter(|(doomed, _)| *doomed == what);
        // 614.13a, 614.13b.
        let is_free = || {
            dooms().all(|(_, doom)| *doom == Doom::StateBasedAction) && !scope.game.progress.entering.contains(&what)
        };
        match self {
            Self::Sacrifice => {
                object.on_battlefield()
                    && object.controller == scope.actor
                    && dooms().next().is_none()
                    && !scope.game.forbids(&Happening::new(On::Sacrifices, scope.actor, what).with(scope.you))
            }
            Self::Discard => {
                object.zone == Some(Zone::Hand)
                    && is_free()
                    && !scope.game.forbids(&Happening::new(On::Discards, object.owner, what).with(scope.you))
            }
            Self::Tap => object.on_battlefield() && !object.is(Flags::TAPPED),
            Self::Untap => object.on_battlefield() && object.is(Flags::TAPPED),
            Self::Destroy => !scope.facts(what).chars.has(Keyword::Indestructible),
            Self::Move => is_free(),
            // 303.4g.
            Self::Enter => {
                let is_aura = scope.facts(what).chars.subtypes.contains(Subtype::AURA);
                is_free() && (!is_aura || scope.any(&Filter::Any, |host| scope.can_attach(what, host)))
            }
            Self::Mark(_) | Self::Other => true,
        }
    }
}

impl Scope<'_> {
    pub(crate) fn options(&self, choice: &Choice, verb: Verb) -> Things {
        let mut options = self.all(&choice.from);
        let has_slot = |thing| choice.slots.is_empty() || choice.slots.iter().any(|slot| self.matches(slot, thing));
        options.retain(|thing| verb.allows(self, *thing) && has_slot(*thing));
        options
    }

    /// The options for one part of "sacrifice an artifact and a land". One permanent cannot serve for two parts, so the
    /// only option of a later part is left for it if there is another.
    fn victims_beside(&self, choice: &Choice, taken: &[Thing], later: &[Select]) -> Things {
        let open = |choice: &Choice| -> Things {
            self.options(choice, Verb::Sacrifice).into_iter().filter(|thing| !taken.contains(thing)).collect()
        };
        let mut options = open(choice);
        for part in later {
            if let Select::Chosen(next) = part
                && let [needed] = open(next)[..]
                && options.len() > self.bounds(&choice.count).0 as usize
            {
                options.retain(|thing| *thing != needed);
            }
        }
        options
    }

    pub(crate) fn within_total(&self, choice: &Choice, chosen: &[Thing]) -> Result<(), Why> {
        let fits = choice.total.as_ref().is_none_or(|(stat, compare, limit)| {
            compare.holds(
                chosen.iter().map(|&thing| self.stat(*stat, thing)).fold(0, i32::saturating_add),
                self.value(limit),
            )
        });
        need(fits, Cause::WrongTotal)?;
        let differ = choice.distinct.is_none_or(|aspect| self.distinct(aspect, chosen) == chosen.len());
        need(differ, Cause::NotDistinct)?;
        let subtypes = chosen.iter().filter_map(|thing| thing.object()).map(|object| self.facts(object).chars.subtypes);
        let shares = |kind| chosen.len() < 2 || !subtypes.fold(Subtypes::of(kind), |all, own| all & own).is_empty();
        need(choice.shared.is_none_or(shares), Cause::NoSharedType)?;
        let slots: Vec<&Filter> = choice.slots.iter().collect();
        need(slots.is_empty() || self.fit_slots(chosen, &slots), Cause::TooManyOfOneKind)
    }

    fn fit_slots(&self, things: &[Thing], slots: &[&Filter]) -> bool {
        let Some((&first, rest)) = things.split_first() else { return true };
        (0..slots.len()).any(|place| {
            self.matches(slots[place], first) && self.fit_slots(rest, &[&slots[..place], &slots[place + 1..]].concat())
        })
    }

    /// The first few options that make a legal choice, if any do. Where there is a total to reach or stay under, the
    /// options that help most come first.
    pub(crate) fn least_choice(&self, choice: &Choice, options: &[Thing]) -> Option<Things> {
        let (min, max) = self.bounds(&choice.count);
        let mut options: Things = options.into();
        if let Some((stat, compare, _)) = choice.total {
            let wants_more = compare.holds(i32::MAX, 0);
            options.sort_by_key(|&thing| {
                if wants_more { -i64::from(self.stat(stat, thing)) } else { self.stat(stat, thing).into() }
            });
        }
        let mut sizes = min as usize..=options.len().min(max as usize);
        sizes.find(|&size| self.within_total(choice, &options[..size]).is_ok()).map(|size| options[..size].into())
    }
}

impl Game {
    /// The things that an instruction acts on, asking if the selector is a choice.
    pub(crate) fn select(&mut self, io: Io, cx: &mut Context, select: &'static Select, verb: Verb) -> Flow<Things> {
        match select {
            Select::Chosen(_) if cx.picked.is_some() => {
                let mut picked = cx.picked.take().unwrap_or_default();
                picked.retain(|thing| self.exists(*thing));
                Ok(picked)
            }
            Select::Chosen(choice) if choice.per_owner => {
                let (options, mut chosen) = (self.scope(cx).options(choice, verb), Things::new());
                for owner in self.apnap() {
                    let is_theirs = |thing: &Thing| thing.object().is_some_and(|card| self[card.id].owner == owner);
                    let theirs = options.iter().copied().filter(is_theirs).collect();
                    chosen.extend(self.make_choice(
                        io,
                        cx,
                        choice,
                        (verb.purpose(Purpose::Effect), theirs),
                        Compulsion::AsManyAsPossible,
                    )?);
                }
                Ok(chosen)
            }
            Select::Chosen(choice) => {
                let options = self.scope(cx).options(choice, verb);
                self.make_choice(io, cx, choice, (verb.purpose(Purpose::Effect), options), Compulsion::AsManyAsPossible)
            }
            Select::Union(all) if all.iter().any(|part| matches!(part, Select::Chosen(_))) => {
                let mut union = Things::new();
                for (place, part) in all.iter().enumerate() {
                    let mut more = match part {
                        Select::Chosen(choice) if verb == Verb::Sacrifice && cx.picked.is_none() => {
                            let options = self.scope(cx).victims_beside(choice, &union, &all[place + 1..]);
                            self.make_choice(
                                io,
                                cx,
                                choice,
                                (Purpose::Sacrifice, options),
                                Compulsion::AsManyAsPossible,
                            )?
                        }
                        _ => self.select(io, cx, part, verb)?,
                    };
                    more.retain(|thing| !union.contains(thing));
                    union.extend(more);
                }
                Ok(union)
            }
            _ => {
                let things = self.scope(cx).current(select);
                self.consult(|| things.iter().filter_map(|it| it.object()).map(|object| Gauge::Twins(object.id)));
                Ok(things)
            }
        }
    }

    /// Makes a choice among those of its options that pass a further test.
    pub(crate) fn choose_fitting(
        &mut self,
        io: Io,
        cx: &Context,
        choice: &Choice,
        fits: impl Fn(&Scope<'_>, Thing) -> bool,
    ) -> Flow<Things> {
        let scope = self.scope(cx);
        let mut options = scope.options(choice, Verb::Other);
        options.retain(|thing| fits(&scope, *thing));
        self.make_choice(io, cx, choice, (Purpose::Effect, options), Compulsion::AsManyAsPossible)
    }

    pub(crate) fn make_choice(
        &mut self,
        io: Io,
        cx: &Context,
        choice: &Choice,
        (purpose, options): (Purpose, Things),
        compulsion: Compulsion,
    ) -> Flow<Things> {
        let chooser = match self.scope(cx).player(&choice.by) {
            None if purpose == Purpose::Effect && !options.is_empty() => self.stand_in_for(io, cx, &choice.by)?,
            chooser => chooser,
        };
        let Some(chooser) = chooser else { return Ok(Things::new()) };
        let (min, max) = self.scope(cx).bounds(&choice.count);
        if choice.random {
            return self.at_random(io, cx.at(chooser), options, max);
        }
        let piles = self.unseen_piles(chooser, &options, max);
        if !piles.is_empty() {
            return self.choose_blindly(io, cx.at(chooser), (purpose, options), (min, max), &piles);
        }
        let scope = self.scope(cx);
        let count = (if compulsion == Compulsion::MayFail { 0 } else { min }, max);
        let is_limited =
            choice.total.is_some() || !choice.slots.is_empty() || choice.distinct.is_some() || choice.shared.is_some();
        match is_limited.then(|| scope.least_choice(choice, &options)).flatten() {
            Some(least) => {
                let test = |chosen: &[Thing]| Ok(scope.within_total(choice, chosen)?);
                self.choose_where(io, cx.at(chooser), (purpose, &options, count), least, test)
            }
            None => self.choose(io, cx.at(chooser), purpose, &options, count),
        }
    }

    /// 800.4g: the player whom the controller picks to make a choice for one who has left, an opponent if they were one.
    #[cold]
    fn stand_in_for(&self, io: Io, cx: &Context, chooser: &Select) -> Flow<Option<PlayerId>> {
        let [Thing::Player(absent)] = self.scope(cx).known(chooser)[..] else { return Ok(None) };
        let fits = |player: &PlayerId| self.same_team(absent, cx.you) || !self.same_team(*player, cx.you);
        let options: Things = self.apnap().into_iter().filter(fits).map(Thing::from).collect();
        Ok(self.choose_one(io, cx.at(cx.you), Purpose::Effect, &options)?.and_then(Thing::player))
    }

    /// The face-down cards in exile among some options that the player cannot tell apart, where there are more than `most`.
    fn unseen_piles(&self, player: PlayerId, options: &[Thing], most: u32) -> Vec<Things> {
        let is_unseen = |card: &Ref| self[card.id].zone == Some(Zone::Exile) && !self.may_look(player, card.id);
        let link = |card: Ref| self.notes_on(card).find(|note| matches!(note, Note::ExiledWith(_)));
        let mut unseen: Vec<_> = options.iter().filter_map(|it| it.object()).filter(is_unseen).collect();
        let mut piles = Vec::new();
        while let Some(&first) = unseen.first() {
            let pile =
                unseen.extract_if(.., |card| self[card.id].owner == self[first.id].owner && link(*card) == link(first));
            piles.push(pile.map(Thing::from).collect::<Things>());
        }
        piles.retain(|pile| pile.len() > most as usize);
        piles
    }

    /// 406.4: the player picks how many come from each pile, and chance picks which.
    fn choose_blindly(
        &mut self,
        io: Io,
        at: At,
        (purpose, mut options): (Purpose, Things),
        count: (u32, u32),
        piles: &[Things],
    ) -> Flow<Things> {
        options.retain(|option| piles.iter().all(|pile| !pile[count.1 as usize..].contains(option)));
        let mut chosen = self.choose(io, at, purpose, &options, count)?;
        for pile in piles {
            let before = chosen.len();
            chosen.retain(|card| !pile.contains(card));
            let drawn = self.at_random(io, at, pile.clone(), (before - chosen.len()) as u32)?;
            chosen.extend(drawn);
        }
        Ok(chosen)
    }
}
