//! Casting a spell, in the order of 601.2.

use super::announcing::{Announcement, Fixed};
use super::costs::Outlay;
use super::permits::Permit;
use super::plans::Plan;
use crate::card::{Characteristics, Has, Held, ReadDefinition, changes_a_spell};
use crate::interface::{Cause, EventKind, Named, ObjectId, PlayerId, Quote, StackKind};
use crate::language::{Ability, AbilityKind, Condition, Continuous, On, Rule, Select, Status};
use crate::query::{Ghost, Scope};
use crate::rules::events::{How, Move};
use crate::rules::{At, Denied, Flow, Io, Why, need};
use crate::state::{Context, Events, Game, Happening, Nature, News, Note, Reads, Ref, StackItem, Use};
use crate::vocabulary::{Keyword, Mana, Type, Zone};

/// Refuses for a condition on casting or activating that does not hold.
pub(super) fn require(scope: &Scope<'_>, condition: &'static Condition) -> Result<(), Why> {
    match condition {
        Condition::And(all) => all.iter().try_for_each(|condition| require(scope, condition)),
        _ if scope.holds(condition) => Ok(()),
        _ if condition.is_about_timing() => Err(Cause::OwnTiming { condition: Quote::of(condition) }.into()),
        _ => Err(Cause::ConditionNotMet { condition: Quote::of(condition) }.into()),
    }
}

impl Game {
    /// 702.61a.
    #[inline]
    pub(super) fn check_split_second(&self) -> Result<(), Why> {
        let mut spells = self.stack.iter().filter_map(|item| item.id.object());
        let freezing = spells.find(|spell| self.chars(spell.id).has(Keyword::SplitSecond));
        freezing.map_or(Ok(()), |spell| Err(Why::from(Cause::SplitSecond).with(spell.id)))
    }

    /// 601.2a.
    fn put_on_stack(&mut self, plan: &Plan) -> Ref {
        let (id, player) = (plan.card.id, plan.object.controller);
        self.delist(id);
        let spell = self.take_from_zone(id);
        let object = self.unplaced(id);
        (object.base, object.face, object.flags) = (plan.object.base, plan.object.face, plan.object.flags);
        (object.holder, object.controller) = (player, player);
        self.put_in_zone(id, Zone::Stack, 0);
        self.note_on_arrival(spell, [Note::Cast(plan.casting.clone())]);
        self.push_spell(StackItem::new(spell.into(), StackKind::Spell, plan.body(), Context::new(Some(spell), player)));
        if !self.lasting.is_empty() {
            self.follow_to_stack(plan.card, spell, &plan.casting);
        }
        self.enlist(id);
        if self.index.adds_ways_to_pay {
            self.refresh();
            self.equip_spell(spell, Ability::helps_to_pay);
        }
        spell
    }

    #[inline(always)]
    fn spell_announcement<'a>(&'a self, plan: &'a Plan, spell: Ref, chars: &'a Characteristics) -> Announcement<'a> {
        let ghost = Ghost { what: spell, object: &plan.object, chars, casting: Some(&plan.casting), x: 0, picks: &[] };
        let player = plan.object.controller;
        Announcement {
            ghost: Some(ghost),
            price: Some((&plan.price, Happening::new(On::Casts, player, spell))),
            all_modes: plan.casting.paid(Keyword::Entwine),
            permitted_xs: plan.permit.xs,
            ..Announcement::new(self.scope_of(Some(spell), player), spell.into(), plan.body())
        }
    }

    /// 601.3: whether the player may begin to cast it.
    #[inline(never)]
    fn may_begin(&self, plan: &Plan, announcement: &Announcement<'_>, chars: &Characteristics) -> Result<(), Why> {
        let casts = Happening::new(On::Casts, plan.object.controller, plan.card);
        announcement.imagining(0, &[], |scope| {
            let is_quick = chars.is(Type::Instant)
                || chars.has(Keyword::Flash)
                || self.chars(plan.card.id).granted().iter().any(|held| held.ability.keyword == Some(Keyword::Flash));
            let is_hastened =
                || scope.rules().any(|(rule, scope)| matches!(rule, Rule::AsThoughFlash(on) if scope.sees(on, &casts)));
            let is_timely = plan.is_timely
                || (!plan.as_sorcery && (is_quick || is_hastened() || self.has_flash_in_place(plan, chars)));
            if !is_timely {
                let now = self.untimely(plan.object.controller);
                return Err(
                    if plan.as_sorcery { Cause::PlottedTiming { now } } else { Cause::SpellTiming { now } }.into()
                );
            }
            for held in chars.abilities().take_while(|_| self.possible_roles(chars).has.contains(Has::OWN_RULE)) {
                if let AbilityKind::CastOnly(condition) = &held.ability.kind {
                    require(scope, condition)?;
                }
            }
            Ok::<_, Why>(())
        })?;
        // 205.4e.
        if chars.is(Type::Legendary) && !chars.is_permanent() {
            self.note_read(Reads::PERMANENTS);
            let mut theirs = self.permanents_of(plan.object.controller).map(|id| self.chars(id));
            let has_legend =
                theirs.any(|it| it.is(Type::Legendary) && (it.is(Type::Creature) || it.is(Type::Planeswalker)));
            need(has_legend, Cause::NoLegend)?;
        }
        Ok(())
    }

    /// 601.3d, 601.5a: whether the condition of its own flash holds before the card moves.
    fn has_flash_in_place(&self, plan: &Plan, chars: &Characteristics) -> bool {
        chars.abilities().any(|held| {
            let AbilityKind::Static(fixed) = &held.ability.kind else { return false };
            matches!(&fixed.effect, Continuous::Rule(Rule::AsThoughFlash(on)) if on.only == Condition::Always)
                && fixed.is_own()
                && self.scope_of(Some(plan.card), plan.object.controller).holds(&fixed.condition)
        })
    }

    /// Shows the spell as it would be to `judge`, if the player may begin to cast it.
    #[inline(always)]
    pub(super) fn consider<T>(&self, plan: &Plan, judge: impl Fn(&Announcement<'_>) -> T) -> Result<T, Denied> {
        let (player, from, printed) =
            (plan.object.controller, plan.casting.from.unwrap_or(Zone::Hand), plan.object.base);
        let counted = if matches!(from, Zone::Graveyard | Zone::Exile) { Reads::of_zone(from) } else { Reads::empty() };
        let is_missed =
            self.index.reads.intersects(Reads::HANDS_BEYOND_SIZE | counted) || self.does_mana_look_at(player, from);
        let is_resized = self.index.reads.contains(Reads::HANDS);
        if !is_missed
            && !self.index.adds_ways_to_pay
            && !self.changes_itself_as_spell(plan)
            && !self.is_reached_as_spell(plan)
        {
            let (judged, reads) = self.watching(|| {
                let announcement = self.spell_announcement(plan, plan.card, printed);
                self.check_beginning(plan, &announcement, printed).map(|()| judge(&announcement))
            });
            // Only sizes can be other than they seem, and mostly nothing asks about those.
            if !reads.intersects(Reads::SIZE | Reads::STATE)
                || !(is_resized || printed.roles.statics.contains(Zone::Stack))
            {
                return judged;
            }
        }
        self.consider_on_the_stack(plan, is_missed || is_resized, &judge)
    }

    #[inline(never)]
    fn consider_on_the_stack<T>(
        &self,
        plan: &Plan,
        is_missed: bool,
        judge: &dyn Fn(&Announcement<'_>) -> T,
    ) -> Result<T, Denied> {
        let (game, spell) = self.imagine_casting(plan);
        let chars = game.chars(spell.id);
        let announcement = self.spell_announcement(plan, plan.card, chars);
        self.check_beginning(plan, &announcement, chars)?;
        Ok(judge(&if is_missed { game.spell_announcement(plan, spell, chars) } else { announcement }))
    }

    /// Whether a static ability of its own changes more than its size once it is on the stack.
    #[inline]
    fn changes_itself_as_spell(&self, plan: &Plan) -> bool {
        let (what, chars) = (plan.card, plan.object.base);
        let applies = |held: Held| {
            let ghost = Ghost { what, object: &plan.object, chars, casting: Some(&plan.casting), x: 0, picks: &[] };
            let scope = Scope { ghost: Some(&ghost), ..self.scope_of(Some(what), plan.object.controller) };
            matches!(&held.ability.kind, AbilityKind::Static(it) if changes_a_spell(it) && scope.holds(&it.condition))
        };
        chars.roles.has.contains(Has::CHANGES_AS_SPELL) && chars.abilities().any(applies)
    }

    /// Whether a static ability of another object might change it once it is on the stack.
    fn is_reached_as_spell(&self, plan: &Plan) -> bool {
        let (what, casting) = (plan.card, Some(&plan.casting));
        let ghost = Ghost { what, object: &plan.object, chars: plan.object.base, casting, x: 0, picks: &[] };
        let reaches = |&(of, held, select): &(Ref, Held, &Select)| {
            Scope { ghost: Some(&ghost), ..self.scope_held(of, held) }.is_among(select, what.into())
        };
        !self.takes_shortcuts() || self.index.on_the_stack.iter().any(reaches)
    }

    /// Whether the player may begin to cast it.
    fn may_cast(&self, plan: &Plan) -> Result<(), Denied> {
        let (chars, player) = (plan.object.base, plan.object.controller);
        let is_as_printed = !self.index.sway.hastens
            && !self.index.on_spells.priced.has(player)
            && !self.index.on_spells.hastened.has(player);
        if is_as_printed && !self.possible_roles(chars).has.intersects(Has::OWN_RULE | Has::CHANGES_AS_SPELL) {
            return self.check_beginning(plan, &self.spell_announcement(plan, plan.card, chars), chars);
        }
        self.consider(plan, |_| ())
    }

    #[inline(always)]
    fn check_beginning(
        &self,
        plan: &Plan,
        announcement: &Announcement<'_>,
        chars: &Characteristics,
    ) -> Result<(), Denied> {
        let is_simple =
            !self.possible_roles(chars).has.contains(Has::OWN_RULE) && !plan.as_sorcery && !chars.is(Type::Legendary);
        if !is_simple || !(plan.is_timely || chars.is(Type::Instant)) {
            self.may_begin(plan, announcement, chars)?;
        }
        self.check_split_second()?;
        // 601.3, 601.3a: a ban counts before the card moves too, unless some X escapes it.
        if self.index.forbids & On::Casts.kinds() != 0 {
            announcement.find_x(&[], |x| Ok(announcement.check_bans(x)?))?;
        }
        Ok(())
    }

    /// 601.2a: the game once the card is on the stack. Effects may have changed the spell, and its leaving may have
    /// changed what there is to target or to pay with.
    #[inline(never)]
    fn imagine_casting(&self, plan: &Plan) -> (Box<Self>, Ref) {
        let mut trial = Box::new(self.sketch());
        let spell = trial.put_on_stack(plan);
        trial.refresh();
        (trial, spell)
    }

    pub(crate) fn can_cast(&self, plan: &Plan) -> Result<(), Denied> {
        if plan.awaits_splicing() {
            return self.splices(plan).map(drop);
        }
        self.consider(plan, |announcement| announcement.complete(Fixed::default()).map(drop))?
    }

    pub(super) fn cast(&mut self, io: Io, plan: &Plan) -> Flow {
        let (player, from) = (plan.object.controller, plan.casting.from.unwrap_or(Zone::Hand));
        self.may_cast(plan).map_err(|why| self.halt(At(player, Some(plan.card.id.into())), why))?;

        let permit = self.choose_permit(io, plan)?;
        let (giver, offered) = (self.giver_of(&permit, plan.card, plan.object.base), self.offered_costs_paid(plan));
        let leaves = On::Moves { from: from.into(), to: Zone::Stack.into() };
        let (mut events, mut sightings) = (Events::new(), Vec::new());
        events.push(Happening::new(leaves, player, plan.card));
        self.look_back(&events, 0, &mut sightings);
        self.remember(plan.card.id);
        let spell = self.put_on_stack(plan);
        events[0].arrived = Some(spell);
        self.refresh();

        if !plan.spliced.is_empty() {
            self.reveal_splices(io, plan, spell)?;
        }
        let announcement = self.spell_announcement(plan, spell, self.chars(spell.id));
        let is_early = !plan.is_timely && self.needs_its_own_flash(plan, spell);
        let choices = announcement.announce(io)?;
        let mut bill = announcement.bill(&choices, Outlay::Cast(spell));
        let mut cx = Context { x: choices.x, ..Context::new(Some(spell), player) };
        cx.trigger_event.after = self.history.len() as u32;
        if choices.x.is_some() {
            self.record_casting(spell, |casting| casting.x = choices.x);
            // 202.3e: its mana value has changed, which the effects that reach spells may ask about.
            if self.index.reach.contains(Zone::Stack) {
                self.discard_index();
            }
            self.refresh();
        }
        if let Some(item) = self.stack_item_mut(spell.into()) {
            item.picks = choices.picks;
        }
        let mut spent = Mana::NONE;
        if plan.casting.paid(Keyword::Assist) {
            (spent, bill) = self.assist(io, &cx, &bill)?;
        }
        let spent = spent.plus(self.pay(io, &mut cx, &bill)?);
        self.record_casting(spell, |casting| (casting.spent, casting.is_early) = (spent, is_early));
        self.use_permit(permit);
        if from == Zone::Command {
            self.seat_mut(player).commander_casts.push(spell.id);
        }

        // 722.3c.
        if let Some(preparer) = (plan.object.nature == Nature::Copy).then(|| self.preparer_of(plan.card)).flatten() {
            self.drop_designation(preparer, Status::Prepared, Some(spell));
        }
        // 601.2i.
        let Some(item) = self.stack_item_mut(spell.into()) else { return Ok(()) };
        if !bill.parts.is_empty() || cx.x.is_some() {
            *item.context = cx;
        }
        self.report_about(Some(spell), None, |game| EventKind::Cast {
            player,
            object: game.named(spell),
            from,
            with: plan.casting.ways.to_vec(),
            targets: game.subjects(game.stack_item(spell.into()).into_iter().flat_map(StackItem::targets)),
            announced: game.stack_item(spell.into()).map(StackItem::announced).unwrap_or_default(),
        });
        if self.index.bends_casting {
            self.equip_spell(spell, |ability| !ability.helps_to_pay());
            self.grant_paid_keywords(spell, &offered);
        }
        if let Some(giver) = giver {
            self.follow_up(io, &giver, spell)?;
        }
        events.push(Happening::new(On::Casts, player, spell));
        self.add_targetings(spell.into(), &[], &mut events);
        if events.len() > 2 {
            events.extend(self.crime_of(spell.into()));
        }
        self.publish_with(io, &mut events, sightings)
    }

    /// Whether a spell that is not cast at the time for a sorcery owes that to its own text alone.
    fn needs_its_own_flash(&self, plan: &Plan, spell: Ref) -> bool {
        let (chars, casts) = (self.chars(spell.id), Happening::new(On::Casts, plan.object.controller, spell));
        chars.roles.has.contains(Has::OWN_TIMING)
            && !chars.has(Keyword::Flash)
            && !self.rules().any(|(rule, scope)| matches!(rule, Rule::AsThoughFlash(on) if scope.sees(on, &casts)))
    }

    fn use_permit(&mut self, permit: Permit) {
        for (source, key) in permit.once.into_iter().flatten() {
            self.note_use(source, key, Use::Started);
            self.progress.news = News::ALL;
        }
    }

    pub(super) fn play_land(&mut self, io: Io, player: PlayerId, (id, face): (ObjectId, u8), permit: Permit) -> Flow {
        let giver = permit.terms.and_then(|_| self.giver_of(&permit, self.refer(id), self[id].card.0.face(face)));
        self.use_permit(permit);
        self.seat_mut(player).lands_played += 1;
        self.report(None, |game| EventKind::PlayedLand {
            player,
            object: Named(id, game[id].card.0.face(face).name.into()),
        });
        if let Some(giver) = giver {
            self.follow_up(io, &giver, self.refer(id))?;
        }
        let mut change = Move::new(self.refer(id), Zone::Battlefield, How::PlayLand, player);
        change.arrival.iter_mut().for_each(|arrival| arrival.face = face);
        self.enact_one(io, change, None)
    }
}
