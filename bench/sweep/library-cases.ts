import { lumpyRing } from '../support/inputs.js';
import { type Mesh, meshray } from '../support/meshray.js';
import { seededRandom } from '../support/random.js';
import { threads } from '../support/suite.js';
import type { LibraryCase } from './case.js';

const small = { width: 160, height: 120, draft: true, samples: 1, threads };

const onMesh = (job: (mesh: Mesh) => unknown, ready: (mesh: Mesh) => Mesh = (mesh) => mesh): LibraryCase => ({
  size: 100_000,
  unit: 'triangles',
  prepare(triangles) {
    const mesh = ready(lumpyRing(triangles));
    return () => job(mesh);
  },
});

const smoothed = ({ vertices, triangleIndices }: Mesh, smooth: boolean | number): Mesh =>
  new meshray.Mesh({ vertices, triangles: triangleIndices, smooth });

const derivedArrays = (mesh: Mesh) => [mesh.triangleNormals, mesh.abVectors, mesh.acVectors, mesh.vertexNormals];

function withDerivedArrays(plain: Mesh): Mesh {
  const mesh = smoothed(plain, true);
  derivedArrays(mesh);
  return mesh;
}

/** Every triangle meets at the tip. */
function spike(count: number): Mesh {
  const rim = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  const vertices = [[0, 3, 0], ...rim.map((angle) => [Math.cos(angle), 0, -Math.sin(angle)])];
  return new meshray.Mesh({ vertices, triangles: rim.map((_, index) => [0, index + 1, ((index + 1) % count) + 1]) });
}

const repeated = (size: number, unit: string, ready: () => Promise<(index: number) => unknown>): LibraryCase => ({
  size,
  unit,
  isStreamed: true,
  async prepare(count) {
    const step = await ready();
    return async () => {
      for (let index = 0; index < count; index++) await step(index);
    };
  },
});

export const libraryCases: Record<string, LibraryCase> = {
  'Mesh: derived arrays': onMesh(derivedArrays),
  'Mesh: rotate': onMesh((mesh) => derivedArrays(mesh.rotate(30, 'x')), withDerivedArrays),
  'Mesh: translate': onMesh((mesh) => derivedArrays(mesh.translate([1, 2, 3])), withDerivedArrays),
  'Mesh: unequal, mirrored scale': onMesh((mesh) => derivedArrays(mesh.scale([1, -2, 3])), withDerivedArrays),
  'Mesh: update': onMesh((mesh) => derivedArrays(mesh.update()), withDerivedArrays),
  'Mesh: clone': onMesh((mesh) => mesh.clone(), withDerivedArrays),
  'Mesh: area and closedness': onMesh((mesh) => [meshray.surfaceArea(mesh), meshray.isClosed(mesh)]),
  smoothing: onMesh((mesh) => smoothed(mesh, true).vertexNormals),
  'smoothing with creases': onMesh((mesh) => smoothed(mesh, 35).vertexNormals),
  'smoothing a spike': onMesh(
    (mesh) => smoothed(mesh, 35).vertexNormals,
    (mesh) => spike(mesh.triangleCount),
  ),
  shapes: {
    size: 100_000,
    unit: 'triangles',
    prepare: (triangles) => () => meshray.torus({ segments: triangles / 200, sides: 100 }).vertexNormals,
  },
  'instances: add, then move one for 10 frames': {
    size: 10_000,
    unit: 'instances',
    prepare: (count) => async () => {
      const [scene, mesh, random] = [new meshray.Scene(), meshray.torus(), seededRandom()];
      for (let index = 0; index < count; index++) {
        scene.add(mesh, { transform: [{ translate: [200 * random(), 200 * random(), 200 * random()] }] });
      }
      for (let frame = 0; frame < 10; frame++) {
        scene.objects[0].transform = [{ translate: [frame, 0, 0] }];
        await meshray.render(scene, small);
      }
    },
  },
  'glyphs: pixels': repeated(3, 'frames', async () => {
    const mesh = meshray.torus();
    const options = {
      glyphs: 'pixels',
      graphics: 'kitty',
      color: 'true',
      turntable: true,
      draft: true,
      threads,
    } as const;
    return (frame) => meshray.renderAscii(mesh, { ...options, frame });
  }),
  'single casts': {
    size: 100_000,
    unit: 'casts',
    isStreamed: true,
    async prepare(count) {
      const [caster, random] = [await meshray.RayCaster.create(lumpyRing(50_000)), seededRandom()];
      return () => {
        for (let index = 0; index < count; index++)
          caster.cast([3 * random() - 1.5, 2, 3 * random() - 1.5], [0.1, -1, 0]);
      };
    },
  },
  'renders of one changing mesh': repeated(100, 'renders', async () => {
    const mesh = meshray.torus();
    return () => meshray.render(mesh.rotate(1, 'x'), small);
  }),
  'renders of different scenes': repeated(100, 'renders', async () => (index) => {
    const image = { width: 256, height: 256, data: new Uint8Array(256 * 256 * 4).fill(128 + (index % 128)) };
    const mesh = meshray.torus({ segments: 40 + (index % 50) });
    return meshray.render(new meshray.Scene().add(mesh, { material: { texture: { image } } }), small);
  }),
};
