//! What Arena's words and numbers stand for.

use judgecall_model::{Color, Counter, Keyword, ManaType, Step, Subtype, Type, Word};

/// How the designation starts that stands for counters of a kind whose number is not known here.
pub const UNKNOWN_COUNTERS: &str = "counters of Arena's kind";

/// The printing that every face-down card shows.
pub(crate) const FACE_DOWN: u32 = 3;

/// The `actionType` of a `UserActionTaken`.
pub(crate) mod action {
    pub const ACTIVATE: u32 = 2;
    /// Playing its front, or its back.
    pub const PLAY_LAND: [u32; 2] = [3, 19];
    pub const MAKE_MANA: u32 = 4;
    pub const SPECIAL: u32 = 7;
    pub const TURN_FACE_UP: u32 = 8;
    /// Convoking, delving and their like.
    pub const PAY: u32 = 12;
    /// Casting the left half of a split card, or of a Room.
    pub const CAST_LEFT: [u32; 2] = [10, 22];
}

/// The `DesignationType` of a `Designation`.
pub(crate) mod designation {
    pub const COMMANDER: u32 = 1;
    pub const COMPANION: u32 = 7;
    pub const PLOTTED: u32 = 18;
    pub const LEFT_DOOR: u32 = 19;
    pub const RIGHT_DOOR: u32 = 20;
    pub const SPEED: u32 = 21;
}

/// The word with these letters. Arena leaves out spaces, hyphens and apostrophes.
pub(crate) fn named<W: Word>(name: &str) -> Option<W> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphabetic)
    }
    W::parse(name).or_else(|| W::all().find(|word| letters(word.name()).eq(letters(name))))
}

/// Where a phase is that names no step.
pub(crate) fn phase_named(name: &str) -> Option<Step> {
    Some(match name {
        "Main1" => Step::Main1,
        "Combat" => Step::BeginCombat,
        "Main2" => Step::Main2,
        "Ending" => Step::End,
        _ => return None,
    })
}

/// In the order of their numbers, from 1.
const STEPS: [(&str, Step); 11] = [
    ("Untap", Step::Untap),
    ("Upkeep", Step::Upkeep),
    ("Draw", Step::Draw),
    ("BeginCombat", Step::BeginCombat),
    ("DeclareAttack", Step::DeclareAttackers),
    ("DeclareBlock", Step::DeclareBlockers),
    ("CombatDamage", Step::CombatDamage),
    ("EndCombat", Step::EndCombat),
    ("End", Step::End),
    ("Cleanup", Step::Cleanup),
    ("FirstStrikeDamage", Step::FirstStrikeDamage),
];

pub(crate) fn step_named(name: &str) -> Option<Step> {
    STEPS.iter().find(|(known, _)| *known == name).map(|(_, step)| *step)
}

pub(crate) fn step(phase: u32, step: u32) -> Option<Step> {
    let of_phase =
        ["Beginning", "Main1", "Combat", "Main2", "Ending"].get(place(phase)?).copied().and_then(phase_named);
    place(step).and_then(|place| STEPS.get(place)).map(|(_, step)| *step).or(of_phase)
}

fn place(number: u32) -> Option<usize> {
    (number as usize).checked_sub(1)
}

fn color(number: u32) -> Option<Color> {
    Color::all().nth(place(number)?)
}

pub(crate) fn mana(number: u32) -> ManaType {
    color(number).map_or(ManaType::Colorless, ManaType::from)
}

pub(crate) fn mana_named(name: &str) -> Option<ManaType> {
    named::<Color>(name).map(ManaType::from)
}

/// The abilities that are one keyword and no more, by their ids.
pub const KEYWORDS: [(u32, Keyword); 14] = [
    (1, Keyword::Deathtouch),
    (2, Keyword::Defender),
    (3, Keyword::DoubleStrike),
    (6, Keyword::FirstStrike),
    (7, Keyword::Flash),
    (8, Keyword::Flying),
    (9, Keyword::Haste),
    (10, Keyword::Hexproof),
    (12, Keyword::Lifelink),
    (13, Keyword::Reach),
    (14, Keyword::Trample),
    (15, Keyword::Vigilance),
    (104, Keyword::Indestructible),
    (142, Keyword::Menace),
];

/// From 1. A dash is a number that is not in use.
const COUNTERS: &str = "+1/+1 -1/-1 poison wind time fade loyalty wish age aim arrow arrowhead awakening blaze blood \
    bounty bribery carrion charge control corpse credit cube currency death delay depletion despair devotion divinity \
    doom dream echo elixir energy eon eyeball fate feather filibuster flame flood fungus fuse glyph gold growth \
    hatchling healing hoofprint hourglass hunger ice infection intervention javelin ki level luck magnet mannequin \
    matrix - mine mining mire muster net omen ore page pain paralyzation petal petrification phylactery pin plague \
    polyp pressure pupa quest scream scroll shell shield shred sleep sleight slime soot spell spore storage strife \
    study theft tide - tower training trap treasure verse vitality wage winch lore +1/+2 +0/+1 +0/+2 +1/+0 +2/+2 -0/-1 \
    -0/-2 -1/-0 -2/-1 -2/-2 manifestation gem crystal isolation hour unity velocity brick landmark prey silver egg hit \
    knowledge task coin deathtouch first_strike flying hexproof lifelink menace reach trample vigilance foreshadow \
    incarnation soul";

pub(crate) fn counter(number: u32) -> Option<Counter> {
    match number {
        167 => Counter::parse("stash"),
        172 => Some(Counter::STUN),
        182 => Counter::parse("bore"),
        _ => Counter::parse(&COUNTERS.split(' ').nth(place(number)?)?.replace('_', " ")),
    }
}

/// The creature types and basic land types, from 1. A dash is any other subtype, or a number that is not in use.
const SUBTYPES: &str = "Angel Archer Archon Artificer Assassin - Basilisk Bat Bear Beast Berserker Bird Boar Cat - \
    Cleric Construct Crocodile Demon Djinn Dragon Drake Druid Fish Elemental Elephant Elf - Forest - - Giant - Goblin \
    Golem Griffin Horse - Human Hydra Illusion Insect Island - Knight Merfolk Minotaur Monk Mountain Ogre Ooze Pegasus \
    Phoenix Plains Rhino Rogue Salamander Scout Serpent Shade Shaman Siren Skeleton Soldier - Sphinx Spider Spirit \
    Swamp - Treefolk Troll - Vampire Vedalken Wall Warrior Wizard Wolf Wurm Zombie - - Saproling Avatar Sliver Samurai \
    Pest Thalakos Dauthi Minion Advisor - - Ally";

/// The later ones that players often name.
const LATER_SUBTYPES: [(u32, &str); 26] = [
    (124, "Devil"),
    (130, "Dwarf"),
    (133, "Eldrazi"),
    (140, "Faerie"),
    (144, "Fox"),
    (145, "Frog"),
    (146, "Fungus"),
    (150, "God"),
    (160, "Horror"),
    (176, "Kithkin"),
    (179, "Kor"),
    (190, "Lizard"),
    (198, "Mercenary"),
    (207, "Mutant"),
    (215, "Ninja"),
    (221, "Orc"),
    (228, "Pirate"),
    (232, "Rabbit"),
    (235, "Rat"),
    (264, "Squirrel"),
    (273, "Turtle"),
    (283, "Werewolf"),
    (342, "Dinosaur"),
    (364, "Mouse"),
    (377, "Otter"),
    (379, "Dog"),
];

/// The `Choice_Domain` in which the value is the number of a card's name.
pub(crate) const CARD_NAMES: u32 = 13;

/// The color or type that a `ChoiceResult` names.
pub(crate) fn choice(domain: u32, value: u32) -> Option<&'static str> {
    match domain {
        1 | 2 | 6 => color(value).map(Word::name),
        4 => {
            use Type::*;
            let types = [(1, Artifact), (2, Creature), (3, Enchantment), (4, Instant), (5, Land), (10, Sorcery)];
            types.iter().find(|(number, _)| *number == value).map(|(_, kind)| kind.name())
        }
        5 | 9 | 10 => {
            let later = LATER_SUBTYPES.iter().find(|(number, _)| *number == value).map(|(_, name)| *name);
            Subtype::parse(later.or_else(|| SUBTYPES.split(' ').nth(place(value)?))?).map(Word::name)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_keep_their_places() {
        let counters = [2, 7, 19, 35, 108, 136].map(|number| counter(number).unwrap().to_string());
        assert_eq!(counters, ["-1/-1", "loyalty", "charge", "energy", "lore", "first strike"]);
        let subtypes = [27, 29, 43, 49, 54, 69, 71, 95].map(|number| choice(5, number).unwrap());
        assert_eq!(subtypes, ["Elf", "Forest", "Island", "Mountain", "Plains", "Swamp", "Treefolk", "Ally"]);
        assert_eq!(named::<Subtype>("AssemblyWorker").map(Word::name), Some("Assembly-Worker"));
    }
}
