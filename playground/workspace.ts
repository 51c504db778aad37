import { namesIn, type SceneDocument, type Settings, type Source, setText, titleOf } from './documents/document.js';
import { type Files, formatSize, mergeFiles, nameOf, sizeOf } from './documents/files.js';
import type { DocumentStore } from './documents/store.js';
import { renderer } from './renderer.js';
import type { Report } from './worker/index.js';

/** How the workspace reaches the page. */
export interface Listener {
  /** Another document has become the current one. */
  onOpen(document: SceneDocument): void;
  /** The current one has been read, for the first time or again. */
  onLoad(report: Report): void;
  /** What is being waited for, if anything. */
  onWait(what?: string): void;
  onNews(message: string): void;
}

/** The scene is read again once typing has paused for this many milliseconds. */
const TYPING_PAUSE = 250;

/** The current document, and all that can be done to it. Of the steps that take time, only the latest has any effect. */
export class Workspace {
  current!: SceneDocument;
  private missing: string[] = [];
  /** Side files that no scene has used yet. They may have come ahead of their model. */
  private readonly spare: Files = new Map();
  private loads = 0;
  private opens = 0;

  constructor(
    private readonly store: DocumentStore,
    private readonly listener: Listener,
  ) {}

  async open(document: SceneDocument): Promise<void> {
    this.opens++;
    this.current = document;
    this.missing = [];
    void renderer.clear();
    this.listener.onOpen(document);
    await this.load();
  }

  edit(text: string): void {
    setText(this.current, text);
    this.store.save(this.current);
    const load = ++this.loads;
    setTimeout(() => load === this.loads && this.load(), TYPING_PAUSE);
  }

  choose(settings: Settings): void {
    Object.assign(this.current.settings, settings);
    this.store.save(this.current);
    if ('clip' in settings || 'variant' in settings) void this.load();
  }

  /** Files that the current scene is waiting for complete it. Otherwise a scene or model among them is opened. */
  async openFiles(files: Files): Promise<void> {
    const open = ++this.opens;
    const sources = await renderer.findSources(files);
    if (open !== this.opens) return;
    const [first] = sources;
    if (!first || (first.kind !== 'scene' && this.wantsAny(sources))) return this.addFiles(files);

    const isOpen = await this.openSource(first, sources, mergeFiles(this.spare, files));
    const { length } = sources.filter(({ kind }) => kind === first.kind);
    if (!isOpen || length === 1) return;
    this.listener.onNews(
      `Found ${length} ${first.kind}s, and opened ${titleOf(this.current)}. The rest are under File.`,
    );
  }

  /** Gives whether it was opened, and not overtaken by a later choice. */
  async openSource(source: Source, sources: Source[], files: Files): Promise<boolean> {
    const open = ++this.opens;
    this.listener.onWait(`Reading ${nameOf(source.path)} (${formatSize(files.get(source.path)?.size ?? 0)})`);
    const document = await renderer.documentFrom(source, sources, files).catch((error) => {
      if (open !== this.opens) return undefined;
      this.listener.onWait();
      throw error;
    });
    if (!document || open !== this.opens) return false;
    this.spare.clear();
    this.store.add(document);
    void this.open(document);
    return true;
  }

  async removeFile(path: string): Promise<void> {
    this.spare.delete(path);
    await this.setFiles(new Map([...this.current.files].filter(([other]) => other !== path)));
  }

  /** Gives nothing if it was overtaken. */
  async load(): Promise<Report | undefined> {
    const load = ++this.loads;
    const { files } = this.current;
    const size = files.size > 0 ? ` and its files (${formatSize(sizeOf(files.values()))})` : '';
    this.listener.onWait(`Reading the scene${size}`);
    const report = await renderer.load(this.current);
    if (load !== this.loads) return;
    this.missing = report.missing;
    for (const path of report.read) this.spare.delete(path);
    this.listener.onWait();
    this.listener.onLoad(report);
    return report;
  }

  /** Whether the scene names one of them, and lacks it or has an older copy. A namesake in another folder is neither. */
  private wantsAny(sources: Source[]): boolean {
    const { files } = this.current;
    const named = new Set([...namesIn(this.current), ...this.missing.map((name) => name.toLowerCase())]);
    const held = new Set([...files.keys()].map(nameOf));
    return sources.some(
      ({ path }) => named.has(nameOf(path).toLowerCase()) && (files.has(path) || !held.has(nameOf(path))),
    );
  }

  private async addFiles(files: Files): Promise<void> {
    for (const [path, file] of files) this.spare.set(path, file);
    const report = await this.setFiles(mergeFiles(this.current.files, files));
    const names = new Set([...files.keys()].map(nameOf));
    if (report?.summary && ![...report.read].some((path) => names.has(nameOf(path)))) {
      this.listener.onNews(explainUnused([...names]));
    }
  }

  private setFiles(files: Files): Promise<Report | undefined> {
    this.current.files = files;
    this.store.saveFiles(this.current);
    return this.load();
  }
}

const uses: [pattern: RegExp, json: string][] = [
  [/\.(png|jpe?g|webp|ktx2|tga|bmp)$/i, '"material": { "texture": { "image": FILE } }'],
  [/\.(hdr|exr)$/i, '"lights": [{ "type": "environment", "image": FILE }]'],
  [/\.(ttf|otf|woff)$/i, '{ "shape": "text", "text": "Hello", "font": FILE }'],
];

function explainUnused(names: string[]): string {
  if (names.length > 1)
    return `None of these ${names.length} files is a model or a scene. They are kept for one that names them.`;
  const json = uses.find(([pattern]) => pattern.test(names[0]))?.[1].replace('FILE', () => JSON.stringify(names[0]));
  return `${names[0]} is not a model or a scene. ${json ? `To use it here, write ${json}` : 'Open the model that uses it.'}`;
}
