//! What it takes to adopt the suite: baselines, leaving scenarios out, and `export`.

use serde_json::{Value, json};

use crate::draft::dart_at_bob;
use crate::project::Project;

fn passing() -> String {
    dart_at_bob().text()
}

fn failing() -> String {
    dart_at_bob().expect(r#"Player("Bob", (life: 17))"#).text()
}

const RUN: &str = "run s --baseline known.json";

fn blessed() -> Project {
    let project = Project::new();
    project.write("s/a.ron", passing()).write("s/b.ron", failing()).write("s/c.ron", "Scenario(");
    project.run(RUN).exits(2).says("add --bless");
    project.ok(&format!("{RUN} --bless"));
    project
}

fn recorded(project: &Project) -> Value {
    serde_json::from_str::<Value>(&project.read("known.json")).unwrap()["scenarios"].take()
}

#[test]
fn a_baseline_holds_while_each_status_does() {
    let project = blessed();
    assert_eq!(recorded(&project), json!({"a.ron": "passed", "b.ron": "failed", "c.ron": "invalid"}));
    let report = project.write("s/new.ron", passing()).ok(RUN);
    assert!(report.contains("as the baseline records") && !report.contains("b.ron"), "{report}");
    assert!(!project.ok(&format!("{RUN} --format github")).contains("::"));
    assert!(!project.ok(&format!("{RUN} --format junit")).contains("<failure"));
}

#[test]
fn regressions_and_new_passes_are_reported_in_every_format() {
    let project = blessed();
    project
        .write("s/a.ron", failing())
        .write("s/b.ron", passing())
        .write("s/c.ron", failing())
        .write("s/d.ron", failing());
    project.run(RUN).exits(1).says("2 regressions, 1 newly passing, 1 other change").says("expected life: 17");
    for format in ["human", "github", "junit"] {
        let ran = project.run(&format!("{RUN} --format {format}")).exits(1);
        ran.says("regression (was passed, now failed)").says("new pass (was failed, now passed)");
    }
    let lines = project.report(RUN).1;
    let shifts: Vec<_> = lines[..4].iter().map(|line| &line["shift"]).collect();
    assert_eq!(shifts, ["regression", "new-pass", "changed", "regression"]);
    assert_eq!(lines[4]["baseline"], json!({"regressions": 2, "new-passes": 1, "changed": 1}));
}

#[test]
fn blessing_a_part_keeps_the_rest_and_never_overwrites_another_file() {
    let project = blessed();
    project.write("s/a.ron", failing()).write("s/b.ron", passing()).ok(&format!("{RUN} --bless --filter b.ron"));
    assert_eq!(recorded(&project), json!({"a.ron": "passed", "b.ron": "passed", "c.ron": "invalid"}));
    for (text, cause) in [("{\"notes\": 1}", "not a baseline"), ("{\"judgecall_baseline\": 2}", "newer judgecall")] {
        project.write("known.json", text).run(&format!("{RUN} --bless")).exits(2).says(cause);
        assert_eq!(project.read("known.json"), text);
    }
}

#[test]
fn a_run_of_the_whole_suite_drops_what_is_gone() {
    let project = blessed();
    project.write("scenarios/z.ron", passing()).ok("run --no-snapshots --baseline known.json --bless");
    assert_eq!(recorded(&project), json!({"z.ron": "passed"}));
}

const REAL: &str = r#"Scenario(title: "Real", tags: ["slow"], setup: (players: [(name: "Alice", hand: ["Shock"]),
    (name: "Bob")]), expect: [Is("Shock", (zone: Hand))])"#;

#[test]
fn scenarios_can_be_left_out() {
    let project = Project::new();
    let worded = REAL.replace(r#"hand: ["Shock"]"#, r#"battlefield: [(token: "1/1 red Ox creature", text: "Haste")]"#);
    project
        .write("s/made.ron", passing())
        .write("s/real.ron", REAL)
        .write("s/worded.ron", worded)
        .write("s/x.ron", "(");
    let listed = |options: &str| project.run(&format!("run s --list {options}")).out.replace('\\', "/");
    assert_eq!(listed("--real-cards --exclude x.ron"), "s/real.ron\n");
    assert_eq!(listed("--exclude SLOW"), "s/made.ron\ns/x.ron\n");
    assert_eq!(listed("--exclude 'a test' --exclude worded"), "s/real.ron\ns/x.ron\n");
}

#[test]
fn an_export_has_its_names_resolved_and_tells_what_it_leaves_out() {
    let project = Project::new();
    project.write("s/a.ron", REAL.replace("Is(\"Shock\"", "Is(\"shock\"")).write("s/b.ron", "Scenario(");
    let lines = project.run("export s").exits(2).says("b.ron").lines();
    let [line] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(line["scenario"], "a.ron");
    assert_eq!(line["script"]["position"]["cards"], json!([{"Named": "Shock"}, "Filler"]));
    assert_eq!(line["script"]["expect"], json!([{"Is": [{"Name": "Shock"}, [{"Zone": "Hand"}]]}]));
    let schema: Value = serde_json::from_str(&project.ok("export --schema")).unwrap();
    assert!(line.as_object().unwrap().keys().eq(schema["properties"].as_object().unwrap().keys()));
}
