// Feeds the sound device on the audio thread, through an instance of the program of its own.

import "./text-stubs";
import { initSync, SoundQueue } from "../../pkg/halocline_web";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof SoundProcessor): void;

class SoundProcessor extends AudioWorkletProcessor {
  private readonly queue: SoundQueue;

  constructor(options: { processorOptions: { module: WebAssembly.Module } }) {
    super();
    initSync(options.processorOptions);
    this.queue = new SoundQueue(sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<Int16Array>) => this.queue.push(data);
  }

  process(_inputs: unknown, [output = []]: Float32Array[][]): boolean {
    const [left, right] = output;
    if (left && right) this.queue.pull(left, right);
    return true;
  }
}

registerProcessor("sound", SoundProcessor);
