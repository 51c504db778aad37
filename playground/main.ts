import {
  describeScene,
  listClips,
  measureScene,
  Orbit,
  parseScene,
  type Scene,
  timeline,
  type ViewOptions,
  warmUp,
} from 'meshray';
import { drawLines, setText, showError, showWarnings } from './editor.js';
import { page } from './elements.js';
import { watchForFiles } from './file-input.js';
import { OrbitControls } from './orbit-controls.js';
import { Playback } from './playback.js';
import { examples, type Source, sourceFrom } from './sources.js';
import { type Mode, Viewer } from './viewer.js';

/** The scene is read again once typing has paused for this many milliseconds. */
const TYPING_PAUSE = 250;

let source: Source;
/** The last scene that had no errors. */
let shown: { scene: Scene; options: ViewOptions } | undefined;
let edits = 0;

const viewer = new Viewer(report);
const orbit = new Orbit();
const playback = new Playback(redraw);

function redraw(): void {
  if (!shown) return;
  const mode = [...page.modes].find(({ checked }) => checked)?.value as Mode;
  const options = { ...shown.options, frame: playback.frame };
  orbit.follow(shown.scene, options);
  viewer.show({ scene: shown.scene, mode, options: orbit.applyTo(options), isPlaying: playback.isPlaying });
}

function report(error: unknown): void {
  showError((error as Error).message, source.name);
}

/** Reads the editor's text and shows it, unless it has changed again meanwhile. */
async function readText(onRead?: (scene: Scene) => void): Promise<void> {
  const edit = ++edits;
  try {
    const scene = await parseScene(page.text.value, { name: source.name, files: source.files });
    if (edit !== edits) return;
    // A still scene plays as a turntable.
    const turntable = timeline(scene).frames === 1;
    const { triangles } = describeScene(scene);
    shown = { scene, options: { turntable, framing: measureScene(scene, { turntable }) } };
    page.summary.textContent = `${triangles.toLocaleString('en')} ${triangles === 1 ? 'triangle' : 'triangles'}`;
    showWarnings(scene.warnings);
    playback.retime(timeline(scene, { turntable }));
    onRead?.(scene);
  } catch (error) {
    if (edit === edits) report(error);
  }
}

/** Starts afresh with a scene, in the mode that it was written for. */
function open(opened: Source): Promise<void> {
  source = opened;
  page.name.textContent = source.name;
  page.examples.selectedIndex = examples.findIndex(({ name }) => name === source.name) + 1;
  setText(source.text);
  return readText((scene) => {
    const mode = scene.render?.mode === 'path' ? 'path' : scene.ascii?.ramp ? 'ascii' : 'classic';
    for (const input of page.modes) input.checked = input.value === mode;
    orbit.reset();
    const startsPlaying = mode === 'ascii' || listClips(scene).some(({ isPlaying }) => isPlaying);
    playback.seek(0, startsPlaying && !matchMedia('(prefers-reduced-motion)').matches);
  });
}

function savePicture(): void {
  if (playback.isPlaying) playback.toggle();
  const download = `${source.name.replace(/\.[^.]*$/, '')}.png`;
  viewer.whenSharp(() =>
    Object.assign(document.createElement('a'), { download, href: page.picture.toDataURL() }).click(),
  );
}

page.examples.add(Object.assign(new Option('Examples'), { disabled: true }));
for (const { name } of examples) page.examples.add(new Option(name.replace('.json', '')));
page.examples.onchange = () => open(examples[page.examples.selectedIndex - 1]);
watchForFiles((files) => sourceFrom(files, { ...source, text: page.text.value }).then(open, report));

page.text.oninput = () => {
  drawLines();
  const edit = ++edits;
  setTimeout(() => edit === edits && readText(), TYPING_PAUSE);
};
page.picture.onkeydown = (event) => {
  if (event.key !== ' ') return;
  event.preventDefault();
  playback.toggle();
};
for (const input of page.modes) input.onchange = redraw;
new OrbitControls(page.picture, orbit, redraw);
page.reset.onclick = () => {
  orbit.reset();
  redraw();
};
page.save.onclick = savePicture;
new ResizeObserver(redraw).observe(page.viewport);

warmUp();
void open(examples.find(({ name }) => name === 'beveled-cube.json') as Source);
