import type { ViewOptions } from 'meshray';

const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 6;
const ZOOM_PER_KEY = 1.15;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Swings and zooms the camera by mouse, touch and keyboard. */
export class Orbit {
  private azimuth = 0;
  private elevation = 0;
  private zoom = 1;
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(
    surface: HTMLElement,
    private readonly onChange: () => void,
  ) {
    surface.onpointerdown = (event) => {
      if (event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
    };
    surface.onpointermove = (event) => this.drag(event);
    surface.onpointerup = surface.onpointercancel = ({ pointerId }) => this.pointers.delete(pointerId);
    surface.onwheel = (event) => {
      event.preventDefault();
      this.move(0, 0, Math.exp(-event.deltaY / 800));
    };
    surface.addEventListener('keydown', (event) => this.press(event));
  }

  get view(): ViewOptions {
    return { orbit: { azimuth: this.azimuth, elevation: this.elevation }, zoom: this.zoom };
  }

  reset(): void {
    [this.azimuth, this.elevation, this.zoom] = [0, 0, 1];
    this.onChange();
  }

  private move(azimuth: number, elevation: number, zoom = 1): void {
    this.azimuth += azimuth;
    this.elevation = clamp(this.elevation + elevation, -90, 90);
    this.zoom = clamp(this.zoom * zoom, 0.1, 100);
    this.onChange();
  }

  /** One pointer orbits, and two pinch. */
  private drag(now: PointerEvent): void {
    const before = this.pointers.get(now.pointerId);
    if (!before) return;
    this.pointers.set(now.pointerId, now);
    const other = [...this.pointers.values()].find((pointer) => pointer !== now);
    if (other) {
      const spread = ({ x, y }: PointerEvent): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
      this.move(0, 0, spread(now) / spread(before));
    } else this.move((before.x - now.x) * DEGREES_PER_PIXEL, (now.y - before.y) * DEGREES_PER_PIXEL);
  }

  private press(event: KeyboardEvent): void {
    const moves: Record<string, Parameters<Orbit['move']>> = {
      ArrowLeft: [DEGREES_PER_KEY, 0],
      ArrowRight: [-DEGREES_PER_KEY, 0],
      ArrowUp: [0, -DEGREES_PER_KEY],
      ArrowDown: [0, DEGREES_PER_KEY],
      '+': [0, 0, ZOOM_PER_KEY],
      '=': [0, 0, ZOOM_PER_KEY],
      '-': [0, 0, 1 / ZOOM_PER_KEY],
    };
    if (!(event.key in moves) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.move(...moves[event.key]);
  }
}
