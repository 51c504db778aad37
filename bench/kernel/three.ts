import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import type { Mesh } from '../support/meshray.js';
import type { Cast } from './rays.js';

/** One mesh in three-mesh-bvh. */
export class ThreeMeshBvh {
  readonly buildSeconds: number;
  private readonly bvh: MeshBVH;

  constructor(mesh: Mesh) {
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(mesh.vertices), 3))
      .setIndex(new BufferAttribute(mesh.triangleIndices.slice(), 1));
    const start = performance.now();
    this.bvh = new MeshBVH(geometry, { strategy: SAH });
    this.buildSeconds = (performance.now() - start) / 1000;
  }

  cast(rays: Float32Array): Cast {
    const distances = new Float64Array(rays.length / 6);
    const ray = new Ray();
    const start = performance.now();
    for (let index = 0; index < distances.length; index++) {
      ray.origin.fromArray(rays, index * 6);
      ray.direction.fromArray(rays, index * 6 + 3);
      distances[index] = this.bvh.raycastFirst(ray, DoubleSide)?.distance ?? Infinity;
    }
    return { seconds: (performance.now() - start) / 1000, distances };
  }
}
