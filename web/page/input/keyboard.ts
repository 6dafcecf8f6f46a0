// Hands key presses and typed text to the game, and leaves the browser its own shortcuts.

import { byId, isDialogOpen } from "../elements";
import type { Player } from "../player";

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph"];
/** Reload, full screen and the developer's tools, and the keys of the system. */
const BROWSER_KEYS = /^(F5|F11|F12|Meta|(Audio|Browser|Launch|Media).+)$/;

export function attachKeyboard(player: Player): void {
  const field = attachTextField(player);
  const held = new Set<string>();
  /** What each key meant when it was last pressed alone, which an event with Shift can't say. */
  const meanings = new Map<string, string>();

  const release = (code: string, event: Event): void => {
    if (held.delete(code)) player.send((game, atMs) => game.key_up(atMs, code), event);
  };
  const releaseAll = (event: Event): void => held.forEach((code) => release(code, event));

  addEventListener("keydown", (event) => {
    if (player.ending || isForPage(event, field) || isForBrowser(event, player)) return;
    if (player.status.isTyping) {
      field.focus();
      if (event.isComposing || event.key === "Dead" || event.key === "Process") return;
    }
    event.preventDefault();
    if (event.repeat) return;
    const code = codeOf(event);
    const text = /^.$/u.test(event.key) ? event.key : "";
    const shown = text === "" ? event.key : text.toLowerCase();
    const isShifted = event.shiftKey || event.getModifierState("AltGraph");
    if (!isShifted) meanings.set(code, shown);
    held.add(code);
    player.send(
      (game, atMs) => game.key_down(atMs, code, meanings.get(code) ?? shown, text),
      event,
    );
  });

  // Captured, so that a key which comes up over a dialog is not left down.
  const onKeyUp = (event: KeyboardEvent): void => {
    // macOS reports no key as coming up while Command is down.
    if (event.key === "Meta") releaseAll(event);
    else release(codeOf(event), event);
  };
  addEventListener("keyup", onKeyUp, true);
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}

/** Some virtual keyboards give no place for a key. */
function codeOf(event: KeyboardEvent): string {
  return event.code === "" ? event.key : event.code;
}

/** Whether a dialog, a button or a field of the page has the keyboard. */
function isForPage({ target }: KeyboardEvent, field: HTMLElement): boolean {
  const controls = "a, button, input, select, textarea";
  return (
    isDialogOpen() || (target !== field && target instanceof Element && target.matches(controls))
  );
}

function isForBrowser(event: KeyboardEvent, { status }: Player): boolean {
  if (BROWSER_KEYS.test(event.key)) return true;
  // The way from the game to the page's own buttons, for a player with no mouse.
  if (event.key === "Tab" && event.shiftKey && status.isInMenu) return true;
  if (MODIFIERS.includes(event.key)) return false;
  // Windows reports AltGr, which types letters, as Control and Alt.
  if (event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.altKey || event.metaKey;
}

/** Dead keys, input methods and pasting work only in a field, so an unseen one takes their text. */
function attachTextField(player: Player): HTMLInputElement {
  const field = byId("typing", HTMLInputElement);
  const take = (event: Event): void => {
    if (event instanceof InputEvent && event.isComposing) return;
    const text = field.value;
    field.value = "";
    if (text !== "") player.send((game, atMs) => game.text(atMs, text), event);
  };
  field.addEventListener("input", take);
  field.addEventListener("compositionend", take);
  player.onStatus(({ isTyping }) => {
    if (!isTyping) field.blur();
    // On a phone, the focus would open a keyboard over the game's own.
    else if (matchMedia("(pointer: fine)").matches && !isDialogOpen()) field.focus();
  });
  return field;
}
