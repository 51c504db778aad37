// The scene is read and drawn in this worker, so that no model is large enough to hold up the page.
import { expose } from 'comlink';
import { Orbit, render, toPng, useOcct, warmUp } from 'meshray';
import wasmUrl from 'occt-import-js/dist/occt-import-js.wasm?url';
import type { SceneDocument } from '../documents/document.js';
import { FileLog, type LoadedScene, loadDocument, type Summary } from './load.js';
import { paintCells } from './paint.js';
import { documentFrom, findSources } from './sources.js';
import { createJob, relightIfDark, renderText, type Size, type View } from './view.js';
import { type Screen, Viewer } from './viewer.js';

/** A change of camera, in the units of `Orbit`. */
export interface Move {
  turn?: [azimuth: number, elevation: number];
  pan?: [right: number, up: number];
  zoom?: number;
}

/** How a load ended. */
export interface Report {
  summary?: Summary;
  error?: string;
  /** The names of files that it asked for in vain. */
  missing: string[];
}

const orbit = new Orbit();
let viewer: Viewer;
/** The last scene of this document that had no errors. */
let loaded: LoadedScene | undefined;
let loading = new AbortController();
let saving = new AbortController();

const api = {
  findSources,
  documentFrom,

  connect(screen: Screen): void {
    viewer = new Viewer(screen);
  },

  /** Forgets the scene and the camera, ahead of another document. */
  clear(): void {
    loading.abort();
    viewer.stop();
    orbit.reset();
    loaded = undefined;
  },

  /** Only the latest load takes effect. */
  async load(document: SceneDocument): Promise<Report> {
    loading.abort();
    loading = new AbortController();
    const { signal } = loading;
    const log = new FileLog(document.files);
    try {
      const result = await loadDocument(document, log);
      signal.throwIfAborted();
      loaded = result;
      return { summary: result.summary, missing: log.missing };
    } catch (error) {
      return { error: (error as Error).message, missing: log.missing };
    }
  },

  async show(view: View): Promise<void> {
    if (loaded) await viewer.show(createJob(loaded, view, orbit));
  },

  moveCamera({ turn, pan, zoom }: Move): void {
    if (turn) orbit.turn(...turn);
    if (pan) orbit.pan(...pan);
    if (zoom) orbit.zoom(zoom);
  },

  resetCamera: (): void => orbit.reset(),

  /** Renders the scene that is on show at the call, whatever is loaded meanwhile. Gives nothing if it is cancelled. */
  async renderPng(view: View, size: Size, onProgress: (fraction: number) => void): Promise<Blob | undefined> {
    if (!loaded) throw new Error('There is no picture to save.');
    saving = new AbortController();
    const { signal } = saving;
    try {
      const job = await relightIfDark(createJob(loaded, view, orbit), signal);
      if (view.settings.mode === 'ascii') return await paintCells(await renderText(job, signal), size).convertToBlob();
      const frame = await render(job.scene, {
        ...job.options,
        ...size,
        signal,
        onProgress: (done) => onProgress(done),
      });
      return new Blob([toPng(frame) as Uint8Array<ArrayBuffer>], { type: 'image/png' });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  },

  cancelPng: (): void => saving.abort(),
};

export type WorkerApi = typeof api;

useOcct({ load: () => import('occt-import-js'), wasmUrl });
warmUp();
expose(api);
