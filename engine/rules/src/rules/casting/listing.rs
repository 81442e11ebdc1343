//! Listing a player's legal actions.

use smallvec::{SmallVec, smallvec};

use super::bases::Basis;
use super::{Budget, Offered, Purse};
use crate::card::{BOTH_HALVES, ByTiming, Characteristics, Has, Layout, LeastMana, ReadDefinition};
use crate::interface::{Action, ObjectId, PlayerId, Way};
use crate::language::{CastingKind, On};
use crate::limits::{Limit, REPEATS_OFFERED};
use crate::state::{Flags, Game, Nature, Reads, Ref, Ways};
use crate::vocabulary::{Keyword, Type, Zone};

static NO_EXTRAS: [Ways; 1] = [Ways::new_const()];

/// Which mana cost a spell is cast for, before any alternative cost.
#[derive(Clone, Copy, PartialEq)]
enum Pricing {
    /// The printed one, which nothing can lower.
    AsPrinted,
    /// The printed one, but something may lower it.
    Variable,
    /// 718.3.
    Prototyped,
}

impl Game {
    /// Everything but passing, mana abilities and conceding, in the order hand, other zones, battlefield.
    pub(crate) fn list_actions(&self, player: PlayerId, actions: &mut Vec<Action>) -> Result<(), Limit> {
        self.list_with(player, &Purse::default(), actions)
    }

    /// The same with a purse that may have been counted already.
    #[inline(always)]
    pub(crate) fn list_with(&self, player: PlayerId, purse: &Purse, actions: &mut Vec<Action>) -> Result<(), Limit> {
        self.list_within(&Budget::new(self, player, purse), actions)
    }

    /// The legal actions, found with none of the shortcuts that [`Game::list_actions`] takes.
    #[inline(never)]
    pub(crate) fn every_legal_action(&self, player: PlayerId) -> Result<Vec<Action>, Limit> {
        let mut actions = vec![Action::Pass];
        self.list_within(&Budget::thorough(self, player, &Purse::default()), &mut actions).map(|()| actions)
    }

    #[inline(always)]
    fn list_within(&self, budget: &Budget<'_>, actions: &mut Vec<Action>) -> Result<(), Limit> {
        let (index, player, seat) = (&self.index, budget.player, self.seat(budget.player));
        let is_far = index.permissions.holders.has(player) || budget.is_thorough;
        let is_special =
            |zone| index.has_altered_cards || budget.is_thorough || (is_far && index.permissions.zones.contains(zone));
        if self.progress.may_end_effects {
            self.list_endings(budget, actions);
        }
        if is_special(Zone::Hand) {
            self.list_with_care(&seat.hand, |least| least.in_hand, budget, actions);
        } else {
            for &id in &seat.hand {
                if budget.reaches_printed(self[id].least_mana.in_hand) {
                    self.list_all(id, budget, actions);
                }
            }
        }
        if is_special(Zone::Graveyard) {
            self.note_read(Reads::of_zone(Zone::Graveyard));
            self.list_with_care(&seat.graveyard, |least| least.in_graveyard, budget, actions);
        } else if index.ever_activates.contains(Zone::Graveyard) || index.ever_has.contains(Has::CASTS_ELSEWHERE) {
            for &id in &seat.graveyard {
                if budget.reaches_printed(self[id].least_mana.in_graveyard) {
                    self.list_for(id, self.chars(id).roles.has.contains(Has::CASTS_ELSEWHERE), budget, actions);
                }
            }
        }
        if index.has_set_aside
            || index.ever_activates.contains(Zone::Exile)
            || (is_far && index.permissions.zones.contains(Zone::Exile))
            || budget.is_thorough
        {
            self.list_in_exile(budget, actions);
        }
        for &id in self.command.iter().filter(|&&id| self[id].owner == player || is_far) {
            let is_playable = self[id].is(Flags::COMMANDER)
                && (budget.reaches(id, self[id].least_mana.in_hand) || budget.reaches_by_permission(id));
            self.list_for(id, is_playable, budget, actions);
        }
        if seat.companion.is_some() || is_far {
            self.list_far_away(budget, actions);
        }
        for actor in &index.actors {
            if actor.is_shared {
                self.note_read(Reads::STATE);
            }
            if (actor.controller == player || actor.is_shared) && budget.reaches_actor(actor) {
                self.list_abilities(actor.id, budget, actions);
            }
        }
        budget.all_decided()
    }

    /// Lists what can be done with cards that effects may have changed, or given permission to play.
    #[inline(never)]
    fn list_with_care(
        &self,
        cards: &[ObjectId],
        here: fn(LeastMana) -> ByTiming,
        budget: &Budget<'_>,
        actions: &mut Vec<Action>,
    ) {
        for &id in cards {
            if budget.reaches(id, here(self[id].least_mana)) || budget.reaches_by_permission(id) {
                self.list_all(id, budget, actions);
            }
        }
    }

    #[inline(never)]
    fn list_in_exile(&self, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (index, permissions) = (&self.index, &self.index.permissions);
        let set_aside =
            if index.has_set_aside || budget.is_thorough { self.cards_set_aside() } else { SmallVec::new() };
        if !set_aside.is_empty() {
            // Its turn may come, or the permanent that has prepared it may go.
            self.note_read(Reads::TURN | Reads::PERMANENTS);
        }
        let has_abilities = index.ever_activates.contains(Zone::Exile) || budget.is_thorough;
        let is_whole = has_abilities || !set_aside.is_empty() || permissions.whole_zones.contains(Zone::Exile);
        let cards = if is_whole { &self.exile[..] } else { &permissions.cards };
        for &id in cards.iter().filter(|&&id| self[id].zone == Some(Zone::Exile)) {
            if budget.reaches_by_permission(id) || (set_aside.contains(&id) && budget.is_time_for_any(id)) {
                self.list_all(id, budget, actions);
            } else if has_abilities {
                self.list_abilities(id, budget, actions);
            }
        }
    }

    /// Lists what can be done with cards outside the game, on top of libraries and in the hands and graveyards of others.
    #[inline(never)]
    fn list_far_away(&self, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (player, permitted) = (budget.player, self.index.permissions.zones);
        let is_covered = permitted.contains(Zone::Outside);
        let companion = self.seat(player).companion;
        for &id in if is_covered { &self.outside[..] } else { companion.as_slice() } {
            if is_covered && self[id].owner == player {
                self.list_plays(player, id, None, budget, actions);
            }
            if self[id].owner == player && self.is_waiting_companion(id) {
                self.list_specials(id, budget, actions);
            }
        }
        if permitted.contains(Zone::Hand) {
            let hands = self.players_from(player).skip(1).flat_map(|other| &self.seat(other).hand);
            hands.for_each(|&id| self.list_plays(player, id, None, budget, actions));
        }
        let [in_libraries, in_graveyards] =
            [Zone::Library, Zone::Graveyard].map(|it| permitted.contains(it) || budget.is_thorough);
        self.note_read(if in_libraries { Reads::STATE } else { Reads::of_zones(permitted) });
        for other in self.players_from(player).take_while(|_| in_libraries || in_graveyards) {
            let permissions = &self.index.permissions;
            if other != player
                && !permissions.is_for_cards_of_others
                && permissions.cards.is_empty()
                && !budget.is_thorough
            {
                return;
            }
            let top = self.top(other, in_libraries.into()).map(|card| card.id);
            let buried = if in_graveyards && other != player { &self.seat(other).graveyard[..] } else { &[] };
            top.chain(buried.iter().copied())
                .filter(|&id| budget.reaches_by_permission(id))
                .for_each(|id| self.list_all(id, budget, actions));
        }
    }

    #[inline(always)]
    fn list_for(&self, id: ObjectId, is_playable: bool, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        if is_playable { self.list_all(id, budget, actions) } else { self.list_abilities(id, budget, actions) }
    }

    /// Lists the ways to play a card, and then what else can be done with it.
    #[inline(never)]
    fn list_all(&self, id: ObjectId, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        self.list_plays(budget.player, id, None, budget, actions);
        let roles = self.possible_roles(self.chars(id));
        if !(roles.activates - Zone::Battlefield.into()).is_empty() || roles.has.contains(Has::SPECIAL_ACTION) {
            self.list_abilities(id, budget, actions);
        }
    }

    /// Lists an object's activated abilities and special actions.
    #[inline(never)]
    fn list_abilities(&self, id: ObjectId, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (object, roles, player) = (&self[id], self.possible_roles(self.chars(id)), budget.player);
        let Some(zone) = object.zone else { return };
        // 114.4: an emblem's abilities work in the command zone as a permanent's do on the battlefield.
        let works_as_in = if object.nature == Nature::Emblem { Zone::Battlefield } else { zone };
        if roles.activates.contains(works_as_in)
            && (object.controller == player || roles.has.contains(Has::SHARED_ABILITY))
        {
            self.list_activations(id, budget, actions);
        }
        if (zone == Zone::Hand && roles.has.contains(Has::SPECIAL_ACTION))
            || (zone == Zone::Battlefield && (object.is(Flags::FACE_DOWN) || self.chars(id).room().is_some()))
        {
            self.list_specials(id, budget, actions);
        }
    }

    /// Lists every legal way to play a card.
    #[inline(always)]
    pub(crate) fn list_plays(
        &self,
        player: PlayerId,
        id: ObjectId,
        offer: Offered<'_>,
        budget: &Budget<'_>,
        actions: &mut Vec<Action>,
    ) {
        let (object, card) = (&self[id], self.refer(id));
        let is_ordinary = offer.is_none() && !budget.is_thorough && self.has_only_its_own_abilities(id);
        if object.base.has(Keyword::Fuse) && self.can_fuse(player, id) {
            self.list_casts((card, BOTH_HALVES), Pricing::Variable, offer, budget, actions);
        }
        for face in self.playable_faces(id) {
            let is_whole =
                object.card.0.faces.len() == 1 && !object.is(Flags::FACE_DOWN) && object.nature == Nature::Card;
            let chars = if is_whole { object.base } else { object.card.0.face(face) };
            if chars.is(Type::Land) {
                let is_at_hand = is_ordinary
                    && self.index.forbids & On::PlaysLand.kinds() == 0
                    && budget.has_at_hand(card)
                    && !chars.is(Type::Creature);
                let is_open = || {
                    if is_at_hand { budget.is_sorcery_time } else { self.plan_land(player, id, face, offer).is_ok() }
                };
                if self.has_land_drop(player) && is_open() {
                    actions.push(Action::PlayLand { card: id, face });
                }
                // A land can be cast only face down.
                if !self.offers(card, chars, Has::ALTERNATIVE_COST) {
                    continue;
                }
            }
            if let Some(is_legal) = is_ordinary.then(|| budget.allows_casting(card, chars)).flatten() {
                if is_legal {
                    actions.push(Action::Cast { card: id, face, with: Vec::new() });
                }
                continue;
            }
            if let Some((is_legal, extra)) = is_ordinary.then(|| budget.allows_with_extra(card, chars)).flatten() {
                for with in is_legal.then(Vec::new).into_iter().chain(extra.map(|way| vec![way])) {
                    actions.push(Action::Cast { card: id, face, with });
                }
                continue;
            }
            let pricing = if is_ordinary && !chars.may_cost_less() && !chars.roles.has.contains(Has::QUICKENS_AS_SPELL)
            {
                Pricing::AsPrinted
            } else {
                Pricing::Variable
            };
            self.list_casts((card, face), pricing, offer, budget, actions);
            if object.card.layout() == Layout::Prototype {
                self.list_casts((card, face), Pricing::Prototyped, offer, budget, actions);
            }
        }
    }

    #[inline(never)]
    fn list_casts(
        &self,
        (card, face): (Ref, u8),
        pricing: Pricing,
        offer: Offered<'_>,
        budget: &Budget<'_>,
        actions: &mut Vec<Action>,
    ) {
        let (chars, player) = (self[card.id].card.0.face(face), budget.player);
        let is_prototyped = pricing == Pricing::Prototyped;
        let bases = self.bases(player, card, face.max(is_prototyped.into()), offer);
        let first = actions.len();
        for basis in &bases {
            let is_covered = pricing != Pricing::AsPrinted
                || basis.is_discounted()
                || match basis.alternative {
                    Some((_, parts)) => basis.is_face_down() || budget.covers_parts(parts),
                    None => chars.cost.is_some_and(|cost| budget.covers(cost)),
                };
            if !is_covered {
                continue;
            }
            let has_extras = is_prototyped
                || self.offers(card, chars, Has::OPTIONAL_COST)
                || self.index.adds_ways_to_pay
                || self.may_splice(player);
            let combinations = has_extras.then(|| self.optional_costs(player, card, chars, basis, is_prototyped));
            for extras in combinations.as_deref().unwrap_or(&NO_EXTRAS) {
                let Ok(plan) = &self.plan_on(player, (card, face), basis, extras, offer) else { continue };
                let is_legal = match plan.awaits_splicing() {
                    true => budget.admits(self.can_cast(plan)),
                    false => budget.admitted(self.consider(plan, |it| budget.allows(it))) == Some(true),
                };
                if is_legal {
                    let face = if face == BOTH_HALVES { 0 } else { face };
                    let action = Action::Cast { card: card.id, face, with: plan.casting.ways.to_vec() };
                    if !actions[first..].contains(&action) {
                        actions.push(action);
                    }
                }
            }
        }
    }

    /// Whether the player holds a card with splice.
    #[inline]
    pub(super) fn may_splice(&self, player: PlayerId) -> bool {
        self.index.ever_has.contains(Has::SPLICE)
            && self.seat(player).hand.iter().any(|&id| self.chars(id).has(Keyword::Splice))
    }

    /// The combinations of optional costs to offer.
    #[inline(never)]
    fn optional_costs(
        &self,
        player: PlayerId,
        card: Ref,
        chars: &'static Characteristics,
        basis: &Basis,
        is_prototyped: bool,
    ) -> SmallVec<[Ways; 2]> {
        let mut combinations: SmallVec<[Ways; 2]> =
            smallvec![is_prototyped.then_some(Way::Keyword(Keyword::Prototype)).into_iter().collect()];

        let optional = self.all_casting_costs(player, card, chars).filter_map(|(way, cost)| match cost.kind {
            CastingKind::Optional => Some((way, 1)),
            CastingKind::Repeatable => Some((way, REPEATS_OFFERED)),
            _ => None,
        });
        let splice = self.may_splice(player).then_some((Way::Keyword(Keyword::Splice), 1));
        for (way, most) in optional.chain(splice).filter(|_| !basis.is_face_down()) {
            for (place, times) in (0..combinations.len()).flat_map(|place| (1..=most).map(move |times| (place, times)))
            {
                let more = combinations[place].iter().copied().chain(std::iter::repeat_n(way, times)).collect();
                if !combinations.contains(&more) {
                    combinations.push(more);
                }
            }
        }
        combinations
    }
}
