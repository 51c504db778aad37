import { namesIn, type SceneDocument, type Settings, type Source, setText, titleOf } from './documents/document.js';
import { explainUnused, type Files, formatSize, mergeFiles, nameOf, sizeOf } from './documents/files.js';
import type { DocumentStore } from './documents/store.js';
import { renderer } from './renderer.js';
import type { Report } from './worker/index.js';
import type { Summary } from './worker/load.js';

/** How the workspace reaches the page. */
export interface Listener {
  /** Another document has become the current one. */
  onOpen(): void;
  /** The current one has been read. `previous` is absent until that has once succeeded. */
  onLoad(previous?: Summary): void;
  /** What is being waited for, if anything. */
  onWait(what?: string): void;
  onNews(message: string): void;
}

/** The scene is read again once typing has paused for this many milliseconds. */
const TYPING_PAUSE = 250;

/** The current document, and all that can be done to it. */
export class Workspace {
  current!: SceneDocument;
  /** How its last load ended. After an error, the summary is still that of the scene on show. */
  report: Report = { missing: [] };
  /** Side files that no scene has used yet. They may have come ahead of their model. */
  private readonly spare: Files = new Map();
  /** The steps under way that take time. One that is no longer here has been overtaken, and must change nothing. */
  private readonly steps: Partial<Record<'open' | 'load', { what?: string }>> = {};

  constructor(
    private readonly store: DocumentStore,
    private readonly listener: Listener,
  ) {}

  open(document: SceneDocument): void {
    this.current = document;
    this.report = { missing: [] };
    this.steps.open = undefined;
    void renderer.clear();
    this.listener.onOpen();
    void this.load();
  }

  edit(text: string): void {
    setText(this.current, text);
    this.store.save(this.current);
    const finish = this.begin('load');
    setTimeout(() => finish() && this.load(), TYPING_PAUSE);
  }

  choose(settings: Settings): void {
    Object.assign(this.current.settings, settings);
    this.store.save(this.current);
    if ('clip' in settings || 'variant' in settings) void this.load();
  }

  /** Files that the current scene is waiting for complete it. Otherwise a scene or model among them is opened. */
  async openFiles(files: Files): Promise<void> {
    const sources = await this.run('open', 'Looking through the files', renderer.findSources(files));
    if (!sources) return;
    const [first] = sources;
    if (!first || (first.kind !== 'scene' && this.wantsAny(sources))) return this.addFiles(files);

    const opened = await this.openSource(first, sources, mergeFiles(this.spare, files));
    const { length } = sources.filter(({ kind }) => kind === first.kind);
    if (!opened || length === 1) return;
    this.listener.onNews(`Found ${length} ${first.kind}s, and opened ${titleOf(opened)}. The rest are under File.`);
  }

  async openSource(source: Source, sources: Source[], files: Files): Promise<SceneDocument | undefined> {
    const document = await this.run('open', `Reading ${source.path}`, renderer.documentFrom(source, sources, files));
    if (!document) return;
    this.spare.clear();
    this.store.add(document);
    this.open(document);
    return document;
  }

  async removeFile(path: string): Promise<void> {
    this.spare.delete(path);
    await this.setFiles(new Map([...this.current.files].filter(([other]) => other !== path)));
  }

  /** Gives nothing if it was overtaken. */
  async load(): Promise<Report | undefined> {
    const { files } = this.current;
    const size = files.size > 0 ? ` and its files (${formatSize(sizeOf(files.values()))})` : '';
    const report = await this.run('load', `Reading the scene${size}`, renderer.load(this.current));
    if (!report) return;
    const { summary: previous } = this.report;
    this.report = { summary: previous, ...report };
    for (const path of report.summary?.files ?? []) this.spare.delete(path);
    this.listener.onLoad(previous);
    return report;
  }

  /** Whether the scene names one of them, and lacks it or has an older copy. A namesake in another folder is neither. */
  private wantsAny(sources: Source[]): boolean {
    const { files } = this.current;
    const named = new Set([...namesIn(this.current), ...this.report.missing.map((name) => name.toLowerCase())]);
    const held = new Set([...files.keys()].map(nameOf));
    return sources.some(
      ({ path }) => named.has(nameOf(path).toLowerCase()) && (files.has(path) || !held.has(nameOf(path))),
    );
  }

  private async addFiles(files: Files): Promise<void> {
    for (const [path, file] of files) this.spare.set(path, file);
    const used = (await this.setFiles(mergeFiles(this.current.files, files)))?.summary?.files;
    const names = new Set([...files.keys()].map(nameOf));
    if (used && !used.some((path) => names.has(nameOf(path)))) this.listener.onNews(explainUnused([...names]));
  }

  private setFiles(files: Files): Promise<Report | undefined> {
    this.current.files = files;
    this.store.saveFiles(this.current);
    return this.load();
  }

  /** Waits for a step's work. If it has been overtaken by then, neither its result nor its error matters. */
  private async run<Result>(kind: 'open' | 'load', what: string, work: Promise<Result>): Promise<Result | undefined> {
    const finish = this.begin(kind, what);
    await Promise.allSettled([work]);
    return finish() ? work : undefined;
  }

  /** Overtakes the step of this kind. Gives a function that ends the new one, and says whether it was still the latest. */
  private begin(kind: 'open' | 'load', what?: string): () => boolean {
    const step = { what };
    const setStep = (latest?: typeof step): void => {
      this.steps[kind] = latest;
      this.listener.onWait((this.steps.open ?? this.steps.load)?.what);
    };
    setStep(step);
    return () => {
      const isLatest = this.steps[kind] === step;
      if (isLatest) setStep(undefined);
      return isLatest;
    };
  }
}
