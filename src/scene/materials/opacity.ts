import { getOrMake, sideTable } from '../../cached.js';
import type { Mesh, Part } from '../../mesh/mesh.js';
import type { Image } from '../image.js';
import type { ResolvedMaterial } from '../snapshot.js';

/** Whether a part is transparent all over, for good, by its material's opacity, its texture's alpha or its vertices'. */
export function isInvisible(material: ResolvedMaterial, mesh: Mesh, part: Part): boolean {
  const { alphaMode, alphaCutoff, opacity, texture, vertexColors, isFading } = material;
  if (alphaMode === 'opaque' || isFading) return false;
  const shows = (alpha: number) => (alphaMode === 'mask' ? alpha >= alphaCutoff : alpha > 0);
  const alpha = opacity * (texture && 'image' in texture ? getOrMake(maxAlphas, texture.image, maxAlphaOf) : 1);
  const colors = vertexColors && mesh.vertexColors;
  if (!colors || !shows(alpha)) return !shows(alpha);
  const corners = mesh.triangleIndices.subarray(3 * part.start, 3 * (part.start + part.count));
  return !corners.some((vertex) => shows(alpha * colors[4 * vertex + 3]));
}

const maxAlphas = sideTable<Image, number>('maxAlphas');

function maxAlphaOf({ data, compressed }: Image): number {
  if (compressed) return 1;
  let max = 0;
  for (let at = 3; at < data.length && max < 255; at += 4) if (data[at] > max) max = data[at];
  return max / 255;
}
