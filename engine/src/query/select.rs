//! Finding the things that a selector names.

use smallvec::{SmallVec, smallvec};

use super::{Reads, Scope, Tense};
use crate::interface::PlayerId;
use crate::language::{Filter, Select};
use crate::state::{Naming, Note, Ref, Thing, Things};
use crate::vocabulary::{Word, Zone, Zones};

/// Where the things that match a filter can be: a bit for each zone, one for players and one for abilities.
#[derive(Clone, Copy)]
pub(crate) struct Domain(u16);

impl Domain {
    const PLAYERS: u16 = 1 << 14;
    const ABILITIES: u16 = 1 << 15;

    fn has(self, zone: Zone) -> bool {
        self.0 >> zone as u16 & 1 == 1
    }

    pub fn zones(self) -> Zones {
        Zone::all().filter(|&zone| self.has(zone)).collect()
    }
}

impl Filter {
    #[inline]
    pub fn domain(&self) -> Domain {
        Domain(match self {
            Self::In(zone) => 1 << *zone as u16,
            Self::Player | Self::You | Self::Opponent => Domain::PLAYERS,
            Self::Ability(_) => Domain::ABILITIES,
            Self::And(all) => Self::domain_of(all, u16::MAX, |a, b| a & b),
            Self::Or(all) => Self::domain_of(all, 0, |a, b| a | b),
            _ => u16::MAX,
        })
    }

    fn domain_of(all: &[Self], start: u16, combine: impl Fn(u16, u16) -> u16) -> u16 {
        all.iter().fold(start, |bits, filter| combine(bits, filter.domain().0))
    }

    /// The selector that everything matching must come from, if there is one.
    pub fn anchor(&self) -> Option<&Select> {
        match self {
            Self::Is(select) => Some(select),
            Self::And(all) => all.iter().find_map(Self::anchor),
            _ => None,
        }
    }
}

impl Scope<'_> {
    /// Calls `visit` on each thing that matches until it returns true, and says whether it did.
    pub fn any(&self, filter: &Filter, mut visit: impl FnMut(Thing) -> bool) -> bool {
        self.search(filter, &mut visit)
    }

    fn search(&self, filter: &Filter, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        let game = self.game;
        let mut test = |thing: Thing| self.matches(filter, thing) && visit(thing);
        if let Some(select) = filter.anchor() {
            let things = if matches!(select, Select::Sources) { self.named(select) } else { self.current(select) };
            return things.into_iter().any(test);
        }
        let domain = filter.domain();
        let abilities = game.stack.iter().map(|item| item.id).filter(|id| id.object().is_none());
        (domain.0 & Domain::PLAYERS != 0 && game.players_from(game.turn.active).any(|player| test(player.into())))
            || Zone::all().any(|zone| domain.has(zone) && game.any_in(zone, |id| test(game.refer(id).into())))
            || (domain.0 & Domain::ABILITIES != 0 && { abilities }.any(test))
    }

    pub fn all(&self, filter: &Filter) -> Things {
        let mut all = Things::new();
        self.any(filter, |thing| {
            all.push(thing);
            false
        });
        all
    }

    /// The things as they were named, which may have changed zones since.
    pub(super) fn named(&self, select: &Select) -> Things {
        let game = self.game;
        let cue = &self.context.cue;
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
            Select::This => self.this.map(Thing::from).into_iter().collect(),
            Select::You => smallvec![self.you.into()],
            Select::Actor => smallvec![self.actor.into()],
            Select::Target(group) => {
                self.read(Reads::TARGETS);
                self.targets.get(usize::from(*group)).cloned().unwrap_or_default()
            }
            Select::Var(var) => self.context.vars.get(usize::from(*var)).map(|v| v.things.clone()).unwrap_or_default(),
            Select::Paid => self.context.paid.clone(),
            Select::Host => self.this.and_then(|this| self.host_of(this)).into_iter().collect(),
            Select::Granter => self.grant.and_then(|grant| grant.by).map(Thing::from).into_iter().collect(),
            Select::Candidate => self.candidate.into_iter().collect(),
            Select::Subject => self.event.map_or(&cue.subjects[..], |event| event.subject.as_slice()).into(),
            Select::Other => self.event.map_or(&cue.others[..], |event| event.other.as_slice()).into(),
            Select::EventPlayer => self.event.map_or(cue.player, |e| e.player).map(Thing::from).into_iter().collect(),
            Select::All(filter) => self.all(filter),
            // Only an instruction can ask. Read from elsewhere, a choice stands for its options.
            Select::Chosen(choice) => self.all(&choice.from),
            Select::Top(of, count) => {
                self.read(Reads::STATE);
                let count = self.amount(count) as usize;
                self.players(of).into_iter().flat_map(|player| game.top(player, count)).map(Thing::from).collect()
            }
            Select::Bottom(of, count) => {
                self.read(Reads::STATE);
                let bottom = |player| game.seat(player).library.iter().take(self.amount(count) as usize);
                self.players(of).into_iter().flat_map(bottom).map(|&id| game.refer(id).into()).collect()
            }
            Select::Earlier(pattern) => {
                self.read(Reads::STATE);
                game.history
                    .iter()
                    .filter(|event| self.recalls(pattern, event))
                    .filter_map(|event| event.subject)
                    .collect()
            }
            Select::Sources => {
                let present = game
                    .battlefield
                    .iter()
                    .map(|&id| game.refer(id))
                    .chain(game.stack.iter().filter_map(|it| it.id.object()));
                let contexts =
                    game.stack.iter().map(|item| &*item.context).chain(game.delayed.iter().map(|it| &*it.context));
                let referred = contexts
                    .flat_map(|it| it.this.into_iter().chain(it.cue.subjects.iter().filter_map(|it| it.object())));
                let mut sources = Things::new();
                for source in present.chain(referred) {
                    if sources.iter().all(|known| known.entity() != source.id.into()) {
                        sources.push(source.into());
                    }
                }
                sources
            }
            Select::ControllerOf(of) => players(of, &|thing| self.controller(thing)),
            Select::OwnerOf(of) => players(of, &|thing| thing.object().map(|o| game[o.id].owner).or(thing.player())),
            Select::DefendingPlayer => self.defending_players(),
            Select::NamedPlayer => {
                let player = |naming| if let Naming::Player(player) = naming { Some(player.into()) } else { None };
                self.namings().filter_map(player).take(1).collect()
            }
            Select::ExiledWith => {
                let linked = |(object, note): &&(Ref, Note)| {
                    matches!(note, Note::ExiledWith(by) if Some(*by) == self.this) && game.is_live(*object)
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
    pub fn traced(&self, select: &Select) -> Things {
        let things = self.named(select);
        if self.context.moved.is_empty() || matches!(select, Select::All(_)) {
            return things;
        }
        let mut traced: Things = things.into_iter().flat_map(|thing| self.follow(thing)).collect();
        // Two cards that were melded have become the same thing.
        traced.dedup();
        traced
    }

    /// The things to act on: those that are still there.
    pub fn current(&self, select: &Select) -> Things {
        let mut things = self.traced(select);
        things.retain(|thing| self.game.exists(*thing) || self.ghost.is_some_and(|g| Thing::from(g.what) == *thing));
        things
    }

    /// The things to ask about, by last known information if need be (608.2h).
    pub fn known(&self, select: &Select) -> Things {
        if self.tense == Tense::Strict {
            return self.current(select);
        }
        let mut things = self.named(select);
        if !self.context.moved.is_empty() && !matches!(select, Select::All(_)) {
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
    pub(super) fn follow(&self, thing: Thing) -> Things {
        let Thing::Object(object) = thing else { return smallvec![thing] };
        if self.game.is_live(object) {
            return smallvec![thing];
        }
        let next = self.context.moved.iter().filter(|(old, _)| *old == object);
        let became: Things = next.flat_map(|(_, new)| self.follow((*new).into())).collect();
        if became.is_empty() { smallvec![thing] } else { became }
    }

    pub fn objects(&self, select: &Select) -> SmallVec<[Ref; 2]> {
        self.current(select).into_iter().filter_map(Thing::object).collect()
    }

    /// The players selected, in APNAP order.
    pub fn players(&self, select: &Select) -> SmallVec<[PlayerId; 8]> {
        let mut players: SmallVec<[_; 8]> = self.current(select).into_iter().filter_map(Thing::player).collect();
        if players.len() > 1 {
            players.sort_by_key(|&player| self.game.apnap_rank(player));
        }
        players
    }

    pub fn player(&self, select: &Select) -> Option<PlayerId> {
        self.players(select).first().copied()
    }

    pub(super) fn controller(&self, thing: Thing) -> Option<PlayerId> {
        self.read(Reads::CONTROL);
        match thing {
            Thing::Object(object) => Some(self.facts(object).object.controller),
            _ => self.game.controller_of(thing).or_else(|| self.event.map_or(self.context.cue.player, |e| e.player)),
        }
    }

    pub(super) fn host_of(&self, object: Ref) -> Option<Thing> {
        let facts = self.game.facts(object);
        if facts.live { self.game.host(object.id) } else { facts.detail.and_then(|detail| detail.host) }
    }

    fn defending_players(&self) -> Things {
        self.read(Reads::STATE);
        let game = self.game;
        let parties = [Select::This, Select::Subject, Select::Host].into_iter().flat_map(|select| self.named(&select));
        match parties.filter_map(Thing::object).find_map(|object| game.attack_of(object)) {
            Some(attack) => smallvec![attack.defending_player.into()],
            None => match self.event.and_then(|event| event.other).filter(|_| game.combat.attacks.is_empty()) {
                // An attack that is only being considered.
                Some(defender) => game.controller_of(defender).map(Thing::from).into_iter().collect(),
                None => {
                    game.players_from(game.turn.active).filter(|&p| p != game.turn.active).map(Thing::from).collect()
                }
            },
        }
    }
}
