//! Telling a loop briefly. How long the engine lets one run is no part of the rules.

/// How often a block of lines must repeat to be told as a loop, and the most lines that it may have.
const LOOP_REPEATS: usize = 20;
const LONGEST_LOOP: usize = 64;

/// How often it must repeat if a life total in it changes. A drain from a usual total is told in full.
const REPEATS_WITH_TOTALS: usize = 50;

const AND_SO_ON: &str = "(and so on)";

/// The number of lines in one round of the loop that these begin with, and in all of it.
fn loop_at<Line: PartialEq>(lines: &[Line], repeats: usize) -> Option<(usize, usize)> {
    let run = |period: usize| period + lines.iter().zip(&lines[period..]).take_while(|(a, b)| a == b).count();
    let mut runs = (2..=LONGEST_LOOP.min(lines.len() / repeats)).map(|period| (period, run(period)));
    runs.find(|(period, length)| *length >= period * repeats)
}

/// The lines with each loop told once.
pub(super) fn without_loops(mut rest: &[String]) -> Vec<String> {
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let found = loop_at(rest, LOOP_REPEATS);
        let (period, length) = found.unwrap_or((1, 1));
        lines.extend_from_slice(&rest[..period]);
        lines.extend(found.map(|_| AND_SO_ON.to_owned()));
        rest = &rest[length..];
    }
    lines
}

/// The words before a line's life total and, if it has one, those after it.
fn around_total(line: &str) -> (&str, Option<&str>) {
    line.split_once(" life, to ").map_or((line, None), |(before, total)| {
        (before, Some(total.trim_start_matches(|c: char| c == '-' || c.is_ascii_digit())))
    })
}

/// A transcript in which each long loop that changes a life total is told by its first and last rounds.
pub fn without_running_totals(transcript: &str) -> String {
    let lines: Vec<_> = transcript.split_inclusive('\n').collect();
    let shapes: Vec<_> = lines.iter().map(|line| around_total(line)).collect();
    let (mut text, mut at) = (String::with_capacity(transcript.len()), 0);
    while at < lines.len() {
        let has_total = |&(period, _): &(usize, usize)| shapes[at..at + period].iter().any(|(_, rest)| rest.is_some());
        if let Some((period, length)) = loop_at(&shapes[at..], REPEATS_WITH_TOTALS).filter(has_total) {
            text.extend(lines[at..at + period].iter().copied().chain(["  ", AND_SO_ON, "\n"]));
            at += length - period;
        }
        text += lines[at];
        at += 1;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{without_loops, without_running_totals};

    #[test]
    fn only_a_long_repetition_is_folded() {
        let story = |repeats| format!("x{}ay", "abc".repeat(repeats)).chars().map(String::from).collect::<Vec<_>>();
        assert_eq!(without_loops(&story(20)), ["x", "a", "b", "c", "(and so on)", "y"]);
        assert_eq!(without_loops(&story(19)), story(19));
    }

    #[test]
    fn a_long_drain_keeps_its_first_and_last_totals() {
        let round = |total: i32| format!("  Leech triggers\n  Bob loses 1 life, to {total} [Leech]\n");
        let drain = |rounds: i32| (0..rounds).map(|lost| round(20 - lost)).collect::<String>();
        assert_eq!(without_running_totals(&drain(50)), format!("{}  (and so on)\n{}", round(20), round(-29)));
        assert_eq!(without_running_totals(&drain(49)), drain(49));
        let table = "  Forest\n".repeat(200);
        assert_eq!(without_running_totals(&table), table);
    }
}
