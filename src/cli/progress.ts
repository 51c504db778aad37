import { canRedraw, showStatus } from './report.js';

const barWidth = 24;

/** Gives a function to call with the share of the work that is done. Quick jobs never show a line. */
export function startProgress(): (done: number) => void {
  const start = performance.now();
  const [delay, interval] = canRedraw() ? [500, 100] : [10_000, 10_000];
  let due = start + delay;
  let first: { done: number; time: number } | undefined;
  return (done) => {
    const now = performance.now();
    if (done <= 0 || done >= 1) return;
    // Loading and building come before the first share, and say nothing of the pace.
    first ??= { done, time: now };
    if (now < due || done <= first.done || now - first.time < interval / 10) return;
    due = now + interval;
    showStatus(describeProgress(done, (((now - first.time) / 1000) * done) / (done - first.done)));
  };
}

export function describeProgress(done: number, secondsSoFar: number): string {
  const bar = '#'.repeat(Math.floor(done * barWidth)).padEnd(barWidth, '.');
  const left = formatDuration(Math.ceil((secondsSoFar * (1 - done)) / done));
  return `${String(Math.floor(100 * done)).padStart(3)}% ${left} left [${bar}]`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return `${Number(seconds.toPrecision(2))} s`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  return minutes < 60 ? `${minutes} min ${whole % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
