//! `arena import`, and Arena's ids in `data import`.

use std::io::Write;

use serde_json::json;

use super::made_up::{Game, Twist, import, player_log, project};
use crate::project::{Project, utf16};

fn sound() -> Game {
    Game::played(1, Twist::None)
}

#[test]
fn each_game_of_a_match_is_a_log_that_the_other_commands_read() {
    let project = project();
    let mut second = Game::played(2, Twist::HarderBlow);
    second.states.pop();
    project.write("Player.log", player_log(&[sound().states, second.states].concat()));
    let (code, lines) = project.report("arena import Player.log -o games");
    let [a, b] = [0, 1].map(|game| lines[game]["log"].as_str().unwrap());
    let expected = [
        json!({"log": a, "turns": 3, "winner": 1, "life": [20, 19]}),
        json!({"log": b, "turns": 3, "winner": null, "life": [20, 18]}),
    ];
    assert_eq!((code, &lines[..]), (0, &expected[..]));
    let shown =
        project.run(&["show", a]).exits(0).says("Player 1 plays Mountain").says("Raging Goblin attacks Player 2");
    shown.says("Player 2 casts Shock, targeting Raging Goblin").says("draws a hidden card").says("Player 2 wins");
    project.run(&["show", a, "--as", "1", "--turn", "1"]).exits(0).says("hand: 4 cards");
    project.run(&["diff", a, b]).exits(1).says("deals 2 combat damage");
    project.ok(&["report", a, "-o", "game.html"]);
    project.run(&["replay", a]).exits(2).says("arena judge");
}

#[test]
fn nothing_personal_is_kept_unless_names_are_asked_for() {
    let project = project();
    let log = import(&project, "games", player_log(&sound().states));
    assert!(!(project.read(&log) + &log).to_lowercase().contains("secret"));
    let named = project.json("arena import Player.log -o named --names");
    let text = project.read(named["log"].as_str().unwrap());
    assert!(text.contains("SecretAnn") && !text.contains("SECRETACCOUNT"));
}

#[test]
fn the_same_game_gives_the_same_log_however_it_arrives() {
    let (project, game) = (project(), sound());
    let plain = player_log(&game.states);
    let expected = project.read(&import(&project, "plain", &plain));

    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzipped.write_all(plain.as_bytes()).unwrap();
    let mut shuffled = game.states.clone();
    shuffled.swap(4, 7);
    shuffled.push(game.states[9].clone());
    // A spell is put on the stack, and taken back.
    let cast = game.find("CastSpell");
    let mut undone = game.states.clone();
    for state in &mut undone[cast - 1..] {
        let id = state["gameStateId"].as_u64().unwrap() + 2;
        (state["gameStateId"], state["prevGameStateId"]) = (json!(id), json!(id - 1));
    }
    let mut undo = game.full(cast - 1);
    (undo["gameStateId"], undo["prevGameStateId"]) = (json!(cast + 1), json!(cast - 1));
    undo["update"] = json!("GameStateUpdate_Undo");
    undone.splice(cast - 1..cast - 1, [game.states[cast - 1].clone(), undo]);

    let forms = [
        gzipped.finish().unwrap(),
        utf16(&plain.replace('\n', "\r\n")),
        player_log(&shuffled).into(),
        player_log(&undone).into(),
    ];
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(project.read(&import(&project, &format!("form{number}"), form)), expected, "form {number}");
    }
}

#[test]
fn a_summary_and_a_reconnect_are_gaps() {
    let (project, game) = (project(), sound());
    let damage = game.find("DamageDealt");
    let (mut summarized, mut reconnected) = (game.states.clone(), game.states.clone());
    summarized.remove(damage - 1);
    reconnected.splice(damage - 2..damage + 1, [game.full(damage + 1)]);
    for (folder, states) in [("summarized", summarized), ("reconnected", reconnected)] {
        let log = import(&project, folder, player_log(&states));
        project.run(&["show", &log]).exits(0).says("a gap").says("Player 2 19");
        project.run(&["arena", "judge", &log]).exits(0).says("2 agree").says("turn 1 not judged: the log has a gap");
    }
}

#[test]
fn a_file_that_is_still_being_written_can_be_imported_again() {
    let (project, text) = (project(), player_log(&sound().states));
    project.write("Player.log", &text[..text.find("DamageDealt").unwrap()]);
    let ran = project.run("arena import Player.log -o games").exits(0).says("1 turn, the game is unfinished");
    ran.says("Player.log:30: this record is cut short");
    for _ in 0..2 {
        project.write("Player.log", &text).run("arena import Player.log -o games").exits(0).says("3 turns");
    }
    assert_eq!(project.path("games").read_dir().unwrap().count(), 1);
    project.write("Player.log", player_log(&Game::played(1, Twist::HarderBlow).states));
    project.run("arena import Player.log -o games").exits(2).says("--force");
}

#[test]
fn a_log_without_details_says_how_to_get_them() {
    let project = Project::new();
    for text in ["DETAILED LOGS: DISABLED\r\n", "Loading\n"] {
        project.write("Player.log", text).run("arena import Player.log -o games").exits(2).says("Plugin Support");
    }
    project
        .write("Player.log", "DETAILED LOGS: ENABLED\n")
        .run("arena import Player.log -o games")
        .exits(0)
        .says("no game");
}

#[test]
fn an_unknown_id_is_shown_as_one_with_a_hint() {
    let project = project();
    project.write("Player.log", player_log(&Game::played(1, Twist::UnknownCard).states));
    let ran = project.run("arena import Player.log -o games --format json").exits(0).says("(999)").says("data import");
    project.run(&["show", ran.lines()[0]["log"].as_str().unwrap()]).says("plays Arena card 999");
}

#[test]
fn ids_come_from_each_kind_of_card_file() {
    let land = json!({"name": "Mountain", "layout": "normal", "type": "Basic Land — Mountain", "identifiers": {"mtgArenaId": "999"}});
    let files = [
        json!({"meta": {"date": "2020-01-01"}, "data": {"code": "TST", "cards": [land]}}).to_string(),
        json!([{"object": "card", "name": "Mountain", "type_line": "Basic Land — Mountain", "arena_id": 999}])
            .to_string(),
        "\u{feff}Name;ID\r\n\r\nMountain;999\r\n;\r\n".to_owned(),
    ];
    for file in files {
        let project = project();
        assert_eq!(project.import(file)["files"][0]["arena_ids"], 1);
        let log = import(&project, "games", player_log(&Game::played(1, Twist::UnknownCard).states));
        project.run(&["show", &log]).says("Player 2 plays Mountain").says("Player 1 plays Mountain");
    }
    Project::new().write("cards.csv", "id,name\n1,A\nx,B\n").run("data import cards.csv").exits(2).says("cards.csv:3");
}
