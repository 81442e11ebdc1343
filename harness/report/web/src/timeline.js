// The table at any moment of a game.

/** @import { Entity, Frame, Game, Table, When } from "./types.js" */

/**
 * A place in a log is its entry times this, plus the part of that entry. The last part has the highest number, so the
 * places of two games can be compared however their entries are cut.
 */
const PARTS = 2 ** 20;

/** @param {number} entry */
export function endOfEntry(entry) {
  return (entry + 1) * PARTS - 1;
}

/** @param {number} place */
export function entryAt(place) {
  return Math.floor(place / PARTS);
}

/**
 * `40` is the end of entry 40, and `40.1` the first moment on the way there.
 * @param {number} place
 */
export function placeName(place) {
  const entry = entryAt(place);
  return place === endOfEntry(entry) ? String(entry) : `${entry}.${(place % PARTS) + 1}`;
}

/** @param {string} name */
export function placeNamed(name) {
  const [, entry, part] = /^(\d+)(?:\.([1-9]\d{0,5}))?$/.exec(name) ?? [];
  if (entry === undefined) return undefined;
  return part === undefined ? endOfEntry(Number(entry)) : Number(entry) * PARTS + Number(part) - 1;
}

/**
 * How many of the sorted numbers are less than this one.
 * @param {number[]} sorted
 * @param {number} number
 */
export function countBelow(sorted, number) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Applies a JSON merge patch in place, down to some depth. Below that, what changes is copied first.
 * @param {any} target
 * @param {any} patch
 * @param {number} depth
 * @returns {any}
 */
function patched(target, patch, depth) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const original = typeof target === "object" && !Array.isArray(target) ? target : {};
  const result = depth > 0 ? original : { ...original };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value, depth - 1);
  }
  return result;
}

/**
 * A table that {@link advance} can change. It shares each player, object and entry of the stack with the original.
 * @param {Table} table
 * @returns {Table}
 */
function copied(table) {
  return { ...table, players: { ...table.players }, objects: { ...table.objects }, stack: { ...table.stack } };
}

/**
 * @param {Table} table
 * @param {Frame} frame
 */
function advance(table, { change = {} }) {
  patched(table, change, 2);
}

/** An id that no object has. */
const NOTHING = -1;

/**
 * A table with the back of each object in its place, unless the engine lets the seat look at it. Nothing on the stack
 * then points at it for what it was before it changed zones.
 * @param {Table} table
 * @param {number} seat
 */
function seenBy(table, seat) {
  const seen = copied(table);
  for (const [id, { back, seen_by: seats }] of Object.entries(table.objects)) {
    if (back && !seats?.includes(seat)) seen.objects[id] = back;
  }
  for (const [height, entry] of Object.entries(table.stack)) {
    /** @param {Entity} target */
    const known = (target) => {
      if (!("Object" in target)) return target;
      const thing = table.objects[target.Object];
      const isFormer = thing?.formerly_in?.some((it) => JSON.stringify(it) === JSON.stringify(entry.id));
      return isFormer && seen.objects[target.Object] !== thing ? { Object: NOTHING } : target;
    };
    if (entry.targets) seen.stack[height] = { ...entry, targets: entry.targets.map(known) };
  }
  return seen;
}

/** The frames of one game. A `viewer` is the seat whose view is wanted, and with none everything shows. */
export class Timeline {
  /** The tables at multiples of the stride. @type {Table[]} */
  #checkpoints = [];
  #stride;
  /** @type {Map<number | undefined, number[]>} */
  #told = new Map();
  /** The place of each frame. @type {number[]} */
  places = [];
  /** The turn and step of each frame. @type {When[]} */
  whens = [];
  /** The life totals in each frame. @type {number[][]} */
  lives = [];
  /** The first frame of each turn. @type {number[]} */
  turns = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.last = game.frames.length - 1;
    this.#stride = Math.max(64, Math.ceil(Math.sqrt(game.frames.length)));
    /** @type {Table} */
    const table = { players: {}, objects: {}, stack: {} };
    let next = 0;
    game.frames.forEach((frame, index) => {
      advance(table, frame);
      const { turn = 0, active = 0, step = "" } = table;
      if (index % this.#stride === 0) this.#checkpoints.push(copied(table));
      if (turn !== this.whens.at(-1)?.turn) this.turns.push(index);
      this.places.push(frame.within ? next : endOfEntry(entryAt(next)));
      next = this.places[index] + 1;
      this.whens.push({ turn, active, step });
      this.lives.push(Object.values(table.players).map((player) => player.life ?? 0));
    });
    this.names = Object.values(table.players).map((player) => player.name ?? "");
  }

  /**
   * The frame at a place, or the last if the game is shorter.
   * @param {number} place
   */
  frameAt(place) {
    return Math.min(countBelow(this.places, place), this.last);
  }

  /**
   * @param {number} frame
   * @param {number | undefined} viewer
   */
  tableAt(frame, viewer) {
    const checkpoint = Math.floor(frame / this.#stride);
    const table = copied(this.#checkpoints[checkpoint]);
    for (const since of this.game.frames.slice(checkpoint * this.#stride + 1, frame + 1)) advance(table, since);
    return viewer === undefined ? table : seenBy(table, viewer);
  }

  /**
   * @param {number} frame
   * @param {number | undefined} viewer
   */
  linesAt(frame, viewer) {
    const { seen, lines = [] } = this.game.frames[frame];
    return seen?.[String(viewer)] ?? lines;
  }

  /**
   * The frames in which something happens.
   * @param {number | undefined} viewer
   */
  told(viewer) {
    const told = this.#told.get(viewer) ?? [...this.places.keys()].filter((it) => this.linesAt(it, viewer).length > 0);
    this.#told.set(viewer, told);
    return told;
  }

  /**
   * The frame in which an object came to the zone where it is in another.
   * @param {number} id
   * @param {number} frame
   */
  arrival(id, frame) {
    const frames = this.game.frames.slice(0, frame + 1);
    const changes = (/** @type {string} */ field) => (/** @type {Frame} */ it) =>
      field in (it.change?.objects?.[id] ?? {});
    return Math.max(0, frames.findLastIndex(changes("zone")), frames.findLastIndex(changes("id")));
  }

  /**
   * Such as "Turn 3 · Alice".
   * @param {number} frame
   */
  turnName(frame) {
    const { turn, active } = this.whens[frame];
    return turn > 0 ? `Turn ${turn} · ${this.names[active]}` : "Before the game";
  }
}
