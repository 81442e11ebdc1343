// Coverage as pictures: a square for each ruling of a set, and a tile for each section of the rules.

import { addressWith } from "./address.js";
import { counted, el, showDialog } from "./dom.js";

/** @import { Area, Suite } from "./types.js" */

/** @param {Area} area */
function missingCount(area) {
  return area.missing.reduce((sum, [, keys]) => sum + keys.length, 0);
}

/**
 * The share that is covered of what is not exempt, rounded down so that 100% means all.
 * @param {Area} area
 */
function percentCovered(area) {
  const wanted = area.covered + missingCount(area);
  return wanted === 0 ? 100 : Math.floor((100 * area.covered) / wanted);
}

/** @param {Area} area */
function tally(area) {
  return `${area.covered} covered, ${missingCount(area)} missing, ${area.exempt} exempt`;
}

/** @param {Area} set */
function drawSet(set) {
  const squares = (/** @type {string} */ kind, /** @type {number} */ length) =>
    Array.from({ length }, () => el("i", { class: kind }));
  const rows = () =>
    set.missing.flatMap(([card, ids]) => [el("dt", {}, card), el("dd", {}, el("code", {}, ids.join(" ")))]);
  const hint = el("p", {}, el("code", {}, "judgecall new CARD RULING"), " starts a scenario for one that is missing.");
  return el(
    "button",
    {
      class: "panel set",
      click: () =>
        showDialog(
          `Rulings of ${set.code}`,
          el("p", {}, tally(set)),
          set.missing.length > 0 && hint,
          el("dl", {}, rows()),
        ),
    },
    el("span", { class: "heading" }, el("b", {}, set.code), `${percentCovered(set)}%`),
    el(
      "span",
      { class: "squares" },
      squares("covered", set.covered),
      squares("missing", missingCount(set)),
      squares("exempt", set.exempt),
    ),
    el("span", { class: "quiet" }, tally(set)),
  );
}

/** @param {Area} section */
function drawSection(section) {
  const title = `${section.code}. ${section.name}`;
  const open = () => {
    const missing = section.missing.flatMap(([, numbers]) => numbers);
    const link = el(
      "a",
      { href: addressWith({ tab: "", status: "", q: `rule:${section.code}` }) },
      "The scenarios that cite it",
    );
    const list = el(
      "p",
      { class: "numbers" },
      missing.map((number) => el("code", {}, number)),
    );
    showDialog(
      title,
      el("p", {}, tally(section), ". ", section.covered > 0 && link),
      missing.length > 0 && [el("h3", {}, `${counted(missing.length, "rule")} missing`), list],
    );
  };
  const isExempt = section.covered + missingCount(section) === 0;
  const label = `${title}: ${tally(section)}`;
  const style = `--share: ${percentCovered(section)}%`;
  return el(
    "button",
    { class: isExempt ? "tile exempt" : "tile", style, title: label, "aria-label": label, click: open },
    section.code,
  );
}

/** @param {Suite} suite */
export function coveragePage({ sets, sections }) {
  const chapters = [...new Set(sections.map((section) => section.code[0]))];
  const chapter = (/** @type {string} */ digit) =>
    el("div", { class: "tiles" }, sections.filter((section) => section.code[0] === digit).map(drawSection));
  const lacking = (/** @type {string} */ what) =>
    el("p", { class: "quiet" }, `${what}: `, el("code", {}, "judgecall data import"), " adds them.");
  return el(
    "div",
    { class: "coverage" },
    el(
      "p",
      { class: "key" },
      ["covered", "missing", "exempt"].map((kind) => el("span", {}, el("i", { class: kind }), kind)),
      "Choose a set or a section to see what is missing.",
    ),
    el("h2", {}, "Rulings by set"),
    sets.length > 0 ? el("div", { class: "sets" }, sets.map(drawSet)) : lacking("The suite covers no imported rulings"),
    el("h2", {}, "Rules by section"),
    sections.length > 0
      ? el("div", { class: "panel chapters" }, chapters.map(chapter))
      : lacking("No rules are imported"),
  );
}
