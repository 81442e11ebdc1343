//! Declaring blockers (509).

use smallvec::SmallVec;

use super::places;
use super::requirements::{Creature, Demands, Foe, Pairing, Puzzle};
use crate::card::Sorts;
use crate::interface::{Answer, Ask, EventKind, PlayerId, Reason};
use crate::language::{On, Rule};
use crate::rules::asking::{At, WRONG_KIND};
use crate::rules::{Denied, Flow, Io, Why, need};
use crate::state::{Context, Events, Flags, Game, Happening, Ref};
use crate::vocabulary::{Color, Keyword, Type};

/// Blockers and attackers.
type Declaration = Vec<(Ref, Ref)>;

/// A creature, and the attackers that it could block.
type Blocker = (Ref, SmallVec<[Ref; 4]>);

/// Each distinct value, with how many times it occurs.
fn tally(values: impl Iterator<Item = Ref>) -> SmallVec<[(Ref, usize); 8]> {
    let mut tally = SmallVec::<[(Ref, usize); 8]>::new();
    for value in values {
        match tally.binary_search_by_key(&value.id, |(known, _)| known.id) {
            Ok(place) => tally[place].1 += 1,
            Err(place) => tally.insert(place, (value, 1)),
        }
    }
    tally
}

/// The place of a value in a list, to which it is added if it is new.
fn number_among(known: &mut Vec<usize>, value: usize) -> usize {
    known.iter().position(|&it| it == value).unwrap_or_else(|| {
        known.push(value);
        known.len() - 1
    })
}

impl Game {
    fn block_event(&self, (blocker, attacker): (Ref, Ref)) -> Happening {
        Happening::new(On::Blocks, self[blocker.id].controller, blocker).with(attacker)
    }

    fn event_about(&self, on: On, creature: Ref) -> Happening {
        Happening::new(on, self[creature.id].controller, creature)
    }

    /// 509.1b: the restrictions that concern one pair, evasion among them.
    fn can_block(&self, blocker: Ref, attacker: Ref) -> bool {
        let (mine, theirs) = (self.chars(blocker.id), self.chars(attacker.id));
        let evades = |keyword, unless: bool| theirs.has(keyword) && !unless;
        let is_artifact = mine.is(Type::Artifact);
        let is_evaded = evades(Keyword::Flying, mine.has(Keyword::Flying) || mine.has(Keyword::Reach))
            || evades(Keyword::Fear, is_artifact || mine.colors.contains(Color::Black))
            || evades(Keyword::Intimidate, is_artifact || mine.colors.intersects(theirs.colors))
            || evades(Keyword::Horsemanship, mine.has(Keyword::Horsemanship))
            || evades(Keyword::Skulk, mine.size().0 <= theirs.size().0)
            || theirs.has(Keyword::Shadow) != mine.has(Keyword::Shadow);
        !is_evaded
            && !self.scope_of(None, self.turn.active).protects(attacker.into(), blocker)
            && !self.forbids(&self.block_event((blocker, attacker)))
    }

    /// How many attackers a creature can block.
    fn block_capacity(&self, blocker: Ref) -> usize {
        self.rules().fold(1, |capacity: usize, (rule, scope)| match rule {
            Rule::ExtraBlocks(of, more) if scope.matches(of, blocker.into()) => {
                capacity.saturating_add(more.map_or(usize::MAX, usize::from))
            }
            _ => capacity,
        })
    }

    /// By how many creatures an attacker can be blocked.
    fn blockable_by(&self, attacker: Ref) -> Foe {
        let least = if self.chars(attacker.id).has(Keyword::Menace) { 2 } else { 1 };
        self.rules().fold(Foe { least, ..Foe::UNRESTRICTED }, |foe, (rule, scope)| match rule {
            Rule::LeastBlockers(of, least) if scope.matches(of, attacker.into()) => {
                Foe { least: foe.least.max((*least).into()), ..foe }
            }
            Rule::MostBlockers(of, most) if scope.matches(of, attacker.into()) => {
                Foe { most: foe.most.min((*most).into()), ..foe }
            }
            _ => foe,
        })
    }

    fn most_blockers(&self) -> usize {
        let most = |(rule, _): (&Rule, _)| if let Rule::MostBlockersInAll(most) = rule { Some(*most) } else { None };
        self.rules().filter_map(most).min().map_or(usize::MAX, usize::from)
    }

    fn cannot_block_alone(&self, creature: Ref) -> bool {
        self.ruled(creature, |rule| if let Rule::CantBlockAlone(of) = rule { Some(of) } else { None })
    }

    /// 509.1b: the restrictions that concern the whole declaration.
    fn check_numbers(&self, declaration: &[(Ref, Ref)]) -> Result<(), Why> {
        let blockers = tally(declaration.iter().map(|(blocker, _)| *blocker));
        for &(blocker, attackers) in blockers.iter().filter(|(_, attackers)| *attackers > 1) {
            need(attackers <= self.block_capacity(blocker), Reason::Forbidden, "that creature cannot block so many")?;
        }
        need(blockers.len() <= self.most_blockers(), Reason::Forbidden, "so many creatures cannot block")?;
        if let [(only, _)] = blockers[..] {
            need(!self.cannot_block_alone(only), Reason::Forbidden, "that creature cannot block alone")?;
        }
        for (attacker, blockers) in tally(declaration.iter().map(|(_, attacker)| *attacker)) {
            let Foe { least, most } = self.blockable_by(attacker);
            let cause = if blockers == 1 && self.chars(attacker.id).has(Keyword::Menace) {
                "one creature cannot block a creature with menace"
            } else {
                "that attacker cannot be blocked by that many creatures"
            };
            need((least..=most).contains(&blockers), Reason::Forbidden, cause)?;
        }
        Ok(())
    }

    /// 509.1c.
    fn block_puzzle(&self, options: &[Blocker], attackers: &[Ref]) -> Puzzle {
        let must_be_blocked: Vec<_> = (self.rules())
            .filter_map(|(rule, scope)| if let Rule::Require(on) = rule { Some((on, scope)) } else { None })
            .filter(|(on, _)| on.on == On::BecomesBlocked)
            .collect();
        // Each attacker's requirements are numbered from 0, so that like attackers look alike.
        let mut numbered = vec![Vec::new(); attackers.len()];
        let mut creature = |(blocker, open): &Blocker| {
            let declared = self.event_about(On::DeclaredBlocker, *blocker);
            let cost = self.is_taxed(&declared).then_some(0);
            let pairing = |(foe, &attacker): (usize, &Ref)| {
                let (blocked, known) =
                    (self.event_about(On::BecomesBlocked, attacker).with(*blocker), &mut numbered[foe]);
                let met = must_be_blocked.iter().enumerate().filter(|(_, (on, scope))| scope.sees(on, &blocked));
                let meets = met.map(|(rule, _)| number_among(known, rule)).collect();
                (foe, Pairing { obeys: self.requirements_met(&self.block_event((*blocker, attacker))), meets, cost })
            };
            Creature {
                obeys: self.requirements_met(&declared),
                capacity: self.block_capacity(*blocker),
                needs_company: self.cannot_block_alone(*blocker),
                pairings: attackers.iter().enumerate().filter(|(_, it)| open.contains(it)).map(pairing).collect(),
            }
        };
        Puzzle {
            creatures: options.iter().map(&mut creature).collect(),
            foes: attackers.iter().map(|&attacker| self.blockable_by(attacker)).collect(),
            most: self.most_blockers(),
        }
    }

    fn block_tax(&self, player: PlayerId, declaration: &[(Ref, Ref)]) -> crate::rules::casting::Bill {
        let blockers = tally(declaration.iter().map(|(blocker, _)| *blocker));
        let events: Vec<_> =
            blockers.into_iter().map(|(blocker, _)| self.event_about(On::DeclaredBlocker, blocker)).collect();
        self.combat_tax(player, &events, std::iter::empty())
    }

    fn choose_blockers(&self, io: Io, player: PlayerId) -> Flow<Declaration> {
        let (mut attackers, mut options) = (SmallVec::<[Ref; 8]>::new(), SmallVec::<[Blocker; 6]>::new());
        self.attacks().filter(|attack| attack.defending_player == player).for_each(|it| attackers.push(it.attacker));
        if attackers.is_empty() {
            return Ok(Vec::new());
        }
        for id in self.listed_for(player, Sorts::CREATURE).filter(|&id| !self[id].is(Flags::TAPPED)) {
            let (blocker, mut open) = (self.refer(id), SmallVec::new());
            attackers.iter().filter(|&&it| self.can_block(blocker, it)).for_each(|&it| open.push(it));
            if !open.is_empty() {
                options.push((blocker, open));
            }
        }
        if options.is_empty() && !io.wants_forced() {
            return Ok(Vec::new());
        }
        let has_requirements = self.has_requirements();
        let demands =
            if has_requirements { Demands::new(self.block_puzzle(&options, &attackers))? } else { Demands::default() };
        let least = || demands.least.iter().map(|&(creature, foe)| (options[creature].0, attackers[foe])).collect();
        let judge = |answer: &Answer| -> Result<Declaration, Denied> {
            let named = match answer {
                Answer::Auto => return Ok(least()),
                Answer::Block(named) => named,
                _ => return Err(WRONG_KIND.into()),
            };
            let mut declaration = Declaration::new();
            for &(blocker, attacker) in named {
                let (blocker, open) = options
                    .iter()
                    .find(|(it, _)| it.id == blocker)
                    .ok_or(Why(Reason::Forbidden, "that creature cannot block"))?;
                let attacker = open
                    .iter()
                    .find(|it| it.id == attacker)
                    .ok_or(Why(Reason::Forbidden, "it cannot block that creature"))?;
                need(!declaration.contains(&(*blocker, *attacker)), Reason::Choice, "a block is declared twice")?;
                declaration.push((*blocker, *attacker));
            }
            self.check_numbers(&declaration)?;
            if has_requirements {
                let pairs = places(&declaration, &options, &attackers);
                need(demands.are_met_by(&pairs)?, Reason::Forbidden, "a block that has to be made is missing")?;
            }
            if self.has_taxes() {
                self.scope_of(None, player).can_pay(&self.block_tax(player, &declaration))?;
            }
            Ok(declaration)
        };
        let say = |declaration: &Declaration| {
            Answer::Block(declaration.iter().map(|(blocker, attacker)| (blocker.id, attacker.id)).collect())
        };
        let forced = demands.leave_no_choice(options.len()).then(|| say(&least()));
        let ask = Ask::Blockers(
            options.iter().map(|(blocker, open)| (blocker.id, open.iter().map(|it| it.id).collect())).collect(),
        );
        self.ask(io, At(player, None), (ask, forced), judge, say)
    }

    /// 509.1, 802.4: each defending player in turn.
    #[inline(never)]
    pub(crate) fn declare_blockers(&mut self, io: Io) -> Flow {
        let mut events = Events::new();
        for &player in self.apnap().iter() {
            let mut declaration = self.choose_blockers(io, player)?;
            if self.has_taxes() && !declaration.is_empty() {
                self.pay(io, &mut Context::new(None, player), &self.block_tax(player, &declaration))?;
                declaration.retain(|(blocker, _)| self.is_permanent(*blocker));
            }
            for (blocker, attacker) in declaration {
                if !self[blocker.id].is(Flags::BLOCKING) {
                    events.push(self.event_about(On::DeclaredBlocker, blocker));
                }
                if !self[attacker.id].is(Flags::BLOCKED) {
                    events.push(self.event_about(On::BecomesBlocked, attacker));
                }
                events.push(self.block_event((blocker, attacker)));
                self[blocker.id].flags |= Flags::BLOCKING;
                self[attacker.id].flags |= Flags::BLOCKED;
                self.combat.blocks.push((blocker, attacker));
                self.report(None, |game| EventKind::Blocked {
                    object: game.named(blocker),
                    attacker: game.named(attacker),
                });
            }
        }
        for place in 0..self.combat.attacks.len() {
            let crate::state::Attack { attacker, defender, .. } = self.combat.attacks[place];
            if self.flagged(attacker, Flags::ATTACKING) && !self[attacker.id].is(Flags::BLOCKED) {
                self[attacker.id].flags |= Flags::UNBLOCKED;
                events.push(self.event_about(On::Unblocked, attacker).with(defender));
            }
        }
        self.publish(io, &mut events)
    }
}
