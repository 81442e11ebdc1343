// How our engine judged each turn of a game from Arena.

import { addressOfPlace } from "./course.js";
import { el } from "./dom.js";
import { endOfEntry } from "./timeline.js";

/** @import { Timeline } from "./timeline.js" */
/** @import { Verdict } from "./types.js" */

/** Each has a sign, so that color is not all that tells them apart. */
const VERDICTS = {
  agrees: { sign: "✓", words: "Agrees", status: "passed" },
  differs: { sign: "✕", words: "Differs", status: "failed" },
  not_judged: { sign: "–", words: "Not judged", status: "unsupported" },
};

/** @param {Verdict} verdict */
function verdictWords({ verdict, reason }) {
  return [VERDICTS[verdict].words, reason].filter(Boolean).join(": ");
}

/**
 * @param {Timeline} timeline
 * @param {number} frame
 */
export function drawVerdict({ game, whens }, frame) {
  const it = game.verdicts?.find(({ turn }) => turn === whens[frame].turn);
  return it && el("p", { class: `verdict ${VERDICTS[it.verdict].status}` }, verdictWords(it));
}

/**
 * A link for each turn, to where it differs or else to its beginning.
 * @param {Timeline} timeline
 * @param {number} present A frame.
 */
export function drawVerdicts({ game: { verdicts = [] }, whens, turns, places }, present) {
  const link = (/** @type {Verdict} */ it) => {
    const first = turns.find((frame) => whens[frame].turn >= it.turn) ?? places.length - 1;
    const label = `Turn ${it.turn}. ${verdictWords(it)}`;
    const attributes = {
      class: `status ${VERDICTS[it.verdict].status}`,
      href: addressOfPlace(it.entry === null ? places[first] : endOfEntry(it.entry)),
      title: label,
      "aria-label": label,
      "aria-current": it.turn === whens[present].turn && "step",
    };
    return el("a", attributes, `${it.turn} ${VERDICTS[it.verdict].sign}`);
  };
  const counts = Object.entries(VERDICTS).map(([kind, { sign, words }]) => {
    return `${sign} ${words} ${verdicts.filter(({ verdict }) => verdict === kind).length}`;
  });
  return [
    el("h3", {}, "Our engine against Arena, by turn"),
    el("div", { class: "row" }, verdicts.map(link)),
    el("p", { class: "quiet" }, counts.join(" · ")),
  ];
}
