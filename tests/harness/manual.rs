//! Runs the commands and scenarios of the README and the tutorial, in order, in an empty folder.
//!
//! In a `sh` block every line is a command. In a `console` block a command starts with `$ `, and the lines after it
//! must be in its output, in that order, with `…` standing for any text. Only calls of judgecall are run. A `ron` block
//! that is a whole scenario is run too. A comment just above a block may hold, with `, ` between them:
//!
//! - `exit N`: what its commands or its scenario must exit with, if not 0;
//! - `file PATH`: the block is saved there for later commands, and not run;
//! - `data`: it needs imported data, as a block with `data import` does without saying so;
//! - `types TEXT`: its commands get that line on standard input;
//! - `skip`: it needs a person.

use std::path::Path;

use crate::project::Project;

const README: &str = "README.md";
const TUTORIAL: &str = "docs/authoring.md";

#[test]
fn the_readme_works() {
    follow(README, None);
}

#[test]
fn the_tutorial_works() {
    follow(TUTORIAL, None);
}

#[test]
#[ignore = "needs AtomicCards.json.gz and MagicCompRules.txt in the folder that JUDGECALL_DOWNLOADS names"]
fn both_work_with_downloaded_data() {
    let downloads = std::env::var_os("JUDGECALL_DOWNLOADS").expect("JUDGECALL_DOWNLOADS is not set");
    follow(README, Some(downloads.as_ref()));
    follow(TUTORIAL, Some(downloads.as_ref()));
}

fn follow(page: &str, downloads: Option<&Path>) {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap().replace("\r\n", "\n");
    let project = Project::new();
    for file in downloads.iter().flat_map(|folder| folder.read_dir().unwrap()).map(Result::unwrap) {
        std::fs::copy(file.path(), project.path(file.file_name().to_str().unwrap())).unwrap();
    }
    let (pieces, mut commands_run): (Vec<_>, _) = (text.split("\n```").collect(), 0);
    for pair in pieces.chunks_exact(2) {
        let comment = pair[0].trim_end().rsplit_once("<!-- ").and_then(|(_, comment)| comment.strip_suffix(" -->"));
        let option = |name| comment?.split(", ").find_map(|option| option.strip_prefix(name)).map(str::trim);
        let (language, block) = pair[1].split_once('\n').unwrap_or_default();
        let exit = option("exit").map_or(0, |code| code.parse().unwrap());
        if option("skip").is_some() || (option("data").is_some() && downloads.is_none()) {
            continue;
        } else if let Some(path) = option("file") {
            project.write(path, block);
        } else if language == "ron" && block.starts_with("Scenario(") {
            project.write("shown.ron", block).run(&["run", "shown.ron"]).exits(exit);
        }
        for (command, shown) in commands(language, block) {
            let Some(arguments) = arguments(command) else { continue };
            if downloads.is_none() && command.contains("data import") {
                break;
            }
            let ran = project.run_typing(&arguments, option("types").unwrap_or_default());
            assert_eq!(ran.code, exit, "{page}: {command}\n{}", ran.said);
            let mut rest = ran.said.as_str();
            for piece in shown.lines().flat_map(|line| line.split('…')).map(str::trim) {
                let found = rest.split_once(piece);
                rest = found.unwrap_or_else(|| panic!("{page}: {command} does not print {piece:?}:\n{}", ran.said)).1;
            }
            commands_run += 1;
        }
    }
    assert!(commands_run > 0, "{page} shows no command");
}

/// Each command of a block, and the output shown under it.
fn commands<'a>(language: &str, block: &'a str) -> Vec<(&'a str, &'a str)> {
    match language {
        "sh" | "bash" | "shell" => block.lines().map(|line| (line, "")).collect(),
        "console" => {
            let calls = block.strip_prefix("$ ").expect("a console block starts with a command").split("\n$ ");
            calls.map(|call| call.split_once('\n').unwrap_or((call, ""))).collect()
        }
        _ => Vec::new(),
    }
}

/// The arguments of a call of judgecall, installed or through `cargo run`.
fn arguments(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(command).unwrap();
    let before = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["judgecall", ..] => 0,
        ["cargo", "run", ..] => words.iter().position(|word| word == "--")?,
        _ => return None,
    };
    Some(words[before + 1..].to_vec())
}
