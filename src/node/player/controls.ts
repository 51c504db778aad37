import type { Input } from './input.js';
import type { Player } from './player.js';

const KEY_DEGREES = 10;
/** For a drag across the whole screen. */
const DRAG_DEGREES = { across: 360, down: 180 };
const ZOOM_STEP = 1.15;

export const HELP = [
  '',
  ' drag, arrows, hjkl  orbit          g  next glyph style     r  reset the view',
  ' wheel, + -          zoom           i  invert               ?  hide this help',
  ' space  pause        , .  step      s  save a PNG           q  quit',
];

/** What each key does. The scene turns the way that the arrow points, as it does when dragged. */
const BINDINGS: [keys: string[], act: (player: Player) => void][] = [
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

function nextStyle({ view, notes, settings }: Player): void {
  notes.flash(view.nextStyle(settings.glyphs, settings.graphics !== undefined && settings.color !== 'never'));
}

function toggleInvert({ view, settings }: Player): void {
  view.invert = !settings.invert;
}

function step(player: Player, steps: number): void {
  player.clock.seek(player.clock.step + steps, true);
  player.notes.flash(`frame ${player.frame}`);
}

/** Turns what the terminal sends into changes to a player. */
export class Controls {
  private pointer = { column: 0, row: 0 };

  constructor(private readonly player: Player) {}

  handle(input: Input): void {
    const { view, notes, terminal } = this.player;
    if (input.type === 'key') {
      const binding = BINDINGS.find(([keys]) => keys.includes(input.key.toLowerCase()));
      if (binding) binding[1](this.player);
      else notes.flash('? for help, q to quit');
    } else if (input.type === 'drag') {
      view.orbit.turn(
        (DRAG_DEGREES.across * (this.pointer.column - input.column)) / terminal.size.columns,
        (DRAG_DEGREES.down * (input.row - this.pointer.row)) / terminal.size.rows,
      );
    } else if (input.type === 'cellAspect' && input.aspect >= 1 && input.aspect <= 4) view.cellAspect = input.aspect;
    else if (input.type === 'theme') view.isLightTheme = input.isLight || undefined;
    if (input.type === 'press' || input.type === 'drag') this.pointer = input;
  }
}
