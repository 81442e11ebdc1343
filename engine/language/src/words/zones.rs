//! Moving objects, making tokens and playing cards.

use judgecall_model::{Colors, Subtypes, Types, Word, Zone};

use super::NothingKnown;
use super::abilities::host_of;
use super::changes::Onset;
use super::english::{Clause, Person, Phrase, a, cardinal, list, ordinal, spaced, when};
use super::nouns::{Article, Sort};
use super::qualities::type_noun;
use super::referents::{Outcome, Reader};
use crate::{Change, Destination, Entry, Face, Filter, Offer, Position, Select, Spendable, Terms, Token, Value};

impl Reader<'_> {
    pub fn moving(&mut self, things: &Select, to: &Destination) -> Clause {
        let things = self.things(things);
        let clause = match to.zone {
            Zone::Exile => self.actor().does("exile", &things).followed_by(self.manner_of_arrival(to)),
            _ => {
                let place = self.destination(to);
                let place =
                    if things.person == Person::Many { place.replace("its owner's", "their owner's") } else { place };
                self.actor().does("put", &things).followed_by(place)
            }
        };
        self.outcome = match to.zone {
            Zone::Exile => Outcome::of("exiled", "card", things.number()),
            Zone::Battlefield => Outcome::of("placed", "permanent", things.number()),
            _ => Outcome::of("moved", "card", things.number()),
        };
        clause
    }

    /// "Onto the battlefield tapped".
    pub fn destination(&mut self, to: &Destination) -> String {
        let place = match (to.zone, to.position) {
            (Zone::Library, _) if let Some(above) = &to.beneath => {
                format!("into its owner's library beneath the top {} cards", self.count(above))
            }
            (Zone::Library, Position::Top) => "on top of its owner's library".into(),
            (Zone::Library, Position::Bottom) => "on the bottom of its owner's library".into(),
            (Zone::Library, Position::Under(above)) => {
                format!("into its owner's library {} from the top", ordinal(above.into()))
            }
            (Zone::Library, Position::Shuffled) => "into its owner's library, which is shuffled".into(),
            (Zone::Hand | Zone::Graveyard, _) => format!("into its owner's {}", to.zone.name()),
            (Zone::Battlefield | Zone::Stack, _) => format!("onto the {}", to.zone.name()),
            (Zone::Outside, _) => "outside the game".into(),
            (Zone::Exile, _) => "into exile".into(),
            (Zone::Command, _) => "into the command zone".into(),
        };
        spaced([&place, &self.manner_of_arrival(to)])
    }

    fn manner_of_arrival(&mut self, to: &Destination) -> String {
        let Destination { zone: _, position: _, beneath: _, random_order, in_actors_order, revealed, entry } = to;
        spaced([
            when(*random_order, "in a random order"),
            when(*in_actors_order, "in any order"),
            when(*revealed, "(once it has been revealed)"),
            &self.entry(entry),
        ])
    }

    pub fn entry(&mut self, entry: &Entry) -> String {
        let Entry {
            controller,
            tapped,
            untapped,
            attacking,
            in_place_of,
            against,
            blocking,
            transformed,
            face_down,
            listed,
            manifested,
            designation,
            crafted_with,
            linked,
            counters,
            attached_to,
            changes,
        } = entry;
        let states = [
            (tapped, "tapped"),
            (untapped, "untapped"),
            (transformed, "transformed"),
            (face_down, "face down"),
            (attacking, "attacking"),
        ];
        let states: Vec<_> = states.into_iter().filter_map(|(is_so, state)| is_so.then_some(state)).collect();
        let mut words = Vec::from_iter((!states.is_empty()).then(|| list(states, "and")));
        words.extend(in_place_of.as_ref().map(|it| format!("whatever {} was attacking", self.things(it))));
        words.extend(against.as_ref().map(|it| match self.things_as(it, Article::A) {
            foe if *attacking => foe.text,
            foe => format!("having to attack {foe} this turn if able"),
        }));
        words.extend(listed.as_ref().map(|it| format!("as {}", a(&self.face(it, "permanent")))));
        words.extend(manifested.then(|| "(a creature card can be turned face up for its mana cost)".into()));
        words.extend(designation.map(|status| status.state().1.into()));
        words.extend(crafted_with.as_ref().map(|it| format!("crafted with {}", self.things(it))));
        words.extend(linked.then(|| format!("as brought in with {}", self.things(&Select::This))));
        words.extend(blocking.as_ref().map(|it| format!("blocking {}", self.things(it))));
        words.extend(attached_to.as_ref().map(|it| format!("attached to {}", self.things(it))));
        if let Some(controller) = controller {
            let player = self.with_candidate(Phrase::one("it", "object"), |reader| reader.things(controller));
            words.push(format!("under {}", player.owning("control")));
        }
        if !counters.is_empty() {
            let each: Vec<_> = counters.iter().map(|(kind, count)| self.counters(Some(*kind), Some(count))).collect();
            words.push(format!("with {}", list(each, "and")));
        }
        if !changes.is_empty() {
            words.push(format!("(it {})", self.changes(changes, Person::One, Onset::Standing)));
        }
        words.join(" ")
    }

    /// Those of a copy.
    pub fn exceptions(&mut self, except: &[Change]) -> String {
        if except.is_empty() {
            String::new()
        } else {
            format!("(except that it {})", self.changes(except, Person::One, Onset::Standing))
        }
    }

    pub fn create(&mut self, count: &Value, token: &Token) -> Clause {
        // Whether its color is a word of the text matters only to a change of text, whose result is read anew.
        let Token { face: front, back, copy_of, except, entry, implied_color: _, made: _ } = token;
        let is_short = self.constant(count).is_some() || *count == Value::X;
        let person = if self.constant(count) == Some(1) { Person::One } else { Person::Many };
        let (count, noun) = match (is_short, person) {
            (true, Person::Many) => (self.count(count), "tokens"),
            (true, _) => (String::new(), "token"),
            (false, _) => (format!("{}, each", self.so_many(count, "token")), "token"),
        };
        let tokens = match copy_of {
            Some(original) => format!("{noun} copying {}", self.things(original)),
            None => self.face(front, noun),
        };
        let back =
            back.as_ref().map(|back| format!("(its back is {})", a(&self.face(back, "face")))).unwrap_or_default();
        let tokens = spaced([&count, &if noun == "token" { a(&tokens) } else { tokens }]);
        let (except, entry) = (self.exceptions(except), self.entry(entry));
        let entry = if entry.is_empty() { entry } else { format!("(entering {entry})") };
        self.outcome = Outcome::of("created", "token", person);
        self.actor().does("create", spaced([&tokens, &back, &except, &entry]))
    }

    /// "1/1 white Spirit creature token with flying", where the noun is "token".
    pub fn face(&self, face: &Face, noun: &str) -> String {
        let Face {
            name,
            cost,
            colors: its_colors,
            types,
            subtypes,
            power,
            toughness,
            loyalty,
            defense,
            abilities,
            printed: _,
        } = face;
        let size = power.zip(*toughness).map(|(power, toughness)| format!("{power}/{toughness}"));
        let has_own_name = !name.is_empty() && !name.ends_with("Token");
        let mut reader = self.apart("this token");
        reader.host = host_of(face);
        let features = [
            cost.as_ref().map(|cost| format!("mana cost {cost}")),
            loyalty.map(|loyalty| format!("loyalty {loyalty}")),
            defense.map(|defense| format!("defense {defense}")),
            (!abilities.is_empty()).then(|| reader.quoted(abilities, "this token")),
        ];
        let features: Vec<_> = features.into_iter().flatten().collect();
        spaced([
            &*size.unwrap_or_default(),
            &colors(*its_colors),
            &type_line(*types, *subtypes),
            noun,
            when(has_own_name, &format!("named {name}")),
            when(!features.is_empty(), &format!("with {}", list(&features, "and"))),
        ])
    }

    pub fn offer(&mut self, offer: &Offer) -> Clause {
        let Offer { cards, filter, most, per_owner, lands, free, required, transformed, cost, keyword, terms } = offer;
        let cost = (!cost.is_empty()).then(|| format!("for {} instead of its mana cost", self.granted_cost(cost)));
        let is_any_one = *most == Some(1)
            && matches!(cards, Select::All(filter) if filter.anchor().is_none_or(|it| matches!(it, Select::Var(_))));
        let cards = self.things_as(cards, if is_any_one { Article::OneOf } else { Article::All });
        let which = match (cards.person, most) {
            (Person::Many, None) => format!("any of {cards}"),
            (Person::Many, Some(most)) => {
                format!("{} of {cards}", if *most == 1 { "one".into() } else { format!("up to {}", cardinal(*most)) })
            }
            (Person::You | Person::One, None | Some(1..)) => cards.text,
            (Person::You | Person::One, Some(0)) => "nothing".into(),
        };
        let sort = if *lands { Sort::Card } else { Sort::Spell };
        let only = (*filter != Filter::Any).then(|| format!("as {}", self.described(filter, sort, Article::A)));
        let keyword = keyword.map(|keyword| format!("for its {keyword} cost"));
        let deed = spaced([
            if *lands { "play" } else { "cast" },
            &which,
            when(*per_owner, "for each owner"),
            &only.unwrap_or_default(),
            "now",
            when(*transformed, "transformed"),
            when(*free, "without paying its mana cost"),
            &cost.unwrap_or_default(),
            &keyword.unwrap_or_default(),
            &terms.remarks(),
        ]);
        self.outcome = Outcome::of("played", "card", if *most == Some(1) { Person::One } else { cards.person });
        if *required { self.actor().does("have", format!("to {deed} if able")) } else { self.actor().does("may", deed) }
    }
}

impl Terms {
    pub(super) fn remarks(&self) -> String {
        let Self { mana, exile_after, surcharge, discount, flash } = self;
        let discount = discount.as_ref().map(|(mana, times)| match times {
            Value::N(1) => format!("(it costs {mana} less)"),
            times => format!("(it costs {mana} less, times {})", Reader::new(&NothingKnown, "it").number(times)),
        });
        spaced([
            match mana {
                Spendable::AsPrinted => "",
                Spendable::AsAnyColor => "(mana can be spent on it as though of any color)",
                Spendable::AsAnyType => "(mana of any type can be spent on it)",
                Spendable::NoMana => "(no mana can be spent on it)",
            },
            when(*exile_after, "(it is exiled if it would go from the stack to a graveyard)"),
            when(*surcharge > 0, &format!("(it costs {{{surcharge}}} more)")),
            &discount.unwrap_or_default(),
            when(*flash, "(as though it had flash)"),
        ])
    }
}

pub fn colors(colors: Colors) -> String {
    if colors.is_empty() { "colorless".into() } else { list(colors.iter(), "and") }
}

/// "Legendary Elf Druid creature".
pub fn type_line(types: Types, subtypes: Subtypes) -> String {
    let (supertypes, card_types) = (types & Types::SUPERTYPES, types - Types::SUPERTYPES);
    let words = supertypes.iter().map(type_noun).chain(subtypes.iter().map(|it| it.to_string()));
    words.chain(card_types.iter().map(type_noun)).collect::<Vec<_>>().join(" ")
}
