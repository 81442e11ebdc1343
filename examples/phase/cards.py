"""phase's cards and tokens, as objects that can be put into a state."""

import json
import re
from pathlib import Path

import phase
from common import Json, Unsupported

FILLER = "Wastes"
# How phase's parser marks text that it has not understood.
UNREAD = re.compile(r'"type": "(Unimplemented|Unrecognized)"|"Unknown"|"parse_warnings": \[\{')
# Such a card can need any other, so its games get the whole pool. That makes them several times slower to load.
NEEDS_POOL = re.compile(r"card name|conjure", re.IGNORECASE)


class Cards:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.faces: dict[str, Json] = json.loads(path.read_text(encoding="utf-8"))
        self.faces.setdefault(FILLER.lower(), made_up(FILLER, "Land", "{T}: Add {C}.", ["Basic"]))
        self.pool: phase.Engine | None = None
        self.tokens: dict[str, str] = {}

    def engine(self, names: list[str]) -> tuple[phase.Engine, phase.Engine]:
        """An engine that knows just these cards, and one that will do to play them."""
        faces = {face.lower(): self.face(face) for name in [FILLER, *names] for face in name.split(" // ")}
        few = phase.Engine.from_json(json.dumps(faces))
        if not any(NEEDS_POOL.search(face["oracle_text"] or "") for face in faces.values()):
            return few, few
        self.pool = self.pool or phase.Engine.from_path(self.path)
        return few, self.pool

    def creature_types(self) -> list[str]:
        """Those of the card file, as phase would find them there."""
        lines = [face["card_type"] for face in self.faces.values()]
        return sorted({kind for line in lines if line["core_types"] == ["Creature"] for kind in line["subtypes"]})

    def face(self, name: str) -> Json:
        face = self.faces.get(name.lower())
        if face is None:
            raise Unsupported(f"phase's card file has no {name}")
        parsed = json.dumps(face)
        if UNREAD.search(parsed):
            raise Unsupported(f"phase says that it has not understood all of {name}")
        if '"type": "Meld"' in parsed and face.get("layout") != "meld":
            raise Unsupported(f"phase's card file does not say that {name} is a meld card")
        return face

    def token(self, description: str) -> Json:
        """The token that phase makes when a spell tells it to."""
        if description not in self.tokens:
            words = re.sub(r"( with | named |$)", r" token\1", description, count=1)
            spell = made_up("Maker", "Instant", f"Create a {words}.", [])
            engine = phase.Engine.from_json(json.dumps({"maker": spell}))
            game = engine.new_game(["Maker"] * 9, ["Maker"] * 9, first_player=0)
            for seat in (0, 1):
                game.apply(seat, {"type": "MulliganDecision", "data": {"choice": {"type": "Keep"}}})
            for action in [action for action in game.actions() if action.kind == "CastSpell"][:1]:
                game.apply(0, action)
            for seat in (0, 1):
                if game.waiting_for()["type"] == "Priority":
                    game.apply(seat, {"type": "PassPriority"})
            made = [it for it in game.state()["state"]["objects"].values() if it.get("is_token")]
            self.tokens[description] = json.dumps(made if not UNREAD.search(json.dumps(spell)) else [])
        made = json.loads(self.tokens[description])
        if len(made) != 1:
            raise Unsupported(f"the adapter cannot have phase make the token {description!r}")
        return made[0]


def made_up(name: str, kind: str, text: str, supertypes: list[str]) -> Json:
    card = {"name": name, "layout": "normal", "type": " ".join([*supertypes, kind]), "text": text, "manaValue": 0}
    card |= {"types": [kind], "supertypes": supertypes, "subtypes": [], "colors": [], "colorIdentity": []}
    return phase.build_oracle_face(card | {"identifiers": {}, "manaCost": "{0}" if kind != "Land" else None}, None)
