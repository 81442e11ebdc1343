//! Keeping users' text from acting on a terminal.

use std::borrow::Cow;

/// The text on one line, with control characters spelt out as escapes. Tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, &['\t'])
}

/// [`printable`] for text whose line breaks are ours.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    escaped(text, &['\t', '\n'])
}

fn escaped<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') || kept.contains(&byte.into())) {
        return text.into();
    }
    let acts = |c: char| {
        let breaks_or_reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        breaks_or_reorders || (c.is_control() && !kept.contains(&c))
    };
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_what_would_act_on_a_terminal() {
        assert_eq!(super::printable("é\x1b[2J\r\u{202e}\n"), "é\\u{1b}[2J\\r\\u{202e}\\n");
        assert_eq!(super::printable_lines("a\u{2028}\n"), "a\\u{2028}\n");
    }
}
