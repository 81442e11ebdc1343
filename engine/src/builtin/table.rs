//! Finding lines in a sorted table without reading the others.

/// The lines from the first one that `is_before` does not hold for. It must hold for all those before, and none after.
pub(super) fn lines_from(table: &str, is_before: impl Fn(&str) -> bool) -> std::str::Lines<'_> {
    let (mut low, mut high) = (0, table.len());
    while low < high {
        let middle = table.floor_char_boundary(low.midpoint(high));
        let start = table[..middle].rfind('\n').map_or(0, |end| end + 1);
        let line = table[start..].split_inclusive('\n').next().unwrap_or_default();
        if is_before(line) { low = start + line.len() } else { high = start }
    }
    table[low..].lines()
}

/// A column of a line, from 0. One that is missing is empty.
pub(super) fn column(line: &str, place: usize) -> &str {
    line.split('\t').nth(place).unwrap_or_default()
}

#[test]
fn every_place_in_a_table_is_found() {
    let lines = ["b", "bb", "d\tа very long line, and not in ASCII: ёёёёёёёёёёёёёёёёёёёёёёёёёёёёёё", "f", "f", "я"];
    for length in 0..=lines.len() {
        let lines = &lines[..length];
        for table in [lines.join("\n"), lines.iter().flat_map(|line| [line, "\n"]).collect()] {
            for key in ["", "b", "ba", "bb", "d", "e", "f", "g", "я", "яя"] {
                let found: Vec<_> = lines_from(&table, |line| line.trim_end() < key).collect();
                assert_eq!(found, lines[lines.partition_point(|line| *line < key)..], "{key:?} in {table:?}");
            }
        }
    }
}
