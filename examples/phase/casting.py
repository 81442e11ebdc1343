"""How a spell is to be cast. The protocol says so at once, where phase asks step by step."""

from dataclasses import dataclass, field

from common import Json, Unsupported, fold, variant

ADDITIONAL = {"additional", "kicker", "secondkicker", "multikicker", "buyback", "bargain", "casualty", "conspire"}
ADDITIONAL |= {"gift", "offspring", "replicate", "squad", "teamwork"}


@dataclass
class Casting:
    face: int = 0
    # The costs that have yet to be taken up.
    ways: list[str] = field(default_factory=list)
    # The card as it was before.
    card: Json = None
    kickers_offered: int = 0

    def takes(self, *ways: str) -> bool:
        way = next((way for way in self.ways if way in ways), None)
        if way:
            self.ways.remove(way)
        return way is not None

    def pays(self, prompt: Json) -> bool:
        """Whether to pay an optional cost."""
        cost = prompt["cost"]
        if cost["type"] == "Choice":
            return self.takes("alternative", "free")
        if cost["type"] == "Kicker":
            self.kickers_offered += 1
            is_second = self.kickers_offered == 2 and len(cost["data"]["costs"]) == 2
            return self.takes("secondkicker") if is_second else self.takes("kicker", "multikicker")
        origin = fold(variant(prompt.get("origin", "Other")))
        return self.takes(origin) if origin in ADDITIONAL else self.takes(*ADDITIONAL, "alternative", "free")

    def pick(self, variants: list[str]) -> int:
        """Which of phase's ways of casting is meant."""
        folded = [fold(name) for name in variants]
        named = [place for place, name in enumerate(folded) if name in self.ways]
        plain = [place for place, name in enumerate(folded) if name == "normal"]
        if len(named or plain) != 1 or (self.ways and not named and not ADDITIONAL.issuperset(self.ways)):
            raise Unsupported(f"the adapter cannot tell which of {', '.join(variants)} is meant")
        self.takes(*folded)
        return (named or plain)[0]

    def confirm(self, entry: Json, spell: Json, wanted: list[str]) -> None:
        """Where there is one way to cast a card, phase takes it unasked. That must be the one that was meant."""
        taken = fold(variant(entry.get("casting_variant", "Normal")))
        self.takes(taken)
        self.takes("entwine", "escalate")
        if not entry.get("actual_mana_spent"):
            self.takes("free")
        if self.ways:
            raise Unsupported(f"phase did not offer to cast the spell with {self.ways[0]}")
        is_plain = taken == "normal" or self.card["zone"] != "Hand" or self.face
        if not (is_plain or wanted) or bool(self.face) != (spell["name"] != self.card["name"]):
            raise Unsupported("phase cast the spell in another way, and did not ask")
