//! Phrases, clauses and lists, with their agreement.

use std::fmt::{self, Display};

#[derive(Clone, Copy, PartialEq)]
pub enum Person {
    You,
    One,
    Many,
}

/// Whether something is affirmed or denied.
#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Holds,
    Fails,
}

impl Sense {
    pub fn opposite(self) -> Self {
        self.pick(Self::Fails, Self::Holds)
    }

    pub fn pick<T>(self, holds: T, fails: T) -> T {
        match self {
            Self::Holds => holds,
            Self::Fails => fails,
        }
    }
}

/// A noun phrase.
#[derive(Clone)]
pub struct Phrase {
    pub text: String,
    pub person: Person,
    /// The singular noun by which it can be mentioned again.
    pub head: String,
}

impl Phrase {
    pub fn new(text: impl Into<String>, person: Person, head: &str) -> Self {
        Self { text: text.into(), person, head: head.into() }
    }

    pub fn one(text: impl Into<String>, head: &str) -> Self {
        Self::new(text, Person::One, head)
    }

    /// "The exiled cards".
    pub fn the(adjective: &str, head: &str, person: Person) -> Self {
        match person {
            Person::Many => Self::new(format!("the {adjective} {}", plural(head)), person, head),
            Person::You | Person::One => Self::one(format!("the {adjective} {head}"), head),
        }
    }

    /// Whether it is "each …", which takes a singular verb and yet is several things.
    pub fn is_each(&self) -> bool {
        self.text.starts_with("each ")
    }

    /// The number in which it is mentioned again.
    pub fn number(&self) -> Person {
        if self.is_each() { Person::Many } else { self.person }
    }

    pub fn followed_by(mut self, words: impl AsRef<str>) -> Self {
        self.text = spaced([&self.text, words.as_ref()]);
        self
    }

    /// For what is done to several targets one by one.
    pub fn severally(self) -> Self {
        if self.person == Person::Many { Self::one(format!("each of {self}"), &self.head) } else { self }
    }

    /// "Your library", or "the power of a creature you control".
    pub fn owning(&self, what: &str) -> String {
        match self.text.as_str() {
            "you" => format!("your {what}"),
            "it" => format!("its {what}"),
            text if text.ends_with('s') || text.ends_with(" control") || text.split(' ').count() > 3 => {
                format!("the {what} of {text}")
            }
            text => format!("{text}'s {what}"),
        }
    }

    pub fn does(self, verb: &'static str, rest: impl Display) -> Clause {
        Clause { lead: Some((self, verb)), rest: rest.to_string(), open: false }
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A clause whose verb has no tense yet.
#[derive(Clone)]
pub struct Clause {
    /// The subject and the bare verb, unless it starts in some other way.
    pub lead: Option<(Phrase, &'static str)>,
    pub rest: String,
    /// Words that came after it would seem to belong to it, as after "if …, …".
    pub open: bool,
}

impl Clause {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { lead: None, rest: text.into(), open: false }
    }

    pub fn open(text: String) -> Self {
        Self { open: true, ..Self::plain(text) }
    }

    pub fn followed_by(mut self, words: impl AsRef<str>) -> Self {
        self.rest = spaced([&self.rest, words.as_ref()]);
        self
    }

    fn with_verb(&self, form: impl FnOnce(&'static str, Person) -> String) -> String {
        match &self.lead {
            Some((subject, verb)) => spaced([&subject.text, &form(verb, subject.person), &self.rest]),
            None => self.rest.clone(),
        }
    }

    pub fn statement(&self) -> String {
        self.in_sense(Sense::Holds)
    }

    pub fn in_sense(&self, sense: Sense) -> String {
        self.with_verb(|verb, person| present(verb, person, sense))
    }

    pub fn past(&self) -> String {
        self.with_verb(past)
    }

    /// That it never happened.
    pub fn past_denied(&self) -> String {
        let subject = self.subject().unwrap_or_default();
        if (subject.starts_with("a ") || subject.starts_with("an ")) && !subject.contains(" or a") {
            return format!("no {}", self.past().split_once(' ').map_or("", |(_, rest)| rest));
        }
        if subject.starts_with("another ") || subject.contains(" or ") {
            return format!("it is not so that {}", self.past());
        }
        self.with_verb(
            |verb, person| if verb == "be" { present("was", person, Sense::Fails) } else { format!("didn't {verb}") },
        )
    }

    /// With "can't", "would" or the like.
    pub fn modal(&self, modal: &str) -> String {
        self.with_verb(|verb, _| format!("{modal} {verb}"))
    }

    /// An order if it is for you to carry out, and otherwise a statement.
    pub fn instruction(&self) -> String {
        match &self.lead {
            Some((Phrase { person: Person::You, .. }, verb))
                if !matches!(*verb, "may" | "gain" | "lose" | "get" | "win" | "become" | "have" | "be") =>
            {
                spaced([verb, &self.rest])
            }
            Some(_) | None => self.statement(),
        }
    }

    /// As an instruction that other words can follow.
    pub fn closed(&self) -> String {
        if self.open { format!("[{}]", self.instruction()) } else { self.instruction() }
    }

    /// Several as one, which has the subject of the first.
    pub fn joined(clauses: Vec<Self>, between: &str) -> Self {
        let (last, mut clauses) = (clauses.len().saturating_sub(1), clauses.into_iter());
        let Some(first) = clauses.next() else { return Self::plain("nothing happens") };
        let mut all = if first.open && last > 0 { Self::plain(first.closed()) } else { first };
        let mut subject = all.subject().map(str::to_owned);
        for (place, next) in (1..).zip(clauses) {
            let is_bracketed = next.open && place < last;
            let words = match &next.lead {
                _ if is_bracketed => next.closed(),
                Some((who, verb)) if who.person != Person::You && next.subject() == subject.as_deref() => {
                    spaced([&present(verb, who.person, Sense::Holds), &next.rest])
                }
                Some(_) | None => next.instruction(),
            };
            subject = next.subject().filter(|_| !is_bracketed).map(str::to_owned);
            all = Self { open: true, ..all.followed_by(spaced([between, &words])) };
        }
        all
    }

    /// The bare verb and what follows it, if this is something that the player does.
    pub fn deed_of(&self, player: &Phrase) -> Option<String> {
        let (_, verb) = self.lead.as_ref().filter(|(subject, verb)| subject.text == player.text && *verb != "may")?;
        Some(spaced([verb, &self.rest]))
    }

    pub fn subject(&self) -> Option<&str> {
        self.lead.as_ref().map(|(subject, _)| subject.text.as_str())
    }
}

/// A verb in the present tense.
pub fn present(verb: &str, person: Person, sense: Sense) -> String {
    let is_one = person == Person::One;
    match (verb, sense) {
        ("be", _) => format!("{}{}", if is_one { "is" } else { "are" }, sense.pick("", " not")),
        ("was", _) => format!("{}{}", if is_one { "was" } else { "were" }, sense.pick("", " not")),
        ("may", _) => sense.pick("may", "may not").into(),
        (_, Sense::Fails) => format!("{} {verb}", if is_one { "doesn't" } else { "don't" }),
        ("have", Sense::Holds) if is_one => "has".into(),
        ("do", Sense::Holds) if is_one => "does".into(),
        (_, Sense::Holds) if is_one => with_s(verb),
        (_, Sense::Holds) => verb.into(),
    }
}

fn past(verb: &str, person: Person) -> String {
    match verb {
        "be" => present("was", person, Sense::Holds),
        "cast" | "put" => verb.into(),
        "become" => "became".into(),
        "begin" => "began".into(),
        "deal" => "dealt".into(),
        "fight" => "fought".into(),
        _ if let Some(element) = verb.strip_suffix("bend") => format!("{element}bent"),
        "draw" => "drew".into(),
        "get" => "got".into(),
        "leave" => "left".into(),
        "lose" => "lost".into(),
        "win" => "won".into(),
        "tap" | "untap" | "flip" => format!("{verb}ped"),
        "commit" => "committed".into(),
        "copy" | "scry" => format!("{}ied", verb.trim_end_matches('y')),
        _ => format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)),
    }
}

fn with_s(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

/// The plural of a subtype that follows no rule, in lower case.
pub fn irregular_plural(noun: &str) -> Option<&'static str> {
    const IRREGULAR: [(&str, &str); 7] = [
        ("mouse", "mice"),
        ("ox", "oxen"),
        ("fungus", "fungi"),
        ("homunculus", "homunculi"),
        ("pegasus", "pegasi"),
        ("cyclops", "cyclopes"),
        ("hero", "heroes"),
    ];
    IRREGULAR.iter().find(|(singular, _)| singular.eq_ignore_ascii_case(noun)).map(|(_, plural)| *plural)
}

pub fn plural(noun: &str) -> String {
    if let Some(plural) = irregular_plural(noun) {
        return capitalized(plural);
    }
    if let Some((first, second)) = noun.split_once(" or ") {
        return format!("{} or {}", plural(first), plural(second));
    }
    if let Some((first, second)) = noun.split_once(" of ") {
        return format!("{} of {second}", plural(first));
    }
    const UNCHANGED: [&str; 10] =
        ["folk", "Plains", "Equipment", "Eldrazi", "Kithkin", "Myr", "Samurai", "Fish", "Kor", "Djinn"];
    match noun.strip_suffix('f') {
        Some(stem) if stem.ends_with(['l', 'r']) => format!("{stem}ves"),
        _ if UNCHANGED.iter().any(|end| noun.ends_with(end)) => noun.into(),
        _ => with_s(noun),
    }
}

/// With "a" or "an".
pub fn a(noun: &str) -> String {
    let has_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U', '8'])
        && !noun.starts_with("Uni")
        || noun.starts_with("hour");
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

/// "A card" or "two cards".
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        1 => a(noun),
        count => format!("{} {}", cardinal(count), plural(noun)),
    }
}

/// A count of things, which is a word if it is small.
pub fn cardinal(count: impl Into<i64>) -> String {
    const WORDS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let count = count.into();
    usize::try_from(count).ok().and_then(|count| WORDS.get(count)).map_or_else(|| count.to_string(), |it| (*it).into())
}

/// "Once", "twice" or "3 times".
pub fn times(count: impl Into<i64>) -> String {
    match count.into() {
        1 => "once".into(),
        2 => "twice".into(),
        count => format!("{count} times"),
    }
}

/// "First" for 0.
pub fn ordinal(place: usize) -> String {
    const FIRST: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    FIRST.get(place).map_or_else(|| format!("number {}", place + 1), |word| (*word).into())
}

/// "A, B, and C".
pub fn list(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [first, second] => format!("{first} {conjunction} {second}"),
        [most @ .., last] => format!("{}, {conjunction} {last}", most.join(", ")),
    }
}

/// The parts that are not empty, with a space before each that does not start with punctuation.
pub fn spaced<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).fold(String::new(), |mut text, part| {
        if !text.is_empty() && !part.starts_with([',', ';', ':', '.']) {
            text.push(' ');
        }
        text + part
    })
}

/// The words if the flag is set, and otherwise none.
pub fn when(flag: bool, words: &str) -> &str {
    if flag { words } else { "" }
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn has_full_stop(text: &str) -> bool {
    text.trim_end_matches('"').ends_with('.')
}

pub fn sentence(text: &str) -> String {
    capitalized(text) + when(!has_full_stop(text), ".")
}

/// Sentences, of which the first lacks its capital and the last its full stop, so that they can go on from other words.
pub fn run_on(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    let go_on =
        |text: String, next: String| format!("{text}{} {}", when(!has_full_stop(&text), "."), capitalized(&next));
    parts.reduce(go_on).unwrap_or_default()
}
