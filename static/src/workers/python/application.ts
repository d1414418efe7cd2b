/** Starts Python, restores the database, and starts the application of app/browser/host.py. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyCallable, PyProxy } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { config, downloadBundle, unpackBundle } from "./bundles";
import { DatabaseMirror, reportStorageError } from "./databaseMirror";
import { DatabaseStore } from "./databaseStore";
import { graphModule } from "./graphModule";
import { stopWorker, updateStatus } from "./status";

const STARTUP_BUNDLES = ["interpreter", "stdlib", "core", "lessons"];
const PACKAGE_DIRECTORY = "/packages";
const DATA_DIRECTORY = "/data";
const DATABASE_PATH = `${DATA_DIRECTORY}/glassnet.db`;
const PROGRESS_STEP_BYTES = 100_000;
/** Sites under different paths of one origin keep separate work. */
const STORE_NAME = `glassnet ${new URL(config.rootUrl).pathname}`;

export interface Application {
  pyodide: PyodideAPI;
  host: PyProxy;
  /** Absent if the browser's storage cannot be used. */
  mirror?: DatabaseMirror;
}

export async function startApplication(): Promise<Application> {
  const [interpreter, stdlib, core, lessons] = downloadStartupBundles();
  const [pyodide, ...archives] = await Promise.all([
    startPython(interpreter, stdlib),
    core,
    lessons,
  ]);
  unpackBundle(pyodide, archives[0], PACKAGE_DIRECTORY);
  unpackBundle(pyodide, archives[1], DATA_DIRECTORY);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // Importing creates many objects, and almost no garbage.
  const startHost: PyCallable = pyodide.pyimport("app.browser.host.start_host");
  gc.freeze();
  gc.enable();
  const script = createWorkerScript(pyodide);

  const [store, content] = await openStore();
  pyodide.FS.writeFile(DATABASE_PATH, content);
  const mirror = store && new DatabaseMirror(pyodide, DATABASE_PATH, store);
  try {
    return { pyodide, host: await startHost(DATA_DIRECTORY, script), mirror };
  } catch (error) {
    if ((error as { type?: string }).type !== "StorageError") throw error;
    updateStatus({
      storage: { name: "unreadable", cause: String(error).trim().split("\n").at(-1) ?? "" },
    });
    pyodide.FS.unlink(DATABASE_PATH);
    return { pyodide, host: await startHost(DATA_DIRECTORY, script) };
  }
}

function downloadStartupBundles(): Promise<ArrayBuffer>[] {
  const totalBytes = STARTUP_BUNDLES.reduce((total, name) => total + config.bundles[name].size, 0);
  let [loadedBytes, reportedBytes] = [0, 0];
  function reportChunk(byteCount: number): void {
    loadedBytes += byteCount;
    if (loadedBytes >= totalBytes) updateStatus({ phase: { name: "starting" } });
    else if (loadedBytes === 0 || loadedBytes - reportedBytes > PROGRESS_STEP_BYTES) {
      reportedBytes = loadedBytes;
      updateStatus({ phase: { name: "downloading", loadedBytes, totalBytes } });
    }
  }
  reportChunk(0);
  return STARTUP_BUNDLES.map((name) => downloadBundle(name, reportChunk));
}

async function startPython(
  interpreter: Promise<ArrayBuffer>,
  stdlib: Promise<ArrayBuffer>,
): Promise<PyodideAPI> {
  const [interpreterUrl, stdlibUrl] = (await Promise.all([interpreter, stdlib])).map((content) =>
    URL.createObjectURL(new Blob([content], { type: "application/wasm" })),
  );
  const pyodide = await loadPyodide({
    createPyodideModule,
    // Pyodide appends the file's name, which thus becomes a fragment that fetch ignores.
    indexURL: `${interpreterUrl}#`,
    stdLibURL: stdlibUrl,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    async fsInit(FS) {
      for (const directory of [PACKAGE_DIRECTORY, DATA_DIRECTORY]) FS.mkdirTree(directory);
    },
    env: {
      PYTHONPATH: PACKAGE_DIRECTORY,
      PYTHONOPTIMIZE: "2", // As the bytecode was compiled.
      PYDANTIC_DISABLE_PLUGINS: "__all__",
    },
  });
  for (const url of [interpreterUrl, stdlibUrl]) URL.revokeObjectURL(url);
  pyodide.registerJsModule("glassnet_graph", graphModule);
  return pyodide;
}

/** The `WorkerScript` of app/browser/executor.py. */
function createWorkerScript(pyodide: PyodideAPI) {
  return {
    async load_bundle(name: string): Promise<boolean> {
      if (!Object.hasOwn(config.bundles, name)) return false;
      unpackBundle(pyodide, await downloadBundle(name), PACKAGE_DIRECTORY);
      return true;
    },
    // On a new channel, since Chromium starves other ports while Pyodide's own channel is busy.
    yield_control: () =>
      new Promise<void>((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(null);
      }),
  };
}

/** Also stops any other worker of this site: one of an earlier build, or another tab's own. */
async function openStore(): Promise<[DatabaseStore | undefined, content: Uint8Array]> {
  try {
    const [store, content] = await DatabaseStore.open(STORE_NAME);
    const channel = new BroadcastChannel(STORE_NAME);
    channel.postMessage(store.writerId);
    channel.onmessage = ({ data }) => data > store.writerId && stopWorker({ name: "superseded" });
    return [store, content];
  } catch (error) {
    reportStorageError(error);
    return [undefined, new Uint8Array()];
  }
}
