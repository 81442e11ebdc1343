import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { folder, follow, jsonLines, judgecall, withPage } from "./browser.js";
import { PHONE, assertLooksRight } from "./looks.js";

/** @import { Page } from "playwright-core" */
/** @import { Thing } from "../src/types.js" */

judgecall("record", "ascend", "unearth", "--seed", "3", "-o", "a.ronl");
judgecall("record", "ascend", "unearth", "--seed", "3", "--players", "random,greedy", "-o", "b.ronl");
judgecall("report", "a.ronl", "-o", "game.html");
judgecall("report", "--diff", "a.ronl", "b.ronl", "-o", "diff.html");
const entries = jsonLines("show", "a.ronl").filter((line) => line.events);
const last = entries.length - 1;

/**
 * The life totals and a line for each card, as `show --at` has them.
 * @param {number} entry
 * @param {string[]} options
 */
function shownTable(entry, ...options) {
  /** @type {{ players: { life?: number }[], objects?: Thing[] }} */
  const view = jsonLines("show", "a.ronl", "--at", String(entry), ...options)[0].view;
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
  return Number((await page.locator(".place").textContent())?.match(/\d+/));
}

/**
 * How many cards of a seat's hand show their face.
 * @param {Page} page
 * @param {number} seat
 */
function facesInHand(page, seat) {
  return page.locator(`[data-zone=Hand][data-controller="${seat}"]`).count();
}

/**
 * Waits until the present moment has this among its events.
 * @param {Page} page
 * @param {string} hasText
 */
function presentTells(page, hasText) {
  return page.locator(".moments [aria-current]", { hasText }).waitFor();
}

test("a link to an entry shows the table of show --at, and keys go on from there", () =>
  withPage("game.html", async (page) => {
    for (const entry of [0, 17, 41, 64, 65, last - 1, last]) {
      await follow(page, `#at=${entry}`);
      assert.deepEqual(await drawnTable(page), shownTable(entry), `entry ${entry}`);
    }
    await page.keyboard.press("Home");
    for (const turn of [1, 2, 3]) {
      await page.keyboard.press("Shift+ArrowRight");
      assert.match((await page.locator(".moment").textContent()) ?? "", new RegExp(`^Turn ${turn} .*untap`));
    }
    await page.keyboard.press("ArrowLeft");
    assert.match((await page.locator(".moment").textContent()) ?? "", /^Turn 2 /);
    await page.keyboard.press("End");
    assert.equal(await entryOf(page), last);
    await assertLooksRight(page);
  }));

test("a link opens one player's view of one moment", () =>
  withPage("game.html#at=40&as=1", async (page) => {
    assert.deepEqual(await drawnTable(page), shownTable(40, "--as", "Bob"));
    const draws = await page.locator(".events p", { hasText: "Alice draws" }).allTextContents();
    assert.ok(draws.length > 0 && draws.every((line) => line.includes("a hidden card")));
    await page.getByLabel("Whose view").selectOption("");
    assert.deepEqual(await drawnTable(page), shownTable(40));
    assert.ok(page.url().endsWith("#at=40"));
  }));

test("a chosen view outlasts arrow keys and links", () =>
  withPage("diff.html#at=20", async (page) => {
    const menu = page.getByLabel("Whose view");
    await menu.focus();
    await menu.selectOption("0");
    for (const key of ["ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"]) {
      await page.keyboard.press(key);
      assert.deepEqual([await menu.inputValue(), await facesInHand(page, 1)], ["0", 0], key);
    }
    await menu.press("ArrowRight");
    await page.getByRole("link", { name: "They part at" }).click();
    await page.locator(".place", { hasText: `Entry ${jsonLines("diff", "a.ronl", "b.ronl")[0].entry} ` }).waitFor();
    assert.deepEqual([await menu.inputValue(), await facesInHand(page, 1)], ["0", 0]);
    assert.ok((await facesInHand(page, 0)) > 0);
  }));

test("report --as holds no card that the player never saw", async () => {
  const lines = readFileSync(join(folder, "a.ronl"), "utf8").split("\n");
  const names = [...lines[0].matchAll(/\(name:"([^"]+)",fingerprint/g)].map(([, name]) => name);
  const named = (/** @type {string} */ text) => names.filter((name) => text.includes(name));
  const html = (/** @type {string} */ file) => readFileSync(join(folder, file), "utf8").split('id="data">')[1];
  writeFileSync(join(folder, "early.ronl"), `${lines.slice(0, 41).join("\n")}\n`);
  judgecall("report", "early.ronl", "-o", "early.html");
  judgecall("report", "early.ronl", "--as", "Bob", "-o", "bob.html");
  const seen = named(judgecall("show", "early.ronl", "--as", "Bob", "--verbose"));
  assert.ok(
    named(html("early.html")).some((name) => !seen.includes(name)),
    "Alice never hides a card in this game",
  );
  assert.deepEqual(
    named(html("bob.html")).filter((name) => !seen.includes(name)),
    [],
  );
  assert.doesNotMatch(html("bob.html"), /seed|"seen"|"decision"|"priority"/);

  await withPage("bob.html#as=0", async (page) => {
    assert.match((await page.getByRole("alert").textContent()) ?? "", /holds only Bob's/);
    assert.equal(await page.getByLabel("Whose view").count(), 0);
    const facesEver = await page.evaluate(() => {
      let faces = 0;
      for (let left = Number(document.querySelector("[type=range]")?.getAttribute("max")); left > 0; left -= 1) {
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        faces += document.querySelectorAll('[data-zone=Hand][data-controller="0"]').length;
      }
      return faces;
    });
    assert.equal(facesEver, 0);
    assert.deepEqual(await drawnTable(page), shownTable(40, "--as", "Bob"));
  });
});

test("the address keeps up with a key that is held", () =>
  withPage("game.html", async (page) => {
    // Chromium ignores every change of the address after the 200th in ten seconds.
    await page.evaluate(() => {
      const press = (/** @type {string} */ key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      for (let count = 0; count < 220; count += 1) press("ArrowLeft");
      for (let count = 0; count < 30; count += 1) press("ArrowRight");
    });
    const [link, table] = [await page.locator(".place").getAttribute("href"), await drawnTable(page)];
    assert.notEqual(link, "#at=0");
    await page.waitForFunction((hash) => location.hash === hash, link);
    await page.reload();
    await page.locator("main").waitFor();
    assert.deepEqual(await drawnTable(page), table);
  }));

test("a search finds a card in the whole game, and each event leads to its moment", () =>
  withPage("game.html", async (page) => {
    const { entry, turn, events } = entries.findLast((it) => it.events.at(-1)?.kind.Cast);
    const card = events.at(-1).kind.Cast.object[1];
    const expected = entries.flatMap((it) => it.text).filter((line) => line.includes(card));
    await page.getByLabel("Find a card").fill(card.toUpperCase());
    assert.equal(await page.locator(".moments .found").count(), expected.length);
    await page
      .locator(".moments a", { hasText: `casts ${card}` })
      .last()
      .click();
    await presentTells(page, `casts ${card}`);
    assert.equal(await entryOf(page), entry);
    assert.match((await page.locator(".moment").textContent()) ?? "", new RegExp(`^Turn ${turn} `));

    await page.getByLabel("Find a card").fill("Black Lotus");
    assert.equal(await page.getByRole("status").textContent(), "No event names “Black Lotus”.");
    await page.getByLabel("Find a card").fill("");
    await page.locator(".moments a", { hasText: " plays " }).first().click();
    await presentTells(page, " plays ");
    assert.ok((await entryOf(page)) < entry);
  }));

test("a card in a graveyard leads to its death", () =>
  withPage(`game.html#at=${last}`, async (page) => {
    const events = entries.flatMap(({ entry, ...it }) =>
      it.events.map((/** @type {any} */ event) => ({ entry, ...event })),
    );
    const moves = events.filter(({ kind }) => kind.Moved);
    const idOf = (/** @type {any} */ move) => move.kind.Moved.object[0];
    const stays = (/** @type {any} */ move) => moves.findLast((it) => idOf(it) === idOf(move)) === move;
    const death = moves.find((it) => it.gloss?.dies && !it.kind.Moved.object[1].endsWith("Token") && stays(it));
    await page.locator(`[data-zone=Graveyard][data-entities~="Object:${idOf(death)}"]`).click();
    await assertLooksRight(page);
    await page.getByRole("link", { name: "Graveyard since turn" }).first().click();
    await presentTells(page, " dies");
    assert.equal(await entryOf(page), death.entry);
    assert.equal(await page.locator("dialog").count(), 0);
  }));

test("a card that has just arrived is highlighted, and opens from the keyboard", async () => {
  const { entry, events } = entries.find((it) => it.events[0]?.kind.PlayedLand);
  const land = events[0].kind.PlayedLand.object[1];
  await withPage(`game.html#at=${entry}.1`, async (page) => {
    await page.locator(".battlefield .changed", { hasText: land }).press("Enter");
    assert.equal(await page.locator("dialog h2").textContent(), land);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(":focus .name").textContent(), land);
  });
});

test("a link to a moment or a view that the game lacks says so", () =>
  withPage("game.html#at=99999&as=7", async (page) => {
    assert.deepEqual(await page.getByRole("alert").allTextContents(), [
      `The link names entry “99999”, but they go from 0 to ${last}.`,
      "The link names the view “7”, but the seats are 0 (Alice), 1 (Bob).",
    ]);
    await follow(page, "#at=40&as=bob");
    assert.deepEqual([await page.getByRole("alert").count(), await facesInHand(page, 0)], [0, 0]);
  }));

/**
 * Records a scenario in which Alice plays one of her lands, after a spell.
 * @param {"first" | "second" | "other"} label
 */
function recordPlaying(label) {
  const hand = `"Shock", (card: "Forest", label: "first"), (card: "Forest", label: "second"), (card: "Island", label: "other")`;
  const scenario = `Scenario(
    title: "A land is played",
    setup: (players: [(name: "Alice", battlefield: ["Mountain"], hand: [${hand}]), (name: "Bob")]),
    actions: [Cast(by: "Alice", card: "Shock", targets: ["Bob"]), Resolve, PlayLand(by: "Alice", card: "@${label}")],
    expect: [Is("@${label}", (zone: Battlefield))],
  )`;
  writeFileSync(join(folder, `${label}.ron`), scenario);
  judgecall("run", `${label}.ron`, "--no-snapshots", "--record", ".", "--force");
  return `${label}.ronl`;
}

test("a diff opens where the games part, with the differences marked", () => {
  const logs = [recordPlaying("first"), recordPlaying("other")];
  judgecall("report", "--diff", ...logs, "-o", "lands.html");
  return withPage("lands.html", async (page) => {
    assert.equal(await entryOf(page), jsonLines("diff", ...logs)[0].entry);
    assert.deepEqual(await page.locator(".battlefield .differs").allTextContents(), ["Forest", "Island"]);
    assert.deepEqual(await page.locator(".present .differs").allTextContents(), [
      "Alice plays Forest",
      "Alice plays Island",
    ]);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator(".differs").count(), 0);
  });
});

test("a diff says when only another copy of a card is used, and marks no card for it", () => {
  judgecall("report", "--diff", recordPlaying("first"), recordPlaying("second"), "-o", "copy.html");
  return withPage("copy.html", async (page) => {
    assert.match((await page.locator(".parting").textContent()) ?? "", /another copy of the same card: Forest/);
    assert.equal(await page.locator(".differs").count(), 0);
  });
});

test("on a phone the present event and the buttons stay in sight, and two games stand side by side", () =>
  withPage("diff.html#at=100", async (page) => {
    await assertLooksRight(page);
    await page.setViewportSize(PHONE);
    await page
      .locator(".player")
      .nth(1)
      .evaluate((it) => it.scrollIntoView({ block: "center" }));
    const boxes = (/** @type {string} */ selector) =>
      page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const fixed = await boxes(".present .lines p:first-child, .buttons");
    assert.deepEqual(
      fixed.map((box) => box.height > 0 && box.top >= 0 && box.bottom <= PHONE.height),
      [true, true, true],
    );
    const [, left, , right] = await boxes(".player");
    assert.ok(left.top === right.top && left.right <= right.left && right.right <= PHONE.width);
  }));

test("a game from Arena has each turn's verdict, and its gap", async () => {
  const log = fileURLToPath(new URL("../../../../tests/frozen/2/arena.ronl", import.meta.url));
  const weaker = {
    name: "Shock",
    layout: "normal",
    type: "Instant",
    manaCost: "{R}",
    text: "Shock deals 1 damage to any target.",
  };
  writeFileSync(
    join(folder, "weaker.json"),
    JSON.stringify({ meta: { date: "2099-01-01" }, data: { Shock: [weaker] } }),
  );
  judgecall("--data", "weaker.json", "report", log, "-o", "arena.html");
  await withPage("arena.html", async (page) => {
    assert.deepEqual(await page.locator(".verdicts a").allTextContents(), ["1 –", "2 ✕", "3 ✓"]);
    await page.getByRole("link", { name: "Turn 1. Not judged: the log has a gap" }).click();
    await page.locator(".verdict", { hasText: "Not judged: the log has a gap" }).waitFor();
    await page.getByRole("link", { name: "Turn 2. Differs" }).click();
    await presentTells(page, "Shock resolves");
    assert.match((await page.locator(".verdict").textContent()) ?? "", /^Differs: .*on Arena/);
    assert.equal(await page.locator(".moments p", { hasText: "a gap" }).count(), 1);
    await assertLooksRight(page);
  });
});
