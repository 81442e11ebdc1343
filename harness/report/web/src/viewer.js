// The replay viewer, for one game or for two side by side.

import { drawPlayers, drawStack } from "./board.js";
import { controls } from "./controls.js";
import { classes, el } from "./dom.js";
import { lifePlot } from "./plot.js";
import { Timeline } from "./timeline.js";

/** @import { Position } from "./controls.js" */
/** @import { Game, Scene } from "./types.js" */

/** How many entries before the present one have their events listed. */
const EARLIER_ENTRIES = 40;

/**
 * The events up to an entry, the newest entry first.
 * @param {Timeline} timeline
 * @param {Position} position
 * @param {Timeline | undefined} other
 */
function drawEvents(timeline, { entry, viewer }, other) {
  const entries = [];
  for (let n = Math.min(entry, timeline.last); n >= Math.max(0, entry - EARLIER_ENTRIES); n -= 1) {
    const theirs = other?.linesAt(n, viewer);
    const lines = timeline.linesAt(n, viewer).map((line) => {
      const [, words, cause] = /^(.*) \[([^\]]+)\]$/.exec(line) ?? [line, line];
      const differs = theirs && !theirs.includes(line);
      return el(
        "p",
        { class: classes(differs && "differs", /^Turn \d+:/.test(line) && "turn") },
        words,
        cause && el("span", { class: "cause" }, ` (${cause})`),
      );
    });
    if (lines.length === 0 && n !== entry) continue;
    const body = el("div", {}, lines.length > 0 ? lines : el("p", { class: "quiet" }, "Nothing happens"));
    entries.push(el("li", { class: classes(n === entry && "now") }, el("span", { class: "number" }, String(n)), body));
  }
  return entries;
}

/**
 * One game's board, stack, events and plot.
 * @param {Timeline} timeline
 * @param {Timeline | undefined} other The game that it is compared with.
 * @param {Record<string, string>} texts
 * @param {(entry: number) => void} go
 */
function gamePane(timeline, other, texts, go) {
  const moment = el("h2", { class: "moment", "aria-live": "polite" });
  const [board, stack] = [el("div", { class: "board" }), el("div", { class: "stack-place" })];
  const events = el("ol", { tabindex: 0, "aria-label": "Events, newest first" });
  const plot = lifePlot(timeline, go);
  const element = el(
    "article",
    { class: "game" },
    el("header", {}, other && el("p", { class: "file" }, timeline.game.title), moment),
    el("aside", {}, stack, el("section", { class: "panel events" }, el("h3", {}, "Events"), events), plot.element),
    board,
  );
  /** @param {Position} position */
  function show(position) {
    const { entry, viewer } = position;
    const table = timeline.tableAt(entry, viewer);
    const before = entry > 0 && !other ? timeline.tableAt(entry - 1, viewer) : undefined;
    /** @type {Scene} */
    const scene = { table, before, other: other?.tableAt(entry, viewer), texts: { ...texts, ...timeline.game.texts } };
    const when = table.turn
      ? `Turn ${table.turn} · ${timeline.names[table.active ?? 0]}'s ${table.step}`
      : "Before the game";
    moment.textContent = entry > timeline.last ? `${when} (ended at entry ${timeline.last})` : when;
    board.replaceChildren(...drawPlayers(scene));
    stack.replaceChildren(drawStack(scene));
    events.replaceChildren(...drawEvents(timeline, position, other));
    events.scrollTop = 0;
    plot.mark(entry);
  }
  return { element, show };
}

/**
 * @param {Game[]} games One, or two to compare.
 * @param {number} opening The entry to show if the address names none.
 * @param {Record<string, string>} texts
 * @param {AbortSignal} signal Tells when the viewer has left the page.
 */
export function gameViewer(games, opening, texts, signal) {
  const timelines = games.map((game) => new Timeline(game));
  const longest = timelines.reduce((a, b) => (b.last > a.last ? b : a));
  const panes = timelines.map((timeline, side) =>
    gamePane(timeline, timelines[1 - side], texts, (entry) => bar.go(entry)),
  );
  const bar = controls(longest, opening, (position) => panes.forEach((pane) => pane.show(position)), signal);
  bar.start();
  return el(
    "div",
    { class: "viewer" },
    bar.element,
    el(
      "div",
      { class: classes("games", games.length > 1 && "pair") },
      panes.map((pane) => pane.element),
    ),
  );
}
