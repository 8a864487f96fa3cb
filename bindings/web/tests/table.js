// Prints a line of tests/outside/hashes.txt for each export, as Chromium plays it.

import { start } from "./browser.js";

const { browser, origin, stop } = await start();
const page = await browser.newPage();
await page.goto(`${origin}/player.html`);
for (const file of process.argv.slice(2)) {
  const hashes = await page.evaluate(async (file) => {
    const { Level, World, init } = await import("/curtainfire/index.js");
    await init();
    const world = new World(await Level.load(file));
    const hashes = [];
    for (let frame = 1; frame <= 1800; frame++) {
      const right = frame % 170 < 100;
      world.step({ right, left: !right, jump: frame % 50 < 20, fire: true });
      if (frame % 600 === 0) hashes.push(world.stateHash());
    }
    world.free();
    return hashes;
  }, file);
  console.log(file, ...hashes);
}
await stop();
