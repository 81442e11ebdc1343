//! Logs that were recorded once and must open and replay for ever. `tests/golden/record.sh` adds new ones.

use std::path::Path;

use crate::project::{Project, Ran};

/// The logs that a corrected rule has made diverge: the file, the entry, and the rule's number with what was wrong.
const CORRECTED: &[(&str, u64, &str)] = &[];

fn judgecall(arguments: &str) -> Ran {
    let golden = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");
    Project::new().command(arguments).current_dir(golden).output().unwrap().into()
}

#[test]
fn old_logs_open_and_replay() {
    let reports = judgecall("replay . --format json").lines();
    assert!(reports.len() >= 12, "golden logs are missing");
    for report in reports {
        let name = Path::new(report["log"].as_str().unwrap()).file_name().unwrap().to_str().unwrap();
        let expected = match CORRECTED.iter().find(|(log, ..)| *log == name) {
            Some((_, entry, _)) => ("diverged", Some(*entry)),
            None => ("same", None),
        };
        let found = (report["status"].as_str().unwrap(), report["entry"].as_u64());
        assert_eq!(found, expected, "{}", judgecall(&format!("replay {name}")).out);
        assert_eq!(judgecall(&format!("show {name}")).exits(0).err, "", "{name}");
    }
}
