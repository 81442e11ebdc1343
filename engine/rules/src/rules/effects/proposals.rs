//! The instructions that come down to one batch of events.

use super::Add;
use crate::card::Key;
use crate::interface::{Defeat, PlayerId, Purpose};
use crate::language::{Destination, KeywordAction, On, Position, Regeneration, Rule, Select, Value};
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::events::{Arrival, How, Move, ProposedEvent, Shuffle};
use crate::rules::{Flow, Io};
use crate::state::{Context, Doom, Game, Gather, Gauge, Happening, Link, Note, Ref, Thing, Things};
use crate::vocabulary::{Subtype, Type, Zone};

fn bury(what: Ref, how: How, by: PlayerId) -> ProposedEvent {
    ProposedEvent::Move(Move::new(what, Zone::Graveyard, how, by))
}

impl Game {
    /// The objects that an instruction can act on.
    pub(super) fn objects_for(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        verb: Verb,
    ) -> Flow<smallvec::SmallVec<[Ref; 2]>> {
        let things = self.select(io, cx, what, verb)?;
        let scope = self.scope(cx);
        Ok(things.iter().filter(|&&thing| verb.allows(&scope, thing)).filter_map(|thing| thing.object()).gather())
    }

    pub(super) fn propose_move(
        &mut self,
        io: Io,
        cx: &mut Context,
        (what, to): (&'static Select, &'static Destination),
        add: Add,
    ) -> Flow {
        let actor = cx.actor;
        let objects = match (what, &to.entry.attached_to) {
            // 303.4i, 608.2d: an Aura that could not enchant it is no option.
            (Select::Chosen(choice), Some(host)) if !matches!(host, Select::Chosen(_)) && cx.picked.is_none() => {
                let hosts = self.scope(cx).current(host);
                let fits = |scope: &Scope<'_>, thing: Thing| {
                    let aura = thing.object().filter(|&it| scope.facts(it).chars.subtypes.contains(Subtype::AURA));
                    aura.is_none_or(|aura| hosts.iter().any(|&host| scope.can_attach(aura, host)))
                };
                self.choose_fitting(io, cx, choice, fits)?.into_iter().filter_map(Thing::object).collect()
            }
            _ => self.objects_for(io, cx, what, Verb::of_move(what, to))?,
        };
        let staying = self.left_to_their_fate(io, cx, &objects)?;
        for &object in objects.iter().filter(|&&object| !staying.contains(&object.into())) {
            let mut change = self.move_to(io, cx, object, to)?;
            if what.parts().contains(&Select::This) && cx.this.is_some_and(|this| this.id == object.id) {
                change.unlink();
            }
            add(ProposedEvent::Move(change));
        }
        if to.position == Position::Shuffled {
            let owners = self.scope(cx).owners_meant(what);
            owners.into_iter().for_each(|owner| add(ProposedEvent::Shuffle(Shuffle { owner, by: actor })));
        }
        Ok(())
    }

    /// The same event for each of the objects.
    fn propose_each(
        &mut self,
        io: Io,
        cx: &mut Context,
        (what, verb): (&'static Select, Verb),
        event: impl Fn(&Self, Ref) -> ProposedEvent,
        add: Add,
    ) -> Flow {
        self.objects_for(io, cx, what, verb)?.into_iter().for_each(|object| add(event(self, object)));
        Ok(())
    }

    pub(super) fn propose_destroy(
        &mut self,
        io: Io,
        cx: &mut Context,
        (what, regeneration): (&'static Select, Regeneration),
        add: Add,
    ) -> Flow {
        let regenerable = regeneration == Regeneration::Allowed;
        let verb = if matches!(what, Select::Chosen(choice) if !choice.random) { Verb::Destroy } else { Verb::Other };
        self.propose_each(
            io,
            cx,
            (what, verb),
            |_, what| ProposedEvent::Destroy { what, regenerable, by_effect: true },
            add,
        )
    }

    pub(super) fn propose_sacrifice(&mut self, io: Io, cx: &mut Context, what: &'static Select, add: Add) -> Flow {
        let actor = cx.actor;
        self.propose_each(io, cx, (what, Verb::Sacrifice), |_, it| bury(it, How::Sacrifice, actor), add)
    }

    pub(super) fn propose_discard(&mut self, io: Io, cx: &mut Context, what: &'static Select, add: Add) -> Flow {
        self.propose_each(io, cx, (what, Verb::Discard), |game, it| bury(it, How::Discard, game[it.id].owner), add)
    }

    pub(super) fn propose_tap(&mut self, io: Io, cx: &mut Context, what: &'static Select, add: Add) -> Flow {
        let by = Some(cx.actor);
        self.propose_each(io, cx, (what, Verb::Tap), |_, it| ProposedEvent::Tap(it, by), add)
    }

    pub(super) fn propose_untap(&mut self, io: Io, cx: &mut Context, what: &'static Select, add: Add) -> Flow {
        self.propose_each(io, cx, (what, Verb::Untap), |_, it| ProposedEvent::Untap(it), add)
    }

    pub(super) fn propose_mill(&self, cx: &Context, who: &Select, count: &Value, add: Add) {
        for (player, count) in self.amounts_for(cx, who, count) {
            let count = count.saturating_mul(self.multiple_for(player, |rule| match rule {
                Rule::MillsMultiple(who, times) => Some((who, *times)),
                _ => None,
            }));
            self.top_at_rest(player, count as usize).for_each(|card| add(bury(card, How::Mill, player)));
        }
    }

    pub(super) fn propose_exile_until_this_leaves(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        add: Add,
    ) -> Flow {
        let actor = cx.actor;
        // 610.3a, 610.3b: if it has left already, nothing moves.
        let Some(this) = cx.this.filter(|&this| self.is_live(this)) else { return Ok(()) };
        for what in self.objects_for(io, cx, what, Verb::Move)? {
            let Some(from) = self[what.id].zone else { continue };
            let notes = vec![Note::ExiledWith(Link::new(this, cx.grant)), Note::ExiledUntilGone(this, from)];
            let arrival = Arrival { notes, ..Arrival::new(actor) };
            add(ProposedEvent::Move(Move::arriving(what, Zone::Exile, How::Put, actor, arrival)));
        }
        Ok(())
    }

    pub(super) fn propose_damage(
        &mut self,
        io: Io,
        cx: &mut Context,
        (source, to, amount): (&Select, &'static Select, &Value),
        add: Add,
    ) -> Flow {
        let recipients = self.select(io, cx, to, Verb::Other)?;
        let scope = self.scope(cx);
        for source in scope.known(source).into_iter().filter_map(Thing::object) {
            let amount = scope.about(source).amount(amount);
            recipients.iter().for_each(|&to| add(ProposedEvent::Damage { source, to, amount, combat: false }));
        }
        Ok(())
    }

    pub(super) fn propose_fight(
        &mut self,
        io: Io,
        cx: &mut Context,
        [first, second]: [&'static Select; 2],
        add: Add,
    ) -> Flow {
        let (first, second) =
            (self.objects_for(io, cx, first, Verb::Other)?, self.objects_for(io, cx, second, Verb::Other)?);
        let is_fit = |creature: &&Ref| self.is_permanent(**creature) && self.chars(creature.id).is(Type::Creature);
        // "They fight each other" names both at once. 701.14b: if either is gone, neither fights.
        let pair = if first == second && first.len() == 2 {
            (first.first(), first.get(1))
        } else {
            (first.first(), second.first())
        };
        if let Some((&a, &b)) = pair.0.filter(is_fit).zip(pair.1.filter(is_fit)) {
            self.consult(|| [a, b].into_iter().flat_map(|it| [Gauge::Power(it.id), Gauge::Toughness(it.id)]));
            for fighter in [a].into_iter().chain((a != b).then_some(b)) {
                let fights = On::Performs(KeywordAction::Fight);
                self.tell_later(Happening::new(fights, self[fighter.id].controller, fighter));
            }
            let power = |source: Ref| self.chars(source.id).size().0.try_into().unwrap_or(0u32);
            let mut hit =
                |source, to: Ref, amount| add(ProposedEvent::Damage { source, to: to.into(), amount, combat: false });
            if a == b {
                // 701.14c.
                hit(a, a, power(a).saturating_mul(2));
            } else {
                hit(a, b, power(a));
                hit(b, a, power(b));
            }
        }
        Ok(())
    }

    /// What causes a gain of life. A spell does so only by its own instructions, and not by its triggers.
    fn giver_of_life(&self, cx: &Context) -> Option<Ref> {
        cx.this
            .filter(|&it| self.facts(it).object.zone != Some(Zone::Stack) || (cx.key == Key::None && self.is_live(it)))
    }

    pub(super) fn propose_life_gain(&self, cx: &Context, who: &Select, amount: &Value, add: Add) {
        self.amounts_for(cx, who, amount).for_each(|(player, amount)| {
            add(ProposedEvent::GainLife { player, amount, source: self.giver_of_life(cx) })
        });
    }

    pub(super) fn propose_life_loss(&self, cx: &Context, who: &Select, amount: &Value, add: Add) {
        self.amounts_for(cx, who, amount).for_each(|(player, amount)| add(ProposedEvent::LoseLife { player, amount }));
    }

    /// 119.5.
    pub(super) fn propose_life_total(&self, io: Io, cx: &Context, (who, total): (&Select, &Value), add: Add) -> Flow {
        let players = self.scope(cx).players(who).into_iter().map(Thing::from).collect();
        for player in self.one_of_each_team(io, cx, players)?.into_iter().filter_map(Thing::player) {
            self.consult(|| Gauge::of_life(player));
            let (old, new) = (self.seat(player).life, Scope { actor: player, ..self.scope(cx) }.value(total));
            let amount = old.abs_diff(new);
            add(if new > old {
                ProposedEvent::GainLife { player, amount, source: self.giver_of_life(cx) }
            } else {
                ProposedEvent::LoseLife { player, amount }
            });
        }
        Ok(())
    }

    pub(super) fn propose_losing(&self, cx: &Context, who: &Select, add: Add) {
        self.scope(cx)
            .players(who)
            .into_iter()
            .for_each(|player| add(ProposedEvent::LoseGame { player, why: Defeat::Effect }));
    }

    /// 400.6: of the permanents that one event would send to two places, those that their controller sends to the other.
    fn left_to_their_fate(&self, io: Io, cx: &Context, objects: &[Ref]) -> Flow<Things> {
        let mut chosen = Things::new();
        for player in self.players_from(self.turn.active).take_while(|_| !self.progress.doomed.is_empty()) {
            let is_torn = |what: &&Ref| {
                self[what.id].controller == player && self.progress.doomed.contains(&(**what, Doom::StateBasedAction))
            };
            let torn: Things = objects.iter().filter(is_torn).map(|&what| what.into()).collect();
            if !torn.is_empty() {
                chosen.extend(self.choose(io, cx.at(player), Purpose::Graveyard, &torn, (0, u32::MAX))?);
            }
        }
        Ok(chosen)
    }

    /// Each player selected, with the amount as it is for them.
    pub(super) fn amounts_for(
        &self,
        cx: &Context,
        who: &Select,
        amount: &Value,
    ) -> impl Iterator<Item = (PlayerId, u32)> + use<> {
        let scope = self.scope(cx);
        let each = scope.players(who).into_iter().map(|actor| (actor, Scope { actor, ..scope }.amount(amount)));
        each.gather::<[_; 2]>().into_iter()
    }
}
