// The records that a world takes and gives. Each is read or written in the order of its struct in curtainfire.h.

import {
  CurtainfireError,
  type Fields,
  type Vec2,
  checkedVec2,
  expected,
  linesOf,
  struct,
} from "./native.js";

const BUTTONS = ["left", "right", "up", "down", "jump", "fire", "focus", "bomb", "dash"] as const;
const TEAMS = ["enemy", "player"] as const;
const SHAPES = [
  "Orb",
  "Ring",
  "Rice",
  "Needle",
  "Star",
  "Diamond",
  "Arrow",
  "Petal",
  "Card",
  "Knife",
  "Bubble",
  "Butterfly",
  "Heart",
  "Crescent",
  "Cross",
] as const;
const EVENT_KINDS = [
  "Fired",
  "Cue",
  "PlayerHit",
  "Died",
  "GuestHit",
  "Grazed",
  "EnemyHit",
  "PhaseChanged",
  "Collected",
  "RegionEntered",
  "Finished",
  "EnemyDestroyed",
  "Bombed",
  "BonusWon",
  "Lost",
  "RoomEntered",
  "WallHit",
  "EnemyEntered",
  "EnemyLeft",
  "PatternsEnded",
] as const;
const NO_ID = 2n ** 63n - 1n;

export type Button = (typeof BUTTONS)[number];
/** Whose side a guest or a bullet is on. Bullets hit the other side. */
export type Team = (typeof TEAMS)[number];
export type Shape = (typeof SHAPES)[number];
export type EventKind = (typeof EVENT_KINDS)[number];

/** What the player does during one frame: the buttons that are held, such as `{ left: true, fire: true }`. */
export interface Input extends Partial<Record<Button, boolean>> {
  /** Unless it is 0, it steers in place of the directions. Each axis runs from -1 to 1. */
  stick?: Vec2;
  /** Puts the player here rather than steer them, as for a mouse. */
  position?: Vec2;
}

/** An area of the map. */
export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Something of the game's own that fires patterns, is aimed at, or is hit. Without a shape it is only a muzzle. */
export interface Guest {
  team: Team;
  position: Vec2;
  /** The radius of its circle, or of its capsule. */
  hitRadius?: number;
  /** The size of an upright box that takes the circle's place. */
  hitBox?: Vec2;
  /** Draws the circle out into a capsule, from this offset to its opposite. */
  capsuleEnd?: Vec2;
  grazeRadius?: number;
  /** How far its patterns are turned, clockwise and in degrees. */
  turn?: number;
  /** The factor on every length and speed in its patterns. */
  scale?: number;
  isMirrored?: boolean;
}

/** Something that happened during a step. What does not apply to its kind is null, 0 or empty. */
export interface WorldEvent {
  kind: EventKind;
  /** Whom or what it is about. */
  id: number | null;
  /** The bullet, or what else hurt the player. */
  by: number | null;
  /** Whose pattern that bullet came from. */
  shooter: number | null;
  amount: number;
  position: Vec2;
  normal: Vec2;
  /** For a bullet, the name of its emitter. */
  name: string;
  tags: string[];
  damage: number;
}

/** A live bullet. */
export interface Bullet {
  id: number;
  position: Vec2;
  velocity: Vec2;
  heading: number;
  hitRadius: number;
  size: number;
  shape: Shape;
  team: Team;
  /** As 0xRRGGBB. */
  colour: number;
}

/** The player, an enemy, a body or a guest. */
export interface Actor {
  id: number;
  position: Vec2;
  velocity: Vec2;
  hitRadius: number;
  /** For an enemy that can be hurt, the share that is left of its phase's hit points. */
  health: number | null;
}

/** How a run stands. What the level's rules do not count is null. */
export interface Standing {
  score: number;
  frame: number;
  bulletCount: number;
  power: number;
  lives: number | null;
  bombs: number | null;
  hitPoints: number | null;
  fullHitPoints: number | null;
  isFinished: boolean;
  isLost: boolean;
  /** Whether the player is a hero who runs and jumps, rather than a ship. */
  isPlatformer: boolean;
}

/** How the fight with a boss stands. */
export interface Boss {
  id: number;
  phasesDone: number;
  phaseCount: number;
  /** The share that is left of the phase's hit points, unless nothing hurts it. */
  health: number | null;
  framesLeft: number | null;
  bonus: number;
  isShielded: boolean;
  name: string;
  phaseName: string;
}

/** @internal */
export const EVENT_BYTES = 64;
/** @internal */
export const BULLET_BYTES = 48;
/** @internal */
export const ACTOR_BYTES = 32;

/** @internal */
export function numberOfTeam(team: Team): number {
  if (!TEAMS.includes(team))
    throw new CurtainfireError("BadArgument", `a team is "enemy" or "player", not "${team}"`);
  return TEAMS.indexOf(team);
}

/** @internal */
export function writeInput(input: Input): Uint8Array {
  const buttons = BUTTONS.reduce((mask, button, bit) => (input[button] ? mask | (1 << bit) : mask), 0);
  return struct(
    [
      buttons,
      ...checkedVec2(input.stick ?? [0, 0]),
      input.position ? 1 : 0,
      ...checkedVec2(input.position ?? [0, 0]),
    ],
    [0, 3],
  );
}

/** @internal */
export function writeRect(rect: Rect): Uint8Array {
  const sides = [rect.left, rect.top, rect.width, rect.height];
  if (!sides.every(Number.isFinite)) throw expected("{ left, top, width, height }", rect);
  return struct(sides);
}

/** @internal */
export function writeGuest(guest: Guest): Uint8Array {
  const { hitRadius = 0, hitBox = [0, 0], capsuleEnd = [0, 0], grazeRadius = 0, turn = 0, scale = 1 } = guest;
  const shape = [hitRadius, ...checkedVec2(hitBox), ...checkedVec2(capsuleEnd), grazeRadius];
  return struct(
    [
      numberOfTeam(guest.team),
      ...checkedVec2(guest.position),
      ...shape,
      turn,
      scale,
      guest.isMirrored ? 1 : 0,
    ],
    [0, 11],
  );
}

function readId(fields: Fields): number | null {
  const id = fields.u64();
  return id === NO_ID ? null : Number(id);
}

function readShare(fields: Fields): number | null {
  const share = fields.f32();
  return share === -1 ? null : share;
}

function readColour(fields: Fields): number {
  const abgr = fields.u32();
  return ((abgr & 0xff) << 16) | (abgr & 0xff00) | ((abgr >> 16) & 0xff);
}

/** @internal */
export function readRect(fields: Fields): Rect {
  return { left: fields.f32(), top: fields.f32(), width: fields.f32(), height: fields.f32() };
}

/** @internal */
export function readEvent(fields: Fields): WorldEvent {
  return {
    id: readId(fields),
    by: readId(fields),
    shooter: readId(fields),
    kind: EVENT_KINDS[fields.u32()] as EventKind,
    amount: fields.u32(),
    position: fields.vec2(),
    normal: fields.vec2(),
    name: fields.text(),
    tags: linesOf(fields.text()),
    damage: fields.f32(),
  };
}

/** @internal */
export function readBullet(fields: Fields): Bullet {
  return {
    id: Number(fields.u64()),
    position: fields.vec2(),
    velocity: fields.vec2(),
    heading: fields.f32(),
    hitRadius: fields.f32(),
    size: fields.f32(),
    shape: SHAPES[fields.u32()] as Shape,
    team: TEAMS[fields.u32()] as Team,
    colour: readColour(fields),
  };
}

/** @internal */
export function readActor(fields: Fields): Actor {
  return {
    id: Number(fields.u64()),
    position: fields.vec2(),
    velocity: fields.vec2(),
    hitRadius: fields.f32(),
    health: readShare(fields),
  };
}

/** @internal */
export function readStanding(fields: Fields): Standing {
  return {
    score: Number(fields.u64()),
    frame: fields.u32(),
    bulletCount: fields.u32(),
    power: fields.u32(),
    lives: fields.count(),
    bombs: fields.count(),
    hitPoints: fields.count(),
    fullHitPoints: fields.count(),
    isFinished: fields.flag(),
    isLost: fields.flag(),
    isPlatformer: fields.flag(),
  };
}

/** @internal */
export function readBoss(fields: Fields): Boss {
  return {
    id: Number(fields.u64()),
    phasesDone: fields.u32(),
    phaseCount: fields.u32(),
    health: readShare(fields),
    framesLeft: fields.count(),
    bonus: fields.u32(),
    isShielded: fields.flag(),
    name: fields.text(),
    phaseName: fields.text(),
  };
}
