//! `arena judge`, and `extract` on a game from Arena.

use serde_json::json;

use super::made_up::{Game, Twist, import, player_log, project};
use crate::project::Project;

fn imported(twist: Twist) -> (Project, String) {
    let project = project();
    let log = import(&project, "games", player_log(&Game::played(1, twist).states));
    (project, log)
}

#[test]
fn a_game_by_the_rules_agrees_and_gives_scenarios() {
    let (project, log) = imported(Twist::None);
    assert_eq!(project.json("arena judge games"), json!({"log": log, "agrees": 3, "differs": 0, "not_judged": 0}));
    let (_, entries) = project.report(&["show", &log]);
    let entry = entries.iter().find(|entry| entry["text"].to_string().contains("Shock resolves")).unwrap();
    project.ok(&["extract", &log, "--at", &entry["entry"].to_string(), "-o", "shock.ron"]);
    assert!(project.read("shock.ron").contains(r#"Cast(by: "Player 2", card: "Shock", targets: ["Raging Goblin"])"#));
    project.ok("run shock.ron");
}

#[test]
fn a_difference_fails_and_is_written_as_a_scenario_that_expects_arenas_result() {
    let cases = [
        (Twist::HarderBlow, 1, "Player 2's life: 18 on Arena, and 19 here", "expected life: 18, found 19"),
        (Twist::HarderBlowOnRecord, 1, "to Player 2: 2 on Arena, and 1 here", "expected life: 18, found 19"),
        (Twist::Trigger, 1, "the stack: an ability of Raging Goblin on Arena, and none here", "expected 1, found 0"),
        (Twist::OtherTarget, 2, "what Arena allows is refused here", "Mountain"),
    ];
    for (twist, turn, difference, failure) in cases {
        let (project, log) = imported(twist);
        project.run("arena judge games -o found").exits(1).says("2 agree, 1 differ").says(difference);
        let scenario = log.replace("games", "found").replace(".ronl", &format!("-turn-{turn}.ron"));
        project.run(&["run", &scenario]).exits(1).says(failure);
        let text = project.read(&scenario);
        assert!(text.contains(if turn == 1 { "Attack(" } else { "Cast(" }) && !text.contains("library"), "{text}");
    }
}

#[test]
fn a_turn_that_cannot_be_rebuilt_neither_agrees_nor_differs() {
    let (project, log) = imported(Twist::UnknownCard);
    let line = project.json("arena judge games --turns");
    assert_eq!((&line["agrees"], &line["not_judged"]), (&json!(1), &json!(2)));
    assert_eq!(line["turns"][1]["reason"], "Arena card 999 had no name when the game was imported");
    project.run(&["extract", &log, "--at", "15"]).exits(1).says("turn 2 is not judged");

    // With a gap in the first turn, nothing says where the size comes from.
    let mut game = Game::played(1, Twist::LargerGoblin);
    game.states.remove(game.find("DamageDealt") - 1);
    let log = import(&project, "larger", player_log(&game.states));
    let ran = project.run(&["arena", "judge", &log]).exits(0).says("1 agree, 0 differ, 2 not judged");
    ran.says("turn 2 not judged: the position cannot be rebuilt: Player 1's Raging Goblin, power: 5 on Arena");
}

#[test]
fn other_files_are_refused() {
    let (project, _) = imported(Twist::None);
    project.run("arena judge Player.log").exits(2).says("arena import");
    project
        .write("own.ronl", include_str!("../../golden/melded.ronl"))
        .run("arena judge own.ronl")
        .exits(2)
        .says("not played on Arena");
}
