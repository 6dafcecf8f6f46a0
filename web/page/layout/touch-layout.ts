// Where the screens and the touch controls lie, in a viewport of any size.
//
// Each arrangement is tried with several sizes of button and of bottom screen, and the top screen
// takes the room that remains. The best by `merit` is used.

import { type Box, column, grow, place, type Rect, row, spring } from "./boxes";

export const SINGLE_BUTTONS = ["L", "R", "LR", "START", "SELECT"] as const;
export type SingleButton = (typeof SINGLE_BUTTONS)[number];
/** `face` is A, B, X and Y, and `cross` is the +Control Pad. */
export type Control = SingleButton | "stick" | "face" | "cross";
export type Piece = Control | "top" | "bottom" | "menu";
export type TouchLayout = Record<Piece, Rect>;

type Pieces = Record<Piece, Box<Piece>>;

/** The least that a thumb can be relied on to hit, in CSS pixels. */
export const SMALLEST_BUTTON = 44;
/** The side of a diamond of four round buttons that just clear each other, in buttons. */
export const DIAMOND_BUTTONS = 2.45;
const STICK_BUTTONS = 2.15;
const LARGEST_BUTTON = 64;
/** The share of the viewport's shorter side beyond which a larger button is no better. */
const BUTTON_SHARE = 0.135;
const BOTTOM_ASPECT = 320 / 240;
/** The bottom screen's widths: the least that is tried, and the least that is easy to press. */
const BOTTOM_WIDTH = { least: 160, easy: 272, step: 8 };
/** Every viewport at least this large holds an arrangement. A smaller one is given it shrunk. */
const SMALLEST_ROOMS = [
  { width: 320, height: 400 },
  { width: 480, height: 260 },
];

const ARRANGEMENTS: ((pieces: Pieces) => Box<Piece>)[] = [
  // Upright: the screens, a row of small buttons, and the thumbs' row.
  (p) =>
    column(
      spring(),
      p.top,
      p.bottom,
      spring(),
      spread(p.L, p.SELECT, p.menu, p.START, p.LR, p.R),
      spring(),
      spread(p.stick, p.cross, p.face),
      spring(),
    ),
  // Upright and short: the small buttons flank the bottom screen.
  (p) =>
    column(
      p.top,
      grow(
        spread(
          column(p.menu, spring(), p.SELECT, spring(), p.L),
          p.bottom,
          column(p.START, spring(), p.LR, spring(), p.R),
        ),
      ),
      spread(p.stick, p.cross, p.face),
    ),
  // On its side: the top screen between the thumbs, and the bottom screen over the right one.
  (p) =>
    row(
      column(spread(p.L, p.SELECT), spring(), p.stick, spring(), p.cross),
      grow(row(p.top)),
      column(
        p.bottom,
        spring(),
        row(spring(2), column(row(p.LR, p.R), row(p.menu, p.START)), spring(), p.face, spring()),
        spring(),
      ),
    ),
  // On its side and narrow: the screens side by side, over all the controls.
  (p) =>
    column(
      grow(row(p.top, p.bottom)),
      spread(
        p.stick,
        p.cross,
        column(p.L, p.SELECT),
        spring(6),
        row(column(p.LR, p.menu), column(p.R, p.START)),
        p.face,
      ),
    ),
  // A tablet: the top screen over the bottom one, which has the controls on either side.
  (p) =>
    column(
      grow(row(p.top)),
      spread(
        column(spread(p.L, p.SELECT), spring(), p.stick, spring(), p.cross),
        p.bottom,
        column(spread(p.START, p.menu), spring(), spread(p.LR, p.R), spring(), p.face, spring()),
      ),
    ),
  // A tablet on its side: the same, with the controls at the ends of the top screen too.
  (p) =>
    row(
      column(p.menu, spring(4), spread(p.L, p.SELECT), spring(), p.stick, spring(), p.cross),
      grow(column(p.top, p.bottom)),
      column(spring(4), p.START, spring(), spread(p.LR, p.R), spring(), p.face, spring(2)),
    ),
];

/** Lays out `room`, the part of the viewport that is safe to use, for a top screen of this shape. */
export function touchLayout(room: Rect, topAspect: number): TouchLayout {
  const scale = Math.min(
    1,
    Math.max(...SMALLEST_ROOMS.map((s) => Math.min(room.width / s.width, room.height / s.height))),
  );
  const width = scale > 0 ? room.width / scale : 1000;
  const height = scale > 0 ? room.height / scale : 1000;
  const box = bestArrangement(width, height, topAspect);
  const layout = place(box, { x: 0, y: 0, width, height }) as TouchLayout;
  for (const rect of Object.values(layout)) {
    rect.x = room.x + rect.x * scale;
    rect.y = room.y + rect.y * scale;
    rect.width *= scale;
    rect.height *= scale;
  }
  return layout;
}

function bestArrangement(width: number, height: number, topAspect: number): Box<Piece> {
  const ideal = Math.min(LARGEST_BUTTON, Math.min(width, height) * BUTTON_SHARE);
  const extra = Math.max(0, ideal - SMALLEST_BUTTON);
  const buttons = new Set([0, 0.5, 1].map((share) => SMALLEST_BUTTON + Math.floor(extra * share)));
  const step = Math.max(BOTTOM_WIDTH.step, Math.min(width, height) / 40);
  let best: { merit: number; box: Box<Piece> } = { merit: -Infinity, box: spring() };
  for (const arrange of ARRANGEMENTS) {
    for (const button of buttons) {
      // The top screen can only shrink as the bottom one grows, which spares most of the search.
      let top = Math.min(width, height * topAspect);
      for (let bottom = BOTTOM_WIDTH.least; bottom <= width; bottom += step) {
        if (merit(button, bottom, top) <= best.merit) continue;
        const arranged = (topWidth: number): Box<Piece> =>
          arrange(pieces(button, bottom, topWidth, topAspect));
        top = largestThat(top, (topWidth) => {
          const box = arranged(topWidth);
          return box.width <= width && box.height <= height;
        });
        if (top === 0) break;
        const value = merit(button, bottom, top);
        if (value > best.merit) best = { merit: value, box: arranged(top) };
      }
    }
  }
  return best.box;
}

/** The top screen counts most, but a bottom screen that is hard to press costs dearly. */
function merit(button: number, bottomWidth: number, topWidth: number): number {
  const easyWidth = Math.min(bottomWidth, BOTTOM_WIDTH.easy);
  // A bottom screen with larger pixels than the top one's gains little more.
  const usefulWidth = Math.min(bottomWidth, topWidth * 0.9);
  return (
    Math.log(topWidth) +
    0.5 * Math.log(easyWidth) +
    0.4 * Math.log(usefulWidth) +
    0.3 * Math.log(button)
  );
}

function pieces(button: number, bottom: number, top: number, topAspect: number): Pieces {
  const square = (name: Piece, side: number): Box<Piece> => ({ name, width: side, height: side });
  const wide = (name: Piece): Box<Piece> => ({ name, width: button * 1.1, height: button });
  return {
    top: { name: "top", width: top, height: top / topAspect },
    bottom: { name: "bottom", width: bottom, height: bottom / BOTTOM_ASPECT },
    stick: square("stick", button * STICK_BUTTONS),
    face: square("face", button * DIAMOND_BUTTONS),
    cross: square("cross", button * DIAMOND_BUTTONS),
    menu: square("menu", button),
    L: wide("L"),
    R: wide("R"),
    LR: wide("LR"),
    START: wide("START"),
    SELECT: wide("SELECT"),
  };
}

/** A row with the spare room shared out round its boxes. */
function spread(...boxes: Box<Piece>[]): ReturnType<typeof row<Piece>> {
  return row(spring(0.5), ...boxes.flatMap((box) => [spring(), box]).slice(1), spring(0.5));
}

/** The largest whole number up to `limit` that `fits`, or zero. */
function largestThat(limit: number, fits: (value: number) => boolean): number {
  let low = 0;
  let high = Math.floor(limit);
  if (fits(high)) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
