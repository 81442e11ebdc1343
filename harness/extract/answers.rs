//! One action of a game, and the answers that go with it, in a scenario's words.

use std::fmt;

use judgecall_engine::{
    Action, Answer, Ask, Decider, Entity, Game, Halt, ObjectId, Payment, PlayerId, Question, StackKind, TargetGroup,
    Word,
};

use super::Care;
use super::names::{Names, Twins};
use super::text::{counted, list, quoted};
use crate::log::Move;

/// An entry of `actions`, such as `Choose(by: "Alice", objects: [])`.
pub(super) struct Call {
    name: &'static str,
    fields: Vec<(&'static str, String)>,
}

impl Call {
    pub fn is_declaration(&self) -> bool {
        matches!(self.name, "Attack" | "Block")
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: Vec<_> = self.fields.iter().map(|(field, value)| format!("{field}: {value}")).collect();
        write!(f, "{}({})", self.name, fields.join(", "))
    }
}

/// Gives a game the answers of one move, and writes each down.
pub(super) struct Scripter<'a> {
    names: &'a mut Names,
    answers: std::slice::Iter<'a, Answer>,
    has_forced: bool,
    care: Care,
    /// Whether the last answer was left to the game, as it is where a log ends in a fault.
    is_automatic: bool,
    pub calls: Vec<Call>,
    /// The spell being cast, or the source of the ability being activated.
    announcing: Option<ObjectId>,
}

impl Decider for Scripter<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        let answer = self.answers.next().unwrap_or(&Answer::Auto);
        self.is_automatic = *answer == Answer::Auto;
        self.answer(game, question, answer);
        Ok(answer.clone())
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if std::mem::take(&mut self.is_automatic) {
            self.answer(game, question, answer);
        }
    }

    fn wants_forced(&self) -> bool {
        self.has_forced
    }
}

fn objects(ids: impl IntoIterator<Item = ObjectId>) -> Vec<Entity> {
    ids.into_iter().map(Entity::Object).collect()
}

fn card_of(action: &Action) -> Option<ObjectId> {
    match action {
        Action::Cast { card, .. } | Action::PlayLand { card, .. } | Action::Special { card, .. } => Some(*card),
        Action::Activate { source, .. } => Some(*source),
        _ => None,
    }
}

impl<'a> Scripter<'a> {
    pub fn new(names: &'a mut Names, made: &'a Move, care: Care) -> Self {
        Self {
            names,
            answers: made.answers.iter(),
            has_forced: made.has_forced,
            care,
            is_automatic: false,
            calls: Vec::new(),
            announcing: None,
        }
    }

    /// Writes down an action taken with priority.
    pub fn act(&mut self, game: &Game, by: PlayerId, action: &Action) {
        if *action != Action::Pass {
            self.action(game, by, action, &game.legal_actions());
        }
    }

    fn call(&mut self, game: &Game, name: &'static str, by: PlayerId, fields: Vec<(&'static str, String)>) {
        let by = ("by", self.names.player(game, by));
        self.calls.push(Call { name, fields: [by].into_iter().chain(fields).collect() });
        self.announcing = None;
    }

    fn action(&mut self, game: &Game, by: PlayerId, action: &Action, legal: &[Action]) {
        let Some(id) = card_of(action) else { return self.call(game, "Concede", by, Vec::new()) };
        let same_kind = |other: &&Action| std::mem::discriminant(*other) == std::mem::discriminant(action);
        let card = if legal.contains(action) {
            let options = objects(legal.iter().filter(same_kind).filter_map(card_of));
            self.names.among(game, id.into(), &options, Twins::Interchangeable)
        } else {
            self.names.anywhere(game, id.into())
        };
        let mut fields = vec![("card", card)];
        let face_name = |face: u8| game.card_of(id)?.faces().nth(face.into()).map(|face| ("face", quoted(face.name)));
        let is_split = game.name_of(id).contains(" // ");
        let name = match action {
            Action::Cast { face, with, .. } => {
                fields.extend(face_name(*face).filter(|_| *face > 0 || is_split));
                let ways: Vec<_> = with.iter().map(|way| quoted(&way.to_string())).collect();
                fields.extend((!ways.is_empty()).then(|| ("with", list(&ways))));
                "Cast"
            }
            Action::PlayLand { face, .. } => {
                fields.extend(face_name(*face).filter(|_| *face > 0));
                "PlayLand"
            }
            Action::Activate { ability, .. } => {
                let abilities = game.activated_abilities(id);
                let keyword = abilities.get(usize::from(*ability)).and_then(|ability| ability.keyword);
                let sole = keyword.filter(|_| abilities.iter().filter(|other| other.keyword == keyword).count() == 1);
                let number = (abilities.len() > 1).then(|| (ability + 1).to_string());
                fields.extend(sole.map(|keyword| quoted(keyword.name())).or(number).map(|which| ("ability", which)));
                "Activate"
            }
            Action::Special { action, .. } => {
                fields.push(("action", quoted(action.name())));
                "Special"
            }
            _ => return,
        };
        self.call(game, name, by, fields);
        self.announcing = matches!(name, "Cast" | "Activate").then_some(id);
    }

    /// The action's own targets, modes and X go in its entry. Any others are an answer of their own.
    fn announce(&mut self, game: &Game, question: &Question, names: [&'static str; 3], value: String) {
        let [shorthand, call, field] = names;
        let concerns = |source: ObjectId| match question.about {
            Some(Entity::Object(about)) => about == source,
            Some(Entity::Ability(about)) => game.ability(about).is_some_and(|about| about.kind == StackKind::Activated),
            _ => false,
        };
        let own = self.announcing.is_some_and(concerns);
        match self.calls.last_mut().filter(|last| own && last.fields.iter().all(|(field, _)| *field != shorthand)) {
            Some(last) => last.fields.push((shorthand, value)),
            None => self.call(game, call, question.player, vec![(field, value)]),
        }
    }

    fn each(&mut self, game: &Game, chosen: &[Entity], options: &[Entity]) -> String {
        let each = chosen.iter().map(|entity| self.names.among(game, *entity, options, Twins::Interchangeable));
        let each: Vec<_> = each.collect();
        let only_objects = chosen.iter().all(|entity| matches!(entity, Entity::Object(_)));
        list(&if only_objects { counted(&each) } else { each })
    }

    /// An answer that a scenario has no words for is left out, so the draft fails when it is run.
    fn answer(&mut self, game: &Game, question: &Question, answer: &Answer) {
        let by = question.player;
        let (name, fields) = match (&question.ask, answer) {
            (Ask::Offer { actions, .. }, Answer::Act(action)) => return self.action(game, by, action, actions),
            (Ask::Targets(groups), Answer::Targets(targets)) => {
                let targets = self.targets(game, groups, targets);
                return self.announce(game, question, ["targets", "Target", "targets"], targets);
            }
            (_, Answer::Modes(modes)) => {
                let modes: Vec<_> = modes.iter().map(|mode| (mode + 1).to_string()).collect();
                return self.announce(game, question, ["modes", "Modes", "modes"], list(&modes));
            }
            (Ask::X { .. }, Answer::Number(x)) => {
                return self.announce(game, question, ["x", "Number", "number"], x.to_string());
            }
            (_, Answer::Pay(payment)) => return self.pay(game, payment),
            (Ask::Attackers(able), Answer::Attack(attacks)) => return self.attack(game, by, able, attacks),
            (_, Answer::Block(blocks)) if blocks.is_empty() => return,
            (Ask::Blockers(able), Answer::Block(blocks)) => {
                ("Block", vec![("blocks", self.blocks(game, able, blocks))])
            }
            (Ask::Flip, Answer::YesNo(won)) => ("Flip", vec![("won", won.to_string())]),
            (_, Answer::YesNo(yes)) => (if *yes { "Yes" } else { "No" }, Vec::new()),
            (Ask::Roll(_), Answer::Number(result)) => ("Roll", vec![("result", result.to_string())]),
            (_, Answer::Number(number)) => ("Number", vec![("number", number.to_string())]),
            (_, Answer::Name(name) | Answer::CardName(name, _)) => ("Name", vec![("name", quoted(name))]),
            (_, Answer::Mana(mana)) => ("Mana", vec![("mana", quoted(&mana.to_string()))]),
            (Ask::Choose { options, .. }, Answer::Entities(chosen)) => {
                ("Choose", vec![("objects", self.each(game, chosen, options))])
            }
            (Ask::Order(options), Answer::Entities(order)) => {
                ("Order", vec![("objects", self.each(game, order, options))])
            }
            (Ask::Shuffle, Answer::Entities(order)) => ("Shuffle", vec![("top", self.each(game, order, order))]),
            (Ask::Random { options, .. }, Answer::Entities(picked)) => {
                let fields = vec![("objects", self.each(game, picked, options))];
                self.calls.push(Call { name: "Random", fields });
                return;
            }
            (Ask::Apply(options), Answer::Entities(next)) if !next.is_empty() => {
                ("Apply", vec![("effect", self.names.among(game, next[0], options, Twins::Interchangeable))])
            }
            (Ask::Piles(options), Answer::Piles(piles)) => {
                let piles: Vec<_> = piles.iter().map(|pile| self.each(game, pile, options)).collect();
                ("Piles", vec![("piles", list(&piles))])
            }
            (Ask::Divide { among, .. }, Answer::Divide(shares)) => {
                let options: Vec<_> = among.iter().map(|share| share.to).collect();
                let share = |(to, amount): &(Entity, u32)| {
                    format!("({}, {amount})", self.names.among(game, *to, &options, Twins::Distinct))
                };
                let mut fields = vec![("amounts", list(&shares.iter().map(share).collect::<Vec<_>>()))];
                // Attackers are asked about in an order that a script does not fix.
                let is_attacker = |it: &Entity| match it {
                    Entity::Object(id) => game.object(*id).is_some_and(|it| it.attacking.is_some()),
                    _ => false,
                };
                let attackers: Vec<_> = objects(game.object_ids()).into_iter().filter(is_attacker).collect();
                let about = question.about.filter(|about| attackers.len() > 1 && attackers.contains(about));
                fields.extend(about.map(|about| ("about", self.names.among(game, about, &attackers, Twins::Distinct))));
                ("Divide", fields)
            }
            _ => return,
        };
        self.call(game, name, by, fields);
    }

    fn targets(&mut self, game: &Game, groups: &[TargetGroup], targets: &[Vec<Entity>]) -> String {
        let twins = if groups.len() > 1 { Twins::Distinct } else { Twins::Interchangeable };
        let mut all = Vec::new();
        for (place, (group, targets)) in groups.iter().zip(targets).enumerate() {
            all.extend(targets.iter().map(|target| self.names.among(game, *target, &group.options, twins)));
            if (targets.len() as u32) < group.max && (place + 1 < groups.len() || all.is_empty()) {
                all.push(quoted("-"));
            }
        }
        list(&all)
    }

    fn pay(&mut self, game: &Game, payment: &Payment) {
        let pays = |call: &Call| matches!(call.name, "Cast" | "Activate" | "Yes");
        let Some(payer) = self.calls.iter().rposition(pays).filter(|_| self.care >= Care::Payments) else { return };
        let Some(controller) = payment.sources.first().and_then(|id| game.object(*id)).map(|source| source.controller)
        else {
            return;
        };
        let able = |id: &ObjectId| {
            game.object(*id).is_some_and(|o| !o.tapped && o.controller == controller && !o.zone.is_hidden())
        };
        let options = objects(game.object_ids().filter(able));
        let sources =
            payment.sources.iter().map(|id| self.names.among(game, (*id).into(), &options, Twins::Interchangeable));
        let mut sources: Vec<_> = sources.collect();
        sources.sort();
        let mut sources = counted(&sources);
        sources.extend((payment.life > 0).then(|| format!("\"{} life\"", payment.life)));
        let fields = &mut self.calls[payer].fields;
        if fields.iter().all(|(field, _)| *field != "pay") {
            fields.push(("pay", list(&sources)));
        }
    }

    fn attack(&mut self, game: &Game, by: PlayerId, able: &[(ObjectId, Vec<Entity>)], attacks: &[(ObjectId, Entity)]) {
        let options = objects(able.iter().map(|(attacker, _)| *attacker));
        let defenders: Vec<_> = able.iter().flat_map(|(_, defenders)| defenders).copied().collect();
        let mut attacks = attacks.to_vec();
        attacks.sort_by_key(|(attacker, at)| (*at, (self.care != Care::Exact).then(|| game.name_of(*attacker))));
        for group in attacks.chunk_by(|a, b| a.1 == b.1) {
            let at = group[0].1;
            let mut fields =
                vec![("with", self.each(game, &objects(group.iter().map(|(attacker, _)| *attacker)), &options))];
            if game.player_count() > 2 || !matches!(at, Entity::Player(_)) {
                fields.push(("at", self.names.among(game, at, &defenders, Twins::Interchangeable)));
            }
            self.call(game, "Attack", by, fields);
        }
    }

    fn blocks(&mut self, game: &Game, able: &[(ObjectId, Vec<ObjectId>)], blocks: &[(ObjectId, ObjectId)]) -> String {
        let blockers = objects(able.iter().map(|(blocker, _)| *blocker));
        let attackers = objects(able.iter().flat_map(|(_, attackers)| attackers).copied());
        let twins = if blocks.len() > 1 { Twins::Distinct } else { Twins::Interchangeable };
        let block = |(blocker, attacker): &(ObjectId, ObjectId)| {
            let blocker = self.names.among(game, (*blocker).into(), &blockers, Twins::Interchangeable);
            format!("({blocker}, {})", self.names.among(game, (*attacker).into(), &attackers, twins))
        };
        list(&blocks.iter().map(block).collect::<Vec<_>>())
    }
}
