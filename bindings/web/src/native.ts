// The WebAssembly module, which is the C library, and the passing of values to and from it.

/** The kind of a failure. */
export type Status = (typeof STATUSES)[number];
const STATUSES = [
  "Ok",
  "BadArgument",
  "BadHandle",
  "ShortBuffer",
  "NotFound",
  "Io",
  "BadFile",
  "TooNew",
  "Changed",
  "Panic",
] as const;

/** A call that did not work. Its message names the place and the cause. */
export class CurtainfireError extends Error {
  override name = "CurtainfireError";
  constructor(
    readonly status: Status,
    message: string,
  ) {
    super(message);
  }
}

/** An id or a seed is a bigint, and bytes are copied in for the call. */
type Argument = number | bigint | Uint8Array;

/** The largest struct that is passed or returned. */
const STRUCT_BYTES = 64;

let exports: WebAssembly.Exports | undefined;
let structAddress = 0;
let list = { address: 0, bytes: 0 };

/**
 * Loads the engine. Await this once, before anything else. By default it reads `curtainfire.wasm` from beside
 * this module, in a browser or in Node.
 */
export async function init(
  source: URL | string | BufferSource = new URL("./curtainfire.wasm", import.meta.url),
): Promise<void> {
  if (exports) return;
  const bytes = source instanceof URL || typeof source === "string" ? await read(source) : source;
  const { instance } = await WebAssembly.instantiate(bytes);
  // Another call may have finished while this one waited.
  if (exports) return;
  exports = instance.exports;
  structAddress = allocate(STRUCT_BYTES);
}

/** @internal Fetches a file. In Node, what is no web address is read from the disk. */
export async function read(url: URL | string): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const failure = (cause: string): never => {
    throw new CurtainfireError("Io", `${url}: ${cause}`);
  };
  if (files && !/^(https?|data|blob):/.test(String(url))) {
    return files.readFile(url).catch((error: Error) => failure(error.message));
  }
  const response = await fetch(url).catch(() =>
    failure(
      "it could not be fetched. It must be on this page's server, or on one that allows other sites to read it",
    ),
  );
  if (!response.ok) failure(`the server answered ${response.status}`);
  // Some servers answer a wrong address with their front page.
  if (response.headers.get("content-type")?.startsWith("text/html"))
    failure("the server answered with a web page");
  return response.arrayBuffer();
}

/** @internal Plain JavaScript can pass anything, and WebAssembly would make a number of it. */
export function expected(what: string, value: unknown): CurtainfireError {
  const given =
    value instanceof Promise
      ? "a Promise, which needs an await"
      : (JSON.stringify(value) ?? String(value)).slice(0, 60);
  return new CurtainfireError("BadArgument", `expected ${what}, and got ${given}`);
}

function checkedNumber(value: number): number {
  if (typeof value !== "number") throw expected("a number", value);
  return value;
}

/** @internal */
export function checkedVec2(value: Vec2): Vec2 {
  if (!Array.isArray(value) || value.length !== 2) throw expected("[x, y]", value);
  return value;
}

/** @internal */
export function checkedBytes(value: Uint8Array | ArrayBuffer): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!(value instanceof Uint8Array)) throw expected("a Uint8Array or an ArrayBuffer", value);
  return value;
}

/** @internal */
export function cText(text: string): Uint8Array {
  if (typeof text !== "string") throw expected("a name", text);
  return new TextEncoder().encode(`${text}\0`);
}

/** @internal */
export function cId(id: number): bigint {
  if (!Number.isInteger(id)) throw expected("an id", id);
  return BigInt(id);
}

function exported(name: string): WebAssembly.ExportValue | undefined {
  if (!exports) throw new CurtainfireError("BadHandle", "Curtainfire is not loaded: await init() first");
  return exports[name];
}

function invoke(name: string, ...values: (number | bigint)[]): number {
  try {
    return (exported(name) as (...values: (number | bigint)[]) => number)(...values) >>> 0;
  } catch (error) {
    // WebAssembly cannot catch a panic, so one arrives as a trap.
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new CurtainfireError(
      "Panic",
      `Curtainfire has a fault, or has run out of memory: ${error.message}`,
    );
  }
}

function allocate(bytes: number): number {
  return invoke("cf_allocate", bytes);
}

/** The module's memory. Any call may replace it, so no view of it is kept. */
function memory(): ArrayBuffer {
  return (exported("memory") as WebAssembly.Memory).buffer;
}

/** @internal */
export function bytesAt(address: number, length?: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(memory(), address, length);
}

/** @internal */
export function textAt(address: number): string {
  const length = bytesAt(address).indexOf(0);
  return length === 0 ? "" : new TextDecoder().decode(bytesAt(address, length));
}

/** @internal */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.split("\n");
}

/** A point or a vector, as x and y. */
export type Vec2 = [number, number];

/** @internal Reads the fields of a C struct, or of an array of them, in order. */
export class Fields {
  readonly #view = new DataView(memory());
  constructor(public address: number) {}

  u32(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  /** Reads a count that is -1 where there is none. */
  count(): number | null {
    const count = this.#view.getInt32(this.#take(4), true);
    return count < 0 ? null : count;
  }

  flag(): boolean {
    return this.u32() !== 0;
  }

  u64(): bigint {
    return this.#view.getBigUint64(this.#take(8), true);
  }

  f32(): number {
    return this.#view.getFloat32(this.#take(4), true);
  }

  vec2(): Vec2 {
    return [this.f32(), this.f32()];
  }

  text(): string {
    return textAt(this.u32());
  }

  #take(bytes: number): number {
    this.address += bytes;
    return this.address - bytes;
  }
}

/** @internal Lays out a C struct whose fields are all of four bytes. Those at `integers` are not floats. */
export function struct(values: number[], integers: number[] = []): Uint8Array {
  const floats = Float32Array.from(values, checkedNumber);
  const words = new Uint32Array(floats.buffer);
  for (const index of integers) {
    words[index] = values[index] ?? 0;
  }
  return new Uint8Array(floats.buffer);
}

function statusOf(name: string, values: Argument[]): Status {
  const copies: [number, number][] = [];
  try {
    const numbers = values.map((value) => {
      if (!(value instanceof Uint8Array)) return typeof value === "bigint" ? value : checkedNumber(value);
      const address = allocate(value.length);
      copies.push([address, value.length]);
      bytesAt(address).set(value);
      return address;
    });
    return STATUSES[invoke(name, ...numbers)] ?? "Panic";
  } finally {
    for (const [address, length] of copies) {
      invoke("cf_deallocate", address, length);
    }
  }
}

function check(status: Status): void {
  if (status !== "Ok") throw new CurtainfireError(status, textAt(invoke("cf_last_error")));
}

/** @internal Calls a function of the C library, and throws if that fails. */
export function call(name: string, ...values: Argument[]): void {
  check(statusOf(name, values));
}

/** @internal The same, but returns false if an id is not found. */
export function callIfFound(name: string, ...values: Argument[]): boolean {
  const status = statusOf(name, values);
  if (status !== "NotFound") check(status);
  return status === "Ok";
}

/** @internal Calls a function whose last argument is for its result. */
export function ask(name: string, ...values: Argument[]): Fields {
  call(name, ...values, structAddress);
  return new Fields(structAddress);
}

/** @internal The same, but returns null if that is not found. */
export function askIfFound(name: string, ...values: Argument[]): Fields | null {
  return callIfFound(name, ...values, structAddress) ? new Fields(structAddress) : null;
}

/** @internal Has a function fill a buffer with items of this size, which last until the next such call. */
export function fill(name: string, handle: number, itemBytes: number): { address: number; count: number } {
  const status = statusOf(name, [handle, list.address, Math.floor(list.bytes / itemBytes), structAddress]);
  const count = new Fields(structAddress).u32();
  if (status !== "ShortBuffer") {
    check(status);
    return { address: list.address, count };
  }
  if (list.bytes > 0) invoke("cf_deallocate", list.address, list.bytes);
  const bytes = 2 * count * itemBytes;
  list = { address: allocate(bytes), bytes };
  return fill(name, handle, itemBytes);
}

/** @internal Reads all the items that a function fills a buffer with. */
export function listOf<T>(name: string, handle: number, itemBytes: number, read: (fields: Fields) => T): T[] {
  const { address, count } = fill(name, handle, itemBytes);
  const fields = new Fields(address);
  return Array.from({ length: count }, (_, index) => {
    fields.address = address + index * itemBytes;
    return read(fields);
  });
}

const unreachable = new FinalizationRegistry<[string, number]>(([free, handle]) => invoke(free, handle));

/** Something that the engine holds until it is freed, or until the garbage collector gets to it. */
export class Resource {
  /** @internal */
  readonly handle: number;
  readonly #free: string;

  /** @internal */
  constructor(handle: number, free: string) {
    this.handle = handle;
    this.#free = free;
    unreachable.register(this, [free, handle], this);
  }

  /** Gives its memory back at once. Using it afterwards throws. */
  free(): void {
    unreachable.unregister(this);
    invoke(this.#free, this.handle);
  }
}

/** @internal */
export function handleOf(resource: Resource, kind: string): number {
  if (!(resource instanceof Resource)) throw expected(`a ${kind}`, resource);
  return resource.handle;
}
