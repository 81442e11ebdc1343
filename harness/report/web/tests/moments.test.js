// Steps through whole games, and holds the page against what `show` says of them. `GAMES=20` plays more.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, jsonLines, judgecall, withPage } from "./browser.js";

const TABLES = [
  ["ascend", "unearth", "--players", "greedy,random"],
  ["meld", "powerstones"],
  ["unearth", "meld", "--players", "random"],
  ["powerstones", "ascend", "unearth", "--players", "greedy"],
];

/** Presses the right arrow until the end, and gives what is on the page each time. */
function everyMoment() {
  const texts = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((it) => it.textContent ?? "");
  const moments = [];
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
  for (let moment = 0; moment <= Number(slider.max); moment += 1) {
    const arrows = [...document.querySelectorAll(".arrows g")].flatMap((arrow) => {
      const [sources, targets] = ["data-from", "data-to"].map((end) => arrow.getAttribute(end)?.split(" ") ?? []);
      return sources.flatMap((from) => targets.map((to) => `${arrow.getAttribute("class")} ${from} ${to}`));
    });
    const [, turn = "0", step = ""] = /^Turn (\d+) · \w+'s (.*)$/.exec(texts(".moment")[0]) ?? [];
    const listed = [texts(".moments h4").at(-1), texts(".moments h5").at(-1)];
    moments.push({ turn, step, listed, lines: texts(".moments [aria-current] p:not(.quiet)"), arrows });
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  }
  return moments;
}

/**
 * A line without what depends on the table that it is told with, once for each time that it stands for.
 * @param {string} when
 * @param {string} line
 */
function placed(when, line) {
  const times = Number(/\((\d+) times\)$/.exec(line)?.[1] ?? 1);
  return Array(times).fill(`${when}: ${line.replace(/ [[(].*|(Alice|Bob|Carol)'s /g, "")}`);
}

/**
 * What `show` tells, each line with its turn and step, and the arrows that its events call for.
 * @param {string} log
 */
function shownGame(log) {
  const entries = jsonLines("show", log).filter((line) => line.text);
  let [turn, step] = ["0", ""];
  const lines = entries
    .flatMap(({ text }) => text)
    .flatMap((line) => {
      const [newTurn, newStep] = [/^Turn (\d+):/.exec(line)?.[1], /^\((.*)\)$/.exec(line)?.[1]];
      [turn, step] = newTurn ? [newTurn, "untap step"] : [turn, newStep ?? step];
      return newStep ? [] : placed(`${turn} ${step}`, newTurn ? "turn begins" : line);
    });
  const key = (/** @type {any} */ it) => ("Player" in it ? `Player:${it.Player}` : `Object:${it.Object[0]}`);
  const arrows = entries
    .flatMap(({ events }) => events)
    .flatMap(({ kind: { Turn, Attacked, Blocked, Cast } }) => {
      turn = String(Turn?.number ?? turn);
      if (Attacked)
        return `${turn} declare attackers step: attack Object:${Attacked.object[0]} ${key(Attacked.defender)}`;
      if (Blocked)
        return `${turn} declare blockers step: block Object:${Blocked.object[0]} Object:${Blocked.attacker[0]}`;
      return (Cast?.targets ?? []).map(
        (/** @type {any} */ it) => `${turn}: target Object:${Cast.object[0]} ${key(it)}`,
      );
    });
  return { lines, arrows };
}

/**
 * @param {import("node:test").TestContext} context
 * @param {string} log
 */
function assertAllIsDrawn(context, log) {
  judgecall("report", log, "-o", `${log}.html`);
  const shown = shownGame(log);
  return withPage(`${log}.html`, async (page) => {
    const moments = await page.evaluate(everyMoment);
    const told = moments.flatMap(({ turn, step, lines }) => lines.flatMap((line) => placed(`${turn} ${step}`, line)));
    assert.deepEqual(told, shown.lines);
    const drawn = new Set(
      moments.flatMap(({ turn, step, arrows }) =>
        arrows.map((arrow) => `${turn}${arrow.startsWith("target") ? "" : ` ${step}`}: ${arrow}`),
      ),
    );
    assert.deepEqual(
      shown.arrows.filter((arrow) => !drawn.has(arrow)),
      [],
    );
    for (const { turn, step, listed, lines } of moments.filter((it) => it.turn !== "0")) {
      assert.ok(listed[0]?.startsWith(`Turn ${turn} `) && listed[1] === step, `${listed} in turn ${turn}, ${step}`);
      assert.ok(lines.filter((line) => / resolves\b/.test(line)).length <= 1, lines.join("\n"));
    }
    const counts = ["attack", "block", "target"].map((kind) => shown.arrows.filter((it) => it.includes(`: ${kind}`)));
    assert.ok(counts[0].length > 0, "nobody attacks in this game");
    context.diagnostic(`${told.length} events; attacks, blocks and targets: ${counts.map((it) => it.length)}`);
  });
}

for (let game = 0; game < Number(process.env.GAMES ?? 1); game += 1) {
  test(`in game ${game}, every attack, block and target is drawn, and every event is in its turn and step`, (context) => {
    judgecall("record", ...TABLES[game % TABLES.length], "--seed", String(game + 3), "-o", `${game}.ronl`);
    return assertAllIsDrawn(context, `${game}.ronl`);
  });
}

test("so it is in a log that cannot be played again", (context) => {
  const text = readFileSync(join(folder, "0.ronl"), "utf8");
  writeFileSync(join(folder, "edited.ronl"), text.replace("seed:3,", "seed:4,"));
  assert.equal(jsonLines("replay", "edited.ronl")[0].status, "damaged");
  return assertAllIsDrawn(context, "edited.ronl");
});
