//! What `show --as` and `report --as` tell of hidden cards.

use crate::draft::table;
use crate::project::Project;

/// Alice looks at Bob's Silver Key and exiles it, and then exiles her own Golden Key unseen.
const SCENARIO: &str = include_str!("../golden/scenarios/keys.ron");

fn page(project: &Project, log: &str, player: &str) -> String {
    project.ok(&format!("report {log} --as {player} -o page.html --force"));
    project.read("page.html")
}

/// Which of the two cards the player's page holds.
fn keys_on_page(project: &Project, player: &str) -> Vec<&'static str> {
    let page = page(project, "keys.ronl", player);
    ["Silver Key", "Golden Key"].into_iter().filter(|key| page.contains(key)).collect()
}

/// Which of the two cards each way of showing the log names to the player.
fn keys_told(project: &Project, player: &str) -> [Vec<&'static str>; 4] {
    ["", "-v --format json", "--at 2", "--at 2 --format json"].map(|options| {
        let text = project.ok(&format!("show keys.ronl --as {player} {options}"));
        ["Silver Key", "Golden Key"].into_iter().filter(|key| text.contains(key)).collect()
    })
}

#[test]
fn only_who_looked_at_a_card_sees_it_face_down_in_exile() {
    let project = Project::new();
    project.write("keys.ron", SCENARIO).ok("run keys.ron --no-snapshots --record .");
    assert_eq!(keys_told(&project, "Alice"), [["Silver Key"]; 4]);
    assert_eq!(keys_told(&project, "Bob"), [[""; 0]; 4]);
    assert_eq!(["Alice", "Bob"].map(|player| keys_on_page(&project, player)), [vec!["Silver Key"], vec![]]);
}

#[test]
fn a_log_of_format_1_errs_towards_hiding() {
    let project = Project::new();
    project.write("keys.ronl", include_str!("../golden/keys.ronl"));
    assert!(project.read("keys.ronl").starts_with("Header(format:1,"));
    assert_eq!(keys_told(&project, "Alice"), [vec!["Silver Key"], vec!["Silver Key"], vec![], vec![]]);
    assert_eq!(keys_told(&project, "Bob"), [[""; 0]; 4]);
    assert_eq!(["Alice", "Bob"].map(|player| keys_on_page(&project, player)), [vec!["Silver Key"], vec![]]);
}

#[test]
fn nothing_tells_whether_another_player_could_have_responded() {
    let told = |hidden: &str| {
        let bob = format!(r#"battlefield: ["Glade"], hand: ["{hidden}"]"#);
        let scenario = table(r#"battlefield: ["Glade"], hand: ["Moss Cub"]"#, &bob)
            .actions(r#"Cast(by: "Alice", card: "Moss Cub"), Resolve, AdvanceTo(step: End)"#);
        let project = Project::new();
        project.write("a.ron", scenario.text()).ok("run a.ron --no-snapshots --record .");
        let shown = ["", "--as Alice", "--as Alice -v", "--as Alice -v --format json"]
            .map(|how| project.ok(&format!("show a.ronl {how}")));
        shown.into_iter().chain([page(&project, "a.ronl", "Alice")]).collect::<Vec<_>>()
    };
    let (with_instant, with_land) = (told("Thorn Dart"), told("Prism Field"));
    assert_ne!(with_instant[0].lines().last(), with_land[0].lines().last(), "the logs have different entries");
    assert_eq!(with_instant[1..], with_land[1..]);
}

#[test]
fn the_words_of_an_effect_do_not_name_a_hidden_card() {
    let (project, old) = (Project::new(), "then exile it face down.");
    let scenario = SCENARIO.replace(old, &format!("{old} You may play that card for as long as it remains exiled."));
    project.write("keys.ron", scenario).ok("run keys.ron --no-snapshots --record .");
    project.run("show keys.ronl --as Bob").exits(0).says("Alice may play a hidden card");
    assert_eq!(keys_told(&project, "Bob"), [[""; 0]; 4]);
    assert_eq!(["Alice", "Bob"].map(|player| keys_on_page(&project, player)), [vec!["Silver Key"], vec![]]);
}
