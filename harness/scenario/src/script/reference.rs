//! References and patterns: how a scenario points at things.

use judgecall_model::{Colors, Counter, Keyword, Keywords, Name, PlayerId, Subtype, Type, Word, Zone};

use super::Script;
use super::binder::{self, Binder, strip_prefix_in_any_case};
use crate::problem::{Problem, Result};
use crate::syntax::{self, TextOr};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reference {
    Player(PlayerId),
    /// By its place in [`Script::labels`].
    Label(usize),
    /// The English name of a face or token, or the whole name of a card with several faces.
    Name(Name),
    Pattern(Pattern),
    /// An ability, by its source.
    Ability(AbilityKind, Box<Reference>),
    Copy(Box<Reference>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AbilityKind {
    Activated,
    Triggered,
    /// The trigger that is printed at this place, from 1.
    Printed(u16),
    Delayed,
}

/// Tests that must all hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern(pub Vec<Test>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Name(Name),
    Zone(Zone),
    Controller(PlayerId),
    Owner(PlayerId),
    Flag(Flag, bool),
    Stat(Stat, i64),
    Colors(Colors),
    ColorIdentity(Colors),
    Type(Type, bool),
    Subtype(Subtype, bool),
    Keyword(Keyword, bool),
    Counters(Counter, u32),
    AttachedTo(Reference),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flag {
    Token,
    Tapped,
    Attacking,
    Blocking,
    FaceDown,
    PhasedOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stat {
    Power,
    Toughness,
    ManaValue,
    Damage,
}

impl Pattern {
    pub fn zone(&self) -> Option<Zone> {
        self.0.iter().find_map(|test| if let Test::Zone(zone) = test { Some(*zone) } else { None })
    }

    pub fn name(&self) -> Option<&Name> {
        self.0.iter().find_map(|test| if let Test::Name(name) = test { Some(name) } else { None })
    }
}

impl Reference {
    /// The name that it goes by, at any depth.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            Self::Pattern(pattern) => pattern.name(),
            Self::Ability(_, inner) | Self::Copy(inner) => inner.name(),
            Self::Player(_) | Self::Label(_) => None,
        }
    }
}

/// A keyword, and those that the rules count as forms of it (702.11, 702.14, 702.29, 702.33, 702.37).
pub(crate) fn variants_of(keyword: Keyword) -> Keywords {
    use Keyword::*;
    let variants: &[Keyword] = match keyword {
        Hexproof => &[HexproofFrom],
        Landwalk => &[Plainswalk, Islandwalk, Swampwalk, Mountainwalk, Forestwalk],
        Cycling => &[Typecycling],
        Kicker => &[Multikicker],
        Morph => &[Megamorph],
        _ => &[],
    };
    variants.iter().copied().chain([keyword]).collect()
}

impl Script {
    /// A reference as an author would write it, without its quotes.
    pub(crate) fn show(&self, reference: &Reference) -> String {
        match reference {
            Reference::Player(player) => self.player_name(*player).to_owned(),
            Reference::Label(label) => format!("@{}", self.labels[*label].0),
            Reference::Name(name) => name.to_string(),
            Reference::Pattern(pattern) => self.show_pattern(pattern),
            Reference::Ability(AbilityKind::Activated, source) => format!("ability of {}", self.show(source)),
            Reference::Ability(AbilityKind::Triggered, source) => format!("trigger of {}", self.show(source)),
            Reference::Ability(AbilityKind::Printed(n), source) => format!("trigger {n} of {}", self.show(source)),
            Reference::Ability(AbilityKind::Delayed, source) => format!("delayed trigger of {}", self.show(source)),
            Reference::Copy(original) => format!("copy of {}", self.show(original)),
        }
    }

    pub(crate) fn show_all(&self, references: &[Reference]) -> String {
        let shown: Vec<_> = references.iter().map(|reference| self.show(reference)).collect();
        format!("[{}]", shown.join("; "))
    }

    pub(crate) fn show_pattern(&self, pattern: &Pattern) -> String {
        format!("({})", pattern.0.iter().map(|test| self.show_test(test)).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn show_test(&self, test: &Test) -> String {
        let types = |has: bool| if has { "types" } else { "not_types" };
        match test {
            Test::Name(name) => format!("name: {name:?}"),
            Test::Zone(zone) => format!("zone: {zone:?}"),
            Test::Controller(player) => format!("controller: {:?}", self.player_name(*player)),
            Test::Owner(player) => format!("owner: {:?}", self.player_name(*player)),
            Test::Flag(flag, value) => {
                let field = ["token", "tapped", "attacking", "blocking", "face_down", "phased_out"][*flag as usize];
                format!("{field}: {value}")
            }
            Test::Stat(stat, value) => {
                format!("{}: {value}", ["power", "toughness", "mana_value", "damage"][*stat as usize])
            }
            Test::Colors(colors) => format!("colors: {:?}", colors.letters()),
            Test::ColorIdentity(colors) => format!("color_identity: {:?}", colors.letters()),
            Test::Type(kind, has) => format!("{}: [\"{kind}\"]", types(*has)),
            Test::Subtype(kind, has) => format!("{}: [\"{kind}\"]", types(*has)),
            Test::Keyword(keyword, has) => format!("{}: [\"{keyword}\"]", if *has { "has" } else { "lacks" }),
            Test::Counters(kind, count) => format!("counters: {{\"{kind}\": {count}}}"),
            Test::AttachedTo(host) => format!("attached_to: {:?}", self.show(host)),
        }
    }
}

impl Binder<'_> {
    pub(super) fn reference(&mut self, written: &syntax::Reference) -> Result<Reference> {
        match written {
            TextOr::Text(text) => self.text_reference(text.trim()),
            TextOr::Fields(pattern) => self.pattern(pattern).map(Reference::Pattern),
        }
    }

    pub(super) fn optional_reference(&mut self, written: Option<&syntax::Reference>) -> Result<Option<Reference>> {
        written.map(|written| self.reference(written)).transpose()
    }

    /// One item of a list, which may stand for several.
    pub(super) fn repeated(&mut self, written: &syntax::Reference) -> Result<std::iter::RepeatN<Reference>> {
        let (count, reference) = match written {
            TextOr::Text(text) => self.counted(text).and_then(|(n, text)| Ok((n, self.text_reference(text)?)))?,
            TextOr::Fields(_) => (1, self.reference(written)?),
        };
        Ok(std::iter::repeat_n(reference, count as usize))
    }

    pub(super) fn references(&mut self, written: &[syntax::Reference]) -> Result<Vec<Reference>> {
        let mut references = Vec::with_capacity(written.len());
        for item in written {
            references.extend(self.repeated(item)?);
        }
        Ok(references)
    }

    fn text_reference(&mut self, text: &str) -> Result<Reference> {
        if let Some(player) = self.find_player(text) {
            return Ok(Reference::Player(player));
        }
        let original = strip_prefix_in_any_case(text, "copy of ");
        let text = original.unwrap_or(text).trim_start();
        Ok(match split_ability(text) {
            Some((AbilityKind::Printed(0), _)) => return Err(Problem::invalid("triggers count from 1").on(text)),
            // Nothing tells a copy of an ability from the original.
            Some((kind, source)) => Reference::Ability(kind, Box::new(self.card_reference(source.trim_start())?)),
            None if original.is_some() => Reference::Copy(Box::new(self.card_reference(text)?)),
            None => self.card_reference(text)?,
        })
    }

    fn card_reference(&mut self, text: &str) -> Result<Reference> {
        if let Some(label) = text.strip_prefix('@') {
            return self.label(label).map(Reference::Label);
        }
        let name = self.name(text)?;
        let whole = text.contains('/').then(|| self.cards.identify(text).ok()).flatten();
        Ok(Reference::Name(whole.map_or(name, |identity| identity.card.into())))
    }

    pub(super) fn pattern(&mut self, written: &syntax::Pattern) -> Result<Pattern> {
        let mut tests = Vec::new();
        tests.extend(written.name.as_deref().map(|name| self.name(name)).transpose()?.map(Test::Name));
        tests.extend(written.zone.map(Test::Zone));
        tests.extend(self.optional_player(written.controller.as_ref())?.map(Test::Controller));
        tests.extend(self.optional_player(written.owner.as_ref())?.map(Test::Owner));
        let flags = [
            (Flag::Token, written.token),
            (Flag::Tapped, written.tapped),
            (Flag::Attacking, written.attacking),
            (Flag::Blocking, written.blocking),
            (Flag::FaceDown, written.face_down),
            (Flag::PhasedOut, written.phased_out),
        ];
        tests.extend(flags.into_iter().filter_map(|(flag, value)| Some(Test::Flag(flag, value?))));
        let stats = [
            (Stat::Power, written.power.map(i64::from)),
            (Stat::Toughness, written.toughness.map(i64::from)),
            (Stat::ManaValue, written.mana_value.map(i64::from)),
            (Stat::Damage, written.damage.map(i64::from)),
        ];
        tests.extend(stats.into_iter().filter_map(|(stat, value)| Some(Test::Stat(stat, value?))));
        tests.extend(written.colors.as_deref().map(colors).transpose()?.map(Test::Colors));
        tests.extend(written.color_identity.as_deref().map(colors).transpose()?.map(Test::ColorIdentity));
        for (words, wanted) in [(&written.types, true), (&written.not_types, false)] {
            for word in words {
                tests.push(type_test(word.trim(), wanted)?);
            }
        }
        for (words, wanted) in [(&written.has, true), (&written.lacks, false)] {
            for word in words {
                tests.push(Test::Keyword(binder::keyword(word)?, wanted));
            }
        }
        tests.extend(binder::counters(&written.counters)?.into_iter().map(|(kind, n)| Test::Counters(kind, n)));
        tests.extend(self.optional_reference(written.attached_to.as_ref())?.map(Test::AttachedTo));
        Ok(Pattern(tests))
    }
}

fn split_ability(text: &str) -> Option<(AbilityKind, &str)> {
    let after = |prefix| strip_prefix_in_any_case(text, prefix);
    let plain = [
        ("ability of ", AbilityKind::Activated),
        ("trigger of ", AbilityKind::Triggered),
        ("delayed trigger of ", AbilityKind::Delayed),
    ];
    plain.into_iter().find_map(|(prefix, kind)| Some((kind, after(prefix)?))).or_else(|| {
        let (number, rest) = after("trigger ")?.split_once(' ')?;
        Some((AbilityKind::Printed(number.parse().ok()?), strip_prefix_in_any_case(rest, "of ")?))
    })
}

fn colors(letters: &str) -> Result<Colors> {
    Colors::from_letters(letters.trim()).ok_or_else(|| {
        Problem::invalid(format!("{letters:?} is not a set of colors"))
            .on(letters)
            .help("use letters of WUBRG, or \"\" for colorless")
    })
}

fn type_test(word: &str, wanted: bool) -> Result<Test> {
    let test = Type::parse(word).map(|kind| Test::Type(kind, wanted));
    test.or_else(|| Subtype::parse(word).map(|kind| Test::Subtype(kind, wanted))).ok_or_else(|| {
        Problem::misspelt("type", word, Type::all().map(Word::name).chain(Subtype::all().map(Word::name)))
    })
}
