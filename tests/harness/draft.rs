//! Writing small scenarios, and running them through the library.

use judgecall::{Report, Status, Suite};

use crate::project::Project;

/// A scenario under construction. Its actions are on line 4 and its checks on line 5.
#[derive(Clone, Default)]
pub struct Draft {
    alice: String,
    bob: String,
    actions: String,
    expect: String,
    fields: String,
}

/// A scenario in which Alice and Bob have these fields.
pub fn table(alice: &str, bob: &str) -> Draft {
    Draft { alice: alice.into(), bob: bob.into(), expect: "Turn(active: \"Alice\")".into(), ..Draft::default() }
}

/// Alice can pay for a Thorn Dart, and Bob has a Moss Cub.
pub fn dart() -> Draft {
    table(r#"battlefield: ["Glade"], hand: ["Thorn Dart"]"#, r#"battlefield: ["Moss Cub"]"#)
}

/// A scenario that passes, in which the Dart hits Bob.
pub fn dart_at_bob() -> Draft {
    dart()
        .actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Resolve"#)
        .expect(r#"Player("Bob", (life: 18))"#)
}

impl Draft {
    pub fn actions(&self, actions: &str) -> Self {
        Self { actions: actions.replace('\n', " "), ..self.clone() }
    }

    /// Adds to the actions.
    pub fn then(&self, more: &str) -> Self {
        self.actions(&format!("{}, {more}", self.actions))
    }

    pub fn expect(&self, expect: &str) -> Self {
        Self { expect: expect.into(), ..self.clone() }
    }

    /// Sets further fields of the scenario.
    pub fn fields(&self, fields: &str) -> Self {
        Self { fields: format!("{fields},"), ..self.clone() }
    }

    pub fn text(&self) -> String {
        let Self { alice, bob, actions, expect, fields } = self;
        let setup = format!(r#"(players: [(name: "Alice", {alice}), (name: "Bob", {bob})])"#);
        let cards = include_str!("cards.ron");
        format!(
            "Scenario(\ntitle: \"A test\", {fields}\nsetup: {setup},\nactions: [{actions}],\nexpect: [{expect}],\ncards: {cards})"
        )
    }

    #[track_caller]
    pub fn passes(&self) {
        self.ends(Status::Passed, "");
    }

    #[track_caller]
    pub fn fails(&self, message: &str) -> Report {
        self.ends(Status::Failed, message)
    }

    #[track_caller]
    pub fn is_invalid(&self, message: &str) -> Report {
        self.ends(Status::Invalid, message)
    }

    #[track_caller]
    pub fn ends(&self, status: Status, message: &str) -> Report {
        let report = report(self.text());
        assert!(
            report.status == status && report.message.contains(message),
            "wanted {status}, {message:?}; got {report}"
        );
        report
    }
}

pub fn report(file: impl AsRef<[u8]>) -> Report {
    Suite::new(Project::new().write("a.ron", file).path("a.ron")).run().remove(0)
}
