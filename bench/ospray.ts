// Whole processes beside OSPRay: its `scivis` renderer under two suns, and its path tracer with Open Image Denoise.
import { compileHarness, type Entrant, enterMeshray, enterOspray } from './ospray/entrants.js';
import { pathTraced, sunlit } from './ospray/setups.js';
import { race } from './support/measure.js';
import { meshray } from './support/meshray.js';
import { type Picture, readPng, rmsError, shareWithin, shrink } from './support/pictures.js';
import { agreement, atLeast, duration, figure, printTable, type Row } from './support/report.js';
import type { Wanted } from './support/suite.js';
import { keptFile, workFile } from './support/work.js';

const TARGET = 2;
const [SUNLIT_SAMPLES, PEER_SAMPLES, CONVERGED_SAMPLES] = [4, 32, 512];

export async function run(wanted: Wanted): Promise<void> {
  const harness = compileHarness();
  if (!harness) return;
  for (const [title, setups, compare] of [
    [`Two suns at 1920×1080 and ${SUNLIT_SAMPLES} samples`, sunlit, compareSunlit],
    [`Path traced and denoised, to the error that OSPRay has at ${PEER_SAMPLES} samples`, pathTraced, comparePaths],
  ] as const) {
    const rows: Row[] = [];
    for (const [name, build] of Object.entries(setups)) {
      if (!wanted(name)) continue;
      const setup = await build();
      const stem = `ospray/${name.replace(/\W+/g, '-')}-${setup.width}`;
      const [ours, theirs] = [await enterMeshray(setup, stem), enterOspray(harness, setup, `${stem}-peer`)];
      rows.push({ Scene: name, ...(await compare({ ours, theirs, stem })) });
      workFile(`${stem}-peer.png`, meshray.toPng(opaque(theirs.picture())));
    }
    printTable(`${title}, whole process`, rows);
  }
}

const opaque = (picture: Picture): Picture => ({
  ...picture,
  data: picture.data.map((byte, at) => (at % 4 === 3 ? 255 : byte)),
});

interface Match {
  ours: Entrant;
  theirs: Entrant;
  stem: string;
}

/** An entrant's error against its own picture at many samples, which is kept for later runs. */
function errorOf(entrant: Entrant, path: string, samples: number, denoises: boolean): () => number {
  const converged = readPng(
    keptFile(`${path}-converged.png`, () => {
      entrant.render(samples, denoises);
      return meshray.toPng(opaque(entrant.picture()));
    }),
  );
  return () => rmsError(entrant.picture(), converged);
}

async function compareSunlit({ ours, theirs, stem }: Match): Promise<Row> {
  const [ourError, theirError] = [errorOf(ours, stem, 64, false), errorOf(theirs, `${stem}-peer`, 32, false)];
  const seconds = await race(5, {
    ours: () => ours.render(SUNLIT_SAMPLES, false),
    theirs: () => theirs.render(SUNLIT_SAMPLES, false),
  });
  return {
    meshray: `${duration(seconds.ours)}, error ${figure(ourError())}`,
    OSPRay: `${duration(seconds.theirs)}, error ${figure(theirError())}`,
    'Over OSPRay': atLeast(seconds.theirs / seconds.ours, TARGET),
    'Within 8/255': agreement(shareWithin(ours.picture(), theirs.picture(), 8), 0.95),
  };
}

async function comparePaths({ ours, theirs, stem }: Match): Promise<Row> {
  const ourError = errorOf(ours, stem, CONVERGED_SAMPLES, true);
  const theirError = errorOf(theirs, `${stem}-peer`, CONVERGED_SAMPLES, true);
  theirs.render(PEER_SAMPLES, true);
  let samples = 0;
  for (samples of [4, 6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128, 192, 256]) {
    ours.render(samples, true);
    if (ourError() <= theirError()) break;
  }
  const seconds = await race(3, {
    ours: () => ours.render(samples, true),
    theirs: () => theirs.render(PEER_SAMPLES, true),
  });
  return {
    meshray: `${duration(seconds.ours)}, ${samples} samples, error ${figure(ourError())}`,
    OSPRay: `${duration(seconds.theirs)}, error ${figure(theirError())}`,
    'Over OSPRay':
      ourError() <= theirError() ? atLeast(seconds.theirs / seconds.ours, TARGET) : 'MISSED: its error is lower',
    'Within 12/255, shrunk': agreement(shareWithin(shrink(ours.picture(), 4), shrink(theirs.picture(), 4), 12), 0.9),
  };
}
