// Frame rates of text animations, and how soon the player shows its first frame.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { dragonFile } from './support/dragons.js';
import { isInstalled, race } from './support/measure.js';
import { type AsciiOptions, command, meshray, type Scene } from './support/meshray.js';
import { atLeast, atMost, duration, figure, printTable, type Row } from './support/report.js';
import { skinnedFile } from './support/skinned.js';
import { threads, type Wanted } from './support/suite.js';
import { corpusFile, workFile } from './support/work.js';

const [COLUMNS, ROWS] = [200, 50];
/** The player writes each frame as one synchronised update. */
const [FRAME_START, FRAME_END] = ['\x1b[?2026h', '\x1b[?2026l'];

const example = (name: string) => meshray.loadScene(fileURLToPath(new URL(`../scenes/${name}.json`, import.meta.url)));

const animations: Record<string, { load(): Promise<Scene> | undefined; options: AsciiOptions; target: number }> = {
  'donut in ramp': { load: () => example('donut'), options: { glyphs: 'ramp' }, target: 500 },
  '202k dragon in shape': {
    load: () => meshray.loadModel(dragonFile('202k')),
    options: { glyphs: 'shape', turntable: true },
    target: 120,
  },
  'mirror room in shape': {
    load: () => example('mirror-room'),
    options: { glyphs: 'shape', turntable: true },
    target: 60,
  },
  'running fox in shape': {
    load() {
      const path = corpusFile('../samples/clips/Fox.glb');
      return path ? meshray.loadModel(path, { clip: 'Run' }) : undefined;
    },
    options: { glyphs: 'shape' },
    target: 200,
  },
  '50k skinned triangles in shape': {
    load: async () => meshray.loadModel(await skinnedFile()),
    options: { glyphs: 'shape' },
    target: 60,
  },
};

export async function run(wanted: Wanted): Promise<void> {
  const rates: Row[] = [];
  for (const [name, { load, options, target }] of Object.entries(animations)) {
    if (!wanted(`rate of ${name}`)) continue;
    const scene = await load();
    if (!scene) continue;
    const { plain, colored } = await race(3, {
      plain: () => secondsPerFrame(scene, { ...options, color: 'never' }),
      colored: () => secondsPerFrame(scene, { ...options, color: 'true' }),
    });
    const rate = (seconds: number): string => atLeast(1 / seconds, target, figure);
    rates.push({ Animation: name, 'No colour': rate(plain), 'True colour': rate(colored) });
  }
  printTable(`Uncached frames a second at ${COLUMNS}×${ROWS}, text included`, rates);

  const starts: Row[] = [];
  for (const name of ['donut', 'banana', 'mirror-room']) {
    if (wanted(`first frame of ${name}`) && isInstalled('script')) starts.push(await compareStart(name));
  }
  printTable(`From starting the player to its first frame, at ${COLUMNS}×${ROWS}`, starts);
}

/** Over one pass of the animation, as the player draws it. The first frame also measures the scene, and is left out. */
async function secondsPerFrame(scene: Scene, options: AsciiOptions): Promise<number> {
  const settings = { ...options, columns: COLUMNS, rows: ROWS, threads };
  const frames = meshray.renderAsciiFrames(scene, settings);
  let previous = (await frames.next()).value;
  let [count, changes] = [0, 0];
  const start = performance.now();
  for await (const text of frames) {
    count++;
    if (text !== previous) changes++;
    previous = text;
  }
  if (changes <= count / 2) throw new Error(`Only ${changes} of ${count} frames differ from the one before.`);
  return (performance.now() - start) / 1000 / count;
}

async function compareStart(name: string): Promise<Row> {
  const bare = workFile('bare-frame.cjs', `require('fs').writeSync(1, ${JSON.stringify(FRAME_START + FRAME_END)});`);
  const { node, ours } = await race(11, {
    node: () => secondsToFirstFrame([process.execPath, bare]),
    ours: () => secondsToFirstFrame([...command, 'play', name, '--duration', '1', '--threads', String(threads)]),
  });
  const milliseconds = (seconds: number): string => `${Math.round(seconds * 1000)} ms`;
  return {
    Example: name,
    meshray: duration(ours),
    'Node alone': duration(node),
    Later: atMost(ours - node, 0.1, milliseconds),
  };
}

/** Runs a command in a pseudo-terminal, and presses q after its first frame. */
async function secondsToFirstFrame(words: string[]): Promise<number> {
  const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const line = `stty cols ${COLUMNS} rows ${ROWS}; exec ${quoted}`;
  const env = { ...process.env, SHELL: '/bin/sh', TERM: 'xterm-256color', COLORTERM: 'truecolor' };
  const start = performance.now();
  const terminal = spawn('script', ['--quiet', '--flush', '--command', line, '/dev/null'], { env });
  let output = '';
  let seconds: number | undefined;
  // The command may have ended before the key reaches it.
  terminal.stdin.on('error', () => {});
  terminal.stdout.on('data', (chunk) => {
    if (seconds !== undefined) return;
    output += chunk;
    if (!output.split(FRAME_START)[1]?.includes(FRAME_END)) return;
    seconds = (performance.now() - start) / 1000;
    terminal.stdin.write('q');
  });
  await once(terminal, 'close');
  if (seconds === undefined) throw new Error(`${quoted} showed no frame: ${JSON.stringify(output)}`);
  return seconds;
}
