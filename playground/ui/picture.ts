import { proxy } from 'comlink';
import { renderer } from '../renderer.js';
import type { Size, View } from '../worker/view.js';
import { page } from './elements.js';

/** The canvas, and the signs that it is not yet up to date. */
export class Picture {
  private requests = 0;
  private isDrawing = false;
  private waitingFor?: string;
  /** Whether there is a scene, and whether the canvas has shown it yet. */
  private state: 'none' | 'expected' | 'shown' = 'none';

  constructor(private readonly onError: (error: Error) => void) {
    void renderer.connect(
      proxy({ paint: (image: ImageData, status: string) => this.paint(image, status), showProgress }),
    );
  }

  get measures(): Pick<View, 'size' | 'density'> {
    const { clientWidth, clientHeight } = page.picture;
    return { size: { width: clientWidth || 1, height: clientHeight || 1 }, density: devicePixelRatio };
  }

  /** Makes ready for a scene that has just been loaded. */
  expect({ width, height }: Size): void {
    page.picture.style.setProperty('--aspect', String(width / height));
    this.state = 'expected';
  }

  clear(): void {
    this.state = 'none';
    this.requests++;
    this.isDrawing = false;
    showProgress(0);
    page.picture.getContext('2d')?.reset();
    page.status.textContent = '';
  }

  waitFor(what?: string): void {
    this.waitingFor = what;
    this.showState();
  }

  async show(view: View): Promise<void> {
    const request = ++this.requests;
    this.isDrawing = true;
    showProgress(0);
    this.showState();
    const error = await renderer.show(view).catch((failure: Error) => failure);
    if (request !== this.requests) return;
    this.isDrawing = false;
    showProgress(0);
    this.showState();
    if (error) this.onError(error);
  }

  private paint(image: ImageData, status: string): void {
    // One of the last document's may still have been on its way.
    if (this.state === 'none') return;
    this.state = 'shown';
    Object.assign(page.picture, { width: image.width, height: image.height });
    page.picture.getContext('2d')?.putImageData(image, 0, 0);
    page.status.textContent = status;
    this.showState();
  }

  private showState(): void {
    const what = this.waitingFor ?? (this.state === 'expected' && this.isDrawing ? 'Preparing the picture' : '');
    if (page.waiting.textContent !== what) page.waiting.textContent = what;
    page.viewport.ariaBusy = String(this.isDrawing || this.waitingFor !== undefined);
  }
}

function showProgress(fraction: number): void {
  page.progress.style.setProperty('--done', String(fraction));
}
