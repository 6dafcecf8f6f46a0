// The touch controls as elements: where they lie, and which of them look pressed.

import { type Control, SINGLE_BUTTONS, type TouchLayout } from "../layout/touch-layout";
import { element, setRect } from "../ui/dom";
import { type ButtonName, DIAMONDS, type Held } from "./fingers";

/** What is written on a button, and what a screen reader calls it, where its name will not do. */
const FACES: Partial<Record<ButtonName, { text: string; label: string }>> = {
  LR: { text: "L+R", label: "L and R" },
  UP: { text: "", label: "Up" },
  RIGHT: { text: "", label: "Right" },
  DOWN: { text: "", label: "Down" },
  LEFT: { text: "", label: "Left" },
};

export class ControlsView {
  /** Covers the page behind the screens, so that it takes the touches that just miss a control. */
  readonly root = element("div", { id: "controls", role: "group", ariaLabel: "Touch controls" });
  private readonly buttons = new Map<ButtonName, HTMLElement>();
  private readonly controls = new Map<Control, HTMLElement>();
  /** It bears the name by which the game's hints call it. */
  private readonly knob = element("div", { className: "knob" }, "Circle\nPad");

  constructor() {
    this.controls.set("stick", element("div", { className: "stick" }, this.knob));
    for (const name of SINGLE_BUTTONS) this.controls.set(name, this.makeButton(name));
    for (const name of ["face", "cross"] as const) {
      const buttons = DIAMONDS[name].map((button) => this.makeButton(button));
      this.controls.set(name, element("div", { className: `diamond ${name}` }, ...buttons));
    }
    this.root.append(...this.controls.values());
  }

  place(layout: TouchLayout): void {
    this.root.style.setProperty("--button", `${layout.menu.width}px`);
    for (const [name, control] of this.controls) setRect(control, layout[name]);
  }

  show(held: Held): void {
    for (const [name, button] of this.buttons) {
      button.classList.toggle("held", held.buttons.has(name));
    }
    const [right, up] = held.pad;
    this.knob.style.translate = `${right * 50}% ${-up * 50}%`;
    this.knob.classList.toggle("held", right !== 0 || up !== 0);
  }

  private makeButton(name: ButtonName): HTMLElement {
    const { text, label } = FACES[name] ?? { text: name, label: name };
    const button = element("div", { className: "key", role: "button", ariaLabel: label }, text);
    button.dataset.button = name;
    this.buttons.set(name, button);
    return button;
  }
}
