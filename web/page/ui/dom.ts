// Builds elements. A string is always added as text, never as markup.

import type { Rect } from "../layout/boxes";

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A button for a dialog or a notice. The `primary` one is brass, and a `danger` one is red. */
export function button(
  label: string,
  onPress: () => void,
  kind: "plain" | "primary" | "danger" = "plain",
): HTMLButtonElement {
  const made = element("button", { type: "button", className: `button ${kind}` }, label);
  made.addEventListener("click", onPress);
  return made;
}

/** Buttons or fields side by side, which wrap on a narrow screen. */
export function row(...children: Child[]): HTMLDivElement {
  return element("div", { className: "row" }, ...children);
}

/**
 * Lets a control over the game be clicked without taking the keyboard's focus, so that the next
 * Space goes to the game and does not press the control again.
 */
export function leaveFocusWithGame(control: HTMLElement): void {
  control.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
}

/** Sets the custom properties by which the style sheet places an element. */
export function setRect(target: HTMLElement, rect: Rect): void {
  for (const side of ["x", "y", "width", "height"] as const) {
    target.style.setProperty(`--${side}`, `${rect[side]}px`);
  }
}
