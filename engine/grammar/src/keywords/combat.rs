//! Keywords that do or offer something as a creature attacks.

use super::Kinds;
use crate::build::*;
use crate::parser::Parser;

/// 702.116a. The tokens enter together, so every choice is made first.
fn myriad() -> Effect {
    let (opponent, chosen, tokens) = (0, 1, 2);
    let others = all(and([Filter::Opponent, !Filter::Is(Select::DefendingPlayer)]));
    let entry = Entry {
        tapped: true,
        attacking: true,
        against: Some(with_planeswalkers(Select::Var(opponent))),
        ..Entry::default()
    };
    let copy = Effect::Create(ONE, Box::new(Token { copy_of: Some(Select::This), entry, ..Token::default() }));
    let exile =
        delayed(player_event(On::Begins(Step::EndCombat), Filter::Any), move_to(Select::Var(tokens), Zone::Exile));
    sequence([
        bind(
            chosen,
            Effect::ForEach(opponent, others, Box::new(may(Select::You, Effect::Pick(Select::Var(opponent))))),
        ),
        bind(tokens, Effect::Together(vec![Effect::ForEach(opponent, Select::Var(chosen), Box::new(copy))])),
        when(Condition::Did(tokens), exile),
    ])
}

/// 702.154a
fn enlist() -> Effect {
    let ready = or([Filter::Keyword(Keyword::Haste), !Filter::Status(Status::NewlyControlled)]);
    let helper = and([your_creature(), !Filter::Status(Status::Attacking), ready]);
    let power = Value::Max(vec![Value::N(0), Value::Stat(Stat::Power, Select::Var(0))]);
    let pump = apply(Continuous::Modify(Select::This, vec![Change::Pump(power, Value::N(0))]), Duration::EndOfTurn);
    let tap = bind(0, Effect::Tap(chosen(Select::You, helper, Quantity::default())));
    may(Select::You, sequence([tap, Effect::Reflexive(Box::new(Body::new(Vec::new(), pump)))]))
}

/// 702.121a
fn melee() -> Effect {
    let attack = Pattern { other: Filter::Is(Select::Candidate), ..player_event(On::Attacks, Filter::You) };
    let foes =
        count(and([Filter::Opponent, such_that(at_least(Value::TimesSince(Step::BeginCombat, Box::new(attack)), 1))]));
    apply(Continuous::Modify(Select::This, vec![Change::Pump(foes.clone(), foes)]), Duration::EndOfTurn)
}

/// 702.39a
fn provoke() -> Body {
    let (filter, foe) = (and([creature(), controlled_by(Filter::Is(Select::DefendingPlayer))]), Select::Target(0));
    let blocks = Rule::Require(Pattern { other: THIS, ..event(On::Blocks, Filter::Is(foe.clone())) });
    let effect = sequence([apply(Continuous::Rule(blocks), Duration::EndOfCombat), Effect::Untap(foe)]);
    Body::new(vec![Target { filter, ..Target::default() }], may(Select::You, effect))
}

impl Parser<'_> {
    pub(super) fn combat_keyword(&mut self, keyword: Keyword) -> Option<Kinds> {
        let attacks = |effect| trigger(event(On::Attacks, THIS), effect);
        let ability = match keyword {
            Keyword::Melee => attacks(melee()),
            // 702.189a
            Keyword::Firebending => {
                let (palette, amount) = (Palette::Types(ManaType::Red.into()), self.keyword_number()?);
                let mana = Production { palette, amount, lasts: Some(Step::EndCombat), ..Production::default() };
                attacks(sequence([
                    Effect::AddMana(Select::You, Box::new(mana)),
                    Effect::Performed(KeywordAction::Firebend, None),
                ]))
            }
            Keyword::Myriad => attacks(myriad()),
            Keyword::Enlist => Triggered { at_once: true, ..attacks(enlist()) },
            Keyword::Provoke => Triggered { body: provoke(), ..attacks(Effect::Nothing) },
            _ => return None,
        };
        Some(vec![ability.into()])
    }
}
