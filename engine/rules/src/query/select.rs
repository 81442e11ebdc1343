//! Finding the things that a selector names.

use smallvec::{SmallVec, smallvec};

use super::{Scope, Tense};
use crate::interface::PlayerId;
use crate::language::{Filter, Node, On, Select};
use crate::state::{Gather, Gauge, Link, Naming, Note, Reads, Ref, Thing, Things, copied, one};
use crate::vocabulary::Zone;

impl Scope<'_> {
    /// The things as they were named, which may have changed zones since.
    #[inline(always)]
    pub(super) fn named(&self, select: &Select) -> Things {
        match select {
            Select::This => self.this.map_or(Things::new(), |this| one(this.into())),
            Select::You => one(self.you.into()),
            Select::Actor => one(self.actor.into()),
            Select::All(filter) => self.all(filter),
            _ => self.look_up(select),
        }
    }

    /// The things of a selector that stands for a list which is there already.
    fn kept(&self, select: &Select) -> Option<&[Thing]> {
        let trigger_event = &self.context.trigger_event;
        Some(match select {
            Select::Target(group) => {
                self.read(Reads::TARGETS);
                self.targets.get(usize::from(*group)).map_or(&[], |targets| targets)
            }
            Select::Var(var) => self.context.vars.get(usize::from(*var)).map_or(&[], |done| &done.things),
            Select::Paid => &self.context.paid,
            Select::Candidate => self.candidate.as_slice(),
            Select::Subject => self.event.map_or(&trigger_event.subjects[..], |event| event.subject.as_slice()),
            Select::Other => self.event.map_or(&trigger_event.others[..], |event| event.other.as_slice()),
            _ => return None,
        })
    }

    /// Whether a selector names the thing, or something that has become it.
    pub(super) fn names(&self, select: &Select, thing: Thing) -> bool {
        let leads_to_it = |&named: &Thing| {
            let mut found = named == thing;
            self.each_follower(named, &mut |follower| found |= follower == thing);
            found
        };
        match self.kept(select).filter(|_| !self.is_probed()) {
            Some(things) => {
                self.game.track(Node::Select(select), || !things.is_empty());
                things.iter().any(leads_to_it)
            }
            None => self.named(select).iter().any(leads_to_it),
        }
    }

    fn look_up(&self, select: &Select) -> Things {
        let things = self.kept(select).map_or_else(|| self.work_out(select), copied);
        self.game.track(Node::Select(select), || !things.is_empty());
        if self.is_probed() {
            let is_near = |thing: &Thing| thing.object().is_some_and(|it| self.game.is_permanent(it));
            let stays_near = matches!(select, Select::Host | Select::Candidate);
            let is_player = matches!(select, Select::ControllerOf(_) | Select::OwnerOf(_) | Select::NamedPlayer);
            let is_listed =
                self.context.moved.is_empty() && matches!(select, Select::Target(_) | Select::Var(_) | Select::Granter);
            self.read(match select {
                Select::Union(_) => Reads::empty(),
                _ if is_player || (stays_near && things.iter().all(is_near)) => Reads::empty(),
                _ if is_listed && things.iter().all(is_near) => Reads::PERMANENTS,
                _ => Reads::ANYWHERE,
            });
        }
        things
    }

    fn work_out(&self, select: &Select) -> Things {
        let game = self.game;
        let trigger_event = &self.context.trigger_event;
        let players = |of: &Select, player: &dyn Fn(Thing) -> Option<PlayerId>| {
            let mut found = Things::new();
            for player in self.known(of).into_iter().filter_map(player).map(Thing::from) {
                if !found.contains(&player) {
                    found.push(player);
                }
            }
            found
        };
        match select {
            Select::This | Select::You | Select::Actor | Select::All(_) => self.named(select),
            Select::Target(_) | Select::Var(_) | Select::Paid | Select::Candidate | Select::Subject | Select::Other => {
                self.look_up(select)
            }
            Select::Host => {
                // 602.2b: an ability is activated only once its cost is paid, which may have taken the host away.
                let is_activation = self.event.is_some_and(|event| event.on == On::Activates);
                self.this
                    .and_then(|this| self.host_of(this))
                    .filter(|&host| !is_activation || game.exists(host))
                    .map_or(Things::new(), one)
            }
            Select::Granter => self.grant.and_then(|grant| grant.by).map(Thing::from).into_iter().collect(),
            Select::EventPlayer => {
                self.event.map_or(trigger_event.player, |e| e.player).map(Thing::from).into_iter().collect()
            }
            // Only an instruction can ask. Read from elsewhere, a choice stands for its options.
            Select::Chosen(choice) => self.all(&choice.from),
            Select::Top(of, count) => {
                self.read(Reads::STATE);
                let count = self.amount(count) as usize;
                let mut cards = Things::new();
                for &player in &self.players(of) {
                    game.top_at_rest(player, count).for_each(|card| cards.push(card.into()));
                }
                cards
            }
            Select::Bottom(of, count) => {
                self.read(Reads::STATE);
                let bottom = |player| game.seat(player).library.iter().take(self.amount(count) as usize);
                self.players(of).into_iter().flat_map(bottom).map(|&id| game.refer(id).into()).collect()
            }
            Select::Earlier(pattern) => {
                game.consult(|| Gauge::of_events(pattern.on.kinds()));
                self.earlier_parties(pattern, |event| event.subject)
            }
            Select::EarlierOthers(pattern) => {
                game.consult(|| Gauge::of_events(pattern.on.kinds()));
                self.earlier_parties(pattern, |event| event.other)
            }
            Select::Doers(var) => {
                let doers = self.context.vars.get(usize::from(*var)).map_or(0, |done| done.doers);
                game.apnap().into_iter().filter(|player| doers >> player.0 & 1 == 1).map(Thing::from).collect()
            }
            Select::TargetsOf(of) => {
                let mut targets = Things::new();
                for target in self.known(of).into_iter().flat_map(|it| self.targets_of(it)) {
                    if !targets.contains(&target) {
                        targets.push(target);
                    }
                }
                targets
            }
            Select::Convokers => self.convokers(),
            Select::Formerly(select) => self.formerly(select),
            Select::Sources => game.damage_sources(),
            Select::ControllerOf(of) => players(of, &|thing| self.controller(thing)),
            Select::OwnerOf(of) => players(of, &|thing| thing.object().map(|o| game[o.id].owner).or(thing.player())),
            Select::StartingWith(first) => {
                self.player(first).into_iter().flat_map(|first| game.players_from(first)).map(Thing::from).collect()
            }
            Select::DefendingPlayer => self.defending_players(),
            Select::ActivePlayer => self.active_players(),
            Select::AttackingPlayer => self.attacking_players(),
            Select::NamedPlayer => {
                let player = |naming| if let Naming::Player(player) = naming { Some(player.into()) } else { None };
                self.namings().filter_map(player).take(1).collect()
            }
            Select::Remembered => {
                let things = |note: &Note| if let Note::Things(things) = note { Some(copied(things)) } else { None };
                self.this
                    .and_then(|this| game.choices_of(this, self.context.since).find_map(things))
                    .unwrap_or_default()
            }
            Select::BroughtWith => {
                let own = self.this.map(|this| Note::BroughtWith(Link::new(this, self.grant)));
                let linked =
                    game.notes.iter().filter(|(object, note)| Some(note) == own.as_ref() && game.is_live(*object));
                linked.map(|(object, _)| (*object).into()).collect()
            }
            Select::ExiledWith => {
                let own = self.this.map(|this| Link::new(this, self.grant));
                let linked = |(object, note): &&(Ref, Note)| {
                    matches!(note, Note::ExiledWith(link) if Some(*link) == own) && game.is_live(*object)
                };
                game.notes.iter().filter(linked).map(|(object, _)| (*object).into()).collect()
            }
            Select::Union(all) => {
                let mut union = Things::new();
                for part in all {
                    let new: Things = self.named(part).into_iter().filter(|thing| !union.contains(thing)).collect();
                    union.extend(new);
                }
                union
            }
        }
    }

    /// The things, followed through the zone changes that the ability knows of.
    #[inline(always)]
    pub fn traced(&self, select: &Select) -> Things {
        if self.context.moved.is_empty() || (matches!(select, Select::All(_)) && !select.is_of_the_past()) {
            return self.named(select);
        }
        let mut traced = Things::new();
        // Two cards that were melded have become the same thing.
        self.each_traced(select, &mut |thing| {
            if traced.last() != Some(&thing) {
                traced.push(thing);
            }
        });
        traced
    }

    pub fn each_traced(&self, select: &Select, visit: &mut dyn FnMut(Thing)) {
        let strays = &self.context.pick.strays;
        let has_strayed =
            |thing| !strays.is_empty() && strays.iter().any(|&(group, it)| it == thing && select.is_group(group));
        for thing in self.named(select) {
            if has_strayed(thing) { visit(thing) } else { self.each_follower(thing, visit) }
        }
    }

    /// The things to act on: those that are still there.
    pub fn current(&self, select: &Select) -> Things {
        let is_there = |thing: Thing| self.game.exists(thing) || self.ghost.is_some_and(|g| thing == g.what.into());
        if let (Select::This, Some(this)) = (select, self.this.filter(|&this| self.game.is_permanent(this))) {
            return one(this.into());
        }
        let mut things = self.traced(select);
        if !things.iter().all(|&thing| is_there(thing)) {
            things.retain(|thing| is_there(*thing));
        }
        things
    }

    /// Visits the things of [`Scope::current`].
    #[inline]
    pub fn each_current(&self, select: &Select, mut visit: impl FnMut(Thing)) {
        match select {
            Select::All(filter) if filter.anchor().is_none() => {
                self.any(filter, |thing| {
                    visit(thing);
                    false
                });
            }
            _ => self.current(select).iter().for_each(|&thing| visit(thing)),
        }
    }

    /// The things to ask about, by last known information if need be (608.2h).
    pub fn known(&self, select: &Select) -> Things {
        if self.tense == Tense::Strict {
            return self.current(select);
        }
        let mut things = self.named(select);
        if !self.context.moved.is_empty() && !matches!(select, Select::All(_) | Select::Formerly(_)) {
            let zone = |thing: Thing| thing.object().and_then(|object| self.facts(object).object.zone);
            for thing in &mut things {
                let new = self.follow(*thing)[0];
                let was_in_play = matches!(zone(*thing), Some(Zone::Battlefield | Zone::Stack));
                if !was_in_play || zone(new) == Some(Zone::Battlefield) {
                    *thing = new;
                }
            }
        }
        things
    }

    /// What a thing has become. A melded permanent becomes two cards.
    fn follow(&self, thing: Thing) -> Things {
        let mut followers = Things::new();
        self.each_follower(thing, &mut |follower| followers.push(follower));
        followers
    }

    fn each_follower(&self, thing: Thing, visit: &mut dyn FnMut(Thing)) {
        let mut is_last = true;
        if let Some(object) = thing.object().filter(|&object| !self.game.is_live(object)) {
            for &(_, new) in self.context.moved.iter().filter(|(old, _)| *old == object) {
                self.each_follower(new.into(), visit);
                is_last = false;
            }
        }
        if is_last {
            visit(thing);
        }
    }

    pub fn objects(&self, select: &Select) -> SmallVec<[Ref; 2]> {
        self.current(select).iter().filter_map(|thing| thing.object()).gather()
    }

    /// The players selected, in APNAP order.
    pub fn players(&self, select: &Select) -> SmallVec<[PlayerId; 8]> {
        let mut players = SmallVec::<[_; 8]>::new();
        if let Select::You | Select::Actor = select {
            self.player(select).into_iter().for_each(|player| players.push(player));
            return players;
        }
        self.current(select).iter().filter_map(|thing| thing.player()).for_each(|player| players.push(player));
        if players.len() > 1 {
            players.sort_by_key(|&player| self.game.apnap_rank(player));
        }
        players
    }

    /// The owners of the objects named, wherever those are now, and of the zones named, even if they are empty.
    pub fn owners_meant(&self, select: &Select) -> SmallVec<[PlayerId; 8]> {
        let is_meant = |part: &Select, player: PlayerId| {
            let is_theirs = |test: &Filter| match test {
                Filter::OwnedBy(who) => {
                    matches!(**who, Filter::You | Filter::Is(_)) && self.player_matches(who, player)
                }
                _ => false,
            };
            match part {
                Select::All(filter) => filter.conjuncts().iter().any(is_theirs),
                Select::Chosen(choice) => choice.from.conjuncts().iter().any(is_theirs),
                // One that has gone does not add its owner to those of the things named beside it.
                _ => {
                    let things = if part == select { self.named(part) } else { self.current(part) };
                    things.iter().filter_map(|it| it.object()).any(|it| self.game[it.id].owner == player)
                }
            }
        };
        let players = self.game.players_from(self.game.turn.active);
        players.filter(|&player| select.parts().iter().any(|part| is_meant(part, player))).collect()
    }

    pub fn player(&self, select: &Select) -> Option<PlayerId> {
        let present = |player| self.game.exists(Thing::Player(player)).then_some(player);
        match select {
            Select::You => present(self.you),
            Select::Actor => present(self.actor),
            _ => self.players(select).first().copied(),
        }
    }

    pub(super) fn controller(&self, thing: Thing) -> Option<PlayerId> {
        self.read(Reads::CONTROL);
        match thing {
            Thing::Object(object) => Some(self.facts(object).object.controller),
            _ => self
                .game
                .controller_of(thing)
                .or_else(|| self.event.map_or(self.context.trigger_event.player, |e| e.player)),
        }
    }

    pub fn host_of(&self, object: Ref) -> Option<Thing> {
        self.read(Reads::ATTACHMENTS);
        let facts = self.game.facts(object);
        if facts.live { self.game.host(object.id) } else { facts.detail.and_then(|detail| detail.host) }
    }

    fn active_players(&self) -> Things {
        self.read(Reads::TURN);
        let is_meant = |player: &PlayerId| self.context.singled_out.is_none_or(|one| one == *player);
        self.game.team(self.game.turn.active).filter(is_meant).map(Thing::from).collect()
    }

    fn attacking_players(&self) -> Things {
        self.read(Reads::STATE);
        let (game, mut players) = (self.game, self.active_players());
        let mut attackers = self.named(&Select::Subject);
        let parties = [&attackers[..], &self.named(&Select::This)].concat();
        let blocks = game.combat.blocks.iter().filter(|(blocker, _)| parties.contains(&(*blocker).into()));
        attackers.extend(blocks.map(|&(_, attacker)| attacker.into()));
        // A block that is only being considered.
        attackers.extend(self.event.filter(|it| it.on == On::Blocks).and_then(|it| it.other));
        attackers.retain(|it| it.object().is_some_and(|it| game.attack_of(it).is_some()));
        if !attackers.is_empty() && players.len() > 1 {
            players.retain(|player| attackers.iter().any(|&it| game.controller_of(it) == player.player()));
        }
        players
    }

    fn defending_players(&self) -> Things {
        self.read(Reads::STATE);
        let game = self.game;
        let parties = [Select::Subject, Select::This, Select::Host].into_iter().flat_map(|select| self.named(&select));
        match parties.filter_map(Thing::object).find_map(|object| game.attack_of(object)) {
            Some(attack) => smallvec![attack.defending_player.into()],
            None => match self.event.and_then(|event| event.other).filter(|_| game.combat.attacks.is_empty()) {
                // An attack that is only being considered.
                Some(defender) => game.defender_of(defender).map(Thing::from).into_iter().collect(),
                None if self.is_apart_from_combat() => Things::new(),
                None => game.players_from(game.turn.active).filter(|&p| !game.is_active(p)).map(Thing::from).collect(),
            },
        }
    }

    /// 506.2: nobody defends outside combat, though an ability with an event may speak of a combat that is over.
    fn is_apart_from_combat(&self) -> bool {
        if self.event.is_some() || self.context.trigger_event.player.is_some() {
            return false;
        }
        self.game.progress.step_watch.trip();
        !self.game.turn.step.is_combat()
    }
}
