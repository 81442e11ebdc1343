//! A definition as a tree, for whatever has to look at every piece of one. No match here has a wildcard, so a new variant
//! or field cannot be left out of it.

use serde::Serialize;

use self::inside::*;
use self::instructions::Piece;
use super::*;

/// Something that has nodes in it.
trait Branch {
    /// Adds the outermost nodes.
    fn list(&'static self, nodes: &mut Vec<Node<'static>>);
}

macro_rules! nodes {
    ($($name:ident),*) => {
        /// A piece of a definition.
        #[derive(Clone, Copy, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Node<'a> {
            $($name(&'a $name),)*
        }

        impl Node<'_> {
            /// Tells this very node from equal ones elsewhere.
            pub fn is(self, other: Node<'_>) -> bool {
                match (self, other) {
                    $((Node::$name(one), Node::$name(other)) => std::ptr::eq(one, other),)*
                    _ => false,
                }
            }
        }

        $(impl Branch for $name {
            fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
                nodes.push(Node::$name(self));
            }
        })*
    };
}

nodes!(Ability, Triggered, Effect, CostPart, Change, Rule, Replacement, Pattern, Condition, Filter, Select, Value);

macro_rules! list {
    ($nodes:ident: $($branch:expr),*) => {{ $($branch.list($nodes);)* }};
}

mod inside;
mod instructions;

/// The records that are no nodes themselves, with the fields that have nodes in them, and then all the others.
macro_rules! branches {
    ($($name:ident { $($field:ident),* $(; $($leaf:ident),*)? })*) => {
        $(impl Branch for $name {
            fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
                let Self { $($field,)* $($($leaf: _,)*)? } = self;
                list!(nodes: $($field),*)
            }
        })*
    };
}

branches! {
    Activated { condition, by, cost, discount, body; zones, sorcery_speed, instant_speed, limit, least_x, outline }
    AlternativeCost { who, what, cost; once_each_turn }
    Body { choose, modes; appended, mana }
    CastingCost { condition, cost; kind }
    Choice { by, from, count, slots, total; per_owner, random, distinct, shared }
    Destination { beneath, entry; zone, position, random_order, in_actors_order, revealed }
    Entry {
        controller, in_place_of, against, blocking, counters, attached_to, changes, listed, crafted_with;
        tapped, untapped, attacking, transformed, face_down, manifested, designation, linked
    }
    Face { abilities; name, cost, colors, types, subtypes, power, toughness, loyalty, defense, printed }
    Mode { cost, targets, effect; worth }
    ModeChoice { count, escalation; repeat, fresh, most_worth, by_opponent, targets_differ }
    Offer { cards, filter, cost; most, per_owner, lands, free, required, transformed, keyword, terms }
    Permission { who, what, cost, rider; lands, once_each_turn, most, terms }
    Production { palette, amount, restriction; mixed, lasts }
    Rider { spell, effect }
    Static { condition, effect; zones, defining }
    Target { filter, count, divide, most_in_all, by; random, whose, distinct }
}

impl<T: Branch> Branch for Vec<T> {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        self.iter().for_each(|each| each.list(nodes));
    }
}

impl<T: Branch> Branch for Option<T> {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        self.iter().for_each(|each| each.list(nodes));
    }
}

impl<T: Branch> Branch for Box<T> {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        T::list(self, nodes);
    }
}

impl<T> Branch for (T, Value) {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        self.1.list(nodes);
    }
}

impl<T, U> Branch for (T, U, Value) {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        self.2.list(nodes);
    }
}

impl Branch for Fires {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::OnceWithin(duration) | Self::EachTimeWithin(duration) => duration.list(nodes),
            Self::Once | Self::EachTimeUnlessWaiting => {}
        }
    }
}

impl Branch for Token {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        // The tokens have the abilities of the definition that is made for them, which are copies.
        let Self { face: _, back: _, copy_of, except, entry, implied_color: _, made: _ } = self;
        list!(nodes: self.card().0.faces, copy_of, except, entry)
    }
}

impl Branch for Quantity {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Exactly(count) | Self::UpTo(count) | Self::AtLeast(count) => count.list(nodes),
            Self::Between(least, most) => list!(nodes: least, most),
        }
    }
}

impl Branch for Continuous {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Modify(what, changes) => list!(nodes: what, changes),
            Self::Rule(rule) => rule.list(nodes),
            Self::Replace(replacement) => replacement.list(nodes),
        }
    }
}

impl Branch for Duration {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::NextUntapStep(of) => of.list(nodes),
            Self::While(condition) => condition.list(nodes),
            Self::UntilPaid(cost) => cost.list(nodes),
            Self::Forever | Self::EndOfTurn | Self::EndOfCombat | Self::NextTurn | Self::EndOfNextTurn => {}
            Self::DuringNextTurn | Self::NextEndStep | Self::NextUpkeep => {}
        }
    }
}

impl Branch for Replace {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Entering(effect) | Self::AlsoCreates(effect) | Self::CreatesInstead(effect) => effect.list(nodes),
            Self::GoesToUnless(effect, destination) => list!(nodes: effect, destination),
            Self::RedirectNext(amount, to) => list!(nodes: amount, to),
            Self::GoesTo(destination) => destination.list(nodes),
            Self::Controller(who) | Self::Redirect(who) => who.list(nodes),
            Self::Amount(amount) | Self::Prevent(amount) | Self::Shield(amount) => amount.list(nodes),
            Self::Nothing | Self::Regenerate | Self::Produces(_) | Self::ProducesType(_) | Self::PreventAll => {}
        }
    }
}

impl Branch for Palette {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::ColorOf(objects) | Self::EachColorOf(objects) | Self::CostOf(objects) => objects.list(nodes),
            Self::CouldProduce(sources, _) => sources.list(nodes),
            Self::Either(all) => all.list(nodes),
            Self::OneOf(_) | Self::Types(_) | Self::Named | Self::Produced | Self::CommanderIdentity => {}
        }
    }
}

impl Branch for Restriction {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Only(all) => all.list(nodes),
            Self::Never(spending) => spending.list(nodes),
            Self::Carries(rider, limit) => list!(nodes: rider, limit),
        }
    }
}

impl Branch for Spending {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Cast(filter) | Self::Activate(filter) => filter.list(nodes),
            Self::CostWithX | Self::Special(_) => {}
        }
    }
}

impl Node<'static> {
    /// The nodes right inside this one, roughly in the order in which the rules read them.
    pub fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        self.list_children(&mut children);
        children
    }

    fn list_children(self, nodes: &mut Vec<Self>) {
        match self {
            Self::Ability(ability) => of_ability(ability, nodes),
            Self::Triggered(Triggered {
                on,
                state,
                condition,
                body,
                zones: _,
                batching: _,
                once_each_turn: _,
                acts_once_each_turn: _,
                at_once: _,
            }) => list!(nodes: on, state, condition, body),
            Self::Effect(effect) => effect.take_apart(|piece| match piece {
                Piece::Part(part) => nodes.push(Self::Effect(part)),
                Piece::Operand(operand) => operand.list(nodes),
            }),
            Self::CostPart(part) => of_cost(part, nodes),
            Self::Change(change) => of_change(change, nodes),
            Self::Rule(rule) => of_rule(rule, nodes),
            Self::Replacement(Replacement {
                on,
                with,
                then,
                optional: _,
                once: _,
                for_all_sources: _,
                counts_unprevented: _,
                reads_amount: _,
            }) => {
                list!(nodes: on, with, then)
            }
            Self::Pattern(Pattern { player, subject, other, only, on: _, singly: _ }) => {
                list!(nodes: player, subject, other, only)
            }
            Self::Condition(condition) => of_condition(condition, nodes),
            Self::Filter(filter) => of_filter(filter, nodes),
            Self::Select(select) => of_select(select, nodes),
            Self::Value(value) => of_value(value, nodes),
        }
    }

    /// This node and all those inside it, each before its children.
    pub fn descendants(self) -> Vec<Self> {
        let mut all = Vec::with_capacity(32);
        self.visit(&mut |node| all.push(node));
        all
    }

    /// Visits [`Node::descendants`].
    pub fn visit(self, visit: &mut dyn FnMut(Self)) {
        let mut open = Vec::with_capacity(32);
        open.push(self);
        while let Some(node) = open.pop() {
            visit(node);
            let first = open.len();
            node.list_children(&mut open);
            open[first..].reverse();
        }
    }
}

impl Replacement {
    /// Whether it speaks of the amount of its event.
    pub fn reads_amount(&'static self) -> bool {
        let is_it = |node: &Node<'_>| matches!(node, Node::Value(Value::EventAmount));
        **self.reads_amount.cell.get_or_init(|| Box::new(Node::Replacement(self).descendants().iter().any(is_it)))
    }
}
