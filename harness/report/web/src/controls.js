// Moving through a game, by button, slider and key.

import { addressOfPlace } from "./course.js";
import { el } from "./dom.js";
import { countBelow, entryAt, placeName } from "./timeline.js";

/** @import { Course } from "./course.js" */
/** @import { Position } from "./types.js" */

/**
 * @param {Course} course
 * @param {(changes: Record<string, string>) => void} change Changes the address, and shows what it then names.
 * @param {AbortSignal} signal Ends the listening for keys.
 */
export function controls(course, change, signal) {
  const go = (/** @type {number} */ place) => change({ at: placeName(place) });
  const stops = () => course.stops(course.position().viewer);
  const slider = el("input", { type: "range", "aria-label": "Moment", input: () => go(stops()[slider.valueAsNumber]) });
  const link = el("a", { class: "place", title: "A link to this moment" });
  const menu = el(
    "select",
    { "aria-label": "Whose view" },
    el("option", { value: "" }, "Everything"),
    course.names.map((name, seat) => el("option", { value: seat }, `${name}'s view`)),
  );
  menu.addEventListener("change", () => {
    change({ as: menu.value });
    // In the menu, the next arrow key would choose another view.
    link.focus({ preventScroll: true });
  });

  const step = (/** @type {() => number[]} */ places, /** @type {"before" | "after"} */ side) => () =>
    go(course.nearest(places(), course.position().place, side));
  /** @type {[label: string, sign: string, key: string, move: () => void][]} */
  const moves = [
    ["Start", "|‹", "Home", () => go(course.first)],
    ["Previous turn", "«", "Shift+ArrowLeft", step(() => course.turns, "before")],
    ["Previous moment", "‹", "ArrowLeft", step(stops, "before")],
    ["Next moment", "›", "ArrowRight", step(stops, "after")],
    ["Next turn", "»", "Shift+ArrowRight", step(() => course.turns, "after")],
    ["End", "›|", "End", () => go(course.last)],
  ];

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const move = moves.find(([, , key]) => key === (event.shiftKey ? "Shift+" : "") + event.key);
    const isTaken = event.target instanceof Element && event.target.closest("[type=search], dialog, pre");
    if (!move || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move[3]();
  }
  document.addEventListener("keydown", onKey, { signal });

  const buttons = moves.map(([label, sign, key, click]) =>
    el("button", { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})`, click }, sign),
  );
  const isWhole = course.onlyViewer === undefined;
  return {
    element: el(
      "nav",
      { class: "controls", "aria-label": "Replay" },
      el("span", { class: "buttons" }, buttons),
      slider,
      link,
      isWhole && menu,
    ),
    /** @param {Position} position */
    show({ place, viewer }) {
      slider.max = String(course.stops(viewer).length - 1);
      slider.valueAsNumber = countBelow(course.stops(viewer), place + 1) - 1;
      menu.value = String(viewer ?? "");
      link.href = addressOfPlace(place);
      link.textContent = `${isWhole ? "Entry" : "Moment"} ${entryAt(place)} of ${entryAt(course.last)}`;
    },
  };
}
