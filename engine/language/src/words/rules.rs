//! Changes to the rules of the game.

use judgecall_model::ManaCost;

use super::english::{Person, Phrase, counted, spaced, times, when};
use super::nouns::{Article, Sort};
use super::referents::{Parties, Reader};
use crate::{
    AlternativeCost, Ballot, CostPart, DamageResult, Filter, Mark, On, Pattern, Permission, Pretence, Rule, Select,
    Value,
};

impl Reader<'_> {
    pub fn rule(&mut self, rule: &Rule) -> String {
        match rule {
            Rule::Forbid(pattern) => self.event(pattern, Article::All).modal("can't"),
            Rule::Require(pattern) if pattern.on == On::Blocks => {
                let (event, _) = self.event_with(pattern, [Article::Each, Article::Each]);
                format!("{} if able", event.modal("must"))
            }
            Rule::Require(pattern) => format!("{} if able", self.event(pattern, Article::All).modal("must")),
            Rule::Tax(pattern, cost) => {
                let (event, parties) = self.event_and_parties(pattern, Article::All);
                let cost = self.with_parties(parties, |reader| reader.cost(cost));
                format!("{} unless this is paid for each: {cost}", event.modal("can't"))
            }
            Rule::CostsMore(pattern, mana, count) => self.price_change(pattern, mana, count, "more"),
            Rule::CostsLess(pattern, mana, count) => self.price_change(pattern, mana, count, "less"),
            Rule::CostsLessColored(on, mana) => {
                format!("{}, in colored mana only", self.price_change(on, mana, &Value::N(1), "less"))
            }
            Rule::SpecialCostsLess(who, action, less) => {
                format!("to {action} costs {} {{{less}}} less", self.players(who))
            }
            Rule::CostsLessDownTo { on, by, least } => {
                format!("{}, but no less than {least} mana", self.price_change(on, &ManaCost::generic(1), by, "less"))
            }
            Rule::CostsAtLeast(pattern, least) => {
                format!("when {}, it costs at least {least} mana", self.event(pattern, Article::A).statement())
            }
            Rule::PaysLifeFor(who, kind) => {
                format!("{} may pay 2 life for each {{{kind}}} in a cost", self.players(who))
            }
            Rule::TakesFinds(who, effect) => {
                let parties = Parties {
                    subject: Some(Phrase::new("the cards found", Person::Many, "card")),
                    ..Parties::default()
                };
                let effect = self.with_parties(parties, |reader| reader.effect(effect).instruction());
                format!("as {} their libraries, {effect}", self.players(who).does("search", "").statement())
            }
            Rule::Alternative(offer) => self.alternative_cost(offer),
            Rule::HandsOver(who, to) => self.things(to).does("control", self.players(who)).statement(),
            Rule::ControlsPlayers(who) => self.you().does("control", self.players(who)).statement(),
            Rule::AsThoughFlash(pattern) => {
                format!("at instant speed, {}", self.event(pattern, Article::All).modal("may"))
            }
            Rule::MayPlay(permission) => self.permission(permission),
            Rule::AttacksDespiteDefender(who) => format!("{} can attack despite defender", self.creatures(who)),
            Rule::AttacksAsThoughHaste(who) => format!("{} can attack as though with haste", self.creatures(who)),
            Rule::ActivatesAsThoughHaste(who) => {
                format!("abilities of {} can be activated as though with haste", self.creatures(who))
            }
            Rule::ExtraBlocks(who, None) => format!("{} can block any number of creatures", self.creatures(who)),
            Rule::ExtraBlocks(who, Some(more)) => {
                format!("{} can block {}", self.creatures(who), counted(*more, "additional creature"))
            }
            Rule::LeastBlockers(who, least) => {
                format!("{} can't be blocked by fewer than {}", self.creatures(who), creatures(*least))
            }
            Rule::MostBlockers(who, most) => {
                format!("{} can't be blocked by more than {}", self.creatures(who), creatures(*most))
            }
            Rule::MostAttackersInAll(most) => format!("no more than {} can attack each combat", creatures(*most)),
            Rule::MostBlockersInAll(most) => format!("no more than {} can block each combat", creatures(*most)),
            Rule::MostUntaps(who, what, most) => {
                format!(
                    "{} can untap at most {most} of the {} in an untap step",
                    self.players(who),
                    self.permanents(what)
                )
            }
            Rule::CantAttackAlone(who) => format!("{} can't attack alone", self.creatures(who)),
            Rule::CantBlockAlone(who) => format!("{} can't block alone", self.creatures(who)),
            Rule::DamageByToughness(who) => {
                self.creatures(who).does("assign", "combat damage by toughness").statement()
            }
            Rule::NoCombatDamage(who) => self.creatures(who).does("assign", "no combat damage").statement(),
            Rule::CrewsByToughness { of, saddles } => {
                format!("{} can crew{} by toughness", self.creatures(of), when(*saddles, " and saddle"))
            }
            Rule::CrewsAsStronger { of, more, saddles } => {
                format!(
                    "{} can crew{} as though with {more} more power",
                    self.creatures(of),
                    when(*saddles, " and saddle")
                )
            }
            Rule::DamageAsThoughUnblocked(who) => {
                format!("{} may assign combat damage as though unblocked", self.creatures(who))
            }
            Rule::DamagePastBlockers(who) => {
                self.creatures(who).does("assign", "combat damage as though unblocked").statement()
            }
            Rule::TramplesOverPlaneswalkers(who) => {
                self.creatures(who).does("have", "trample over planeswalkers").statement()
            }
            Rule::LethalByPower(who) => format!("lethal damage to {} goes by power", self.creatures(who)),
            Rule::DamageResult(on, result) => {
                let event = self.event(on, Article::A).statement();
                match result {
                    DamageResult::AsWith(keyword) => {
                        format!("when {event}, it does so as though it had {keyword}")
                    }
                    DamageResult::NoLossOfLife => format!("when {event}, that causes no loss of life"),
                }
            }
            Rule::BlocksAsThough(on, pretence) => {
                let (blockers, attackers) = (self.creatures(&on.subject), self.creatures(&on.other));
                let pretence = match pretence {
                    Pretence::BlockerIsUntapped => "untapped".into(),
                    Pretence::BlockerHas(keyword) => format!("the blocker had {keyword}"),
                    Pretence::AttackerLacks(keyword) => format!("the attacker didn't have {keyword}"),
                };
                format!("{blockers} can block {attackers} as though {pretence}")
            }
            Rule::ChoosesBlocks(by, whose) => {
                self.things(by).does("declare", format!("the blockers of {}", self.players(whose))).statement()
            }
            Rule::ExtraDie(who) => self.players(who).does("roll", "one more die, ignoring the lowest roll").statement(),
            Rule::ExtraCoin(who) => self.players(who).does("flip", "two coins for each, ignoring one").statement(),
            Rule::MayStayTapped(what) => format!("{} may be left tapped in the untap step", self.permanents(what)),
            Rule::UntapsEachUntapStep(what) => {
                self.permanents(what).does("untap", "in other players' untap steps too").statement()
            }
            Rule::ActivationsEachTurn(what, class, count) => {
                format!(
                    "each {} of {} can be activated {} each turn",
                    class.noun(),
                    self.permanents(what),
                    times(*count)
                )
            }
            Rule::SpendsAnyType(pattern) => {
                format!("when {}, mana of any type can be spent on it", self.event(pattern, Article::A).statement())
            }
            Rule::MayPayNothing(pattern) => {
                format!(
                    "when {}, {{0}} may be paid for its keyword's cost",
                    self.event(pattern, Article::A).statement()
                )
            }
            Rule::SpendsNoMana(pattern) => {
                format!("when {}, no mana can be spent on it", self.event(pattern, Article::A).statement())
            }
            Rule::MostAttackers(defender, most) => {
                format!(
                    "no more than {} can attack {} each combat",
                    creatures(*most),
                    self.described(defender, Sort::Anything, Article::A)
                )
            }
            Rule::MillsMultiple(who, times) => {
                self.players(who).does("mill", format!("{times} times as many cards")).statement()
            }
            Rule::ProliferatesMultiple(who, times) => {
                self.players(who).does("proliferate", format!("{times} times instead of once")).statement()
            }
            Rule::MostBlockersOf(who, most) => {
                self.players(who).does("block", format!("with no more than {}", creatures(*most))).statement()
            }
            Rule::SearchesTop(who, depth) => {
                self.players(who).does("search", format!("only the top {depth} cards of a library")).statement()
            }
            Rule::NoLegendRule(what) => format!("the legend rule doesn't apply to {}", self.permanents(what)),
            Rule::TriggersAgain(of, cause) => {
                let of = self.permanents(of);
                let cause =
                    cause.as_ref().map(|it| format!("if the cause is that {}", self.event(it, Article::A).statement()));
                spaced([&format!("triggered abilities of {of} trigger an additional time"), &cause.unwrap_or_default()])
            }
            Rule::TriggersNothing(cause, of) => {
                let of = of.as_ref().map(|of| format!("of {}", self.permanents(of))).unwrap_or_default();
                spaced(["no ability", &of, "triggers when", &self.event(cause, Article::A).statement()])
            }
            Rule::Untargetable(what, by) => {
                let (what, by) = (self.permanents(what), self.described(by, Sort::Source, Article::All));
                format!("{what} can't be the target of spells that are, or abilities from, {by}")
            }
            Rule::IgnoresHexproof(what, by) => {
                let what = self.described(what, Sort::Anything, Article::All);
                format!("{} can target {what} despite hexproof", self.players(by))
            }
            Rule::Silences(what, keyword) => format!("{keyword} abilities of {} don't trigger", self.permanents(what)),
            Rule::SpellsGain(spells, ability) => {
                let spells = self.permanents(spells);
                format!("{spells} gain {} as they are cast", self.quoted(std::slice::from_ref(ability), "this spell"))
            }
            Rule::SpellsOffer(spells, abilities) => {
                let spells = self.described(spells, Sort::Card, Article::All);
                format!("as you cast {spells}, they have {}", self.quoted(abilities, "this spell"))
            }
            Rule::IgnoresLandwalk(keyword) => format!("creatures can be blocked as though they didn't have {keyword}"),
            Rule::LivesWithoutLife(who) => {
                format!("{} can't lose the game for having 0 or less life", self.players(who))
            }
            Rule::PlayerHas(who, ability) => {
                self.players(who).does("have", self.quoted(std::slice::from_ref(ability), "this player")).statement()
            }
            Rule::ExtraVote(who, Ballot::Required) => self.players(who).does("vote", "an additional time").statement(),
            Rule::ExtraVote(who, Ballot::Optional) => {
                format!("{} may vote an additional time", self.players(who))
            }
            Rule::ExtraLands(who, more) => {
                format!("{} may play {} each turn", self.players(who), counted(*more, "additional land"))
            }
            Rule::HandSize(who, None) => self.players(who).does("have", "no maximum hand size").statement(),
            Rule::HandSize(who, Some(size)) => {
                format!("{} is {}", self.players(who).owning("maximum hand size"), self.number(size))
            }
            Rule::HandSizeChange(who, change) => {
                format!("{} is changed by {}", self.players(who).owning("maximum hand size"), self.number(change))
            }
            Rule::SpendAsAnyColor(who, spells) => {
                let may = format!("{} may spend mana as though it were of any color", self.players(who));
                let spells = spells.as_ref().map(|it| format!("to {}", self.spending(it)));
                spaced([&may, &spells.unwrap_or_default()])
            }
            Rule::KeepMana(who, kind) => {
                let mana = kind.map_or_else(|| "mana".into(), |kind| format!("{{{kind}}}"));
                self.players(who).does("keep", format!("unspent {mana} as steps and phases end")).statement()
            }
            Rule::KeepManaAs(who, kind) => {
                format!("unspent mana that {} would lose becomes {{{kind}}} instead", self.players(who))
            }
            Rule::MostCounters(what, kind, most) => {
                format!("{} can't have more than {most} {kind} counters", self.permanents(what))
            }
            Rule::TopCardSeen(whose, by) => {
                format!("the top card of {} can be seen by {}", self.players(whose).owning("library"), self.players(by))
            }
            Rule::HandSeen(whose) => format!("{} can be seen by everyone", self.players(whose).owning("hand")),
            Rule::ExiledCardsSeen => format!("you may look at {}", self.things(&Select::ExiledWith)),
            Rule::SurveilsMore(who, more) => {
                format!("{} may look at {more} more cards when surveilling", self.players(who))
            }
            Rule::FaceDownSeen(what) => {
                format!("you may look at {}", self.things(&Select::All(Box::new(what.clone()))))
            }
            Rule::Marks(things, mark) => self.marked(things, *mark),
            Rule::LifeFloor(who, least) => {
                format!("damage can't take {} below {least}", self.players(who).owning("life total"))
            }
        }
    }

    fn creatures(&mut self, filter: &Filter) -> Phrase {
        self.described(filter, Sort::Creature, Article::All)
    }

    fn permanents(&mut self, filter: &Filter) -> Phrase {
        self.described(filter, Sort::Permanent, Article::All)
    }

    fn marked(&mut self, things: &Select, mark: Mark) -> String {
        match (things.parts(), mark) {
            ([bearer, player], Mark::Goaded | Mark::RingBearer) => {
                let bearer = self.things(bearer).does("be", mark.adjective());
                bearer.followed_by(format!("for {}", self.things(player))).statement()
            }
            ([bearer, card], Mark::Encoded | Mark::Haunted) => {
                let bearer = self.things(bearer).does("be", mark.adjective());
                bearer.followed_by(format!("by {}", self.things(card))).statement()
            }
            _ => self.things(things).does("be", mark.adjective()).statement(),
        }
    }

    fn price_change(&mut self, pattern: &Pattern, mana: &ManaCost, count: &Value, direction: &str) -> String {
        let (event, parties) = self.event_and_parties(pattern, Article::A);
        let count = self.with_parties(parties, |reader| reader.multiplied(count));
        let change = spaced([&format!("costs {mana} {direction}"), &count]);
        let own = Pattern { on: On::Casts, subject: Filter::Is(Select::This), ..Pattern::default() };
        if *pattern == own {
            format!("{} {change}", self.things(&Select::This))
        } else {
            format!("when {}, it {change}", event.statement())
        }
    }

    fn alternative_cost(&mut self, offer: &AlternativeCost) -> String {
        let AlternativeCost { who, what, cost, once_each_turn } = offer;
        let (who, what) = (self.players(who), self.described(what, Sort::Spell, Article::A));
        let cost = self.granted_cost(cost);
        spaced([
            &who.text,
            "may pay",
            &cost,
            "instead of the mana cost of",
            &what.text,
            when(*once_each_turn, "once each turn"),
        ])
    }

    /// A cost of another spell, in which `This` is that spell.
    pub fn granted_cost(&mut self, cost: &[CostPart]) -> String {
        format!("[{}]", self.about("that spell", |reader| reader.cost(cost)))
    }

    fn permission(&mut self, permission: &Permission) -> String {
        let Permission { who, what, lands, cost, once_each_turn, most, terms, rider } = permission;
        let (who, what) = (self.players(who), self.described(what, Sort::Card, Article::All));
        let cost = match cost.as_deref() {
            None => String::new(),
            Some([]) => "without paying the mana cost".into(),
            Some(cost) => format!("for {} instead of the mana cost", self.granted_cost(cost)),
        };
        let (verb, played) = if *lands { ("may play", Sort::Card) } else { ("may cast", Sort::Spell) };
        let most = most.map(|most| format!("{} in all", times(most))).unwrap_or_default();
        let rider =
            rider.as_ref().map(|rider| format!("[{}]", self.rider("used for", played, rider))).unwrap_or_default();
        spaced([
            &who.text,
            verb,
            &what.text,
            &cost,
            when(*once_each_turn, "once each turn"),
            &most,
            &terms.remarks(),
            &rider,
        ])
    }
}

fn creatures(count: u8) -> String {
    if count == 1 { "one creature".into() } else { counted(count, "creature") }
}
