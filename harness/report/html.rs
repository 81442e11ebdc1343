//! Puts the front end and its data into one file.

use std::io::{self, BufWriter, Write};

use super::Page;

/// The modules of the front end, each after those that it imports. They become one, so no two may declare one name.
const MODULES: &[&str] = &[
    include_str!("web/src/dom.js"),
    include_str!("web/src/address.js"),
    include_str!("web/src/pack.js"),
    include_str!("web/src/search.js"),
    include_str!("web/src/timeline.js"),
    include_str!("web/src/card.js"),
    include_str!("web/src/piles.js"),
    include_str!("web/src/board.js"),
    include_str!("web/src/arrows.js"),
    include_str!("web/src/events.js"),
    include_str!("web/src/plot.js"),
    include_str!("web/src/verdicts.js"),
    include_str!("web/src/course.js"),
    include_str!("web/src/controls.js"),
    include_str!("web/src/viewer.js"),
    include_str!("web/src/list.js"),
    include_str!("web/src/coverage.js"),
    include_str!("web/src/scenario.js"),
    include_str!("web/src/results.js"),
    include_str!("web/src/scoreboard.js"),
    include_str!("web/src/main.js"),
];

const STYLES: &[&str] = &[
    include_str!("web/style/base.css"),
    include_str!("web/style/card.css"),
    include_str!("web/style/viewer.css"),
    include_str!("web/style/suite.css"),
    include_str!("web/style/scoreboard.css"),
];

impl Page<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
        let script = lines.collect::<Vec<_>>().join("\n");
        let (head, tail) = include_str!("web/page.html").split_once("{data}").expect("the page has a slot for data");
        out.write_all(head.replace("{style}", &STYLES.concat()).replace("{script}", &script).as_bytes())?;
        let mut data = BufWriter::new(Escaping(out));
        serde_json::to_writer(&mut data as &mut dyn Write, self)?;
        data.into_inner()?.0.write_all(tail.as_bytes())
    }
}

/// JSON has `<` only in strings, and without it nothing can end the element that it stands in.
struct Escaping<'a>(&'a mut dyn Write);

impl Write for Escaping<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        self.0.write_all(&json.split(|byte| *byte == b'<').collect::<Vec<_>>().join(&b"\\u003c"[..]))?;
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_cannot_leave_its_element() {
        let (title, mut data) = ("</script><!--<script>", Vec::new());
        serde_json::to_writer(Escaping(&mut data), title).unwrap();
        assert!(!data.contains(&b'<'));
        assert_eq!(serde_json::from_slice::<String>(&data).unwrap(), title);
    }
}
