// Life totals over a game.

import { el, svg } from "./dom.js";

/** @import { Timeline } from "./timeline.js" */

const PLOT = { width: 320, height: 104, left: 26, right: 6, top: 8, bottom: 8 };

/**
 * @param {Timeline} timeline
 * @param {(frame: number) => void} go Called for a click on the plot.
 */
export function lifePlot({ lives, names, turns, last }, go) {
  const { width, height, left, right, top, bottom } = PLOT;
  const highest = lives.flat().reduce((most, life) => Math.max(most, life), 1);
  const x = (/** @type {number} */ frame) =>
    left + ((width - left - right) * Math.min(frame, last)) / Math.max(last, 1);
  const y = (/** @type {number} */ life) => height - bottom - ((height - top - bottom) * Math.max(life, 0)) / highest;
  const line = (/** @type {number} */ seat) => {
    const steps = lives.map((totals, frame) =>
      totals[seat] === lives[frame - 1]?.[seat] ? "" : `H${x(frame)}V${y(totals[seat])}`,
    );
    // Each is drawn a little apart, so that equal totals all show.
    const apart = `translate(0 ${1.5 * seat - 0.75 * (names.length - 1)})`;
    return svg("path", {
      class: `total seat-${seat % 6}`,
      transform: apart,
      d: `M${left} ${y(lives[0][seat])}${steps.join("")}H${x(last)}`,
    });
  };
  const cursor = svg("line", { class: "cursor", y1: 0, y2: height });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Life totals over the game" },
    svg("path", {
      class: "grid",
      d: turns.map((frame) => `M${x(frame)} ${top}V${y(0)}`).join("") + `M${left} ${y(0)}H${x(last)}`,
    }),
    [0, highest].map((life) => svg("text", { x: left - 5, y: y(life) + 3 }, String(life))),
    names.map((_, seat) => line(seat)),
    cursor,
  );
  picture.addEventListener("click", (event) => {
    const box = picture.getBoundingClientRect();
    const across = ((event.clientX - box.left) * width) / box.width;
    go(Math.round(((across - left) * last) / (width - left - right)));
  });
  const legend = el(
    "p",
    { class: "legend" },
    names.map((name, seat) => el("span", { class: `seat-${seat % 6}` }, name)),
  );
  return {
    element: el("section", { class: "panel plot" }, el("h3", {}, "Life"), picture, legend),
    /** @param {number} frame */
    mark(frame) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(frame)));
    },
  };
}
