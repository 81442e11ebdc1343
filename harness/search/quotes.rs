//! What a scenario has in quotes. Skimming for that is many times faster than parsing it.

/// The strings of a scenario: its title, citations, tags and cards.
pub(super) struct Quotes<'a> {
    /// With its quotation marks and escapes.
    title: &'a str,
    pub all: Vec<&'a str>,
}

impl<'a> Quotes<'a> {
    pub fn of(mut rest: &'a str) -> Self {
        let mut quotes = Self { title: "", all: Vec::new() };
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'/')) {
            let (code, from) = rest.split_at(at);
            let length = match from.as_bytes() {
                [b'/', b'/', ..] => from.find('\n'),
                [b'/', b'*', ..] => from[2..].find("*/").map(|end| end + 4),
                [b'/', ..] => Some(1),
                _ => string_length(from),
            };
            let Some((piece, after)) = length.map(|length| from.split_at(length)) else { break };
            if piece.starts_with('"') {
                quotes.all.push(&piece[1..piece.len() - 1]);
                if quotes.title.is_empty() && code.trim_end_matches([':', ' ', '\n', 'r', '#']).ends_with("title") {
                    quotes.title = piece;
                }
            }
            rest = after;
        }
        quotes
    }

    pub fn title(&self) -> String {
        ron::from_str(self.title).unwrap_or_else(|_| self.title.trim_matches('"').to_owned())
    }
}

/// The bytes of the string that this starts with, its quotation marks included.
fn string_length(text: &str) -> Option<usize> {
    let mut escaped = false;
    let mut ends = |byte| {
        let is_plain = !std::mem::take(&mut escaped);
        escaped = is_plain && byte == b'\\';
        is_plain && byte == b'"'
    };
    text.bytes().skip(1).position(&mut ends).map(|inside| inside + 2)
}

#[test]
fn comments_and_escapes_do_not_upset_it() {
    let quotes = Quotes::of(r#"Scenario(/* " */ tags: ["a\\"], title : "A \"b\" // c", x: "+1/+1", y: "open"#);
    assert_eq!(quotes.title(), r#"A "b" // c"#);
    assert_eq!(quotes.all, [r"a\\", r#"A \"b\" // c"#, "+1/+1"]);
    assert_eq!(Quotes::of("// a \" b\n\"c\"").all, ["c"]);
}
