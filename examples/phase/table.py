"""A game of phase as the protocol shows it."""

import re

import phase
from common import STEPS, Json, fold, ours, symbols, theirs, variant

# Objects and abilities share phase's numbers, so those of the objects that a game has made have gaps.
LONGEST_GAP = 60
COUNTERS = {"P1P1": "+1/+1", "M1M1": "-1/-1"}
SPELLINGS = {"totemarmor": "umbraarmor", "commanderninjutsu": "ninjutsu", "tribal": "kindred"}


class Words:
    """judgecall's words, by their folded spellings."""

    def __init__(self, words: dict[str, list[str]]) -> None:
        self.lists = {kind: {fold(word): word for word in listed} for kind, listed in words.items()}

    def find(self, kind: str, word: str) -> str | None:
        return self.lists[kind].get(SPELLINGS.get(fold(word), fold(word)))

    def known(self, kind: str, words: list[str]) -> list[str]:
        return [found for word in words if (found := self.find(kind, word))]


class Table:
    def __init__(self, game: phase.Game, position: Json, words: Words) -> None:
        self.game, self.words = game, words
        self.seats = len(position["players"])
        self.placed = len(position["objects"])
        cards = [position["cards"][placed["card"]] for placed in position["objects"]]
        self.filler = {theirs(number) for number, card in enumerate(cards) if card == "Filler"}
        self.card_names = {
            face for card in position["cards"] if "Named" in card for face in card["Named"].split(" // ")
        }
        # What only the events, or the whole state, can tell.
        self.active: int = position["active"]
        self.daytime: str | None = position.get("daytime")
        self.newest = self.placed
        self.names: dict[int, str] = {}

    def hear(self, events: list[Json]) -> None:
        for event in events:
            kind, data = event["type"], event.get("data") or {}
            if kind == "TurnStarted":
                self.active = data["player_id"]
            elif kind == "DayNightChanged":
                self.daytime = data["new_state"].capitalize()
            elif kind == "ZoneChanged":
                if "Daybound" in data["record"]["keywords"]:
                    self.daytime = self.game.state()["state"]["day_night"]
                self.newest = max(self.newest, data["object_id"])
                if data["from"] == "Battlefield":
                    self.names[data["object_id"]] = data["record"]["name"]

    def now(self, prompt: Json) -> Json:
        now: Json = {"turn": self.game.turn, "active": self.active, "step": self.step(), "daytime": self.daytime}
        now["stack"] = [self.entry(entry) for entry in reversed(self.game.stack())]
        if prompt["type"] == "Priority":
            now["priority"] = prompt["data"]["player"]
        elif prompt["type"] == "GameOver":
            winner = prompt["data"]["winner"]
            now["outcome"] = "Draw" if winner is None else {"Won": winner}
        return now

    def step(self) -> str:
        """phase has one step for both rounds of combat damage."""
        step = STEPS[self.game.phase]
        if step == "CombatDamage":
            combat = self.game.state()["state"]["combat"] or {}
            if combat.get("first_strike_done") and not combat.get("regular_damage_done"):
                return "FirstStrikeDamage"
        return step

    def entry(self, entry: Json) -> Json:
        kind = entry["kind"]["type"]
        if kind == "Spell":
            return self.stacked({"Object": ours(entry["id"])}, "Spell", entry["id"], entry["controller"])
        shown = {"Triggered": 0} if kind == "TriggeredAbility" else "Activated"
        return self.stacked({"Ability": entry["id"]}, shown, entry["source_id"], entry["controller"])

    def stacked(self, entity: Json, kind: Json, source: int, controller: int) -> Json:
        it = self.find(source)
        name = self.name(it["name"] if it else self.names.get(source, ""))
        return {
            "id": entity,
            "kind": kind,
            "source": [ours(source), name] if source else None,
            "controller": controller,
        }

    def find(self, number: int) -> Json:
        try:
            return self.game.object(number)
        except (ValueError, KeyError):
            return None

    def entity(self, target: Json) -> Json:
        """A target, a host or a defender."""
        kind, number = (target["type"], target["data"]) if "type" in target else next(iter(target.items()))
        if kind == "Player":
            return {"Player": number}
        return {"Object": ours(number)} if self.find(number) else {"Ability": number}

    def name(self, name: str) -> str:
        """111.4: a token that is given no name has its subtypes and "Token"."""
        if name in self.card_names or not name:
            return name
        if name.endswith(" Role"):
            return name.removesuffix(" Role")
        return f"{name} Token" if all(self.words.find("subtypes", word) for word in name.split()) else name

    def whole(self) -> Json:
        players = [self.game.player(seat) for seat in range(self.seats)]
        unsaid = self.filler.intersection(number for player in players for number in player["library"])
        numbers = [number for number in range(1, self.newest + LONGEST_GAP) if number not in unsaid]
        # 800.4a: phase keeps in exile what has left the game with its owner.
        gone = {player["id"] for player in players if player["is_eliminated"]}
        found = [it for it in map(self.find, numbers) if it and not (it["owner"] in gone and it["zone"] == "Exile")]
        objects = {it["id"]: self.object(it) for it in found}
        if self.game.phase in ("DeclareAttackers", "DeclareBlockers", "CombatDamage", "EndCombat"):
            self.show_combat(objects)
        return {"players": [self.player(player) for player in players], "objects": list(objects.values())}

    def show_combat(self, objects: dict[int, Json]) -> None:
        combat = self.game.state()["state"]["combat"] or {}
        for attacker in combat.get("attackers", []):
            if attacker["object_id"] in objects:
                objects[attacker["object_id"]]["attacking"] = self.entity(attacker["attack_target"])
        for blocker, attackers in combat.get("blocker_to_attacker", {}).items():
            if int(blocker) in objects:
                objects[int(blocker)] |= {"blocking": True, "blocks": [ours(it) for it in attackers]}

    def player(self, player: Json) -> Json:
        counters = {
            "poison": player["poison_counters"],
            "energy": player["energy"],
            **player.get("player_counters", {}),
        }
        return {
            "life": player["life"],
            "counters": self.counters(counters),
            "library": [ours(number) for number in player["library"]],
            "pool": symbols([unit["color"] for unit in player["mana_pool"]["mana"]]),
            "lost": player["is_eliminated"],
        }

    def counters(self, counters: dict[str, int]) -> Json:
        def name(kind: str) -> str | None:
            return (
                kind
                if re.fullmatch(r"[+-]\d+/[+-]\d+", kind)
                else COUNTERS.get(kind) or self.words.find("counters", kind)
            )

        return [[name(kind), count] for kind, count in counters.items() if count and name(kind)]

    def object(self, it: Json) -> Json:
        zone, line, other = it["zone"], it["card_types"], it.get("back_face") or {}
        types = self.words.known("types", line["supertypes"] + line["core_types"])
        is_in_play = zone in ("Battlefield", "Stack")
        view = {
            "id": ours(it["id"]),
            "name": "" if it["face_down"] and is_in_play else self.name(it["name"]),
            "zone": zone,
            "owner": it["owner"],
            "controller": it["controller"] if is_in_play else it["owner"],
            "token": it.get("is_token", False) and zone != "Stack",
            "copy": it.get("is_copy", False) or (it.get("is_token", False) and zone == "Stack"),
            "emblem": it.get("is_emblem", False),
            "mana_value": mana_value(it["mana_cost"], it.get("cost_x_paid") or 0 if zone == "Stack" else 0),
            "colors": [color.lower() for color in it["color"]],
            "types": types,
            "subtypes": self.words.known("subtypes", line["subtypes"]),
            "all_creature_types": zone != "Battlefield" and "Changeling" in it["keywords"],
            "keywords": self.keywords(it),
            "tapped": it["tapped"] and zone == "Battlefield",
            "summoning_sick": it.get("summoning_sick", False),
            "face_down": it["face_down"],
            "phased_out": it.get("phase_status", {}).get("status") == "PhasedOut",
            "damage": it["damage_marked"] if zone == "Battlefield" else 0,
            "counters": self.counters(it["counters"]),
            "attached_to": it["attached_to"] and self.entity(it["attached_to"]),
        }
        if "Creature" in line["core_types"] or zone != "Battlefield":
            view |= {"power": it["power"], "toughness": it["toughness"]}
        # phase keeps one face at a time, and works these out where it needs them (709.4, 712.8e).
        if (other.get("layout_kind") == "Split" or "Aftermath" in other.get("keywords", [])) and not is_in_play:
            view["name"] = f"{it['name']} // {other['name']}"
            view["mana_value"] += mana_value(other["mana_cost"], 0)
            view["colors"] += [color.lower() for color in other["color"]]
            view["types"] += self.words.known("types", other["card_types"]["core_types"])
        elif it["transformed"] and other and it["mana_cost"]["type"] == "NoCost":
            view["mana_value"] = mana_value(other["mana_cost"], 0)
        return view

    def keywords(self, it: Json) -> list[str]:
        names = [variant(keyword) for keyword in it["keywords"]]
        names += [f"{keyword['Landwalk']}walk" for keyword in it["keywords"] if variant(keyword) == "Landwalk"]
        names += [variant(ability["ability_tag"]) for ability in it["abilities"] if ability.get("ability_tag")]
        return self.words.known("keywords", names)


def mana_value(cost: Json, x: int) -> int:
    shards = cost.get("shards", [])
    return int(cost.get("generic", 0) + sum(x if it == "X" else 2 if it.startswith("Two") else 1 for it in shards))
