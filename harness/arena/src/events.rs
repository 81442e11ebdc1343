//! One state's annotations as events.

use std::collections::{BTreeMap, HashMap, HashSet};

use judgecall_model::{
    Announced, Chosen, Defeat, Event, EventKind, Fizzle, Gloss, Mana, ManaType, Name, Named, ObjectId, PlayerId,
    Secrecy, StackKind, Step, Subject, Type, Zone,
};

use crate::board::Board;
use crate::wire::{Annotation, Fighting, Instance, Object, Pile, State};
use crate::words::{self, action};

/// The id of a revealed card that cannot be told from the other hidden ones.
const UNPLACED: ObjectId = ObjectId(u32::MAX);

/// What the events of one state need to know of earlier ones.
#[derive(Default)]
pub(crate) struct Narrator {
    /// The spell or ability that is resolving.
    pub resolving: Option<Instance>,
    /// Those that have begun to resolve.
    pub resolved: HashSet<Instance>,
    /// Where each spell was cast from.
    pub played_from: HashMap<Instance, Zone>,
    /// By Arena's number for it, the mana that has been told of and not yet spent.
    mana: HashMap<i64, u32>,
}

/// The table as it was before a state.
struct Before<'g> {
    turn: u32,
    lives: BTreeMap<PlayerId, i32>,
    mulligans: BTreeMap<PlayerId, u32>,
    stack: Vec<Instance>,
    /// The objects that the state replaces.
    objects: HashMap<Instance, &'g Object>,
}

struct Telling<'a, 'g> {
    narrator: &'a mut Narrator,
    board: &'a mut Board<'g>,
    state: &'g State,
    before: Before<'g>,
    /// The instance that each new one was.
    former: HashMap<Instance, Instance>,
    /// Mana that has been paid towards something, and not yet told of as spent.
    spent: Option<(Instance, PlayerId, Mana)>,
    events: Vec<Event>,
}

pub(crate) fn event(kind: EventKind, cause: Option<Named>) -> Event {
    Event { kind, cause, secrecy: Secrecy::default(), gloss: None }
}

impl Narrator {
    /// Moves the board on by a state, and gives its events.
    pub fn follow<'g>(&mut self, board: &mut Board<'g>, state: &'g State) -> Vec<Event> {
        let old = |object: &Object| Some((object.instance_id, *board.objects.get(&object.instance_id)?));
        let before = Before {
            turn: board.turn,
            lives: board.players.iter().map(|(seat, player)| (*seat, player.life_total)).collect(),
            mulligans: board.players.iter().map(|(seat, player)| (*seat, player.mulligan_count)).collect(),
            stack: board.stack().collect(),
            objects: state.game_objects.iter().filter_map(old).collect(),
        };
        board.apply(state);
        let former = state.events("ObjectIdChanged").map(|it| (it.number("new_id"), it.number("orig_id"))).collect();
        let mut telling = Telling { narrator: self, board, state, before, former, spent: None, events: Vec::new() };
        telling.tell();
        telling.events
    }
}

impl Telling<'_, '_> {
    fn add(&mut self, kind: EventKind, cause: Option<Named>) {
        self.events.push(event(kind, cause));
    }

    fn tell(&mut self) {
        let mulligans = self.board.players.iter().filter(|(seat, player)| {
            self.before.mulligans.get(seat).is_some_and(|before| *before < player.mulligan_count)
        });
        self.events.extend(mulligans.map(|(&player, _)| event(EventKind::Mulligan { player }, None)));
        for annotation in &self.state.annotations {
            self.tell_one(annotation);
        }
        self.tell_spending();
        self.tell_turn();
        self.tell_declarations();
        for seat in &self.state.players {
            let Some(player) = self.board.game.player(seat.system_seat_number) else { continue };
            for unit in &seat.mana_pool {
                let told = self.narrator.mana.insert(unit.mana_id, unit.count).unwrap_or(0);
                let mana = Mana::of(unit.color.0.unwrap_or(ManaType::Colorless), unit.count.saturating_sub(told));
                let added = event(EventKind::AddedMana { player, mana }, self.board.named(unit.src_instance_id));
                self.events.extend((!mana.is_empty()).then_some(added));
            }
        }
        for loss in self.state.persistent_annotations.iter().filter(|fact| fact.is("LossOfGame")) {
            let why = match loss.text("reason") {
                "SBA_LifeTotal" => Defeat::NoLife,
                reason if reason.contains("Poison") => Defeat::Poison,
                reason if reason.contains("Draw") || reason.contains("Library") => Defeat::EmptyLibrary,
                _ => Defeat::Effect,
            };
            let lost = self.board.game.player(loss.subject()).map(|player| EventKind::Lost { player, why });
            self.events.extend(lost.map(|lost| event(lost, None)));
        }
    }

    /// Tells of the turn, if it is new.
    fn tell_turn(&mut self) {
        if std::mem::replace(&mut self.before.turn, self.board.turn) < self.board.turn {
            self.add(EventKind::Turn { number: self.board.turn, player: self.board.active }, None);
        }
    }

    /// It gives `None` for one that is not told.
    fn tell_one(&mut self, annotation: &Annotation) -> Option<()> {
        let (affector, subject, board) = (annotation.affector_id, annotation.subject(), &*self.board);
        let (cause, player) = (board.named(affector), board.game.player(subject));
        let kind = match annotation.kind() {
            "PhaseOrStepModified" => {
                let step = words::step(annotation.number("phase"), annotation.number("step"))?;
                if step != Step::Cleanup {
                    self.tell_turn();
                }
                self.narrator.resolving = None;
                self.add(EventKind::Step { step }, None);
                return None;
            }
            "ZoneTransfer" => {
                if self.before.stack.first().is_some_and(|top| board.is_work_of_trigger(annotation, *top)) {
                    self.tell_resolution(affector);
                }
                return self.tell_transfer(annotation);
            }
            "UserActionTaken" => return self.tell_action(annotation),
            "ManaPaid" => return self.tell_payment(annotation),
            "ChoiceResult" => return self.tell_choice(annotation),
            "ResolutionStart" if !board.identities.is_payment(subject) => return self.tell_resolution(subject),
            "ResolutionComplete" => return self.narrator.resolving.take_if(|it| *it == subject).map(drop),
            "LayeredEffectCreated" => {
                let is_permanent = board.objects.get(&affector).map(|it| board.zone(it.zone_id));
                if self.narrator.resolving == Some(affector) && is_permanent != Some(Some(Zone::Battlefield)) {
                    self.board.one_shot_effects.insert(subject);
                }
                return None;
            }
            "AbilityInstanceCreated" if board.identities.is_trigger(subject) => {
                let (player, kind) = (board.controller(subject).unwrap_or(board.active), StackKind::Triggered(1));
                self.add(EventKind::Triggered { player, source: cause, kind, keyword: None }, None);
                return None;
            }
            "AbilityInstanceDeleted" if self.before.stack.contains(&subject) => return self.tell_removal(subject),
            "PlayerSubmittedTargets" if board.identities.action(subject).is_none() => {
                EventKind::Targeted { what: board.subject(subject)?, targets: self.targets(subject) }
            }
            "TokenCreated" => {
                let (object, player) = (board.named(subject)?, board.controller(subject)?);
                let tapped = board.objects.get(&subject).is_some_and(|token| token.is_tapped);
                EventKind::Moved { object, player, from: None, to: Zone::Battlefield, tapped }
            }
            "TappedUntappedPermanent" => match (annotation.number("tapped"), board.named(subject)?) {
                (0, object) => EventKind::Untapped { object },
                (_, object) => EventKind::Tapped { object },
            },
            "DamageDealt" if annotation.number("damage") > 0 => {
                let (amount, combat) = (annotation.number("damage"), annotation.number("type") == 1);
                self.add(EventKind::Damage { source: cause?, to: board.subject(subject)?, amount, combat }, None);
                return None;
            }
            "ModifiedLife" => {
                let (player, change) = (player?, annotation.signed("life"));
                let life = self.before.lives.get_mut(&player)?;
                *life = life.saturating_add(change);
                let (amount, total) = (change.unsigned_abs(), *life);
                match change {
                    0 => return None,
                    1.. => EventKind::GainedLife { player, amount, total },
                    _ => EventKind::LostLife { player, amount, total },
                }
            }
            kind @ ("CounterAdded" | "CounterRemoved") => EventKind::Counters {
                on: board.subject(subject)?,
                counter: words::counter(annotation.number("counter_type"))?,
                change: annotation.signed("transaction_amount").saturating_mul(if kind == "CounterAdded" {
                    1
                } else {
                    -1
                }),
            },
            "AttachmentCreated" => EventKind::Attached { object: cause.clone()?, to: board.subject(subject) },
            "ControllerChanged" => {
                EventKind::ControlChanged { object: board.named(subject)?, player: board.controller(subject)? }
            }
            // A few cards that are put back in a random order are "shuffled" too.
            "Shuffle" if annotation.numbers("NewIds").len() >= board.library_size(subject) => {
                EventKind::Shuffled { player: player? }
            }
            "RevealedCardCreated" => return self.tell_reveal(subject),
            "Scry" => return self.tell_scry(annotation),
            _ => return None,
        };
        self.add(kind, cause);
        Some(())
    }

    fn tell_resolution(&mut self, instance: Instance) -> Option<()> {
        let what = self.board.subject(instance)?;
        self.narrator.resolving = Some(instance);
        self.narrator.resolved.insert(instance).then(|| self.add(EventKind::Resolved { what }, None))
    }

    fn targets(&self, instance: Instance) -> Vec<Subject> {
        self.board.targets(instance).into_iter().filter_map(|target| self.board.subject(target)).collect()
    }

    /// A spell or ability leaves the stack, perhaps without having resolved.
    fn tell_removal(&mut self, instance: Instance) -> Option<()> {
        let what = self.board.subject(instance).filter(|_| !self.narrator.resolved.contains(&instance))?;
        let kind = match self.narrator.resolving {
            Some(_) => EventKind::Countered { what },
            None if self.board.targets(instance).is_empty() && self.board.identities.is_trigger(instance) => {
                EventKind::Fizzled { what, why: Fizzle::ConditionFails }
            }
            None => EventKind::Fizzled { what, why: Fizzle::NoLegalTarget },
        };
        self.add(kind, None);
        Some(())
    }

    fn tell_transfer(&mut self, transfer: &Annotation) -> Option<()> {
        let (new, board) = (transfer.subject(), &*self.board);
        let old = self.former.get(&new).copied().unwrap_or(new);
        let (source, destination) = (transfer.number("zone_src"), transfer.number("zone_dest"));
        let (from, to) = (board.zone(source), board.zone(destination)?);
        let owner = [destination, source].iter().find_map(|id| board.game.player(board.zones.get(id)?.owner_seat_id));
        let player = if to == Zone::Battlefield { board.controller(new) } else { owner };
        let player = player.or(board.controller(old)).or(owner).unwrap_or(board.active);
        let object =
            board.named(if to == Zone::Battlefield || from.is_none_or(Zone::is_hidden) { new } else { old })?;
        let (cause, category) = (board.named(transfer.affector_id), transfer.text("category"));
        let tapped = to == Zone::Battlefield && self.enters_tapped(new);
        let is_creature = |it: &&Object| it.card_types.iter().any(|kind| kind.0 == Some(Type::Creature));
        let was_permanent = from == Some(Zone::Battlefield);
        let dies = was_permanent && to == Zone::Graveyard && board.objects.get(&old).is_some_and(is_creature);
        if was_permanent {
            self.board.chosen.remove(&object.0);
        }
        let subject = object.clone();
        let deed = match category {
            "CastSpell" => return self.narrator.played_from.insert(new, from?).map(drop),
            "Draw" => EventKind::Drew { player, object: subject },
            "Copy" => EventKind::Copied { player, what: Subject::Object(subject) },
            "PlayLand" => {
                *self.board.lands.entry(player).or_default() += 1;
                EventKind::PlayedLand { player, object: subject }
            }
            "Discard" => EventKind::Discarded { player, object: subject },
            "Sacrifice" => {
                EventKind::Sacrificed { player: self.board.controller(old).unwrap_or(player), object: subject }
            }
            "Destroy" | "SBA_Damage" | "SBA_Deathtouch" => EventKind::Destroyed { object: subject },
            "Countered" => EventKind::Countered { what: Subject::Object(subject) },
            _ => {
                if category == "nil" && from == Some(Zone::Stack) {
                    self.tell_removal(old);
                }
                EventKind::Moved { object: subject, player, from, to, tapped }
            }
        };
        let is_whole = matches!(deed, EventKind::Drew { .. } | EventKind::Copied { .. } | EventKind::Moved { .. });
        self.add(deed, cause.clone());
        if !is_whole {
            self.add(EventKind::Moved { object, player, from, to, tapped }, cause);
        }
        if dies {
            let mut gloss = Gloss::default();
            gloss.dies = true;
            self.events.last_mut()?.gloss = Some(Box::new(gloss));
        }
        Some(())
    }

    fn enters_tapped(&self, instance: Instance) -> bool {
        self.board.objects.get(&instance).is_some_and(|permanent| permanent.is_tapped)
            && self.state.events("TappedUntappedPermanent").all(|tap| tap.subject() != instance)
    }

    fn tell_action(&mut self, taken: &Annotation) -> Option<()> {
        let (instance, kind) = (taken.subject(), taken.number("actionType"));
        if self.board.identities.is_payment(instance) {
            return None;
        }
        self.tell_spending();
        let (player, object) = (self.board.game.player(taken.affector_id)?, self.board.named(instance)?);
        let (targets, announced) = (self.targets(instance), Announced { modes: Vec::new(), x: self.board.x(instance) });
        let kind = match self.narrator.played_from.get(&instance) {
            Some(&from) if ![action::SPECIAL, action::TURN_FACE_UP].contains(&kind) => {
                EventKind::Cast { player, object, from, with: self.board.ways(instance), targets, announced }
            }
            _ if kind == action::ACTIVATE => {
                EventKind::Activated { player, source: object, keyword: None, targets, announced }
            }
            _ => return None,
        };
        self.add(kind, None);
        Some(())
    }

    fn tell_payment(&mut self, paid: &Annotation) -> Option<()> {
        // What is convoked or delved has no mana, and is told by its tapping or its move.
        let id = *paid.numbers("id").first()?;
        let (mana, paid_for) = (Mana::of(words::mana(paid.number("color")), 1), paid.subject());
        let player = self.board.controller(paid.affector_id).or(self.board.controller(paid_for))?;
        if self.spent.is_some_and(|(earlier, ..)| earlier != paid_for) {
            self.tell_spending();
        }
        if let Some(unspent @ 1..) = self.narrator.mana.get_mut(&id) {
            *unspent -= 1;
        } else {
            self.add(EventKind::AddedMana { player, mana }, self.board.named(paid.affector_id));
        }
        self.spent = Some((paid_for, player, self.spent.map_or(mana, |(.., earlier)| earlier.plus(mana))));
        Some(())
    }

    fn tell_spending(&mut self) {
        if let Some((paid_for, player, mana)) = self.spent.take() {
            self.add(EventKind::SpentMana { player, mana }, self.board.named(paid_for));
        }
    }

    fn tell_choice(&mut self, choice: &Annotation) -> Option<()> {
        let (domain, value) = (choice.number("Choice_Domain"), choice.number("Choice_Value"));
        let word: Name = match domain {
            0 => return None,
            words::CARD_NAMES => {
                let known =
                    self.board.identities.titles.get(&value.into()).and_then(|id| self.board.printings.get(*id));
                known.and_then(|card| card.faces.get(card.face.unwrap_or(0) as usize)).map(|it| it.name.clone().into())
            }
            _ => words::choice(domain, value).map(Name::from),
        }
        .unwrap_or_else(|| format!("number {value} of Arena's list {domain}").into());
        let (player, cause) = (self.board.game.player(choice.subject())?, self.board.named(choice.affector_id));
        if let Some(Named(id, _)) = cause {
            self.board.chosen.insert(id, vec![word.clone()]);
        }
        self.add(EventKind::Chose { player, what: Chosen::Stored(word) }, cause);
        Some(())
    }

    /// Arena shows a picture of the card, and does not say which of a zone's cards it is.
    fn tell_reveal(&mut self, picture: Instance) -> Option<()> {
        let (board, picture) = (&*self.board, self.board.objects.get(&picture)?);
        let moved = self.state.events("ZoneTransfer").map(Annotation::subject);
        let listed = board.zones.get(&picture.zone_id).into_iter().flat_map(|zone| &zone.object_instance_ids).copied();
        let is_it = |id: &ObjectId| {
            let card = board.identities.printed(*id);
            card.is_some_and(|it| (it.grp_id, it.owner_seat_id) == (picture.grp_id, picture.owner_seat_id))
        };
        let id = moved.chain(listed).filter_map(|instance| board.identities.id(instance)).find(is_it);
        let object = Named(id.unwrap_or(UNPLACED), board.printings.title(picture, picture, 0).name);
        self.add(EventKind::Revealed { player: board.game.player(picture.owner_seat_id)?, object }, None);
        Some(())
    }

    fn tell_scry(&mut self, scry: &Annotation) -> Option<()> {
        let cause = self.board.named(scry.affector_id);
        for &card in scry.numbers("topIds").iter().chain(scry.numbers("bottomIds")) {
            let card = Instance::try_from(card).ok()?;
            let place = |zone: &&Pile| {
                Some((zone.owner_seat_id, zone.object_instance_ids.iter().position(|listed| *listed == card)?))
            };
            let (owner, depth) = self.board.zones.values().find_map(place)?;
            let (player, object) = (self.board.game.player(owner)?, self.board.named(card)?);
            self.add(EventKind::Arranged { player, object, depth: depth as u32 }, cause.clone());
        }
        Some(())
    }

    /// No annotation tells of attacks and blocks. They come before whatever they trigger.
    fn tell_declarations(&mut self) {
        let is_told = |kind: &str| self.state.events(kind).next().is_some();
        if self.narrator.resolving.is_some() || is_told("ResolutionComplete") || self.state.is_full() {
            return;
        }
        let mut declared = Vec::new();
        for object in &self.state.game_objects {
            let (Some(old), Some(named)) =
                (self.before.objects.get(&object.instance_id), self.board.named(object.instance_id))
            else {
                continue;
            };
            if object.attack_state == Fighting::Yes && old.attack_state != Fighting::Yes {
                let defender = self.board.subject(object.attack_info.target_id);
                declared.extend(defender.map(|defender| EventKind::Attacked { object: named.clone(), defender }));
            }
            if object.block_state == Fighting::Yes && old.block_state != Fighting::Yes {
                let attackers = object.block_info.attacker_ids.iter().filter_map(|it| self.board.named(*it));
                declared.extend(attackers.map(|attacker| EventKind::Blocked { object: named.clone(), attacker }));
            }
        }
        let trigger = self.events.iter().position(|event| matches!(event.kind, EventKind::Triggered { .. }));
        let place = trigger.unwrap_or(self.events.len());
        self.events.splice(place..place, declared.into_iter().map(|kind| event(kind, None)));
    }
}
