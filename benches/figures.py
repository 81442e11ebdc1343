#!/usr/bin/env python3
"""Prints the figures in docs/performance.md.

It needs valgrind. Each count of instructions is the difference between two runs of
different length under callgrind, so that starting up is left out.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
JUDGECALL = str(RELEASE / "judgecall")
TABLE = ["ascend", "meld"]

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

TREASURES = """Scenario(
    title: "Treasures pay for a spell with improvise",
    setup: (players: [(name: "Alice", battlefield: [TOKENS], hand: ["Kappa Cannoneer"]), (name: "Bob")]),
    actions: [Cast(by: "Alice", card: "Kappa Cannoneer")],
    expect: [Count(1, (zone: Stack))],
)"""

ALONE = """Scenario(
    title: "One card is looked up",
    setup: (players: [(name: "Alice", battlefield: ["Storm Crow"]), (name: "Bob")]),
    expect: [Is("Storm Crow", (has: ["flying"]))],
)"""


@dataclass
class Bench:
    scratch: Path
    # Deck lists, and folders of them.
    decks: list[Path]
    games: int
    jobs: int

    def counted(self, *command: str) -> tuple[int, str]:
        """The instructions that a command takes, and its output."""
        tool = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={os.devnull}"]
        done = subprocess.run([*tool, *command], capture_output=True, text=True, check=False, cwd=self.scratch)
        # With 1, a command has run to its end and found something.
        if done.returncode not in (0, 1):
            sys.exit(f"{shlex.join(command)} failed:\n{done.stderr}")
        return int(re.findall(r"Collected : (\d+)", done.stderr)[0]), done.stdout

    def a_turn(self, games: int, *table: str) -> int:
        """The instructions a turn in so many games after the first."""
        (few, short), (many, long) = (self.counted(*simulation(count, *table)) for count in (1, 1 + games))
        return (many - few) // int(json.loads(long)["turns"] - json.loads(short)["turns"])

    def scenario(self, text: str) -> int:
        (self.scratch / "one.ron").write_text(text)
        return self.counted(JUDGECALL, "run", "one.ron", "--jobs=1")[0]

    def spread(self, title: str, decks: list[Path], seats: int, games: int) -> None:
        with ThreadPoolExecutor(self.jobs) as pool:
            costs = list(pool.map(lambda deck: self.a_turn(games, *[str(deck)] * seats), decks))
        for cost, deck in sorted(zip(costs, decks)):
            print(f"  {deck.stem}: {cost:,}")
        if costs:
            middle = f"median {median(costs):,.0f}, geometric mean {geometric_mean(costs):,.0f}"
            print(f"{title}, {len(costs)} lists: {min(costs):,} to {max(costs):,} instructions a turn, {middle}")

    def lists(self) -> list[Path]:
        return [file for path in self.decks for file in (sorted(path.rglob("*.*")) if path.is_dir() else [path])]


def simulation(games: int, *table: str, jobs: int = 1) -> list[str]:
    return [JUDGECALL, "simulate", *table, f"--games={games}", f"--jobs={jobs}", "--format=json"]


def timed(command: list[str]) -> tuple[dict[str, Any], int]:
    """A command's JSON output, and its peak memory in kB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        output: dict[str, Any] = json.load(child.stdout)
        return output, os.wait4(child.pid, 0)[2].ru_maxrss


def is_for_commander(deck: Path) -> bool:
    """Some lists have the size for it, but mark no commander."""
    read = subprocess.run([JUDGECALL, "cards", "--deck", deck, "--format=json"], capture_output=True, check=False)
    return sum(json.loads(line).get("count", 0) for line in read.stdout.splitlines()) >= 98


def mirrors(bench: Bench) -> None:
    bench.spread("mirrors", [deck for deck in bench.lists() if not is_for_commander(deck)], 2, bench.games)


def untuned(bench: Bench) -> None:
    bench.spread("mirrors of benches/decks", sorted((ROOT / "benches" / "decks").iterdir()), 2, bench.games)


def commander(bench: Bench) -> None:
    decks = [deck for deck in bench.lists() if is_for_commander(deck)]
    bench.spread("four-player Commander", decks, 4, max(bench.games // 5, 1))


def random_decks(bench: Bench) -> None:
    print(f"random decks: {bench.a_turn(5 * bench.games, '--random-decks'):,} instructions a turn")


def players(bench: Bench) -> None:
    for bot in ("random", "greedy"):
        print(f"{bot}: {bench.a_turn(2, *TABLE, f'--players={bot}'):,} instructions a turn")
    program = "exec:" + shlex.join([sys.executable, str(ROOT / "examples" / "bot.py")])
    for name, seats in (("random", "random"), ("exec, without the bot's own work", f"{program},random")):
        record = [JUDGECALL, "record", *TABLE, f"--players={seats}", "-o", "game.ronl", "--force", "--format=json"]
        runs = [bench.counted(*record, f"--seed={seed}") for seed in range(4)]
        sizes = sorted((json.loads(output)["entries"], instructions) for instructions, output in runs)
        cost = (sizes[-1][1] - sizes[0][1]) // (sizes[-1][0] - sizes[0][0])
        print(f"recording {name}: {cost:,} instructions an entry")


def threads(_: Bench) -> None:
    (one, small), (two, large) = timed(simulation(1_000, *TABLE)), timed(simulation(20_000, *TABLE, jobs=2))
    rates = [result["games"] / result["seconds"] for result in (one, two)]
    print(f"games a second: {rates[0]:,.0f} with one job, {rates[1]:,.0f} with two")
    print(f"memory: {small:,} kB for 1,000 games, {large:,} kB for 20,000")


def cloning(bench: Bench) -> None:
    few, many = (bench.counted(str(RELEASE / "examples" / "clone"), count)[0] for count in ("0", "1000"))
    print(f"cloning a game at turn 10: {(many - few) // 1000:,} instructions")


def scenarios(bench: Bench) -> None:
    alone = bench.scenario(ALONE)
    print(f"one scenario: {alone:,} instructions")
    none, hundred, thousand = (bench.scenario(CROWD.replace("SIZE", size)) for size in ("1", "101", "1001"))
    print(f"1,000 tokens cost {(thousand - none) / (hundred - none):.1f} times what 100 do")
    for copies in (2, 6):
        sources = ", ".join(f'"{copies}x {source}"' for source in SOURCES)
        cost = bench.scenario(RICHES.replace("SIZE", str(copies * 10)).replace("SOURCES", sources))
        print(f"a scenario that pays from {copies * len(SOURCES)} mixed sources: {cost:,} instructions")
    cost = bench.scenario(TREASURES.replace("TOKENS", ", ".join(['(token: "Treasure")'] * 80)))
    print(f"a scenario that pays with 80 Treasures and improvise: {cost:,} instructions")


def commands(bench: Bench) -> None:
    """Each command that takes files, on some and on ten times as much. A ratio far above 10 is a fault."""
    costs: dict[str, list[int]] = {}
    for size in (1, 10):
        suite, deck, log = bench.scratch / f"suite-{size}", bench.scratch / f"deck-{size}.txt", f"game-{size}.ronl"
        suite.mkdir()
        for number in range(10 * size):
            (suite / f"{number}.ron").write_text(CROWD.replace("SIZE", "3").replace("A crowd", f"Crowd {number}"))
        # Nobody can be attacked, so the game lasts as long as the libraries.
        deck.write_text(f"{8 + 5 * size} Island\n" * 2)
        calls = [
            *([name, str(suite)] for name in ("run", "check", "coverage")),
            ["report", str(suite), "-o", f"suite-{size}.html"],
            ["cards", "--deck", str(deck)],
            ["simulate", str(deck), str(deck), "--games=10", "--jobs=1"],
            ["record", str(deck), str(deck), "--players=random", "--seed=1", "-o", log],
            *([name, log] for name in ("replay", "show")),
            ["diff", log, log],
            ["extract", log, "--at", str(5 * size)],
            ["report", log, "-o", f"game-{size}.html"],
        ]
        for call in calls:
            name = f"{call[0]} of a log" if call[:2] == ["report", log] else call[0]
            costs.setdefault(name, []).append(bench.counted(JUDGECALL, *call)[0])
    for name, (small, large) in costs.items():
        print(f"{name}: {small:,} instructions, and {large / small:.1f} times that for ten times the input")


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (mirrors, untuned, commander, random_decks, players, threads, cloning, scenarios, commands)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", type=Path, metavar="DECK", help="deck lists, or folders of them")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--games", type=int, default=20, help="for each mirror")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--no-build", action="store_true", help="use the release build that is there")
    options = parser.parse_args()
    if not options.no_build:
        build = ["cargo", "build", "--release", "--bin", "judgecall", "--example", "clone"]
        subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), [deck.resolve() for deck in options.decks], options.games, options.jobs)
        for part in options.only:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
