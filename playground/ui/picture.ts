import { proxy } from 'comlink';
import { renderer } from '../renderer.js';
import type { Size, View } from '../worker/view.js';
import { page } from './elements.js';

/** The canvas, and the signs that it is not yet up to date. */
export class Picture {
  private requests = 0;
  private isDrawing = false;
  private waitingFor?: string;
  /** Whether the canvas has yet to show the scene that was last loaded. */
  private isStale = false;

  constructor(private readonly onError: (error: Error) => void) {
    const paint = (image: ImageData, status: string): void => {
      Object.assign(page.picture, { width: image.width, height: image.height });
      page.picture.getContext('2d')?.putImageData(image, 0, 0);
      page.status.textContent = status;
      this.isStale = false;
      this.showState();
    };
    void renderer.connect(proxy({ paint, showProgress }));
  }

  get measures(): Pick<View, 'size' | 'density'> {
    const { clientWidth, clientHeight } = page.picture;
    return { size: { width: clientWidth || 1, height: clientHeight || 1 }, density: devicePixelRatio };
  }

  /** Makes ready for a scene that has just been loaded. */
  expect({ width, height }: Size): void {
    page.picture.style.setProperty('--aspect', String(width / height));
    this.isStale = true;
  }

  clear(): void {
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
    this.isDrawing = this.isStale = false;
    showProgress(0);
    this.showState();
    if (error) this.onError(error);
  }

  private showState(): void {
    const what = this.waitingFor ?? (this.isStale ? 'Preparing the first picture' : '');
    if (page.waiting.textContent !== what) page.waiting.textContent = what;
    page.viewport.ariaBusy = String(this.isDrawing || this.waitingFor !== undefined);
  }
}

function showProgress(fraction: number): void {
  page.progress.style.setProperty('--done', String(fraction));
}
