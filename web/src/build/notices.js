// Gathers the licences of the libraries that esbuild has put into some scripts.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { firstMatch } from "./first-match.js";

/** @param {string[]} path */
const read = (...path) => readFileSync(join("node_modules", ...path), "utf8").trim();

/**
 * three.js has copies of other libraries in this folder, mostly without their licences. The packages that are named
 * here are installed for their licences alone.
 */
const copiesFolder = "three/examples/jsm/libs/";
/** @type {Record<string, () => { title: string, text: string }>} */
const copiedLibraries = {
  basis: () => underApache("Basis Universal", "basis", "Binomial LLC"),
  draco: () => underApache("Draco", "draco", "The Draco Authors"),
  "ktx-parse.module.js": () => ({ title: "ktx-parse", text: licencesOf("ktx-parse") }),
  "meshopt_decoder.module.js": () => ({ title: "meshoptimizer", text: licencesOf("meshoptimizer") }),
  "zstddec.module.js": () => ({ title: "zstddec and Zstandard", text: licencesOf("zstddec") }),
};

/**
 * The notices for the metafiles of some builds. It throws if it finds no licence for a library.
 * @param {import("esbuild").Metafile[]} metafiles
 */
export function noticesOf(metafiles) {
  const paths = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .filter((input) => input.includes("node_modules/"))
    .map((input) => input.slice(input.indexOf("node_modules/") + "node_modules/".length));
  const packages = new Set(paths.map((path) => firstMatch(path, /^(.*node_modules\/)?(@[^/]+\/)?[^/]+/)));
  const copies = new Set(paths.flatMap((path) => path.split(copiesFolder)[1]?.match(/^[\w.-]+/) ?? []));

  const notices = [...[...packages].sort().map(packageNotice), ...[...copies].sort().map(copyNotice)];
  const sections = notices.map(({ title, text }) => `======== ${title}\n\n${text}\n\n`);
  return `Monorail's pages hold these libraries.\n\n${sections.join("")}`;
}

/** @param {string} folder */
function packageNotice(folder) {
  const { name, version } = JSON.parse(read(folder, "package.json"));
  return { title: `${name} ${version}`, text: licencesOf(folder) };
}

/** @param {string} name */
function copyNotice(name) {
  if (!(name in copiedLibraries)) {
    throw new Error(`${copiesFolder}${name} has no licence. Add it to copiedLibraries in src/build/notices.js`);
  }
  const { title, text } = copiedLibraries[name]();
  return { title: `${title}, as copied into three.js`, text };
}

/** @param {string} folder */
function licencesOf(folder) {
  const names = readdirSync(join("node_modules", folder)).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (names.length === 0) {
    throw new Error(`The package ${folder} has no licence file`);
  }
  return names.map((name) => read(folder, name)).join("\n\n");
}

/**
 * The copy's README only links to the licence. three.js has the licence's text for another library.
 * @param {string} title
 * @param {string} folder
 * @param {string} holder
 */
function underApache(title, folder, holder) {
  const link = firstMatch(read(copiesFolder, folder, "README.md"), /\[Apache License 2\.0\].*/);
  const terms = firstMatch(
    read("three/src/nodes/materialx/DISCLAIMER.md"),
    / +Apache License\n.*END OF TERMS AND CONDITIONS/s,
  );
  return { title, text: `Copyright ${holder}.\n${link}\n\n${terms}` };
}
