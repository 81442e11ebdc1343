#!/usr/bin/env python3
"""Prints the figures in docs/performance.md.

Usage: benches/figures.py DECK...

It needs valgrind. Each count of instructions is the difference between two runs of
different length under callgrind, so that starting up is left out.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
JUDGECALL = str(RELEASE / "judgecall")

CROWD = """Scenario(
    title: "A crowd attacks and is swept away",
    cards: [
        (name: "Banner", type_line: "Enchantment", text: "Creatures you control get +1/+1."),
        (name: "Sweep", mana_cost: "{0}", type_line: "Sorcery", text: "Destroy all creatures."),
        (name: "Muster", mana_cost: "{0}", type_line: "Sorcery",
         text: "Create SIZE 1/1 white Soldier creature tokens with haste."),
    ],
    setup: (players: [
        (name: "Alice", battlefield: ["10x Banner"], hand: ["Muster", "Sweep"]),
        (name: "Bob", life: 100000),
    ]),
    actions: [
        Cast(by: "Alice", card: "Muster"), Resolve,
        Attack(by: "Alice", with: ["SIZEx Soldier Token"]), AdvanceTo(step: Main2),
        Cast(by: "Alice", card: "Sweep"), Resolve,
    ],
    expect: [Count(0, (token: true))],
)"""

RICHES = """Scenario(
    title: "A large spell is paid for from many kinds of source",
    cards: [(name: "Marvel", mana_cost: "{SIZE}{W}{U}{B}{R}{G}", type_line: "Artifact")],
    setup: (players: [(name: "Alice", battlefield: [SOURCES], hand: ["Marvel"]), (name: "Bob")]),
    actions: [Cast(by: "Alice", card: "Marvel"), Resolve],
    expect: [Is("Marvel", (zone: Battlefield))],
)"""
SOURCES = ["Plains", "Island", "Swamp", "Karplusan Forest", "Sol Ring", "Birds of Paradise", "Boros Signet"]
SOURCES += ["Lotus Petal", "Mystic Gate", "Gilded Lotus"]

ALONE = """Scenario(
    title: "One card is looked up",
    setup: (players: [(name: "Alice", battlefield: ["Storm Crow"]), (name: "Bob")]),
    expect: [Is("Storm Crow", (has: ["flying"]))],
)"""


def counted(scratch: Path, *command: str) -> tuple[int, str]:
    """The instructions that a command takes, and its output."""
    tool = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={scratch / 'callgrind'}"]
    done = subprocess.run([*tool, *command], capture_output=True, text=True, check=True, cwd=scratch)
    return int(re.findall(r"Collected : (\d+)", done.stderr)[0]), done.stdout


def mirror(deck: str, games: int, jobs: int = 1) -> list[str]:
    return [JUDGECALL, "simulate", deck, deck, f"--games={games}", f"--jobs={jobs}", "--format=json"]


def timed(command: list[str]) -> tuple[dict[str, Any], int]:
    """A command's JSON output, and its peak memory in kB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output: dict[str, Any] = json.load(child.stdout)
        return output, os.wait4(child.pid, 0)[2].ru_maxrss


def scenario(scratch: Path, text: str) -> int:
    (scratch / "one.ron").write_text(text)
    return counted(scratch, JUDGECALL, "run", "one.ron", "--jobs=1")[0]


def games(scratch: Path, decks: list[str]) -> None:
    for deck in decks:
        (few, short), (many, long) = (counted(scratch, *mirror(deck, count)) for count in (20, 220))
        turns = json.loads(long)["turns"] - json.loads(short)["turns"]
        print(f"{Path(deck).stem}: {(many - few) // turns:,} instructions a turn, {turns / 200:.1f} turns a game")
    (one, small), (two, large) = timed(mirror(decks[0], 1_000)), timed(mirror(decks[0], 100_000, jobs=2))
    rates = [result["games"] / result["seconds"] for result in (one, two)]
    print(f"games a second: {rates[0]:,.0f} with one job, {rates[1]:,.0f} with two")
    print(f"memory: {small:,} kB for 1,000 games, {large:,} kB for 100,000")


def states(scratch: Path, deck: str) -> None:
    few, many = (counted(scratch, str(RELEASE / "examples" / "clone"), count)[0] for count in ("0", "1000"))
    print(f"cloning a game at turn 10: {(many - few) // 1000:,} instructions")
    record = [JUDGECALL, "record", deck, deck, "--players=random", "-o", "game.ronl", "--force", "--format=json"]
    runs = [counted(scratch, *record, f"--seed={seed}") for seed in range(8)]
    sizes = sorted((json.loads(output)["entries"], instructions) for instructions, output in runs)
    print(f"recording: {(sizes[-1][1] - sizes[0][1]) // (sizes[-1][0] - sizes[0][0]):,} instructions an entry")


def scenarios(scratch: Path) -> None:
    run = [JUDGECALL, "run", str(ROOT / "scenarios"), "--jobs=1", "--format=json"]
    instructions, output = counted(scratch, *run)
    alone = scenario(scratch, ALONE)
    print(f"the suite: {(instructions - alone) // (len(output.splitlines()) - 2):,} instructions a scenario")
    print(f"one scenario: {alone:,} instructions")
    none, hundred, thousand = (scenario(scratch, CROWD.replace("SIZE", size)) for size in ("1", "101", "1001"))
    print(f"1,000 tokens cost {(thousand - none) / (hundred - none):.1f} times what 100 do")
    for copies in (2, 6):
        sources = ", ".join(f'"{copies}x {source}"' for source in SOURCES)
        cost = scenario(scratch, RICHES.replace("SIZE", str(copies * 10)).replace("SOURCES", sources))
        print(f"a scenario that pays from {copies * len(SOURCES)} mixed sources: {cost:,} instructions")


def main() -> None:
    decks = [str(Path(deck).resolve()) if Path(deck).exists() else deck for deck in sys.argv[1:]]
    if not decks:
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release", "--bin", "judgecall", "--example", "clone"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        games(Path(folder), decks)
        states(Path(folder), decks[0])
        scenarios(Path(folder))


if __name__ == "__main__":
    main()
