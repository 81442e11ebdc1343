"""From a position to a game of phase: the state of a new game is edited, and loaded."""

import json
import re

import phase
from cards import FILLER, Cards
from common import MANA, STEPS, Json, Unsupported, theirs

# Not the first, in which phase would skip the draw.
TURN = 3
PLAYER_FIELDS = {"name", "life", "counters", "pool", "lands_played"}
OBJECT_FIELDS = {"card", "zone", "owner", "controller", "token", "tapped", "summoning_sick", "damage", "counters"}
OBJECT_FIELDS |= {"attached_to", "chosen"}
# phase notes something about these as they enter, which the adapter does not set up.
NOTED_ON_ENTERING = {"Battle", "Room", "Case"}
# What dealing the opening hands has left in a new game.
HISTORY = ["resolved_rules_journal", "zone_change_library_knowledge_stamps"]


def load(position: Json, cards: Cards, creature_types: list[str]) -> phase.Game:
    seats = position["players"]
    for listed, known in [(seats, PLAYER_FIELDS), (position["objects"], OBJECT_FIELDS)]:
        for field in {field for entry in listed for field in entry} - known:
            raise Unsupported(f"the adapter cannot set up `{field}`")
    step = next((name for name, step in STEPS.items() if step == position["step"]), None)
    if step in (None, "Untap", "DeclareAttackers", "DeclareBlockers", "CombatDamage", "Cleanup"):
        raise Unsupported(f"the adapter cannot begin in {position['step']}")

    names = [card["Named"] for card in position["cards"] if "Named" in card]
    few, engine = cards.engine(names)
    deck = [FILLER, *(name.split(" // ")[0] for name in names)]
    others = [[FILLER]] * (len(seats) - 2)
    kind = "FreeForAll" if others else "Standard"
    saved = few.new_game(
        deck, [FILLER], extra_players=others, format=kind, seed=position["seed"], first_player=0
    ).state()
    state = saved["state"]
    printed = {it["name"].lower(): it for it in state["objects"].values()}
    models = [model(card, printed, cards) for card in position["cards"]]

    for field in HISTORY:
        state.pop(field, None)
    active, count = position["active"], len(position["objects"])
    state |= {"objects": {}, "zone_changes_this_turn": [], "deck_pools": [], "all_creature_types": creature_types}
    state |= {"turn_number": TURN, "phase": step, "active_player": active, "priority_player": active}
    state |= {"waiting_for": {"type": "Priority", "data": {"player": active}}, "day_night": position.get("daytime")}
    state |= {"next_object_id": count + 1, "next_timestamp": count + 1}
    state["steps_started_this_turn"] = dict.fromkeys(list(STEPS)[: list(STEPS).index(step) + 1], 1)
    state["lands_played_this_turn"] = seats[active].get("lands_played", 0)
    state["format_config"]["allow_debug_actions"] = state["debug_mode"] = True
    state["debug_permitted"] = [active]
    for player, seat in zip(state["players"], seats):
        sit(player, seat)
    for number, placed in enumerate(position["objects"]):
        place(state, theirs(number), placed, models[placed["card"]], creature_types)
    for number, placed in enumerate(position["objects"]):
        if "attached_to" in placed:
            attach(state["objects"], theirs(number), placed["attached_to"])
    keywords = [keyword for number in state["battlefield"] for keyword in state["objects"][str(number)]["keywords"]]
    if "Daybound" in keywords and state["day_night"] != "Day":
        raise Unsupported("the adapter sets up a daybound permanent only by day")
    try:
        return engine.load_game(json.dumps(saved))
    except ValueError as error:
        raise Unsupported(f"phase does not load the position: {error}") from error


def model(card: Json, printed: dict[str, Json], cards: Cards) -> Json:
    if "Token" in card:
        return cards.token(card["Token"])
    name = FILLER if card == "Filler" else card["Named"].split(" // ")[0]
    if name.lower() not in printed:
        raise Unsupported(f"phase does not put {name} into a deck")
    return printed[name.lower()]


def sit(player: Json, seat: Json) -> None:
    counters = dict(seat.get("counters", []))
    player |= {"life": seat["life"], "hand": [], "library": [], "lands_played_this_turn": seat.get("lands_played", 0)}
    player |= {"poison_counters": counters.pop("poison", 0), "energy": counters.pop("energy", 0)}
    player["player_counters"] = {kind.capitalize(): count for kind, count in counters.items()}
    colors = {letter: color for color, letter in MANA.items()}
    pool = re.findall(r"\{(.)\}", seat.get("pool", ""))
    player["mana_pool"]["mana"] = [
        {"color": colors[it], "source_id": 0, "snow": False, "restrictions": []} for it in pool
    ]


def place(state: Json, number: int, placed: Json, printed: Json, creature_types: list[str]) -> None:
    zone, owner, controller = placed["zone"], placed["owner"], placed["controller"]
    it = printed | {"id": number, "card_id": number, "timestamp": number, "zone": zone, "owner": owner}
    it |= {"controller": controller, "base_controller": controller, "is_token": placed.get("token", False)}
    it |= {"tapped": placed.get("tapped", False), "damage_marked": placed.get("damage", 0), "attachments": []}
    it["counters"] = {counter_name(kind): count for kind, count in placed.get("counters", [])}
    state["objects"][str(number)] = it
    if zone in ("Library", "Hand", "Graveyard"):
        state["players"][owner][zone.lower()].append(number)
    elif zone in ("Battlefield", "Exile"):
        state[zone.lower()].append(number)
    else:
        raise Unsupported(f"the adapter cannot put a card into the zone {zone}")
    if zone == "Battlefield":
        make_permanent(it, placed)
    if "chosen" in placed:
        it["chosen_attributes"] = [choice(placed["chosen"], creature_types)]


def make_permanent(it: Json, placed: Json) -> None:
    types = {*it["card_types"]["core_types"], *it["card_types"]["subtypes"]}
    for kind in types & NOTED_ON_ENTERING:
        raise Unsupported(f"the adapter cannot put a {kind} onto the battlefield")
    is_new = placed.get("summoning_sick", False)
    it |= {
        "summoning_sick": is_new,
        "has_summoning_sickness": is_new,
        "entered_battlefield_turn": TURN if is_new else 0,
    }
    if "Planeswalker" in types:
        if "counters" not in placed:
            it["counters"] = {"loyalty": it["loyalty"] or 0}
        it["loyalty"] = it["counters"].get("loyalty", 0)
    if "Saga" in types and "counters" not in placed:
        it["counters"] = {"lore": 1}
    if "Class" in types:
        it["class_level"] = 1


def counter_name(kind: str) -> str:
    return {"+1/+1": "P1P1", "-1/-1": "M1M1"}.get(kind, kind)


def choice(word: str, creature_types: list[str]) -> Json:
    if word.capitalize() in MANA:
        return {"type": "Color", "value": word.capitalize()}
    if word in creature_types:
        return {"type": "CreatureType", "value": word}
    raise Unsupported("the adapter sets up `chosen` only for a color or a creature type")


def attach(objects: Json, number: int, host: Json) -> None:
    if "Player" in host:
        objects[str(number)]["attached_to"] = {"type": "Player", "data": host["Player"]}
    else:
        objects[str(number)]["attached_to"] = {"type": "Object", "data": theirs(host["Object"])}
        objects[str(theirs(host["Object"]))]["attachments"].append(number)
