//! Declaring blockers (509).

use crate::query::Scope;
use smallvec::SmallVec;

use super::places;
use super::requirements::{Creature, Demands, Foe, Pair, Pairing, Puzzle};
use crate::card::Sorts;
use crate::interface::{Answer, Ask, Bounds, Cause, Description, EventKind, ObjectId, PlayerId};
use crate::language::{Filter, On, Pretence, Rule};
use crate::rules::asking::At;
use crate::rules::casting::Bill;
use crate::rules::{Denied, Flow, Io, Why, counted, need};
use crate::state::{Attack, Context, Events, Flags, Game, Happening, Ref};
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

fn cannot_block_alone(rule: &Rule) -> Option<&Filter> {
    if let Rule::CantBlockAlone(of) = rule { Some(of) } else { None }
}

impl Game {
    fn block_event(&self, (blocker, attacker): (Ref, Ref)) -> Happening {
        Happening::new(On::Blocks, self[blocker.id].controller, blocker).with(attacker)
    }

    fn event_about(&self, on: On, creature: Ref) -> Happening {
        Happening::new(on, self[creature.id].controller, creature)
    }

    /// 609.4: whether an effect has this block judged as though something were so.
    fn supposes(&self, pretence: Pretence, block: (Ref, Ref)) -> bool {
        self.rules().any(|(rule, scope)| match rule {
            Rule::BlocksAsThough(on, it) => *it == pretence && scope.sees(on, &self.block_event(block)),
            _ => false,
        })
    }

    /// 509.1a.
    fn is_ready_to_block(&self, id: ObjectId, attackers: &[Ref]) -> bool {
        !self[id].is(Flags::TAPPED)
            || attackers.first().is_some_and(|&it| self.supposes(Pretence::BlockerIsUntapped, (self.refer(id), it)))
    }

    /// 509.1b: the restrictions that concern one pair, evasion among them.
    #[inline]
    fn can_block(&self, blocker: Ref, attacker: Ref) -> Result<(), Why> {
        let (mine, theirs) = (self.chars(blocker.id), self.chars(attacker.id));
        let evades = |keyword, unless: bool| need(!theirs.has(keyword) || unless, Cause::Evasion { keyword });
        let is_artifact = mine.is(Type::Artifact);
        need(!mine.is(Type::Battle), Cause::BattleInCombat)?;
        let supposing = |pretence| self.supposes(pretence, (blocker, attacker));
        let reaches =
            || mine.has(Keyword::Flying) || mine.has(Keyword::Reach) || supposing(Pretence::BlockerHas(Keyword::Reach));
        evades(Keyword::Flying, !theirs.has(Keyword::Flying) || reaches())?;
        evades(Keyword::Fear, is_artifact || mine.colors.contains(Color::Black))?;
        evades(Keyword::Intimidate, is_artifact || mine.colors.intersects(theirs.colors))?;
        evades(Keyword::Horsemanship, mine.has(Keyword::Horsemanship))?;
        evades(Keyword::Skulk, mine.size().0 <= theirs.size().0)?;
        if mine.has(Keyword::Shadow) || theirs.has(Keyword::Shadow) {
            let is_shadow = theirs.has(Keyword::Shadow) && !supposing(Pretence::AttackerLacks(Keyword::Shadow));
            evades(
                Keyword::Shadow,
                !is_shadow || mine.has(Keyword::Shadow) || supposing(Pretence::BlockerHas(Keyword::Shadow)),
            )?;
            let cause = if theirs.has(Keyword::Shadow) { Cause::ShadowIgnored } else { Cause::BlockerHasShadow };
            need(!mine.has(Keyword::Shadow) || is_shadow, cause)?;
        }
        need(!self.scope_of(None, self.turn.active).protects(attacker.into(), blocker), Cause::ProtectedAttacker)?;
        self.need_unbanned(&self.block_event((blocker, attacker)), Cause::BlockForbidden)
    }

    /// Why a block is not among the options, given the creatures that attack the player's side.
    #[cold]
    fn explain_block(&self, player: PlayerId, (id, attacker): (ObjectId, ObjectId), attackers: &[Ref]) -> Why {
        let why = if !self.listed_for_team(player, Sorts::CREATURE).any(|creature| creature == id) {
            Why::from(Cause::NotTheirBlocker).with(player)
        } else if !self.is_ready_to_block(id, attackers) {
            Cause::TappedBlocker.into()
        } else {
            let restriction =
                attackers.iter().find(|it| it.id == attacker).and_then(|&it| self.can_block(self.refer(id), it).err());
            restriction.unwrap_or(Cause::NotAttackingThem.into()).with(attacker)
        };
        why.about(id)
    }

    /// All that a requirement can ask of these blocks. Each event has both creatures, for a refusal to name.
    fn block_events(&self, declaration: &[(Ref, Ref)]) -> Vec<Happening> {
        let events = |&(blocker, attacker): &(Ref, Ref)| {
            [
                self.block_event((blocker, attacker)),
                self.event_about(On::DeclaredBlocker, blocker).with(attacker),
                self.event_about(On::BecomesBlocked, attacker).with(blocker),
            ]
        };
        declaration.iter().flat_map(events).collect()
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

    /// The lowest cap on the blockers that this creature's controller declares, and its source.
    fn most_blockers(&self, one: Option<Ref>) -> (usize, Option<Ref>) {
        let is_theirs =
            |who, scope: &Scope<'_>| one.is_some_and(|it| scope.player_matches(who, self[it.id].controller));
        let caps = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::MostBlockersInAll(most) => Some((usize::from(*most), scope.this)),
            Rule::MostBlockersOf(who, most) if is_theirs(who, &scope) => Some((usize::from(*most), scope.this)),
            _ => None,
        });
        caps.min_by_key(|(most, _)| *most).unwrap_or((usize::MAX, None))
    }

    /// 509.1b: the restrictions that concern the whole declaration.
    fn check_numbers(&self, declaration: &[(Ref, Ref)]) -> Result<(), Why> {
        let blockers = tally(declaration.iter().map(|(blocker, _)| *blocker));
        for &(blocker, attackers) in blockers.iter().filter(|(_, attackers)| *attackers > 1) {
            let most = self.block_capacity(blocker);
            need(attackers <= most, Why::from(Cause::BlocksTooMany { most: counted(most) }).about(blocker.id))?;
        }
        let (most, source) = self.most_blockers(blockers.first().map(|(blocker, _)| *blocker));
        if blockers.len() > most {
            return Err(Why::from(Cause::TooManyBlockers { most: counted(most) }).because_of(source));
        }
        if let [(only, _)] = blockers[..] {
            self.need_unruled(only, cannot_block_alone, Cause::BlocksAlone)?;
        }
        for (attacker, blockers) in tally(declaration.iter().map(|(_, attacker)| *attacker)) {
            let foe = self.blockable_by(attacker);
            if !(foe.least..=foe.most).contains(&blockers) {
                return Err(self.explain_number_of_blockers(attacker, foe, blockers).about(attacker.id));
            }
        }
        Ok(())
    }

    #[cold]
    fn explain_number_of_blockers(&self, attacker: Ref, Foe { least, most }: Foe, blockers: usize) -> Why {
        if blockers == 1 && self.chars(attacker.id).has(Keyword::Menace) {
            return Cause::Menace.into();
        }
        let source = self.source_of_rule(|rule, scope| match rule {
            Rule::LeastBlockers(of, least) => blockers < usize::from(*least) && scope.matches(of, attacker.into()),
            Rule::MostBlockers(of, most) => blockers > usize::from(*most) && scope.matches(of, attacker.into()),
            _ => false,
        });
        let allowed = if blockers < least {
            Bounds { min: counted(least), max: u32::MAX }
        } else {
            Bounds { min: 0, max: counted(most) }
        };
        Why::from(Cause::NumberOfBlockers { allowed, given: counted(blockers) }).because_of(source)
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
                let block = self.block_event((*blocker, attacker));
                let cost = cost.or_else(|| self.is_taxed(&block).then_some(foe + 1));
                (foe, Pairing { obeys: self.requirements_met(&block), meets, cost })
            };
            Creature {
                obeys: self.requirements_met(&declared),
                capacity: self.block_capacity(*blocker),
                needs_company: self.ruled(*blocker, cannot_block_alone),
                pairings: attackers.iter().enumerate().filter(|(_, it)| open.contains(it)).map(pairing).collect(),
            }
        };
        Puzzle {
            creatures: options.iter().map(&mut creature).collect(),
            foes: attackers.iter().map(|&attacker| self.blockable_by(attacker)).collect(),
            most: self.most_blockers(options.first().map(|(blocker, _)| *blocker)).0,
        }
    }

    fn block_tax(&self, player: PlayerId, declaration: &[(Ref, Ref)]) -> Bill {
        let mut blocks: Vec<_> =
            declaration.iter().copied().filter(|(it, _)| self[it.id].controller == player).collect();
        blocks.sort_by_key(|(blocker, _)| blocker.id);
        self.combat_tax(player, &self.block_events(&blocks), std::iter::empty())
    }

    /// The player's blocks, which the latest effect that says so has somebody else choose.
    fn blocks_of(&self, io: Io, player: PlayerId) -> Flow<Declaration> {
        let choosers = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::ChoosesBlocks(by, whose) if self.team(player).any(|it| scope.player_matches(whose, it)) => {
                scope.player(by)
            }
            _ => None,
        });
        let chooser = choosers.last().unwrap_or(player);
        let mut declined = Declaration::new();
        loop {
            let declaration = self.choose_blockers(io, (player, chooser), &declined)?;
            // 509.1d: nobody has to pay for a block that another has chosen.
            let is_costly = |block: &(Ref, Ref)| self.block_events(&[*block]).iter().any(|event| self.is_taxed(event));
            if chooser == player
                || !declaration.iter().any(is_costly)
                || self.confirm(io, At(player, None), Ask::May(Description::Words("pay for these blocks".into())))?
            {
                return Ok(declaration);
            }
            declined.extend(declaration.into_iter().filter(is_costly));
        }
    }

    fn choose_blockers(
        &self,
        io: Io,
        (player, chooser): (PlayerId, PlayerId),
        declined: &[(Ref, Ref)],
    ) -> Flow<Declaration> {
        let (mut attackers, mut options) = (SmallVec::<[Ref; 8]>::new(), SmallVec::<[Blocker; 6]>::new());
        self.attacks()
            .filter(|attack| self.same_team(attack.defending_player, player))
            .for_each(|it| attackers.push(it.attacker));
        if attackers.is_empty() {
            return Ok(Vec::new());
        }
        for id in self.listed_for_team(player, Sorts::CREATURE).filter(|&id| self.is_ready_to_block(id, &attackers)) {
            let (blocker, mut open) = (self.refer(id), SmallVec::new());
            attackers
                .iter()
                .filter(|&&it| self.can_block(blocker, it).is_ok() && !declined.contains(&(blocker, it)))
                .for_each(|&it| open.push(it));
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
        let read = |pairs: &[Pair]| -> Declaration {
            pairs.iter().map(|&(creature, foe)| (options[creature].0, attackers[foe])).collect()
        };
        let least = || read(&demands.least);
        let judge = |answer: &Answer| -> Result<Declaration, Denied> {
            let named = match answer {
                Answer::Auto => return Ok(least()),
                Answer::Block(named) => named,
                _ => return Err(Cause::WrongKindOfAnswer.into()),
            };
            let mut declaration = Declaration::new();
            for &(blocker, attacker) in named {
                let found = options.iter().find(|(it, _)| it.id == blocker);
                let found =
                    found.and_then(|(blocker, open)| Some((*blocker, *open.iter().find(|it| it.id == attacker)?)));
                let block = found.ok_or_else(|| self.explain_block(player, (blocker, attacker), &attackers))?;
                need(!declaration.contains(&block), Why::from(Cause::DeclaredTwice).about(blocker))?;
                declaration.push(block);
            }
            self.check_numbers(&declaration)?;
            if has_requirements
                && let Some(better) = demands.better_than(&places(&declaration, &options, &attackers))?
            {
                return Err(self
                    .disobeyed(&self.block_events(&declaration), &self.block_events(&read(&better)))
                    .into());
            }
            if self.has_taxes() {
                for player in self.team(player) {
                    self.check_tax(player, &self.block_events(&declaration), &self.block_tax(player, &declaration))?;
                }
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
        self.ask(io, At(chooser, None), (ask, forced), judge, say)
    }

    /// 509.1, 802.4, 805.10d: each defending player or team in turn.
    #[inline(never)]
    pub(crate) fn declare_blockers(&mut self, io: Io) -> Flow {
        let mut events = Events::new();
        for &player in self.teams().iter() {
            let mut declaration = self.blocks_of(io, player)?;
            if self.has_taxes() && !declaration.is_empty() {
                for player in self.team(player) {
                    self.pay(io, &mut Context::new(None, player), &self.block_tax(player, &declaration))?;
                }
                declaration.retain(|(blocker, _)| self.is_permanent(*blocker));
            }
            // 702.22h.
            for (blocker, attacker) in declaration.clone().into_iter().take_while(|_| !self.lasting.is_empty()) {
                for block in self.band_of(attacker).into_iter().map(|member| (blocker, member)) {
                    if !declaration.contains(&block) {
                        declaration.push(block);
                    }
                }
            }
            for (blocker, attacker) in declaration {
                if !self[blocker.id].is(Flags::BLOCKING) {
                    events.push(self.event_about(On::DeclaredBlocker, blocker));
                }
                if !self[attacker.id].is(Flags::BLOCKED) {
                    events.push(self.event_about(On::BecomesBlocked, attacker));
                }
                events.push(self.block_event((blocker, attacker)));
                events.push(self.event_about(On::BlockedBy, attacker).with(blocker));
                self.add_flags(blocker.id, Flags::BLOCKING);
                self.add_flags(attacker.id, Flags::BLOCKED);
                self.combat.blocks.push((blocker, attacker));
                self.report(None, |game| EventKind::Blocked {
                    object: game.named(blocker),
                    attacker: game.named(attacker),
                });
            }
        }
        for place in 0..self.combat.attacks.len() {
            let Attack { attacker, defender, .. } = self.combat.attacks[place];
            if self.flagged(attacker, Flags::ATTACKING) && !self[attacker.id].is(Flags::BLOCKED) {
                self.add_flags(attacker.id, Flags::UNBLOCKED);
                events.push(self.event_about(On::Unblocked, attacker).with(defender));
            }
        }
        self.publish(io, &mut events)
    }
}
