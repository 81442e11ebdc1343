#!/usr/bin/env python3
"""A small judgecall player: it plays a land, casts its dearest spell, and attacks with everything.

    judgecall record ascend meld --players "exec:python3 examples/bot.py,random" -o game.ronl

docs/players.md describes the messages.
"""

import json
import sys
from typing import Any

Json = Any


def action(actions: list[Json], view: Json) -> Json:
    """A land if it can, or else the spell with the highest mana value."""
    costs = {card.get("id", 0): card.get("mana_value", 0) for card in view["objects"]}
    lands = [it for it in actions if "PlayLand" in it]
    spells = [it for it in actions if "Cast" in it]
    spells.sort(key=lambda spell: -costs.get(spell["Cast"]["card"], 0))
    return (lands + spells + ["Pass"])[0]


def answer(message: Json) -> Json:
    """The game's own choice, "Auto", is always legal."""
    ask = message["question"]["ask"]
    if message["refused"] or isinstance(ask, str):
        return "Auto"
    if "Priority" in ask:
        return {"Act": action(ask["Priority"], message["view"])}
    if "Attackers" in ask:
        return {"Attack": [[creature, defenders[0]] for creature, defenders in ask["Attackers"]]}
    return "Auto"


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "question":
            print(json.dumps(answer(message)), flush=True)


if __name__ == "__main__":
    main()
