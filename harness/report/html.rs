//! Puts the front end and its data into one file.

/// The modules of the front end, each after those that it imports. They become one, so no two may declare one name.
const MODULES: [&str; 12] = [
    include_str!("web/src/dom.js"),
    include_str!("web/src/address.js"),
    include_str!("web/src/timeline.js"),
    include_str!("web/src/card.js"),
    include_str!("web/src/board.js"),
    include_str!("web/src/plot.js"),
    include_str!("web/src/controls.js"),
    include_str!("web/src/viewer.js"),
    include_str!("web/src/coverage.js"),
    include_str!("web/src/scenario.js"),
    include_str!("web/src/results.js"),
    include_str!("web/src/main.js"),
];

const STYLES: [&str; 4] = [
    include_str!("web/style/base.css"),
    include_str!("web/style/viewer.css"),
    include_str!("web/style/card.css"),
    include_str!("web/style/suite.css"),
];

/// The page that shows this JSON.
pub(super) fn page(data: &str) -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");
    // JSON has `<` only in strings, and without it nothing can end the element. The data goes in last, so that nothing
    // in it is taken for a slot.
    let data = data.replace('<', "\\u003c");
    let shell = include_str!("web/page.html").replace("{style}", &STYLES.concat()).replace("{script}", &script);
    shell.replace("{data}", &data)
}

#[cfg(test)]
mod tests {
    #[test]
    fn data_cannot_leave_its_element() {
        let title = "</script><!--<script>{script}{data}";
        let page = super::page(&serde_json::to_string(title).unwrap());
        let data = page.split_once("id=\"data\">").unwrap().1.split_once('<').unwrap().0;
        assert_eq!(serde_json::from_str::<String>(data).unwrap(), title);
    }
}
