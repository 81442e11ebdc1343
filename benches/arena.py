#!/usr/bin/env python3
"""Imports and judges a folder of real MTG Arena logs, and prints the figures of docs/arena.md.

The folder has `games.json` with each game's true result, the logs that it names, and `cards.csv`.
"""

import argparse
import copy
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# It changes the states of one turn in place, if they have what it needs.
Alteration = Callable[[list[Json], list[int], random.Random], bool]

BATTLEFIELD = 28


def call(judgecall: str, *arguments: str | Path) -> tuple[list[Json], float]:
    """The lines of a command's report, and the seconds that it took."""
    start = time.monotonic()
    done = subprocess.run([judgecall, *arguments, "--format", "json"], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return [json.loads(line) for line in done.stdout.splitlines()], time.monotonic() - start


def games_in(path: Path) -> Iterator[list[Json]]:
    """The states of each game, less the parts that say nothing of the table."""
    key, states = None, list[Json]()
    with gzip.open(path, "rt", encoding="utf-8", errors="replace") as file:
        records = (json.loads(line) for line in file if line.startswith("{") and '"gameStateMessage"' in line)
        messages = (message for record in records for message in record["greToClientEvent"]["greToClientMessages"])
        for state in (message["gameStateMessage"] for message in messages if "gameStateMessage" in message):
            info = state.get("gameInfo", {})
            if state["type"] == "GameStateType_Full" and key != (key := (info.get("matchID"), info.get("gameNumber"))):
                yield from [states] if states else []
                states = []
            states.append({field: value for field, value in state.items() if field not in ("actions", "timers")})
    yield from [states] if states else []


def turns_of(states: list[Json]) -> list[int]:
    turns = [0]
    for state in states:
        turns.append(state.get("turnInfo", {}).get("turnNumber", turns[-1]))
    return turns[1:]


def of_kind(states: list[Json], field: str, kind: str) -> list[Json]:
    return [it for state in states for it in state.get(field, []) if f"AnnotationType_{kind}" in it["type"]]


def alter_attacker(states: list[Json], permanents: list[int], chance: random.Random) -> bool:
    """One attacker stays at home, or attacks its own controller."""
    objects = [it for state in states for it in state.get("gameObjects", [])]
    attackers = sorted({it["instanceId"] for it in objects if it.get("attackState") == "AttackState_Attacking"})
    if not attackers:
        return False
    attacker, stays = chance.choice(attackers), chance.random() < 0.75
    for described in (it for it in objects if it["instanceId"] == attacker and "attackState" in it):
        if stays:
            del described["attackState"], described["attackInfo"]
        else:
            described["attackInfo"]["targetId"] = described["controllerSeatId"]
    return True


def alter_target(states: list[Json], permanents: list[int], chance: random.Random) -> bool:
    """A spell or ability that resolves has the other player as its target, or another permanent."""
    resolved = {it["affectorId"] for it in of_kind(states, "annotations", "ResolutionStart")}
    resolved -= {it["affectorId"] for it in of_kind(states, "persistentAnnotations", "DelayedTriggerAffectees")}
    groups = [it for it in of_kind(states, "persistentAnnotations", "TargetSpec") if it.get("affectorId") in resolved]
    if not groups:
        return False
    group = chance.choice(groups)
    old = group["affectedIds"][0]
    others = [3 - old] if old <= 2 else [it for it in permanents if it not in group["affectedIds"]]
    new = chance.choice(others or [1])
    for repeated in (it for it in groups if (it["id"], it["affectorId"]) == (group["id"], group["affectorId"])):
        repeated["affectedIds"][0] = new
    return True


def alter_damage(states: list[Json], permanents: list[int], chance: random.Random) -> bool:
    """One source deals a point more."""
    dealt = of_kind(states, "annotations", "DamageDealt")
    amounts = [detail for it in dealt for detail in it["details"] if detail["key"] == "damage"]
    if amounts:
        chance.choice(amounts)["valueInt32"][0] += 1
    return bool(amounts)


def altered(states: list[Json], turn: int, alter: Alteration, chance: random.Random) -> list[Json] | None:
    """The game through the start of the next turn, with one thing altered in this one."""
    turns = turns_of(states)
    first = turns.index(turn)
    end = next((place for place, number in enumerate(turns) if number > turn), len(states))
    zones = [zone for state in states[:first] for zone in state.get("zones", []) if zone["zoneId"] == BATTLEFIELD]
    own = copy.deepcopy(states[first:end])
    is_altered = alter(own, zones[-1].get("objectInstanceIds", []), chance)
    return states[:first] + own + states[end : end + 1] if is_altered else None


def alter_turns(judgecall: str, cards: Path, games: list[list[Json]], judged: list[Json], count: int, out: Path) -> None:
    """Prints how many of so many turns that agree no longer do with one thing altered in each."""
    chance = random.Random(1)
    agreeing = [(game, it["turn"]) for game, line in enumerate(judged) for it in line["turns"] if it["verdict"] == "agrees"]
    chance.shuffle(agreeing)
    alterations: list[Alteration] = [alter_target, alter_attacker, alter_damage]
    cases, used = list[tuple[Path, int, str]](), Counter[str]()
    for game, turn in agreeing:
        for alter in sorted(alterations, key=lambda it: used[it.__name__]):
            if len(cases) < count and (states := altered(games[game], turn, alter, chance)):
                path = out / f"{game}-{turn}.log"
                records = ({"greToClientEvent": {"greToClientMessages": [{"gameStateMessage": it}]}} for it in states)
                path.write_text("".join(json.dumps(record) + "\n" for record in records))
                cases.append((path, turn, alter.__name__))
                used[alter.__name__] += 1
                break
    imported, _ = call(judgecall, "arena", "import", "--data", cards, *(it[0] for it in cases), "-o", out / "altered")
    lines, _ = call(judgecall, "arena", "judge", "--turns", *(it["log"] for it in imported))
    verdicts = Counter[str]()
    for (path, turn, kind), line in zip(cases, lines, strict=True):
        verdict = next(it for it in line["turns"] if it["turn"] == turn)
        verdicts[verdict["verdict"]] += 1
        if verdict["verdict"] != "differs":
            print(f"  {path.stem}, {kind}: {verdict['verdict']} {verdict['reason'] or ''}")
    print(f"{len(cases)} altered turns ({dict(used)}): {dict(verdicts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgecall", help="the program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--min", type=float, default=0, help="fail unless this percentage of the turns agrees")
    parser.add_argument("--alter", type=int, default=0, metavar="N", help="also alter one thing in each of N turns")
    arguments = parser.parse_args()
    judgecall, cards = arguments.judgecall, arguments.folder / "cards.csv"
    truths = json.loads((arguments.folder / "games.json").read_text())
    files = [arguments.folder / name for name in dict.fromkeys(truth["file"] for truth in truths)]

    with tempfile.TemporaryDirectory() as scratch:
        imported, seconds = call(judgecall, "arena", "import", "--data", cards, *files, "-o", scratch)
        wrong = 0
        for truth, line in zip(truths, imported, strict=True):
            winner = truth["winner_seat"] and truth["winner_seat"] - 1
            if (line["turns"], line["winner"], line["life"]) != (truth["turns"], winner, list(truth["life"].values())):
                print(f"{truth['file']}, game {truth['index']}: {line}")
                wrong += 1
        # A gzipped file ends with the size of its contents.
        megabytes = sum(int.from_bytes(file.read_bytes()[-4:], "little") for file in files) / 1e6
        print(f"{len(truths) - wrong} of {len(truths)} games import rightly: {megabytes:.0f} MB in {seconds:.1f} s")

        judged, seconds = call(judgecall, "arena", "judge", "--turns", *(line["log"] for line in imported))
        agrees, differs, not_judged = (sum(line[key] for line in judged) for key in ("agrees", "differs", "not_judged"))
        share = 100 * agrees / (agrees + differs + not_judged)
        print(f"{agrees} turns agree ({share:.1f}%), {differs} differ and {not_judged} are not judged, in {seconds:.1f} s")
        for truth, line in zip(truths, judged, strict=True):
            for turn in (it for it in line["turns"] if it["verdict"] == "differs"):
                print(f"{truth['file']}, game {truth['index']}, turn {turn['turn']}: {turn['reason']}")
        if arguments.alter:
            games = [game for file in files for game in games_in(file)]
            alter_turns(judgecall, cards, games, judged, arguments.alter, Path(scratch))
    sys.exit(int(wrong > 0 or differs > 0 or share < arguments.min))


if __name__ == "__main__":
    main()
