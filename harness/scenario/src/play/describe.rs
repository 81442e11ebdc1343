//! Things and questions in words.

use judgecall_model::{Ask, Entity, NameKind, Purpose, Question};
use judgecall_model::{Share, StackKind, View, Word, Zone};

use super::table::Table;
use crate::prose::{self, and_list, folded};

/// The most options that a message lists.
pub(super) const MAX_LISTED: usize = 30;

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
                    StackKind::Delayed | StackKind::Reflexive => format!("delayed trigger of {source}"),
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
            Zone::Outside => format!("{what} in {whose}'s sideboard"),
            zone => format!("{what} in {whose}'s {}", zone.name()),
        }
    }

    /// What is asked, such as `Alice is asked to choose targets (for trigger of X)`.
    pub(super) fn question(&self, question: &Question) -> String {
        let how_many = |min: u32, max: u32| if min == max { min.to_string() } else { format!("from {min} to {max}") };
        let what = match &question.ask {
            Ask::Offer { .. } => "whether to play a card".to_owned(),
            Ask::May(what) => format!("whether to do something optional: {what}"),
            Ask::Mulligan => "whether to take a mulligan".to_owned(),
            Ask::MayPay(cost) => format!("whether to pay {}", cost.to_string().trim_start_matches("pay ")),
            Ask::Targets(_) => "to choose targets".to_owned(),
            Ask::Modes { min, max, .. } => format!("to choose {} of the modes", how_many((*min).into(), (*max).into())),
            Ask::Choose { purpose, min, max, .. } => format!("to choose {}{}", how_many(*min, *max), reason(*purpose)),
            Ask::Piles(_) => "to make two piles".to_owned(),
            Ask::Name(kind) => format!("to name {}", to_name(*kind)),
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

    /// What there is to choose from, with an item for each group of targets.
    pub(super) fn options_in_words(&self, question: &Question) -> Vec<String> {
        let things = |options: &[Entity]| self.describe_all(options.iter().copied());
        match &question.ask {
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
        }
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
        Purpose::Protector => " to protect the battle",
        Purpose::Band => " to attack in a band",
        Purpose::Splice => " to splice",
        _ => " of the options",
    }
}

fn to_name(kind: NameKind) -> &'static str {
    match kind {
        NameKind::Color | NameKind::ColorBut(_) => "a color",
        NameKind::CreatureType => "a creature type",
        NameKind::BasicLandType | NameKind::LandType => "a land type",
        NameKind::CardType => "a card type",
        _ => "a card",
    }
}
