// The package's calls, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  Clock,
  DrawList,
  INSTANCE_BYTES,
  Level,
  PLAYER,
  World,
  init,
} from "../../dist/web/curtainfire/index.js";
import { DIST, EXPORTS } from "./browser.js";

const GUN = readFileSync(new URL("../../fixtures/gun.ron", import.meta.url));

assert.throws(() => Level.fromBytes(GUN), /await init/);
await Promise.all([init(), init()]);

function nextEvent(world, kind) {
  for (let frame = 0; frame < 10_000; frame++) {
    world.step();
    const event = world.events().find((event) => event.kind === kind);
    if (event) return event;
  }
  assert.fail(`no ${kind}`);
}

test("failures are errors with a place and a cause", () => {
  assert.throws(() => Level.fromBytes("Pattern(\n  emiters: [])"), {
    status: "BadFile",
    message: /^2:3: .*emitters/,
  });
  assert.throws(() => Level.fromBytes(""), { status: "BadFile" });
  const level = Level.fromBytes(GUN);
  const world = new World(level);
  assert.throws(() => World.fromBytes(level, world.toBytes().slice(0, 99)), /damaged/);
  assert.throws(() => world.addGuest({ team: "red", position: [0, 0] }), /not "red"/);
  world.free();
  world.free();
  assert.throws(() => world.step(), { status: "BadHandle" });
});

test("what plain JavaScript can get wrong is named", async () => {
  const level = Level.fromBytes(GUN);
  const world = World.fromBytes(level, new World(level).toBytes().buffer);
  for (const [mistake, message] of [
    [() => new World(level, { rank: "Hard" }), 'expected a number, and got "Hard"'],
    [() => new World(Promise.resolve(level)), "expected a Level, and got a Promise, which needs an await"],
    [() => world.setField({ x: 0, y: 0, width: 9, height: 9 }), /^expected { left, top, width, height }/],
    [() => world.moveGuest(1, 2, 3), "expected [x, y], and got 2"],
    [() => world.remove(undefined), "expected an id, and got undefined"],
    [() => world.setParameter("pase", 1), /the level has \["pace"\]/],
    [() => Level.fromBytes("{}", "a.json"), /^a\.json:1:1: .*File > Export/],
    [() => Level.fromBytes('Map(player: (weapon: "a/b.ron"))'), /File > Export/],
  ]) {
    assert.throws(mistake, { name: "CurtainfireError", message });
  }
  await assert.rejects(Level.load("nowhere.ron"), { status: "Io", message: /^nowhere\.ron: / });
});

test("the package's types compile on their own", () => {
  const options = "--ignoreConfig --noEmit --strict --target es2022 --module nodenext".split(" ");
  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", ...options, `${DIST}/curtainfire/index.d.ts`],
    { stdio: "inherit" },
  );
});

test("bullets and events cross whole", () => {
  const level = Level.fromBytes(GUN);
  assert.deepEqual(
    [level.patternNames(), level.parameterNames(), level.cueNames()],
    [["Gün"], ["pace"], ["pew"]],
  );
  let world = new World(level);
  world.step();
  assert.deepEqual(
    world
      .events()
      .map((event) => [event.kind, event.id, event.by])
      .sort(),
    [
      ["Cue", 1, null],
      ["EnemyEntered", 1, null],
      ["Fired", 1, null],
    ],
  );
  const [{ id, position, shape, team, colour }] = world.bullets();
  assert.deepEqual([position, shape, team, colour], [[240, 124], "Star", "enemy", 0x102030]);
  world = World.fromBytes(level, world.toBytes()).clone();
  const hit = nextEvent(world, "PlayerHit");
  // The gap of 440 px closes to the two radii, 7 px, during the 109th move.
  assert.deepEqual([world.standing().frame, world.standing().lives], [109, null]);
  assert.deepEqual(
    [hit.id, hit.by, hit.name, hit.tags, hit.damage],
    [PLAYER, id, "bolt", ["hot", "slow"], 2.5],
  );
});

test("a guest fires to the right at a box", () => {
  const world = new World(Level.fromBytes(GUN).bulletsOnly());
  const muzzle = world.addGuest({ team: "enemy", position: [100, 100] });
  const box = world.addGuest({ team: "player", position: [215, 130], hitBox: [20, 80] });
  assert.throws(() => world.startPattern(muzzle, "Gun"), /Gün/);
  world.startPattern(muzzle, "Gün");
  world.turnGuest(muzzle, -90);
  world.setGuestParameter(muzzle, "pace", 10);
  const hit = nextEvent(world, "GuestHit");
  assert.deepEqual(
    [hit.id, hit.shooter, Math.round(hit.position[0]), world.standing().frame],
    [box, muzzle, 205, 11],
  );
  assert.ok(world.moveGuest(box, [1, 2]) && world.protectGuest(box, 1) && world.stopPatterns(box));
  assert.ok(world.replaceGuest(box, { team: "enemy", position: [0, 0], hitRadius: 9 }));
  assert.equal(world.actor(box).hitRadius, 9);
  world.setField({ left: 1, top: 2, width: 3, height: 4 });
  assert.deepEqual(world.camera(), { left: 1, top: 2, width: 3, height: 4 });
  assert.deepEqual([world.remove(box), world.remove(box), world.actor(box)], [true, false, null]);
});

test("every command reaches the world", () => {
  const map = Level.fromBytes('Map(flags: [(name: "door")], player: (rules: (lives: 3, bombs: (count: 1))))');
  const world = new World(map.withPatternsOf(Level.fromBytes(GUN)));
  world.setLives(7);
  world.setBombs(-6);
  world.setPower(5);
  world.setFlag("door", true);
  world.setRank(1);
  world.setTarget(null);
  world.protectPlayer(9);
  world.placePlayer([50, 60]);
  world.setParameter("pace", 1);
  const { lives, bombs, power } = world.standing();
  assert.deepEqual(
    [lives, bombs, power, world.flag("door"), world.actor(PLAYER).position],
    [7, 0, 5, true, [50, 60]],
  );
  world.startPattern(world.addGuest({ team: "enemy", position: [200, 200] }), "Gün");
  world.step({ position: [70, 80] });
  assert.deepEqual(world.actor(PLAYER).position, [70, 80]);
  assert.ok(world.reflectBullet(world.bullets()[0].id, [0, 1], "player"));
  assert.deepEqual(
    [
      world.bullets()[0].velocity[1],
      world.signal("hot", "none"),
      world.clearBullets("player"),
      world.problems(),
    ],
    [-1, 0, 1, []],
  );
});

test("a stage has a boss, and is drawn with its art", () => {
  const world = new World(Level.fromBytes(readFileSync(`${EXPORTS}/maps/stage1.ron`)));
  while (!world.boss()) nextEvent(world, "EnemyEntered");
  const boss = world.boss();
  assert.ok(
    boss.name !== "" &&
      world.enemies().some((enemy) => enemy.id === boss.id) &&
      world.damageEnemy(boss.id, 1),
  );
  const list = new DrawList();
  const { instances, batches } = list.update(world);
  assert.equal(instances.length, INSTANCE_BYTES * batches.reduce((sum, batch) => sum + batch.count, 0));
  assert.ok(batches.some((batch) => !list.texture(batch.texture).isSmooth));
  assert.deepEqual([list.problems(), list.texture(99_999)], [[], null]);
});

test("the clock gives 60 steps a second on any display, and gives up on a long stall", () => {
  for (const hertz of [30, 60, 144]) {
    const clock = new Clock();
    const steps = Array.from({ length: 10 * hertz + 1 }, (_, index) => clock.advance((1000 * index) / hertz));
    assert.ok(Math.abs(steps.reduce((sum, count) => sum + count) + clock.blend - 600) < 1e-6);
    assert.ok(clock.advance(99_000) <= 15);
  }
});
