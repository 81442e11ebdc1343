// Arrows over a board: who attacks and blocks whom, and what targets what.

import { svg } from "./dom.js";

/** @import { Arrow, Entity, Table } from "./types.js" */

/** The length of an arrow's head and half its width, and how far an arrow bends for each pixel of its length. */
const ARROW = { head: 11, barb: 5, bend: 0.1 };

/**
 * Such as `Object:7`. What is drawn for it lists that in `data-entities`.
 * @param {Entity} entity
 */
export function entityKey(entity) {
  return Object.entries(entity)[0].join(":");
}

/**
 * The arrows of a table, by what they point at.
 * @param {Table} table
 */
export function arrowsOf(table) {
  /** @type {Map<string, Arrow[]>} */
  const arrows = new Map();
  const add = (/** @type {Arrow["kind"]} */ kind, /** @type {Entity} */ from, /** @type {Entity} */ to) => {
    const pointing = arrows.get(entityKey(to)) ?? [];
    arrows.set(entityKey(to), pointing);
    pointing.push({ kind, from: entityKey(from) });
  };
  for (const { id = 0, attacking, blocks = [] } of Object.values(table.objects)) {
    if (attacking) add("attack", { Object: id }, attacking);
    for (const attacker of blocks) add("block", { Object: id }, { Object: attacker });
  }
  for (const { id, targets = [] } of Object.values(table.stack)) targets.forEach((to) => add("target", id, to));
  return arrows;
}

/**
 * The point at which a line from the middle of one box to the middle of another leaves the first.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function edgeTowards(box, other) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [dx, dy] = [other.x + other.width / 2 - x, other.y + other.height / 2 - y];
  const reach = Math.min(box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy), 1);
  return [x + dx * reach, y + dy * reach];
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function arrowShape(from, to) {
  const [[x1, y1], [x2, y2]] = [edgeTowards(from, to), edgeTowards(to, from)];
  const [cx, cy] = [(x1 + x2) / 2 + (y2 - y1) * ARROW.bend, (y1 + y2) / 2 - (x2 - x1) * ARROW.bend];
  const length = Math.hypot(x2 - cx, y2 - cy) || 1;
  const [ux, uy] = [(x2 - cx) / length, (y2 - cy) / length];
  const [bx, by] = [x2 - ux * ARROW.head, y2 - uy * ARROW.head];
  const [wx, wy] = [uy * ARROW.barb, -ux * ARROW.barb];
  return [
    svg("path", { class: "shaft", d: `M${x1} ${y1}Q${cx} ${cy} ${bx} ${by}` }),
    svg("path", { class: "head", d: `M${x2} ${y2}L${bx + wx} ${by + wy}L${bx - wx} ${by - wy}Z` }),
  ];
}

/**
 * Draws the arrows anew, from where things are on the page. Those between the same two piles are one.
 * @param {SVGSVGElement} layer
 * @param {HTMLElement} board
 * @param {Map<string, Arrow[]>} arrows
 */
export function drawArrows(layer, board, arrows) {
  if (arrows.size === 0 || !board.isConnected) return layer.replaceChildren();
  const origin = layer.getBoundingClientRect();
  /** @type {Map<string, { entities: string, box: DOMRect }>} */
  const ends = new Map();
  for (const element of board.querySelectorAll("[data-entities]")) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const entities = element.getAttribute("data-entities") ?? "";
    const end = { entities, box: new DOMRect(x - origin.x, y - origin.y, width, height) };
    for (const entity of entities.split(" ")) ends.set(entity, end);
  }
  /** @type {Map<string, SVGElement>} */
  const drawn = new Map();
  for (const [target, pointing] of arrows) {
    for (const { kind, from: source } of pointing) {
      const [from, to] = [ends.get(source), ends.get(target)];
      const key = JSON.stringify([kind, from?.box, to?.box]);
      if (!from || !to || drawn.has(key)) continue;
      const attributes = { class: kind, "data-from": from.entities, "data-to": to.entities };
      drawn.set(key, svg("g", attributes, arrowShape(from.box, to.box)));
    }
  }
  layer.replaceChildren(...drawn.values());
}
