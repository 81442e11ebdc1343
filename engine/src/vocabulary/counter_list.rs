//! The names of counters that are neither keywords nor changes to power and toughness.

#[rustfmt::skip]
pub(super) const NAMES: &[&str] = &[
    "acorn", "age", "aim", "arrow", "arrowhead", "awakening", "blaze", "blessing", "blight", "blood", "bloodline",
    "bloodstain", "book", "bore", "bounty", "brain", "bribery", "brick", "cage", "carrion", "cell", "charge",
    "chorus", "coin", "collection", "component", "contested", "corpse", "corruption", "credit", "croak", "crystal",
    "cube", "currency", "death", "defense", "delay", "depletion", "descent", "despair", "devotion", "discovery",
    "divinity", "doom", "dread", "dream", "duty", "echo", "egg", "elixir", "ember", "energy", "enlightened", "eon",
    "eruption", "everything", "experience", "exposure", "eyeball", "fade", "fate", "feather", "feeding", "fetch",
    "filibuster", "finality", "fire", "flame", "flood", "foreshadow", "fungus", "fury", "fuse", "gem", "ghostform",
    "glyph", "gold", "growth", "harmony", "hatching", "hatchling", "healing", "hit", "hone", "hoofprint", "hour",
    "hourglass", "hunger", "husk", "ice", "impostor", "incarnation", "infection", "ingenuity", "ingredient",
    "intervention", "invitation", "isolation", "javelin", "judgment", "ki", "kick", "knowledge", "landmark",
    "level", "loot", "lore", "loyalty", "luck", "magnet", "manifestation", "mannequin", "matrix", "mine", "mining",
    "mire", "music", "muster", "necrodermis", "nest", "net", "night", "oil", "omen", "ore", "page", "pain",
    "palliation", "paralyzation", "petal", "petrification", "phylactery", "phyresis", "pin", "plague", "plot",
    "point", "poison", "polyp", "possession", "pressure", "prey", "pupa", "quest", "rally", "reprieve",
    "rev", "ribbon", "ritual", "rust", "scream", "scroll", "shell", "shield", "shred", "silver", "skewer", "sleep",
    "sleight", "slime", "slumber", "soot", "soul", "spite", "spore", "stash", "storage", "story", "strife", "study",
    "stun", "supply", "suspect", "takeover", "task", "theft", "ticket", "tide", "time", "tower", "training", "trap",
    "treasure", "unity", "unlock", "valor", "velocity", "verse", "vitality", "void", "vortex", "vow", "voyage",
    "wage", "winch", "wind", "wish",
];
