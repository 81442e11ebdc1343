// Runs judgecall in an empty folder, and opens its pages in headless Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

const here = fileURLToPath(new URL(".", import.meta.url));
const program = process.env.JUDGECALL ?? join(here, "../../../../target/debug/judgecall");
const onPath = (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, "chromium"));

export const folder = mkdtempSync(join(tmpdir(), "judgecall-"));
cpSync(join(here, "suite"), join(folder, "scenarios"), { recursive: true });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  // This flag would lift the limit on how often a page may change its address.
  ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Gives the command's output. It must not have been refused.
 * @param {string[]} args
 */
export function judgecall(...args) {
  const ran = spawnSync(program, args, {
    cwd: folder,
    env: { ...process.env, JUDGECALL_HOME: folder },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.ok(
    ran.status === 0 || ran.status === 1,
    `judgecall ${args.join(" ")}: ${ran.error ?? ran.stdout + ran.stderr}`,
  );
  return ran.stdout;
}

/**
 * The lines of a command's JSON.
 * @param {string[]} args
 * @returns {any[]}
 */
export function jsonLines(...args) {
  return judgecall(...args, "--format", "json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Opens a page for a test, and then checks that it logged no error and asked for nothing but itself.
 * @param {string} address A file in the folder, and any `#` part.
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage(address, use) {
  const [file, state = ""] = address.split("#");
  const url = pathToFileURL(join(folder, file)).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  /** @type {string[]} */
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(String(error)));
  page.on("request", (request) => request.url().split("#")[0] !== url && trouble.push(request.url()));
  await page.goto(`${url}#${state}`);
  page.setDefaultTimeout(20_000);
  await page.locator("main").waitFor();
  assert.deepEqual(trouble, []);
  await use(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

/**
 * Follows a link within the page, and waits until the page has heard of it.
 * @param {Page} page
 * @param {string} address From its `#`.
 */
export function follow(page, address) {
  return page.evaluate(async (hash) => {
    location.hash = hash;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }, address);
}
