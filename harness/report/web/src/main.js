// Draws the view that the page's data and address call for.

import { NO_MOMENT, addressWith, addressed } from "./address.js";
import { el, notice } from "./dom.js";
import { suiteSite } from "./results.js";
import { linkToList } from "./scenario.js";
import { scoreboardSite } from "./scoreboard.js";
import { gameViewer } from "./viewer.js";

/** @import { Page, Site } from "./types.js" */

/**
 * @param {string} title
 * @param {(Node | false)[]} rest The rest of the masthead.
 * @param {(Node | false)[]} content
 */
function showPage(title, rest, content) {
  document.title = `${title} · judgecall`;
  const masthead = el(
    "header",
    { class: "masthead" },
    el("span", { class: "brand" }, "judgecall"),
    el("h1", {}, title),
  );
  masthead.append(...rest.filter((node) => node !== false));
  document.body.replaceChildren(masthead, el("main", {}, content));
}

/** @param {string[]} notes */
function drawNotes(notes) {
  return el("p", { class: "quiet notes" }, notes.join(" · "));
}

/**
 * Says that the page lacks a scenario, and offers those with its file name.
 * @param {string} wanted
 * @param {string[]} paths
 */
function drawLack(wanted, paths) {
  const file = (/** @type {string} */ path) => path.replace(/^.*[/\\]|\.ron$/g, "").toLowerCase();
  const alike = paths.filter((path) => file(path) === file(wanted)).slice(0, 10);
  const links = alike.map((path) => el("li", {}, el("a", { href: addressWith({ scenario: path }) }, path)));
  const more = alike.length > 0 ? "These have the same file name:" : "It may have been renamed, or not been run.";
  const why = notice(`This page has no scenario “${wanted}”. ${more}`);
  return el("div", { class: "scenario" }, linkToList(), why, el("ul", {}, links));
}

/**
 * Follows the address between the tabs and scenarios of a suite or scoreboard. A list that is left for a scenario is
 * kept as it is, so that coming back finds the same place in it.
 * @param {Site} site
 */
function followAddress({ title, tabs, paths, drawScenario }) {
  const route = () => addressWith(NO_MOMENT);
  const listRoute = () => JSON.stringify(["tab", "q", "status"].map(addressed));
  let [shown, visit] = [{ scenario: "", route: "" }, new AbortController()];
  /** @type {{ route: string, page: Node, top: number, focus: Element | null } | undefined} */
  let list;

  async function show() {
    const [scenario, tab] = [addressed("scenario"), tabs.find(({ key }) => key === addressed("tab"))];
    // The viewer follows its own part of the address.
    if (scenario && shown.route === route()) return;
    if (list && !shown.scenario) Object.assign(list, { top: scrollY, focus: document.activeElement });
    if (list && !shown.scenario && scenario) list.route = listRoute();
    const left = shown.scenario && !scenario && list?.route === listRoute() ? list : undefined;
    shown = { scenario, route: route() };
    visit.abort();
    const { signal } = (visit = new AbortController());

    const number = paths.indexOf(scenario);
    const drawOne = () => (number < 0 ? drawLack(scenario, paths) : drawScenario(number, signal));
    const page = await (scenario ? drawOne() : (left?.page ?? (tab ?? tabs[0]).draw()));
    if (signal.aborted) return;
    if (!scenario) list = { route: listRoute(), page, top: 0, focus: null };
    const links = tabs.map(({ key, label }) => {
      const href = addressWith({ tab: key, scenario: "", ...NO_MOMENT });
      return el("a", { href, "aria-current": key === (tab ?? tabs[0]).key && "page" }, label);
    });
    const nav = el("nav", { class: "tabs", "aria-label": "Views" }, links);
    showPage(title, [nav], [!tab && notice(`This page has no tab “${addressed("tab")}”.`), page]);
    scrollTo(0, left?.top ?? 0);
    const focus = left?.focus ?? document.querySelector(".scenario > h2");
    if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  return show();
}

/** @param {Page} page */
async function start(page) {
  const { signal } = new AbortController();
  if (page.kind === "suite") await followAddress(await suiteSite(page.suite));
  else if (page.kind === "scoreboard") await followAddress(await scoreboardSite(page.scoreboard));
  else if (page.kind === "game") {
    showPage(page.game.title, [drawNotes(page.game.notes)], [gameViewer([page.game], "start", signal)]);
  } else {
    const { games, parting } = page;
    const notes = drawNotes(games.map((game) => `${game.title}: ${game.notes.join(", ")}`));
    const sameness = !parting && el("b", {}, "The games are the same");
    showPage("Two games", [sameness, notes], [gameViewer(games, parting ?? "start", signal)]);
  }
}

await start(JSON.parse(document.getElementById("data")?.textContent ?? ""));
