import { onExit } from 'signal-exit';
import type { TextSize } from '../../backends/ascii-options.js';
import { parseEvents, splitUnfinished, type TerminalEvent } from './events.js';

/** The parts of Node's streams that are used, spelt out so that the package's types need no @types/node. */
interface Stream {
  isTTY?: boolean;
  on<Value>(event: string, listener: (value: Value) => void): this;
  once<Value>(event: string, listener: (value: Value) => void): this;
  off<Value>(event: string, listener: (value: Value) => void): this;
}

export interface Keyboard extends Stream {
  setRawMode?(isRaw: boolean): unknown;
  resume(): unknown;
  pause(): unknown;
}

export interface Display extends Stream, Partial<TextSize> {
  write(chunk: string | Uint8Array, onWritten?: (error?: Error | null) => void): unknown;
}

/** The alternate screen, with no cursor and no wrapping, so that nothing written can scroll it. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?2026l\x1b[0m\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l';
const MOUSE_ON = '\x1b[?1002h\x1b[?1006h';
const MOUSE_OFF = '\x1b[?1002l\x1b[?1006l';
/** Asks for a cell's size in pixels and for the background colour. A terminal that doesn't know them says nothing. */
const ASK_LOOKS = '\x1b[16t\x1b]11;?\x1b\\';
/** A terminal answers this once it has read everything before it. */
const ASK_STATUS = '\x1b[5n';

/** How many frames may be on their way to the terminal. Any more would queue up in a slow link and show late. */
const FRAMES_IN_FLIGHT = 4;
/** In milliseconds: how long the rest of an escape code, and the answer to a question, are waited for. Some never answer. */
const WAIT = { escape: 100, answer: 2000, firstAnswer: 200 };

/** Takes a terminal over, and gives it back however the process ends. */
export class Terminal {
  private isOpen = false;
  private unfinished = '';
  private escapeTimer?: NodeJS.Timeout;
  private unanswered = 0;
  private hasAnswered = false;
  private onAnswer?: () => void;
  private stopWatchingExit?: () => void;

  constructor(
    private readonly keyboard: Keyboard,
    private readonly display: Display,
    private readonly listener: { onEvent(event: TerminalEvent): void; onResize(): void; onLost(): void },
  ) {}

  get size(): TextSize {
    return { columns: this.display.columns || 80, rows: this.display.rows || 24 };
  }

  get hasKeyboard(): boolean {
    return this.keyboard.isTTY === true;
  }

  open(): void {
    this.isOpen = true;
    this.stopWatchingExit = onExit(() => this.close());
    this.display.on('resize', this.resize).on('error', this.listener.onLost);
    if (this.hasKeyboard) {
      this.keyboard.on('data', this.read).on('error', this.listener.onLost).resume();
      this.keyboard.setRawMode?.(true);
    }
    this.display.write(this.hasKeyboard ? ENTER + MOUSE_ON + ASK_LOOKS + this.askStatus() : ENTER);
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.stopWatchingExit?.();
    clearTimeout(this.escapeTimer);
    this.display.off('resize', this.resize);
    this.display.write(MOUSE_OFF + LEAVE, (error) => {
      if (!error) this.display.off('error', this.listener.onLost);
    });
    if (!this.hasKeyboard) return;
    this.keyboard.setRawMode?.(false);
    this.keyboard.off('data', this.read).off('error', this.listener.onLost).pause();
  }

  /** Sends one frame in one write, which the terminal shows all at once. Resolves when there is room for another. */
  async show(codes: string): Promise<void> {
    if (!this.isOpen || codes === '') return;
    await new Promise((written) => this.display.write(`\x1b[?2026h${codes}\x1b[?2026l${this.askStatus()}`, written));
    if (this.hasAnswered) await this.catchUp(FRAMES_IN_FLIGHT - 1);
  }

  /** Waits until few enough frames are unread. Answers that came after closing would be typed into the shell. */
  async catchUp(framesBehind = 0): Promise<void> {
    while (this.isOpen && this.unanswered > framesBehind) {
      await new Promise<void>((resolve) => {
        const giveUp = setTimeout(
          () => {
            this.hasAnswered = false;
            this.unanswered = 0;
            resolve();
          },
          this.hasAnswered ? WAIT.answer : WAIT.firstAnswer,
        );
        this.onAnswer = () => {
          clearTimeout(giveUp);
          resolve();
        };
      });
    }
  }

  /** Does what Ctrl-Z does outside raw mode: stops the whole job until the shell brings it back. */
  async suspend(): Promise<void> {
    if (process.platform === 'win32') return;
    await this.catchUp();
    this.close();
    process.kill(0, 'SIGTSTP');
    this.open();
  }

  private askStatus(): string {
    if (!this.hasKeyboard) return '';
    this.unanswered++;
    return ASK_STATUS;
  }

  private readonly resize = (): void => {
    // Changing the font's size changes the cells' shape too.
    if (this.hasKeyboard) this.display.write(ASK_LOOKS);
    this.listener.onResize();
  };

  private readonly read = (chunk: Buffer | string): void => {
    clearTimeout(this.escapeTimer);
    const [finished, rest] = splitUnfinished(this.unfinished + chunk.toString());
    this.unfinished = rest;
    // The Escape key sends the start of a code and nothing more.
    if (rest === '\x1b') this.escapeTimer = setTimeout(this.readEscapeKey, WAIT.escape);
    for (const event of parseEvents(finished)) this.receive(event);
  };

  private readonly readEscapeKey = (): void => {
    this.unfinished = '';
    this.receive({ type: 'key', key: 'escape' });
  };

  private receive(event: TerminalEvent): void {
    if (event.type !== 'caughtUp') {
      this.listener.onEvent(event);
      return;
    }
    this.hasAnswered = true;
    this.unanswered = Math.max(0, this.unanswered - 1);
    this.onAnswer?.();
  }
}
