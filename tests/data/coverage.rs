//! `coverage`.

use serde_json::json;

use crate::fixtures::*;
use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.import(atomic("2024-01-01", &[heron(), creature("Reed Coot", "Flying", &[GENERAL])]));
    sandbox.import(rules("May 1, 2024", &["950.1. Eggs", "950.1a Round.", "950.1b Or oval.", "950.10. Or neither."]));
    sandbox.write("scenarios/passes.ron", scenario(&(citing(GAIN) + r#"rules: ["950.1a"],"#), 23));
    sandbox
}

#[test]
fn only_a_passing_scenario_counts() {
    let sandbox = sandbox();
    sandbox.write("scenarios/fails.ron", scenario(&(citing(ART) + r#"rules: ["950.1b"],"#), 20));
    sandbox.write("scenarios/known.ron", scenario(&(citing(GENERAL) + r#"known_failure: "why","#), 20));
    let expected = json!({
        "rulings": { "total": 3, "covered": 1, "exempt": 0 },
        "rules": { "total": 3, "covered": 1, "exempt": 0 },
        "cards": { "total": 2, "covered": 1, "exempt": 0 },
    });
    assert_eq!(sandbox.json(&["coverage", "--set", "tst"]), expected);
    assert_eq!(sandbox.json(&["coverage", "--rule", "950.1"])["rules"]["total"], 2);
    sandbox.run(&["coverage", "--rule", "950.1", "--min", "50"]).exits(0);
    sandbox.run(&["coverage", "--rule", "950", "--min", "50"]).exits(1).says("33.3% of the rules");
    let ran = sandbox.run(&["coverage", "--set", "TST", "--missing"]).exits(0).says(ART).says("Reed Coot");
    assert!(!ran.said.contains(&id(GAIN)));
}

#[test]
fn a_general_ruling_is_covered_on_every_card_that_has_it() {
    let sandbox = sandbox();
    sandbox.run(&["coverage", "--card", "Reed Coot", "--min", "100"]).exits(1);
    sandbox.write("scenarios/general.ron", scenario(&citing(GENERAL), 23));
    sandbox.run(&["coverage", "--card", "Reed Coot", "--min", "100"]).exits(0);
}

#[test]
fn exemptions_leave_the_total_that_the_minimum_is_of() {
    let sandbox = sandbox();
    let exempt = |ruling, reason| format!(r#"Ruling(card: "Dawn Heron", id: "{}", reason: {reason}),"#, id(ruling));
    let list = exempt(ART, "NotAboutPlay") + &exempt(GAIN, "NothingToObserve") + &exempt("Gone.", "WrongCard");
    sandbox.write("exemptions.ron", format!(r#"[{list} Rule(number: "950.10", reason: OverriddenBy("950.1a"))]"#));
    let report = sandbox.json(&["coverage", "scenarios", "--set", "TST", "--min", "50"]);
    assert_eq!(report["rulings"], json!({ "total": 3, "covered": 1, "exempt": 1 }));
    assert_eq!(report["rules"]["exempt"], 1);
    sandbox.run(&["coverage", "--set", "TST", "--min", "51"]).exits(1).says("is exempt, but there is no such ruling");
    sandbox.write("exemptions.ron", format!("[{}]", exempt(ART, "TooHard")));
    sandbox.run(&["coverage"]).exits(2).says("exemptions.ron:1").says("NotAboutPlay");
}

#[test]
fn a_minimum_cannot_be_met_by_measuring_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&["coverage", "--min", "1"]).exits(2).says("no rulings are imported");
    sandbox.run(&["coverage", "--set", "TST"]).exits(2).says("\"TST\"");
    sandbox.run(&["coverage", "--rule", "950"]).exits(2).says("\"950\"");
}
