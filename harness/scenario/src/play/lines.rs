//! From an answer to the entry that an author can paste.

use judgecall_model::{Action, Answer, Ask, Entity, Layout, ObjectId, Question, StackKind, StackView, TargetGroup};

use super::table::Table;
use crate::script::{AbilityKind, Flag, Pattern, Reference, Stat, Test};

/// The most things that a line names. Telling each from all the others takes time, and nobody would read more.
pub(super) const MAX_NAMED: usize = 60;

fn things_named(answer: &Answer) -> usize {
    match answer {
        Answer::Entities(things) => things.len(),
        Answer::Targets(lists) | Answer::Piles(lists) => lists.iter().map(Vec::len).sum(),
        Answer::Divide(shares) => shares.len(),
        Answer::Attack(attacks) => attacks.len(),
        Answer::Block(blocks) => blocks.len(),
        _ => 0,
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

/// A list of references, in which a run of one name is written as `"3x Forest"`.
fn counted(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    list(items.chunk_by(|a, b| a == b).flat_map(|run| match run[0].strip_prefix('"') {
        Some(name) if run.len() > 1 => vec![format!("\"{}x {name}", run.len())],
        _ => run.to_vec(),
    }))
}

fn entities(ids: impl IntoIterator<Item = ObjectId>) -> Vec<Entity> {
    ids.into_iter().map(Entity::from).collect()
}

impl Table<'_> {
    /// The entry that gives an answer, if the language has one and it is short enough.
    pub(super) fn line(&self, question: &Question, answer: &Answer) -> Option<String> {
        if things_named(answer) > MAX_NAMED {
            return None;
        }
        let by = format!("by: {:?}", self.script.player_name(question.player));
        let each = |chosen: &[Entity], options: &[Entity]| counted(chosen.iter().map(|&it| self.written(it, options)));
        Some(match (&question.ask, answer) {
            (Ask::Offer { cards, .. }, Answer::Act(action)) => self.play_line(&by, action, cards)?,
            (Ask::Flip, Answer::YesNo(won)) => format!("Flip({by}, won: {won})"),
            (_, Answer::YesNo(true)) => format!("Yes({by})"),
            (_, Answer::YesNo(false)) => format!("No({by})"),
            (Ask::Targets(groups), Answer::Targets(targets)) => {
                format!("Target({by}, targets: {})", self.target_list(groups, targets))
            }
            (_, Answer::Modes(modes)) => {
                let mut modes: Vec<_> = modes.iter().map(|&mode| u32::from(mode) + 1).collect();
                modes.sort_unstable();
                format!("Modes({by}, modes: {modes:?})")
            }
            (Ask::Roll(_), Answer::Number(result)) => format!("Roll({by}, result: {result})"),
            (_, Answer::Number(number)) => format!("Number({by}, number: {number})"),
            (_, Answer::Name(name) | Answer::CardName(name, _)) => format!("Name({by}, name: {name:?})"),
            (_, Answer::Mana(mana)) => format!("Mana({by}, mana: \"{mana}\")"),
            (Ask::Choose { options, .. }, Answer::Entities(chosen)) => {
                format!("Choose({by}, objects: {})", each(chosen, options))
            }
            (Ask::Order(options), Answer::Entities(order)) => {
                format!("Order({by}, objects: {})", self.order_list(order, options))
            }
            (Ask::Random { options, .. }, Answer::Entities(picked)) => {
                format!("Random(objects: {})", each(picked, options))
            }
            (Ask::Apply(options), Answer::Entities(next)) => {
                format!("Apply({by}, effect: {})", self.written(*next.first()?, options))
            }
            (Ask::Piles(options), Answer::Piles(piles)) => {
                format!("Piles({by}, piles: {})", list(piles.iter().map(|pile| each(pile, options))))
            }
            (Ask::Divide { among, .. }, Answer::Divide(shares)) => {
                let options: Vec<_> = among.iter().map(|share| share.to).collect();
                let shares = shares.iter().map(|(to, amount)| format!("({}, {amount})", self.written(*to, &options)));
                format!("Divide({by}, amounts: {})", list(shares))
            }
            (Ask::Attackers(able), Answer::Attack(attacks)) => {
                let attackers = entities(able.iter().map(|(attacker, _)| *attacker));
                let defenders: Vec<_> = able.iter().flat_map(|(_, defenders)| defenders).copied().collect();
                let attack = |group: &[(ObjectId, Entity)]| {
                    let with = each(&entities(group.iter().map(|(attacker, _)| *attacker)), &attackers);
                    format!("Attack({by}, with: {with}, at: {})", self.written(group[0].1, &defenders))
                };
                attacks.chunk_by(|a, b| a.1 == b.1).map(attack).reduce(|all, next| all + ", " + &next)?
            }
            (Ask::Blockers(able), Answer::Block(blocks)) => {
                let blockers = entities(able.iter().map(|(blocker, _)| *blocker));
                let attackers = entities(able.iter().flat_map(|(_, attackers)| attackers).copied());
                let block = |&(blocker, attacker): &(ObjectId, ObjectId)| {
                    let blocker = self.written(blocker.into(), &blockers);
                    format!("({blocker}, {})", self.written(attacker.into(), &attackers))
                };
                format!("Block({by}, blocks: {})", list(blocks.iter().map(block)))
            }
            _ => return None,
        })
    }

    fn play_line(&self, by: &str, action: &Action, offered: &[ObjectId]) -> Option<String> {
        let (word, card, face, with) = match action {
            Action::Cast { card, face, with } => ("Cast", *card, *face, &with[..]),
            Action::PlayLand { card, face } => ("PlayLand", *card, *face, &[][..]),
            _ => return None,
        };
        let mut line = format!("{word}({by}, card: {}", self.written(card.into(), &entities(offered.iter().copied())));
        let outline = self.game.card_of(card)?;
        if face > 0 || outline.layout == Layout::Split {
            line += &format!(", face: {:?}", outline.faces.get(usize::from(face))?.name);
        }
        if !with.is_empty() {
            line += &format!(", with: {}", list(with.iter().map(|way| format!("\"{way}\""))));
        }
        Some(line + ")")
    }

    /// References take the oldest of what is alike, so only another order of such triggers needs their causes.
    fn order_list(&self, order: &[Entity], options: &[Entity]) -> String {
        counted(order.iter().map(|&thing| {
            let twins: Vec<_> = order.iter().copied().filter(|&other| self.alike(thing, other)).collect();
            let rivals: Vec<_> =
                options.iter().copied().filter(|it| !(twins.is_sorted() && twins.contains(it))).collect();
            self.written(thing, &rivals)
        }))
    }

    fn target_list(&self, groups: &[TargetGroup], targets: &[Vec<Entity>]) -> String {
        let mut all = Vec::new();
        for (place, (group, chosen)) in groups.iter().zip(targets).enumerate() {
            all.extend(chosen.iter().map(|&target| self.written(target, &group.options)));
            if chosen.len() < group.max as usize && place + 1 < groups.len() {
                all.push("\"-\"".to_owned());
            }
        }
        list(all)
    }

    /// Whether one thing will do for another. Unlike [`Table::alike`], this tells triggers apart by their causes.
    pub(super) fn is_as_good(&self, a: Entity, b: Entity) -> bool {
        self.alike(a, b) && self.cause(a).zip(self.cause(b)).is_none_or(|(a, b)| self.alike(a, b))
    }

    fn cause(&self, entity: Entity) -> Option<Entity> {
        if let Entity::Ability(id) = entity { self.game.causes(id).first().copied() } else { None }
    }

    /// The plainest reference, in RON, that singles something out among the options.
    fn written(&self, entity: Entity, options: &[Entity]) -> String {
        let fitting: Vec<_> =
            self.ways_to_refer(entity).into_iter().filter_map(|way| Some((self.fit(&way, entity)?, way))).collect();
        let plainest = |will_do: &dyn Fn(Entity) -> bool| {
            let rivals: Vec<_> = options.iter().copied().filter(|&other| !will_do(other)).collect();
            fitting
                .iter()
                .find(|(fit, way)| rivals.iter().all(|&it| self.fit(way, it).is_none_or(|other| other > *fit)))
        };
        let found = plainest(&|other| self.is_as_good(entity, other));
        match found.or_else(|| plainest(&|other| self.alike(entity, other))).or(fitting.first()) {
            Some((_, Reference::Pattern(pattern))) => self.script.show_pattern(pattern),
            Some((_, reference)) => format!("{:?}", self.script.show(reference)),
            None => format!("{:?}", self.name(entity)),
        }
    }

    /// References that may match something, the plainest first.
    fn ways_to_refer(&self, entity: Entity) -> Vec<Reference> {
        match entity {
            Entity::Player(player) => vec![Reference::Player(player)],
            Entity::Object(id) => {
                let mut ways = self.names_for(id, self.game.name_of(id));
                let numbered = ways.pop();
                if self.game.object(id).is_some_and(|object| object.copy) {
                    ways.insert(0, Reference::Copy(Box::new(Reference::Name(self.game.name_of(id).to_owned().into()))));
                }
                ways.into_iter().chain(self.patterns_for(id)).chain(numbered).collect()
            }
            Entity::Ability(id) => self.game.ability(id).map(|it| self.ways_to_an_ability(&it)).unwrap_or_default(),
        }
    }

    /// An object's label, its name, and last its name with its number.
    fn names_for(&self, id: ObjectId, name: &str) -> Vec<Reference> {
        let printed = || self.game.card_of(id).map(|card| card.name).unwrap_or_default();
        let name = if name.is_empty() { printed() } else { name.to_owned().into() };
        let label = (0..self.labels.len()).find(|&label| self.labelled(label) == Some(id.into()));
        let is_a_players = self.script.position.players.iter().any(|player| player.name.eq_ignore_ascii_case(&name));
        let number = self.namesakes(&name).take_while(|&other| other < id).count() as u32 + 1;
        let plain = (!is_a_players).then(|| Reference::Name(name.clone()));
        label.map(Reference::Label).into_iter().chain(plain).chain([Reference::Nth(name, number)]).collect()
    }

    /// An object's name with one thing that is true of it.
    fn patterns_for(&self, id: ObjectId) -> Vec<Reference> {
        let Some(object) = self.game.object(id).filter(|it| !it.name.is_empty() && !it.name.contains(" // ")) else {
            return Vec::new();
        };
        let flags = [Flag::Token, Flag::Tapped, Flag::Attacking, Flag::Blocking];
        let flags = flags.map(|flag| Test::Flag(flag, flag.of(&object)));
        let stats = [Stat::Power, Stat::Toughness, Stat::Damage];
        let stats = stats.into_iter().filter_map(|stat| Some(Test::Stat(stat, stat.of(&object)?)));
        let tests =
            [Test::Zone(object.zone), Test::Controller(object.controller)].into_iter().chain(flags).chain(stats);
        tests.map(|test| Reference::Pattern(Pattern(vec![Test::Name(object.name.clone()), test]))).collect()
    }

    fn ways_to_an_ability(&self, ability: &StackView) -> Vec<Reference> {
        let kinds = match ability.kind {
            StackKind::Triggered(0) => vec![AbilityKind::Triggered],
            StackKind::Triggered(1) => vec![AbilityKind::Triggered, AbilityKind::Printed(1)],
            StackKind::Triggered(place) => vec![AbilityKind::Printed(place)],
            StackKind::Delayed if ability.source.is_none() => vec![AbilityKind::Triggered, AbilityKind::Delayed],
            StackKind::Delayed | StackKind::Reflexive => vec![AbilityKind::Delayed],
            _ => vec![AbilityKind::Activated],
        };
        let sources = ability.source.as_ref().map_or(vec![Reference::Game], |it| self.names_for(it.0, &it.1));
        let of = |source: Reference| kinds.iter().map(move |kind| Reference::Ability(*kind, Box::new(source.clone())));
        let mut ways: Vec<_> = sources.into_iter().flat_map(of).collect();
        let causes = match self.cause(ability.id) {
            Some(Entity::Object(id)) => self.names_for(id, self.game.name_of(id)),
            Some(Entity::Player(player)) => vec![Reference::Player(player)],
            Some(Entity::Ability(_)) | None => Vec::new(),
        };
        for trigger in ways.clone() {
            let caused =
                |by: &Reference| Reference::Caused { trigger: Box::new(trigger.clone()), by: Box::new(by.clone()) };
            ways.extend(causes.iter().map(caused));
        }
        // Teammates order their triggers together.
        let theirs = Pattern(vec![Test::Zone(judgecall_model::Zone::Stack), Test::Controller(ability.controller)]);
        ways.extend(ability.source.is_none().then_some(Reference::Pattern(theirs)));
        ways
    }
}
