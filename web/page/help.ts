// The help dialog: enough to start, for the device in the player's hands.

import { openDialog } from "./ui/dialog";
import { element } from "./ui/dom";

type Rows = [control: string, job: string][];

const TOUCH: Rows = [
  ["Circle Pad", "Steer, or walk"],
  ["A", "Fire, open, choose"],
  ["X, B", "Throttle ahead, astern. B also goes back"],
  ["Y", "Key morse: a tap is a dot, and a longer press a dash"],
  ["L", "Masker"],
  ["R", "Hold for a homing torpedo"],
  ["L+R", "Your boat's ability"],
  ["START", "Pause"],
  ["Panel", "Press its buttons, and drag its levers"],
  ["Sea", "Drag it to look about"],
];

const KEYBOARD: Rows = [
  ["Esc", "Pause, and free the mouse"],
  ["Mouse", "Click the panel's buttons, and drag its levers"],
  ["Gamepad", "Press one of its buttons, and it is ready"],
  ["Shift+Tab", "From a menu, reach the page's own buttons"],
];

const LICENCES: [name: string, file: string][] = [
  ["MIT", "LICENSE-MIT"],
  ["Apache-2.0", "LICENSE-APACHE"],
  ["Rust", "LICENSE-RUST.html"],
  ["Libraries", "LICENSE-THIRD-PARTY.txt"],
];

function licenceLink([name, href]: (typeof LICENCES)[number]): (HTMLElement | string)[] {
  return [element("a", { href, target: "_blank", rel: "noopener" }, name), " "];
}

export function openHelp(): void {
  const rows = document.documentElement.classList.contains("touch") ? TOUCH : KEYBOARD;
  const cells = ([control, job]: Rows[number]): HTMLElement =>
    element("tr", {}, element("th", { scope: "row" }, control), element("td", {}, job));
  openDialog(
    "Help",
    "You captain a salvage submarine. Start with Campaign, whose first mission teaches the boat.",
    element("table", {}, ...rows.map(cells)),
    "Hints in the game name the controls that you are using, and Settings lists and changes them.",
    "Your progress is kept in this browser. Files exports it, for another browser, the desktop " +
      "program or a 3DS.",
    element("p", {}, "Halocline is free software. Licences: ", ...LICENCES.flatMap(licenceLink)),
  );
}
