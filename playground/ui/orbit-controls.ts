import type { Orbit } from 'meshray';

const DEGREES_PER_PIXEL = 0.35;
const DEGREES_PER_KEY = 6;
const ZOOM_PER_KEY = 1.15;

/** Swings and zooms the camera by mouse, touch and keyboard. */
export class OrbitControls {
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(
    surface: HTMLElement,
    private readonly orbit: Orbit,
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

  private move(azimuth: number, elevation: number, zoom = 1): void {
    this.orbit.turn(azimuth, elevation);
    this.orbit.zoom(zoom);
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
    const moves: Record<string, Parameters<OrbitControls['move']>> = {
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
