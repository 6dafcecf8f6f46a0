// Serves dist/web/ on loopback, as the plainest of hosts would: from a sub-path, with no header
// but a type, and with no type for WebAssembly.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { DIST } from "./folders";

const FOLDER = "/games/halocline/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
};

export class StaticHost {
  /** Answers for a file, or with no bytes for one that is missing. It may be replaced. */
  respond = (response: ServerResponse, _name: string, bytes: Buffer | undefined): void => {
    response.writeHead(bytes ? 200 : 404).end(bytes);
  };

  private readonly server = createServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    if (path === "/") {
      response.writeHead(302, { Location: FOLDER }).end();
      return;
    }
    const name = path === FOLDER ? "index.html" : path.slice(FOLDER.length);
    const isThere = path.startsWith(FOLDER) && readdirSync(DIST).includes(name);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    this.respond(response, name, isThere ? readFileSync(join(DIST, name)) : undefined);
  });

  /** Returns the page's address. Port 0 picks a free one. */
  async listen(port: number): Promise<string> {
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${FOLDER}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
