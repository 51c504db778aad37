import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { preview } from 'vite';

export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
export const ANY_PORT = { host: '127.0.0.1', port: 0 };

/** The tests need no GPU, and nothing but this computer. */
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}

/** Serves built files as a static host would, under a path that the build knew nothing of. */
export function serveStatic(outDir, headers = {}) {
  return preview({ configFile: false, base: '/any/path/', build: { outDir }, preview: { ...ANY_PORT, headers } });
}

/** `errors` gathers what the page throws and leaves uncaught. */
export type Visit = Page & { errors: string[] };

export async function visit(browser, server, options = {}): Promise<Visit> {
  const page = Object.assign(await browser.newPage(options), { errors: [] });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => page.errors.push(error.message));
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}
