//! Keyword abilities, in the order of rule 702, followed by their named variants.

use super::{Set, words};

words! {
    /// A keyword ability. Being listed here does not mean that cards with it are supported.
    #[non_exhaustive]
    pub enum Keyword: "keyword" {
        Deathtouch = "deathtouch", Defender = "defender", DoubleStrike = "double strike", Enchant = "enchant",
        Equip = "equip", FirstStrike = "first strike", Flash = "flash", Flying = "flying", Haste = "haste",
        Hexproof = "hexproof", Indestructible = "indestructible", Intimidate = "intimidate", Landwalk = "landwalk",
        Lifelink = "lifelink", Protection = "protection", Reach = "reach", Shroud = "shroud", Trample = "trample",
        Vigilance = "vigilance", Ward = "ward", Banding = "banding", Rampage = "rampage",
        CumulativeUpkeep = "cumulative upkeep", Flanking = "flanking", Phasing = "phasing", Buyback = "buyback",
        Shadow = "shadow", Cycling = "cycling", Echo = "echo", Horsemanship = "horsemanship", Fading = "fading",
        Kicker = "kicker", Flashback = "flashback", Madness = "madness", Fear = "fear", Morph = "morph",
        Amplify = "amplify", Provoke = "provoke", Storm = "storm", Affinity = "affinity", Entwine = "entwine",
        Modular = "modular", Sunburst = "sunburst", Bushido = "bushido", Soulshift = "soulshift", Splice = "splice",
        Offering = "offering", Ninjutsu = "ninjutsu", Epic = "epic", Convoke = "convoke", Dredge = "dredge",
        Transmute = "transmute", Bloodthirst = "bloodthirst", Haunt = "haunt", Replicate = "replicate",
        Forecast = "forecast", Graft = "graft", Recover = "recover", Ripple = "ripple", SplitSecond = "split second",
        Suspend = "suspend", Vanishing = "vanishing", Absorb = "absorb", AuraSwap = "aura swap", Delve = "delve",
        Fortify = "fortify", Frenzy = "frenzy", Gravestorm = "gravestorm", Poisonous = "poisonous",
        Transfigure = "transfigure", Champion = "champion", Changeling = "changeling", Evoke = "evoke",
        Hideaway = "hideaway", Prowl = "prowl", Reinforce = "reinforce", Conspire = "conspire", Persist = "persist",
        Wither = "wither", Retrace = "retrace", Devour = "devour", Exalted = "exalted", Unearth = "unearth",
        Cascade = "cascade", Annihilator = "annihilator", LevelUp = "level up", Rebound = "rebound",
        UmbraArmor = "umbra armor", Infect = "infect", BattleCry = "battle cry", LivingWeapon = "living weapon",
        Undying = "undying", Miracle = "miracle", Soulbond = "soulbond", Overload = "overload", Scavenge = "scavenge",
        Unleash = "unleash", Cipher = "cipher", Evolve = "evolve", Extort = "extort", Fuse = "fuse",
        Bestow = "bestow", Tribute = "tribute", Dethrone = "dethrone", HiddenAgenda = "hidden agenda",
        Outlast = "outlast", Prowess = "prowess", Dash = "dash", Exploit = "exploit", Menace = "menace",
        Renown = "renown", Awaken = "awaken", Devoid = "devoid", Ingest = "ingest", Myriad = "myriad",
        Surge = "surge", Skulk = "skulk", Emerge = "emerge", Escalate = "escalate", Melee = "melee", Crew = "crew",
        Fabricate = "fabricate", Partner = "partner", Undaunted = "undaunted", Improvise = "improvise",
        Aftermath = "aftermath", Embalm = "embalm", Eternalize = "eternalize", Afflict = "afflict", Ascend = "ascend",
        Assist = "assist", JumpStart = "jump-start", Mentor = "mentor", Afterlife = "afterlife", Riot = "riot",
        Spectacle = "spectacle", Escape = "escape", Companion = "companion", Mutate = "mutate", Encore = "encore",
        Boast = "boast", Foretell = "foretell", Demonstrate = "demonstrate", Daybound = "daybound",
        Nightbound = "nightbound", Disturb = "disturb", Decayed = "decayed", Cleave = "cleave", Training = "training",
        Compleated = "compleated", Reconfigure = "reconfigure", Blitz = "blitz", Casualty = "casualty",
        Enlist = "enlist", ReadAhead = "read ahead", Ravenous = "ravenous", Squad = "squad",
        SpaceSculptor = "space sculptor", Visit = "visit", Prototype = "prototype", LivingMetal = "living metal",
        MoreThanMeetsTheEye = "more than meets the eye", ForMirrodin = "for mirrodin!", Toxic = "toxic",
        Backup = "backup", Bargain = "bargain", Craft = "craft", Disguise = "disguise", Solved = "solved",
        Plot = "plot", Saddle = "saddle", Spree = "spree", Freerunning = "freerunning", Gift = "gift",
        Offspring = "offspring", Impending = "impending", Exhaust = "exhaust", MaxSpeed = "max speed",
        StartYourEngines = "start your engines!", Harmonize = "harmonize", Mobilize = "mobilize",
        JobSelect = "job select", Tiered = "tiered", Station = "station", Warp = "warp", Infinity = "infinity",
        Mayhem = "mayhem", WebSlinging = "web-slinging", Firebending = "firebending", Sneak = "sneak",
        Increment = "increment", Paradigm = "paradigm", PowerUp = "power-up", Teamwork = "teamwork",
        Plainswalk = "plainswalk", Islandwalk = "islandwalk", Swampwalk = "swampwalk", Mountainwalk = "mountainwalk",
        Forestwalk = "forestwalk", Multikicker = "multikicker", Megamorph = "megamorph", Typecycling = "typecycling",
        HexproofFrom = "hexproof from",
        BandsWithOther = "bands with other",
    }
}

/// A set of keyword abilities.
pub type Keywords = Set<Keyword, 32>;

impl Keyword {
    /// The keyword that a named variant also counts as. "Hexproof from" is left out, since the rules read plain hexproof.
    #[doc(hidden)]
    pub fn family(self) -> Self {
        use Keyword::*;
        match self {
            Plainswalk | Islandwalk | Swampwalk | Mountainwalk | Forestwalk => Landwalk,
            Multikicker => Kicker,
            Megamorph => Morph,
            Typecycling => Cycling,
            other => other,
        }
    }
}
