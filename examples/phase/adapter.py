"""Plays judgecall's scenarios through the phase engine. docs/engines.md has the protocol.

pip install phase-python==0.103.0
phase-gen -i AtomicCards.json.gz -o phase-cards.json
judgecall run --engine "python3 examples/phase/adapter.py --cards phase-cards.json"
"""

import argparse
import json
import sys
from importlib.metadata import version
from pathlib import Path

import position
from actions import Player
from cards import Cards
from common import Dialogue, Json, Refused, Unsupported, theirs
from table import Table, Words


class Adapter:
    """It has a method for each request."""

    words: Words
    player: Player
    call: Dialogue

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.creature_types = cards.creature_types()

    def hello(self, request: Json) -> Json:
        self.words = Words(request["words"])
        return {"protocol": 1, "name": "phase", "version": version("phase-python"), "capabilities": []}

    def set_up(self, request: Json) -> Json:
        game = position.load(request["position"], self.cards, self.creature_types)
        self.player = Player(Table(game, request["position"], self.words))
        return {"now": self.player.now()}

    def start(self, _: Json) -> Json:
        self.call = self.player.start()
        return self.go_on(None)

    def act(self, request: Json) -> Json:
        self.call = self.player.act(request["player"], request["action"])
        return self.go_on(None)

    def answer(self, request: Json) -> Json:
        return self.go_on(request["answer"])

    def table(self, _: Json) -> Json:
        return self.player.table.whole()

    def abilities(self, request: Json) -> Json:
        return {"value": [view for view, _ in self.player.abilities(theirs(request["object"]))]}

    def go_on(self, answer: Json) -> Json:
        try:
            question = self.call.send(answer)
        except StopIteration:
            question = None
        return {"now": self.player.now(), "question": question}

    def reply(self, line: str) -> Json:
        [(kind, request)] = json.loads(line).items()
        try:
            return getattr(self, kind)(request)
        except Unsupported as lack:
            return {"halt": {"unsupported": str(lack)}}
        except Refused as refusal:
            return {"halt": {"refused": {"message": str(refusal)}}}


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays judgecall's scenarios through the phase engine.")
    parser.add_argument("--cards", type=Path, required=True, metavar="FILE", help="the card file that phase-gen wrote")
    path = parser.parse_args().cards
    try:
        adapter = Adapter(Cards(path))
    except (OSError, ValueError, LookupError, TypeError) as error:
        sys.exit(f"{path}: this is not a card file from phase-gen: {error!r}")
    for line in sys.stdin.buffer:
        print(json.dumps(adapter.reply(line.decode())), flush=True)


if __name__ == "__main__":
    main()
