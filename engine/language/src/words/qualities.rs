//! The single tests of a filter, as words before a noun, after it, or after "is".

use judgecall_model::{Keyword, NameKind, Type, Types, Way, Zone};

use super::english::{Person, Phrase, Sense, a, list, plural, present, spaced};
use super::nouns::{Article, Sort, zone_noun};
use super::numbers::how_many;
use super::referents::Reader;
use super::shapes::{is_any_permanent_type, is_noun, is_one_word, tests_of};
use crate::{AbilityClass, Aspect, Compare, Condition, Door, Filter, Mark, Relation, Select, Status, Value};

pub enum Quality {
    Adjective(String),
    /// One of these types.
    Kind(Vec<String>),
    /// A noun that is no type.
    Class(String),
    /// In one of these zones.
    Place(Vec<Zone>),
    /// A verb and what follows it.
    Does(&'static str, String, Sense),
    /// Words that differ after a noun and as a predicate.
    Worded {
        after_noun: String,
        predicate: String,
    },
}

impl Reader<'_> {
    pub fn quality(&mut self, filter: &Filter, person: Person, sense: Sense) -> Quality {
        let does = |verb, rest: &str| Quality::Does(verb, rest.into(), sense);
        let class = |noun: &str| sense.pick(Quality::Class(noun.into()), does("be", &a(noun)));
        let non = |word: &str| {
            Quality::Adjective(format!("non{}{word}", if word.starts_with(char::is_uppercase) { "-" } else { "" }))
        };
        let kind = |word: String| sense.pick(Quality::Kind(vec![word.clone()]), non(&word));
        let adjective = |word: String| sense.pick(Quality::Adjective(word.clone()), non(&word));
        match filter {
            Filter::Any => does("be", "there"),
            Filter::And(_) => does("be", &self.described(filter, Sort::Object, Article::A).text),
            Filter::Or(all) => self.any_quality(all, person, sense),
            Filter::Not(inner) => self.quality(inner, person, sense.opposite()),
            Filter::Is(_) | Filter::You => {
                let things = self.described(filter, Sort::Object, sense.pick(Article::A, Article::All));
                let predicate = format!("{} {things}", present("be", person, sense));
                Quality::Worded { after_noun: format!("{} {things}", sense.pick("that is", "other than")), predicate }
            }
            Filter::Player => class("player"),
            Filter::Opponent => match self.you() {
                you if you.person == Person::You => class("opponent"),
                you => class(&format!("opponent of {you}")),
            },
            Filter::In(zone) => sense.pick(Quality::Place(vec![*zone]), does("be", &self.place(&[*zone], None))),
            Filter::Ability(which) => class(&which.noun()),
            Filter::Card => class("card"),
            Filter::Token => sense.pick(Quality::Class("token".into()), non("token")),
            Filter::Type(it) if Types::SUPERTYPES.contains(*it) => adjective(type_noun(*it)),
            Filter::Type(it) => kind(type_noun(*it)),
            Filter::Subtype(it) => kind(it.to_string()),
            Filter::Color(color) => adjective(color.to_string()),
            Filter::Keyword(keyword) => does("have", &keyword.to_string()),
            Filter::Named(name) => does("be", &format!("named {name}")),
            Filter::AsNamed => self.as_named(sense),
            Filter::ControlledBy(player) => self.held_by(player, ("control", "controlled"), person, sense),
            Filter::OwnedBy(player) => self.held_by(player, ("own", "owned"), person, sense),
            Filter::Status(status) => status.quality(sense),
            Filter::Related(relation, other) => {
                let (verb, rest) = self.relation(*relation, other);
                does(verb, &rest)
            }
            Filter::WasCast(None) => does("was", "cast"),
            Filter::WasCast(Some(zone)) => does("was", &format!("cast from {}", zone_noun(*zone))),
            Filter::CastBy(who) => does("was", &format!("cast by {}", self.things(who))),
            Filter::Paid(Way::Keyword(Keyword::Kicker)) => does("was", "kicked"),
            Filter::Paid(Way::Free) => does("was", "cast without paying its mana cost"),
            Filter::Paid(way) => does("was", &format!("cast with its {way} cost paid")),
            Filter::PaidOwnAlternative => does("was", "cast for its own alternative cost"),
            Filter::WithinIdentityOf(cards) => {
                does("be", &format!("within the color identity of {}", self.things_as(cards, Article::All)))
            }
            Filter::Has(class) => does("have", &a(&class.noun())),
            Filter::HasAbilities => does("have", "abilities"),
            Filter::HasX => does("have", "{X} in its mana cost"),
            Filter::ManaCost(cost) => does("have", &format!("the mana cost {cost}")),
            Filter::CastEarly => does("was", "cast when a sorcery couldn't have been"),
            Filter::Where(condition) => self.such_that(condition, person, sense),
        }
    }

    fn any_quality(&mut self, all: &[Filter], person: Person, sense: Sense) -> Quality {
        if is_any_permanent_type(all) {
            let word = "permanent".to_owned();
            return sense.pick(Quality::Kind(vec![word]), Quality::Adjective("nonpermanent".into()));
        }
        if !is_one_word(all) || sense == Sense::Fails {
            let each: Vec<_> = all.iter().map(|it| self.predicate(it, person, sense)).collect();
            let predicate = list(each, sense.pick("or", "and"));
            return Quality::Worded { after_noun: format!("that {}{predicate}", sense.pick("either ", "")), predicate };
        }
        let qualities: Vec<_> = all.iter().map(|it| self.quality(it, person, sense)).collect();
        let (mut adjectives, mut kinds, mut zones) = (Vec::new(), Vec::new(), Vec::new());
        for quality in qualities {
            match quality {
                Quality::Kind(words) => kinds.extend(words),
                Quality::Place(places) => zones.extend(places),
                other => adjectives.push(if let Quality::Adjective(word) = other {
                    word
                } else {
                    self.after_a_noun(other, person)
                }),
            }
        }
        match (kinds.is_empty(), zones.is_empty()) {
            (false, _) => Quality::Kind(kinds),
            (true, false) => Quality::Place(zones),
            (true, true) => Quality::Adjective(list(adjectives, "or")),
        }
    }

    fn as_named(&self, sense: Sense) -> Quality {
        let kind = match self.named_kind {
            Some(NameKind::Color | NameKind::ColorBut(_)) => "color",
            Some(kind) if kind.is_card() => "name",
            Some(NameKind::CreatureType | NameKind::BasicLandType | NameKind::LandType | NameKind::CardType) => "type",
            _ => "quality",
        };
        let word = self.named.as_ref().map(|word| format!("({word})")).unwrap_or_default();
        Quality::Does("have", spaced(["the chosen", kind, &word]), sense)
    }

    fn held_by(
        &mut self,
        player: &Filter,
        (verb, participle): (&'static str, &str),
        person: Person,
        sense: Sense,
    ) -> Quality {
        let (player, sense) =
            if let Filter::Not(inner) = player { (&**inner, sense.opposite()) } else { (player, sense) };
        let player = match (player, person) {
            (Filter::Opponent, Person::Many) => Phrase::new(self.you().owning("opponents"), Person::Many, "opponent"),
            _ => self.described(player, Sort::Player, Article::A),
        };
        let predicate = format!("{} {participle} by {player}", present("be", person, sense));
        Quality::Worded { after_noun: player.does(verb, "").in_sense(sense), predicate }
    }

    fn relation(&mut self, relation: Relation, other: &Filter) -> (&'static str, String) {
        let (verb, before, sort, after) = match relation {
            Relation::AttachedTo => ("be", "attached to", Sort::Recipient, ""),
            Relation::CanBeAttachedTo => ("be", "able to be attached to", Sort::Recipient, ""),
            Relation::ProtectedBy => ("be", "protected by", Sort::Player, ""),
            Relation::Bears => ("have", "", Sort::Permanent, "attached"),
            Relation::Attacks => ("be", "attacking", Sort::Recipient, ""),
            Relation::Blocks => ("be", "blocking", Sort::Creature, ""),
            Relation::BlockedBy => ("be", "blocked by", Sort::Creature, ""),
            Relation::Targets => ("target", "", Sort::Object, ""),
            Relation::CouldBeTargetOf => ("be", "a possible target of", Sort::Spell, ""),
            Relation::From => ("be", "from", Sort::Source, ""),
            Relation::SharesName => ("share", "a name with", Sort::Object, ""),
            Relation::SharesColor => ("share", "a color with", Sort::Object, ""),
            Relation::SharesCreatureType => ("share", "a creature type with", Sort::Object, ""),
            Relation::SharesPermanentType => ("share", "a permanent type with", Sort::Object, ""),
            Relation::AttackedLastTurn => ("was", "an attacker of", Sort::Player, "in their last turn"),
            Relation::Above => ("be", "above", Sort::Card, ""),
            Relation::OpponentOf => ("be", "an opponent of", Sort::Player, ""),
            Relation::LeftOf => ("be", "to the left of", Sort::Player, ""),
            Relation::Marked(Mark::Adaptable) => return ("be", Mark::Adaptable.adjective().into()),
            Relation::SharesCardType => ("share", "a card type with", Sort::Object, ""),
            Relation::Marked(mark) if *other == Filter::Any => return ("be", mark.adjective().into()),
            Relation::Marked(Mark::Goaded) => ("be", "goaded by", Sort::Player, ""),
            Relation::Marked(Mark::RingBearer) => ("be", "the Ring-bearer of", Sort::Player, ""),
            Relation::Marked(Mark::Paired) => ("be", "paired with", Sort::Creature, ""),
            Relation::Marked(Mark::Saddled) => ("be", "saddled with", Sort::Creature, ""),
            Relation::Marked(Mark::Encoded) => ("be", "encoded with", Sort::Card, ""),
            Relation::Marked(Mark::Haunted) => ("be", "haunted by", Sort::Card, ""),
            Relation::Marked(Mark::Banded) => ("be", "in a band with", Sort::Creature, ""),
            Relation::PaidWith => ("was", "paid for with", Sort::Object, ""),
        };
        (verb, spaced([before, &self.described(other, sort, Article::A).text, after]))
    }

    fn such_that(&mut self, condition: &Condition, person: Person, sense: Sense) -> Quality {
        match condition {
            Condition::Not(inner) => self.such_that(inner, person, sense.opposite()),
            Condition::Compare(Value::Stat(stat, Select::Candidate), compare, bound) => {
                let (stat, it) = (*stat, Phrase::one("it", "object"));
                Quality::Does("have", self.with_candidate(it, |reader| reader.having(stat, *compare, bound)), sense)
            }
            Condition::Compare(Value::Distinct(Aspect::Colors, Select::Candidate), compare, Value::N(count))
                if let Some(word) = colorfulness(*compare, *count) =>
            {
                sense.pick(Quality::Adjective(word.into()), Quality::Does("be", word.into(), sense))
            }
            Condition::Compare(Value::Distinct(aspect, Select::Candidate), compare, Value::N(count)) => {
                let count = how_many(*compare, *count);
                Quality::Does("have", format!("{count} {}", aspect.noun()), sense)
            }
            other => {
                let it = Phrase::one("it", "object");
                let words = self.with_candidate(it, |reader| reader.condition(other, sense));
                let is_of_the_past = matches!(other, Condition::Compare(Value::Times(_), ..));
                match words.strip_prefix("it ").filter(|_| is_of_the_past && sense == Sense::Holds) {
                    Some(predicate) => {
                        Quality::Worded { after_noun: format!("that {predicate}"), predicate: predicate.into() }
                    }
                    None => Quality::Worded {
                        after_noun: format!("(where {words})"),
                        predicate: format!("{} such that {words}", present("be", person, Sense::Holds)),
                    },
                }
            }
        }
    }

    pub fn after_a_noun(&mut self, quality: Quality, person: Person) -> String {
        match quality {
            Quality::Does("have", rest, sense) => format!("{} {rest}", sense.pick("with", "without")),
            Quality::Does("be", rest, Sense::Holds)
                if !rest.starts_with("a ") && !rest.starts_with("an ") && !rest.starts_with("the ") =>
            {
                rest
            }
            Quality::Worded { after_noun, predicate: _ } => after_noun,
            other => format!("that {}", self.as_predicate(other, person)),
        }
    }

    fn as_predicate(&mut self, quality: Quality, person: Person) -> String {
        let noun = |word: &String| if person == Person::Many { plural(word) } else { a(word) };
        let complement = match quality {
            Quality::Adjective(word) => word,
            Quality::Kind(words) => list(words.iter().map(noun), "or"),
            Quality::Class(word) => noun(&word),
            Quality::Place(zones) => self.place(&zones, None),
            Quality::Does(verb, rest, sense) => return format!("{} {rest}", present(verb, person, sense)),
            Quality::Worded { after_noun: _, predicate } => return predicate,
        };
        format!("{} {complement}", present("be", person, Sense::Holds))
    }

    /// "Is tapped", "has flying", "is a creature you control".
    pub fn predicate(&mut self, filter: &Filter, person: Person, sense: Sense) -> String {
        match &tests_of(filter)[..] {
            [] => format!("{} there", present("be", person, sense)),
            [only] => {
                let quality = self.quality(only, person, sense);
                self.as_predicate(quality, person)
            }
            all if all.iter().any(is_noun) => {
                let article = if person == Person::Many { Article::All } else { Article::A };
                format!("{} {}", present("be", person, sense), self.described(filter, Sort::Object, article))
            }
            all => {
                let each: Vec<_> = all.iter().map(|it| self.predicate(it, person, sense)).collect();
                list(each, sense.pick("and", "or"))
            }
        }
    }
}

/// 105.2: the word for having so many colors, if there is one.
fn colorfulness(compare: Compare, count: i32) -> Option<&'static str> {
    match (compare, count) {
        (Compare::Equal, 0) => Some("colorless"),
        (Compare::Equal, 1) => Some("monocolored"),
        (Compare::AtLeast, 2) => Some("multicolored"),
        _ => None,
    }
}

pub fn type_noun(kind: Type) -> String {
    kind.to_string().to_lowercase()
}

impl AbilityClass {
    pub(super) fn noun(self) -> String {
        match self {
            Self::Activated => "activated ability".into(),
            Self::Triggered => "triggered ability".into(),
            Self::Mana => "mana ability".into(),
            Self::Tapping => "ability with {T} in its cost".into(),
            Self::Nonmana => "nonmana activated ability".into(),
            Self::Loyalty => "loyalty ability".into(),
            Self::Keyword(keyword) => format!("{keyword} ability"),
        }
    }
}

impl Mark {
    pub(super) fn adjective(self) -> &'static str {
        match self {
            Self::Adaptable => "able to adapt despite its counters",
            Self::RingBearer => "a Ring-bearer",
            Self::Saddled | Self::Paired | Self::Goaded | Self::Encoded | Self::Haunted | Self::Banded => self.name(),
        }
    }
}

impl Status {
    /// The verb, "be" or "have", and what follows it.
    pub(super) fn state(self) -> (&'static str, &'static str) {
        match self {
            Self::Tapped => ("be", "tapped"),
            Self::FaceDown => ("be", "face-down"),
            Self::Transformed => ("be", "transformed"),
            Self::DoubleFaced => ("be", "double-faced"),
            Self::Adventurer => ("have", "an Adventure"),
            Self::Attacking => ("be", "attacking"),
            Self::Blocking => ("be", "blocking"),
            Self::Blocked => ("be", "blocked"),
            Self::Unblocked => ("be", "unblocked"),
            Self::NewlyControlled => ("be", "new to its controller since their last turn began"),
            Self::NewSinceLastUpkeep => ("be", "new to its controller since their last upkeep began"),
            Self::Commander => ("be", "a commander"),
            Self::Resolved => ("be", "done resolving"),
            Self::Foretold => ("be", "foretold"),
            Self::Paying => ("be", "paying a cost"),
            Self::Entering => ("be", "entering at the same time"),
            Self::Flipped => ("be", "flipped"),
            Self::Monstrous => ("be", "monstrous"),
            Self::Renowned => ("be", "renowned"),
            Self::Solved => ("be", "solved"),
            Self::Suspected => ("be", "suspected"),
            Self::Harnessed => ("be", "harnessed"),
            Self::Prepared => ("be", "prepared"),
            Self::Unlocked(Door::Left) => ("be", "unlocked on the left"),
            Self::Unlocked(Door::Right) => ("be", "unlocked on the right"),
            Self::Active => ("be", "the active player"),
            Self::CitysBlessing => ("have", "the city's blessing"),
            Self::Monarch => ("be", "the monarch"),
            Self::Initiative => ("have", "the initiative"),
            Self::Searching => ("be", "searching their library"),
        }
    }

    fn quality(self, sense: Sense) -> Quality {
        match (self.state(), sense) {
            ((_, "tapped"), Sense::Fails) => Quality::Adjective("untapped".into()),
            (("be", word), Sense::Holds) if !word.contains(' ') => Quality::Adjective(word.into()),
            ((verb, rest), _) => Quality::Does(verb, rest.into(), sense),
        }
    }
}
