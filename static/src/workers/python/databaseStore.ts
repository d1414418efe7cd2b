/** The database file in IndexedDB, as blocks, so that a save writes only what has changed. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export const BLOCK_BYTES = 16_384;
const WRITER_KEY = "id";

/** This layout holds users' work, so every later build must be able to read it. */
interface Schema extends DBSchema {
  blocks: { key: number; value: Uint8Array };
  writer: { key: string; value: number };
}

/** Another worker has opened the store since this one did. */
export class SupersededError extends Error {}

/** Only the worker that opened the store last can write, so two never mix their blocks. */
export class DatabaseStore {
  private constructor(
    private readonly database: IDBPDatabase<Schema>,
    readonly writerId: number,
  ) {}

  static async open(name: string): Promise<[DatabaseStore, content: Uint8Array]> {
    const database = await openDB<Schema>(name, 1, {
      upgrade(created) {
        created.createObjectStore("blocks");
        created.createObjectStore("writer");
      },
    });
    const transaction = database.transaction(["blocks", "writer"], "readwrite");
    const writerId = ((await transaction.objectStore("writer").get(WRITER_KEY)) ?? 0) + 1;
    const [blocks] = await Promise.all([
      transaction.objectStore("blocks").getAll(),
      transaction.objectStore("writer").put(writerId, WRITER_KEY),
      transaction.done,
    ]);
    const content = new Uint8Array(blocks.reduce((total, block) => total + block.length, 0));
    for (const [index, block] of blocks.entries()) content.set(block, index * BLOCK_BYTES);
    return [new DatabaseStore(database, writerId), content];
  }

  /** Atomically writes `blocks`, by index, and truncates the file to `blockCount`. */
  async save(blocks: Map<number, Uint8Array>, blockCount: number): Promise<void> {
    const transaction = this.database.transaction(["blocks", "writer"], "readwrite", {
      durability: "strict",
    });
    const write = async () => {
      if ((await transaction.objectStore("writer").get(WRITER_KEY)) !== this.writerId)
        throw new SupersededError();
      const store = transaction.objectStore("blocks");
      await Promise.all([
        store.delete(IDBKeyRange.lowerBound(blockCount)),
        ...[...blocks].map(([index, block]) => store.put(block, index)),
      ]);
    };
    await Promise.all([write(), transaction.done]);
  }
}
