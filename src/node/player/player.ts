import { isDeepStrictEqual } from 'node:util';
import { type AsciiOptions, type AsciiSettings, resolveAscii, type TextSize } from '../../backends/ascii-options.js';
import type { FrameSelection } from '../../backends/sequence.js';
import type { Screenful } from '../../backends/text/text-renderer.js';
import { MeshrayError, messageOf } from '../../error.js';
import { runScript } from '../../scene/run-script.js';
import type { Scene } from '../../scene/scene.js';
import { watchFiles } from '../watch.js';
import { Alarm } from './alarm.js';
import { Clock } from './clock.js';
import { Controls } from './controls.js';
import { Notes } from './notes.js';
import { type PlaybackOptions, Programme } from './programme.js';
import { saveView } from './save-view.js';
import { Screen } from './screen.js';
import { FullScreen, InlineSurface, type Surface } from './surface.js';
import { type Display, type Keyboard, Terminal } from './terminal.js';
import { View } from './view.js';
import { ViewRenderer } from './view-renderer.js';

/** The loop that shows the frame that is due, then sleeps until the next is or something happens. */
export class Player {
  readonly view = new View();
  readonly notes = new Notes();
  readonly screen: Screen;
  readonly clock: Clock;
  private readonly surface: Surface;
  private readonly terminal: Terminal;
  private readonly stop = new AbortController();
  private programme: Programme;
  private viewRenderer: ViewRenderer;
  /** The view and screen size that `viewRenderer` was made for. */
  private renderedKey = '';
  private scriptedStep = -1;
  private shown?: { size: TextSize; screenful: Screenful };
  /** What keys have asked of the programme. It waits for the frame in hand, which is still reading the scene. */
  private changes: (() => void)[] = [];
  private wantsReload = false;
  private wantsSuspend = false;
  private readonly alarm = new Alarm();
  private readonly watcher = watchFiles(() => {
    this.wantsReload = true;
    this.viewRenderer.stopRefining();
    this.wake();
  });
  private saving = Promise.resolve();

  constructor(
    scene: Scene,
    options: AsciiOptions & FrameSelection,
    private readonly playback: PlaybackOptions,
    keyboard: Keyboard,
    display: Display,
  ) {
    const controls = new Controls();
    this.surface = playback.inline ? new InlineSurface() : new FullScreen();
    this.screen = new Screen(this.surface);
    this.terminal = new Terminal(keyboard, display, this.surface, {
      onEvent: (event) => {
        controls.handle(this, event, this.terminal.size);
        this.wake();
      },
      onResize: () => {
        // A terminal that shrinks and grows again between two frames has still lost text.
        this.screen.forget();
        this.wake();
      },
      onLost: () => this.quit(),
    });
    this.programme = new Programme(scene, options, playback);
    this.viewRenderer = this.makeViewRenderer(this.programme);
    this.clock = new Clock(this.programme.timeline);
    // Keys that were typed ahead come before the first frame.
    this.followCamera(0);
  }

  get settings(): AsciiSettings {
    return resolveAscii(this.programme.scene, this.viewOptions(this.programme));
  }

  get pictureRows(): number {
    return this.viewRenderer.renderer.settings.rows;
  }

  /** The scene's frame that is due. */
  get frame(): number {
    return this.programme.frameAt(this.clock.step);
  }

  async run(): Promise<void> {
    const { signal, frame } = this.programme.options;
    const { duration } = this.playback;
    const quit = () => this.quit();
    const timer = duration === undefined ? undefined : setTimeout(quit, 1000 * duration);
    signal?.addEventListener('abort', quit);
    try {
      this.terminal.open();
      this.notes.showHint(this.terminal.hasKeyboard && !this.surface.isInline);
      this.watch();
      // The answers say whether there can be a picture, and inline the first frame may be the last.
      if (this.settings.glyphs === 'pixels' || this.surface.isInline) await this.terminal.catchUp();
      this.clock.seek(frame ?? 0, frame !== undefined);
      while (!this.stop.signal.aborted) await this.turn();
    } catch (error) {
      if (!this.stop.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', quit);
      this.watcher.stop();
      this.quit();
      await this.leaveLastFrame();
      await this.terminal.catchUp();
      this.terminal.close();
      await this.saving;
    }
  }

  quit(): void {
    this.stop.abort();
    this.viewRenderer.stopRefining();
    this.wake();
  }

  suspend(): void {
    this.wantsSuspend = true;
  }

  toggleTurntable(): void {
    this.changes.push(() => {
      this.switchTo(this.programme.withTurntableToggled());
      const { turntable } = this.programme.options;
      if (turntable) this.clock.seek(this.clock.step, false);
      this.notes.flash(`turntable ${turntable ? 'on' : 'off'}`);
    });
  }

  nextClip(): void {
    this.changes.push(() => {
      const next = this.programme.withNextClip();
      this.notes.flash(next ? `clip ${next.clip}` : 'no clips');
      if (!next) return;
      this.switchTo(next);
      this.clock.seek(0);
    });
  }

  savePicture(): void {
    const { renderer } = this.viewRenderer;
    const options = { ...this.viewOptions(this.programme), frame: this.frame, finish: this.stop.signal };
    this.notes.flash('saving…');
    this.saving = this.saving.then(async () => {
      const saved = saveView(renderer, this.playback.name ?? 'meshray', options);
      this.notes.flash(await saved.then((path) => `saved ${path}`, messageOf));
      this.wake();
    });
  }

  private async turn(): Promise<void> {
    this.alarm.reset();
    if (this.wantsSuspend) {
      this.wantsSuspend = false;
      await this.leaveLastFrame();
      await this.terminal.suspend();
      this.screen.forget();
    }
    for (const change of this.changes.splice(0)) change();
    if (this.wantsReload && this.playback.reload) await this.reload(this.playback.reload);
    if (this.renderedKey !== this.viewKey) {
      const { sixel } = this.viewRenderer.renderer.settings;
      this.viewRenderer = this.makeViewRenderer(this.programme);
      // A smaller picture wouldn't cover the last.
      if (!isDeepStrictEqual(sixel, this.viewRenderer.renderer.settings.sixel)) this.screen.forget();
    }

    const { viewRenderer, clock, notes, terminal, alarm } = this;
    const { step } = clock;
    const frame = this.programme.frameAt(step);
    await this.runScript(step);
    let screenful: Screenful = '';
    try {
      this.followCamera(step);
      screenful = await viewRenderer.draw(frame);
    } catch (error) {
      // An edit can break one frame of an animation and leave the others whole.
      if (!this.playback.reload || !(error instanceof MeshrayError)) throw error;
      notes.error = error.message;
    }
    const { columns, rows } = terminal.size;
    if (columns !== viewRenderer.screenSize.columns || rows !== viewRenderer.screenSize.rows) return;
    const noteTime = notes.timeLeft;
    const size = { columns, rows: this.surface.isInline ? this.pictureRows : rows };
    this.shown = { size, screenful };
    await terminal.show(
      this.screen.update(size, screenful, notes.overlay(clock.isPaused && clock.timeline.frames > 1)),
    );

    const isIdle = clock.isStill && step === clock.step && !alarm.hasRung;
    if (isIdle && !notes.error && (await viewRenderer.refine(frame))) await alarm.sleep(0);
    else if (isIdle && !alarm.hasRung && this.programme.playsOnce && clock.hasEnded) this.quit();
    else await alarm.sleep(Math.min(clock.timeAfter(step), noteTime));
  }

  /** What stays in the scrollback has no notes over it. */
  private async leaveLastFrame(): Promise<void> {
    if (!this.surface.isInline || !this.shown) return;
    const { size, screenful } = this.shown;
    if (size.columns > this.terminal.size.columns || size.rows > this.terminal.size.rows) return;
    await this.terminal.show(this.screen.update(size, screenful, { lines: [], sign: '' }));
  }

  private followCamera(step: number): void {
    const { scene, framing } = this.programme.analysis;
    this.view.orbit.follow(scene, { ...this.programme.options, framing, frame: this.programme.frameAt(step) });
  }

  private async runScript(step: number): Promise<void> {
    if (!this.playback.onFrame || step === this.scriptedStep) return;
    this.scriptedStep = step;
    this.viewRenderer.forgetFrames();
    const { scene, options } = this.programme;
    await runScript(scene, { ...options, onFrame: this.playback.onFrame }, this.programme.frameAt(step));
  }

  private async reload(load: NonNullable<PlaybackOptions['reload']>): Promise<void> {
    this.wantsReload = false;
    try {
      const scene = await load(this.watcher.follow);
      this.switchTo(this.programme.withScene(scene));
      this.notes.error = '';
      if (scene.warnings.length > 0) this.notes.flash(scene.warnings[0]);
      this.watch();
    } catch (error) {
      this.notes.error = messageOf(error);
    }
  }

  private switchTo(programme: Programme): void {
    this.viewRenderer.stopRefining();
    this.viewRenderer = this.makeViewRenderer(programme);
    this.programme = programme;
    this.clock.retime(programme.timeline);
  }

  private watch(): void {
    if (this.playback.reload) for (const path of this.programme.scene.files) this.watcher.follow(path);
  }

  private viewOptions({ options, scene }: Programme): AsciiOptions {
    return this.view.applyTo(options, scene.ascii.invert, this.terminal.size);
  }

  private makeViewRenderer(programme: Programme): ViewRenderer {
    const options = { ...this.viewOptions(programme), signal: this.stop.signal };
    const viewRenderer = new ViewRenderer(programme.analysis, options, this.terminal.size, this.surface);
    this.renderedKey = this.viewKey;
    return viewRenderer;
  }

  private get viewKey(): string {
    return JSON.stringify([this.view, this.terminal.size]);
  }

  private wake(): void {
    const hasChanged = this.renderedKey !== this.viewKey || this.changes.length > 0;
    if (hasChanged || !this.clock.isStill) this.viewRenderer.stopRefining();
    this.alarm.ring();
  }
}
