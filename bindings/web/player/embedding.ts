// The files that the page holds within itself, as gzip in base64.

import { element } from "./page.js";

/** The page before any script has changed it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

/** An export, and what it is called. */
export interface LevelFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

async function unpack(holder: HTMLElement): Promise<Uint8Array<ArrayBuffer>> {
  const packed = Uint8Array.from(atob(holder.textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function pack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
}

export function embeddedEngine(): Promise<Uint8Array<ArrayBuffer>> {
  return unpack(element("#engine"));
}

/** The level that this page was saved with, if any. */
export async function embeddedLevel(): Promise<LevelFile | null> {
  const holder = element("#level");
  const name = holder.dataset.name;
  return name === undefined ? null : { name, bytes: await unpack(holder) };
}

/** Downloads a copy of this page that holds a level, at the difficulty that is chosen. */
export async function saveWithLevel({ name, bytes }: LevelFile): Promise<void> {
  const page = pristine.cloneNode(true) as HTMLElement;
  const holder = page.querySelector("#level") as HTMLElement;
  holder.dataset.name = name;
  holder.textContent = await pack(bytes);
  const { value } = element<HTMLSelectElement>("#difficulty");
  for (const option of page.querySelectorAll("option")) {
    option.defaultSelected = option.value === value;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" }));
  link.download = `${name}.html`;
  link.click();
  URL.revokeObjectURL(link.href);
}
