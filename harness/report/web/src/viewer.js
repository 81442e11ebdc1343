// The replay viewer, for one game or for two side by side.

import { addressWith, readdress } from "./address.js";
import { arrowsOf, drawArrows } from "./arrows.js";
import { drawBoard } from "./board.js";
import { controls } from "./controls.js";
import { Course, addressOfPlace } from "./course.js";
import { classes, el, notice, svg } from "./dom.js";
import { EventList, drawLines, wordsAt } from "./events.js";
import { markChanges, markDifferences } from "./piles.js";
import { lifePlot } from "./plot.js";
import { Timeline, countBelow, endOfEntry, entryAt, placeName } from "./timeline.js";
import { drawVerdict, drawVerdicts } from "./verdicts.js";

/** @import { Game, Parting, Position, Scene, Thing } from "./types.js" */

/**
 * Links to the moments at which cards came to where they are, and to a search for them.
 * @param {Timeline} timeline
 * @param {number} frame
 * @param {Thing[]} alike
 */
function drawLeads(timeline, frame, alike) {
  const { name, zone = "Battlefield" } = alike[0];
  const arrivals = [...new Set(alike.slice(0, 60).map(({ id = 0 }) => timeline.arrival(id, frame)))];
  const link = (/** @type {number} */ arrival) => {
    const { turn, step } = timeline.whens[arrival];
    const when = arrival > 0 && turn > 0 ? `turn ${turn}, ${step}` : "the start";
    return el("a", { href: addressOfPlace(timeline.places[arrival]) }, `${zone} since ${when}`);
  };
  const search = name && el("a", { href: addressWith({ find: name }) }, "Find it in the whole game");
  return el("p", { class: "leads" }, arrivals.sort((a, b) => a - b).map(link), search);
}

/**
 * @param {Timeline} timeline
 * @param {Timeline | undefined} rival The game that it is compared with.
 * @param {Position} position
 * @returns {Scene}
 */
function sceneAt(timeline, rival, { place, viewer }) {
  const [frame, told] = [timeline.frameAt(place), timeline.told(viewer)];
  const table = timeline.tableAt(frame, viewer);
  const other = rival?.tableAt(rival.frameAt(place), viewer);
  const before = frame > 0 && !other ? timeline.tableAt(told[countBelow(told, frame) - 1] ?? 0, viewer) : undefined;
  const mark = other ? markDifferences(table, other) : markChanges(table, before);
  const leads = (/** @type {Thing[]} */ alike) => drawLeads(timeline, frame, alike);
  return { table, before, other, mark, leads, arrows: arrowsOf(table), texts: timeline.game.texts };
}

/**
 * One game's present moment, and its board, events and plot.
 * @param {Timeline} timeline
 * @param {Timeline | undefined} rival
 * @param {(changes: Record<string, string>) => void} change
 * @param {AbortSignal} signal
 */
function gamePane(timeline, rival, change, signal) {
  const { game, places, last } = timeline;
  const present = el("div", { class: "present", "aria-live": "polite", tabindex: -1 });
  const [board, layer] = [el("div", { class: "board" }), svg("svg", { class: "arrows", "aria-hidden": "true" })];
  const events = new EventList(timeline, (find) => change({ find }));
  const plot = lifePlot(timeline, (frame) => change({ at: placeName(places[Math.max(0, Math.min(frame, last))]) }));
  const verdicts = game.verdicts && el("section", { class: "panel verdicts" });
  const element = el("article", { class: "game" }, board, el("aside", {}, events.element, verdicts, plot.element));

  /** @type {Scene["arrows"]} */
  let arrows = new Map();
  function layOut() {
    drawArrows(layer, board, arrows);
    events.reveal();
  }
  const observer = new ResizeObserver(layOut);
  observer.observe(board);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {Position} position */
  function show(position) {
    const { place, viewer } = position;
    const [frame, scene] = [timeline.frameAt(place), sceneAt(timeline, rival, position)];
    const compare = (/** @type {number} */ own) => {
      const theirs = rival && wordsAt(rival, rival.frameAt(places[own]), viewer);
      return (/** @type {string} */ line) => theirs !== undefined && !theirs.includes(line) && "differs";
    };
    const { turn, step, daytime } = scene.table;
    const heading = el(
      "header",
      {},
      el("h2", { class: "moment" }, timeline.turnName(frame), Boolean(turn) && `'s ${step}`),
      daytime && el("span", { class: `badge daytime ${daytime.toLowerCase()}` }, daytime.toLowerCase()),
      place > places[last] && el("span", { class: "badge" }, `ended at entry ${entryAt(places[last])}`),
      game.frames[frame].sketched && el("span", { class: "badge" }, "table inferred from events"),
      drawVerdict(timeline, frame),
    );
    const lines = el("div", { class: "lines" }, drawLines(wordsAt(timeline, frame, viewer), compare(frame)));
    present.replaceChildren(...(rival ? [el("p", { class: "file" }, game.title)] : []), heading, lines);
    present.scrollTop = 0;
    board.replaceChildren(...drawBoard(scene), layer);
    arrows = scene.arrows;
    events.show(frame, viewer, compare);
    verdicts?.replaceChildren(...drawVerdicts(timeline, frame));
    plot.mark(frame);
  }
  return { present, element, show, layOut };
}

/**
 * The first place in an entry at which two games are not the same.
 * @param {Timeline[]} timelines
 * @param {number} entry
 */
function partingPlace([a, b], entry) {
  const told = (/** @type {Timeline} */ it, /** @type {number} */ place) =>
    JSON.stringify(it.game.frames[it.frameAt(place)]);
  const places = [...a.places, ...b.places].filter((place) => entryAt(place) === entry).sort((x, y) => x - y);
  return places.find((place) => told(a, place) !== told(b, place)) ?? endOfEntry(entry);
}

/**
 * @param {Game[]} games One, or two to compare.
 * @param {"start" | "end" | Parting} opening What to show if the address names no moment.
 * @param {AbortSignal} signal Tells when the viewer has left the page.
 */
export function gameViewer(games, opening, signal) {
  const timelines = games.map((game) => new Timeline(game));
  const parting = typeof opening === "string" ? undefined : partingPlace(timelines, opening.entry);
  const course = new Course(timelines, parting ?? (opening === "end" ? Infinity : 0));
  const panes = timelines.map((timeline, side) => gamePane(timeline, timelines[1 - side], change, signal));
  const bar = controls(course, change, signal);
  const notices = el("div", { class: "notices" });
  const partingLink = el("a", {}, typeof opening !== "string" && `They part at entry ${opening.entry}`);
  const partingNote = el("span", {}, typeof opening !== "string" && opening.note && `: ${opening.note}`);

  function show() {
    const position = course.position();
    notices.replaceChildren(...position.faults.map((fault) => notice(fault)));
    if (parting !== undefined) partingLink.href = addressOfPlace(Math.min(parting, course.last));
    // It can name a hidden card.
    partingNote.hidden = position.viewer !== undefined;
    bar.show(position);
    for (const pane of panes) pane.show(position);
    for (const pane of panes) pane.layOut();
  }

  /** @param {Record<string, string>} changes */
  function change(changes) {
    readdress(changes);
    show();
  }

  addEventListener("hashchange", show, { signal });
  show();
  const rows = Math.max(...timelines.map(({ names }) => names.length)) + 1;
  const [presents, elements] = [panes.map((pane) => pane.present), panes.map((pane) => pane.element)];
  return el(
    "div",
    { class: classes("viewer", games.length > 1 ? "pair" : "single"), style: `--rows: ${rows}` },
    typeof opening !== "string" && el("p", { class: "parting" }, partingLink, partingNote),
    notices,
    el("div", { class: "top" }, bar.element, el("div", { class: "presents" }, presents)),
    el("div", { class: "games" }, elements),
  );
}
