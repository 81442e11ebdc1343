//! Judging another program: `run --engine`, with `serve` and stand-ins at the other end.

use serde_json::{Value, json};

use crate::draft::{Draft, dart, dart_at_bob, table};
use crate::project::{Project, Ran};

fn serve(options: &str) -> String {
    format!("'{}' serve {options}", env!("CARGO_BIN_EXE_judgecall"))
}

fn with(scenarios: &[Draft]) -> Project {
    let project = Project::new();
    for (place, scenario) in scenarios.iter().enumerate() {
        project.write(&format!("s/{place:02}.ron"), scenario.text());
    }
    project
}

fn run(project: &Project, engine: &str, options: &[&str]) -> Ran {
    project.run(&[&["run", "s", "--jobs", "1", "--engine", engine], options].concat())
}

/// The status and the message of each scenario.
fn results(project: &Project, engine: &str) -> Vec<(String, String)> {
    let text = |value: &Value| Some(value.as_str()?.to_owned());
    let lines = run(project, engine, &["--format", "json"]).lines();
    lines.iter().filter_map(|line| text(&line["status"]).zip(text(&line["message"]))).collect()
}

fn statuses(project: &Project, engine: &str) -> Vec<String> {
    results(project, engine).into_iter().map(|(status, _)| status).collect()
}

fn vole() -> Draft {
    table(r#"battlefield: ["Glade"], hand: ["Curious Vole"]"#, "")
        .actions(r#"Cast(by: "Alice", card: "Curious Vole"), ResolveAll"#)
        .expect(r#"Player("Alice", (hand_size: 1))"#)
}

/// All but `made-up-cards`, which these scenarios need.
const LESSER: &str = "--without rolling-back,events,reasons,sight,abilities,designations,commanders,causes,sideboards,\
    teams,chance,payments,trigger-kinds,standings,introspection,same-questions";

#[test]
fn our_engine_over_the_pipe_gives_every_status_that_it_gives_in_the_process() {
    let (wrong, yes) = (dart_at_bob().expect(r#"Player("Bob", (life: 17))"#), r#"Yes(by: "Alice")"#);
    let project = with(&[
        vole().then(yes),
        wrong.clone(),
        vole(),
        dart_at_bob().then(yes),
        dart_at_bob().expect(r#"Player("Bob", (lief: 17))"#),
        table(r#"hand: ["Riddle"]"#, ""),
        wrong.fields(r#"known_failure: "not yet""#),
        dart().actions(r#"Illegal(Target, Cast(by: "Alice", card: "Thorn Dart", targets: ["Glade"]))"#),
    ]);
    let expected = ["passed", "failed", "failed", "failed", "invalid", "unsupported", "known-failure", "passed"];
    let direct = project.report("run s").1;
    for engine in [serve(""), serve("--without rolling-back")] {
        let piped = results(&project, &engine);
        assert_eq!(Vec::from_iter(piped.iter().map(|(status, _)| status)), expected);
        assert!(piped.iter().zip(&direct).all(|((_, message), direct)| direct["message"] == **message), "{piped:?}");
    }
    let lesser = ["passed", "failed", "failed", "failed", "invalid", "unsupported", "failed", "unsupported"];
    assert_eq!(statuses(&project, &serve(LESSER)), lesser);
}

#[test]
fn a_part_of_the_suite_passes_over_the_pipe_and_never_fails_for_want_of_a_capability() {
    let suite = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios");
    let run = |engine: &str| Project::new().report(&["run", suite, "--shard", "7/150", "--engine", engine]).1;
    let (full, least) = (run(&serve("")), run(&serve("--minimal")));
    let mut verdicts = 0;
    for (full, least) in full.iter().zip(&least).filter(|(line, _)| line["status"].is_string()) {
        assert!(full["status"] == "passed" || full["status"] == "known-failure", "{full}");
        assert!(
            full["status"] != "passed" || least["status"] == "passed" || least["status"] == "unsupported",
            "{least}"
        );
        verdicts += usize::from(least["status"] == "passed");
    }
    assert!(verdicts > full.len() / 3, "only {verdicts} of {}", full.len());
    assert_eq!(full.last().unwrap()["engine"], json!({"name": "judgecall", "version": env!("CARGO_PKG_VERSION")}));
}

#[test]
fn what_needs_a_missing_capability_is_unsupported_and_says_so() {
    let project = with(&[dart_at_bob().expect(r#"Player("Bob", (life: 18)), Happened(1, Damaged("Bob"))"#)]);
    assert_eq!(statuses(&project, &serve("")), ["passed"]);
    run(&project, &serve("--without events"), &[]).exits(1).says("this needs an engine that can report events");
    run(&project, &serve("--minimal"), &[]).exits(1).says("this needs an engine that can play made-up cards");
}

#[test]
fn an_engine_that_forgets_a_rule_is_caught() {
    let cub = table(r#"battlefield: [(card: "Moss Cub", summoning_sick: true)]"#, "");
    let sick = cub.actions(r#"Illegal(Forbidden, Attack(by: "Alice", with: ["Moss Cub"]))"#);
    let project = with(&[sick, dart_at_bob()]);
    // This engine has never heard of 302.6.
    let forgets = r#"while read -r line; do printf '%s\n' "$line" | sed 's/,"summoning_sick":true//'; done"#;
    for options in ["", "--without same-questions,events,introspection"] {
        assert_eq!(statuses(&project, &serve(options)), ["passed", "passed"]);
        assert_eq!(statuses(&project, &format!("{forgets} | {}", serve(options))), ["failed", "passed"]);
    }
}

/// Our engine, behind a filter that changes its replies with this program of `sed`.
fn altered(options: &str, program: &str) -> String {
    format!(r#"{} | while read -r line; do printf '%s\n' "$line" | sed '{program}'; done"#, serve(options))
}

#[test]
fn a_question_that_the_script_does_not_answer_gives_a_verdict_only_if_every_answer_does() {
    // The script's `Yes` is Alice's, and this engine asks Bob.
    let engine = altered(LESSER, r#"s/"question":{"player":0/"question":{"player":1/"#);
    let drawn = vole().then(r#"Yes(by: "Alice")"#);
    let project = with(&[drawn.clone(), drawn.expect(r#"Is("Curious Vole", (zone: Battlefield))"#)]);
    let results = results(&project, &engine);
    assert_eq!([&results[0].0, &results[1].0], ["unsupported", "passed"]);
    assert!(results[0].1.contains("Bob is asked whether"), "{results:?}");
}

#[test]
fn an_engine_that_picks_among_like_things_by_itself_is_not_failed_for_it() {
    let cubs = r#"battlefield: [(card: "Moss Cub", label: "old"), (card: "Moss Cub", label: "new")]"#;
    let cull = table(r#"battlefield: ["Glade"], hand: ["Cull"]"#, cubs)
        .actions(r#"Cast(by: "Alice", card: "Cull"), Resolve, Choose(by: "Bob", objects: ["@new"])"#);
    let project = with(&[cull.expect(r#"Is("@new", (zone: Graveyard))"#)]);
    assert_eq!(statuses(&project, &serve("")), ["passed"]);
    run(&project, &serve(LESSER), &[]).exits(1).says("1 unsupported").says("things that are alike");
}

#[test]
fn a_crash_a_hang_or_a_bad_line_costs_one_scenario() {
    let project = with(&[dart_at_bob(), dart_at_bob()]);
    let hello = r#"read -r line; echo '{"protocol":1,"name":"x","capabilities":["made-up-cards"]}'; read -r line"#;
    for (mischief, cause) in [
        ("exit 3", "ended (exit status: 3)"),
        ("echo oops; cat >/dev/null", r#"said "oops""#),
        ("echo '{}'; cat >/dev/null", "neither `now` nor `halt`"),
        (r#"echo '{"now":{"turn":1,"active":7,"step":"Main1"}}'; cat >/dev/null"#, "spoke of player 7"),
        ("cat >/dev/null", "took more than 3 s"),
    ] {
        let _ = std::fs::remove_file(project.path("once"));
        let engine = format!(
            "if [ -e once ]; then {}; else : >once; echo my last words >&2; {hello}; {mischief}; fi",
            serve("")
        );
        let patience = if cause.contains("took") { "3" } else { "600" };
        let lines = run(&project, &engine, &["--format", "json", "--engine-timeout", patience]).exits(1).lines();
        assert_eq!([&lines[0]["status"], &lines[1]["status"]], ["failed", "passed"], "{lines:?}");
        let message = lines[0]["message"].as_str().unwrap();
        assert!(message.contains(cause) && message.contains("stderr: my last words"), "{message}");
    }
}

#[test]
fn a_command_that_is_no_engine_is_one_error() {
    let project = with(&[dart_at_bob()]);
    run(&project, "echo no such thing >&2; exit 127", &[]).exits(2).says("stderr: no such thing");
    run(&project, r#"echo '{"protocol":2,"name":"x"}'; cat >/dev/null"#, &[]).exits(2).says("speaks protocol 2");
    run(&project, &serve(""), &["--bless"]).exits(2).says("--baseline");
}

#[test]
fn a_trace_shows_the_messages() {
    let traced = run(&with(&[dart_at_bob()]), &serve(""), &["--trace"]).exits(0);
    traced.says(r#"> {"act":{"player":0,"action":{"Cast":{"card":1}}}}"#).says(r#"< {"now":{"turn":1,"#);
}

#[test]
fn serve_names_the_line_that_it_cannot_take() {
    let project = Project::new();
    project.run_typing("serve", "\n{oops\n").exits(2).says("line 2 of the input: not a request");
    project.run_typing("serve", "{\"start\":{}}\n").exits(2).says("no position has been set up");
    let position = json!({"cards": [], "players": [{"name": "A", "life": 1, "emblems": [4]}], "variant": "FreeForAll",
        "active": 0, "step": "Main1", "seed": 0, "objects": []});
    let request = json!({"set_up": {"position": position, "detailed": false}});
    project.run_typing("serve", &request.to_string()).exits(2).says("no place in the position's `cards`");
}

#[test]
#[ignore = "needs python3; .ci/run runs it"]
fn the_adapter_of_the_manual_works() {
    let manual = include_str!("../../docs/engines.md");
    let adapter = manual.split_once("```python").unwrap().1.split_once("```").unwrap().0;
    let play = r#"PlayLand(by: "Alice", card: "Forest")"#;
    let forest = table(r#"hand: ["2x Forest"]"#, "").expect(r#"Count(1, (types: ["Forest"]))"#);
    let tried = forest.actions(&format!("Legal({play}), {play}"));
    let project = with(&[tried, forest.actions(&format!("{play}, {play}")), forest.actions("AdvanceTo(step: End)")]);
    project.write("adapter.py", adapter);
    assert_eq!(statuses(&project, "python3 adapter.py"), ["passed", "failed", "unsupported"]);
}
