import type { TextSize } from '../../backends/ascii-options.js';
import { moveDown, moveTo } from '../../backends/cells/ansi.js';
import type { Modes } from './terminal.js';

/** The part of a terminal that the player draws on. Each method gives escape codes. */
export interface Surface extends Modes {
  readonly isInline: boolean;
  /** In kitty, each picture replaces the last with this id. */
  readonly pictureId: number;
  /** Leaves this many rows blank, where `picture` may be showing. */
  clear(rows: number, picture: string): string;
  /** Goes round all that one frame writes. */
  frame(codes: string): string;
  /** Within a frame, from the surface's top left. */
  moveTo(row: number, column: number): string;
}

/** No cursor, and no wrapping, so that nothing written can scroll the screen. */
const DRAWING_ON = '\x1b[?25l\x1b[?7l';
const DRAWING_OFF = '\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?25h';
const MOUSE_ON = '\x1b[?1002h\x1b[?1006h';
const MOUSE_OFF = '\x1b[?1002l\x1b[?1006l';
const [SAVE_CURSOR, RESTORE_CURSOR] = ['\x1b7', '\x1b8'];

/** The alternate screen, with the mouse. */
export class FullScreen implements Surface {
  readonly isInline = false;
  readonly pictureId = 7433;
  readonly moveTo = moveTo;

  enter(_size: TextSize, hasKeyboard: boolean): string {
    return `\x1b[?1049h${DRAWING_ON}${hasKeyboard ? MOUSE_ON : ''}`;
  }

  leave(): string {
    return `${MOUSE_OFF}${DRAWING_OFF}${this.clear()}\x1b[?1049l`;
  }

  /** This also removes kitty's pictures. */
  clear(): string {
    return '\x1b[2J';
  }

  frame(codes: string): string {
    return codes;
  }
}

/**
 * Rows of the main screen, from the cursor down. Between frames the cursor rests at their top left, and a terminal keeps it
 * with its line through a resize. The mouse is left to scroll and to select.
 */
export class InlineSurface implements Surface {
  readonly isInline = true;
  /** Reusing an id would take an earlier run's picture out of the scrollback. */
  readonly pictureId = 1 + Math.floor(Math.random() * 0xffffff);
  private rows = 0;

  /** A row of spaces wraps only if it starts after some text, so a line with no newline is kept and no blank one is added. */
  enter({ columns }: TextSize): string {
    return `${' '.repeat(columns)}\r${DRAWING_ON}`;
  }

  leave(): string {
    const codes = moveDown(this.rows, 0) + DRAWING_OFF;
    this.rows = 0;
    return codes;
  }

  /** Line feeds scroll the screen if need be, to make room for the rows and one more for the prompt. */
  clear(rows: number, picture: string): string {
    this.rows = rows;
    const removal = picture.startsWith('\x1b_G') ? `\x1b_Ga=d,d=I,i=${this.pictureId},q=2\x1b\\` : '';
    // tmux copies the screen to its history if one code erases all of it, so the first row is erased by itself.
    return `${removal}\r\x1b[2K\n\x1b[J${'\n'.repeat(rows - 1)}\x1b[${rows}A`;
  }

  frame(codes: string): string {
    return SAVE_CURSOR + codes + RESTORE_CURSOR;
  }

  moveTo(row: number, column: number): string {
    return RESTORE_CURSOR + moveDown(row, column);
  }
}
