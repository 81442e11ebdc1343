//! `Suite::test` under a user's own insta settings. It needs a `main`, since that reads the command line.

use std::fs;
use std::process::{Command, ExitCode};

const SCENARIO: &str = r#"Scenario(
    title: "Ten poison counters lose the game",
    setup: (players: [(name: "Alice", poison: 10), (name: "Bob")]),
    expect: [Player("Alice", (lost: true))],
)"#;

fn main() -> ExitCode {
    if std::env::var_os("AS_USER").is_some() {
        let mut settings = insta::Settings::clone_current();
        settings.set_description("the user's description");
        return settings.bind(|| judgecall::Suite::new("scenarios").test());
    }
    let test = libtest_mimic::Trial::test("a_users_settings_hold", || {
        let package = tempfile::tempdir()?;
        let files = [
            ("Cargo.toml", ""),
            (".config/insta.yaml", "behavior:\n  update: always\n"),
            ("scenarios/poison.ron", SCENARIO),
            ("snapshots/poison.snap.new", "stale"),
        ];
        for (name, text) in files {
            let path = package.path().join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, text)?;
        }
        let mut user = Command::new(std::env::current_exe()?);
        user.current_dir(&package).env("AS_USER", "1").env("CARGO_MANIFEST_DIR", package.path());
        let ran = user.env_remove("INSTA_UPDATE").env_remove("INSTA_WORKSPACE_ROOT").output()?;
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
        assert!(fs::read_to_string(package.path().join("snapshots/poison.snap"))?.contains("the user's description"));
        assert!(!package.path().join("snapshots/poison.snap.new").exists());
        Ok(())
    });
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), vec![test]).exit_code()
}
