import type { Move } from '../worker/index.js';

const DEGREES_PER_PIXEL = 0.35;

/** Swings, slides and zooms the camera by mouse and touch. */
export class OrbitControls {
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(
    private readonly surface: HTMLElement,
    private readonly onMove: (move: Move) => void,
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
      onMove({ zoom: Math.exp(-event.deltaY / 800) });
    };
  }

  /** One pointer orbits, or slides with Shift. Two pinch and slide. */
  private drag(now: PointerEvent): void {
    const before = this.pointers.get(now.pointerId);
    if (!before) return;
    this.pointers.set(now.pointerId, now);
    const [right, up] = [before.x - now.x, now.y - before.y];
    const height = this.surface.clientHeight;
    const other = [...this.pointers.values()].find((pointer) => pointer !== now);
    if (other) {
      const spread = ({ x, y }: PointerEvent): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
      this.onMove({ zoom: spread(now) / spread(before), pan: [right / height / 2, up / height / 2] });
    } else if (now.shiftKey) this.onMove({ pan: [right / height, up / height] });
    else this.onMove({ turn: [right * DEGREES_PER_PIXEL, up * DEGREES_PER_PIXEL] });
  }
}
