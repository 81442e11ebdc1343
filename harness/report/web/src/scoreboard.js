// Several runs of a suite side by side: by rule section, mechanic and set, and scenario by scenario.

import { addressWith } from "./address.js";
import { counted, el, grouped, percent } from "./dom.js";
import { hidingSearch, scenarioList } from "./list.js";
import { unpack } from "./pack.js";
import { STATUSES, drawProportions, drawSource, linkToList, statusBadge, statusName } from "./scenario.js";
import { citesRule, folded } from "./search.js";

/** @import { Outcome, Row, Run, Scoreboard, Site } from "./types.js" */

/** @typedef {Row & { text: string, disputed: boolean }} Scored */

/** The ways to group scenarios, by the word that searches for a group. */
const GROUPINGS = /** @type {const} */ ({
  section: { field: "sections", label: "Rule sections", head: "Section", none: "cites a rule" },
  mechanic: { field: "mechanics", label: "Mechanics", head: "Mechanic", none: "is about a mechanic" },
  set: { field: "sets", label: "Sets", head: "Set", none: "cites a ruling of a known card" },
});

/** @param {Outcome | null} outcome */
function hasPassed(outcome) {
  return outcome?.status === "passed";
}

/** @param {Outcome | null} outcome */
function hasFailed(outcome) {
  return outcome?.status === "failed" || outcome?.status === "known-failure";
}

/** @param {string} name */
function asWord(name) {
  return folded(name).replace(/\s+/g, "-");
}

/**
 * The engine's name or, where that does not tell the run from the others, the file's.
 * @param {Run[]} runs
 */
function runNames(runs) {
  const names = runs.map(({ engine }) => engine && `${engine.name} ${engine.version}`.trim());
  return names.map((name, column) => {
    return name && names.indexOf(name) === names.lastIndexOf(name) ? name : runs[column].file;
  });
}

/**
 * @param {Row[]} rows
 * @param {number} column
 */
function statusesIn(rows, column) {
  return rows.flatMap(({ results }) => results[column]?.status ?? []);
}

/**
 * @param {Run} run
 * @param {string} name
 * @param {Row[]} rows
 * @param {number} column
 */
function drawRun({ file, whole }, name, rows, column) {
  const statuses = statusesIn(rows, column);
  const outcomes = rows.map(({ results }) => results[column]);
  const [passed, failed] = [outcomes.filter(hasPassed).length, outcomes.filter(hasFailed).length];
  const counts = STATUSES.toReversed().flatMap((status) => {
    const count = statuses.filter((it) => it === status).length;
    const href = addressWith({ tab: "scenarios", status: "", q: `${column + 1}:${status}` });
    return count > 0 ? [el("a", { href }, `${grouped(count)} ${statusName(status)}`)] : [];
  });
  const share =
    passed + failed > 0 &&
    `It passes ${percent(passed, passed + failed)}% of the ${grouped(passed + failed)} with a verdict, and ${percent(passed, rows.length)}% of all`;
  return el(
    "section",
    { class: "panel run" },
    el("h2", {}, name),
    name !== file && el("p", { class: "file" }, file),
    drawProportions(statuses),
    el("p", { class: "counts" }, counts, statuses.length < rows.length && `${rows.length - statuses.length} not run`),
    el("p", { class: "quiet" }, share || "It reached no verdict", !whole && ". Its file is cut short."),
  );
}

/**
 * @param {Scored[]} rows
 * @param {number} column
 * @param {string} name
 */
function drawScore(rows, column, name) {
  const outcomes = rows.map(({ results }) => results[column]);
  const [passed, failed] = [outcomes.filter(hasPassed).length, outcomes.filter(hasFailed).length];
  return el(
    "td",
    { "data-run": name },
    `${grouped(passed)} passed`,
    failed > 0 && el("b", {}, `, ${grouped(failed)} failed`),
    passed + failed < rows.length &&
      el("span", { class: "quiet" }, `, ${grouped(rows.length - passed - failed)} without verdict`),
    drawProportions(statusesIn(rows, column)),
  );
}

/**
 * A table with a line for each group.
 * @param {keyof typeof GROUPINGS} grouping
 * @param {Scored[]} rows
 * @param {string[]} runs
 * @param {Record<string, string>} names
 */
function groupsPage(grouping, rows, runs, names) {
  const { field, head, none } = GROUPINGS[grouping];
  /** @type {Map<string, Scored[]>} */
  const groups = new Map();
  for (const row of rows) {
    for (const key of row[field]) (groups.get(key) ?? groups.set(key, []).get(key))?.push(row);
  }
  if (groups.size === 0) return el("p", { class: "quiet" }, `No scenario of these runs ${none}.`);

  /** @type {[string, HTMLElement][]} */
  const lines = [...groups.keys()].sort().map((key) => {
    const members = groups.get(key) ?? [];
    const title = Object.hasOwn(names, key) ? `${key} ${names[key]}` : key;
    const href = (/** @type {string} */ status) =>
      addressWith({ tab: "scenarios", status, q: `${grouping}:${asWord(key)}` });
    const disputed = members.filter((row) => row.disputed).length;
    const line = el(
      "tr",
      {},
      el("th", { scope: "row" }, el("a", { href: href("") }, title)),
      el("td", { class: "total" }, counted(members.length, "scenario")),
      runs.map((name, column) => drawScore(members, column, name)),
      el("td", {}, disputed > 0 && el("a", { href: href("disagree") }, counted(disputed, "disagreement"))),
    );
    return [title, line];
  });
  const heads = [head, "Scenarios", ...runs, "Disagreements"].map((it) => el("th", { scope: "col" }, it));
  const body = lines.map(([, line]) => line);
  const table = el("table", { class: "scores" }, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, body));
  return el("div", { class: "listing" }, hidingSearch(grouping, lines), el("div", { class: "panel" }, table));
}

/**
 * Whether a row matches one word of a search: `2:failed`, `rule:702.84`, a group such as `set:rix`, or any of its text.
 * @param {Scored} row
 * @param {string} word
 */
function rowMatches(row, word) {
  const [prefix, value] = word.split(":", 2);
  if (value === undefined) return row.text.includes(word);
  if (prefix === "rule") return citesRule(row.rules, value);
  if (Object.hasOwn(GROUPINGS, prefix)) {
    return row[GROUPINGS[/** @type {keyof typeof GROUPINGS} */ (prefix)].field].some((key) => asWord(key) === value);
  }
  return row.results[Number(prefix) - 1]?.status === value || row.text.includes(word);
}

/**
 * @param {Row} row
 * @param {string[]} runs
 * @param {(outcome: Outcome) => Node} drawMessage
 */
function drawOutcomes({ results }, runs, drawMessage) {
  const outcomes = results.flatMap((outcome, column) => [
    el("dt", {}, runs[column]),
    el("dd", {}, outcome ? [statusBadge(outcome.status), outcome.message && drawMessage(outcome)] : "not run"),
  ]);
  return el("dl", { class: "outcomes" }, outcomes);
}

/**
 * @param {Scored[]} rows
 * @param {string[]} runs
 */
function rowsPage(rows, runs) {
  const filters = [
    { key: "disagree", label: "disagree", keeps: (/** @type {Scored} */ row) => row.disputed },
    { key: "failed", label: "failed in some run", keeps: (/** @type {Scored} */ row) => row.results.some(hasFailed) },
    { key: "passed", label: "passed in all", keeps: (/** @type {Scored} */ row) => row.results.every(hasPassed) },
  ];
  const draw = (/** @type {Scored} */ row) =>
    el(
      "li",
      { class: "compared" },
      el(
        "div",
        {},
        el("a", { href: addressWith({ scenario: row.path }) }, row.title || row.path),
        el("p", { class: "file" }, row.path),
      ),
      drawOutcomes(row, runs, ({ message }) => el("span", { class: "quiet" }, ` ${message.split("\n")[0]}`)),
    );
  const scenarios = rows.toSorted((a, b) => Number(b.disputed) - Number(a.disputed));
  const placeholder = "Search, or rule:702.84, set:RIX, mechanic:unearth or 2:failed";
  return scenarioList({ scenarios, placeholder, filters, matches: rowMatches, draw });
}

/**
 * @param {Row} row
 * @param {string[]} runs
 */
function rowPage(row, runs) {
  const lines = row.results.flatMap((outcome) => outcome?.line ?? []);
  return el(
    "div",
    { class: "scenario" },
    linkToList(),
    el("h2", { tabindex: -1 }, row.title || row.path),
    el("p", { class: "file" }, row.path),
    row.rules.length > 0 && el("p", {}, `Cites ${row.rules.join(", ")}`),
    drawOutcomes(row, runs, ({ status, message }) => el("pre", { class: `panel message ${status}` }, message)),
    row.source && drawSource(row.source, lines),
  );
}

/**
 * @param {Scoreboard} scoreboard
 * @returns {Promise<Site>}
 */
export async function scoreboardSite({ runs, rows: pack, names }) {
  const rows = (await unpack(pack)).map((row) => {
    const text = folded([row.path, row.title, ...row.results.map((outcome) => outcome?.message ?? "")].join("\n"));
    return { ...row, text, disputed: row.results.some(hasPassed) && row.results.some(hasFailed) };
  });
  const columns = runNames(runs);
  const withTotals = (/** @type {Node} */ page) => {
    const disputed = counted(rows.filter((row) => row.disputed).length, "disagreement");
    const link = el("a", { href: addressWith({ tab: "scenarios", status: "disagree", q: "" }) }, disputed);
    const totals = runs.map((run, column) => drawRun(run, columns[column], rows, column));
    const summary = runs.length > 1 && el("p", {}, link, ": one run passes the scenario, and another fails it.");
    return el("div", { class: "listing" }, el("div", { class: "runs" }, totals), summary, page);
  };
  const groupings = /** @type {(keyof typeof GROUPINGS)[]} */ (Object.keys(GROUPINGS));
  return {
    title: "Scoreboard",
    tabs: [
      ...groupings.map((grouping, index) => ({
        key: index === 0 ? "" : grouping,
        label: GROUPINGS[grouping].label,
        draw: () => withTotals(groupsPage(grouping, rows, columns, names)),
      })),
      { key: "scenarios", label: "Scenarios", draw: () => rowsPage(rows, columns) },
    ],
    paths: rows.map(({ path }) => path),
    drawScenario: (number) => rowPage(rows[number], columns),
  };
}
