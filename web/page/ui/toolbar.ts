// The toolbar. Touch controls and narrow windows fold it into one button that opens a menu.

import type { ToolbarPlace } from "../layout/toolbar-layout";
import { openDialog } from "./dialog";
import { element, leaveFocusWithGame, setRect } from "./dom";
import { icon, type IconName } from "./icons";

/** How a tool is shown. The label is its name for a screen reader too. */
export interface ToolFace {
  label: string;
  icon: IconName;
  hidden?: boolean;
}

export interface Tool {
  update(face: Partial<ToolFace>): void;
}

interface Entry {
  face: ToolFace;
  onPress: () => void;
}

const entries: Entry[] = [];
const listeners: (() => void)[] = [];
const tools = element("div", { className: "tools" });
const menuButton = toolButton({ label: "Menu", icon: "menu" }, openMenu);
menuButton.classList.add("menu");

const toolbar = element("nav", { id: "toolbar", ariaLabel: "Page" }, tools, menuButton);
leaveFocusWithGame(toolbar);
toolbar.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target instanceof HTMLElement) target.blur();
});
document.body.append(toolbar);

/** Adds a button to the toolbar, after those that are there. */
export function addTool(face: ToolFace, onPress: () => void): Tool {
  const entry = { face, onPress };
  entries.push(entry);
  const control = toolButton(face, onPress);
  tools.append(control);
  announceChange();
  return {
    update(change) {
      const face = { ...entry.face, ...change };
      if (JSON.stringify(face) === JSON.stringify(entry.face)) return;
      entry.face = face;
      showFace(control, entry.face);
      announceChange();
    },
  };
}

/** How many tools are shown. */
export function toolCount(): number {
  return entries.filter(({ face }) => face.hidden !== true).length;
}

export function onToolsChange(listener: () => void): void {
  listeners.push(listener);
}

/** The toolbar is unseen until it is first placed. */
export function placeToolbar({ shape, rect }: ToolbarPlace): void {
  toolbar.dataset.shape = shape;
  setRect(toolbar, rect);
}

function announceChange(): void {
  for (const listener of listeners) listener();
}

function toolButton(face: ToolFace, onPress: () => void): HTMLButtonElement {
  const control = element("button", { type: "button", className: "tool" });
  showFace(control, face);
  control.addEventListener("click", () => {
    // The focus would come back to this button when a dialog closes.
    control.blur();
    onPress();
  });
  return control;
}

function showFace(control: HTMLButtonElement, face: ToolFace): void {
  control.hidden = face.hidden ?? false;
  control.replaceChildren(icon(face.icon), element("span", { className: "label" }, face.label));
}

function openMenu(): void {
  const items = entries.map(({ face, onPress }) =>
    toolButton(face, () => {
      dialog.close();
      onPress();
    }),
  );
  const dialog = openDialog("Menu", element("div", { className: "tool-menu" }, ...items));
}
