// What the page shows before the game starts and after it ends.

import { byId } from "./elements";

/** A failure whose message is written for the player. */
export class PageError extends Error {
  constructor(
    message: string,
    /** Whether loading the page again might help. */
    readonly isWorthRetrying = true,
  ) {
    super(message);
  }
}

/** Shows the progress bar, which goes to and fro if there is no `share` to show. */
export function showProgress(text: string, share?: number): void {
  const bar = byId("progress", HTMLProgressElement);
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  byId("loading-text", HTMLElement).textContent = text;
}

export function hideProgress(): void {
  byId("loading", HTMLElement).hidden = true;
}

/** Shows a message in place of the game, with a button if `action` has its label and its job. */
export function showMessage(text: string, action?: [string, () => void]): void {
  hideProgress();
  byId("message-text", HTMLElement).textContent = text;
  byId("message", HTMLElement).hidden = false;
  const button = byId("message-button", HTMLButtonElement);
  button.hidden = action === undefined;
  if (action) [button.textContent, button.onclick] = action;
  button.focus();
}

export function showFailure(error: unknown): void {
  const reload = (): void => location.reload();
  if (error instanceof PageError) {
    showMessage(error.message, error.isWorthRetrying ? ["Try again", reload] : undefined);
    return;
  }
  console.error(error);
  showMessage(`The game has stopped: ${causeOf(error)}`, ["Start again", reload]);
}

/** Shows the report of a run that was asked for one. */
export function showReport(json: string): void {
  const report = byId("report", HTMLElement);
  report.textContent = json;
  report.hidden = false;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
