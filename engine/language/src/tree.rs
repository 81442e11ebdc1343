//! A definition as a tree, for whatever has to look at every piece of one.

use serde::Serialize;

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

/// The records that are no nodes themselves, with the fields that have some.
macro_rules! branches {
    ($($name:ident { $($field:ident),* })*) => {
        $(impl Branch for $name {
            fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
                list!(nodes: $(self.$field),*)
            }
        })*
    };
}

branches! {
    Activated { condition, by, cost, discount, body }
    AlternativeCost { who, what, cost }
    Body { choose, modes }
    CastingCost { condition, cost }
    Choice { by, from, count, slots }
    Destination { entry }
    Entry { controller, in_place_of, against, blocking, counters, attached_to, changes }
    Face { abilities }
    Mode { cost, targets, effect }
    ModeChoice { count, escalation }
    Offer { cards, filter, cost }
    Permission { who, what, cost }
    Production { palette, amount, restriction }
    Rider { spell, effect }
    Static { condition, effect }
    Target { filter, count, divide, most_in_all }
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

impl Branch for Token {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        // The tokens have the abilities of the definition that is made for them, which are copies.
        list!(nodes: self.card().0.faces, self.copy_of, self.except, self.entry)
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
            _ => {}
        }
    }
}

impl Branch for Replace {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::Entering(effect) | Self::AlsoCreates(effect) | Self::CreatesInstead(effect) => effect.list(nodes),
            Self::GoesTo(destination) => destination.list(nodes),
            Self::GoesToUnless(effect, destination) => list!(nodes: effect, destination),
            Self::Controller(who) | Self::Redirect(who) => who.list(nodes),
            Self::Amount(amount) | Self::Prevent(amount) | Self::Shield(amount) => amount.list(nodes),
            _ => {}
        }
    }
}

impl Branch for Palette {
    fn list(&'static self, nodes: &mut Vec<Node<'static>>) {
        match self {
            Self::ColorOf(objects) | Self::EachColorOf(objects) => objects.list(nodes),
            Self::CouldProduce(sources, _) => sources.list(nodes),
            Self::Either(all) => all.list(nodes),
            _ => {}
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
        if let Self::Cast(filter) | Self::Activate(filter) = self {
            filter.list(nodes);
        }
    }
}

impl Node<'static> {
    /// The nodes right inside this one, roughly in the order in which the rules read them.
    pub fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        let nodes = &mut children;
        match self {
            Self::Ability(ability) => of_ability(ability, nodes),
            Self::Triggered(it) => list!(nodes: it.on, it.state, it.condition, it.body),
            Self::Effect(effect) => of_effect(effect, nodes),
            Self::CostPart(part) => of_cost(part, nodes),
            Self::Change(change) => of_change(change, nodes),
            Self::Rule(rule) => of_rule(rule, nodes),
            Self::Replacement(it) => list!(nodes: it.on, it.with, it.then),
            Self::Pattern(it) => list!(nodes: it.player, it.subject, it.other, it.only),
            Self::Condition(condition) => of_condition(condition, nodes),
            Self::Filter(filter) => of_filter(filter, nodes),
            Self::Select(select) => of_select(select, nodes),
            Self::Value(value) => of_value(value, nodes),
        }
        children
    }

    /// This node and all those inside it, each before its children.
    pub fn descendants(self) -> Vec<Self> {
        std::iter::once(self).chain(self.children().into_iter().flat_map(Self::descendants)).collect()
    }
}

fn of_ability(ability: &'static Ability, nodes: &mut Vec<Node<'static>>) {
    use AbilityKind::*;
    match &ability.kind {
        Spell(body) => body.list(nodes),
        Activated(it) => it.list(nodes),
        Triggered(it) => it.list(nodes),
        Static(it) => it.list(nodes),
        Casting(it) => it.list(nodes),
        CastOnly(condition) | Companion(condition) => condition.list(nodes),
        Enchant(filter) | Protection(filter) | HexproofFrom(filter) => filter.list(nodes),
        OpeningReveal(effect) | BeforeMulligan(effect) => effect.list(nodes),
        _ => {}
    }
}

fn of_effect(effect: &'static Effect, nodes: &mut Vec<Node<'static>>) {
    use Effect::*;
    match effect {
        Each(it, _) | ForEach(_, it, _) | May(it, _) | OneOf(it, _) | Pick(it) | Name(it, ..) => it.list(nodes),
        Destroy(it, ..) | Sacrifice(it) | Discard(it) | ExileUntilThisLeaves(it) | CopyCard(it) => it.list(nodes),
        Retarget(it) | ChangeTarget(it) | Shuffle(it) | Reveal(it) | Look(it) | Tap(it) | Untap(it) => it.list(nodes),
        Unattach(it) | Transform(it) | TurnFaceDown(it, _) | TurnFaceUp(it) | PhaseOut(it) => it.list(nodes),
        RemoveFromCombat(it) | Regenerate(it) | Designate(it, _) | Reword(it, ..) => it.list(nodes),
        ExtraTurn(it) | SkipTurn(it) | Win(it) | Lose(it) | Performed(_, Some(it)) => it.list(nodes),
        Repeat(value, _) | Compute(value) | Remember(value) => value.list(nodes),
        RepeatWhile(_, condition) | If(condition, ..) => condition.list(nodes),
        Draw(it, amount) | Mill(it, amount) | Scry(it, amount) | Surveil(it, amount) => list!(nodes: it, amount),
        GainLife(it, amount) | LoseLife(it, amount) | SetLife(it, amount) => list!(nodes: it, amount),
        PutCounters(it, _, amount) | RemoveCountersAmong(it, _, amount) => list!(nodes: it, amount),
        RemoveCounters(it, _, amount) => list!(nodes: it, amount),
        MoveCounters(from, to, _, amount) => list!(nodes: from, to, amount),
        ChangeTargetTo(a, b) | CopyCounters(a, b) | Attach(a, b) | ExchangeControl(a, b) | Fight(a, b) => {
            list!(nodes: a, b)
        }
        CopySpell(it, except) | EnterAsCopy(it, except) => list!(nodes: it, except),
        PickWords(players, by, _) => list!(nodes: players, by),
        Pay(who, cost) => list!(nodes: who, cost),
        Number(who, least, most) => list!(nodes: who, least, most),
        Piles { splitter, objects, chooser, .. } => list!(nodes: splitter, objects, chooser),
        Move(it, to) => list!(nodes: it, to),
        Create(count, token) => list!(nodes: count, token),
        Meld(it, entry) => list!(nodes: it, entry),
        Counter(it, to) => list!(nodes: it, to),
        Play(offer) => offer.list(nodes),
        Search(whose, choice, _) => list!(nodes: whose, choice),
        TopUntil(whose, filter, count) => list!(nodes: whose, filter, count),
        Damage { source, to, amount } => list!(nodes: source, to, amount),
        AddMana(who, production) => list!(nodes: who, production),
        Apply(effect, duration) => list!(nodes: effect, duration),
        Delayed { trigger, .. } => trigger.list(nodes),
        Reflexive(body) => body.list(nodes),
        Emblem(who, abilities) => list!(nodes: who, abilities),
        TheRing(abilities) => abilities.list(nodes),
        Enter(entry) => entry.list(nodes),
        GoInstead(to) => to.list(nodes),
        Restart(exempt) => exempt.list(nodes),
        _ => {}
    }
    nodes.extend(effect.parts().into_iter().map(Node::Effect));
}

fn of_cost(part: &'static CostPart, nodes: &mut Vec<Node<'static>>) {
    use CostPart::*;
    match part {
        ManaTimes(_, value) | DefinedX(value) | Life(value) | Loyalty(value) => value.list(nodes),
        Do(effect) => effect.list(nodes),
        OneOf(costs) => costs.list(nodes),
        Times(times, cost) => list!(nodes: times, cost),
        _ => {}
    }
}

fn of_change(change: &'static Change, nodes: &mut Vec<Node<'static>>) {
    use Change::*;
    match change {
        Copy(of, except) => list!(nodes: of, except),
        Control(it) | CreatureTypesOf(it) | GainActivatedOf(it) => it.list(nodes),
        Grant(ability) => ability.list(nodes),
        SetPower(value) | SetToughness(value) => value.list(nodes),
        Pump(power, toughness) => list!(nodes: power, toughness),
        _ => {}
    }
}

fn of_rule(rule: &'static Rule, nodes: &mut Vec<Node<'static>>) {
    use Rule::*;
    match rule {
        Forbid(on) | Require(on) | SpendsNoMana(on) | AsThoughFlash(on) => on.list(nodes),
        Tax(on, cost) => list!(nodes: on, cost),
        CostsMore(on, _, times) | CostsLess(on, _, times) => list!(nodes: on, times),
        MayPlay(permission) => permission.list(nodes),
        CostsLessDownTo { on, by, .. } => list!(nodes: on, by),
        CostsAtLeast(on, _) => on.list(nodes),
        Alternative(offer) => offer.list(nodes),
        PaysLifeFor(who, _) | ControlsPlayers(who) => who.list(nodes),
        AttacksDespiteDefender(of) | ActivatesAsThoughHaste(of) | CantAttackAlone(of) => of.list(nodes),
        CantBlockAlone(of) | DamageByToughness(of) | NoCombatDamage(of) | DamageAsThoughUnblocked(of) => of.list(nodes),
        MayStayTapped(of) | UntapsEachUntapStep(of) | NoLegendRule(of) | CrewsAsStronger { of, .. } => of.list(nodes),
        ExtraBlocks(of, _) | LeastBlockers(of, _) | MostBlockers(of, _) | ActivationsEachTurn(of, ..) => of.list(nodes),
        MostAttackers(who, _) | SearchesTop(who, _) | ExtraLands(who, _) | KeepMana(who, _) | LifeFloor(who, _) => {
            who.list(nodes)
        }
        MostUntaps(who, other, _) | TopCardSeen(who, other) => list!(nodes: who, other),
        TriggersAgain(of, on) => list!(nodes: of, on),
        TriggersNothing(on, of) => list!(nodes: on, of),
        PlayerHas(who, ability) => list!(nodes: who, ability),
        HandSize(who, size) => list!(nodes: who, size),
        HandSizeChange(who, by) => list!(nodes: who, by),
        SpendAsAnyColor(who, spells) => list!(nodes: who, spells),
        Marks(bearers, _) => bearers.list(nodes),
        _ => {}
    }
}

fn of_condition(condition: &'static Condition, nodes: &mut Vec<Node<'static>>) {
    use Condition::*;
    match condition {
        Not(inner) => inner.list(nodes),
        And(all) | Or(all) => all.list(nodes),
        Compare(left, _, right) => list!(nodes: left, right),
        Exists(filter) => filter.list(nodes),
        Is(select, filter) => list!(nodes: select, filter),
        Allowed(_, who) => who.list(nodes),
        _ => {}
    }
}

fn of_filter(filter: &'static Filter, nodes: &mut Vec<Node<'static>>) {
    use Filter::*;
    match filter {
        And(all) | Or(all) => all.list(nodes),
        Not(inner) | ControlledBy(inner) | OwnedBy(inner) | Related(_, inner) => inner.list(nodes),
        Is(select) | CastBy(select) | WithinIdentityOf(select) => select.list(nodes),
        Where(condition) => condition.list(nodes),
        _ => {}
    }
}

fn of_select(select: &'static Select, nodes: &mut Vec<Node<'static>>) {
    use Select::*;
    match select {
        All(filter) => filter.list(nodes),
        Chosen(choice) => choice.list(nodes),
        Top(whose, count) | Bottom(whose, count) => list!(nodes: whose, count),
        Earlier(pattern) => pattern.list(nodes),
        ControllerOf(of) | OwnerOf(of) | Formerly(of) => of.list(nodes),
        Union(all) => all.list(nodes),
        _ => {}
    }
}

fn of_value(value: &'static Value, nodes: &mut Vec<Node<'static>>) {
    use Value::*;
    match value {
        Count(of) | Stat(_, of) | Greatest(_, of) | Least(_, of) | Distinct(_, of) => of.list(nodes),
        Sum(all) | Product(all) | Max(all) | Min(all) => all.list(nodes),
        Most(of, value) => list!(nodes: of, value),
        ManaFrom(sources, spell) => list!(nodes: sources, spell),
        Quotient(value, _) => value.list(nodes),
        If(condition, yes, no) => list!(nodes: condition, yes, no),
        Times(pattern) | Total(pattern) | TimesBefore(pattern) | TimesSince(_, pattern) => pattern.list(nodes),
        _ => {}
    }
}
