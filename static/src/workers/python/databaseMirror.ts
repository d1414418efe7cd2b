/** Mirrors SQLite's file, which is in Pyodide's memory, to a `DatabaseStore`. */
import type { PyodideAPI } from "pyodide";
import { BLOCK_BYTES, type DatabaseStore, SupersededError } from "./databaseStore";
import { stopWorker, updateStatus } from "./status";

/** The parts of Emscripten's in-memory file that the mirror uses. */
interface MemoryFile {
  contents: Uint8Array;
  usedBytes: number;
  stream_ops: {
    write(
      stream: unknown,
      buffer: unknown,
      offset: number,
      length: number,
      position: number,
    ): number;
  };
}

/** SQLite commits without yielding, so the file is consistent whenever JavaScript runs a task. */
export class DatabaseMirror {
  private readonly file: MemoryFile;
  private readonly dirtyIndices = new Set<number>();
  private lastSave = Promise.resolve();
  private isSaveQueued = false;

  constructor(
    { FS }: PyodideAPI,
    path: string,
    private readonly store: DatabaseStore,
  ) {
    this.file = FS.lookupPath(path, {}).node as unknown as MemoryFile;
    const operations = this.file.stream_ops;
    this.file.stream_ops = {
      ...operations,
      write: (stream, buffer, offset, length, position) => {
        this.markDirty(position, length);
        return operations.write(stream, buffer, offset, length, position);
      },
    };
  }

  /** Resolves when every commit so far is stored, or the status says why it is not. */
  waitForSave(): Promise<void> {
    return this.lastSave;
  }

  private markDirty(position: number, length: number): void {
    const firstIndex = Math.floor(position / BLOCK_BYTES);
    for (let index = firstIndex; index * BLOCK_BYTES < position + length; index++)
      this.dirtyIndices.add(index);
    if (this.isSaveQueued) return;
    this.isSaveQueued = true;
    this.lastSave = this.lastSave.then(() => this.save());
  }

  private async save(): Promise<void> {
    this.isSaveQueued = false;
    const content = this.file.contents.subarray(0, this.file.usedBytes);
    const blockCount = Math.ceil(content.length / BLOCK_BYTES);
    const indices = [...this.dirtyIndices].filter((index) => index < blockCount);
    this.dirtyIndices.clear();
    const copyBlock = (index: number) =>
      content.slice(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
    try {
      // Truncation can shorten the last block without writing to it.
      const blocks = new Map(
        [...indices, blockCount - 1].map((index) => [index, copyBlock(index)]),
      );
      await this.store.save(blocks, blockCount);
      updateStatus({ storage: { name: "saved" } });
    } catch (error) {
      if (error instanceof SupersededError) return stopWorker({ name: "superseded" });
      for (const index of indices) this.dirtyIndices.add(index); // The next commit retries them.
      reportStorageError(error);
    }
  }
}

export function reportStorageError(error: unknown): void {
  const isFull = (error as Error | null)?.name === "QuotaExceededError";
  updateStatus({ storage: { name: isFull ? "full" : "refused", cause: String(error) } });
}
