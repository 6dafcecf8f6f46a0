// Keeps the game's data folder in the browser: each write goes to the journal at once, and then to
// the database, as often as it takes.

import { DataFolder } from "../../pkg/halocline_web";
import { type Commit, Database, type FileChange } from "./database";
import { journalIds, readJournal, removeFromJournal, writeJournal } from "./journal";
import { isAnotherTabFirst } from "./other-tabs";

/** After this long without an answer the player is told, and a game that is waiting to start does. */
const PATIENCE_MS = 20_000;
const FIRST_RETRY_MS = 2_000;
const LAST_RETRY_MS = 60_000;
const CLEARED =
  "The browser has cleared this site's files. Export them from this tab, reload, and import them.";
const UNREAD =
  "The game has started without any files that you had here. Any that an import replaces will be kept as backups.";

/** Why files are not being kept, as a sentence. */
function describe(error: unknown): string {
  switch (error instanceof Error ? error.name : "") {
    case "ClearedError":
      return CLEARED;
    case "QuotaExceededError":
      return "The browser's storage is full.";
    case "SecurityError":
    case "InvalidStateError":
    case "NotAllowedError":
    case "ReferenceError":
    case "TypeError":
      return "The browser does not let this page keep files.";
    case "VersionError":
      return "Your files belong to a later version of the game.";
    default:
      return `The browser's storage failed (${String(error)}).`;
  }
}

export class FileStore {
  readonly folder: DataFolder;
  /** Why files are not being kept, for as long as that lasts. */
  problem: string | undefined;
  /** Whether another tab has stored something that the game has yet to be shown. */
  hasNews = false;
  /** Called when the problem changes, and when more is written in spite of it. */
  onProblem: () => void = () => undefined;

  readonly #database = new Database();
  /** Begins the ids of this tab's batches, so that an earlier tab's sort before them. */
  readonly #tabId = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
  #batchCount = 0;
  /** The batches that the database had when it was last read. */
  #stored = new Set<string>();
  /** The batches that wait, and that would be lost with this tab. */
  readonly #unjournaled = new Set<string>();
  #hasRead = false;
  #isCaptureDue = false;
  #hasNewBatch = false;
  #isSyncDue = false;
  #syncing: Promise<void> | undefined;
  #retry: number | undefined;
  #retryMs = FIRST_RETRY_MS;
  #hasAskedToPersist = false;

  private constructor(isInUse: boolean) {
    this.folder = new DataFolder(isInUse, () => this.#noteWrite());
  }

  /** Reads the player's files. It never fails: a store with a problem starts with what it has. */
  static async open(): Promise<FileStore> {
    const store = new FileStore(await isAnotherTabFirst());
    await store.sync();
    store.hasNews = false;
    return store;
  }

  /** Whether closing the tab now could lose something. */
  get hasUnsavedFiles(): boolean {
    const isWaiting = this.folder.waiting_ids().length > 0;
    if (this.problem === CLEARED) return true;
    return this.#unjournaled.size > 0 || (isWaiting && this.problem !== undefined);
  }

  /** Puts what the game has written in the journal, before this returns, and starts to store it. */
  flush(): void {
    if (this.#capture()) void this.sync();
  }

  /** Stores what waits, and reads what other tabs have stored. It settles even if that fails. */
  sync(): Promise<void> {
    this.#isSyncDue = true;
    this.#syncing ??= new Promise((resolve) => {
      const giveUpWaiting = (): void => {
        this.#refresh();
        this.#report("The browser's storage does not answer.");
        resolve();
      };
      void this.#syncWhileDue(giveUpWaiting).then(resolve);
    });
    return this.#syncing;
  }

  /** The game is in the middle of a write, which may take several steps. */
  #noteWrite(): void {
    if (this.#isCaptureDue) return;
    this.#isCaptureDue = true;
    queueMicrotask(() => {
      this.#isCaptureDue = false;
      this.flush();
    });
  }

  /** Queues what the game has written, and returns whether there was anything. */
  #capture(): boolean {
    const batches = this.folder.take_batches();
    for (const bytes of batches) {
      const id = `${this.#tabId}-${String(++this.#batchCount).padStart(9, "0")}`;
      if (!writeJournal(id, bytes)) this.#unjournaled.add(id);
      if (this.folder.queue(id, bytes)) this.#askToPersist();
      this.#hasNewBatch = true;
    }
    return batches.length > 0;
  }

  async #syncWhileDue(giveUpWaiting: () => void): Promise<void> {
    clearTimeout(this.#retry);
    // Lets `sync` note that this is running.
    await Promise.resolve();
    while (this.#isSyncDue) {
      this.#isSyncDue = false;
      this.#adoptJournal();
      let problem: string | undefined;
      const attempt = async (group?: string[]): Promise<void> => {
        const watchdog = setTimeout(giveUpWaiting, PATIENCE_MS);
        await this.#transact(group).catch((error: unknown) => (problem ??= describe(error)));
        clearTimeout(watchdog);
      };
      const untried = new Set(this.folder.waiting_ids());
      for (const id of untried) {
        const group = this.folder.group_of(id);
        for (const member of group) untried.delete(member);
        await attempt(group);
      }
      // Reading back shows which batches are stored, even one whose transaction seemed to fail.
      await attempt();
      this.#refresh();
      this.#report(problem);
    }
    this.#syncing = undefined;
    this.#scheduleRetry();
  }

  /** Reads what is new, and stores a group of batches if one is given. */
  #transact(group: string[] | undefined): Promise<void> {
    const exchange = (changed: FileChange[], batches: string[]): Commit | undefined => {
      for (const [path, bytes] of changed) this.folder.set_stored(path, bytes);
      this.hasNews ||= batches.some((id) => !this.#stored.has(id) && !id.startsWith(this.#tabId));
      this.#stored = new Set(batches);
      this.#hasRead = true;
      this.#dropStoredBatches();
      const due = group?.filter((id) => !this.#stored.has(id));
      return due && { batches: due, changes: this.folder.writes_for(due) };
    };
    return this.#database.transact(group === undefined ? "readonly" : "readwrite", exchange);
  }

  /** Queues the batches of other tabs, which may have been closed. */
  #adoptJournal(): void {
    const waiting = new Set(this.folder.waiting_ids());
    for (const id of journalIds()) {
      const bytes = waiting.has(id) ? undefined : readJournal(id);
      if (bytes !== undefined) this.folder.queue(id, bytes);
    }
    this.#dropStoredBatches();
  }

  #dropStoredBatches(): void {
    for (const id of this.folder.waiting_ids().filter((it) => this.#stored.has(it))) {
      this.folder.dequeue(id);
      this.#unjournaled.delete(id);
      removeFromJournal(id);
    }
  }

  #refresh(): void {
    this.#isSyncDue = this.#capture() || this.#isSyncDue;
    this.folder.refresh();
  }

  #report(cause: string | undefined): void {
    const problem = cause === undefined || this.#hasRead ? cause : `${cause} ${UNREAD}`;
    const isNews = problem !== this.problem || (problem !== undefined && this.#hasNewBatch);
    this.problem = problem;
    this.#hasNewBatch = false;
    if (isNews) this.onProblem();
  }

  #scheduleRetry(): void {
    if (this.problem === undefined) {
      this.#retryMs = FIRST_RETRY_MS;
    } else {
      this.#retry = window.setTimeout(() => void this.sync(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    }
  }

  /** Some browsers ask the player, so this waits until they have something to lose. */
  #askToPersist(): void {
    if (this.#hasAskedToPersist || !("storage" in navigator)) return;
    this.#hasAskedToPersist = true;
    navigator.storage.persist().catch(() => false);
  }
}
