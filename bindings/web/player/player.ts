import { Clock, type Level, PLAYER, Renderer, World } from "../src/index.js";
import { Controls } from "./controls.js";
import { type State, showBoss, showStanding, showState } from "./hud.js";
import { element } from "./page.js";

/** Plays one level at a time on the page's canvas. */
export class Player {
  readonly #canvas = element<HTMLCanvasElement>("canvas");
  readonly #renderer = new Renderer(this.#canvas);
  readonly #controls = new Controls(() => this.#resume());
  readonly #clock = new Clock();
  #level: Level | null = null;
  #world: World | null = null;
  #state: State = "empty";
  #hits = 0;

  /** Shows a level, once so many frames have passed in which the player is idle and safe. Returns what is wrong with its images. */
  open(level: Level, skippedFrames: number): string[] {
    this.#level?.free();
    this.#level = level;
    const world = this.#newWorld(level);
    if (skippedFrames > 0) world.protectPlayer(skippedFrames);
    for (let frame = 0; frame < skippedFrames; frame++) {
      world.step();
    }
    this.#controls.suit(world.standing());
    this.#draw(world);
    return this.#renderer.problems();
  }

  restart(): void {
    if (this.#level) this.#newWorld(this.#level);
  }

  /** Starts, pauses, or after the end starts again. */
  toggle(): void {
    if (this.#state === "over") this.restart();
    this.#enter(this.#state === "playing" ? "paused" : "playing");
  }

  pause(): void {
    if (this.#state === "playing") this.#enter("paused");
  }

  /** Plays the steps that are due, and draws. */
  update(nowMs: number): void {
    if (this.#controls.wasStartPressed()) this.toggle();
    const steps = this.#clock.advance(nowMs);
    const world = this.#world;
    if (!world) return;
    for (let step = 0; step < steps && this.#state === "playing"; step++) {
      world.step(this.#controls.read(world.standing().isPlatformer));
      this.#hits += world.events().filter((event) => event.kind === "PlayerHit").length;
      const { isFinished, isLost } = world.standing();
      if (isFinished || isLost) this.#enter("over");
    }
    this.#draw(world);
  }

  #resume(): void {
    if (this.#state === "ready" || this.#state === "paused") this.#enter("playing");
  }

  #newWorld(level: Level): World {
    this.#world?.free();
    this.#world = new World(level, { rank: Number(element<HTMLSelectElement>("#difficulty").value) });
    this.#hits = 0;
    this.#enter("ready");
    return this.#world;
  }

  #enter(state: State): void {
    if (!this.#world) return;
    this.#state = state;
    showState(state, this.#world.standing());
  }

  #draw(world: World): void {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#renderer.draw(world, { blend: this.#state === "playing" ? this.#clock.blend : 1 });

    const camera = world.camera();
    const standing = world.standing();
    element("#stage").style.setProperty(
      "--screen-width",
      `${(canvas.clientHeight * camera.width) / camera.height}px`,
    );
    showStanding(standing, this.#hits);
    showBoss(world.boss());
    // For tests, and for a page that has this one in a frame.
    canvas.dataset.frame = String(standing.frame);
    canvas.dataset.player = world.actor(PLAYER)?.position.join(" ");
    canvas.dataset.bullets = String(standing.bulletCount);
  }
}
