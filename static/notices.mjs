// Collects the licence of every bundled package, for distribution with the bundles.
import { readdir, readFile } from "node:fs/promises";

const PACKAGE = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

export async function buildNotices(paths) {
  const directories = new Set(paths.flatMap((path) => path.match(PACKAGE)?.[0] ?? []));
  const texts = await Promise.all([...directories].sort().map(readNotice));
  return texts.join(`\n\n${"=".repeat(80)}\n\n`);
}

async function readNotice(directory) {
  const { name, version, license } = JSON.parse(
    await readFile(`${directory}/package.json`, "utf8"),
  );
  const files = (await readdir(directory)).filter((file) =>
    /^(licen[cs]e|notice)|^swagger-ui(-es)?-bundle\.js\.LICENSE/i.test(file),
  );
  const texts = await Promise.all(files.map((file) => readFile(`${directory}/${file}`, "utf8")));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
