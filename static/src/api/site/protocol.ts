/** The messages between a page of the static site and the worker that runs the application. */

/** By name. `url` is relative to the site's root, and `size` is in bytes. */
export type Bundles = Record<string, { url: string; size: number }>;

/** The worker's `name`, as JSON. So each build, under each path, has its own shared worker. */
export interface WorkerConfig {
  rootUrl: string;
  bundles: Bundles;
}

export type HeaderList = [name: string, value: string][];

/** Each comes with a port, which carries the response or the socket's messages. */
export type PageMessage =
  | { type: "request"; method: string; target: string; headers: HeaderList; body: ArrayBuffer }
  | { type: "socket"; target: string };

export type WorkerResponse = [status: number, headers: HeaderList, body: Uint8Array<ArrayBuffer>];

/** From the page: a text, or null to close. From the worker: a frame, or the close reason. */
export type SocketInput = string | null;
export type SocketOutput = ArrayBuffer | string;

export type Phase =
  | { name: "downloading"; loadedBytes: number; totalBytes: number }
  | { name: "starting" }
  | { name: "ready" }
  | { name: "superseded" }
  | { name: "failed"; reason: "download" | "crash"; cause: string };

/** "unreadable": the stored database is left unchanged, and an empty one is used in memory. */
export type StorageState =
  { name: "empty" | "saved" } | { name: "refused" | "full" | "unreadable"; cause: string };

/** Sent to each page when it connects, and at each change. */
export interface WorkerStatus {
  phase: Phase;
  storage: StorageState;
}
