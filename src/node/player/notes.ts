import type { Overlay } from './screen.js';

const [FLASH_MILLISECONDS, HINT_MILLISECONDS] = [2000, 3000];

/** No line is over 40 columns. */
const HELP = [
  '',
  ' arrows, hjkl, drag               orbit',
  ' shift-arrows, HJKL, right-drag   pan',
  ' + -, wheel  zoom       r  reset view',
  ' space       pause      g  glyph style',
  ' , .         step       i  invert',
  ' t           turntable  c  next clip',
  ' s           save PNG   q  quit',
];

/** The text shown over the bottom of the picture. */
export class Notes {
  /** Stays until it is fixed. */
  error = '';
  private showsHelp = false;
  private flashed = '';
  private flashEnd = 0;
  private hintEnd = 0;

  overlay(isPaused: boolean): Overlay {
    const now = performance.now();
    const flashed = this.flashEnd > now ? [this.flashed] : [];
    return {
      lines: [...(this.error ? this.error.split('\n') : []), ...flashed, ...(this.showsHelp ? HELP : [])],
      sign: (this.hintEnd > now ? ' ? for keys ' : '') + (isPaused ? ' paused ' : ''),
    };
  }

  /** Milliseconds until the overlay changes by itself. */
  get timeLeft(): number {
    const now = performance.now();
    return Math.min(...[this.flashEnd - now, this.hintEnd - now].filter((left) => left > 0));
  }

  toggleHelp(): void {
    this.showsHelp = !this.showsHelp;
  }

  /** Points to the help for a moment, or stops doing so. */
  showHint(isWanted: boolean): void {
    this.hintEnd = isWanted ? performance.now() + HINT_MILLISECONDS : 0;
  }

  flash(text: string): void {
    this.flashed = ` ${text}`;
    this.flashEnd = performance.now() + FLASH_MILLISECONDS;
  }
}
