// Finds the elements of index.html.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`index.html has no ${kind.name} #${id}`);
  return element;
}

/** Whether a dialog of the page's own has the player's attention. */
export function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}
