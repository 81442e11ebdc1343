//! `coverage`.

use serde_json::json;

use super::fixtures::*;
use crate::project::Project;

fn project() -> Project {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[heron(), creature("Reed Coot", "Flying", &[GENERAL])]));
    project.import(rules("May 1, 2024", &["950.1. Eggs", "950.1a Round.", "950.1b Or oval.", "950.10. Or neither."]));
    project.write("scenarios/passes.ron", scenario(&(citing(GAIN) + r#"rules: ["950.1a"],"#), 23));
    project
}

#[test]
fn only_a_passing_scenario_counts() {
    let project = project();
    project.write("scenarios/fails.ron", scenario(&(citing(ART) + r#"rules: ["950.1b"],"#), 20));
    project.write("scenarios/known.ron", scenario(&(citing(GENERAL) + r#"known_failure: "why","#), 20));
    let expected = json!({
        "suite": { "paths": ["scenarios"], "own": 3, "built_in": 0 },
        "rulings": { "total": 3, "covered": 1, "exempt": 0 },
        "rules": { "total": 3, "covered": 1, "exempt": 0 },
        "cards": { "total": 2, "covered": 1, "exempt": 0 },
    });
    assert_eq!(project.json(&["coverage", "--set", "tst"]), expected);
    assert_eq!(project.json(&["coverage", "--rule", "950.1"])["rules"]["total"], 2);
    project.run(&["coverage", "--rule", "950.1", "--min", "50"]).exits(0);
    project.run(&["coverage", "--rule", "950", "--min", "50"]).exits(1).says("33.3% of the rules");
    let ran = project.run(&["coverage", "--set", "TST", "--missing"]).exits(0).says(ART).says("Reed Coot");
    assert!(!ran.said.contains(&id(GAIN)));
}

#[test]
fn a_general_ruling_is_covered_on_every_card_that_has_it() {
    let project = project();
    project.run(&["coverage", "--card", "Reed Coot", "--min", "100"]).exits(1);
    project.write("scenarios/general.ron", scenario(&citing(GENERAL), 23));
    project.run(&["coverage", "--card", "Reed Coot", "--min", "100"]).exits(0);
}

#[test]
fn exemptions_leave_the_total_that_the_minimum_is_of() {
    let project = project();
    let exempt = |ruling, reason| format!(r#"Ruling(card: "Dawn Heron", id: "{}", reason: {reason}),"#, id(ruling));
    let list = exempt(ART, "NotAboutPlay") + &exempt(GAIN, "NothingToObserve") + &exempt("Gone.", "WrongCard");
    project.write("exemptions.ron", format!(r#"[{list} Rule(number: "950.10", reason: OverriddenBy("950.1a"))]"#));
    let report = project.json(&["coverage", "scenarios", "--set", "TST", "--min", "50"]);
    assert_eq!(report["rulings"], json!({ "total": 3, "covered": 1, "exempt": 1 }));
    assert_eq!(report["rules"]["exempt"], 1);
    project.run(&["coverage", "--set", "TST", "--min", "51"]).exits(1).says("is exempt, but there is no such ruling");
    project.write("exemptions.ron", format!("[{}]", exempt(ART, "TooHard")));
    project.run(&["coverage"]).exits(2).says("exemptions.ron:1").says("NotAboutPlay");
}

#[test]
fn a_minimum_cannot_be_met_by_measuring_nothing() {
    let project = Project::new();
    project.run(&["coverage", "--min", "1"]).exits(2).says("no rulings are imported");
    project.run(&["coverage", "--set", "TST"]).exits(2).says("\"TST\"");
    project.run(&["coverage", "--rule", "950"]).exits(2).says("\"950\"");
}

#[test]
fn a_subset_is_not_taken_for_the_whole_of_a_set() {
    let whole = project();
    whole.run("data subset scenarios -o cards.json").exits(0);
    let project = Project::new();
    project.write("cards.json", whole.read("cards.json"));
    project.write("scenarios/passes.ron", whole.read("scenarios/passes.ron"));
    project.run("coverage --data cards.json --set TST --min 10").exits(2).says("only a part of the set TST");
    project.run("coverage --data cards.json --set TST").exits(0).says("unknown").says("only a part of the set TST");
    project.run("coverage --data cards.json --min 10").exits(2).says("only some of the cards");
    project.run("data import cards.json").exits(0);
    project.run("coverage --set TST --min 10").exits(2).says("only a part of the set TST");
    project.run("coverage --card 'Dawn Heron' --min 10").exits(0);
    project.run("coverage --card 'Grizzly Bears' --min 10").exits(2).says("which rulings Grizzly Bears has");
}

#[test]
fn the_file_of_a_set_holds_that_set_and_not_those_that_reprint_its_cards() {
    let project = Project::new();
    let cards = [with(heron(), json!({ "printings": ["TST", "TS2"] }))];
    project.import(json!({ "meta": { "date": "2024-01-01" }, "data": { "cards": cards, "code": "TST" } }));
    project.write("scenarios/passes.ron", scenario(&citing(GAIN), 23));
    project.run("coverage --set TST --min 10").exits(0);
    project.run("coverage --set TST --set ts2 --min 10").exits(2).says("only a part of the set TS2");
}

#[test]
fn a_small_file_with_real_cards_is_not_the_whole_pool() {
    let project = project();
    project.run("coverage --set TST --min 10").exits(0);
    project.import(atomic("2024-01-01", &[creature("Grizzly Bears", "", &[GENERAL])]));
    project.run("coverage --set TST --min 10").exits(2).says("only a part of the set TST");
}

#[test]
fn cards_whose_rulings_were_left_out_are_not_taken_to_have_none() {
    let project = project();
    project.import(json!([printing("Mud Rail", "")]));
    project.run("coverage --set SCR --min 10").exits(2).says("no ruling for the set SCR");
    project.run("coverage --min 10").exits(2).says("which rulings Mud Rail has");
}
