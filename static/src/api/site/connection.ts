/** Starts the worker that runs the application, or connects to the one that is running. */
import { signal } from "@preact/signals";
import type { Bundles, PageMessage, WorkerConfig, WorkerStatus } from "./protocol";

interface SiteConfig {
  worker: string;
  catalogue: string;
  firstFrame: string;
  bundles: Bundles;
}

export const rootUrl = new URL(".", location.href).href;
/** The URLs of this build's files, which `glassnet build-site` writes into each page. */
export const siteConfig: SiteConfig = JSON.parse(
  document.getElementById("site-config")?.textContent ?? "",
);

/** Null until the worker's script has loaded. */
export const workerStatus = signal<WorkerStatus | null>(null);

const workerConfig: WorkerConfig = { rootUrl, bundles: siteConfig.bundles };
// With extendedLifetime, Python need not start again when the only tab navigates or reloads.
const options = {
  type: "module",
  name: JSON.stringify(workerConfig),
  extendedLifetime: true,
} as const;

function startWorker(): MessagePort | Worker {
  let worker: SharedWorker | Worker;
  try {
    worker = new SharedWorker(siteConfig.worker, options);
  } catch {
    worker = new Worker(siteConfig.worker, options); // Unsupported, or site data is blocked.
  }
  worker.onerror = () => {
    const phase = { name: "failed", reason: "download", cause: siteConfig.worker } as const;
    workerStatus.value ??= { phase, storage: { name: "empty" } };
  };
  const port = "port" in worker ? worker.port : worker;
  port.onmessage = ({ data }: MessageEvent<WorkerStatus>) => {
    workerStatus.value = data;
  };
  return port;
}

const workerPort = startWorker();

/** Returns the port on which the worker answers, once Python is ready. */
export function postToWorker(message: PageMessage): MessagePort {
  const { port1, port2 } = new MessageChannel();
  workerPort.postMessage(message, [port2, ...(message.type === "request" ? [message.body] : [])]);
  return port1;
}

// The worker may have stopped while the page was in the back/forward cache.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
