// Where the toolbar lies when there are no touch controls.

import { overlaps, type Rect } from "./boxes";

export interface ToolbarPlace {
  /** A folded toolbar is one button, which opens a menu. */
  shape: "row" | "column" | "folded";
  rect: Rect;
}

/** The side of a tool, as in the style sheet. */
const TOOL = 44;

/** The first shape that fits the bottom right corner of `room` and covers no screen. */
export function toolbarPlace(room: Rect, screens: Rect[], toolCount: number): ToolbarPlace {
  const inCorner = (shape: ToolbarPlace["shape"], across: number, down: number): ToolbarPlace => {
    const [width, height] = [across * TOOL, down * TOOL];
    const rect = {
      x: room.x + room.width - width,
      y: room.y + room.height - height,
      width,
      height,
    };
    return { shape, rect };
  };
  const isClear = ({ rect }: ToolbarPlace): boolean =>
    rect.x >= room.x && rect.y >= room.y && !screens.some((screen) => overlaps(screen, rect));
  const unfolded = [inCorner("row", toolCount, 1), inCorner("column", 1, toolCount)];
  return unfolded.find(isClear) ?? inCorner("folded", 1, 1);
}
