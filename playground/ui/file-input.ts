import type { Files } from '../documents/files.js';
import { page } from './elements.js';
import { tellError } from './messages.js';

/** Such as .git, and the copies of their metadata that macOS leaves beside files. */
const HIDDEN = /\/(\.|__MACOSX(\/|$))/;

type Entry = [path: string, file: File];

/** Calls back with files and folders that are chosen with the buttons, or dropped anywhere on the page. */
export function watchForFiles(onFiles: (files: Files) => Promise<void>): void {
  const take = async (entries: Entry[]): Promise<void> => {
    const files = new Map(entries.filter(([path]) => !HIDDEN.test(path)));
    if (files.size === 0) throw new Error('There are no files in that folder.');
    await onFiles(files);
  };

  page.open.onclick = () => page.picker.click();
  page.openFolder.onclick = () => page.folderPicker.click();
  for (const picker of [page.picker, page.folderPicker]) {
    picker.onchange = () => {
      take([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])).catch(tellError);
      // Or choosing the same file again would be no change.
      picker.value = '';
    };
  }

  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    page.drop.hidden = false;
  };
  document.ondragleave = (event) => {
    if (!event.relatedTarget) page.drop.hidden = true;
  };
  const onDrop = (event: DragEvent): void => {
    page.drop.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    Promise.all([...event.dataTransfer.items].map(entriesOf))
      .then((entries) => take(entries.flat()))
      .catch(tellError);
  };
  // Ahead of the editor, which would paste a file's text.
  document.addEventListener('drop', onDrop, { capture: true });
}

async function entriesOf(item: DataTransferItem): Promise<Entry[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? walk(entry) : file ? [[file.name, file]] : [];
}

async function walk(entry: FileSystemEntry): Promise<Entry[]> {
  const path = entry.fullPath.slice(1);
  if (HIDDEN.test(path)) return [];
  if (entry.isFile) return [[path, await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: Entry[][] = [];
  // A folder is listed a batch at a time.
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return entries.flat();
    entries.push(...(await Promise.all(batch.map(walk))));
  }
}
