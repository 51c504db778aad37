import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import puppeteer from 'puppeteer-core';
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

/** The program that an environment variable names, or else the first of `names` on the PATH. */
function findProgram(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on the PATH. Install it, or set ${variable} to its path.`);
  return path;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram('CHROMIUM', ['chromium']), args: OFFLINE_FLAGS });

/** Playwright needs its own build of Firefox, so Puppeteer drives this one. It may look up no names, and stays offline. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.captive-portal-service.enabled': false },
  });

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
