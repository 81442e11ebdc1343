// A suite's results: the list, and the way to each scenario and to coverage.

import { addressWith } from "./address.js";
import { coveragePage } from "./coverage.js";
import { el } from "./dom.js";
import { scenarioList } from "./list.js";
import { unpack } from "./pack.js";
import { STATUSES, drawProportions, scenarioPage, statusBadge, statusName } from "./scenario.js";
import { citesRule, folded } from "./search.js";

/** @import { Scenario, Site, Suite } from "./types.js" */

/** @typedef {Scenario & { text: string, batch: number, index: number }} Listed */

/**
 * Whether a scenario matches one word of a search: `rule:702.84`, `tag:combat`, or any part of its text.
 * @param {Listed} scenario
 * @param {string} word
 */
function matchesWord({ text, rules, tags }, word) {
  if (word.startsWith("rule:")) return citesRule(rules, word.slice("rule:".length));
  if (word.startsWith("tag:")) return tags.some((tag) => `tag:${folded(tag)}` === word);
  return text.includes(word);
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

/** @param {Listed[]} all */
function resultsPage(all) {
  const filters = STATUSES.map((key) => {
    return { key, label: statusName(key), keeps: (/** @type {Listed} */ it) => it.status === key };
  });
  const scenarios = filters.flatMap(({ keeps }) => all.filter(keeps));
  const placeholder = "Search, or rule:702.84, or tag:NAME";
  return el(
    "div",
    {},
    drawProportions(all.map(({ status }) => status)),
    scenarioList({ scenarios, placeholder, filters, matches: matchesWord, draw: drawResult }),
  );
}

/**
 * @param {Suite} suite
 * @returns {Promise<Site>}
 */
export async function suiteSite({ batches, coverage }) {
  const unpacked = await Promise.all(batches.map(({ scenarios }) => unpack(scenarios)));
  const all = unpacked.flatMap((scenarios, batch) =>
    scenarios.map((it, index) => {
      return { ...it, batch, index, text: folded([it.path, it.title, it.message, it.source].join("\n")) };
    }),
  );
  return {
    title: "Conformance",
    tabs: [
      { key: "", label: "Results", draw: () => resultsPage(all) },
      { key: "coverage", label: "Coverage", draw: async () => coveragePage(await unpack(coverage)) },
    ],
    paths: all.map(({ path }) => path),
    async drawScenario(number, signal) {
      const { batch, index } = all[number];
      return scenarioPage(all[number], (await unpack(batches[batch].details))[index], signal);
    },
  };
}
