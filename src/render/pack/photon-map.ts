import { mat3, vec3 } from 'gl-matrix';
import { cached } from '../../cached.js';
import type { Arena } from '../engine/arena.js';
import * as kernel from '../generated/layout.js';
import { writeCdf } from './cdf.js';
import { areaVectorOf, type NormalizedInstance, type NormalizedMesh } from './normalize.js';
import type { Packing } from './packing.js';
import { traitsOf } from './traits.js';

const PIXELS_PER_PHOTON = 12;
const [MIN_PHOTONS, MAX_PHOTONS] = [2 ** 10, 2 ** 17];

/** Lists the parts that make caustics, and makes room for one sample's photons. */
export function packPhotonMap(
  { arena, lease }: Packing,
  instances: NormalizedInstance[],
  firstInstance: number,
  pixels: number,
): number {
  const traits = cached(traitsOf);
  const targets = instances.flatMap(({ mesh, matrix, materials }, index) =>
    materials.flatMap((material, part) => {
      if (!(traits(material) & kernel.Trait.Caustic)) return [];
      const { area, ...triangles } = lease.get(mesh, `areas of part ${part}`, (home) => packAreas(mesh, part, home));
      // By width and not by area, so that a gem keeps its share beside a wall of mirror.
      const weight = Math.sqrt(area) * Math.cbrt(Math.abs(mat3.determinant(matrix)));
      return weight > 0 ? [{ ...triangles, instance: firstInstance + index * kernel.Instance.size, weight }] : [];
    }),
  );
  if (targets.length === 0) return 0;
  const targetCdf = new Float32Array(targets.length + 1);
  writeCdf(
    targets.map(({ weight }) => weight),
    targetCdf,
  );
  const count = Math.min(Math.max(Math.round(pixels / PIXELS_PER_PHOTON), MIN_PHOTONS), MAX_PHOTONS);
  const bucketCount = 2 ** Math.ceil(Math.log2(count * 2));
  return arena.create(kernel.PhotonMap, {
    targets: arena.createArray(
      kernel.CausticTarget,
      targets.map(({ weight, ...target }) => target),
    ),
    targetCount: targets.length,
    targetCdf: arena.copy(targetCdf),
    photons: arena.allocate(count * kernel.Photon.size),
    count,
    buckets: arena.allocate(bucketCount * 4),
    bucketCount,
    links: arena.allocate(count * 8 * 4),
  }).address;
}

function packAreas(
  mesh: NormalizedMesh,
  part: number,
  home: Arena,
): { firstTriangle: number; triangleCount: number; cdf: number; area: number } {
  const firstTriangle = mesh.partStarts[part];
  const triangleCount = (mesh.partStarts[part + 1] ?? mesh.triangles.length / 3) - firstTriangle;
  const unplaced = { mesh, matrix: [1, 0, 0, 0, 1, 0, 0, 0, 1], materials: [] };
  const areas = new Float32Array(triangleCount).map((_, i) => vec3.length(areaVectorOf(unplaced, firstTriangle + i)));
  const cdf = home.allocate((triangleCount + 1) * 4);
  return { firstTriangle, triangleCount, cdf, area: writeCdf(areas, home.heap.floats(cdf, triangleCount + 1)) };
}
