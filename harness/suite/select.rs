//! Choosing which scenarios to run.

use super::Case;
use crate::data::{Catalog, Rule, fold_name};
use crate::scenario::Scenario;

/// A scenario is selected if it meets one value of each option that is given.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Selection")]
pub(crate) struct Selection {
    /// Only scenarios with this text in their path or title, or with this ruling id
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Only scenarios that cite or place this card
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Only scenarios that cite this rule, or one under it
    #[arg(long, value_name = "PREFIX")]
    rule: Vec<String>,
    /// Only scenarios with this tag
    #[arg(long)]
    tag: Vec<String>,
    /// Only scenarios that make up no card, and no token's text
    #[arg(long)]
    real_cards: bool,
    /// Leave out the scenarios that --filter would take for this text, and those with it as a tag
    #[arg(long, value_name = "TEXT")]
    exclude: Vec<String>,
}

fn any_of(wanted: &[String], holds: impl Fn(&str) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(|wanted| holds(wanted))
}

fn contains(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.to_lowercase())
}

impl Selection {
    pub(super) fn takes(&self, case: &Case, scenario: &Scenario, catalog: &Catalog) -> bool {
        let whole_name = |name: &str| {
            let card = catalog.knows(name).then(|| catalog.identify(name).ok()).flatten().map(|identity| identity.card);
            fold_name(card.as_deref().unwrap_or(name)).trim_end_matches("token").trim_end().to_owned()
        };
        let is_found_by = |text: &str| {
            let is_cited = scenario.rulings.iter().any(|(_, id)| id.eq_ignore_ascii_case(text));
            is_cited || contains(&case.path.to_string_lossy(), text) || contains(&scenario.title, text)
        };
        let has_tag = |tag: &str| scenario.tags.iter().any(|other| other.to_lowercase() == tag.to_lowercase());
        any_of(&self.filter, is_found_by)
            && any_of(&self.tag, has_tag)
            && !self.exclude.iter().any(|text| is_found_by(text) || has_tag(text))
            && (!self.real_cards || scenario.has_only_real_cards())
            && any_of(&self.rule, |prefix| {
                scenario.rules.iter().any(|rule| Rule::is_under(&Rule::tidy_number(rule), &Rule::tidy_number(prefix)))
            })
            && any_of(&self.card, |card| scenario.card_names().any(|name| whole_name(name) == whole_name(card)))
    }

    /// Whether a file that does not parse may be one of those wanted, in which case it must not go unreported.
    pub(super) fn may_take(&self, case: &Case, text: &str) -> bool {
        let is_mentioned = |word: &str| contains(text, word) || contains(&case.path.to_string_lossy(), word);
        [&self.filter, &self.card, &self.rule, &self.tag].into_iter().all(|wanted| any_of(wanted, is_mentioned))
            && !self.exclude.iter().any(|text| contains(&case.path.to_string_lossy(), text))
    }
}
