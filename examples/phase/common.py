"""What the parts of the adapter share."""

import re
from collections.abc import Generator
from typing import Any

Json = Any
# Yields each question, and is sent its answer.
Dialogue = Generator[Json, Json, None]

STEPS = {
    "Untap": "Untap",
    "Upkeep": "Upkeep",
    "Draw": "Draw",
    "PreCombatMain": "Main1",
    "BeginCombat": "BeginCombat",
    "DeclareAttackers": "DeclareAttackers",
    "DeclareBlockers": "DeclareBlockers",
    "CombatDamage": "CombatDamage",
    "EndCombat": "EndCombat",
    "PostCombatMain": "Main2",
    "End": "End",
    "Cleanup": "Cleanup",
}
MANA = {"White": "W", "Blue": "U", "Black": "B", "Red": "R", "Green": "G", "Colorless": "C"}


class Unsupported(Exception):
    """phase or this adapter lacks something that the scenario needs."""


class Refused(Exception):
    """phase does not allow an action or an answer."""


def ours(phase_id: int) -> int:
    """phase numbers its objects from 1."""
    return phase_id - 1


def theirs(our_id: int) -> int:
    return our_id + 1


def fold(word: str) -> str:
    """A word in a form that is the same in both spellings: "first strike" and "FirstStrike"."""
    return re.sub(r"[^a-z0-9+/]", "", word.lower())


def variant(value: Json) -> str:
    """The name of an enum's variant, in any of the three ways in which phase writes one."""
    return str(value if isinstance(value, str) else value.get("type") or next(iter(value)))


def symbols(colors: list[str]) -> str:
    return "".join(f"{{{MANA[color]}}}" for color in colors)
