// Where the page's sources and its build are.

import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const DIST = fileURLToPath(new URL("../../dist/web", import.meta.url));
