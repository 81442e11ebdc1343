// The list of a suite's results, with its search and filters.

import { addressWith, addressed, readdress } from "./address.js";
import { counted, el } from "./dom.js";
import { statusBadge } from "./scenario.js";

/** @import { Scenario, Status } from "./types.js" */

/** The worst first. @type {Status[]} */
const STATUSES = ["failed", "invalid", "unsupported", "undecided", "known-failure", "passed"];

/**
 * Whether a scenario matches one word of a search: `rule:702.84`, `tag:combat`, or any part of its text.
 * @param {Scenario} scenario
 * @param {string} word In lower case.
 */
function matchesWord({ path, title, message = "", source, rules = [], tags = [] }, word) {
  const [, field, value] = /^(rule|tag):(.+)$/.exec(word) ?? [];
  // 702.8 has 702.8a under it, but not 702.84.
  const isUnder = (/** @type {string} */ rule) =>
    rule.startsWith(value) && !(/\.\d+$/.test(value) && /^\d/.test(rule.slice(value.length)));
  if (field === "rule") return rules.some(isUnder);
  if (field === "tag") return tags.some((tag) => tag.toLowerCase() === value);
  return [path, title, message, source].some((text) => text.toLowerCase().includes(word));
}

/** @param {Scenario} scenario */
function drawResult({ path, title, status, message }) {
  return el(
    "li",
    {},
    statusBadge(status),
    el(
      "div",
      {},
      el("a", { href: addressWith({ scenario: path }) }, title || path),
      el("p", { class: "file" }, path),
      message && el("p", { class: "why" }, message.split("\n")[0]),
    ),
  );
}

/** @param {Scenario[]} scenarios */
export function resultsPage(scenarios) {
  const sorted = STATUSES.flatMap((status) => scenarios.filter((scenario) => scenario.status === status));
  const countOf = (/** @type {Status} */ status) => sorted.filter((scenario) => scenario.status === status).length;
  const present = STATUSES.filter(countOf);
  const list = el("ol", { class: "panel results" });
  const found = el("p", { class: "quiet", role: "status" });
  const placeholder = "Search, or rule:702.84, or tag:NAME";
  const search = el("input", {
    type: "search",
    placeholder,
    "aria-label": "Search",
    value: addressed("q"),
    input: () => filter({ q: search.value }),
  });
  const filters = ["", ...present].map((status) => {
    const label = status
      ? `${countOf(/** @type {Status} */ (status))} ${status.replace("-", " ")}`
      : `All ${sorted.length}`;
    return el("button", { class: "filter", value: status, click: () => filter({ status }) }, label);
  });

  /** @param {Record<string, string>} changes */
  function filter(changes) {
    readdress(changes);
    const [status, words] = [addressed("status"), addressed("q").toLowerCase().match(/\S+/g) ?? []];
    const kept = sorted.filter(
      (it) => (!status || it.status === status) && words.every((word) => matchesWord(it, word)),
    );
    for (const button of filters) button.ariaPressed = String(button.value === status);
    found.textContent = `${kept.length} of ${counted(sorted.length, "scenario")}`;
    list.replaceChildren(...kept.map(drawResult));
  }
  filter({});

  const bar = el(
    "div",
    { class: "proportions", "aria-hidden": "true" },
    present.map((status) => el("i", { class: status, style: `flex: ${countOf(status)}` })),
  );
  return el("div", {}, bar, el("div", { class: "filters" }, search, filters), found, list);
}
