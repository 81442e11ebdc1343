//! How our engine judges each turn of a game from Arena.

use serde_json::{Value, json};

use super::Game;
use crate::judging::{self, Judged, Verdict};

/// A page for one player gets no reasons, which can name hidden cards, and no entries.
pub(super) fn of(game: &Game) -> Vec<Value> {
    let told = |Judged { turn, verdict, .. }| {
        let (verdict, reason, entry) = match verdict {
            Verdict::Agrees => ("agrees", None, None),
            Verdict::Differs { entry, how } => ("differs", Some(how), Some(entry)),
            Verdict::NotJudged { why } => ("not_judged", Some(why), None),
        };
        let (reason, entry) = if game.viewer.is_some() { (None, None) } else { (reason, entry) };
        json!({"turn": turn, "verdict": verdict, "reason": reason, "entry": entry})
    };
    judging::verdicts(game.log, game.catalog).into_iter().map(told).collect()
}
