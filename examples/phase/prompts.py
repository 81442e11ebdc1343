"""From phase's prompts to the protocol's questions, and from the answers back to phase's actions."""

from collections.abc import Generator
from itertools import groupby

from casting import Casting
from common import (
    MANA,
    Dialogue,
    Json,
    Refused,
    Unsupported,
    fold,
    ours,
    symbols,
    theirs,
    variant,
)
from table import Table

Asking = Generator[Json, Json, Json]

# The ids of triggers that are not on the stack yet begin here.
WAITING = 1_000_000
MAX_MOVES = 1000
# Prompts that take a yes or a no: the action, and its field.
YES_OR_NO = {
    "OptionalEffectChoice": ("DecideOptionalEffect", "accept"),
    "OpponentMayChoice": ("DecideOptionalEffect", "accept"),
    "TributeChoice": ("DecideOptionalEffect", "accept"),
    "RepeatDecision": ("DecideOptionalEffect", "accept"),
    "RevealUntilKeptChoice": ("DecideOptionalEffect", "accept"),
    "UnlessPayment": ("PayUnlessCost", "pay"),
    "ExertChoice": ("ChooseExert", "exert"),
}
# Prompts that take one object or player, which the legal actions list: the action, and its field.
ONE_OF = {
    "ChooseLegend": ("ChooseLegend", "keep"),
    "ChooseRingBearer": ("ChooseRingBearer", "target"),
    "DamageSourceChoice": ("ChooseDamageSource", "source"),
    "PairChoice": ("ChoosePair", "partner"),
    "StationTarget": ("ActivateStation", "creature_id"),
    "CipherEncodeChoice": ("CipherEncode", "creature"),
    "CopyTargetChoice": ("ChooseTarget", "target"),
    "ExploreChoice": ("ChooseTarget", "target"),
    "PopulateChoice": ("ChooseTarget", "target"),
    "ReturnAsAuraTarget": ("ChooseTarget", "target"),
    "ClashChooseOpponent": ("ChooseClashOpponent", "opponent"),
    "ChooseFromZoneOpponentChooser": ("ChooseZoneOpponentChooser", "opponent"),
    "ChooseGiftRecipient": ("ChooseGiftRecipient", "opponent"),
}
# Prompts that take `SelectCards`: what for, and the field that lists the cards.
SOME_OF = {
    "SearchChoice": ("Search", "cards"),
    "DiscardChoice": ("Discard", "cards"),
    "DiscardToHandSize": ("Discard", "cards"),
    "ConniveDiscard": ("Discard", "cards"),
    "WardDiscardChoice": ("Discard", "cards"),
    "WardSacrificeChoice": ("Sacrifice", "permanents"),
    "UnlessBounceChoice": ("Cost", "permanents"),
    "PayCost": ("Cost", "choices"),
    "EffectZoneChoice": ("Effect", "cards"),
    "ChooseFromZoneChoice": ("Effect", "cards"),
    "RevealChoice": ("Effect", "cards"),
    "ManifestDreadChoice": ("Effect", "cards"),
    "DigChoice": ("Effect", "selectable_cards"),
}
NAMED = {"Color": "Color", "CreatureType": "CreatureType", "BasicLandType": "BasicLandType", "CardType": "CardType"}
NAMED |= {"LandType": "LandType", "CardName": "Card"}


def objects(numbers: list[int]) -> list[Json]:
    return [{"Object": ours(number)} for number in numbers]


def target(entity: Json) -> Json:
    """An entity as phase writes a target."""
    [(kind, number)] = entity.items()
    return entity if kind == "Player" else {"Object": theirs(number) if kind == "Object" else number}


class Prompts:
    """A prompt that none of the tables above has is handled by the method with `on_` and its name."""

    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.game
        self.prompt = self.game.waiting_for()
        self.casting = Casting()
        self.waiting: list[Json] = []
        self.moves = 0

    def now(self) -> Json:
        return self.table.now(self.prompt) | {"waiting": self.waiting}

    def offered(self, kind: str) -> list[Json]:
        return [action.data for action in self.game.actions() if action.kind == kind]

    def apply(self, kind: str, data: Json = None, seat: int | None = None) -> None:
        self.moves += 1
        if self.moves > MAX_MOVES:
            raise Unsupported(f"the game has not ended after {MAX_MOVES} moves, and the adapter detects no loop")
        action = {"type": kind} if data is None else {"type": kind, "data": data}
        try:
            result = self.game.apply(self.prompt["data"]["player"] if seat is None else seat, action)
        except ValueError as error:
            raise self.explain(str(error)) from error
        self.table.hear(result.events)
        self.prompt, self.waiting = result.waiting_for, []

    def explain(self, message: str) -> Exception:
        """A refusal, unless it may come from how the adapter acts."""
        if message == "Wrong player":
            return Unsupported("the adapter cannot tell which player acts for another")
        if "Counter distribution is required" in message:
            return Unsupported("the adapter cannot remove counters from among several permanents")
        if message.endswith("Cannot pay mana cost"):
            return Unsupported("phase's automatic payment did not find the mana, and the adapter tries no other")
        if "unhandled" in message or "not yet" in message:
            return Unsupported(f"phase says that it lacks something: {message}")
        return Refused(message)

    def settle(self) -> Dialogue:
        while (kind := self.prompt["type"]) not in ("Priority", "GameOver"):
            data = self.prompt["data"]
            if kind in YES_OR_NO:
                action, field = YES_OR_NO[kind]
                self.apply(action, {field: (yield from self.may(kind))})
            elif kind in ONE_OF:
                yield from self.one_of(*ONE_OF[kind])
            elif kind in SOME_OF:
                yield from self.some_of(data, *SOME_OF[kind])
            elif handler := getattr(self, f"on_{kind}", None):
                yield from handler(data) or ()
            else:
                raise Unsupported(f"the adapter does not know phase's prompt {kind}")

    # Questions.

    def ask(self, ask: Json, form: str, source: int | None = None) -> Asking:
        """Puts the open prompt as a question, and gives what is inside an answer of this form."""
        data = self.prompt["data"]
        source = source or data.get("source_id") or (data.get("pending_cast") or {}).get("object_id")
        about: Json = {"Object": ours(source)} if source else None
        if (
            source
            and self.prompt["type"] in ("TriggerTargetSelection", "AbilityModeChoice")
            and not data.get("is_activated")
        ):
            [about] = self.wait([source])
        answer = yield {"player": data["player"], "about": about, "ask": ask}
        if answer == "Auto":
            raise Unsupported("the adapter cannot leave a choice to phase")
        return answer[form] if form else answer

    def wait(self, sources: list[int]) -> list[Json]:
        """Makes up ids for triggers of these sources."""
        entities = [{"Ability": WAITING + place} for place in range(len(sources))]
        player = self.prompt["data"]["player"]
        self.waiting = [
            self.table.stacked(it, {"Triggered": 0}, source, player) for it, source in zip(entities, sources)
        ]
        return entities

    def may(self, words: str, source: int | None = None) -> Asking:
        return (yield from self.ask({"May": words}, "YesNo", source))

    def choose(self, purpose: str, least: int, most: int, options: list[Json]) -> Asking:
        ask = {"purpose": purpose, "min": min(least, len(options)), "max": min(most, len(options)), "options": options}
        return (yield from self.ask({"Choose": ask}, "Entities"))

    def choose_cards(self, purpose: str, least: int, most: int, cards: list[int]) -> Asking:
        chosen = yield from self.choose(purpose, least, most, objects(cards))
        if not all("Object" in it for it in chosen):
            raise Refused("only objects can be chosen")
        return [theirs(it["Object"]) for it in chosen]

    def order(self, cards: list[int]) -> Asking:
        if len(cards) < 2:
            return cards
        return [theirs(it["Object"]) for it in (yield from self.ask({"Order": objects(cards)}, "Entities"))]

    def option(self, words: list[str], source: int | None = None) -> Asking:
        ask = {"min": 1, "max": 1, "repeat": False, "options": list(enumerate(words))}
        chosen = yield from self.ask({"Modes": ask}, "Modes", source)
        if len(chosen) != 1 or chosen[0] >= len(words):
            raise Unsupported("phase offers other options than the script counts on")
        return chosen[0]

    def one_of(self, action: str, field: str) -> Dialogue:
        def entity(value: Json) -> Json:
            if isinstance(value, dict):
                return self.table.entity(value)
            return {"Player": value} if field == "opponent" else {"Object": ours(value)}

        ways = [([] if data.get(field) is None else [entity(data[field])], data) for data in self.offered(action)]
        options = [it for chosen, _ in ways for it in chosen]
        answer = yield from self.choose("Effect", int(len(options) == len(ways)), 1, options)
        taken = [data for chosen, data in ways if chosen == answer]
        if not taken:
            raise Refused("that is not among phase's options")
        self.apply(action, taken[0])

    def some_of(self, data: Json, purpose: str, field: str) -> Dialogue:
        cards, most = data[field], data.get("keep_count", data.get("count", 1))
        sizes = [len(it["cards"]) for it in self.offered("SelectCards")] or [most]
        to_library = data.get("kept_destination") == "Library" or data.get("effect_kind") == "PutAtLibraryPosition"
        chosen = yield from self.choose_cards(purpose, min(sizes), max(most, *sizes), cards)
        self.apply("SelectCards", {"cards": (yield from self.order(chosen)) if to_library else chosen})

    def targets(self, slots: list[tuple[list[Json], bool, str]]) -> Asking:
        """A target or None for each slot: its options, whether it is optional, and its effect. Like ones are a group."""
        runs = [list(run) for _, run in groupby(slots, lambda slot: (slot[0], slot[2]))]
        options = [[self.table.entity(it) for it in run[0][0]] for run in runs]
        groups: Json = [
            {"min": sum(not it[1] for it in run), "max": len(run), "options": them} for run, them in zip(runs, options)
        ]
        answer = yield from self.ask({"Targets": groups}, "Targets")
        if any(not group["min"] <= len(chosen) <= group["max"] for group, chosen in zip(groups, answer)):
            raise Unsupported("phase asks for another number of targets than the script gives")
        offered = [it for group in groups for it in group["options"]]
        if any(it in offered and it not in group["options"] for group, chosen in zip(groups, answer) for it in chosen):
            raise Unsupported("phase groups the targets in another way than the script")
        padded = [[*map(target, chosen), *[None] * (len(run) - len(chosen))] for run, chosen in zip(runs, answer)]
        return [it for group in padded for it in group]

    # Casting and activating.

    def on_TargetSelection(self, data: Json) -> Dialogue:
        slots = [(slot["legal_targets"], slot["optional"], str(slot["effect_kind"])) for slot in data["target_slots"]]
        if any(slot.get("chooser") is not None for slot in data["target_slots"]):
            raise Unsupported("the adapter cannot have another player choose a target")
        chosen, kind, place = (yield from self.targets(slots)), self.prompt["type"], -1
        while self.prompt["type"] == kind and self.prompt["data"]["target_slots"] == data["target_slots"]:
            if (slot := self.prompt["data"]["selection"]["current_slot"]) <= place or slot >= len(chosen):
                break
            place = slot
            self.apply("ChooseTarget", {"target": chosen[slot]})

    on_TriggerTargetSelection = on_TargetSelection

    def on_ModeChoice(self, data: Json) -> Dialogue:
        modal, barred = data["modal"], data.get("unavailable_modes", [])
        options = [it for it in enumerate(modal["mode_descriptions"]) if it[0] not in barred]
        ask = {"min": modal["min_choices"], "max": min(modal["max_choices"], 255), "options": options}
        if "entwine" in self.casting.ways:
            chosen = [mode for mode, _ in options]
        else:
            chosen = yield from self.ask({"Modes": ask | {"repeat": modal["allow_repeat_modes"]}}, "Modes")
        self.apply("SelectModes", {"indices": chosen})

    on_AbilityModeChoice = on_ModeChoice

    def on_ChooseXValue(self, data: Json) -> Dialogue:
        ask = {"X": {"min": data.get("min", 0), "max": data["max"]}}
        self.apply("ChooseX", {"value": (yield from self.ask(ask, "Number"))})

    def on_OptionalCostChoice(self, data: Json) -> Dialogue:
        if data["cost"]["type"] == "Choice" and (self.casting.card or {}).get("additional_cost"):
            pays = (yield from self.option(["the first cost", "the second cost"])) == 0
        else:
            pays = self.casting.pays(data)
        self.apply("DecideOptionalCost", {"pay": pays})

    def on_AlternativeCastChoice(self, data: Json) -> None:
        names = ["Normal", variant(data["keyword"])]
        self.apply("ChooseAlternativeCast", {"choice": {"type": ["Normal", "Alternative"][self.casting.pick(names)]}})

    def on_CastingVariantChoice(self, data: Json) -> None:
        self.apply(
            "ChooseCastingVariant", {"index": self.casting.pick([variant(it["variant"]) for it in data["options"]])}
        )

    def on_ModalFaceChoice(self, _: Json) -> None:
        self.apply("ChooseModalFace", {"back_face": self.casting.face == 1})

    def on_ManaPayment(self, data: Json) -> None:
        try:
            self.apply("PassPriority")
        except Refused as refusal:
            if data.get("convoke_mode"):
                raise Unsupported(f"the adapter does not pay with {fold(variant(data['convoke_mode']))}") from refusal
            raise

    def on_PhyrexianPayment(self, _: Json) -> None:
        ways = self.offered("SubmitPhyrexianChoices")
        if not ways:
            raise Unsupported("phase offers no way to pay for Phyrexian mana")
        self.apply("SubmitPhyrexianChoices", min(ways, key=lambda way: str(way).count("PayLife")))

    def on_CrewVehicle(self, data: Json) -> Dialogue:
        kind, field = self.prompt["type"], "vehicle_id" if "vehicle_id" in data else "mount_id"
        chosen = yield from self.choose_cards("Cost", 1, len(data["eligible_creatures"]), data["eligible_creatures"])
        self.apply(kind, {field: data[field], "creature_ids": chosen})

    on_SaddleMount = on_CrewVehicle

    def on_ChooseManaColor(self, _: Json) -> Dialogue:
        def mana(choice: Json) -> str:
            colors = choice["data"] if isinstance(choice["data"], list) else [choice["data"]]
            return symbols(sorted(colors, key=list(MANA).index))

        ways = {mana(it["choice"]): it for it in self.offered("ChooseManaColor")}
        answer = yield from self.ask({"Mana": list(ways)}, "Mana")
        # For several mana of one color, phase asks only for the color.
        meant = [way for text, way in ways.items() if sorted(text) == sorted(answer)]
        meant += [way for text, way in ways.items() if len(text) == 3 and set(text) == set(answer)]
        if not meant:
            raise Refused("that is not among the mana that phase offers")
        self.apply("ChooseManaColor", meant[0])

    def on_CastOffer(self, data: Json) -> Dialogue:
        offer = data["kind"]
        if offer["type"] == "Adventure":
            self.apply("ChooseAdventureFace", {"creature": self.casting.face == 0})
            return
        ways = {
            "Decline" not in str(it) and "False" not in str(it): it for it in (a.to_dict() for a in self.game.actions())
        }
        if offer["type"] not in ("Cascade", "Discover", "Madness", "Miracle") or False not in ways:
            raise Unsupported(f"the adapter does not know phase's offer {offer['type']}")
        card = ours(offer.get("hit_card") or offer["object_id"])
        actions = [{"Cast": {"card": card}}] if True in ways else []
        answer = yield from self.ask({"Offer": {"cards": [card], "actions": actions}}, "")
        if "Act" in answer:
            if not actions or answer["Act"].get("Cast", {}).get("card") != card:
                raise Refused("phase does not offer to cast that")
            cast = answer["Act"]["Cast"]
            self.casting = Casting(cast.get("face", 0), [fold(way) for way in cast.get("with", []) if way != "free"])
        self.apply(ways["Act" in answer]["type"], ways["Act" in answer]["data"])

    def on_MiracleReveal(self, data: Json) -> Dialogue:
        if (yield from self.may("reveal it", data["object_id"])):
            self.apply("CastSpellAsMiracle", {"object_id": data["object_id"], "card_id": data["object_id"]})
        else:
            self.apply("DecideOptionalEffect", {"accept": False})

    # Combat.

    def declare(self, ask: Json, form: str) -> Asking:
        answer = yield {"player": self.prompt["data"]["player"], "ask": ask}
        if answer != "Auto":
            return answer[form]
        # It is sent where the rules leave one declaration.
        ways = [action for action in self.game.actions() if action.kind == self.prompt["type"]]
        if len(ways) != 1:
            raise Unsupported("the adapter cannot leave a declaration to phase")
        self.apply(ways[0].kind, ways[0].data)
        return None

    def on_DeclareAttackers(self, data: Json) -> Dialogue:
        def defender(entity: Json) -> Json:
            if "Player" in entity:
                return {"type": "Player", "data": entity["Player"]}
            it = self.game.object(theirs(entity["Object"]))
            return {
                "type": "Battle" if "Battle" in it["card_types"]["core_types"] else "Planeswalker",
                "data": it["id"],
            }

        everyone = [self.table.entity(it) for it in data["valid_attack_targets"]]
        ask = {"Attackers": [[ours(number), everyone] for number in data["valid_attacker_ids"]]}
        if (answer := (yield from self.declare(ask, "Attack"))) is not None:
            self.apply("DeclareAttackers", {"attacks": [[theirs(number), defender(at)] for number, at in answer]})

    def on_DeclareBlockers(self, data: Json) -> Dialogue:
        able = data["valid_block_targets"].items()
        ask = {"Blockers": [[ours(int(blocker)), [ours(it) for it in attackers]] for blocker, attackers in able]}
        if (answer := (yield from self.declare(ask, "Block"))) is not None:
            self.apply("DeclareBlockers", {"assignments": [[theirs(it) for it in pair] for pair in answer]})

    def on_CombatTaxPayment(self, _: Json) -> None:
        self.apply("PayCombatTax", {"accept": True})

    def divide(self, total: int, least: int, among: list[Json], source: int | None = None) -> Asking:
        ask = {"total": total, "among": [{"to": it, "min": least} for it in among]}
        return (yield from self.ask({"Divide": ask}, "Divide", source))

    def on_AssignCombatDamage(self, data: Json) -> Dialogue:
        if len(data.get("assignment_modes", [])) > 1 or data.get("pw_controller") is not None:
            raise Unsupported("the adapter assigns combat damage only in the usual way")
        blockers = objects([it["blocker_id"] for it in data["blockers"]])
        beyond = [self.table.entity(data["attack_target"])] if data.get("trample") else []
        shares = yield from self.divide(data["total_damage"], 0, blockers + beyond, data["attacker_id"])
        assigned = [[theirs(to["Object"]), amount] for to, amount in shares if to in blockers]
        through = sum(amount for to, amount in shares if to not in blockers)
        self.apply("AssignCombatDamage", {"assignments": assigned, "trample_damage": through})

    def on_AssignBlockerDamage(self, data: Json) -> Dialogue:
        shares = yield from self.divide(data["total_damage"], 0, objects(data["attackers"]), data["blocker_id"])
        self.apply("AssignBlockerDamage", {"assignments": [[theirs(to["Object"]), amount] for to, amount in shares]})

    # Triggers, replacements and resolutions.

    def on_OrderTriggers(self, data: Json) -> Dialogue:
        answer = yield from self.ask({"Order": self.wait([it["source_id"] for it in data["triggers"]])}, "Entities")
        if not all(it.get("Ability", 0) >= WAITING for it in answer):
            raise Unsupported("phase orders other triggers than the script does")
        self.apply("OrderTriggers", {"order": [it["Ability"] - WAITING for it in reversed(answer)]})

    def on_ReplacementChoice(self, data: Json) -> Dialogue:
        sources, words = (
            [it["source_id"] for it in data["candidates"]],
            [it["description"] for it in data["candidates"]],
        )
        if variant(data["kind"]) == "OptionalBranch":
            index = 0 if (yield from self.may(words[0], sources[0])) else 1
        elif variant(data["kind"]) == "Order" and all(sources):
            [chosen] = yield from self.ask({"Apply": objects(list(dict.fromkeys(sources)))}, "Entities")
            if chosen not in objects(sources) or len(set(sources)) < len(set(zip(sources, words))):
                raise Unsupported("phase lists replacement effects in another way than the script")
            index = objects(sources).index(chosen)
        else:
            raise Unsupported("the adapter cannot tell where phase's replacement effects are from")
        self.apply("ChooseReplacement", {"index": index})

    def on_ScryChoice(self, data: Json) -> Dialogue:
        purpose, cards = "Bottom" if self.prompt["type"] == "ScryChoice" else "Graveyard", data["cards"]
        away = yield from self.choose_cards(purpose, 0, len(cards), cards)
        if not set(away) <= set(cards):
            raise Refused("phase does not look at that card")
        self.apply("SelectCards", {"cards": (yield from self.order([it for it in cards if it not in away]))})

    on_SurveilChoice = on_ScryChoice

    def on_ProliferateChoice(self, data: Json) -> Dialogue:
        options = [self.table.entity(it) for it in data["eligible"]]
        self.apply(
            "SelectTargets", {"targets": [*map(target, (yield from self.choose("Effect", 0, len(options), options)))]}
        )

    def on_DistributeAmong(self, data: Json) -> Dialogue:
        shares = yield from self.divide(data["total"], 1, [self.table.entity(it) for it in data["targets"]])
        self.apply("DistributeAmong", {"distribution": [[target(to), amount] for to, amount in shares]})

    def on_CopyRetarget(self, data: Json) -> Dialogue:
        slots = data["target_slots"]
        # A slot has no target yet where the copy is being cast.
        if all(slot.get("current") for slot in slots) and not (yield from self.may("choose new targets")):
            self.apply("KeepAllCopyTargets")
            return
        for chosen in (yield from self.targets([(slot["legal_alternatives"], False, "") for slot in slots])):
            self.apply("ChooseTarget", {"target": chosen})

    def on_ChooseOneOfBranch(self, data: Json) -> Dialogue:
        self.apply("ChooseBranch", {"index": (yield from self.option(data["branch_descriptions"]))})

    def on_MutateMergeChoice(self, _: Json) -> Dialogue:
        self.apply("ChooseMutateMergeSide", {"side": ["Top", "Bottom"][(yield from self.option(["over", "under"]))]})

    def on_UntapChoice(self, data: Json) -> Dialogue:
        it = data["candidates"][0]
        self.apply("ChooseUntap", {"object_id": it, "untap": not (yield from self.may("leave it tapped", it))})

    def on_PayAmountChoice(self, data: Json) -> Dialogue:
        ask = {"Number": {"min": data.get("min", 0), "max": data["max"]}}
        self.apply("SubmitPayAmount", {"amount": (yield from self.ask(ask, "Number"))})

    def on_NamedChoice(self, data: Json) -> Dialogue:
        kind, options = variant(data["choice_type"]), data["options"]
        if kind in ("Player", "Opponent"):
            chosen = yield from self.choose("Effect", 1, 1, [{"Player": int(seat)} for seat in options])
            word = str(chosen[0].get("Player")) if chosen else ""
        elif kind in NAMED:
            answer = yield from self.ask({"Name": NAMED[kind]}, "")
            word = answer.get("Name") or answer["CardName"][0]
        elif kind == "Labeled":
            word = options[(yield from self.option(options))]
        else:
            raise Unsupported(f"the adapter does not know phase's choice of {kind}")
        self.apply("ChooseOption", {"choice": next((it for it in options if fold(it) == fold(word)), word)})
