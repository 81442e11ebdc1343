// Draws the view that the page's data and address call for.

import { addressWith, addressed } from "./address.js";
import { coveragePage } from "./coverage.js";
import { el } from "./dom.js";
import { resultsPage } from "./results.js";
import { scenarioPage } from "./scenario.js";
import { gameViewer } from "./viewer.js";

/** @import { Page } from "./types.js" */

/**
 * @param {string} title
 * @param {(Node | string | false)[]} rest
 */
function masthead(title, ...rest) {
  document.title = `${title} · judgecall`;
  return el("header", { class: "masthead" }, el("span", { class: "brand" }, "judgecall"), el("h1", {}, title), rest);
}

/** @param {string[]} notes */
function drawNotes(notes) {
  return el("p", { class: "quiet notes" }, notes.join(" · "));
}

/**
 * @param {Page & { kind: "suite" }} page
 * @param {AbortSignal} signal
 */
function suitePage(page, signal) {
  const scenario = page.scenarios.find(({ path }) => path === addressed("scenario"));
  const tab = (/** @type {string} */ name, /** @type {string} */ label) => {
    const href = addressWith({ tab: name, scenario: "", at: "", as: "" });
    return el("a", { href, "aria-current": addressed("tab") === name && "page" }, label);
  };
  const tabs = el("nav", { class: "tabs", "aria-label": "Views" }, tab("", "Results"), tab("coverage", "Coverage"));
  const list = () => (addressed("tab") === "coverage" ? coveragePage(page) : resultsPage(page.scenarios));
  return [masthead("Conformance", tabs), el("main", {}, scenario ? scenarioPage(scenario, page, signal) : list())];
}

/**
 * @param {Page} page
 * @param {AbortSignal} signal Tells when it is drawn anew.
 */
function drawPage(page, signal) {
  if (page.kind === "suite") return suitePage(page, signal);
  if (page.kind === "game") {
    const { game, texts } = page;
    return [masthead(game.title, drawNotes(game.notes)), el("main", {}, gameViewer([game], 0, texts, signal))];
  }
  const { games, parts, texts } = page;
  const verdict =
    parts === null ? "The games are the same" : el("a", { href: `#at=${parts}` }, `They part at entry ${parts}`);
  const notes = drawNotes(games.map((game) => `${game.title}: ${game.notes.join(", ")}`));
  return [
    masthead("Two games", el("b", { class: "verdict" }, verdict), notes),
    el("main", {}, gameViewer(games, parts ?? 0, texts, signal)),
  ];
}

/** @type {Page} */
const embedded = JSON.parse(document.getElementById("data")?.textContent ?? "");
let drawing = new AbortController();

function redraw() {
  drawing.abort();
  drawing = new AbortController();
  document.body.replaceChildren(...drawPage(embedded, drawing.signal));
}

addEventListener("hashchange", () => {
  redraw();
  scrollTo(0, 0);
  const current = document.querySelector(".scenario > h2") ?? document.querySelector("[aria-current]");
  if (current instanceof HTMLElement) current.focus({ preventScroll: true });
});
redraw();
