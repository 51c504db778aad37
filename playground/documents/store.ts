import { createStore, del, get, set, values } from 'idb-keyval';
import { isEdited, type SceneDocument } from './document.js';
import { examples, isExample } from './examples.js';
import { type Files, sizeOf } from './files.js';

/** A document's files are stored only up to this size in all. Larger ones are asked for again after a reload. */
const MAX_STORED_BYTES = 256e6;
/** How many unedited documents are remembered. Edited ones stay until they are removed. */
const MAX_UNEDITED = 8;

type Stored = Omit<SceneDocument, 'files'>;

// Apart, so that a keystroke doesn't write the files again.
const texts = createStore('meshray-texts', 'documents');
const files = createStore('meshray-files', 'documents');

/** Every document, each written to IndexedDB as it changes. */
export class DocumentStore {
  private readonly documents = new Map(examples.map((example) => [example.id, { ...example }]));
  private readonly otherTabs = new BroadcastChannel('meshray-documents');
  private hasFailed = false;

  /** `onFailure` is called once if the browser won't store things. They are then kept until the page is closed. */
  constructor(
    private readonly onFailure: () => void,
    onChangeElsewhere: (document: SceneDocument) => void,
  ) {
    // A tab with an old copy of a document would otherwise write it over the new.
    this.otherTabs.onmessage = async ({ data }: MessageEvent<Stored>) => onChangeElsewhere(await this.adopt(data));
  }

  async restore(): Promise<void> {
    await this.attempt(async () => Promise.all((await values<Stored>(texts)).map((stored) => this.adopt(stored))));
  }

  /** The examples in order, then the others from the newest. */
  get all(): SceneDocument[] {
    const documents = [...this.documents.values()];
    const own = documents.filter((document) => !isExample(document));
    return [...documents.filter(isExample), ...own.sort((a, b) => b.openedAt - a.openedAt)];
  }

  get(id: string): SceneDocument | undefined {
    return this.documents.get(id);
  }

  add(document: SceneDocument): void {
    this.documents.set(document.id, document);
    this.saveFiles(document);
    const unedited = this.all.filter((other) => other !== document && !isExample(other) && !isEdited(other));
    for (const old of unedited.slice(MAX_UNEDITED - 1)) this.remove(old);
  }

  remove({ id }: SceneDocument): void {
    this.documents.delete(id);
    void this.attempt(() => Promise.all([del(id, texts), del(id, files)]));
  }

  save({ files: _, ...stored }: SceneDocument): void {
    void this.attempt(() => set(stored.id, stored, texts));
    this.otherTabs.postMessage(stored);
  }

  /** Saves the rest of it too. */
  saveFiles(document: SceneDocument): void {
    const fits = sizeOf(document.files.values()) <= MAX_STORED_BYTES;
    void this.attempt(() => (fits ? set(document.id, document.files, files) : del(document.id, files)));
    this.save(document);
  }

  private async adopt(stored: Stored): Promise<SceneDocument> {
    const storedFiles = await get<Files>(stored.id, files);
    const document = this.documents.get(stored.id) ?? { ...stored, files: new Map() };
    // An example may have been improved since it was stored.
    const { original } = document;
    const text = stored.text === stored.original ? original : stored.text;
    this.documents.set(stored.id, Object.assign(document, stored, { original, text }));
    document.files = storedFiles ?? document.files;
    return document;
  }

  private async attempt(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch {
      if (!this.hasFailed) this.onFailure();
      this.hasFailed = true;
    }
  }
}
