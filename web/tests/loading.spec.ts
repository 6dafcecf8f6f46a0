// The download, and what the player is told when the game can't start or can't go on.

import { expect, test } from "./harness";

test("the bar follows the download, and a broken one can be tried again", async ({
  game,
  host,
  expectedErrors,
}) => {
  const { page } = game;
  const respond = host.respond;
  let breakOff = (): void => undefined;
  host.respond = (response, name, bytes) => {
    if (bytes && name.endsWith(".wasm")) {
      response.write(bytes.subarray(0, Math.ceil(bytes.length / 2)));
      breakOff = () => response.destroy();
    } else {
      respond(response, name, bytes);
    }
  };
  await page.goto(game.url);
  await expect(page.locator("#loading-text")).toHaveText("Downloading: 50%");
  expect(Number(await page.locator("#progress").getAttribute("value"))).toBeCloseTo(0.5);

  expectedErrors.push(/ERR_INCOMPLETE_CHUNKED_ENCODING|ERR_CONNECTION_RESET/);
  breakOff();
  await expect(page.locator("#message-text")).toContainText("could not be downloaded");
  host.respond = respond;
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#message")).toBeHidden();
  await game.waitFor(({ screen }) => screen === "title");
  await expect(page.locator("#loading")).toBeHidden();
});

test("a browser with no SIMD is told so", async ({ game }) => {
  await game.page.addInitScript(() => (WebAssembly.validate = () => false));
  await expect(game.open()).rejects.toThrow("needs WebAssembly SIMD");
});

test("a bad link is refused with its cause", async ({ game }) => {
  await expect(game.open("?scene=<b>moon")).rejects.toThrow("there is no scene `<b>moon`");
  await expect(game.open("?run&scene=mission-1&script=5 +Q")).rejects.toThrow("script:1");
});

test("a panic stops the game, and shows its message", async ({ game, expectedErrors }) => {
  expectedErrors.push(/panicked/);
  // The program asserts that a picture is of the size that it gave.
  await game.page.addInitScript(() => {
    window.ImageData = new Proxy(ImageData, { construct: (Real) => new Real(1, 1) });
  });
  await game.page.goto(game.url);
  await expect(game.page.locator("#message-text")).toContainText("The game has stopped: panicked");
});
