import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import type { Picture } from './pictures.js';
import { skip } from './report.js';

/** Nothing listens here: every request is answered from disk. */
const ORIGIN = 'http://127.0.0.1';
const script = fileURLToPath(new URL('../node_modules/@google/model-viewer/dist/model-viewer.min.js', import.meta.url));

export interface ModelViewer {
  /** Attributes that name files take their paths. The background is black. */
  picture(attributes: Record<string, string>): Promise<Picture>;
  close(): Promise<void>;
}

/** Starts `<model-viewer>` in Chromium, on software WebGL. */
export async function openModelViewer(width: number, height: number): Promise<ModelViewer | undefined> {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) return skip('model-viewer', 'Chromium is not on the PATH');
  const browser = await chromium.launch({
    executablePath,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const page = await browser.newPage({ viewport: { width, height } });
  await page.route('**', (route) => {
    const { origin, pathname } = new URL(route.request().url());
    if (origin !== ORIGIN) return route.abort();
    if (pathname !== '/') return route.fulfill({ path: decodeURIComponent(pathname) });
    const body = `<body style="margin: 0; background: black"><script type="module" src="${script}"></script>`;
    return route.fulfill({ contentType: 'text/html', body });
  });
  await page.goto(ORIGIN);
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
