import type { AsciiSettings, TextSize } from '../../backends/ascii-options.js';
import type { Clock } from './clock.js';
import type { TerminalEvent } from './events.js';
import type { Notes } from './notes.js';
import type { Screen } from './screen.js';
import type { View } from './view.js';

/** What the keys and the mouse act on. */
interface Controlled {
  view: View;
  notes: Notes;
  screen: Screen;
  clock: Clock;
  settings: AsciiSettings;
  pictureRows: number;
  frame: number;
  toggleTurntable(): void;
  nextClip(): void;
  savePicture(): void;
  suspend(): void;
  quit(): void;
}

const KEY_DEGREES = 10;
/** For a drag across the whole screen. */
const DRAG_DEGREES = { across: 360, down: 180 };
/** In heights of the picture. */
const KEY_PAN = 0.1;
const ZOOM_STEP = 1.15;

/** What each key does. The scene turns or slides the way that the arrow points, as it does when dragged. */
const BINDINGS: [keys: string[], act: (player: Controlled) => void][] = [
  [['left', 'h'], ({ view }) => view.orbit.turn(KEY_DEGREES, 0)],
  [['right', 'l'], ({ view }) => view.orbit.turn(-KEY_DEGREES, 0)],
  [['up', 'k'], ({ view }) => view.orbit.turn(0, -KEY_DEGREES)],
  [['down', 'j'], ({ view }) => view.orbit.turn(0, KEY_DEGREES)],
  [['shift-left', 'H'], ({ view }) => view.orbit.pan(KEY_PAN, 0)],
  [['shift-right', 'L'], ({ view }) => view.orbit.pan(-KEY_PAN, 0)],
  [['shift-up', 'K'], ({ view }) => view.orbit.pan(0, -KEY_PAN)],
  [['shift-down', 'J'], ({ view }) => view.orbit.pan(0, KEY_PAN)],
  [['+', '=', 'wheel-up'], ({ view }) => view.orbit.zoom(ZOOM_STEP)],
  [['-', '_', 'wheel-down'], ({ view }) => view.orbit.zoom(1 / ZOOM_STEP)],
  [['r'], ({ view }) => view.orbit.reset()],
  [['t'], (player) => player.toggleTurntable()],
  [['c'], (player) => player.nextClip()],
  [['g'], nextStyle],
  [['i'], toggleInvert],
  [[' '], ({ clock }) => clock.toggle()],
  [['.'], (player) => step(player, 1)],
  [[','], (player) => step(player, -1)],
  [['s'], (player) => player.savePicture()],
  [['?'], ({ notes }) => notes.toggleHelp()],
  [['ctrl-l'], ({ screen }) => screen.forget()],
  [['ctrl-z'], (player) => player.suspend()],
  [['q', 'escape', 'ctrl-c'], (player) => player.quit()],
];

const bindingOf = (key: string) => BINDINGS.find(([keys]) => keys.includes(key));

function nextStyle({ view, notes, settings }: Controlled): void {
  notes.flash(view.nextStyle(settings.glyphs, settings.graphics !== undefined && settings.color !== 'never'));
}

function toggleInvert({ view, settings }: Controlled): void {
  view.invert = !settings.invert;
}

function step(player: Controlled, steps: number): void {
  player.clock.seek(player.clock.step + steps, true);
  player.notes.flash(`frame ${player.frame}`);
}

/** Turns what the terminal sends into changes to a player. */
export class Controls {
  private pointer = { column: 0, row: 0 };

  handle(player: Controlled, event: TerminalEvent, { columns, rows }: TextSize): void {
    const { view, notes } = player;
    if (event.type === 'key') {
      const binding = bindingOf(event.key) ?? bindingOf(event.key.toLowerCase());
      notes.showHint(!binding);
      binding?.[1](player);
    } else if (event.type === 'drag') {
      view.orbit.turn(
        (DRAG_DEGREES.across * (this.pointer.column - event.column)) / columns,
        (DRAG_DEGREES.down * (event.row - this.pointer.row)) / rows,
      );
    } else if (event.type === 'pan') {
      // What is under the pointer stays under it.
      const [height, { cellAspect }] = [player.pictureRows, player.settings];
      view.orbit.pan(
        (this.pointer.column - event.column) / (height * cellAspect),
        (event.row - this.pointer.row) / height,
      );
    } else view.answers.take(event);
    if ('column' in event) this.pointer = event;
  }
}
