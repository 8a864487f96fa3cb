// The player page, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { DIST, EXPORTS, start } from "./browser.js";

const { browser, origin, stop } = await start();
after(stop);

async function open(t, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForSelector("body[data-loaded]");
  return page;
}

const inState = (page, state) => page.waitForSelector(`body[data-state=${state}]`);
const untilLeftOf = (page, x) =>
  page.waitForFunction((x) => parseFloat(document.querySelector("canvas").dataset.player) < x, x);
const untilFiring = (page) =>
  page.waitForFunction(() => document.querySelector("canvas").dataset.bullets > 0);

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** A ship at x = 300, with a weapon and nothing to shoot at. */
const RANGE =
  'Map(player: (position: (300, 200), weapon: "gun"), patterns: [(key: "gun", pattern: (emitters: [()]))])';

test("a dropped level is played with the keys, and a bad one leaves it be", async (t) => {
  const page = await open(t, pathToFileURL(`${DIST}/player.html`).href);
  await drop(page, "range.ron", RANGE);
  await inState(page, "ready");
  await page.selectOption("#difficulty", "Hard");
  await page.keyboard.down("ArrowLeft");
  await untilLeftOf(page, 250);
  await page.keyboard.down("KeyZ");
  await untilFiring(page);
  await page.keyboard.press("Escape");
  await inState(page, "paused");
  await drop(page, "<b>bad</b>.ron", "Pattern(\n  emiters: [])");
  assert.match(await page.textContent("#error:not(:empty)"), /^<b>bad<\/b>\.ron:2:3: /);
  assert.equal(await page.textContent("#title"), "range");
});

test("a gamepad starts, steers and fires", async (t) => {
  const page = await open(t, `${origin}/player.html`);
  await drop(page, "range.ron", RANGE);
  await inState(page, "ready");
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === 9 || index === 0 }));
    navigator.getGamepads = () => [null, { buttons, axes: [-0.8, 0] }];
  });
  await untilLeftOf(page, 250);
  await untilFiring(page);
});

test("two fingers steer and fire on a phone", async (t) => {
  const page = await open(t, `${origin}/player.html`, {
    viewport: { width: 360, height: 720 },
    hasTouch: true,
    isMobile: true,
  });
  await drop(page, "range.ron", RANGE);
  await inState(page, "ready");
  assert.deepEqual(await page.locator("#pad button:visible").allTextContents(), ["Slow", "Fire"]);
  const stick = await page.locator("#stick").boundingBox();
  const fire = await page.locator("[data-button=fire]").boundingBox();
  const touchPoints = [
    { id: 0, x: stick.x + 10, y: stick.y + stick.height / 2 },
    { id: 1, x: fire.x + 30, y: fire.y + 30 },
  ];
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await untilLeftOf(page, 250);
  await untilFiring(page);
});

test("an address that fails says so", async (t) => {
  const page = await open(t, `${origin}/player.html?level=missing.ron`);
  assert.equal(await page.textContent("#error:not(:empty)"), "missing.ron: the server answered 404");
  await page.fill("#url", "maps/caverns/project.ron");
  await page.keyboard.press("Enter");
  await inState(page, "ready");
  assert.match(await page.textContent("#stock"), /Health/);
});

test("a page that is saved for a friend plays from their disk, whatever the level is called", async (t) => {
  const name = '"><img src=x> & <script>';
  const page = await open(t, `${origin}/player.html`);
  await drop(page, `${name}.ron`, `// </script>\n${RANGE}`);
  await page.selectOption("#difficulty", "Lunatic");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#share")]);
  const saved = `${EXPORTS}/saved.html`;
  await download.saveAs(saved);
  const friend = await open(t, pathToFileURL(saved).href, { offline: true });
  await inState(friend, "ready");
  assert.deepEqual([await friend.textContent("#title"), await friend.locator("img").count()], [name, 0]);
  assert.equal(await friend.inputValue("#difficulty"), "1");
  await friend.keyboard.down("KeyA");
  await untilLeftOf(friend, 250);
});

for (const map of ["fortress", "stage1"])
  test(`${map} looks as render draws it`, async (t) => {
    const expected = PNG.sync.read(readFileSync(`${EXPORTS}/${map}.png`));
    const page = await open(
      t,
      `${origin}/player.html?level=maps/${map}.ron&frame=${process.env.PICTURE_FRAME}`,
      { viewport: { width: 800, height: 900 } },
    );
    await inState(page, "ready");
    await page.addStyleTag({
      content: `canvas { width: ${expected.width}px; height: ${expected.height}px; position: fixed; inset: 0 } #prompt { display: none }`,
    });
    await page.waitForFunction((width) => document.querySelector("canvas").width === width, expected.width);
    const path = `${EXPORTS}/${map}-web.png`;
    const actual = PNG.sync.read(await page.locator("canvas").screenshot({ path }));
    // `render` writes its text on the first and the last rows.
    const [first, end] = [30, expected.height - 30].map((row) => row * expected.width * 4);
    const differing = actual.data
      .subarray(first, end)
      .filter((level, index) => Math.abs(level - expected.data[first + index]) > 24);
    assert.ok(differing.length < 0.002 * (end - first), `${differing.length} channels differ`);
  });
