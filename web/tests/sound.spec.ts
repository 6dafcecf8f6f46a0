// What reaches the sound device.

import { expect, plainHttp, test } from "./harness";

/**
 * Runs in the page. It logs what is connected to the device, and when that first makes a sound. Logs
 * are used because a browser takes any question from Playwright as a press.
 */
function listen(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method
  const connect: (this: AudioNode, to: AudioNode) => AudioNode = AudioNode.prototype.connect;
  const tap = function (this: AudioNode, to: AudioNode): AudioNode {
    const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
    connect.call(this, analyser);
    console.log(`sound: ${this.constructor.name} is ${this.context.state}`);
    const levels = new Float32Array(analyser.fftSize);
    const timer = setInterval(() => {
      analyser.getFloatTimeDomainData(levels);
      if (!levels.some((level) => Math.abs(level) > 0.02)) return;
      clearInterval(timer);
      console.log("sound: heard");
    }, 50);
    return connect.call(this, to);
  };
  Object.assign(AudioNode.prototype, { connect: tap });
}

for (const [where, address, node] of [
  ["through a worklet", (url: string) => url, "AudioWorkletNode"],
  ["on plain http too, with no worklet or service worker", plainHttp, "ScriptProcessorNode"],
] as const) {
  test(`sound starts with the first press, ${where}`, async ({ game }) => {
    const { page } = game;
    const log: string[] = [];
    page.on("console", (it) => it.text().startsWith("sound: ") && log.push(it.text().slice(7)));
    await page.addInitScript(listen);
    await page.goto(address(game.url));
    await expect.poll(() => log).toEqual([`${node} is suspended`]);
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => log).toContain("heard");
    expect(log).toEqual([`${node} is suspended`, "heard"]);
  });
}
