import { Facet } from './facet.js';
import type { Mesh } from './mesh.js';
import type { Topology } from './topology.js';

/**
 * The volume inside a solid mesh, by the divergence theorem. The largest shell says which way is out. One that is wound
 * the other way is a cavity if it lies among the outward ones, and otherwise a copy that was mirrored inside out.
 */
export function enclosedVolume({ vertices, triangleIndices, bounds }: Mesh, { shellOf, shells }: Topology): number {
  const volumes = new Float64Array(shells);
  const facet = new Facet(vertices, triangleIndices);
  // Cones from a point nearby, so that a part far from the origin loses no digits.
  const [apexX, apexY, apexZ] = bounds.min;
  for (let triangle = 0; triangle < shellOf.length; triangle++) {
    if (shellOf[triangle] < 0) continue;
    facet.measure(3 * triangle);
    const at = 3 * triangleIndices[3 * triangle];
    const height =
      facet.x * (vertices[at] - apexX) + facet.y * (vertices[at + 1] - apexY) + facet.z * (vertices[at + 2] - apexZ);
    volumes[shellOf[triangle]] += (facet.area * height) / 3;
  }
  const outward = Math.sign(volumes.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0));
  const isCavity = Array.from(volumes, (volume) => volume * outward < 0);

  for (let axis = 0; axis < 3 && isCavity.includes(true); axis++) {
    const eachCorner = (visit: (shell: number, coordinate: number) => void) => {
      triangleIndices.forEach((vertex, corner) => {
        const shell = shellOf[Math.floor(corner / 3)];
        if (shell >= 0) visit(shell, vertices[3 * vertex + axis]);
      });
    };
    let [min, max] = [Infinity, -Infinity];
    eachCorner((shell, coordinate) => {
      if (volumes[shell] * outward <= 0) return;
      min = Math.min(min, coordinate);
      max = Math.max(max, coordinate);
    });
    eachCorner((shell, coordinate) => {
      if (coordinate < min || coordinate > max) isCavity[shell] = false;
    });
  }
  return volumes.reduce((total, volume, shell) => total + Math.abs(volume) * (isCavity[shell] ? -1 : 1), 0);
}
