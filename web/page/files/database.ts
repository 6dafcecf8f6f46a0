// The player's files in IndexedDB, which every tab and every copy of the page on one site shares.
//
// The database `halocline`, version 1:
//   files   a path -> its bytes
//   index   "index" -> an `Index`

const NAME = "halocline";
const VERSION = 1;
const FILES = "files";
const INDEX = "index";
/** Far more than can be stored while another tab still waits on one of them. */
const REMEMBERED_BATCHES = 2000;

export interface Index {
  /** Each file's path, and the batch that last wrote it, so that a tab reads only what is new. */
  stamps: Map<string, string>;
  /** The ids of the latest batches that are stored, so that none is stored twice. */
  batches: string[];
}

/** A path and its bytes, or no bytes for a file that is deleted. */
export type FileChange = [path: string, bytes: Uint8Array | undefined];

/** What a transaction is to write. */
export interface Commit {
  batches: string[];
  changes: FileChange[];
}

/** The database has lost what it was seen to hold, so this tab may have the only copy. */
class ClearedError extends Error {
  override readonly name = "ClearedError";
}

type Exchange = (changed: FileChange[], batches: string[]) => Commit | undefined;

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("no cause was given"));
  });
}

function completion(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was given up"));
  });
}

export class Database {
  #connection: IDBDatabase | undefined;
  /** The stamps of the files that the caller has been given. */
  #known = new Map<string, string>();
  /** The latest batch that the database has been seen to hold. */
  #lastBatch: string | undefined;

  /**
   * In one transaction, gives `exchange` the files that have changed since the last and the batches
   * that are stored, and writes what it returns. Tabs take turns, so none writes over what it has not
   * seen. The next transaction reports the writes of this one as changes.
   */
  async transact(mode: IDBTransactionMode, exchange: Exchange): Promise<void> {
    try {
      await this.#run(mode, exchange, false);
    } catch (error) {
      const isFull = error instanceof Error && error.name === "QuotaExceededError";
      if (isFull) await this.#run(mode, exchange, true);
      throw error;
    }
  }

  async #run(mode: IDBTransactionMode, exchange: Exchange, isFull: boolean): Promise<void> {
    try {
      this.#connection ??= await this.#open();
      const transaction = this.#connection.transaction([FILES, INDEX], mode, {
        durability: "strict",
      });
      await Promise.all([completion(transaction), this.#work(transaction, exchange, isFull)]);
    } catch (error) {
      // A browser may drop a connection, and only a new one then works.
      this.#close();
      throw error;
    }
  }

  async #work(transaction: IDBTransaction, exchange: Exchange, isFull: boolean): Promise<void> {
    const files = transaction.objectStore(FILES);
    const indexes = transaction.objectStore(INDEX);
    const found = (await result(indexes.get(INDEX))) as Index | undefined;
    const { stamps, batches }: Index = found ?? { stamps: new Map(), batches: [] };
    const last = this.#lastBatch;
    if (last !== undefined && batches.length < REMEMBERED_BATCHES && !batches.includes(last)) {
      throw new ClearedError();
    }
    const read = async (path: string): Promise<FileChange> => [
      path,
      (await result(files.get(path))) as Uint8Array | undefined,
    ];
    const paths = [...new Set([...stamps.keys(), ...this.#known.keys()])];
    const stale = paths.filter((path) => stamps.get(path) !== this.#known.get(path));
    const changed = await Promise.all(stale.map(read));
    this.#known = new Map(stamps);
    this.#lastBatch = batches.at(-1);
    try {
      const commit = exchange(changed, batches);
      const stamp = commit?.batches.at(-1);
      if (commit === undefined || stamp === undefined) return;
      if (isFull) {
        // Full storage takes only a transaction that puts nothing, so the index is left for a later
        // try. Meanwhile a stamp with no file reads as no file.
        if (commit.changes.some(([, bytes]) => bytes !== undefined)) return;
        for (const [path] of commit.changes) files.delete(path);
        return;
      }
      for (const [path, bytes] of commit.changes) {
        if (bytes === undefined) {
          files.delete(path);
          stamps.delete(path);
        } else {
          files.put(bytes, path);
          stamps.set(path, stamp);
        }
      }
      const index: Index = {
        stamps,
        batches: [...batches.slice(-REMEMBERED_BATCHES), ...commit.batches],
      };
      indexes.put(index, INDEX);
    } catch (error) {
      // Otherwise the writes before the one that threw would be committed.
      transaction.abort();
      throw error;
    }
  }

  async #open(): Promise<IDBDatabase> {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(FILES);
      request.result.createObjectStore(INDEX);
    };
    const connection = await result(request);
    connection.onversionchange = connection.onclose = () => this.#close();
    return connection;
  }

  #close(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }
}
