//! `search`, and the built-in suite beside one's own.

use serde_json::json;

use super::fixtures::*;
use crate::project::Project;

const PAIR: &str = "Beside Dawn Heron, the coot’s wings are of no more use.";

fn project() -> Project {
    let project = Project::new();
    let coot = with(creature("Reed Coot", "Flying", &[GENERAL, PAIR]), json!({ "edhrecRank": 9 }));
    let auk = with(creature("Odd Auk", "Zorblat.", &[GENERAL, "Nobody knows."]), json!({ "edhrecRank": 1 }));
    project.import(atomic("2024-01-01", &[heron(), coot, auk]));
    project.import(rules("May 1, 2024", &["950.1. Eggs", "950.1a Eggs are round.", "950.10. Round or not."]));
    project.write("scenarios/life.ron", scenario(&(citing(GAIN) + r#"rules: ["950.1a"],"#), 23));
    project
}

fn ids(project: &Project, arguments: &str) -> Vec<String> {
    let lines = project.run(&format!("search {arguments} --format json")).exits(0).lines();
    lines.iter().map(|line| line["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_kind_is_found_by_all_of_the_words() {
    let project = project();
    assert_eq!(project.json("search \"COOT'S wing?\""), json!({ "kind": "ruling", "id": id(PAIR), "text": PAIR }));
    assert_eq!(ids(&project, "round eggs --in rules"), ["950.1a"]);
    assert_eq!(ids(&project, "bird zorblat"), ["Odd Auk"]);
    let scenario = json!({ "kind": "scenario", "id": "scenarios/life.ron", "text": "The heron gives life" });
    assert_eq!(project.json("search heron gives --in scenarios"), scenario);
    assert!(ids(&project, "zorblat eggs").is_empty());
    project.run("search zorblat eggs").exits(0).says("Nothing has all of that");
    project.run("search ?").exits(2).says("give a word");
}

#[test]
fn an_id_finds_its_owner_and_then_what_cites_it() {
    let project = project();
    assert_eq!(ids(&project, &id(GAIN)), [id(GAIN), "scenarios/life.ron".into()]);
    assert_eq!(ids(&project, "950.1"), ["950.1", "950.1a", "scenarios/life.ron"]);
}

#[test]
fn several_cards_mean_all_of_them() {
    let project = project();
    let mut both = ids(&project, "--card 'reed coot' --card 'dawn heron'");
    both.sort_by_key(|found| *found != id(GENERAL));
    assert_eq!(both, [id(GENERAL), id(PAIR)]);
    assert_eq!(ids(&project, "--card 'Dawn Heron' --in scenarios"), ["scenarios/life.ron"]);
    project.run("search --card 'Dawn Herron'").exits(2).says("did you mean");
}

#[test]
fn a_ruling_stands_under_its_most_played_supported_card() {
    let project = project();
    project.run("search matters blockers --in rulings").exits(0).says("Reed Coot, and 2 other cards");
    let work = |options: &str| {
        let report = project.json(&format!("coverage --set TST --missing {options}"));
        let cards = report["work"].as_array().unwrap().iter();
        json!(cards.map(|it| json!([it["card"], it["supported"], it["rulings"][0]["text"]])).collect::<Vec<_>>())
    };
    let (coot, heron) = (json!(["Reed Coot", true, GENERAL]), json!(["Dawn Heron", true, ART]));
    assert_eq!(work("--playable"), json!([coot, heron]));
    assert_eq!(work(""), json!([coot, heron, ["Odd Auk", false, "Nobody knows."]]));
    project.run("coverage --set TST --missing").exits(0).says("Odd Auk  unsupported").says("| Zorblat.");
    assert!(!project.ok("coverage --set TST --missing --playable").contains("Auk"));
}

#[test]
fn a_built_in_scenario_stays_in_sight_and_goes_by_its_name() {
    let project = project();
    let name = ids(&project, "702.84a --in scenarios").remove(0);
    project.run(&["show", &name]).exits(0).says("Scenario(").says("702.84a");
    project.run(&["run", &name]).exits(0).says("1 passed").says("built-in");
    project.run("run scenarios/gone.ron").exits(2);
    project.run("show scenarios/life.ron").exits(0).says("The heron gives life");
    assert!(ids(&project, "702.84a --scenarios scenarios").is_empty());

    let folder = name.rsplit_once('/').unwrap().0;
    project.run(&["run", folder]).exits(2);
    Project::new().run(&["run", "--list", folder]).exits(0).says(&name).says("built-in folder");

    let alone = Project::new();
    alone.write("scenarios/life.ron", scenario("", 23));
    alone.run("rule 702.84a").exits(0).says(&name);
    alone.run("search unearth").exits(0).says("rulings, rules and card texts were not searched");
}

#[test]
fn coverage_says_which_suite_it_counted() {
    let project = project();
    project.run("coverage --set TST").exits(0).says("Counted 1 scenario in scenarios, and not the built-in suite");
    let both = project.json("coverage --card Murder --with-built-in");
    assert_eq!((&both["suite"]["own"], &both["cards"]["covered"]), (&json!(1), &json!(1)));
    assert_eq!(project.json("coverage --card Murder")["cards"]["covered"], 0);
}
