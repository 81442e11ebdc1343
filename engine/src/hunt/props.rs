//! Made-up cards that bring about the events that a hunted card waits for.

use super::extras::{Extras, pick};
use crate::{Card, Random};
use judgecall_language::{AbilityClass, Filter, KeywordAction, Node, On, Relation, Stat, Status, Value};
use judgecall_model::{Counter, Step, Type, Zone, Zones};

/// The text of a prop.
#[derive(Clone, Debug)]
pub(super) enum Prop {
    /// An instruction, for an instant or an activated ability.
    Does(String),
    /// The abilities of a creature.
    Creature(String),
}

impl Prop {
    pub fn card(&self, extras: &Extras, random: &mut Random) -> Option<Card> {
        match self {
            Self::Does(text) => match pick(random, &[Type::Instant, Type::Instant, Type::Artifact, Type::Creature]) {
                Type::Instant => extras.with_text(Type::Instant, &text.replace('~', "This spell")),
                kind => extras.with_text(kind, &format!("{{1}}: {}", text.replace('~', "This permanent"))),
            },
            Self::Creature(text) => extras.with_text(Type::Creature, text),
        }
    }
}

fn doing(texts: &[&str]) -> Vec<Prop> {
    texts.iter().map(|text| Prop::Does((*text).into())).collect()
}

fn creature(text: &str) -> Vec<Prop> {
    vec![Prop::Creature(text.into())]
}

/// The props of which any one might give a node its chance.
pub(super) fn props_for(node: Node<'_>) -> Vec<Prop> {
    match node {
        Node::Pattern(pattern) => causing(pattern.on),
        Node::Filter(Filter::Token) => causing(On::CreatesTokens),
        Node::Filter(Filter::Keyword(keyword)) => {
            doing(&[&format!("Target creature gains {keyword} until end of turn.")])
        }
        Node::Filter(Filter::Not(inner)) if matches!(**inner, Filter::OwnedBy(_)) => doing(&[
            "Gain control of target permanent.",
            "Exile the top three cards of target opponent's library. You may play those cards this turn.",
        ]),
        Node::Filter(Filter::Status(Status::Tapped)) => creature("Lands you control enter tapped."),
        Node::Value(Value::Stat(Stat::Power | Stat::Toughness, _)) => {
            doing(&["Target creature gets +4/+4 until end of turn."])
        }
        Node::Filter(Filter::Ability(AbilityClass::Keyword(keyword))) => {
            creature(&format!("{keyword} — {{1}}: Scry 1."))
        }
        Node::Filter(Filter::Ability(_)) => {
            creature("{1}: Untap target land.\nWhen this creature enters, tap target permanent.")
        }
        Node::Filter(Filter::In(Zone::Stack) | Filter::Related(Relation::Targets, _)) => causing(On::Targeted),
        Node::Filter(Filter::WasCast(Some(Zone::Exile))) => {
            doing(&["Exile the top three cards of your library. You may play those cards this turn."])
        }
        Node::Filter(Filter::WasCast(None | Some(Zone::Graveyard))) => {
            creature("You may cast spells from your graveyard.")
        }
        Node::Filter(Filter::WasCast(Some(Zone::Library))) => {
            creature("You may cast spells from the top of your library.")
        }
        Node::Filter(Filter::Status(Status::FaceDown)) => causing(On::TurnedFaceUp),
        Node::Filter(Filter::Status(Status::Transformed | Status::DoubleFaced)) => causing(On::Transforms),
        Node::Filter(Filter::Related(Relation::Marked(_), _)) => {
            doing(&["Goad target creature.", "The Ring tempts you."])
        }
        Node::Value(Value::Stat(Stat::Temptations, _)) => causing(On::Performs(KeywordAction::Temptation)),
        Node::Value(Value::Stat(Stat::Dungeons, _)) => causing(On::Performs(KeywordAction::CompleteDungeon)),
        _ => Vec::new(),
    }
}

/// Casting, attacking, blocking and the steps of the turn come about by themselves.
fn causing(on: On) -> Vec<Prop> {
    let kind = |counter: Option<Counter>| counter.unwrap_or(Counter::PLUS_ONE);
    match on {
        On::Moves { from, to } => moving(from, to),
        On::Begins(Step::BeginCombat | Step::Main2) => {
            doing(&["After this main phase, there is an additional combat phase followed by an additional main phase."])
        }
        On::Copies => doing(&["Copy target spell."]),
        On::Activates => doing(&["Scry 1."]),
        On::Targeted => doing(&[
            "Untap target permanent.",
            "~ deals 1 damage to any target.",
            "Exile target card from a graveyard.",
        ]),
        On::Countered => doing(&["Counter target spell."]),
        On::Damage { combat: Some(true) } => doing(&["Target creature can't be blocked this turn."]),
        On::Damage { .. } => doing(&[
            "~ deals 1 damage to any target.",
            "~ deals 5 damage to any target.",
            "Target creature you control fights target creature you don't control.",
        ]),
        On::Prevented { .. } => doing(&["Prevent all damage that would be dealt this turn."]),
        On::GainsLife => doing(&["You gain 4 life."]),
        On::LosesLife => doing(&["Target player loses 4 life."]),
        On::Draws => doing(&["Target player draws two cards."]),
        On::Discards => doing(&["Target player discards two cards."]),
        On::Mills => doing(&["Target player mills four cards."]),
        On::Sacrifices => doing(&["Sacrifice a permanent."]),
        On::Destroyed => doing(&["Destroy target permanent."]),
        On::Regenerates => doing(&["Regenerate target creature. Destroy that creature."]),
        On::Taps | On::Untaps | On::UntapsInUntapStep => doing(&["Tap target permanent.", "Untap target permanent."]),
        On::CountersPut(counter) => doing(&[&format!("Put two {} counters on target permanent.", kind(counter))]),
        On::CountersRemoved(counter) => {
            doing(&[&format!("Remove two {} counters from target permanent.", kind(counter))])
        }
        On::CreatesTokens => doing(&["Create a 1/1 white Soldier creature token.", "Create a Treasure token."]),
        On::TurnedFaceUp => [creature("Morph {1}"), doing(&["Manifest the top card of your library."])].concat(),
        On::Transforms => doing(&["Transform target permanent.", "Incubate 2."]),
        On::Becomes(Status::Monarch) => doing(&["You become the monarch."]),
        On::Searches | On::Shuffles => doing(&["Search your library for a card, put it into your hand, then shuffle."]),
        On::Flips => doing(&["Flip a coin. If you win the flip, you gain 1 life."]),
        On::Rolls => doing(&["Roll a d6. You gain life equal to the result."]),
        On::Performs(action) => performing(action),
        On::LosesGame => doing(&["Target player loses 50 life."]),
        On::WinsGame => doing(&["You win the game."]),
        _ => Vec::new(),
    }
}

fn moving(from: Zones, to: Zones) -> Vec<Prop> {
    use Zone::*;
    const MOVES: [(Zone, Zone, &str); 14] = [
        (Battlefield, Graveyard, "Destroy target permanent."),
        (Battlefield, Graveyard, "Destroy target creature."),
        (Battlefield, Graveyard, "Sacrifice a permanent."),
        (Battlefield, Exile, "Exile target permanent."),
        (Battlefield, Hand, "Return target permanent to its owner's hand."),
        (Battlefield, Library, "Put target permanent on top of its owner's library."),
        (Graveyard, Battlefield, "Return target permanent card from your graveyard to the battlefield."),
        (Graveyard, Hand, "Return target card from your graveyard to your hand."),
        (Graveyard, Exile, "Exile target card from a graveyard."),
        (Hand, Graveyard, "Target player discards two cards."),
        (Hand, Battlefield, "You may put a permanent card from your hand onto the battlefield."),
        (Library, Graveyard, "Target player mills four cards."),
        (Library, Exile, "Exile the top two cards of your library."),
        (Exile, Battlefield, "Exile target permanent, then return it to the battlefield under its owner's control."),
    ];
    let within = |zones: Zones, zone| zones.is_empty() || zones.contains(zone);
    let fitting = MOVES.into_iter().filter(|&(left, reached, _)| within(from, left) && within(to, reached));
    fitting.map(|(.., text)| Prop::Does(text.into())).collect()
}

fn performing(action: KeywordAction) -> Vec<Prop> {
    use KeywordAction::*;
    match action {
        Scry | ScryToBottom => doing(&["Scry 2."]),
        Surveil => doing(&["Surveil 2."]),
        Proliferate => doing(&["Proliferate."]),
        Cycle => creature("Cycling {1}"),
        CompleteDungeon => doing(&["Venture into the dungeon. Venture into the dungeon."]),
        Crime => causing(On::Targeted),
        Explore => doing(&["Target creature you control explores."]),
        Connive => doing(&["Target creature you control connives."]),
        Investigate => doing(&["Investigate."]),
        Exploit => creature("Exploit"),
        Exert => creature("You may exert this creature as it attacks. When you do, you gain 1 life."),
        Temptation => doing(&["The Ring tempts you."]),
        _ => Vec::new(),
    }
}
