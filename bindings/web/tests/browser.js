// Chromium, and a server for the built files and the exports in the folder EXPORTS.

import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../../dist/web", import.meta.url));
export const EXPORTS = process.env.EXPORTS ?? ".";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

export async function start() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const body = await readFile(join(path.endsWith(".ron") ? EXPORTS : DIST, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const stop = async () => {
    await browser.close();
    server.close();
  };
  return { browser, origin: `http://127.0.0.1:${server.address().port}`, stop };
}
