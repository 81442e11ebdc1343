//! Keywords that are triggered abilities, some with counters to start with.

use super::Kinds;
use super::exiled::haunt;
use crate::build::*;
use crate::parser::{Context, Parser};
use crate::tokens;

/// Keywords that the grammar can define in its own words. `#` is the keyword's number.
const DEFINITIONS: [(Keyword, &str); 27] = {
    use Keyword::*;
    [
        (Prowess, "whenever you cast a noncreature spell, ~ gets +1/+1 this turn"),
        (Exalted, "whenever a creature you control attacks alone, it gets +1/+1 this turn"),
        (BattleCry, "whenever ~ attacks, other attacking creatures get +1/+0 this turn"),
        (Flanking, "whenever ~ becomes blocked by a creature without flanking, that creature gets -1/-1 this turn"),
        (Bushido, "whenever ~ blocks or becomes blocked, it gets +#/+# this turn"),
        (Rampage, "whenever ~ becomes blocked, it gets +#/+# this turn for each creature blocking ~ beyond the first"),
        (Afflict, "whenever ~ becomes blocked, defending player loses # life"),
        (Annihilator, "whenever ~ attacks, defending player sacrifices # permanents"),
        (Frenzy, "whenever ~ attacks and isn't blocked, it gets +#/+0 this turn"),
        (Poisonous, "whenever ~ deals combat damage to a player, that player gets # poison counters"),
        (Ingest, "whenever ~ deals combat damage to a player, that player exiles the top card of their library"),
        (Mentor, "whenever ~ attacks, put a +1/+1 counter on target attacking creature with power less than ~'s power"),
        (
            Persist,
            "when ~ dies, if it had no -1/-1 counters on it, return it to the battlefield under its owner's control with a -1/-1 counter on it",
        ),
        (
            Undying,
            "when ~ dies, if it had no +1/+1 counters on it, return it to the battlefield under its owner's control with a +1/+1 counter on it",
        ),
        (Afterlife, "when ~ dies, create # 1/1 white and black Spirit creature tokens with flying"),
        (
            Soulshift,
            "when ~ dies, you may return target Spirit card with mana value # or less from your graveyard to your hand",
        ),
        (LivingWeapon, "when ~ enters, create a 0/0 black Phyrexian Germ creature token, then attach ~ to that token"),
        (ForMirrodin, "when ~ enters, create a 2/2 red Rebel creature token, then attach ~ to that token"),
        (JobSelect, "when ~ enters, create a 1/1 colorless Hero creature token, then attach ~ to that token"),
        (
            Fabricate,
            "when ~ enters, you may put # +1/+1 counters on it. If you don't, create # 1/1 colorless Servo artifact creature tokens",
        ),
        (
            Extort,
            "whenever you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life and you gain life equal to the life lost this way",
        ),
        (
            Hideaway,
            "when ~ enters, look at the top # cards of your library, exile one of them face down, then put the rest on the bottom of your library in a random order",
        ),
        (Decayed, "~ can't block\nwhen ~ attacks, sacrifice it at end of combat"),
        (
            Modular,
            "~ enters with # +1/+1 counters on it\nwhen ~ dies, you may put a +1/+1 counter on target artifact creature for each +1/+1 counter on ~",
        ),
        (
            Fading,
            "~ enters with # fade counters on it\nat the beginning of your upkeep, remove a fade counter from ~. If you can't, sacrifice ~",
        ),
        (
            Vanishing,
            "~ enters with # time counters on it\nat the beginning of your upkeep, if ~ has a time counter on it, remove a time counter from it\nwhen the last time counter is removed from ~, sacrifice it",
        ),
        (
            Graft,
            "~ enters with # +1/+1 counters on it\nwhenever another creature enters, if ~ has a +1/+1 counter on it, you may move a +1/+1 counter from ~ onto that creature if that creature is on the battlefield",
        ),
    ]
};

fn exceeds_own(stat: Stat, other: Select) -> Condition {
    Condition::Compare(Value::Stat(stat, other), Compare::Greater, Value::Stat(stat, Select::This))
}

/// 118.12a: the effect happens unless the player pays.
fn unless_paid(player: Select, cost: Cost, effect: Effect) -> Effect {
    sequence([bind(0, Effect::Pay(player, cost)), when(!Condition::Did(0), effect)])
}

/// Copies this spell so many times, with permission to choose new targets.
pub(super) fn copies(count: Value) -> Effect {
    let once = sequence([
        bind(0, Effect::CopySpell(Select::This, Vec::new())),
        may(Select::You, Effect::Retarget(Select::Var(0))),
    ]);
    Effect::Repeat(count, Box::new(once))
}

impl Parser<'_> {
    pub(super) fn triggered_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        use Keyword::*;
        if let Some((_, definition)) = DEFINITIONS.iter().find(|(known, _)| *known == keyword) {
            // 702.63b
            if keyword == Vanishing && !self.could_read(Self::cardinal) {
                return self.expand(definition.split_once('\n')?.1);
            }
            let number = if definition.contains('#') { self.cardinal()? } else { 0 };
            return self.expand(&definition.replace('#', &number.to_string()));
        }
        let (upkeep, attacks) = (player_event(On::Begins(Step::Upkeep), Filter::You), event(On::Attacks, THIS));
        let sacrifice = Effect::Sacrifice(Select::This);
        let ability = match keyword {
            Ward => {
                let counter =
                    unless_paid(controller_of(Select::Other), self.ward_cost()?, Effect::Counter(Select::Other, None));
                trigger(Pattern { player: Filter::Opponent, ..event(On::Targeted, THIS) }, counter)
            }
            Echo => {
                let condition = Condition::Is(Select::This, Filter::Status(Status::NewSinceLastUpkeep));
                Triggered { condition, ..trigger(upkeep, unless_paid(Select::You, self.keyword_cost()?, sacrifice)) }
            }
            CumulativeUpkeep => {
                let age = Counter::parse("age")?;
                let cost = vec![CostPart::Times(counters_on(Select::This, age), self.keyword_cost()?)];
                let effect =
                    sequence([Effect::PutCounters(Select::This, age, ONE), unless_paid(Select::You, cost, sacrifice)]);
                Triggered { condition: Condition::Is(Select::This, ON_BATTLEFIELD), ..trigger(upkeep, effect) }
            }
            Storm => {
                trigger(event(On::Casts, THIS), copies(Value::TimesBefore(Box::new(event(On::Casts, Filter::Any)))))
            }
            Gravestorm => trigger(event(On::Casts, THIS), copies(Value::Times(Box::new(event(dies(), Filter::Any))))),
            Haunt => haunt(dies()),
            Mobilize => {
                let face = tokens::described("1/1 red Warrior creature").ok()?;
                let entry = Entry { tapped: true, attacking: true, ..Entry::default() };
                let create = Effect::Create(self.keyword_number()?, Box::new(Token { entry, ..Token::by_rule(face) }));
                let end = player_event(On::Begins(Step::End), Filter::Any);
                trigger(attacks, sequence([bind(0, create), delayed(end, Effect::Sacrifice(Select::Var(0)))]))
            }
            Increment => {
                let spent = || Value::Stat(Stat::ManaSpent(None), Select::Subject);
                let exceeds = |stat| Condition::Compare(spent(), Compare::Greater, Value::Stat(stat, Select::This));
                let is_creature = Condition::Is(Select::This, Filter::Type(Type::Creature));
                let condition = both([is_creature, either([Stat::Power, Stat::Toughness].map(exceeds))]);
                Triggered {
                    condition,
                    ..trigger(player_event(On::Casts, Filter::You), put_plus_ones(Select::This, ONE))
                }
            }
            Recover => {
                let on = event(dies(), and([Filter::Type(Type::Creature), owned_by(Filter::You)]));
                let fate =
                    branch(Condition::Did(0), move_to(Select::This, Zone::Hand), move_to(Select::This, Zone::Exile));
                let effect = sequence([bind(0, Effect::Pay(Select::You, self.keyword_cost()?)), fate]);
                Triggered { zones: Zone::Graveyard.into(), ..trigger(on, effect) }
            }
            Ripple => {
                let cards = Select::Var(0);
                let namesakes = all(and([is(cards.clone()), related(Relation::SharesName, THIS)]));
                let ripple = sequence([
                    bind(0, Effect::Reveal(top(Select::You, Value::N(self.cardinal()?)))),
                    Effect::Play(Box::new(Offer { cards: namesakes, free: true, ..Offer::default() })),
                    move_to(found_in(cards, Some(Zone::Library)), in_library(Position::Bottom)),
                ]);
                trigger(event(On::Casts, THIS), may(Select::You, ripple))
            }
            Demonstrate => {
                let opponent = bind(2, Effect::Pick(chosen(Select::You, Filter::Opponent, Quantity::default())));
                let theirs = sequence([
                    bind(0, Effect::CopySpell(Select::This, Vec::new())),
                    may(Select::Actor, Effect::Retarget(Select::Var(0))),
                ]);
                let shared = when(Condition::Did(1), sequence([opponent, each(Select::Var(2), theirs)]));
                trigger(event(On::Casts, THIS), sequence([bind(1, may(Select::You, copies(ONE))), shared]))
            }
            Cascade => {
                let mut fresh = Parser::new(self.source, &[]);
                trigger(
                    event(On::Casts, THIS),
                    fresh.dig_and_cast(Compare::Less, Value::Stat(Stat::ManaValue, Select::This), Zone::Library)?,
                )
            }
            Evolve => {
                let bigger = either([Stat::Power, Stat::Toughness].map(|stat| exceeds_own(stat, Select::Subject)));
                let evolved = when(Condition::Did(0), Effect::Performed(KeywordAction::Evolve, Some(Select::This)));
                let on = event(enters(), and([Filter::Type(Type::Creature), controlled_by(Filter::You)]));
                Triggered {
                    condition: bigger,
                    ..trigger(on, sequence([bind(0, put_plus_ones(Select::This, ONE)), evolved]))
                }
            }
            Training => {
                let stronger = and([
                    creature(),
                    Filter::Status(Status::Attacking),
                    such_that(exceeds_own(Stat::Power, Select::Candidate)),
                ]);
                trigger(Pattern { only: Condition::Exists(stronger), ..attacks }, put_plus_ones(Select::This, ONE))
            }
            Dethrone => trigger(Pattern { other: leading_in_life(), ..attacks }, put_plus_ones(Select::This, ONE)),
            Renown => {
                let on = Pattern { other: THIS, ..event(On::Damage { combat: Some(true) }, Filter::Player) };
                let effect = sequence([
                    put_plus_ones(Select::This, Value::N(self.cardinal()?)),
                    Effect::Designate(Select::This, Status::Renowned),
                ]);
                Triggered {
                    condition: !Condition::Is(Select::This, Filter::Status(Status::Renowned)),
                    ..trigger(on, effect)
                }
            }
            Exploit => {
                let victim = chosen(Select::You, your_creature(), Quantity::default());
                // 702.110b: one that has left the battlefield beforehand exploits nothing.
                let is_there = bind(1, Effect::Pick(all(and([THIS, ON_BATTLEFIELD]))));
                let exploited = when(
                    both([0, 1].map(Condition::Did)),
                    Effect::Performed(KeywordAction::Exploit, Some(Select::This)),
                );
                trigger(
                    event(enters(), THIS),
                    sequence([is_there, bind(0, may(Select::You, Effect::Sacrifice(victim))), exploited]),
                )
            }
            _ => return None,
        };
        Some(vec![ability.into()])
    }

    /// It is the other player who pays.
    fn ward_cost(&mut self) -> Option<Cost> {
        let cost = self.within(Context { other_actor: true, ..self.context }, Self::keyword_cost);
        cost.filter(|cost| !cost.iter().any(|part| matches!(part, CostPart::Mana(mana) if mana.x > 0)))
    }
}
