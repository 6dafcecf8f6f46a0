// Rows and columns of boxes, measured and placed without the DOM, so that many can be compared.

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** A named rectangle of a fixed size, which is centred in any more room that it is given. */
interface Leaf<Name> extends Size {
  name: Name;
}

/** Boxes one after another. Its size is the least that holds them. */
interface Group<Name> extends Size {
  isRow: boolean;
  children: Box<Name>[];
  /** Its share of the room that is left over in its parent. */
  growth: number;
}

export type Box<Name> = Leaf<Name> | Group<Name>;

/** The least space between two neighbours. */
export const GAP = 4;

export function row<Name>(...children: Box<Name>[]): Group<Name> {
  const [width, height] = [sum(children, "width"), largest(children, "height")];
  return { isRow: true, children, growth: 0, width, height };
}

export function column<Name>(...children: Box<Name>[]): Group<Name> {
  const [width, height] = [largest(children, "width"), sum(children, "height")];
  return { isRow: false, children, growth: 0, width, height };
}

export function grow<Name>(group: Group<Name>, growth = 1): Group<Name> {
  return { ...group, growth };
}

/** Empty space that takes a share of what is left over. It adds no gap of its own. */
export function spring(growth = 1): Group<never> {
  return { isRow: true, children: [], growth, width: -GAP, height: -GAP };
}

/** Where each leaf lies when `box` fills `room`. */
export function place<Name extends string>(
  box: Box<Name>,
  room: Rect,
  places: Partial<Record<Name, Rect>> = {},
): Partial<Record<Name, Rect>> {
  if ("name" in box) {
    const { width, height } = box;
    const x = room.x + (room.width - width) / 2;
    const y = room.y + (room.height - height) / 2;
    places[box.name] = { x, y, width, height };
    return places;
  }
  const start = box.isRow ? "x" : "y";
  const length = box.isRow ? "width" : "height";
  const allGrowth = box.children.reduce((total, child) => total + growthOf(child), 0);
  const spare = room[length] - box[length];
  let next = room[start] + (allGrowth === 0 ? spare / 2 : 0);
  for (const child of box.children) {
    const extent = child[length] + (allGrowth === 0 ? 0 : (spare * growthOf(child)) / allGrowth);
    place(child, { ...room, [start]: next, [length]: extent }, places);
    next += extent + GAP;
  }
  return places;
}

/** How far a point is from a rectangle, which is zero inside it. */
export function distanceTo(rect: Rect, x: number, y: number): number {
  return Math.hypot(
    Math.max(rect.x - x, 0, x - rect.x - rect.width),
    Math.max(rect.y - y, 0, y - rect.y - rect.height),
  );
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function growthOf<Name>(box: Box<Name>): number {
  return "name" in box ? 0 : box.growth;
}

function sum(sizes: Size[], side: keyof Size): number {
  return sizes.reduce((total, size) => total + size[side] + GAP, -GAP);
}

function largest(sizes: Size[], side: keyof Size): number {
  return Math.max(...sizes.map((size) => size[side]));
}
