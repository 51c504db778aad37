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
  frame: number;
  savePicture(): void;
  suspend(): void;
  quit(): void;
}

const KEY_DEGREES = 10;
/** For a drag across the whole screen. */
const DRAG_DEGREES = { across: 360, down: 180 };
const ZOOM_STEP = 1.15;

/** What each key does. The scene turns the way that the arrow points, as it does when dragged. */
const BINDINGS: [keys: string[], act: (player: Controlled) => void][] = [
  [['left', 'h'], ({ view }) => view.orbit.turn(KEY_DEGREES, 0)],
  [['right', 'l'], ({ view }) => view.orbit.turn(-KEY_DEGREES, 0)],
  [['up', 'k'], ({ view }) => view.orbit.turn(0, -KEY_DEGREES)],
  [['down', 'j'], ({ view }) => view.orbit.turn(0, KEY_DEGREES)],
  [['+', '=', 'wheel-up'], ({ view }) => view.orbit.zoom(ZOOM_STEP)],
  [['-', '_', 'wheel-down'], ({ view }) => view.orbit.zoom(1 / ZOOM_STEP)],
  [['r'], ({ view }) => view.orbit.reset()],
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
      const binding = BINDINGS.find(([keys]) => keys.includes(event.key.toLowerCase()));
      if (binding) binding[1](player);
      else notes.flash('? for help, q to quit');
    } else if (event.type === 'drag') {
      view.orbit.turn(
        (DRAG_DEGREES.across * (this.pointer.column - event.column)) / columns,
        (DRAG_DEGREES.down * (event.row - this.pointer.row)) / rows,
      );
    } else if (event.type === 'cellAspect' && event.aspect >= 1 && event.aspect <= 4) view.cellAspect = event.aspect;
    else if (event.type === 'theme') view.isLightTheme = event.isLight || undefined;
    if (event.type === 'press' || event.type === 'drag') this.pointer = event;
  }
}
