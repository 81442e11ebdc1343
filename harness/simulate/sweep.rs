//! Random decks, which bring cards together that no deck builder would.

use judgecall_engine::{Card, Color, Colors, Deck, Random, Type, Word};
use rayon::prelude::*;

use crate::data::{Catalog, Entry, in_sets};
use crate::deck::PLAYERS;
use crate::error::{Error, Result};

/// A game of a sweep is given up with more permanents than this. Random players never end a doubling of tokens, and
/// one such game would take longer than all the others together.
pub(crate) const CROWD_LIMIT: usize = 500;

const SIZE: usize = 60;
const SPELLS: usize = 36;
const NONBASIC_LANDS: usize = 4;
/// The copies of the card that a deck is built around. It has two of each other spell.
const FEATURED: usize = 4;
/// The game has stream 0, and its players the next few.
const STREAM: u64 = 1 << 32;

/// The cards that decks are drawn from.
pub(crate) struct Sweep {
    /// In the order of their names.
    cards: Vec<Card>,
    /// For each set of colors, as bits: the spells and the lands whose color identity is within it.
    within: Vec<(Vec<Card>, Vec<Card>)>,
    /// In the order of the colors.
    basics: Vec<Card>,
}

fn bits(colors: Colors) -> usize {
    colors.iter().map(|color| 1 << color.index()).sum()
}

impl Sweep {
    /// Every supported card of these sets or, with no set, of the whole catalog.
    pub fn new(catalog: &Catalog, sets: &[String]) -> Result<Self> {
        let entries = in_sets(catalog.entries()?, sets)?;
        let cards: Vec<Card> = entries.into_par_iter().filter_map(Entry::into_card).collect();
        let basics = ["Plains", "Island", "Swamp", "Mountain", "Forest"].map(|name| catalog.card(name));
        if cards.is_empty() {
            return Err(Error::new("there is no supported card to draw decks from"));
        }
        let is_spell = |card: &Card| card.faces().next().is_some_and(|front| !front.types.contains(Type::Land));
        let mut within = vec![(Vec::new(), Vec::new()); 1 << Color::COUNT];
        for card in &cards {
            let (needed, is_spell) = (bits(card.color_identity()), is_spell(card));
            for (_, (spells, lands)) in within.iter_mut().enumerate().filter(|(colors, _)| needed & !colors == 0) {
                if is_spell { spells } else { lands }.push(*card);
            }
        }
        Ok(Self { cards, within, basics: basics.into_iter().collect::<Result<_, _>>()? })
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The decks for the game with this seed.
    pub(super) fn draw(&self, seats: usize, seed: u64) -> Vec<Deck> {
        let mut random = Random::new(seed, STREAM);
        PLAYERS.iter().take(seats).map(|player| Deck::new(*player, self.deck(&mut random))).collect()
    }

    /// One card is picked from them all, so that each has the same chance however many colors it needs.
    fn deck(&self, random: &mut Random) -> Vec<Card> {
        let featured = pick(&self.cards, random).expect("`new` found a card");
        let mut colors = featured.color_identity();
        while colors.len() < 2 {
            colors.insert(Color::from_index(random.below(Color::COUNT as u32) as usize));
        }
        let (spells, lands) = &self.within[bits(colors)];
        let mut deck = vec![featured; FEATURED];
        deck.extend((0..(SPELLS - FEATURED) / 2).filter_map(|_| pick(spells, random)).flat_map(|spell| [spell; 2]));
        deck.extend((0..NONBASIC_LANDS).filter_map(|_| pick(lands, random)));
        let basics: Vec<Card> = colors.iter().map(|color| self.basics[color.index()]).collect();
        let wanted = SIZE - deck.len();
        deck.extend((0..wanted).map(|place| basics[place * basics.len() / wanted]));
        deck
    }
}

fn pick(cards: &[Card], random: &mut Random) -> Option<Card> {
    cards.get(random.below(cards.len() as u32) as usize).copied()
}
