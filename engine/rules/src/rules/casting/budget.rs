//! What is the same for all of a player's actions, and settles most of them without a search through their choices.

use std::cell::{Cell, OnceCell};
use std::mem::replace;

use super::Activation;
use super::announcing::{Announcement, Fixed};
use super::costs::{Bill, Doing, Outlay};
use crate::card::{ByTiming, Characteristics, Has};
use crate::interface::{PlayerId, Way};
use crate::language::{
    Body, CastingKind, Condition, CostPart, Effect, Filter, On, Quantity, Rule, Select, Target, Value,
};
use crate::limits::Limit;
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::mana::{Reserved, Wallet};
use crate::rules::{Denied, decided};
use crate::state::{Flags, Game, Object, PROPOSED_ABILITY, Reads, Ref};
use crate::vocabulary::{Keyword, ManaCost, Type, Zone};

pub(crate) struct Budget<'a> {
    game: &'a Game,
    pub(super) player: PlayerId,
    wallet: OnceCell<Option<Wallet>>,
    pub(super) is_sorcery_time: bool,
    /// Some effect lets spells be cast sooner or for less than their text says, or depends on what is in a hand.
    pub(super) is_bent: bool,
    /// Nothing is to be settled at a glance.
    pub(super) is_thorough: bool,
    /// The limit that kept an action from being decided.
    undecided: Cell<Option<Limit>>,
}

impl<'a> Budget<'a> {
    #[inline(always)]
    pub fn new(game: &'a Game, player: PlayerId) -> Self {
        let (index, is_sorcery_time) = (&game.index, game.is_sorcery_time(player));
        let bends = |(rule, _): (&Rule, _)| {
            matches!(
                rule,
                Rule::AsThoughFlash(_)
                    | Rule::CostsLess(..)
                    | Rule::CostsLessDownTo { .. }
                    | Rule::PaysLifeFor(..)
                    | Rule::Alternative(_)
            )
        };
        let is_thorough = !game.takes_shortcuts();
        let is_bent = is_thorough
            || index.reach.contains(Zone::Stack)
            || index.reads.contains(Reads::HANDS)
            || index.permissions.changes_costs
            || index.ever_has.contains(Has::SPLICE)
            || (index.bends_casting && game.rules().any(bends));
        Self {
            game,
            player,
            wallet: OnceCell::new(),
            is_sorcery_time,
            is_bent,
            is_thorough,
            undecided: Cell::new(None),
        }
    }

    /// One that leaves every action to the full checks.
    pub(super) fn thorough(game: &'a Game, player: PlayerId) -> Self {
        Self { is_bent: true, is_thorough: true, ..Self::new(game, player) }
    }

    /// Whether an action goes on the list. One that is undecided spoils the list, as [`Budget::all_decided`] tells.
    #[inline]
    pub(super) fn admits<T>(&self, checked: Result<T, impl Into<Denied>>) -> bool {
        self.admitted(checked).is_some()
    }

    /// What a check gave, if [`Budget::admits`] it.
    #[inline]
    pub(super) fn admitted<T>(&self, checked: Result<T, impl Into<Denied>>) -> Option<T> {
        decided(checked).inspect_err(|&limit| self.undecided.set(Some(limit))).ok()?.ok()
    }

    /// A list that was made with this budget holds only if this succeeds.
    #[inline]
    pub fn all_decided(&self) -> Result<(), Limit> {
        self.undecided.get().map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn wallet(&self) -> Option<&Wallet> {
        self.wallet.get().unwrap_or_else(|| self.count_mana()).as_ref()
    }

    #[inline(never)]
    fn count_mana(&self) -> &Option<Wallet> {
        let wallet = self.game.wallet(self.player, &Reserved::default());
        self.wallet.get_or_init(|| wallet)
    }

    #[inline(always)]
    fn has(&self, mana: u32) -> bool {
        mana == 0 || self.wallet().is_none_or(|wallet| mana <= wallet.total)
    }

    /// It is false only if nothing can be done with a card, for lack of mana or because it is not the time.
    #[inline(always)]
    pub(super) fn reaches(&self, card: &Object, least: ByTiming) -> bool {
        self.is_bent || card.derived.is_some() || least.mana(self.is_sorcery_time).is_some_and(|mana| self.has(mana))
    }

    /// It is false only if the cost certainly cannot be paid.
    #[inline]
    pub(super) fn covers(&self, cost: &ManaCost) -> bool {
        self.is_bent || self.has(cost.least())
    }

    #[inline]
    pub(super) fn covers_parts(&self, cost: &[CostPart]) -> bool {
        cost.iter().all(|part| if let CostPart::Mana(mana) = part { self.covers(mana) } else { true })
    }

    /// Whether the player may play the card as from their hand, and on no other ground.
    #[inline(always)]
    pub(super) fn has_at_hand(&self, card: Ref) -> bool {
        let (index, object) = (&self.game.index, &self.game[card.id]);
        match object.zone {
            Some(Zone::Hand) => object.owner == self.player && !index.permissions.zones.contains(Zone::Hand),
            _ => !index.has_set_aside && index.permissions.outright.contains(&(card, self.player)),
        }
    }

    /// Whether a face can be cast, if the card is at hand and has just one price and at most one target.
    #[inline(always)]
    pub(super) fn allows_casting(&self, card: Ref, face: &Characteristics) -> Option<bool> {
        let (game, is_plain) = (self.game, self.is_plain(card, face, Has::OWN_CASTING));
        let cost = face.cost.filter(|cost| is_plain && cost.x == 0)?;
        let target = only_target(face.spell)?;
        let has_target = |filter| game.scope_of(Some(card), self.player).has_target(card.into(), filter);
        Some(
            self.is_time_for(face)
                && self.wallet()?.pays(cost)?
                && game.check_split_second().is_ok()
                && target.is_none_or(has_target),
        )
    }

    /// Whether a face with no targets and one optional cost of mana, such as kicker, can be cast without and with it.
    #[inline(always)]
    pub(super) fn allows_with_extra(&self, card: Ref, face: &'static Characteristics) -> Option<(bool, Option<Way>)> {
        let others = Has::ALTERNATIVE_COST | Has::OWN_RULE;
        if !face.roles.has.contains(Has::OPTIONAL_COST) || face.spell.is_some() || !self.is_plain(card, face, others) {
            return None;
        }
        let mut costs = self.game.casting_costs(card, face);
        let (Some((way, extra)), None) = (costs.next(), costs.next()) else { return None };
        let (CastingKind::Optional, [CostPart::Mana(mana)], Condition::Always) =
            (extra.kind, &extra.cost[..], &extra.condition)
        else {
            return None;
        };
        let (cost, wallet) = (face.cost.filter(|cost| cost.x == 0 && mana.x == 0)?, self.wallet()?);
        let is_legal = self.is_time_for(face) && wallet.pays(cost)? && self.game.check_split_second().is_ok();
        let pips = cost.pips.iter().chain(&mana.pips).copied();
        let both = || ManaCost { generic: cost.generic.saturating_add(mana.generic), pips: pips.collect(), x: 0 };
        let is_within_reach = is_legal && cost.least().saturating_add(mana.least()) <= wallet.total;
        Some((is_legal, (is_within_reach && wallet.pays(&both())?).then_some(way)))
    }

    /// Whether the card is at hand, and nothing changes how it is cast unless its own text does in another way than these.
    #[inline(always)]
    fn is_plain(&self, card: Ref, face: &Characteristics, ways: Has) -> bool {
        self.has_at_hand(card)
            && std::ptr::eq(self.game[card.id].base, face)
            && !face.roles.has.intersects(ways | Has::MODIFIER)
            && !face.may_cost_less()
            && (face.is_permanent() || !face.is(Type::Legendary))
            && !self.game.index.bends_casting
    }

    #[inline(always)]
    fn is_time_for(&self, face: &Characteristics) -> bool {
        self.is_sorcery_time || face.is(Type::Instant) || face.has(Keyword::Flash)
    }

    /// Whether a permanent's ability can be paid for and aimed, if no part of its cost can get in the way of another.
    #[inline(always)]
    pub(super) fn allows_activating(&self, activation: &Activation) -> Option<bool> {
        let (game, Activation { source, ability, .. }) = (self.game, *activation);
        if self.is_thorough || game.index.bends_casting || ability.discount.is_some() || !game.is_permanent(source) {
            return None;
        }
        let (target, scope) = (only_target(Some(&ability.body))?, activation.scope(game));
        let (mut has_mana, mut has_discard) = (false, false);
        for part in &ability.cost {
            let is_payable = match part {
                CostPart::Mana(mana) if mana.x == 0 && !replace(&mut has_mana, true) => self.wallet()?.pays(mana)?,
                CostPart::Tap if !game.chars(source.id).makes_mana() => {
                    !game[source.id].is(Flags::TAPPED) && !game.is_too_new_to_tap(source.id)
                }
                CostPart::Do(Effect::Sacrifice(Select::This)) => Verb::Sacrifice.allows(&scope, source.into()),
                CostPart::Do(effect @ Effect::Discard(Select::Chosen(choice)))
                    if matches!(choice.count, Quantity::Exactly(Value::N(_)))
                        && !choice.from.has_x()
                        && !replace(&mut has_discard, true) =>
                {
                    scope.can_do(effect, Doing::AsCost)
                }
                _ => return None,
            };
            if !is_payable {
                return Some(false);
            }
        }
        Some(target.is_none_or(|filter| scope.has_target(PROPOSED_ABILITY, filter)))
    }

    /// Whether there is a legal way to make all the choices for a spell or ability, and to pay for it.
    #[inline(always)]
    pub(super) fn allows(&self, announcement: &Announcement<'_>) -> bool {
        self.glance(announcement).unwrap_or_else(|| self.admits(announcement.complete(Fixed::default())))
    }

    /// With one mode, at most one target and a fixed price, the target and the payment have nothing to do with each
    /// other.
    #[inline(always)]
    fn glance(&self, announcement: &Announcement<'_>) -> Option<bool> {
        let (scope, (price, event)) =
            (Scope { ghost: announcement.ghost.as_ref(), ..announcement.scope }, announcement.price.as_ref()?);
        if self.is_thorough || !announcement.is_priced_as_it_stands() || price.has_x() {
            return None;
        }
        let target = only_target(announcement.body)?;
        let source = scope.this?;
        let outlay = if matches!(event.on, On::Casts) { Outlay::Cast(source) } else { Outlay::Activate(source) };
        let counted = match price.parts[..] {
            _ if price.is_unpayable || price.spendable != crate::language::Spendable::AsPrinted => None,
            [] if !scope.is_helped(outlay) => self.wallet().and_then(|wallet| wallet.pays(&price.mana)),
            [CostPart::Do(effect)] if price.mana.is_zero() => Some(scope.can_do(effect, Doing::AsCost)),
            _ => None,
        };
        let is_paid = counted.unwrap_or_else(|| self.admits(scope.can_pay(&Bill::new(price, &scope, outlay))));
        Some(is_paid && target.is_none_or(|filter| scope.has_target(announcement.id, filter)))
    }
}

/// The filter of a body's one target, if it has any. There is none at all if it calls for any further choice.
#[inline(always)]
fn only_target(body: Option<&Body>) -> Option<Option<&Filter>> {
    let Some(body) = body else { return Some(None) };
    match &body.modes[0].targets[..] {
        _ if body.choose.is_some() || body.appended > 0 => None,
        [] => Some(None),
        [Target { filter, count: Quantity::Exactly(Value::N(1)), divide: None, .. }] => Some(Some(filter)),
        _ => None,
    }
}
