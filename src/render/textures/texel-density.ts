// How finely a picture can read a texture. The kernel filters over a ray's width, which only grows along a path, so no
// ray reads a part more finely than one that goes straight from the camera to its nearest point.
import { getOrMake } from '../../cached.js';
import type { ImageTexture, Snapshot } from '../../scene/snapshot.js';
import type { Steps } from '../../slices.js';
import { pixelSizeOf } from '../pack/camera.js';
import { columnLength, type NormalizedInstance, type NormalizedMesh } from '../pack/normalize.js';

/** A part of a normalised mesh, with one set of its texture coordinates. */
export interface Mapping {
  /** Of its box. */
  center: number[];
  halfExtent: number[];
  /** Texture coordinates per unit of length, where they are sparsest. Infinite if they cover no area. */
  density: number;
}

/** Slivers at seams and poles are stretched without bound, so this share of a part's area is let go. */
const OUTLIERS = 0.005;
const BINS_PER_OCTAVE = 4;
const MAX_OCTAVE = 32;
const BATCH = 8192;

const mappings = new WeakMap<NormalizedMesh, Map<number, Mapping>>();

export function* mappingOf(mesh: NormalizedMesh, part: number, { coords }: ImageTexture): Steps<Mapping> {
  const known = getOrMake(mappings, mesh, () => new Map());
  const key = 2 * part + coords;
  if (known.has(key)) return known.get(key) as Mapping;
  const survey = new Survey(mesh, (coords === 1 && mesh.secondTextureCoords) || mesh.textureCoords);
  const end = mesh.partStarts[part + 1] ?? mesh.triangles.length / 3;
  for (let start = mesh.partStarts[part]; start < end; start += BATCH) {
    survey.add(start, Math.min(end, start + BATCH));
    yield;
  }
  return getOrMake(known, key, () => survey.finish());
}

/** The fewest texels that lie across a pixel, wherever this instance shows the texture. */
export function texelsPerPixel(
  { center, halfExtent, density }: Mapping,
  { matrix }: NormalizedInstance,
  { image, transform: [a, b, c, d] }: ImageTexture,
  view: Pick<Snapshot, 'camera' | 'settings'>,
): number {
  const { position, orthographic } = view.camera;
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    let [offset, reach] = [matrix[9 + axis] - position[axis], 0];
    for (let column = 0; column < 3; column++) {
      offset += matrix[3 * column + axis] * center[column];
      reach += Math.abs(matrix[3 * column + axis]) * halfExtent[column];
    }
    squared += Math.max(0, Math.abs(offset) - reach) ** 2;
  }
  const width = pixelSizeOf(view) * (orthographic ? 1 : Math.sqrt(squared));
  const stretch = Math.max(columnLength(matrix, 0), columnLength(matrix, 1), columnLength(matrix, 2));
  const texels = Math.sqrt(image.width * image.height * Math.abs(a * d - b * c));
  return density === Infinity ? Infinity : (width / stretch) * density * texels;
}

/** Gathers a box, and a histogram of density by area. */
class Survey {
  private readonly min = [Infinity, Infinity, Infinity];
  private readonly max = [-Infinity, -Infinity, -Infinity];
  private readonly areas = new Float64Array(2 * MAX_OCTAVE * BINS_PER_OCTAVE);

  constructor(
    private readonly mesh: NormalizedMesh,
    private readonly coords: Float32Array | undefined,
  ) {}

  add(start: number, end: number): void {
    const { min, max, areas, coords } = this;
    const { positions: p, triangles, textureIndices } = this.mesh;
    for (let corner = 3 * start; coords && corner < 3 * end; corner += 3) {
      const a = 3 * triangles[corner];
      const b = 3 * triangles[corner + 1];
      const c = 3 * triangles[corner + 2];
      let squared = 0;
      for (let x = 0; x < 3; x++) {
        min[x] = Math.min(min[x], p[a + x], p[b + x], p[c + x]);
        max[x] = Math.max(max[x], p[a + x], p[b + x], p[c + x]);
        const y = (x + 1) % 3;
        squared += ((p[b + x] - p[a + x]) * (p[c + y] - p[a + y]) - (p[b + y] - p[a + y]) * (p[c + x] - p[a + x])) ** 2;
      }
      const area = Math.sqrt(squared);
      const mapped = mappedArea(coords, textureIndices, corner);
      if (!(area > 0 && mapped > 0)) continue;
      const bin = Math.floor((Math.log2(mapped / area) / 2 + MAX_OCTAVE) * BINS_PER_OCTAVE);
      areas[Math.min(Math.max(bin, 0), areas.length - 1)] += area;
    }
  }

  finish(): Mapping {
    const { min, max, areas } = this;
    let left = OUTLIERS * areas.reduce((sum, area) => sum + area, 0);
    const bin = areas.findIndex((area) => {
      left -= area;
      return left < 0;
    });
    return {
      center: min.map((low, axis) => (low + max[axis]) / 2),
      halfExtent: min.map((low, axis) => (max[axis] - low) / 2),
      density: bin < 0 ? Infinity : 2 ** (bin / BINS_PER_OCTAVE - MAX_OCTAVE),
    };
  }
}

/** Twice a triangle's area in texture coordinates. */
function mappedArea(coords: Float32Array, indices: Uint32Array, corner: number): number {
  const a = 2 * indices[corner];
  const b = 2 * indices[corner + 1];
  const c = 2 * indices[corner + 2];
  return Math.abs(
    (coords[b] - coords[a]) * (coords[c + 1] - coords[a + 1]) -
      (coords[b + 1] - coords[a + 1]) * (coords[c] - coords[a]),
  );
}
