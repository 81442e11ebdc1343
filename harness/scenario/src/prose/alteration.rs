//! Characteristics in words.

use judgecall_model::{Alteration, Colors, Loss, TypeLine, Word};

use super::{and_list, folded};

fn colors(colors: Colors) -> String {
    if colors.is_empty() { "colorless".to_owned() } else { and_list(colors.iter().map(Word::name)) }
}

fn type_line(line: TypeLine) -> String {
    let mut words: Vec<_> = line.types.iter().map(Word::name).collect();
    words.extend((line.all_creature_types || !line.subtypes.is_empty()).then_some("—"));
    words.extend(line.subtypes.iter().map(Word::name).chain(line.all_creature_types.then_some("every creature type")));
    if words.is_empty() { "typeless".to_owned() } else { words.join(" ") }
}

/// Such as `1/1 blue Creature — Frog`, as far as it has changed.
fn looks(change: &Alteration) -> Option<String> {
    let size = change.size.map(|(power, toughness)| format!("{power}/{toughness}"));
    let words = [size, change.colors.map(colors), change.type_line.map(type_line)];
    Some(words.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|looks| !looks.is_empty())
}

fn loss(lost: &Loss) -> String {
    match lost {
        Loss::All => "its abilities".to_owned(),
        Loss::Some(abilities) => and_list(abilities),
    }
}

fn gain(change: &Alteration) -> Option<String> {
    (!change.gained.is_empty()).then(|| and_list(folded(&change.gained)))
}

/// What a token is.
pub(super) fn description(token: &Alteration) -> String {
    let abilities = gain(token).map(|abilities| format!(" with {abilities}"));
    looks(token).into_iter().chain(abilities).collect()
}

/// What has just happened to an object, to follow its name.
pub(super) fn news(change: &Alteration) -> String {
    let name =
        change.name.as_ref().map(|name| if name.is_empty() { "nameless".into() } else { format!("named {name}") });
    let states: Vec<_> = [name, looks(change)].into_iter().flatten().collect();
    let clauses = [
        (!states.is_empty()).then(|| format!("is now {}", states.join(", "))),
        change.mana_value.map(|value| format!("now has mana value {value}")),
        change.lost.as_ref().map(|lost| format!("no longer has {}", loss(lost))),
        gain(change).map(|abilities| format!("now has {abilities}")),
    ];
    clauses.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}

/// How an entry of the table differs from the printed card.
pub(super) fn notes(change: &Alteration) -> impl Iterator<Item = String> {
    let notes = [
        looks(change),
        change.mana_value.map(|value| format!("mana value {value}")),
        change.lost.as_ref().map(|lost| format!("lost {}", loss(lost))),
        gain(change).map(|abilities| format!("gained {abilities}")),
    ];
    notes.into_iter().flatten()
}
