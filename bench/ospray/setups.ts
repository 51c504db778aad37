import { setups as rooms } from '../cycles/setups.js';
import { dragon } from '../support/dragons.js';
import { type Mesh, meshray, smoothed } from '../support/meshray.js';
import type { Picture } from '../support/pictures.js';
import type { Vector, View } from '../support/view.js';

/** Matte, unless it has a `roughness` or a `glow`. Colours are linear. */
export interface Body {
  mesh: Mesh;
  color: Vector;
  glow?: number;
  roughness?: number;
  texture?: Picture;
}

/** All that both programs are given. */
export interface Setup {
  width: number;
  height: number;
  mode: 'classic' | 'path';
  view: View;
  bodies: Body[];
  suns?: { from: Vector; intensity: number }[];
  ambient?: number;
  /** An equirectangular map of linear RGB. */
  environment?: { width: number; height: number; data: Float32Array };
}

export const BOUNCES = 8;
const PATH_SIDE = Number(process.env.BENCH_PATH_SIDE ?? 320);

const floor = (): Body => ({ mesh: meshray.plane({ size: 12 }), color: [0.7, 0.7, 0.7] });
const torus = () =>
  meshray.torus({ radius: 0.8, tube: 0.35, segments: 128, sides: 64 }).rotate(50, 'x').translate([0, 1, 0]);
const view: View = { position: [0.8, 2, 3.9], target: [0, 0.9, 0], fov: 36 };

function underSuns(mesh: Mesh): Setup {
  const suns = [
    { from: [5, 8, 6] as Vector, intensity: 0.6 },
    { from: [-6, 6, 3] as Vector, intensity: 0.3 },
  ];
  const bodies = [{ mesh: smoothed(mesh), color: [0.8, 0.35, 0.2] as Vector }, floor()];
  return { width: 1920, height: 1080, mode: 'classic', view, bodies, suns, ambient: 0.1 };
}

export const sunlit: Record<string, () => Promise<Setup>> = {
  '16k torus': async () => underSuns(torus()),
  '202k dragon': async () => underSuns(await dragon('202k')),
  '871k dragon': async () => underSuns(await dragon('871k')),
  'words, not tuned on': async () =>
    underSuns(meshray.text({ text: 'mesh\nray', depth: 0.4, bevel: 0.03 }).translate([0, 1, 0])),
};

async function inRoom(name: string): Promise<Setup> {
  const { camera, bodies } = await rooms[name]();
  return {
    width: PATH_SIDE,
    height: PATH_SIDE,
    mode: 'path',
    view: camera,
    bodies: bodies.map(({ vertices, triangles, ...rest }) => ({
      mesh: new meshray.Mesh({ vertices, triangles }),
      ...rest,
    })),
  };
}

/** Soft stripes and spots. */
function glaze(side = 512): Picture {
  const level = (x: number, y: number, channel: number) =>
    140 + 90 * Math.sin(x / 9 + 2 * channel) * Math.sign(Math.sin(y / 13) * Math.sin(x / 29));
  const data = new Uint8Array(4 * side * side).map((_, at) =>
    at % 4 === 3 ? 255 : level((at >> 2) % side, Math.floor(at / 4 / side), at % 4),
  );
  return { width: side, height: side, data };
}

/** A blue sky with a small, bright sun. */
function sky(width = 512, height = 256): Setup['environment'] {
  const data = new Float32Array(3 * width * height).map((_, at) => {
    const [u, v] = [(Math.floor(at / 3) % width) / width, Math.floor(at / 3 / width) / height];
    const isSun = Math.hypot(2 * (u - 0.9), v - 0.25) < 0.025;
    return isSun ? [130, 120, 100][at % 3] : [0.25, 0.33, 0.5][at % 3] * (v < 0.5 ? 0.6 + v : 0.4);
  });
  return { width, height, data };
}

function glazedRing(): Setup {
  const ring = torus();
  // Both programs take one normal and one pair of coordinates for each vertex.
  const perCorner = (values: ArrayLike<number>, indices: Uint32Array, size: number) =>
    Array.from(indices, (index) => Array.from({ length: size }, (_, axis) => values[size * index + axis])).flat();
  const mesh = new meshray.Mesh({
    vertices: perCorner(ring.vertices, ring.triangleIndices, 3),
    normals: perCorner(ring.vertexNormals, ring.normalIndices, 3),
    textureCoords: perCorner(ring.textureCoords ?? [], ring.textureIndices, 2),
  });
  const bodies = [{ mesh, color: [1, 1, 1] as Vector, roughness: 0.25, texture: glaze() }, floor()];
  return { width: PATH_SIDE, height: PATH_SIDE, mode: 'path', view, bodies, environment: sky() };
}

export const pathTraced: Record<string, () => Promise<Setup>> = {
  'panel-lit room': () => inRoom('boxes, panel'),
  'room with the 202k dragon': () => inRoom('202k dragon, panel'),
  'glazed ring under an HDR map': async () => glazedRing(),
};
