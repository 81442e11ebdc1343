// The table after any entry of a game.

/** @import { Entity, Game, Table } from "./types.js" */

/** Every table at a multiple of this many entries is kept. */
const CHECKPOINT = 64;

/**
 * Applies a JSON merge patch. What it leaves alone is shared with the original.
 * @param {any} original
 * @param {any} patch
 * @returns {any}
 */
function patched(original, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = typeof original === "object" && !Array.isArray(original) ? { ...original } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = patched(result[key], value);
  }
  return result;
}

/** An id that no object has. */
const NOTHING = -1;

/**
 * A table with the back of each object in its place, unless the engine lets the seat look at it. Nothing on the stack
 * then points at it for what it was before it changed zones.
 * @param {Table} table
 * @param {number} seat
 * @returns {Table}
 */
function seenBy(table, seat) {
  const objects = { ...table.objects };
  for (const [id, { back, seen_by: seats }] of Object.entries(objects)) {
    if (back && !seats?.includes(seat)) objects[id] = back;
  }
  const stack = table.stack?.map((entry) => {
    /** @param {Entity} target */
    const known = (target) => {
      if (!("Object" in target)) return target;
      const thing = table.objects[target.Object];
      const isFormer = thing?.formerly_in?.some((it) => JSON.stringify(it) === JSON.stringify(entry.id));
      return isFormer && objects[target.Object] !== thing ? { Object: NOTHING } : target;
    };
    return entry.targets ? { ...entry, targets: entry.targets.map(known) } : entry;
  });
  return { ...table, objects, stack };
}

export class Timeline {
  /** @type {Table[]} */
  #checkpoints = [];
  /** The first entry of each turn. @type {number[]} */
  turns = [];
  /** The life totals after each entry. @type {number[][]} */
  lives = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.last = game.frames.length - 1;
    /** @type {Table} */
    let table = { players: {}, objects: {} };
    game.frames.forEach(({ change = {} }, entry) => {
      table = patched(table, change);
      if (entry % CHECKPOINT === 0) this.#checkpoints.push(table);
      if (entry === 0 || change.turn) this.turns.push(entry);
      this.lives.push(Object.values(table.players).map((player) => player.life ?? 0));
    });
    this.names = Object.values(table.players).map((player) => player.name ?? "");
  }

  /**
   * The table after an entry, or at the end if the game is shorter.
   * @param {number} entry
   * @param {number | undefined} viewer The seat whose view it is. With none, everything shows.
   * @returns {Table}
   */
  tableAt(entry, viewer) {
    const until = Math.min(entry, this.last);
    const checkpoint = Math.floor(until / CHECKPOINT);
    const since = this.game.frames.slice(checkpoint * CHECKPOINT + 1, until + 1);
    const whole = since.reduce((table, { change = {} }) => patched(table, change), this.#checkpoints[checkpoint]);
    return viewer === undefined ? whole : seenBy(whole, viewer);
  }

  /**
   * @param {number} entry
   * @param {number | undefined} viewer
   */
  linesAt(entry, viewer) {
    const frame = this.game.frames.at(entry);
    return frame?.seen?.[String(viewer)] ?? frame?.lines ?? [];
  }
}
