// Makes the npm package and the player page, from the WebAssembly module.
//   node build.js MODULE FOLDER

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [module = "", folder = ""] = process.argv.slice(2);
const packageFolder = join(folder, "curtainfire");
rmSync(packageFolder, { recursive: true, force: true });
mkdirSync(packageFolder, { recursive: true });

const compiler = "node_modules/typescript/bin/tsc";
execFileSync(process.execPath, [compiler, "--project", "tsconfig.package.json", "--outDir", packageFolder], {
  stdio: "inherit",
});
copyFileSync(module, join(packageFolder, "curtainfire.wasm"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join("../..", licence), join(packageFolder, licence));
}
copyFileSync("README.md", join(packageFolder, "README.md"));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
for (const key of ["scripts", "devDependencies", "prettier"]) {
  delete manifest[key];
}
writeFileSync(join(packageFolder, "package.json"), JSON.stringify(manifest, null, 2));

// The page holds all that it needs, so that it works from a disk or as an attachment.
const { outputFiles } = buildSync({
  entryPoints: ["player/main.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
});
const script = outputFiles.map((file) => file.text).join("");
const engine = gzipSync(readFileSync(module), { level: 9 }).toString("base64");
const page = readFileSync("player/index.html", "utf8")
  .replace(
    '<link rel="stylesheet" href="style.css" />',
    () => `<style>${readFileSync("player/style.css", "utf8")}</style>`,
  )
  .replace('<script id="engine" type="text/plain">', (tag) => tag + engine)
  .replace('<script type="module" src="main.ts">', () => `<script type="module">${script}`);
writeFileSync(join(folder, "player.html"), page);
