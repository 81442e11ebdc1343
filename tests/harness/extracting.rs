//! `extract`, at moments that a setup and plain names do not cover.

use serde_json::{Value, json};

use crate::project::Project;

const CARDS: &str = r#"[
    (name: "Zeal Ox", type_line: "Creature — Ox", text: "Trample", power: "5", toughness: "5"),
    (name: "Able Ox", type_line: "Creature — Ox", text: "Trample", power: "4", toughness: "4"),
    (name: "Cub", type_line: "Creature — Bear", power: "1", toughness: "1"),
    (name: "Kit", type_line: "Creature — Cat", power: "1", toughness: "1"),
    (name: "Drum", type_line: "Artifact", text: "Creatures you control get +1/+1."),
    (name: "Gong", type_line: "Artifact", text: "Whenever a creature attacks, put a +1/+1 counter on it."),
    (name: "Brood", mana_cost: "{0}", type_line: "Instant", text: "Create three 1/1 green Frog creature tokens."),
    (name: "Swell", mana_cost: "{X}", type_line: "Instant", text: "Create an X/X green Ooze creature token."),
    (name: "Nudge", mana_cost: "{0}", type_line: "Instant", text: "Put a +1/+1 counter on target creature."),
    (name: "Lift", mana_cost: "{0}", type_line: "Instant", text: "Target creature gains flying."),
    (name: "Ease", mana_cost: "{0}", type_line: "Instant", text: "You have no maximum hand size for the rest of the game."),
]"#;

/// A folder with the log of these actions, in `a.ronl`.
fn recorded(alice: &str, bob: &str, actions: &str) -> Project {
    let setup = format!(r#"(players: [(name: "Alice", {alice}), (name: "Bob", {bob})])"#);
    let fields =
        format!(r#"cards: {CARDS}, setup: {setup}, actions: [{actions}], expect: [Player("Bob", (lost: false))]"#);
    let project = Project::new();
    project.write("a.ron", format!(r#"Scenario(title: "A game", {fields})"#)).ok("run a.ron --record .");
    project
}

/// The report on the log's last entry, and its scenario, which has the game's table.
fn last_moment(project: &Project, options: &str) -> (Value, String) {
    let last = project.read("a.ronl").lines().count() - 2;
    let report = project.json(&format!("extract a.ronl --at {last} -o cut.ron --force {options}"));
    assert!(report["differs"] == json!([]) || options.contains("--card"), "{report}");
    project.ok("run cut.ron");
    (report, project.read("cut.ron"))
}

fn cast(card: &str, more: &str) -> String {
    format!(r#"Cast(by: "Alice", card: "{card}", {more}), Resolve"#)
}

#[test]
fn each_attacker_divides_its_own_damage() {
    let actions = r#"Attack(by: "Alice", with: ["Zeal Ox", "Able Ox"]),
        Block(by: "Bob", blocks: [("Cub", "Zeal Ox"), ("Kit", "Able Ox")]), AdvanceTo(step: CombatDamage),
        Divide(by: "Alice", amounts: [("Cub", 2), ("Bob", 3)], about: "Zeal Ox"),
        Divide(by: "Alice", amounts: [("Kit", 3), ("Bob", 1)], about: "Able Ox")"#;
    let project = recorded(r#"battlefield: ["Zeal Ox", "Able Ox"]"#, r#"battlefield: ["Cub", "Kit"]"#, actions);
    let (report, cut) = last_moment(&project, "");
    assert!(report["actions"] == 5 && cut.contains(r#"about: "Zeal Ox""#), "{cut}");
}

#[test]
fn tokens_are_told_apart_by_number_and_keep_the_size_they_were_made_with() {
    let nudge = |frog| cast("Nudge", &format!(r#"targets: ["Frog Token #{frog}"]"#));
    let actions = [cast("Swell", "x: 3"), cast("Brood", ""), vec![nudge(2); 9].join(", "), nudge(3)].join(", ");
    let project =
        recorded(r#"pool: "{G}{G}{G}", battlefield: ["Drum"], hand: ["Swell", "Brood", "10x Nudge"]"#, "", &actions);
    assert!(last_moment(&project, "").1.contains(r#"(token: "3/3 green Ooze creature""#));
    assert!(last_moment(&project, "--from 1").1.contains(r#"targets: ["Frog Token #3"]"#));
}

#[test]
fn an_old_effect_is_played_only_if_the_table_shows_it() {
    let nudges = vec![cast("Nudge", r#"targets: ["Cub"]"#); 12].join(", ");
    let alice = r#"battlefield: ["Cub", "Kit"], hand: ["Ease", "Lift", "12x Nudge"]"#;
    let unseen = recorded(alice, "", &format!("{}, AdvanceTo(step: Upkeep), {nudges}", cast("Ease", "")));
    let (report, _) = last_moment(&unseen, "");
    assert!(report["actions"].as_u64() <= Some(2) && report["leaves_out_effects"] == true, "{report}");
    assert_eq!(last_moment(&unseen, "--from 1").0["leaves_out_effects"], false);

    let seen = recorded(alice, "", &format!("{}, {nudges}", cast("Lift", r#"targets: ["Kit"]"#)));
    assert_eq!(last_moment(&seen, "").0["actions"], 26);
    let (report, cut) = last_moment(&seen, "--card Cub");
    assert!(report["actions"].as_u64() <= Some(2) && report["differs"] == json!(["Kit"]), "{report}");
    assert!(cut.contains(r#"counters: {"+1/+1": 12}"#), "{cut}");
}

#[test]
fn the_triggers_of_one_ability_are_ordered_by_their_causes() {
    let alice = r#"battlefield: ["Gong", "Cub", "Kit", (card: "Gong", label: "other", tapped: true)]"#;
    for (first, second) in [("Cub", "Kit"), ("Kit", "Cub")] {
        let triggers = [("Gong #1", first), ("Gong #1", second), ("@other", first), ("@other", second)];
        let triggers = triggers.map(|(source, cause)| format!(r#""trigger of {source} caused by {cause}""#)).join(", ");
        let actions =
            format!(r#"Attack(by: "Alice", with: ["Cub", "Kit"]), Order(by: "Alice", objects: [{triggers}]), Resolve"#);
        assert_eq!(last_moment(&recorded(alice, "", &actions), "").0["actions"], 3);
    }
}
