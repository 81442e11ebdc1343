//! What `report` refuses. `harness/report/web/tests` drives the pages that it writes.

use crate::project::Project;

const RESULT: &str = r#"{"scenario":"scenarios/a.ron","status":"passed"}"#;
const SUMMARY: &str = r#"{"summary":{"passed":1}}"#;

#[test]
fn results_that_cannot_be_read_are_refused_with_their_line() {
    let project = Project::new();
    for (lines, cause) in [
        (vec![RESULT, "1 scenario: 1 passed"], "a.json:2: this is not a line of `run --format json`"),
        (vec![RESULT, r#"{"scenario":"b.ron","status":"green"}"#], "unknown variant `green`"),
        (vec![r#"{"data":{}}"#], "it lacks `scenario` or `status`"),
        (vec![RESULT, SUMMARY, RESULT], "a.json:3: a second result for scenarios/a.ron"),
        (vec![SUMMARY], "the file has no results"),
    ] {
        project.write("a.json", lines.join("\n")).run("report a.json -o page.html").exits(2).says(cause);
        assert!(!project.path("page.html").exists());
    }
}

#[test]
fn results_that_are_cut_short_are_shown_with_a_warning() {
    let project = Project::new();
    project.write("a.json", RESULT).run("report a.json -o page.html").exits(0).says("end without their summary");
}

#[test]
fn a_page_shows_one_kind_of_thing() {
    let project = Project::new();
    project.write("a.json", RESULT).write("keys.ronl", include_str!("../golden/keys.ronl"));
    project.run("report a.json keys.ronl -o page.html").exits(2).says("a page shows one log");
    project.run("report a.json --as Bob -o page.html").exits(2).says("--as takes one log");
    project.run("report --diff keys.ronl keys.ronl --as Bob -o page.html").exits(2).says("--as takes one log");
    project.run("report keys.ronl --as Eve -o page.html").exits(2).says("the players are Alice and Bob");
}
