// The players' zones and the stack.

import { drawCard, drawCardBacks, entityName, manaSymbols } from "./card.js";
import { classes, el } from "./dom.js";

/** @import { Player, Scene, StackEntry, Thing } from "./types.js" */

/** The zones beside the battlefield, with their labels. */
const SIDE_ZONES = { Hand: "Hand", Graveyard: "Graveyard", Exile: "Exile", Command: "Command" };

/**
 * Draws cards, each with what is attached to it. Those that look the same become one with a count.
 * @param {Thing[]} things
 * @param {Scene} scene
 * @param {"face" | "strip"} shape
 * @param {Map<number, Thing[]>} attachments By host.
 */
function drawPiles(things, scene, shape, attachments = new Map()) {
  /** @type {{ pile: HTMLElement, count: number }[]} */
  const piles = [];
  for (const thing of things) {
    const attached = (attachments.get(thing.id ?? 0) ?? []).map((it) => drawCard(it, scene, "strip"));
    const pile = el("div", { class: `pile of-${shape}` }, drawCard(thing, scene, shape), attached);
    const twin = piles.find((other) => other.pile.isEqualNode(pile));
    if (twin) twin.count += 1;
    else piles.push({ pile, count: 1 });
  }
  return piles.map(({ pile, count }) => {
    pile.dataset.count = String(count);
    if (count > 1) pile.querySelector(".name")?.before(el("span", { class: "count" }, `${count}×`));
    return pile;
  });
}

/**
 * Creatures, then other permanents, then lands. One that is attached to a permanent is drawn with that.
 * @param {number} seat
 * @param {Thing[]} permanents Everyone's.
 * @param {Scene} scene
 */
function drawBattlefield(seat, permanents, scene) {
  /** @type {Map<number, Thing[]>} */
  const attachments = new Map();
  const standing = permanents.filter((thing) => {
    const id = thing.attached_to && "Object" in thing.attached_to ? thing.attached_to.Object : -1;
    const host = scene.table.objects[id];
    if (!host || host.zone || host.attached_to) return (thing.controller ?? 0) === seat;
    attachments.set(id, [...(attachments.get(id) ?? []), thing]);
    return false;
  });
  const isCreature = (/** @type {Thing} */ thing) => Boolean(thing.types?.includes("Creature"));
  const isLand = (/** @type {Thing} */ thing) => Boolean(thing.types?.includes("Land")) && !isCreature(thing);
  const spells = standing
    .filter((thing) => !isLand(thing))
    .sort((a, b) => Number(isCreature(b)) - Number(isCreature(a)));
  const lands = standing.filter(isLand).sort((a, b) => (a.name ?? "").localeCompare(b.name ?? ""));
  return el(
    "div",
    { class: "battlefield", role: "group", "aria-label": "Battlefield" },
    standing.length === 0 && el("p", { class: "quiet" }, "No permanents"),
    spells.length > 0 && el("div", { class: "row faces" }, drawPiles(spells, scene, "face", attachments)),
    lands.length > 0 && el("div", { class: "row" }, drawPiles(lands, scene, "strip", attachments)),
  );
}

/**
 * @param {number} seat
 * @param {Player} player
 * @param {Scene} scene
 */
function drawHeading(seat, player, { table, before, other }) {
  const marks = (/** @type {keyof Player} */ field) => {
    const differs = (/** @type {Player} */ it) => JSON.stringify(it[field]) !== JSON.stringify(player[field]);
    const [was, there] = [before?.players[seat], other?.players[seat]];
    return classes(field, was && differs(was) && "changed", there && differs(there) && "differs");
  };
  const badge = (/** @type {keyof Player} */ field, /** @type {string | Node} */ words) =>
    el("span", { class: `badge ${marks(field)}` }, words);
  return el(
    "header",
    {},
    el("span", { class: marks("life") }, el("b", {}, String(player.life ?? 0)), " life"),
    el("h3", {}, player.name),
    (table.active ?? 0) === seat && Boolean(table.turn) && el("span", { class: "badge strong" }, "active"),
    table.priority === seat && el("span", { class: "badge strong" }, "priority"),
    badge("library", `${player.library} in library`),
    player.pool && badge("pool", manaSymbols(player.pool)),
    player.counters?.map(([kind, count]) => badge("counters", `${count} ${kind}`)),
    player.citys_blessing && badge("citys_blessing", "city's blessing"),
    player.monarch && badge("monarch", "monarch"),
    player.initiative && badge("initiative", "initiative"),
    Boolean(player.speed) && badge("speed", `speed ${player.speed}`),
    player.room && badge("room", `in ${player.room}`),
    player.lost && badge("lost", "lost"),
  );
}

/** @param {Scene} scene */
export function drawPlayers(scene) {
  const things = Object.values(scene.table.objects).sort((a, b) => (a.arrived ?? 0) - (b.arrived ?? 0));
  const permanents = things.filter((thing) => thing.zone === undefined);
  return Object.values(scene.table.players).map((player, seat) => {
    const zones = Object.entries(SIDE_ZONES).flatMap(([zone, label]) => {
      const cards = things.filter((thing) => thing.zone === zone && (thing.controller ?? 0) === seat);
      if (cards.length === 0) return [];
      const distinct = cards.filter((card) => card.name || card.card || card.face_down);
      const backs = cards.length - distinct.length;
      const drawn = [...drawPiles(distinct, scene, "strip"), ...(backs > 0 ? [drawCardBacks(backs)] : [])];
      return [el("dt", {}, `${label} ${cards.length}`), el("dd", { class: "row" }, drawn)];
    });
    return el(
      "section",
      { class: classes(`player seat-${seat % 6}`, player.lost && "out"), "aria-label": player.name },
      drawHeading(seat, player, scene),
      drawBattlefield(seat, permanents, scene),
      zones.length > 0 && el("dl", { class: "zones" }, zones),
    );
  });
}

/**
 * @param {StackEntry} entry
 * @param {Scene} scene
 */
function drawStackEntry(entry, scene) {
  const { table, other } = scene;
  const spell = "Object" in entry.id ? table.objects[entry.id.Object] : undefined;
  const trigger = entry.kind === "Delayed" || entry.kind === "Reflexive" ? `${entry.kind} trigger` : "Trigger";
  const kind = entry.kind === "Activated" ? "Ability" : trigger;
  const source = entry.source ? entry.source[1] || "a face-down card" : "the game";
  const notes = [
    entityName({ Player: entry.controller }, table),
    entry.keyword,
    entry.x !== undefined && `X = ${entry.x}`,
    entry.targets && `targeting ${entry.targets.map((target) => entityName(target, table)).join(", ")}`,
  ];
  const differs = other && !other.stack?.some((there) => JSON.stringify(there) === JSON.stringify(entry));
  return el(
    "li",
    { class: classes(differs && "differs") },
    spell ? drawCard(spell, scene, "strip") : el("b", {}, `${kind} of ${source}`),
    el("span", { class: "quiet" }, notes.filter(Boolean).join(" · ")),
  );
}

/** @param {Scene} scene */
export function drawStack(scene) {
  const entries = (scene.table.stack ?? []).map((entry) => drawStackEntry(entry, scene));
  const body = entries.length > 0 ? el("ol", {}, entries) : el("p", { class: "quiet" }, "Empty");
  return el("section", { class: "panel stack" }, el("h3", {}, "Stack"), body);
}
