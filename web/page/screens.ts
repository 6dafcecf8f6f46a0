// Shows the console's two screens on their canvases, and says where they lie.

import { lay_out, screen_sizes } from "../pkg/halocline_web";
import { byId } from "./elements";

/** Above this scale, nobody sees that some pixels are one wider than others. */
const MAX_SMOOTHED_SCALE = 4;
const SIDES = ["x", "y", "width", "height"];

/** What has drawn a frame. */
export interface PictureSource {
  view(): string;
  copy_screens(top: Uint8ClampedArray, bottom: Uint8ClampedArray): void;
}

export class Screens {
  readonly stage = byId("stage", HTMLElement);
  private readonly top = new Screen("top");
  private readonly bottom = new Screen("bottom");
  private view: string | undefined;

  constructor() {
    const observer = new ResizeObserver(() => this.repaint());
    observer.observe(this.top.canvas);
    observer.observe(this.bottom.canvas);
    new ResizeObserver(() => this.arrange()).observe(this.stage);
    // A move to another monitor changes only the density.
    addEventListener("resize", () => this.arrange());
  }

  show(source: PictureSource): void {
    const view = source.view();
    if (view !== this.view) this.setView(view);
    source.copy_screens(this.top.image.data, this.bottom.image.data);
    this.top.paint();
    this.bottom.paint();
  }

  /** The window's size, and then each screen's corner and size, in the device's pixels. */
  measure(): Uint32Array {
    const rects = [this.top, this.bottom].map(({ canvas }) => canvas.getBoundingClientRect());
    const lengths = [
      innerWidth,
      innerHeight,
      ...rects.flatMap((r) => [r.x, r.y, r.width, r.height]),
    ];
    return Uint32Array.from(lengths, (it) => Math.max(0, Math.round(it * devicePixelRatio)));
  }

  private setView(view: string): void {
    this.view = view;
    document.documentElement.dataset.view = view;
    const [topWidth = 0, topHeight = 0, bottomWidth = 0, bottomHeight = 0] = screen_sizes(view);
    this.top.image = new ImageData(topWidth, topHeight);
    this.bottom.image = new ImageData(bottomWidth, bottomHeight);
    this.arrange();
  }

  /** Offers the desktop's layout to the style sheet, as `--top-x` and the like. */
  private arrange(): void {
    if (this.view === undefined) return;
    const { width, height } = this.stage.getBoundingClientRect();
    const density = devicePixelRatio;
    const lengths = lay_out(Math.round(width * density), Math.round(height * density), this.view);
    const names = ["top", "bottom"].flatMap((screen) => SIDES.map((side) => `--${screen}-${side}`));
    names.forEach((name, index) => {
      this.stage.style.setProperty(name, `${(lengths[index] ?? 0) / density}px`);
    });
    this.repaint();
  }

  private repaint(): void {
    for (const screen of [this.top, this.bottom]) {
      screen.fit();
      screen.paint();
    }
  }
}

/**
 * At a whole scale the browser repeats each pixel. At any other, that would make them uneven, so
 * they are repeated up to the next whole scale, which the browser then shrinks smoothly.
 */
class Screen {
  readonly canvas: HTMLCanvasElement;
  image = new ImageData(1, 1);
  private readonly shown: CanvasRenderingContext2D;
  private readonly unscaled = contextOf(document.createElement("canvas"));

  constructor(id: string) {
    this.canvas = byId(id, HTMLCanvasElement);
    this.shown = contextOf(this.canvas);
  }

  fit(): void {
    const { width, height } = this.image;
    const scale = (this.canvas.getBoundingClientRect().width * devicePixelRatio) / width;
    const isEven = Math.abs(scale - Math.round(scale)) * width < 1 || scale > MAX_SMOOTHED_SCALE;
    const repeats = isEven ? 1 : Math.ceil(scale);
    this.canvas.style.imageRendering = isEven ? "pixelated" : "auto";
    Object.assign(this.canvas, { width: width * repeats, height: height * repeats });
    Object.assign(this.unscaled.canvas, { width, height });
    this.shown.imageSmoothingEnabled = false;
  }

  paint(): void {
    const { width, height } = this.canvas;
    if (width === this.image.width) {
      this.shown.putImageData(this.image, 0, 0);
    } else {
      this.unscaled.putImageData(this.image, 0, 0);
      this.shown.drawImage(this.unscaled.canvas, 0, 0, width, height);
    }
  }
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser gives no canvas to draw on");
  return context;
}
