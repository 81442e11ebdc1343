//! The names that deck builders give to the parts of a deck.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Section;
use crate::data::fold_name;

/// What stands under a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Cards(Section),
    /// The deck's name and the like.
    Details,
    /// The tokens that the deck makes, or the cards that make them. Some tokens are named like cards.
    Tokens,
    /// Dungeons, planes and the like, which are in no library, or the cards that are about them.
    Supplement,
    /// The cards of one type.
    Group,
    /// A name of the owner's making, or a word of a language that we do not know.
    Unknown,
}

/// The words for each heading. After English come those of Arena's other languages, and of Chinese.
const WORDS: [(Heading, &str); 9] = [
    (
        Heading::Cards(Section::Main),
        "deck, main, main deck, mainboard, deck list, md, library, \
         mazo, mazzo, baraja, baralho, Hauptdeck, колода, デッキ, メインデッキ, 덱, 套牌",
    ),
    (
        Heading::Cards(Section::Sideboard),
        "sideboard, side, side deck, sb, \
         réserve, banquillo, reserva, riserva, сайдборд, дополнительная колода, サイドボード, 사이드보드, 备牌, 備牌",
    ),
    (
        Heading::Cards(Section::Commander),
        "commander, cmdr, command zone, general, \
         commandant, Kommandeur, comandante, командир, 統率者, 커맨더, 사령관, 指挥官, 指揮官",
    ),
    (
        Heading::Cards(Section::Companion),
        "companion, compagnon, Gefährte, Begleiter, compañero, companheiro, compagno, спутник, 相棒, 단짝, 行侣, 行侶",
    ),
    (
        Heading::Cards(Section::LeftOut),
        "maybeboard, maybe, considering, acquire, acquireboard, wishlist, scratchpad, display commander, outside",
    ),
    (Heading::Details, "about, metadata"),
    (Heading::Tokens, "token, tokens & extras"),
    (
        Heading::Supplement,
        "avatar, vanguard, plane, scheme, planes/schemes, conspiracy, conspiracies, dungeon, attraction, contraption, sticker",
    ),
    (
        Heading::Group,
        "creature, land, nonland, spell, other spell, instant, sorcery, sorceries, instants and sorceries, artifact, \
         enchantment, planeswalker, battle, other, card, total, cards total",
    ),
];

/// A name without its letter case, accents, numbers, punctuation and plural.
fn stem(name: &str) -> String {
    let letters: String = fold_name(name).chars().filter(|c| c.is_alphabetic()).collect();
    let letters = letters.strip_suffix('s').unwrap_or(&letters);
    letters.strip_suffix("card").filter(|rest| !rest.is_empty()).unwrap_or(letters).to_owned()
}

impl Heading {
    /// The heading that a name stands for, whatever stands around it.
    pub fn named(name: &str) -> Self {
        static STEMS: LazyLock<HashMap<String, Heading>> = LazyLock::new(|| {
            WORDS.iter().flat_map(|(heading, words)| words.split(',').map(|word| (stem(word), *heading))).collect()
        });
        STEMS.get(&stem(name)).copied().unwrap_or(Self::Unknown)
    }
}

/// How a heading is written. A group that is written like the heading above it is more likely its peer than its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `// Ramp` or `# Ramp`, which may as well be a remark.
    Comment,
    /// `Ramp:`, `[Ramp]`, `Ramp (10)` or `24 Lands`.
    Marked,
    /// `Ramp`, which may as well be a misspelt card.
    Bare,
}

/// A line that is a heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label<'a> {
    pub heading: Heading,
    pub form: Form,
    pub text: &'a str,
}

impl<'a> Label<'a> {
    /// Reads `Sideboard`, `SIDEBOARD:`, `[Sideboard]`, `// Sideboard (15)`, `15 sideboard`, `Ramp (10)` and the like.
    pub fn of_line(text: &'a str) -> Option<Self> {
        let heading = Heading::named(text);
        let is_counted = text.starts_with(|c: char| c.is_ascii_digit());
        let bracketed = text.starts_with('[') && text.find(']') == Some(text.len() - 1);
        let tallied = text
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once('('))
            .is_some_and(|(name, tally)| tally.parse::<u32>().is_ok() && !name.contains(|c: char| c.is_ascii_digit()));
        let form = match heading {
            _ if text.starts_with("//") || text.starts_with('#') => Form::Comment,
            _ if !is_counted && (bracketed || tallied || text.ends_with(':')) => Form::Marked,
            Heading::Unknown => return None,
            // "1 Conspiracy" is a card, and "24 Lands" is not.
            Heading::Supplement | Heading::Details if is_counted => return None,
            _ if is_counted => Form::Marked,
            _ => Form::Bare,
        };
        Some(Self { heading, form, text })
    }

    /// Whether it is written as Cockatrice writes its zones: `// 15 Sideboard`.
    pub fn is_zone(&self) -> bool {
        self.text.strip_prefix("// ").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }
}
