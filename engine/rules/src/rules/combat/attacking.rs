//! Declaring attackers (508).

use smallvec::SmallVec;

use super::places;
use super::requirements::{Creature, Demands, Foe, Pair, Pairing, Puzzle};
use crate::card::Sorts;
use crate::interface::{Answer, Ask, Cause, Entity, EventKind, ObjectId, PlayerId};
use crate::language::{Filter, On, Rule};
use crate::rules::asking::{At, entities};
use crate::rules::casting::Bill;
use crate::rules::events::ProposedEvent;
use crate::rules::{Denied, Flow, Io, Why, counted, need};
use crate::state::{Attack, Context, Events, Flags, Game, Happening, Ref, Thing, Things, copied};
use crate::vocabulary::{Keyword, Type};

type Declaration = SmallVec<[(Ref, Thing); 6]>;

fn cannot_attack_alone(rule: &Rule) -> Option<&Filter> {
    if let Rule::CantAttackAlone(of) = rule { Some(of) } else { None }
}

impl Game {
    /// 506.2: the players, planeswalkers and battles that can be attacked.
    pub(crate) fn defenders(&self) -> Things {
        let active = self.turn.active;
        let mut defenders = Things::new();
        self.players_from(active)
            .filter(|&player| !self.is_active(player))
            .for_each(|player| defenders.push(player.into()));
        let walkers = self.listed(Sorts::PLANESWALKER).filter(|walker| !self.is_active(walker.controller));
        walkers.for_each(|walker| defenders.push(self.refer(walker.id).into()));
        for battle in self.listed(Sorts::BATTLE).map(|battle| self.refer(battle.id)) {
            if self.protector_of(battle).is_some_and(|player| defenders.contains(&player.into())) {
                defenders.push(battle.into());
            }
        }
        defenders
    }

    /// 508.1a, 702.3b.
    #[inline]
    fn can_attack(&self, id: ObjectId) -> Result<(), Why> {
        let chars = self.chars(id);
        need(!chars.is(Type::Battle), Cause::BattleInCombat)?;
        need(!self[id].is(Flags::TAPPED), Cause::TappedAttacker)?;
        let hasty = |rule: &'static Rule| if let Rule::AttacksAsThoughHaste(of) = rule { Some(of) } else { None };
        let is_settled = !self[id].is(Flags::NEWLY_CONTROLLED) || chars.has(Keyword::Haste);
        need(is_settled || self.ruled(self.refer(id), hasty), Cause::TooNewToAttack)?;
        let despite = |rule: &'static Rule| if let Rule::AttacksDespiteDefender(of) = rule { Some(of) } else { None };
        need(!chars.has(Keyword::Defender) || self.ruled(self.refer(id), despite), Cause::Defender)
    }

    /// Why an attack is not among the options.
    #[cold]
    fn explain_attack(&self, id: ObjectId, defender: Entity) -> Why {
        let player = self.turn.active;
        let why = if !self.listed_for_team(player, Sorts::CREATURE).any(|creature| creature == id) {
            Why::from(Cause::NotTheirAttacker).with(player)
        } else if let Err(why) = self.can_attack(id) {
            why
        } else if let Some(defender) = self.defenders().into_iter().find(|it| it.entity() == defender) {
            let source = self.source_of_ban(&self.attack_event((self.refer(id), defender)));
            Why::from(Cause::AttackForbidden).with(defender.entity()).because_of(source)
        } else {
            Why::from(Cause::NotAttackable).with(defender)
        };
        why.about(id)
    }

    fn attack_events(&self, declaration: &[(Ref, Thing)]) -> Vec<Happening> {
        declaration.iter().map(|&attack| self.attack_event(attack)).collect()
    }

    fn attack_event(&self, (attacker, defender): (Ref, Thing)) -> Happening {
        Happening::new(On::Attacks, self[attacker.id].controller, attacker).with(defender)
    }

    fn most_attackers(&self) -> usize {
        let most = |(rule, _): (&Rule, _)| if let Rule::MostAttackersInAll(most) = rule { Some(*most) } else { None };
        self.rules().filter_map(most).min().map_or(usize::MAX, usize::from)
    }

    /// The lowest cap on the creatures that attack one player or permanent, and its source.
    fn most_attackers_of(&self, defender: Thing) -> (usize, Option<Ref>) {
        let caps = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::MostAttackers(of, most) if scope.matches(of, defender) => Some((usize::from(*most), scope.this)),
            _ => None,
        });
        caps.min_by_key(|(most, _)| *most).unwrap_or((usize::MAX, None))
    }

    /// 508.1c: the restrictions that concern the whole declaration.
    fn check_attacking_numbers(&self, declaration: &[(Ref, Thing)]) -> Result<(), Why> {
        let most = self.most_attackers();
        if declaration.len() > most {
            let source =
                self.source_of_rule(|rule, _| matches!(rule, Rule::MostAttackersInAll(it) if usize::from(*it) == most));
            return Err(Why::from(Cause::TooManyAttackers { most: counted(most) }).because_of(source));
        }
        for &(_, defender) in declaration {
            let (most, source) = self.most_attackers_of(defender);
            if most < declaration.len() && declaration.iter().filter(|(_, at)| *at == defender).count() > most {
                return Err(Why::from(Cause::TooManyAttackers { most: counted(most) }).because_of(source));
            }
        }
        match declaration {
            [(only, _)] => self.need_unruled(*only, cannot_attack_alone, Cause::AttacksAlone),
            _ => Ok(()),
        }
    }

    /// Each attacking player, with their attacks and what those cost.
    fn attack_taxes(&self, declaration: &[(Ref, Thing)]) -> Vec<(PlayerId, Vec<Happening>, Bill)> {
        let tax = |player| {
            let theirs: Declaration =
                declaration.iter().copied().filter(|(it, _)| self[it.id].controller == player).collect();
            let tapping =
                theirs.iter().map(|(attacker, _)| *attacker).filter(|it| !self.chars(it.id).has(Keyword::Vigilance));
            let events = self.attack_events(&theirs);
            let bill = self.combat_tax(player, &events, tapping);
            (player, events, bill)
        };
        self.team(self.turn.active).map(tax).collect()
    }

    /// 508.1d.
    fn attack_puzzle(&self, options: &[(Ref, Things)], defenders: &[Thing]) -> Puzzle {
        let creature = |(attacker, open): &(Ref, Things)| {
            let pairing = |(foe, &defender): (usize, &Thing)| {
                let event = self.attack_event((*attacker, defender));
                let cost = self.is_taxed(&event).then_some(foe);
                (foe, Pairing { obeys: self.requirements_met(&event), cost, ..Pairing::default() })
            };
            let pairings = defenders.iter().enumerate().filter(|(_, it)| open.contains(it)).map(pairing).collect();
            Creature { obeys: 0, capacity: 1, needs_company: self.ruled(*attacker, cannot_attack_alone), pairings }
        };
        let (creatures, foes) = (
            options.iter().map(creature).collect(),
            defenders.iter().map(|&it| Foe { most: self.most_attackers_of(it).0, ..Foe::UNRESTRICTED }).collect(),
        );
        Puzzle { creatures, foes, most: self.most_attackers() }
    }

    fn choose_attackers(&self, io: Io) -> Flow<Declaration> {
        let player = self.turn.active;
        let (mut options, mut defenders) = (SmallVec::<[(Ref, Things); 6]>::new(), None);
        for attacker in self.listed_for_team(player, Sorts::CREATURE).filter(|&id| self.can_attack(id).is_ok()) {
            let (attacker, mut open) =
                (self.refer(attacker), copied(defenders.get_or_insert_with(|| self.defenders())));
            if self.index.forbids != 0 {
                open.retain(|defender| !self.forbids(&self.attack_event((attacker, *defender))));
            }
            if !open.is_empty() {
                options.push((attacker, open));
            }
        }
        if options.is_empty() && !io.wants_forced() {
            return Ok(Declaration::new());
        }
        options.sort_by_key(|(attacker, _)| attacker.id);
        let (defenders, has_requirements) = (defenders.unwrap_or_default(), self.has_requirements());
        let demands =
            if has_requirements { Demands::new(self.attack_puzzle(&options, &defenders))? } else { Demands::default() };
        let read = |pairs: &[Pair]| -> Declaration {
            pairs.iter().map(|&(creature, foe)| (options[creature].0, defenders[foe])).collect()
        };
        let least = || read(&demands.least);
        let judge = |answer: &Answer| -> Result<Declaration, Denied> {
            let named = match answer {
                Answer::Auto => return Ok(least()),
                Answer::Attack(named) => named,
                _ => return Err(Cause::WrongKindOfAnswer.into()),
            };
            let (mut declaration, mut is_used) =
                (Declaration::new(), SmallVec::<[bool; 16]>::from_elem(false, options.len()));
            for &(id, defender) in named {
                let place = options.binary_search_by_key(&id, |(attacker, _)| attacker.id);
                let place = place.map_err(|_| self.explain_attack(id, defender))?;
                need(!std::mem::replace(&mut is_used[place], true), Why::from(Cause::DeclaredTwice).about(id))?;
                let found = options[place].1.iter().find(|option| option.entity() == defender);
                declaration.push((options[place].0, *found.ok_or_else(|| self.explain_attack(id, defender))?));
            }
            self.check_attacking_numbers(&declaration)?;
            if has_requirements
                && let Some(better) = demands.better_than(&places(&declaration, &options, &defenders))?
            {
                return Err(self
                    .disobeyed(&self.attack_events(&declaration), &self.attack_events(&read(&better)))
                    .into());
            }
            if self.has_taxes() {
                for (player, events, bill) in self.attack_taxes(&declaration) {
                    self.check_tax(player, &events, &bill)?;
                }
            }
            Ok(declaration)
        };
        let say = |declaration: &Declaration| {
            Answer::Attack(declaration.iter().map(|(attacker, at)| (attacker.id, at.entity())).collect())
        };
        let forced = demands.leave_no_choice(options.len()).then(|| say(&least()));
        let ask = Ask::Attackers(options.iter().map(|(attacker, open)| (attacker.id, entities(open))).collect());
        self.ask(io, At(player, None), (ask, forced), judge, say)
    }

    /// 508.1.
    #[inline(never)]
    pub(crate) fn declare_attackers(&mut self, io: Io) -> Flow {
        let player = self.turn.active;
        let mut declaration = self.choose_attackers(io)?;
        if declaration.is_empty() {
            return Ok(());
        }
        let taxes = if self.has_taxes() { self.attack_taxes(&declaration) } else { Vec::new() };
        let mut tapped = SmallVec::<[Ref; 16]>::new();
        let tapping = declaration.iter().filter(|(attacker, _)| !self.chars(attacker.id).has(Keyword::Vigilance));
        tapping.for_each(|(attacker, _)| tapped.push(*attacker));
        self.turn_all(io, &tapped, |it| ProposedEvent::Tap(it, None))?;
        for (player, _, tax) in taxes {
            self.pay(io, &mut Context::new(None, player), &tax)?;
            declaration.retain(|(attacker, _)| self.is_permanent(*attacker));
        }
        let mut events = Events::new();
        for &(attacker, defender) in &declaration {
            events.push(self.attack_event((attacker, defender)));
            self.add_flags(attacker.id, Flags::ATTACKING);
            self.combat.attacks.push(Attack {
                attacker,
                defender,
                defending_player: self.defender_of(defender).unwrap_or(player),
            });
            self.report(None, |game| EventKind::Attacked {
                object: game.named(attacker),
                defender: game.subject(defender),
            });
        }
        if declaration.iter().any(|&(attacker, _)| self.has_some_banding(attacker)) {
            self.declare_bands(io)?;
        }
        self.publish(io, &mut events)
    }
}
