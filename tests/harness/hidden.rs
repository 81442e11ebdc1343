//! What `show --as` tells of cards that are face down in exile.

use crate::project::Project;

/// Alice looks at Bob's Silver Key and exiles it, and then exiles her own Golden Key unseen.
const SCENARIO: &str = include_str!("../golden/scenarios/keys.ron");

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
}

#[test]
fn a_log_of_format_1_errs_towards_hiding() {
    let project = Project::new();
    project.write("keys.ronl", include_str!("../golden/keys.ronl"));
    assert!(project.read("keys.ronl").starts_with("Header(format:1,"));
    assert_eq!(keys_told(&project, "Alice"), [vec!["Silver Key"], vec!["Silver Key"], vec![], vec![]]);
    assert_eq!(keys_told(&project, "Bob"), [[""; 0]; 4]);
}
