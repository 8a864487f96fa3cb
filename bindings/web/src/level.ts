import { CurtainfireError, Resource, ask, linesOf } from "./native.js";

/** A loaded export. Any number of worlds can play it. */
export class Level extends Resource {
  private constructor(handle: number) {
    super(handle, "cf_level_free");
  }

  /** Reads an export, from its bytes or its text. */
  static fromBytes(file: Uint8Array | ArrayBuffer | string): Level {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
    return new Level(ask("cf_level_from_bytes", bytes, bytes.length).u32());
  }

  /** Fetches an export. */
  static async load(url: URL | string): Promise<Level> {
    const response = await fetch(url);
    if (!response.ok) throw new CurtainfireError("Io", `${url}: the server answered ${response.status}`);
    return Level.fromBytes(await response.arrayBuffer());
  }

  /** The same patterns and walls, with no player, enemies or scrolling, for a game that adds guests. */
  bulletsOnly(): Level {
    return new Level(ask("cf_level_bullets_only", this.handle).u32());
  }

  /** This level, knowing the patterns of another too. */
  withPatternsOf(other: Level): Level {
    return new Level(ask("cf_level_with_patterns_of", this.handle, other.handle).u32());
  }

  /** The Name that each of its patterns has in the editor. */
  patternNames(): string[] {
    return this.#names(0);
  }

  parameterNames(): string[] {
    return this.#names(1);
  }

  cueNames(): string[] {
    return this.#names(2);
  }

  bulletTags(): string[] {
    return this.#names(3);
  }

  #names(kind: number): string[] {
    return linesOf(ask("cf_level_names", this.handle, kind).text());
  }
}
