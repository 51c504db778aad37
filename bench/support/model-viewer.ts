import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { launchChromium, openPage } from './chromium.js';
import type { Picture } from './pictures.js';

const script = fileURLToPath(new URL('../node_modules/@google/model-viewer/dist/model-viewer.min.js', import.meta.url));

export interface ModelViewer {
  /** Attributes that name files take their paths. The background is black. */
  picture(attributes: Record<string, string>): Promise<Picture>;
  close(): Promise<void>;
}

/** Starts `<model-viewer>` in Chromium, on software WebGL. */
export async function openModelViewer(width: number, height: number): Promise<ModelViewer | undefined> {
  const browser = await launchChromium('model-viewer');
  if (!browser) return undefined;
  const body = `<body style="margin: 0; background: black"><script type="module" src="${script}"></script>`;
  const page = await openPage(browser, body, { width, height });
  await page.evaluate(async () => {
    Object.assign(await customElements.whenDefined('model-viewer'), { minimumRenderScale: 1 });
  });
  return {
    async picture(attributes) {
      await page.evaluate(async (attributes) => {
        document.querySelector('model-viewer')?.remove();
        const viewer = document.createElement('model-viewer');
        viewer.style.cssText = 'width: 100vw; height: 100vh; --progress-bar-color: transparent';
        for (const [name, value] of Object.entries(attributes)) viewer.setAttribute(name, value);
        await new Promise((resolve, reject) => {
          viewer.addEventListener('load', resolve);
          viewer.addEventListener('error', reject);
          document.body.append(viewer);
        });
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      }, attributes);
      return PNG.sync.read(await page.screenshot({ timeout: 120_000 }));
    },
    close: () => browser.close(),
  };
}
