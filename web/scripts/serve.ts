// Serves dist/web/ on the port that PORT names, until Ctrl-C.

import { StaticHost } from "./static-host";

try {
  console.log(`Play at ${await new StaticHost().listen(Number(process.env.PORT ?? 8000))}`);
} catch (error) {
  console.error(`${String(error)}. Choose another port: make run-web PORT=8001`);
  process.exitCode = 1;
}
