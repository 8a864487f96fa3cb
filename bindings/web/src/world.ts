import type { Level } from "./level.js";
import {
  Resource,
  type Vec2,
  ask,
  askIfFound,
  bytesAt,
  call,
  cId,
  cText,
  checkedBytes,
  checkedVec2,
  handleOf,
  callIfFound,
  fill,
  linesOf,
  listOf,
} from "./native.js";
import * as records from "./records.js";
import type { Actor, Boss, Bullet, Guest, Input, Rect, Standing, Team, WorldEvent } from "./records.js";

/** How a level is played. */
export interface Options {
  /** Chooses the random numbers. The default is 1. */
  seed?: number | bigint;
  /** The difficulty: 0.25 is Easy, 0.5 Normal and the default, 0.75 Hard and 1 Lunatic. */
  rank?: number;
  maxBullets?: number;
}

/** The id of the level's own player. */
export const PLAYER = 0;

/** A level being played. A method that returns a boolean says whether its id was found. */
export class World extends Resource {
  /** Frame 0 of a level. */
  constructor(level: Level, options?: Options);
  /** @internal */
  constructor(handle: number);
  constructor(source: Level | number, { seed = 1, rank = 0.5, maxBullets = 2_000_000 }: Options = {}) {
    const start = (level: Level) =>
      ask("cf_world_with_options", handleOf(level, "Level"), BigInt(seed), rank, maxBullets).u32();
    super(typeof source === "number" ? source : start(source), "cf_world_free");
  }

  /** The world that `toBytes` saved, in the same level. */
  static fromBytes(level: Level, file: Uint8Array | ArrayBuffer): World {
    const bytes = checkedBytes(file);
    return new World(ask("cf_world_from_bytes", handleOf(level, "Level"), bytes, bytes.length).u32());
  }

  /** The whole state, for a save game or a player who joins late. It is the same on every platform. */
  toBytes(): Uint8Array<ArrayBuffer> {
    const { address, count } = fill("cf_world_to_bytes", this.handle, 1);
    return bytesAt(address, count).slice();
  }

  /** A snapshot, to rewind or roll back to. Free it when you are done. */
  clone(): World {
    return new World(ask("cf_world_clone", this.handle).u32());
  }

  /** Plays one frame. Call it 60 times a second. */
  step(input: Input = {}): void {
    call("cf_world_step", this.handle, records.writeInput(input));
  }

  /** What happened during the last step, in the order that it did. */
  events(): WorldEvent[] {
    return listOf("cf_world_events", this.handle, records.EVENT_BYTES, records.readEvent);
  }

  /** All live bullets, in no promised order. To draw them, a `DrawList` is far quicker. */
  bullets(): Bullet[] {
    return listOf("cf_world_bullets", this.handle, records.BULLET_BYTES, records.readBullet);
  }

  /** The level's live enemies and their parts. */
  enemies(): Actor[] {
    return listOf("cf_world_enemies", this.handle, records.ACTOR_BYTES, records.readActor);
  }

  /** The player, an enemy, a body or a guest, unless it is gone. */
  actor(id: number): Actor | null {
    const fields = askIfFound("cf_world_actor", this.handle, cId(id));
    return fields && records.readActor(fields);
  }

  standing(): Standing {
    return records.readStanding(ask("cf_world_standing", this.handle));
  }

  /** The fight with a boss, while there is one. */
  boss(): Boss | null {
    const fields = askIfFound("cf_world_boss", this.handle);
    return fields && records.readBoss(fields);
  }

  /** The part of the map that is on the screen, between the last step at 0 and this one at 1. */
  camera(blend = 1): Rect {
    return records.readRect(ask("cf_world_camera", this.handle, blend));
  }

  /** A fingerprint of the state, as `curtainfire sim` prints it. */
  stateHash(): string {
    return ask("cf_world_state_hash", this.handle).u64().toString(16).padStart(16, "0");
  }

  /** What has gone wrong in the patterns so far. */
  problems(): string[] {
    return linesOf(ask("cf_world_problems", this.handle).text());
  }

  flag(name: string): boolean {
    return ask("cf_world_flag", this.handle, cText(name)).flag();
  }

  setFlag(name: string, isOn: boolean): void {
    call("cf_world_set_flag", this.handle, cText(name), Number(isOn));
  }

  /** Sets every pattern's parameter of this name. */
  setParameter(name: string, value: number): void {
    call("cf_world_set_parameter", this.handle, cText(name), value);
  }

  setRank(rank: number): void {
    call("cf_world_set_rank", this.handle, rank);
  }

  setPower(power: number): void {
    call("cf_world_set_power", this.handle, Math.max(power, 0));
  }

  setLives(lives: number): void {
    call("cf_world_set_lives", this.handle, Math.max(lives, 0));
  }

  setBombs(bombs: number): void {
    call("cf_world_set_bombs", this.handle, Math.max(bombs, 0));
  }

  placePlayer(position: Vec2): void {
    call("cf_world_place_player", this.handle, ...checkedVec2(position));
  }

  protectPlayer(frames: number): void {
    call("cf_world_protect_player", this.handle, Math.max(frames, 0));
  }

  damageEnemy(id: number, damage: number): boolean {
    return callIfFound("cf_world_damage_enemy", this.handle, cId(id), damage);
  }

  /** Says which part of a level of bullets only is on the screen. Bullets that leave it are removed. */
  setField(field: Rect): void {
    call("cf_world_set_field", this.handle, records.writeRect(field));
  }

  /** Has enemy patterns aim at this point or, with null, at the nearest opponent. */
  setTarget(target: Vec2 | null): void {
    call("cf_world_set_target", this.handle, ...checkedVec2(target ?? [NaN, NaN]));
  }

  /** Removes a team's bullets that touch a circle, and counts them. */
  clearBullets(team: Team, centre: Vec2 = [0, 0], radius = Infinity): number {
    return ask(
      "cf_world_clear_bullets",
      this.handle,
      records.numberOfTeam(team),
      ...checkedVec2(centre),
      radius,
    ).u32();
  }

  /** Bounces a bullet off a mirror with this normal, and puts it on a team. */
  reflectBullet(id: number, normal: Vec2, team: Team): boolean {
    return callIfFound(
      "cf_world_reflect_bullet",
      this.handle,
      cId(id),
      ...checkedVec2(normal),
      records.numberOfTeam(team),
    );
  }

  /** Has each bullet with a tag run a routine of its pattern in the next step, and counts them. */
  signal(tag: string, routine: string): number {
    return ask("cf_world_signal", this.handle, cText(tag), cText(routine)).u32();
  }

  /** Adds a guest, and returns its id. */
  addGuest(guest: Guest): number {
    return Number(ask("cf_guest_add", this.handle, records.writeGuest(guest)).u64());
  }

  /** Changes all of a guest at once. It keeps its id and its patterns. */
  replaceGuest(id: number, guest: Guest): boolean {
    return callIfFound("cf_guest_replace", this.handle, cId(id), records.writeGuest(guest));
  }

  /** Has a guest travel here during the next step, meeting every bullet on the way. */
  moveGuest(id: number, position: Vec2): boolean {
    return callIfFound("cf_guest_move", this.handle, cId(id), ...checkedVec2(position));
  }

  /** Sets how far a guest's patterns are turned, as for a twin-stick gun. */
  turnGuest(id: number, degrees: number): boolean {
    return callIfFound("cf_guest_turn", this.handle, cId(id), degrees);
  }

  /** Has bullets pass through a guest for the next steps. */
  protectGuest(id: number, frames: number): boolean {
    return callIfFound("cf_guest_protect", this.handle, cId(id), Math.max(frames, 0));
  }

  setGuestParameter(id: number, name: string, value: number): void {
    call("cf_guest_set_parameter", this.handle, cId(id), cText(name), value);
  }

  /** Starts a pattern on a guest, by its Name in the editor. */
  startPattern(id: number, name: string): void {
    call("cf_guest_start_pattern", this.handle, cId(id), cText(name));
  }

  stopPatterns(id: number): boolean {
    return callIfFound("cf_guest_stop_patterns", this.handle, cId(id));
  }

  /** Removes a guest with its patterns, or a bullet. */
  remove(id: number): boolean {
    return callIfFound("cf_world_remove", this.handle, cId(id));
  }
}
