// Has the service worker keep the page's files, for play with no connection.

export function keepForOfflinePlay(): void {
  // Plain http has no service workers, and a browser may forbid them. The game plays all the same.
  const register = async (): Promise<void> => {
    await navigator.serviceWorker.register("service-worker.js");
  };
  register().catch((error: unknown) => console.info("The game will not work offline.", error));
}
