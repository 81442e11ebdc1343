//! A search that runs out gives no verdict, whatever the scenario hopes for.

use judgecall::Status;
use judgecall_engine::limits;

use crate::draft::report;
use crate::project::Project;

/// Alice can pay any X that the search would try, and only a higher one has a target.
fn far_target(fields: &str, action: &str) -> String {
    let high = 2 * limits::X.tries;
    format!(
        r#"Scenario(
            title: "Far", {fields}
            cards: [
                (name: "Scale", type_line: "Artifact", text: "Pay X life: Destroy target creature with power X."),
                (name: "Whale", type_line: "Creature — Whale", power: "{high}", toughness: "1"),
            ],
            setup: (players: [(name: "Alice", life: {life}, battlefield: ["Scale", "Whale"]), (name: "Bob")]),
            actions: [{action}],
            expect: [Turn(active: "Alice")],
        )"#,
        life = high + 1,
        action = action.replace("HIGH", &high.to_string()),
    )
}

const HOPES_FOR_REFUSAL: &str = r#"Illegal(Target, Activate(by: "Alice", card: "Scale"))"#;

#[test]
fn neither_illegal_nor_a_known_failure_accepts_a_search_that_ran_out() {
    for fields in ["", r#"known_failure: "not yet","#] {
        let report = report(far_target(fields, HOPES_FOR_REFUSAL));
        assert!(report.status == Status::Undecided && report.message.contains(&limits::X.to_string()), "{report}");
    }
}

#[test]
fn a_move_that_is_given_in_full_is_judged_all_the_same() {
    let wrong = r#"Illegal(Target, Activate(by: "Alice", card: "Scale", x: 3, targets: ["Whale"]))"#;
    let right = r#"Activate(by: "Alice", card: "Scale", x: HIGH, targets: ["Whale"])"#;
    let report = report(far_target("", &format!(r#"{wrong}, {right}, Expect([Player("Alice", (life: 1))])"#)));
    assert_eq!(report.status, Status::Passed, "{report}");
}

#[test]
fn every_format_names_the_status_and_the_limit() {
    let project = Project::new();
    project.write("a.ron", far_target("", HOPES_FOR_REFUSAL));
    for (format, status) in [
        ("human", "0 passed, 1 undecided"),
        ("json", r#""undecided":1"#),
        ("junit", r#"type="undecided""#),
        ("github", "title=undecided"),
    ] {
        project.run(&format!("run a.ron --format {format}")).exits(1).says(status).says(&limits::X.to_string());
    }
}

#[test]
fn a_loop_that_would_end_beyond_the_limit_is_no_draw() {
    let report = report(
        r#"Scenario(
            title: "Slow",
            cards: [(
                name: "Spring",
                type_line: "Enchantment",
                text: "{0}: You gain 1 life.\nWhenever you gain life, you gain 1 life. Then if you have 20 or more life, you win the game.",
            )],
            setup: (players: [(name: "Alice", life: -9000, battlefield: ["Spring", "Platinum Angel", "2000x Plains"]), (name: "Bob")]),
            actions: [Activate(by: "Alice", card: "Spring"), ResolveAll],
            expect: [Player("Alice", (drew: true))],
        )"#,
    );
    assert!(report.status == Status::Undecided && report.message.contains(limits::LOOP_LENGTH.seeks), "{report}");
}

#[test]
fn triggers_that_trigger_each_other_as_they_are_stacked_are_given_up() {
    let report = report(
        r#"Scenario(
            title: "Feud",
            setup: (players: [
                (name: "Alice", battlefield: ["Mountain", "Scalelord Reckoner"], hand: ["Shock"]),
                (name: "Bob", battlefield: [(card: "Scalelord Reckoner", label: "his")]),
            ]),
            actions: [Cast(by: "Alice", card: "Shock", targets: ["@his"])],
            expect: [Player("Alice", (drew: true))],
        )"#,
    );
    assert!(report.status == Status::Undecided && report.message.contains(limits::LOOP_LENGTH.seeks), "{report}");
}
