// The players' zones and the stack.

import { entityKey } from "./arrows.js";
import { drawCard, drawCardBacks, entityName, manaSymbols } from "./card.js";
import { classes, el } from "./dom.js";
import { drawPiles } from "./piles.js";

/** @import { Player, Scene, StackEntry, Table, Thing } from "./types.js" */

/** The zones beside the battlefield, with their labels. */
const SIDE_ZONES = { Hand: "Hand", Graveyard: "Graveyard", Exile: "Exile", Command: "Command", Outside: "Outside" };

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
 * The damage that a player has taken from each commander, and the tax on their own.
 * @param {number} seat
 * @param {Scene} scene
 */
function drawCommanders(seat, { table, before, other }) {
  const notesOn = (/** @type {Table} */ { commanders = [] }) =>
    commanders.flatMap(({ name, owner, tax, damage }) => [
      ...(damage[seat] > 0 ? [["commander-damage", `${damage[seat]} commander damage from ${name}`]] : []),
      ...(owner === seat && tax > 0 ? [["commander-tax", `tax ${tax} on ${name}`]] : []),
    ]);
  return notesOn(table).map(([kind, words]) => {
    const lacks = (/** @type {Table | undefined} */ it) => it && !notesOn(it).some((note) => note[1] === words);
    return el("span", { class: classes("badge", kind, lacks(before) && "changed", lacks(other) && "differs") }, words);
  });
}

/**
 * @param {number} seat
 * @param {Player} player
 * @param {Scene} scene
 */
function drawHeading(seat, player, scene) {
  const { table, before, other } = scene;
  const marks = (/** @type {keyof Player} */ field) => {
    const differs = (/** @type {Player} */ it) => JSON.stringify(it[field]) !== JSON.stringify(player[field]);
    const [was, there] = [before?.players[seat], other?.players[seat]];
    return classes(field, was && differs(was) && "changed", there && differs(there) && "differs");
  };
  const badge = (/** @type {keyof Player} */ field, /** @type {string | Node} */ words) =>
    el("span", { class: `badge ${marks(field)}` }, words);
  const playerName = (/** @type {number} */ it) => entityName({ Player: it }, table);
  return el(
    "header",
    {},
    el(
      "span",
      { class: marks("life"), "data-entities": entityKey({ Player: seat }) },
      el("b", {}, String(player.life ?? 0)),
      " life",
    ),
    el("h3", {}, player.name),
    (table.active ?? 0) === seat && Boolean(table.turn) && el("span", { class: "badge strong" }, "active"),
    table.priority === seat && el("span", { class: "badge strong" }, "priority"),
    badge("library", `${player.library} in library`),
    player.pool && badge("pool", manaSymbols(player.pool)),
    player.counters?.map(([kind, count]) => badge("counters", `${count} ${kind}`)),
    drawCommanders(seat, scene),
    player.citys_blessing && badge("citys_blessing", "city's blessing"),
    player.monarch && badge("monarch", "monarch"),
    player.initiative && badge("initiative", "initiative"),
    Boolean(player.speed) && badge("speed", `speed ${player.speed}`),
    player.room && badge("room", `in ${player.room}`),
    player.completed?.map((dungeon) => badge("completed", `completed ${dungeon}`)),
    player.teammates && badge("teammates", `with ${player.teammates.map(playerName).join(", ")}`),
    player.controlled_by !== undefined && badge("controlled_by", `controlled by ${playerName(player.controlled_by)}`),
    player.lost && badge("lost", "lost"),
  );
}

/** @param {Scene} scene */
function drawPlayers(scene) {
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
 * @param {Table} table
 */
function stackWords(entry, table) {
  const trigger = entry.kind === "Delayed" || entry.kind === "Reflexive" ? `${entry.kind} trigger` : "Trigger";
  const kind = entry.kind === "Activated" ? "Ability" : trigger;
  const source = entry.source ? entry.source[1] || "a face-down card" : "the game";
  const notes = [
    entityName({ Player: entry.controller }, table),
    entry.keyword,
    entry.modes?.map((mode) => `mode ${mode + 1}`).join(", "),
    entry.x !== undefined && `X = ${entry.x}`,
    entry.targets && `targeting ${entry.targets.map((target) => entityName(target, table)).join(", ")}`,
  ];
  return { title: entry.kind === "Spell" ? source : `${kind} of ${source}`, notes: notes.filter(Boolean).join(" · ") };
}

/** @param {Scene} scene */
function drawStack(scene) {
  const { table, other } = scene;
  /** Abilities in a row that read the same are one. @type {{ entries: StackEntry[], key: string, differs: boolean }[]} */
  const runs = [];
  for (const [height, entry] of Object.entries(table.stack)) {
    const [words, there] = [JSON.stringify(stackWords(entry, table)), other?.stack[height]];
    const differs = other !== undefined && JSON.stringify(there && stackWords(there, other)) !== words;
    const standsAlone = "Object" in entry.id || scene.arrows.has(entityKey(entry.id));
    const key = JSON.stringify([words, differs, entry.targets, standsAlone && entry.id]);
    if (runs.at(-1)?.key === key) runs.at(-1)?.entries.push(entry);
    else runs.push({ entries: [entry], key, differs });
  }
  const items = runs.toReversed().map(({ entries, differs }) => {
    const [{ id }, { title, notes }] = [entries[0], stackWords(entries[0], table)];
    const spell = "Object" in id ? table.objects[id.Object] : undefined;
    return el(
      "li",
      { class: classes(differs && "differs"), "data-entities": entries.map((it) => entityKey(it.id)).join(" ") },
      spell ? drawCard([spell], scene, "strip") : el("b", {}, entries.length > 1 && `${entries.length}× `, title),
      el("span", { class: "quiet" }, notes),
    );
  });
  const body = items.length > 0 ? el("ol", {}, items) : el("p", { class: "quiet" }, "Empty");
  return el("section", { class: "panel stack" }, el("h3", {}, items.length > 1 ? "Stack, top first" : "Stack"), body);
}

/**
 * The players, with the stack in their midst, where its arrows are short.
 * @param {Scene} scene
 */
export function drawBoard(scene) {
  const players = drawPlayers(scene);
  return players.toSpliced(Math.ceil(players.length / 2), 0, drawStack(scene));
}
