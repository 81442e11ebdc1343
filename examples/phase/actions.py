"""Taking an action, and going on through phase's prompts to the next priority."""

from casting import Casting
from common import Dialogue, Json, Unsupported, fold, theirs, variant
from prompts import Prompts

# Keywords for which phase makes up an ability that has no text, and does not say where it is from.
UNTAGGED = {"Unearth", "LevelUp", "Transmute", "Transfigure", "Reconfigure", "Encore", "Embalm", "Eternalize"}
UNTAGGED |= {"Scavenge", "Reinforce", "Fortify", "Craft", "Ninjutsu", "CommanderNinjutsu"}
# Keywords that are actions of their own to phase.
OWN_ACTIONS: dict[str, tuple[str, str, Json]] = {
    "Crew": ("CrewVehicle", "vehicle_id", {"creature_ids": []}),
    "Saddle": ("SaddleMount", "mount_id", {"creature_ids": []}),
    "Station": ("ActivateStation", "spacecraft_id", {"creature_id": None}),
}
# Special actions that are abilities to phase, by their effects.
SPECIAL_ABILITIES = {"Suspend": "PutCounter", "Plot": "GrantCastingPermission"}
# Ways of casting for which phase has actions that the adapter does not take.
OTHER_WAYS = {"morph", "megamorph", "disguise", "sneak", "webslinging", "splice", "assist", "offering", "fuse"}


class Player(Prompts):
    def start(self) -> Dialogue:
        self.apply("Debug", {"type": "RunStateBasedActions"})
        yield from self.settle()

    def act(self, seat: int, action: Json) -> Dialogue:
        tagged: Json = {action: None} if isinstance(action, str) else action
        [(kind, fields)] = tagged.items()
        self.casting = Casting()
        if kind == "Pass":
            self.apply("PassPriority")
        elif kind == "Concede":
            self.apply("Concede", {"player_id": seat}, seat)
        elif kind == "Cast":
            yield from self.cast(theirs(fields["card"]), fields.get("face", 0), fields.get("with", []))
        elif kind == "PlayLand":
            self.casting = Casting(face=fields.get("face", 0))
            self.apply("PlayLand", self.card(theirs(fields["card"])))
        elif kind == "Activate":
            self.activate(theirs(fields["source"]), fields["ability"])
        else:
            self.special(theirs(fields["card"]), fields["action"])
        yield from self.settle()

    def card(self, number: int) -> Json:
        return {"object_id": number, "card_id": self.game.object(number)["card_id"]}

    def cast(self, number: int, face: int, ways: list[str]) -> Dialogue:
        before = self.game.object(number)
        self.casting = casting = Casting(face, [fold(way) for way in ways], before)
        for way in OTHER_WAYS.intersection(casting.ways):
            raise Unsupported(f"the adapter cannot cast a spell with {way}")
        if face and not (before.get("back_face") or {}).get("layout_kind"):
            raise Unsupported("phase's card file does not say how the faces of this card relate")
        free = [it for it in self.offered("CastSpellForFree") if it["object_id"] == number] if "free" in ways else []
        if free:
            casting.ways.remove("free")
            self.apply("CastSpellForFree", free[0])
        else:
            self.apply("CastSpell", self.card(number) | {"targets": []})
        yield from self.settle()
        for entry in self.game.stack():
            if entry["id"] == number:
                casting.confirm(entry["kind"]["data"], self.game.object(number), ways)

    def special(self, number: int, action: str) -> None:
        it = self.game.object(number)
        places = [place for place, ability in enumerate(it["abilities"]) if special_action(it, ability) == action]
        if action == "TurnFaceUp":
            self.apply("TurnFaceUp", {"object_id": number})
        elif action == "Foretell":
            self.apply("Foretell", self.card(number))
        elif places:
            self.apply("ActivateAbility", {"source_id": number, "ability_index": places[0]})
        else:
            raise Unsupported(f"the adapter cannot take the special action {action}")

    def abilities(self, number: int) -> list[tuple[Json, tuple[str, Json]]]:
        """Each activated ability as the protocol shows it, and the action that activates it."""
        it = self.table.find(number) or {"abilities": [], "keywords": []}
        keywords = [variant(keyword) for keyword in it["keywords"]]
        untagged = next((keyword for keyword in keywords if keyword in UNTAGGED), "")
        listed = []

        def add(keyword: str, is_mana: bool, summary: str, kind: str, data: Json) -> None:
            view = {"keyword": self.table.words.find("keywords", keyword), "mana": is_mana, "summary": summary}
            listed.append((view, (kind, data)))

        for place, ability in enumerate(it["abilities"]):
            if ability["kind"] == "Activated" and not special_action(it, ability):
                text, is_mana = ability["description"], ability.get("is_mana_ability", False)
                keyword = variant(ability.get("ability_tag") or ("" if text or is_mana else untagged))
                summary = text or f"{keyword} {ability['effect']}"
                add(keyword, is_mana, summary, "ActivateAbility", {"source_id": number, "ability_index": place})
        # Some that are granted show only among the legal actions.
        for data in self.offered("ActivateAbility"):
            if data["source_id"] == number and data["ability_index"] >= len(it["abilities"]):
                add(untagged, False, f"ability {data['ability_index']}", "ActivateAbility", data)
        for keyword in keywords:
            if keyword in OWN_ACTIONS:
                kind, field, rest = OWN_ACTIONS[keyword]
                add(keyword, False, keyword, kind, {field: number, **rest})
        return listed

    def activate(self, number: int, place: int) -> None:
        view, action = self.abilities(number)[place]
        if view["keyword"] == "ninjutsu":
            raise Unsupported("the adapter cannot activate ninjutsu")
        self.apply(*action)


def special_action(it: Json, ability: Json) -> str | None:
    if ability["description"] or ability.get("activation_zone") != "Hand":
        return None
    keywords = [variant(keyword) for keyword in it["keywords"]]
    return next((name for name in keywords if SPECIAL_ABILITIES.get(name) == ability["effect"]["type"]), None)
