import { page } from './elements.js';

/** Calls back with files that are chosen with the button, or dropped anywhere on the page. */
export function watchForFiles(onFiles: (files: File[]) => void): void {
  page.open.onclick = () => page.picker.click();
  page.picker.onchange = () => {
    if (page.picker.files?.length) onFiles([...page.picker.files]);
    // Or choosing the same file again would be no change.
    page.picker.value = '';
  };

  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    page.drop.hidden = false;
  };
  document.ondragleave = (event) => {
    if (!event.relatedTarget) page.drop.hidden = true;
  };
  document.ondrop = async (event) => {
    page.drop.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const dropped = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
    });
    const files = (await Promise.all(dropped)).flat();
    if (files.length > 0) onFiles(files);
  };
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed a batch at a time.
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}
