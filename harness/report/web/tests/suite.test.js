import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, folder, judgecall, withPage } from "./browser.js";

judgecall("data", "import", "scenarios/cards.json", "scenarios/rules.txt");
judgecall("run", "--bless");
appendFileSync(join(folder, "snapshots/stale.snap"), "A line that is no longer there\n");
judgecall("report", "-o", "suite.html");

test("failures come first, and filters lead to a failing scenario and its game", () =>
  withPage("suite.html", async (page) => {
    assert.deepEqual(await page.locator(".results .status").allTextContents(), [
      "failed",
      "failed",
      "passed",
      "passed",
    ]);
    await assertFits(page);
    await page.getByRole("button", { name: "2 failed" }).press("Enter");
    await page.getByLabel("Search").pressSequentially("SHOCK rule:120");
    assert.deepEqual(await page.locator(".results a").allTextContents(), ["A wrong idea of how hard a spell hits"]);

    await page.locator(".results a").press("Enter");
    assert.match((await page.locator(".at-fault").textContent()) ?? "", /life: 17/);
    assert.match((await page.locator(".citations").textContent()) ?? "", /A made-up rule about damage/);
    assert.deepEqual(await page.locator(".life b").allTextContents(), ["20", "18"]);
    await page.keyboard.press("Home");
    assert.deepEqual(await page.locator(".life b").allTextContents(), ["20", "20"]);
    await assertFits(page);

    await page.getByRole("link", { name: "All scenarios" }).press("Enter");
    assert.equal(await page.getByRole("status").textContent(), "1 of 4 scenarios");
  }));

test("a changed snapshot shows its difference", () =>
  withPage("suite.html#scenario=scenarios/stale.ron", async (page) => {
    assert.deepEqual(await page.locator(".snapshot .removed").allTextContents(), [
      "- A line that is no longer there\n",
    ]);
  }));

test("coverage leads to what is missing", () =>
  withPage("suite.html#tab=coverage", async (page) => {
    await page.getByRole("button", { name: "120. Damage: 1 covered, 1 missing" }).press("Enter");
    assert.deepEqual(await page.locator("dialog .numbers code").allTextContents(), ["120.1"]);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: /TST.*1 covered, 1 missing/ }).press("Enter");
    assert.deepEqual(await page.locator("dialog dt").allTextContents(), ["Tin Soldier"]);
    await assertFits(page);
  }));

test("markup in a title, a name or a card's text is shown as text", () =>
  withPage("suite.html#scenario=scenarios/markup.ron", async (page) => {
    assert.match((await page.locator(".scenario > h2").textContent()) ?? "", /<\/script><img src=x> & <!-- more/);
    assert.equal(await page.locator(".player h3").first().textContent(), "<em>Alice</em>");
    await page.locator(".card", { hasText: "<u>Odd</u>" }).click();
    assert.match((await page.locator("dialog .oracle").textContent()) ?? "", /\(<img src=y>\)/);
    assert.equal(await page.locator("img, em, u").count(), 0);
  }));

test("four players and sixty permanents on a side fit the page", () =>
  withPage("suite.html#scenario=scenarios/crowd.ron&at=99", async (page) => {
    const counts = await page
      .locator('[data-controller="0"][data-zone="Battlefield"]')
      .evaluateAll((cards) => cards.map((card) => Number(card.parentElement?.dataset.count)));
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      60,
    );
    await assertFits(page);
  }));

test("the page grows by less than 10 kB a scenario", () => {
  for (let copy = 0; copy < 10; copy += 1)
    copyFileSync(join(folder, "scenarios/wrong.ron"), join(folder, `scenarios/${copy}.ron`));
  judgecall("report", "-o", "larger.html");
  const [small, large] = ["suite.html", "larger.html"].map((file) => statSync(join(folder, file)).size);
  assert.ok(large > small && large - small < 10 * 10_000, `${large - small} bytes for ten`);
});
