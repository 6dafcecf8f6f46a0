// Plays the game's sound, from the first moment that the browser allows it.

import { SoundQueue } from "../pkg/halocline_web";

/** Browsers differ in which of these lets sound start. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend"];
/** Without a worklet the main thread fills the buffers, so each must outlast a slow frame. */
const FALLBACK_BUFFER_SAMPLES = 2048;

export class Sound {
  isMuted = false;
  private readonly context: AudioContext | undefined;
  private send: ((samples: Int16Array) => void) | undefined;

  constructor(module: WebAssembly.Module) {
    try {
      this.context = new AudioContext({ latencyHint: "interactive" });
    } catch (error) {
      console.warn("Playing without sound.", error);
      return;
    }
    const context = this.context;
    this.startWorklet(context, module).catch(() => this.startFallback(context));
    for (const gesture of GESTURES) addEventListener(gesture, () => this.resume(), true);
  }

  /** Queues whole ticks of samples, left and right in turn. */
  play(samples: Int16Array): void {
    if (this.isMuted) samples.fill(0);
    if (samples.length > 0 && this.context?.state === "running") this.send?.(samples);
  }

  resume(): void {
    // A refusal leaves it for the next press.
    if (this.context?.state !== "running") this.context?.resume().catch(() => undefined);
  }

  /** Lets the sound device rest. */
  suspend(): void {
    this.context?.suspend().catch(() => undefined);
  }

  /** Fails on plain http, which has no worklets. */
  private async startWorklet(context: AudioContext, module: WebAssembly.Module): Promise<void> {
    await context.audioWorklet.addModule(BUILD.soundWorklet);
    const node = new AudioWorkletNode(context, "sound", {
      numberOfInputs: 0,
      outputChannelCount: [2],
      processorOptions: { module },
    });
    node.onprocessorerror = () => this.startFallback(context);
    node.connect(context.destination);
    this.send = (samples) => node.port.postMessage(samples, [samples.buffer]);
  }

  /* eslint-disable @typescript-eslint/no-deprecated -- Its successor is the worklet. */
  private startFallback(context: AudioContext): void {
    const queue = new SoundQueue(context.sampleRate);
    const node = context.createScriptProcessor(FALLBACK_BUFFER_SAMPLES, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) => {
      queue.pull(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
    };
    node.connect(context.destination);
    this.send = (samples) => queue.push(samples);
  }
}
