//! What a text-changing effect (612) makes of some abilities.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use derive_visitor::{DriveMut, VisitorMut};

use super::Characteristics;
use crate::card::ReadFace;
use crate::interface::{Chosen, NameKind};
use crate::language::{Ability, Face, Rule, Token};
use crate::vocabulary::{Color, Colors, Keyword, Set, Subtype, Subtypes, Type, Word};

/// One word in place of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Swap {
    Color { old: Color, new: Color },
    Subtype { old: Subtype, new: Subtype },
}

/// The keywords whose rules speak of a color or creature type that the card does not print.
const IMPLYING_A_COLOR: [Keyword; 9] = {
    use Keyword::*;
    [Afterlife, Embalm, Eternalize, Fabricate, ForMirrodin, Freerunning, Gift, LivingWeapon, Mobilize]
};

/// The abilities with the swaps made in order, as the text of a face that has nothing else.
///
/// Like a definition, the result is never freed. Each distinct one is made once in a process, however many games and
/// swaps lead to it.
pub(crate) fn reworded(printed: &'static [Ability], swaps: &[Swap]) -> &'static Characteristics {
    static VERSIONS: Mutex<BTreeMap<usize, Vec<&'static Face>>> = Mutex::new(BTreeMap::new());
    let mut abilities = printed.to_vec();
    for &swap in swaps {
        abilities.drive_mut(&mut Rewriter { swap, implied: 0 });
    }
    let mut all = VERSIONS.lock().unwrap_or_else(PoisonError::into_inner);
    let versions = all.entry(printed.as_ptr().addr()).or_default();
    let face = versions.iter().copied().find(|face| face.abilities == abilities).unwrap_or_else(|| {
        let face = &*Box::leak(Box::new(Face { abilities, ..Face::default() }));
        versions.push(face);
        face
    });
    face.characteristics()
}

impl Swap {
    /// The subtypes of a type line, or of a text that lists them.
    pub fn in_subtypes(self, subtypes: &mut Subtypes) {
        if let Self::Subtype { old, new } = self {
            let is_of_land = Subtypes::BASIC_LANDS.contains(old);
            let family = if is_of_land { Subtypes::BASIC_LANDS } else { Subtypes::of(Type::Creature) };
            replace_in(subtypes, family, old, new);
        }
    }
}

impl From<Swap> for Chosen {
    fn from(swap: Swap) -> Self {
        match swap {
            Swap::Color { old, new } => Self::ColorChange(old, new),
            Swap::Subtype { old, new } => Self::LandTypeChange(old, new),
        }
    }
}

/// A set with the whole family stands for "all colors" or "every basic land type", which print none of the words.
fn replace_in<W: Word, const N: usize>(words: &mut Set<W, N>, family: Set<W, N>, old: W, new: W) {
    if words.contains(old) && !(family - *words).is_empty() {
        words.remove(old);
        words.insert(new);
    }
}

/// 612.2: it changes a word only where that is used as a color or a subtype, and so never in a card's name.
#[derive(VisitorMut)]
#[visitor(
    Ability,
    Token,
    Color(enter),
    Colors(enter),
    NameKind(enter),
    Rule(enter),
    Subtype(enter),
    Subtypes(enter),
    Keyword(enter),
    Face(enter)
)]
struct Rewriter {
    swap: Swap,
    // How many of the enclosing abilities and tokens have their colors from the rules.
    implied: u32,
}

impl Rewriter {
    fn implies_a_color(ability: &Ability) -> bool {
        ability.keyword.is_some_and(|keyword| IMPLYING_A_COLOR.contains(&keyword))
    }

    fn enter_ability(&mut self, ability: &mut Ability) {
        self.implied += u32::from(Self::implies_a_color(ability));
    }

    fn exit_ability(&mut self, ability: &mut Ability) {
        self.implied -= u32::from(Self::implies_a_color(ability));
    }

    fn enter_token(&mut self, token: &mut Token) {
        self.implied += u32::from(token.implied_color);
    }

    fn exit_token(&mut self, token: &mut Token) {
        self.implied -= u32::from(token.implied_color);
    }

    /// The old color and the new, if color words are being changed here.
    fn colors(&self) -> Option<(Color, Color)> {
        match self.swap {
            Swap::Color { old, new } => (self.implied == 0).then_some((old, new)),
            Swap::Subtype { .. } => None,
        }
    }

    fn enter_color(&mut self, color: &mut Color) {
        if let Some((_, new)) = self.colors().filter(|(old, _)| old == color) {
            *color = new;
        }
    }

    fn enter_colors(&mut self, colors: &mut Colors) {
        if let Some((old, new)) = self.colors() {
            replace_in(colors, Color::all().collect(), old, new);
        }
    }

    fn enter_name_kind(&mut self, kind: &mut NameKind) {
        if let NameKind::ColorBut(color) = kind {
            self.enter_color(color);
        }
    }

    /// Elsewhere a type of mana is a symbol, which is no word.
    fn enter_rule(&mut self, rule: &mut Rule) {
        if let (Rule::KeepMana(_, Some(kind)), Some((old, new))) = (rule, self.colors())
            && *kind == old.into()
        {
            *kind = new.into();
        }
    }

    fn enter_subtype(&mut self, subtype: &mut Subtype) {
        if let Swap::Subtype { old, new } = self.swap
            && *subtype == old
            && self.implied == 0
        {
            *subtype = new;
        }
    }

    fn enter_subtypes(&mut self, subtypes: &mut Subtypes) {
        if self.implied == 0 {
            self.swap.in_subtypes(subtypes);
        }
    }

    fn enter_keyword(&mut self, keyword: &mut Keyword) {
        let walk = |land: Subtype| Keyword::parse(&format!("{land}walk"));
        if let Swap::Subtype { old, new } = self.swap
            && walk(old) == Some(*keyword)
        {
            *keyword = walk(new).unwrap_or(*keyword);
        }
    }

    /// 111.4: a token that is given no name is named for the subtypes that it is made with.
    fn enter_face(&mut self, face: &mut Face) {
        let (Swap::Subtype { old, new }, Some(words)) = (self.swap, face.name.strip_suffix(" Token")) else { return };
        if face.subtypes.contains(old) && self.implied == 0 {
            let words = words.split(' ').map(|word| if word == old.name() { new.name() } else { word });
            face.name = words.chain(["Token"]).collect::<Vec<_>>().join(" ");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Card;
    use crate::card::ReadDefinition;

    #[test]
    fn equal_results_share_one_text() {
        let printed = Card::token("1/1 green Ox creature with protection from red").unwrap().0.face(0).printed();
        let swap = |old, new| Swap::Color { old, new };
        let direct = reworded(printed, &[swap(Color::Red, Color::Blue)]);
        let roundabout = reworded(printed, &[swap(Color::Red, Color::White), swap(Color::White, Color::Blue)]);
        assert_ne!(direct.printed(), printed);
        assert!(std::ptr::eq(direct, roundabout));
    }
}
