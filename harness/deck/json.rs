//! MTGJSON's deck files.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Entry, Problem, Section, parse_count};

/// The file, or the deck within it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"), expecting = "an MTGJSON deck")]
struct Deck<'a> {
    data: Option<Box<Self>>,
    main_board: Board<'a>,
    side_board: Board<'a>,
    commander: Board<'a>,
    planes: Board<'a>,
    schemes: Board<'a>,
}

type Board<'a> = Option<Vec<&'a RawValue>>;

#[derive(Deserialize)]
#[serde(expecting = "a card with a name and a count")]
struct Card {
    name: String,
    count: serde_json::Value,
    side: Option<String>,
}

pub(super) fn read(text: &str) -> Result<Vec<Entry>, Problem> {
    let problem = |error: serde_json::Error, first_line: usize| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Problem::at(first_line + error.line().saturating_sub(1), error.to_string().trim_end_matches(&place))
    };
    let mut file: Deck = serde_json::from_str(text).map_err(|error| problem(error, 1))?;
    let deck = file.data.take().map_or(file, |deck| *deck);
    if deck.main_board.is_none() {
        return Err(Problem::at(1, "this JSON has no `mainBoard`, so it is no MTGJSON deck: export the deck as text"));
    }
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let boards = [
        (deck.commander, Section::Commander),
        (deck.main_board, Section::Main),
        (deck.side_board, Section::Sideboard),
        (deck.planes, Section::LeftOut),
        (deck.schemes, Section::LeftOut),
    ];
    let mut entries = Vec::new();
    for (board, section) in boards {
        let mut fronts = std::collections::HashSet::new();
        for raw in board.into_iter().flatten() {
            let offset = raw.get().as_ptr() as usize - text.as_ptr() as usize;
            let line = 1 + line_starts.partition_point(|&at| at < offset);
            let card: Card = serde_json::from_str(raw.get()).map_err(|error| problem(error, line))?;
            // A card with several faces may be listed once for each.
            if card.side.as_deref().is_some_and(|side| side != "a") && fronts.contains(&card.name) {
                continue;
            }
            let count =
                parse_count(card.count.to_string().trim_matches('"')).map_err(|cause| Problem::at(line, cause))?;
            entries.push(Entry::new(count, &card.name, section, line));
            fronts.extend(card.side.filter(|side| side == "a").map(|_| card.name));
        }
    }
    Ok(entries)
}
