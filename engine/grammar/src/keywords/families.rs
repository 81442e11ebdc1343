//! The table of keywords: which rule reads each, and how they bear on each other and on what grants them.

use judgecall_model::Keyword::{self, *};
use judgecall_model::Word;

/// Keywords that one rule of the grammar reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// The rules read it themselves, and nothing follows its name.
    BuiltIn,
    Static,
    Triggered,
    Activated,
    Casting,
    Combat,
    Company,
    /// It does not begin with its name, or is a part of a spell's instructions or of a card's layout.
    OwnWording,
    Unsupported,
}

#[rustfmt::skip]
const TABLE: &[(Family, &[Keyword])] = &[
    (Family::BuiltIn, &[
        Ascend, Banding, Changeling, Compleated, Convoke, Deathtouch, Defender, Delve, Devoid, DoubleStrike, Fear, FirstStrike, Flash,
        Flying, Fuse, Haste, Hexproof, Horsemanship, Improvise, Indestructible, Infect, Intimidate, Lifelink, Menace, Partner,
        Phasing, Reach, Rebound, Shadow, Shroud, Skulk, SplitSecond, StartYourEngines, Trample, UmbraArmor, Vigilance,
        Wither,
    ]),
    (Family::Static, &[
        Absorb, Affinity, Amplify, BandsWithOther, Bloodthirst, Daybound, Devour, Dredge, Enchant, HexproofFrom, LivingMetal, Nightbound,
        Protection, Ravenous, Riot, Sunburst, Toxic, Undaunted, Unleash,
    ]),
    (Family::Triggered, &[
        Afflict, Afterlife, Annihilator, BattleCry, Bushido, Cascade, CumulativeUpkeep, Decayed, Demonstrate, Dethrone,
        Echo, Evolve, Exalted, Exploit, Extort, Fabricate, Fading, Flanking, ForMirrodin, Frenzy, Graft, Gravestorm, Haunt, Hideaway,
        Increment, Ingest, JobSelect, LivingWeapon, Mentor, Mobilize, Modular, Persist, Poisonous, Prowess, Rampage, Recover, Renown, Ripple,
        Soulshift, Storm, Training, Undying, Vanishing, Ward,
    ]),
    (Family::Activated, &[
        AuraSwap, Boast, Craft, Crew, Cycling, Embalm, Encore, Equip, Eternalize, Exhaust, Forecast, Fortify, LevelUp,
        Ninjutsu, Outlast, Reconfigure, Reinforce, Saddle, Scavenge, Station, Transfigure, Transmute, Unearth,
    ]),
    (Family::Casting, &[
        Aftermath, Assist, Bargain, Bestow, Blitz, Buyback, Casualty, Cleave, Conspire, Dash, Disguise, Disturb, Emerge,
        Entwine, Escape, Evoke, Flashback, Foretell, Freerunning, Harmonize, Impending, JumpStart, Kicker, Madness,
        Mayhem, Megamorph, Miracle, MoreThanMeetsTheEye, Morph, Multikicker, Mutate, Offspring, Overload, Plot, Prowl,
        Replicate, Retrace, Sneak, Spectacle, Splice, Squad, Surge, Suspend, Teamwork, Warp, WebSlinging,
    ]),
    (Family::Combat, &[
        Enlist, Firebending, Melee, Myriad, Provoke,
    ]),
    (Family::Company, &[
        Champion, Gift, Soulbond, Tribute,
    ]),
    (Family::OwnWording, &[
        Awaken, Backup, Cipher, Companion, Epic, Escalate, Forestwalk, Infinity, Islandwalk, Landwalk, MaxSpeed,
        Mountainwalk, Offering, Paradigm, Plainswalk, Prototype, ReadAhead, Solved, Spree, Swampwalk, Tiered, Typecycling,
    ]),
    (Family::Unsupported, &[
        HiddenAgenda, PowerUp, SpaceSculptor, Visit,
    ]),
];

/// The table by keyword. It does not compile unless each keyword is there once, which no `match` could demand of a
/// non-exhaustive enum from another crate.
static FAMILIES: [Family; Keyword::COUNT] = {
    let (mut families, mut placed) = ([Family::Unsupported; Keyword::COUNT], [false; Keyword::COUNT]);
    let (mut rows, mut count) = (TABLE, 0);
    while let [(family, members), later_rows @ ..] = rows {
        let mut members = *members;
        while let [keyword, later @ ..] = members {
            let place = *keyword as usize;
            assert!(!placed[place], "a keyword stands twice in the table of families");
            (families[place], placed[place]) = (*family, true);
            (members, count) = (later, count + 1);
        }
        rows = later_rows;
    }
    assert!(count == Keyword::COUNT, "a keyword is missing from the table of families");
    families
};

impl Family {
    pub fn of(keyword: Keyword) -> Self {
        FAMILIES[keyword as usize]
    }
}

/// A keyword, and the named variants that count as it: kicker and multikicker.
pub fn with_variants(keyword: Keyword) -> impl Iterator<Item = Keyword> {
    let is_variant = move |other: &Keyword| match *other {
        HexproofFrom => keyword == Hexproof,
        other => other != keyword && other.family() == keyword,
    };
    [keyword].into_iter().chain(Keyword::all().filter(is_variant))
}

/// Some keywords need the spell or the permanent to have them too, and a grant does not follow the card there.
pub fn can_be_granted(keyword: Keyword) -> bool {
    #[rustfmt::skip]
    const LINKED: &[Keyword] = &[
        Bestow, Blitz, Cleave, Conspire, Dash, Daybound, Disturb, Emerge, Evoke, Fuse, Gift, Haunt, Impending,
        MoreThanMeetsTheEye, Nightbound, Offering, Sneak, Splice, Warp,
    ];
    !LINKED.contains(&keyword)
}

pub fn is_activated(keyword: Keyword) -> bool {
    Family::of(keyword) == Family::Activated
}

pub fn player_can_have(keyword: Keyword) -> bool {
    matches!(keyword, Hexproof | HexproofFrom | Shroud | Protection)
}

/// Whether the keyword does its work for a spell that is given it as it is cast. The others are read from the card
/// before it is a spell, or from the permanent afterwards.
pub fn works_on_the_stack(keyword: Keyword) -> bool {
    matches!(keyword, Convoke | Improvise | Delve | Affinity | Cascade | Storm | Rebound | Demonstrate | Ripple)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::faces::Source;
    use crate::lexer::lex;
    use crate::parser::Parser;
    use judgecall_model::Type;

    #[test]
    fn each_family_reads_the_keywords_that_the_table_gives_it() {
        let ability = "— {7}, Reveal this card from your hand: Scry 7.";
        let endings = [
            "",
            "7",
            "{7}",
            "7—{7}",
            "creature",
            "red",
            "from red",
            "for Oxen",
            "an Ox",
            "a card",
            "onto Arcane {7}",
            "with Ox {7}",
            ability,
        ];
        let is_read = |keyword: Keyword, kind: Type, ending: &str| {
            let source = Source { types: kind.into(), ..Source::default() };
            Parser::new(&source, &lex(&format!("{keyword} {ending}"))).keyword_line().is_some()
        };
        for keyword in Keyword::all().filter(|keyword| Family::of(*keyword) != Family::OwnWording) {
            let mut kinds = [Type::Creature, Type::Sorcery].into_iter();
            let read = kinds.any(|kind| endings.iter().any(|ending| is_read(keyword, kind, ending)));
            assert_eq!(read, Family::of(keyword) != Family::Unsupported, "{keyword}");
        }
    }
}
