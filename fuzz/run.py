#!/usr/bin/env python3
"""Builds the fuzz targets with stable Rust, seeds them from the repository's own files, and runs them in turn."""

import argparse
import gzip
import hashlib
import json
import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent

# The longest input of each target, in bytes.
TARGETS = {
    "mana_cost": 2000,
    "reference": 400,
    "deck": 2000,
    "bot_reply": 400,
    "scenario": 3000,
    "log": 12000,
    "card_text": 1200,
    "arena": 20000,
}

# Coverage for libFuzzer. There is no sanitizer, because the project has no unsafe code.
RUSTFLAGS = (
    "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-pc-table "
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-trace-compares"
)
EXTREMES = ["0", "-1", "255", "256", "65535", "65536", "2147483647", "-2147483648", "4294967295", "9999x ", "é", "—"]
STRING = r'"((?:[^"\\]|\\.)*)"'


def files(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def matches(regex: str, texts: Iterable[str]) -> list[str]:
    return sorted({found for text in texts for found in re.findall(regex, text)})


def literals(pattern: str) -> list[str]:
    """The raw and the plain strings in Rust files."""
    plain = [unescaped(text) for text in matches(STRING, files(pattern))]
    return plain + matches(r'(?s)r#"(.*?)"#', files(pattern))


def unescaped(text: str) -> str:
    return text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t").replace('\\"', '"')


def card_seeds(atomic_cards: Path | None) -> Iterator[str]:
    scenarios = files("scenarios/**/*.ron")
    yield from matches("token: " + STRING, scenarios)
    for text in matches("text: " + STRING, scenarios):
        yield "Tin Cup|{1}{G}|Artifact Creature — Golem|2|2||" + unescaped(text)
    if atomic_cards:
        with gzip.open(atomic_cards) as file:
            cards = list(json.load(file)["data"].values())
        fields = ["manaCost", "type", "power", "toughness", "loyalty", "text"]
        for faces in cards[::4]:
            rows = [[face.get("faceName", face["name"]), *(face.get(field, "") for field in fields)] for face in faces]
            yield "\f".join("|".join(row) for row in rows)


def arena_seeds(logs: list[Path]) -> Iterator[str]:
    """A whole table, and then a few states in a row, without what the reader passes over."""
    for log in logs:
        with gzip.open(log, "rt", errors="replace") if log.suffix == ".gz" else log.open(errors="replace") as file:
            records = [json.loads(line) for line in file if line.startswith("{") and '"gameStateMessage"' in line]
        messages = [message for record in records for message in record["greToClientEvent"]["greToClientMessages"]]
        states = [message["gameStateMessage"] for message in messages if "gameStateMessage" in message]
        kept = [{key: value for key, value in state.items() if key not in ("actions", "timers")} for state in states]
        batches = [{"greToClientEvent": {"greToClientMessages": [{"gameStateMessage": state}]}} for state in kept]
        lines = [json.dumps(batch, separators=(",", ":")) + "\n" for batch in batches]
        yield from ("".join(lines[:1] + lines[start : start + 12]) for start in range(1, len(lines), max(4, len(lines) // 20)))


def seeds(target: str, atomic_cards: Path | None, arena_logs: list[Path]) -> list[str]:
    scenarios = files("scenarios/**/*.ron")
    match target:
        case "mana_cost":
            return matches(r"(?:\{[^{}\s\"]+\})+", scenarios) + ["WUBRG", "+1/+1", "charge"]
        case "reference":
            named = matches(r'"((?:@|ability of|trigger|delayed|copy of)[^"]*)"', scenarios)
            return named + matches(r"(?m)(?:Is|Count)\([^,(]+, (\(.*\))\),$", scenarios) + ["@elf", "2x Shock", "Bob"]
        case "deck":
            lists = [text.replace("Tin Cup", "Forest") for text in literals("harness/deck/tests.rs")]
            return lists + files("engine/decks/*.txt") + files("tests/golden/decks/*.txt")
        case "bot_reply":
            replies = matches(r'`(\{"[^`]*|"Auto")`', files("docs/players.md"))
            filled = {"ENTITY": '{"Object": 12}', "ACTION": '{"Activate": {"source": 3, "ability": 0}}', "…": ""}
            return [re.sub("[A-Z]{2,}|…", lambda word: filled.get(word[0], "7"), reply) for reply in replies]
        case "scenario":
            return scenarios
        case "log":
            logs = [log.splitlines(keepends=True) for log in files("tests/**/*.ronl")]
            return ["".join(lines[:count]) for lines in logs for count in (1, 4, 8, 16)]
        case "arena":
            return list(arena_seeds([FUZZ / "Player.log", *arena_logs]))
        case _:
            return list(card_seeds(atomic_cards))


def prepare(target: str, texts: list[str]) -> tuple[Path, Path]:
    """Adds the seeds to the target's corpus, and writes a dictionary of the words in them."""
    corpus = FUZZ / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for text in texts:
        (corpus / hashlib.sha1(text.encode()).hexdigest()).write_bytes(text.encode())
    words = matches(r"[A-Za-z_]{3,30}", texts + files("engine/model/src/interface/*.rs") * (target in ("log", "bot_reply")))
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in EXTREMES * 40 + words[:15000])
    dictionary = corpus.with_suffix(".dict")
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    return corpus, dictionary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="how long each target runs")
    parser.add_argument("--cards", type=Path, help="AtomicCards.json.gz, for more seeds of card text")
    parser.add_argument("--arena", type=Path, nargs="*", default=[], help="Player.log files, for more seeds of arena")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")

    # Naming the platform keeps the flags away from build scripts.
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    build = ["cargo", "build", "--locked", "--examples", "--target", host, "--target-dir", "target"]
    build += [] if arguments.targets == ["arena"] else ["--features", "judgecall"]
    subprocess.run(build, cwd=FUZZ, env=os.environ | {"RUSTFLAGS": RUSTFLAGS}, check=True)
    (FUZZ / "artifacts").mkdir(exist_ok=True)
    for target in arguments.targets or TARGETS:
        corpus, dictionary = prepare(target, seeds(target, arguments.cards, arguments.arena))
        limits = [f"-max_total_time={arguments.seconds}", f"-max_len={TARGETS[target]}", "-timeout=25"]
        options = ["-rss_limit_mb=2048", f"-dict={dictionary}", f"-artifact_prefix={FUZZ}/artifacts/{target}-"]
        subprocess.run([FUZZ / "target" / host / "debug/examples" / target, corpus, *limits, *options], check=True)


if __name__ == "__main__":
    main()
