import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, folder, judgecall, withPage } from "./browser.js";

/** @import { Page } from "playwright-core" */
/** @import { Thing } from "../src/types.js" */

judgecall("record", "ascend", "unearth", "--seed", "1", "-o", "a.ronl");
judgecall("record", "ascend", "unearth", "--seed", "1", "--players", "greedy,random", "-o", "b.ronl");
judgecall("report", "a.ronl", "-o", "game.html");
judgecall("report", "--diff", "a.ronl", "b.ronl", "-o", "diff.html");

/**
 * The life totals and a line for each card, as `show --at` has them.
 * @param {number} entry
 * @param {string[]} options
 */
function shownTable(entry, ...options) {
  /** @type {{ players: { life?: number }[], objects?: Thing[] }} */
  const view = JSON.parse(judgecall("show", "a.ronl", "--at", String(entry), "--format", "json", ...options)).view;
  const cards = (view.objects ?? []).filter((card) => card.name);
  const line = (/** @type {Thing} */ { controller = 0, zone = "Battlefield", name, tapped = false, ...card }) => {
    const size = zone === "Battlefield" && card.types?.includes("Creature") ? `${card.power}/${card.toughness}` : "";
    return [controller, zone, name, size, tapped, Boolean(card.attacking)].join();
  };
  return { lives: view.players.map((player) => String(player.life ?? 0)), cards: cards.map(line).sort() };
}

/**
 * The same, as the page has them.
 * @param {Page} page
 */
function drawnTable(page) {
  return page.evaluate(() => {
    const lines = (/** @type {HTMLElement} */ card) => {
      const [name, size] = [".name", ".size"].map((part) => card.querySelector(part)?.textContent);
      const states = ["tapped", "attacking"].map((state) => card.classList.contains(state));
      const line = [card.dataset.controller, card.dataset.zone, name, size, ...states].join();
      return Array(Number(card.parentElement?.dataset.count ?? 1)).fill(line);
    };
    const cards = [...document.querySelectorAll("button")].filter((button) => button.matches(".card"));
    return {
      lives: [...document.querySelectorAll(".life b")].map((it) => it.textContent),
      cards: cards.flatMap(lines).sort(),
    };
  });
}

/** @param {Page} page */
async function entryOf(page) {
  return Number(await page.getByRole("slider").inputValue());
}

test("stepping by key shows the tables of show --at", () =>
  withPage("game.html", async (page) => {
    const visited = new Set();
    const keys = Array(12).fill(["Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight"]).flat();
    for (const key of [...keys, "End", "ArrowLeft", "Shift+ArrowLeft", "Home"]) {
      await page.keyboard.press(key);
      const entry = await entryOf(page);
      visited.add(entry);
      assert.deepEqual(await drawnTable(page), shownTable(entry), `entry ${entry}`);
    }
    assert.ok(visited.size > 30);
  }));

test("a link opens one player's view of one moment", () =>
  withPage("game.html#at=40&as=1", async (page) => {
    assert.deepEqual(await drawnTable(page), shownTable(40, "--as", "Bob"));
    const draws = await page.locator(".events p", { hasText: "Alice draws" }).allTextContents();
    assert.ok(draws.length > 0 && draws.every((line) => line.includes("a hidden card")));
    await page.getByLabel("Whose view").selectOption("");
    await page.getByRole("slider").fill("41");
    assert.deepEqual(await drawnTable(page), shownTable(41));
    assert.ok(page.url().endsWith("#at=41"));
  }));

test("a card that has just arrived is highlighted, and opens from the keyboard", async () => {
  const entries = judgecall("show", "a.ronl", "--format", "json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { entry, events } = entries.find((it) => it.events?.[0]?.kind.PlayedLand);
  const land = events[0].kind.PlayedLand.object[1];
  await withPage(`game.html#at=${entry}`, async (page) => {
    await page.locator(".battlefield .changed", { hasText: land }).press("Enter");
    assert.equal(await page.locator("dialog h2").textContent(), land);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(":focus .name").textContent(), land);
  });
});

test("a diff opens where the games part, with the differences marked", () =>
  withPage("diff.html", async (page) => {
    const { entry } = JSON.parse(judgecall("diff", "a.ronl", "b.ronl", "--format", "json"));
    assert.equal(await entryOf(page), entry);
    assert.ok((await page.locator(".differs").count()) > 0);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator(".differs").count(), 0);
    await page.keyboard.press("End");
    await assertFits(page);
  }));

test("a long game of four players fits the page, and in a megabyte", () => {
  judgecall(
    "record",
    "ascend",
    "unearth",
    "meld",
    "powerstones",
    "--seed",
    "1",
    "--players",
    "random",
    "-o",
    "four.ronl",
  );
  judgecall("report", "four.ronl", "-o", "four.html");
  return withPage("four.html#at=99999", async (page) => {
    const turns = Number((await page.locator(".moment").textContent())?.match(/\d+/));
    assert.ok(turns >= 30 && statSync(join(folder, "four.html")).size < 1e6, `${turns} turns`);
    await assertFits(page);
  });
});
