//! The options by which `record` and `simulate` get their decks.

use std::path::PathBuf;

use crate::data::Catalog;
use crate::deck::{self, Unplayable};
use crate::error::Result;
use crate::simulate::{Decks, Sweep};

#[derive(clap::Args)]
pub(super) struct DeckArgs {
    /// Two to six deck files or built-in decks (unearth, powerstones, ascend, meld), in turn order
    #[arg(value_name = "DECK", required_unless_present = "random_decks", conflicts_with = "random_decks")]
    pub decks: Vec<PathBuf>,
    /// Play with blanks in place of the cards that are not supported
    #[arg(long, conflicts_with = "random_decks")]
    stand_in: bool,
    /// Draw the decks of each game from the supported cards, by its seed
    #[arg(long)]
    pub random_decks: bool,
    /// Draw only from this set (repeatable)
    #[arg(long, value_name = "CODE", conflicts_with = "decks")]
    pub set: Vec<String>,
    /// How many random decks play in each game
    #[arg(long, value_name = "N", default_value_t = 2, conflicts_with = "decks", value_parser = clap::value_parser!(u8).range(2..=6))]
    seats: u8,
}

impl DeckArgs {
    pub fn load(&self, catalog: &Catalog) -> Result<Decks> {
        Ok(if self.random_decks {
            Decks::Random(Sweep::new(catalog, &self.set)?)
        } else {
            Decks::Fixed(deck::load(&self.decks, catalog, Unplayable::stood_in_for_if(self.stand_in))?)
        })
    }

    pub fn seats(&self) -> usize {
        if self.random_decks { self.seats.into() } else { self.decks.len() }
    }
}
