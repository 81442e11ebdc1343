//! Declaring blockers (509).

use smallvec::SmallVec;

use super::requirements::Puzzle;
use crate::card::Sorts;
use crate::interface::{Answer, Ask, EventKind, PlayerId, Reason};
use crate::language::{On, Rule};
use crate::rules::asking::{At, WRONG_KIND};
use crate::rules::{Flow, Io, Why, need};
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

    /// 509.1b: the restrictions that concern the whole declaration.
    fn check_numbers(&self, declaration: &[(Ref, Ref)]) -> Result<(), Why> {
        let blockers = tally(declaration.iter().map(|(blocker, _)| *blocker));
        for &(blocker, attackers) in blockers.iter().filter(|(_, attackers)| *attackers > 1) {
            let extra = self.rules().fold(0usize, |extra, (rule, scope)| match rule {
                Rule::ExtraBlocks(of, more) if scope.matches(of, blocker.into()) => {
                    extra.saturating_add(more.map_or(usize::MAX, usize::from))
                }
                _ => extra,
            });
            need(attackers - 1 <= extra, Reason::Forbidden, "that creature cannot block so many")?;
        }
        let is_too_many = |(rule, _): (&Rule, _)| matches!(rule, Rule::MostBlockersInAll(most) if blockers.len() > usize::from(*most));
        need(!self.rules().any(is_too_many), Reason::Forbidden, "so many creatures cannot block")?;
        if let [(only, _)] = blockers[..] {
            let needs_company =
                self.ruled(only, |rule| if let Rule::CantBlockAlone(of) = rule { Some(of) } else { None });
            need(!needs_company, Reason::Forbidden, "that creature cannot block alone")?;
        }
        for (attacker, blockers) in tally(declaration.iter().map(|(_, attacker)| *attacker)) {
            need(
                blockers > 1 || !self.chars(attacker.id).has(Keyword::Menace),
                Reason::Forbidden,
                "one creature cannot block a creature with menace",
            )?;
            let is_wrong = self.ruled(attacker, |rule| match rule {
                Rule::LeastBlockers(of, least) if blockers < usize::from(*least) => Some(of),
                Rule::MostBlockers(of, most) if blockers > usize::from(*most) => Some(of),
                _ => None,
            });
            need(!is_wrong, Reason::Forbidden, "that attacker cannot be blocked by that many creatures")?;
        }
        Ok(())
    }

    fn blocked_requirements(&self, declaration: &[(Ref, Ref)]) -> u32 {
        let attackers = tally(declaration.iter().map(|(_, attacker)| *attacker));
        let met = |attacker: Ref| {
            let blocks = declaration.iter().filter(|(_, it)| *it == attacker);
            let events = blocks.map(|&(blocker, _)| self.event_about(On::BecomesBlocked, attacker).with(blocker));
            let is_met = |(rule, scope): &(&Rule, crate::query::Scope<'_>)| matches!(rule, Rule::Require(on) if events.clone().any(|event| scope.sees(on, &event)));
            self.rules().filter(is_met).count() as u32
        };
        attackers.into_iter().map(|(attacker, _)| met(attacker)).sum()
    }

    fn block_requirements(&self, declaration: &[(Ref, Ref)]) -> u32 {
        let pairs: u32 = declaration.iter().map(|&block| self.requirements_met(&self.block_event(block))).sum();
        let blockers = tally(declaration.iter().map(|(blocker, _)| *blocker));
        let blockers: u32 =
            blockers.into_iter().map(|(it, _)| self.requirements_met(&self.event_about(On::DeclaredBlocker, it))).sum();
        pairs + blockers + self.blocked_requirements(declaration)
    }

    /// A declaration that obeys the most requirements that can be obeyed at no cost, and their number.
    fn least_block(&self, options: &[Blocker]) -> (Declaration, u32) {
        if !self.has_requirements() {
            return (Vec::new(), 0);
        }
        let is_free = |(blocker, _): &&Blocker| !self.is_taxed(&self.event_about(On::DeclaredBlocker, *blocker));
        let scored = |(blocker, attackers): &Blocker| {
            let own = self.requirements_met(&self.event_about(On::DeclaredBlocker, *blocker));
            (
                *blocker,
                attackers
                    .iter()
                    .map(|&it| (it, own + self.requirements_met(&self.block_event((*blocker, it)))))
                    .collect(),
            )
        };
        let every_pair: Declaration =
            options.iter().flat_map(|(blocker, all)| all.iter().map(|&it| (*blocker, it))).collect();
        let most = self.blocked_requirements(&every_pair);
        let bonus = |declaration: &[(Ref, Ref)]| if most == 0 { 0 } else { self.blocked_requirements(declaration) };
        let is_legal = |declaration: &[(Ref, Ref)]| self.check_numbers(declaration).is_ok();
        Puzzle {
            creatures: options.iter().filter(is_free).map(scored).collect(),
            bonus: (&bonus, most),
            is_legal: &is_legal,
        }
        .solve()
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
        let (least, required) = self.least_block(&options);
        let judge = |answer: &Answer| {
            let named = match answer {
                Answer::Auto => return Ok(least.clone()),
                Answer::Block(named) => named,
                _ => return Err(crate::rules::Denied::from(WRONG_KIND)),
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
            let is_obedient = required == 0 || self.block_requirements(&declaration) >= required;
            need(is_obedient, Reason::Forbidden, "a block that has to be made is missing")?;
            if self.has_taxes() {
                self.scope_of(None, player).can_pay(&self.block_tax(player, &declaration))?;
            }
            Ok(declaration)
        };
        let say = |declaration: &Declaration| {
            Answer::Block(declaration.iter().map(|(blocker, attacker)| (blocker.id, attacker.id)).collect())
        };
        let is_essential =
            |place: usize| self.block_requirements(&[&least[..place], &least[place + 1..]].concat()) < required;
        let is_forced = least.len() == options.len()
            && options.iter().all(|(_, open)| open.len() == 1)
            && (0..least.len()).all(is_essential);
        let ask = Ask::Blockers(
            options.iter().map(|(blocker, open)| (blocker.id, open.iter().map(|it| it.id).collect())).collect(),
        );
        self.ask(io, At(player, None), (ask, is_forced.then(|| say(&least))), judge, say)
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
