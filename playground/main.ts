// Joins the page's parts. workspace.ts holds the document, worker/ reads and draws it, and ui/ and editor/ show it.
import { documentAtAddress, showAddress } from './address.js';
import type { SceneDocument } from './documents/document.js';
import { folderOf } from './documents/files.js';
import { DocumentStore } from './documents/store.js';
import type { Names } from './editor/completions.js';
import { Editor } from './editor/editor.js';
import { renderer } from './renderer.js';
import { showControls, sizeToSave, watchControls } from './ui/controls.js';
import { showDocuments, showFiles, showSummary } from './ui/document-panel.js';
import { element, page } from './ui/elements.js';
import { copyLink, downloadJson, isSaving, savePng } from './ui/export.js';
import { watchForFiles } from './ui/file-input.js';
import { watchKeys } from './ui/keys.js';
import { closeToast, showProblem, tell, tellError } from './ui/messages.js';
import { OrbitControls } from './ui/orbit-controls.js';
import { Picture } from './ui/picture.js';
import { Playback } from './ui/playback.js';
import type { Move } from './worker/index.js';
import type { Summary } from './worker/load.js';
import type { View } from './worker/view.js';
import { Workspace } from './workspace.js';

const FIRST_EXAMPLE = 'logo';

const store = new DocumentStore(
  () => tell('This browser could not store your work, so download it before you leave.', { isError: true }),
  onChangeElsewhere,
);
const editor = new Editor(page.editor, onEdit, namesToComplete);
const picture = new Picture(({ message }) => showProblem(editor, workspace.current.path, message));
const playback = new Playback(redraw);
const workspace = new Workspace(store, { onOpen, onLoad, onWait: (what) => picture.waitFor(what), onNews: tell });

function viewOf({ settings }: Summary): View {
  const { frame, isPlaying } = playback;
  return { settings: { ...settings, ...workspace.current.settings }, frame, isPlaying, ...picture.measures };
}

function redraw(): void {
  const { summary } = workspace.report;
  if (summary) void picture.show(viewOf(summary));
}

function moveCamera(move: Move): void {
  void renderer.moveCamera(move);
  redraw();
}

function onOpen(): void {
  playback.seek(0, false);
  picture.clear();
  editor.open(workspace.current);
  closeToast();
  showAddress(workspace.current, store);
  showDocuments(store.all, workspace.current);
  showReport();
}

function onLoad(previous?: Summary): void {
  const { summary } = workspace.report;
  showReport();
  if (!summary || summary === previous) return;
  picture.expect(summary.size);
  playback.retime(summary.timeline);
  const hasBegunToMove = summary.isAnimated && !previous?.isAnimated;
  if (hasBegunToMove) playback.seek(0, !matchMedia('(prefers-reduced-motion)').matches);
}

function showReport(): void {
  const { current, report } = workspace;
  showProblem(editor, current.path, report.error);
  showSummary(report.summary);
  showControls(current, report.summary);
  showFiles(current, report, (path) => workspace.removeFile(path));
}

function onEdit(text: string): void {
  workspace.edit(text);
  showDocuments(store.all, workspace.current);
}

function onChangeElsewhere(document: SceneDocument): void {
  if (!workspace.current) return;
  showDocuments(store.all, workspace.current);
  if (document !== workspace.current) return;
  editor.replace(document.text);
  void workspace.load();
}

function namesToComplete(): Names {
  const { files, path: own } = workspace.current;
  const folder = folderOf(own);
  const paths = [...files.keys()].map((path) => (path.startsWith(folder) ? path.slice(folder.length) : path));
  const { clips = [], variants: variant, parts } = workspace.report.summary ?? {};
  const pathKeys = ['model', 'image', 'environment', 'font', 'svg'];
  return {
    ...Object.fromEntries(pathKeys.map((key) => [key, paths])),
    clip: clips.map(({ name }) => name),
    variant,
    parts,
  };
}

async function openAddress(): Promise<void> {
  const first = store.get(FIRST_EXAMPLE) as SceneDocument;
  try {
    workspace.open((await documentAtAddress(store)) ?? first);
  } catch (error) {
    workspace.open(workspace.current ?? first);
    tellError(error);
  }
}

function removeDocument(): void {
  const removed = workspace.current;
  store.remove(removed);
  workspace.open(store.get(FIRST_EXAMPLE) as SceneDocument);
  const undo = (): void => {
    store.add(removed);
    workspace.open(removed);
  };
  tell(`Removed ${removed.path}. `, { extra: element('button', { className: 'undo', onclick: undo }, 'Undo') });
}

page.documents.onchange = () => workspace.open(store.get(page.documents.value) as SceneDocument);
page.source.onchange = () => {
  const { sources, files } = workspace.current;
  workspace.openSource(sources[page.source.selectedIndex], sources, files).catch(tellError);
};
page.revert.onclick = () => editor.replace(workspace.current.original);
page.remove.onclick = removeDocument;
page.download.onclick = () => downloadJson(workspace.current);
page.link.onclick = () => copyLink(workspace.current, workspace.report).catch(tellError);
page.save.onclick = () => {
  if (isSaving()) return renderer.cancelPng();
  const { summary } = workspace.report;
  if (!summary) return tell('There is no picture to save yet.');
  if (playback.isPlaying) playback.toggle();
  savePng(workspace.current, viewOf(summary), sizeToSave(summary)).catch(tellError);
};
page.reset.onclick = () => {
  void renderer.resetCamera();
  redraw();
};
watchControls((settings) => {
  workspace.choose(settings);
  if ('clip' in settings || 'variant' in settings) return;
  showReport();
  redraw();
});
watchForFiles((files) => {
  closeToast();
  return workspace.openFiles(files);
});
watchKeys(moveCamera, () => playback.toggle());
new OrbitControls(page.picture, moveCamera);
new ResizeObserver(redraw).observe(page.viewport);

await store.restore();
addEventListener('hashchange', openAddress);
await openAddress();
