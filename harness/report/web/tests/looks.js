// What every view must satisfy, at desktop and phone width and in both themes.

import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

/** What runs out of the page or its box, and how many piles of cards overlap another. */
function misfits() {
  const boxes = [...document.querySelectorAll(".pile")].map((pile) => pile.getBoundingClientRect());
  const meet = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const spills = (/** @type {Element} */ it) => it.scrollWidth > it.clientWidth + 1;
  return {
    spilling: [...document.querySelectorAll("html, .card, .panel, .player")].filter(spills).map((it) => it.className),
    overlapping: boxes.filter((a) => boxes.some((b) => meet(a, b))).length,
  };
}

/** The controls that are smaller than a fingertip. Links within a sentence are left out. */
function smallControls() {
  const controls = document.querySelectorAll("button, select, input, nav a, .moments a, .leads a, .results a, a.back");
  return [...controls].flatMap((it) => {
    // A box is measured before it is turned or scaled.
    const isSmall = it instanceof HTMLElement && it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44;
    return isSmall ? [it.textContent || it.ariaLabel] : [];
  });
}

/** The texts whose contrast with what is behind them is under 4.5 to 1, as WCAG 2 measures it. */
function faintTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("no canvas");
  const luminance = (/** @type {string[]} */ layers) => {
    for (const color of layers) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const linear = (/** @type {number} */ it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((it) => linear(it / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  /** @type {(it: Element | null) => CSSStyleDeclaration[]} */
  const styles = (it) => (it ? [...styles(it.parentElement), getComputedStyle(it)] : []);
  const hasText = (/** @type {Element} */ it) =>
    [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.body.querySelectorAll("*")].filter(hasText).flatMap((it) => {
    const layers = styles(it);
    const behind = layers.map((style) => style.backgroundColor);
    const ink = getComputedStyle(it)[it instanceof SVGElement ? "fill" : "color"];
    const [dark, light] = [luminance(behind), luminance([...behind, ink])].sort((a, b) => a - b);
    const isClear = (light + 0.05) / (dark + 0.05) >= 4.5 && layers.every((style) => style.opacity === "1");
    return isClear ? [] : [`${it.getAttribute("class")}: ${it.textContent}`];
  });
}

/** @param {Page} page */
export async function assertLooksRight(page) {
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await page.evaluate(misfits), { spilling: [], overlapping: 0 }, "on a phone");
  assert.deepEqual(await page.evaluate(smallControls), []);
  assert.deepEqual(await page.evaluate(faintTexts), [], "in the dark");
  await page.setViewportSize(DESKTOP);
  await page.emulateMedia({ colorScheme: "light" });
  assert.deepEqual(await page.evaluate(misfits), { spilling: [], overlapping: 0 }, "on a desktop");
  assert.deepEqual(await page.evaluate(faintTexts), [], "in the light");
}
