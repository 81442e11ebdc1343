//! The nodes right inside each kind of node but an instruction.

use super::{Branch, Node};
use crate::{Ability, AbilityKind, Change, Condition, CostPart, Filter, Rule, Select, Value};

pub fn of_ability(ability: &'static Ability, nodes: &mut Vec<Node<'static>>) {
    use AbilityKind::*;
    match &ability.kind {
        Spell(body) | Cleaved(body) => body.list(nodes),
        Activated(it) => it.list(nodes),
        Triggered(it) => it.list(nodes),
        Static(it) => it.list(nodes),
        Casting(it) => it.list(nodes),
        CastOnly(condition) | Companion(condition) => condition.list(nodes),
        Enchant(filter) | Protection(filter) | HexproofFrom(filter) | BandsWithOther(filter) => filter.list(nodes),
        OpeningReveal(effect) | BeforeMulligan(effect) => effect.list(nodes),
        Keyword | Toxic(_) | Timebound | KeepsCounters | OpeningHand => {}
    }
}

pub fn of_cost(part: &'static CostPart, nodes: &mut Vec<Node<'static>>) {
    use CostPart::*;
    match part {
        ManaTimes(_, value) | DefinedX(value) | Life(value) | Loyalty(value) => value.list(nodes),
        Do(effect) => effect.list(nodes),
        OneOf(costs) => costs.list(nodes),
        Times(times, cost) => list!(nodes: times, cost),
        ManaCostOf(of) => of.list(nodes),
        Mana(_) | Less(_) | Waterbend(_) | OwnManaCost | Tap | Untap | Rebate(_) => {}
    }
}

pub fn of_change(change: &'static Change, nodes: &mut Vec<Node<'static>>) {
    use Change::*;
    match change {
        Copy(of, except) => list!(nodes: of, except),
        OnlyIf(test, changes) => list!(nodes: test, changes),
        KeepOwnColors | LoseThisAbility => {}
        GainAbilitiesOf(_, of, _) => of.list(nodes),
        Control(it) | CreatureTypesOf(it) | GainActivatedOf(it) | GainVariantsOf(_, it) => it.list(nodes),
        Grant(ability) => ability.list(nodes),
        SetPower(value) | SetToughness(value) => value.list(nodes),
        Pump(power, toughness) => list!(nodes: power, toughness),
        Name(_) | NoManaCost | StartingLoyalty(_) | KeepThisAbility | AddTypes(_) | SetTypes(_) | RemoveTypes(_) => {}
        AddSubtypes(_) | SetSubtypes(_) | RemoveSubtypes(_) | AllCreatureTypes | AddNamedType => {}
        SetNamedType | AddColors(_) | SetColors(_) | AddNamedColor | SetNamedColor | Lose(_) => {}
        LoseAllAbilities | LoseAllButManaAbilities | Bar(_) | Switch => {}
    }
}

pub fn of_rule(rule: &'static Rule, nodes: &mut Vec<Node<'static>>) {
    use Rule::*;
    match rule {
        Forbid(on) | Require(on) | SpendsNoMana(on) | SpendsAnyType(on) | MayPayNothing(on) | AsThoughFlash(on) => {
            on.list(nodes)
        }
        DamageResult(on, _) | BlocksAsThough(on, _) => on.list(nodes),
        ChoosesBlocks(by, whose) => list!(nodes: by, whose),
        DamagePastBlockers(of) | TramplesOverPlaneswalkers(of) | LethalByPower(of) | ExtraDie(of) | ExtraCoin(of) => {
            of.list(nodes)
        }
        Tax(on, cost) => list!(nodes: on, cost),
        CostsMore(on, _, times) | CostsLess(on, _, times) => list!(nodes: on, times),
        MayPlay(permission) => permission.list(nodes),
        CostsLessDownTo { on, by, .. } => list!(nodes: on, by),
        CostsAtLeast(on, _) | CostsLessColored(on, _) => on.list(nodes),
        SpecialCostsLess(who, ..) | HandSeen(who) | CrewsByToughness { of: who, .. } => who.list(nodes),
        SpellsOffer(what, abilities) => list!(nodes: what, abilities),
        ExiledCardsSeen => {}
        Alternative(offer) => offer.list(nodes),
        TakesFinds(who, effect) => list!(nodes: who, effect),
        HandsOver(who, to) => list!(nodes: who, to),
        PaysLifeFor(who, _) | ControlsPlayers(who) => who.list(nodes),
        AttacksDespiteDefender(of) | ActivatesAsThoughHaste(of) | CantAttackAlone(of) => of.list(nodes),
        CantBlockAlone(of) | DamageByToughness(of) | NoCombatDamage(of) | DamageAsThoughUnblocked(of) => of.list(nodes),
        MayStayTapped(of) | UntapsEachUntapStep(of) | NoLegendRule(of) | CrewsAsStronger { of, .. } => of.list(nodes),
        ExtraBlocks(of, _) | LeastBlockers(of, _) | MostBlockers(of, _) | ActivationsEachTurn(of, ..) => of.list(nodes),
        ExtraVote(who, _) | MostAttackers(who, _) | MostBlockersOf(who, _) | SearchesTop(who, _) => who.list(nodes),
        AttacksAsThoughHaste(who) | MillsMultiple(who, _) | ProliferatesMultiple(who, _) => who.list(nodes),
        ExtraLands(who, _) | KeepMana(who, _) | LifeFloor(who, _) => who.list(nodes),
        MostUntaps(who, other, _) | TopCardSeen(who, other) => list!(nodes: who, other),
        TriggersAgain(of, on) => list!(nodes: of, on),
        TriggersNothing(on, of) => list!(nodes: on, of),
        IgnoresLandwalk(_) => {}
        KeepManaAs(it, _) | MostCounters(it, ..) => it.list(nodes),
        LivesWithoutLife(who) => who.list(nodes),
        SurveilsMore(what, _) | FaceDownSeen(what) | Silences(what, _) => what.list(nodes),
        Untargetable(what, by) | IgnoresHexproof(what, by) => list!(nodes: what, by),
        PlayerHas(who, ability) | SpellsGain(who, ability) => list!(nodes: who, ability),
        HandSize(who, size) => list!(nodes: who, size),
        HandSizeChange(who, by) => list!(nodes: who, by),
        SpendAsAnyColor(who, spells) => list!(nodes: who, spells),
        Marks(bearers, _) => bearers.list(nodes),
        MostAttackersInAll(_) | MostBlockersInAll(_) => {}
    }
}

pub fn of_condition(condition: &'static Condition, nodes: &mut Vec<Node<'static>>) {
    use Condition::*;
    match condition {
        Not(inner) => inner.list(nodes),
        And(all) | Or(all) => all.list(nodes),
        Compare(left, _, right) => list!(nodes: left, right),
        Exists(filter) => filter.list(nodes),
        Is(select, filter) => list!(nodes: select, filter),
        Allowed(_, who) => who.list(nodes),
        Prime(value) => value.list(nodes),
        CausedBy(pattern) => pattern.list(nodes),
        Always | Did(_) | During(..) | Within(_) | Named(_) | AddedNamedColor | Daytime(_) => {}
    }
}

pub fn of_filter(filter: &'static Filter, nodes: &mut Vec<Node<'static>>) {
    use Filter::*;
    match filter {
        And(all) | Or(all) => all.list(nodes),
        Not(inner) | ControlledBy(inner) | OwnedBy(inner) | Related(_, inner) => inner.list(nodes),
        Is(select) | CastBy(select) | WithinIdentityOf(select) => select.list(nodes),
        Where(condition) => condition.list(nodes),
        Any | Player | You | Opponent | In(_) | Ability(_) | Card | Token | Type(_) | Subtype(_) => {}
        Color(_) | Keyword(_) | Named(_) | AsNamed | Status(_) | WasCast(_) | Paid(_) | CastEarly => {}
        ManaCost(_) | PaidOwnAlternative | Has(_) | HasAbilities | HasX => {}
    }
}

pub fn of_select(select: &'static Select, nodes: &mut Vec<Node<'static>>) {
    use Select::*;
    match select {
        All(filter) => filter.list(nodes),
        Chosen(choice) => choice.list(nodes),
        Top(whose, count) | Bottom(whose, count) => list!(nodes: whose, count),
        Earlier(pattern) | EarlierOthers(pattern) => pattern.list(nodes),
        ControllerOf(of) | OwnerOf(of) | StartingWith(of) | TargetsOf(of) | Formerly(of) => of.list(nodes),
        Union(all) => all.list(nodes),
        This | You | Actor | Target(_) | Var(_) | Paid | Host | Granter | Candidate | Subject | Other => {}
        ActivePlayer | AttackingPlayer => {}
        EventPlayer | Sources | DefendingPlayer | NamedPlayer | Remembered | ExiledWith | BroughtWith | Doers(_)
        | Convokers => {}
    }
}

pub fn of_value(value: &'static Value, nodes: &mut Vec<Node<'static>>) {
    use Value::*;
    match value {
        Count(of) | Stat(_, of) | Greatest(_, of) | Least(_, of) | Distinct(_, of) | Commonest(_, of) => of.list(nodes),
        Sum(all) | Product(all) | Max(all) | Min(all) => all.list(nodes),
        Most(of, value) | Share(value, of) => list!(nodes: of, value),
        ManaFrom(sources, spell) => list!(nodes: sources, spell),
        Quotient(value, _) => value.list(nodes),
        If(condition, yes, no) => list!(nodes: condition, yes, no),
        Times(pattern) | Total(pattern) | TimesBefore(pattern) | TimesSince(_, pattern) => pattern.list(nodes),
        N(_) | X | Var(_) | EventAmount | TimesPaid(_) | TimesResolved | TimesActivated | Losers | Remembered => {}
    }
}
