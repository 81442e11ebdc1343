//! Things and questions in words, and answers that an author can paste.

use judgecall_model::{Action, Ask, Entity, NameKind, ObjectView, Purpose, Question};
use judgecall_model::{Share, StackKind, View, Word, Zone};

use super::table::Table;
use crate::problem::Problem;
use crate::prose::{self, and_list, folded};

/// The most options that a message lists.
const MAX_LISTED: usize = 30;

impl Table<'_> {
    /// The shortest way to refer to something, without quotes.
    pub(super) fn name(&self, entity: Entity) -> String {
        match entity {
            Entity::Player(player) => self.script.player_name(player).to_owned(),
            Entity::Object(id) => match (self.game.name_of(id), self.game.object(id)) {
                (name, Some(object)) if object.copy => format!("copy of {name}"),
                ("", _) => self.game.card_of(id).map_or("a nameless object".to_owned(), |card| card.name.into_owned()),
                (name, _) => name.to_owned(),
            },
            Entity::Ability(id) => {
                let Some(ability) = self.game.ability(id) else { return "an ability".to_owned() };
                let source = ability.source.as_ref().map_or("the game", |source| &source.1);
                match ability.kind {
                    StackKind::Triggered(0 | 1) => format!("trigger of {source}"),
                    StackKind::Triggered(place) => format!("trigger {place} of {source}"),
                    StackKind::Delayed => format!("delayed trigger of {source}"),
                    _ => format!("ability of {source}"),
                }
            }
        }
    }

    pub(super) fn names(&self, entities: impl IntoIterator<Item = Entity>) -> String {
        let names: Vec<_> = entities.into_iter().map(|entity| self.name(entity)).collect();
        format!("[{}]", shortened(&names).join("; "))
    }

    pub(super) fn describe_stack(&self) -> String {
        self.names(self.game.stack().into_iter().map(|entry| entry.id))
    }

    /// Things with enough about each to tell them apart.
    pub(super) fn describe_all(&self, entities: impl IntoIterator<Item = Entity>) -> String {
        let view = self.game.view();
        let described: Vec<_> = entities.into_iter().map(|entity| self.describe(&view, entity)).collect();
        if described.is_empty() { "nothing".to_owned() } else { and_list(shortened(&described)) }
    }

    fn describe(&self, view: &View, entity: Entity) -> String {
        let Entity::Object(id) = entity else { return self.name(entity) };
        let Some(object) = self.game.object(id) else { return self.name(entity) };
        let (what, whose) = (prose::object(view, &object), self.script.player_name(object.controller));
        match object.zone {
            Zone::Battlefield => format!("{whose}'s {what}"),
            Zone::Stack => format!("{whose}'s {what} on the stack"),
            zone => format!("{what} in {whose}'s {}", zone.name()),
        }
    }

    /// A reference, in RON, that singles something out among the options.
    fn written(&self, entity: Entity, options: &[Entity]) -> String {
        let label = |entity| (0..self.labels.len()).find(|&label| self.labelled(label) == Some(entity));
        let labelled = |entity| label(entity).map(|label| format!("@{}", self.script.labels[label].0));
        let name = self.name(entity);
        let rivals: Vec<_> = options.iter().filter(|&&other| !self.alike(entity, other)).collect();
        if let Entity::Ability(id) = entity
            && let Some(ability) = self.game.ability(id)
            && let Some(source) = ability.source
        {
            let is_rival = |other: &&Entity| self.name(**other).ends_with(&*source.1);
            let kind = match ability.kind {
                StackKind::Triggered(place) if rivals.iter().any(is_rival) => format!("trigger {place} of "),
                _ => name.strip_suffix(&*source.1).unwrap_or_default().to_owned(),
            };
            return format!("{:?}", kind + &labelled(source.0.into()).unwrap_or_else(|| source.1.to_string()));
        }
        let rivals: Vec<_> =
            rivals.into_iter().filter(|other| self.name(**other) == name).filter_map(|o| self.view(*o)).collect();
        let Some(object) = self.view(entity).filter(|_| !rivals.is_empty() && label(entity).is_none()) else {
            return format!("{:?}", labelled(entity).unwrap_or(name));
        };
        let fields: [&dyn Fn(&ObjectView) -> String; 6] = [
            &|object| format!(", zone: {:?}", object.zone),
            &|object| format!(", controller: {:?}", self.script.player_name(object.controller)),
            &|object| format!(", token: {}", object.token),
            &|object| format!(", tapped: {}", object.tapped),
            &|object| format!(", damage: {}", object.damage),
            &|object| object.power.map(|power| format!(", power: {power}")).unwrap_or_default(),
        ];
        let telling = fields.iter().filter(|field| rivals.iter().any(|rival| field(rival) != field(&object)));
        format!("(name: {name:?}{})", telling.map(|field| field(&object)).collect::<String>())
    }

    /// The first `count` options that can be named, as the items of a RON list.
    fn first(&self, options: &[Entity], count: usize) -> Vec<String> {
        let (filler, named): (Vec<Entity>, Vec<_>) = options.iter().partition(|&&option| self.is_filler(option));
        named.into_iter().chain(filler).take(count).map(|option| self.written(option, options)).collect()
    }

    /// What is asked, such as `Alice is asked to choose targets (for trigger of X)`.
    pub(super) fn question(&self, question: &Question) -> String {
        let how_many = |min: u32, max: u32| if min == max { min.to_string() } else { format!("from {min} to {max}") };
        let what = match &question.ask {
            Ask::Offer { .. } => "whether to play a card".to_owned(),
            Ask::May(what) => format!("whether to do something optional: {what}"),
            Ask::MayPay(cost) => format!("whether to pay {cost}"),
            Ask::Targets(_) => "to choose targets".to_owned(),
            Ask::Modes { min, max, .. } => format!("to choose {} of the modes", how_many((*min).into(), (*max).into())),
            Ask::Choose { purpose, min, max, .. } => format!("to choose {}{}", how_many(*min, *max), reason(*purpose)),
            Ask::Piles(_) => "to make two piles".to_owned(),
            Ask::Name(kind) => format!("to name {}", name_and_example(*kind).0),
            Ask::X { min, max } => format!("for X, {}", how_many(*min, *max)),
            Ask::Number { min, max } => format!("for a number, {}", how_many(*min, *max)),
            Ask::Mana(_) => "which mana to add".to_owned(),
            Ask::Order(_) => "for an order, top first".to_owned(),
            Ask::Divide { total, among } if among.iter().any(|share| share.lethal.is_some()) => {
                format!("to divide {total} combat damage")
            }
            Ask::Divide { total, .. } => format!("to divide an amount of {total}"),
            Ask::Apply(_) => "which replacement or prevention effect applies next".to_owned(),
            Ask::Attackers(_) => "to declare attackers".to_owned(),
            Ask::Blockers(_) => "to declare blockers".to_owned(),
            Ask::Flip => "to flip a coin".to_owned(),
            Ask::Roll(sides) => format!("to roll a d{sides}"),
            Ask::Random { count, .. } => format!("to pick {count} at random"),
            _ => "a question".to_owned(),
        };
        let about = question.about.map(|about| format!(" (about {})", self.name(about))).unwrap_or_default();
        format!("{} is asked {what}{about}", self.script.player_name(question.player))
    }

    /// Adds a question's options, and a line that would answer it.
    pub(super) fn advise(&self, mut problem: Problem, question: &Question) -> Problem {
        let things = |options: &[Entity]| self.describe_all(options.iter().copied());
        let options = match &question.ask {
            Ask::Offer { cards, .. } => vec![self.describe_all(cards.iter().copied().map(Entity::from))],
            Ask::Targets(groups) => groups
                .iter()
                .map(|group| match (group.min, group.max, things(&group.options)) {
                    (1, 1, things) => format!("one of {things}"),
                    (0, max, things) => format!("up to {max} of {things}"),
                    (min, max, things) if min == max => format!("{min} of {things}"),
                    (min, max, things) => format!("{min} to {max} of {things}"),
                })
                .collect(),
            Ask::Modes { options, .. } => {
                vec![
                    options.iter().map(|(mode, words)| format!("{}: {words}", mode + 1)).collect::<Vec<_>>().join("; "),
                ]
            }
            Ask::Choose { options, .. } | Ask::Random { options, .. } => vec![things(options)],
            Ask::Piles(options) | Ask::Order(options) | Ask::Apply(options) => vec![things(options)],
            Ask::Mana(options) => vec![and_list(options.iter().map(ToString::to_string))],
            Ask::Divide { among, .. } => {
                let share = |share: &Share| match (things(&[share.to]), share.lethal, share.min) {
                    (to, Some(lethal), _) => format!("{to} ({lethal} is lethal)"),
                    (to, None, 0) => to,
                    (to, None, min) => format!("{to} (at least {min})"),
                };
                vec![and_list(shortened(&among.iter().map(share).collect::<Vec<_>>()))]
            }
            _ => Vec::new(),
        };
        for options in options {
            problem = problem.note(format!("options: {options}"));
        }
        let earlier = problem.help.as_ref().map(|help| format!("{help}; if not,\n")).unwrap_or_default();
        match self.example(question) {
            Some(line) => {
                problem.help(format!("{earlier}answer it with a line such as this, changed to what you mean:\n{line},"))
            }
            None => problem,
        }
    }

    fn example(&self, question: &Question) -> Option<String> {
        let by = format!("by: {:?}", self.script.player_name(question.player));
        let list = |options: &[Entity], count: usize| self.first(options, count).join(", ");
        Some(match &question.ask {
            Ask::Offer { cards, actions } => {
                let cards: Vec<Entity> = cards.iter().copied().map(Entity::from).collect();
                match actions.first() {
                    Some(Action::Cast { card, .. }) => {
                        format!("Cast({by}, card: {})", self.written((*card).into(), &cards))
                    }
                    _ => format!("No({by})"),
                }
            }
            Ask::May(_) | Ask::MayPay(_) => format!("Yes({by})"),
            Ask::Targets(groups) => {
                let mut targets = Vec::new();
                for (place, group) in groups.iter().enumerate() {
                    let some = self.first(&group.options, group.min.max(1).min(group.max) as usize);
                    let ends_early = some.len() < group.max as usize && place + 1 < groups.len();
                    targets.extend(some.into_iter().chain(ends_early.then(|| "\"-\"".to_owned())));
                }
                format!("Target({by}, targets: [{}])", targets.join(", "))
            }
            Ask::Modes { min, options, .. } => {
                let modes: Vec<_> =
                    options.iter().cycle().take((*min).max(1).into()).map(|(mode, _)| mode + 1).collect();
                format!("Modes({by}, modes: {modes:?})")
            }
            Ask::Choose { min, max, options, .. } => {
                let can_be_named = options.iter().any(|&option| !self.is_filler(option));
                format!(
                    "Choose({by}, objects: [{}])",
                    list(options, (*min).max(can_be_named.into()).min(*max) as usize)
                )
            }
            Ask::Piles(options) => format!("Piles({by}, piles: [[{}], []])", list(options, options.len())),
            Ask::Name(kind) => format!("Name({by}, name: {:?})", name_and_example(*kind).1),
            Ask::X { min, .. } | Ask::Number { min, .. } => format!("Number({by}, number: {min})"),
            Ask::Mana(options) => format!("Mana({by}, mana: \"{}\")", options.first()?),
            Ask::Order(options) => format!("Order({by}, objects: [{}])", list(options, options.len())),
            Ask::Divide { total, among } => {
                let options: Vec<_> = among.iter().map(|share| share.to).collect();
                let spare = total.saturating_sub(among.iter().map(|share| share.min).sum());
                let amounts = among.iter().enumerate().map(|(place, share)| {
                    format!(
                        "({}, {})",
                        self.written(share.to, &options),
                        share.min + if place == 0 { spare } else { 0 }
                    )
                });
                format!("Divide({by}, amounts: [{}])", amounts.collect::<Vec<_>>().join(", "))
            }
            Ask::Apply(options) => format!("Apply({by}, effect: {})", list(options, 1)),
            Ask::Attackers(options) => {
                let attackers: Vec<_> = options.iter().map(|(attacker, _)| Entity::from(*attacker)).collect();
                format!("Attack({by}, with: [{}])", list(&attackers, attackers.len()))
            }
            Ask::Blockers(options) => {
                let (blocker, attackers) = options.first()?;
                let [blocker, attacker] = [blocker, attackers.first()?].map(|id| self.written((*id).into(), &[]));
                format!("Block({by}, blocks: [({blocker}, {attacker})])")
            }
            Ask::Flip => format!("Flip({by}, won: true)"),
            Ask::Roll(_) => format!("Roll({by}, result: 1)"),
            Ask::Random { count, options } => format!("Random(objects: [{}])", list(options, *count as usize)),
            _ => return None,
        })
    }
}

fn shortened(items: &[String]) -> Vec<String> {
    let mut items: Vec<_> = folded(items).collect();
    if items.len() > MAX_LISTED {
        let more = format!("{} more", items.len() - MAX_LISTED);
        items.splice(MAX_LISTED.., [more]);
    }
    items
}

fn reason(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Sacrifice => " to sacrifice",
        Purpose::Discard => " to discard",
        Purpose::Search => " in a search",
        Purpose::Keep => " to keep under the legend rule",
        Purpose::Bottom => " to put on the bottom",
        Purpose::Graveyard => " to put into the graveyard",
        Purpose::Cost => " to pay a cost",
        _ => " of the options",
    }
}

fn name_and_example(kind: NameKind) -> (&'static str, &'static str) {
    match kind {
        NameKind::ColorBut(judgecall_model::Color::White) => ("a color", "blue"),
        NameKind::Color | NameKind::ColorBut(_) => ("a color", "white"),
        NameKind::CreatureType => ("a creature type", "Human"),
        NameKind::BasicLandType | NameKind::LandType => ("a land type", "Plains"),
        NameKind::CardType => ("a card type", "Creature"),
        _ => ("a card", "Grizzly Bears"),
    }
}
