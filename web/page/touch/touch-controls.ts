// Hands the touch controls to the game. Fingers on the screens themselves are input/pointers.ts's.

import type { TouchLayout } from "../layout/touch-layout";
import type { Player } from "../player";
import { onDialogChange } from "../ui/dialog";
import { ControlsView } from "./controls-view";
import { Fingers } from "./fingers";

export class TouchControls {
  private readonly view = new ControlsView();
  /** None while the controls are hidden. */
  private fingers: Fingers | undefined;
  private sent = "";

  constructor(private readonly player: Player) {
    const { stage } = player.screens;
    this.view.root.hidden = true;
    stage.prepend(this.view.root);
    this.view.root.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      window.focus();
      this.change(event, (fingers) => fingers.press(event.pointerId, event));
    });
    addEventListener("pointermove", (event) => {
      this.change(event, (fingers) => fingers.move(event.pointerId, event));
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => this.change(event, (it) => it.lift(event.pointerId)), true);
    }

    // A finger that lifts behind a call or the app switcher may never be reported.
    const liftAll = (event?: Event): void => this.change(event, (fingers) => fingers.liftAll());
    addEventListener("blur", liftAll);
    document.addEventListener("visibilitychange", liftAll);
    onDialogChange(() => liftAll());
    for (const type of ["touchend", "touchcancel"] as const) {
      addEventListener(type, (event) => {
        if (event.touches.length === 0) liftAll(event);
      });
    }

    // `touch-action` stops scrolling and zooming, but not the loupe and the menu of a long press.
    for (const type of ["touchstart", "contextmenu"]) {
      stage.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }
  }

  /** Shows the controls, or hides them if there is no `layout`. Either lets go of them all. */
  place(layout: TouchLayout | undefined): void {
    this.change(undefined, (fingers) => fingers.liftAll());
    this.view.root.hidden = layout === undefined;
    this.fingers = layout && new Fingers(layout);
    if (layout === undefined) {
      this.sent = "";
    } else {
      this.view.place(layout);
      // The game's hints name the buttons of the device that it heard from last.
      this.change(undefined, () => undefined);
    }
  }

  private change(event: Event | undefined, action: (fingers: Fingers) => void): void {
    if (this.fingers === undefined) return;
    action(this.fingers);
    const held = this.fingers.held();
    const state = [...held.buttons, ...held.pad].join();
    if (state === this.sent) return;
    this.sent = state;
    this.view.show(held);
    const names = [...held.buttons];
    this.player.send((game, atMs) => game.on_screen_controls(atMs, names, ...held.pad), event);
  }
}
