//! Logs that were recorded once and must open and replay for ever. `golden/record.sh` adds new ones.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The logs that a corrected rule has made diverge: the file, the entry, and the rule's number with what was wrong.
const CORRECTED: &[(&str, u64, &str)] = &[];

fn judgecall(arguments: &[&str]) -> std::process::Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_judgecall"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).env("JUDGECALL_HOME", home.path());
    command.args(arguments).output().unwrap()
}

#[test]
fn old_logs_open_and_replay() {
    let output = String::from_utf8(judgecall(&["replay", ".", "--format", "json"]).stdout).unwrap();
    let reports: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(reports.len() >= 12, "golden logs are missing");
    for report in reports {
        let name = Path::new(report["log"].as_str().unwrap()).file_name().unwrap().to_str().unwrap();
        let expected = match CORRECTED.iter().find(|(log, ..)| *log == name) {
            Some((_, entry, _)) => ("diverged", Some(*entry)),
            None => ("same", None),
        };
        let found = (report["status"].as_str().unwrap(), report["entry"].as_u64());
        assert_eq!(found, expected, "{}", String::from_utf8_lossy(&judgecall(&["replay", name]).stdout));
        let shown = judgecall(&["show", name]);
        assert!(shown.status.success() && shown.stderr.is_empty(), "{name}");
    }
}
