import type { Move } from '../worker/index.js';
import { page } from './elements.js';

const DEGREES_PER_KEY = 6;
const ZOOM_PER_KEY = 1.15;

const moves: Partial<Record<string, Move>> = {
  ArrowLeft: { turn: [DEGREES_PER_KEY, 0] },
  ArrowRight: { turn: [-DEGREES_PER_KEY, 0] },
  ArrowUp: { turn: [0, -DEGREES_PER_KEY] },
  ArrowDown: { turn: [0, DEGREES_PER_KEY] },
  '+': { zoom: ZOOM_PER_KEY },
  '=': { zoom: ZOOM_PER_KEY },
  '-': { zoom: 1 / ZOOM_PER_KEY },
};

/** The keys that the footer names. They go to the picture, unless a control has the focus and so needs them. */
export function watchKeys(onMove: (move: Move) => void, onSpace: () => void): void {
  let isTabbing = false;
  document.addEventListener('pointerdown', () => (isTabbing = false));
  // A control that was merely clicked gives the focus back. A list is done with only once it has changed.
  const release = ({ type, target }: Event): void => {
    const isDone = type === 'change' || target instanceof HTMLButtonElement;
    if (isDone && !isTabbing && document.activeElement === target) page.picture.focus({ preventScroll: true });
  };
  document.addEventListener('change', release);
  document.addEventListener('click', release);

  document.addEventListener('keydown', (event) => {
    isTabbing ||= event.key === 'Tab';
    const isFree = event.target === document.body || event.target === page.picture;
    const move = moves[event.key];
    if (!isFree || event.ctrlKey || event.metaKey || event.altKey || !(move || event.key === ' ')) return;
    event.preventDefault();
    if (move) onMove(move);
    else onSpace();
  });
}
