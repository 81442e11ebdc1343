//! Adjectives and nouns, and what "and" and "or" join: "red or green creature", "artifact or enchantment card".

use super::{Description, Determiner, Noun};
use crate::build::*;
use crate::keywords::with_variants;
use crate::parser::Parser;
use crate::words::{Number, card_type, subtype, types_with};

/// A word of a description. They come in this order.
#[derive(Clone, Debug, PartialEq)]
enum Term {
    Adjective(Filter),
    Subtype(Subtype),
    Type(Type),
    Head(Head),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Head {
    Permanent,
    Token,
    Commander,
    Outlaw,
    RingBearer,
    Card,
    Spell,
    Source,
}

/// The words between two conjunctions.
#[derive(Clone, Debug)]
struct Segment {
    terms: Vec<Term>,
    number: Number,
}

impl Segment {
    fn adjectives(&self) -> usize {
        self.terms.iter().take_while(|term| matches!(term, Term::Adjective(_))).count()
    }

    fn has(&self, head: Head) -> bool {
        self.terms.contains(&Term::Head(head))
    }

    /// The words at its end that also belong to an earlier alternative, which ends in `last`.
    fn shared_with(&self, last: &Term) -> Vec<Term> {
        let has_subtype = self.terms.iter().any(|term| matches!(term, Term::Subtype(_)));
        let shared = self.terms.iter().skip(1).filter(|term| match (last, term) {
            (Term::Adjective(_), _) => true,
            (Term::Subtype(subtype), Term::Type(kind)) => has_subtype && Subtypes::of(*kind).contains(*subtype),
            (Term::Head(Head::Permanent), Term::Head(Head::Card | Head::Spell)) => false,
            (Term::Subtype(_) | Term::Type(_), Term::Head(_)) => true,
            _ => false,
        });
        shared.cloned().collect()
    }

    fn describe(&self) -> Option<Description> {
        require(self.adjectives() < self.terms.len())?;
        let (card, spell, source) = (self.has(Head::Card), self.has(Head::Spell), self.has(Head::Source));
        let implied = if spell { Some(Zone::Stack) } else { (!card && !source).then_some(Zone::Battlefield) };
        let mut noun = implied.map_or(Noun { card, ..Noun::object() }, |zone| Noun::object().moved_to(zone));
        let mut filters = Vec::new();
        for term in &self.terms {
            filters.push(match term {
                Term::Adjective(filter) => filter.clone(),
                Term::Subtype(subtype) => {
                    noun.subtypes.insert(*subtype);
                    noun.types |= types_with(*subtype);
                    Filter::Subtype(*subtype)
                }
                Term::Type(kind) => {
                    noun.types.insert(*kind);
                    Filter::Type(*kind)
                }
                Term::Head(Head::Permanent) if card || spell => or(Types::PERMANENT.iter().map(Filter::Type)),
                Term::Head(Head::Token) => {
                    noun.token = true;
                    Filter::Token
                }
                Term::Head(Head::Commander) => Filter::Status(Status::Commander),
                Term::Head(Head::Outlaw) => outlaw(),
                Term::Head(Head::RingBearer) => marked(Mark::RingBearer),
                Term::Head(Head::Card) => Filter::Card,
                Term::Head(_) => Filter::Any,
            });
        }
        if card && filters.contains(&Filter::Status(Status::Foretold)) {
            // It is face down, so nothing else can be said of it.
            require(filters.len() == 2)?;
        }
        if card && filters.contains(&suspended()) {
            let (noun, number) = (noun.moved_to(Zone::Exile), self.number);
            return Some(Description { filter: and(filters), noun, number, placed: true, ..Description::default() });
        }
        // There is no instant or sorcery on the battlefield, so a bare one is a spell or a card by its context.
        let spell_type = noun.types.contains(Type::Instant) || noun.types.contains(Type::Sorcery);
        if spell_type && implied == Some(Zone::Battlefield) {
            let noun = Noun { zone: None, permanent: false, ..noun };
            return Some(Description { filter: and(filters), noun, number: self.number, ..Description::default() });
        }
        Some(Description { filter: and(filters), noun, number: self.number, implied, ..Description::default() })
    }
}

/// 702.62b
pub fn suspended() -> Filter {
    let waiting = such_that(at_least(counters_on(Select::Candidate, Counter::TIME), 1));
    and([Filter::In(Zone::Exile), Filter::Keyword(Keyword::Suspend), waiting])
}

fn historic() -> Filter {
    or([Filter::Type(Type::Artifact), Filter::Type(Type::Legendary), Filter::Subtype(Subtype::SAGA)])
}

fn color_count(compare: Compare, number: i32) -> Filter {
    such_that(Condition::Compare(Value::Distinct(Aspect::Colors, Select::Candidate), compare, Value::N(number)))
}

fn sized(power: i32, toughness: i32) -> Filter {
    let has =
        |stat, n| such_that(Condition::Compare(Value::Stat(stat, Select::Candidate), Compare::Equal, Value::N(n)));
    and([has(Stat::Power, power), has(Stat::Toughness, toughness)])
}

fn outlaw() -> Filter {
    let kinds = ["assassin", "mercenary", "pirate", "rogue", "warlock"].into_iter().filter_map(subtype);
    or(kinds.map(|(kind, _)| Filter::Subtype(kind)))
}

fn adjective(word: &str) -> Option<Filter> {
    let bears = |subtype| related(Relation::Bears, Filter::Subtype(subtype));
    Some(match word {
        "tapped" => Filter::Status(Status::Tapped),
        "untapped" => !Filter::Status(Status::Tapped),
        "attacking" => Filter::Status(Status::Attacking),
        "blocking" => Filter::Status(Status::Blocking),
        "blocked" => Filter::Status(Status::Blocked),
        "unblocked" => Filter::Status(Status::Unblocked),
        "face-down" => Filter::Status(Status::FaceDown),
        "face-up" => !Filter::Status(Status::FaceDown),
        "transformed" => Filter::Status(Status::Transformed),
        "monstrous" => Filter::Status(Status::Monstrous),
        "renowned" => Filter::Status(Status::Renowned),
        "saddled" => marked(Mark::Saddled),
        "goaded" => marked(Mark::Goaded),
        "suspended" => suspended(),
        "foretold" => Filter::Status(Status::Foretold),
        "suspected" => Filter::Status(Status::Suspected),
        "double-faced" => Filter::Status(Status::DoubleFaced),
        "enchanted" => bears(Subtype::AURA),
        "equipped" => bears(Subtype::EQUIPMENT),
        "colorless" => color_count(Compare::Equal, 0),
        "monocolored" => color_count(Compare::Equal, 1),
        "multicolored" => color_count(Compare::AtLeast, 2),
        "historic" => historic(),
        "kicked" => or(with_variants(Keyword::Kicker).map(|kicker| Filter::Paid(Way::Keyword(kicker)))),
        "basic" | "legendary" | "snow" | "world" => Filter::Type(Type::parse(word)?),
        // 700.9
        "modified" => or([
            such_that(at_least(Value::Stat(Stat::Counters(None), Select::Candidate), 1)),
            bears(Subtype::EQUIPMENT),
            such_that(Condition::Exists(and([
                ON_BATTLEFIELD,
                Filter::Subtype(Subtype::AURA),
                related(Relation::AttachedTo, Filter::Is(Select::Candidate)),
                controlled_by(Filter::Is(controller_of(Select::Candidate))),
            ]))),
        ]),
        _ => match word.strip_prefix("non").map(|rest| rest.strip_prefix('-').unwrap_or(rest)) {
            Some("token") => !Filter::Token,
            Some("outlaw") => !outlaw(),
            Some("commander") => !Filter::Status(Status::Commander),
            Some(rest) if !rest.starts_with("non") => !adjective(rest)
                .or_else(|| Type::parse(rest).map(Filter::Type))
                .or_else(|| subtype(rest).map(|(kind, _)| Filter::Subtype(kind)))?,
            _ => Filter::Color(Color::parse(word)?),
        },
    })
}

impl Parser<'_> {
    pub fn adjective(&mut self) -> Option<Filter> {
        self.take(adjective)
    }

    fn term(&mut self) -> Option<(Term, Number)> {
        if let Some(filter) = self.adjective() {
            return Some((Term::Adjective(filter), Number::One));
        }
        let word = self.word();
        let (stem, number) = word.strip_suffix('s').map_or((word, Number::One), |stem| (stem, Number::Many));
        let head = match stem {
            "permanent" => Head::Permanent,
            "token" => Head::Token,
            "commander" => Head::Commander,
            "outlaw" => Head::Outlaw,
            "ring-bearer" => Head::RingBearer,
            "card" => Head::Card,
            "spell" => Head::Spell,
            "source" => Head::Source,
            _ => {
                let kind = self.take(card_type).map(|(kind, number)| (Term::Type(kind), number));
                return kind.or_else(|| self.subtype().map(|(subtype, number)| (Term::Subtype(subtype), number)));
            }
        };
        self.advance(1);
        Some((Term::Head(head), number))
    }

    fn segment(&mut self) -> Option<Segment> {
        let mut segment = Segment { terms: Vec::new(), number: Number::One };
        if self.eat("other") {
            segment.terms.push(Term::Adjective(!THIS));
        }
        if let Some((power, toughness)) = self.fixed_size() {
            segment.terms.push(Term::Adjective(sized(power, toughness)));
        }
        // In "red or green instant or sorcery spell", both colors go with both types.
        if self.sentence_has("instant or sorcery")
            && let Some(colors) =
                self.attempt(|p| p.list("or", Self::color).filter(|all| all.len() > 1 && p.sees("instant or sorcery")))
        {
            segment.terms.push(Term::Adjective(or(colors.into_iter().map(Filter::Color))));
        }
        while segment.number != Number::Many {
            let next = self.attempt(|p| {
                // "Noncreature, nonland card" is one description.
                if p.previous_word().starts_with("non") && p.eat(",") {
                    require(p.word().starts_with("non"))?;
                }
                let (term, number) = p.term()?;
                let fits = match (segment.terms.last(), &term) {
                    (None | Some(Term::Adjective(_)), _) => true,
                    (_, Term::Adjective(_)) | (Some(Term::Type(_)), Term::Subtype(_)) => false,
                    (Some(Term::Head(Head::Permanent)), Term::Head(Head::Card | Head::Spell)) => true,
                    (Some(Term::Head(Head::Commander | Head::Outlaw)), Term::Type(_)) => true,
                    (Some(Term::Head(Head::Outlaw)), Term::Head(Head::Card | Head::Spell | Head::Source)) => true,
                    (Some(Term::Head(Head::Commander)), Term::Head(Head::Spell)) => true,
                    (Some(Term::Head(_)), _) => false,
                    _ => true,
                };
                (fits && !segment.terms.contains(&term)).then_some((term, number))
            });
            let Some((term, number)) = next else { break };
            segment.terms.push(term);
            segment.number = number;
        }
        (!segment.terms.is_empty()).then_some(segment)
    }

    /// The alternatives of a description, each with the words that it shares with the others.
    fn alternatives(&mut self, determiner: Determiner) -> Option<Vec<Segment>> {
        let joined = |p: &mut Self, conjunction: &str| {
            p.attempt(|p| {
                let segments = p.list(conjunction, Self::segment)?;
                let (last, earlier) = segments.split_last()?;
                let many = |segment: &Segment| segment.number != Number::One;
                let shares = |segment: &Segment| segment.terms.last().is_some_and(|t| !last.shared_with(t).is_empty());
                let agree = earlier.iter().all(|segment| segment.number.agrees(last.number) || shares(segment));
                let ends_in_noun = last.adjectives() < last.terms.len();
                require(
                    !earlier.is_empty()
                        && agree
                        && ends_in_noun
                        && (conjunction != "and" || determiner == Determiner::Each || many(last)),
                )?;
                Some(segments)
            })
        };
        let Some(mut segments) = joined(self, "or|and/or").or_else(|| joined(self, "and")) else {
            return Some(vec![self.segment()?]);
        };
        let (first, last) = (segments.first()?.clone(), segments.last()?.clone());
        let leading = &first.terms[..first.adjectives()];
        // In "goaded attacking or blocking creature", the first word may belong to both.
        require(
            leading.len() < first.terms.len()
                || leading.len() < 2
                || leading[0] != Term::Adjective(marked(Mark::Goaded)),
        )?;
        let one_noun = matches!(first.terms[leading.len()..], [Term::Type(_) | Term::Subtype(_)]);
        // In "enchanted creature or enchantment creature", being enchanted is one of the two ways to qualify.
        let is_contrast =
            leading.iter().any(|term| matches!(term, Term::Adjective(Filter::Related(Relation::Bears, _))));
        // In "goaded attacking or blocking creature", it is not clear how far the first word reaches.
        let is_marked = |term: &Term| matches!(term, Term::Adjective(Filter::Related(Relation::Marked(_), _)));
        require(leading.len() < 2 || !leading.iter().any(is_marked))?;
        let spreads = one_noun && !is_contrast && segments[1..].iter().all(|segment| segment.adjectives() == 0);
        let count = segments.len();
        for (place, segment) in segments.iter_mut().enumerate() {
            if place + 1 < count && segment.number != Number::Many {
                let shared = last.shared_with(segment.terms.last()?);
                segment.terms.extend(shared);
            }
            if place > 0 && spreads {
                let basic_land =
                    matches!(segment.terms[0], Term::Subtype(kind) if Subtypes::BASIC_LANDS.contains(kind));
                let basic = Filter::Type(Type::Basic);
                require(!leading.contains(&Term::Adjective(!basic.clone())))?;
                if basic_land || !leading.contains(&Term::Adjective(basic)) {
                    segment.terms.splice(0..0, leading.iter().cloned());
                }
            }
            segment.number = last.number;
        }
        Some(segments)
    }

    /// A description of objects, with whatever qualifies it.
    pub fn description(&mut self) -> Option<Description> {
        self.description_after(Determiner::Plain)
    }

    pub fn description_after(&mut self, determiner: Determiner) -> Option<Description> {
        let is_determined = self.saw("an|target|all|each", 1) && !self.sees("exiled card|cards used");
        let showing = self.sees("face-up exiled card").then(|| self.adjective()).flatten();
        if (showing.is_some() || is_determined) && self.eat("exiled card|cards") {
            let filter = and([Filter::In(Zone::Exile), Filter::Card, showing.unwrap_or_default()]);
            let number = if self.saw("cards", 1) { Number::Many } else { Number::One };
            let mut card =
                Description { filter, noun: Noun::card(Zone::Exile), number, placed: true, ..Description::default() };
            self.qualifiers(&mut card);
            return Some(card);
        }
        // 702.167c
        if let Some(mut cards) = self.after("exiled", |p| p.description().filter(|_| p.eat("used to craft"))) {
            require(cards.located().is_none() && (self.eat("it") || self.aside(Self::this)?.select == Select::This))?;
            cards.narrow(Filter::Is(Select::ExiledWith));
            return Some(Description { noun: cards.noun.moved_to(Zone::Exile), placed: true, ..cards });
        }
        if self.sentence_had("craft") && self.eat("nonlands") {
            let mut materials = Description {
                filter: !Filter::Type(Type::Land),
                noun: Noun::object(),
                number: Number::Many,
                ..Description::default()
            };
            self.qualifiers(&mut materials);
            return Some(materials);
        }
        if self.saw("an", 1)
            && let Some(mut card) =
                self.after("exiled", |p| p.description().filter(|it| it.noun.card && it.located().is_none()))
        {
            card.filter = and([Filter::In(Zone::Exile), card.filter]);
            return Some(Description { noun: card.noun.moved_to(Zone::Exile), placed: true, ..card });
        }
        let alternatives = self.alternatives(determiner)?;
        let mut parts = alternatives.iter().map(Segment::describe).collect::<Option<Vec<_>>>()?;
        // In "artifact or creature with flying", only the creature needs to fly.
        if let [earlier @ .., last] = &mut parts[..]
            && !earlier.is_empty()
            && last.noun.types == Type::Creature.into()
            && earlier.iter().all(|part| !part.noun.may_be(Type::Creature))
            && !self.sees("with mana")
            && let Some(filter) = self.attempt(Self::with_qualifier)
        {
            last.narrow(filter);
        }
        // In "spell, permanent, or card in a graveyard", only the card is there.
        if let [earlier @ .., last] = &mut parts[..]
            && !earlier.is_empty()
            && last.noun.card
            && earlier.iter().all(|part| part.implied.is_some())
            && self.sees("in|from")
        {
            self.attempt(|p| p.place(last));
        }
        let mut whole = parts.first()?.clone();
        whole.noun = parts.iter().fold(whole.noun, |noun, part| noun.or(part.noun));
        if parts.iter().all(|part| part.implied == whole.implied) {
            whole.filter = or(parts.into_iter().map(|part| part.filter));
        } else {
            whole.placed = parts.iter().all(|part| part.implied.is_some() || part.placed);
            whole.implied = None;
            whole.filter = or(parts.iter().map(Description::anywhere));
        }
        self.qualifiers(&mut whole);
        Some(whole)
    }

    /// A description of what something is, after "is" or "that's": "white", "a Zombie", "an artifact or creature card".
    pub fn quality(&mut self) -> Option<Filter> {
        self.first(&[
            |p| {
                let qualities = p.list("or", |p| {
                    let article = p.eat("a|an");
                    let described = p.description()?;
                    require(article || described.number != Number::One)?;
                    let bare_permanent = described.filter == Filter::Any && described.noun.permanent;
                    let is_placed = described.noun.spell || bare_permanent;
                    Some(if is_placed { described.located()? } else { described.filter })
                });
                qualities.map(or)
            },
            |p| p.list("or|and/or", Self::adjective).filter(|list| list.len() > 1).map(or),
            |p| p.after("both?", |p| p.list("and", Self::adjective)).map(and),
            |p| p.fixed_size().map(|(power, toughness)| sized(power, toughness)),
            |p| p.eat("all colors").then(|| color_count(Compare::Equal, 5)),
            |p| {
                p.pick(&[
                    ("face down", Filter::Status(Status::FaceDown)),
                    ("face up", !Filter::Status(Status::FaceDown)),
                ])
            },
        ])
    }
}
