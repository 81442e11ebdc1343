// Moving through a game, by button, slider and key.

import { addressed, readdress } from "./address.js";
import { el } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Position
 * @property {number} entry
 * @property {number | undefined} viewer The seat whose view is shown.
 */

/**
 * @param {Timeline} timeline The longest of those that are shown.
 * @param {number} opening The entry to show if the address names none.
 * @param {(position: Position) => void} show
 * @param {AbortSignal} signal Ends the listening for keys.
 */
export function controls({ last, turns, names }, opening, show, signal) {
  let entry = 0;
  const slider = el("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Entry",
    input: () => go(slider.valueAsNumber),
  });
  const place = el("a", { class: "place", title: "A link to this moment" });
  const views = names.map((name, seat) => el("option", { value: seat }, `${name}'s view`));
  const viewer = el(
    "select",
    { "aria-label": "Whose view", change: () => go(entry) },
    el("option", { value: "" }, "Everything"),
    views,
  );
  viewer.value = addressed("as") in views ? addressed("as") : "";

  /** @param {number} to */
  function go(to) {
    entry = Math.max(0, Math.min(last, to));
    slider.value = String(entry);
    readdress({ at: String(entry), as: viewer.value });
    place.href = location.hash;
    place.textContent = `Entry ${entry} of ${last}`;
    show({ entry, viewer: viewer.value === "" ? undefined : Number(viewer.value) });
  }

  /** @type {[label: string, sign: string, key: string, to: () => number][]} */
  const moves = [
    ["Start", "|‹", "Home", () => 0],
    ["Previous turn", "«", "Shift+ArrowLeft", () => turns.findLast((first) => first < entry) ?? 0],
    ["Previous entry", "‹", "ArrowLeft", () => entry - 1],
    ["Next entry", "›", "ArrowRight", () => entry + 1],
    ["Next turn", "»", "Shift+ArrowRight", () => turns.find((first) => first > entry) ?? last],
    ["End", "›|", "End", () => last],
  ];

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const move = moves.find(([, , key]) => key === (event.shiftKey ? "Shift+" : "") + event.key);
    const isTaken = event.target instanceof Element && event.target.closest("select, dialog, pre");
    if (!move || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(move[3]());
  }
  document.addEventListener("keydown", onKey, { signal });

  const buttons = moves.map(([label, sign, key, to]) =>
    el(
      "button",
      { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})`, click: () => go(to()) },
      sign,
    ),
  );
  return {
    element: el(
      "nav",
      { class: "controls", "aria-label": "Replay" },
      el("span", { class: "buttons" }, buttons),
      slider,
      place,
      viewer,
    ),
    go,
    start: () => go(/^\d+$/.test(addressed("at")) ? Number(addressed("at")) : opening),
  };
}
