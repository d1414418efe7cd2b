/** Downloads the bundles that `glassnet build-site` packed, and unpacks them for Python. */
import { parseTar } from "nanotar";
import type { PyodideAPI } from "pyodide";
import type { WorkerConfig } from "../../api/site/protocol";

export const config: WorkerConfig = JSON.parse(self.name);

export class DownloadError extends Error {}

/** Returns the decompressed content. `onChunk` receives the size of each downloaded chunk. */
export async function downloadBundle(
  name: string,
  onChunk?: (byteCount: number) => void,
): Promise<ArrayBuffer> {
  const { url } = config.bundles[name];
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      onChunk?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  try {
    const { ok, status, body } = await fetch(config.rootUrl + url);
    if (!ok || !body) throw new Error(`HTTP ${status}`);
    const content = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(content).arrayBuffer();
  } catch (error) {
    throw new DownloadError(`${url}: ${(error as Error).message}`);
  }
}

export function unpackBundle({ FS }: PyodideAPI, tar: ArrayBuffer, directory: string): void {
  for (const { name, data } of parseTar(tar)) {
    const path = `${directory}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data ?? new Uint8Array());
  }
}
