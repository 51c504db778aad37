import { onExit } from 'signal-exit';
import type { TextSize } from '../../backends/ascii-options.js';
import { isMultiplexed } from '../terminal-color.js';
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

/** The codes that set a terminal up, and those that put it back. */
export interface Modes {
  enter(size: TextSize, hasKeyboard: boolean): string;
  leave(): string;
}

/** Asks for a cell's size in pixels, the background colour and the device attributes. What isn't known gets no answer. */
const ASK_LOOKS = '\x1b[16t\x1b]11;?\x1b\\\x1b[c';
/** Asks for the colour registers and the largest picture. A terminal without Sixel might take these for Scroll Up. */
const ASK_SIXEL = '\x1b[?1;1;0S\x1b[?2;1;0S';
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
    private readonly modes: Modes,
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
    this.display.write(this.modes.enter(this.size, this.hasKeyboard) + this.ask(ASK_LOOKS));
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.stopWatchingExit?.();
    clearTimeout(this.escapeTimer);
    this.display.off('resize', this.resize);
    this.display.write(this.modes.leave(), (error) => {
      if (!error) this.display.off('error', this.listener.onLost);
    });
    if (!this.hasKeyboard) return;
    this.keyboard.setRawMode?.(false);
    this.keyboard.off('data', this.read).off('error', this.listener.onLost).pause();
  }

  /** Sends one frame in one write, which the terminal shows all at once. Resolves when there is room for another. */
  async show(codes: string): Promise<void> {
    if (!this.isOpen || codes === '') return;
    await new Promise((written) => this.display.write(`\x1b[?2026h${codes}\x1b[?2026l${this.ask('')}`, written));
    if (this.hasAnswered) await this.catchUp(FRAMES_IN_FLIGHT - 1);
  }

  /** Waits until few enough frames are unread. Answers that came after closing would be typed into the shell. */
  async catchUp(framesBehind = 0, firstWait = WAIT.firstAnswer): Promise<void> {
    while (this.isOpen && this.unanswered > framesBehind) {
      await new Promise<void>((resolve) => {
        const giveUp = setTimeout(
          () => {
            this.hasAnswered = false;
            this.unanswered = 0;
            resolve();
          },
          this.hasAnswered ? WAIT.answer : firstWait,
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

  /** The questions, followed by one that tells when they have been answered. */
  private ask(questions: string): string {
    if (!this.hasKeyboard) return '';
    this.unanswered++;
    return questions + ASK_STATUS;
  }

  private readonly resize = (): void => {
    // Changing the font's size changes the cells' shape too.
    if (this.hasKeyboard) this.display.write(this.ask(ASK_LOOKS));
    this.listener.onResize();
  };

  private readonly read = (chunk: Buffer | string): void => {
    clearTimeout(this.escapeTimer);
    // An X10 mouse report is raw bytes, which UTF-8 would run together.
    const [finished, rest] = splitUnfinished(this.unfinished + chunk.toString('latin1'));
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
    if (event.type === 'sixel' && !isMultiplexed()) this.display.write(this.ask(ASK_SIXEL));
    if (event.type !== 'caughtUp') {
      this.listener.onEvent(event);
      return;
    }
    this.hasAnswered = true;
    this.unanswered = Math.max(0, this.unanswered - 1);
    this.onAnswer?.();
  }
}
