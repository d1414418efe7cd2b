// Bundles the pages under hashed names, for a server (dist/) and for the static site (dist-site/).
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";
import subsetFont from "subset-font";
import { buildNotices } from "./notices.mjs";

const sitePages = {
  playground: "src/pages/playground/main.tsx",
  gradients: "src/pages/gradients/main.tsx",
  approximation: "src/pages/approximation/main.tsx",
  lessons: "src/pages/lessons/main.tsx",
};
const serverPages = {
  ...sitePages,
  class: "src/pages/class/main.tsx",
  docs: "src/pages/docs/main.tsx",
  missing: "src/pages/not-found/main.ts",
};

// Subsetting the font to Latin characters and the weights in use halves its size.
const FONT = "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
const getCharacterRange = (first, last) =>
  String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, n) => first + n));
const characters = `${getCharacterRange(0x20, 0x7e)}${getCharacterRange(0xe0, 0xff)}\u00a0±²³·×½¼–—‘’“”…›−`;
const options = {
  targetFormat: "woff2",
  variationAxes: { wght: { min: 400, max: 620 } },
  keepFeatures: ["kern", "tnum"],
};
await mkdir("generated", { recursive: true });
await writeFile(
  "generated/inter.woff2",
  await subsetFont(await readFile(FONT), characters, options),
);

const COMMON_OPTIONS = {
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  metafile: true,
};
const toUrl = (path) => `static/${basename(path)}`;
const LOADERS = {
  ".ftl": "text",
  ".svg": "file",
  ".woff2": "file",
  ".woff": "empty",
  ".ttf": "empty",
};

/** A style sheet of its own, because esbuild merges a lazy module's styles into the page's. */
async function buildKatexStyles(outdir) {
  const entryPoints = { katex: "node_modules/katex/dist/katex.css" };
  const { metafile } = await build({ ...COMMON_OPTIONS, entryPoints, outdir, loader: LOADERS });
  return toUrl(Object.keys(metafile.outputs).find((path) => path.endsWith(".css")));
}

/**
 * esbuild makes a chunk for each set of lazy modules that share code, which would split the first
 * load into dozens of files. If each lazy module also imports the entry point, they form one chunk.
 */
const createSingleChunkPlugin = (entryPoint) => ({
  name: "single-first-chunk",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { namespace: "lazy", path: relative(".", resolve(resolveDir, path)) }
        : null,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${entryPoint}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
});

/** Style sheets are written in px, and served in rem, so that the root's font size scales a page. */
const remPlugin = {
  name: "px-to-rem",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]static[\\/]src[\\/].*\.css$/ }, async ({ path, with: attributes }) => ({
      contents: (await readFile(path, "utf8")).replace(/@media[^{]*|([\d.]+)px/g, (text, length) =>
        length ? `${length / 16}rem` : text,
      ),
      loader: attributes.type === "text" ? "text" : "css",
    }));
  },
};

/** The playground is bundled apart from the other pages, so that its first load is smallest. */
async function buildPages({ playground, ...otherPages }, outdir, isSite) {
  const define = {
    IS_SITE: String(isSite),
    KATEX_STYLES_URL: JSON.stringify(await buildKatexStyles(outdir)),
  };
  const results = await Promise.all([
    bundlePages({ playground }, outdir, isSite, define, [createSingleChunkPlugin(playground)]),
    bundlePages(otherPages, outdir, isSite, define, []),
  ]);
  return {
    manifest: Object.assign({}, ...results.map(({ manifest }) => manifest)),
    inputs: [...new Set(results.flatMap(({ inputs }) => inputs))],
  };
}

/** Returns the manifest for the templates, and the paths of the bundled sources. */
async function bundlePages(pages, outdir, isSite, define, plugins) {
  const { metafile } = await build({
    ...COMMON_OPTIONS,
    entryPoints: pages,
    outdir,
    plugins: [remPlugin, ...plugins],
    splitting: true,
    loader: LOADERS,
    define,
    ...(isSite && { conditions: ["site", "module"] }),
  });
  const outputs = Object.entries(metafile.outputs);
  const icon = toUrl(outputs.find(([path]) => path.startsWith(`${outdir}/logo-`))[0]);
  const manifest = {};
  for (const [page, source] of Object.entries(pages)) {
    const [script, { cssBundle, imports }] = outputs.find(
      ([, output]) => output.entryPoint === source,
    );
    const chunks = imports
      .filter(({ kind }) => kind === "import-statement")
      .map(({ path }) => toUrl(path));
    manifest[page] = { script: toUrl(script), style: toUrl(cssBundle), icon, chunks };
  }
  return { manifest, inputs: [...Object.keys(metafile.inputs), FONT] };
}

async function buildForServer() {
  const { manifest, inputs } = await buildPages(serverPages, "dist", false);
  await writeFile("dist/manifest.json", JSON.stringify(manifest));
  await writeFile("dist/notices.txt", await buildNotices(inputs));
}

/** `glassnet build-site` copies dist-site/static, and processes the files beside it. */
async function buildForSite() {
  const { manifest, inputs } = await buildPages(sitePages, "dist-site/static", true);
  const worker = await build({
    ...COMMON_OPTIONS,
    entryPoints: { worker: "src/workers/python/main.ts" },
    outdir: "dist-site/static",
    external: ["node:*", "ws"], // Pyodide imports these only under Node.js.
  });
  const serviceWorker = await build({
    ...COMMON_OPTIONS,
    entryPoints: ["src/workers/serviceWorker.ts"],
    entryNames: "service-worker",
    outdir: "dist-site",
    format: "iife",
  });
  manifest.worker = toUrl(Object.keys(worker.metafile.outputs)[0]);
  inputs.push(...Object.keys({ ...worker.metafile.inputs, ...serviceWorker.metafile.inputs }));
  await writeFile("dist-site/manifest.json", JSON.stringify(manifest));
  await writeFile("dist-site/static/notices.txt", await buildNotices(inputs));
  for (const name of ["pyodide.asm.wasm", "python_stdlib.zip"])
    await copyFile(`node_modules/pyodide/${name}`, `dist-site/${name}`);
}

for (const directory of ["dist", "dist-site"])
  await rm(directory, { recursive: true, force: true });
await Promise.all([buildForServer(), buildForSite()]);
