//! Patterns: what a scenario can say of an object.

use judgecall_model::{Colors, Counter, Keyword, Keywords, Name, PlayerId, Subtype, Type, Word, Zone};
use serde::Serialize;

use super::binder::{self, Binder, colors};
use super::{Reference, Script};
use crate::Capability;
use crate::problem::{Problem, Result};
use crate::syntax::{self, Combat};

/// Tests that must all hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Pattern(pub Vec<Test>);

#[derive(Clone, Debug, PartialEq, Serialize)]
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
    Attacks(Reference),
    /// All of the attackers that it blocks.
    Blocks(Vec<Reference>),
    HasAbilities(bool),
    /// All of the players who may look at it, in turn order.
    SeenBy(Vec<PlayerId>),
    CommanderTax(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Flag {
    Token,
    Tapped,
    Attacking,
    Blocking,
    FaceDown,
    PhasedOut,
    Attached,
    Commander,
    Designated(Designation),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Designation {
    Monstrous,
    Renowned,
    Solved,
    Suspected,
    Prepared,
    Saddled,
    Paired,
    Goaded,
    RingBearer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Stat {
    Power,
    Toughness,
    ManaValue,
    Damage,
    Level,
}

impl Test {
    /// What it takes of an engine, beyond the least.
    fn needs(&self) -> Option<Capability> {
        match self {
            Self::Flag(Flag::Designated(_), _) | Self::Stat(Stat::Level, _) => Some(Capability::Designations),
            Self::Flag(Flag::Commander, _) | Self::CommanderTax(_) | Self::ColorIdentity(_) => {
                Some(Capability::Commanders)
            }
            Self::HasAbilities(_) => Some(Capability::Abilities),
            Self::SeenBy(_) => Some(Capability::Sight),
            _ => None,
        }
    }
}

impl Flag {
    fn field(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::Tapped => "tapped",
            Self::Attacking => "attacking",
            Self::Blocking => "blocking",
            Self::FaceDown => "face_down",
            Self::PhasedOut => "phased_out",
            Self::Attached => "attached",
            Self::Commander => "commander",
            Self::Designated(Designation::Monstrous) => "monstrous",
            Self::Designated(Designation::Renowned) => "renowned",
            Self::Designated(Designation::Solved) => "solved",
            Self::Designated(Designation::Suspected) => "suspected",
            Self::Designated(Designation::Prepared) => "prepared",
            Self::Designated(Designation::Saddled) => "saddled",
            Self::Designated(Designation::Paired) => "paired",
            Self::Designated(Designation::Goaded) => "goaded",
            Self::Designated(Designation::RingBearer) => "ring_bearer",
        }
    }
}

impl Stat {
    fn field(self) -> &'static str {
        match self {
            Self::Power => "power",
            Self::Toughness => "toughness",
            Self::ManaValue => "mana_value",
            Self::Damage => "damage",
            Self::Level => "level",
        }
    }
}

impl Pattern {
    pub fn zone(&self) -> Option<Zone> {
        self.0.iter().find_map(|test| if let Test::Zone(zone) = test { Some(*zone) } else { None })
    }

    pub fn name(&self) -> Option<&Name> {
        self.0.iter().find_map(|test| if let Test::Name(name) = test { Some(name) } else { None })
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
    pub(crate) fn show_pattern(&self, pattern: &Pattern) -> String {
        format!("({})", pattern.0.iter().map(|test| self.show_test(test)).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn show_players(&self, players: impl Iterator<Item = PlayerId>) -> String {
        format!("{:?}", players.map(|player| self.player_name(player)).collect::<Vec<_>>())
    }

    pub(crate) fn show_test(&self, test: &Test) -> String {
        let types = |has: bool| if has { "types" } else { "not_types" };
        match test {
            Test::Name(name) => format!("name: {name:?}"),
            Test::Zone(zone) => format!("zone: {zone:?}"),
            Test::Controller(player) => format!("controller: {:?}", self.player_name(*player)),
            Test::Owner(player) => format!("owner: {:?}", self.player_name(*player)),
            Test::Flag(flag, value) => format!("{}: {value}", flag.field()),
            Test::Stat(stat, value) => format!("{}: {value}", stat.field()),
            Test::Colors(colors) => format!("colors: {:?}", colors.letters()),
            Test::ColorIdentity(colors) => format!("color_identity: {:?}", colors.letters()),
            Test::Type(kind, has) => format!("{}: [\"{kind}\"]", types(*has)),
            Test::Subtype(kind, has) => format!("{}: [\"{kind}\"]", types(*has)),
            Test::Keyword(keyword, has) => format!("{}: [\"{keyword}\"]", if *has { "has" } else { "lacks" }),
            Test::Counters(kind, count) => format!("counters: {{\"{kind}\": {count}}}"),
            Test::AttachedTo(host) => format!("attached_to: {:?}", self.show(host)),
            Test::Attacks(defender) => format!("attacking: {:?}", self.show(defender)),
            Test::Blocks(attackers) => format!("blocking: {}", self.show_all(attackers)),
            Test::HasAbilities(value) => format!("has_abilities: {value}"),
            Test::SeenBy(players) => format!("seen_by: {}", self.show_players(players.iter().copied())),
            Test::CommanderTax(tax) => format!("commander_tax: {tax}"),
        }
    }
}

impl Binder<'_> {
    pub(super) fn pattern(&mut self, written: &syntax::Pattern) -> Result<Pattern> {
        let mut tests = Vec::new();
        tests.extend(written.name.as_deref().map(|name| self.name(name)).transpose()?.map(Test::Name));
        tests.extend(written.zone.map(Test::Zone));
        tests.extend(self.optional_player(written.controller.as_ref())?.map(Test::Controller));
        tests.extend(self.optional_player(written.owner.as_ref())?.map(Test::Owner));
        let flags = [(Flag::Token, written.token), (Flag::Tapped, written.tapped)];
        tests.extend(flag_tests(flags));
        tests.extend(self.combat_tests(written)?);
        let flags = [
            (Flag::FaceDown, written.face_down),
            (Flag::PhasedOut, written.phased_out),
            (Flag::Attached, written.attached),
            (Flag::Commander, written.commander),
            (Flag::Designated(Designation::Monstrous), written.monstrous),
            (Flag::Designated(Designation::Renowned), written.renowned),
            (Flag::Designated(Designation::Solved), written.solved),
            (Flag::Designated(Designation::Suspected), written.suspected),
            (Flag::Designated(Designation::Prepared), written.prepared),
            (Flag::Designated(Designation::Saddled), written.saddled),
            (Flag::Designated(Designation::Paired), written.paired),
            (Flag::Designated(Designation::Goaded), written.goaded),
            (Flag::Designated(Designation::RingBearer), written.ring_bearer),
        ];
        tests.extend(flag_tests(flags));
        let stats = [
            (Stat::Power, written.power.map(i64::from)),
            (Stat::Toughness, written.toughness.map(i64::from)),
            (Stat::ManaValue, written.mana_value.map(i64::from)),
            (Stat::Damage, written.damage.map(i64::from)),
            (Stat::Level, written.level.map(i64::from)),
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
        tests.extend(written.has_abilities.map(Test::HasAbilities));
        tests.extend(written.seen_by.as_deref().map(|names| self.seen_by(names)).transpose()?);
        tests.extend(written.commander_tax.map(Test::CommanderTax));
        tests.iter().filter_map(Test::needs).for_each(|capability| self.need(capability));
        Ok(Pattern(tests))
    }

    fn combat_tests(&mut self, written: &syntax::Pattern) -> Result<impl Iterator<Item = Test> + use<>> {
        let attacking = match &written.attacking {
            None => None,
            Some(Combat::AtAll(value)) => Some(Test::Flag(Flag::Attacking, *value)),
            Some(Combat::With(listed)) => match &listed[..] {
                [defender] => Some(Test::Attacks(self.reference(defender)?)),
                _ => return Err(Problem::invalid("a creature attacks one player or permanent").on("attacking")),
            },
        };
        let blocking = match &written.blocking {
            None => None,
            Some(Combat::AtAll(value)) => Some(Test::Flag(Flag::Blocking, *value)),
            Some(Combat::With(attackers)) => Some(Test::Blocks(self.references(attackers)?)),
        };
        Ok(attacking.into_iter().chain(blocking))
    }

    fn seen_by(&self, names: &[String]) -> Result<Test> {
        let mut players = names.iter().map(|name| self.player(name)).collect::<Result<Vec<_>>>()?;
        players.sort();
        players.dedup();
        Ok(Test::SeenBy(players))
    }
}

fn flag_tests(flags: impl IntoIterator<Item = (Flag, Option<bool>)>) -> impl Iterator<Item = Test> {
    flags.into_iter().filter_map(|(flag, value)| Some(Test::Flag(flag, value?)))
}

fn type_test(word: &str, wanted: bool) -> Result<Test> {
    let test = Type::parse(word).map(|kind| Test::Type(kind, wanted));
    test.or_else(|| Subtype::parse(word).map(|kind| Test::Subtype(kind, wanted))).ok_or_else(|| {
        Problem::misspelt("type", word, Type::all().map(Word::name).chain(Subtype::all().map(Word::name)))
    })
}
