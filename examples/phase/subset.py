"""Cuts AtomicCards down to the cards of some scenarios, of which phase-gen then makes a card file in a moment.

judgecall export PATH... | python3 examples/phase/subset.py AtomicCards.json.gz > few.json
"""

import gzip
import json
import sys


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    listed = [card for line in sys.stdin.buffer for card in json.loads(line)["script"]["position"]["cards"]]
    wanted = {"Wastes"} | {card["Named"] for card in listed if "Named" in card}
    with gzip.open(sys.argv[1]) as file:
        cards = json.load(file)["data"]
    json.dump({"data": {name: faces for name, faces in cards.items() if name in wanted}}, sys.stdout)


if __name__ == "__main__":
    main()
