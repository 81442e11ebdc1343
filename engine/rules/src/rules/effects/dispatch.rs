//! Which function handles each instruction. The match has no wildcard, so none can be left out.

use super::Add;
use super::library::{Showing, Sifting};
use crate::interface::StackKind;
use crate::language::{Effect, Select};
use crate::rules::casting::Retargeting;
use crate::rules::choosing::Verb;
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Game};

/// For an instruction whose result will be that of its events.
fn proposed((): ()) -> Option<Done> {
    None
}

/// For an instruction that has nothing more to tell.
fn carried_out((): ()) -> Done {
    Done::carried_out()
}

impl Game {
    /// See [`Game::run_or_propose`].
    #[expect(clippy::unit_arg, reason = "it keeps each arm to one call")]
    pub(super) fn dispatch(
        &mut self,
        io: Io,
        effect: &'static Effect,
        cx: &mut Context,
        add: Add,
    ) -> Flow<Option<Done>> {
        use Effect::*;
        let done = match effect {
            // One batch of events.
            Move(what, to) => return self.propose_move(io, cx, (what, to), add).map(proposed),
            Destroy(what, regeneration) => {
                return self.propose_destroy(io, cx, (what, *regeneration), add).map(proposed);
            }
            Sacrifice(what) => return self.propose_sacrifice(io, cx, what, add).map(proposed),
            Discard(what) => return self.propose_discard(io, cx, what, add).map(proposed),
            Mill(who, count) => return Ok(proposed(self.propose_mill(cx, who, count, add))),
            ExileUntilThisLeaves(what) => return self.propose_exile_until_this_leaves(io, cx, what, add).map(proposed),
            Create(count, token) => return self.propose_tokens(io, cx, (count, token), add).map(proposed),
            Tap(what) => return self.propose_tap(io, cx, what, add).map(proposed),
            Untap(what) => return self.propose_untap(io, cx, what, add).map(proposed),
            PutCounters(on, kind, amount) => {
                return self.propose_putting_counters(io, cx, (on, *kind, amount), add).map(proposed);
            }
            PutCountersAmong(among, kind, amount) => {
                return self.propose_putting_among(io, cx, (among, *kind, amount), add).map(proposed);
            }
            PutNamedCounter(on) => return self.propose_putting_named(io, cx, on, add).map(proposed),
            RemoveNamedCounter(on) => return self.propose_removing_named(io, cx, on, add).map(proposed),
            RemoveCounters(on, kind, amount) => {
                return self.propose_removing_counters(io, cx, (on, *kind, amount.as_ref()), add).map(proposed);
            }
            MoveCounters(from, to, kind, amount) => {
                return self.propose_moving_counters(io, cx, ([from, to], *kind, amount.as_ref()), add).map(proposed);
            }
            RemoveCountersAmong(among, kind, amount) => {
                return self.propose_removing_among(io, cx, (among, *kind, amount), add).map(proposed);
            }
            CopyCounters(from, to) => return self.propose_copying_counters(io, cx, (from, to), add).map(proposed),
            Damage { source, to, amount } => {
                return self.propose_damage(io, cx, (source, to, amount), add).map(proposed);
            }
            Fight(first, second) => return self.propose_fight(io, cx, [first, second], add).map(proposed),
            GainLife(who, amount) => return Ok(proposed(self.propose_life_gain(cx, who, amount, add))),
            LoseLife(who, amount) => return Ok(proposed(self.propose_life_loss(cx, who, amount, add))),
            SetLife(who, total) => return self.propose_life_total(io, cx, (who, total), add).map(proposed),
            Lose(who) => return Ok(proposed(self.propose_losing(cx, who, add))),

            // Structure.
            Nothing => Ok(Done::default()),
            Sequence(all) => self.run_sequence(io, cx, all),
            Together(_) | Divided(..) | ForEachKind(..) => self.run_together(io, effect, cx),
            Each(who, inner) => self.run_for_each_player(io, who, inner, cx),
            ForEach(var, over, inner) => self.run_for_each(io, cx, *var, over, inner),
            Repeat(times, inner) => self.run_repeatedly(io, inner, cx, self.scope(cx).amount(times)),
            RepeatWhile(inner, condition) => self.run_while(io, cx, inner, condition),
            If(condition, yes, no) => self.run(io, if self.scope(cx).holds(condition) { yes } else { no }, cx),
            Let(var, inner) if let RemoveCounters(Select::This, _, Some(count)) = &**inner => {
                self.remove_counters_in_full(io, cx, inner, count).inspect(|done| cx.bind(*var, done.clone()))
            }
            Let(var, inner) => self.run(io, inner, cx).inspect(|done| cx.bind(*var, done.clone())),
            Pick(what) => self.select(io, cx, what, Verb::Other).map(Done::things),
            Compute(value) => Ok(Done::amount(self.scope(cx).value(value))),
            May(who, inner) => self.run_optional(io, cx, who, inner),
            Pay(who, cost) => self.run_payment(io, cx, who, cost),
            OnceEachTurn(option) => self.run_once_each_turn(io, option, cx),
            OneOf(who, all) => self.run_one_of(io, cx, who, all),

            // Choices and chance.
            Name(who, kind, named_for) => self.as_each(cx, who, |game, cx| game.run_naming(io, cx, *kind, *named_for)),
            NameOneOf(words, named_for) => self.name_one_of(io, cx, words, *named_for),
            Remember(number) => Ok(self.remember_number(cx, number)),
            RememberThings(what) => self.remember_things(io, cx, what),
            NameColors => self.name_colors(io, cx),
            NameCounter(on) => self.name_counter(io, cx, on),
            Number(who, least, most) => self.choose_number(io, cx, who, [least, most]),
            Piles { splitter, objects, chooser, chosen, other, one_face_up } => {
                self.choose_pile(io, cx, (objects, *one_face_up), (splitter, chooser), [*chosen, *other])
            }
            PickWords(players, by, words) => self.pick_words(io, cx, (players, by), words),
            Vote(words) => self.vote(io, cx, words),
            VoteAmong(things) => self.vote_among(io, cx, things),
            Flip => self.flip(io, cx).map(Done::did),
            Toss => self.toss_for_heads(io, cx),
            Roll(sides) => self.roll(io, cx, (*sides).into()).map(|result| Done::amount(result as i32)),
            RandomNumber(least, most) => self.random_number(io, cx, (*least).into(), (*most).into()),

            // Spells and abilities.
            Counter(what, to) => self.counter(io, cx, what, to.as_deref()),
            CopySpell(what, except) => self.copy_spells(io, cx, what, except),
            Retarget(what) => self.change_targets(io, cx, what, Retargeting::ChooseNewTargets),
            ChangeTarget(what) => self.change_targets(io, cx, what, Retargeting::ChangeTheTarget),
            ChangeTargetTo(what, new) => self.change_target_to(io, cx, what, new),
            CopyFor(what, targets) => self.copy_for_each(io, cx, what, targets),
            AimAt(what, new) => self.aim_at(io, cx, what, new),
            SetAside(cards, way) => self.set_aside(io, cx, cards, way),
            CopyCard(what) => self.copy_cards(io, cx, what),
            Play(offer) => self.make_offer(io, cx, offer),

            // Libraries and hands.
            Draw(who, count) => self.draw_cards(io, cx, who, count),
            Scry(who, count) => self.scry_or_surveil(io, cx, who, count, Sifting::Scry),
            Surveil(who, count) => self.scry_or_surveil(io, cx, who, count, Sifting::Surveil),
            Shuffle(who) => self.shuffle_libraries(io, cx, who),
            Search(whose, choice, seeking) => self.search(io, cx, whose, choice, *seeking),
            Reveal(what) => self.show_cards(io, cx, what, Showing::Reveal),
            Look(what) => self.show_cards(io, cx, what, Showing::Look),
            TopUntil(whose, filter, count) => Ok(self.top_until(cx, whose, filter, count)),

            // Permanents.
            Proliferate => self.proliferate(io, cx),
            Attach(what, to) => self.attach_all(io, cx, what, to),
            Unattach(what) => self.unattach_all(io, cx, what),
            Transform(what) => self.transform_all(io, cx, what),
            TurnFaceDown(what, listed) => self.turn_all_face_down(io, cx, what, listed.as_deref()),
            TurnFaceUp(what) => self.turn_all_face_up(io, cx, what),
            PhaseOut(what) => self.phase_all_out(io, cx, what),
            PhaseOutUntilThisLeaves { what, returns_tapped } => {
                self.phase_out_until_this_leaves(io, cx, what, *returns_tapped)
            }
            RemoveFromCombat(what) => self.remove_from_combat(io, cx, what),
            Reselect(attackers, among) => self.reselect(io, cx, attackers, among),
            BecomeBlocked(attackers) => self.become_blocked(io, cx, attackers),
            Regenerate(what) => self.give_regeneration_shields(io, cx, what),
            Designate(what, status) => self.designate(io, cx, what, *status),
            Undesignate(what, status) => self.undesignate(io, cx, what, *status),
            SetLevel(level) => self.set_level(io, cx, *level),
            Meld(cards, entry) => self.meld(io, cx, cards, entry),
            Enter(entry) => self.modify_entering(io, cx, entry),
            GoInstead(to) => Ok(Done::did(cx.arrival.as_mut().map(|arrival| arrival.diverted = Some(to)).is_some())),
            EnterAs(changes) => Ok(self.enter_as(cx, changes)),
            EnterAsCopy(of, except) => self.enter_as_copy(io, cx, (of, except), None),

            // Effects that last.
            Apply(continuous, duration) => self.apply_continuous(io, cx, continuous, duration),
            Reword(what, kind, duration, barred) => self.change_text(io, cx, what, (*kind, *barred), duration),
            ExchangeControl(first, second) => self.exchange_control(io, cx, [first, second]),
            Delayed { trigger, fires } => self.create_delayed_trigger(io, cx, trigger, fires),
            Reflexive(body) => Ok(carried_out(self.trigger(body, None, (StackKind::Reflexive, None), cx.clone()))),
            Emblem(who, abilities) => self.give_emblems(io, cx, who, abilities),
            TheRing(abilities) => self.give_the_ring(io, cx, abilities),

            // Players, the turn and the game.
            AddMana(who, production) => self.as_each(cx, who, |game, cx| game.add_mana(io, cx, cx.actor, production)),
            LoseMana(who) => self.lose_mana(io, cx, who),
            ExtraTurn(who) => Ok(self.give_extra_turns(cx, who)),
            SkipTurn(who) => Ok(carried_out(self.skip_turns(cx, who))),
            SpeedUp => self.increase_speed(io, cx).map(carried_out),
            CountTemptation => self.count_temptation(io, cx),
            Extra(part) => Ok(self.add_to_turn(cx, *part)),
            SkipCombat => Ok(carried_out(self.skip_combat())),
            EndTheTurn => self.end_the_turn(io, cx).map(carried_out),
            EndTheCombatPhase => self.end_the_combat_phase(io, cx),
            Restart(exempt) => self.restart(io, cx, exempt),
            SetDaytime(daytime) => self.set_daytime(io, *daytime, cx.this).map(carried_out),
            Venture(venturing) => self.venture(io, cx.at(cx.actor), *venturing, cx.this).map(carried_out),
            Win(who) => self.win(io, &self.scope(cx).players(who)).map(carried_out),
            Performed(action, with) => self.note_keyword_action(io, cx, *action, with.as_ref()).map(carried_out),
        };
        done.map(Some)
    }
}
