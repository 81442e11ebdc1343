//! Instructions that are a choice or a matter of chance: naming, piles, votes, coins and dice.

use crate::interface::{Answer, Ask, Cause, Chosen, Description, EventKind, NameKind, PlayerId, Purpose, Transition};
use crate::language::{Ballot, NamedFor, Rule, Select, Value, Var};
use crate::query::Scope;
use crate::rules::asking::{among, entities};
use crate::rules::choosing::Verb;
use crate::rules::naming::word_naming;
use crate::rules::{Flow, Io, Why, need};
use crate::state::{Context, Done, Game, Naming, Note, Ref, Thing, Things};
use crate::vocabulary::{Color, Colors, Word};

impl Game {
    pub(super) fn name_one_of(
        &mut self,
        io: Io,
        cx: &mut Context,
        words: &'static [String],
        named_for: NamedFor,
    ) -> Flow<Done> {
        let options = words.iter().map(|word| Description::Words(word.into()));
        let chosen = self.pick_option(io, cx.at(cx.actor), (0..).zip(options).collect())?;
        Ok(self.keep_naming(cx, word_naming(&words[chosen]), named_for))
    }

    pub(super) fn choose_number(
        &mut self,
        io: Io,
        cx: &mut Context,
        who: &Select,
        [least, most]: [&Value; 2],
    ) -> Flow<Done> {
        self.as_each(cx, who, |game, cx| {
            let (player, min) = (cx.actor, game.scope(cx).amount(least));
            let max = game.scope(cx).amount(most).max(min);
            let number = game.number(io, cx.at(player), Ask::Number { min, max }, (min, max), min)?;
            game.report(cx.this, |_| EventKind::Chose { player, what: Chosen::Number(number) });
            Ok(Done::amount(number.try_into().unwrap_or(i32::MAX)))
        })
    }

    pub(super) fn choose_pile(
        &mut self,
        io: Io,
        cx: &mut Context,
        (objects, one_face_up): (&'static Select, bool),
        (splitter, chooser): (&Select, &Select),
        [chosen, other]: [Var; 2],
    ) -> Flow<Done> {
        let objects = self.select(io, cx, objects, Verb::Other)?;
        let piles = self.split_into_piles(io, cx, splitter, objects)?;
        for card in piles[1].iter().filter_map(|it| it.object()).filter(|_| one_face_up) {
            self.show(card, self.everyone());
            self.report(cx.this, |game| EventKind::Revealed { player: game[card.id].owner, object: game.named(card) });
        }
        let [first, second] = self.pick_pile(io, cx, chooser, piles)?;
        cx.bind(other, Done::things(second));
        cx.bind(chosen, Done::things(first.clone()));
        Ok(Done::things(first))
    }

    pub(super) fn remember_number(&mut self, cx: &mut Context, number: &Value) -> Done {
        let number = self.scope(cx).value(number);
        self.remember_for_this(cx, Note::Number(number));
        Done::amount(number)
    }

    pub(super) fn run_naming(&mut self, io: Io, cx: &mut Context, kind: NameKind, named_for: NamedFor) -> Flow<Done> {
        let player = cx.actor;
        let for_payment = self.wanted_color().filter(|_| kind == NameKind::Color).map(Naming::Color);
        let naming = if for_payment.is_some() { for_payment } else { self.name(io, cx.at(player), kind)? };
        Ok(naming.map_or(Done::default(), |naming| self.keep_naming(cx, naming, named_for)))
    }

    fn keep_naming(&mut self, cx: &mut Context, naming: Naming, named_for: NamedFor) -> Done {
        let player = cx.actor;
        self.report(cx.this, |game| EventKind::Chose { player, what: game.chosen(&naming) });
        if named_for == NamedFor::LinkedAbilities {
            self.remember_for_this(cx, Note::Named(naming.clone()));
        }
        let things =
            if let Naming::Player(player) = naming { Things::from_elem(player.into(), 1) } else { Things::new() };
        cx.named = Some(naming);
        Done { things, ..Done::carried_out() }
    }

    fn remember_for_this(&mut self, cx: &mut Context, note: Note) {
        if let Some(arrival) = &mut cx.arrival {
            arrival.notes.push(note);
        } else if let Some(this) = cx.this {
            self.add_note(this, note);
            self.refresh();
        }
    }

    /// 700.3.
    fn split_into_piles(&self, io: Io, cx: &Context, splitter: &Select, objects: Things) -> Flow<[Things; 2]> {
        let Some(splitter) = self.scope(cx).player(splitter) else {
            return Ok([objects, Things::new()]);
        };
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok([objects.clone(), Things::new()]),
            Answer::Piles(piles) => {
                let all = among(&objects, &piles.concat())?;
                need(piles.len() == 2 && all.len() == objects.len(), Cause::NotTwoPiles)?;
                let (first, second) = all.split_at(piles[0].len());
                Ok([first.into(), second.into()])
            }
            _ => Err::<[Things; 2], Why>(Cause::WrongKindOfAnswer.into()),
        };
        let say = |piles: &[Things; 2]| Answer::Piles(piles.iter().map(|pile| entities(pile)).collect());
        let forced = objects.is_empty().then(|| say(&Default::default()));
        self.ask(io, cx.at(splitter), (Ask::Piles(entities(&objects)), forced), judge, say)
    }

    /// The chosen pile, and then the other.
    fn pick_pile(&self, io: Io, cx: &Context, chooser: &Select, mut piles: [Things; 2]) -> Flow<[Things; 2]> {
        let Some(chooser) = self.scope(cx).player(chooser) else { return Ok(piles) };
        let describe = |pile: &Things| {
            // Every player hears which pile is chosen.
            let in_the_open = |card: &Ref| self.seers(card.id).is_none_or(|seers| seers == self.everyone());
            let name = |card: Ref| in_the_open(&card).then(|| self.facts(card).chars.name.into());
            Description::Pile(pile.iter().filter_map(|it| it.object()).map(name).collect())
        };
        let options = (0..).zip(piles.iter().map(describe));
        let options = options.take(if piles.iter().all(Things::is_empty) { 1 } else { 2 }).collect();
        piles.rotate_left(self.pick_option(io, cx.at(chooser), options)?);
        Ok(piles)
    }

    /// 701.38a.
    pub(super) fn vote(&mut self, io: Io, cx: &mut Context, words: &[(String, Var)]) -> Flow<Done> {
        let mut votes = vec![0; words.len()];
        for (player, ballot) in self.ballots(cx.actor) {
            let options = words.iter().map(|(word, _)| Description::Vote(word.clone().into()));
            let options = options.chain((ballot == Ballot::Optional).then_some(Description::Abstain));
            let chosen = self.pick_option(io, cx.at(player), (0..).zip(options).collect())?;
            let Some((word, _)) = words.get(chosen) else { continue };
            self.report(cx.this, |_| EventKind::Chose { player, what: Chosen::Word(word.clone().into()) });
            votes[chosen] += 1;
        }
        words.iter().zip(votes).for_each(|((_, var), votes)| cx.bind(*var, Done::amount(votes)));
        Ok(Done::carried_out())
    }

    /// 701.38b.
    pub(super) fn vote_among(&mut self, io: Io, cx: &Context, candidates: &Select) -> Flow<Done> {
        let (mut candidates, mut votes) = (self.scope(cx).current(candidates), Things::new());
        for (player, ballot) in self.ballots(cx.actor) {
            let least = u32::from(ballot == Ballot::Required && !candidates.is_empty());
            let (question, first) = ((Purpose::Effect, &candidates[..], (least, 1)), &candidates[..least as usize]);
            for choice in self.choose_where(io, cx.at(player), question, first.into(), |_| Ok(()))? {
                let name = |game: &Self| choice.object().map(|it| game.named(it).1).unwrap_or_default();
                self.report(cx.this, |game| EventKind::Chose { player, what: Chosen::Card(name(game)) });
                votes.push(choice);
            }
        }
        let tally = |candidate: &Thing| votes.iter().filter(|vote| *vote == candidate).count();
        let most = votes.iter().map(tally).max();
        candidates.retain(|candidate| Some(tally(candidate)) == most);
        Ok(Done::things(candidates))
    }

    /// 701.38d: every vote that there is to cast, in order.
    fn ballots(&self, first: PlayerId) -> Vec<(PlayerId, Ballot)> {
        let of_player = |player| {
            let extra = self.rules().filter_map(move |(rule, scope)| match rule {
                Rule::ExtraVote(who, ballot) if scope.player_matches(who, player) => Some(*ballot),
                _ => None,
            });
            [Ballot::Required].into_iter().chain(extra).map(move |ballot| (player, ballot))
        };
        self.players_from(first).flat_map(of_player).collect()
    }

    pub(super) fn random_number(&mut self, io: Io, cx: &Context, least: u32, most: u32) -> Flow<Done> {
        let (player, luck) = (cx.actor, self.random.below(most + 1 - least) + least);
        let number = self.number(io, cx.at(player), Ask::Roll(most), (least, most), luck)?;
        self.report(cx.this, |_| EventKind::Chose { player, what: Chosen::Number(number) });
        Ok(Done::amount(number as i32))
    }

    pub(super) fn pick_words(
        &mut self,
        io: Io,
        cx: &mut Context,
        (players, by): (&Select, &Select),
        words: &[(String, Var)],
    ) -> Flow<Done> {
        let mut groups = vec![Things::new(); words.len()];
        for one in self.scope(cx).players(players) {
            let Some(player) = Scope { actor: one, ..self.scope(cx) }.player(by) else { continue };
            let whom = || self.names[one.index()].to_string().into();
            let options = (0..).zip(words.iter().map(|(word, _)| Description::WordFor(word.clone().into(), whom())));
            let chosen = self.pick_option(io, cx.at(player), options.collect())?;
            self.report(cx.this, |_| EventKind::Chose { player, what: Chosen::Word(words[chosen].0.clone().into()) });
            groups[chosen].push(one.into());
        }
        words.iter().zip(groups).for_each(|((_, var), group)| cx.bind(*var, Done::things(group)));
        Ok(Done::carried_out())
    }

    pub(super) fn remember_things(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let things = self.select(io, cx, what, Verb::Other)?;
        self.remember_for_this(cx, Note::Things(things.to_vec()));
        Ok(Done::things(things))
    }

    /// The colors are picked one at a time.
    pub(super) fn name_colors(&mut self, io: Io, cx: &mut Context) -> Flow<Done> {
        let mut colors = Colors::EMPTY;
        for _ in Color::all() {
            if !colors.is_empty()
                && !self.confirm(io, cx.at(cx.actor), Ask::May(Description::Words("choose another color".into())))?
            {
                break;
            }
            if let Some(Naming::Color(color)) = self.name(io, cx.at(cx.actor), NameKind::Color)? {
                colors.insert(color);
            }
        }
        Ok(self.keep_naming(cx, Naming::Colors(colors), NamedFor::ThisAbility))
    }

    pub(super) fn name_counter(&mut self, io: Io, cx: &mut Context, on: &Select) -> Flow<Done> {
        let kinds = self.scope(cx).counter_kinds(&self.scope(cx).current(on));
        if kinds.is_empty() {
            cx.named = None;
            return Ok(Done::default());
        }
        let options = (0..).zip(kinds.iter().map(|kind| Description::Words(format!("{kind} counter").into())));
        let chosen = self.pick_option(io, cx.at(cx.actor), options.collect())?;
        Ok(self.keep_naming(cx, Naming::Counter(kinds[chosen]), NamedFor::ThisAbility))
    }

    /// 705.2.
    pub(super) fn toss_for_heads(&mut self, io: Io, cx: &mut Context) -> Flow<Done> {
        let is_heads = self.toss(io, cx, ["heads", "tails"])?;
        let how = if is_heads { Transition::FlipsHeads } else { Transition::FlipsTails };
        self.report_change(cx.this, cx.actor.into(), how);
        Ok(Done::did(is_heads))
    }
}
