// The page's icons: strokes on a grid of 24 by 24.

const STROKES = {
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  leaveFullScreen: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  stereo: "M3 9h7v7H3zM14 9h7v7h-7zM10 11h4M3 9l3-4M21 9l-3-4",
  depth: "M3 10h11v10H3zM8 7V4h13v11h-4",
  sound: "M4 10v4h3l5 4V6l-5 4zM15.5 9.5q2 2.5 0 5M18.5 7q4 5 0 10",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  help: "M8 9a4 4 0 1 1 6 3.5q-2 1-2 3M12 19.5v.1",
  files: "M3 6h6l2 3h10v10H3z",
  invite: "M9 4.5a3 3 0 1 0 .01 0zM3 20a6 6 0 0 1 12 0M19 7v6M16 10h6",
};

export type IconName = keyof typeof STROKES;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGSVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.classList.add("icon");
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", STROKES[name]);
  picture.append(path);
  return picture;
}
