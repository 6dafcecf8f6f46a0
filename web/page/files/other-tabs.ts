// Finds out whether the game is open in another tab, which then keeps the player's key.
//
// No file depends on the answer. It only lets two tabs be two players online.

const NAME = "halocline.first-tab";
/** How long a page without Web Locks waits for the first tab to answer. */
const ANSWER_MS = 300;

/** Whether another tab was there first. If none was, this one is the first until it closes. */
export async function isAnotherTabFirst(): Promise<boolean> {
  try {
    return await tryLock();
  } catch {
    // Plain http has no Web Locks, and neither has a site that may store nothing.
    return askAround().catch(() => false);
  }
}

function tryLock(): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null): Promise<never> | undefined => {
      resolve(lock === null);
      return lock === null ? undefined : new Promise<never>(() => undefined);
    };
    navigator.locks.request(NAME, { ifAvailable: true }, hold).catch(reject);
  });
}

async function askAround(): Promise<boolean> {
  const channel = new BroadcastChannel(NAME);
  const isAnswered = await new Promise<boolean>((resolve) => {
    channel.onmessage = ({ data }) => {
      if (data === "here") resolve(true);
    };
    channel.postMessage("who");
    setTimeout(() => resolve(false), ANSWER_MS);
  });
  if (isAnswered) {
    channel.close();
  } else {
    channel.onmessage = ({ data }) => {
      if (data === "who") channel.postMessage("here");
    };
  }
  return isAnswered;
}
