// Cards, drawn in HTML and CSS.

import { classes, counted, el, showDialog } from "./dom.js";

/** @import { Entity, Look, Scene, Table, Thing } from "./types.js" */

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
  return thing.face_down ? `Face-down ${thing.card ?? thing.name ?? "card"}` : (thing.name ?? thing.card ?? "Nameless");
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
  const { id = 0, name, card, parts } = thing;
  const blocked = (thing.blocks ?? []).map((attacker) => entityName({ Object: attacker }, table)).join(", ");
  const isInDisguise = name && card && !card.includes(name) && !thing.face_down && !parts;
  /** @type {[string, string | false | undefined][]} */
  const states = [
    ["attack", thing.attacking && `attacks ${entityName(thing.attacking, table)}`],
    ["block", thing.blocking && `blocks ${blocked}`],
    ["damage", Boolean(thing.damage) && `${thing.damage} damage`],
    ["mark", thing.copy && "copy"],
    ["mark", isInDisguise && `really ${card}`],
    ["plain", thing.tapped && "tapped"],
    ["plain", thing.phased_out && "phased out"],
    ["plain", thing.token && "token"],
    ["plain", thing.commander && "commander"],
    ["plain", parts && (parts.some(([part]) => part === id) ? "merged" : "melded")],
    ["plain", thing.attached_to && "Player" in thing.attached_to && `on ${entityName(thing.attached_to, table)}`],
    ["plain", thing.chosen && `chose ${thing.chosen.join(", ")}`],
  ];
  for (const designation of thing.designations ?? []) states.push(["mark", designation]);
  for (const [kind, count] of thing.counters ?? []) states.push(["counter", `${count} × ${kind}`]);
  return states.flatMap(([kind, words]) => (words ? [[kind, words]] : []));
}

/**
 * All that is drawn of an object. Two with the same look cannot be told apart on the page.
 * @param {Thing} thing
 * @param {Table} table
 * @returns {Look}
 */
export function lookOf(thing, table) {
  const { zone = "Battlefield", controller = 0, mana_cost: cost, keywords } = thing;
  return {
    zone,
    controller,
    title: titleOf(thing),
    cost,
    type: typeLine(thing),
    keywords: keywords?.join(", "),
    size: thing.types?.includes("Creature") ? `${thing.power ?? 0}/${thing.toughness ?? 0}` : undefined,
    states: statesOf(thing, table),
    style: classes(
      frameColor(thing),
      thing.tapped && "tapped",
      thing.phased_out && "phased",
      thing.attacking && "attacking",
      thing.blocking && "blocking",
    ),
  };
}

/**
 * @param {Thing[]} alike
 * @param {Scene} scene
 */
function showDetails(alike, { table, texts, leads }) {
  const [thing] = alike;
  const name = thing.name ?? thing.card ?? "";
  const states = statesOf(thing, table).map(([, words]) => words);
  const lost = thing.altered?.lost;
  const facts = [
    ["Type", typeLine(thing)],
    ["Size", thing.power === undefined ? "" : `${thing.power}/${thing.toughness}`],
    ["Colors", thing.colors?.join(", ")],
    ["Keywords", thing.keywords?.join(", ")],
    ["Gained", thing.altered?.gained?.join("; ")],
    ["Lost", lost === "All" ? "its abilities" : lost?.Some.join("; ")],
    ["State", states.join(", ")],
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
    leads(alike),
  );
}

/**
 * A card as a whole face, or as a strip with only its name.
 * @param {Thing[]} alike The objects that it stands for.
 * @param {Scene} scene
 * @param {"face" | "strip"} shape
 */
export function drawCard(alike, scene, shape) {
  const [thing] = alike;
  const { zone, controller, title, cost, type, keywords, size, states, style } = lookOf(thing, scene.table);
  const isFace = shape === "face";
  return el(
    "button",
    {
      class: classes("card", shape, style, scene.mark(thing)),
      "data-controller": controller,
      "data-zone": zone,
      click: () => showDetails(alike, scene),
    },
    el("span", { class: "name" }, title),
    (isFace || zone === "Hand") && cost && manaSymbols(cost),
    isFace && el("span", { class: "type" }, type),
    isFace && keywords && el("span", { class: "keywords" }, keywords),
    states.map(([kind, words]) => el("span", { class: `state ${kind}` }, words)),
    isFace && size && el("span", { class: "size" }, size),
  );
}

/** @param {number} count */
export function drawCardBacks(count) {
  return el("span", { class: "card strip back" }, counted(count, "hidden card"));
}
