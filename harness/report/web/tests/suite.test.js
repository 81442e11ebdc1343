import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, follow, jsonLines, judgecall, withPage } from "./browser.js";
import { assertLooksRight } from "./looks.js";

/** @import { Page } from "playwright-core" */

const cards = JSON.parse(readFileSync(join(folder, "scenarios/cards.json"), "utf8")).data.cards;
writeFileSync(join(folder, "pool.json"), JSON.stringify({ data: { "Tin Soldier": cards } }));
judgecall("data", "import", "pool.json", "scenarios/cards.json", "scenarios/rules.txt");
judgecall("run", "--bless");
appendFileSync(join(folder, "snapshots/stale.snap"), "A line that is no longer there\n");
judgecall("report", "-o", "suite.html");

/**
 * @param {Page} page
 * @param {string} selector
 */
async function textsOf(page, selector) {
  await page.locator(selector).first().waitFor();
  return page.locator(selector).allTextContents();
}

test("failures come first, and filters lead to a failing scenario and its game", () =>
  withPage("suite.html", async (page) => {
    assert.deepEqual(await textsOf(page, ".results .status"), [...Array(3).fill("failed"), ...Array(3).fill("passed")]);
    await assertLooksRight(page);
    await page.getByRole("button", { name: "3 failed" }).press("Enter");
    await page.getByLabel("Search").pressSequentially("SHOCK rule:120");
    assert.deepEqual(await textsOf(page, ".results a"), ["A wrong idea of how hard a spell hits"]);

    await page.locator(".results a").press("Enter");
    const faults = (await textsOf(page, ".at-fault")).map((line) => line.trim());
    assert.deepEqual(faults, ['Player("Bob", (life: 17)),', 'Is("Shock", (zone: Hand)),']);
    assert.match((await page.locator(".citations").textContent()) ?? "", /A made-up rule about damage/);
    assert.deepEqual(await textsOf(page, ".life b"), ["20", "18"]);
    await page.keyboard.press("Home");
    assert.deepEqual(await textsOf(page, ".life b"), ["20", "20"]);
    await assertLooksRight(page);

    await page.getByRole("link", { name: "All scenarios" }).press("Enter");
    assert.deepEqual(await textsOf(page, ".listing [role=status]"), ["1 of 6 scenarios"]);
  }));

test("a scenario that fails within an action has its game up to there", () =>
  withPage("suite.html#scenario=scenarios/cut-short.ron", async (page) => {
    const told = await textsOf(page, ".moments [aria-current] p");
    assert.deepEqual(told, ["Catalog resolves", "Alice draws Swamp", "Alice draws Plains"]);
  }));

test("a search or a link that finds nothing says why", () =>
  withPage("suite.html", async (page) => {
    for (const [address, why] of [
      ["q=shock+xyzzy", "No scenario matches “xyzzy”."],
      ["q=shock+spoils", "Each word matches some scenario, but no scenario matches them all."],
      ["q=spoils&status=passed", "The filter “passed” hides 1 scenario."],
      ["status=red", "There is no status “red”."],
      ["tab=sets", "This page has no tab “sets”."],
      ["scenario=moved/wrong.ron", "This page has no scenario “moved/wrong.ron”. These have the same file name:"],
    ]) {
      await follow(page, `#${address}`);
      await page.getByRole("alert").filter({ hasText: why }).waitFor();
    }
    await page.getByRole("link", { name: "scenarios/wrong.ron" }).click();
    await page.getByRole("heading", { name: "A wrong idea" }).waitFor();
  }));

test("a changed snapshot shows its difference", () =>
  withPage("suite.html#scenario=scenarios/stale.ron", async (page) => {
    assert.deepEqual(await textsOf(page, ".snapshot .removed"), ["- A line that is no longer there\n"]);
  }));

test("coverage has the pool's share and each set's name, and leads to the texts of what is missing", () =>
  withPage("suite.html#tab=coverage", async (page) => {
    assert.equal((await textsOf(page, ".share p"))[0], "50% of the rulings of all cards");
    await page.getByRole("button", { name: "120. Damage: 1 covered, 1 missing" }).press("Enter");
    assert.deepEqual(await textsOf(page, ".missing :is(b, .oracle)"), ["120.1", "A made-up rule about damage."]);
    await page.keyboard.press("Escape");
    await page.getByLabel("Find a set").fill("chest");
    assert.match((await page.getByRole("alert").textContent()) ?? "", /No set matches “chest”/);
    await page.getByLabel("Find a set").fill("toy");
    await page.getByRole("button", { name: "The Toy Box (TST): 1 covered, 1 missing" }).press("Enter");
    assert.deepEqual(await textsOf(page, ".missing :is(b, .oracle)"), ["Tin Soldier", "It is made of tin."]);
    await assertLooksRight(page);
  }));

test("markup in a title, a name or a card's text is shown as text", () =>
  withPage("suite.html#scenario=scenarios/markup.ron", async (page) => {
    assert.match((await page.locator(".scenario > h2").textContent()) ?? "", /<\/script><img src=x> & <!-- more/);
    assert.equal(await page.locator(".player h3").first().textContent(), "<em>Alice</em>");
    await page.locator(".card", { hasText: "<u>Odd</u>" }).click();
    assert.match((await page.locator("dialog .oracle").textContent()) ?? "", /\(<img src=y>\)/);
    assert.equal(await page.locator("img, em, u").count(), 0);
  }));

test("designations, night, copies and commanders are drawn", () =>
  withPage("suite.html#scenario=scenarios/mechanics/day-and-night/marks.ron", async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await textsOf(page, ".state.mark"), ["monstrous", "really Clone", "copy"]);
    assert.deepEqual(await textsOf(page, ".daytime, .monarch"), ["night", "monarch"]);
    const commander = ["tax 2 on Isamaru, Hound of Konda", "7 commander damage from Isamaru, Hound of Konda"];
    assert.deepEqual(await textsOf(page, ".commander-tax, .commander-damage"), commander);
    assert.equal(await page.locator('.arrows .target[data-to="Player:1"]').count(), 2);
    await assertLooksRight(page);
  }));

test("four players and sixty permanents on a side fit the page, and an arrow ends at its card", () =>
  withPage("suite.html#scenario=scenarios/crowd.ron", async (page) => {
    await page.keyboard.press("End");
    const counts = await page
      .locator('[data-controller="0"][data-zone="Battlefield"]')
      .evaluateAll((all) => all.map((card) => Number(card.parentElement?.dataset.count)));
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      60,
    );
    await assertLooksRight(page);
    await page.setViewportSize({ width: 700, height: 800 });
    await page.waitForFunction(() => {
      const goliath = [...document.querySelectorAll(".attacking")].find((it) => it.textContent?.startsWith("Rust"));
      const [card, head] = [goliath, document.querySelector(".block .head")].map((it) => it?.getBoundingClientRect());
      const reach = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ size) =>
        card && head && head[axis] <= card[axis] + card[size] + 1 && card[axis] <= head[axis] + head[size] + 1;
      return reach("x", "width") && reach("y", "height");
    });
  }));

test("a long list is drawn as it is scrolled, going back keeps the place, and the page stays small", async () => {
  mkdirSync(join(folder, "many"));
  for (let copy = 100; copy < 220; copy += 1) {
    copyFileSync(join(folder, "scenarios/stale.ron"), join(folder, `many/${copy}.ron`));
  }
  judgecall("report", "many", "--no-snapshots", "-o", "many.html");
  const [small, large] = ["suite.html", "many.html"].map((file) => statSync(join(folder, file)).size);
  assert.ok(large - small < 120 * 500, `${large - small} bytes more`);

  await withPage("many.html", async (page) => {
    assert.equal(await page.locator(".results li").count(), 50);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const link = page.locator(".results li", { hasText: "many/180.ron" }).getByRole("link");
    await link.scrollIntoViewIfNeeded();
    for (const back of [() => page.goBack(), () => page.getByRole("link", { name: "All scenarios" }).click()]) {
      await link.focus();
      const box = await link.boundingBox();
      await page.keyboard.press("Enter");
      assert.deepEqual(await textsOf(page, ".scenario > .file"), ["many/180.ron"]);
      await page.keyboard.press("ArrowRight");
      await back();
      await link.and(page.locator(":focus")).waitFor();
      assert.deepEqual(await link.boundingBox(), box);
    }
  });
});

test("a scoreboard puts runs side by side, with each disagreement a click away", async () => {
  const ours = jsonLines("run", "--no-snapshots");
  writeFileSync(join(folder, "ours.json"), ours.map((line) => JSON.stringify(line)).join("\n"));
  /** @type {Record<string, object>} */
  const otherwise = {
    "scenarios/crowd.ron": { status: "failed", message: "<b>It counts 59</b>", line: 4 },
    "scenarios/mechanics/day-and-night/marks.ron": { status: "unsupported", message: "It has no night" },
  };
  // As another system's shell saves it, from another folder.
  const theirs = ours.map((line) => {
    const scenario = line.scenario && `C:\\suite\\${line.scenario.replaceAll("/", "\\")}`;
    const engine = line.summary && { name: "Other", version: "2" };
    return JSON.stringify({ ...line, ...otherwise[line.scenario], scenario, engine });
  });
  writeFileSync(join(folder, "theirs.json"), `\ufeff${theirs.join("\r\n")}\r\n`, "utf16le");
  judgecall("report", "ours.json", "theirs.json", "-o", "board.html");

  await withPage("board.html", async (page) => {
    assert.equal((await textsOf(page, ".run h2"))[1], "Other 2");
    const totals = ["4 passed", "2 failed", "2 passed", "1 unsupported", "3 failed"];
    assert.deepEqual(await textsOf(page, ".counts a"), totals);
    const line = ["120 Damage", "2 scenarios", "1 passed, 1 failed", "0 passed, 2 failed", "1 disagreement"];
    assert.deepEqual(await textsOf(page, "tbody :is(th, td)"), line);
    await assertLooksRight(page);
    await page.getByRole("link", { name: "Sets" }).click();
    await page.getByRole("row", { name: "TST The Toy Box" }).getByRole("link", { name: "1 disagreement" }).click();
    assert.deepEqual(await textsOf(page, ".results .status"), ["passed", "failed"]);
    await assertLooksRight(page);
    await page.getByRole("link", { name: "Four players" }).click();
    assert.deepEqual(await textsOf(page, ".message"), ["<b>It counts 59</b>"]);
    assert.match((await textsOf(page, ".at-fault"))[0], /rules: /);
    await follow(page, "#tab=mechanic");
    await page.getByRole("row", { name: "day and night" }).getByRole("link").click();
    assert.deepEqual(await textsOf(page, ".results .status"), ["passed", "unsupported"]);
  });
});
