// Prints the median milliseconds of a step and its draw list, and the number of quads.

import { readFileSync } from "node:fs";
import { DrawList, INSTANCE_BYTES, Level, World, init } from "../../dist/web/curtainfire/index.js";

const WARM_FRAMES = 600;
const TIMED_FRAMES = 200;

await init();
const world = new World(Level.fromBytes(readFileSync(process.argv[2])));
const list = new DrawList();
for (let frame = 0; frame < WARM_FRAMES; frame++) {
  world.step();
}
const timesMs = [];
let quads = 0;
for (let frame = 0; frame < TIMED_FRAMES; frame++) {
  const startMs = performance.now();
  world.step();
  quads = list.update(world).instances.length / INSTANCE_BYTES;
  timesMs.push(performance.now() - startMs);
}
timesMs.sort((a, b) => a - b);
console.log(timesMs[TIMED_FRAMES / 2].toFixed(3), quads);
