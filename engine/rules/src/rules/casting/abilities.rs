//! Activating abilities (602, 605, 606), and putting triggered ones on the stack (603.3).

use super::Budget;
use super::announcing::{Announcement, Choices, Fixed, let_stand};
use super::costs::{Bill, Outlay, Price, describe};
use super::spells::require;
use crate::card::{Held, or_battlefield};
use crate::interface::{Action, Announced, Cause, Description, EventKind, Fizzle, ObjectId, PlayerId, StackKind};
use crate::language::{Activated, Body, Condition, CostPart, Effect, KeywordAction, On, Period, Rule, Select};
use crate::query::{Ghost, Scope};
use crate::rules::{At, Denied, Flow, Io, Why, is_legal, need};
use crate::state::{
    AbilityTag, Context, Events, Flags, Game, Happening, Nature, PROPOSED_ABILITY, Pick, Ref, StackItem, Thing, Use,
};
use crate::vocabulary::{Keyword, ManaCost, Zone};

/// An activated ability of an object, and the player who would activate it.
#[derive(Clone, Copy)]
pub(crate) struct Activation {
    pub player: PlayerId,
    pub source: Ref,
    pub held: Held,
    pub ability: &'static Activated,
}

impl Activation {
    fn tag(&self) -> AbilityTag {
        AbilityTag::of(self.held.ability).unwrap_or_default()
    }

    pub fn event(&self, id: Thing) -> Happening {
        Happening { tag: self.tag(), ..Happening::new(On::Activates, self.player, self.source).with(id) }
    }

    pub fn context(&self) -> Context {
        Context::of_ability(self.source, self.player, self.held)
    }

    pub fn scope<'a>(&self, game: &'a Game) -> Scope<'a> {
        Scope { grant: self.held.grant, ..game.scope_of(Some(self.source), self.player) }
    }

    fn price(&self) -> Price {
        Price { discount: self.ability.discount.as_ref(), ..Price::of(&self.ability.cost) }
    }

    /// 118.9: what is left of its cost if an effect lets {0} be paid for that of its keyword.
    fn waived_price(&self, game: &Game) -> Option<Price> {
        let waives = |(rule, scope): (&Rule, Scope<'_>)| match rule {
            Rule::MayPayNothing(on) => scope.sees(on, &self.event(PROPOSED_ABILITY)),
            _ => false,
        };
        let is_waived = game.index.on_abilities.discounted.has(self.player) && game.rules().any(waives);
        // 702.29a.
        let is_kept = |part: &&CostPart| matches!(part, CostPart::Do(Effect::Discard(Select::This)));
        is_waived.then(|| Price { parts: self.ability.cost.iter().filter(is_kept).collect(), ..Price::default() })
    }

    fn least_price(&self, game: &Game) -> Price {
        self.waived_price(game).unwrap_or_else(|| self.price())
    }
}

impl Game {
    fn activation(&self, player: PlayerId, id: ObjectId, place: u16) -> Result<Activation, Why> {
        let found = self.chars(id).activated().nth(place.into());
        let (held, ability) = found.ok_or(Cause::NoSuchAbility)?;
        Ok(Activation { player, source: self.refer(id), held, ability })
    }

    /// 602.2, 602.5: whether the player may begin to activate it.
    #[inline(always)]
    pub(crate) fn may_activate(&self, activation: &Activation) -> Result<(), Why> {
        if self.is_unrestricted(activation) { Ok(()) } else { self.check_restrictions(activation) }
    }

    /// Whether it is a permanent's ability that its controller activates, and no restriction has a bearing on it.
    #[inline(always)]
    fn is_unrestricted(&self, &Activation { player, source, ability, .. }: &Activation) -> bool {
        let object = &self[source.id];
        (object.zone, object.controller) == (Some(Zone::Battlefield), player)
            && ability.zones.is_empty()
            && matches!((&ability.by, &ability.condition, ability.limit), (None, Condition::Always, None))
            && self.index.forbids & On::Activates.kinds() == 0
            && (ability.is_mana() || self.stack.is_empty())
            && !ability.sorcery_speed
            && !ability.is_loyalty()
            && self.takes_shortcuts()
    }

    #[inline(never)]
    fn check_restrictions(&self, activation: &Activation) -> Result<(), Why> {
        let Activation { player, source, held, ability } = *activation;
        let object = &self[source.id];
        let works = object.nature == Nature::Emblem
            || object.zone.is_some_and(|zone| or_battlefield(ability.zones).contains(zone));
        need(works, Cause::AbilityInWrongZone)?;
        let may = ability
            .by
            .as_ref()
            .map_or(object.controller == player, |by| self.scope_held(source, held).player_matches(by, player));
        need(may, Why::from(Cause::NotTheirAbility).with(player))?;
        let is_loyalty = ability.is_loyalty();
        let hastens = |(rule, scope): (&Rule, Scope<'_>)| match rule {
            Rule::AsThoughFlash(on) => scope.sees(on, &activation.event(PROPOSED_ABILITY)),
            _ => false,
        };
        if (ability.sorcery_speed || is_loyalty) && !self.is_sorcery_time(player) && !self.rules().any(hastens) {
            let now = self.untimely(player);
            return Err(if is_loyalty { Cause::LoyaltyTiming { now } } else { Cause::AbilityTiming { now } }.into());
        }
        if !matches!(ability.condition, Condition::Always) {
            require(&activation.scope(self), &ability.condition)?;
        }
        if let Some((most, period)) = ability.limit {
            let used = self.uses(source, held.key(), Use::Started, period);
            let most = if (most, period) == (1, Period::Turn) { self.activations_each_turn(activation) } else { most };
            need(used < most.into(), Cause::ActivatedTooOften { most: most.into() })?;
        }
        if is_loyalty {
            let is_spent = self.uses(source, held.key(), Use::Loyalty, Period::Turn)
                >= self.activations_each_turn(activation).into();
            need(!is_spent, Cause::LoyaltyUsed)?;
        }
        if !self.stack.is_empty() && !ability.is_mana() {
            self.check_split_second()?;
        }
        if self.index.forbids & On::Activates.kinds() != 0 {
            self.need_unbanned(&activation.event(PROPOSED_ABILITY), Cause::ActivatingForbidden)?;
        }
        Ok(())
    }

    /// How often an ability can be activated that is otherwise limited to once a turn.
    fn activations_each_turn(&self, activation: &Activation) -> u8 {
        let allowed = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::ActivationsEachTurn(of, class, times)
                if activation.tag().is(*class) && scope.matches(of, activation.source.into()) =>
            {
                Some(*times)
            }
            _ => None,
        });
        allowed.max().unwrap_or(1)
    }

    #[inline(always)]
    fn ability_announcement<'a>(&'a self, activation: &Activation, id: Thing, price: &'a Price) -> Announcement<'a> {
        let source = activation.source;
        let ghost = Ghost::new(source, &self[source.id], self.chars(source.id));
        Announcement {
            ghost: Some(ghost),
            price: Some((price, activation.event(PROPOSED_ABILITY))),
            least_x: activation.ability.least_x.into(),
            key: activation.held.key(),
            ..Announcement::new(activation.scope(self), id, Some(&activation.ability.body))
        }
    }

    /// The total cost of a mana ability.
    pub(crate) fn bill_for(&self, activation: &Activation, x: Option<u32>) -> Bill {
        let choices = Choices { picks: Default::default(), x };
        self.ability_announcement(activation, PROPOSED_ABILITY, &activation.price())
            .bill(&choices, Outlay::Activate(activation.source))
    }

    /// Shows the ability as it would be to `judge`, if the player may begin to activate it.
    pub(super) fn consider_activating<T>(
        &self,
        player: PlayerId,
        id: ObjectId,
        place: u16,
        judge: impl FnOnce(&Announcement<'_>) -> T,
    ) -> Result<T, Why> {
        let activation = self.activation(player, id, place)?;
        self.may_activate(&activation)?;
        Ok(judge(&self.ability_announcement(&activation, PROPOSED_ABILITY, &activation.least_price(self))))
    }

    pub(crate) fn can_activate(&self, player: PlayerId, id: ObjectId, place: u16) -> Result<(), Denied> {
        self.consider_activating(player, id, place, |announcement| announcement.complete(Fixed::default()).map(drop))?
    }

    #[inline(never)]
    pub(super) fn list_activations(&self, id: ObjectId, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        for (place, (held, ability)) in (0..).zip(self.chars(id).activated()) {
            let is_out_of_reach =
                (self[id].is(Flags::TAPPED) && ability.taps()) || ability.is_mana() || !budget.reaches_ability(ability);
            let activation = Activation { player: budget.player, source: self.refer(id), held, ability };
            if !is_out_of_reach
                && self.may_activate(&activation).is_ok()
                && budget.allows_activating(&activation).unwrap_or_else(|| {
                    budget.allows(&self.ability_announcement(
                        &activation,
                        PROPOSED_ABILITY,
                        &activation.least_price(self),
                    ))
                })
            {
                actions.push(Action::Activate { source: id, ability: place });
            }
        }
    }

    #[inline(never)]
    pub(super) fn activate(&mut self, io: Io, player: PlayerId, source: ObjectId, place: u16) -> Flow {
        let at = At(player, Some(source.into()));
        let activation = self.activation(player, source, place).map_err(|why| self.halt(at, why))?;
        self.may_activate(&activation).map_err(|why| self.halt(at, why))?;
        let (ability, tag, source) = (activation.ability, activation.tag(), activation.source);
        let id = if tag.mana { PROPOSED_ABILITY } else { self.next_ability() };
        if !tag.mana {
            self.stack.push(StackItem {
                tag,
                ..StackItem::new(id, StackKind::Activated, Some(&ability.body), activation.context())
            });
        }
        let price = self.choose_price(io, &activation, id)?;
        let announcement = self.ability_announcement(&activation, id, &price);
        let choices = announcement.announce(io)?;
        let bill = announcement.bill(&choices, Outlay::Activate(source));
        let mut cx = Context { x: choices.x, since: self.progress.clock, ..activation.context() };
        cx.trigger_event.after = self.history.len() as u32;
        let mode = choices.picks.first().map_or(0, |pick| pick.mode);
        self.note_modes(&cx, &ability.body, &choices.picks);
        if let Some(item) = self.stack_item_mut(id) {
            item.picks = choices.picks;
        }
        self.note_activation(&activation);
        self.pay(io, &mut cx, &bill)?;
        if tag.mana {
            return self.resolve_mana_ability(io, &activation, mode, cx);
        }

        self.report_about(Some(source), None, |game| EventKind::Activated {
            player,
            source: game.named(source),
            keyword: tag.keyword,
            targets: game.subjects(game.stack_item(id).into_iter().flat_map(StackItem::targets)),
            announced: Announced { x: cx.x, ..game.stack_item(id).map(StackItem::announced).unwrap_or_default() },
        });
        let mut events = Events::new();
        events.push(Happening { tag, ..Happening::new(On::Activates, player, source).with(id) });
        if matches!(tag.keyword, Some(Keyword::Cycling | Keyword::Typecycling)) {
            let card = self.scope(&cx).traced(&Select::This)[0];
            // An X that another cost has replaced is 0.
            let amount = cx.x.unwrap_or((!tag.has_x).into());
            events.push(Happening::new(On::Performs(KeywordAction::Cycle), player, card).of(amount));
        }
        if let Some(keyword @ (Keyword::Crew | Keyword::Saddle)) = tag.keyword {
            events
                .extend(cx.paid.iter().map(|&rider| Happening::new(On::TapsFor(keyword), player, rider).with(source)));
        }
        if let Some(item) = self.stack_item_mut(id) {
            *item.context = cx;
        }
        self.add_targetings(id, &[], &mut events);
        if events.len() > 1 {
            events.extend(self.crime_of(id));
        }
        self.publish(io, &mut events)
    }

    /// 601.2b: asks whether {0} is paid, where both that and the usual cost could be.
    fn choose_price(&self, io: Io, activation: &Activation, id: Thing) -> Flow<Price> {
        let usual = activation.price();
        let Some(waived) = activation.waived_price(self) else { return Ok(usual) };
        let can_pay = is_legal(self.ability_announcement(activation, id, &usual).complete(Fixed::default()))?;
        let options = [Description::Cost(Some(ManaCost::default()), Vec::new()), describe(&activation.ability.cost)];
        let options = (0..).zip(options).take(1 + usize::from(can_pay)).collect();
        let chosen = self.pick_option(io, At(activation.player, Some(activation.source.id.into())), options)?;
        Ok(if chosen == 0 { waived } else { usual })
    }

    pub(crate) fn note_activation(&mut self, activation: &Activation) {
        if activation.ability.limit.is_some() || activation.ability.counts_activations() {
            self.note_use(activation.source, activation.held.key(), Use::Started);
        }
        if activation.ability.is_loyalty() {
            self.note_use(activation.source, activation.held.key(), Use::Loyalty);
        }
    }

    /// 605.3b: it resolves as soon as it is paid for.
    pub(crate) fn resolve_mana_ability(&mut self, io: Io, activation: &Activation, mode: u8, mut cx: Context) -> Flow {
        if self.index.watched.all & On::Activates.kinds() != 0 {
            self.happen(io, activation.event(PROPOSED_ABILITY))?;
        }
        cx.tapping_for_mana = activation.ability.taps();
        self.run(io, &activation.ability.body.modes[usize::from(mode)].effect, &mut cx).map(drop)
    }

    /// 603.3c, 603.3d: a trigger for which no legal choices can be made is removed from the stack.
    pub(crate) fn announce_trigger(&mut self, io: Io, id: Thing) -> Flow {
        let Some(item) = self.stack_item(id) else { return Ok(()) };
        let Some(body) = item.body else { return Ok(()) };
        if body.choose.is_none() && body.modes[0].targets.is_empty() {
            self.stack_item_mut(id).into_iter().for_each(|item| item.picks.push(Pick::new(0)));
            return Ok(());
        }
        let announcement =
            Announcement { key: item.context.key, ..Announcement::new(self.scope(&item.context), id, Some(body)) };
        let picks = match let_stand(announcement.complete(Fixed::default())) {
            Ok(()) => announcement.announce(io)?.picks,
            Err(_) => Default::default(),
        };
        if picks.is_empty() {
            let fizzled = |what| EventKind::Fizzled { what, why: Fizzle::NoLegalTarget };
            self.report_on_stack(id, None, fizzled, |game| game.quote_ability(id));
            self.stack.retain(|item| item.id != id);
            self.progress.unchecked = true;
            return Ok(());
        }
        if body.choose.is_some() {
            self.note_modes(&item.context.clone(), body, &picks);
        }
        if let Some(item) = self.stack_item_mut(id) {
            item.picks = picks;
        }
        self.report_targets(io, id, &[])?;
        self.crime_of(id).map_or(Ok(()), |crime| self.happen(io, crime))
    }

    fn note_modes(&mut self, cx: &Context, body: &Body, picks: &[Pick]) {
        if let Some(this) = cx.this.filter(|_| body.choose.as_ref().is_some_and(|choose| choose.fresh.is_some())) {
            picks.iter().for_each(|pick| self.note_use(this, cx.key, Use::Mode(pick.mode)));
        }
    }
}
