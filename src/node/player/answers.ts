import type { AsciiOptions, SixelOptions, TextSize } from '../../backends/ascii-options.js';
import { isMultiplexed } from '../terminal-color.js';
import type { TerminalEvent } from './events.js';

export type GraphicsOptions = Pick<AsciiOptions, 'graphics' | 'sixel'>;

/** What a terminal has said about itself. Answers that can't be true are passed over. */
export class Answers {
  cellAspect?: number;
  isLightTheme?: true;
  private hasSixel = false;
  private readonly sixel: SixelOptions = {};

  take(event: TerminalEvent): void {
    if (event.type === 'cellSize') {
      const { width, height } = event;
      if (height < width || height > 4 * width || height > 256) return;
      this.cellAspect = height / width;
      Object.assign(this.sixel, { cellWidth: width, cellHeight: height });
    } else if (event.type === 'background') {
      // Green is most of a colour's brightness.
      this.isLightTheme = Number.parseInt(event.color[3], 16) >= 8 || undefined;
      this.sixel.background = event.color;
    } else if (event.type === 'sixel') this.hasSixel = !isMultiplexed();
    else if (event.type === 'colorRegisters' && event.count >= 4) this.sixel.colors = Math.min(256, event.count);
    else if (event.type === 'maxPicture') Object.assign(this.sixel, { maxWidth: event.width, maxHeight: event.height });
  }

  /** Fills in what `given` leaves out. */
  graphics(given: GraphicsOptions, screen: TextSize): GraphicsOptions {
    const graphics = given.graphics ?? (this.hasSixel ? 'sixel' : undefined);
    if (graphics !== 'sixel') return { graphics };
    return { graphics, sixel: { ...this.cellWithin(screen), ...this.sixel, ...given.sixel } };
  }

  /**
   * Debian's xterm won't tell a cell's size. But its largest picture is no larger than its window, so cells of this size
   * are no larger than the true ones, and a picture can't overrun its rows and scroll.
   */
  private cellWithin({ columns, rows }: TextSize): SixelOptions {
    const { maxWidth = 0, maxHeight = 0 } = this.sixel;
    const [cellWidth, cellHeight] = [Math.floor(maxWidth / columns), Math.floor(maxHeight / rows)];
    return [cellWidth, cellHeight].every((side) => side >= 1 && side <= 64) ? { cellWidth, cellHeight } : {};
  }
}
