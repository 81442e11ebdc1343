// Coverage of the whole pool, of each set and of each section of the rules, with what is missing from each.

import { addressWith } from "./address.js";
import { el, grouped, percent, showDialog } from "./dom.js";
import { fillList, hidingSearch } from "./list.js";

/** @import { Area, Coverage, Tally } from "./types.js" */

/**
 * The share that is covered of what is not exempt.
 * @param {Tally} tally
 */
function percentCovered({ total, covered, exempt }) {
  return percent(covered, total - exempt);
}

/** @param {Tally} tally */
function tallyWords({ total, covered, exempt }) {
  return `${grouped(covered)} covered, ${grouped(total - covered - exempt)} missing, ${grouped(exempt)} exempt`;
}

/**
 * A button that is filled as far as its area is covered.
 * @param {Tally} tally
 * @param {string} title
 * @param {() => void} click
 * @param {(Node | string)[]} children
 */
function drawTile(tally, title, click, ...children) {
  const [label, style] = [`${title}: ${tallyWords(tally)}`, `--share: ${percentCovered(tally)}%`];
  const look = tally.total === tally.exempt ? "tile exempt" : "tile";
  return el("button", { class: look, style, title: label, "aria-label": label, click }, children);
}

/**
 * Shows what is missing, each a heading and some texts with their keys.
 * @param {string} title
 * @param {(Node | string | false)[]} summary
 * @param {[heading: string, texts: [key: string, text: string][]][]} missing
 */
function showMissing(title, summary, missing) {
  const list = el("ul", { class: "missing" });
  const drawKeyed = (/** @type {[string, string]} */ [key, text]) =>
    el("p", {}, key && el("code", {}, `${key} `), el("span", { class: "oracle" }, text));
  const more = fillList(list, missing, ([heading, texts]) => el("li", {}, el("b", {}, heading), texts.map(drawKeyed)));
  showDialog(title, el("p", {}, summary), missing.length > 0 && el("h3", {}, "Missing"), list, more);
}

/**
 * @param {Area<number>} set
 * @param {Coverage} coverage
 */
function drawSet(set, { cards, rulings }) {
  const title = set.name ? `${set.name} (${set.code})` : set.code;
  function open() {
    // A ruling that several cards share is listed under the first.
    const seen = new Set();
    /** @type {Parameters<typeof showMissing>[2]} */
    const missing = [];
    for (const [card, ids] of set.missing.map((place) => cards[place])) {
      const fresh = ids.filter((id) => !seen.has(id) && seen.add(id));
      if (fresh.length > 0) missing.push([card, fresh.map((id) => [id, rulings[id] ?? ""])]);
    }
    const hint = [el("code", {}, "judgecall new CARD RULING"), " starts a scenario for one."];
    showMissing(`Rulings of ${title}`, [tallyWords(set), ". ", ...(missing.length > 0 ? hint : [])], missing);
  }
  const name = el(
    "span",
    { class: set.name && "named" },
    el("b", {}, set.name || set.code),
    set.name && ` ${set.code}`,
  );
  return drawTile(set, title, open, name, `${percentCovered(set)}%`);
}

/** @param {Coverage} coverage */
function drawSets(coverage) {
  /** @type {[string, HTMLElement][]} */
  const items = coverage.sets.map((set) => [`${set.name} ${set.code}`, drawSet(set, coverage)]);
  const named = coverage.sets.filter((set) => set.name).length;
  const hint = named < items.length ? "The data knows some sets only by their code." : "";
  const tiles = items.map(([, tile]) => tile);
  return [
    ...hidingSearch("set", items, hint),
    el("div", { class: named > tiles.length / 2 ? "sets wide" : "sets" }, tiles),
  ];
}

/** @param {Area<[string, string]>} section */
function drawSection(section) {
  const title = `${section.code}. ${section.name}`;
  function open() {
    const href = addressWith({ tab: "", status: "", q: `rule:${section.code}` });
    const summary = [tallyWords(section), ". ", section.covered > 0 && el("a", { href }, "The scenarios that cite it")];
    showMissing(
      title,
      summary,
      section.missing.map(([number, text]) => [number, [["", text]]]),
    );
  }
  return drawTile(section, title, open, section.code);
}

/**
 * @param {string} label
 * @param {Tally} tally
 */
function drawShare(label, tally) {
  return el(
    "div",
    { class: "panel share", style: `--share: ${percentCovered(tally)}%` },
    el("p", {}, el("b", {}, `${percentCovered(tally)}%`), ` of ${label}`),
    el("p", { class: "quiet" }, tallyWords(tally)),
  );
}

/** @param {Coverage} coverage */
export function coveragePage(coverage) {
  const { pool, sets, sections } = coverage;
  const chapters = [...new Set(sections.map((section) => section.code[0]))];
  const chapter = (/** @type {string} */ digit) =>
    el("div", { class: "tiles" }, sections.filter((section) => section.code[0] === digit).map(drawSection));
  const lacking = (/** @type {string} */ what) =>
    el("p", { class: "quiet" }, `${what}: `, el("code", {}, "judgecall data import"), " adds them.");
  const sum = (/** @type {keyof Tally} */ field) => sections.reduce((all, section) => all + section[field], 0);
  const rules = { total: sum("total"), covered: sum("covered"), exempt: sum("exempt") };
  return el(
    "div",
    { class: "coverage" },
    el(
      "div",
      { class: "shares" },
      pool ? drawShare("the rulings of all cards", pool) : lacking("The whole pool's share needs all cards' rulings"),
      sections.length > 0 && drawShare("the rules", rules),
    ),
    el("p", { class: "quiet" }, "A share leaves out what is exempt. Choose a set or a section to see what is missing."),
    el("h2", {}, "Rulings by set"),
    sets.length > 0 ? drawSets(coverage) : lacking("No whole set is imported with its rulings"),
    el("h2", {}, "Rules by section"),
    sections.length > 0 ? el("div", { class: "chapters" }, chapters.map(chapter)) : lacking("No rules are imported"),
  );
}
