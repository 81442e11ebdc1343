// Which cards look the same: on one table, from one moment to the next, and in two games.

import { entityKey } from "./arrows.js";
import { drawCard, lookOf } from "./card.js";
import { el } from "./dom.js";

/** @import { Scene, Table, Thing } from "./types.js" */

/**
 * @param {Thing} thing
 * @param {Table} table
 */
function lookKey(thing, table) {
  const host = thing.attached_to && "Object" in thing.attached_to && table.objects[thing.attached_to.Object]?.name;
  return JSON.stringify([lookOf(thing, table), thing.altered, host]);
}

/**
 * Marks the objects that look otherwise than they did.
 * @param {Table} table
 * @param {Table | undefined} before
 * @returns {Scene["mark"]}
 */
export function markChanges(table, before) {
  return (thing) => {
    const was = before?.objects[thing.id ?? 0];
    return before && was !== thing && (!was || lookKey(was, before) !== lookKey(thing, table)) ? "changed" : "";
  };
}

/**
 * Marks the objects of which the other game has more or fewer. Which copy of a card is where makes no difference.
 * @param {Table} table
 * @param {Table} other
 * @returns {Scene["mark"]}
 */
export function markDifferences(table, other) {
  /** @type {Map<string, number>} */
  const surplus = new Map();
  const add = (/** @type {Table} */ side, /** @type {number} */ sign) => {
    const keys = Object.values(side.objects).map((thing) => lookKey(thing, side));
    for (const key of keys) surplus.set(key, (surplus.get(key) ?? 0) + sign);
  };
  add(table, 1);
  add(other, -1);
  return (thing) => (surplus.get(lookKey(thing, table)) ? "differs" : "");
}

/**
 * Draws cards, each with what is attached to it. Those that look the same become one with a count, unless different
 * arrows end at them.
 * @param {Thing[]} things
 * @param {Scene} scene
 * @param {"face" | "strip"} shape
 * @param {Map<number, Thing[]>} attachments By host.
 */
export function drawPiles(things, scene, shape, attachments = new Map()) {
  const withAttached = (/** @type {Thing} */ thing) => [thing, ...(attachments.get(thing.id ?? 0) ?? [])];
  const keyOf = (/** @type {Thing} */ it) => entityKey({ Object: it.id ?? 0 });
  /** @type {Map<string, Thing[]>} */
  const piles = new Map();
  for (const thing of things) {
    const looks = withAttached(thing).map((it) => {
      const pointing = scene.arrows.get(keyOf(it))?.map(({ from }) => from);
      return [lookKey(it, scene.table), scene.mark(it), pointing];
    });
    const key = JSON.stringify(looks);
    const pile = piles.get(key) ?? [];
    piles.set(key, pile);
    pile.push(thing);
  }
  return [...piles.values()].map((pile) => {
    const members = pile.map(withAttached);
    const cards = members[0].map((_, index) => {
      const alike = members.map((member) => member[index]);
      const card = drawCard(alike, scene, index === 0 ? shape : "strip");
      card.dataset.entities = alike.map(keyOf).join(" ");
      return card;
    });
    if (pile.length > 1) cards[0].prepend(el("span", { class: "count" }, `${pile.length}×`));
    return el("div", { class: `pile of-${shape}`, "data-count": pile.length }, cards);
  });
}
