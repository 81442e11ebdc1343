//! Settling an action without a search through its choices, where its targets and its payment have nothing to do with
//! each other. Each of these gives no answer if it cannot tell.

use std::cell::Cell;
use std::mem::replace;

use super::announcing::{Announcement, Fixed};
use super::costs::{Outlay, Parts, acted_on, part_has_x};
use super::feasibility::Doing;
use super::{Activation, Budget};
use crate::card::{Characteristics, Has};
use crate::interface::Way;
use crate::language::{CastingKind, Condition, CostPart, Effect, Quantity, Select, Spendable, Value};
use crate::query::{Ghost, Scope};
use crate::rules::choosing::Verb;
use crate::rules::mana::Extra;
use crate::state::{Flags, Object, PROPOSED_ABILITY, Reads, Ref};
use crate::vocabulary::{Counter, Keyword, ManaCost, Type, Zone};

/// Whether an instruction in a cost can be judged apart from tapping permanents for mana and for {T}.
fn stands_alone(part: &CostPart, effect: &Effect, is_all: bool) -> bool {
    let Some((what, verb)) = acted_on(effect).filter(|_| !part_has_x(part)) else { return false };
    let is_plain = match what {
        Select::Chosen(choice) => !choice.from.has_x() && (is_all || (choice.is_by_count() && !choice.random)),
        _ => matches!(what, Select::This),
    };
    is_plain && (is_all || matches!(verb, Verb::Sacrifice | Verb::Discard | Verb::Move | Verb::Other))
}

impl Budget<'_> {
    /// Whether a face can be cast, if the card is at hand or a commander, and has just one price.
    #[inline(always)]
    pub(super) fn allows_casting(&self, card: Ref, face: &Characteristics) -> Option<bool> {
        let (game, object) = (self.game, &self.game[card.id]);
        let is_commander = || {
            object.zone == Some(Zone::Command)
                && object.is(Flags::COMMANDER)
                && object.owner == self.player
                && !game.index.permissions.zones.contains(Zone::Command)
        };
        let is_at_hand = self.has_at_hand(card);
        let is_plain = (is_at_hand || is_commander()) && self.is_plain(card, face, Has::COST_IN_HAND | Has::OWN_RULE);
        let cost = face.cost.filter(|_| is_plain)?;
        let taxed =
            || ManaCost { generic: cost.generic.saturating_add(game.tax_on(self.player, card.id)), ..cost.clone() };
        let pays = || if is_at_hand { self.wallet().pays(cost) } else { self.wallet().pays(&taxed()) };
        if !self.is_time_for(face) || game.check_split_second().is_err() || !pays()? {
            return Some(false);
        }
        // Protection may be from spells alone.
        let spell = Object { zone: Some(Zone::Stack), ..*object };
        let ghost = game.index.ever_has.contains(Has::PROTECTION).then(|| Ghost::new(card, &spell, face));
        let scope = Scope { ghost: ghost.as_ref(), ..game.scope_of(Some(card), self.player) };
        // A higher X may bring a target into range.
        scope.can_aim(card.into(), face.spell).filter(|&can| can || cost.x == 0 || !scope.could_x_aim(face.spell))
    }

    /// Whether a face with no targets and one optional cost of mana, such as kicker, can be cast without and with it.
    #[inline(always)]
    pub(super) fn allows_with_extra(&self, card: Ref, face: &'static Characteristics) -> Option<(bool, Option<Way>)> {
        let is_plain = || self.has_at_hand(card) && self.is_plain(card, face, Has::ALTERNATIVE_COST | Has::OWN_RULE);
        if !face.roles.has.contains(Has::OPTIONAL_COST)
            || face.spell.is_some()
            || face.has(Keyword::Assist)
            || !is_plain()
        {
            return None;
        }
        let mut costs = self.game.casting_costs(card, face);
        let (Some((way, extra)), None) = (costs.next(), costs.next()) else { return None };
        let (CastingKind::Optional, [CostPart::Mana(mana)], Condition::Always) =
            (extra.kind, &extra.cost[..], &extra.condition)
        else {
            return None;
        };
        let (cost, wallet) = (face.cost?, self.wallet());
        let is_legal = self.is_time_for(face) && wallet.pays(cost)? && self.game.check_split_second().is_ok();
        let pips = cost.pips.iter().chain(&mana.pips).copied();
        let both = || ManaCost { generic: cost.generic.saturating_add(mana.generic), pips: pips.collect(), x: 0 };
        let is_within_reach = is_legal && u64::from(cost.least()) + u64::from(mana.least()) <= wallet.most;
        Some((is_legal, (is_within_reach && wallet.pays(&both())?).then_some(way)))
    }

    /// Whether nothing changes how a card is cast, unless its own text does in another way than these.
    #[inline(always)]
    fn is_plain(&self, card: Ref, face: &Characteristics, ways: Has) -> bool {
        self.spells.is_as_printed
            && !face.roles.has.intersects(ways | Has::CHANGES_AS_SPELL)
            && !face.may_cost_less()
            && (face.is_permanent() || !face.is(Type::Legendary))
            && (face.spell.is_none()
                || (std::ptr::eq(self.game[card.id].base, face) && !self.game.may_splice(self.player)))
    }

    #[inline(always)]
    fn is_time_for(&self, face: &Characteristics) -> bool {
        self.is_sorcery_time || face.is(Type::Instant) || face.has(Keyword::Flash)
    }

    /// Whether an ability can be paid for and aimed, if no part of its cost can get in the way of another.
    #[inline(always)]
    pub(super) fn allows_activating(&self, activation: &Activation) -> Option<bool> {
        let ability = activation.ability;
        if !self.abilities.is_as_printed || ability.discount.is_some() || ability.least_x > 0 {
            return None;
        }
        let (scope, mut mana, mut parts) = (activation.scope(self.game), None, Parts::new());
        for part in &ability.cost {
            match part {
                CostPart::Mana(cost) if mana.is_none() => mana = Some(cost),
                _ => parts.push(part),
            }
        }
        if !self.affords(&scope, mana, &parts)? {
            return Some(false);
        }
        let can_aim = scope.can_aim(PROPOSED_ABILITY, Some(&ability.body));
        can_aim.filter(|&can| can || mana.is_none_or(|it| it.x == 0) || !scope.could_x_aim(Some(&ability.body)))
    }

    /// Whether the scope's source can be paid for, if the cost has no X but in its mana and its parts are independent.
    fn affords(&self, scope: &Scope<'_>, mana: Option<&ManaCost>, parts: &[&'static CostPart]) -> Option<bool> {
        let (game, source) = (self.game, scope.this?);
        let (chars, is_permanent) = (game.chars(source.id), game.is_permanent(source));
        let instructions = parts.iter().filter(|part| matches!(part, CostPart::Do(_))).count();
        let discards = || parts.iter().filter(|part| matches!(part, CostPart::Do(Effect::Discard(_)))).count();
        let taps = || parts.iter().any(|part| matches!(part, CostPart::Tap));
        let (mut extra, mut has_choice, mut takes_more) = (Extra::default(), false, false);
        for &part in parts {
            let is_payable = match part {
                CostPart::Tap if is_permanent && game[source.id].controller == self.player => {
                    extra.spared = chars.makes_mana().then_some((source.id, chars.roles.taps_for));
                    !game[source.id].is(Flags::TAPPED) && !game.is_too_new_to_tap(source.id)
                }
                CostPart::Loyalty(Value::N(change)) => {
                    i64::from(game.counters.count(source.id.into(), Counter::LOYALTY)) + i64::from(*change) >= 0
                }
                CostPart::Life(Value::N(life)) if !replace(&mut takes_more, true) => {
                    life.unsigned_abs() <= game.life_to_pay(self.player)
                }
                CostPart::Do(Effect::Sacrifice(Select::This)) if is_permanent && !replace(&mut has_choice, true) => {
                    takes_more |= chars.roles.has.contains(Has::OTHER_MANA) && !taps();
                    Verb::Sacrifice.allows(scope, source.into())
                }
                CostPart::Do(Effect::Discard(Select::This)) if !replace(&mut has_choice, true) && discards() == 1 => {
                    Verb::Discard.allows(scope, source.into())
                }
                CostPart::Do(effect @ Effect::Discard(Select::Chosen(choice)))
                    if matches!(choice.count, Quantity::Exactly(Value::N(_)))
                        && is_permanent
                        && !choice.from.has_x()
                        && discards() == 1 =>
                {
                    scope.can_do(effect, Doing::AsCost)
                }
                CostPart::Do(effect)
                    if instructions == 1 && stands_alone(part, effect, mana.is_none() && parts.len() == 1) =>
                {
                    takes_more = true;
                    let can = scope.can_do(effect, Doing::AsCost);
                    // A mana ability may put the card into the graveyard that it takes.
                    if !can && mana.is_some() && self.wallet().is_intricate {
                        return None;
                    }
                    can
                }
                _ => return None,
            };
            if !is_payable {
                return Some(false);
            }
        }
        let Some(mana) = mana else { return Some(true) };
        let wallet = self.wallet();
        let pays = if extra.spared.is_some() { wallet.pays_with(mana, extra)? } else { wallet.pays(mana)? };
        // The mana may need the same life, or the same object.
        (!(pays && takes_more && wallet.is_intricate)).then_some(pays)
    }

    /// Whether there is a legal way to make all the choices for a spell or ability, and to pay for it.
    #[inline(always)]
    pub(super) fn allows(&self, announcement: &Announcement<'_>) -> bool {
        self.glance(announcement).unwrap_or_else(|| self.admits(announcement.complete(Fixed::default())))
    }

    #[inline(never)]
    fn glance(&self, announcement: &Announcement<'_>) -> Option<bool> {
        let (price, outlay, reads) = (announcement.price?.0, announcement.outlay()?, Cell::new(Reads::empty()));
        let scope = Scope { ghost: announcement.ghost.as_ref(), ..announcement.scope };
        let is_fixed = |part: &&CostPart| {
            matches!(part, CostPart::Tap | CostPart::Loyalty(_) | CostPart::Do(_) | CostPart::Life(Value::N(_)))
        };
        let is_assisted = scope.ghost.and_then(|it| it.casting).is_some_and(|it| it.paid(Keyword::Assist));
        if self.is_thorough
            || is_assisted
            || announcement.all_modes
            || announcement.least_x > 0
            || !announcement.permitted_xs.contains(0)
            || !price.parts.iter().all(is_fixed)
        {
            return None;
        }
        // With a higher X, it may come out otherwise.
        let refusal = || (!price.has_x()).then_some(false);
        let has_mode_costs = announcement.body.is_some_and(|body| body.modes.iter().any(|mode| !mode.cost.is_empty()));
        if let (Outlay::Cast(_), Some(spell)) = (outlay, scope.ghost)
            && self.spells.is_as_printed
            && std::ptr::eq(scope.game, self.game)
            && !(spell.chars.may_cost_less()
                || spell.chars.roles.has.contains(Has::OWN_RULE)
                || price.is_unpayable
                || has_mode_costs)
            && price.spendable == Spendable::AsPrinted
            && price.discount.is_none()
            && let Some(affords) = self.affords(&scope, Some(&price.mana).filter(|mana| !mana.is_zero()), &price.parts)
        {
            return if !affords {
                Some(false)
            } else if scope.can_aim(announcement.id, announcement.body)? {
                Some(true)
            } else {
                refusal()
            };
        }
        let bill = announcement.total(&Scope { probe: Some(&reads), ..scope }, &[], outlay);
        if reads.get().contains(Reads::TARGETS) || announcement.check_bans(0).is_err() {
            return None;
        }
        let is_countable =
            std::ptr::eq(scope.game, self.game) && bill.waterbend == 0 && bill.spendable != Spendable::NoMana;
        let counted = (is_countable && !bill.mana.is_zero())
            .then(|| scope.wallet_pays(self.wallet(), &bill, &bill.reserved))
            .flatten();
        if counted == Some(false) && !bill.has_rebate() && !has_mode_costs {
            return bill.parts.is_empty().then_some(false).or_else(refusal);
        }
        let is_paid = || (counted == Some(true) && bill.is_only_mana()) || self.admits(scope.can_pay(&bill));
        if scope.can_aim(announcement.id, announcement.body)? && is_paid() { Some(true) } else { refusal() }
    }
}
