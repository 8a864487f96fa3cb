import { CurtainfireError, Resource, ask, checkedBytes, handleOf, linesOf, read } from "./native.js";

/** A loaded export. Any number of worlds can play it. */
export class Level extends Resource {
  private constructor(handle: number) {
    super(handle, "cf_level_free");
  }

  /** Reads an export, from its bytes or its text. Errors start with `name`. */
  static fromBytes(file: Uint8Array | ArrayBuffer | string, name = ""): Level {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : checkedBytes(file);
    try {
      return new Level(ask("cf_level_from_bytes", bytes, bytes.length).u32());
    } catch (error) {
      if (!(error instanceof CurtainfireError)) throw error;
      const isOtherKind = error.message.startsWith("1:1:");
      const message = isOtherKind
        ? "1:1: this is not what the editor's File > Export writes, which is a .ron file"
        : error.message;
      throw new CurtainfireError(error.status, name ? `${name}:${message}` : message);
    }
  }

  /** Fetches an export. In Node, this also takes a path. */
  static async load(url: URL | string): Promise<Level> {
    return Level.fromBytes(await read(url), String(url));
  }

  /** The same patterns and walls, with no player, enemies or scrolling, for a game that adds guests. */
  bulletsOnly(): Level {
    return new Level(ask("cf_level_bullets_only", this.handle).u32());
  }

  /** This level, knowing the patterns of another too. */
  withPatternsOf(other: Level): Level {
    return new Level(ask("cf_level_with_patterns_of", this.handle, handleOf(other, "Level")).u32());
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
