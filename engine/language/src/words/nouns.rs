//! Filters as noun phrases.

use judgecall_model::{Type, Word, Zone};

use super::english::{Person, Phrase, Sense, a, list, plural, spaced, when};
use super::qualities::Quality;
use super::referents::Reader;
use super::shapes::{all_of, alternatives_of, is_any_target, tests_of, with_short_denials};
use super::things::{as_players, common_head};
use crate::{Filter, Select};

/// What a filter is testing, where it does not say.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// The filter alone says where to look.
    Anything,
    Object,
    Permanent,
    Creature,
    Land,
    Player,
    Spell,
    Card,
    Source,
    Ability,
    SpellOrAbility,
    Recipient,
}

impl Sort {
    /// Its noun, and whether that is kept after a type, as in "creature spell".
    fn noun(self) -> (&'static str, bool) {
        match self {
            Self::Anything | Self::Object => ("object", false),
            Self::Permanent => ("permanent", false),
            Self::Creature => ("creature", false),
            Self::Land => ("land", false),
            Self::Player => ("player", false),
            Self::Recipient => ("permanent or player", false),
            Self::Spell => ("spell", true),
            Self::Card => ("card", true),
            Self::Source => ("source", true),
            Self::Ability => ("ability", true),
            Self::SpellOrAbility => ("spell or ability", true),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Article<'a> {
    A,
    /// "A", for a choice.
    OneOf,
    Each,
    /// "One or more".
    Several,
    /// A bare plural.
    All,
    Counted(&'a str, Person),
    Target(&'a str, Person),
}

impl Article<'_> {
    fn person(self) -> Person {
        match self {
            Self::A | Self::OneOf | Self::Each => Person::One,
            Self::All | Self::Several => Person::Many,
            Self::Counted(_, person) | Self::Target(_, person) => person,
        }
    }

    fn before(self, noun: &str) -> String {
        match (self, noun.strip_prefix("other ")) {
            (Self::A | Self::OneOf, Some(noun)) => format!("another {noun}"),
            (Self::A | Self::OneOf, None) => a(noun),
            (Self::Each, _) => format!("each {noun}"),
            (Self::All, _) => noun.into(),
            (Self::Several, _) => format!("one or more {noun}"),
            (Self::Counted(count, _), _) => spaced([count, noun]),
            (Self::Target("", _), Some(noun)) => format!("another target {noun}"),
            (Self::Target(count, _), Some(noun)) => format!("{count} other target {noun}"),
            (Self::Target(count, _), None) => spaced([count, "target", noun]),
        }
    }

    /// Whether one definite thing can stand in its place.
    fn allows_definite(self) -> bool {
        matches!(self, Self::A | Self::Each | Self::All | Self::Several)
    }
}

/// The tests of a filter, sorted by where they go in a noun phrase.
#[derive(Default)]
struct Noun<'a> {
    among: Option<&'a Select>,
    is_other: bool,
    adjectives: Vec<String>,
    /// Each is one type, or a choice of types.
    kinds: Vec<Vec<String>>,
    /// A noun that is no type, such as "card" or "opponent".
    class: Option<String>,
    zones: Vec<Zone>,
    owner: Option<&'a Filter>,
    after: Vec<String>,
}

impl Reader<'_> {
    pub fn described(&mut self, filter: &Filter, sort: Sort, article: Article) -> Phrase {
        let creature = [Filter::In(Zone::Battlefield), Filter::Type(Type::Creature)];
        let tests = with_short_denials(&tests_of(filter), if sort == Sort::Creature { &creature } else { &[] });
        match &tests[..] {
            [Filter::You] if article.allows_definite() => self.you(),
            [Filter::You, test] if article.allows_definite() => {
                let you = self.you();
                let test = match test {
                    Filter::Where(condition) => self.with_candidate(you.clone(), |reader| reader.holds(condition)),
                    test => format!("{you} {}", self.predicate(test, you.person, Sense::Holds)),
                };
                you.followed_by(format!("(if {test})"))
            }
            [Filter::Is(select)] if article.allows_definite() => {
                let things = match sort {
                    Sort::Player if let Some(names) = self.known.players_among(select) => {
                        let person = if names.len() > 1 { Person::Many } else { Person::One };
                        Phrase::new(list(&names, "and"), person, "player")
                    }
                    Sort::Player => as_players(self.things_as(select, article)),
                    _ => self.things_as(select, article),
                };
                let is_one_of_several = article == Article::A && things.person == Person::Many;
                if is_one_of_several { Phrase::one(format!("one of {things}"), &things.head) } else { things }
            }
            [Filter::Or(all), rest @ ..]
                if let Article::Target(count, person) = article
                    && is_any_target(all) =>
            {
                let noun = if person == Person::Many { "targets" } else { "target" };
                let after = rest.iter().map(|test| {
                    let quality = self.quality(test, person, Sense::Holds);
                    self.after_a_noun(quality, person)
                });
                let after = after.collect::<Vec<_>>().join(" ");
                Phrase::new(
                    spaced([if count.is_empty() { "any" } else { count }, noun, &after]),
                    person,
                    "player or permanent",
                )
            }
            _ => match alternatives_of(&tests) {
                Some(alternatives) => self.alternatives(&alternatives, sort, article),
                None => self.noun_phrase(&tests, sort, article),
            },
        }
    }

    fn alternatives(&mut self, filters: &[Filter], sort: Sort, article: Article) -> Phrase {
        let person = article.person();
        let has_one_article = matches!(article, Article::Counted(..) | Article::Target(..));
        let each = if has_one_article { Article::Counted("", person) } else { article };
        let parts: Vec<_> = filters.iter().map(|it| self.described(it, sort, each)).collect();
        let head = common_head(&parts);
        match article {
            Article::Each => Phrase::new(list(&parts, "and"), Person::Many, head),
            Article::All => Phrase::new(list(&parts, "and/or"), Person::Many, head),
            Article::A | Article::OneOf | Article::Several => Phrase::new(list(&parts, "or"), person, head),
            Article::Counted(..) | Article::Target(..) => {
                // With no article between them, only brackets show which noun a word belongs to.
                let bracketed = |it: &Phrase| if it.text.contains(' ') { format!("({it})") } else { it.text.clone() };
                Phrase::new(article.before(&list(parts.iter().map(bracketed), "or")), person, head)
            }
        }
    }

    fn noun_phrase(&mut self, tests: &[Filter], sort: Sort, article: Article) -> Phrase {
        let mut among = None;
        if let Some(select) = tests.iter().find_map(Filter::anchor).filter(|it| **it != Select::Sources) {
            let things = self.things_as(select, Article::All);
            let rest: Vec<_> = tests.iter().filter(|test| test.anchor() != Some(select)).cloned().collect();
            if things.person != Person::Many && article.allows_definite() && tests.len() == rest.len() + 1 {
                let test = self.predicate(&all_of(rest), Person::One, Sense::Holds);
                return things.followed_by(format!("(if it {test})"));
            }
            among = Some(things);
        }
        let person = article.person();
        let noun = self.sorted(tests, person);
        let sort = if noun.among == Some(&Select::Sources) { Sort::Source } else { sort };
        let (words, head) = noun.name(sort, among.as_ref().map(|it| it.head.as_str()), person);
        let mut text = article.before(&spaced([when(noun.is_other, "other"), &noun.adjectives.join(" "), &words]));
        let elsewhere: Vec<_> = noun.zones.iter().copied().filter(|_| !noun.has_zone_in_name()).collect();
        let place = match (elsewhere.is_empty(), noun.owner) {
            (false, None) if person == Person::Many && elsewhere.iter().all(|zone| is_owned(*zone)) => {
                format!("in {}", list(elsewhere.iter().map(|zone| plural(zone.name())), "or"))
            }
            (false, Some(Filter::Opponent))
                if person == Person::Many && elsewhere.iter().all(|zone| is_owned(*zone)) =>
            {
                format!("in opponents' {}", list(elsewhere.iter().map(|zone| plural(zone.name())), "or"))
            }
            (false, owner) if elsewhere.iter().all(|zone| is_owned(*zone)) => self.place(&elsewhere, owner),
            (false, Some(owner)) => spaced([&self.owned_by(owner), &self.place(&elsewhere, None)]),
            (false, None) => self.place(&elsewhere, None),
            (true, Some(owner)) => self.owned_by(owner),
            (true, None) => String::new(),
        };
        let is_anywhere = sort == Sort::Anything
            && noun.zones.is_empty()
            && noun.among.is_none()
            && noun.class.is_none()
            && !noun.kinds.is_empty();
        let among = among.map(|things| format!("among {things}")).unwrap_or_default();
        text = spaced([&text, &place, when(is_anywhere, "in any zone"), &noun.after.join(" "), &among]);
        Phrase::new(text, person, &head)
    }

    fn owned_by(&mut self, owner: &Filter) -> String {
        self.described(owner, Sort::Player, Article::A).does("own", "").statement()
    }

    fn sorted<'f>(&mut self, tests: &'f [Filter], person: Person) -> Noun<'f> {
        let mut noun = Noun::default();
        for test in tests {
            match test {
                Filter::Is(select) if noun.among.is_none() => noun.among = Some(select),
                Filter::Not(inner) if **inner == Filter::Is(Select::This) => noun.is_other = true,
                Filter::OwnedBy(owner) if noun.owner.is_none() && !matches!(**owner, Filter::Not(_)) => {
                    noun.owner = Some(owner)
                }
                _ => match self.quality(test, person, Sense::Holds) {
                    Quality::Adjective(word) => noun.adjectives.push(word),
                    Quality::Kind(words) => noun.kinds.push(words),
                    Quality::Class(word) if noun.class.as_deref().is_none_or(|it| it == "player") => {
                        noun.class = Some(word);
                    }
                    Quality::Place(zones) if noun.zones.is_empty() => noun.zones = zones,
                    other => noun.after.push(self.after_a_noun(other, person)),
                },
            }
        }
        // These come first, where they cannot seem to be about a later noun.
        noun.after.sort_by_key(|words| (words != "you control", !words.starts_with("other than ")));
        noun.kinds.sort_by_key(|words| !words.iter().all(|word| word.starts_with(char::is_uppercase)));
        // "Other than" is said once for all that it excludes.
        noun.after.dedup_by(|next, first| {
            let excluded = next.strip_prefix("other than ").filter(|_| first.starts_with("other than "));
            excluded.map(|excluded| *first = format!("{first} or {excluded}")).is_some()
        });
        noun
    }

    /// "In your graveyard".
    pub fn place(&mut self, zones: &[Zone], owner: Option<&Filter>) -> String {
        if let Some(owner) = owner {
            let zones = list(zones.iter().map(|zone| zone.name()), "or");
            return format!("in {}", self.described(owner, Sort::Player, Article::A).owning(&zones));
        }
        let preposition = |zone| if matches!(zone, Zone::Battlefield | Zone::Stack) { "on" } else { "in" };
        list(zones.iter().map(|&zone| format!("{} {}", preposition(zone), zone_noun(zone))), "or")
    }
}

impl Noun<'_> {
    fn has_zone_in_name(&self) -> bool {
        matches!(self.zones[..], [Zone::Battlefield | Zone::Stack]) && self.class.as_deref() != Some("card")
    }

    /// Its types and its noun, and the singular by which it is mentioned again.
    fn name(&self, sort: Sort, among: Option<&str>, person: Person) -> (String, String) {
        let (noun, is_kept) = match (&self.class, &self.zones[..]) {
            (Some(class), _) => (class.as_str(), true),
            (None, [Zone::Battlefield]) => Sort::Permanent.noun(),
            (None, [Zone::Stack]) => Sort::Spell.noun(),
            (None, [_, ..]) if sort == Sort::Land && self.kinds.is_empty() => ("land card", true),
            (None, [_, ..]) => Sort::Card.noun(),
            (None, []) => among.map_or(sort.noun(), |head| (head, head.ends_with("card"))),
        };
        let inflect = |word: &str| if person == Person::Many { plural(word) } else { word.to_owned() };
        let choice = |words: &Vec<String>| list(words, "or");
        match self.kinds.split_last() {
            Some((last, others)) if !is_kept => {
                let words = others.iter().map(choice).chain([list(last.iter().map(|word| inflect(word)), "or")]);
                let head = if let [only] = &last[..] { only } else { noun };
                (words.collect::<Vec<_>>().join(" "), head.into())
            }
            Some(_) | None => {
                (self.kinds.iter().map(choice).chain([inflect(noun)]).collect::<Vec<_>>().join(" "), noun.into())
            }
        }
    }
}

fn is_owned(zone: Zone) -> bool {
    matches!(zone, Zone::Library | Zone::Hand | Zone::Graveyard)
}

/// "A graveyard", "exile" or "the stack".
pub fn zone_noun(zone: Zone) -> String {
    match zone {
        Zone::Library | Zone::Hand | Zone::Graveyard => a(zone.name()),
        Zone::Exile => zone.name().into(),
        Zone::Outside => a("sideboard"),
        Zone::Battlefield | Zone::Stack | Zone::Command => format!("the {}", zone.name()),
    }
}
