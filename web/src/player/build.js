// Builds the npm package into a folder: node src/player/build.js FOLDER
// It runs on a binary's first start, with only the production dependencies, so it is JavaScript with its types in comments.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync, transformSync } from "esbuild";

/**
 * These declare all that is seen from outside: the API, the export, a saved state and a message. No word in their types is
 * shortened. package.test.ts holds the built package to the same states and messages as the sources give.
 */
const publicFiles = [
  "document/records.generated.ts",
  "player/api.ts",
  "player/due-event.ts",
  "player/export-file.ts",
  "player/gate-log.ts",
  "player/saved-ride.ts",
  "player/saved-traffic.ts",
  "player/train-log.ts",
  "ride/journey.generated.ts",
  "ride/trip.ts",
  "traffic/traffic.ts",
];
const builtIns = [Array, Error, Float64Array, JSON, Map, Math, Number, Object, Set, String, WeakMap];

/** @param {string} name */
const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
/** @param {string} name */
const read = (name) => readFileSync(pathOf(name), "utf8");

/**
 * @param {string} entry
 * @param {Pick<import("esbuild").BuildOptions, "mangleProps" | "mangleCache" | "external">} [options]
 */
function bundle(entry, options) {
  const { outputFiles, mangleCache } = buildSync({
    entryPoints: [pathOf(entry)],
    bundle: true,
    // The package holds only Monorail's own code, so a game that ships it has no further notices to carry.
    packages: "external",
    format: "esm",
    target: "es2022",
    minify: true,
    write: false,
    logLevel: "warning",
    // A field that is first defined as undefined would hold each of its numbers in a box.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    ...options,
  });
  return { code: outputFiles[0].text, properties: Object.keys(mangleCache ?? {}) };
}

/**
 * A declaration is a line that begins with `interface` or `type`, and the indented lines that follow it.
 * @param {string} source
 */
function wordsInTypes(source) {
  const declarations = source.match(/^(export )?(interface|type) .*(\n+ .*)*/gm) ?? [];
  return (
    declarations
      .join("\n")
      .replace(/\/\*.*?\*\//gs, "")
      .match(/\w+/g) ?? []
  );
}

/** Matches the core's properties that are not public, not the language's own, and never named by a string. */
function internalProperties() {
  const { code, properties } = bundle("index.ts", { mangleProps: /./, mangleCache: {} });
  const kept = new Set([
    ...publicFiles.flatMap((name) => wordsInTypes(read(`../core/${name}`))),
    ...builtIns
      .flatMap((type) => [type, "prototype" in type ? type.prototype : {}])
      .flatMap((owner) => Object.getOwnPropertyNames(owner)),
    ...(code.match(/(?<=")\w+(?=")/g) ?? []),
  ]);
  return new RegExp(`^(${properties.filter((name) => !kept.has(name)).join("|")})$`);
}

/**
 * V8 assumes that a module's top-level names may change, so it looks up and checks a function at each call. Inside a function
 * it sees that they never do, and a frame takes a tenth less time.
 * @param {string} code A module that ends by exporting `loadRide`.
 */
function wrapInFunction(code) {
  const body = code.replace(/export\{([\w$]+) as loadRide\};\s*$/, "return $1");
  return `export const loadRide = (() => {${body}})();`;
}

/**
 * A second pass picks the short names with the unused code gone. esbuild shortens `Infinity`, but not Number's names for it.
 * @param {string} code
 */
function minifyAgain(code) {
  const plain = code
    .replaceAll("Number.POSITIVE_INFINITY", "Infinity")
    .replaceAll("Number.NEGATIVE_INFINITY", "(-Infinity)");
  return transformSync(plain, { format: "esm", target: "es2022", minify: true }).code;
}

const folder = process.argv[2];
if (!folder) {
  throw new Error("Name the folder to build the package in");
}

const files = {
  "package.json": read("package.json"),
  "README.md": read("README.md"),
  "index.js": minifyAgain(wrapInFunction(bundle("index.ts", { mangleProps: internalProperties() }).code)),
  "index.d.ts": read("../core/player/api.ts"),
  "three.js": bundle("three/ride-view.ts").code,
  "three.d.ts": read("three/api.ts").replace("../../core/player/api", "./index.js"),
  "follow.js": bundle("follow/follow-layout.ts", { external: ["../index.js"] }).code.replace(
    "../index.js",
    "./index.js",
  ),
  "follow.d.ts": read("follow/api.ts").replace("../../core/player/api", "./index.js"),
};
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(join(folder, name), text);
}
