// Cards, drawn in HTML and CSS.

import { classes, counted, el, showDialog } from "./dom.js";

/** @import { Entity, Scene, Table, Thing } from "./types.js" */

/** @type {Record<string, string>} */
const COLOR_LETTERS = { white: "w", blue: "u", black: "b", red: "r", green: "g" };

/** @param {string} symbols Such as `{2}{G}`. */
export function manaSymbols(symbols) {
  const pip = (/** @type {string} */ symbol) =>
    el("span", { class: classes("pip", /^[WUBRG]$/.test(symbol) && symbol.toLowerCase()) }, symbol);
  return el("span", { class: "mana" }, (symbols.match(/[^{}]+/g) ?? []).map(pip));
}

/**
 * @param {Entity} entity
 * @param {Table} table
 */
export function entityName(entity, table) {
  if ("Player" in entity) return table.players[entity.Player]?.name ?? "a player";
  if ("Ability" in entity) return "an ability";
  const thing = table.objects[entity.Object];
  return thing ? (thing.name ?? "a face-down card") : "something that has gone";
}

/** @param {Thing} thing */
function titleOf(thing) {
  if (thing.emblem) return `Emblem of ${thing.card}`;
  return thing.face_down ? `Face-down ${thing.card ?? thing.name ?? "card"}` : (thing.name ?? "Nameless");
}

/** @param {Thing} thing */
function typeLine({ types = [], subtypes = [] }) {
  return [types.join(" "), subtypes.join(" ")].filter(Boolean).join(" — ");
}

/** @param {Thing} thing */
function frameColor(thing) {
  const colors = thing.colors ?? (thing.types?.includes("Land") && !thing.face_down ? thing.color_identity : []) ?? [];
  return colors.length > 1 ? "gold" : (COLOR_LETTERS[colors[0]] ?? "c");
}

/**
 * What is true of an object now, each with the class that it is drawn in.
 * @param {Thing} thing
 * @param {Table} table
 * @returns {[string, string][]}
 */
function statesOf(thing, table) {
  const blocked = (thing.blocks ?? []).map((id) => entityName({ Object: id }, table)).join(", ");
  /** @type {[string, string | false | undefined][]} */
  const states = [
    ["attack", thing.attacking && `attacks ${entityName(thing.attacking, table)}`],
    ["block", thing.blocking && `blocks ${blocked}`],
    ["damage", Boolean(thing.damage) && `${thing.damage} damage`],
    ["plain", thing.tapped && "tapped"],
    ["plain", thing.phased_out && "phased out"],
    ["plain", thing.token && "token"],
    ["plain", thing.commander && "commander"],
    ["plain", thing.parts && "melded"],
    ["plain", thing.attached_to && "Player" in thing.attached_to && `on ${entityName(thing.attached_to, table)}`],
    ["plain", thing.chosen && `chose ${thing.chosen.join(", ")}`],
  ];
  for (const [kind, count] of thing.counters ?? []) states.push(["counter", `${count} × ${kind}`]);
  return states.flatMap(([kind, words]) => (words ? [[kind, words]] : []));
}

/**
 * Whether an object looks otherwise on another table.
 * @param {Thing} thing
 * @param {Table | undefined} table
 */
function differsOn(thing, table) {
  if (!table) return false;
  const look = (/** @type {Thing} */ it) =>
    JSON.stringify(
      Object.entries({ ...it, arrived: 0, summoning_sick: 0, back: 0, seen_by: 0, formerly_in: 0 }).sort(),
    );
  const there = table.objects[thing.id ?? 0];
  return !there || (there !== thing && look(there) !== look(thing));
}

/**
 * @param {Thing} thing
 * @param {Scene} scene
 */
function showDetails(thing, scene) {
  const { table, texts } = scene;
  const name = thing.name ?? thing.card ?? "";
  const facts = [
    ["Type", typeLine(thing)],
    ["Size", thing.power === undefined ? "" : `${thing.power}/${thing.toughness}`],
    ["Colors", thing.colors?.join(", ")],
    ["Keywords", thing.keywords?.join(", ")],
    [
      "State",
      statesOf(thing, table)
        .map(([, words]) => words)
        .join(", "),
    ],
    ["Card", thing.parts?.map(([, part]) => part).join(" and ") ?? thing.card],
    ["Attached to", thing.attached_to && entityName(thing.attached_to, table)],
    ["Exiled with", thing.exiled_with === undefined ? "" : entityName({ Object: thing.exiled_with }, table)],
    ["Owner", entityName({ Player: thing.owner ?? 0 }, table)],
  ];
  showDialog(
    titleOf(thing),
    thing.mana_cost && manaSymbols(thing.mana_cost),
    Object.hasOwn(texts, name) && el("p", { class: "oracle" }, texts[name]),
    el(
      "dl",
      {},
      facts.flatMap(([term, value]) => (value ? [el("dt", {}, term), el("dd", {}, value)] : [])),
    ),
  );
}

/**
 * A card as a whole face, or as a strip with only its name.
 * @param {Thing} thing
 * @param {Scene} scene
 * @param {"face" | "strip"} shape
 */
export function drawCard(thing, scene, shape) {
  const isFace = shape === "face";
  const look = classes(
    `card ${shape} ${frameColor(thing)}`,
    thing.tapped && "tapped",
    thing.phased_out && "phased",
    thing.attacking && "attacking",
    thing.blocking && "blocking",
    differsOn(thing, scene.before) && "changed",
    differsOn(thing, scene.other) && "differs",
  );
  return el(
    "button",
    {
      class: look,
      "data-controller": thing.controller ?? 0,
      "data-zone": thing.zone ?? "Battlefield",
      click: () => showDetails(thing, scene),
    },
    el("span", { class: "name" }, titleOf(thing)),
    (isFace || thing.zone === "Hand") && thing.mana_cost && manaSymbols(thing.mana_cost),
    isFace && el("span", { class: "type" }, typeLine(thing)),
    isFace && thing.keywords && el("span", { class: "keywords" }, thing.keywords.join(", ")),
    statesOf(thing, scene.table).map(([kind, words]) => el("span", { class: `state ${kind}` }, words)),
    isFace &&
      thing.types?.includes("Creature") &&
      el("span", { class: "size" }, `${thing.power ?? 0}/${thing.toughness ?? 0}`),
  );
}

/** @param {number} count */
export function drawCardBacks(count) {
  return el("span", { class: "card strip back" }, counted(count, "hidden card"));
}
