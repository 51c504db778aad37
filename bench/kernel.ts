// Ray casting and BVH building, beside Embree and three-mesh-bvh.
import { compileHarness, Embree } from './kernel/embree.js';
import { type Cast, cameraRays, randomRays, shareAlike, WIDTH } from './kernel/rays.js';
import { type Subject, subjects, toleranceOf } from './kernel/subjects.js';
import { ThreeMeshBvh } from './kernel/three.js';
import { race, secondsOf } from './support/measure.js';
import { meshray } from './support/meshray.js';
import { agreement, atLeast, atMost, duration, figure, printTable, type Row, times } from './support/report.js';
import { threads, type Wanted } from './support/suite.js';

type Caster = Awaited<ReturnType<typeof meshray.RayCaster.create>>;

interface Contestants {
  caster: Caster;
  three: ThreeMeshBvh;
  embree?: Embree;
}

export async function run(wanted: Wanted): Promise<void> {
  const harness = compileHarness();
  const tables: Record<'camera' | 'random' | 'build', Row[]> = { camera: [], random: [], build: [] };
  for (const [name, load] of Object.entries(subjects)) {
    const subject = wanted(name) && (await load());
    if (!subject) continue;
    const { mesh, scene, view } = subject;
    const contestants = {
      caster: await meshray.RayCaster.create(scene ?? mesh),
      three: new ThreeMeshBvh(mesh),
      embree: harness ? new Embree(harness, mesh) : undefined,
    };
    tables.camera.push({ Mesh: name, ...(await castRow(subject, contestants, cameraRays(view), WIDTH)) });
    tables.random.push({ Mesh: name, ...(await castRow(subject, contestants, randomRays(mesh))) });
    tables.build.push({ Mesh: name, ...(await buildRow(subject, contestants)) });
    contestants.caster.dispose();
  }
  printTable('Camera rays on one thread, in millions a second', tables.camera);
  printTable('Random rays on one thread, in millions a second', tables.random);
  printTable('Building the BVH', tables.build);
}

/** `width` is given for a camera's rays. */
async function castRow(
  { mesh }: Subject,
  { caster, three, embree }: Contestants,
  rays: Float32Array,
  width?: number,
): Promise<Row> {
  const ours = (): Cast => {
    const start = performance.now();
    const { distances } = caster.castMany(rays);
    return { seconds: (performance.now() - start) / 1000, distances };
  };
  const expected = ours();
  three.cast(rays.subarray(0, rays.length / 2));

  let minAlike = 1;
  const checked = (cast: () => Cast) => () => {
    const outcome = cast();
    minAlike = Math.min(minAlike, shareAlike(outcome, expected, toleranceOf(mesh)));
    return outcome.seconds;
  };
  const seconds = await race(5, {
    ours: checked(ours),
    single: embree && checked(() => embree.cast(rays)),
    packets: embree && width ? checked(() => embree.cast(rays, width)) : undefined,
    three: checked(() => three.cast(rays)),
  });

  const count = rays.length / 6;
  const rate = (time?: number) => (time ? figure(count / time / 1e6) : undefined);
  return {
    'Rays that hit': `${Math.round((expected.distances.filter(Number.isFinite).length / count) * 100)}%`,
    meshray: rate(seconds.ours),
    Embree: rate(seconds.single),
    [`Embree, ${embree?.lanes}-ray packets`]: rate(seconds.packets),
    'three-mesh-bvh': rate(seconds.three),
    'Over Embree': seconds.single ? atLeast(seconds.single / seconds.ours, width ? 2 : 0.7) : undefined,
    'Over its packets': seconds.packets ? times(seconds.packets / seconds.ours) : undefined,
    'Over three-mesh-bvh': atLeast(seconds.three / seconds.ours, 10),
    'Same hits': agreement(minAlike, 0.999),
  };
}

async function buildRow({ mesh, scene }: Subject, { three, embree }: Contestants): Promise<Row> {
  const ours = (threads: number) => async () => {
    // A new version of each mesh has no BVH in the cache.
    for (const changed of scene?.meshes ?? [mesh]) changed.update();
    let caster: Caster | undefined;
    const seconds = await secondsOf(async () => {
      caster = await meshray.RayCaster.create(scene ?? mesh, { threads });
    });
    caster?.dispose();
    return seconds;
  };
  await ours(threads)();
  const seconds = await race(7, {
    oursAlone: ours(1),
    embreeAlone: embree && (() => embree.build(1)),
    oursOnAll: ours(threads),
    embreeOnAll: embree && (() => embree.build(threads)),
  });
  const { oursAlone, embreeAlone, oursOnAll, embreeOnAll } = seconds;
  return {
    Triangles: mesh.triangleCount.toLocaleString('en-US'),
    'meshray, one thread': duration(oursAlone),
    'Embree, one thread': embreeAlone ? duration(embreeAlone) : undefined,
    "Share of Embree's time": embreeAlone ? atMost(oursAlone / embreeAlone, 1.25) : undefined,
    'meshray, all threads': duration(oursOnAll),
    'Embree, all threads': embreeOnAll ? duration(embreeOnAll) : undefined,
    'three-mesh-bvh': duration(three.buildSeconds),
  };
}
