// Copied into a fresh project, where it is compiled strictly against the installed package and run.
import { beveledCube, type Frame, Mesh, RayCaster, render, renderAscii, Scene, toPng } from 'meshray';

const cube: Mesh = beveledCube({ size: 2, bevel: 0.3 }).rotate(90, 'z');
const scene = new Scene().add(cube, { material: 'gold' });
const [alone, together]: Frame[] = [
  await render(scene, { threads: 1, samples: 4 }),
  await render(scene, { threads: 3, samples: 4 }),
];
const hit = (await RayCaster.create(scene)).cast([0, 0, 5], [0, 0, -1]);

/** Never called: these must fail to compile, which shows that the types are real. */
export function mistakes(): void {
  // @ts-expect-error
  beveledCube({ size: 'large' });
  // @ts-expect-error
  render(scene, { mode: 'wireframe' });
  // @ts-expect-error
  new Mesh({ triangles: [] });
}

console.log(
  JSON.stringify({
    distance: hit?.distance,
    threadsAgree: toPng(alone).join() === toPng(together).join(),
    rows: (await renderAscii(scene, { columns: 20, rows: 8 })).split('\n').length,
  }),
);
