// Answers each message after the milliseconds that it gives. A browser slows a hidden page's own
// timers to one a second or fewer, but not a worker's.

addEventListener("message", ({ data }: MessageEvent<number>) => {
  setTimeout(() => postMessage(null), data);
});
