// Whole processes, from a scene file to a PNG file, beside POV-Ray and Tachyon.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { meshrayTracer } from './renders/meshray.js';
import { povray } from './renders/povray.js';
import { matteAndMirror, type Setup, timedSetups } from './renders/setups.js';
import { tachyon } from './renders/tachyon.js';
import type { Shot, Tracer } from './renders/tracer.js';
import { isInstalled, race, runProcess } from './support/measure.js';
import { meshray } from './support/meshray.js';
import { type Picture, readPng, rmsError, shareWithin, shrink, toLinearBytes } from './support/pictures.js';
import { agreement, atLeast, atMost, duration, figure, percent, printTable, type Row, skip } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';
import { keptFile, workPath } from './support/work.js';

const WIDTH = 1920;
const HEIGHT = 1080;
/** A converged picture has this many rays along each side of a pixel. */
const CONVERGED = 4;

/** One ray tracer, with a setup written in its files. */
class Entrant {
  private readonly commandFor: (shot: Shot) => string[];
  private readonly shot: Shot;

  constructor(
    tracer: Tracer,
    setup: Setup,
    readonly stem: string,
  ) {
    this.commandFor = tracer(setup, stem);
    this.shot = { width: WIDTH, height: HEIGHT, isAntialiased: setup.isAntialiased, threads, output: `${stem}.png` };
  }

  /** Gives the seconds that the process took. */
  render(changes: Partial<Shot> = {}, ...flags: string[]): number {
    return runProcess([...this.commandFor({ ...this.shot, ...changes }), ...flags]).seconds;
  }

  picture(): Picture {
    return readPng(workPath(this.shot.output));
  }

  /** A much larger picture, shrunk, so that the tracer's own antialiasing has no part in it. */
  converged(): Picture {
    const output = `${this.stem}-large.png`;
    this.render({ width: WIDTH * CONVERGED, height: HEIGHT * CONVERGED, isAntialiased: false, output });
    const picture = shrink(readPng(workPath(output)), CONVERGED);
    rmSync(workPath(output));
    return picture;
  }
}

function enter(name: string, setup: Setup) {
  const stem = `renders/${name.replaceAll(' ', '-')}`;
  return {
    ours: new Entrant(meshrayTracer, setup, `${stem}-meshray`),
    pov: isInstalled('povray') ? new Entrant(povray, setup, `${stem}-povray`) : undefined,
    tach: isInstalled('tachyon') ? new Entrant(tachyon, setup, `${stem}-tachyon`) : undefined,
  };
}

export async function run(wanted: Wanted): Promise<void> {
  const rows: Row[] = [];
  const errors: Row[] = [];
  const ratios: number[] = [];
  for (const [name, build] of Object.entries(timedSetups)) {
    const [isTimed, isChecked] = [wanted(`time of ${name}`), wanted(`antialiasing of ${name}`)];
    if (!isTimed && !isChecked) continue;
    const setup = await build();
    const entrants = enter(name, setup);
    if (isTimed) {
      const { row, ratio } = await compareTimes(entrants);
      rows.push({ Scene: name, ...row });
      if (ratio) ratios.push(ratio);
    }
    if (isChecked && setup.isAntialiased && entrants.pov) {
      errors.push({ Scene: name, ...compareErrors(entrants.ours, entrants.pov, isTimed) });
    }
  }
  if (ratios.length === Object.keys(timedSetups).length) {
    const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
    rows.push({ Scene: 'Geometric mean', 'Over the faster peer': atLeast(mean, 6) });
  }
  printTable(`Whole process at ${WIDTH}×${HEIGHT}`, rows);
  printTable("Antialiasing: RMS error against each one's converged picture, out of 255", errors);
  if (wanted('agreement')) checkAgreement();
  if (wanted('threads')) await compareThreads();
}

async function compareTimes({ ours, pov, tach }: ReturnType<typeof enter>): Promise<{ row: Row; ratio?: number }> {
  const seconds = await race(3, {
    ours: () => ours.render(),
    pov: pov && (() => pov.render()),
    tach: tach && (() => tach.render()),
  });
  const ratio = pov || tach ? Math.min(seconds.pov ?? Infinity, seconds.tach ?? Infinity) / seconds.ours : undefined;
  const picture = ours.picture();
  const row = {
    meshray: duration(seconds.ours),
    'POV-Ray': seconds.pov ? duration(seconds.pov) : undefined,
    Tachyon: seconds.tach ? duration(seconds.tach) : undefined,
    'Over the faster peer': ratio ? atLeast(ratio, 3) : undefined,
    'Within 8/255 of POV-Ray': pov && agreement(shareWithin(picture, pov.picture(), 8), 0.95),
    // Tachyon writes linear light.
    'Of Tachyon': tach && agreement(shareWithin(toLinearBytes(picture), tach.picture(), 8), 0.9),
  };
  return { row, ratio };
}

function compareErrors(ours: Entrant, pov: Entrant, areRendered: boolean): Row {
  if (!areRendered) for (const entrant of [ours, pov]) entrant.render();
  const scene = createHash('sha256').update(readFileSync(workPath(`${pov.stem}.pov`)));
  const reference = keptFile(`${pov.stem}-converged-${scene.digest('hex').slice(0, 8)}.png`, () =>
    meshray.toPng(pov.converged()),
  );
  const [ourError, povError] = [
    rmsError(ours.picture(), ours.converged()),
    rmsError(pov.picture(), readPng(reference)),
  ];
  return {
    meshray: figure(ourError),
    'POV-Ray': figure(povError),
    "Share of POV-Ray's": atMost(ourError / povError, 1),
  };
}

function checkAgreement(): void {
  const { ours, pov } = enter('agreement', matteAndMirror());
  if (!pov) return;
  for (const entrant of [ours, pov]) entrant.render();
  const share = shareWithin(ours.picture(), pov.picture(), 2);
  printTable('Agreement with POV-Ray', [
    { Scene: 'matte, hard shadows and a mirror', 'Within 2/255': agreement(share, 0.99), Target: percent(0.99) },
  ]);
}

async function compareThreads(): Promise<void> {
  if (threads < 2) return skip('threads', 'it needs two');
  const name = '202k dragon on a floor';
  const ours = new Entrant(meshrayTracer, await timedSetups[name](), 'renders/threads');
  const pathTrace = (threads: number) => () =>
    ours.render({ threads, output: `renders/threads-${threads}.png` }, '--mode', 'path', '--samples', '16');
  const { one, two, all } = await race(2, {
    one: pathTrace(1),
    two: pathTrace(2),
    all: threads > 2 ? pathTrace(threads) : undefined,
  });
  const [first, second] = [1, 2].map((threads) => readPng(workPath(`renders/threads-${threads}.png`)));
  printTable('Threads: the whole process of a long, path-traced render', [
    {
      Scene: name,
      One: duration(one),
      Two: duration(two),
      'Two over one': atLeast(one / two, 1.85),
      [`All ${threads}`]: all ? duration(all) : undefined,
      // Amdahl's law: two = serial + (one − serial) / 2.
      'Serial at most': duration(Math.max(0, 2 * two - one)),
      'Same pixels': agreement(shareWithin(first, second, 0), 1),
    },
  ]);
}
