//! Special actions other than playing a land (116.2).

use smallvec::{SmallVec, smallvec};

use super::Budget;
use super::announcing::highest;
use super::costs::{Bill, Outlay, Price};
use crate::card::ReadDefinition;
use crate::interface::{Action, Ask, Cause, Description, ObjectId, PlayerId, SpecialAction, Transition, Way};
use crate::language::{AbilityKind, CastingCost, CastingKind, Cost, Door, KeywordAction, On, Rule, Select, Status};
use crate::query::Scope;
use crate::rules::events::{Arrival, How, Move, ProposedEvent};
use crate::rules::{At, Denied, Flow, Io, Why, is_legal, need};
use crate::state::{Casting, Context, Done, Expiry, Flags, Game, Happening, Note, Reads, Ref, SetAsideBy};
use crate::vocabulary::{Counter, Keyword, ManaCost, Type, Zone};

/// What a special action costs, and the ability that allows it.
type Terms = (Price, Option<(Way, &'static CastingCost)>);

type Choices = SmallVec<[Terms; 1]>;

/// 702.37b: whether paying for it puts a counter on the permanent.
fn is_megamorph(allowed_by: Option<(Way, &CastingCost)>) -> bool {
    allowed_by.is_some_and(|(way, _)| way == Way::Keyword(Keyword::Megamorph))
}

fn come_to_the_same((one, by_one): &Terms, (other, by_other): &Terms) -> bool {
    one.mana == other.mana && one.parts == other.parts && is_megamorph(*by_one) == is_megamorph(*by_other)
}

/// The least X for which an action can be taken.
fn least_x(action: SpecialAction) -> u32 {
    (action == SpecialAction::Suspend).into()
}

fn door_of(action: SpecialAction) -> Option<Door> {
    match action {
        SpecialAction::UnlockLeft => Some(Door::Left),
        SpecialAction::UnlockRight => Some(Door::Right),
        SpecialAction::TurnFaceUp
        | SpecialAction::Plot
        | SpecialAction::Foretell
        | SpecialAction::Suspend
        | SpecialAction::EndEffect
        | SpecialAction::Companion => None,
    }
}

impl Game {
    /// Each way to take the action. There is at least one.
    fn special_terms(&self, player: PlayerId, id: ObjectId, action: SpecialAction) -> Result<Choices, Denied> {
        if action != SpecialAction::EndEffect {
            need(self[id].controller == player, Why::from(Cause::NotTheirs { action }).with(player))?;
        }
        let mut ways = match action {
            SpecialAction::TurnFaceUp => self.unmasking_terms(player, id)?,
            _ => smallvec![self.printed_terms(player, id, action)?],
        };
        for (rule, scope) in self.rules() {
            if let Rule::SpecialCostsLess(who, eased, less) = rule
                && *eased == action
                && scope.player_matches(who, player)
            {
                for (price, _) in &mut ways {
                    price.mana.generic = price.mana.generic.saturating_sub((*less).into());
                }
            }
        }
        Ok(ways)
    }

    /// 701.40c: the player picks among the ways that they can pay for, if those differ.
    fn choose_terms(&self, io: Io, player: PlayerId, id: ObjectId, action: SpecialAction) -> Flow<Terms> {
        let at = At(player, Some(id.into()));
        let mut ways = self.special_terms(player, id, action).map_err(|why| self.halt(at, why))?;
        if ways.len() == 1 {
            return Ok(ways.remove(0));
        }
        let mut open: Vec<(u8, &Terms)> = Vec::new();
        for (place, way) in (0..).zip(&ways) {
            let is_new = open.iter().all(|(_, other)| !come_to_the_same(way, other));
            if is_new && is_legal(self.affords_special(player, id, action, &way.0))? {
                open.push((place, way));
            }
        }
        let name = |(_, allowed_by): &Terms| {
            let cost = allowed_by.map_or("mana".into(), |(way, _)| way.to_string());
            Description::Words(format!("pay its {cost} cost").into())
        };
        let place = match open[..] {
            [] => 0,
            [(only, _)] => only.into(),
            _ => self.pick_option(io, at, open.iter().map(|&(place, way)| (place, name(way))).collect())?,
        };
        Ok(ways.swap_remove(place))
    }

    /// 702.143a.
    fn is_time_to_foretell(&self, player: PlayerId, card: Ref) -> bool {
        let event = Happening::new(On::Performs(KeywordAction::Foretell), player, card);
        self.is_active(player)
            || self.rules().any(|(rule, scope)| matches!(rule, Rule::AsThoughFlash(on) if scope.sees(on, &event)))
    }

    fn printed_terms(&self, player: PlayerId, id: ObjectId, action: SpecialAction) -> Result<Terms, Denied> {
        let card = self.refer(id);
        if action == SpecialAction::EndEffect {
            return Ok((Price::of(self.effect_to_end(player, id).ok_or(Cause::NoEffectToEnd)?.1), None));
        }
        if action == SpecialAction::Companion {
            need(self.is_waiting_companion(id), Cause::NotCompanion)?;
            need(self.is_sorcery_time(player), Cause::CompanionTiming { now: self.untimely(player) })?;
            return Ok((Price { mana: ManaCost::generic(3), ..Price::default() }, None));
        }
        if let Some(door) = door_of(action) {
            return Ok((self.unlock_cost(player, id, door)?, None));
        }
        need(self[id].zone == Some(Zone::Hand), Cause::NotInHand { action })?;
        let face = self[id].card.0.at_rest();
        let found = self.casting_costs(card, face).find(|(_, cost)| {
            matches!(
                (action, cost.kind),
                (SpecialAction::Plot, CastingKind::Plot)
                    | (SpecialAction::Foretell, CastingKind::Foretell)
                    | (SpecialAction::Suspend, CastingKind::Suspend(_) | CastingKind::SuspendX)
            )
        });
        let (way, cost) = found.ok_or(Cause::NoSuchKeyword { action })?;
        match action {
            SpecialAction::Foretell => need(self.is_time_to_foretell(player, card), Cause::ForetellTiming)?,
            SpecialAction::Suspend => self.could_begin_casting(player, card)?,
            _ => need(self.is_sorcery_time(player), Cause::PlotTiming { now: self.untimely(player) })?,
        }
        let foretelling = Price { mana: ManaCost::generic(2), ..Price::default() };
        Ok((if action == SpecialAction::Foretell { foretelling } else { Price::of(&cost.cost) }, Some((way, cost))))
    }

    /// 702.37e, 701.40b: its morph cost, if it would have one face up, and the mana cost of a manifested creature card.
    fn unmasking_terms(&self, player: PlayerId, id: ObjectId) -> Result<Choices, Denied> {
        need(self[id].on_battlefield() && self[id].is(Flags::FACE_DOWN), Cause::NotFaceDown)?;
        self.need_unbanned(&Happening::new(On::TurnedFaceUp, player, self.refer(id)), Cause::TurningForbidden)?;
        let mut trial;
        let shown = self[id].card.0.as_permanent(self[id].face);
        let mut face_up = shown;
        if !self.index.reach.is_empty() || self[id].derived.is_some() || self[id].blueprint.is_some() {
            trial = self.sketch();
            trial.set_face_up(id, shown);
            trial.apply_layers();
            face_up = trial.chars(id);
        }
        let by_keyword = face_up.abilities().filter_map(|held| match &held.ability.kind {
            AbilityKind::Casting(cost) if cost.kind == CastingKind::FaceDown => {
                Some((Price::of(&cost.cost), held.ability.keyword.map(|keyword| (Way::Keyword(keyword), &**cost))))
            }
            _ => None,
        });
        let printed = self[id].card.0.face(0);
        let is_manifested =
            printed.is(Type::Creature) && self.notes_on(self.refer(id)).any(|note| *note == Note::Manifested);
        let by_mana = printed
            .cost
            .filter(|_| is_manifested)
            .map(|cost| (Price { mana: ManaCost { x: 0, ..cost.clone() }, ..Price::default() }, None));
        let ways: Choices = by_keyword.chain(by_mana).collect();
        need(!ways.is_empty(), Cause::NoWayToTurnFaceUp)?;
        Ok(ways)
    }

    fn affords_special(
        &self,
        player: PlayerId,
        id: ObjectId,
        action: SpecialAction,
        price: &Price,
    ) -> Result<(), Denied> {
        let scope = Scope { x: least_x(action), ..self.scope_of(Some(self.refer(id)), player) };
        scope.can_pay(&Bill::new(price, &scope, Outlay::Special(action)))?;
        Ok(())
    }

    pub(crate) fn can_take_special(&self, player: PlayerId, id: ObjectId, action: SpecialAction) -> Result<(), Denied> {
        let ways = self.special_terms(player, id, action)?;
        for (price, _) in &ways[1..] {
            if is_legal(self.affords_special(player, id, action, price))? {
                return Ok(());
            }
        }
        self.affords_special(player, id, action, &ways[0].0)
    }

    /// Why it cannot be paid for, if that is all that is wrong with it.
    pub(super) fn explain_special(&self, player: PlayerId, id: ObjectId, action: SpecialAction) -> Option<Why> {
        let scope = Scope { x: least_x(action), ..self.scope_of(Some(self.refer(id)), player) };
        let (price, _) = self.special_terms(player, id, action).ok()?.pop()?;
        scope.explain_bill(&Bill::new(&price, &scope, Outlay::Special(action)))
    }

    pub(crate) fn list_specials(&self, card: ObjectId, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let player = budget.player;
        if self[card].zone == Some(Zone::Hand)
            && !self.chars(card).has(Keyword::Suspend)
            && !self.is_time_to_foretell(player, self.refer(card))
        {
            return;
        }
        let keywords = self.chars(card).keywords;
        let is_offered = |action: &&SpecialAction| match action {
            SpecialAction::TurnFaceUp => self[card].is(Flags::FACE_DOWN),
            SpecialAction::Plot => keywords.contains(Keyword::Plot) && self.is_sorcery_time(player),
            SpecialAction::EndEffect => false,
            SpecialAction::Foretell => keywords.contains(Keyword::Foretell),
            SpecialAction::Suspend => keywords.contains(Keyword::Suspend),
            SpecialAction::Companion => self.is_waiting_companion(card) && self.is_sorcery_time(player),
            SpecialAction::UnlockLeft | SpecialAction::UnlockRight => self.chars(card).room().is_some(),
        };
        let offered = SpecialAction::ALL.iter().filter(is_offered);
        let legal = offered.filter(|&&action| budget.admits(self.can_take_special(player, card, action)));
        actions.extend(legal.map(|&action| Action::Special { card, action }));
    }

    pub(super) fn take_special(&mut self, io: Io, player: PlayerId, id: ObjectId, action: SpecialAction) -> Flow {
        let (price, allowed_by) = self.choose_terms(io, player, id, action)?;
        let card = self.refer(id);
        let mut cx = Context::new(Some(card), player);
        // 107.3d. The permanent's abilities then use the same X (702.37f).
        if price.has_x() {
            let scope = |x| Scope { x, ..self.scope(&cx) };
            let min = least_x(action);
            let max =
                highest(min, |x| is_legal(scope(x).can_pay(&Bill::new(&price, &scope(x), Outlay::Special(action)))))?;
            cx.x = Some(self.number(io, cx.at(player), Ask::X { min, max }, (min, max), min)?);
        }
        if cx.x.is_some() && action == SpecialAction::TurnFaceUp {
            let casting = Casting { x: cx.x, ..self.casting_of(card).cloned().unwrap_or_default() };
            self.add_note(card, Note::Cast(casting));
        }
        let bill = Bill::new(&price, &self.scope(&cx), Outlay::Special(action));
        self.pay(io, &mut cx, &bill)?;
        if action == SpecialAction::EndEffect {
            self.effect_to_end(player, id).into_iter().for_each(|(timestamp, _)| self.end_effect(timestamp));
            return self.publish(io, &mut []);
        }
        if action == SpecialAction::Companion {
            return self.perform_one(io, Move::new(card, Zone::Hand, How::Put, player), None).map(drop);
        }
        if let Some(door) = door_of(action) {
            return self.designate_permanent(io, card, Status::Unlocked(door), &Context::new(None, player));
        }
        let mut arrival = Arrival::new(player);
        match allowed_by.map(|(way, cost)| (way, cost.kind)) {
            Some((_, CastingKind::SuspendX)) => arrival.add_counters(Counter::TIME, cx.x.unwrap_or(0)),
            Some((_, CastingKind::Suspend(time))) => arrival.add_counters(Counter::TIME, time.into()),
            Some((Way::Keyword(keyword), CastingKind::Plot | CastingKind::Foretell)) => {
                arrival.notes.push(Note::SetAside(SetAsideBy::Keyword(keyword), self.turn.number, player));
                arrival.face_down = (keyword == Keyword::Foretell).then_some(self[id].base);
                let is_printed = |cost: &CastingCost| {
                    self[id]
                        .base
                        .printed()
                        .iter()
                        .any(|it| matches!(&it.kind, AbilityKind::Casting(own) if **own == *cost))
                };
                let granted = allowed_by.filter(|(_, cost)| keyword == Keyword::Foretell && !is_printed(cost));
                arrival.notes.extend(granted.map(|(_, cost)| Note::ForetoldFor(&cost.cost)));
            }
            _ => {
                if is_megamorph(allowed_by) {
                    self.perform_one(
                        io,
                        ProposedEvent::PutCounters { on: card.into(), kind: Counter::PLUS_ONE, amount: 1, by: player },
                        Some(card),
                    )?;
                }
                return self.turn_face_up(io, &[card], None).map(drop);
            }
        }
        self.perform_one(
            io,
            Move { arrival: Some(Box::new(arrival)), ..Move::new(card, Zone::Exile, How::Put, player) },
            Some(card),
        )?;
        if action == SpecialAction::Foretell {
            self.happen(io, Happening::new(On::Performs(KeywordAction::Foretell), player, card))?;
        }
        Ok(())
    }

    /// 702.143d, 702.170c: cards in exile become foretold or plotted.
    pub(crate) fn set_aside(&mut self, io: Io, cx: &Context, what: &Select, way: &'static CastingCost) -> Flow<Done> {
        let mut cards = self.scope(cx).objects(what);
        cards.retain(|card| self[card.id].zone == Some(Zone::Exile));
        let (keyword, how) = match way.kind {
            CastingKind::Plot => (Keyword::Plot, Transition::BecomesPlotted),
            _ => (Keyword::Foretell, Transition::BecomesForetold),
        };
        for &card in &cards {
            self.index.has_set_aside = true;
            self.add_note(card, Note::SetAside(SetAsideBy::Keyword(keyword), self.turn.number, self[card.id].owner));
            if keyword == Keyword::Foretell {
                self.add_note(card, Note::ForetoldFor(&way.cost));
            }
            self.report_change(cx.this, card.into(), how.clone());
        }
        self.publish(io, &mut []).map(|()| Done::objects(cards))
    }

    /// 116.2c: the timestamp of an object's effect that the player may pay to end, and the cost.
    fn effect_to_end(&self, player: PlayerId, id: ObjectId) -> Option<(u32, &'static Cost)> {
        let is_theirs = |cx: &Context| cx.you == player && cx.this == Some(self.refer(id)) && self[id].on_battlefield();
        self.lasting.iter().find_map(|it| match it.expiry {
            Expiry::Paid(cost) if is_theirs(&it.context) => Some((it.timestamp, cost)),
            _ => None,
        })
    }

    #[cold]
    pub(super) fn list_endings(&self, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (player, action) = (budget.player, SpecialAction::EndEffect);
        self.note_read(Reads::STATE);
        let is_legal = |card: &&ObjectId| {
            self.effect_to_end(player, **card).is_some() && budget.admits(self.can_take_special(player, **card, action))
        };
        actions.extend(self.battlefield.iter().filter(is_legal).map(|&card| Action::Special { card, action }));
    }
}
