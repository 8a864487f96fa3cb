// Plays an export without input, and prints its hash as `curtainfire sim` does.

import { readFileSync } from "node:fs";
import { CurtainfireError, Level, World, init } from "../../dist/web/curtainfire/index.js";

const [file, frames] = process.argv.slice(2);
await init();
try {
  const world = new World(Level.fromBytes(readFileSync(file)));
  for (let frame = 0; frame < Number(frames); frame++) {
    world.step();
  }
  console.log(world.stateHash());
} catch (error) {
  if (!(error instanceof CurtainfireError)) throw error;
  console.error(`${file}: ${error.message}`);
  process.exitCode = 1;
}
