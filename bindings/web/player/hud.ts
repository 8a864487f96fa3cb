// The text around the screen and on it.

import type { Boss, Standing } from "../src/index.js";
import { element, write } from "./page.js";

export type State = "empty" | "ready" | "playing" | "paused" | "over";

const GAP = "    ";

export function showStanding(standing: Standing, hits: number): void {
  const { lives, hitPoints, fullHitPoints, bombs, power, score } = standing;
  const stock = [];
  if (lives !== null) stock.push(`Lives ${lives}`);
  if (lives === null && hitPoints === null) stock.push(`Hits ${hits}`);
  if (hitPoints !== null) stock.push(`Health ${hitPoints} of ${fullHitPoints}`);
  if (bombs !== null) stock.push(`Bombs ${bombs}`);
  if (power > 0) stock.push(`Power ${power}`);
  write("#stock", stock.join(GAP));
  write("#score", `Score ${score}`);
}

export function showBoss(boss: Boss | null): void {
  element("#boss").style.visibility = boss ? "visible" : "hidden";
  if (!boss) return;
  const facts = [];
  if (boss.isShielded) facts.push("shielded");
  if (boss.phaseCount > 1) facts.push(`${boss.phasesDone + 1} of ${boss.phaseCount}`);
  if (boss.framesLeft !== null) facts.push(`${Math.ceil(boss.framesLeft / 60)} s`);
  write("#boss-name", boss.phaseName || boss.name);
  write("#boss-facts", facts.join(GAP));
  element<HTMLProgressElement>("#boss-health").value = boss.health ?? 1;
}

/** Says how the game stands while it is not playing, and how to play. */
export function showState(state: State, standing: Standing): void {
  document.body.dataset.state = state;
  write("#pause", state === "playing" ? "Pause" : "Play");
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const start = isTouch ? "Tap here" : "Press Enter";
  if (state === "over") {
    write("#prompt-title", standing.isFinished ? `Finished, with ${standing.score} points` : "Game over");
    write("#prompt-help", `${start} to play again.`);
    return;
  }
  const actions = standing.isPlatformer ? "Z jumps, X fires, V dashes" : "X or Z fires, Shift slows";
  const keys = `Arrows move, ${actions}${standing.bombs === null ? "" : ", C bombs"}.\nEscape pauses. On a gamepad, press Start.`;
  write("#prompt-title", `${start} to ${state === "paused" ? "go on" : "play"}`);
  write("#prompt-help", isTouch ? "" : keys);
}
