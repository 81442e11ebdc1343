// Where a viewer is in its games, and where it can go from there. The address holds the position.

import { addressWith, addressed } from "./address.js";
import { folded } from "./search.js";
import { countBelow, endOfEntry, entryAt, placeName, placeNamed } from "./timeline.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Position } from "./types.js" */

/** @param {number} place */
export function addressOfPlace(place) {
  return addressWith({ at: placeName(place) });
}

/** @param {number[]} places */
function inOrder(places) {
  return [...new Set(places)].sort((a, b) => a - b);
}

export class Course {
  #timelines;
  #opening;
  /** @type {Map<number | undefined, number[]>} */
  #stops = new Map();

  /**
   * @param {Timeline[]} timelines
   * @param {number} opening The place to show if the address names none.
   */
  constructor(timelines, opening) {
    this.#timelines = timelines;
    this.first = Math.min(...timelines.map(({ places }) => places[0]));
    this.last = Math.max(...timelines.map(({ places, last }) => places[last]));
    this.#opening = Math.max(this.first, Math.min(opening, this.last));
    this.turns = inOrder(timelines.flatMap(({ turns, places }) => turns.map((frame) => places[frame])));
    this.names = timelines[0].names;
    /** The seat for which the page was written, if it holds no other view. */
    this.onlyViewer = timelines[0].game.viewer ?? undefined;
  }

  /**
   * The places that stepping stops at.
   * @param {number | undefined} viewer
   */
  stops(viewer) {
    const told = () => this.#timelines.flatMap((it) => it.told(viewer).map((frame) => it.places[frame]));
    const stops = this.#stops.get(viewer) ?? inOrder([this.first, this.#opening, this.last, ...told()]);
    this.#stops.set(viewer, stops);
    return stops;
  }

  /**
   * The nearest of the sorted places on one side of a place, or else that end of the game.
   * @param {number[]} places
   * @param {number} place
   * @param {"before" | "after"} side
   */
  nearest(places, place, side) {
    if (side === "before") return places[countBelow(places, place) - 1] ?? this.first;
    return places[countBelow(places, place + 1)] ?? this.last;
  }

  /**
   * The position that the address names, and what is wrong with the address.
   * @returns {Position & { faults: string[] }}
   */
  position() {
    const [at, as] = [addressed("at"), addressed("as")];
    const faults = [];
    const named = at === "" ? this.#opening : placeNamed(at);
    const noun = this.onlyViewer === undefined ? "entry" : "moment";
    if (named === undefined || named > endOfEntry(entryAt(this.last))) {
      faults.push(`The link names ${noun} “${at}”, but they go from 0 to ${entryAt(this.last)}.`);
    }
    const seat = /^\d+$/.test(as) ? Number(as) : this.names.map(folded).indexOf(folded(as));
    const viewer = as !== "" && seat in this.names ? seat : undefined;
    if (this.onlyViewer !== undefined && as !== "" && viewer !== this.onlyViewer) {
      faults.push(`The link names the view “${as}”, but this page holds only ${this.names[this.onlyViewer]}'s.`);
    } else if (as !== "" && viewer === undefined) {
      const seats = this.names.map((name, number) => `${number} (${name})`).join(", ");
      faults.push(`The link names the view “${as}”, but the seats are ${seats}.`);
    }
    const place = Math.min(named ?? this.#opening, this.last);
    return { place, viewer: this.onlyViewer === undefined ? viewer : undefined, faults };
  }
}
