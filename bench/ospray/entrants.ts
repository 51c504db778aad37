// One setup, written out for each program.
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { vec3 } from 'gl-matrix';
import { isInstalled, runProcess } from '../support/measure.js';
import { normalsByVertex } from '../support/mesh-text.js';
import { command, meshray } from '../support/meshray.js';
import { glb } from '../support/model-files.js';
import { fromLight, type Picture, readPng } from '../support/pictures.js';
import { radianceFile } from '../support/radiance.js';
import { skip } from '../support/report.js';
import { threads } from '../support/suite.js';
import { workFile, workPath } from '../support/work.js';
import { BOUNCES, type Setup } from './setups.js';

export interface Entrant {
  /** Runs the whole process, and gives its seconds. */
  render(samples: number, denoises: boolean): number;
  picture(): Picture;
}

/** Compiles the harness and gives its path, or skips OSPRay. */
export function compileHarness(): string | undefined {
  if (!process.env.OSPRAY_DIR) return skip('OSPRay', 'set OSPRAY_DIR to the folder with its include/ and lib/');
  if (!isInstalled('cc')) return undefined;
  const [folder, harness] = [resolve(process.env.OSPRAY_DIR), workPath('ospray/ospray')];
  const library = [`-I${folder}/include`, `-L${folder}/lib`, `-Wl,-rpath,${folder}/lib`, '-lospray'];
  runProcess(['cc', '-O2', fileURLToPath(new URL('ospray.c', import.meta.url)), '-o', harness, ...library]);
  return harness;
}

export function enterOspray(harness: string, setup: Setup, stem: string): Entrant {
  const { width, height, mode, view, bodies, suns = [], ambient = 0, environment } = setup;
  const floats = (...values: ArrayLike<number>[]) => values.map((list) => Float32Array.from(list));
  const optional = (values?: ArrayLike<number>) => (values ? floats([1], values) : floats([0]));
  const texture = (image?: { width: number; height: number; data: ArrayBufferView }) =>
    image ? [...floats([image.width, image.height]), image.data] : floats([0, 0]);
  const direction = vec3.subtract([0, 0, 0], view.target, view.position);
  const arrays = [
    ...floats([width, height, Number(mode === 'path'), BOUNCES], view.position, direction, [view.fov, bodies.length]),
    ...bodies.flatMap(({ mesh, color, glow = 0, roughness = 0, texture: image }) => [
      ...floats([mesh.vertexCount, mesh.triangleCount], mesh.vertices),
      mesh.triangleIndices,
      ...optional(mesh.isSmooth ? normalsByVertex(mesh) : undefined),
      ...optional(image && mesh.textureCoords),
      ...floats([glow, roughness], color),
      ...texture(image),
    ]),
    // OSPRay's suns are given as irradiance, and meshray's as the radiance of white paint that faces them.
    ...floats([suns.length], ...suns.flatMap(({ from, intensity }) => [from.map((x) => -x), [Math.PI * intensity]])),
    ...floats([ambient]),
    ...texture(environment && { ...environment, data: bottomUp(environment) }),
  ];
  const bytes = arrays.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength));
  const [scene, output] = [workFile(`${stem}.bin`, Buffer.concat(bytes)), workPath(`${stem}.raw`)];
  return {
    render: (samples, denoises) =>
      runProcess([harness, scene, output, String(samples), String(threads), ...(denoises ? ['denoise'] : [])]).seconds,
    picture() {
      const data = new Uint8Array(readFileSync(output));
      return mode === 'path' ? fromLight(new Float32Array(data.buffer), width) : { width, height, data };
    },
  };
}

function bottomUp({ width, height, data }: NonNullable<Setup['environment']>): Float32Array {
  return data.map((_, at) => data[(height - 1 - Math.floor(at / (3 * width))) * 3 * width + (at % (3 * width))]);
}

export async function enterMeshray(setup: Setup, stem: string): Promise<Entrant> {
  const { width, height, mode, view, bodies, suns = [], ambient, environment } = setup;
  const beside = (ending: string, content: Uint8Array) => basename(workFile(`${stem}${ending}`, content));
  const objects = bodies.map(async ({ mesh, color, glow, roughness, texture }, index) => ({
    model: beside(`-${index}.glb`, await glb(mesh, true)),
    material: glow
      ? { color: 'black', specular: 0, emission: color, emissionIntensity: glow }
      : {
          color,
          ...(roughness ? { roughness } : { specular: 0 }),
          texture: texture && { image: beside(`-${index}.png`, meshray.toPng(texture)) },
        },
  }));
  const scene = {
    image: { width, height },
    camera: view,
    lights: [
      ...suns.map((sun) => ({ type: 'directional', ...sun })),
      ...(ambient ? [{ type: 'ambient', intensity: ambient }] : []),
      ...(environment ? [{ type: 'environment', image: beside('.hdr', radianceFile(environment)) }] : []),
    ],
    objects: await Promise.all(objects),
    render: { mode, bounces: BOUNCES, toneMap: 'none', occlusion: false },
  };
  const [file, output] = [workFile(`${stem}.json`, JSON.stringify(scene)), workPath(`${stem}.png`)];
  const flags = ['-o', output, '--quiet', '--threads', String(threads)];
  return {
    render: (samples, denoises) =>
      runProcess([
        ...command,
        'render',
        file,
        ...flags,
        '--samples',
        String(samples),
        ...(denoises ? [] : ['--no-denoise']),
      ]).seconds,
    picture: () => readPng(output),
  };
}
