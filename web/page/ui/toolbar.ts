// The toolbar. Touch controls and narrow windows fold it into one button that opens a menu.

import { openDialog } from "./dialog";
import { element, keepKeysFromGame, leaveFocusWithGame } from "./dom";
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
const tools = element("div", { className: "tools" });
const menuButton = toolButton({ label: "Menu", icon: "menu" }, openMenu);
menuButton.classList.add("menu");

export const toolbar = element("nav", { id: "toolbar", ariaLabel: "Page" }, tools, menuButton);
leaveFocusWithGame(toolbar);
keepKeysFromGame(toolbar);
document.body.append(toolbar);

/** Adds a button to the toolbar, after those that are there. */
export function addTool(face: ToolFace, onPress: () => void): Tool {
  const entry = { face, onPress };
  entries.push(entry);
  const control = toolButton(face, onPress);
  tools.append(control);
  return {
    update(change) {
      entry.face = { ...entry.face, ...change };
      showFace(control, entry.face);
    },
  };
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
