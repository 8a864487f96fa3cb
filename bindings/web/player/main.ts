// The player page: the ways in which a level gets to it, and its buttons.

import { Level, init } from "../src/index.js";
import { read } from "../src/native.js";
import { type LevelFile, embeddedEngine, embeddedLevel, saveWithLevel } from "./embedding.js";
import { element, write } from "./page.js";
import { Player } from "./player.js";

/** A link may skip ten minutes. More would only hang the page. */
const MAX_SKIPPED_FRAMES = 36_000;

function showError(error: unknown): void {
  write("#error", error instanceof Error ? error.message : String(error));
}

async function fetchLevel(address: string): Promise<LevelFile> {
  const bytes = new Uint8Array(await read(address));
  return {
    name: decodeURIComponent(new URL(address, location.href).pathname.split("/").at(-1) ?? ""),
    bytes,
  };
}

async function readLevel(file: File): Promise<LevelFile> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function connectButtons(player: Player): void {
  element("#pause").addEventListener("click", () => player.toggle());
  element("#prompt").addEventListener("click", () => player.toggle());
  element("#restart").addEventListener("click", () => player.restart());
  element("#difficulty").addEventListener("change", () => player.restart());
  element("#open").addEventListener("click", () => element("#file").click());
  // A control that kept the focus would take the game's keys.
  const release = (): void => (document.activeElement as HTMLElement | null)?.blur();
  element("#difficulty").addEventListener("change", release);
  for (const button of document.querySelectorAll("header button, #prompt")) {
    button.addEventListener("click", release);
  }
  addEventListener("keydown", (event) => {
    if (event.code === "Escape") player.pause();
    if (event.code === "Enter" && event.target === document.body && !event.repeat) player.toggle();
  });
  addEventListener("blur", () => player.pause());
}

async function main(): Promise<void> {
  await init(await embeddedEngine());
  const player = new Player();
  let shown: LevelFile | null = null;
  // A file that fails leaves the last level as it is.
  const open = (file: LevelFile, skippedFrames = 0): void => {
    write("#error", player.open(Level.fromBytes(file.bytes, file.name), skippedFrames).join("\n"));
    shown = { ...file, name: file.name.replace(/\.ron$/i, "") };
    document.title = shown.name;
    write("#title", shown.name);
    element("#url").blur();
  };
  const openFirst = (files: FileList | null | undefined): void => {
    if (files?.[0]) readLevel(files[0]).then(open).catch(showError);
  };

  connectButtons(player);
  element("#share").addEventListener("click", () => shown && saveWithLevel(shown).catch(showError));
  const chooser = element<HTMLInputElement>("#file");
  chooser.addEventListener("change", () => {
    openFirst(chooser.files);
    // So that the same file can be chosen again once it has been edited.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFirst(event.dataTransfer?.files);
  });
  element("#address").addEventListener("submit", (event) => {
    event.preventDefault();
    fetchLevel(element<HTMLInputElement>("#url").value).then(open).catch(showError);
  });

  const onFrame = (nowMs: number): void => {
    requestAnimationFrame(onFrame);
    try {
      player.update(nowMs);
    } catch (error) {
      showError(error);
    }
  };
  requestAnimationFrame(onFrame);
  document.body.dataset.loaded = "";

  const query = new URLSearchParams(location.search);
  const address = query.get("level");
  const first = address ? await fetchLevel(address) : await embeddedLevel();
  if (first) open(first, Math.min(Number(query.get("frame")), MAX_SKIPPED_FRAMES));
}

main().catch(showError);
