import { vec3 } from 'gl-matrix';
import { check } from '../check/check.js';
import { MeshrayError } from '../error.js';
import type { Mesh } from '../mesh/mesh.js';
import { asScene } from '../scene/as-scene.js';
import type { Scene } from '../scene/scene.js';
import { placeInstances, type ViewOptions } from '../scene/take-snapshot.js';
import { Arena } from './engine/arena.js';
import { type Engine, startEngine } from './engine/engine.js';
import { holdEngine } from './engine/idle.js';
import * as kernel from './generated/layout.js';
import { materialPacker } from './pack/materials.js';
import { areaVectorOf, boundsOf, type NormalizedInstance, normalizeInstances, unitScale } from './pack/normalize.js';
import type { Packing } from './pack/packing.js';
import { packWorld } from './pack/world.js';
import { platform } from './platform.js';
import { threadsSchema } from './render.js';

export interface RayHit {
  distance: number;
  point: [number, number, number];
  /** The triangle's own unit normal: it points out of a closed mesh, whichever side the ray came from. */
  normal: [number, number, number];
  /** The triangle's number in its mesh. */
  triangle: number;
  /** The mesh's number among those that the scene places, counting through groups in order. */
  object: number;
  /** That object's name, or that of the nearest named group round it. */
  name?: string;
}

/** One entry a ray. A miss has distance `Infinity`, and triangle and object −1. */
export interface RayHits {
  distances: Float64Array;
  triangles: Int32Array;
  objects: Int32Array;
}

/** Rays go to the kernel about this many at a time, which keeps them in the processor's cache. */
const CHUNK = 8192;
const LONGEST_ROW = 16_384;

const abandoned = new FinalizationRegistry<() => void>((free) => free());

/**
 * Finds where rays meet a mesh or a scene, as it was when the caster was made.
 *
 * @example
 * const caster = await RayCaster.create(torus());
 * const hit = caster.cast([2, 5, 0], [0, -1, 0]); // { distance: 4, point: [2, 1, 0], … }
 */
export class RayCaster {
  private readonly job: kernel.Job;
  private readonly oneRay: number;

  private constructor(
    private readonly engine: Engine,
    private readonly instances: NormalizedInstance[],
    private readonly names: (string | undefined)[],
    private readonly rays: kernel.CastJob,
    arena: Arena,
    private free: (() => void) | undefined,
  ) {
    this.job = arena.create(kernel.Job, { kind: kernel.JobKind.Cast, subject: rays.address });
    this.oneRay = arena.allocate(64);
    if (free) abandoned.register(this, free, this);
  }

  static async create(
    content: Scene | Mesh,
    options: Pick<ViewOptions, 'frame'> & { threads?: number } = {},
  ): Promise<RayCaster> {
    const runOptions = { threads: check(threadsSchema, options.threads, ['threads']) ?? platform().cores };
    const placed = placeInstances(asScene(content), options);
    const instances = normalizeInstances(placed, false);
    const { min, max } = boundsOf(instances);
    const [centerX, centerY, centerZ] = vec3.lerp([0, 0, 0], min, max, 0.5);
    const space = {
      center: [centerX, centerY, centerZ],
      scale: unitScale(vec3.distance(min, max) / 2),
      bounds: { min, max },
    };
    const letGo = holdEngine();
    const engine = await startEngine().catch((error) => {
      letGo();
      throw error;
    });
    const arena = new Arena(engine.heap);
    return engine.cache
      .lease(async (lease) => {
        const packing: Packing = { engine, arena, lease, space, pendingJobs: [] };
        const world = await packWorld(packing, instances, materialPacker(packing), runOptions);
        for (const job of packing.pendingJobs) await engine.run(job, runOptions);
        const rays = arena.create(kernel.CastJob, { ...world, centerX, centerY, centerZ, scale: space.scale });
        return new RayCaster(
          engine,
          instances,
          placed.map(({ name }) => name),
          rays,
          arena,
          () => {
            arena.free();
            lease.release();
            letGo();
          },
        );
      })
      .catch((error) => {
        arena.free();
        letGo();
        throw error;
      });
  }

  /** The nearest hit, or `null`. The direction needn't be of unit length; the distance is a true one. */
  cast(origin: ArrayLike<number>, direction: ArrayLike<number>): RayHit | null {
    const length = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
    if (!(length > 0 && Number.isFinite(length + origin[0] + origin[1] + origin[2]))) {
      throw new MeshrayError(
        'cast: the origin and the direction must be three finite numbers each, and the direction not zero',
      );
    }
    const { f64, i32 } = this.engine.heap;
    const at = this.oneRay / 8;
    for (let axis = 0; axis < 3; axis++) {
      f64[at + axis] = origin[axis];
      f64[at + 3 + axis] = direction[axis] / length;
    }
    this.run(this.oneRay, true, 1, 1, this.oneRay + 48);
    const distance = f64[at + 6];
    const triangle = i32[(at + 7) * 2];
    const object = i32[(at + 7) * 2 + 1];
    if (object < 0) return null;
    const along = (axis: number): number => origin[axis] + (direction[axis] / length) * distance;
    const normal = areaVectorOf(this.instances[object], triangle);
    vec3.normalize(normal, normal);
    const hit: RayHit = { distance, point: [along(0), along(1), along(2)], normal, triangle, object };
    if (this.names[object] !== undefined) hit.name = this.names[object];
    return hit;
  }

  /**
   * Casts many rays, six numbers each: the origin, then the direction. It is quickest on a camera's rays, row by row,
   * which it traces in packets. A ray with no direction, or with a number that isn't finite, misses.
   */
  castMany(rays: Float32Array | Float64Array): RayHits {
    if (!(rays instanceof Float32Array || rays instanceof Float64Array) || rays.length % 6 !== 0) {
      throw new MeshrayError(
        'castMany: expected a Float32Array or Float64Array with six numbers a ray: the origin, then the direction',
      );
    }
    const count = rays.length / 6;
    const hits = {
      distances: new Float64Array(count),
      triangles: new Int32Array(count),
      objects: new Int32Array(count),
    };
    const rowLength = rowLengthOf(rays);
    const chunk = Math.ceil(Math.min(CHUNK, count) / (rowLength * 4)) * rowLength * 4;
    const { heap } = this.engine;
    const rayBytes = rays.BYTES_PER_ELEMENT * 6;
    const block = heap.allocate(chunk * (rayBytes + 16));
    const results = block.address + chunk * rayBytes;
    try {
      for (let start = 0; start < count; start += chunk) {
        const size = Math.min(chunk, count - start);
        heap.u8.set(new Uint8Array(rays.buffer, rays.byteOffset + start * rayBytes, size * rayBytes), block.address);
        this.run(block.address, rays instanceof Float64Array, size, rowLength, results);
        hits.distances.set(new Float64Array(heap.u8.buffer, results, size), start);
        hits.triangles.set(new Int32Array(heap.u8.buffer, results + size * 8, size), start);
        hits.objects.set(new Int32Array(heap.u8.buffer, results + size * 12, size), start);
      }
    } finally {
      heap.free(block);
    }
    return hits;
  }

  /** Frees the caster's memory now, and not when it is collected as garbage. */
  dispose(): void {
    abandoned.unregister(this);
    this.free?.();
    this.free = undefined;
  }

  /** The results are three arrays, one after another. */
  private run(address: number, areDoubles: boolean, count: number, rowLength: number, results: number): void {
    if (!this.free) throw new MeshrayError('this RayCaster has been disposed of: create another');
    const { rays, job } = this;
    rays.rays = address;
    rays.raysAreDoubles = areDoubles;
    rays.count = count;
    rays.rowLength = rowLength;
    rays.distances = results;
    rays.triangles = results + count * 8;
    rays.objects = results + count * 12;
    job.count = Math.ceil(count / (rowLength * 4));
    this.engine.runNow(job);
  }
}

/** If the rays sweep an image row by row, its width: where the direction first jumps back. */
function rowLengthOf(rays: Float32Array | Float64Array): number {
  // Rays from different points make no packets, and long rows keep the kernel's stream full.
  if (rays[0] !== rays[6] || rays[1] !== rays[7] || rays[2] !== rays[8]) return kernel.STREAM_SIZE;
  const turnAt = (ray: number): number =>
    Math.abs(rays[ray * 6 + 3] - rays[ray * 6 - 3]) +
    Math.abs(rays[ray * 6 + 4] - rays[ray * 6 - 2]) +
    Math.abs(rays[ray * 6 + 5] - rays[ray * 6 - 1]);
  for (let ray = 2; ray <= Math.min(rays.length / 6 / 4, LONGEST_ROW); ray++) {
    if (turnAt(ray) > turnAt(ray - 1) * 2) return Math.max(ray, 4);
  }
  return 4;
}
