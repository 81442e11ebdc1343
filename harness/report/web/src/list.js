// Long lists, of which only the beginning is drawn, and the search of a list of scenarios.

import { addressed, readdress } from "./address.js";
import { counted, el, grouped, notice } from "./dom.js";
import { folded, searchWords } from "./search.js";

/** @import { Filter } from "./types.js" */

/** How many items are drawn at a time. */
const PAGE = 50;

/**
 * Fills a list with the first items, and gives a button that adds more. It presses itself when it comes into sight.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => Node | Node[]} draw
 */
export function fillList(list, items, draw) {
  let drawn = 0;
  const button = el("button", { class: "more", click: more });
  const observer = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && more());
  function more() {
    list.append(...items.slice(drawn, (drawn += PAGE)).flatMap(draw));
    button.textContent = `Show more (${grouped(items.length - drawn)} left)`;
    button.hidden = drawn >= items.length;
  }
  list.replaceChildren();
  more();
  observer.observe(button);
  return button;
}

/**
 * A search that hides the elements whose text does not match, and the place where it says that none does.
 * @param {string} noun
 * @param {[text: string, element: HTMLElement][]} items
 * @param {string} hint
 */
export function hidingSearch(noun, items, hint = "") {
  const why = notice();
  const search = el("input", { type: "search", placeholder: `Find a ${noun}`, "aria-label": `Find a ${noun}` });
  search.addEventListener("input", () => {
    const words = searchWords(search.value);
    for (const [text, element] of items) element.hidden = !words.every((word) => folded(text).includes(word));
    why.textContent = items.every(([, it]) => it.hidden) ? `No ${noun} matches “${search.value}”. ${hint}` : "";
  });
  return [search, why];
}

/**
 * @template T
 * @typedef {object} Listing
 * @property {T[]} scenarios
 * @property {string} placeholder
 * @property {Filter<T>[]} filters Those that keep nothing get no button.
 * @property {(scenario: T, word: string) => boolean} matches
 * @property {(scenario: T) => Node} draw
 */

/**
 * Why nothing is listed.
 * @template T
 * @param {Listing<T>} listing
 * @param {string[]} words
 * @param {T[]} matching Those that match every word.
 */
function whyNothing({ scenarios, filters, matches }, words, matching) {
  const filter = filters.find(({ key }) => key === addressed("status"));
  if (addressed("status") && !filter) {
    return `There is no status “${addressed("status")}”. There are: ${filters.map(({ key }) => key).join(", ")}.`;
  }
  if (matching.length > 0) return `The filter “${filter?.label}” hides ${counted(matching.length, "scenario")}.`;
  const idle = words.find((word) => !scenarios.some((scenario) => matches(scenario, word)));
  return idle ? `No scenario matches “${idle}”.` : "Each word matches some scenario, but no scenario matches them all.";
}

/**
 * A list with a search and filters, which the address holds as `q` and `status`.
 * @template T
 * @param {Listing<T>} listing
 */
export function scenarioList(listing) {
  const { scenarios, placeholder, filters, matches, draw } = listing;
  const [list, end] = [el("ol", { class: "panel results" }), el("div")];
  const [found, why] = [el("p", { class: "quiet", role: "status" }), notice()];
  const search = el("input", {
    type: "search",
    placeholder,
    "aria-label": "Search",
    value: addressed("q"),
    input: () => change({ q: search.value }),
  });
  const button = (/** @type {string} */ status, /** @type {string} */ label) =>
    el("button", { class: "filter", value: status, click: () => change({ status }) }, label);
  const buttons = filters.flatMap(({ key, label, keeps }) => {
    const count = scenarios.filter(keeps).length;
    return count > 0 ? [button(key, `${grouped(count)} ${label}`)] : [];
  });
  buttons.unshift(button("", `All ${grouped(scenarios.length)}`));

  function show() {
    const [status, words] = [addressed("status"), searchWords(addressed("q"))];
    const matching = scenarios.filter((scenario) => words.every((word) => matches(scenario, word)));
    const keeps = filters.find(({ key }) => key === status)?.keeps ?? (() => status === "");
    const kept = matching.filter(keeps);
    for (const it of buttons) it.ariaPressed = String(it.value === status);
    found.textContent = `${grouped(kept.length)} of ${counted(scenarios.length, "scenario")}`;
    why.textContent = kept.length > 0 ? "" : whyNothing(listing, words, matching);
    end.replaceChildren(fillList(list, kept, draw));
  }

  /** @param {Record<string, string>} changes */
  function change(changes) {
    readdress(changes);
    show();
  }

  show();
  return el("div", { class: "listing" }, el("div", { class: "filters" }, search, buttons), found, why, list, end);
}
