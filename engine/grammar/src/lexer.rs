//! Splits a line of rules text into words and punctuation.

/// A word, a punctuation mark or a run of symbols such as `{2}{G}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// In lower case. Quotation marks are `“` and `”`, and the ending of a possessive is `'s`.
    pub word: String,
    /// As written.
    pub written: String,
    /// Whether white space comes before it.
    pub spaced: bool,
}

impl Token {
    /// A token with no space before it.
    fn joined(written: &str) -> Self {
        Self { word: written.to_lowercase(), written: written.to_owned(), spaced: false }
    }

    pub fn is_capitalized(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }
}

/// Puts the characters that people type in several ways into one form.
pub fn normalize(line: &str) -> String {
    let plain = line.chars().map(|c| match c {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '−' | '‑' => '-',
        '–' => '—',
        c if c.is_whitespace() => ' ',
        c => c,
    });
    let line =
        plain.collect::<String>().replace("--", "—").replace(" - ", " — ").replace("}-", "}—").replace("-{", "—{");
    let line = line.trim();
    match (line.strip_prefix("* ").or_else(|| line.strip_prefix("— ")).or_else(|| line.strip_prefix("- ")), line) {
        (Some(mode), _) => format!("• {mode}"),
        (None, line) => line.strip_suffix(" -").map_or_else(|| line.to_owned(), |head| format!("{head} —")),
    }
}

pub fn lex(line: &str) -> Vec<Token> {
    let line = normalize(line);
    let mut tokens: Vec<Token> = Vec::new();
    let mut inner_quote = false;
    let mut rest = line.as_str();
    loop {
        let spaced = rest.starts_with(' ');
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return tokens };
        let opens = spaced || tokens.last().is_none_or(|last| last.word == "“");
        let possessive = rest.strip_prefix("'s").is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        let mut length = first.len_utf8();
        match first {
            '\'' if possessive && !opens => {
                length = 2;
                tokens.push(Token::joined("'s"));
            }
            '"' | '\'' if opens => {
                inner_quote |= first == '\'';
                tokens.push(Token { spaced, ..Token::joined("“") });
            }
            '\'' if !inner_quote => tokens.push(Token { word: "'s".into(), ..Token::joined("'") }),
            '"' | '\'' => {
                inner_quote = false;
                // The period or comma before a closing quotation mark belongs to the sentence around it.
                let mark = tokens.pop_if(|last| last.word == "." || last.word == ",");
                tokens.push(Token::joined("”"));
                tokens.extend(mark);
            }
            _ => {
                length = if first == '{' { symbols_length(rest) } else { word_length(rest) }.max(length);
                tokens.push(Token { spaced, ..Token::joined(&rest[..length]) });
            }
        }
        rest = &rest[length..];
    }
}

fn symbols_length(text: &str) -> usize {
    let mut length = 0;
    while text[length..].starts_with('{') {
        let Some(end) = text[length..].find('}') else { break };
        length += end + 1;
    }
    length
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '\'' => {
            let after = &text[at + 1..];
            let letters = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
            letters == 0 || &after[..letters] == "s"
        }
        ',' => !(text[..at].ends_with(|c: char| c.is_ascii_digit()) && text[at + 1..].starts_with("000")),
        _ => " .:;\"—•[]{".contains(c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The text that the tokens were read from.
pub fn written(tokens: &[Token]) -> String {
    let pieces = tokens.iter().flat_map(|token| [if token.spaced { " " } else { "" }, &token.written]);
    pieces.collect::<String>().trim_start().to_owned()
}
