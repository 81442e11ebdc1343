//! The choices that instructions call for, and chance.
//!
//! The generator is always drawn on, whether or not the answer then overrides it, so that a replayed game leaves it in
//! the same state as the original did.

use super::asking::{At, among, entities, need_chosen};
use super::{Flow, Io, Why, need};
use crate::card::{ReadDefinition, Swap};
use crate::interface::{Answer, Ask, Cause, Chosen, Description, EventKind, NameKind, PlayerId, Purpose};
use crate::language::{Choice, Filter, On, Rule, Select};
use crate::query::Scope;
use crate::state::{Context, Doom, Flags, Game, Gauge, Happening, Naming, Note, Ref, Thing, Things};
use crate::vocabulary::{Color, Subtype, Subtypes, Type, Types, Word, Zone};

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
    Mark(crate::Counter),
    Other,
}

impl Verb {
    pub fn of_move(what: &Select, to: &crate::language::Destination) -> Self {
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
            scope.game.note_read(crate::state::Reads::TAPPED);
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
            Self::Destroy => !scope.facts(what).chars.has(crate::Keyword::Indestructible),
            Self::Move => is_free(),
            // 303.4g.
            Self::Enter => {
                let is_aura = scope.facts(what).chars.subtypes.contains(crate::Subtype::AURA);
                is_free() && (!is_aura || scope.any(&crate::language::Filter::Any, |host| scope.can_attach(what, host)))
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
    fn unseen_piles(&self, player: crate::PlayerId, options: &[Thing], most: u32) -> Vec<Things> {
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

    /// Picks some of the options at random, in a random order.
    pub(crate) fn at_random(&mut self, io: Io, at: At, options: Things, count: u32) -> Flow<Things> {
        let count = count.min(options.len() as u32);
        let mut drawn = options.clone();
        self.random.shuffle(&mut drawn);
        drawn.truncate(count as usize);
        self.ask_for_luck(io, at, options, drawn)
    }

    /// Lets a script or a log put other options in place of those that were drawn.
    pub(crate) fn ask_for_luck(&self, io: Io, at: At, options: Things, drawn: Things) -> Flow<Things> {
        let count = drawn.len() as u32;
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(drawn.clone()),
            Answer::Entities(named) => {
                need_chosen((count, count), named.len())?;
                among(&options, named)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let forced = (count == 0 || self.all_alike(&options)).then(|| Answer::Entities(entities(&drawn)));
        let ask = Ask::Random { count, options: entities(&options) };
        self.ask(io, at, (ask, forced), judge, |picked| Answer::Entities(entities(picked)))
    }

    pub(crate) fn shuffle(&mut self, io: Io, player: PlayerId, cause: Option<crate::state::Ref>) -> Flow {
        self.randomize(io, player, cause)?;
        self.happen(io, Happening::by(On::Shuffles, player))
    }

    /// Puts a library in a random order.
    pub(crate) fn randomize(&mut self, io: Io, player: PlayerId, cause: Option<crate::state::Ref>) -> Flow {
        let mut order = self.seat(player).library.clone();
        self.random.shuffle(&mut order);
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(order.clone()),
            Answer::Entities(named) => {
                let cards: Things = order.iter().map(|&id| self.refer(id).into()).collect();
                let top = among(&cards, named)?;
                let rest = order.iter().copied().filter(|&id| !named.contains(&id.into()));
                Ok(rest.chain(top.iter().rev().filter_map(|card| card.object()).map(|card| card.id)).collect())
            }
            _ => Err(Why::from(Cause::WrongKindOfAnswer)),
        };
        let say = |order: &Vec<_>| Answer::Entities(order.iter().rev().copied().map(crate::Entity::Object).collect());
        let at = At(player, cause.map(|cause| cause.id.into()));
        let shuffled = self.ask(io, at, (Ask::Shuffle, None), judge, say)?;
        self.renew_revealed_cards(player);
        self.seat_mut(player).library = shuffled;
        self.lose_sight_of_library(player);
        self.report(cause, |_| EventKind::Shuffled { player });
        self.publish(io, &mut [])
    }

    /// 705.2.
    pub(crate) fn flip(&mut self, io: Io, cx: &Context) -> Flow<bool> {
        let (player, won) = (cx.actor, self.toss(io, cx, ["won", "lost"])?);
        self.report(cx.this, |_| EventKind::Flipped { player, won });
        self.happen(io, Happening::by(On::Flips, player).of(won.into())).map(|()| won)
    }

    /// Which way a coin falls. The player's words for that tell two flips apart, of which one is to be ignored.
    pub(crate) fn toss(&mut self, io: Io, cx: &Context, sides: [&str; 2]) -> Flow<bool> {
        let is_theirs = |(rule, scope): &(&Rule, Scope<'_>)| match rule {
            Rule::ExtraCoin(who) => scope.player_matches(who, cx.actor),
            _ => false,
        };
        let coins = 2u32.saturating_pow(self.rules().filter(is_theirs).count() as u32);
        let (first, mut is_split) = (self.toss_one(io, cx)?, false);
        for _ in 1..coins {
            self.work(1)?;
            is_split |= self.toss_one(io, cx)? != first;
        }
        if !is_split {
            return Ok(first);
        }
        let options = (0..).zip(sides.map(|side| Description::Words(format!("keep a flip that is {side}").into())));
        Ok(self.pick_option(io, cx.at(cx.actor), options.collect())? == 0)
    }

    fn toss_one(&mut self, io: Io, cx: &Context) -> Flow<bool> {
        let luck = self.random.below(2) == 1;
        let judge = |answer: &Answer| match *answer {
            Answer::Auto => Ok(luck),
            Answer::YesNo(won) => Ok(won),
            _ => Err(Cause::WrongKindOfAnswer),
        };
        self.ask(io, cx.at(cx.actor), (Ask::Flip, None), judge, |&won| Answer::YesNo(won))
    }

    /// 706.6: how many more dice the player rolls, and how many of the lowest rolls they ignore.
    pub(crate) fn extra_dice(&self, player: PlayerId) -> usize {
        self.rules()
            .filter(|(rule, scope)| matches!(rule, Rule::ExtraDie(who) if scope.player_matches(who, player)))
            .count()
    }

    /// 706.1.
    pub(crate) fn roll(&mut self, io: Io, cx: &Context, sides: u32) -> Flow<u32> {
        let (player, mut result) = (cx.actor, 0);
        for _ in 0..=self.extra_dice(player) {
            let luck = self.random.below(sides) + 1;
            result = result.max(self.number(io, cx.at(player), Ask::Roll(sides), (1, sides), luck)?);
        }
        self.report(cx.this, |_| EventKind::Rolled { player, sides, result });
        self.happen(io, Happening::by(On::Rolls, player).of(result)).map(|()| result)
    }

    pub(crate) fn name(&self, io: Io, at: At, kind: NameKind) -> Flow<Option<Naming>> {
        if matches!(kind, NameKind::Player | NameKind::Opponent) {
            let eligible = |player: &PlayerId| kind == NameKind::Player || !self.same_team(*player, at.0);
            let options: Things = self.apnap().into_iter().filter(eligible).map(Thing::from).collect();
            return Ok(self.choose_one(io, at, Purpose::Effect, &options)?.and_then(Thing::player).map(Naming::Player));
        }
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(self.first_naming(at.0, kind)),
            Answer::Name(text) => {
                let naming = read_naming(kind, text).ok_or(Cause::NoSuchName)?;
                Ok((naming, Types::EMPTY))
            }
            // 709.4a.
            Answer::CardName(name, _) if name.contains(" // ") => Err(Cause::BothNames),
            Answer::CardName(name, types) if fits_card(kind, *types) => Ok((Naming::Card(name[..].into()), *types)),
            Answer::CardName(..) => Err(Cause::NoSuchName),
            _ => Err(Cause::WrongKindOfAnswer),
        };
        let say = |(naming, types): &(Naming, Types)| match naming {
            Naming::Card(name) => Answer::CardName(name.to_string(), *types),
            other => Answer::Name(self.naming_text(other)),
        };
        self.ask(io, at, (Ask::Name(kind), None), judge, say).map(|(naming, _)| Some(naming))
    }

    /// 612.1: a color or subtype, and then a different one to take its place, which is not the barred one.
    pub(crate) fn name_swap(&self, io: Io, at: At, kind: NameKind, barred: Option<Subtype>) -> Flow<Option<Swap>> {
        let old = self.name(io, at, kind)?;
        let taken = [old.clone(), barred.map(Naming::Subtype)];
        let other = |word: &str| read_naming(kind, word).filter(|new| !taken.contains(&Some(new.clone())));
        let judge = |answer: &Answer| {
            let new = match answer {
                Answer::Auto => nameable_words().find_map(other),
                Answer::Name(word) => other(word),
                _ => return Err(Cause::WrongKindOfAnswer),
            };
            new.ok_or(Cause::SameWord)
        };
        let new = self.ask(io, at, (Ask::Name(kind), None), judge, |new| Answer::Name(self.naming_text(new)))?;
        Ok(match (old, new) {
            (Some(Naming::Color(old)), Naming::Color(new)) => Some(Swap::Color { old, new }),
            (Some(Naming::Subtype(old)), Naming::Subtype(new)) => Some(Swap::Subtype { old, new }),
            _ => None,
        })
    }

    fn first_naming(&self, player: PlayerId, kind: NameKind) -> (Naming, Types) {
        if let Some(naming) = nameable_words().find_map(|word| read_naming(kind, word)) {
            return (naming, Types::EMPTY);
        }
        // The only card names that the engine knows are those in the game, and a hidden card's must not be given away.
        let seen = self.object_ids().filter(|id| self.may_look(player, *id)).map(|id| &self[id]);
        let cards = seen.filter(|object| object.nature == crate::state::Nature::Card);
        let face = cards.map(|object| object.card.0.face(0)).find(|face| fits_card(kind, face.types));
        let types =
            face.map_or(if let NameKind::CardOf(kind) = kind { kind.into() } else { Types::EMPTY }, |f| f.types);
        (Naming::Card(face.map_or("", |face| face.name).into()), types)
    }

    pub(crate) fn naming_text(&self, naming: &Naming) -> String {
        self.chosen(naming).to_string()
    }

    pub(crate) fn chosen(&self, naming: &Naming) -> Chosen {
        match *naming {
            Naming::Color(color) => Chosen::Color(color),
            Naming::Subtype(subtype) => Chosen::Subtype(subtype),
            Naming::Type(kind) => Chosen::Type(kind),
            Naming::Card(ref name) => Chosen::Card(name.to_string().into()),
            Naming::Word(word) => Chosen::Word(word.into()),
            Naming::Counter(kind) => Chosen::Word(kind.to_string().into()),
            Naming::Colors(colors) => {
                Chosen::Word(colors.iter().map(Word::name).collect::<Vec<_>>().join(" and ").into())
            }
            Naming::Player(player) => Chosen::Player(self.names[player.index()].clone().into()),
        }
    }
}

fn nameable_words() -> impl Iterator<Item = &'static str> {
    Color::all().map(Word::name).chain(Type::all().map(Word::name)).chain(Subtype::all().map(Word::name))
}

fn fits_card(kind: NameKind, types: Types) -> bool {
    match kind {
        NameKind::Card => true,
        NameKind::NonbasicLandCard => types.contains(Type::Land) && !types.contains(Type::Basic),
        NameKind::CardOf(wanted) => types.contains(wanted),
        NameKind::CardNotOf(unwanted) => !types.contains(unwanted),
        NameKind::CardOfNeither(one, other) => !types.contains(one) && !types.contains(other),
        _ => false,
    }
}

/// What one of the words that an instruction offers stands for.
pub(crate) fn word_naming(word: &'static str) -> Naming {
    let land_type = || read_naming(NameKind::BasicLandType, word);
    Type::parse(word).map(Naming::Type).or_else(land_type).unwrap_or(Naming::Word(word))
}

/// Reads a color or type of the kind asked for (205.3e).
pub(crate) fn read_naming(kind: NameKind, text: &str) -> Option<Naming> {
    let subtype = |family: Subtypes| Subtype::parse(text.trim()).filter(|&s| family.contains(s)).map(Naming::Subtype);
    match kind {
        NameKind::Color => Color::parse(text.trim()).map(Naming::Color),
        NameKind::ColorBut(barred) => Color::parse(text.trim()).filter(|color| *color != barred).map(Naming::Color),
        NameKind::CreatureType => subtype(Subtypes::of(Type::Creature)),
        NameKind::BasicLandType => subtype(Subtypes::BASIC_LANDS),
        NameKind::LandType => subtype(Subtypes::of(Type::Land)),
        NameKind::CreatureTypeBut(barred) => subtype(Subtypes::of(Type::Creature) - barred.into()),
        NameKind::NonbasicLandType => subtype(Subtypes::of(Type::Land) - Subtypes::BASIC_LANDS),
        NameKind::CardType => Type::parse(text.trim()).filter(|&t| !Types::SUPERTYPES.contains(t)).map(Naming::Type),
        _ => None,
    }
}
