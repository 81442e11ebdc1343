//! Text-changing effects (612), which are layer 3.
//!
//! The card language stores color words and subtypes by name, and mana symbols otherwise, so a word is replaced by
//! writing an ability out, swapping the name and reading it back.

use crate::interface::ObjectId;
use crate::language::{Ability, AbilityKind};
use crate::state::{Game, LastingEffect};
use crate::vocabulary::{Keyword, Subtype, Word};

/// An old word and the new one.
pub(crate) type Swap = (&'static str, &'static str);

/// Some printed abilities, a swap, and the abilities that result.
pub(crate) type Rewording = (&'static [Ability], Swap, &'static [Ability]);

impl Game {
    pub(super) fn apply_text_changes(&mut self) {
        for place in 0..self.lasting.len() {
            if let LastingEffect::Reword { objects, swap } = &self.lasting[place].effect {
                let present: Vec<_> =
                    objects.iter().filter(|&&it| self.exists(it.into())).map(|it| (it.id, *swap)).collect();
                present.into_iter().for_each(|(id, swap)| self.reword(id, swap));
            }
        }
    }

    fn reword(&mut self, id: ObjectId, swap: Swap) {
        let printed = self.chars(id).printed();
        let known = self.index.rewordings.iter().find(|(of, by, _)| std::ptr::eq(*of, printed) && *by == swap);
        let abilities = known.map(|(.., result)| *result).unwrap_or_else(|| {
            let result = &*printed.iter().map(|ability| reworded(ability, swap)).collect::<Vec<_>>().leak();
            self.index.rewordings.push((printed, swap, result));
            result
        });
        let chars = self.derive(id);
        if let Some((old, new)) =
            Subtype::parse(swap.0).zip(Subtype::parse(swap.1)).filter(|(old, _)| chars.subtypes.contains(*old))
        {
            chars.subtypes.remove(old);
            chars.subtypes.insert(new);
        }
        chars.set_text(abilities);
    }
}

/// 612.2: only words that are printed are changed, and most keywords print none of those that define them.
fn reworded(ability: &Ability, (old, new): Swap) -> Ability {
    let walk = |land: &str| Keyword::parse(&format!("{land}walk"));
    let is_walk = ability.keyword.is_some() && ability.keyword == walk(old);
    let has_words =
        matches!(ability.kind, AbilityKind::Protection(_) | AbilityKind::HexproofFrom(_) | AbilityKind::Enchant(_))
            || matches!(ability.keyword, None | Some(Keyword::Typecycling | Keyword::Affinity));
    let swapped = || {
        let mut text = ron::to_string(ability).ok()?.replace(&format!("{old:?}"), &format!("{new:?}"));
        if let Some((old, new)) = walk(old).zip(walk(new)) {
            text = text.replace(old.name(), new.name());
        }
        ron::from_str(&text).ok()
    };
    (has_words || is_walk).then(swapped).flatten().unwrap_or_else(|| ability.clone())
}
