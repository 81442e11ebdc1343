//! Where two logs part, and how two tables differ. It needs neither the rules nor card data.

use std::collections::BTreeSet;

use judgecall_engine::{Event, ObjectId, ObjectView, PlayerId, View, Word, Zone};
use serde::Serialize;
use serde_json::{Map, Value};

use super::dialect::Dialect;
use super::{Entry, Log};

/// One way in which two tables differ, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Difference {
    /// The game, a player, or an object with its id.
    pub of: String,
    /// The field of the `View`.
    pub field: String,
    pub a: String,
    pub b: String,
}

impl Log {
    /// The first entry at which two logs differ. The result counts as the entry after the last. What only the newer
    /// of their formats can hold is left out.
    pub fn parts_from(&self, other: &Self) -> Option<usize> {
        let dialect = Dialect::of(self.header.format.min(other.header.format));
        let same_format = self.header.format == other.header.format;
        let events =
            |entry: &'_ Entry| entry.events.iter().filter_map(|event| dialect.event(event)).collect::<Vec<Event>>();
        let mut views = [View::default(), View::default()];
        let differs = |(a, b): (&Entry, &Entry)| {
            if same_format {
                return !a.same_as(b);
            }
            a.change.apply(&mut views[0]);
            b.change.apply(&mut views[1]);
            let [view_a, view_b] = views.clone().map(|view| dialect.view(view));
            !a.same_decision(b) || events(a) != events(b) || view_a != view_b
        };
        let ends_otherwise = self.entries.len() != other.entries.len() || self.ending != other.ending;
        let parted = self.entries.iter().zip(&other.entries).position(differs);
        let parted = parted.or(ends_otherwise.then_some(self.entries.len().min(other.entries.len())));
        // A hash says nothing about an entry that was edited, so it is compared in full.
        let damaged = [self, other].map(|log| log.damage.as_ref().map(|damage| damage.entry));
        let alike = |n: usize| damaged[0] == damaged[1] && self.entries.get(n) == other.entries.get(n);
        let edited = damaged.into_iter().flatten().filter(|n| !alike(*n));
        parted.into_iter().chain(edited).min()
    }

    /// How the header differs from another, in words.
    pub fn header_differences(&self, other: &Self) -> Vec<String> {
        let (a, b) = (&self.header, &other.header);
        let mut notes = Vec::new();
        notes.extend((a.seed != b.seed).then(|| format!("the seeds are {} and {}", a.seed, b.seed)));
        notes.extend((a.program != b.program).then(|| format!("the programs are {} and {}", a.program, b.program)));
        notes.extend((a.players != b.players).then(|| "the players differ".to_owned()));
        notes.extend((a.start != b.start).then(|| "the decks or setups differ".to_owned()));
        for card in &a.cards {
            let reworded = b.cards.iter().any(|same| same.name == card.name && same.fingerprint != card.fingerprint);
            notes.extend(reworded.then(|| format!("the text of {} differs", card.name)));
        }
        notes
    }

    /// Every field in which a table of this game differs from another.
    pub fn differences(&self, a: &View, b: &View) -> Vec<Difference> {
        let mut found = Vec::new();
        let mut compare = |of: &str, one: Map<String, Value>, other: Map<String, Value>| {
            for field in one.keys().chain(other.keys()).collect::<BTreeSet<_>>() {
                let (one, other) = (one.get(field), other.get(field));
                if one != other {
                    let (a, b) = (self.value(field, one, other, a), self.value(field, other, one, b));
                    found.push(Difference { of: of.into(), field: field.clone(), a, b });
                }
            }
        };
        compare("the game", fields(a, &["players", "objects"]), fields(b, &["players", "objects"]));
        for (one, other) in a.players.iter().zip(&b.players) {
            compare(&one.name, fields(one, &[]), fields(other, &[]));
        }
        for id in a.objects.iter().chain(&b.objects).map(|object| object.id).collect::<BTreeSet<_>>() {
            let (one, other) = (a.object(id), b.object(id));
            let of = one.or(other).map(|object| format!("{} #{}", object.card.as_ref().unwrap_or(&object.name), id.0));
            let of = of.unwrap_or_default();
            let card = |object: &ObjectView| object.card.as_ref().unwrap_or(&object.name).to_string();
            match (one, other) {
                // With other decks, or another token, one id is two unrelated objects.
                (Some(one), Some(other)) if card(one) != card(other) => {
                    let [one, other] =
                        [one, other].map(|object| Map::from_iter([("card".into(), card(object).into())]));
                    compare(&format!("object #{}", id.0), one, other);
                }
                (Some(one), Some(other)) if one.zone == other.zone => {
                    compare(&of, fields(one, &["altered"]), fields(other, &["altered"]))
                }
                // Nearly everything else follows from the zone.
                _ => compare(&of, place(one, a, id), place(other, b, id)),
            }
        }
        // One extra arrival renumbers all the later ones, which is worth telling only if nothing else is.
        if found.iter().any(|difference| difference.field != "arrived") {
            found.retain(|difference| difference.field != "arrived");
        }
        found
    }

    /// A value in words. One that is left out has its default, whose type the other value tells.
    fn value(&self, field: &str, value: Option<&Value>, other: Option<&Value>, view: &View) -> String {
        let number = value.and_then(Value::as_u64);
        match (field, value, other) {
            ("priority" | "power" | "toughness" | "exiled_with", None, _) => "none".into(),
            ("active" | "priority" | "owner" | "controller", ..) => {
                self.player(PlayerId(number.unwrap_or(0) as u8)).into()
            }
            ("step", ..) => view.step.name().into(),
            ("stack", Some(_), _) => {
                let sources = view.stack.iter().map(|entry| {
                    let source = entry.source.as_ref().map_or("the game", |source| &source.1);
                    let targets =
                        if entry.targets.is_empty() { String::new() } else { format!(" at {:?}", entry.targets) };
                    format!("{source} ({:?}){targets}", entry.kind)
                });
                sources.collect::<Vec<_>>().join(", ")
            }
            ("library", Some(Value::Array(cards)), other) => {
                let other = other.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
                let same = cards.iter().zip(other).take_while(|(a, b)| a == b).count();
                let id = cards.get(same).and_then(Value::as_u64).map(|id| ObjectId(id as u32));
                let card =
                    id.map(|id| format!(", card {} is {} #{}", same + 1, self.card(id).unwrap_or("a card"), id.0));
                format!("{} cards{}", cards.len(), card.unwrap_or_default())
            }
            (_, Some(Value::String(text)), _) => text.clone(),
            (_, Some(value), _) => value.to_string().replace('"', ""),
            (_, None, Some(Value::Bool(_))) => "false".into(),
            (_, None, Some(Value::Number(_))) => "0".into(),
            (_, None, _) => "none".into(),
        }
    }
}

fn fields(part: &impl Serialize, except: &[&str]) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(part) else { unreachable!("a View is made of structs") };
    fields.retain(|field, _| !except.contains(&field.as_str()));
    fields
}

fn place(object: Option<&ObjectView>, view: &View, id: ObjectId) -> Map<String, Value> {
    let in_library = || view.players.iter().any(|player| player.library.contains(&id)).then_some(Zone::Library);
    let zone = object.map(|object| object.zone).or_else(in_library);
    Map::from_iter([("zone".to_owned(), zone.map_or("nowhere", Zone::name).into())])
}
