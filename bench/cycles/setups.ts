import { dragon } from '../support/dragons.js';
import { type Mesh, meshray, type Scene } from '../support/meshray.js';

type Triple = [number, number, number];

/** Flat-shaded triangles that are matte or, with a `glow`, shine and reflect nothing. */
interface Body {
  vertices: number[];
  triangles: number[];
  color: Triple;
  glow: number;
}

/** All that both programs are given. */
export interface Setup {
  side: number;
  bounces: number;
  camera: { position: Triple; target: Triple; fov: number };
  bodies: Body[];
  lamps: { position: Triple; color: Triple; intensity: number }[];
}

const { box, plane } = meshray;
const CHALK: Triple = [0.73, 0.73, 0.73];
const WARM: Triple = [1, 0.9, 0.75];

function body(mesh: Mesh, color: Triple, glow = 0): Body {
  return { vertices: [...mesh.vertices], triangles: [...mesh.triangleIndices], color, glow };
}

/** A closed room 4 high with one red and one green wall, lit by a hanging lamp or by a panel just under its ceiling. */
function inRoom(light: 'lamp' | 'panel', things: Body[]): Setup {
  const wall = () => plane({ size: [4, 8] }).rotate(90, 'z');
  const end = () => plane({ size: 4 }).rotate(90, 'x');
  return {
    side: Number(process.env.BENCH_PATH_SIDE ?? 256),
    bounces: 8,
    camera: { position: [0, 1.9, 5.5], target: [0, 1.3, 0], fov: 38 },
    bodies: [
      ...[0, 4].map((y) => body(plane({ size: [4, 8] }).translate([0, y, 2]), CHALK)),
      ...[-2, 6].map((z) => body(end().translate([0, 2, z]), CHALK)),
      body(wall().translate([-2, 2, 2]), [0.63, 0.06, 0.05]),
      body(wall().translate([2, 2, 2]), [0.14, 0.45, 0.09]),
      ...(light === 'panel' ? [body(plane({ size: 1 }).translate([0, 3.99, 0.5]), WARM, 25)] : []),
      ...things,
    ],
    lamps: light === 'lamp' ? [{ position: [0, 3.3, 1.5], color: WARM, intensity: 2.5 }] : [],
  };
}

function boxes(): Body[] {
  const tall = box({ size: [1.2, 2.4, 1.2] }).rotate(18, 'y');
  const short = box({ size: 1.2 }).rotate(-17, 'y');
  return [body(tall.translate([-0.7, 1.201, -0.6]), CHALK), body(short.translate([0.7, 0.601, 0.7]), CHALK)];
}

async function statue(): Promise<Body[]> {
  return [body((await dragon('202k')).scale(1.2).translate([0, 0, 0.6]), [0.7, 0.6, 0.4])];
}

export const setups: Record<string, () => Promise<Setup>> = {
  'boxes, lamp': async () => inRoom('lamp', boxes()),
  '202k dragon, lamp': async () => inRoom('lamp', await statue()),
  'boxes, panel': async () => inRoom('panel', boxes()),
  '202k dragon, panel': async () => inRoom('panel', await statue()),
};

/** A new scene each time, so that every render builds its BVHs. */
export function sceneOf({ side, bounces, camera, bodies, lamps }: Setup): Scene {
  const scene = new meshray.Scene({
    image: { width: side, height: side },
    camera,
    lights: lamps.map((lamp) => ({ type: 'point', ...lamp })),
    render: { mode: 'path', bounces, denoise: false, toneMap: 'none' },
  });
  for (const { vertices, triangles, color, glow } of bodies) {
    const material = glow ? { color: 'black', emission: color, emissionIntensity: glow } : { color };
    scene.add(new meshray.Mesh({ vertices, triangles }), { material: { ...material, specular: 0 } });
  }
  return scene;
}
