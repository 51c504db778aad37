import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInstalled, runProcess } from '../support/measure.js';
import type { Mesh } from '../support/meshray.js';
import { skip } from '../support/report.js';
import { workFile, workPath } from '../support/work.js';
import type { Cast } from './rays.js';

/** Compiles the harness and gives its path, or skips Embree. */
export function compileHarness(): string | undefined {
  if (!process.env.EMBREE_DIR) return skip('Embree', 'set EMBREE_DIR to the folder with its include/ and lib/');
  if (!isInstalled('cc')) return undefined;
  const folder = resolve(process.env.EMBREE_DIR);
  const source = fileURLToPath(new URL('embree.c', import.meta.url));
  const harness = workPath('kernel/embree');
  const library = [`-I${folder}/include`, `-L${folder}/lib`, `-Wl,-rpath,${folder}/lib`, '-lembree4'];
  runProcess(['cc', '-O3', '-march=native', source, '-o', harness, ...library]);
  return harness;
}

/** One mesh in Embree. The harness times itself, so its start-up and file reading don't count. */
export class Embree {
  /** The rays in a packet: the most that this processor traces at once. */
  readonly lanes: string;
  private readonly meshFile: string;

  constructor(
    private readonly harness: string,
    mesh: Mesh,
  ) {
    this.lanes = runProcess([harness, 'lanes']).output;
    const counts = Uint32Array.of(mesh.vertexCount, mesh.triangleCount);
    const arrays = [counts, new Float32Array(mesh.vertices), mesh.triangleIndices];
    this.meshFile = workFile('kernel/mesh.bin', Buffer.concat(arrays.map(bytesOf)));
  }

  build(threads: number): number {
    return this.run('build', String(threads));
  }

  /** With a `width`, the rays go in packets. */
  cast(rays: Float32Array, width?: number): Cast {
    const files = [workFile('kernel/rays.bin', bytesOf(rays)), workPath('kernel/hits.bin')];
    const seconds = width ? this.run('packets', ...files, String(width)) : this.run('single', ...files);
    return { seconds, distances: new Float32Array(new Uint8Array(readFileSync(files[1])).buffer) };
  }

  private run(job: string, ...words: string[]): number {
    return Number(runProcess([this.harness, job, this.meshFile, ...words]).output);
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
