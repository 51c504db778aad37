import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { skip } from './report.js';

/** Nothing listens here: every request is answered from disk. */
const ORIGIN = 'http://127.0.0.1';

/** Starts Chromium, on software WebGL. If there is none, `job` is skipped by name. */
export async function launchChromium(job: string): Promise<Browser | undefined> {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) return skip(job, 'Chromium is not on the PATH');
  return chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });
}

/** Opens a page of this HTML, whose URLs are paths on the disk. */
export async function openPage(
  browser: Browser,
  body: string,
  viewport?: { width: number; height: number },
): Promise<Page> {
  const page = await browser.newPage({ viewport });
  await page.route('**', (route) => {
    const { origin, pathname } = new URL(route.request().url());
    if (origin !== ORIGIN) return route.abort();
    if (pathname !== '/') return route.fulfill({ path: decodeURIComponent(pathname) });
    return route.fulfill({ contentType: 'text/html', body });
  });
  await page.goto(ORIGIN);
  return page;
}
