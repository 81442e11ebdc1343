//! The runner against an engine that can do less than ours.

use judgecall_engine::{Action, EventKind, Journal, PlayerId};

use super::OwnEngine;
use crate::data::Catalog;
use crate::scenario::{
    Capabilities, Capability, Engine, GameState, Interruption, Mode, Players, Position, Rejection, Reply, Status, judge,
};

/// Our engine, holding back whatever it does not claim.
struct Lesser<'a> {
    engine: OwnEngine<'a>,
    can: Capabilities,
    /// What it says to any action but a pass, in place of taking it.
    excuse: Option<Interruption>,
}

impl Lesser<'_> {
    fn thinned(&self, mut reply: Reply) -> Reply {
        use EventKind::{Activated, Attacked, Blocked, Cast, PlayedLand, Step, Turn};
        let is_owed = |kind: &EventKind| {
            matches!(
                kind,
                Turn { .. }
                    | Step { .. }
                    | Cast { .. }
                    | Activated { .. }
                    | PlayedLand { .. }
                    | Attacked { .. }
                    | Blocked { .. }
            )
        };
        reply.events.retain(|noted| self.can.has(Capability::Events) || is_owed(&noted.event.kind));
        reply
    }
}

impl Engine for Lesser<'_> {
    fn capabilities(&self) -> Capabilities {
        self.can
    }

    fn set_up(&mut self, position: &Position, journal: Journal) -> Result<(), Rejection> {
        self.engine.set_up(position, journal)
    }

    fn start(&mut self, players: &mut dyn Players) -> Reply {
        let reply = self.engine.start(players);
        self.thinned(reply)
    }

    fn act(&mut self, player: PlayerId, action: &Action, players: &mut dyn Players) -> Reply {
        let reply = match &self.excuse {
            Some(excuse) if *action != Action::Pass => Reply { events: Vec::new(), result: Err(excuse.clone()) },
            _ => self.engine.act(player, action, players),
        };
        self.thinned(reply)
    }

    fn state(&self) -> &dyn GameState {
        self.engine.state()
    }

    fn save(&mut self) {
        assert!(self.can.has(Capability::RollingBack));
        self.engine.save();
    }

    fn restore(&mut self) {
        self.engine.restore();
    }

    fn forget(&mut self) {
        self.engine.forget();
    }
}

/// The status and first message of a scenario in which Alice holds this card and a Shock, and has one Mountain.
fn outcome(can: Capabilities, excuse: Option<Interruption>, card: &str, rest: &str) -> (Status, String) {
    let text = format!(
        r#"Scenario(title: "A test", cards: [(name: "Test Pebble", type_line: "Artifact")], setup: (players: [
            (name: "Alice", hand: ["Shock", "{card}"], battlefield: ["Mountain"]), (name: "Bob")]), {rest})"#
    );
    let catalog = Catalog::builtin();
    let mut lesser = Lesser { engine: OwnEngine::new(&catalog), can, excuse };
    let verdict = judge(&text, &catalog, &mut lesser, Mode::Strict);
    assert!(lesser.engine.saved.is_empty(), "a save was left open");
    (verdict.status, verdict.problems.first().map(|problem| problem.message.clone()).unwrap_or_default())
}

const SHOCK: &str = r#"Cast(by: "Alice", card: "Shock", targets: ["Bob"])"#;

fn shock_and(check: &str) -> String {
    format!("actions: [{SHOCK}, Resolve, AdvanceTo(step: End)], expect: [{check}]")
}

const ILLEGAL: &str = r#"actions: [Illegal(Cost, Cast(by: "Alice", card: "Grizzly Bears"))]"#;

#[test]
fn an_engine_with_no_capability_reaches_a_verdict() {
    for (life, status) in [(18, Status::Passed), (17, Status::Failed)] {
        let (found, message) =
            outcome(Capabilities::NONE, None, "Forest", &shock_and(&format!(r#"Player("Bob", (life: {life}))"#)));
        assert_eq!(found, status, "{message}");
    }
}

#[test]
fn a_scenario_that_needs_a_missing_capability_is_unsupported() {
    let all = Capabilities::ALL;
    let (event, life) = (shock_and(r#"Happened(1, Damaged("Bob"))"#), shock_and(r#"Player("Bob", (life: 18))"#));
    let legal = format!("actions: [Legal({SHOCK})]");
    let mountain = |fields: &str| shock_and(&format!(r#"Is("Mountain", ({fields}))"#));
    let no_damage = shock_and(r#"Player("Bob", (commander_damage: {"Mountain": 0}))"#);
    let commanders = "set up and show commander damage and tax";
    let designations = "set up and show designations and levels";
    for (lacked, card, rest, needs) in [
        (Capability::RollingBack, "Grizzly Bears", ILLEGAL, "roll a game back"),
        (Capability::RollingBack, "Forest", &legal, "roll a game back"),
        (Capability::Reasons, "Grizzly Bears", ILLEGAL, "say why it refuses"),
        (Capability::Events, "Forest", &event, "report events"),
        (Capability::MadeUpCards, "Test Pebble", &life, "play made-up cards"),
        (Capability::Sight, "Forest", &mountain(r#"seen_by: ["Alice", "Bob"]"#), "tell who may look at a card"),
        (Capability::Abilities, "Forest", &mountain("has_abilities: true"), "tell whether an object has abilities"),
        (Capability::Designations, "Forest", &mountain("goaded: false"), designations),
        (Capability::Designations, "Forest", &mountain("level: 1"), designations),
        (Capability::Commanders, "Forest", &mountain("commander_tax: 0"), commanders),
        (Capability::Commanders, "Forest", &no_damage, commanders),
    ] {
        let can = all.without(lacked);
        assert_eq!(outcome(all, None, card, rest), (Status::Passed, String::new()));
        let expected = (Status::Unsupported, format!("this needs an engine that can {needs}"));
        assert_eq!(outcome(can, None, card, rest), expected);
    }
}

#[test]
fn a_setup_or_a_reference_that_needs_a_missing_capability_is_unsupported() {
    let catalog = Catalog::builtin();
    let shrine =
        r#"battlefield: [(token: "enchantment named Ash", text: "At the beginning of your end step, scry 1.")]"#;
    let commander = r#"command: [(card: "Grizzly Bears", commander: true"#;
    for (lacked, alice, check) in [
        (Capability::Designations, r#"battlefield: [(card: "Forest", solved: true)]"#, "Stack([])"),
        (Capability::Commanders, &format!("{commander}, commander_tax: 2)]"), "Stack([])"),
        (Capability::Commanders, &format!(r#"{commander})], commander_damage: {{"Grizzly Bears": 1}}"#), "Stack([])"),
        (Capability::MadeUpCards, r#"battlefield: [(token: "1/1 red Ox creature", text: "Haste")]"#, "Stack([])"),
        (Capability::Causes, shrine, r#"Stack(["trigger of Ash caused by Alice"])"#),
    ] {
        let text = format!(
            r#"Scenario(title: "A test", setup: (players: [(name: "Alice", {alice}), (name: "Bob")]),
                actions: [AdvanceTo(step: End)], expect: [{check}])"#
        );
        for (can, status) in
            [(Capabilities::ALL, Status::Passed), (Capabilities::ALL.without(lacked), Status::Unsupported)]
        {
            let verdict = judge(
                &text,
                &catalog,
                &mut Lesser { engine: OwnEngine::new(&catalog), can, excuse: None },
                Mode::Strict,
            );
            assert_eq!(verdict.status, status, "{alice}: {:?}", verdict.problems);
        }
    }
}

#[test]
fn what_an_engine_cannot_play_is_no_refusal() {
    let excuse = Some(Interruption::Unsupported("no casting".into()));
    let expected = (Status::Unsupported, "no casting".to_owned());
    assert_eq!(outcome(Capabilities::ALL, excuse, "Grizzly Bears", ILLEGAL), expected);
}
