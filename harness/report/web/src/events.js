// What happened, as a list of moments under their turns: those so far, or those of the whole game that name a card.

import { addressed } from "./address.js";
import { addressOfPlace } from "./course.js";
import { classes, counted, el } from "./dom.js";
import { folded } from "./search.js";
import { countBelow, entryAt } from "./timeline.js";

/** @import { Timeline } from "./timeline.js" */

/** How many moments are listed before the present one, and on each side of it in a search. */
const LISTED = { earlier: 40, found: 100 };

/**
 * @param {string} line
 * @param {string | false | undefined} mark
 */
function drawLine(line, mark) {
  const [, words, cause] = /^(.*) \[([^\]]+)\]$/.exec(line) ?? [line, line];
  return el("p", { class: classes(mark) }, words, cause && el("span", { class: "cause" }, ` (${cause})`));
}

/**
 * A frame's events or, if it has none, its decision. In a player's view that would tell who had a choice.
 * @param {Timeline} timeline
 * @param {number} frame
 * @param {number | undefined} viewer
 */
export function wordsAt(timeline, frame, viewer) {
  const [lines, { decision }] = [timeline.linesAt(frame, viewer), timeline.game.frames[frame]];
  return lines.length === 0 && viewer === undefined && decision ? [decision] : lines;
}

/**
 * @param {string[]} lines
 * @param {(line: string) => string | false | undefined} mark The class of a line.
 */
export function drawLines(lines, mark) {
  if (lines.length === 0) return [el("p", { class: "quiet" }, "Nothing happens")];
  return lines.map((line) => drawLine(line, mark(line)));
}

export class EventList {
  #timeline;
  #search;
  #list = el("div", { class: "moments", tabindex: 0, role: "group", "aria-label": "Events" });
  #found = el("p", { class: "quiet", role: "status" });
  /** The lines of each frame of {@link Timeline.told}, ready for searching. @type {Map<number | undefined, string[]>} */
  #searchable = new Map();

  /**
   * @param {Timeline} timeline
   * @param {(query: string) => void} find
   */
  constructor(timeline, find) {
    this.#timeline = timeline;
    this.#search = el("input", {
      type: "search",
      placeholder: "Find a card in the whole game",
      "aria-label": "Find a card",
      input: () => find(this.#search.value),
    });
    const parts = [el("h3", {}, "Events"), this.#search, this.#found, this.#list];
    this.element = el("section", { class: "panel events" }, parts);
  }

  /**
   * @param {string} query
   * @param {number | undefined} viewer
   */
  #framesNaming(query, viewer) {
    const told = this.#timeline.told(viewer);
    const text = (/** @type {number} */ frame) => folded(this.#timeline.linesAt(frame, viewer).join("\n"));
    const texts = this.#searchable.get(viewer) ?? told.map(text);
    this.#searchable.set(viewer, texts);
    return told.filter((_, index) => texts[index].includes(query));
  }

  /**
   * @param {number} present A frame.
   * @param {number | undefined} viewer
   * @param {(frame: number) => (line: string) => string | false} compare The class of a line, by the other game.
   */
  show(present, viewer, compare) {
    const [timeline, typed] = [this.#timeline, addressed("find")];
    const query = folded(typed).trim().replace(/\s+/g, " ");
    const all = query ? this.#framesNaming(query, viewer) : timeline.told(viewer);
    const before = countBelow(all, present);
    const frames = query
      ? all.slice(Math.max(0, before - LISTED.found), before + LISTED.found)
      : [...all.slice(Math.max(0, before - LISTED.earlier), before), present];

    const part = frames.length < all.length ? `; these are the nearest ${frames.length}` : "";
    const seen = viewer === undefined ? "" : ` that ${timeline.names[viewer]} saw`;
    const none = `No event${seen} names “${typed.trim()}”.`;
    this.#found.textContent = query && (all.length > 0 ? counted(all.length, "moment") + part : none);
    if (this.#search.value !== typed) this.#search.value = typed;

    const naming = () => (/** @type {string} */ line) => folded(line).includes(query) && "found";
    const drawn = frames.flatMap((frame, index) => {
      const [{ turn, step }, earlier] = [timeline.whens[frame], timeline.whens[frames[index - 1]]];
      const place = timeline.places[frame];
      return [
        turn !== earlier?.turn && el("h4", {}, timeline.turnName(frame)),
        turn > 0 && (turn !== earlier?.turn || step !== earlier.step) && el("h5", {}, step),
        el(
          "a",
          { href: addressOfPlace(place), "aria-current": frame === present && "step" },
          el("span", { class: "number" }, String(entryAt(place))),
          el("div", {}, drawLines(wordsAt(timeline, frame, viewer), (query ? naming : compare)(frame))),
        ),
      ].filter((node) => node !== false);
    });
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...drawn);
    if (hadFocus) (this.#now() ?? this.#list).focus({ preventScroll: true });
  }

  /** @returns {HTMLElement | null} */
  #now() {
    return this.#list.querySelector("[aria-current]");
  }

  /** Scrolls the list, and not the page, to the present moment. */
  reveal() {
    const [list, now] = [this.#list, this.#now()];
    if (!now) return;
    const [bottom, top] = [now.offsetTop + now.offsetHeight - list.clientHeight, now.offsetTop - 28];
    list.scrollTop = Math.min(top, Math.max(bottom, list.scrollTop));
  }
}
