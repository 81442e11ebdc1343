//! Telling a loop briefly. How long the engine lets one run is no part of the rules.

/// How often a block of lines must repeat to be told as a loop, and the most lines that it may have.
const LOOP_REPEATS: usize = 20;
const LONGEST_LOOP: usize = 64;

/// How often it must repeat if a number in it changes, such as a life total. A drain from a usual total is told in full.
const REPEATS_WITH_TOTALS: usize = 50;

const AND_SO_ON: &str = "  (and so on)";

/// The number of lines in one round of the loop that these begin with, and in all of it.
fn loop_at<Line: PartialEq>(lines: &[Line], repeats: usize) -> Option<(usize, usize)> {
    let run = |period: usize| period + lines.iter().zip(&lines[period..]).take_while(|(a, b)| a == b).count();
    let mut runs = (2..=LONGEST_LOOP.min(lines.len() / repeats)).map(|period| (period, run(period)));
    runs.find(|(period, length)| *length >= period * repeats)
}

/// The lines with each loop told once. One in which numbers change is told by its first and last rounds.
pub(super) fn without_loops(lines: Vec<String>) -> Vec<String> {
    if lines.len() < 2 * LOOP_REPEATS {
        return lines;
    }
    let shape = |line: &String| line.replace(|c: char| c == '-' || c.is_ascii_digit(), "");
    let shapes: Vec<_> = lines.iter().map(shape).collect();
    let (mut told, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let exact = loop_at(&lines[at..], LOOP_REPEATS);
        let running = || loop_at(&shapes[at..], REPEATS_WITH_TOTALS).map(|(period, length)| (period, length - period));
        let found = exact.or_else(running);
        let (period, passed) = found.unwrap_or((1, 1));
        told.extend_from_slice(&lines[at..at + period]);
        told.extend(found.map(|_| AND_SO_ON.to_owned()));
        at += passed;
    }
    told
}

#[cfg(test)]
mod tests {
    use super::{AND_SO_ON, without_loops};

    #[test]
    fn only_a_long_repetition_is_folded() {
        let story = |repeats| format!("x{}ay", "abc".repeat(repeats)).chars().map(String::from).collect::<Vec<_>>();
        assert_eq!(without_loops(story(20)), ["x", "a", "b", "c", AND_SO_ON, "y"]);
        assert_eq!(without_loops(story(19)), story(19));
    }

    #[test]
    fn a_long_drain_keeps_its_first_and_last_totals() {
        let round = |total: i32| vec!["Leech triggers".to_owned(), format!("Bob loses 1 life, to {total}")];
        let drain = |rounds: i32| (0..rounds).flat_map(|lost| round(20 - lost)).collect::<Vec<_>>();
        assert_eq!(without_loops(drain(50)), [round(20), vec![AND_SO_ON.to_owned()], round(-29)].concat());
        assert_eq!(without_loops(drain(49)), drain(49));
    }
}
