// A glazed donut on a plate, path traced, as a script. Every sprinkle is the same small mesh, placed again.
// Run: meshray render glazed-donut, or node scenes/glazed-donut.ts
import { parametricSurface, plane, render, Scene, saveFile, toPng } from 'meshray';

const { sin, cos, PI } = Math;
const TURN = 2 * PI;
const DEGREES = 180 / PI;

/** A point `lift` above the dough. `around` goes round the hole; `over` goes from the outside, 0, over the top to π. */
function onDough(around: number, over: number, lift = 0): [number, number, number] {
  const lumps = 0.014 * sin(3 * around + 1) + 0.008 * sin(7 * around + 2 * over) + 0.004 * sin(12 * around - 3 * over);
  const tube = 0.56 + lumps + lift;
  const radius = 0.95 + tube * cos(over);
  return [radius * cos(around), 0.52 + 0.86 * tube * sin(over), -radius * sin(around)];
}

const dough = parametricSurface((u, v) => onDough(u * TURN, v * TURN), { uSegments: 160, vSegments: 64 });

/** Fried dough is brown, with a pale band where it floated above the oil. This one column wraps round the tube. */
const crust = { width: 1, height: 64, data: new Uint8Array(64 * 4) };
for (let row = 0; row < crust.height; row++) {
  const pale = Math.exp(-((sin(((row + 0.5) / crust.height) * TURN) * 4) ** 2));
  crust.data.set([212 + 34 * pale, 138 + 72 * pale, 62 + 78 * pale, 255], row * 4);
}

/** The glaze covers the top, runs down the outside in drips, and is rounded at both edges. */
const glaze = parametricSurface(
  (u, v) => {
    const around = u * TURN;
    const drips = Math.exp(2 * (sin(11 * around + 1.6 * sin(3 * around)) - 1)) * (0.34 + 0.2 * sin(4 * around + 2));
    const outer = 0.3 + 0.06 * sin(5 * around) - drips;
    const inner = 2.8 + 0.12 * sin(6 * around);
    const across = (1 - cos(v * PI)) / 2;
    const thickness = 0.055 * Math.sqrt(1 - (2 * across - 1) ** 24) - 0.005;
    return onDough(around, outer + (inner - outer) * across, thickness);
  },
  { uSegments: 400, vSegments: 72 },
);

/** A rod with round ends, along x. */
const sprinkle = parametricSurface(
  (u, v) => {
    const radius = 0.024 * sin(v * PI);
    return [-0.024 * cos(v * PI) + 0.06 * Math.sign(v - 0.5), radius * cos(u * TURN), radius * sin(u * TURN)];
  },
  { uSegments: 12, vSegments: 11 },
);

const PLATE_RADIUS = 2.35;
const plate = parametricSurface(
  (u, v) => {
    const radius = PLATE_RADIUS * sin(v * PI);
    const rim = 0.2 * Math.max(0, (radius - 1.7) / (PLATE_RADIUS - 1.7)) ** 2;
    return [radius * cos(u * TURN), rim - 0.05 * Math.tanh(9 * cos(v * PI)), -radius * sin(u * TURN)];
  },
  { uSegments: 160, vSegments: 120 },
);

const softbox = (emission: string, emissionIntensity: number) => ({
  color: 'black',
  specular: 0,
  emission,
  emissionIntensity,
});

const COLORS = ['#ffffff', '#ffd21f', '#27b4f5', '#56d364', '#9b5de5', '#ff7a21', '#fff3d6'];

export function glazedDonut(): Scene {
  const scene = new Scene({
    camera: { position: [0, 4.5, 6.5], target: [0, 0.2, 0.1], fov: 28, aperture: 0.1, focusDistance: 7 },
    lights: [{ type: 'hemisphere', color: '#e4ecff', intensity: 0.42 }],
    render: { mode: 'path' },
  })
    .add(dough, { material: { texture: { image: crust }, roughness: 0.6, specular: 0.5 } })
    .add(glaze, { material: { color: '#ff6fa5', roughness: 0.16 } })
    .add(plate, { material: { color: '#a9dcd8', roughness: 0.12 } })
    .add(plane({ size: 30 }), {
      material: { texture: { pattern: 'wood', scale: 5, rotate: 20 }, roughness: 0.45 },
      transform: [{ translate: [0, -0.05, 0] }],
    })
    .add(plane({ size: [4, 3] }), {
      material: softbox('#fff1de', 12),
      transform: [{ translate: [0, 8, 0] }, { rotate: 42, axis: 'z' }, { rotate: -20, axis: 'y' }],
    })
    .add(plane({ size: [2, 4] }), {
      material: softbox('#ffffff', 5),
      transform: [{ translate: [0, 8, 0] }, { rotate: -58, axis: 'z' }, { rotate: -50, axis: 'y' }],
    });

  // Steps of irrational fractions scatter the sprinkles evenly, and the same way each time.
  for (let i = 0; i < 230; i++) {
    const around = ((i * 0.618034) % 1) * TURN + 0.07 * sin(i * i);
    const over = 0.5 + 2.1 * (i / 230) ** 1.3;
    scene.add(sprinkle, {
      material: { color: COLORS[((i * i) % 101) % COLORS.length], roughness: 0.35 },
      transform: [
        { rotate: i * i * 37, axis: 'y' },
        { rotate: over * DEGREES - 90, axis: 'z' },
        { rotate: around * DEGREES, axis: 'y' },
        { translate: onDough(around, over, 0.063) },
      ],
    });
  }
  for (let i = 0; i < 16; i++) {
    scene.add(sprinkle, {
      material: { color: COLORS[((i * i) % 101) % COLORS.length], roughness: 0.35 },
      transform: [
        { rotate: i * i * 53, axis: 'y' },
        { translate: [1.55 + 0.15 * sin(i * i), 0.074, 0] },
        { rotate: i * 137.5, axis: 'y' },
      ],
    });
  }
  return scene;
}

if (import.meta.main) await saveFile('output/glazed-donut.png', toPng(await render(glazedDonut())));
