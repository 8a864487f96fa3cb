// Curtainfire plays exported levels and bullet patterns. Lengths are pixels, y points down, and a heading of
// 90 degrees is down.

export { Clock } from "./clock.js";
export { type Batch, DrawList, type Frame, INSTANCE_BYTES, type Subject, type Texture } from "./draw-list.js";
export { Level } from "./level.js";
export { CurtainfireError, type Status, type Vec2, init } from "./native.js";
export type {
  Actor,
  Boss,
  Bullet,
  Button,
  EventKind,
  Guest,
  Input,
  Rect,
  Shape,
  Standing,
  Team,
  WorldEvent,
} from "./records.js";
export { type DrawOptions, Renderer } from "./renderer.js";
export { type Options, PLAYER, World } from "./world.js";
