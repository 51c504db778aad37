const FLASH_MILLISECONDS = 2000;

const HELP = [
  '',
  ' drag, arrows, hjkl  orbit          g  next glyph style     r  reset the view',
  ' wheel, + -          zoom           i  invert               ?  hide this help',
  ' space  pause        , .  step      s  save a PNG           q  quit',
];

/** The lines of text shown over the bottom of the picture. */
export class Notes {
  /** Stays until it is fixed. */
  error = '';
  private showsHelp = false;
  private flashed = '';
  private flashEnd = 0;

  get lines(): string[] {
    const flashed = this.timeLeft < Infinity ? [this.flashed] : [];
    return [...(this.error ? this.error.split('\n') : []), ...flashed, ...(this.showsHelp ? HELP : [])];
  }

  /** Milliseconds until the lines change by themselves. */
  get timeLeft(): number {
    const left = this.flashEnd - performance.now();
    return left > 0 ? left : Infinity;
  }

  toggleHelp(): void {
    this.showsHelp = !this.showsHelp;
  }

  flash(text: string): void {
    this.flashed = ` ${text}`;
    this.flashEnd = performance.now() + FLASH_MILLISECONDS;
  }
}
