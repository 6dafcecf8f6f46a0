// Modal dialogs over the game.

import { button, type Child, element, row } from "./dom";
import { icon } from "./icons";

export interface Dialog {
  /** Holds the content, which may be replaced while the dialog is open. */
  readonly body: HTMLElement;
  /** Settles when the dialog has closed, by whatever means. */
  readonly closed: Promise<void>;
  close(): void;
}

/** One answer to a question. */
export interface Choice<Value> {
  label: string;
  value: Value;
  kind?: "primary" | "danger";
}

const openDialogs: HTMLDialogElement[] = [];
const listeners: ((top: HTMLDialogElement | undefined) => void)[] = [];

/** Calls `listener` with the top dialog whenever that changes, and with none when all are shut. */
export function onDialogChange(listener: (top: HTMLDialogElement | undefined) => void): void {
  listeners.push(listener);
}

/** The dialog that takes the player's input, if one is open. */
export function topDialog(): HTMLDialogElement | undefined {
  return openDialogs.at(-1);
}

/**
 * Opens a dialog over the game and over any other dialog. Each string of `content` is a paragraph.
 * Escape, the cross and a click outside all close it.
 */
export function openDialog(title: string, ...content: Child[]): Dialog {
  const cross = element("button", { type: "button", className: "tool", ariaLabel: "Close" });
  cross.append(icon("close"));
  const body = element("div", { className: "dialog-body" }, ...content.map(asBlock));
  const header = element("header", {}, element("h2", {}, title), cross);
  const dialog = element("dialog", { ariaLabel: title }, header, body);
  const close = (): void => {
    dialog.close();
  };
  cross.addEventListener("click", close);
  closeOnClickOutside(dialog);
  const closed = new Promise<void>((resolve) => {
    dialog.addEventListener("close", () => {
      openDialogs.splice(openDialogs.indexOf(dialog), 1);
      announceChange();
      dialog.remove();
      resolve();
    });
  });
  document.body.append(dialog);
  dialog.showModal();
  // Not on a button, which a Space that was meant for the game would press.
  body.tabIndex = -1;
  body.focus();
  openDialogs.push(dialog);
  announceChange();
  return { body, closed, close };
}

/** Asks a question. The answer is `undefined` if the dialog is closed without one. */
export async function ask<Value>(
  title: string,
  content: Child[],
  choices: Choice<Value>[],
): Promise<Value | undefined> {
  let answer: Value | undefined;
  const buttons = choices.map(({ label, value, kind }) => {
    const choose = (): void => {
      answer = value;
      dialog.close();
    };
    return button(label, choose, kind);
  });
  const dialog = openDialog(title, ...content, row(...buttons));
  await dialog.closed;
  return answer;
}

function asBlock(child: Child): Node {
  return typeof child === "string" ? element("p", {}, child) : child;
}

function announceChange(): void {
  for (const listener of listeners) listener(topDialog());
}

/** The backdrop counts as the dialog itself. A drag that only ends there selects text instead. */
function closeOnClickOutside(dialog: HTMLDialogElement): void {
  let startedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    startedOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (startedOutside && event.target === dialog) dialog.close();
  });
}
