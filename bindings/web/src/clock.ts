const STEP_MS = 1000 / 60;
/** After a stall, a game catches up on no more than this much time. */
const MAX_CATCH_UP_MS = 250;

/** Says how many steps are due, so that a world plays at 60 a second whatever the display does. */
export class Clock {
  #lastMs: number | null = null;
  #dueMs = 0;

  /** Takes the time that `requestAnimationFrame` gives, and returns the number of steps to play now. */
  advance(nowMs: number): number {
    this.#dueMs = Math.min(this.#dueMs + nowMs - (this.#lastMs ?? nowMs), MAX_CATCH_UP_MS);
    this.#lastMs = nowMs;
    const steps = Math.floor(this.#dueMs / STEP_MS);
    this.#dueMs -= steps * STEP_MS;
    return steps;
  }

  /** The share of a step that is left over, to draw with. */
  get blend(): number {
    return this.#dueMs / STEP_MS;
  }
}
