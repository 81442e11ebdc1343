//! A few words for an instruction or a cost, so that a person can tell options apart.

use crate::{Continuous, CostPart, Effect, Select, Value};

fn number(value: &Value) -> String {
    match value {
        Value::N(number) => number.to_string(),
        _ => "X".into(),
    }
}

fn thing(select: &Select) -> &'static str {
    match select {
        Select::This => " this",
        Select::Target(_) => " the target",
        Select::All(_) => " all that match",
        _ => "",
    }
}

impl Effect {
    pub fn summary(&self) -> String {
        let verb = |verb: &str, what| format!("{verb}{}", thing(what));
        match self {
            Self::Sequence(all) | Self::Together(all) => {
                let mut words: Vec<String> =
                    all.iter().map(Self::summary).filter(|words| !words.is_empty()).take(3).collect();
                words.dedup();
                words.join(", ")
            }
            Self::OneOf(_, all) => all.iter().map(Self::summary).collect::<Vec<_>>().join(" or "),
            Self::If(_, inner, _)
            | Self::Each(_, inner)
            | Self::ForEach(_, _, inner)
            | Self::Repeat(_, inner)
            | Self::RepeatWhile(inner, _)
            | Self::Let(_, inner)
            | Self::May(_, inner)
            | Self::OnceEachTurn(inner)
            | Self::Divided(_, inner) => inner.summary(),
            Self::Pay(_, cost) => format!("pay {}", CostPart::summary(cost)),
            Self::Move(what, to) if to.zone == judgecall_model::Zone::Exile => verb("exile", what),
            Self::Move(what, to) => format!("put{} into the {}", thing(what), judgecall_model::Word::name(to.zone)),
            Self::ExileUntilThisLeaves(what) => verb("exile", what),
            Self::Destroy(what, _) => verb("destroy", what),
            Self::Sacrifice(what) => verb("sacrifice", what),
            Self::Discard(what) => verb("discard", what),
            Self::Counter(what, _) => verb("counter", what),
            Self::Tap(what) => verb("tap", what),
            Self::Untap(what) => verb("untap", what),
            Self::Reveal(what) => verb("reveal", what),
            Self::Attach(what, _) => verb("attach", what),
            Self::Transform(what) => verb("transform", what),
            Self::Regenerate(what) => verb("regenerate", what),
            Self::CopySpell(what, _) | Self::CopyCard(what) => verb("copy", what),
            Self::Create(count, token) if token.copy_of.is_none() => {
                format!("create {} {}", number(count), token.face.name)
            }
            Self::Draw(_, count) => format!("draw {}", number(count)),
            Self::Mill(_, count) => format!("mill {}", number(count)),
            Self::Scry(_, count) => format!("scry {}", number(count)),
            Self::Surveil(_, count) => format!("surveil {}", number(count)),
            Self::Damage { amount, .. } => format!("deal {} damage", number(amount)),
            Self::GainLife(_, amount) => format!("gain {} life", number(amount)),
            Self::LoseLife(_, amount) => format!("lose {} life", number(amount)),
            Self::PutCounters(_, kind, count) => format!("put {} {kind} counters", number(count)),
            Self::Apply(effect, _) => match &**effect {
                Continuous::Modify(what, changes) => {
                    format!(
                        "{}{}",
                        changes.iter().map(crate::Change::summary).collect::<Vec<_>>().join(", "),
                        if thing(what).is_empty() { String::new() } else { format!(" for{}", thing(what)) }
                    )
                }
                Continuous::Rule(crate::Rule::Marks(_, crate::Mark::Paired)) => "pair".into(),
                Continuous::Rule(_) => "change a rule".into(),
                Continuous::Replace(_) => "replace or prevent".into(),
            },
            other => other.plain_verb().into(),
        }
    }

    fn plain_verb(&self) -> &'static str {
        match self {
            Self::Create(..) => "create a copy",
            Self::AddMana(..) => "add mana",
            Self::Search(..) => "search",
            Self::Shuffle(_) => "shuffle",
            Self::Look(_) => "look",
            Self::Fight(..) => "fight",
            Self::Meld(..) => "meld",
            Self::Retarget(_) => "choose new targets",
            Self::Play(_) => "play cards",
            Self::RemoveCounters(..) => "remove counters",
            Self::CopyCounters(..) => "put counters",
            Self::MoveCounters(..) => "move counters",
            Self::Proliferate => "proliferate",
            Self::EnterAsCopy(..) => "enter as a copy",
            Self::Enter(_) => "change how it enters",
            Self::Emblem(..) | Self::TheRing(_) => "get an emblem",
            Self::ExchangeControl(..) => "exchange control",
            Self::SetLife(..) => "set a life total",
            Self::ExtraTurn(_) => "take an extra turn",
            Self::PhaseOut(_) => "phase out",
            Self::TurnFaceUp(_) => "turn face up",
            Self::TurnFaceDown(..) => "turn face down",
            Self::Vote(_) => "vote",
            Self::Venture(_) => "venture",
            Self::Flip => "flip a coin",
            Self::Roll(_) => "roll a die",
            _ => "",
        }
    }
}

impl crate::Change {
    fn summary(&self) -> String {
        match self {
            Self::Pump(Value::N(power), Value::N(toughness)) => format!("{power:+}/{toughness:+}"),
            Self::Pump(..) | Self::SetPower(_) | Self::SetToughness(_) | Self::Switch => "a new size".into(),
            Self::Grant(ability) => ability.keyword.map_or("an ability".into(), |keyword| keyword.to_string()),
            Self::Lose(keyword) => format!("no {keyword}"),
            Self::LoseAllAbilities => "no abilities".into(),
            Self::Control(_) => "a new controller".into(),
            Self::Copy(..) | Self::Name(_) | Self::NoManaCost => "being a copy".into(),
            Self::AddColors(_) | Self::SetColors(_) | Self::NamedColor(_) => "new colors".into(),
            _ => "new types".into(),
        }
    }
}

impl CostPart {
    pub fn summary(cost: &[Self]) -> String {
        if cost.is_empty() { "nothing".into() } else { cost.iter().map(Self::words).collect::<Vec<_>>().join(", ") }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Mana(mana) => mana.to_string(),
            Self::ManaTimes(mana, _) => format!("{mana} several times"),
            Self::DefinedX(_) => "{X}".into(),
            Self::OwnManaCost => "its mana cost".into(),
            Self::Rebate(_) => "less for that".into(),
            Self::Tap => "{T}".into(),
            Self::Untap => "{Q}".into(),
            Self::Life(amount) => format!("{} life", number(amount)),
            Self::Loyalty(Value::N(change)) => format!("[{change:+}]"),
            Self::Loyalty(_) => "[-X]".into(),
            Self::Do(effect) => effect.summary(),
            Self::OneOf(sides) => sides.iter().map(|side| Self::summary(side)).collect::<Vec<_>>().join(" or "),
            Self::Times(_, cost) => format!("{} several times", Self::summary(cost)),
        }
    }
}
