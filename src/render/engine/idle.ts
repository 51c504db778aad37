// The kernel's memory can only grow, so the way to give it back is to drop the whole engine.
import { inBackground, promptCollection } from '../../memory.js';
import type { Heap } from './heap.js';

/** A smaller heap is kept for good, along with the cache and the threads. */
const LARGE_BYTES = 128 * 2 ** 20;
const REVIEW_INTERVAL = 1000;
/** A large heap is dropped once it has been spare for this many reviews in a row. */
const SPARE_REVIEWS = 3;

let holders = 0;
let onRelease: (() => void) | undefined;

/** The engine isn't dropped until the function that this gives is called. Take a hold before `startEngine`. */
export function holdEngine(): () => void {
  let isHeld = true;
  holders++;
  return () => {
    if (!isHeld) return;
    isHeld = false;
    holders--;
    onRelease?.();
  };
}

/** Calls `drop` once the heap is large, has been spare for a while, and has no holder. */
export function dropWhenSpare(heap: Heap, drop: () => void): void {
  let spareReviews = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A trickle of small jobs is no reason to keep what one large job took.
  const isSpare = (): boolean => heap.peak < heap.size / 4;

  function dropIfSpare(): void {
    if (holders > 0 || spareReviews < SPARE_REVIEWS || !isSpare()) return;
    clearTimeout(timer);
    onRelease = undefined;
    drop();
  }

  function review(): void {
    spareReviews = isSpare() ? spareReviews + 1 : 0;
    heap.peak = 0;
    timer = inBackground(REVIEW_INTERVAL, review);
    // A holder that has been abandoned lets go only when it is collected.
    if (holders > 0 && spareReviews === SPARE_REVIEWS) promptCollection();
    dropIfSpare();
  }

  onRelease = dropIfSpare;
  heap.onGrow = () => {
    if (heap.size > LARGE_BYTES) timer ??= inBackground(REVIEW_INTERVAL, review);
  };
}
