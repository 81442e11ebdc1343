//! Laying out RON the way that a person would.

use judgecall_engine::{Counter, ObjectView};

/// How long a line of a scenario may be.
pub(crate) const WIDTH: usize = 120;

/// A RON string.
pub(crate) fn quoted(text: &str) -> String {
    ron::to_string(text).expect("a string is plain data").replace("\\'", "'")
}

/// The items, where each run of equal cards is one `"3x Name"`.
pub(crate) fn counted(items: &[String]) -> Vec<String> {
    let fold = |run: &[String]| match run[0].split_once('"') {
        Some((field @ ("" | "(card: " | "(token: "), name)) if run.len() > 1 && !name.starts_with('@') => {
            vec![format!("{field}\"{}x {name}", run.len())]
        }
        _ => run.to_vec(),
    };
    items.chunk_by(|a, b| a == b).flat_map(fold).collect()
}

/// `[a, b]` on one line.
pub(super) fn list(items: &[String]) -> String {
    format!("[{}]", items.join(", "))
}

/// A line that holds a list between `before` and `after`. If it is too long, the items fill indented lines instead.
pub(crate) fn wrapped(indent: usize, before: &str, items: &[String], after: &str) -> String {
    let margin = " ".repeat(indent);
    let line = format!("{margin}{before}{}{after}\n", list(items));
    if line.len() <= WIDTH {
        return line;
    }
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() + 2 <= WIDTH) {
            Some(line) => line.extend([" ", item, ","]),
            None => lines.push(format!("{margin}    {item},")),
        }
    }
    format!("{margin}{before}[\n{}\n{margin}]{after}\n", lines.join("\n"))
}

/// `{"+1/+1": 2}`.
pub(super) fn counters(counters: impl IntoIterator<Item = (Counter, u32)>) -> String {
    let kinds: Vec<_> = counters.into_iter().map(|(kind, n)| format!("{}: {n}", quoted(&kind.to_string()))).collect();
    format!("{{{}}}", kinds.join(", "))
}

/// What a list of cards calls the object: the name of the card's first face.
pub(super) fn card_name(object: &ObjectView) -> &str {
    first_face(object.card.as_deref().unwrap_or(&object.name))
}

pub(super) fn first_face(name: &str) -> &str {
    name.split(" // ").next().unwrap_or(name)
}
