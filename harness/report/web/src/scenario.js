// One scenario: why it failed, what it cites, its source, and its game.

import { addressWith } from "./address.js";
import { classes, el } from "./dom.js";
import { gameViewer } from "./viewer.js";

/** @import { Scenario, Status } from "./types.js" */

/** @param {Status} status */
export function statusBadge(status) {
  return el("span", { class: `status ${status}` }, status.replace("-", " "));
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(line: string, number: number) => string | false} mark The class of a line.
 */
function listing(label, text, mark) {
  const lines = text
    .trimEnd()
    .split(/\r?\n/)
    .map((line, index) => el("span", { class: classes("line", mark(line, index + 1)) }, `${line}\n`));
  return el(
    "section",
    { class: `panel ${label.split(" ")[0].toLowerCase()}` },
    el("h3", {}, label),
    el("pre", { "aria-label": label }, lines),
  );
}

/**
 * @param {Scenario} scenario
 * @param {Record<string, string>} cited
 */
function drawCitations({ rulings = [], rules = [] }, cited) {
  const citations = [
    ...rulings.map(([card, id]) => [`${card}, ruling ${id}`, id]),
    ...rules.map((rule) => [`Rule ${rule}`, rule]),
  ];
  const items = citations.map(([label, key]) =>
    el("li", {}, el("b", {}, label), Object.hasOwn(cited, key) && el("p", { class: "oracle" }, cited[key])),
  );
  return (
    items.length > 0 && el("section", { class: "panel citations" }, el("h3", {}, "Citations"), el("ul", {}, items))
  );
}

/**
 * @param {Scenario} scenario
 * @param {{ cited: Record<string, string>, texts: Record<string, string> }} page
 * @param {AbortSignal} signal Tells when it has left the page.
 */
export function scenarioPage(scenario, { cited, texts }, signal) {
  const { title, path, status, message, line, source, snapshot, game } = scenario;
  const signOf = (/** @type {string} */ text) => (text[0] === "+" && "added") || (text[0] === "-" && "removed");
  const opening = game && status !== "passed" ? game.frames.length - 1 : 0;
  return el(
    "div",
    { class: "scenario" },
    el("p", {}, el("a", { href: addressWith({ scenario: "", at: "", as: "" }) }, "‹ All scenarios")),
    el("h2", { tabindex: -1 }, statusBadge(status), " ", title || path),
    el("p", { class: "file" }, line ? `${path}:${line}` : path),
    message && el("pre", { class: `panel message ${status}` }, message),
    el(
      "div",
      { class: "columns" },
      listing("Source", source, (_, number) => number === line && "at-fault"),
      el("div", {}, drawCitations(scenario, cited), snapshot && listing("Snapshot difference", snapshot, signOf)),
    ),
    game && gameViewer([game], opening, texts, signal),
  );
}
