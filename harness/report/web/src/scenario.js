// One scenario: why it failed, what it cites, its source, and its game.

import { NO_MOMENT, addressWith } from "./address.js";
import { classes, el } from "./dom.js";
import { gameViewer } from "./viewer.js";

/** @import { Details, Scenario, Status } from "./types.js" */

/** The worst first. @type {Status[]} */
export const STATUSES = ["failed", "invalid", "unsupported", "undecided", "known-failure", "passed"];

/** @param {Status} status */
export function statusName(status) {
  return status.replace("-", " ");
}

/** @param {Status} status */
export function statusBadge(status) {
  return el("span", { class: `status ${status}` }, statusName(status));
}

/**
 * A bar with a stretch for each status.
 * @param {Status[]} statuses
 */
export function drawProportions(statuses) {
  const stretch = (/** @type {Status} */ status) => {
    const count = statuses.filter((it) => it === status).length;
    return count > 0 && el("i", { class: status, style: `flex: ${count}` });
  };
  return el("div", { class: "proportions", "aria-hidden": "true" }, STATUSES.map(stretch));
}

export function linkToList() {
  return el("a", { class: "back", href: addressWith({ scenario: "", ...NO_MOMENT }) }, "‹ All scenarios");
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(line: string, number: number) => string | false} mark The class of a line.
 */
function drawText(label, text, mark) {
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
function drawCitations({ rulings, rules }, cited) {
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
 * @param {string} source
 * @param {number[]} lines Those at fault.
 */
export function drawSource(source, lines) {
  return drawText("Source", source, (_, number) => lines.includes(number) && "at-fault");
}

/**
 * @param {Scenario} scenario
 * @param {Details} details
 * @param {AbortSignal} signal Tells when it has left the page.
 */
export function scenarioPage(scenario, { cited, snapshot, game }, signal) {
  const { title, path, status, message, lines, source } = scenario;
  const signOf = (/** @type {string} */ text) => (text[0] === "+" && "added") || (text[0] === "-" && "removed");
  return el(
    "div",
    { class: "scenario" },
    linkToList(),
    el("h2", { tabindex: -1 }, statusBadge(status), " ", title || path),
    el("p", { class: "file" }, lines.length > 0 ? `${path}:${lines[0]}` : path),
    message && el("pre", { class: `panel message ${status}` }, message),
    el(
      "div",
      { class: "columns" },
      drawSource(source, lines),
      el("div", {}, drawCitations(scenario, cited), snapshot && drawText("Snapshot difference", snapshot, signOf)),
    ),
    game
      ? gameViewer([game], status === "passed" ? "start" : "end", signal)
      : el("p", { class: "quiet" }, "There is no game to show, since the scenario stopped before its setup stood."),
  );
}
