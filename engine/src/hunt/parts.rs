//! The parts of a card that can be seen to work, and what each depends on.

use serde::Serialize;

use crate::Card;
use judgecall_language::{
    Ability, AbilityKind, Change, Condition, Effect, Filter, Node, Permission, Rule, Select, Value,
};
use judgecall_rules::Tracked;

/// What a part has to be seen to do.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Work,
    /// A condition that always holds restricts nothing.
    Fail,
}

pub(super) struct Part {
    pub node: Node<'static>,
    kind: &'static str,
    goal: Goal,
    /// The printed ability that it is in, and the face that has that.
    pub ability: &'static Ability,
    pub face: u8,
    /// The places of the parts that have to work before this one has a chance.
    pub needs: Vec<usize>,
}

/// A part of a card that has never worked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The card's name.
    pub card: &'static str,
    /// The kind of part and its first words, which like parts of other cards share.
    pub shape: String,
    /// The part as it was compiled. This is for people, and may change.
    pub part: String,
    /// How often the rules came to it.
    pub tried: u32,
}

impl Part {
    pub fn all_of(card: Card) -> Vec<Self> {
        let mut parts = Vec::new();
        for (face, ability) in super::abilities(card) {
            // A staged game has no opening hands.
            if !matches!(ability.kind, AbilityKind::OpeningReveal(_) | AbilityKind::Companion(_)) {
                Listing { parts: &mut parts, ability, face }.add_inside(Node::Ability(ability), Vec::new());
            }
        }
        parts
    }

    pub fn has_worked(&self, tracked: &Tracked) -> bool {
        match self.goal {
            Goal::Work => tracked.worked() > 0,
            Goal::Fail => tracked.worked() < tracked.tried(),
        }
    }

    fn text(&self) -> String {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.to_string(&self.node).expect("definitions can be written")
    }

    pub fn shape(&self) -> String {
        let text = match self.node {
            Node::Pattern(pattern) => format!("{:?}", pattern.on),
            _ => self.text(),
        };
        let is_telling =
            |word: &&str| word.starts_with(char::is_uppercase) && !["All", "And", "In", "Some", "None"].contains(word);
        let words = text.split(|c: char| !c.is_alphabetic()).filter(is_telling).take(2);
        format!("{}: {}", self.kind, words.collect::<Vec<_>>().join(" "))
    }

    pub fn finding(&self, card: Card, tried: u32) -> Finding {
        Finding { card: card.name(), shape: self.shape(), part: self.text(), tried }
    }
}

/// The parts of one ability, as they are being listed.
struct Listing<'a> {
    parts: &'a mut Vec<Part>,
    ability: &'static Ability,
    face: u8,
}

impl Listing<'_> {
    fn part(&self, node: Node<'static>, (kind, goal): (&'static str, Goal), needs: &[usize]) -> Part {
        Part { node, kind, goal, ability: self.ability, face: self.face, needs: needs.to_vec() }
    }

    fn add_inside(&mut self, parent: Node<'static>, mut needs: Vec<usize>) -> Vec<usize> {
        for node in parent.children() {
            let mut inner = needs.clone();
            if let Some(kind) = kind(node, parent) {
                inner.push(self.parts.len());
                self.parts.push(self.part(node, (kind, Goal::Work), &needs));
            }
            // The guards in a keyword's expansion are the rules' own, and most fail only in a rare corner.
            if self.ability.keyword.is_none() && is_restriction(node, parent) {
                self.parts.push(self.part(node, ("restriction", Goal::Fail), &inner));
            }
            let inner = self.add_inside(node, inner);
            // What comes after an event or a condition waits for it.
            if matches!(node, Node::Pattern(_) | Node::Condition(_)) {
                needs = inner;
            }
        }
        needs
    }
}

/// What kind of part a node is, unless it is mere structure or cannot fail.
fn kind(node: Node<'_>, parent: Node<'_>) -> Option<&'static str> {
    let (kind, is_part) = match node {
        Node::Pattern(_) if matches!(parent, Node::Triggered(_)) => ("trigger", true),
        Node::Pattern(_) if matches!(parent, Node::Replacement(_)) => ("replacement", true),
        Node::Pattern(_) if matches!(parent, Node::Rule(_)) => ("rule", true),
        Node::Pattern(_) => ("history", true),
        Node::Condition(it) => ("condition", !matches!(it, Condition::Always | Condition::And(_))),
        Node::Effect(it) => ("instruction", is_instruction(it)),
        Node::Change(it) => ("change", is_layered(it, parent)),
        // A search tests a choice of card types all at once, and players apart. A keyword comes with its rare variants.
        Node::Filter(it) if let Node::Filter(Filter::Or(any)) = parent => (
            "alternative",
            !matches!(it, Filter::Type(_) | Filter::Paid(_) | Filter::Keyword(_)) && any[0] != Filter::Player,
        ),
        Node::Filter(it) => ("rule", *it != Filter::Any && is_tested_alone(it, parent)),
        Node::Select(it) => ("reference", is_reference(it)),
        Node::Value(it) => ("amount", is_measured(it)),
        Node::Ability(_) | Node::Triggered(_) | Node::CostPart(_) | Node::Rule(_) | Node::Replacement(_) => {
            return None;
        }
    };
    is_part.then_some(kind)
}

/// Whether it is a test of the game that should sometimes fail. One that is negated has failed when the negation holds.
fn is_restriction(node: Node<'_>, parent: Node<'_>) -> bool {
    use Condition::*;
    matches!(node, Node::Condition(Compare(..) | Exists(_) | Is(..) | During(..)))
        && !matches!(node, Node::Condition(Is(_, Filter::Any) | Compare(Value::N(_), ..)))
        && !matches!(parent, Node::Condition(Not(_)) | Node::Filter(_))
}

fn is_instruction(effect: &Effect) -> bool {
    effect.parts().is_empty() && !matches!(effect, Effect::Nothing | Effect::Pick(_) | Effect::Compute(_))
}

/// Whether the layers apply the change, which they do not for a copy or its exceptions.
fn is_layered(change: &Change, parent: Node<'_>) -> bool {
    !matches!(change, Change::Copy(..)) && matches!(parent, Node::Ability(_) | Node::Effect(Effect::Apply(..)))
}

/// Whether the filter says whom a rule or a protection is for.
fn is_tested_alone(filter: &Filter, parent: Node<'_>) -> bool {
    match parent {
        Node::Rule(Rule::MayPlay(Permission { what, .. })) => std::ptr::eq(filter, what),
        // Only a view reads it.
        Node::Rule(Rule::TopCardSeen(..) | Rule::FaceDownSeen(_)) => false,
        Node::Rule(_) => true,
        Node::Ability(ability) => matches!(ability.kind, AbilityKind::Protection(_) | AbilityKind::HexproofFrom(_)),
        _ => false,
    }
}

/// Whether the selector stands for words such as "it" and "that player", which may have been tied to nothing.
fn is_reference(select: &Select) -> bool {
    use Select::*;
    matches!(
        select,
        Target(_)
            | Var(_)
            | Paid
            | Host
            | Granter
            | Subject
            | Other
            | EventPlayer
            | NamedPlayer
            | ExiledWith
            | BroughtWith
    )
}

fn is_measured(value: &Value) -> bool {
    use Value::*;
    !matches!(value, N(_) | Sum(_) | Product(_) | Max(_) | Min(_) | Quotient(..) | If(..))
}
