//! Instructions about libraries and hands.

use crate::interface::{Ask, Description, EventKind, Named, PlayerId, Purpose};
use crate::language::{Choice, Filter, KeywordAction, On, Position, Rule, Seeking, Select, Value};
use crate::query::Searchable;
use crate::rules::choosing::{Compulsion, Verb};
use crate::rules::events::{Batch, How, Move, ProposedEvent};
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Flags, Game, Happening, Ref, Searched, Searching, Thing, Things};
use crate::vocabulary::{Zone, Zones};

/// The two ways to look at the top of a library and put some of it away.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sifting {
    /// 701.22a.
    Scry,
    /// 701.25a.
    Surveil,
}

/// 701.20a, 701.20e: a card is shown to every player, or only to the actor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    Reveal,
    Look,
}

impl Game {
    /// 121.2b: whether no effect would forbid any of so many draws.
    pub(crate) fn may_draw(&self, player: PlayerId, count: u32) -> bool {
        let draw = Happening::by(On::Draws, player);
        if count < 2 || self.index.forbids & draw.on.kinds() == 0 {
            return !self.forbids(&draw);
        }
        let mut trial = self.sketch();
        (0..count.min(self.seat(player).library.len() as u32 + 2)).all(|_| {
            let is_allowed = !trial.forbids(&draw);
            trial.history.push(draw);
            is_allowed
        })
    }

    /// 121.2: one card at a time, and one player after the other.
    pub(super) fn draw_cards(&mut self, io: Io, cx: &mut Context, who: &Select, count: &Value) -> Flow<Done> {
        let mut all = Done::default();
        let mut wanted = 0_i32;
        for (player, count) in self.amounts_for(cx, who, count) {
            wanted = wanted.saturating_add_unsigned(count);
            all.merge(self.draw(io, cx, player, count)?);
        }
        all.did &= all.amount >= wanted;
        Ok(all)
    }

    pub(super) fn scry_or_surveil(
        &mut self,
        io: Io,
        cx: &mut Context,
        who: &Select,
        count: &Value,
        action: Sifting,
    ) -> Flow<Done> {
        let mut all = Done::default();
        for (player, count) in self.amounts_for(cx, who, count).filter(|(_, count)| *count > 0) {
            all.merge(self.sift(io, cx, player, count, action)?);
        }
        Ok(all)
    }

    pub(super) fn shuffle_libraries(&mut self, io: Io, cx: &Context, who: &Select) -> Flow<Done> {
        for player in self.scope(cx).players(who) {
            self.shuffle(io, player, cx.this)?;
        }
        Ok(Done { did: true, ..Done::default() })
    }

    pub(super) fn show_cards(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        showing: Showing,
    ) -> Flow<Done> {
        let (cards, actor) = (self.objects_for(io, cx, what, Verb::Other)?, cx.actor);
        let audience = if showing == Showing::Reveal { self.everyone() } else { actor.into() };
        for &card in &cards {
            self.show(card, audience);
            if showing == Showing::Reveal && self.is_permanent(card) && self[card.id].is(Flags::FACE_DOWN) {
                self.unmask(card, cx.this);
            }
            self.report_about(Some(card), cx.this, |game| {
                let object = Named(
                    card.id,
                    if game[card.id].is(Flags::FACE_DOWN) {
                        game[card.id].card.name()
                    } else {
                        game.chars(card.id).name
                    }
                    .into(),
                );
                match showing {
                    Showing::Reveal => EventKind::Revealed { player: game[card.id].controller, object },
                    Showing::Look => EventKind::Looked { player: actor, object },
                }
            });
        }
        Ok(Done { is_reveal: showing == Showing::Reveal, ..Done::objects(cards) })
    }

    pub(super) fn top_until(&self, cx: &Context, whose: &Select, filter: &Filter, count: &Value) -> Done {
        let mut all = Done::default();
        let scope = self.scope(cx);
        for player in scope.players(whose) {
            let mut wanted = scope.amount(count);
            let is_needed = |card: &Ref| {
                let goes_on = wanted > 0;
                wanted = wanted.saturating_sub(scope.matches(filter, (*card).into()).into());
                goes_on
            };
            all.merge(Done::objects(self.top(player, usize::MAX).take_while(is_needed)));
        }
        all
    }

    /// The amount is how many cards the player really drew, with those of replacement effects (614.6). The things are
    /// only the cards of the draws that were not replaced (121.6c).
    fn draw(&mut self, io: Io, cx: &mut Context, player: PlayerId, count: u32) -> Flow<Done> {
        let (start, mut things) = (self.history.len(), Things::new());
        let is_replaced = count > 1 && self.is_replaced(io, &Happening::by(On::DrawsSeveral, player).of(count))?;
        for _ in 0..if is_replaced { 0 } else { count } {
            things.extend(self.perform_for(io, Batch::from_elem(ProposedEvent::Draw(player).into(), 1), cx)?.things);
            if self.seat(player).drew_from_nothing && self.index.replaces == 0 {
                break;
            }
        }
        let is_theirs = |event: &&Happening| event.on == On::Draws && event.player == Some(player);
        let drawn = self.history[start..].iter().filter(is_theirs).count();
        Ok(Done { things, amount: drawn as i32, did: drawn > 0, ..Done::default() })
    }

    fn sift(&mut self, io: Io, cx: &mut Context, player: PlayerId, count: u32, action: Sifting) -> Flow<Done> {
        let is_scry = action == Sifting::Scry;
        if is_scry && self.is_replaced(io, &Happening::by(On::Performs(KeywordAction::Scry), player).of(count))? {
            return Ok(Done::carried_out());
        }
        let count = if is_scry { count } else { count.saturating_add(self.further_cards_to_surveil(io, cx, player)?) };
        let cards: Things = self.top(player, count as usize).map(Thing::from).collect();
        for card in cards.iter().filter_map(|card| card.object()) {
            self.show(card, player.into());
            self.report(cx.this, |game| EventKind::Looked { player, object: game.named(card) });
        }
        let away = self.choose(
            io,
            cx.at(player),
            if is_scry { Purpose::Bottom } else { Purpose::Graveyard },
            &cards,
            (0, count),
        )?;
        let place = |card: &Thing, position| {
            let zone = if position == Position::Bottom && !is_scry { Zone::Graveyard } else { Zone::Library };
            card.object().map(|card| Move { position, ..Move::new(card, zone, How::Put, player) }.into())
        };
        let kept = cards.iter().filter(|card| !away.contains(card)).filter_map(|card| place(card, Position::Top));
        self.perform_for(io, away.iter().filter_map(|card| place(card, Position::Bottom)).chain(kept).collect(), cx)?;
        if is_scry && !away.is_empty() {
            self.happen(io, Happening::by(On::Performs(KeywordAction::ScryToBottom), player).of(away.len() as u32))?;
        }
        let action = if is_scry { KeywordAction::Scry } else { KeywordAction::Surveil };
        self.happen(io, Happening::by(On::Performs(action), player).of(cards.len() as u32))
            // It is done even if the library is empty.
            .map(|()| Done { did: true, ..Done::things(cards) })
    }

    /// 701.23.
    pub(super) fn search(
        &mut self,
        io: Io,
        cx: &mut Context,
        whose: &Select,
        choice: &Choice,
        seeking: Seeking,
    ) -> Flow<Done> {
        let scope = self.scope(cx);
        let (Some(owner), Some(searcher)) = (scope.player(whose), scope.player(&choice.by)) else {
            return Ok(Done::default());
        };
        let event = Happening::new(On::Searches, searcher, owner).with(cx.you);
        let is_open = choice.from.domain().zones().contains(Zone::Library) && !self.forbids(&event);
        let mut options = scope.options(choice, Verb::Other);
        options.retain(|card| {
            card.object()
                .is_some_and(|it| self[it.id].owner == owner && (is_open || self[it.id].zone != Some(Zone::Library)))
        });
        let depths = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::SearchesTop(who, depth) if scope.player_matches(who, searcher) => Some(usize::from(*depth)),
            _ => None,
        });
        let depth = depths.min();
        let begun = self.sight.searched.iter().find(|it| (it.searcher, it.owner) == (searcher, owner));
        let is_new = is_open && begun.is_none();
        let in_reach: Vec<_> = match (depth.filter(|_| is_open), begun) {
            (Some(depth), Some(begun)) => self.top(owner, depth).filter(|it| begun.in_reach.contains(it)).collect(),
            (Some(depth), None) => self.top(owner, depth).collect(),
            (None, _) => Vec::new(),
        };
        if depth.is_some() {
            options.retain(|card| {
                card.object().is_some_and(|it| self[it.id].zone != Some(Zone::Library) || in_reach.contains(&it))
            });
            in_reach.iter().for_each(|&card| self.show(card, searcher.into()));
        }
        // The order of a library is not the searcher's to keep.
        options.sort_by_key(|card| card.entity());
        let barred = if is_open && depth.is_none() { Zones::EMPTY } else { Zone::Library.into() };
        self.sight.searching = Some(Searching { searcher, owner, zones: choice.from.domain().zones() - barred });
        let compulsion = match seeking {
            Seeking::Quality => Compulsion::MayFail,
            Seeking::Quantity => Compulsion::AsManyAsPossible,
        };
        let found = self.make_choice(io, cx, choice, (Purpose::Search, options), compulsion);
        let taken = found.and_then(|found| self.take_finds(io, &found).map(|()| found));
        self.sight.searching = None;
        let found = taken?;
        for card in found.iter().filter_map(|card| card.object()) {
            self.show(card, searcher.into());
            self.sight.found.push(card);
        }
        if is_new {
            self.sight.searched.push(Searched { searcher, owner, in_reach });
            self.happen(io, event)?;
        }
        Ok(Done::things(found))
    }

    /// How many more cards the player chooses to look at, of those that effects allow.
    fn further_cards_to_surveil(&self, io: Io, cx: &Context, player: PlayerId) -> Flow<u32> {
        let mut further = 0;
        for (rule, scope) in self.rules() {
            if let Rule::SurveilsMore(who, more) = rule
                && scope.player_matches(who, player)
            {
                let option = Description::Words(format!("look at {more} more cards").into());
                let is_taken = self.confirm(io, cx.at(player), Ask::May(option))?;
                further += u32::from(*more) * u32::from(is_taken);
            }
        }
        Ok(further)
    }
}
