import { Fields, Resource, ask, askIfFound, bytesAt, handleOf, linesOf } from "./native.js";
import { type Rect, writeRect } from "./records.js";
import type { World } from "./world.js";

const SUBJECTS = ["scenery", "actors", "bullets"] as const;
/** What a batch shows. */
export type Subject = (typeof SUBJECTS)[number];

/** An instance is ten floats and four bytes: its corner, across, down, part and tint. */
export const INSTANCE_BYTES = 44;

/** A run of instances that can be drawn in one call. */
export interface Batch {
  texture: number;
  subject: Subject;
  first: number;
  count: number;
}

/** The quads of one frame, from back to front. */
export interface Frame {
  /** A view of the engine's memory. Use it before you next update, step or load anything. */
  instances: Uint8Array<ArrayBuffer>;
  batches: Batch[];
}

/** An image that batches draw from. */
export interface Texture {
  /** Its premultiplied pixels, row by row from the top. It is a view too. */
  rgba: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  /** Whether to sample it with a linear filter, rather than take the nearest pixel. */
  isSmooth: boolean;
}

/** What the editor shows of a world, as textured quads, for a renderer of your own. */
export class DrawList extends Resource {
  constructor() {
    super(ask("cf_draw_list_new").u32(), "cf_draw_list_free");
  }

  /** Describes an area of a world. The zoom is how many pixels of the screen one of the map will cover. */
  update(world: World, area: Rect = world.camera(), zoom = 1, blend = 1): Frame {
    const frame = ask(
      "cf_draw_list_update",
      this.handle,
      handleOf(world, "World"),
      writeRect(area),
      zoom,
      blend,
    );
    const firstInstance = frame.u32();
    const fields = new Fields(frame.u32());
    const instances = bytesAt(firstInstance, frame.u32() * INSTANCE_BYTES);
    const batches = Array.from({ length: frame.u32() }, () => ({
      texture: fields.u32(),
      subject: SUBJECTS[fields.u32()] as Subject,
      first: fields.u32(),
      count: fields.u32(),
    }));
    return { instances, batches };
  }

  /** A texture's pixels never change, so upload them once. Once this is null, no batch will have the id again. */
  texture(id: number): Texture | null {
    const fields = askIfFound("cf_draw_list_texture", this.handle, id);
    if (!fields) return null;
    const address = fields.u32();
    const width = fields.u32();
    const height = fields.u32();
    return { rgba: bytesAt(address, 4 * width * height), width, height, isSmooth: fields.flag() };
  }

  /** The images that could not be read. */
  problems(): string[] {
    return linesOf(ask("cf_draw_list_problems", this.handle).text());
  }
}
