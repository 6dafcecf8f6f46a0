// Places the screens, the touch controls and the toolbar, whenever their room or their use changes.

import { screen_sizes } from "../../pkg/halocline_web";
import { byId } from "../elements";
import type { Player } from "../player";
import { TouchControls } from "../touch/touch-controls";
import { watchTouchUse } from "../touch/touch-use";
import { setRect } from "../ui/dom";
import { onToolsChange, placeToolbar, toolCount } from "../ui/toolbar";
import { toolbarPlace } from "./toolbar-layout";
import { touchLayout } from "./touch-layout";

/** Without touch controls, the screens lie where screens.ts puts them, as in the desktop's window. */
export function arrangePage(player: Player): void {
  const controls = new TouchControls(player);
  const safeArea = byId("safe-area", HTMLElement);
  const top = byId("top", HTMLElement);
  const bottom = byId("bottom", HTMLElement);
  let usesTouch = false;
  /** What the touch layout was last made for. Making it again would let go of every control. */
  let madeFor = "";

  const arrange = (): void => {
    const room = safeArea.getBoundingClientRect();
    const { view } = player.status;
    const wanted = usesTouch ? JSON.stringify([room, view]) : "";
    if (wanted !== madeFor) {
      madeFor = wanted;
      const [width = 1, height = 1] = screen_sizes(view);
      const layout = usesTouch ? touchLayout(room, width / height) : undefined;
      controls.place(layout);
      if (layout) {
        setRect(top, layout.top);
        setRect(bottom, layout.bottom);
        placeToolbar({ shape: "folded", rect: layout.menu });
      }
      document.documentElement.classList.toggle("touch", usesTouch);
    }
    if (!usesTouch) {
      const screens = [top, bottom].map((screen) => screen.getBoundingClientRect());
      placeToolbar(toolbarPlace(room, screens, toolCount()));
    }
  };

  // At the next refresh, when screens.ts has answered the same change.
  const arrangeSoon = (): void => void requestAnimationFrame(arrange);
  const observer = new ResizeObserver(arrangeSoon);
  for (const element of [safeArea, top]) observer.observe(element);
  // Turning a phone right over moves its notch, and changes no size.
  addEventListener("orientationchange", arrangeSoon);
  player.onStatus(arrangeSoon);
  onToolsChange(arrangeSoon);
  watchTouchUse(player, (value) => {
    usesTouch = value;
    arrange();
  });
}
