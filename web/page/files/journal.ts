// Keeps each batch of changes in localStorage until IndexedDB has it.
//
// localStorage is written at once, so a batch outlives a tab that is closed before its transaction
// has run, and the next tab stores it. The key is `halocline.batch.ID`, and the value is in Base64.

const PREFIX = "halocline.batch.";
/** A site has about five million characters. Replays may not take the room that progress needs. */
const LARGE_BATCH_BYTES = 32_000;
const LARGE_BATCH_ROOM = 1_000_000;

/** The ids that are in the journal, with each tab's in the order in which it made them. */
export function journalIds(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

export function readJournal(id: string): Uint8Array | undefined {
  try {
    const text = localStorage.getItem(PREFIX + id);
    return text === null ? undefined : Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
  } catch {
    return undefined;
  }
}

/** Returns whether the batch was written. */
export function writeJournal(id: string, bytes: Uint8Array): boolean {
  try {
    if (bytes.length > LARGE_BATCH_BYTES && usedRoom() + bytes.length > LARGE_BATCH_ROOM) {
      return false;
    }
    const letters = Array.from(bytes, (byte) => String.fromCharCode(byte));
    localStorage.setItem(PREFIX + id, btoa(letters.join("")));
    return true;
  } catch {
    return false;
  }
}

export function removeFromJournal(id: string): void {
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Where localStorage is forbidden, the batch was never written.
  }
}

function usedRoom(): number {
  return journalIds().reduce(
    (sum, id) => sum + (localStorage.getItem(PREFIX + id)?.length ?? 0),
    0,
  );
}
